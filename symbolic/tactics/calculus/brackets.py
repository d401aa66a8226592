"""Closed-form bounds on a sum, from the integral of its terms."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from symbolic.kernel.calculus.steps import between, defined, moved, opened
from symbolic.kernel.derivative import derivative
from symbolic.kernel.rule import Rejected
from symbolic.tactics.calculus.evaluation import evaluated
from symbolic.tactics.calculus.session import Session
from symbolic.tactics.calculus.shapes import RANGES, outermost, simplified, unused, with_ends
from symbolic.tactics.calculus.tidying import with_plain_body
from symbolic.terms import Claim, Term, call, replace, total

PEELED = (0, 1, 2, 3, 8)


class Bracket(NamedTuple):
    """With its first terms set apart, the rest of the sum is bounded by an integral."""

    peeled: int
    fact: Term  # the rest <= the integral, or >=
    bound: Term  # on the whole sum, in closed form if there is one


def integral_brackets(series: Term, goal: Claim, session: Session, relation: str) -> Iterator[Bracket]:
    x, (low, high) = unused(series.args[1].name, goal), series.args[2:]
    body = opened(series, x)
    try:
        slope = derivative(body, x)
    except Rejected:
        return
    for peeled, ahead in product(PEELED, (True, False)):
        first = simplified(low + peeled, goal)
        start = first if ahead else first - 1
        end = moved(high, 1) if ahead else high
        within = goal.assuming(*between(start, "lt", x, end))
        monotone = call("ge" if ahead == (relation == "le") else "le", slope, 0)
        if not all(session.plausible(within.asking(c)) for c in (monotone, *defined(body))):
            continue
        integral = call("integral", body, x, start, end)
        value = evaluated(integral, goal, session)
        if value or not integral.free or "integral" in goal.statement.heads:
            head = total(opened(series, simplified(low + j, goal)) for j in range(peeled))
            yield Bracket(
                peeled, call(relation, with_ends(series, first, high), integral), head + (value or integral)
            )


def brackets(term: Term, goal: Claim, session: Session) -> Iterator[tuple[Term, Term]]:
    """Likely lower and upper bounds, in closed form, on a term that holds sums or integrals."""
    plain = {b: with_plain_body(goal, session, b) for b in outermost(term, RANGES)}
    known = replace(term, {b: evaluated(tidied, goal, session) or tidied for b, tidied in plain.items()})
    match outermost(known, RANGES):
        case []:
            yield known, known
        case [series] if series.head == "sum":
            found = [next(integral_brackets(series, goal, session, side), None) for side in ("ge", "le")]
            bounds = [replace(known, {series: bracket.bound}) for bracket in found if bracket]
            if len(bounds) == 2:
                yield bounds[0], bounds[1]
                yield bounds[1], bounds[0]
