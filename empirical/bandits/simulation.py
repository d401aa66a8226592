"""One experiment at one instance, as data to print and draw."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from empirical.bandits.experiment import GIVE_UP
from empirical.bandits.extent import short
from empirical.bandits.instances import Instance, Space
from empirical.bandits.probes import Probe, estimate, within
from empirical.bandits.scales import LAST
from empirical.bandits.setting import Setting
from empirical.bandits.values import NoValue, Unsupported, as_span, evaluate
from empirical.generation import seed_for
from symbolic.evidence import InputError, Settings
from symbolic.terms import Claim, Term, all_of, call, var

_WORK_PER_SECOND = 1e9  # of the time limit
_CURVE_POINTS, _CURVE_RUNS = 16, 1000
_HISTOGRAM_RUNS, _HISTOGRAM_BARS = 100_000, 40
_REGRET = call("regret", var("T"))


@dataclass(frozen=True)
class Estimate:
    mean: float
    stderr: float
    runs: int  # 0 where the value is exact


@dataclass(frozen=True)
class RegretPoint:
    t: int  # the horizon, which the policy is told too
    mean: float
    stderr: float
    bound: float | None


@dataclass(frozen=True)
class Histogram:
    edges: tuple[float, ...]
    shares: tuple[float, ...]


@dataclass(frozen=True)
class Simulation:
    description: str
    runs: int
    estimates: dict[str, Estimate]  # R(T) and each E[N_a(T)], or E[tau] and P(error); always sampled
    exact: dict[str, float]  # those of them that can also be computed
    means: tuple[float, ...]
    regret: tuple[RegretPoint, ...] = ()
    pulls: tuple[Estimate, ...] = ()
    stopping_times: Histogram | None = None


@contextmanager
def as_input_errors() -> Iterator[None]:
    try:
        yield
    except (NoValue, Unsupported) as reason:
        raise InputError(str(reason)) from reason


def measure(term: Term, given: Sequence[Term], runs: int, settings: Settings) -> Estimate:
    """An expression in R(T), E[...] and P(...) at one instance: exact if it can be, else from `runs` runs."""
    with as_input_errors():
        space, instance = _pinned([term], given)
        probe = Probe(space.setting, instance)
        probe.solve(_limit(settings) / 100)
        _run(probe, runs, settings)
        return _estimate(probe, probe.setting.statement.args[0])


def simulate(given: Sequence[Term], runs: int, settings: Settings, bound: Term | None = None) -> Simulation:
    """Raises InputError if the experiment is not one instance, or is too long for the time limit."""
    with as_input_errors():
        if not {"arms", "policy"} <= {hypothesis.head for hypothesis in given}:
            raise InputError("name the arms and the policy, as in `arms bernoulli(0.9, 0.8), policy greedy`")
        sequential = any(h.head == "policy" and h.args[0].name == "sequential" for h in given)
        if sequential and bound is not None:
            raise InputError("a bound is drawn beside R(T), and a sequential test has none")
        first = call("E", call("tau")) if sequential else _REGRET
        space, instance = _pinned([first, *filter(None, [bound])], given)
        means = instance.scope.means
        if sequential:
            terms = [first, *[call("P", call("error"))] * (means[0] != means[1])]
        else:
            terms = [first, *(call("E", call("pulls", arm + 1, var("T"))) for arm in range(len(means)))]
        setting = _asking(terms, given)
        probe, solved = Probe(setting, instance), Probe(setting, instance)
        pairs = _run(probe, runs, settings)
        solved.solve(_limit(settings) / 50)
        exact = {str(term): _estimate(solved, term).mean for term in terms} if not solved.sampled else {}
        estimates = {str(term): _estimate(probe, term) for term in terms}
        found = Simulation(_description(space, instance), runs, estimates, exact, tuple(map(float, means)))
        if sequential:
            return replace(found, stopping_times=_histogram(pairs))
        regret, *pulls = estimates.values()
        limit = bound and space.setting.statement.args[1].args[0]
        curve = _curve(_asking([first], given), instance, regret, limit, settings)
        return replace(found, regret=curve, pulls=tuple(pulls))


def _limit(settings: Settings) -> float:
    return _WORK_PER_SECOND * settings.timeout * (10 if settings.thorough else 1)


def _asking(terms: Sequence[Term], given: Sequence[Term]) -> Setting:
    return Setting(Claim(all_of(call("ge", term, 0) for term in terms), tuple(given)))


def _pinned(terms: Sequence[Term], given: Sequence[Term]) -> tuple[Space, Instance]:
    space = Space(_asking(terms, given))
    if len(space.setting.arms.args) == 1:
        raise InputError(f"list the arms' means, as in `{space.setting.arms}(0.9, 0.8)`")
    built = (space.build(dict.fromkeys(space.slots, position)) for position in range(0, LAST + 1, 11))
    found = list(dict.fromkeys(filter(None, built)))
    if not found:
        raise InputError(
            "no experiment fits what is given: T must be a positive integer, and each parameter in range"
        )
    for name in space.slots:
        if len({instance.slots[name] for instance in found}) > 1:
            example = 10000 if name in space.setting.horizons else found[len(found) // 2].slots[name]
            raise InputError(f"{name.lstrip('$')} has no single value; add one, such as `{name} = {example}`")
    return space, found[0]


def _run(probe: Probe, runs: int, settings: Settings) -> np.ndarray:
    """Take exactly `runs` runs. Return the first arm's pulls in the first of them."""
    limit, seed = _limit(settings), seed_for(settings.seed, "simulate")
    if not probe.sampled:
        return np.zeros(0)
    probe.sample(seed, min(runs, 200), limit / 10 if runs > 10 else limit)
    needed = sum(study.work_per_run for study in probe.sampled) * runs
    kept: list[np.ndarray] = []
    if needed <= limit:
        for stream, study in zip(
            probe.streams(seed, runs, 2 * limit, settings.jobs), probe.sampled, strict=True
        ):
            for block in stream:
                if study.quantities[0].is_censored and (block.pulls >= GIVE_UP).any():
                    raise InputError(
                        f"the test had not stopped after {short(GIVE_UP)} pairs; narrow its band"
                    )
                kept += [block.pulls[:, 0]] * (study.runs - len(block.pulls) < _HISTOGRAM_RUNS)
    if needed > limit or probe.runs < runs:
        raise InputError(_too_long(runs, max(needed / limit, 1.0), settings, probe.setting.is_sequential))
    return np.concatenate(kept)


