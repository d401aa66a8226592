"""Whether a step that fails is a mistake: `refuted`, `suspect`, or neither."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from bounds.judging.case import Case
from bounds.judging.conventions import Kind, typical_points
from bounds.judging.edits import Edit, Slip, edits
from bounds.judging.engines import UPHELD, Engines
from bounds.judging.missing import usual_hypothesis
from bounds.judging.notation import is_observed
from bounds.judging.rounding import as_rounded
from bounds.reading.derivation.model import Reach, Role
from bounds.reading.derivation.symbols import bounded_by
from symbolic.counterexamples import find_point, holds_somewhere
from symbolic.evidence import Counterexample, Finding, Repair, Verdict
from symbolic.kernel.points import truth_at
from symbolic.terms import ZERO, Claim, Term, call, map_args, negation, subterms, var
from symbolic.terms.vocabulary import BINDERS, RELATIONS

_NOT_NUMBERS = re.compile("transpos|vector|matri")
MOST_CHANCE_EDITS = 24
_STRICT = {"le": "lt", "ge": "gt"}


def blame(case: Case, failure: Counterexample, engines: Engines) -> Finding | None:
    """`failure` lies within the conventions. None if the step may be right for a reason that was not read."""
    if not case.task.literal and _may_mean_something_else(case, engines):
        return None
    is_stated = case.is_stated and not case.protection and not _is_announcement(case)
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
    return _of_chance(case, engines) if case.claim().is_about_chance else _of_numbers(case, failure, engines)


def _may_mean_something_else(case: Case, engines: Engines) -> bool:
    """An approximation, a limit, an assignment such as `t = t + 1`, or logarithms to another base."""
    line = case.line
    if case.protection and case.protection.reach == Reach.LOOSE:
        return True
    if not case.symbols.isdisjoint("EP"):
        return True  # most likely an operator that was taken for a number
    if line.head in RELATIONS and any(h.head == "tends" for h in case.given):
        return True
    if line.head == "eq" and line.args[0].head == "var" and line.args[0] in line.args[1].args:
        return not case.is_stated and not case.other
    if not case.task.says_log or case.other:
        return False
    return any(_holds_roughly(case, _in_base(line, base), engines) for base in (2, 10))


def _in_base(term: Term, base: int) -> Term:
    inner = map_args(term, lambda arg: _in_base(arg, base))
    return inner / call("log", base) if term.head == "log" else inner


def _holds_roughly(case: Case, line: Term, engines: Engines) -> bool:
    if line.head != "eq" or (case.is_stated and line.free):
        return False
    rounded = as_rounded(replace(case, line=line), engines)
    return bool(rounded and rounded.verdict in UPHELD) or engines.survives(
        case.claim(*case.conventions, line=line)
    )


def _is_announcement(case: Case) -> bool:
    """`K <= T` is news about two symbols, unless something that was read ties them together."""
    is_computed = any(definition.args[1].head != "num" for definition in case.task.definitions)
    stands_alone = not case.other and not case.task.is_in_chain
    return stands_alone and bool(bounded_by(case.written)) and not case.ties and not is_computed


def _refuted(case: Case, failure: Counterexample, engines: Engines) -> Finding:
    claim = case.claim(*case.conventions)
    if not case.symbols:
        return Finding(Verdict.REFUTED, counterexample=failure)
    is_rewritten = (case.line.head == "eq" or case.other) and not claim.is_about_chance
    edit = _mending_edit(case, engines, set(Slip)) if is_rewritten else None
    repairs = (edit,) if edit else () if case.is_assumed else engines.repairs(claim, failure)
    return Finding(Verdict.REFUTED, counterexample=failure, repairs=repairs)


def _suspect(failure: Counterexample, edit: Repair | None, reason: str = "") -> Finding:
    reason = reason or "it fails at typical values" + ", and both sides have the same symbols" * (
        edit is None
    )
    return Finding(Verdict.SUSPECT, reason, counterexample=failure, repairs=(edit,) if edit else ())


def _of_numbers(case: Case, failure: Counterexample, engines: Engines) -> Finding | None:
    usual, typical = case.claim(*case.conventions), case.claim(*case.conventions, *case.typical)
    if find_point(typical.given) is None:
        typical = usual
    shown = engines.counterexample(typical)
    if shown is None or _could_be_an_equation(case):
        return None
    if holds_somewhere(typical):
        if case.protection or case.line.head == "eq" or not _fails_at(case, typical):
            return None
        edit = _mending_edit(case, engines, {Slip.FACTOR}) if _is_comparable(case) else None
        return _suspect(shown, edit) if edit or case.has_same_symbols else None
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
    edit = _mending_edit(case, engines, slips)
    if edit or (case.has_same_symbols and not case.protection):
        return _suspect(shown, edit)
    return None


def blame_core(case: Case, engines: Engines) -> Finding | None:
    """For a step that cannot be searched whole: suspect, if the one part that changed has a slip in it."""
    core = (
        _core(case.written) if not case.other and not _NOT_NUMBERS.search(case.task.vague) else case.written
    )
    if core == case.written or core.heads & {*BINDERS, "word", "conditioned"}:
        return None
    inner = Case.of(replace(case.task, vague=""), core)
    if inner.protection or not inner.has_same_symbols or not inner.symbols:
        return None
    failure = engines.counterexample(inner.claim(*inner.conventions))
    finding = failure and blame(replace(inner, is_guess=True), failure, engines)
    if (
        not finding
        or not finding.repairs
        or (core.head == "eq" and finding.repairs[0].claim.statement.head != "eq")
    ):
        return None
    return replace(
        finding, verdict=Verdict.SUSPECT, reason=f"the part that changed, {core}, fails at typical values"
    )


def _core(line: Term) -> Term:
    """Without the sums and terms that both sides have around the one place where they differ."""
    if line.head not in RELATIONS:
        return line
    left, right = line.args
    changed = [at for at, pair in enumerate(zip(left.args, right.args, strict=False)) if pair[0] != pair[1]]
    if left.head != right.head or len(left.args) != len(right.args) or len(changed) != 1:
        return line
    (at,) = changed
    keeps_order = left.head == "add" or (left.head in ("sum", "sum_arms", "integral") and at == 0)
    is_wrapper = keeps_order or (
        line.head == "eq" and left.head in ("mul", "neg", "product") and (at == 0 or left.head == "mul")
    )
    return _core(call(line.head, left.args[at], right.args[at])) if is_wrapper else line


def _could_be_an_equation(case: Case) -> bool:
    """`f(x) = 0` is more often solved than claimed, and `x y <= 0` says what sign something has."""
    return ZERO in case.line.args and (
        case.line.head == "eq" or any(kind == Kind.OTHER for kind in case.kinds.values())
    )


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
        slips = {Slip.SIGN, Slip.FACTOR} | ({Slip.LETTER} if not has_atoms and not case.protection else set())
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


def _pinned(case: Case, claim: Claim) -> Iterator[Claim]:
    """The claim at each typical point that meets its hypotheses."""
    for point in typical_points(case.kinds, small=case.is_small):
        values = {var(name): value for name, value in point.items() if not _is_determined(name, claim)}
        pinned = claim.replacing(values)
        closed = [h for h in pinned.given if not h.free]
        if all(truth_at(h, {}) for h in closed):
            yield Claim(pinned.statement, tuple(h for h in pinned.given if h.free))


def _is_determined(name: str, claim: Claim) -> bool:
    return any(name in h.free and ("eq" in h.heads and h.head != "distributed") for h in claim.given)


def _fails_at(case: Case, claim: Claim) -> bool:
    truths = [truth_at(pinned.statement, {}) for pinned in _pinned(case, claim)]
    return truths.count(False) >= 2 and True not in truths


def _of_chance(case: Case, engines: Engines) -> Finding | None:
    positive = [
        call("gt", var(name), 0)
        for name, kind in case.kinds.items()
        if kind == Kind.OTHER and name not in case.ranged and name != "mu"
    ]
    typical = case.claim(*case.conventions, *positive, *[h for h in case.typical if h.head == "ge"])
    shown = engines.counterexample(typical)
    if shown is None or (not all(case.sides) and not _has_named_laws(case)):
        return None
    if case.line.head == "eq" and (edit := _mending_edit(case, engines, {Slip.SIGN, Slip.FACTOR}, positive)):
        # E f(X) = E f(-X) is one edit from a tautology, and also what symmetry says.
        is_tautology = edit.claim.statement.args[0] == edit.claim.statement.args[1]
        if not (is_tautology and (case.protection or usual_hypothesis(case, engines))):
            return _suspect(shown, edit)
    weak = {"lt": "le", "gt": "ge"}.get(case.line.head)
    if weak and engines.survives(typical.asking(Term(weak, case.line.args))):
        return None
    pinned = list(_pinned(case, case.claim(*case.conventions, *positive)))
    failing = [claim for claim in pinned if engines.counterexample(claim)]
    if case.protection and not (case.has_same_symbols and _is_beyond_protection(case, typical)):
        return None
    if (
        not failing
        or (len(failing) < len(pinned) and not _has_named_laws(case))
        or usual_hypothesis(case, engines)
    ):
        return None
    if _has_named_laws(case) or case.has_same_symbols or any(h.free & case.random for h in case.ties):
        slips = {Slip.RELATION} | ({Slip.FACTOR} if case.line.head != "eq" else set())
        edit = _mending_edit(case, engines, slips, positive)
        if edit or (case.has_same_symbols and len(failing) == len(pinned)):
            return _suspect(shown, edit)
    return None


def _is_beyond_protection(case: Case, typical: Claim) -> bool:
    """A reversed Jensen holds for constant variables only, whatever else is known of them."""
    from empirical import chance

    if case.protection and case.protection.reach == Reach.CHOICE:
        return True
    return case.line.head != "eq" and "P" not in typical.heads and not chance.holds_somewhere(typical)


def _has_named_laws(case: Case) -> bool:
    named = {name for h in case.given if "distributed" in h.heads for name in h.free}
    return case.random & case.symbols <= named


def _of_rearrangement(case: Case, engines: Engines) -> Finding | None:
    """A line that should restate the one above it is suspect if one edit would make it do so."""
    typical = case.claim(*case.conventions, *case.typical)
    shown = engines.counterexample(typical)
    if shown is None or not case.sides[0] <= case.sides[1] | {name for tie in case.ties for name in tie.free}:
        return None
    if case.protection and case.protection.reach in (Reach.FIRM, Reach.MEANING):
        return None
    edit = _mending_edit(case, engines, {Slip.RELATION, Slip.SIGN, Slip.FACTOR}, case.typical)
    if case.task.role != Role.STEP and not edit and not case.protection and case.has_same_symbols:
        is_never = not typical.is_about_chance and not holds_somewhere(typical)
        return _suspect(shown, None) if is_never or case.is_assumed else None
    reason = (
        "it is not enough for the line above" if case.is_assumed else "it does not follow from the line above"
    )
    return _suspect(shown, edit, reason) if edit else None


def _mending_edit(
    case: Case, engines: Engines, slips: set[Slip], within: tuple[Term, ...] | list[Term] | None = None
) -> Repair | None:
    """The first small edit of the line as written under which it holds."""
    if within is None:
        within = (
            [h for h in case.typical if h.head == "gt" and not is_observed(h.args[0].name)]
            if case.line.head != "eq"
            else []
        )
    candidates = [edit for edit in edits(case.written) if edit.slip in slips]
    is_chance = case.claim().is_about_chance
    for edit in candidates[: MOST_CHANCE_EDITS if is_chance else None]:
        line = case.with_line(edit.line)
        claim = case.claim(*case.conventions, *within, line=line)
        if _is_empty(case, edit, line) or not engines.survives(claim):
            continue
        if case.other and not engines.survives(
            replace(case, is_assumed=not case.is_assumed).claim(*case.conventions, *within, line=line)
        ):
            continue
        verdict = engines.glance(claim).verdict
        if verdict in UPHELD:
            return Repair(f"holds with {edit.description}", Claim(edit.line, claim.given), verdict)
    return None


def _is_empty(case: Case, edit: Edit, line: Term) -> bool:
    """An edit that leaves nothing to say is no evidence of what was meant."""
    if case.other:
        return line == case.other
    if edit.slip == Slip.LETTER:
        left, right = ({part for part in subterms(side) if not part.args} for side in line.args)
        return (line.args[0].size == line.args[1].size and left == right) or bool(bounded_by(case.line))
    return edit.slip == Slip.SIGN and line.head != "eq" and "on the right" in edit.description
