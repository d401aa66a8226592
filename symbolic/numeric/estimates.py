"""Numbers that know their own error: exact fractions while they last, then mpmath's with an estimate."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial, reduce
from typing import Any, TypeAlias

from mpmath import mp, mpf

LARGEST_EXACT_BITS = 20_000


class NoValue(Exception):
    """The term is undefined at the point, or mpmath cannot tell what its value is."""


@dataclass(frozen=True)
class Estimate:
    value: mpf
    error: mpf


Number: TypeAlias = Fraction | Estimate


def rounded(value: Any, error: Any = 0) -> Estimate:
    if not isinstance(value, mpf) or not mp.isfinite(value):
        raise NoValue("not a finite real number")
    return Estimate(value, error + abs(value) * mp.eps * 16)


def estimate(number: Number) -> Estimate:
    return number if isinstance(number, Estimate) else rounded(mpf(number.numerator) / number.denominator)


def add(a: Number, b: Number) -> Number:
    if isinstance(a, Fraction) and isinstance(b, Fraction) and _bits(a) < LARGEST_EXACT_BITS:
        return a + b
    a, b = estimate(a), estimate(b)
    return rounded(a.value + b.value, a.error + b.error)


def multiply(a: Number, b: Number) -> Number:
    if isinstance(a, Fraction) and isinstance(b, Fraction) and _bits(a) < LARGEST_EXACT_BITS:
        return a * b
    if a == 0 or b == 0:
        return Fraction(0)
    a, b = estimate(a), estimate(b)
    return rounded(a.value * b.value, abs(a.value) * b.error + abs(b.value) * a.error + a.error * b.error)


def total(*parts: Number) -> Number:
    start: Number = Fraction(0)
    return reduce(add, parts, start)


def product(*parts: Number) -> Number:
    start: Number = Fraction(1)
    return reduce(multiply, parts, start)


def minus(a: Number, b: Number) -> Number:
    return add(a, multiply(Fraction(-1), b))


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def sign(number: Number) -> int:
    if isinstance(number, Fraction):
        return (number > 0) - (number < 0)
    if number.error and abs(number.value) <= 4 * number.error:
        raise NoValue("too close to call")
    return int(mp.sign(number.value))


def _flat(function: Callable[[mpf], Any]) -> int:
    """Where the function may have a whole value, as exp has at 0 and log at 1."""
    return 1 if function in (mp.log, mp.acos, mp.acosh) else 0


def through(function: Callable[[mpf], Any], number: Number) -> Number:
    """The function's value, and how far it moves over the doubt in its argument."""
    if number == _flat(function) and function(_flat(function)) in (0, 1):
        return Fraction(int(function(_flat(function))))
    x = estimate(number)
    if x.error > 1e-10 * max(1, abs(x.value)) or (function not in _TAME and abs(x.value) > 1e20):
        raise NoValue("the argument is too large or too doubtful")
    try:
        value, *others = [rounded(function(x.value + shift * x.error)).value for shift in (0, -2, 2)]
    except (ZeroDivisionError, ValueError, OverflowError) as error:
        raise NoValue(str(error)) from error
    spread = max(abs(other - value) for other in others)
    if function == mp.tan and spread > 1e-10 * max(1, abs(value)):
        raise NoValue("too near a pole")
    return rounded(value, spread)


def reciprocal(number: Number) -> Number:
    if sign(number) == 0:
        raise NoValue("division by zero")
    if isinstance(number, Fraction):
        return 1 / number
    return rounded(1 / number.value, 2 * number.error / number.value**2)


def _power(base: Number, exponent: Number) -> Number:
    if isinstance(exponent, Fraction) and exponent.denominator == 1:
        if exponent < 0:
            return reciprocal(_power(base, -exponent))
        if isinstance(base, Fraction) and (base in (0, 1, -1) or _bits(base) * exponent < LARGEST_EXACT_BITS):
            return base**exponent.numerator
        if exponent <= 8:
            return product(*[base] * exponent.numerator)
        if sign(base) < 0:
            return multiply(
                Fraction(-1) ** (exponent.numerator % 2), _power(minus(Fraction(0), base), exponent)
            )
    if sign(base) == 0 and sign(exponent) > 0:
        return Fraction(0)
    return through(mp.exp, multiply(exponent, through(mp.log, base)))


def _absolute(number: Number) -> Number:
    return abs(number) if isinstance(number, Fraction) else Estimate(abs(number.value), number.error)


def extreme(choose: Any, *parts: Number) -> Number:
    if not parts:
        raise NoValue("an empty range")
    if all(isinstance(part, Fraction) for part in parts):
        return choose(parts)
    estimates = [estimate(part) for part in parts]
    return Estimate(choose(e.value for e in estimates), max(e.error for e in estimates))


def floor(number: Number) -> Fraction:
    if isinstance(number, Fraction):
        return Fraction(math.floor(number))
    if number.error > 0.1:
        raise NoValue("too close to call")
    nearest = Fraction(int(mp.nint(number.value)))
    return nearest - (sign(minus(number, nearest)) < 0)


def ceil(number: Number) -> Fraction:
    return -floor(minus(Fraction(0), number))


def _gamma(number: Number) -> Number:
    if isinstance(number, Fraction) and number.denominator == 1 and 1 <= number <= 1000:
        return Fraction(math.factorial(number.numerator - 1))
    if sign(number) <= 0:
        raise NoValue("gamma needs a positive argument")
    return through(mp.gamma, number)


def _binomial(n: Number, k: Number) -> Number:
    if isinstance(n, Fraction) and isinstance(k, Fraction) and n.denominator == k.denominator == 1 and n >= 0:
        if not 0 <= k <= n:
            return Fraction(0)
        if min(k, n - k) * _bits(n) < LARGEST_EXACT_BITS:
            return Fraction(math.comb(n.numerator, k.numerator))
    whole, part, rest = [_gamma(add(x, Fraction(1))) for x in (n, k, minus(n, k))]
    return multiply(whole, reciprocal(multiply(part, rest)))


def _bernoulli_kl(p: Number, q: Number) -> Number:
    halves = [(p, q), (minus(Fraction(1), p), minus(Fraction(1), q))]
    if any(sign(a) < 0 or sign(b) <= 0 for a, b in halves):
        raise NoValue("kl needs probabilities")
    parts = [multiply(a, through(mp.log, multiply(a, reciprocal(b)))) for a, b in halves if sign(a)]
    return total(*parts)


_TAME = (mp.log, mp.sqrt, mp.atan, mp.asinh, mp.acosh)  # safe at arguments of any size
_SMOOTH = "exp log sqrt sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh erf erfc"
FUNCTIONS = {name: getattr(mp, name) for name in _SMOOTH.split()} | {"Phi": mp.ncdf, "phi": mp.npdf}
OPERATIONS: dict[str, Callable[..., Number]] = {
    "pi": lambda: rounded(+mp.pi),
    "add": total,
    "mul": product,
    "neg": lambda x: multiply(Fraction(-1), x),
    "div": lambda a, b: multiply(a, reciprocal(b)),
    "min": partial(extreme, min),
    "max": partial(extreme, max),
    "factorial": lambda n: _gamma(add(n, Fraction(1))),
    "pow": _power, "abs": _absolute, "floor": floor, "ceil": ceil,
    "gamma": _gamma, "binomial": _binomial, "kl": _bernoulli_kl,
}  # fmt: skip
