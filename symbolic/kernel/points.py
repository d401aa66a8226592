"""Values and truth at one point: exact rationals while they last, then Arb's balls."""

import math
import operator
from collections.abc import Mapping
from functools import reduce
from typing import Any

from flint import arb, ctx, fmpq, fmpz

from symbolic.kernel.normal import DEFINITIONS
from symbolic.kernel.signs import ANY_SIGN, SIGNS_OF, context_of
from symbolic.terms import ONE, Claim, Term, call, negation, replace, var
from symbolic.terms.vocabulary import CONNECTIVES

Value = Any  # fmpq or arb; they mix in arithmetic

PRECISIONS = (96, 384, 2048, 12_000)
MOST_TERMS = 100_000  # over all the sums in one evaluation, at the lowest precision
_LONGEST_EXACT_SUM = 2_000
_MOST_EXACT_BITS = 20_000
_LARGEST_INT = fmpz(2) ** 4096
_CIRCULAR = ("sin", "cos", "tan", "asin", "acos", "atan")
_ARB_FUNCTIONS = frozenset({"exp", "log", "erf", *_CIRCULAR, *(name + "h" for name in _CIRCULAR)})
_CONDITIONS = frozenset({*SIGNS_OF, *CONNECTIVES, "forall", "exists", "integer", "true", "false"})


class Unsure(Exception):
    """The value may be undefined, or this precision does not settle it."""


class OutOfReach(Unsure):
    """More precision would not help."""


