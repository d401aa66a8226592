"""Relations that say something about their symbols, rather than rewrite an expression.

They fail for most values, as all news does, and that is no mistake.
"""

from __future__ import annotations

from bounds.judging.case import Case
from bounds.judging.conventions import Kind
from bounds.judging.engines import Engines
from bounds.judging.missing import cancelled, total_of_one
from bounds.judging.notation import MOMENTS, is_observed
from bounds.reading.derivation.symbols import bounded_by
from symbolic.kernel.signs import context_of
from symbolic.terms import ONE, ZERO, Term, call, subterms, var

_CONSTANTS = frozenset("DGHLM")  # diameters, Lipschitz constants and sizes, which are never indicators


def is_announcement(case: Case, engines: Engines) -> bool:
    """`K <= T` is news about two symbols, unless something that was read ties them together."""
    if case.other:
        return False
    if _gives_a_moment(case) or _gives_an_open_value(case, engines):
        return True
    is_computed = any(definition.args[1].head != "num" for definition in case.task.definitions)
    return not case.task.is_in_chain and bool(bounded_by(case.written)) and not case.ties and not is_computed


def _gives_a_moment(case: Case) -> bool:
    """So is `E[X] = 0`, where nothing was said of the law of X but its range."""
    values = [side for side in case.sides if side.isdisjoint(case.random)]
    if len(values) == 2:
        return False
    said = [h for h in case.claim().given if h.free & case.random and h.head not in ("random", "event")]
    if case.line.head != "eq":
        return bool(values) and not said
    if not values:  # a variable that drops out may be known to be constant
        dropped = (case.sides[0] ^ case.sides[1]) & case.random
        return bool(said and dropped.difference(*[h.free for h in said]))
    return all(h.heads.isdisjoint({*MOMENTS, "distributed"}) for h in said)


def _gives_an_open_value(case: Case, engines: Engines) -> bool:
    """And `P(A or B) = 0.9`, where the hypotheses allow values on both sides of that number."""
    line = case.line
    if line.head != "eq" or line.args[0].head not in MOMENTS or line.args[1].free:
        return False
    if case.has_named_laws or case.task.is_in_chain:
        return False
    bounds = (case.claim(*case.conventions, line=call(head, *line.args)) for head in ("le", "ge"))
    return all(map(engines.counterexample, bounds))


def is_about_special_numbers(case: Case, engines: Engines) -> bool:
    """It may be right for an indicator, a symmetric array, unit variance, or shares that add up to one."""
    if ZERO in case.line.args and (case.line.head == "eq" or Kind.OTHER in case.kinds.values()):
        return True  # f(x) = 0 is more often solved than claimed, and x y <= 0 gives a sign
    if case.line.head != "eq":
        return False
    left, right = ({part for part in subterms(side) if part.head == "at"} for side in case.line.args)
    if any(call("at", part.args[0], *part.args[:0:-1]) in right - left for part in left):
        return True
    usual = case.claim(*case.conventions)
    if "sigma" in case.sides[0] - case.sides[1] and engines.survives(usual.replacing({var("sigma"): ONE})):
        return True
    capitals = [name for name in case.symbols if is_observed(name) and case.kinds.get(name) == Kind.OTHER]
    capitals = [name for name in capitals if name not in _CONSTANTS]
    return any(
        all(engines.survives(usual.replacing({var(name): value})) for value in (ZERO, ONE))
        for name in sorted(capitals)
    ) or any(engines.survives(usual.assuming(total)) for total in total_of_one(case))


def is_to_be_solved(case: Case) -> bool:
    """Nobody rewrites the `s` of `s = 1/4 + 3s²/4`, nor any other linear side, into something curved."""
    line = case.line
    return line.head == "eq" and _is_linear(line.args[0]) and not _is_linear(line.args[1])


def _is_linear(term: Term) -> bool:
    varying = [arg for arg in term.args if arg.free]
    is_scaled = term.head == "mul" or (term.head == "div" and not term.args[1].free)
    is_sum = term.head in ("add", "neg") or (is_scaled and len(varying) == 1)
    return not varying or (is_sum and all(map(_is_linear, varying)))


def puts_in_a_value(case: Case) -> bool:
    """An equation that replaces some of its moments by numbers, from a law that was not read."""
    if case.line.head != "eq" or any(h.free & case.random for h in (*case.ties, *case.conventions)):
        return False
    before, after = ({part for part in subterms(side) if part.head in MOMENTS} for side in case.line.args)
    left, right = cancelled(case.line, context_of(case.typical)).args
    return after < before or (case.has_same_symbols and left.free < right.free and bool(left.free))
