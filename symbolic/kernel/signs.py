"""What hypotheses say at a glance: ranges and signs, with no search.

Every answer is about the points where the hypotheses hold and the term asked about is defined.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cached_property, lru_cache, reduce

from flint import ctx

from symbolic.kernel import intervals as iv
from symbolic.kernel import polynomials as poly
from symbolic.kernel.domain import conditions, is_infinite
from symbolic.kernel.enclosure import Enclosure
from symbolic.kernel.intervals import Interval
from symbolic.kernel.normal import Algebra
from symbolic.kernel.polynomials import Form, Polynomial
from symbolic.kernel.ranges import BITS, known_ranges
from symbolic.kernel.rule import Rejected
from symbolic.terms import FALSE, TRUE, Term, call, conjuncts, negation

Signs = frozenset[int]  # which of -1, 0 and 1 a value's sign may be
ANY_SIGN = Signs({-1, 0, 1})

# The signs of left - right that make each relation true.
SIGNS_OF = {
    "lt": Signs({-1}), "le": Signs({-1, 0}), "eq": Signs({0}),
    "gt": Signs({1}), "ge": Signs({0, 1}), "ne": Signs({-1, 1}),
}  # fmt: skip


def signs_in(values: Interval) -> Signs:
    possible = {-1: values.low < 0, 0: not (values.is_positive or values.is_negative), 1: values.high > 0}
    return Signs([sign for sign, may_be in possible.items() if may_be])


def _product(a: Signs, b: Signs) -> Signs:
    return Signs([x * y for x in a for y in b])


def _sum(a: Signs, b: Signs) -> Signs:
    return ANY_SIGN if -1 in _product(a, b) else Signs([x or y for x in a for y in b])


def _sign_of(value: poly.Rational) -> Signs:
    return Signs([(value > 0) - (value < 0)])


@lru_cache(maxsize=2_000)
def context_of(given: tuple[Term, ...]) -> Context:
    """The same as `Context(given)`, but shared, with all that it has worked out."""
    return Context(given)


class Context:
    def __init__(self, given: Iterable[Term] = ()) -> None:
        self.given = tuple(part for hypothesis in given for part in conjuncts(hypothesis))
        self.names = frozenset[str]().union(*[hypothesis.free for hypothesis in self.given])
        self._enclosure = Enclosure(known_ranges(self.given))
        self._facts: dict[Term, Signs] = {}
        self._base_signs: dict[Term, Signs] = {}
        self._truths: dict[Term, bool] = {}
        self._algebra: Algebra | None = None

    @property
    def algebra(self) -> Algebra:
        return self._algebra or self._learn()

    def _learn(self) -> Algebra:
        """Note the sign that each hypothesis gives to a base. Earlier ones help to read later ones."""
        self._algebra = Algebra(self)
        for hypothesis in sorted(self.given, key=poly.order):
            if hypothesis.head in SIGNS_OF:
                try:
                    self._note(
                        self._algebra.form(hypothesis.args[0] - hypothesis.args[1]), SIGNS_OF[hypothesis.head]
                    )
                except Rejected:
                    continue
        self._algebra, self._base_signs, self._truths = Algebra(self), {}, {}
        return self._algebra

    def _note(self, form: Form, signs: Signs) -> None:
        for base, exponent in poly.factors(form.powers):
            others = self.form_signs(Form(form.coefficient, form.powers - {(base, exponent)}))
            possible = Signs([s for s in ANY_SIGN if _product(others, _power(Signs([s]), exponent)) & signs])
            if possible != ANY_SIGN:
                self._facts[base] = self._facts.get(base, ANY_SIGN) & possible
        self._base_signs = {}

    @cached_property
    def is_contradictory(self) -> bool:
        return FALSE in self.given or any(values.is_empty for values in self._enclosure.known.values())

    def range(self, term: Term) -> Interval:
        with ctx.workprec(BITS):
            return self._enclosure(term)

    def has_signs(self, term: Term, wanted: Signs) -> bool:
        found = signs_in(self.range(term))
        if found <= wanted:
            return True
        try:
            return bool(found & wanted) and found & self.form_signs(self.algebra.form(term)) <= wanted
        except Rejected:
            return False

    def positive(self, term: Term) -> bool:
        return self.has_signs(term, SIGNS_OF["gt"])

    def nonnegative(self, term: Term) -> bool:
        return self.has_signs(term, SIGNS_OF["ge"])

    def nonpositive(self, term: Term) -> bool:
        return self.has_signs(term, SIGNS_OF["le"])

    def nonzero(self, term: Term) -> bool:
        return self.has_signs(term, SIGNS_OF["ne"])

    def integer(self, term: Term) -> bool:
        match term:
            case Term("num"):
                return term.value.denominator == 1
            case Term("floor" | "ceil" | "indicator"):
                return True
            case _ if call("integer", term) in self.given:
                return True
            case Term("add" | "neg" | "mul" | "abs" | "min" | "max" | "factorial" | "binomial", args):
                return all(map(self.integer, args))
            case Term("pow", (base, exponent)):
                return self.integer(base) and self.integer(exponent) and self.range(exponent).low >= 0
        return False

    def holds(self, condition: Term) -> bool:
        """False means "not shown"."""
        if condition not in self._truths:
            self._truths[condition] = self._holds(condition)
        return self._truths[condition]

    def _holds(self, condition: Term) -> bool:
        if condition == TRUE or condition in self.given:
            return True
        match condition:
            case Term(head, (left, right)) if head in SIGNS_OF:
                return self.has_signs(left - right, SIGNS_OF[head])
            case Term("and", parts):
                return all(map(self.holds, parts))
            case Term("or", parts):
                return any(map(self.holds, parts))
            case Term("not", (inner,)):
                return inner == FALSE or (negation(inner) != condition and self.holds(negation(inner)))
            case Term("implies", (guard, body)):
                return self.holds(negation(guard)) or context_of((*self.given, guard)).holds(body)
            case Term("integer", (inner,)):
                return self.integer(inner) or self._simplifies_to_integer(inner)
            case Term("defined", (inner,)) if not is_infinite(inner):
                needs = conditions(inner)
                return condition not in needs and all(map(self.holds, needs))
        return False

    def _simplifies_to_integer(self, term: Term) -> bool:
        try:
            return self.integer(self.algebra.simplify(term))
        except Rejected:
            return False

    def form_signs(self, form: Form) -> Signs:
        powers = [_power(self.base_signs(base), exponent) for base, exponent in poly.factors(form.powers)]
        return reduce(_product, powers, _sign_of(form.coefficient))

    def base_signs(self, base: Term) -> Signs:
        """Of a base of the normal form."""
        algebra = self.algebra
        if base not in self._base_signs:
            found = signs_in(self.range(base)) & self._facts.get(base, ANY_SIGN)
            if len(found) > 1:
                found &= self._signs_by_shape(base, algebra)
            self._base_signs[base] = found
        return self._base_signs[base]

    def _signs_by_shape(self, base: Term, algebra: Algebra) -> Signs:
        if isinstance(base, Polynomial):
            return self._signs_of_sum(base) & self._signs_of_difference(base, algebra)
        match base:
            case Term("log", (x,)):
                return self.form_signs(algebra.form(x - 1))
            case Term("atan" | "asin", (x,)):
                return self.form_signs(algebra.form(x))
            case Term("abs", (x,)):
                return _power(self.form_signs(algebra.form(x)), 2)
        return ANY_SIGN

    def _signs_of_sum(self, base: Polynomial) -> Signs:
        """Its terms have one sign, perhaps after taking away a multiple of one hypothesis."""
        found = self._signs_of_terms(base.monomials)
        for fact, signs in self._facts.items():
            if (
                len(found) < 2
                or not isinstance(fact, Polynomial)
                or not fact.monomials.keys() - {poly.EMPTY} <= base.monomials.keys()
            ):
                continue
            for ratio in {Fraction(base.monomials[m]) / c for m, c in fact.monomials.items() if m}:
                shared = base.monomials.keys() | fact.monomials.keys()
                rest = {m: base.monomials.get(m, 0) - ratio * fact.monomials.get(m, 0) for m in shared}
                found &= _sum(_product(_sign_of(ratio), signs), self._signs_of_terms(rest))
        return found

    def _signs_of_difference(self, base: Polynomial, algebra: Algebra) -> Signs:
        """Both exp and log keep the order: a*exp(u) - b is judged by logarithms, log(a) - log(b) by a - b."""
        forms = [
            Form(poly.magnitude(coefficient), monomial) for monomial, coefficient in base.monomials.items()
        ]
        if [coefficient > 0 for coefficient in base.monomials.values()] != [True, False]:
            return ANY_SIGN
        a, b = map(poly.to_term, forms)
        if a.head == b.head == "log":
            return self.form_signs(algebra.form(a.args[0] - b.args[0]))
        has_exp = any(part.head == "exp" and part.free for form in forms for part, _ in form.powers)
        if has_exp and all(self.form_signs(form) == SIGNS_OF["gt"] for form in forms):
            return self.form_signs(algebra.form(call("log", a / b)))
        return ANY_SIGN

    def _signs_of_terms(self, monomials: Mapping[poly.Monomial, poly.Rational]) -> Signs:
        forms = [Form(coefficient, monomial) for monomial, coefficient in monomials.items() if coefficient]
        by_terms = reduce(_sum, map(self.form_signs, forms), Signs([0]))
        with ctx.workprec(BITS):
            ranges = [
                self._enclosure(poly.to_term(form))
                for form in sorted(forms, key=lambda f: poly.monomial_order(f.powers))
            ]
            return by_terms & signs_in(reduce(iv.add, ranges, iv.exactly(0)))


def _power(signs: Signs, exponent: poly.Rational) -> Signs:
    if exponent.denominator > 1:
        signs -= {-1}
    elif exponent % 2 == 0:
        signs = Signs(map(abs, signs))
    return signs - {0} if exponent < 0 else signs
