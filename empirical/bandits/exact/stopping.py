"""The sequential test with a fixed band: its integral equation, or the gambler's ruin."""

from __future__ import annotations

import math

import numpy as np
from scipy import special
from scipy.linalg import solve_banded

from empirical.bandits.experiment import Experiment, Runs
from empirical.bandits.kernels.draws import BERNOULLI, GAUSSIAN

_PANEL = 6.0  # the width of a panel of Gauss nodes; a step has deviation sqrt(2)
_NODES = 16
_REACH = 12.0  # a step further than this from its mean has a chance of 1e-17


def _shape(band: float, gap: float) -> tuple[int, int]:
    """The number of panels, and how many of them one step can cross."""
    panels = max(1, math.ceil(2 * band / _PANEL))
    return panels, min(panels - 1, math.ceil((_REACH + gap) * panels / (2 * band or 1)))


def stopping_cost(experiment: Experiment) -> float:
    if experiment.rule.formula or experiment.family not in (BERNOULLI, GAUSSIAN):
        return math.inf
    if experiment.family == BERNOULLI:
        p, q = experiment.means
        return 0.0 if p != q or 0 < p < 1 else math.inf
    panels, crossed = _shape(experiment.rule.constant, abs(experiment.means[0] - experiment.means[1]))
    return 2e5 + 1.5 * panels * _NODES * ((crossed + 1) * _NODES) ** 2 / 3


def stopping_law(experiment: Experiment) -> Runs:
    low, high = sorted(map(float, experiment.means))
    band = experiment.rule.constant
    pairs, error = (
        _ruin(high, low, band) if experiment.family == BERNOULLI else walk_in_band(band, high - low)
    )
    return Runs(np.full((1, 2), pairs), error=np.array([error]), weights=np.ones(1))


def _ruin(p: float, q: float, band: float) -> tuple[float, float]:
    barrier = math.floor(band) + 1
    if p == q:
        return barrier**2 / (2 * p * (1 - p)), 0.5
    odds = barrier * float(special.logit(p) - special.logit(q))
    return barrier * math.tanh(odds / 2) / (p - q), float(special.expit(-odds))


def walk_in_band(band: float, gap: float, nodes: int = _NODES) -> tuple[float, float]:
    """The mean number of Normal(gap, 2) steps that leave the band, and the chance of leaving below it.

    Both solve f(x) = g(x) + E[f(x + step); still inside], here by Nyström's method. The chance is the
    mean of exp(-gap*lead) over exits above, which keeps its digits however small it is.
    """
    panels, crossed = _shape(band, gap)
    width = 2 * band / panels
    unit, unit_weights = special.roots_sh_legendre(nodes)
    points = -band + width * (np.arange(panels)[:, None] + unit).ravel()

    def density(steps: np.ndarray) -> np.ndarray:
        return np.exp(-((steps - gap) ** 2) / 4) / math.sqrt(4 * math.pi)

    def leaving(x: np.ndarray) -> np.ndarray:
        return np.exp(gap * (band - x) + special.log_ndtr((x - gap - band) / math.sqrt(2)))

    # Every panel's columns are alike: row `side + i - j` of column j holds the step from node i to node j.
    side = (crossed + 1) * nodes - 1
    starts = np.arange(-side, side + 1)[:, None] + np.arange(nodes)
    columns = -width * unit_weights * density(width * (unit - starts // nodes - unit[starts % nodes]))
    columns[side] += 1
    rewards = np.column_stack([np.ones(len(points)), leaving(points)])
    solved = solve_banded((side, side), np.tile(columns, panels), rewards, check_finite=False)
    pairs, tilted = (width * np.tile(unit_weights, panels) * density(points)) @ solved
    return 1 + float(pairs), math.exp(-gap * band) * float(tilted + leaving(np.zeros(1))[0])
