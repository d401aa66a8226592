"""The grounds for suspecting a step: it fails at typical values, and one small edit mends it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from bounds.judging.case import Case
from bounds.judging.conventions import typical_points
from bounds.judging.edits import Edit, Slip, edits
from bounds.judging.engines import UPHELD, Engines
from bounds.judging.notation import MOMENTS, is_observed
from bounds.reading.derivation.symbols import bounded_by, defined_by
from symbolic.evidence import TIME_IS_SHORT, Counterexample, Finding, Repair, Verdict
from symbolic.kernel.points import truth_at
from symbolic.terms import Claim, Term, subterms, var

MOST_CHANCE_EDITS = 24
OF_LETTERS = frozenset([Slip.LETTER, Slip.SQUARE])


def suspect(failure: Counterexample, edit: Repair | None, reason: str = "") -> Finding:
    reason = reason or "it fails at typical values" + ", and both sides have the same symbols" * (
        edit is None
    )
    return Finding(Verdict.SUSPECT, reason, counterexample=failure, repairs=(edit,) if edit else ())


def at_typical_points(case: Case, claim: Claim) -> Iterator[Claim]:
    """The claim at each typical point that meets its hypotheses."""
    for point in typical_points(case.kinds, small=case.is_small):
        values = {var(name): value for name, value in point.items() if not _is_determined(name, claim)}
        pinned = claim.replacing(values)
        closed = [h for h in pinned.given if not h.free]
        if all(truth_at(h, {}) for h in closed):
            yield Claim(pinned.statement, tuple(h for h in pinned.given if h.free))


def _is_determined(name: str, claim: Claim) -> bool:
    return any(name in h.free and ("eq" in h.heads and h.head != "distributed") for h in claim.given)


def mending_edit(
    case: Case, engines: Engines, slips: set[Slip], within: tuple[Term, ...] | list[Term] | None = None
) -> Repair | None:
    """The first small edit of the line as written under which it holds."""
    if within is None:
        within = (
            [h for h in case.typical if h.head == "gt" and not is_observed(h.args[0].name)]
            if case.line.head != "eq" or "integral" in case.line.heads
            else []
        )
    candidates = [edit for edit in edits(case.written) if edit.slip in slips]
    is_chance = case.claim().is_about_chance
    for edit in candidates[: MOST_CHANCE_EDITS if is_chance else None]:
        if TIME_IS_SHORT.is_set():
            return None  # better a verdict without its edit than none
        line = case.with_line(edit.line)
        claim = case.claim(*case.conventions, *within, line=line)
        if _is_empty(case, edit, line) or not engines.survives(claim):
            continue
        is_root = case.is_assumed and case.other and case.other.head == "eq" and defined_by(line)
        if (
            case.other
            and not is_root
            and not engines.survives(
                replace(case, is_assumed=not case.is_assumed).claim(*case.conventions, *within, line=line)
            )
        ):
            continue
        verdict = engines.glance(claim).verdict
        # Sides with symbols of their own are hardly ever equal, so there a search is not believed.
        left, right = (side.difference(*[tie.free for tie in case.ties]) for side in case.sides)
        is_unlikely = line.head == "eq" and left - right and right - left
        if verdict == Verdict.PROVED or (verdict in UPHELD and not is_unlikely):
            return Repair(f"holds with {edit.description}", Claim(edit.line, claim.given), verdict)
    return None


def _moments(line: Term) -> set[Term]:
    return {part for part in subterms(line) if part.head in MOMENTS}


def _is_empty(case: Case, edit: Edit, line: Term) -> bool:
    """An edit that leaves nothing to say is no evidence of what was meant."""
    if case.other:
        return line == case.other
    if edit.slip == Slip.SQUARE and line.head != "eq" and _moments(edit.line) != _moments(case.written):
        return True  # Var(X) <= E[X] is no slip for Var(X) <= E[X^2]
    if edit.slip in OF_LETTERS:
        left, right = ({part for part in subterms(side) if not part.args} for side in line.args)
        is_alike = line.args[0].size == line.args[1].size and line.args[0].heads == line.args[1].heads
        return (is_alike and left == right) or bool(bounded_by(case.line))
    return edit.slip == Slip.SIGN and line.head != "eq" and "on the right" in edit.description
