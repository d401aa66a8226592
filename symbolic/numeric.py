"""A second opinion on any real term, from mpmath. It shares no code with the kernel.

Every value carries an estimate of its error, so that cancellation shows as doubt and never as a
wrong sign. The estimate is careful, but it is no proof.
"""

import math
import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

from mpmath import mp, mpf

from symbolic.terms import INFINITY, Term

DIGITS = 50
MOST_DIGITS = 800
MOST_TERMS = 3000  # of a sum or a product that is computed term by term
LARGEST_EXACT_BITS = 20_000
SERIES_DIGITS = 30  # of infinite sums and integrals, where each digit is dear


class NoValue(Exception):
    """The term is undefined at the point, or mpmath cannot tell what its value is."""


@dataclass(frozen=True)
class Estimate:
    value: mpf
    error: mpf


Number: TypeAlias = Fraction | Estimate
Scope: TypeAlias = Mapping[str, Number]


def evaluate(term: Term, point: Mapping[str, Term], digits: int = DIGITS) -> mpf:
    """The value, at whatever working precision gives it that many digits. Raises NoValue."""
    for working in _precisions(digits):
        with mp.workdps(working):
            try:
                found = _estimate(_number(term, _scope(point)))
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


def _rounded(value: Any, error: Any = 0) -> Estimate:
    if not isinstance(value, mpf) or not mp.isfinite(value):
        raise NoValue("not a finite real number")
    return Estimate(value, error + abs(value) * mp.eps * 16)


def _estimate(number: Number) -> Estimate:
    return number if isinstance(number, Estimate) else _rounded(mpf(number.numerator) / number.denominator)


def _add(a: Number, b: Number) -> Number:
    if isinstance(a, Fraction) and isinstance(b, Fraction) and _bits(a) < LARGEST_EXACT_BITS:
        return a + b
    a, b = _estimate(a), _estimate(b)
    return _rounded(a.value + b.value, a.error + b.error)


def _multiply(a: Number, b: Number) -> Number:
    if isinstance(a, Fraction) and isinstance(b, Fraction) and _bits(a) < LARGEST_EXACT_BITS:
        return a * b
    a, b = _estimate(a), _estimate(b)
    return _rounded(a.value * b.value, abs(a.value) * b.error + abs(b.value) * a.error + a.error * b.error)


def _minus(a: Number, b: Number) -> Number:
    return _add(a, _multiply(Fraction(-1), b))


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _sign(number: Number) -> int:
    if isinstance(number, Fraction):
        return (number > 0) - (number < 0)
    if number.error and abs(number.value) <= 4 * number.error:
        raise NoValue("too close to call")
    return int(mp.sign(number.value))


def _through(function: Callable[[mpf], Any], number: Number) -> Estimate:
    """The function's value, and how far it moves over the doubt in its argument."""
    x = _estimate(number)
    if x.error > 1e-10 * max(1, abs(x.value)) or (function not in _TAME and abs(x.value) > 1e20):
        raise NoValue("the argument is too large or too doubtful")
    try:
        value, *others = [_rounded(function(x.value + shift * x.error)).value for shift in (0, -2, 2)]
    except (ZeroDivisionError, ValueError, OverflowError) as error:
        raise NoValue(str(error)) from error
    spread = max(abs(other - value) for other in others)
    if function in (mp.tan, mp.gamma, mp.factorial) and spread > 1e-10 * max(1, abs(value)):
        raise NoValue("too near a pole")
    return _rounded(value, spread)


def _reciprocal(number: Number) -> Number:
    if _sign(number) == 0:
        raise NoValue("division by zero")
    if isinstance(number, Fraction):
        return 1 / number
    return _rounded(1 / number.value, 2 * number.error / number.value**2)


def _power(base: Number, exponent: Number) -> Number:
    if isinstance(exponent, Fraction) and exponent.denominator == 1:
        if exponent < 0:
            return _reciprocal(_power(base, -exponent))
        if isinstance(base, Fraction) and (base in (0, 1, -1) or _bits(base) * exponent < LARGEST_EXACT_BITS):
            return base**exponent.numerator
        if exponent <= 8:
            return _fold(_multiply, [base] * exponent.numerator, Fraction(1))
        if _sign(base) < 0:
            return _multiply(
                Fraction(-1) ** (exponent.numerator % 2), _power(_minus(Fraction(0), base), exponent)
            )
    if _sign(base) == 0 and _sign(exponent) > 0:
        return Fraction(0)
    return _through(mp.exp, _multiply(exponent, _through(mp.log, base)))


