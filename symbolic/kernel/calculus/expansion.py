"""The asymptotic series of a term as its variable nears a point from one side."""

from __future__ import annotations

import operator
from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from math import floor, prod

from flint import fmpq

from symbolic.kernel import normal
from symbolic.kernel.calculus.scale import UNIT, Constant, Scale, Unsure, as_monomial
from symbolic.kernel.calculus.series import Imprecise, Series, Undefined
from symbolic.kernel.derivative import derivative
from symbolic.kernel.domain import is_infinite
from symbolic.kernel.signs import SIGNS_OF, context_of
from symbolic.terms import INFINITY, ONE, PI, Term, as_term, call, num, replace, var

HALF = num("1/2")

DEFINITIONS: dict[str, Callable[..., Term]] = {
    **{head: meaning for head, meaning in normal.DEFINITIONS.items() if head != "Phi"},
    "sqrt": lambda u: u**HALF,
    "asin": lambda u: 2 * call("atan", u / (1 + call("sqrt", 1 - u**2))),
    "erfc": lambda u: 2 * call("Phi", -(call("sqrt", 2) * u)),
    "ceil": lambda u: -call("floor", -u),
    "binomial": lambda n, k: call("gamma", n + 1) / (call("gamma", k + 1) * call("gamma", n - k + 1)),
    "indicator": lambda condition: call("if", condition, 1, 0),
}


