"""A claim for each move of the driver for families, vectors and processes, with a false neighbour."""

import pytest

from symbolic.decide import decide
from symbolic.evidence import CONTRADICTORY, Settings
from symbolic.kernel.certificate import recheck
from symbolic.prove import Vacuous, prove
from tests.helpers import claim

N = "n integer, n >= 1"
PAIR = "X random, Y random"

# The statement, what it needs, and the other hypotheses.
CLAIMS = {
    "a member with two arguments": (
        "sum(w_t(i), i, 1, n) >= w_t(j)",
        "w_t(i) > 0",
        f"{N}, j integer, 1 <= j <= n",
    ),
    "partial sums, term by term": (
        "sum(a_t/(2 + sum(a_s, s, 1, t - 1)), t, 1, n) <= 2*sum(a_t/(2 + sum(a_s, s, 1, t)), t, 1, n)",
        "a_t <= 2",
        f"{N}, a_t >= 0",
    ),
    "equal arguments in any place": ("u(s, a) = u(s, b)", "a = b", "s > 0"),
    "a value under an indicator": ("indicator(A = k)*mu_A = indicator(A = k)*mu_j", "j = k", "k > 0"),
    "weights with a known total": (
        "sum(d_a*w_a, a, 1, n) <= T*max_over(d_a, a, 1, n)",
        "w_a >= 0",
        f"{N}, sum(w_a, a, 1, n) = T",
    ),
    "an infimum beside a term": (
        "inf(c*x^2 + h(x), x, 0 <= x <= 1) <= c + inf(h(x), x, 0 <= x <= 1)",
        "c > 0",
        "c < 9",
    ),
    "a law by its masses": (
        "E[X^2] = sum(k^2*P(X = k), k, 0, n)",
        "X integer",
        f"{N}, X random, 0 <= X <= n",
    ),
    "the layer cake": ("E[X^2] = integral(2*t*P(X > t), t, 0, oo)", "X >= 0", "X random"),
    "a mean given a variable": ("E[X | Y] <= 1", "X <= 1", PAIR),
    "a tangent given a variable": ("1/E[X | Y] <= E[1/X | Y]", "X > 0", PAIR),
    "algebra beside chance": ("derivative(mu*exp(t), t) >= 0", "mu >= 0", "Y random, mu = E[Y]"),
}


@pytest.mark.parametrize(("statement", "needed", "given"), CLAIMS.values(), ids=CLAIMS)
def test_it_is_proved_and_not_without_what_it_needs(statement, needed, given):
    assert recheck(prove(claim(statement, f"{needed}, {given}"), 0.5))
    assert prove(claim(statement, given), 0.02) is None


def test_a_proof_from_an_absurd_member_does_not_stand():
    absurd = claim("x_j <= 1/7", "j integer, j >= 1, 1/(x_i - x_j) >= 1 for all i >= 1")
    assert prove(absurd, 0.1)
    with pytest.raises(Vacuous):
        prove(absurd, 0.1, has_model=False)
    assert prove(claim("x_j <= 1", "j integer, j >= 1, x_i <= 0"), 0.1, has_model=False)


def test_nor_does_one_where_no_model_could_be_sought():
    given = "j integer, j >= 1, 1/(x_i - x_j) >= 1 for all i >= 1, limit(x_i, i, oo) = 0"
    assert decide(claim("x_j <= 1/7", given), Settings(timeout=2)).reason == CONTRADICTORY.reason
