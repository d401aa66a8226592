"""The value of a term at a point, by mpmath, with sums, integrals, derivatives and limits."""

import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, TypeAlias

from mpmath import mp, mpf

from symbolic.numeric.estimates import (
    FUNCTIONS,
    OPERATIONS,
    Estimate,
    NoValue,
    Number,
    add,
    ceil,
    estimate,
    extreme,
    floor,
    minus,
    multiply,
    product,
    reciprocal,
    rounded,
    sign,
    through,
    total,
)
from symbolic.terms import INFINITY, Term

DIGITS = 50
MOST_DIGITS = 800
MOST_TERMS = 3000  # of a sum or a product that is computed term by term
SERIES_DIGITS = 30  # of infinite sums and integrals, where each digit is dear

Scope: TypeAlias = Mapping[str, Number]

_RELATIONS = {head: getattr(operator, head) for head in ("eq", "ne", "lt", "le", "gt", "ge")}


def evaluate(term: Term, point: Mapping[str, Term], digits: int = DIGITS) -> mpf:
    """The value, at whatever working precision gives it that many digits. Raises NoValue."""
    for working in _precisions(digits):
        with mp.workdps(working):
            try:
                found = estimate(_number(term, _scope(point)))
            except NoValue:
                if working >= MOST_DIGITS or _is_costly(term):
                    raise
                continue
            if found.error <= abs(found.value) * mpf(10) ** -digits or _is_costly(term):
                break
    return found.value if found.error < abs(found.value) else mpf(0)


def truth(condition: Term, point: Mapping[str, Term], digits: int = MOST_DIGITS) -> bool | None:
    """Whether the condition holds at the point; None if it is undefined there, or too close to call."""
    for working in _precisions(DIGITS):
        with mp.workdps(working):
            try:
                return _truth(condition, _scope(point))
            except NoValue:
                if working >= digits or _is_costly(condition):
                    break
    return None


def _precisions(digits: int) -> list[int]:
    return [digits + 10, *[more for more in (200, MOST_DIGITS) if more > digits + 10]]


def _is_costly(term: Term) -> bool:
    return not term.heads.isdisjoint(("oo", "integral", "sup", "inf"))


def _scope(point: Mapping[str, Term]) -> Scope:
    return {name: _number(value, {}) for name, value in point.items()}


def _number(term: Term, scope: Scope) -> Number:
    match term:
        case Term("num"):
            return term.value
        case Term("var") if term.name in scope:
            return scope[term.name]
        case Term(head, (x,)) if head in FUNCTIONS:
            return through(FUNCTIONS[head], _number(x, scope))
        case Term(head, args) if head in OPERATIONS:
            return OPERATIONS[head](*[_number(arg, scope) for arg in args])
        case Term("if", (condition, then, otherwise)):
            return _number(then if _truth(condition, scope) else otherwise, scope)
        case Term("indicator", (condition,)):
            return Fraction(_truth(condition, scope))
        case Term("sum", (_, _, _, high)) if high == INFINITY:
            return _series(term, scope)
        case Term("sum" | "product" | "max_over" | "min_over", (body, *_)):
            parts = [_number(body, inner) for inner in _members(term, scope)]
            if term.head in ("sum", "product"):
                return total(*parts) if term.head == "sum" else product(*parts)
            return extreme(max if term.head == "max_over" else min, *parts)
        case Term("integral"):
            return _integral(term, scope)
        case Term("derivative", (body, x)) if x.name in scope:
            return _derivative(body, x, scope)
        case Term("limit"):
            return _limit(term, scope)
    raise NoValue(f"mpmath has no value for {term}")


def _truth(condition: Term, scope: Scope) -> bool:
    match condition:
        case Term(head, (left, right)) if head in _RELATIONS:
            return bool(_RELATIONS[head](sign(minus(_number(left, scope), _number(right, scope))), 0))
        case Term("true" | "false"):
            return condition.head == "true"
        case Term("integer", (x,)):
            return floor(_number(x, scope)) == ceil(_number(x, scope))
        case Term("forall" | "exists", (body, *_)):
            parts = [_truth(body, inner) for inner in _members(condition, scope)]
            return all(parts) if condition.head == "forall" else any(parts)
        case Term("and" | "or" | "not" | "implies" | "iff", args):
            parts = [_truth(arg, scope) for arg in args]
            results = {"and": all(parts), "or": any(parts), "not": not parts[0]}
            return (results | {"implies": parts[0] <= parts[-1], "iff": parts[0] == parts[-1]})[
                condition.head
            ]
    raise NoValue(f"mpmath cannot decide {condition}")


def _members(binder: Term, scope: Scope) -> list[Scope]:
    _, index, low, high = binder.args
    first, last = int(ceil(_number(low, scope))), int(floor(_number(high, scope)))
    if last - first > MOST_TERMS:
        raise NoValue("too many terms")
    return [{**scope, index.name: Fraction(k)} for k in range(first, last + 1)]


