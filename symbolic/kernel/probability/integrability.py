"""Which means are finite. Those that a goal mentions are; any other has to follow from them.

A term's weight is 1/p if its p-th moment is known to be finite. It has a mean if its weight is at
most 1, and by Hölder's inequality weights add up over a product.
"""

from __future__ import annotations

import math
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias

from symbolic.kernel.probability.events import RandomExpansion
from symbolic.kernel.probability.polynomials import Monomial, Polynomial, exponential, rate_and_base, written
from symbolic.kernel.probability.space import Source, Space
from symbolic.kernel.probability.syntax import spelling
from symbolic.kernel.rule import Rejected
from symbolic.terms import ONE, ZERO, Term, call, product, replace

Weight: TypeAlias = Fraction | float

BOUNDED: Weight = Fraction(0)
LIGHT: Weight = Fraction(1, 10**6)  # stands for "every exponential moment is finite"
UNKNOWN: Weight = math.inf

_BOUNDED_FUNCTIONS = ("indicator", "sin", "cos", "tanh", "atan", "erf", "erfc", "Phi", "phi", "P")


class Integrability:
    def __init__(self, space: Space) -> None:
        self.space = space
        self.expand = RandomExpansion(space, powers=False)
        self.known: dict[Term, Weight] = {}
        self.light: set[Term] = set()
        self.limits: set[tuple[Term, bool]] = set()  # (L, True) if L is bounded above, (L, False) if below
        # The space under a binder reads the same hypotheses, so it is not consulted until they are read.
        self._is_ready = False
        self._has_read_mentions = False
        for fact in space.facts:
            self._note_range(fact)
        self._is_ready = True

    def has_mean(self, term: Term, power: int = 1) -> bool:
        """Whether the mean of |term|^power is finite. Ranges and laws are quicker to ask than mentions."""
        if self._weight(term) * power <= 1:
            return True
        self._read_mentions()
        return self._weight(term) * power <= 1

    def _read_mentions(self) -> None:
        if not self._has_read_mentions:
            self._is_ready = False
            try:
                # What one mention says can depend on another, as E[X + Y] does on E[Y].
                for fact in self.space.facts * 2:
                    self._note_mention(fact)
            finally:
                self._is_ready = self._has_read_mentions = True

    def _under(self, space: Space) -> Integrability:
        inner = integrability(space)
        if self._has_read_mentions:
            inner._read_mentions()
        return inner

    def _varying(self, term: Term) -> Polynomial:
        return {monomial: coefficient for monomial, coefficient in self.expand(term).items() if monomial}

    def _key(self, parts: Polynomial) -> Term:
        """The same term for all multiples of a polynomial, and for all members of an i.i.d. family."""
        ordered = dict(sorted(parts.items(), key=lambda part: spelling(product(part[0]))))
        leading = next(iter(ordered.values()), ZERO)
        if self.space.context.nonzero(leading):
            ordered = self.expand.scale(ordered, 1 / leading)
        return self.space.representative(written(ordered))

    def _note_range(self, fact: Term) -> None:
        match fact:
            case Term("le" | "lt", (small, large)) | Term("ge" | "gt", (large, small)):
                if self.space.is_random(fact):
                    self._note_nonnegative(large - small)
            case Term("eq", (left, right)) if self.space.is_random(fact) and not self.space.is_event(left):
                self._learn(left - right, BOUNDED)
            case Term("subgaussian" | "distributed", (_, parameters)) if self.space.is_random(parameters):
                return
            case Term("subgaussian", (subject, _)) | Term(
                "distributed", (subject, Term("Normal" | "Poisson"))
            ):
                self._learn(subject, LIGHT)
                self.light.add(self._key(self._varying(subject)))
            case Term("distributed", (subject, _)):
                self._learn(subject, LIGHT)

    def _note_nonnegative(self, term: Term) -> None:
        match list(self._varying(term).items()):
            case [(monomial, coefficient)] if self.space.context.nonzero(coefficient):
                form = product(monomial)
                for is_above, size in ((True, -coefficient), (False, coefficient)):
                    if self.space.context.positive(size):
                        self.limits.add((form, is_above))
                is_below = (form, False) in self.limits or self.space.context.nonnegative(form)
                if is_below and (form, True) in self.limits:
                    self._learn(form, BOUNDED)

    def _note_mention(self, fact: Term) -> None:
        match fact:
            case Term("defined", (Term("E" | "Var" | "Cov", args) as mean,)) if not self.space.is_random(
                mean
            ):
                if args[0].head == "conditioned":
                    args = (args[0].args[0] * call("indicator", args[0].args[1]),)
                for term in dict.fromkeys([*args, product(args)]):
                    with suppress(Rejected):
                        self._learn(term, Fraction(1, 2 if mean.head == "Var" else 1))

    def _learn(self, term: Term, weight: Weight) -> None:
        parts = self._varying(term)
        if not parts:
            return
        key = self._key(parts)
        self.known[key] = min(weight, self.known.get(key, UNKNOWN))
        heavy = {monomial: c for monomial, c in parts.items() if self._of_monomial(monomial) > weight}
        summands = [product([c, *monomial]) for monomial, c in heavy.items()]
        is_separable = len(self.space.independent_groups(summands)) == len(summands)
        if len(parts) == 1 or is_separable or all(map(self.space.context.nonnegative, summands)):
            for monomial, coefficient in (parts if len(parts) == 1 else heavy).items():
                if self.space.context.nonzero(coefficient):
                    self._learn_monomial(monomial, weight)

    def _learn_monomial(self, monomial: Monomial, weight: Weight) -> None:
        key = self.space.representative(product(monomial))
        self.known[key] = min(weight, self.known.get(key, UNKNOWN))
        first, groups = monomial[0], self.space.independent_groups(monomial)
        if len(monomial) > 1 and len(set(monomial)) == 1:
            self._learn(first, weight / len(monomial))
        elif len(groups) > 1 and all(map(self.space.context.positive, monomial)):
            for group in groups:
                self._learn_monomial(group, weight)
        elif len(monomial) == 1:
            self._learn_factor(first, weight)

    def _learn_factor(self, factor: Term, weight: Weight) -> None:
        rate, base = rate_and_base(factor) or (None, factor)
        match base:
            case Term("abs", (inner,)) if rate is None:
                self._learn(inner, weight)
            case Term("pow", (inner, Term("num") as power)) if rate is None and power.value > 0:
                self._learn(inner, weight / power.value)
            case Term("sum", (body, k, low, high)) if self.space.is_fixed(base):
                if self.space.has_independent_terms(body, k):
                    for index in self.space.indices:
                        if self.space.is_within(index, low, high):
                            summand = replace(body, {k: index})
                            self._learn(summand if rate is None else exponential(rate, summand), weight)

    def _weight(self, term: Term) -> Weight:
        if not self.space.is_random(term) or self._takes_few_values(term):
            return BOUNDED
        parts = self._varying(term)
        weights = [
            max(map(self._of_monomial, parts), default=BOUNDED),
            self.known.get(self._key(parts), UNKNOWN),
        ]
        if min(weights) > LIGHT and len(parts) > 1 and term.head in ("add", "neg", "mul", "div"):
            weights.append(self._as_written(term))
        return min(weights)

    def _as_written(self, term: Term) -> Weight:
        """2*(X + Y) + Z has a mean if X + Y and Z have, though X and Y may not."""
        if term.head == "div":
            return UNKNOWN if self.space.is_random(term.args[1]) else self._weight(term.args[0])
        weights = [self._weight(arg) for arg in term.args]
        return sum(weights) if term.head == "mul" else max(weights)

    def _takes_few_values(self, term: Term) -> bool:
        def is_finite(source: Source) -> bool:
            symbol = self.space.symbol(source.name)
            subject = symbol if source.low is None else call("at", symbol, source.low)
            law = self.space.laws.get(subject) if source.low == source.high else None
            return law is not None and law.head in ("Bernoulli", "Binomial", "Rademacher")

        return all(map(is_finite, self.space.sources(term)))

    def _of_monomial(self, monomial: Monomial) -> Weight:
        known = self.known.get(self.space.representative(product(monomial)), UNKNOWN)
        if len(monomial) == 1:
            return known if known == BOUNDED else min(known, self._of_factor(monomial[0]))
        groups = self.space.independent_groups(monomial)
        if len(groups) > 1:
            return min(known, max(map(self._of_monomial, groups)))
        powers = [(f,) * monomial.count(f) for f in dict.fromkeys(monomial)]
        if len(powers) > 1:
            return min(known, sum(map(self._of_monomial, powers)))
        return min(known, len(monomial) * self._of_monomial(monomial[:1]))

    def _of_factor(self, factor: Term) -> Weight:
        if factor.head in _BOUNDED_FUNCTIONS or self._takes_few_values(factor):
            return BOUNDED
        if pair := rate_and_base(factor):
            return self._of_exponential(*pair)
        match factor:
            case Term("abs" | "floor" | "ceil" | "max" | "min", parts):
                return max(map(self._weight, parts))
            case Term("E", (Term("conditioned", (inner, _)),)) if (weight := self._weight(inner)) <= 1:
                return weight
            case Term("sqrt", (inner,)):
                return self._weight(inner) / 2
            case Term("pow", (inner, Term("num") as power)) if power.value > 0:
                return self._weight(inner) * power.value
            case Term("pow", (inner, power)) if not self.space.is_random(power):
                is_small = self.space.context.nonnegative(power) and self._weight(inner) == BOUNDED
                is_large = self.space.context.nonpositive(power) and self._keeps_from_zero(inner)
                return BOUNDED if is_small or is_large else UNKNOWN
            case Term("log", (inner,)) if self._keeps_from_zero(inner):
                return self._weight(inner)
            case Term("sum" | "product" | "max_over" | "min_over") if self._is_ready and self.space.is_fixed(
                factor
            ):
                under, (body, k, _, _) = self.space.enter(factor)
                weight = self._under(under)._weight(body)
                is_tame = (
                    factor.head != "product" or weight == BOUNDED or under.has_independent_terms(body, k)
                )
                return weight if is_tame else UNKNOWN
        return UNKNOWN

    def _keeps_from_zero(self, term: Term) -> bool:
        """It is at least some positive constant."""
        context = self.space.context
        if not self.space.is_random(term):
            return context.positive(term)
        if term.head in ("add", "max"):
            is_signed = term.head == "max" or all(map(context.nonnegative, term.args))
            return is_signed and any(map(self._keeps_from_zero, term.args))
        if term.head == "pow" and term.args[1].head == "num" and term.args[1].value > 0:
            return self._keeps_from_zero(term.args[0])
        return term.head in ("mul", "sqrt") and all(map(self._keeps_from_zero, term.args))

    def _of_exponential(self, rate: Term, base: Term) -> Weight:
        if self.space.context.nonnegative(-rate * base) or self._weight(base) == BOUNDED:
            return BOUNDED
        for is_above, size in ((True, rate), (False, -rate)):
            if (base, is_above) in self.limits and self.space.context.nonnegative(size):
                return BOUNDED
        if self.space.representative(base.args[0] if base.head == "abs" else base) in self.light:
            return LIGHT
        match self.space.laws.get(base):
            case Term("Exponential", (most,)) if self.space.below(rate, most):
                return Fraction(1)
        if base.head in ("mul", "pow") and base in (base.args[0] * base.args[0], base.args[0] ** 2):
            match self.space.laws.get(base.args[0]):
                case Term("Normal", (_, variance)) if self.space.below(2 * rate * variance, ONE):
                    return Fraction(1)
        if base.head == "sum" and self._is_ready and self.space.is_fixed(base):
            under, (body, k, _, _) = self.space.enter(base)
            if under.has_independent_terms(body, k):
                return self._under(under)._weight(exponential(rate, body))
            if under.representative(body) in self._under(under).light:
                return LIGHT
        return UNKNOWN


integrability = lru_cache(maxsize=512)(Integrability)
