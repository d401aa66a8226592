import math
import tracemalloc

import pytest

from bounds.reading.formula import read_given
from empirical.bandits import best, measure, simulate
from symbolic.evidence import InputError, Settings
from tests.helpers import claim, term

UCB = "policy ucb(delta = 1/T^2)"
COINS = "arms bernoulli(0.9, 0.8)"
TEN = f"arms gaussian({', '.join(str(-arm / 10) for arm in range(10))})"
TEST = "policy sequential(log(1/delta)/Delta), arms gaussian(Delta, 0)"


def run(given, runs=100, bound=None, **settings):
    return simulate(read_given(given), runs, Settings(**settings), bound and term(bound, given))


@pytest.mark.parametrize(
    ("given", "runs", "value", "error"),
    [
        (f"{UCB}, {COINS}, T = 10^4", 10_000, 134.91, 0.08),
        (f"{UCB}, {TEN}, T = 10^5", 10_000, 1045.8, 0.4),
        (f"policy epsilon_greedy(0.1), {COINS}, T = 10^4", 4000, 55.80, 0.05),
    ],
)
def test_sampled_reference_values(given, runs, value, error):
    found = measure(term("R(T)", given), read_given(given), runs, Settings())
    assert found.runs == runs
    assert abs(found.mean - value) < 4 * math.hypot(error, found.stderr)


@pytest.mark.parametrize(
    ("given", "name", "digits"),
    [
        (f"{UCB}, {COINS}, T = 30", "R(T)", "1.352009891371"),
        (f"{TEST}, Delta = 0.5, delta = 0.05", "E[tau]", "26.039002"),
        (f"{TEST}, Delta = 0.5, delta = 0.05", "P(error)", "0.03209403"),
        (f"{TEST}, Delta = 1, delta = 1e-6", "E[tau]", "29.837168"),
        (f"{TEST}, Delta = 1, delta = 1e-6", "P(error)", "0.0000004429781"),
    ],
)
def test_exact_reference_values_to_every_digit(given, name, digits):
    found = run(given, 20_000)
    assert f"{found.exact[name]:.{len(digits.split('.')[1])}f}" == digits
    assert abs(found.estimates[name].mean - float(digits)) < 4 * found.estimates[name].stderr


def test_the_threads_change_nothing_and_the_seed_does():
    given = f"{UCB}, {COINS}, T = 3000"
    assert run(given, 5000, jobs=1) == run(given, 5000, jobs=3) != run(given, 5000, seed=1)


def test_the_curve_ends_at_the_estimate_beside_its_bound():
    found = run(f"{UCB}, {COINS}, T = 1000", bound="16*log(T)/Delta_min")
    first, last = found.regret[0], found.regret[-1]
    assert (first.t, first.mean) == pytest.approx((2, 0.1))
    assert (last.t, last.mean, last.bound) == pytest.approx((1000, found.estimates["R(T)"].mean, 1105.2408))
    assert sum(each.mean for each in found.pulls) == pytest.approx(1000)


def test_stopping_times_are_counted():
    edges, shares = vars(run(f"{TEST}, Delta = 0.5, delta = 0.05", 5000).stopping_times).values()
    assert sum(shares) == pytest.approx(1, abs=0.003)
    assert sum(share * edge for share, edge in zip(shares, edges[1:], strict=True)) == pytest.approx(
        27, abs=3
    )


def test_memory_grows_with_neither_the_runs_nor_the_horizon():
    given = "policy greedy, arms gaussian(1, 0), T = 10^9"
    run(given)
    tracemalloc.start()
    run(given, 600_000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 6e6


@pytest.mark.parametrize(
    ("given", "runs", "message"),
    [
        (f"policy thompson, {COINS}, T = 10^9", 100, "too long .* shorten T"),
        (f"{UCB}, {COINS}, T = 10^4", 10**9, r"pass --timeout \d+, or --runs \d+"),
        (f"{UCB}, {COINS}", 10, "T has no single value"),
        (f"{UCB}, {COINS}, T = 2.5", 10, "T must be a positive integer"),
        (f"{UCB}, arms bernoulli, T = 10", 10, "list the arms' means"),
        (f"{UCB}, arms bernoulli(1.2, 0.5), T = 10", 10, "needs 1.2 <= 1"),
        (f"policy epsilon_greedy(2), {COINS}, T = 10", 10, "needs 2 <= 1"),
        (f"policy index(mean + sqrt(5 - n)), {COINS}, T = 100", 10, "undefined"),
        (f"{COINS}, T = 10", 10, "name the arms and the policy"),
        ("policy sequential(10*k), arms gaussian(1, 0)", 10, "had not stopped"),
    ],
)
def test_what_cannot_run_says_what_to_change(given, runs, message):
    with pytest.raises(InputError, match=message):
        run(given, runs)


def test_the_best_constant_of_ucb_at_a_horizon():
    given = f"{UCB}, arms gaussian(Delta, 0), Delta > 0, T = 10^4"
    found = best(claim("R(T) <= c*log(T)/Delta + 3*Delta", given), "c", Settings(timeout=2))
    assert 3.1 < found.lower <= found.estimate <= found.upper < 3.5
    assert found.holds_above
    assert "estimate" in found.note


def test_the_best_constant_of_a_lower_bound():
    found = best(claim("R(T) >= c*T", f"policy uniform, {COINS}, c > 0"), "c", Settings(timeout=0.5))
    assert (found.estimate, found.holds_above) == (pytest.approx(0.05), False)


def test_a_constant_inside_the_policy_is_refused():
    with pytest.raises(InputError, match="only in the bound"):
        best(claim("R(T) <= c*T", f"policy epsilon_greedy(c), {COINS}"), "c", Settings())
