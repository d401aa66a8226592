"""Each closed form and each reading of a law, with a true claim and a false twin."""

import pytest

from empirical.chance import examine
from symbolic.evidence import Settings, Verdict
from symbolic.kernel.certificate import recheck
from symbolic.prove import prove
from tests.helpers import claim

COUNT = "n integer, n >= 1, "
WAITS, DRAWS = COUNT + "X_i iid Exponential(2)", COUNT + "X_i iid Uniform(0, 1)"
NORMALS = "X ~ Normal(0, 1), Y ~ Normal(0, 1), "
SAMPLES = COUNT + "X_i iid, Y_i iid, X_i is 1-subgaussian, Y_i is 1-subgaussian, X_i and Y_j independent"
SPARSE = "X is sigma-subgaussian, sigma > 0"
MEANS = SAMPLES + ", A = sum(X_i, i, 1, n)/n, B = sum(Y_i, i, 1, n)/n, independent(A, B)"


def finding(statement, given):
    return examine(claim(statement, given), Settings(), repairs=False)


@pytest.mark.parametrize(
    ("statement", "true", "false", "given"),
    [
        ("E[max_over(X_i, i, 1, n)] = %s", "sum(1/k, k, 1, n)/2", "sum(1/k, k, 1, n)", WAITS),
        ("E[min_over(X_i, i, 1, n)] = %s", "1/(2*n)", "2/n", WAITS),
        ("E[max_over(X_i, i, 1, n)] = %s", "n/(n + 1)", "1 - 1/(2*n)", DRAWS),
        ("E[min_over(X_i, i, 1, n)] = %s", "1/(n + 1)", "1/(2*n)", DRAWS),
        ("E[product(X_i, i, 1, n)^2] = %s", "(1/3)^n", "(1/4)^n", DRAWS),
        ("E[U^a] = %s", "1/(a + 1)", "2^(-a)", "U ~ Uniform(0, 1), a > 0"),
        ("E[exp(X*Y/2)] = %s", "E[exp(Y^2/8)]", "exp(1/8)", NORMALS + "independent(X, Y)"),
        ("E[exp(abs(X))] <= %s", "2*exp(1/2)", "exp(1/2)", "X ~ Normal(0, 1)"),
        ("E[(X - Y)^2] = %s", "2*Var(X)", "Var(X)", "X, Y iid"),
        ("E[exp(s*sum(X_i - Y_i, i, 1, n))] <= %s", "exp(n*s^2)", "exp(n*s^2/2)", SAMPLES),
        ("E[X^4] <= %s", "16*sigma^4", "3*sigma^4", SPARSE),
    ],
)
def test_the_true_one_is_proved_and_its_twin_refuted(statement, true, false, given):
    assert recheck(finding(statement % true, given).certificate)
    assert finding(statement % false, given).verdict == Verdict.REFUTED
    assert prove(claim(statement % false, given), 0.05) is None


@pytest.mark.parametrize(
    ("statement", "given"),
    [
        ("E[min_over(X_i, i, 1, n)] = 1/(n + 1)", COUNT + "X_i ~ Uniform(0, 1)"),
        ("E[min_over(X_1, i, 1, n)] = 1/(n + 1)", DRAWS),
        ("E[min_over(X_i, i, 1, n)] = 1/n", COUNT + "X_i independent, X_i ~ Exponential(i)"),
        ("E[exp(X*Y/2)] = E[exp(Y^2/8)]", NORMALS + "X random"),
        (
            "E[product(X_i, i, 1, n)^(1/2)] >= 0 and E[product(X_i, i, 1, n)^2] = 0",
            COUNT + "X_i iid Rademacher",
        ),
    ],
)
def test_a_closed_form_needs_all_its_hypotheses(statement, given):
    assert prove(claim(statement, given), 0.1) is None


@pytest.mark.parametrize(
    ("statement", "given"),
    [
        ("E[Z*Y] = 0", "X random, Y random, Z ~ Normal(0, 1), independent(Z, X)"),
        ("P(A - B >= 1) <= P(A >= 1/2)*P(B <= -1/2)", MEANS),
        ("exp(X) <= 1 + X + X^2", "X ~ Normal(0, 1)"),
    ],
)
def test_the_search_is_not_blinded_by_a_hypothesis(statement, given):
    assert finding(statement, given).verdict == Verdict.REFUTED


@pytest.mark.parametrize("statement", ["X != 0", "X < 1", "sqrt(-(X - 1/2)^2) > 0"])
def test_a_single_point_refutes_nothing_under_a_density(statement):
    assert finding(statement, "X ~ Uniform(0, 1)").verdict != Verdict.REFUTED


def test_a_few_points_do_not_support_a_bound_from_a_whole_tail():
    given = "X random, X >= 0, P(X > t) <= 2*exp(-t^2/2) for all t >= 0"
    assert finding("E[X^2] <= 3.3", given).verdict not in (Verdict.PROVED, Verdict.SUPPORTED)


def test_the_sparse_law_is_subgaussian():
    assert prove(claim("4/5 + cosh(2*x)/5 <= exp(x^2/2)", ""))
