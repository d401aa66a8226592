"""Limits, read off asymptotic series."""

from collections.abc import Callable
from fractions import Fraction
from typing import TypeVar

from symbolic.kernel.calculus.expansion import Expansion
from symbolic.kernel.calculus.scale import Monomial, Scale, Unsure, as_monomial
from symbolic.kernel.calculus.series import Imprecise, Undefined
from symbolic.kernel.calculus.steps import (
    MIRRORED,
    asked,
    defined,
    is_infinite,
    rewritten,
    sides,
)
from symbolic.kernel.rule import Rejected, require, rule
from symbolic.kernel.signs import SIGNS_OF, Context, context_of
from symbolic.terms import INFINITY, ZERO, Claim, Term, as_term

Answer = TypeVar("Answer")
LENGTHS = (1, 2, 4, 7, 12)


def limit_of(term: Term, x: Term, point: Term, side: str, context: Context) -> Term | None:
    """The limit for every value of the parameters: a finite term, INFINITY or -INFINITY. None if unsure."""
    try:
        return known_limit(term, x, point, side, context)
    except Rejected:
        return None


def known_limit(term: Term, x: Term, point: Term, side: str, context: Context) -> Term:
    """The same, raising Unsure. Of `both` sides, one where the term has no values does not count."""
    values = []
    for each in sides_of(point, side):
        try:
            values.append(near(x, point, each, context, lambda expansion: _value(expansion, term)))
        except Undefined:
            continue
    if not values or not same_value(values[0], values[-1], context):
        raise Unsure(f"{term} has no limit as {x} -> {point}")
    return values[0]


def sides_of(point: Term, side: str) -> list[str]:
    require(side in ("left", "right", "both"), f"{side} is not a side")
    if is_infinite(point):
        return ["left" if point == INFINITY else "right"]
    return ["left", "right"] if side == "both" else [side]


def same_value(first: Term, second: Term, context: Context) -> bool:
    if first == second or is_infinite(first) or is_infinite(second):
        return first == second
    return context.algebra.equal(first, second)


def near(x: Term, point: Term, side: str, context: Context, read: Callable[[Expansion], Answer]) -> Answer:
    """Read an answer from expansions at the point, which get longer until they show it."""
    scale = Scale(context)
    for length in LENGTHS:
        try:
            return read(Expansion(scale, x, point, side, length))
        except Imprecise:
            continue
    raise Unsure("too many terms cancel, or the function oscillates")


def _value(expansion: Expansion, term: Term) -> Term:
    series = expansion.of(term)
    if direction := series.infinite():
        return INFINITY if direction > 0 else -INFINITY
    return as_term(series.parts()[1])


def integrable_near(term: Term, x: Term, point: Term, side: str, context: Context) -> bool:
    """Whether the term is O(1/(X log^p X)) for some p > 1, where X is |x|, or 1/|x - point| with dx/dX."""

    def read(expansion: Expansion) -> bool:
        series = expansion.of(term if is_infinite(point) else term * (x - point) ** 2)
        if not all(_decays(expansion.scale, monomial) for monomial in series.terms):
            return False
        if not all(_decays(expansion.scale, monomial) for monomial in series.errors):
            raise Imprecise("the remainder is too large")
        return True

    return near(x, point, side, context, read)


def _decays(scale: Scale, monomial: Monomial) -> bool:
    x_log_x = frozenset({(1, Fraction(1)), (2, Fraction(1))})
    dominant = scale.dominant(scale.product(monomial, x_log_x))
    return (
        dominant is not None
        and dominant[1] < 0
        and scale.compare(as_monomial(dominant[0]), as_monomial(2)) >= 0
    )


def _evaluated(goal: Claim, limit: Term) -> Term:
    require(limit.head == "limit", f"{limit} is not a limit")
    body, x, point, side = limit.args
    return known_limit(body, x, point, side.name, context_of(goal.given))


@rule("calculus", "By asymptotic expansion, {0} = {1}.")
def limit_value(goal: Claim, limit: Term, value: Term) -> list[Claim]:
    require(same_value(_evaluated(goal, limit), value, context_of(goal.given)), f"the limit is not {value}")
    if not is_infinite(value):
        return [*asked(goal, defined(value)), rewritten(goal, limit, value)]
    relation, left, right = sides(goal, MIRRORED)
    if right == limit:
        relation, left, right = MIRRORED[relation], right, left
    require(left == limit, "an infinite limit must be a whole side")
    require(
        is_infinite(right) or right.heads.isdisjoint({"oo", "limit", "sup", "inf"}), "both may be infinite"
    )
    comparison = 0 if right == value else 1 if value == INFINITY else -1
    require(comparison in SIGNS_OF[relation], f"the limit is {value}")
    return []


@rule("calculus")
def limit_exists(goal: Claim) -> list[Claim]:
    require(goal.statement.head == "defined", "the goal must be that a limit exists")
    (limit,) = goal.statement.args
    require(not is_infinite(_evaluated(goal, limit)), "the limit is infinite")
    body, x, point, _ = limit.args
    # The expansion has checked every condition in which x occurs.
    return asked(goal, [*defined(point), *(need for need in defined(body) if x.name not in need.free)])


def end_value(term: Term, x: Term, end: Term, side: str, context: Context) -> Term:
    """The finite limit at an end of a range."""
    value = ZERO if term == ZERO else known_limit(term, x, end, side, context)
    require(not is_infinite(value), f"{term} is unbounded as {x} -> {end}")
    return value
