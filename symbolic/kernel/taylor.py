"""Lower bounds from Taylor's theorem, which tighten much faster than plain intervals as a box shrinks."""

import operator
from collections.abc import Mapping
from functools import reduce
from typing import Any

from flint import arb, arb_series, fmpq

from symbolic.kernel import intervals as iv
from symbolic.kernel.intervals import INF, Interval
from symbolic.kernel.normal import DEFINITIONS
from symbolic.kernel.points import Evaluator, Unsure
from symbolic.terms import Term

ORDER = 7  # below flint's default cap on the length of a series
_ANALYTIC = frozenset(["exp", "log", "sqrt", "sin", "cos", "asin", "atan", "erfc", "gamma"])


class _Expansion:
    """Taylor coefficients in one variable. They are finite only if the term is analytic on all the balls."""

    def __init__(self, x: Term, balls: Mapping[str, arb], length: int) -> None:
        self.x, self.length = x, length
        self.constant = Evaluator(balls)
        self._found: dict[Term, Any] = {x: arb_series([balls[x.name], 1], prec=length)}

    def coefficients(self, term: Term) -> list[arb]:
        series = self(term)
        return [series[k] for k in range(self.length)]

    def __call__(self, term: Term) -> Any:
        if term not in self._found:
            if self.x.name in term.free:
                series = self._compute(term)
            else:
                series = arb_series([arb(self.constant(term))], prec=self.length)
            if series.prec < self.length or not all(c.is_finite() for c in series.coeffs()):
                raise Unsure
            self._found[term] = series
        return self._found[term]

    def _away_from_zero(self, term: Term) -> Any:
        if self(term)[0].contains(0):
            raise Unsure
        return self(term)

    def _compute(self, term: Term) -> Any:
        match term:
            case Term("add" | "mul" as head, args):
                return reduce(getattr(operator, head), map(self, args))
            case Term("neg", (u,)):
                return -self(u)
            case Term("div", (u, v)):
                return self(u) / self._away_from_zero(v)
            case Term("pow", (u, Term("num") as n)) if n.value.denominator == 1 and 0 < n.value <= 64:
                return reduce(operator.mul, [self(u)] * int(n.value))
            case Term("pow", (u, v)):
                return (self._away_from_zero(u).log() * self(v)).exp()
            case Term("abs", (u,)):
                return self(u) if self._away_from_zero(u)[0] > 0 else -self(u)
            case Term(head, (u,)) if head in _ANALYTIC:
                return getattr(
                    self._away_from_zero(u) if head in ("log", "sqrt", "gamma") else self(u), head
                )()
            case Term(head, (u,)) if head in DEFINITIONS:
                return self(DEFINITIONS[head](u))
        raise Unsure


def lower_bound(term: Term, box: Mapping[Term, Interval]) -> arb:
    """A number that the term is at least, on a box of all its variables; -inf if there is none to be had."""
    if not all(side.is_bounded for side in box.values()):
        return -INF
    balls = {x.name: side.low.union(side.high) for x, side in box.items()}
    centre = {name: ball.mid() for name, ball in balls.items()}
    radius = {name: ball.rad() for name, ball in balls.items()}
    try:
        if len(box) == 1:
            [x] = box
            return _on_an_interval(term, x, balls, centre, radius[x.name])
        slopes = [abs(_Expansion(x, balls, 2).coefficients(term)[1]) * radius[x.name] for x in box]
        return iv.down(Evaluator(centre)(term) - sum(slopes, arb(0)))
    except Unsure:
        return -INF


def _on_an_interval(term: Term, x: Term, balls: dict[str, arb], centre: dict[str, arb], radius: arb) -> arb:
    remainder = _Expansion(x, balls, ORDER).coefficients(term)[-1]
    value, *rest = [*_Expansion(x, centre, ORDER).coefficients(term)[:-1], remainder]
    for degree, coefficient in enumerate(rest, 1):
        harmless = degree % 2 == 0 and coefficient >= 0
        value -= fmpq(0) if harmless else abs(coefficient) * radius**degree
    return iv.down(value)
