"""Play the leader: only the pulled arm's index can fall, so pull it until it meets the runner-up's."""

from __future__ import annotations

import math

import numpy as np

from empirical.bandits.kernels.compiling import helper, kernel
from empirical.bandits.kernels.descents import descend_any, descend_root
from empirical.bandits.kernels.draws import Source, draw_cost, exponential, reward, spread, surge, uniform
from empirical.bandits.kernels.rules import (
    EXPLORING,
    ROOT,
    UNDEFINED,
    Rule,
    index,
    index_cost,
    moment,
    quantity,
)


@helper
def skip_ahead(
    source: Source, means: np.ndarray, pulls: np.ndarray, sums: np.ndarray, scale: float, left: float
) -> tuple[float, float]:
    """Lower every index to one level, which the `left` rounds are sure to reach. Return rounds and work.

    An index that ignores t makes all the pulls above a level before any below it, so their order is moot.
    """
    best = level = -math.inf
    for mean in means:
        best = max(best, mean)
    ceiling = best + (scale + spread(source, best)) / math.sqrt(left)
    weights = 0.0
    for mean in means:
        weights += 1 / (ceiling - mean) ** 2
    for arm, mean in enumerate(means):
        share = np.floor(left / weights / (ceiling - mean) ** 2)
        lucky = sums[arm] + mean * share + spread(source, mean) * math.sqrt(share) + surge(source)
        level = max(level, lucky / (pulls[arm] + share) + scale / math.sqrt(pulls[arm] + share))
    played, work = 0.0, 20.0 * len(means)
    level += 1e-14 * (1 + abs(level))
    for arm, mean in enumerate(means):
        n = pulls[arm]
        if played < left and sums[arm] / n + scale / math.sqrt(n) > level:
            pulls[arm], sums[arm], cost = descend_root(
                source, mean, n, sums[arm], scale, level, left - played
            )
            played, work = played + pulls[arm] - n, work + cost
    return played, work


@helper
def next_exploration(rule: Rule, source: Source, t: float, horizon: float) -> tuple[float, float]:
    """The first round after t that explores, by thinning, and the work. It is nan if a chance is."""
    work = 0.0
    while t < horizon:
        most = min(quantity(rule, t + 1), 1.0) if rule.monotone else 1.0
        if not most >= 0:
            return math.nan, work
        t += 1 + np.floor(exponential(source.generator) / -math.log1p(-most))
        work += 20 + 2 * rule.cost
        if not t <= horizon:
            break
        chance = quantity(rule, t)
        if not chance >= 0:
            return math.nan, work
        if chance >= most or uniform(source.generator) * most < chance:
            return t, work
    return math.inf, work


@helper
def leader_of(source: Source, scores: np.ndarray) -> tuple[int, float]:
    """The arm with the highest score, with ties broken uniformly, and the highest score of the others."""
    leader, first, second = 0, scores[0], -math.inf
    for arm in range(1, len(scores)):
        score = scores[arm]
        second = max(second, min(first, score))
        leader = arm if score > first else leader
        first = max(first, score)
    if first == second:
        ties = 0
        for arm in range(len(scores)):
            if scores[arm] == first:
                ties += 1
                if uniform(source.generator) * ties < 1:
                    leader = arm
    return leader, second


@helper
def play_run(
    rule: Rule,
    source: Source,
    means: np.ndarray,
    horizon: float,
    limit: float,
    pulls: np.ndarray,
    sums: np.ndarray,
    scores: np.ndarray,
) -> float:
    """Return the work of one run. That is above `limit` if it was given up, and nan if it is undefined."""
    arms, family = len(means), source.family
    for arm in range(arms):
        pulls[arm], sums[arm] = 1.0, reward(source, means[arm])
    t, work = float(arms), 30 + arms * (draw_cost(source, 1.0) + index_cost(rule))
    drifting = rule.timed and rule.kind != EXPLORING
    while rule.kind == ROOT and not drifting and rule.constant > 0 and horizon - t > 100 * arms:
        played, cost = skip_ahead(source, means, pulls, sums, rule.constant, horizon - t)
        t, work = t + played, work + cost
        if 32 * played < horizon - t:
            break
    turn_cost = 20 + arms + index_cost(rule) + drifting * 2 * (rule.cost + arms * index_cost(rule))
    exploration = t if rule.kind == EXPLORING else math.inf
    window, now, stale = 1.0, 0.0, True
    while t < horizon and work <= limit:
        if exploration == t:
            exploration, cost = next_exploration(rule, source, t, horizon)
            work += cost
            if math.isnan(exploration):
                return math.nan
        if stale:
            now, stale = moment(rule, t + 1), drifting
            for arm in range(arms):
                scores[arm] = index(rule, family, sums[arm] / pulls[arm], pulls[arm], now)
                if math.isnan(scores[arm]):
                    return math.nan
        if exploration == t + 1:
            arm, level, most = int(uniform(source.generator) * arms), math.inf, 1.0
        else:
            arm, level = leader_of(source, scores)
            most = min(horizon, exploration - 1) - t
        if drifting and window > 1:
            # The others' indices rise with t, so hold the leader to their values at the end of a window.
            most = min(most, window)
            later = moment(rule, t + most)
            for other in range(arms):
                if other != arm:
                    level = max(level, index(rule, family, sums[other] / pulls[other], pulls[other], later))
        elif drifting:
            most = 1.0
        level += 1e-14 * (1 + abs(level))  # ties are broken above, whatever a descent's rounding
        n, total = pulls[arm], sums[arm]
        if most == 1 or not scores[arm] > level:
            n, total, cost = n + 1, total + reward(source, means[arm]), draw_cost(source, 1.0)
        elif rule.kind <= EXPLORING:
            n, total, cost = descend_root(source, means[arm], n, total, now, level, most)
        else:
            n, total, cost = descend_any(rule, source, means[arm], n, total, now, level, most)
        played = n - pulls[arm]
        pulls[arm], sums[arm], t, work = n, total, t + played, work + cost + turn_cost
        if drifting:
            window = 2 * window if played == most else max(np.ceil(0.75 * window), 2.0)
        else:
            scores[arm] = index(rule, family, total / n, n, now)
            if math.isnan(scores[arm]):
                return math.nan
    return work


@kernel
def play_leaders(
    rule: Rule,
    source: Source,
    means: np.ndarray,
    horizon: float,
    limit: float,
    all_pulls: np.ndarray,
    all_sums: np.ndarray,
    scores: np.ndarray,
) -> tuple[int, float]:
    """As `play_rounds`, for a horizon of at least one round per arm."""
    work = 0.0
    for run in range(len(all_pulls)):
        work += play_run(rule, source, means, horizon, limit - work, all_pulls[run], all_sums[run], scores)
        if math.isnan(work):
            return UNDEFINED, 0.0
        if work > limit:
            return run, work
    return len(all_pulls), work
