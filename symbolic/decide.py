"""The verdict on a claim with no chance in it: search and proof in turn, each briefly and then in depth."""

from dataclasses import replace
from functools import lru_cache

from symbolic import second_opinion
from symbolic.counterexamples import find_point, sample_points, structures
from symbolic.counterexamples.confirmation import confirm, is_shown
from symbolic.counterexamples.divergence import judge_divergence
from symbolic.counterexamples.growth import is_about_growth, refute_growth
from symbolic.counterexamples.search import Survey, survey
from symbolic.evidence import (
    CONTRADICTORY,
    TIME_IS_SHORT,
    Finding,
    Settings,
    Support,
    Verdict,
    Void,
    without_a_model,
)
from symbolic.kernel.domain import conditions
from symbolic.kernel.signs import context_of
from symbolic.prove import Vacuous, prove
from symbolic.reals.landscape import added_conditions
from symbolic.reals.points import at_point, components, is_searchable, related
from symbolic.repairs import mend
from symbolic.terms import FALSE, TRUE, Claim, Term, all_of, call, plain, var
from symbolic.terms.vocabulary import BINDERS

FIRST_SHARE = 0.15  # of the prover's budget, before the deep search
UNGUIDED_SHARE = 0.25  # of it, in a quick look at a claim that no small model speaks for


def decide(
    claim: Claim, settings: Settings, *, repairs: bool = True, deep: bool = True, proving: float = 1
) -> Finding:
    """With that share of the prover's budget. Raises Disagreement if mpmath contradicts the kernel."""
    finding = replace(_verdict(claim, settings, deep, proving), conditions=added_conditions(claim))
    if repairs and finding.counterexample is not None:
        return replace(finding, repairs=mend(claim, finding.counterexample, settings))
    return finding


def _verdict(claim: Claim, settings: Settings, deep: bool, proving: float) -> Finding:
    is_numerical = not structures.is_structured(related(claim)[0])
    if is_about_growth(claim) and (found := refute_growth(claim)) is not None:
        return found
    seen = survey(claim, settings)
    if seen.counterexample is not None:
        return _refuted(seen)
    if is_numerical and (seen.doubts or not seen.tried) and (found := judge_divergence(claim)) is not None:
        return found
    emptiness, notes = structures.emptiness(claim, seen.look, settings.seed)
    if not emptiness:
        emptiness, more = _emptiness(_numerical_part(claim, is_numerical), seen, settings)
        notes += more
    if emptiness:
        return emptiness
    try:
        return _proved_or_not(claim, settings, seen, notes, proving, deep=deep)
    except Vacuous:
        return CONTRADICTORY


def _proved_or_not(
    claim: Claim, settings: Settings, seen: Survey, notes: tuple[str, ...], proving: float, *, deep: bool
) -> Finding:
    is_numerical = not structures.is_structured(related(claim)[0])
    effort, certificate = settings.timeout / 10, None
    has_model = is_numerical or (seen.tried > 0 and not notes)
    if not deep and not is_numerical and (seen.doubts or not seen.tried):
        effort *= UNGUIDED_SHARE
    # The deep search comes before the prover's full effort, so that a timeout cannot cost a refutation.
    if (
        deep
        and not seen.obstacle
        and (seen.look or not seen.doubts)
        and not (certificate := prove(claim, effort * FIRST_SHARE, has_model=has_model))
    ):
        quick, seen = seen, survey(claim, settings, deep=True)
        if seen.counterexample is not None:
            return _refuted(seen)
        seen.tried += quick.tried
        if seen.look and quick.look:
            seen.look.searches += quick.look.searches
        if settings.content_with_support and (found := _unproved(claim, seen)).support:
            return found
    certificate = certificate or prove(claim, effort * proving, until=TIME_IS_SHORT, has_model=has_model)
    if certificate is None:
        return _unproved(claim, seen)
    if is_numerical and not seen.tried and not seen.obstacle and not _has_a_value(claim):
        return Finding(Verdict.UNKNOWN, "it holds wherever it is defined, but no such point was found")
    if is_numerical:
        second_opinion.check_proof(claim, [point for _, point in seen.doubts] + seen.samples)
    return Finding(Verdict.PROVED, certificate=certificate, notes=notes)


def _numerical_part(claim: Claim, is_numerical: bool) -> Claim:
    if not structures.is_structured(claim):
        return claim
    parts = [part for part in components(claim.given) if not structures.is_structured(Claim(TRUE, part))]
    return Claim(claim.statement if is_numerical else TRUE, tuple(h for part in parts for h in part))


def _refuted(seen: Survey) -> Finding:
    if seen.instance is not None and seen.counterexample is not None:
        second_opinion.check_counterexample(seen.instance, seen.counterexample.point)
    return Finding(Verdict.REFUTED, counterexample=seen.counterexample)


