import pytest

from symbolic import repairs
from symbolic.decide import decide
from symbolic.evidence import Settings, Verdict
from tests.helpers import claim


def mended(statement, given=""):
    return decide(claim(statement, given), Settings()).repairs


@pytest.mark.parametrize(
    ("statement", "given", "description"),
    [
        ("sqrt(K*T) <= sqrt(K*T*log(T))", "K >= 2, T >= 2", "holds if T >= e"),
        ("exp(x) <= 1 + x + x^2", "x <= 2", "holds if x <= 1.79"),
        ("a*x <= a*y", "x <= y", "holds if a >= 0"),
        ("exp(x) <= 1 + x", "", "holds with the sign reversed"),
        ("sqrt(a + b) = sqrt(a) + sqrt(b)", "a >= 0, b >= 0", "holds with <= for ="),
        ("exp(x) > 1 + x", "", "holds with >= for >"),
        ("kl(1-delta, delta) >= log(1/(2.38*delta))", "0 < delta < 1", "holds with 2.39 for 2.38"),
        ("x*log(x) >= -0.3678", "x > 0", "holds with -1/e for -0.3678"),
    ],
)
def test_the_first_repair(statement, given, description):
    repair = mended(statement, given)[0]
    assert (repair.description, repair.verdict) == (description, Verdict.PROVED)
    assert decide(repair.claim, Settings()).verdict == Verdict.PROVED


def test_a_range_with_nothing_left_in_it_is_no_repair():
    assert (
        mended("log(a + b) <= log(a) + log(b)", "1 <= a <= 2, 1 <= b <= 2")[0].description
        == "holds with the sign reversed"
    )
    assert all("if" not in repair.description for repair in mended("sin(x) = x/2", "0 <= x <= 3"))


def test_an_unproved_repair_says_so(monkeypatch):
    monkeypatch.setattr(repairs, "prove", lambda *_: None)
    [repair] = mended("exp(x) <= 1 + x")
    assert (repair.description, repair.verdict) == (
        "appears to hold with the sign reversed",
        Verdict.SUPPORTED,
    )
