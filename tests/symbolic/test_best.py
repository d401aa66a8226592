from fractions import Fraction

import pytest
from mpmath import mp

from symbolic import best as sharpening
from symbolic.best import best
from symbolic.evidence import InputError, Settings
from tests.helpers import claim


def sharpest(statement, given=""):
    return best(claim(statement, given), "c", Settings(timeout=4))


def test_the_constant_of_the_kl_bound():
    found = sharpest("kl(1-delta, delta) >= log(1/(c*delta))", "0 < delta < 1")
    assert f"{float(found.lower):.10f}" == f"{float(found.upper):.10f}" == "2.3824672903"
    assert found.holds_above and found.lower_certified and found.upper_certified
    assert float(found.where["delta"]) == pytest.approx(0.32326, abs=1e-5)


@pytest.mark.parametrize(
    ("statement", "given", "constant", "holds_above"),
    [
        ("cosh(x) <= exp(c*x^2)", "", 0.5, True),
        ("x*log(x) >= c", "x > 0", -1 / mp.e, False),
        ("(1 + 1/n)^n <= c", "n >= 1, n integer", mp.e, True),
        ("a/eta + b*eta >= c*sqrt(a*b)", "a > 0, b > 0, eta > 0", 2, False),
        ("exp(x) <= 1 + x + x^2", "x <= c", 1.7932821329008, False),
        ("x^2 >= c", "", 0, False),
    ],
)
def test_ten_digits_with_both_ends_certified(statement, given, constant, holds_above):
    found = sharpest(statement, given)
    assert Fraction(found.lower) <= Fraction(float(constant)) <= Fraction(found.upper)
    assert float(found.upper) - float(found.lower) < 1e-10
    assert (found.holds_above, found.lower_certified, found.upper_certified) == (holds_above, True, True)


def test_an_end_without_a_proof_says_so(monkeypatch):
    monkeypatch.setattr(sharpening, "prove", lambda *_: None)
    found = sharpest("x*exp(-x) <= c")
    assert (found.lower_certified, found.upper_certified) == (True, False)
    assert "no proof was found" in found.reason


@pytest.mark.parametrize(
    ("statement", "given", "message"),
    [
        ("x <= 1", "", "does not mention c"),
        ("x = c*x", "", "only an inequality"),
        ("x^2 + c^2 >= 0", "", "for which the claim fails"),
        ("log(x) <= c", "x > 1", "holds everywhere"),
        ("log(log(x)) <= c", "x > 2", "holds everywhere"),
    ],
)
def test_where_there_is_no_sharpest_constant(statement, given, message):
    with pytest.raises(InputError, match=message):
        sharpest(statement, given)
