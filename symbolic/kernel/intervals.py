"""Interval arithmetic on exact endpoints. Arb is called only at endpoints: its wide balls are poor."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import NamedTuple

from flint import arb, fmpq

INF, NIL, UNIT = arb.pos_inf(), arb(0), arb(1)


def down(value: arb) -> arb:
    return value.lower() if value.is_finite() else -INF


def up(value: arb) -> arb:
    return value.upper() if value.is_finite() else INF


class Interval(NamedTuple):
    """Reals between two exact, perhaps infinite, ends. An open end is known not to be attained."""

    low: arb
    high: arb
    low_open: bool = False
    high_open: bool = False

    @property
    def is_positive(self) -> bool:
        return self.low > 0 or (self.low_open and self.low == 0)

    @property
    def is_negative(self) -> bool:
        return self.high < 0 or (self.high_open and self.high == 0)

    @property
    def is_empty(self) -> bool:
        return self.low > self.high or (self.low == self.high and (self.low_open or self.high_open))

    @property
    def is_bounded(self) -> bool:
        return self.low.is_finite() and self.high.is_finite()


REALS = Interval(-INF, INF, True, True)
POSITIVE = Interval(NIL, INF, True, True)
NONNEGATIVE = Interval(NIL, INF, False, True)


def around(value: arb) -> Interval:
    return Interval(down(value), up(value))


def exactly(value: Fraction | int) -> Interval:
    return around(arb(fmpq(value.numerator, value.denominator)))


def meet(a: Interval, b: Interval) -> Interval:
    left = a if a.low > b.low or (a.low_open and a.low == b.low) else b
    right = a if a.high < b.high or (a.high_open and a.high == b.high) else b
    return Interval(left.low, right.high, left.low_open, right.high_open)


def hull(a: Interval, b: Interval) -> Interval:
    left = a if a.low < b.low or (b.low_open and a.low == b.low) else b
    right = a if a.high > b.high or (b.high_open and a.high == b.high) else b
    return Interval(left.low, right.high, left.low_open, right.high_open)


def negate(a: Interval) -> Interval:
    return Interval(a.high.neg(exact=True), a.low.neg(exact=True), a.high_open, a.low_open)


def add(a: Interval, b: Interval) -> Interval:
    return Interval(
        down(a.low + b.low), up(a.high + b.high), a.low_open or b.low_open, a.high_open or b.high_open
    )


def _corner(x: arb, x_open: bool, y: arb, y_open: bool) -> Interval:
    if x.is_zero() or y.is_zero():
        is_open = not ((x.is_zero() and not x_open) or (y.is_zero() and not y_open))
        return Interval(NIL, NIL, is_open, is_open)
    value = x * y
    if not value.is_finite():
        end = INF if (x > 0) == (y > 0) else -INF
        return Interval(end, end, True, True)
    return Interval(value.lower(), value.upper(), x_open or y_open, x_open or y_open)


def multiply(a: Interval, b: Interval) -> Interval:
    ends = hull(
        _corner(a.low, a.low_open, b.low, b.low_open), _corner(a.high, a.high_open, b.high, b.high_open)
    )
    if a.low >= 0 and b.low >= 0:
        return ends
    mixed = hull(
        _corner(a.low, a.low_open, b.high, b.high_open), _corner(a.high, a.high_open, b.low, b.low_open)
    )
    return hull(ends, mixed)


def increasing(function: Callable[[arb], arb], a: Interval, domain: Interval, image: Interval) -> Interval:
    """A strictly increasing function from `domain` onto `image`, on the part of `a` where it is defined."""
    low, high = image.low, image.high
    low_open, high_open = image.low_open, image.high_open
    if domain.low < a.low < domain.high:
        low, low_open = down(function(a.low)), a.low_open
    if domain.low < a.high < domain.high:
        high, high_open = up(function(a.high)), a.high_open
    if a.low == domain.low and a.low_open:
        low_open = True
    if a.high == domain.high and a.high_open:
        high_open = True
    return meet(Interval(low, high, low_open, high_open), image)


def reciprocal(a: Interval) -> Interval:
    if a.low >= 0:
        return negate(increasing(lambda x: -1 / x, a, POSITIVE, negate(POSITIVE)))
    return negate(reciprocal(negate(a))) if a.high <= 0 else REALS


def absolute(a: Interval) -> Interval:
    if a.low >= 0:
        return a
    return negate(a) if a.high <= 0 else meet(hull(a, negate(a)), NONNEGATIVE)


def power(a: Interval, exponent: Fraction) -> Interval:
    if exponent <= 0:
        return reciprocal(power(a, -exponent)) if exponent else exactly(1)
    if exponent.denominator == 1 and exponent.numerator % 2:
        return increasing(lambda x: x**exponent.numerator, a, REALS, REALS)
    base = absolute(a) if exponent.denominator == 1 else a
    if base.high <= 0:
        return exactly(0)
    ratio = fmpq(exponent.numerator, exponent.denominator)
    return increasing(lambda x: x**ratio, base, NONNEGATIVE, NONNEGATIVE)


def maximum(parts: Iterable[Interval]) -> Interval:
    first, *rest = parts
    for other in rest:
        left, right = meet(first, other), hull(first, other)
        first = Interval(left.low, right.high, left.low_open, right.high_open)
    return first


def integers_in(a: Interval) -> Interval:
    """The smallest interval with the same integers."""
    if a.low.is_finite():
        a = meet(a, Interval(down(a.low.floor() + 1 if a.low_open else a.low.ceil()), INF))
    if a.high.is_finite():
        a = meet(a, Interval(-INF, up(a.high.ceil() - 1 if a.high_open else a.high.floor())))
    return a