class Evaluator:
    """Evaluates terms at one point, at flint's current precision. Any value that it gives is defined."""

    def __init__(
        self, values: Mapping[str, Value], allowance: list[int] | None = None, *, rounds: bool = False
    ) -> None:
        """If it `rounds`, it keeps no fraction that is longer than a ball."""
        self.values, self._rounds = values, rounds
        # It is shared with the evaluators of a sum's terms, each of which costs more with more digits.
        self._allowance = allowance or [int(MOST_TERMS * min(1, PRECISIONS[0] / ctx.prec) ** 1.25)]
        self._found: dict[Term, Value] = {}

    def __call__(self, term: Term) -> Value:
        found = self._found.get(term)
        if found is None:
            found = self._compute(term)
            if self._rounds and isinstance(found, fmpq) and found.height_bits() > ctx.prec:
                found = arb(found)
            if isinstance(found, arb) and not found.is_finite():
                raise Unsure
            self._found[term] = found
        return found

    def _compute(self, term: Term) -> Value:
        head, args = term.head, term.args
        match head:
            case "num":
                return fmpq(term.value.numerator, term.value.denominator)
            case "var" if term.name in self.values:
                return self.values[term.name]
            case "add" if (
                len(args) == 2 and args[0] == ONE and args[1].head == "neg" and args[1].args[0].head == "Phi"
            ):
                return self(call("Phi", -args[1].args[0].args[0]))  # a far tail would cancel to nothing
            case "add":
                return reduce(operator.add, map(self, args))
            case "mul":
                return reduce(operator.mul, map(self, args))
            case "neg":
                return -self(args[0])
            case "div":
                return _divide(self(args[0]), self(args[1]))
            case "pow":
                return _power(self(args[0]), self(args[1]))
            case "sqrt":
                return _power(self(args[0]), fmpq(1, 2))
            case _ if head in _ARB_FUNCTIONS:
                return getattr(arb(self(args[0])), head)()
        return self._special(term)

    def _special(self, term: Term) -> Value:
        match term:
            case Term("pi"):
                return arb.pi()
            case Term("abs", (x,)):
                return abs(self(x))
            case Term("floor" | "ceil" as head, (x,)):
                rounded = getattr(self(x), head)()
                return fmpq(rounded) if isinstance(rounded, fmpz) else rounded
            case Term("min" | "max" | "min_over" | "max_over" as head, args):
                values = (
                    [inner(args[0]) for inner in self._over(term)] if "_" in head else list(map(self, args))
                )
                return _extreme(head[:3], values)
            case Term("Phi", (x,)):
                return _erfc(-self(x) / arb(2).sqrt()) / 2
            case Term("erfc", (x,)):
                return _erfc(arb(self(x)))
            case Term("factorial", (x,)) if self(x) >= 0:
                return _gamma(self(x) + 1)
            case Term("gamma", (x,)) if self(x) > 0:
                return _gamma(self(x))
            case Term("binomial", (n, k)):
                return _binomial(self(n), self(k))
            case Term("kl", (p, q)):
                return _kl(self(p), self(q))
            case Term("phi", (x,)):
                return self(DEFINITIONS["phi"](x))
            case Term("indicator", (guard,)):
                return fmpq(int(self.truth(guard)))
            case Term("if", (guard, then, otherwise)):
                return self(then if self.truth(guard) else otherwise)
            case Term("sum" | "product" as head, (body, *_)):
                result: Value
                result, combine = (fmpq(0), operator.add) if head == "sum" else (fmpq(1), operator.mul)
                for inner in self._over(term):
                    result = combine(result, inner(body))
                    if isinstance(result, fmpq) and result.height_bits() > _MOST_EXACT_BITS:
                        result = arb(result)
                return result
        raise OutOfReach

    def _over(self, term: Term) -> Any:
        """An evaluator for each value of a binder's index."""
        _, index, low, high = term.args
        first, last = self(call("ceil", low)), self(call("floor", high))
        if not (_is_integer(first) and _is_integer(last)):
            raise Unsure
        if last - first >= self._allowance[0]:
            raise OutOfReach
        indices = range(_as_int(first), _as_int(last) + 1)
        self._allowance[0] -= len(indices)
        rounds = self._rounds or len(indices) > _LONGEST_EXACT_SUM
        return (
            Evaluator({**self.values, index.name: fmpq(k)}, self._allowance, rounds=rounds) for k in indices
        )

    def truth(self, condition: Term) -> bool:
        match condition:
            case Term(head, (left, right)) if head in SIGNS_OF:
                gap = self(left) - self(right)
                possible = ANY_SIGN - {s for s, no in ((-1, gap >= 0), (0, gap != 0), (1, gap <= 0)) if no}
                if possible <= SIGNS_OF[head] or possible.isdisjoint(SIGNS_OF[head]):
                    return possible <= SIGNS_OF[head]
                raise Unsure
            case Term("true" | "false" as head):
                return head == "true"
            case Term("and" | "or" as head, parts):
                truths = [self.truth(part) for part in parts]
                return all(truths) if head == "and" else any(truths)
            case Term("not", (inner,)):
                return not self.truth(inner)
            case Term("implies", (guard, body)):
                return not self.truth(guard) or self.truth(body)
            case Term("iff", (left, right)):
                return self.truth(left) == self.truth(right)
            case Term("forall" | "exists" as head, (body, *_)):
                truths = [inner.truth(body) for inner in self._over(condition)]
                return all(truths) if head == "forall" else any(truths)
            case Term("integer", (x,)):
                value = self(x)
                if isinstance(value, arb) and value.contains_integer() and not value.is_integer():
                    raise Unsure
                return _is_integer(value)
            case Term("defined", (inner,)):
                (self.truth if inner.head in _CONDITIONS else self)(inner)
                return True
        raise OutOfReach


def _is_integer(value: Value) -> bool:
    return bool(value.is_integer() if isinstance(value, arb) else value.q == 1)


def _as_int(value: Value) -> int:
    if not abs(value) < _LARGEST_INT:
        raise OutOfReach
    return int(value.fmpz() if isinstance(value, arb) else value.p)


def _divide(top: Value, bottom: Value) -> Value:
    if bottom == 0:
        raise OutOfReach
    return top / bottom


