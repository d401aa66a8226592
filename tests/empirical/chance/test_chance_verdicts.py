"""Claims about chance, from text to verdict. tests/benchmarks/chance.py runs the whole of both lists."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis.errors import FlakyStrategyDefinition
from scipy import stats

from empirical.chance import draw, examine, find_counterexample, simulate
from empirical.chance.sampling import Outcomes
from empirical.chance.simulation import challenge
from symbolic.evidence import InputError, Outcome, Settings, Verdict
from symbolic.kernel.certificate import recheck
from symbolic.prove import prove
from symbolic.terms import call, var
from tests.helpers import claim, term

DIP = "P(exists(sum(D_i, i, 1, k) < -u, k, 1, oo))"
DRIFT = "D_i iid Normal(Delta, 2), Delta > 0, u > 0"


def cases(name, step):
    lines = (Path(__file__).parents[2] / "cases" / name).read_text().splitlines()
    return [line.split(" ;") for line in lines[::step]]


def finding(statement, given, **options):
    return examine(claim(statement, given), Settings(), **options)


@pytest.mark.parametrize(("statement", "given"), cases("chance-true.txt", 9))
def test_true_claims_are_proved(statement, given):
    assert recheck(finding(statement, given).certificate)


@pytest.mark.parametrize(("statement", "given"), cases("chance-false.txt", 7))
def test_false_claims_are_refuted(statement, given):
    assert finding(statement, given, repairs=False).verdict == Verdict.REFUTED


@pytest.mark.parametrize(
    ("statement", "given", "values", "repair"),
    [
        ("P(X >= c) <= E[X]/c", "X random, c > 0", {"X": "-1 surely", "c": "1"}, "holds if X >= 0"),
        (
            "P(A or B) = P(A) + P(B)",
            "A event, B event",
            {"A": "true surely"},
            "holds if A and B are disjoint",
        ),
        (
            "Var(X + Y) = 2",
            "X ~ Normal(0, 1), Y ~ Normal(0, 1)",
            {"Y": "X"},
            "holds if X and Y are independent",
        ),
        ("P(X >= t) <= exp(-s*t)*E[exp(s*X)]", "X random", {"s": "-1"}, "holds if s > 0"),
    ],
)
def test_a_counterexample_is_simple_and_names_the_missing_hypothesis(statement, given, values, repair):
    found = finding(statement, given)
    assert found.counterexample.values.items() >= values.items()
    assert [mend.description for mend in found.repairs] == [repair]


@pytest.mark.parametrize(
    ("statement", "given"),
    [
        ("E[X*Y] = E[X]*E[Y]", "independent(X, Y)"),
        ("E[X_1^2] = E[X_2^2]", "X_i iid"),
        ("E[exp(X)] <= exp(1/2)", "X subgaussian(1)"),
        ("E[X*Y] <= p", "X ~ Bernoulli(p), Y ~ Bernoulli(q)"),
        ("E[X/X] = 1", "X random"),
        ("E[exp(t*X)] > 0", "X ~ Exponential(1)"),
        ("E[X + Y] <= 1", "X ~ Bernoulli(1/2), Y random, Y <= X"),
        ("E[X_1] <= 0", "X_i iid, E[X_i] <= 1/i"),
        ("c <= E[X_1^2]", "X_i independent, 0 <= X_i <= 1/i - c"),
        ("E[Y] >= 1", "X_i iid Bernoulli(1/2), Y random, X_i <= Y"),
        ("E[X_1] > 0", "X_i iid, Y_i = log(X_i)"),
        ("E[X_1] = O(1)", "X_i iid"),
        ("Var(X_1) = 0", "X_i iid, X_i <= X_1"),
        ("P(X_1 > 0) = 0", "X_i iid, sum(X_i^2, i, 1, oo) >= 0"),
        ("E[X*Y*Z] = E[X]*E[Y]*E[Z]", "independent(X, Y, Z)"),
        ("E[X | X, Y] = X", "X random, Y random"),
        ("E[X | (X, Y)] = X", "X random, Y random"),
        (r"E[X | \sigma(X)] = X", "X random"),
        (r"E[X_t | \mathcal{F}_t] = X_t", "X_i iid"),
    ],
)
def test_the_laws_that_are_tried_meet_the_hypotheses(statement, given):
    assert find_counterexample(claim(statement, given), Settings()) is None


@pytest.mark.parametrize(
    "given",
    ["X ~ Bernoulli(1.2)", "X ~ Normal(0, -1)", "X ~ Binomial(5/2, 1/2)", "X ~ Uniform(1, 0)", "Var(X) = -1"],
)
def test_an_impossible_parameter_is_an_error(given):
    with pytest.raises(InputError, match=r"there is no law|is impossible"):
        finding("E[X] <= 1", given)


@pytest.mark.parametrize(
    ("statement", "given", "reason"),
    [
        ("E[X] = 5", "X random, X >= 0, E[X] = -1", "contradict"),
        ("E[X] = 5", "X ~ Bernoulli(1/2), X subgaussian(1)", "contradict"),
        ("E[exp(2*X)] = -1", "X ~ Exponential(1)", "defined nowhere"),
        ("P(1/X > 0) = 1", "X ~ Poisson(1)", "defined nowhere"),
        ("P(X > 1) <= 1/100", "X ~ Normal(0, 1), X >= 0", "contradict"),
        ("P(X > t) <= E[X]/t", "X ~ Normal(m, 1), X >= 0, t > 0", "contradict"),
        ("E[X] <= 1", "X ~ Poisson(m), X <= 1", "contradict"),
        ("E[X^2] < oo", "X >= 0, E[X] < oo", "infinite"),
        ("sum(P(X > n), n, 1, oo) < oo", "X > 0", "infinite"),
        ("E[1/X] >= 1/(n*p)", "X ~ Binomial(n, p), 0 < p < 1, n >= 1, n integer", "defined nowhere"),
        ("E[indicator(X > 0)/X] >= 1/E[X]", "X random, X >= 0", "needs X != 0 surely"),
        ("P(N > 0 and S/N > 1) = P(S > N)", "N random, S random, N >= 0", "needs N != 0 surely"),
        ("E[log(X) | X > 0] <= log(E[X])", "X random, X >= 0", "needs X > 0 surely"),
    ],
)
def test_a_claim_about_nothing_is_not_proved(statement, given, reason):
    found = finding(statement, given)
    assert found.verdict == Verdict.UNKNOWN
    assert reason in found.reason


@pytest.mark.parametrize(
    "given",
    ["X_i independent, E[X_i] = i", "X_i independent, X_i ~ Bernoulli(1/i)", "X_i random, 0 <= X_i <= 2/i"],
)
def test_members_that_differ_can_still_be_tabulated(given):
    goal = claim("E[sum(X_i, i, 1, n)] <= 1", f"{given}, n >= 1, n integer")
    assert find_counterexample(goal, Settings()) is not None


@pytest.mark.parametrize(
    "statement",
    [
        "P(sum(X_i, i, 1, n)/n - mu >= t) <= exp(-2.2*n*t^2)",
        "P(sum(X_i, i, 1, n)/n - mu >= sqrt(log(1/t)/(2.2*n))) <= t",
        "P(sum(X_i, i, 1, n) >= (1 + t)*n*mu) <= exp(-n*mu*t^2/2)",
    ],
)
def test_many_coins_are_tried_at_the_ends_of_a_range(statement):
    given = "X_i iid, 0 <= X_i <= 1, E[X_i] = mu, 0 < t < 1, n >= 1, n integer"
    assert finding(statement, given, repairs=False).counterexample.values["X_i"].startswith("Bernoulli")


@pytest.mark.parametrize(
    ("statement", "given"),
    [
        ("P(U*V <= t) = t^2", "U ~ Uniform(0, 1), V ~ Uniform(0, 1), independent(U, V), 0 < t < 1"),
        ("E[max_over(X_i, i, 1, 9)] <= 1", "X_i iid Normal(0, 1)"),
        ("E[sqrt(sum(Z_i^2, i, 1, 9))] = 3", "Z_i iid Normal(0, 1)"),
        ("P(abs(sum(U_i, i, 1, 100) - 50) >= 20) <= 2*exp(-48)", "U_i iid Uniform(0, 1)"),
    ],
)
def test_samples_refute_what_has_no_closed_form(statement, given):
    assert "fresh samples" in challenge(claim(statement, given), Settings()).counterexample.confirmed_by


@pytest.mark.parametrize(
    ("statement", "given"),
    [
        ("P(A and B and C) = P(A)*P(B)*P(C)", "independent(A, B), independent(A, C), independent(B, C)"),
        ("P(A and B | C) = P(A | C)*P(B | C)", "independent(A, B)"),
    ],
)
def test_independence_in_pairs_is_broken_by_a_parity(statement, given):
    found = finding(statement, f"A event, B event, C event, {given}", repairs=False)
    assert "(1/4, 1/4, 1/4, 1/4)" in found.counterexample.values["C"]


def test_a_member_that_is_not_read_as_one_refutes_nothing():
    goal = claim("E[X_1*Y] = E[X_1]*E[Y]").assuming(
        call("random", var("X")), call("independent", *map(var, "XY"))
    )
    assert examine(goal, Settings()).verdict == Verdict.UNKNOWN


@pytest.mark.parametrize(
    "statement",
    ["exp(E[X | Y]) <= E[exp(X) | Y]", "P(X >= 2 | Y) <= E[X | Y]/2", "E[exp(E[X | Y])] <= E[exp(X)]"],
)
def test_jensen_and_markov_hold_given_a_variable(statement):
    assert recheck(prove(claim(statement, "X random, Y random, X >= 0"), 0.6))


def test_a_difference_of_extremes_is_not_taken_to_have_a_sign():
    goal = claim("E[min_over(X_i, i, 1, 9) - max_over(X_i, i, 1, 9)] <= -1", "X_i iid Exponential(1)")
    assert challenge(goal, Settings()).counterexample is None


def test_a_free_subscript_is_taken_to_be_a_count_and_the_verdict_says_so():
    found = finding("E[X_i*X_j] = p^2", "X_i iid Bernoulli(p), 0 < p < 1, i != j")
    assert recheck(found.certificate)
    assert list(map(str, found.conditions)) == ["i integer", "i >= 1", "j integer", "j >= 1"]


def test_a_family_of_lengths_is_not_given_a_number():
    goal = claim("E[sum(sum(X_i, i, 1, n_a), a, 1, K)] <= sum(abs(n_a), a, 1, K)", "X_i iid, X_i <= 1")
    assert find_counterexample(goal, Settings()) is None


def test_a_counterexample_survives_a_failure_to_shrink_it(monkeypatch):
    def flaky(*_):
        raise FlakyStrategyDefinition("inconsistent")

    monkeypatch.setattr("empirical.generation.shrink", flaky)
    assert finding("Var(X) <= 1/5", "X random, 1/7 <= X <= 8/7", repairs=False).verdict == Verdict.REFUTED


@pytest.mark.parametrize(
    ("statement", "given"),
    [
        ("P(exists(X_i*X_{i+1} >= exp(-1000), i, 1, 9)) <= 0.9", "X_i iid Bernoulli(1/10)"),
        ("P(exists(X_i*X_{i+1} >= 1 + exp(-50), i, 1, 9)) <= 0.3", "X_i iid Poisson(1/3)"),
        ("P(exists(floor(X_i*X_{i+1}/49*49) < X_i*X_{i+1}, i, 1, 9)) <= 0", "X_i iid Bernoulli(1/2)"),
        ("1/10 + 7/10*P(exists(X_i*X_{i+1} < 0.99, i, 1, 9)) <= 8/10", "X_i iid Uniform(0, 1)"),
        ("1/10 + 7/10*P(exists(X_i*X_{i+1} < 1, i, 1, 9)) >= 8/10", "X_i iid Uniform(0, 1)"),
    ],
)
def test_rounding_refutes_nothing(statement, given):
    assert challenge(claim(statement, given), Settings()).counterexample is None


def test_a_tie_between_small_fractions_is_a_tie():
    given = "X_i iid Bernoulli(1)"
    outcomes = Outcomes({"X": call("Bernoulli", 1)}, 3, np.random.default_rng(0))
    assert outcomes.value(term("X_1/10 + X_2/5 - 3*X_3/10 <= 0", given)).all()
    assert not outcomes.is_unsure.any()


def test_a_zeroth_power_is_no_base_for_a_tangent():
    assert prove(claim("E[X^2]^3 <= E[X^0]", "X random"), 0.06) is None


def test_a_statement_about_a_law_is_refuted_through_a_mean():
    coin = "X ~ Bernoulli(p), 0 < p < 1"
    assert finding("X subgaussian(1)", coin).verdict == Verdict.REFUTED
    assert finding("X - p subgaussian(1/4)", coin).verdict == Verdict.PROVED
    assert finding("2*X ~ Normal(0, 2)", "X ~ Normal(0, 1)").counterexample.left == "4"


def test_a_bound_on_a_whole_path_is_proved_and_its_wrong_twin_refuted():
    true = f"{DIP} <= exp(-Delta*u)"
    assert finding(true, DRIFT).verdict == Verdict.PROVED
    assert "cut after" in challenge(claim(true, DRIFT), Settings()).support.extent
    assert "fresh samples" in finding(f"{DIP} <= exp(-2*Delta*u)", DRIFT).counterexample.confirmed_by


def test_a_cut_path_never_refutes_a_lower_bound():
    # The walk gets there surely, but seldom within the steps that are drawn.
    certain = finding("P(exists(sum(X_i, i, 1, k) >= 50, k, 1, oo)) >= 1", "X_i iid Rademacher")
    assert certain.verdict == Verdict.UNKNOWN


def test_a_sample_size_chosen_by_a_stopping_rule_breaks_the_radius():
    stop = "min_over(if(sum(X_j, j, 1, k)/k >= sqrt(2*log(10)/k), k, 100), k, 1, 100)"
    found = finding("P(sum(X_i, i, 1, N)/N >= sqrt(2*log(10)/N)) <= 0.1", f"X_i iid Normal(0, 1), N = {stop}")
    assert float(found.counterexample.left.split()[0]) == pytest.approx(0.136, abs=0.01)


def test_tilting_reaches_a_tail_that_plain_sampling_cannot():
    # Twelve uniform variables add up to less than 1 with chance 1/12!.
    (trial,) = simulate(
        claim("P(sum(U_i, i, 1, 12) <= 1) <= 3e-9", "U_i iid Uniform(0, 1)"), Settings()
    ).trials
    assert trial.low < 1 / 479_001_600 < trial.high < 3e-9
    assert trial.outcome == Outcome.CONFIRMED


def test_a_bound_that_could_not_fail_is_no_support():
    support = simulate(claim("P(Z > x) <= 1 + x^2", "Z ~ Normal(0, 1)"), Settings())
    assert {trial.outcome for trial in support.trials} == {Outcome.VACUOUS}


def test_a_simulation_samples_and_is_fixed_by_its_seed():
    markov = claim("P(X >= a) <= E[X]/a", "X random, X >= 0, a > 0")
    support = simulate(markov, Settings(seed=1))
    assert support == simulate(markov, Settings(seed=1))
    assert any(trial.runs and trial.outcome == Outcome.CONFIRMED for trial in support.trials)


def test_running_sums_match_a_plain_loop():
    given = "X_i iid Normal(0, 1)"
    outcomes = Outcomes({"X": call("Normal", 0, 1)}, 7, np.random.default_rng(0))
    found = outcomes.value(term("min_over(sum(X_i*k, i, 2, k) + sum(X_j, j, 1, k), k, 1, 5)", given))
    rows = outcomes.drawn["X"]
    expected = np.min([k * rows[1:k].sum(axis=0) + rows[:k].sum(axis=0) for k in range(1, 6)], axis=0)
    assert found == pytest.approx(expected)


@pytest.mark.parametrize(
    ("law", "reference"),
    [(call("Normal", 1, 4), stats.norm(1, 2)), (call("Exponential", 4), stats.expon(scale=1 / 4))],
)
def test_draws_use_the_variance_and_the_rate(law, reference):
    assert stats.kstest(draw(law, 2000, np.random.default_rng(0)), reference.cdf).pvalue > 0.01


def test_a_random_index_is_taken_at_its_worst():
    given = "X_i iid Normal(0, 1), N random, N integer, 1 <= N <= 100"
    found = finding("P(sum(X_i, i, 1, N) >= sqrt(2*N*log(10))) <= 0.1", given, repairs=False)
    assert found.counterexample.values["N"].startswith("the first k")


def test_small_laws_alone_do_not_support_a_bound_at_a_random_index():
    given = "X_i iid, X_i subgaussian(1), N random, N integer, 1 <= N <= T, T integer, 0 < delta < 1"
    found = finding("P(sum(X_i, i, 1, N) >= sqrt(2*N*log(1/delta))) <= delta", given, simulate=False)
    assert found.verdict == Verdict.UNKNOWN
