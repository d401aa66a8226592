import pytest
from mpmath import mp

from symbolic.numeric import NoValue, evaluate, truth
from symbolic.terms import call, num, var, word
from tests.helpers import term

x = var("x")


def test_fifty_digits_survive_cancellation():
    with mp.workdps(200):
        expected = mp.log1p(mp.exp(-300))
        assert abs(evaluate(term("log(1 + exp(x)) - x"), {"x": num(300)}) / expected - 1) < 1e-50


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        (term("sum(1/k^2, k, 1, oo)"), mp.pi**2 / 6),
        (term("integral(exp(-u^2*x), u, 0, oo)"), mp.sqrt(mp.pi / 2) / 2),
        (term("product(1 + 1/k, k, 1, x)"), 3),
        (call("derivative", x**3, x), 12),
        (call("limit", call("sin", x * var("u")) / var("u"), var("u"), 0, word("both")), 2),
    ],
)
def test_binders(expression, expected):
    assert evaluate(expression, {"x": num(2)}) == pytest.approx(float(expected), rel=1e-13)


@pytest.mark.parametrize(
    "text",
    ["log(x - 2)", "1/(x - 2)", "sqrt(-x)", "(-x)^(1/3)", "kl(x, 1/2)", "gamma(1/2 - x)", "tan(pi/x)",
     "sum(1/k, k, 1, oo)", "sum(x^k, k, 1, oo)", "sum((-1)^k, k, 0, oo)", "integral(1/u, u, 0, x)"],
)  # fmt: skip
def test_what_is_undefined_has_no_value(text):
    with pytest.raises(NoValue):
        evaluate(term(text), {"x": num(2)})


@pytest.mark.parametrize(
    "text", ["tanh(x) < 1", "log(1 + exp(x)) > x", "1 - Phi(x) > 0", "sqrt(x + 1)^2 = x + 1"]
)
def test_cancellation_gives_doubt_and_never_a_wrong_answer(text):
    assert truth(term(text), {"x": num(10**5)}) is None


def test_truth_is_exact_on_rationals():
    assert truth(term("3*x <= 1"), {"x": num("1/3")}) is True
    assert truth(term("3*x < 1"), {"x": num("1/3")}) is False
    assert truth(term("floor(3*x) = 1"), {"x": num("1/3")}) is True
