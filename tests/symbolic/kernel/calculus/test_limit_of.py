"""Limits by asymptotic series, against known values and against mpmath far along the way."""

import random
from fractions import Fraction

import mpmath
import pytest

from bounds.reading.formula import read_given
from symbolic.kernel.calculus.limits import limit_of
from symbolic.kernel.signs import context_of
from symbolic.numeric import NoValue, evaluate
from symbolic.terms import INFINITY, ZERO, call, num, var
from tests.helpers import term

X = var("x")


def limit(text, point, given="", side="both"):
    return limit_of(term(text), X, term(point), side, context_of(read_given(given) if given else ()))


@pytest.mark.parametrize(
    ("text", "point", "given", "value"),
    [
        ("(1 + 1/x)^x", "oo", "", "e"),
        ("x^x", "0", "", "1"),
        ("(tan(x) - sin(x))/x^3", "0", "", "1/2"),
        ("(asin(x) - x)/x^3", "0", "", "1/6"),
        ("sqrt(x^2 + x) + x", "-oo", "", "-1/2"),
        ("(3^x + 5^x)^(1/x)", "oo", "", "5"),
        ("x*(pi/2 - atan(x))", "oo", "", "1"),
        ("(x + sin(x))/floor(x)", "oo", "", "1"),
        ("(1 - Phi(x) - phi(x)/x)*x^3/phi(x)", "oo", "", "-1"),
        ("x*erfc(x)*exp(x^2)", "oo", "", "1/sqrt(pi)"),
        ("x*log(factorial(x)/(sqrt(2*pi*x)*(x/e)^x))", "oo", "", "1/12"),
        ("gamma(x + a)/(gamma(x)*x^a)", "oo", "a > 0", "1"),
        ("kl(x, p)", "0", "0 < p < 1", "-log(1 - p)"),
        ("kl(p, x)", "1/2", "0 <= p <= 1", "kl(p, 1/2)"),
        ("x^a*exp(-x)", "oo", "", "0"),
        ("log(1 - p + p*exp(x)) - x", "oo", "0 < p < 1", "log(p)"),
    ],
)
def test_finite_limits(text, point, given, value):
    context = context_of(read_given(given) if given else ())
    assert context.algebra.equal(limit(text, point, given), term(value))


def test_infinite_limits_have_a_sign():
    assert limit("x^a - log(x)", "oo", "a > 0") == INFINITY
    assert limit("1/x", "0", side="left") == -INFINITY


@pytest.mark.parametrize(
    ("text", "point", "given"),
    [
        ("sin(x)", "oo", ""),
        ("x*sin(x)", "oo", ""),
        ("(-1)^x", "oo", ""),
        ("1/x", "0", ""),
        ("floor(x)", "1", ""),
        ("x^a", "oo", "a >= 0"),
        ("a*x", "oo", ""),
        ("x^a - x", "oo", "a > 0"),
        ("kl(p, x)", "0", "0 <= p < 1"),
        ("log(-x)", "oo", ""),
    ],
)
def test_no_answer_where_there_is_no_one_limit(text, point, given):
    assert limit(text, point, given) is None


def random_term(generator, depth):
    if depth == 0:
        return (
            X if generator.random() < 0.7 else num(Fraction(generator.randint(1, 5), generator.randint(1, 2)))
        )
    first, kind = random_term(generator, depth - 1), generator.randrange(10)
    if kind < 5:
        second = random_term(generator, generator.randrange(depth))
        return [first + second, first - second, first * second, first / second, call("max", first, second)][
            kind
        ]
    if kind == 5:
        return first ** num(generator.choice(["2", "-1", "1/2", "3/2"]))
    head = generator.choice(["log", "atan", "abs", "tanh", "Phi", "sin", "exp"])
    # Bounded arguments keep the values within mpmath's reach.
    return call(head, first / (1 + first**2) if head in ("exp", "Phi", "tanh", "sin") else first)


@pytest.mark.parametrize(("point", "side", "exponent"), [(INFINITY, "left", 1), (ZERO, "right", -1)])
def test_random_limits_agree_with_mpmath(point, side, exponent):
    generator, compared = random.Random(7), 0
    for _ in range(250):
        function = random_term(generator, generator.randint(2, 4))
        value = limit_of(function, X, point, side, context_of(()))
        if value is None or not function.free:
            continue
        try:
            near, nearer = (evaluate(function, {"x": num(Fraction(10) ** (exponent * k))}) for k in (30, 120))
        except NoValue:
            continue
        compared += 1
        if value in (INFINITY, -INFINITY):
            assert (nearer > near) == (value == INFINITY), function
        else:
            # What converges like 1/log(x) is still some way off, but it gets nearer.
            before, after = (abs(each - evaluate(value, {})) for each in (near, nearer))
            assert after < mpmath.mpf(10) ** -6 or after < 0.9 * before, function
    assert compared > 150
