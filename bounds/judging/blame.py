"""Whether a step that fails is a mistake: `refuted`, `suspect`, or neither."""

from __future__ import annotations

from dataclasses import replace

from bounds.judging.blame_chance import blame_chance
from bounds.judging.case import Case
from bounds.judging.conventions import Kind
from bounds.judging.edits import Slip
from bounds.judging.engines import Engines
from bounds.judging.misreading import may_be_misread
from bounds.judging.news import is_about_special_numbers, is_announcement, is_to_be_solved
from bounds.judging.notation import is_observed
from bounds.judging.suspicion import OF_LETTERS, at_typical_points, mending_edit, suspect
from bounds.reading.derivation.model import Reach, Role
from symbolic.counterexamples import find_point, holds_somewhere
from symbolic.evidence import Counterexample, Finding, Verdict
from symbolic.kernel.points import truth_at
from symbolic.terms import ZERO, Claim, Term, call, negation, var
from symbolic.terms.vocabulary import BINDERS, RELATIONS

LONG_SIDE = 7  # nodes
_COPYING = {Slip.SIGN, Slip.FACTOR, Slip.SQUARE}
_STRICT = {"le": "lt", "ge": "gt"}
_BY_CASES = frozenset(["abs", "max", "min", "if", "indicator", "floor", "ceil", "sign", *BINDERS])


def blame(case: Case, failure: Counterexample, engines: Engines) -> Finding | None:
    """`failure` lies within the conventions. None if the step may be right for a reason that was not read."""
    if not case.task.literal and may_be_misread(case, engines):
        return None
    is_stated = case.is_stated and not case.protection and not is_announcement(case, engines)
    if case.task.literal or is_stated or not (case.written.free or case.other):
        return _refuted(case, failure, engines)
    if not case.symbols:
        return None
    if case.line.head not in RELATIONS or case.line.head == "ne" or case.claim().is_about_bandits:
        return None
    if case.other:
        return _of_rearrangement(case, engines)
    if case.is_about_one_symbol:
        return None
    return (
        blame_chance(case, engines) if case.claim().is_about_chance else _of_numbers(case, failure, engines)
    )


def _refuted(case: Case, failure: Counterexample, engines: Engines) -> Finding:
    claim = case.claim(*case.conventions)
    if not case.symbols:
        return Finding(Verdict.REFUTED, counterexample=failure)
    is_rewritten = (case.line.head == "eq" or case.other) and not claim.is_about_chance
    edit = mending_edit(case, engines, set(Slip)) if is_rewritten else None
    repairs = (edit,) if edit else () if case.is_assumed else engines.repairs(claim, failure)
    return Finding(Verdict.REFUTED, counterexample=failure, repairs=repairs)


def _of_numbers(case: Case, failure: Counterexample, engines: Engines) -> Finding | None:
    usual, typical = case.claim(*case.conventions), case.claim(*case.conventions, *case.typical)
    if find_point(typical.given) is None:
        typical = usual
    shown = engines.counterexample(typical)
    if shown is None or is_about_special_numbers(case, engines):
        return None
    if holds_somewhere(typical):
        if case.protection:
            return None
        if case.line.head == "eq":
            edit = mending_edit(case, engines, _COPYING) if _is_a_rewriting(case) else None
            return suspect(shown, edit) if edit and len(set(edit.claim.statement.args)) == 2 else None
        if _only_touches(case, engines):
            return suspect(shown, mending_edit(case, engines, {Slip.RELATION}, ()))
        if not _fails_at(case, typical):
            return None
        edit = mending_edit(case, engines, {Slip.FACTOR}) if _is_comparable(case) else None
        return suspect(shown, edit) if edit or case.has_same_symbols else None
    never = _never_holds(case, engines)
    is_plain = case.has_same_symbols or all(
        case.kinds.get(name, Kind.OTHER) != Kind.OTHER for name in case.symbols
    )
    if never and (case.is_stated or (is_plain and not case.protection)) and not holds_somewhere(usual):
        finding = _refuted(case, shown if _is_degenerate(failure) else failure, engines)
        return replace(finding, reason="it holds only at degenerate points")
    slips = set() if case.protection and not never else _slips_to_try(case, never)
    if case.protection and case.protection.reach == Reach.FIRM and not case.has_same_symbols:
        slips -= {Slip.RELATION}
    if case.line.head != "eq" and not case.protection and not slips and _only_touches(case, engines):
        slips = {Slip.RELATION}
    edit = mending_edit(case, engines, slips)
    if edit or (case.has_same_symbols and not case.protection and (never or not is_to_be_solved(case))):
        return suspect(shown, edit)
    return (
        suspect(shown, None, "no values make it true") if never and _has_no_solution(case, engines) else None
    )


