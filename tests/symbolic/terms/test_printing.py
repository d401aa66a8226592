"""What is printed, in plain syntax or in LaTeX, reads back as the same value and in one way only."""

import random
import re
from fractions import Fraction

import mpmath
import pytest

from bounds.reading.formula import read_given, read_side
from symbolic.numeric import NoValue, evaluate
from symbolic.terms import PI, E, call, num, plain, var
from symbolic.terms.latex import latex, symbol
from tests.helpers import claim

NAMES = [
    "x",
    "d",
    "n",
    "f",
    "E",
    "P",
    "lambda",
    "gamma",
    "phi",
    "Delta_a",
    "Delta_min",
    "muhat_1",
    "mustar",
    "x'",
]
NUMBERS = ["0", "1", "2", "3", "-2", "1/2", "-1/3", "2.4", "1e-7", "1.5e9", "10"]
UNARY = ["neg", "exp", "log", "sqrt", "abs", "floor", "factorial", "sin", "atan", "tanh", "erf", "Phi"]
BINARY = ["add", "add", "mul", "mul", "mul", "div", "div", "pow", "min", "max", "binomial"]
POINT = {name: num(Fraction(index + 3, 7)) for index, name in enumerate([*NAMES, "k"])}


def generated(generator, depth, names=NAMES):
    def inner():
        return generated(generator, depth - 1, names)

    roll = generator.random()
    if depth == 0 or roll < 0.1:
        return generator.choice(
            [var(generator.choice(names))] * 8 + [num(generator.choice(NUMBERS))] * 4 + [PI, E]
        )
    if roll < 0.35:
        return call(generator.choice(UNARY), inner())
    if roll < 0.43:
        body = generated(generator, depth - 1, ["k", "k", "x", "d"])
        return call(generator.choice(["sum", "product", "max_over"]), body, var("k"), 1, 3)
    if roll < 0.46:
        return call("if", call("le", inner(), inner()), inner(), inner())
    return call(generator.choice(BINARY), inner(), inner())


@pytest.mark.parametrize("printer", [plain, latex])
def test_a_printed_value_reads_back(printer):
    generator, compared = random.Random(1), 0
    for _ in range(400):
        term = generated(generator, 3)
        if re.search(r"1\.5e9|1e-7", plain(term)) and not term.heads <= {
            "num",
            "var",
            "add",
            "mul",
            "div",
            "neg",
        }:
            continue
        try:
            expected = evaluate(term, POINT, 15)
        except NoValue:
            continue
        (reading,) = read_side(printer(term))
        assert mpmath.almosteq(evaluate(reading.statement, POINT, 15), expected, 1e-9), printer(term)
        compared += 1
    assert compared > 250


@pytest.mark.parametrize("printer", [plain, latex])
@pytest.mark.parametrize(
    ("statement", "given"),
    [
        ("P(abs(X - E[X]) >= t | Y > 0) <= Var(X)/t^2 + (E[X - mu])^2", "X random, Y ~ Normal(0, 1)"),
        ("P(not A and (B or C)) <= E[indicator(A)]", "A event, B event, C event, independent(A, B)"),
        ("P(S_k < -u for some k) <= product(E[exp(S_i)], i, 1, n)", "S_i iid Rademacher, n integer"),
        ("P(exists(sum(X_i, i, 1, k) > 0, k, 1, n)) <= 1", "X_i iid, X_i - mu subgaussian(1)"),
        ("integral(x*exp(-x), x, 0, oo) = limit(sin(x)/x, x, 0, right)", ""),
        ("sup(t*x - t^2/2, t, t > 0) >= derivative(x^3, x) + kl(p, q)", "x real, 0 < p < 1"),
        ("KL(Normal(0, 1), Normal(m, 1)) = O(gamma(m)*phi(m))", "m -> oo"),
        ("x > 1 => x^2 > 1", ""),
        ("{X > 1} ⊆ {X > 0}", "X random"),
        (r"\sum_{a \in S} f(a) \le \|x\|_2 + \langle x, y \rangle", ""),
        (
            r"R(T) + E'[N_2(tau)] <= KL_history(T) + \sum_{a:\Delta_a>0} KL_arm(a)/\Delta_a",
            "arms gaussian(1, 0), alternative gaussian, policy epsilon_greedy(1/t)",
        ),
    ],
)
def test_a_printed_claim_reads_back(printer, statement, given):
    original = claim(statement, given)
    hypotheses = ", ".join(map(printer, original.given))
    assert claim(printer(original.statement), hypotheses).statement == original.statement
    assert set(read_given(hypotheses)) == set(original.given)


def test_latex_has_nothing_that_github_blocks_or_takes_for_a_table():
    text = latex(claim("P(abs(X) > erf(x) | Y > 0) <= kl(p, q)").statement)
    assert text == r"\mathbb{P}(\lvert X\rvert > \mathrm{erf}(x) \mid Y > 0) \le \mathrm{kl}(p, q)"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("muhat_a", r"\hat{\mu}_{a}"),
        ("Delta_min", r"\Delta_{\mathrm{min}}"),
        ("x1", "x_{1}"),
        ("gap", r"\mathrm{gap}"),
        ('"a} $b\\input"', r"\text{a   b input}"),
    ],
)
def test_names(name, text):
    assert symbol(name) == text
