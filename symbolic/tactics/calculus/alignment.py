"""Bringing two ranges into line, and splitting a range where its body has a corner."""

from collections.abc import Iterator
from itertools import product

from symbolic.kernel.calculus.ranges import exchange_sums, reindex, same_range, split_range
from symbolic.kernel.calculus.steps import MIRRORED, is_infinite, opened
from symbolic.kernel.rule import Proof
from symbolic.kernel.rules.logic import cases
from symbolic.kernel.signs import context_of
from symbolic.tactics.calculus.session import Session
from symbolic.tactics.calculus.shapes import (
    RANGES,
    count_of,
    everywhere,
    inside,
    is_finite,
    outermost,
    simplified,
)
from symbolic.tactics.roots import roots
from symbolic.terms import INFINITY, ONE, Claim, Term, call, num, subterms


def _pairs(goal: Claim, others: list[Term]) -> Iterator[tuple[Term, Term]]:
    for first, second in product(outermost(goal.statement, RANGES), others):
        if first.head == second.head and first != second:
            yield first, second


def common_range(goal: Claim, session: Session) -> Proof | None:
    """Split the longer range at an end of the shorter."""
    context = context_of(goal.given)
    for longer, shorter in _pairs(goal, everywhere(goal, RANGES)):
        (low, high), (start, end) = longer.args[2:], shorter.args[2:]
        step = int(longer.head != "integral")
        for middle in (end, start if is_infinite(start) else start - step):
            if is_infinite(middle):
                continue
            before = [] if is_infinite(low) else [middle - low + step]
            after = [] if is_infinite(high) else [high - middle]
            lengths = [*before, *after]
            if not any(map(context.algebra.is_zero, lengths)) and all(
                session.holds(goal, call("ge", length, 0)) for length in lengths
            ):
                middle = simplified(middle, goal)
                return session.by(split_range, goal, longer, middle)
    return None


def moved_index(goal: Claim, session: Session) -> Proof | None:
    return session.once("reindex", lambda: next(filter(None, _reindexings(goal, session)), None))


def _reindexings(goal: Claim, session: Session) -> Iterator[Proof | None]:
    for moved, fixed in _pairs(goal, outermost(goal.statement, RANGES)):
        (low, high), (start, end) = moved.args[2:], fixed.args[2:]
        maps: list[tuple[Term, Term]] = []
        if (low, high) == (start, end) and not _mirrors(goal, moved, fixed):
            continue
        if is_finite(moved) and is_finite(fixed):
            ratio = count_of(moved, goal), count_of(fixed, goal)
            slope = simplified(ratio[0] / ratio[1], goal) if ratio[1] != num(0) else num(0)
            maps = [(slope, low - slope * start), (-slope, high + slope * start)]
        elif high == end == INFINITY and not is_infinite(low) and not is_infinite(start):
            maps = [(ONE, low - start)]
            maps += [(low / start, num(0))] if moved.head == "integral" and start != num(0) else []
        elif high == INFINITY and start == -INFINITY and not is_infinite(low) and not is_infinite(end):
            maps = [(-ONE, low + end)]
        for slope, offset in maps:
            slope, offset = simplified(slope, goal), simplified(offset, goal)
            if (slope, offset) != (ONE, num(0)):
                yield session.by(reindex, goal, moved, slope * moved.args[1] + offset, slope, offset)


def _mirrors(goal: Claim, first: Term, second: Term) -> bool:
    if not is_finite(first):
        return False
    index, body, within = inside(goal, first)
    return context_of(within.given).algebra.equal(body, opened(second, first.args[2] + first.args[3] - index))


def exchanged_order(goal: Claim, session: Session) -> Proof | None:
    nested = [s for s in outermost(goal.statement, ["sum"]) if len(outermost(s.args[0], ["sum"])) == 1]
    attempts = (_exchanged(goal, session, outer) for outer in nested)
    return session.once("exchange", lambda: next(filter(None, attempts), None))


def _exchanged(goal: Claim, session: Session, outer: Term) -> Proof | None:
    i, body, within = inside(goal, outer)
    [inner] = outermost(body, ["sum"])
    j, term, _ = inside(within, inner)
    if body == inner:
        return session.by(exchange_sums, goal, outer, i, j)
    factor = simplified(body / inner, within)
    if "sum" in factor.heads:
        return None
    nested = call("sum", call("sum", factor * term, j, *inner.args[2:]), i, *outer.args[2:])
    return session.by(
        same_range, goal, outer, nested, then=lambda rest: session.by(exchange_sums, rest, nested, i, j)
    )


def corners(goal: Claim, session: Session) -> Proof | None:
    for binder in outermost(goal.statement, ("sum", "integral")):
        low, high = binder.args[2:]
        for corner in _corners(goal, binder):
            step = int(binder.head == "sum")
            ends = [(low - step, corner)] * (not is_infinite(low)) + [(corner, high)] * (
                not is_infinite(high)
            )
            if any(context_of(goal.given).holds(call("ge", a, b)) for a, b in ends):
                continue
            doubtful = [call("lt", a, b) for a, b in ends if not session.holds(goal, call("le", a, b))]
            if doubtful:
                return session.by(cases, goal, doubtful[0]) if doubtful[0] not in goal.given else None
            return session.by(split_range, goal, binder, corner)
    return None


def _corners(goal: Claim, binder: Term) -> Iterator[Term]:
    """Where the two sides of an abs, a min, a max or a condition cross. For a sum, the last index before."""
    index, body, within = inside(goal, binder)
    for part in subterms(body):
        if index.name not in part.free or (part.head not in ("abs", "min", "max", *MIRRORED)):
            continue
        gap = part.args[0] - part.args[1] if len(part.args) > 1 else part.args[0]
        for root in zeros(gap, index, within):
            if binder.head == "integral":
                yield root
            else:
                yield simplified(call("floor", root), goal)
                yield simplified(call("ceil", root) - 1, goal)


def zeros(term: Term, x: Term, goal: Claim) -> list[Term]:
    context = context_of(goal.given)
    return roots(context.algebra.form(term), x, context)
