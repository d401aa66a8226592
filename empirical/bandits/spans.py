"""Ranges of floats: what a formula can be when its inputs are known only to lie in intervals."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import special

_TIE = 1e-14  # floats this near, for their size, differ only by rounding


def snapped(values: Any, target: Any) -> Any:
    """The target in place of each value that only rounding parts from it, so that 3*0.1 <= 0.3."""
    return np.where(abs(values - target) <= np.minimum(_TIE * abs(target), 1e-3), target, values)


def _plus(a: float, b: float) -> float:
    return 0.0 if abs(a + b) <= min(_TIE * abs(b), 1e-3) else a + b


@dataclass(frozen=True, slots=True)
class Span:
    """Rounding is not directed: whoever compares spans leaves a tolerance. A condition lies in [0, 1]."""

    low: float
    high: float

    @property
    def is_finite(self) -> bool:
        return math.isfinite(self.low) and math.isfinite(self.high)

    def __add__(self, other: Span) -> Span:
        return hull([_plus(self.low, other.low), _plus(self.high, other.high)])

    def __neg__(self) -> Span:
        return Span(-self.high, -self.low)

    def __sub__(self, other: Span) -> Span:
        return self + -other

    def __mul__(self, other: Span) -> Span:
        return hull(
            [a * b if a and b else 0.0 for a in (self.low, self.high) for b in (other.low, other.high)]
        )

    def __truediv__(self, other: Span) -> Span:
        return ANYTHING if other.low <= 0 <= other.high else self * Span(1 / other.high, 1 / other.low)

    def __abs__(self) -> Span:
        return Span(max(self.low, -self.high, 0.0), max(-self.low, self.high))

    def __pow__(self, other: Span) -> Span:
        base = self
        if other.low == other.high and other.low.is_integer():
            if other.low < 0:
                return point(1) / self**-other
            base = self if other.low % 2 else abs(self)
        elif self.low < 0:
            return ANYTHING
        return hull(np.power.outer([base.low, base.high], [other.low, other.high]).ravel())


ANYTHING = Span(-math.inf, math.inf)


def point(value: float) -> Span:
    return Span(float(value), float(value))


def hull(values: Iterable[float]) -> Span:
    """The least span that holds the values. One that is undefined makes it anything."""
    ends = [float(value) for value in values]
    return ANYTHING if any(map(math.isnan, ends)) else Span(min(ends), max(ends))


def bernoulli_kl(p: np.ndarray, q: np.ndarray) -> np.ndarray:
    return special.rel_entr(p, q) + special.rel_entr(1 - p, 1 - q)


RISING: dict[str, Callable[..., np.ndarray]] = {
    "exp": np.exp,
    "log": np.log,
    "sqrt": np.sqrt,
    "floor": lambda x: np.floor(snapped(x, np.rint(x))),
    "ceil": lambda x: np.ceil(snapped(x, np.rint(x))),
    "atan": np.arctan,
    "sinh": np.sinh,
    "tanh": np.tanh,
    "erf": special.erf,
    "Phi": special.ndtr,
}


def apply(head: str, args: list[Span]) -> Span:
    """A function of spans. One that is not known here can be anything."""
    if head in RISING:
        return hull(RISING[head]([args[0].low, args[0].high]))
    if head in ("min", "max"):
        pick = min if head == "min" else max
        return Span(pick(arg.low for arg in args), pick(arg.high for arg in args))
    if head == "kl":
        p, q = (np.clip([arg.low, arg.high], 0, 1) for arg in args)
        corners = hull(bernoulli_kl(p[:, None], q).ravel())
        return Span(0.0, corners.high) if p[0] <= q[1] and q[0] <= p[1] else corners
    return ANYTHING


def compare(head: str, left: Span, right: Span) -> Span:
    """Whether a relation holds: surely not, perhaps, or surely."""
    if head in ("gt", "ge"):
        return compare("lt" if head == "gt" else "le", right, left)
    excess = left - right
    if head == "lt":
        return Span(float(excess.high < 0), float(excess.low < 0))
    if head == "le":
        return Span(float(excess.high <= 0), float(excess.low <= 0))
    equal = compare("le", left, right) * compare("le", right, left)
    return equal if head == "eq" else point(1) - equal
