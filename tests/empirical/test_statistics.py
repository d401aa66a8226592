import math

import numpy as np
import pytest
from scipy.stats import binom

from empirical.statistics import Tally, betting, clopper_pearson, subgamma


def test_tallies_add_up_to_the_tally_of_all():
    samples = np.random.default_rng(0).exponential(size=100) + 1e6
    whole, parts = Tally.of(samples), Tally() + Tally.of(samples[:7]) + Tally.of(samples[7:]) + Tally.of([])
    assert (parts.count, parts.mean, parts.scatter) == pytest.approx((100, whole.mean, whole.scatter))
    assert whole.stderr == pytest.approx(samples.std(ddof=1) / 10)


def test_clopper_pearson_leaves_exactly_the_level_in_each_tail():
    low, high = clopper_pearson(7, 50, 1e-6)
    assert (binom.sf(6, 50, low), binom.cdf(7, 50, high)) == pytest.approx((1e-6, 1e-6))
    assert clopper_pearson(0, 10, 0.01) == pytest.approx((0, 1 - 0.01**0.1))
    assert clopper_pearson(10, 10, 0.01) == pytest.approx((0.01**0.1, 1))


@pytest.mark.parametrize(("chance", "runs"), [(0.001, 300), (0.02, 100), (0.5, 40), (0.97, 2000)])
def test_betting_covers_the_mean_of_rare_stuck_runs(chance, runs):
    missed_low = missed_high = 0.0
    for stuck in range(runs + 1):
        low, high = betting(Tally.of([1000] * stuck + [0] * (runs - stuck)), 0, 1000, 0.05)
        missed_low += binom.pmf(stuck, runs, chance) * (low > 1000 * chance)
        missed_high += binom.pmf(stuck, runs, chance) * (high < 1000 * chance)
    assert max(missed_low, missed_high) <= 0.05


def test_betting_is_nearly_as_narrow_as_a_normal_interval():
    tally = Tally.of(np.random.default_rng(1).uniform(size=100_000))
    low, high = betting(tally, 0, 1, 1e-6)
    assert low < 0.5 < high
    assert high - low < 2 * 6.5 * tally.stderr


def test_betting_gives_no_upper_bound_without_a_ceiling():
    low, high = betting(Tally.of([5.0] * 1000), 0, math.inf, 1e-6)
    assert 4.5 < low < 5
    assert high == math.inf


def test_no_samples_give_the_whole_range():
    assert betting(Tally(), 1, 3, 0.1) == (1, 3)


def test_subgamma_is_hoeffdings_radius_at_scale_zero():
    assert subgamma(Tally(8, 1.0), 4, math.exp(-1)) == pytest.approx((0, 2))
