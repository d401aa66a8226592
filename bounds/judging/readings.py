"""Doubt the reading first: other things that a failing line may mean. If one fits, nobody is accused."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from bounds.judging.case import Case
from bounds.judging.conventions import WHOLE
from bounds.judging.engines import UPHELD, Engines
from bounds.judging.obstacles import spoiling_description
from bounds.judging.rounding import as_rounded, has_rounded_inputs
from bounds.reading.derivation.caveats import stem
from bounds.reading.derivation.model import Reach
from bounds.reading.derivation.symbols import name_of
from bounds.reading.elaboration.raw import domain
from symbolic import terms
from symbolic.terms import ONE, ZERO, Claim, Term, call, map_args, subterms, var
from symbolic.terms.vocabulary import AVERAGES, BINDERS, ORDERS, RELATIONS

_LEVELS = frozenset([*"tsux", "lambda", "theta", "epsilon"])


def other_reading(case: Case, engines: Engines) -> str | None:
    """What else the line may mean, in words."""
    if caveat := case.unread(Reach.SIGN):
        return f"after “{caveat.words}” it may not be meant exactly"
    for fits, meaning in (
        (_is_a_limit, "it may be meant in the limit"),
        (_has_lost_its_chance, "a probability or a mean may have been misread"),
        (_has_lost_a_hypothesis, "the text ties its symbols in a way that was not read"),
        (_is_a_reported_value, "unread words may give its letters their values"),
        (has_rounded_inputs, "it holds if the values given above were rounded"),
        (_is_an_assignment, "it may be an assignment"),
        (_has_differentials, "its d may be a differential"),
        (_has_a_call, "a letter before a bracket may be a function"),
    ):
        if fits(case):
            return meaning
    if _holds_in_another_base(case, engines):
        return "it holds if log is to base 2 or 10"
    if _holds_by_another_parameter(case, engines):
        return "it holds if the law is given by its scale: a standard deviation, or a mean and no rate"
    if divisor := _unsigned_divisor(case, engines):
        return f"it holds if {divisor}, by which it divides, is positive"
    if case.line.head in RELATIONS and not case.other and not (case.is_stated and case.is_understood):
        for old, new in _unsaid_values(case):
            if engines.survives(case.claim(*case.conventions).replacing({old: new})):
                return f"it holds if {old} stands for {new}"
    return None


def _unsaid_values(case: Case) -> Iterator[tuple[Term, Term]]:
    """A letter on one side only may have drifted into another, or have a value that goes without saying."""
    if case.line.head != "eq" or case.random:
        return
    left, right = case.sides
    loose = [name for name in sorted(left ^ right) if name in case.kinds and case.kinds[name] not in WHOLE]
    for name in loose[:3]:
        yield from ((var(name), value) for value in (ONE, ZERO) if name not in case.ranged or value == ONE)
    if len(left - right) == len(right - left) == 1:
        yield var(min(right - left)), var(min(left - right))


def _is_a_limit(case: Case) -> bool:
    return case.line.head in RELATIONS and any(h.head == "tends" for h in case.given)


def _has_lost_its_chance(case: Case) -> bool:
    """Nobody asks for the probability of what is not random, or takes a moment from itself."""
    if not case.symbols.isdisjoint("EP"):
        return True  # an operator that was taken for a number
    if case.line.heads & AVERAGES and spoiling_description(case):
        return True  # what is described may be random, and was taken for a number
    for part in subterms(case.line):
        if part.head == "P" and part.free.isdisjoint(case.random) and not case.claim().is_about_bandits:
            return True  # P(j = 0), under the heading "Case j = 0"
        if part.head == "add" and part.args[0].head in AVERAGES and part.args[1:] == (-part.args[0],):
            return True  # E[X^2] - EX^2
    return False


def _has_lost_a_hypothesis(case: Case) -> bool:
    if any(f"({name})" in symbol for symbol in case.symbols for name in case.random & case.symbols):
        return True  # sigma(X) depends on X
    tails = [h for h in case.given if h.head in RELATIONS and h.args[0].head in AVERAGES]
    if any(h.args[0].free & h.args[1].free & _LEVELS & case.symbols for h in tails):
        return True  # P(X > t) <= exp(-t) is meant for every t
    defined = {name_of(definition.args[0]) for definition in case.task.definitions}
    return any(  # the sum W is independent of R, but W has been written out
        h.head == "independent" and len(h.free & case.written.free) > 1 and not defined.isdisjoint(h.free)
        for h in case.given
    )


def _is_a_reported_value(case: Case) -> bool:
    """After "the coin is fair", Var(X) = 1/4 is no identity in p."""
    is_a_value = case.written.head == "eq" and not case.written.args[1].free and not case.other
    is_worked_out = case.task.continues or not case.written.heads.isdisjoint(BINDERS)
    return is_a_value and bool(case.kinds) and not case.is_understood and not is_worked_out


def _is_an_assignment(case: Case) -> bool:
    """As `t = t + 1`; and `Δ = min Δa`, where a subscript has lost its underscore."""
    if case.written.head != "eq" or case.written.args[0].head not in ("var", "at", "apply") or case.other:
        return False
    symbol, value = case.written.args
    is_update = value.head == "add" and any(symbol in subterms(part) for part in value.args)
    is_shadowed = value.head in BINDERS and symbol.free <= value.free
    return (
        (is_update or is_shadowed) and not case.task.continues and not (case.is_stated and case.is_understood)
    )


def _has_differentials(case: Case) -> bool:
    """In `du = 2x dx` and in `du/dx` the d is no factor."""
    quotients = (part for part in subterms(case.written) if part.head == "div")
    for pair in (*quotients, *[case.written] * (case.written.head == "eq")):
        first, second = (
            {after for before, after in _factors(side) if before.label == "d" and after.head == "var"}
            for side in pair.args
        )
        if first and second and first.isdisjoint(second):
            return True
    return False


def _has_a_call(case: Case) -> bool:
    """As in `s <= s(1/2)`; or a new letter where no constant factor would stand, as in `e^Y θ(Y - t)`."""
    parts = Counter(subterms(case.written))
    said = frozenset[str]().union(*[h.free for h in (*case.task.given, *case.task.definitions)])
    late = {after for before, after in _factors(case.written) if not before.free.isdisjoint(case.random)}
    for letter, after in (pair for pair in _factors(case.written) if pair[0].head == "var"):
        is_named = letter in (*case.written.args, *[each.args[0] for each in case.task.definitions])
        if is_named and not after.free and f"{letter}*({after})" in str(case.written):
            return True
        is_new = parts[letter] == 1 and letter.name not in said and letter in late
        if is_new and after.head == "add" and not after.free.isdisjoint(case.random):
            return True
    return False


def _factors(term: Term) -> Iterator[tuple[Term, Term]]:
    """Each with the next."""
    return (pair for part in subterms(term) if part.head == "mul" for pair in pairwise(part.args))


def _holds_in_another_base(case: Case, engines: Engines) -> bool:
    if not case.task.says_log or case.other or (case.is_stated and case.is_understood and case.line.free):
        return False
    if case.line.head not in ("eq", "approx") and case.line.free:
        return False
    for line in (_in_base(case.line, base) for base in (2, 10)):
        rounded = as_rounded(replace(case, line=line), engines)
        if rounded and rounded.verdict in UPHELD:
            return True
        if line.head != "approx" and engines.survives(case.claim(*case.conventions, line=line)):
            return True
    return False


def _holds_by_another_parameter(case: Case, engines: Engines) -> bool:
    """Books differ on Exp(2) and N(0, σ). Some do on N(0, 2), where unread words may say so."""
    claim, others = case.claim(*case.conventions), {}
    is_open = case.task.has_a_bare_law or not case.is_understood
    for part in (part for hypothesis in claim.given for part in subterms(hypothesis) if is_open):
        match part:
            case Term("Exponential", (rate,)) if rate != ONE:
                others[part] = call(part.head, ONE / rate)
            case Term("Normal", (mean, Term("var" | "num") as scale)) if scale != ONE:
                if stem(str(scale)) == "sigma" or not case.is_understood:
                    others[part] = call(part.head, mean, scale**2)
    given = tuple(terms.replace(hypothesis, others) for hypothesis in claim.given)
    return bool(others) and engines.survives(Claim(claim.statement, given))


def _unsigned_divisor(case: Case, engines: Engines) -> Term | None:
    """Whoever divides by t, and has not said that it is not 0, has a range in mind that was not stated."""
    said = [h for h in case.given if len(h.free) == 1]
    divisors = (need.args[0] for need in domain(case.line) if need.head == "ne")
    for divisor in divisors if case.line.head in ORDERS else ():
        positive = call("gt", divisor, 0)
        is_unsigned = positive in case.positive and not any(h.free == divisor.free for h in said)
        if is_unsigned and engines.survives(case.claim(*case.conventions, positive)):
            return divisor
    return None


def _in_base(term: Term, base: int) -> Term:
    inner = map_args(term, lambda arg: _in_base(arg, base))
    return inner / call("log", base) if term.head == "log" else inner