def _is_a_rewriting(case: Case) -> bool:
    """Both sides are too long for an equation that is there to be solved and is also nearly an identity."""
    is_long = min(side.size for side in case.written.args) >= LONG_SIDE
    return is_long and case.has_same_symbols and not is_to_be_solved(case)


def _has_no_solution(case: Case, engines: Engines) -> bool:
    """An integral or a sum is given a value that it has for no choice of its symbols, whatever is assumed."""
    line = case.line
    if line.head != "eq" or case.protection or case.sides[1]:
        return False
    if line.args[0].heads.isdisjoint(("integral", "sum")):
        return False
    return any(engines.survives(Claim(call(head, *line.args), case.implied)) for head in ("lt", "gt"))


def _only_touches(case: Case, engines: Engines) -> bool:
    """Whether the opposite bound always holds, as for p(1 - p) >= 1/4. But max(a, b) <= a says a >= b."""
    left, right = case.sides
    is_triangle = left == right and all("abs" in side.heads for side in case.line.args)
    if not (left <= right or right <= left) or case.line.heads & _BY_CASES - (
        {"abs"} if is_triangle else set()
    ):
        return False
    opposite = Term(case.line.head, case.line.args[::-1])
    return engines.survives(case.claim(*case.conventions, line=opposite))


def _is_degenerate(failure: Counterexample) -> bool:
    return ZERO in failure.point.values()


def _is_comparable(case: Case) -> bool:
    """Both sides speak of the same things, or one is a number and the other a function of one symbol."""
    left, right = case.sides
    return (
        left == right
        or (len(left | right) == 1 and str(case.line).count(next(iter(left | right))) > 1)
        or bool(case.ties)
    )


def _slips_to_try(case: Case, never: bool) -> set[Slip]:
    has_atoms = any(
        is_observed(name) and case.kinds.get(name) == Kind.OTHER for name in case.sides[0] ^ case.sides[1]
    )
    if case.line.head == "eq":
        slips = {Slip.SIGN, Slip.FACTOR} | (OF_LETTERS if not has_atoms and not case.protection else set())
        return slips | ({Slip.RELATION} if case.has_same_symbols and not case.protection else set())
    if _is_comparable(case):
        return {Slip.RELATION, Slip.SIGN, Slip.FACTOR}
    return {Slip.RELATION} if never and not has_atoms else set()


def _never_holds(case: Case, engines: Engines) -> bool:
    """Whether one side is strictly above the other at all positive values inside the ranges."""
    loose = [
        call("gt", var(name), 0)
        for name, kind in case.kinds.items()
        if name not in case.ranged and kind == Kind.OTHER
    ]
    claim = case.claim(*case.conventions, *loose)
    inside = tuple(Term(_STRICT[h.head], h.args) if h.head in _STRICT else h for h in claim.given)
    opposites = (
        [call(head, *case.line.args) for head in ("lt", "gt")]
        if case.line.head == "eq"
        else [negation(case.line)]
    )
    return any(
        engines.survives(Claim(opposite, inside)) and not engines.counterexample(Claim(opposite, inside))
        for opposite in opposites
    )


def _fails_at(case: Case, claim: Claim) -> bool:
    truths = [truth_at(pinned.statement, {}) for pinned in at_typical_points(case, claim)]
    return truths.count(False) >= 2 and True not in truths


def _of_rearrangement(case: Case, engines: Engines) -> Finding | None:
    """A line that should restate the one above it is suspect if one edit would make it do so."""
    typical = case.claim(*case.conventions, *case.typical)
    shown = engines.counterexample(typical)
    if shown is None or not case.sides[0] <= case.sides[1] | {name for tie in case.ties for name in tie.free}:
        return None
    if case.protection and case.protection.reach in (Reach.FIRM, Reach.MEANING):
        return None
    edit = mending_edit(case, engines, set(Slip) - {Slip.LETTER}, case.typical)
    if case.task.role != Role.STEP and not edit and not case.protection and case.has_same_symbols:
        is_never = not typical.is_about_chance and not holds_somewhere(typical)
        return suspect(shown, None) if is_never or case.is_assumed else None
    reason = (
        "it is not enough for the line above" if case.is_assumed else "it does not follow from the line above"
    )
    return suspect(shown, edit, reason) if edit else None