def _fold(join: Callable[[Number, Number], Number], parts: list[Number], start: Number) -> Number:
    for part in parts:
        start = join(start, part)
    return start


def _absolute(number: Number) -> Number:
    return abs(number) if isinstance(number, Fraction) else Estimate(abs(number.value), number.error)


def _extreme(choose: Any, parts: list[Number]) -> Number:
    if not parts:
        raise NoValue("an empty range")
    if all(isinstance(part, Fraction) for part in parts):
        return choose(parts)
    estimates = [_estimate(part) for part in parts]
    return Estimate(choose(e.value for e in estimates), max(e.error for e in estimates))


def _floor(number: Number) -> Fraction:
    if isinstance(number, Fraction):
        return Fraction(math.floor(number))
    if number.error > 0.1:
        raise NoValue("too close to call")
    nearest = Fraction(int(mp.nint(number.value)))
    return nearest - (_sign(_minus(number, nearest)) < 0)


def _ceil(number: Number) -> Fraction:
    return -_floor(_minus(Fraction(0), number))


def _gamma(number: Number) -> Number:
    if isinstance(number, Fraction) and number.denominator == 1 and 1 <= number <= 1000:
        return Fraction(math.factorial(number.numerator - 1))
    return _through(mp.gamma, number)


def _binomial(n: Number, k: Number) -> Number:
    if isinstance(n, Fraction) and isinstance(k, Fraction) and n.denominator == k.denominator == 1 and n >= 0:
        if not 0 <= k <= n:
            return Fraction(0)
        if min(k, n - k) * _bits(n) < LARGEST_EXACT_BITS:
            return Fraction(math.comb(n.numerator, k.numerator))
    whole, part, rest = [_gamma(_add(x, Fraction(1))) for x in (n, k, _minus(n, k))]
    return _multiply(whole, _reciprocal(_multiply(part, rest)))


def _bernoulli_kl(p: Number, q: Number) -> Number:
    halves = [(p, q), (_minus(Fraction(1), p), _minus(Fraction(1), q))]
    if any(_sign(a) < 0 or _sign(b) <= 0 for a, b in halves):
        raise NoValue("kl needs probabilities")
    parts = [_multiply(a, _through(mp.log, _multiply(a, _reciprocal(b)))) for a, b in halves if _sign(a)]
    return _fold(_add, parts, Fraction(0))


_TAME = (mp.log, mp.sqrt, mp.atan, mp.asinh, mp.acosh)  # safe at arguments of any size
_SMOOTH = "exp log sqrt sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh erf erfc"
_FUNCTIONS = {name: getattr(mp, name) for name in _SMOOTH.split()} | {"Phi": mp.ncdf, "phi": mp.npdf}
_OPERATIONS: dict[str, Callable[..., Number]] = {
    "pi": lambda: _rounded(+mp.pi),
    "add": lambda first, *rest: _fold(_add, list(rest), first),
    "mul": lambda first, *rest: _fold(_multiply, list(rest), first),
    "neg": lambda x: _multiply(Fraction(-1), x),
    "div": lambda a, b: _multiply(a, _reciprocal(b)),
    "min": lambda *parts: _extreme(min, list(parts)),
    "max": lambda *parts: _extreme(max, list(parts)),
    "factorial": lambda n: _gamma(_add(n, Fraction(1))),
    "pow": _power, "abs": _absolute, "floor": _floor, "ceil": _ceil,
    "gamma": _gamma, "binomial": _binomial, "kl": _bernoulli_kl,
}  # fmt: skip
_RELATIONS = {head: getattr(operator, head) for head in ("eq", "ne", "lt", "le", "gt", "ge")}


