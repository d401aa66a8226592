"""A claim under generated laws and parameters: sampled where that can decide, exact in the far tails."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

import numpy as np
from flint import ctx

from empirical.chance.cases import KINDS, Case, Point, named_cases
from empirical.chance.estimation import Estimate, Experiment
from empirical.chance.parameters import points
from empirical.chance.refutation import told
from empirical.chance.sampling import HORIZON, Unsampled, number
from empirical.generation import seed_for
from symbolic.counterexamples.confirmation import at_point, confirm
from symbolic.evidence import TIME_IS_SHORT, Counterexample, Outcome, Settings, Support, Trial
from symbolic.kernel.points import truth_at
from symbolic.kernel.probability.definitions import without_definitions
from symbolic.kernel.probability.named_cases import closed_claim, closed_value
from symbolic.kernel.probability.polynomials import Expansion
from symbolic.kernel.probability.space import space_of
from symbolic.kernel.probability.syntax import AVERAGES, averages
from symbolic.kernel.rule import Rejected
from symbolic.terms import ZERO, Claim, Term, call, plain, replace

INSTANCES = 24
MOST_LAWS = 3
CELLS = 400_000  # numbers drawn for one instance
CONFIRMING_CELLS = 12_000_000
FINALISTS = 2
SCREENING_LEVEL = 1e-3
SMALLEST_BOUND = 1e-12
SMALLEST_SAMPLED = 1e-2
BITS = 400
ROUNDING = 1e-9  # in floats, 1/10 + 7/10 is less than 8/10


@dataclass(frozen=True)
class Setup:
    """The statement under one choice of laws, as `side` against `bound`."""

    case: Case
    side: Term
    bound: Term  # in closed form
    direction: int  # 1 if the side should be at most the bound, -1 if at least, 0 if equal
    exact: Term | None  # the side in closed form
    conditions: tuple[Term, ...]


@dataclass(frozen=True)
class Run:
    setup: Setup
    point: Point
    trial: Trial
    excess: float  # over the bound, in widths of the interval
    is_cut: bool


def _closed(case: Case, term: Term) -> tuple[Term | None, list[Term]]:
    try:
        value, needs = closed_value(case.named, term)
    except Rejected:
        return None, []
    return (None, []) if "oo" in value.heads or "integral" in value.heads else (value, needs)


def _setup(case: Case) -> Setup | None:
    statement = case.named.statement
    if statement.head not in ("le", "lt", "ge", "gt", "eq"):
        return None
    forms = [_closed(case, side) for side in statement.args]

    def interest(position: int) -> tuple[bool, ...]:
        heads = statement.args[position].heads
        return forms[position][0] is None, "P" in heads, bool(heads & AVERAGES)

    position = max((0, 1), key=interest)
    (exact, needs), (bound, more) = forms[position], forms[1 - position]
    direction = {"l": 1, "g": -1, "e": 0}[statement.head[0]] * (1 - 2 * position)
    conditions = (*case.named.conditions, *needs, *more)
    return Setup(case, statement.args[position], bound, direction, exact, conditions) if bound else None


def _number(term: Term, point: Point) -> float:
    with ctx.workprec(BITS):
        return number(at_point(term, point))


def _sampled(
    setup: Setup, point: Point, cells: float, level: float, seed: int, *, tilt: bool = False
) -> Estimate:
    """The side must be linear in one mean with no closed form, or else be one mean."""
    case, side = setup.case, setup.side
    space = space_of(
        Claim(call("true"), tuple(at_point(seed, point) for seed in case.named.seeds)), at_point(side, point)
    )
    forms = {mean: _closed(case, mean)[0] for mean in averages(side) if mean != side}
    side = at_point(replace(side, {mean: form for mean, form in forms.items() if form is not None}), point)
    parts = Expansion(space, lambda term: bool(term.heads & AVERAGES))(side)
    offset = _number(parts.pop((), ZERO), {})
    if len(parts) != 1 or len(monomial := next(iter(parts))) != 1 or len(averages(side)) != 1:
        raise Unsampled("it is not linear in one mean")
    mean, slope = averages(side)[0], _number(parts[monomial], {})
    if monomial[0].head != mean.head:
        raise Unsampled("it is not linear in one mean")
    laws = {choice.seed: at_point(choice.law, point) for choice in case.choices.values()}
    experiment = Experiment(space, laws, cells, level, np.random.default_rng(seed))
    found = experiment.tilted(mean.args[0]) if tilt else experiment.estimate(mean)
    low, high = sorted(offset + slope * end for end in (found.low, found.high))
    slack = ROUNDING * abs(offset)
    return Estimate(
        offset + slope * found.value,
        low - slack,
        high + slack,
        found.runs,
        found.open_end * int(np.sign(slope)),
        found.ceiling,
    )


def _estimate(setup: Setup, point: Point, cells: float, level: float, seed: int) -> Estimate:
    bound = _number(setup.bound, point)
    if setup.side.head == "P" and 0 < bound < 1e-3 and setup.exact is None:
        with suppress(Unsampled):
            return _sampled(setup, point, cells, level, seed, tilt=True)
    return _sampled(setup, point, cells, level, seed)


def _outcome(setup: Setup, found: Estimate, bound: float) -> Outcome:
    is_above = found.low > bound + ROUNDING * abs(bound) and found.open_end >= 0
    is_below = found.high < bound - ROUNDING * abs(bound) and found.open_end <= 0
    if (is_above and setup.direction >= 0) or (is_below and setup.direction <= 0):
        return Outcome.VIOLATED
    # Weights that are capped by the bound itself could never have exceeded it.
    if _is_trivial(setup, bound) or (setup.direction > 0 and found.ceiling <= bound):
        return Outcome.VACUOUS
    is_close = found.low <= bound <= found.high and found.high - found.low <= abs(bound) / 5
    holds = {1: found.high <= bound, -1: found.low >= bound, 0: is_close}[setup.direction]
    return Outcome.CONFIRMED if holds else Outcome.INCONCLUSIVE


def _is_trivial(setup: Setup, bound: float) -> bool:
    return setup.side.head == "P" and {1: bound >= 1, -1: bound <= 0, 0: False}[setup.direction]


def _exactly(setup: Setup, point: Point, bound: float) -> tuple[Estimate, Outcome] | None:
    if setup.exact is None or not math.isfinite(value := _number(setup.exact, point)):
        return None
    holds = truth_at(call({1: "le", -1: "ge", 0: "eq"}[setup.direction], setup.exact, setup.bound), point)
    if holds is None and math.isclose(value, bound, rel_tol=1e-14):
        holds = True
    is_empty = setup.side.head == "P" and value == {1: 0, -1: 1, 0: None}[setup.direction]
    outcome = Outcome.VACUOUS if is_empty or _is_trivial(setup, bound) else Outcome.CONFIRMED
    return Estimate(
        value, value, value
    ), outcome if holds else Outcome.INCONCLUSIVE if holds is None else Outcome.VIOLATED


def _run(claim: Claim, setup: Setup, point: Point, cells: float, seed: int) -> Run | None:
    bound = _number(setup.bound, point)
    result = exact = _exactly(setup, point, bound)
    if exact is None or (exact[1] is Outcome.CONFIRMED and abs(exact[0].value) > 1e-3):
        with suppress(Unsampled, Rejected):
            found = _estimate(setup, point, cells if exact is None else cells / 4, SCREENING_LEVEL, seed)
            if exact is None or (
                _outcome(setup, found, bound) is Outcome.CONFIRMED and found.low < found.high < math.inf
            ):
                result = found, _outcome(setup, found, bound)
    if result is None:
        return None
    found, outcome = result
    excess = abs(found.value - bound) if not setup.direction else setup.direction * (found.value - bound)
    width = (found.value - found.low if found.value > bound else found.high - found.value) or 1e-300
    values = setup.case.laws_at(point) | {
        name: plain(point[name]) for name in sorted(claim.free & point.keys())
    }
    trial = Trial(values, found.value, found.low, found.high, bound, found.runs, outcome)
    return Run(setup, point, trial, excess / width, bool(found.open_end))


def _telling(setup: Setup, candidates: list[Point], count: int) -> list[Point]:
    """Points where the claim could fail. For a chance, they are spread over the decades of the bound."""
    rated = [(bound, point) for point in candidates if math.isfinite(bound := _number(setup.bound, point))]
    if setup.side.head != "P" or setup.direction <= 0:
        live = [pair for pair in rated if not _is_trivial(setup, pair[0])] or rated[:2]
        return [point for _, point in live[:: max(1, len(live) // count)][:count]]
    is_exact = setup.exact is not None or "Uniform" in setup.case.named.claim.heads
    decades = -math.log10(SMALLEST_BOUND if is_exact else SMALLEST_SAMPLED)
    live, chosen = [pair for pair in rated if pair[0] < 1], []
    if setup.exact is not None and "sum" not in setup.exact.heads:
        live = [pair for pair in live if _number(setup.exact, pair[1]) > 0] or live

    def closeness(pair: tuple[float, Point]) -> float:
        return _number(setup.exact, pair[1]) / (pair[0] or 1e-300) if setup.exact else 0.0

    for step in range(min(count, len(live))):
        # Squaring puts about half of them where sampling can still decide.
        target = -0.3 - decades * ((step + 0.5) / count) ** 2
        live.sort(key=lambda pair: abs(math.log10(max(pair[0], 1e-300)) - target))
        best = max(live[: 3 if setup.exact else 1], key=closeness)
        live.remove(best)
        chosen.append(best[1])
    return chosen or [point for _, point in rated[:2]]


def _candidates(claim: Claim, settings: Settings, tries: int) -> Iterator[tuple[Setup, list[Point], int]]:
    """Each choice of laws that can meet the hypotheses, with generated values and a seed."""
    is_subgaussian = "subgaussian" in claim.heads
    # A normal law with the whole variance comes closest to a subgaussian bound.
    kinds = (KINDS[1], KINDS[0], *KINDS[2:]) if is_subgaussian else KINDS
    for position, setup in enumerate(filter(None, map(_setup, named_cases(claim, kinds)))):
        if TIME_IS_SHORT.is_set():
            return
        named, seed = setup.case.named, seed_for(settings.seed, "chance", position)
        names = Claim(named.statement, (*named.seeds, *setup.conditions)).free
        names -= {choice.seed for choice in setup.case.choices.values()}
        limits = [
            c for c in setup.conditions if c.head == "le" and any("size'" in name for name in c.args[0].free)
        ]
        conditions = (*setup.conditions, *[call("eq", *limit.args) for limit in limits if is_subgaussian])
        if found := points(conditions, names, seed, tries):
            yield setup, found, seed


def _runs(claim: Claim, settings: Settings) -> list[Run]:
    more, found = 10 if settings.thorough else 1, []
    try:
        candidates = list(islice(_candidates(claim, settings, 100 * more), MOST_LAWS))
    except Rejected:
        return []
    for setup, generated, seed in candidates:
        count = math.ceil(INSTANCES * more / len(candidates))
        chosen = _telling(setup, generated, count)
        cells = CELLS * min(count / max(len(chosen), 1), 10 * more)
        found += [
            _run(claim, setup, point, cells, seed_for(seed, index))
            for index, point in enumerate(chosen)
            if not TIME_IS_SHORT.is_set()
        ]
    return [run for run in found if run is not None]


def _support(runs: list[Run]) -> Support | None:
    if not runs:
        return None
    tally = Counter(run.trial.outcome for run in runs)
    sampled = [run.trial.runs for run in runs if run.trial.runs]
    ways = [f"{len(sampled)} sampled, {sum(sampled):,} outcomes in all"] * bool(sampled)
    ways += [f"{len(runs) - len(sampled)} computed exactly"] * (len(sampled) < len(runs))
    extent = (
        f"{len(runs)} generated choice{'s' * (len(runs) > 1)} of law and parameters ({'; '.join(ways)}): "
    )
    extent += ", ".join(f"{tally[outcome]} {outcome}" for outcome in Outcome if tally[outcome])
    extent += f"; paths with no end were cut after {HORIZON} steps" * any(run.is_cut for run in runs)
    return Support(extent, tuple(run.trial for run in runs))


def simulate(claim: Claim, settings: Settings) -> Support | None:
    """None if no law could be drawn that meets the hypotheses, or the claim has no value on samples."""
    return _support(_runs(without_definitions(claim)[0], settings))


def challenge(claim: Claim, settings: Settings) -> tuple[Support | None, Counterexample | None]:
    """Simulate, and test the worst instances again, on fresh samples that share the error level."""
    plain_claim, defined = without_definitions(claim)
    runs = _runs(plain_claim, settings)
    worst = sorted(
        [run for run in runs if run.excess > 0.3 and run.trial.outcome != Outcome.VACUOUS],
        key=lambda run: -run.excess,
    )
    for rank, run in enumerate(worst[:FINALISTS]):
        with suppress(Unsampled, Rejected):
            if (found := _confirmed(run, settings, rank)) is not None:
                return None, told(claim, defined, found, {}, run.setup.case.laws_at(run.point))
    return _support(runs), None


def _confirmed(run: Run, settings: Settings, rank: int) -> Counterexample | None:
    setup, bound = run.setup, run.trial.bound
    if setup.exact is not None:
        return confirm(closed_claim(setup.case.named), run.point)
    level = settings.error_level / FINALISTS / 2
    found = _estimate(setup, run.point, CONFIRMING_CELLS, level, seed_for(settings.seed, "confirm", rank))
    if _outcome(setup, found, bound) is not Outcome.VIOLATED:
        return None
    end = f"at least {found.low:.4g}" if found.low > bound else f"at most {found.high:.4g}"
    sides = [f"{found.value:.4g} ({end}, from {found.runs:,} samples)", f"{bound:.4g}"]
    left, right = sides if setup.side == setup.case.named.statement.args[0] else sides[::-1]
    return Counterexample(
        {}, left, right, f"fresh samples at error level {settings.error_level:g}", run.point
    )
