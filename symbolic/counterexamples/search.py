"""The search for a counterexample, from the claim to the kernel's confirmation."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import TypeGuard

from symbolic.counterexamples import formulas
from symbolic.counterexamples.confirmation import confirm
from symbolic.counterexamples.structures import Look, example, is_structured, look, with_example
from symbolic.evidence import Counterexample, Settings
from symbolic.kernel.points import violates
from symbolic.models import samples
from symbolic.models.search import glance
from symbolic.reals import generality, screening
from symbolic.reals.hunt import Hunt
from symbolic.reals.landscape import OUTSIDE, Landscape
from symbolic.reals.points import Found, Point, exact_point, one_sided, related
from symbolic.reals.probe import Unsearchable
from symbolic.reals.screening import QUICK_WORK
from symbolic.reals.shrinking import shrink
from symbolic.reals.solver import solver_model
from symbolic.reals.space import Coordinate, Spot
from symbolic.reals.ties import tie_in
from symbolic.terms import Claim, Term, all_of, conjuncts, negation, num, plain
from symbolic.terms.vocabulary import ARITHMETIC, BINDERS, FUNCTIONS
from symbolic.work import Exhausted, Meter

DEEP_WORK = 1_200_000  # at the default timeout
BINDER_FACTOR = 3  # a point of a claim with a sum or an integral costs a hundred plain ones
MOST_FORMULAS = 8
FAR = 10_000
_SMOOTH = frozenset(
    {"eq", "num", "var", "pi", "oo", "sum", "integral", *ARITHMETIC, *FUNCTIONS}
    - {"abs", "max", "min", "floor", "ceil"}
)
MOST_DOUBTS = 3  # seeming failures that the kernel may decline before the search gives up


@dataclass
class Survey:
    """What a search saw."""

    counterexample: Counterexample | None = None
    instance: Claim | None = None  # what the counterexample's point violates, if it is about numbers
    tried: int = 0  # points where the hypotheses held and the statement had a value
    admitted: int = 0  # points where the hypotheses held
    doubts: list[tuple[Claim, Point]] = field(default_factory=list)  # seeming failures, not confirmed
    samples: list[Point] = field(default_factory=list)  # a plain point, and the tightest that was seen
    obstacle: str = ""  # why no search was possible
    look: Look | None = None  # if it was small models that were searched


def survey(claim: Claim, settings: Settings, *, deep: bool = False) -> Survey:
    near, unrelated = related(claim.asking(one_sided(claim.statement)))
    if is_structured(near):
        found = look(claim, settings, deep=deep)
        if _wants_formulas(near, found) and (seen := _by_formulas(near, settings)):
            return _completed(seen, unrelated, settings.seed)
        doubts = [(near, Point())] * found.has_doubts
        return Survey(
            found.counterexample, tried=found.tried, doubts=doubts, obstacle=found.obstacle, look=found
        )
    if tie := tie_in(claim, by_inequalities=True):
        return Survey(obstacle=tie)
    seen, cases = Survey(), _directions(near)
    work = DEEP_WORK * min(settings.timeout / 10, 10) if deep else QUICK_WORK
    work *= 1 if deep or near.heads.isdisjoint(BINDERS) else BINDER_FACTOR
    try:
        for case in cases:
            _hunt(case, settings.seed + deep, work / len(cases), seen, deep)
            if seen.counterexample is not None:
                return _completed(seen, unrelated, settings.seed)
    except Unsearchable as error:
        seen.obstacle = str(error)
    return seen


def _directions(claim: Claim) -> list[Claim]:
    """An equivalence of equations fails only where one holds. As a hypothesis, that one is solved exactly."""
    if claim.statement.head != "iff" or "eq" not in claim.statement.heads:
        return [claim]
    left, right = claim.statement.args
    return [claim, claim.asking(right).assuming(left), claim.asking(left).assuming(right)]


def _wants_formulas(claim: Claim, found: Look) -> bool:
    """Whether what is said of a whole function has defeated the small models."""
    is_defeated = not found.counterexample and (found.has_doubts or not found.tried)
    return is_defeated and any("every" in h.heads for h in claim.given)


def _by_formulas(claim: Claim, settings: Settings) -> Survey | None:
    for instance in islice(formulas.instances(claim), MOST_FORMULAS):
        if not is_structured(instance.claim) and (seen := survey(instance.claim, settings)).counterexample:
            return replace(seen, counterexample=instance.completed(seen.counterexample))
    return None


def _completed(seen: Survey, unrelated: tuple[Term, ...], seed: int) -> Survey:
    assert seen.counterexample is not None
    if (whole := with_example(seen.counterexample, unrelated, seed)) is None:
        return Survey(obstacle="no point was found that meets " + ", ".join(map(plain, unrelated)))
    return replace(seen, counterexample=whole)


def _hunt(claim: Claim, seed: int, work: float, seen: Survey, deep: bool) -> None:
    landscape = Landscape(claim, Meter(work))
    is_strict = not claim.statement.heads.isdisjoint(("lt", "gt", "ne"))

    most_doubts = MOST_DOUBTS if claim.heads.isdisjoint(BINDERS) else 1  # each costs the prover's time
    ties: list[Spot] = []
    # An identity of smooth functions cannot fail only far out, but the estimate of a series can.
    heads = claim.statement.heads
    is_identity = claim.statement.head == "eq" and heads & {"oo", "integral"} and heads <= _SMOOTH
    is_identity = is_identity and all(h.size < 5 and _is_moderate(h) for h in claim.given)

    def attempt(point: Point) -> None:
        if (counterexample := confirm(claim, point)) is not None:
            seen.counterexample, seen.instance = counterexample, claim
            raise Found(point)

    def suspect(spot: Spot) -> None:
        if is_identity and _is_far_out(exact_point(landscape, spot)):
            return
        shrunk = shrink(landscape, spot)
        attempt(simplest := exact_point(landscape, shrunk))
        if claim.heads.isdisjoint(BINDERS):
            attempt(exact_point(landscape, spot))
        elif (further := _further(shrunk)) != shrunk and landscape.height(further) < 0:
            attempt(exact_point(landscape, further))
        seen.doubts.append((claim, simplest))
        if len(seen.doubts) >= most_doubts or any(point == simplest for _, point in seen.doubts[:-1]):
            raise Exhausted

    def tie(spot: Spot) -> None:
        if is_strict and deep and not claim.heads.isdisjoint({"oo", "integral"}):
            # Only the prover can tell a tie here from a narrow margin, so it gets the simplest one alone.
            if not ties and spot and all(isinstance(c, Term) and c.head == "num" for c in spot):
                ties.append(spot)
                attempt(exact_point(landscape, spot))
        # The kernel knows that log(e) is 1, and has more digits than the search.
        elif (is_strict or deep or not spot) and "oo" not in claim.heads and "integral" not in claim.heads:
            point = exact_point(landscape, spot)
            if violates(claim, point):
                attempt(point)

    hunt = Hunt(landscape, seed, suspect, tie)
    with suppress(Exhausted, Found, ArithmeticError):
        if deep and (model := solver_model(claim)):
            hunt.visit_exact(tuple(model[axis.name] for axis in landscape.space.axes))
        hunt.run()
    with suppress(ArithmeticError):
        spots = dict.fromkeys([*hunt.plain, *[hunt.lowest[1]] * (hunt.lowest[0] < OUTSIDE)])
        seen.samples += [exact_point(landscape, spot) for spot in spots]
    seen.tried += landscape.tried
    seen.admitted += landscape.admitted


def _is_far_out(point: Point) -> bool:
    sizes = [abs(value.value) for value in point.values() if value.head == "num"]
    return any(size > FAR or 0 < size < 1 / FAR or 0 < abs(size - 1) < 1 / FAR for size in sizes)


def _is_moderate(hypothesis: Term) -> bool:
    """It leaves points that are not far out."""
    return not _is_far_out({str(part): part for part in hypothesis.args})


def _further(spot: Spot) -> Spot:
    """Twice as many decades out. The simplest failure is a narrow one, which rough bounds on a sum miss."""

    def is_remote(c: Coordinate) -> TypeGuard[Term]:
        return isinstance(c, Term) and c.head == "num" and not 0.1 <= abs(c.value) <= 10

    return tuple(num(c.value * abs(c.value)) if is_remote(c) else c for c in spot)


def find_counterexample(claim: Claim, settings: Settings, *, deep: bool = False) -> Counterexample | None:
    """The simplest counterexample that the search finds and the kernel confirms."""
    return survey(claim, settings, deep=deep).counterexample


def find_point(given: Sequence[Term], seed: int = 0) -> Point | None:
    """The numbers in a simple model of the hypotheses."""
    found = example(given, seed)
    return found and found.point


def survives(claim: Claim, work: float = 3000) -> bool:
    """Whether a short search sees no failure. It is a filter: neither answer is confirmed."""
    near = related(claim)[0]
    return not glance(near, 5 * work).doubts if is_structured(near) else screening.survives(claim, work)


def holds_somewhere(claim: Claim) -> bool:
    """Whether the claim seems to hold on a whole region. True also if it cannot be searched."""
    near = related(claim)[0]
    if not is_structured(near):
        return generality.holds_somewhere(claim)
    truths = [sample.truth(near.statement) for sample in samples(near.given, [near.statement], 24)]
    if True in truths or False not in truths:
        return True
    # It may need a sign or a size that few samples have. An equation that needs one holds on no region.
    return "eq" not in [link.head for link in conjuncts(near.statement)] and not survives(
        near.asking(negation(all_of(generality.strict(link) for link in conjuncts(near.statement))))
    )