def _number(term: Term, scope: Scope) -> Number:
    match term:
        case Term("num"):
            return term.value
        case Term("var") if term.name in scope:
            return scope[term.name]
        case Term(head, (x,)) if head in _FUNCTIONS:
            return _through(_FUNCTIONS[head], _number(x, scope))
        case Term(head, args) if head in _OPERATIONS:
            return _OPERATIONS[head](*[_number(arg, scope) for arg in args])
        case Term("if", (condition, then, otherwise)):
            return _number(then if _truth(condition, scope) else otherwise, scope)
        case Term("indicator", (condition,)):
            return Fraction(_truth(condition, scope))
        case Term("sum", (_, _, _, high)) if high == INFINITY:
            return _series(term, scope)
        case Term("sum" | "product" | "max_over" | "min_over", (body, *_)):
            parts = [_number(body, inner) for inner in _members(term, scope)]
            if term.head in ("sum", "product"):
                return _fold(_add if term.head == "sum" else _multiply, parts, Fraction(term.head != "sum"))
            return _extreme(max if term.head == "max_over" else min, parts)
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
            return bool(_RELATIONS[head](_sign(_minus(_number(left, scope), _number(right, scope))), 0))
        case Term("true" | "false"):
            return condition.head == "true"
        case Term("integer", (x,)):
            return _floor(_number(x, scope)) == _ceil(_number(x, scope))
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
    first, last = int(_ceil(_number(low, scope))), int(_floor(_number(high, scope)))
    if last - first > MOST_TERMS:
        raise NoValue("too many terms")
    return [{**scope, index.name: Fraction(k)} for k in range(first, last + 1)]


def _agreed(values: list[Any], error: Any = 0) -> Estimate:
    """The value on which different methods agree to twelve digits, trusted to far fewer than they share."""
    found = [_rounded(value).value for value in values]
    spread = max(found) - min(found) + error
    if spread > 1e-12 * abs(found[0]) or not found[0]:
        raise NoValue("two methods disagree")
    return Estimate(found[0], 1e4 * spread + abs(found[0]) * mpf(10) ** (8 - SERIES_DIGITS))


def _function(binder: Term, scope: Scope) -> Callable[[Any], mpf]:
    body, x = binder.args[:2]

    def at(value: Any) -> mpf:
        is_index = binder.head == "sum" and mp.isint(value) and abs(value) < 1e6
        found = _number(body, {**scope, x.name: Fraction(int(value)) if is_index else _rounded(mpf(value))})
        found = _estimate(found)
        if found.error > 1e-15 * max(1, abs(found.value)):
            raise NoValue("cancellation under a binder")
        return found.value

    return at


def _end(term: Term, scope: Scope) -> mpf:
    return {INFINITY: mp.inf, -INFINITY: -mp.inf}.get(term) or _estimate(_number(term, scope)).value


def _series(term: Term, scope: Scope) -> Estimate:
    """Extrapolated twice, from its start and from far along it."""
    at, first = _function(term, scope), int(_ceil(_number(term.args[2], scope)))
    with mp.workdps(SERIES_DIGITS):
        try:
            tails = [
                (skip, mp.nsum(at, [first + skip, mp.inf], maxterms=120, strict=True)) for skip in (0, 7)
            ]
        except (mp.NoConvergence, ZeroDivisionError) as error:
            raise NoValue("the series does not settle") from error
        values = [mp.fsum(at(first + k) for k in range(skip)) + tail for skip, tail in tails]
        # Extrapolation also gives values to divergent series, and misses a peak that lies far out.
        if any(abs(at(first + 2**k)) > abs(at(first + 100)) for k in range(8, 18, 3)):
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
    """Difference quotients from both sides."""
    with mp.workprec(3 * mp.prec):
        at = scope[x.name]
        size = abs(_estimate(at).value)
        step = Fraction(1, 10**40) / (2 ** -int(mp.mag(size)) if 0 < size < 0.5 else 1)
        here = _number(body, scope)
        sides = [
            _estimate(_multiply(_minus(_number(body, {**scope, x.name: _add(at, h)}), here), 1 / h))
            for h in (step, -step)
        ]
        return _agreed([side.value for side in sides], max(side.error for side in sides))


def _limit(term: Term, scope: Scope) -> Estimate:
    """Values ever nearer to the point, at irrational steps so that no oscillation is sampled in phase."""
    body, x, point, side = term.args
    signs = {"left": [-1], "right": [1], "both": [-1, 1]}[side.name]
    with mp.workdps(MOST_DIGITS):
        steps = [_rounded(mp.sqrt(k + 1) * mpf(10) ** k) for k in (16, 17, 19)]
        if point in (INFINITY, -INFINITY):
            near = [_multiply(step, Fraction(1 if point == INFINITY else -1)) for step in steps]
        else:
            centre = _number(point, scope)
            near = [_add(centre, _multiply(_reciprocal(s), Fraction(sign))) for s in steps for sign in signs]
        values = [_estimate(_number(body, {**scope, x.name: value})) for value in reversed(near)]
        return _agreed([value.value for value in values], max(value.error for value in values))
