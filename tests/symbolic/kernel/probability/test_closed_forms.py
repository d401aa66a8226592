"""The kernel's formulas for named laws agree with SciPy."""

import math

import numpy as np
import pytest
from scipy import stats

from symbolic.kernel.probability.rules import by_the_laws
from symbolic.numeric import evaluate
from tests.helpers import claim

LAWS = {
    "Normal(1/2, 9/4)": stats.norm(0.5, 1.5),
    "Bernoulli(3/10)": stats.bernoulli(0.3),
    "Binomial(7, 3/10)": stats.binom(7, 0.3),
    "Poisson(5/2)": stats.poisson(2.5),
    "Uniform(-1, 3)": stats.uniform(-1, 4),
    "Exponential(2)": stats.expon(scale=0.5),
    "Rademacher": stats.rv_discrete(values=([-1, 1], [0.5, 0.5])),
}
MEANS = {
    "E[X^3 - X]": lambda x: x**3 - x,
    "E[X^2*exp(X/2)]": lambda x: x**2 * np.exp(np.minimum(x, 500) / 2),
    "P(X >= 1)": lambda x: x >= 1,
    "P(X > 1)": lambda x: x > 1,
    "P(1/2 - 2*X >= -2)": lambda x: 0.5 - 2 * x >= -2,
    "P(abs(X - 1) < 1)": lambda x: abs(x - 1) < 1,
}


def value(mean, given):
    (real,) = by_the_laws(claim(f"{mean} = 0", given))
    return float(evaluate(real.statement.args[0], {}, 20))


@pytest.mark.parametrize("law", LAWS)
@pytest.mark.parametrize("mean", MEANS)
def test_one_variable(law, mean):
    if hasattr(LAWS[law], "pdf") and hasattr(LAWS[law].dist, "pdf"):
        edges = np.arange(-14, 30, 1 / 2000)
        points, weights = edges[:-1] + 1 / 4000, np.diff(LAWS[law].cdf(edges))
    else:
        points = np.arange(-1, 60)
        weights = LAWS[law].pmf(points)
    assert value(mean, f"X ~ {law}") == pytest.approx(
        np.sum(MEANS[mean](points) * weights), rel=1e-5, abs=1e-9
    )


@pytest.mark.parametrize(
    ("law", "expected"),
    [
        ("Normal(1/2, 2)", stats.norm(4.5, math.sqrt(18)).sf(3)),
        ("Bernoulli(3/10)", stats.binom(9, 0.3).sf(3)),
        ("Poisson(1/2)", stats.poisson(4.5).sf(3)),
        ("Exponential(2)", stats.gamma(9, scale=0.5).sf(3)),
        ("Rademacher", stats.binom(9, 0.5).sf(6)),
    ],
)
def test_the_tail_of_a_sum(law, expected):
    assert value("P(sum(X_i, i, 1, 9)/9 > 1/3)", f"X_i iid {law}") == pytest.approx(expected)


def test_the_fourth_moment_of_a_sum_counts_the_terms_that_share_a_member():
    expected = stats.binom(9, 0.3).moment(4)
    assert value("E[sum(X_i, i, 1, 9)^4]", "X_i iid Bernoulli(3/10)") == pytest.approx(expected)


@pytest.mark.parametrize(
    ("first", "second", "one", "other"),
    [
        ("Normal(1, 4)", "Normal(0, 9)", stats.norm(1, 2), stats.norm(0, 3)),
        ("Exponential(2)", "Exponential(5)", stats.expon(scale=0.5), stats.expon(scale=0.2)),
        ("Uniform(0, 1)", "Uniform(-1, 2)", stats.uniform(0, 1), stats.uniform(-1, 3)),
        ("Poisson(2)", "Poisson(5)", stats.poisson(2), stats.poisson(5)),
        ("Binomial(4, 1/4)", "Binomial(4, 1/2)", stats.binom(4, 0.25), stats.binom(4, 0.5)),
    ],
)
def test_divergences(first, second, one, other):
    density = "logpdf" if hasattr(one.dist, "pdf") else "logpmf"
    expected = one.expect(lambda x: getattr(one, density)(x) - getattr(other, density)(x))
    assert value(f"KL({first}, {second})", "") == pytest.approx(expected)
