"""The sequential test: sample two arms in pairs until the sum of the differences leaves a band."""

from __future__ import annotations

import math

import numpy as np

from empirical.bandits.kernels.compiling import kernel
from empirical.bandits.kernels.draws import (
    BERNOULLI,
    GAUSSIAN,
    Source,
    draw_cost,
    normal,
    rewards,
    safe_steps,
    spread,
    surge,
)
from empirical.bandits.kernels.rules import UNDEFINED, Rule, quantity


@kernel
def play_pairs(
    rule: Rule,
    source: Source,
    means: np.ndarray,
    most_pairs: float,
    limit: float,
    pairs: np.ndarray,
    leads: np.ndarray,
) -> tuple[int, float]:
    """Record each run's pairs and the first arm's lead, which is nan if the test had not stopped.

    A monotone rule has a band that never narrows, so the walk may leap while it is far from both edges.
    """
    gap, work = means[0] - means[1], 0.0
    noise = math.hypot(spread(source, means[0]), spread(source, means[1]))
    for run in range(len(pairs)):
        k, lead, steps = 0.0, 0.0, 1.0
        while True:
            if source.family == GAUSSIAN:
                lead += gap * steps + math.sqrt(2 * steps) * normal(source.generator)
            else:
                lead += rewards(source, means[0], steps) - rewards(source, means[1], steps)
            k += steps
            work += rule.cost + 2 * draw_cost(source, steps) + 20 * (steps > 1)
            distance = quantity(rule, k) - abs(lead)
            if math.isnan(distance):
                return UNDEFINED, work
            if work > limit:
                return run, work
            if distance < 0 or k >= most_pairs:
                break
            steps = 1.0
            if rule.monotone and distance > 2 * noise + surge(source):
                steps = safe_steps(distance - surge(source), abs(gap), noise)
                if not steps >= (12 if source.family == BERNOULLI else 1):
                    steps = 1.0
                steps = min(steps, most_pairs - k)
        pairs[run], leads[run] = k, lead if distance < 0 else math.nan
    return len(pairs), work
