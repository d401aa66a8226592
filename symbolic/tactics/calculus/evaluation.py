"""Closed forms of sums and integrals."""

from collections.abc import Callable
from typing import NamedTuple

from symbolic.kernel.calculus.comparison import WEAKLY, antiderivative, telescope
from symbolic.kernel.calculus.facts import KNOWN, known_value
from symbolic.kernel.calculus.ranges import reindex, same_range, split_range, write_out
from symbolic.kernel.calculus.steps import is_infinite, moved, opened
from symbolic.kernel.rule import Proof, Rejected
from symbolic.kernel.rules.algebra import signs
from symbolic.kernel.rules.logic import rewrite, substitute
from symbolic.kernel.signs import context_of
from symbolic.tactics.calculus.antiderivatives import antiderivative_of
from symbolic.tactics.calculus.antidifferences import antidifference
from symbolic.tactics.calculus.session import Session, settled
from symbolic.tactics.calculus.shapes import (
    GAMMAS,
    RANGES,
    everywhere,
    inside,
    is_in_hypotheses,
    members_in,
    neat,
    outermost,
    simplified,
    with_ends,
)
from symbolic.tactics.calculus.textbook import recognise
from symbolic.terms import ONE, Claim, Term, call, num, replace, total, word

MOST_MISSING = 6


class Value(NamedTuple):
    term: Term
    prove: Callable[[Claim], Proof | None]  # of `binder = term`


def closed_forms(goal: Claim, session: Session) -> Proof | None:
    for binder in everywhere(goal, ("sum", "integral")):
        if value := value_of(binder, goal, session):
            in_given = is_in_hypotheses(goal, binder)
            proof = session.by(
                substitute if in_given else rewrite, goal, binder, value.term, lemma=value.prove
            )
            return settled(proof) if session.holds(goal, call("defined", value.term)) else proof
    return None


def evaluated(binder: Term, goal: Claim, session: Session) -> Term | None:
    """The closed form, if one is found, of a binder and of any binders inside it."""
    if binder.head == "product":
        return None
    index, body, within = inside(goal, binder)
    if nested := [inner for inner in outermost(body, RANGES) if index.name in inner.free]:
        values = {inner: value for inner in nested if (value := evaluated(inner, within, session))}
        if len(values) < len(nested):
            return None
        binder = call(binder.head, replace(body, values), index, *binder.args[2:])
    found = value_of(binder, goal, session)
    return found.term if found else None


def value_of(binder: Term, goal: Claim, session: Session) -> Value | None:
    try:
        return (
            _by_primitive(binder, goal, session)
            or _by_table(binder, goal, session)
            or _shifted(binder, goal, session)
        )
    except Rejected:
        return None


def _by_primitive(binder: Term, goal: Claim, session: Session) -> Value | None:
    index, body, within = inside(goal, binder)
    low, high = binder.args[2:]
    is_sum = binder.head == "sum"
    if is_sum and not body.heads.isdisjoint(GAMMAS) and _by_table(binder, goal, session):
        return None
    primitive = (antidifference if is_sum else antiderivative_of)(body, index, within.given)
    if primitive is None:
        return None
    primitive = neat(primitive)

    def at(end: Term, side: str) -> Term | None:
        if not is_infinite(end):
            value = replace(primitive, {index: end + 1 if is_sum and side == "left" else end})
            if is_sum or context_of(goal.given).holds(call("defined", value)):
                return value
        limit = session.limit(primitive, index, end, side, goal)
        return None if limit is None or is_infinite(limit) else limit

    last, first = at(high, "left"), at(low, "right")
    if last is None or first is None:
        return None
    rule = telescope if is_sum else antiderivative
    return Value(
        simplified(last - first, goal),
        lambda lemma: session.by(rule, lemma, index, low, high, primitive, WEAKLY),
    )


def _by_table(binder: Term, goal: Claim, session: Session) -> Value | None:
    index, body, within = inside(goal, binder)
    if members_in(body, index):
        return None
    match = recognise(binder.head, body, index, binder.args[3], context_of(within.given))
    if match is None:
        return None
    name, parameters = match
    _, standard, start, end, value, _ = KNOWN[name](index, *parameters)
    missing = simplified(binder.args[2] - start, goal)
    if missing.head != "num" or missing.value not in range(MOST_MISSING if binder.head == "sum" else 1):
        return None

    def by_table(lemma: Claim, full: Term) -> Proof | None:
        return session.by(known_value, lemma, full, word(name), index, *parameters)

    if not missing.value:
        return Value(simplified(value, goal), lambda lemma: by_table(lemma, binder))
    full, last = call("sum", standard, index, start, end), num(start.value + missing.value - 1)
    head = total(opened(full, num(start.value + j)) for j in range(int(missing.value)))
    tail = with_ends(full, moved(last, 1), end)

    def tail_is_the_rest(lemma: Claim) -> Proof | None:
        def written(split: Claim) -> Proof | None:
            first = with_ends(full, start, last)
            return session.by(write_out, split, first, missing, then=lambda plain: session.by(signs, plain))

        return session.by(split_range, lemma, full, last, then=written)

    def from_full(lemma: Claim) -> Proof | None:
        return session.by(
            rewrite, lemma, tail, full - head, lemma=tail_is_the_rest, then=lambda g: by_table(g, full)
        )

    return Value(
        simplified(value - head, goal),
        lambda lemma: session.by(same_range, lemma, binder, tail, then=from_full),
    )


def _shifted(binder: Term, goal: Claim, session: Session) -> Value | None:
    """A series such as that of 1/(k + 1)^2 is in the table once its index is moved."""
    if binder.head != "sum" or not is_infinite(binder.args[3]) or binder.args[1].name in binder.free:
        return None
    index = binder.args[1]
    for offset in map(num, (-1, 1, -2)):
        image = ONE * index + offset
        shifted = call(
            "sum", opened(binder, image), index, simplified(binder.args[2] - offset, goal), binder.args[3]
        )
        if value := _by_table(shifted, goal, session):
            arguments, then = (binder, image, ONE, offset), value.prove
            return Value(value.term, lambda lemma: session.by(reindex, lemma, *arguments, then=then))  # noqa: B023
    return None