def _power(base: Value, exponent: Value) -> Value:
    if _is_integer(exponent) and abs(exponent) < _LARGEST_INT:
        whole = _as_int(exponent)
        if isinstance(base, arb) or base.height_bits() * abs(whole) > _MOST_EXACT_BITS:
            base = arb(base)
            if base.contains(0) and whole > 0:  # Arb gives nan for this
                return arb(0).union(base.abs_upper() ** whole).union(-(base.abs_upper() ** whole))
        return base**whole if whole >= 0 else _divide(fmpq(1), base**-whole)
    if base == 0 and exponent > 0:
        return fmpq(0)
    if not base > 0:
        raise OutOfReach if base < 0 and isinstance(exponent, fmpq) else Unsure
    if isinstance(base, fmpq) and isinstance(exponent, fmpq) and exponent.q < 64:
        root = fmpq(base.p.root(int(exponent.q)), base.q.root(int(exponent.q)))
        if root ** int(exponent.q) == base:
            return _power(root, fmpq(exponent.p))
    return arb(base) ** exponent


def _extreme(head: str, values: list[Value]) -> Value:
    def better(a: Value, b: Value) -> Value:
        if a >= b or a <= b:
            return a if (a >= b) == (head == "max") else b
        return getattr(arb(a), head)(b)

    if not values:
        raise OutOfReach
    return reduce(better, values)


def _erfc(x: arb) -> arb:
    """Far out, Arb loses every digit on a ball, but none at its ends."""
    return x.lower().erfc().union(x.upper().erfc()) if x > 100 else x.erfc()


def _gamma(x: Value) -> Value:
    return fmpq(math.factorial(_as_int(x) - 1)) if _is_integer(x) and x < 1500 else arb(x).gamma()


def _binomial(n: Value, k: Value) -> Value:
    if n >= 0 and _is_integer(n) and _is_integer(k):
        if k < 0 or k > n:
            return fmpq(0)
        if n < 10_000:
            return fmpq(fmpz.bin_uiui(_as_int(n), _as_int(k)))
    if not 0 <= k <= n:
        raise Unsure
    return _gamma(n + 1) / (_gamma(k + 1) * _gamma(n - k + 1))


def _kl(p: Value, q: Value) -> Value:
    if not (0 <= p <= 1 and 0 < q < 1):
        raise Unsure
    return sum((a * arb(a / b).log() for a, b in ((p, q), (1 - p, 1 - q)) if not a == 0), arb(0))  # noqa: SIM201


def ball(term: Term, values: Mapping[str, Value]) -> arb:
    """At flint's current precision. It is nan where the term may be undefined, or is out of reach."""
    try:
        return arb(Evaluator(values)(term))
    except Unsure:
        return arb.nan()


def truth_at(condition: Term, point: Mapping[str, Term]) -> bool | None:
    """True or False only if the condition is defined there. The point's values are closed terms."""
    closed = replace(condition, {var(name): value for name, value in point.items()})
    if closed.free:
        return None
    for bits in PRECISIONS:
        with ctx.workprec(bits):
            try:
                return Evaluator({}).truth(closed)
            except OutOfReach:
                break
            except Unsure:
                if bits == PRECISIONS[1] and (exact := _truth_by_algebra(closed)) is not None:
                    return exact
    return None


def _truth_by_algebra(closed: Term) -> bool | None:
    """No precision shows that sqrt(2)^2 is 2."""
    context = context_of(())
    if not context.holds(call("defined", closed)):
        return None
    return True if context.holds(closed) else False if context.holds(negation(closed)) else None


def violates(claim: Claim, point: Mapping[str, Term]) -> bool:
    """Whether the point is a counterexample: each hypothesis is true there, and the statement false."""
    return (
        all(truth_at(call("defined", value), {}) for value in point.values())
        and all(truth_at(hypothesis, point) for hypothesis in claim.given)
        and truth_at(claim.statement, point) is False
    )
