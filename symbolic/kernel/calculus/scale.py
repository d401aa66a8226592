"""The scale against which functions of X are measured as X -> oo: products of exponentials, powers and logs.

A monomial is exp(c1*b1 + c2*b2 + ...), where each c is a constant and each base b tends to oo. A base is
another monomial, or an integer j that stands for the j-fold logarithm of X. So X^a is {1: a}, e^X is {0: 1}.
"""

from __future__ import annotations

from fractions import Fraction
from typing import TypeAlias

from symbolic.kernel.rule import Rejected
from symbolic.kernel.signs import Context
from symbolic.terms import Term, as_term, call

Constant: TypeAlias = Fraction | Term
Monomial: TypeAlias = frozenset[tuple["Base", Constant]]
Base: TypeAlias = "int | Monomial"

UNIT: Monomial = frozenset()
MOST_WORK = 60_000


class Unsure(Rejected):
    """No answer. If there is a `question`, knowing the sign of that constant would help."""

    def __init__(self, reason: str, question: Term | None = None) -> None:
        super().__init__(reason)
        self.question = question


def as_monomial(base: Base) -> Monomial:
    return frozenset({(base + 1, Fraction(1))}) if isinstance(base, int) else base


def as_base(monomial: Monomial) -> Base:
    match list(monomial):
        case [(int(depth), exponent)] if depth > 0 and exponent == 1:
            return depth - 1
    return monomial


class Scale:
    """Arithmetic and order of constants and monomials, under hypotheses on the parameters."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.algebra = context.algebra
        self._orders: dict[Monomial, int] = {UNIT: 0}
        self._work = 0

    def constant(self, term: Term) -> Constant:
        self._spend(10 * term.size)
        simple = term if term.head == "num" else self.algebra.simplify(term)
        return simple.value if simple.head == "num" else simple

    def plus(self, a: Constant, b: Constant) -> Constant:
        if isinstance(a, Fraction) and isinstance(b, Fraction):
            return a + b
        return b if a == 0 else a if b == 0 else self.constant(as_term(a) + b)

    def times(self, a: Constant, b: Constant) -> Constant:
        self._spend(1)
        if isinstance(a, Fraction) and isinstance(b, Fraction):
            return a * b
        return b if a == 1 else a if b == 1 else self.constant(as_term(a) * b)

    def sign(self, constant: Constant) -> int:
        if isinstance(constant, Fraction):
            return (constant > 0) - (constant < 0)
        if self.context.holds(call("gt", constant, 0)):
            return 1
        if self.context.holds(call("lt", constant, 0)):
            return -1
        if self.context.holds(call("eq", constant, 0)):
            return 0
        raise Unsure(f"the sign of {constant} is not known", constant)

    def product(self, first: Monomial, second: Monomial) -> Monomial:
        exponents = dict(first)
        for base, exponent in second:
            exponents[base] = self.plus(exponents.get(base, Fraction(0)), exponent)
        return frozenset(item for item in exponents.items() if item[1] != 0)

    def power(self, monomial: Monomial, exponent: Constant) -> Monomial:
        if exponent == 0:
            return UNIT
        return frozenset((base, self.times(old, exponent)) for base, old in monomial)

    def dominant(self, monomial: Monomial) -> tuple[Base, int] | None:
        """The base that decides the size of a monomial, with the sign of its exponent."""
        exponents = dict(monomial)
        while exponents:
            top, *others = exponents
            for base in others:
                top = base if self._outgrows(base, top) else top
            if sign := self.sign(exponents.pop(top)):
                return top, sign
        return None

    def order(self, monomial: Monomial) -> int:
        """1 if it tends to oo, -1 if it tends to 0, and 0 if it is 1."""
        if monomial not in self._orders:
            self._spend(1)
            dominant = self.dominant(monomial)
            self._orders[monomial] = dominant[1] if dominant else 0
        return self._orders[monomial]

    def compare(self, first: Monomial, second: Monomial) -> int:
        return 0 if first == second else self.order(self.product(first, self.power(second, Fraction(-1))))

    def surely_within(self, first: Monomial, second: Monomial) -> bool:
        """Whether first = O(second) for every value of the parameters."""
        try:
            return self.compare(first, second) <= 0
        except Unsure:
            return False

    def _outgrows(self, first: Base, second: Base) -> bool:
        if isinstance(first, int) and isinstance(second, int):
            return first < second
        if comparison := self.compare(as_monomial(first), as_monomial(second)):
            return comparison > 0
        raise Unsure("two rates of growth coincide")

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > MOST_WORK:
            raise Unsure("the expansion is too long")
