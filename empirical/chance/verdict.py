"""The verdict on a claim about chance: search and proof in turn, briefly and in depth; then simulation."""

from __future__ import annotations

from dataclasses import replace

from empirical.chance.indices import worst_index
from empirical.chance.outward import unbounded_sizes
from empirical.chance.refutation import Search, search
from empirical.chance.repairs import mend
from empirical.chance.scope import (
    added_conditions,
    bounds_a_tail,
    counted_subscripts,
    emptiness,
    guarded_condition,
    stray_member,
)
from empirical.chance.simulation import Challenge, challenge
from empirical.chance.validation import validate
from symbolic.counterexamples.structures import (
    FEWEST_MODELS,
    SIGNED_SERIES,
    has_a_signed_series,
    is_classical,
)
from symbolic.decide import FIRST_SHARE, UNGUIDED_SHARE, decide
from symbolic.evidence import (
    CONTRADICTORY,
    TIME_IS_SHORT,
    Finding,
    Outcome,
    Settings,
    Support,
    Verdict,
    without_a_model,
)
from symbolic.kernel.probability.space import space_of
from symbolic.kernel.rule import Rejected
from symbolic.prove import Vacuous, prove
from symbolic.terms import Claim, Term, call, conjuncts

PROVING_EFFORT = 0.6  # of the prover's budget, so that there is time left to simulate


def examine(
    claim: Claim, settings: Settings, *, repairs: bool = True, simulate: bool = True, proving: float = 1
) -> Finding:
    """Raises InputError for an impossible law. Without `simulate` it stops after the prover.

    That gets at most the share `proving` of its budget.
    """
    validate(claim)
    finding = _examined(claim, settings, proving, repairs=repairs, simulate=simulate)
    if finding.verdict == Verdict.UNKNOWN and (general := _at_every_value(claim)):
        each = examine(general, settings, repairs=False, simulate=simulate, proving=proving)
        if each.verdict == Verdict.PROVED:
            reason = "it is proved for every value in the infimum"
            return Finding(Verdict.SUPPORTED, reason, support=Support(reason))
        return each if each.verdict != Verdict.UNKNOWN else finding
    return finding


def _without_derived_independence(claim: Claim, settings: Settings) -> Finding | None:
    """The search makes two defined variables independent only by chance, as when one is constant."""
    defined = {h.args[0]: h.args[1] for h in claim.given if h.head == "eq" and h.args[0].head == "var"}
    derived = [h for h in claim.given if h.head == "independent" and not defined.keys().isdisjoint(h.args)]
    rest = Claim(claim.statement, tuple(h for h in claim.given if h not in derived))
    if not derived or (failure := search(rest, settings, shrunk=True).counterexample) is None:
        return None
    groups = (space_of(rest).independent_groups([defined.get(x, x) for x in h.args]) for h in derived)
    if all(len(apart) == len(h.args) > 1 for apart, h in zip(groups, derived, strict=True)):
        return Finding(Verdict.REFUTED, counterexample=failure)
    if certificate := prove(claim, PROVING_EFFORT * settings.timeout / 10, has_model=False):
        return Finding(Verdict.PROVED, certificate=certificate)
    return Finding(Verdict.UNKNOWN, f"no proof was found, and few laws that were tried meet {derived[0]}")


def _at_every_value(claim: Claim) -> Claim | None:
    """What is below an infimum is below each of its values, as in Chernoff's method."""
    match claim.statement:
        case Term("le", (small, Term("inf", (body, x, within)))) if x.name not in claim.free:
            return claim.asking(call("le", small, body)).assuming(*conjuncts(within))
    return None


def _examined(claim: Claim, settings: Settings, proving: float, *, repairs: bool, simulate: bool) -> Finding:
    if not is_classical(claim):
        return decide(claim, settings, repairs=repairs, deep=simulate, proving=proving)
    try:
        counted = counted_subscripts(claim)
        claim = claim.assuming(*counted)
        finding = replace(
            _verdict(claim, settings, simulate, proving), conditions=(*counted, *added_conditions(claim))
        )
    except Rejected as error:
        return Finding(Verdict.UNKNOWN, str(error))
    if finding.counterexample is not None and (stray := stray_member(claim)):
        return Finding(
            Verdict.UNKNOWN, f"{stray} is not read as one of a family; name it in independent(...)"
        )
    if repairs and finding.counterexample is not None:
        return replace(finding, repairs=mend(claim, finding.counterexample, settings))
    return finding