def _emptiness(claim: Claim, seen: Survey, settings: Settings) -> tuple[Finding | None, tuple[str, ...]]:
    """Why the claim speaks of no point, if so: anything could be proved of it. Else notes on that doubt."""
    claim = Claim(claim.statement, tuple(h for h in claim.given if h.head != "tends"))
    needs = [c for c in conditions(claim.statement) if c.head != "defined" and is_searchable(c)]
    plain_given = [h for h in claim.given if is_searchable(h)]
    if (
        seen.tried
        and len(plain_given) == len(claim.given)
        and find_point([*claim.given, *needs], settings.seed) is not None  # a search's points are rounded
    ):
        return None, ()
    notes: tuple[str, ...] = ()
    for hypotheses, checked, contradiction, doubt in (
        (claim.given, plain_given, CONTRADICTORY, "meets the hypotheses"),
        ((*claim.given, *needs), plain_given + needs, _nowhere(claim), "the claim is defined at"),
    ):
        has_point = find_point(checked, settings.seed) is not None
        if has_point and len(checked) == len(hypotheses):
            continue
        if _is_contradictory(hypotheses):
            return contradiction, ()
        if not has_point:
            # An equation such as x*exp(x) = 1 has a root, but none that can be written down.
            if not _equations_change_sign(checked, settings):
                return without_a_model(f"no point was found that {doubt}"), ()
            notes = (f"no exact point was found that {doubt}",)
    return None, notes


def _equations_change_sign(given: list[Term], settings: Settings) -> bool:
    """Whether there are equations, and the other hypotheses allow points on both sides of each."""
    equations = [h for h in given if h.head == "eq" and h.free]
    others = [h for h in given if h not in equations]
    sides = [call(head, *equation.args) for equation in equations for head in ("lt", "gt")]
    return bool(sides) and all(find_point([*others, side], settings.seed) is not None for side in sides)


def _has_a_value(claim: Claim) -> bool:
    """A series may diverge everywhere, and then anything holds of it."""
    needs = [c for c in conditions(claim.statement) if c.head == "defined"]
    points = sample_points([*claim.given, *(call("defined", var(name)) for name in sorted(claim.free))], 3)
    return not needs or any(all(is_shown(at_point(need, point)) for need in needs) for point in points)


def _nowhere(claim: Claim) -> Finding:
    reason = f"the claim is defined nowhere: it needs {plain(all_of(added_conditions(claim)))}"
    return Finding(Verdict.UNKNOWN, reason, void=Void.UNDEFINED)


@lru_cache(maxsize=256)  # the steps of a document share their hypotheses
def _is_contradictory(given: tuple[Term, ...]) -> bool:
    closed = [h for h in given if not h.free and is_searchable(h)]
    return (
        context_of(given).is_contradictory
        or any(not sample_points([h], 1) for h in closed)
        or structures.side_proof(Claim(FALSE, given)) is not None
    )


def _unproved(claim: Claim, seen: Survey) -> Finding:
    reason = "no proof was found" + " within the time limit" * TIME_IS_SHORT.is_set()
    if seen.look:
        if reservation := structures.reservation(claim, seen.look):
            void = Void.NO_MODEL if seen.look.obstacle else None
            return Finding(Verdict.UNKNOWN, f"{reason}, and {reservation}", void=void)
        return Finding(Verdict.SUPPORTED, reason, support=Support(structures.extent(claim, seen.look)))
    if seen.doubts:
        where = ", ".join(f"{name} = {value}" for name, value in sorted(seen.doubts[0][1].items()))
        return Finding(
            Verdict.UNKNOWN,
            f"it seems to fail{f' at {where}' * bool(where)}, but that could not be confirmed",
        )
    if seen.obstacle:
        return without_a_model(f"no proof was found, and no search is possible: {seen.obstacle}")
    if "defined" in claim.statement.heads:  # the search passes over the very points that would refute it
        return Finding(Verdict.UNKNOWN, "no proof was found that it is finite")
    if not claim.free and not claim.heads.isdisjoint(BINDERS):
        # Estimates of a limit or a supremum are too rough to see a failure at equality.
        if counterexample := confirm(claim, {}):
            return Finding(Verdict.REFUTED, counterexample=counterexample)
        if not claim.heads.isdisjoint({"limit", "sup", "inf"}) and not _has_a_value(claim):
            return Finding(Verdict.UNKNOWN, "no proof was found, nor that it has a finite value")
    if not seen.tried:
        cause = "no proof was found, and the search could not evaluate it at any point"
        return Finding(Verdict.UNKNOWN, cause + "; it may diverge" * ("oo" in claim.statement.heads))
    return Finding(Verdict.SUPPORTED, reason, support=Support(_extent(claim, seen)))


def _extent(claim: Claim, seen: Survey) -> str:
    if not claim.statement.free:
        return "it holds numerically, or its two sides are too close to tell apart"
    return (
        f"no failure at {seen.tried:,} points, in 57 digits or more: simple values, the ends of the ranges, "
        "very large and very small scales, and local minima of the slack"
    )
