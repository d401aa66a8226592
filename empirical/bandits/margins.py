"""By how much a statement fails, when its quantities are known only to lie in spans."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from fractions import Fraction

from empirical.bandits.spans import Span
from empirical.bandits.values import Scope, Value, as_span, evaluate, relative_difference
from symbolic.terms import Term, call, negation
from symbolic.terms.vocabulary import RELATIONS

TOLERANCE = 1e-10  # far above the rounding of spans


@dataclass(frozen=True)
class Margin:
    """The excess of one side over the other, as a share of their sizes: above 0 the statement fails."""

    least: float
    most: float
    relation: Term  # the link that comes nearest to failing
    left: Span
    right: Span

    @property
    def fails(self) -> bool:
        return self.least > 0

    @property
    def holds(self) -> bool:
        return self.most <= 0


def margin(statement: Term, scope: Scope) -> Margin:
    match statement:
        case Term("and" | "or", parts):
            pick = max if statement.head == "and" else min
            margins = [margin(part, scope) for part in parts]
            return replace(pick(margins, key=lambda one: one.least), most=pick(one.most for one in margins))
        case Term("implies", (premise, conclusion)):
            return margin(call("or", negation(premise), conclusion), scope)
        case Term("not", (inner,)) if inner.head in (*RELATIONS, "and", "or"):
            return margin(negation(inner), scope)
    if statement.head not in RELATIONS:
        return margin(call("ge", call("indicator", statement), 1), scope)
    left, right = (evaluate(side, scope) for side in statement.args)
    rising, falling = (
        _excess(left, right, statement.head == "lt"),
        _excess(right, left, statement.head == "gt"),
    )
    least, most = rising if statement.head in ("le", "lt") else falling
    if statement.head in ("eq", "ne"):
        least, most = max(rising[0], falling[0]), max(rising[1], falling[1])
    if statement.head == "ne":
        least, most = TOLERANCE if isinstance(left, Fraction) and left == right else -1.0, -least
    return Margin(least, most, statement, as_span(left), as_span(right))


def _excess(small: Value, large: Value, strictly: bool) -> tuple[float, float]:
    if isinstance(small, Span) or isinstance(large, Span):
        small, large = as_span(small), as_span(large)
        return _share(small.low, large.high) - TOLERANCE, _share(small.high, large.low) - TOLERANCE
    if isinstance(small, Fraction) and isinstance(large, Fraction):
        excess = TOLERANCE if strictly and small == large else relative_difference(small, large)
    else:
        excess = relative_difference(small, large) - TOLERANCE
    return excess, excess


def _share(small: float, large: float) -> float:
    if math.isinf(small) or math.isinf(large):
        return 0.0 if small == large else math.copysign(1.0, small - large)
    return (small - large) / (abs(small) + abs(large) + 1e-240)
