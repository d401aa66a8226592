"""Turn a position from 0 to 99 into a short number in a range, dense where bounds tend to fail."""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction

LAST = 99


@dataclass(frozen=True)
class Range:
    low: Fraction | None = None
    high: Fraction | None = None
    low_open: bool = False
    high_open: bool = False

    def above(self, low: Fraction, strictly: bool) -> Range:
        if self.low is not None and (low, strictly) <= (self.low, self.low_open):
            return self
        return Range(low, self.high, strictly, self.high_open)

    def below(self, high: Fraction, strictly: bool) -> Range:
        if self.high is not None and (high, not strictly) >= (self.high, not self.high_open):
            return self
        return Range(self.low, high, self.low_open, strictly)


def shortest(value: float, tolerance: float) -> Fraction:
    """The number of fewest digits that is this near."""
    texts = (f"{value:.{digits}e}" for digits in range(17))
    return Fraction(next(text for text in texts if abs(float(text) - value) <= tolerance))


def real_at(position: int, span: Range, smallest: float) -> Fraction:
    """`smallest` is how near to come to the lower end of a bounded range."""
    low, high, share = span.low, span.high, position / LAST
    if low is not None and ((position == 0 and not span.low_open) or (high is not None and high <= low)):
        return low
    if high is not None and position == LAST and not span.high_open:
        return high
    if low is None and high is None:
        size = 10 ** (6 * abs(2 * share - 1) - 3)
        return Fraction(0) if position == LAST // 2 else shortest(math.copysign(size, share - 0.5), size / 25)
    if high is None and low is not None:
        return _near(low, max(1.0, abs(float(low))) * 10 ** (6 * share - 3))
    assert high is not None
    if low is None:
        return _near(high, -max(1.0, abs(float(high))) * 10 ** (3 - 6 * share))
    width = float(high - low)
    if share < 0.45:
        decades = max(math.log10(width / smallest) - 1, 0.5)
        return _near(low, width * 10 ** (-1 - decades * (1 - share / 0.45) ** (1 + (decades > 4))))
    part = 0.1 + 2 * (share - 0.45) if share < 0.85 else 1 - 10 ** (-1 - (share - 0.85) / 0.075)
    return _near(low, width * part) if part < 0.5 else _near(high, width * (part - 1))


def _near(end: Fraction, distance: float) -> Fraction:
    return shortest(float(end) + distance, abs(distance) / 25)


def integer_at(position: int, span: Range, largest: float, skew: float = 1.0) -> Fraction:
    """Evenly on a logarithmic scale up to about `largest`. A skew above 1 favours the small."""
    if span.low is None:
        return Fraction(math.floor(real_at(position, span, 1.0)))
    low = math.floor(span.low) + 1 if span.low_open else math.ceil(span.low)
    high = max(largest, 10.0 * low)
    if span.high is not None:
        end = math.ceil(span.high) - 1 if span.high_open else math.floor(span.high)
        high = end if end <= 1000 * high else high
    if high - low < 10:
        return Fraction(low + position * max(int(high) - low + 1, 1) // (LAST + 1))
    shift = max(1 - low, 0)
    value = (low + shift) * ((high + shift) / (low + shift)) ** ((position / LAST) ** skew) - shift
    short = shortest(value, min(abs(value) / 25, value - low, max(high - value, 0)) + 1e-9 * abs(value))
    return Fraction(min(max(round(short), low), int(high)))


def simpler(value: Fraction, *, integer: bool) -> list[Fraction]:
    """A ladder from the simplest number up to this one."""
    if value <= 0:
        return [Fraction(0), value] if value else [value]
    decade = math.floor(math.log10(value))
    if integer:
        rungs = [Fraction(n) for n in (1, 2, 3, 5)] + [Fraction(10) ** n for n in range(1, decade + 1)]
        rungs = [rung for rung in rungs if rung < value]
    else:
        way = 1 if decade >= 0 else -1
        powers = [Fraction(10) ** n for n in range(way, decade + 1 + way, way)]
        rungs = [Fraction(1), Fraction(1, 2), *powers[:8]]
    return [
        *dict.fromkeys(rung for rung in [*rungs, Fraction(f"{float(value):.0e}")] if rung != value),
        value,
    ]
