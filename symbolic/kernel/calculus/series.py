"""Asymptotic series with remainders: f = c1*m1 + c2*m2 + ... + O(e1) + O(e2) + ... as X -> oo.

Every operation keeps that statement true for each fixed value of the parameters, or raises Unsure.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import factorial

from symbolic.kernel.calculus.scale import UNIT, Constant, Monomial, Scale, Unsure, as_base, as_monomial
from symbolic.terms import as_term, call


class Imprecise(Unsure):
    """The answer is hidden in the remainder. More terms may show it."""


class Undefined(Unsure):
    """The function has no value near the point, on this side."""


class Series:
    def __init__(
        self, scale: Scale, terms: Iterable[tuple[Monomial, Constant]] = (), errors: Iterable[Monomial] = ()
    ) -> None:
        self.scale = scale
        self.errors: list[Monomial] = []
        for error in dict.fromkeys(errors):
            if not self._hidden(error):
                self.errors = [old for old in self.errors if not scale.surely_within(old, error)] + [error]
        gathered: dict[Monomial, Constant] = {}
        for monomial, coefficient in terms:
            if not self._hidden(monomial):
                gathered[monomial] = scale.plus(gathered.get(monomial, Fraction(0)), coefficient)
        self.terms = {monomial: coefficient for monomial, coefficient in gathered.items() if coefficient != 0}

    def _hidden(self, monomial: Monomial) -> bool:
        return any(self.scale.surely_within(monomial, error) for error in self.errors)

    def single(self, coefficient: Constant, monomial: Monomial = UNIT) -> Series:
        return Series(self.scale, [(monomial, coefficient)])

    def size(self) -> Series:
        """O(self)."""
        return Series(self.scale, (), [*self.terms, *self.errors])

    def __add__(self, other: Series) -> Series:
        return Series(self.scale, [*self.terms.items(), *other.terms.items()], self.errors + other.errors)

    def __neg__(self) -> Series:
        return self * self.single(Fraction(-1))

    def __sub__(self, other: Series) -> Series:
        return self + -other

    def __mul__(self, other: Series) -> Series:
        scale = self.scale
        errors = [scale.product(e, m) for e in self.errors for m in [*other.terms, *other.errors]]
        errors += [scale.product(e, m) for e in other.errors for m in self.terms]
        remainder = Series(scale, (), errors)
        terms = [
            (monomial, scale.times(a, b))
            for first, a in self.terms.items()
            for second, b in other.terms.items()
            if not remainder._hidden(monomial := scale.product(first, second))
        ]
        return Series(scale, terms, remainder.errors)

    def largest(self) -> Monomial | None:
        top = None
        for monomial in self.terms:
            comparison = 1 if top is None else self.scale.compare(monomial, top)
            top = monomial if comparison > 0 else top
        return top

    def leading(self) -> tuple[Constant, Monomial, Series] | None:
        """(c, m, small) such that this is c*m*(1 + small), where c is not 0. None if this is exactly 0."""
        scale, top = self.scale, self.largest()
        if top is None and not self.errors:
            return None
        if top is None or any(scale.compare(error, top) >= 0 for error in self.errors):
            raise Imprecise("the leading term is not known")
        # Under the hypotheses two monomials may be one function, as X^a and X^b are where a = b.
        merged = [(top if scale.compare(each, top) == 0 else each, c) for each, c in self.terms.items()]
        if len(dict(merged)) < len(merged):
            return Series(scale, merged, self.errors).leading()
        coefficient = self.terms[top]
        rest = Series(scale, [item for item in self.terms.items() if item[0] != top], self.errors)
        if not scale.context.nonzero(as_term(coefficient)) and scale.sign(coefficient) == 0:
            return rest.leading()
        inverse = self.single(scale.constant(1 / as_term(coefficient)), scale.power(top, Fraction(-1)))
        return coefficient, top, rest * inverse

    def sign(self) -> int:
        """The sign that the function has from some point on."""
        leading = self.leading()
        return self.scale.sign(leading[0]) if leading else 0

    def parts(self) -> tuple[Series, Constant, Series]:
        """The terms that tend to infinity, the constant term, and the rest, which tends to 0."""
        scale = self.scale
        if any(scale.order(error) >= 0 for error in self.errors):
            raise Imprecise("the remainder does not tend to 0")
        large, level, small = (
            [item for item in self.terms.items() if scale.order(item[0]) == order] for order in (1, 0, -1)
        )
        constant = Series(scale, [(UNIT, coefficient) for _, coefficient in level]).terms.get(
            UNIT, Fraction(0)
        )
        return Series(scale, large), constant, Series(scale, small, self.errors)

    def infinite(self) -> int:
        """1 or -1 if the function tends to oo or -oo, and 0 if it stays bounded."""
        scale = self.scale
        large = Series(
            scale,
            [item for item in self.terms.items() if scale.order(item[0]) > 0],
            [error for error in self.errors if scale.order(error) > 0],
        )
        return large.sign()

    def inside(self, coefficients: Sequence[Constant]) -> Series:
        """The power series with these first coefficients, at this series, which must tend to 0."""
        scale = self.scale
        errors = [scale.power(monomial, Fraction(len(coefficients))) for monomial in self.size().errors]
        result = remainder = Series(scale, (), errors)
        power = self.single(Fraction(1))
        for index, coefficient in enumerate(coefficients):
            power = power * self + remainder if index else power
            result = result + power * self.single(coefficient)
        return result

    def exp(self, length: int) -> Series:
        scale = self.scale
        if any(scale.order(error) >= 0 for error in self.errors):
            return self._roughly_exp()
        large, constant, small = self.parts()
        monomial = frozenset((as_base(base), coefficient) for base, coefficient in large.terms.items())
        front = self.single(scale.constant(call("exp", constant)), monomial)
        return front * small.inside([Fraction(1, factorial(j)) for j in range(length)])

    def _roughly_exp(self) -> Series:
        """exp(f) = O(exp(c*m/2)) if f ~ c*m tends to -oo, and O(1) if f is bounded."""
        direction, leading = self.infinite(), None
        if direction == 0:
            return Series(self.scale, (), [UNIT])
        if direction > 0 or (leading := self.leading()) is None:
            raise Imprecise("the exponent is not known closely enough")
        halved = self.scale.times(leading[0], Fraction(1, 2))
        return Series(self.scale, (), [frozenset({(as_base(leading[1]), halved)})])

    def log(self, length: int) -> Series:
        leading = self.leading()
        if leading is None or self.scale.sign(leading[0]) < 0:
            raise Undefined("the logarithm of what is not positive")
        coefficient, monomial, small = leading
        terms = [(as_monomial(base), exponent) for base, exponent in monomial]
        front = Series(self.scale, [*terms, (UNIT, self.scale.constant(call("log", coefficient)))])
        return front + small.inside([Fraction(0), *(Fraction((-1) ** (j + 1), j) for j in range(1, length))])

    def power(self, exponent: Constant, length: int) -> Series:
        scale = self.scale
        if isinstance(exponent, Fraction) and exponent.denominator == 1 and 0 <= exponent <= 12:
            result = self.single(Fraction(1))
            for _ in range(int(exponent)):
                result = result * self
            return result
        leading = self.leading()
        if leading is None:
            if scale.sign(exponent) < 0:
                raise Undefined("division by 0")
            return Series(scale) if scale.sign(exponent) else self.single(Fraction(1))
        coefficient, monomial, small = leading
        if not scale.context.integer(as_term(exponent)) and scale.sign(coefficient) < 0:
            raise (Undefined if isinstance(exponent, Fraction) else Unsure)("a power of a negative number")
        binomials: list[Constant] = [Fraction(1)]
        for j in range(1, length):
            step = scale.times(scale.plus(exponent, Fraction(1 - j)), Fraction(1, j))
            binomials.append(scale.times(binomials[-1], step))
        front = self.single(scale.constant(as_term(coefficient) ** exponent), scale.power(monomial, exponent))
        return front * small.inside(binomials)
