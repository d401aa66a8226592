"""Confidence bounds that hold at any sample size. Each end is wrong with chance at most `level`."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betainccinv, betaincinv

# The shares of wealth that are staked on each sample. The error level is split among them.
_STAKES = np.array([0.99, 0.95, 0.85, 0.7, *(0.5 * 0.5 ** np.arange(20))])
_PENALTIES = -_STAKES - np.log1p(-_STAKES)


class Interval(NamedTuple):
    low: float
    high: float


@dataclass(frozen=True)
class Tally:
    """All that the bounds need to know of a sample. Tallies add, so memory does not grow with the runs."""

    count: int = 0
    mean: float = 0.0
    scatter: float = 0.0  # the sum of squared distances from the mean

    @staticmethod
    def of(samples: ArrayLike) -> Tally:
        values = np.asarray(samples, dtype=float).ravel()
        if not values.size:
            return Tally()
        mean = float(values.mean())
        with np.errstate(over="ignore"):  # an infinite scatter decides nothing
            return Tally(values.size, mean, float(np.square(values - mean).sum()))

    def __add__(self, other: Tally) -> Tally:
        if not (self.count and other.count):
            return self if self.count else other
        count, shift = self.count + other.count, other.mean - self.mean
        between = shift * shift * self.count * other.count / count
        return Tally(count, self.mean + shift * other.count / count, self.scatter + other.scatter + between)

    @property
    def stderr(self) -> float:
        return math.sqrt(self.scatter / (self.count - 1) / self.count) if self.count > 1 else math.inf

    def projected(self, count: int) -> Tally:
        """What `count` samples with this mean and variance would give. For planning, not for a verdict."""
        return Tally(count, self.mean, self.scatter * count / max(self.count - 1, 1))


def clopper_pearson(successes: int, runs: int, level: float) -> Interval:
    """Bounds on a probability, for a number of runs that was fixed in advance."""
    failures = runs - successes
    low = float(betaincinv(successes, failures + 1, level)) if successes else 0.0
    high = float(betainccinv(successes + 1, failures, level)) if failures else 1.0
    return Interval(low, high)


def betting(tally: Tally, floor: float, ceiling: float, level: float) -> Interval:
    """Bounds on the mean of independent samples that lie between `floor` and `ceiling`.

    The lower bound needs only a finite floor, and the upper only a finite ceiling. They hold for all
    sample sizes at once, so sampling may stop whenever they look decisive.
    """
    return Interval(
        max(floor, tally.mean - _shortfall(tally, tally.mean - floor, level)),
        min(ceiling, tally.mean + _shortfall(tally, ceiling - tally.mean, level)),
    )


def _shortfall(tally: Tally, room: float, level: float) -> float:
    """How far below a sample mean of `room` the true mean of non-negative samples can be.

    Staking a share s against a mean m multiplies wealth by 1 + s*y, with y = x/m - 1. By Ville's
    inequality the true mean never lets wealth reach 1/level, and by Fan's,
    log(1 + s*y) >= s*y - penalty(s)*y^2. That makes the test a quadratic in (room - m)/room.
    """
    if not tally.count or room == math.inf:
        return math.inf
    if room <= 0:
        return 0.0
    target = math.log(len(_STAKES) / level)
    a = (_STAKES + _PENALTIES) * tally.count + target
    b = _STAKES * tally.count + 2 * target
    c = _PENALTIES * (tally.scatter / room / room) + target
    discriminant = b * b - 4 * a * c
    solvable = discriminant >= 0
    roots = 2 * c[solvable] / (b[solvable] + np.sqrt(discriminant[solvable]))
    return room * float(roots.min(initial=1.0))


def subgamma(tally: Tally, proxy: float, level: float, scale: float = 0.0) -> Interval:
    """Bounds on the mean of samples with a known variance proxy, for a number fixed in advance.

    With `scale` 0 the samples are subgaussian. A Poisson count has its mean as proxy, and scale 1/3.
    """
    share = math.log(1 / level) / tally.count
    radius = math.sqrt(2 * proxy * share) + scale * share
    return Interval(tally.mean - radius, tally.mean + radius)
