"""Whether a step that fails is a mistake: `refuted`, `suspect`, or neither."""

from __future__ import annotations

import re
from dataclasses import replace

from bounds.judging.blame_chance import blame_chance
from bounds.judging.case import Case
from bounds.judging.conventions import Kind
from bounds.judging.edits import Slip
from bounds.judging.engines import UPHELD, Engines
from bounds.judging.notation import MOMENTS, is_observed
from bounds.judging.rounding import as_rounded
from bounds.judging.suspicion import OF_LETTERS, at_typical_points, mending_edit, suspect
from bounds.reading.derivation.model import Reach, Role
from bounds.reading.derivation.symbols import bounded_by
from symbolic.counterexamples import find_point, holds_somewhere
from symbolic.evidence import Counterexample, Finding, Verdict
from symbolic.kernel.points import truth_at
from symbolic.terms import ONE, ZERO, Claim, Term, call, map_args, negation, var
from symbolic.terms.vocabulary import BINDERS, RELATIONS

_NOT_NUMBERS = re.compile("transpos|vector|matri")
_STRICT = {"le": "lt", "ge": "gt"}
_BY_CASES = frozenset(["abs", "max", "min", "if", "indicator", "floor", "ceil", "sign", *BINDERS])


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
    return (
        blame_chance(case, engines) if case.claim().is_about_chance else _of_numbers(case, failure, engines)
    )


def _may_mean_something_else(case: Case, engines: Engines) -> bool:
    """An approximation, a limit, an assignment such as `t = t + 1`, or logarithms to another base."""
    line = case.line
    if case.protection and case.protection.reach == Reach.LOOSE:
        return True
    if not case.symbols.isdisjoint("EP"):
        return True  # most likely an operator that was taken for a number
    if any(f"({name})" in symbol for symbol in case.symbols for name in case.random & case.symbols):
        return True  # sigma(X) depends on X, in a way that was not read
    if line.head in RELATIONS and any(h.head == "tends" for h in case.given):
        return True
    if line.head == "eq" and line.args[0].head == "var" and line.args[0] in line.args[1].args:
        return not case.is_stated and not case.other
    if line.head == "eq" and line.args[0].head == "var" and line.args[1].head in BINDERS:
        return line.args[0].name in line.args[1].free and not case.is_stated  # Δ = min Δa, for Δ_a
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
    if _gives_a_moment(case):
        return True
    return stands_alone and bool(bounded_by(case.written)) and not case.ties and not is_computed


def _gives_a_moment(case: Case) -> bool:
    """So is `E[X] = 0`, where nothing was said of the law of X but its range."""
    values = [side for side in case.sides if side.isdisjoint(case.random)]
    if case.other or len(values) == 2:
        return False
    said = [h for h in case.claim().given if h.free & case.random and h.head not in ("random", "event")]
    if case.line.head != "eq":
        return bool(values) and not said
    if not values:  # a variable that drops out may be known to be constant
        dropped = (case.sides[0] ^ case.sides[1]) & case.random
        return bool(said and dropped.difference(*[h.free for h in said]))
    return all(h.heads.isdisjoint({*MOMENTS, "distributed"}) for h in said)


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
    if shown is None or _could_be_an_equation(case) or _holds_for_an_indicator(case, engines):
        return None
    if holds_somewhere(typical):
        if case.protection or case.line.head == "eq":
            return None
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
    if edit or (case.has_same_symbols and not case.protection):
        return suspect(shown, edit)
    return (
        suspect(shown, None, "no values make it true") if never and _has_no_solution(case, engines) else None
    )


def _has_no_solution(case: Case, engines: Engines) -> bool:
    """An integral or a sum is given a value that it has for no choice of its symbols, whatever is assumed."""
    line = case.line
    if line.head != "eq" or case.protection or case.sides[1] or line.heads.isdisjoint(("integral", "sum")):
        return False
    return any(engines.survives(Claim(call(head, *line.args), case.implied)) for head in ("lt", "gt"))


def _only_touches(case: Case, engines: Engines) -> bool:
    """Whether the opposite bound always holds, as for p(1 - p) >= 1/4. But max(a, b) <= a says a >= b."""
    left, right = case.sides
    if not (left <= right or right <= left) or case.line.heads & _BY_CASES:
        return False
    opposite = Term(case.line.head, case.line.args[::-1])
    return engines.survives(case.claim(*case.conventions, line=opposite))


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


def _holds_for_an_indicator(case: Case, engines: Engines) -> bool:
    """`C(1 - C) = 0` is right if the capital is 0 or 1."""
    capitals = [name for name in case.symbols if is_observed(name) and case.kinds.get(name) == Kind.OTHER]
    usual = case.claim(*case.conventions)
    return case.line.head == "eq" and any(
        all(engines.survives(usual.replacing({var(name): value})) for value in (ZERO, ONE))
        for name in sorted(capitals)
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
