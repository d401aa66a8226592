"""What the form of a formula shows: where it is monotone, linear, or a power of one variable."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from fractions import Fraction

from empirical.bandits.spans import RISING, Span
from empirical.bandits.values import Scope, as_span, evaluate
from symbolic.terms import Term

Trend = int | None  # 1 never falls, -1 never rises, 0 is constant, None is not known


def _sign(span: Span) -> Trend:
    return 1 if span.low >= 0 else -1 if span.high <= 0 else None


def _times(*trends: Trend) -> Trend:
    if 0 in trends:
        return 0
    return None if None in trends else -1 if trends.count(-1) % 2 else 1


def _together(trends: Iterable[Trend]) -> Trend:
    moving = set(trends) - {0}
    return None if len(moving) > 1 else moving.pop() if moving else 0


def trend(term: Term, name: str, scope: Scope) -> Trend:
    """How a term moves with one variable, while each variable stays in its span."""
    if name not in term.free:
        return 0
    if term.head == "var":
        return 1
    if not as_span(evaluate(term, scope)).is_finite:
        return None
    trends = [trend(arg, name, scope) for arg in term.args]
    if term.head in ("add", "min", "max", *RISING):
        return _together(trends)
    if term.head == "neg":
        return _times(-1, trends[0])
    if term.head not in ("mul", "div", "pow"):
        return None
    ranges = [as_span(evaluate(arg, scope)) for arg in term.args]
    signs = [_sign(span) for span in ranges]
    if term.head == "pow":
        log_base = _sign(Span(ranges[0].low - 1, ranges[0].high - 1))
        return (
            _together([_times(trends[0], signs[1]), _times(trends[1], log_base)]) if signs[0] == 1 else None
        )
    if term.head == "div":
        trends[1] = _times(-1, trends[1])
    return _together(_times(own, *signs[:i], *signs[i + 1 :]) for i, own in enumerate(trends))


def degree(term: Term, name: str) -> Fraction | None:
    """The d for which the term is name^d times something free of that positive variable."""
    if name not in term.free:
        return Fraction(0)
    if term.head == "var":
        return Fraction(1)
    found = [degree(arg, name) for arg in term.args]
    degrees = [d for d in found if d is not None]
    if len(degrees) < len(found):
        return None
    match term:
        case Term("add" | "neg" | "min" | "max") if len(set(degrees)) == 1:
            return degrees[0]
        case Term("mul"):
            return sum(degrees, Fraction(0))
        case Term("div"):
            return degrees[0] - degrees[1]
        case Term("sqrt"):
            return degrees[0] / 2
        case Term("pow", (_, exponent)) if exponent.heads <= {"num", "neg", "div"}:
            return degrees[0] * evaluate(exponent, Scope({}))
    return None


def is_affine(term: Term, varies: Callable[[Term], bool]) -> bool:
    """Whether the term is a constant plus multiples of its atoms. `varies` tells what holds an atom."""
    moving = [arg for arg in term.args if varies(arg)]
    if not moving or term.head in ("pulls", "reward"):
        return True
    if term.head in ("add", "neg", "not", "indicator"):
        return all(is_affine(arg, varies) for arg in moving)
    if term.head == "mul" or (term.head in ("div", "sum", "sum_arms") and varies(term.args[0])):
        return len(moving) == 1 and is_affine(moving[0], varies)
    return False