def _too_long(runs: int, excess: float, settings: Settings, sequential: bool) -> str:
    advice = ["raise --timeout"]
    if math.isfinite(excess):
        fitting = int(float(f"{0.7 * runs / excess:.1g}"))
        advice = [f"pass --timeout {math.ceil(1.2 * excess * settings.timeout)}"]
        advice += [f"--runs {fitting}"] * (fitting >= 2)
    advice.append("narrow the band" if sequential else "shorten T")
    return f"{runs:,} runs are too long for the time limit of {settings.timeout:g} s: {', or '.join(advice)}"


def _estimate(probe: Probe, term: Term) -> Estimate:
    mean, spread = (as_span(evaluate(term, probe.scope(reading))) for reading in (estimate, within(1)))
    return Estimate(mean.low, (spread.high - spread.low) / 2 if probe.sampled else 0.0, probe.runs)


def _description(space: Space, instance: Instance) -> str:
    policy = next(hypothesis for hypothesis in space.setting.claim.given if hypothesis.head == "policy")
    shown = space.shown(instance)
    values = [f"{name} = {shown[name]}" for name in space.variables if name != "K"]
    return ", ".join([str(policy), f"arms {shown['arms']}", *values])


def _curve(
    setting: Setting, instance: Instance, last: Estimate, bound: Term | None, settings: Settings
) -> tuple[RegretPoint, ...]:
    horizon, points = int(instance.scope.values["T"]), []
    first = min(horizon, len(instance.scope.means))
    for t in sorted({round(t) for t in np.geomspace(first, horizon, _CURVE_POINTS)[:-1]} | {horizon}):
        shorter = replace(instance, scope=instance.scope.where(T=Fraction(t)))
        try:
            probe, found = Probe(setting, shorter), last
            if t < horizon:
                seed = seed_for(settings.seed, "curve", t)
                probe.sample(seed, min(last.runs, _CURVE_RUNS), _limit(settings) / 10 / _CURVE_POINTS)
                if probe.runs < 2:
                    continue
                found = _estimate(probe, _REGRET)
        except NoValue:
            continue
        try:
            limit = None if bound is None else float(evaluate(bound, shorter.scope))
        except NoValue:
            limit = None
        points.append(RegretPoint(t, found.mean, found.stderr, limit))
    return tuple(points)


def _histogram(pairs: np.ndarray) -> Histogram:
    """Bars that each hold the same number of possible values, up to all but the longest 0.2% of the runs."""
    longest = np.quantile(pairs, 0.998)
    width = math.ceil(longest / _HISTOGRAM_BARS)
    counts, edges = np.histogram(2 * pairs, bins=1 + 2 * np.arange(0, longest + width, width))
    return Histogram(tuple(edges.tolist()), tuple((counts / len(pairs)).tolist()))
