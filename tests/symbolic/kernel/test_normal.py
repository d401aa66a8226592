"""The normal form, signs and derivatives, against values at points."""

import random
from fractions import Fraction

import pytest
from flint import ctx, fmpq

from symbolic.kernel.derivative import derivative
from symbolic.kernel.domain import conditions
from symbolic.kernel.points import ball, truth_at, violates
from symbolic.kernel.rule import Rejected
from symbolic.kernel.signs import SIGNS_OF, context_of
from symbolic.terms import call, num, var
from tests.helpers import claim, term

X, Y = var("x"), var("y")
UNARY = [
    "neg",
    "exp",
    "log",
    "sqrt",
    "abs",
    "abs",
    "sqrt",
    "log",
    "sinh",
    "tanh",
    "atan",
    "erf",
    "Phi",
    "phi",
    "sin",
    "cos",
    "floor",
    "ceil",
    "gamma",
    "asinh",
]
BINARY = ["add", "add", "add", "mul", "mul", "div", "pow", "min", "max", "kl", "binomial"]
EXPONENTS = [2, 3, -1, -2, Fraction(1, 2), Fraction(-1, 2), Fraction(2, 3)]
HYPOTHESES = [
    "x > 0",
    "x >= 0",
    "x < 0",
    "x <= 0",
    "y > 0",
    "y <= 0",
    "x < y",
    "x*y >= 0",
    "x <= 1",
    "y integer",
    "x != 1",
]
VALUES = [fmpq(k, 2) for k in range(-4, 5)] + [fmpq(1, 3), fmpq(3)]


def random_term(generator, depth):
    kind = generator.random()
    if not depth or kind < 0.1:
        return generator.choice([X, X, Y, Y, num(1), num(-1), num(2), num(Fraction(1, 2))])
    if kind < 0.4:
        return call(generator.choice(UNARY), random_term(generator, depth - 1))
    if kind < 0.55:
        return random_term(generator, depth - 1) ** generator.choice(EXPONENTS)
    return call(
        generator.choice(BINARY), random_term(generator, depth - 1), random_term(generator, depth - 1)
    )


def defined_cases(seed, count):
    """A term, hypotheses, and points where they hold and it is defined."""
    generator = random.Random(seed)
    for _ in range(count):
        given = claim("x = y", ", ".join(generator.sample(HYPOTHESES, generator.randint(0, 3)))).given
        formula, points = random_term(generator, generator.randint(2, 4)), []
        for _ in range(14):
            values = {"x": generator.choice(VALUES), "y": generator.choice(VALUES)}
            point = {name: num(str(value)) for name, value in values.items()}
            if all(truth_at(h, point) for h in given) and abs(ball(formula, values)) < 1e30:
                points.append(values)
        yield formula, given, points


@pytest.fixture(autouse=True)
def precision():
    with ctx.workprec(200):
        yield


def test_simplifying_keeps_the_value_and_the_signs_are_right():
    checked = 0
    for formula, given, points in defined_cases(seed=1, count=900):
        context = context_of(given)
        try:
            simple = context.algebra.simplify(formula) if points else formula
        except Rejected:
            continue
        for values in points:
            before, after = ball(formula, values), ball(simple, values)
            assert before.overlaps(after), (formula, given, values)
            point = {name: num(str(value)) for name, value in values.items()}
            assert all(truth_at(c, point) is not False for c in conditions(simple)), (formula, given, values)
            for head in SIGNS_OF:
                if context.holds(call(head, formula, 0)):
                    assert not (before > 0 and 1 not in SIGNS_OF[head]), (formula, given, values)
                    assert not (before < 0 and -1 not in SIGNS_OF[head]), (formula, given, values)
                    assert not (before == 0 and 0 not in SIGNS_OF[head]), (formula, given, values)
            checked += 1
    assert checked > 2000


def test_derivatives_match_difference_quotients():
    step, checked = fmpq(1, 2**70), 0
    for formula, _, points in defined_cases(seed=2, count=500):
        try:
            slope = derivative(formula, X)
        except Rejected:
            continue
        for values in points[:3]:
            ahead, behind = (ball(formula, {**values, "x": values["x"] + h}) for h in (step, -step))
            quotient, exact = (ahead - behind) / (2 * step), ball(slope, values)
            if quotient.is_finite() and exact.is_finite():
                assert abs(quotient - exact) < 1e-6 * (1 + abs(exact)), (formula, values)
                checked += 1
    assert checked > 300


@pytest.mark.parametrize(
    ("left", "right", "given", "equal"),
    [
        ("sqrt(x^2)", "x", "x >= 0", True),
        ("sqrt(x^2)", "x", "", False),
        ("sqrt(x^2)", "-x", "x < 0", True),
        ("log(x*y)", "log(x) + log(y)", "x > 0, y > 0", True),
        ("log(x^2)", "2*log(abs(x))", "", True),
        ("sqrt(x*y^2)", "sqrt(abs(x))*abs(y)", "", True),
        ("exp(n*log(1 + x))", "(1 + x)^n", "x > -1", True),
        ("(x^2)^(1/4)", "sqrt(abs(x))", "", True),
        ("x^(a - 1)*x", "x^a", "x > 0", True),
        ("x^(a - 1)*x", "x^a", "x >= 0", False),
        ("(-1)^(2*n + 1)", "-1", "n integer", True),
        ("(-1)^(2*n)", "1", "", False),
        ("factorial(n + 1)", "(n + 1)*factorial(n)", "n >= 0", True),
        ("Phi(x) + Phi(-x)", "1", "", True),
        ("cos(2*pi/3)", "-1/2", "", True),
        ("sin(7*pi/4)", "-sqrt(2)/2", "", True),
        ("gamma(5/2)", "3*sqrt(pi)/4", "", True),
        ("sum(2*i, i, 1, n)", "sum(j + j, j, 1, n)", "", True),
        ("sum(abs(i), i, -n, n)", "sum(i, i, -n, n)", "i > 0", False),
    ],
)
def test_laws_apply_only_where_they_hold(left, right, given, equal):
    goal = claim(f"{left} = {right}", given)
    assert context_of(goal.given).algebra.equal(*goal.statement.args) is equal


def test_conditions_come_from_the_term_as_written():
    assert list(map(str, conditions(term("x/x + sqrt(log(y))^2")))) == ["x != 0", "y > 0", "log(y) >= 0"]


@pytest.mark.parametrize(
    ("statement", "given", "x", "expected"),
    [
        ("x^2 < 2", "", "sqrt(2)", True),
        ("x^2 <= 2", "", "sqrt(2)", False),
        ("x/x > 2", "", "0", False),
        ("0*log(x) > 1", "", "-1", False),
        ("sin(1/x) > 2", "", "0", False),
        ("x > 2", "x integer", "1/2", False),
        ("floor(3*x) < 1", "", "1/3", True),
        ("log(1 + exp(x)) <= x", "x >= 40", "900", True),
        ("1 - Phi(x) <= 0.99999999999999*phi(x)/x", "x > 0", "10^8", True),
    ],
)
def test_a_counterexample_is_confirmed_only_where_all_is_defined(statement, given, x, expected):
    assert violates(claim(statement, given), {"x": term(x)}) is expected
