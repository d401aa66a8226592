import pytest
from mpmath import mp

from symbolic.slack import slack
from tests.helpers import claim


def test_the_least_slack_has_fifty_digits():
    found = slack(claim("kl(1-delta, delta) >= log(1/(2.4*delta))", "0 < delta < 1"))
    with mp.workdps(80):
        delta = mp.mpf(found.tightest["delta"])
        expected = (1 - 2 * delta) * mp.log((1 - delta) / delta) + mp.log(mp.mpf("2.4") * delta)
        assert abs(mp.mpf(found.value) / expected - 1) < 1e-48
    assert float(delta) == pytest.approx(0.3232589, abs=1e-6)
    assert all(left > right for left, right in zip(found.curve.left, found.curve.right, strict=True))


@pytest.mark.parametrize(
    ("statement", "given", "words"),
    [
        ("x*log(x) >= -1/e", "x > 0", "equal at x = 1/e"),
        ("erf(x) <= sqrt(1 - exp(-4*x^2/pi))", "x >= 0", "equal at x = 0"),
        ("1 - Phi(x) <= phi(x)/x", "x > 0", "as x -> oo"),
    ],
)
def test_where_it_is_tightest(statement, given, words):
    assert words in slack(claim(statement, given)).where


def test_the_slack_is_simplified():
    assert str(slack(claim("exp(x + y) <= exp(x)*exp(y) + 1/256")).expression) == "1/256"


def test_the_curve_holds_the_other_variables():
    curve = slack(claim("kl(p, q) >= 2*(p - q)^2", "0 <= p <= 1, 0 < q < 1")).curve
    assert (curve.variable, curve.fixed, curve.xs[0], curve.xs[-1]) == ("p", {"q": "1/2"}, 0, 1)


@pytest.mark.parametrize("statement", ["x = x", "f(x) <= f(x) + 1", "log(-1 - x^2) <= 0"])
def test_some_claims_have_none(statement):
    assert slack(claim(statement)) is None
