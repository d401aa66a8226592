"""Signs that a step fails only as it was read. Any one of them bars an accusation."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise

from bounds.judging.case import Case
from bounds.judging.engines import UPHELD, Engines
from bounds.judging.notation import MOMENTS
from bounds.judging.rounding import as_rounded
from bounds.reading.derivation.model import Reach
from symbolic.terms import Term, call, map_args, subterms, var
from symbolic.terms.vocabulary import BINDERS, RELATIONS


def may_be_misread(case: Case, engines: Engines) -> bool:
    signs = (
        _is_not_meant_exactly,
        _has_lost_its_chance,
        _has_lost_a_hypothesis,
        _is_an_assignment,
        _has_differentials,
    )
    return any(sign(case) for sign in signs) or _holds_in_another_base(case, engines)


def _is_not_meant_exactly(case: Case) -> bool:
    """An approximation, or a limit."""
    is_loose = case.protection is not None and case.protection.reach == Reach.LOOSE
    return is_loose or (case.line.head in RELATIONS and any(h.head == "tends" for h in case.given))


def _has_lost_its_chance(case: Case) -> bool:
    """Nobody asks for the probability of what is not random, or takes a moment from itself."""
    if not case.symbols.isdisjoint("EP"):
        return True  # an operator that was taken for a number
    for part in subterms(case.line):
        if part.head == "P" and part.free.isdisjoint(case.random) and not case.claim().is_about_bandits:
            return True  # P(j = 0), under the heading "Case j = 0"
        if part.head == "add" and part.args[0].head in MOMENTS and part.args[1:] == (-part.args[0],):
            return True  # E[X^2] - EX^2
    return False


def _has_lost_a_hypothesis(case: Case) -> bool:
    """The text ties its symbols together in a way that the engines were not told."""
    if any(f"({name})" in symbol for symbol in case.symbols for name in case.random & case.symbols):
        return True  # sigma(X) depends on X
    defined = {definition.args[0] for definition in case.task.definitions}
    return any(  # the sum W is independent of R, but W has been written out
        h.head == "independent" and len(h.free & case.written.free) > 1 and not defined.isdisjoint(h.args)
        for h in case.given
    )


def _is_an_assignment(case: Case) -> bool:
    """As `t = t + 1`; and `Δ = min Δa`, where a subscript has lost its underscore."""
    if case.line.head != "eq" or case.line.args[0].head != "var" or case.is_stated:
        return False
    symbol, value = case.line.args
    return (symbol in value.args and not case.other) or (value.head in BINDERS and symbol.name in value.free)


def _has_differentials(case: Case) -> bool:
    """In `du = 2x dx` the d is no factor."""
    if case.written.head != "eq":
        return False
    left, right = (
        {
            after
            for part in subterms(side)
            if part.head == "mul"
            for before, after in pairwise(part.args)
            if before == var("d") and after.head == "var"
        }
        for side in case.written.args
    )
    return bool(left and right) and left.isdisjoint(right)


def _holds_in_another_base(case: Case, engines: Engines) -> bool:
    if not case.task.says_log or case.other or case.line.head != "eq" or (case.is_stated and case.line.free):
        return False
    for line in (_in_base(case.line, base) for base in (2, 10)):
        rounded = as_rounded(replace(case, line=line), engines)
        if (rounded and rounded.verdict in UPHELD) or engines.survives(
            case.claim(*case.conventions, line=line)
        ):
            return True
    return False


def _in_base(term: Term, base: int) -> Term:
    inner = map_args(term, lambda arg: _in_base(arg, base))
    return inner / call("log", base) if term.head == "log" else inner