def _agreed(values: list[Any], error: Any = 0) -> Estimate:
    """The value on which different methods agree to twelve digits, trusted to far fewer than they share."""
    found = [rounded(value).value for value in values]
    spread = max(found) - min(found) + error
    if spread > 1e-12 * abs(found[0]) or not found[0]:
        raise NoValue("two methods disagree")
    return Estimate(found[0], 1e4 * spread + abs(found[0]) * mpf(10) ** (8 - SERIES_DIGITS))


def _function(binder: Term, scope: Scope) -> Callable[[Any], mpf]:
    body, x = binder.args[:2]

    def at(value: Any) -> mpf:
        is_index = binder.head == "sum" and mp.isint(value) and abs(value) < 1e6
        found = _number(body, {**scope, x.name: Fraction(int(value)) if is_index else rounded(mpf(value))})
        found = estimate(found)
        if found.error > 1e-15 * max(1, abs(found.value)):
            raise NoValue("cancellation under a binder")
        return found.value

    return at


def _end(term: Term, scope: Scope) -> mpf:
    return {INFINITY: mp.inf, -INFINITY: -mp.inf}.get(term) or estimate(_number(term, scope)).value


def _series(term: Term, scope: Scope) -> Estimate:
    """Extrapolated twice, from its start and from far along it."""
    at, first = _function(term, scope), int(ceil(_number(term.args[2], scope)))
    with mp.workdps(SERIES_DIGITS):
        try:
            tails = [
                (skip, mp.nsum(at, [first + skip, mp.inf], maxterms=120, strict=True)) for skip in (0, 7)
            ]
        except (mp.NoConvergence, ZeroDivisionError) as error:
            raise NoValue("the series does not settle") from error
        values = [mp.fsum(at(first + k) for k in range(skip)) + tail for skip, tail in tails]
        # Extrapolation also gives values to divergent series, and misses a peak that lies far out.
        if any(abs(at(first + 2**k)) > 0.99 * abs(at(first + 100)) for k in range(8, 18, 3)):
            raise NoValue("the terms do not shrink")
        return _agreed(values)


def _integral(term: Term, scope: Scope) -> Estimate:
    """Computed twice, on different nodes."""
    at, low, high = _function(term, scope), _end(term.args[2], scope), _end(term.args[3], scope)
    if mp.isinf(low) or mp.isinf(high):
        anchor = next((end for end in (low, high) if mp.isfinite(end)), mpf(0))
        cut = anchor + (mpf(7) / 5 if max(low, high) == mp.inf else -mpf(7) / 5)
    else:
        cut = low + (high - low) * 3 / 7

    def inside(x: mpf) -> mpf:
        # The outermost nodes weigh nothing, and may be too near a singular end to evaluate.
        is_outermost = abs(x) > 1e9 or min(abs(x - low), abs(x - high)) < 1e-20 * abs(x)
        try:
            return at(x)
        except NoValue:
            if is_outermost:
                return mpf(0)
            raise

    with mp.workdps(SERIES_DIGITS):
        found = [mp.quad(inside, nodes, error=True, maxdegree=6) for nodes in ([low, high], [low, cut, high])]
        return _agreed([value for value, _ in found], max(error for _, error in found))


def _derivative(body: Term, x: Term, scope: Scope) -> Estimate:
    """Difference quotients from both sides, at unequal steps: at equal ones x^3 seems to rise at 0."""
    with mp.workprec(3 * mp.prec):
        at = scope[x.name]
        size = abs(estimate(at).value)
        step = Fraction(1, 10**40) / (2 ** -int(mp.mag(size)) if 0 < size < 0.5 else 1)
        here = _number(body, scope)
        sides = [
            estimate(multiply(minus(_number(body, {**scope, x.name: add(at, h)}), here), 1 / h))
            for h in (step, -2 * step)
        ]
        return _agreed([side.value for side in sides], max(side.error for side in sides))


def _limit(term: Term, scope: Scope) -> Estimate:
    """Values ever nearer to the point, at irrational steps so that no oscillation is sampled in phase."""
    body, x, point, side = term.args
    signs = {"left": [-1], "right": [1], "both": [-1, 1]}[side.name]
    with mp.workdps(MOST_DIGITS):
        steps = [rounded(mp.sqrt(k + 1) * mpf(10) ** k) for k in (16, 17, 19)]
        if point in (INFINITY, -INFINITY):
            near = [multiply(step, Fraction(1 if point == INFINITY else -1)) for step in steps]
        else:
            centre = _number(point, scope)
            near = [add(centre, multiply(reciprocal(s), Fraction(way))) for s in steps for way in signs]
        values = [estimate(_number(body, {**scope, x.name: value})) for value in reversed(near)]
        return _agreed([value.value for value in values], max(value.error for value in values))