class Expansion:
    """Expands terms in x = point - 1/X (left), point + 1/X (right) or ±X, keeping `length` terms of each."""

    def __init__(self, scale: Scale, x: Term, point: Term, side: str, length: int) -> None:
        self.scale, self.x, self.length = scale, x, length
        self._known: dict[Term, Series] = {}
        self._at_infinity = point in (INFINITY, -INFINITY)
        if self._at_infinity:
            self._known[x] = Series(scale, [(as_monomial(0), Fraction(1 if point == INFINITY else -1))])
        else:
            step = scale.power(as_monomial(0), Fraction(-1)), Fraction(1 if side == "right" else -1)
            self._known[x] = Series(scale, [(UNIT, self._constant(point)), step])

    def of(self, term: Term) -> Series:
        if term not in self._known:
            self._known[term] = self._expand(term)
        return self._known[term]

    def holds(self, condition: Term) -> bool:
        """Whether a condition is true near the point. Raises Unsure unless it is settled there."""
        if condition.head in SIGNS_OF:
            left, right = condition.args
            return self.of(left - right).sign() in SIGNS_OF[condition.head]
        if condition.head in ("and", "or"):
            return (all if condition.head == "and" else any)(map(self.holds, condition.args))
        raise Unsure(f"{condition} is not settled near the point")

    def _constant(self, term: Term) -> Constant:
        if term.head == "limit" or is_infinite(term):
            raise Unsure(f"{term} may not be finite")
        return self.scale.constant(term)

    def _expand(self, term: Term) -> Series:
        if self.x.name not in term.free:
            return Series(self.scale, [(UNIT, self._constant(term))])
        if term.head in ("factorial", "binomial"):
            self._require_range(term)
        if term.head in DEFINITIONS:
            return self.of(DEFINITIONS[term.head](*term.args))
        match term:
            case Term("add" | "mul", args):
                return reduce(operator.add if term.head == "add" else operator.mul, map(self.of, args))
            case Term("neg", (u,)):
                return -self.of(u)
            case Term("div", (top, bottom)):
                return self.of(top) * self.of(bottom).power(Fraction(-1), self.length)
            case Term("pow", (base, exponent)):
                return self._power(base, exponent)
            case Term("exp", (u,)):
                return self.of(u).exp(self.length)
            case Term("log", (u,)):
                return self.of(u).log(self.length)
            case Term("abs", (u,)):
                return self._absolute(self.of(u))
            case Term("min" | "max", args):
                better = "lt" if term.head == "min" else "gt"
                return self.of(reduce(lambda a, b: a if self.holds(call(better, a, b)) else b, args))
            case Term("if", (condition, then, otherwise)):
                return self.of(then if self.holds(condition) else otherwise)
            case Term("kl", (p, q)):
                return self._kl(p, q)
            case Term("floor", (u,)):
                return self._floor(u)
            case Term("gamma", (u,)):
                return self._gamma(u)
            case Term("sin" | "cos" | "atan" | "Phi", (u,)):
                return self._bounded_function(term.head, u)
        raise Unsure(f"{term} has no known expansion")

    def _require_range(self, term: Term) -> None:
        """Only here do these agree with their definitions by gamma: binomial(n, -1) is 0."""
        n, *chosen = term.args
        for count in (*chosen, n - chosen[0]) if chosen else (n,):
            is_known = self.x.name not in count.free and self.scale.context.nonnegative(count)
            if not is_known and self.of(count).sign() < 0:
                raise (Unsure if chosen else Undefined)(f"{count} is negative in {term}")

    def _power(self, base: Term, exponent: Term) -> Series:
        if self.x.name not in exponent.free:
            return self.of(base).power(self._constant(exponent), self.length)
        sign = self.of(base).sign()
        if sign == 0 and self.of(exponent).sign() > 0:
            return Series(self.scale)
        if sign < 0 and self._at_infinity and context_of((call("integer", self.x),)).integer(exponent):
            return self.of((-base) ** exponent).size()  # a sequence such as (-1)^n
        if sign <= 0:
            # Where x^x has a negative base, it has a value at isolated points only.
            raise (Undefined if sign < 0 and exponent == self.x else Unsure)("the base is not positive")
        return self.of(call("exp", exponent * call("log", base)))

    def _absolute(self, series: Series) -> Series:
        try:
            return series * series.single(Fraction(series.sign()))
        except Unsure:
            top = series.largest()
        if top is None:
            return series
        # |a + b| = |a| + O(b), whatever the signs.
        rest = series - series.single(series.terms[top], top)
        return series.single(self.scale.constant(call("abs", series.terms[top])), top) + rest.size()

    def _kl(self, p: Term, q: Term) -> Series:
        cross = self.of(p * call("log", q) + (1 - p) * call("log", 1 - q))
        if self.x.name not in p.free and not self.scale.context.holds(call("gt", p * (1 - p), 0)):
            return self.of(call("kl", p, HALF) - call("log", 2)) - cross
        entropy = [self.of(u * call("log", u)) for u in (p, 1 - p) if self.of(u).sign()]
        return reduce(operator.add, entropy, -cross)

    def _floor(self, u: Term) -> Series:
        series = self.of(u)
        if series.infinite():
            return series + self.of(ONE).size()
        _, value, small = series.parts()
        if self.scale.context.integer(as_term(value)):
            return series.single(self.scale.plus(value, Fraction(-(small.sign() < 0))))
        if isinstance(value, Fraction):
            return series.single(Fraction(floor(value)))
        raise Unsure(f"{value} may be an integer")

    def _gamma(self, u: Term) -> Series:
        series = self.of(u)
        if series.sign() <= 0:
            raise Unsure("gamma is expanded at positive arguments only")
        if series.infinite():
            stirling = [Fraction(0)] * (2 * self.length)
            for j in range(2, 2 * self.length + 1, 2):
                stirling[j - 1] = Fraction(str(fmpq.bernoulli(j))) / (j * (j - 1))
            main = self.of((u - HALF) * call("log", u) - u + call("log", 2 * PI) / 2)
            return (main + self.of(1 / u).inside(stirling[: self.length])).exp(self.length)
        _, value, small = series.parts()
        if self.scale.sign(value) == 0:
            return self.of(call("gamma", u + 1) / u)
        return small.inside([self.scale.constant(call("gamma", value))])

    def _bounded_function(self, head: str, u: Term) -> Series:
        series = self.of(u)
        direction = series.infinite()
        if direction == 0:
            try:
                _, value, small = series.parts()
            except Imprecise:
                return self.of(ONE).size()
            return small.inside(self._taylor(head, as_term(value)))
        if head == "atan":
            return self.of(direction * PI / 2 - call("atan", 1 / u))
        if head == "Phi":
            mills = [Fraction((-1) ** j * prod(range(1, 2 * j, 2))) for j in range(self.length)]
            tail = self.of(call("phi", u) / u) * self.of(1 / u**2).inside(mills)
            return self.of(num(int(direction > 0))) - tail
        return self.of(ONE).size()

    def _taylor(self, head: str, centre: Term) -> list[Constant]:
        t = var("t")
        function, coefficients = call(head, t), []
        for j in range(self.length):
            coefficients.append(self.scale.constant(replace(function, {t: centre})))
            function = context_of(()).algebra.simplify(derivative(function, t) / (j + 1))
        return coefficients
