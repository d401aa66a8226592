"""The verdict on a claim about chance: a quick search, the prover, a deep search, and then simulation."""

from __future__ import annotations

from dataclasses import replace

from empirical.chance.refutation import Search, search
from empirical.chance.repairs import mend
from empirical.chance.simulation import challenge
from empirical.chance.validation import validate
from symbolic.evidence import Finding, Outcome, Settings, Support, Verdict
from symbolic.kernel.probability.space import carried, space_of
from symbolic.kernel.probability.syntax import conditions_of, law_conditions
from symbolic.kernel.rule import Rejected
from symbolic.kernel.signs import context_of
from symbolic.prove import prove
from symbolic.terms import Claim, Term, call, subterms

PROVING_EFFORT = 0.6  # of the prover's budget, so that there is time left to simulate
SIDE_EFFORT = 0.1


def examine(claim: Claim, settings: Settings, *, repairs: bool = True, simulate: bool = True) -> Finding:
    """Raises InputError for an impossible law. Without `simulate` it stops after the prover."""
    validate(claim)
    try:
        space_of(claim)
    except Rejected as error:
        return Finding(Verdict.UNKNOWN, str(error))
    finding = replace(_verdict(claim, settings, simulate), conditions=_added_conditions(claim))
    if repairs and finding.counterexample is not None:
        return replace(finding, repairs=mend(claim, finding.counterexample, settings))
    return finding


def _verdict(claim: Claim, settings: Settings, simulate: bool) -> Finding:
    seen = search(claim, settings, shrunk=True)
    if seen.counterexample is not None:
        return Finding(Verdict.REFUTED, counterexample=seen.counterexample)
    if not any(seen.tried.values()) and (emptiness := _emptiness(claim)):
        return Finding(Verdict.UNKNOWN, emptiness)
    certificate = prove(claim, PROVING_EFFORT * settings.timeout / 10)
    if certificate is not None:
        return Finding(Verdict.PROVED, certificate=certificate)
    support = None
    if simulate:
        seen = search(claim, settings, deep=True, shrunk=True)
        support, counterexample = (
            (None, seen.counterexample) if seen.counterexample else challenge(claim, settings)
        )
        if counterexample is not None:
            return Finding(Verdict.REFUTED, counterexample=counterexample)
    return _unproved(seen, support)


def _emptiness(claim: Claim) -> str:
    """Why the claim speaks of nothing, if that can be shown: anything could then be proved of it."""
    absurd = call("lt", 1, 0)
    if prove(Claim(absurd, claim.given), SIDE_EFFORT) is not None:
        return "the hypotheses contradict each other"
    if prove(Claim(absurd, (*carried(claim), *_finite_means(claim))), SIDE_EFFORT) is not None:
        return "the claim is defined nowhere: a mean in it is infinite, or a term has no value"
    return ""


def _finite_means(claim: Claim) -> list[Term]:
    means = [need.args[0] for need in conditions_of(claim.statement) if need.head == "defined"]
    return [call("lt", mean, mean + 1) for mean in means if mean.head == "E"]


def _unproved(seen: Search, support: Support | None) -> Finding:
    trials = support.trials if support else ()
    outcomes = {trial.outcome for trial in trials}
    if Outcome.VIOLATED in outcomes:
        return Finding(
            Verdict.UNKNOWN,
            "it seems to fail in a simulation, but that could not be confirmed",
            support=support,
        )
    searched = [f"no failure at {count:,} points with {kind}" for kind, count in seen.tried.items() if count]
    if not searched and Outcome.CONFIRMED not in outcomes:
        cause = (
            "no simulation was decisive"
            if trials
            else "it could not be evaluated under any law that was tried"
        )
        return Finding(Verdict.UNKNOWN, f"no proof was found, and {cause}", support=support)
    extent = "; ".join([*searched, *([support.extent] if support else [])])
    return Finding(Verdict.SUPPORTED, "no proof was found", support=Support(extent, trials))


def _added_conditions(claim: Claim) -> tuple[Term, ...]:
    """What being defined adds to the hypotheses, apart from the finite means that every claim assumes."""
    laws = [part.args[1] for h in claim.given for part in subterms(h) if part.head == "distributed"]
    needs = [*conditions_of(claim.statement), *[need for law in laws for need in law_conditions(law)]]
    stated = space_of(
        Claim(call("true"), tuple(h for h in claim.given if "distributed" not in h.heads))
    ).context
    ranges = context_of(
        (
            *stated.given,
            *[
                h
                for h in space_of(Claim(call("true"), claim.given)).facts
                if space_of(claim).is_random(h) and h.head in ("ge", "gt", "le", "lt")
            ],
        )
    )
    return tuple(
        need
        for need in dict.fromkeys(needs)
        if not need.heads & {"defined", "forall", "at"} and not ranges.holds(need)
    )