def _verdict(claim: Claim, settings: Settings, simulate: bool, proving: float) -> Finding:
    if bounds_a_tail(claim):
        return CONTRADICTORY
    seen = search(claim, settings, shrunk=True)
    if seen.counterexample is not None:
        return Finding(Verdict.REFUTED, counterexample=seen.counterexample)
    if not any(seen.tried.values()) and (empty := emptiness(claim)):
        return empty
    if (need := guarded_condition(claim)) is not None:
        reason = f"as written it needs {need} surely; assume that, or guard the term with if(event, term, 0)"
        return Finding(Verdict.UNKNOWN, reason)
    has_model = any(seen.tried.values())
    share = 1 if simulate or (has_model and not seen.has_doubts) else UNGUIDED_SHARE
    effort = share * min(PROVING_EFFORT, proving) * settings.timeout / 10
    try:
        found = _without_derived_independence(claim, settings)
        return found or _proved_or_not(claim, settings, seen, effort, simulate=simulate)
    except Vacuous:
        return CONTRADICTORY


def _proved_or_not(
    claim: Claim, settings: Settings, seen: Search, effort: float, *, simulate: bool
) -> Finding:
    has_model, certificate = any(seen.tried.values()), None
    # The deep search is far cheaper than the prover's full effort on a claim that is false.
    if simulate and not (certificate := prove(claim, effort * FIRST_SHARE, has_model=has_model)):
        seen = search(claim, settings, deep=True, shrunk=True)
        if seen.counterexample is not None:
            return Finding(Verdict.REFUTED, counterexample=seen.counterexample)
    simulated = None
    if simulate and settings.content_with_support and not certificate:
        simulated = _after_simulating(claim, seen, _challenge(claim, settings))
        if simulated.verdict != Verdict.UNKNOWN:
            return simulated
    if certificate := certificate or prove(claim, effort, until=TIME_IS_SHORT, has_model=has_model):
        return Finding(Verdict.PROVED, certificate=certificate)
    return simulated or _after_simulating(
        claim, seen, _challenge(claim, settings) if simulate else Challenge()
    )


def _challenge(claim: Claim, settings: Settings) -> Challenge:
    worst = worst_index(claim)
    if worst is None:
        return challenge(claim, settings)
    found = challenge(worst.claim, settings)
    if (failure := found.counterexample) is None:
        return found
    return replace(found, counterexample=replace(failure, values=failure.values | worst.choice))


def _after_simulating(claim: Claim, seen: Search, simulated: Challenge) -> Finding:
    if simulated.counterexample is not None:
        return Finding(Verdict.REFUTED, counterexample=simulated.counterexample)
    support = simulated.support
    trials = support.trials if support else ()
    searched = [f"no failure at {count:,} points with {kind}" for kind, count in seen.tried.items() if count]
    worst = worst_index(claim)
    is_sparse = sum(seen.tried.values()) < FEWEST_MODELS and bool(claim.statement.free - claim.random)
    is_biased = seen.is_biased and not seen.tried.get("named laws")
    if simulated.doubt:
        cause = simulated.doubt
    elif seen.has_doubts:
        cause = "it seems to fail in a small model, but that could not be confirmed"
    elif not searched and not trials:
        return without_a_model(
            "no proof was found, and it could not be evaluated under any law that was tried"
        )
    elif not searched and not any(trial.outcome == Outcome.CONFIRMED for trial in trials):
        cause = "no simulation was decisive"
    elif "defined" in claim.statement.heads:
        cause = "the search passes over the laws under which a value is infinite"
    elif any(
        h.head == "forall" and "distributed" in h.heads and h.args[2].label not in (0, 1) for h in claim.given
    ):
        cause = "the search gives a law to all of a family, also before the member at which it starts"
    elif has_a_signed_series(claim):
        cause = SIGNED_SERIES
    elif is_sparse and not any(trial.outcome == Outcome.CONFIRMED for trial in trials):
        cause = f"it could be evaluated at fewer than {FEWEST_MODELS} points"
    elif is_biased and not any(trial.outcome == Outcome.CONFIRMED for trial in trials):
        cause = "it could be evaluated under few of the laws that were tried"
    elif worst and (not support or TIME_IS_SHORT.is_set()):
        cause = f"the worst choice of {min(worst.choice)} was not simulated"
    elif not simulated.largest and (sizes := unbounded_sizes(worst.claim if worst else claim)):
        cause = f"it could be tested only where {sizes[0]} is small"
    else:
        extent = "; ".join([*searched, *([support.extent] if support else [])])
        extent += f"; sizes were followed up to {simulated.largest:,}" * bool(simulated.largest)
        return Finding(Verdict.SUPPORTED, "no proof was found", support=Support(extent, trials))
    return Finding(Verdict.UNKNOWN, f"no proof was found, and {cause}", support=support)
