"""A term as a sum of products of the factors that vary, with coefficients that do not.

What varies is the outcome, under E, or the index, under a sum. Either way, linearity acts on this form.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import reduce
from typing import TypeAlias

from symbolic.kernel.probability.space import Space
from symbolic.kernel.probability.syntax import canonical, conditions_of, spelling, unrolled
from symbolic.kernel.rule import require
from symbolic.terms import ONE, ZERO, Term, call, num, product, total

Monomial: TypeAlias = tuple[Term, ...]
Polynomial: TypeAlias = dict[Monomial, Term]

MOST_MONOMIALS = 300
HIGHEST_POWER = 8


def written(polynomial: Polynomial) -> Term:
    return total(product([coefficient, *monomial]) for monomial, coefficient in polynomial.items())


def exponential(rate: Term, base: Term) -> Term:
    """Every exponential factor has this shape, so that rates can be added."""
    return call("exp", call("mul", rate, base))


def rate_and_base(factor: Term) -> tuple[Term, Term] | None:
    match factor:
        case Term("exp", (Term("mul", (rate, base)),)):
            return rate, base
    return None


class Expansion:
    def __init__(self, space: Space, varies: Callable[[Term], bool], *, powers: bool = True) -> None:
        self.space = space
        self.varies = varies
        self.powers = powers  # whether (a + b)^2 is multiplied out
        self._open: set[Term] = set()  # factors whose simplified forms are being expanded
        self._found: dict[Term, Polynomial] = {}

    def __call__(self, term: Term) -> Polynomial:
        if self._open:
            return self._expanded(term)
        if term not in self._found:
            self._found[term] = self._expanded(term)
        return dict(self._found[term])

    def _expanded(self, term: Term) -> Polynomial:
        if not self.varies(term):
            return self.collect([((), term)])
        match term:
            case Term("add", parts):
                return self.add(*map(self, parts))
            case Term("neg", (inner,)):
                return self.scale(self(inner), num(-1))
            case Term("mul", parts):
                return self.multiply(*map(self, parts))
            case Term("div", (top, bottom)):
                return self.multiply(self(top), self._reciprocal(bottom))
            case Term("pow", (base, exponent)):
                return self._power(term, base, exponent)
            case Term("exp", (inner,)):
                return self._exponential(inner)
        return self.factor(term)

    def factor(self, term: Term) -> Polynomial:
        """Anything but arithmetic is one factor, unless it simplifies to arithmetic."""
        simple = self.space.simplify(term)
        if simple.head == term.head and self.varies(simple):
            return {(canonical(simple),): ONE}
        if term in self._open or len(self._open) > 3:
            return {(canonical(term),): ONE}
        self._open.add(term)
        try:
            return self(simple)
        finally:
            self._open.remove(term)

    def _reciprocal(self, term: Term) -> Polynomial:
        if not self.varies(term):
            return {(): 1 / term}
        match list(self(term).items()):
            case [(monomial, coefficient)]:
                inverses: list[Polynomial] = [
                    self(call("exp", -f.args[0])) if f.head == "exp" else {(f**-1,): ONE} for f in monomial
                ]
                return self.scale(self.multiply(*inverses), 1 / coefficient)
        return {(canonical(self.space.simplify(term)) ** -1,): ONE}

    def _power(self, term: Term, base: Term, exponent: Term) -> Polynomial:
        if base.head == "exp":
            return self._exponential(base.args[0] * exponent)
        if not self.varies(base) and self.space.context.positive(base):
            return self._exponential(call("log", base) * exponent)
        if (
            exponent.head == "num"
            and exponent.value.denominator == 1
            and abs(exponent.value) <= HIGHEST_POWER
        ):
            if base.head == "abs" and exponent.value % 2 == 0:
                return self(base.args[0] ** exponent)
            if self.powers:
                unit = self(base) if exponent.value >= 0 else self._reciprocal(base)
                return self.multiply(*[unit] * abs(int(exponent.value)))
        simple = self.space.simplify(base)
        return {(canonical(call("pow", simple, self.space.simplify(exponent))),): ONE}

    def _exponential(self, exponent: Term) -> Polynomial:
        parts = self(exponent)
        constant = call("exp", parts.pop((), ZERO))
        logs = [m for m in parts if len(m) == 1 and m[0].head == "log" and "exp" not in m[0].heads]
        powers = [self(m[0].args[0] ** parts.pop(m)) for m in logs if self.varies(m[0].args[0])]
        rest = self.collect([(self.merge([exponential(c, product(m)) for m, c in parts.items()]), constant)])
        return self.multiply(rest, *powers)

    def collect(self, parts: Iterable[tuple[Monomial, Term]]) -> Polynomial:
        gathered: dict[Monomial, list[Term]] = {}
        for monomial, coefficient in parts:
            gathered.setdefault(monomial, []).append(coefficient)
        require(len(gathered) <= MOST_MONOMIALS, f"it expands to more than {MOST_MONOMIALS} terms")
        summed = {monomial: self.space.simplify(total(parts)) for monomial, parts in gathered.items()}
        return {monomial: coefficient for monomial, coefficient in summed.items() if coefficient != ZERO}

    def add(self, *polynomials: Polynomial) -> Polynomial:
        return self.collect(part for polynomial in polynomials for part in polynomial.items())

    def scale(self, polynomial: Polynomial, factor: Term) -> Polynomial:
        return self.collect((monomial, factor * coefficient) for monomial, coefficient in polynomial.items())

    def multiply(self, *polynomials: Polynomial) -> Polynomial:
        def times(first: Polynomial, second: Polynomial) -> Polynomial:
            return self.collect(
                (self.merge([*m, *n]), a * b) for m, a in first.items() for n, b in second.items()
            )

        return reduce(times, polynomials) if polynomials else {(): ONE}

    def merge(self, factors: list[Term]) -> Monomial:
        rates: dict[Term, list[Term]] = {}
        others = []
        for factor in factors:
            if pair := rate_and_base(factor):
                rates.setdefault(pair[1], []).append(pair[0])
            else:
                others.append(factor)
        others = _with_powers_joined(others)
        added = {base: self.space.simplify(total(parts)) for base, parts in rates.items()}
        others += [exponential(rate, base) for base, rate in added.items() if rate != ZERO]
        return tuple(sorted(others, key=spelling))


def _with_powers_joined(factors: list[Term]) -> list[Term]:
    """Positive powers of one variable, or of its size, as one power; and |x| |x| as x x."""
    powers: dict[Term, Fraction] = {}
    joined = []
    for factor in factors:
        is_power = factor.head == "pow" and factor.args[1].head == "num" and factor.args[1].value > 0
        base, power = (factor.args[0], factor.args[1].value) if is_power else (factor, Fraction(1))
        if (base.args[0] if base.head == "abs" else base).head in ("var", "at"):
            powers[base] = powers.get(base, 0) + power
        else:
            joined.append(factor)
    for base, power in powers.items():
        if power.denominator > 1 or power > max(HIGHEST_POWER, len(factors)):
            joined.append(base ** num(power))
        else:
            even = int(power) // 2 * 2 if base.head == "abs" else 0
            joined += [*base.args[:1] * even, *[base] * (int(power) - even)]
    return joined


def length(space: Space, low: Term, high: Term) -> Term:
    """How many integers a range holds."""
    first = low if space.context.integer(low) else call("ceil", low)
    last = high if space.context.integer(high) else call("floor", high)
    count = space.simplify(last - first + 1)
    return count if space.context.nonnegative(count) else call("max", count, 0)


def can_leave(space: Space, coefficient: Term, binder: Term) -> bool:
    """Whether a constant is defined outside the binder too, as 1/n is not in an empty sum up to n = 0."""
    low, high = binder.args[2:]
    is_occupied = space.context.integer(low) and space.at_most(low, high)
    return is_occupied or all(map(space.context.holds, conditions_of(coefficient)))


def summed(space: Space, binder: Term) -> Term:
    """A finite sum, split by linearity."""
    if not space.is_fixed(binder):
        return canonical(binder)
    if (values := unrolled(binder)) is not None:
        return total(values)
    inner, (body, k, low, high) = space.enter(binder)
    parts = Expansion(inner, lambda term: k.name in term.free)(body)
    if not all(can_leave(space, coefficient, binder) for coefficient in parts.values()):
        return canonical(binder)
    sums = {
        m: canonical(call("sum", product(m), k, low, high)) if m else length(space, low, high) for m in parts
    }
    return total(product([coefficient, sums[m]]) for m, coefficient in parts.items())


def multiplied(space: Space, binder: Term) -> Term:
    """A finite product, with its constant and exponential factors taken out, and a common exponent."""
    if not space.is_fixed(binder):
        return canonical(binder)
    if (values := unrolled(binder)) is not None:
        return product(values)
    inner, (body, k, low, high) = space.enter(binder)
    parts = Expansion(inner, lambda term: k.name in term.free)(body)
    if len(parts) != 1 or not all(can_leave(space, coefficient, binder) for coefficient in parts.values()):
        return canonical(call("product", inner.simplify(body), k, low, high))
    ((monomial, coefficient),) = parts.items()
    exponent = total(factor.args[0] for factor in monomial if factor.head == "exp")
    rest = [factor for factor in monomial if factor.head != "exp"]
    factors = [coefficient ** length(space, low, high)] * (coefficient != ONE)
    if exponent != ZERO:
        factors.append(call("exp", summed(space, call("sum", exponent, k, low, high))))
    base, power = _as_power(inner, rest, k)
    whole = canonical(call("product", base, k, low, high))
    return product(factors + [whole if power == ONE else whole**power] * bool(rest))


def _as_power(space: Space, factors: list[Term], index: Term) -> tuple[Term, Term]:
    """A base, and an exponent that is the same for every index."""
    match factors:
        case [Term("pow", (base, power))] if index.name not in power.free and not space.is_random(power):
            return (base, power) if space.context.positive(base) else (base**power, ONE)
        case [base, *others] if set(others) == {base}:
            return base, num(len(factors))
    return product(factors), ONE
