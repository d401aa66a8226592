"""The textbook facts about named laws: sums, tails, moment generating functions and divergences."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from math import comb, prod

from symbolic.kernel.derivative import derivative
from symbolic.kernel.probability.events import RandomExpansion
from symbolic.kernel.probability.polynomials import summed
from symbolic.kernel.probability.space import Space
from symbolic.kernel.rule import Rejected
from symbolic.terms import INFINITY, ONE, ZERO, Term, call, fresh, num, replace, total

HALF = num(Fraction(1, 2))


@dataclass(frozen=True)
class Law:
    """The law of shift + scale*X, where X is a sum of `copies` variables with the named law."""

    named: Term
    shift: Term = ZERO
    scale: Term = ONE  # positive
    copies: Term = ONE  # only exponential laws have no name for their sum


def law_of(space: Space, form: Term) -> Law | None:
    """The law of a linear combination of independent variables, if it has a name."""
    if form in space.laws:
        return Law(space.laws[form])
    parts = RandomExpansion(space)(form)
    shift = parts.pop((), ZERO)
    if not parts or any(len(monomial) > 1 for monomial in parts):
        return None
    terms = [monomial[0] for monomial in parts]
    laws = [_law_of_factor(space, term) for term in terms]
    known = [law for law in laws if law is not None]
    if len(known) < len(laws) or len(space.independent_groups(terms)) < len(terms):
        return None
    weights = list(parts.values())
    if all(law.named.head == "Normal" for law in known):
        mean = total(c * law.named.args[0] for c, law in zip(weights, known, strict=True))
        variance = total(c**2 * law.named.args[1] for c, law in zip(weights, known, strict=True))
        return Law(call("Normal", space.simplify(shift + mean), space.simplify(variance)))
    if len(set(weights)) > 1 or not space.context.positive(weights[0]):
        return None
    added = _added(space, known)
    return added and Law(
        added.named, shift + weights[0] * added.shift, weights[0] * added.scale, added.copies
    )


def _added(space: Space, laws: list[Law]) -> Law | None:
    if len(laws) == 1:
        return laws[0]
    counted = [_counted(law) for law in laws]
    first = counted[0]
    if any(law.named.head != first.named.head or law.scale != first.scale for law in counted):
        return None
    sizes = total(law.named.args[0] for law in counted)
    is_alike = all(space.context.algebra.equal(law.named.args[-1], first.named.args[-1]) for law in counted)
    match first.named:
        case Term("Poisson"):
            return Law(call("Poisson", sizes))
        case Term("Binomial", (_, p)) if is_alike:
            return Law(call("Binomial", sizes, p), total(law.shift for law in counted), first.scale)
        case Term("Exponential") if is_alike:
            return Law(first.named, copies=total(law.copies for law in counted))
    return None


def _counted(law: Law) -> Law:
    """Coins, as binomial laws."""
    match law.named:
        case Term("Bernoulli", (p,)):
            return Law(call("Binomial", 1, p), law.shift, law.scale)
        case Term("Rademacher"):
            return Law(call("Binomial", 1, HALF), law.shift - law.scale, 2 * law.scale)
    return law


def _law_of_factor(space: Space, factor: Term) -> Law | None:
    if factor in space.laws:
        return Law(space.laws[factor])
    if factor.head != "sum" or not space.is_fixed(factor):
        return None
    under, (body, k, low, high) = space.enter(factor)
    each = law_of(under, body) if under.has_independent_terms(body, k) else None
    if each is None:
        return None

    def added(term: Term) -> Term:
        return space.simplify(summed(space, call("sum", term, k, low, high)))

    if each.named.head == "Normal":
        return Law(call("Normal", *map(added, each.named.args)))
    if body not in under.laws:
        return None
    each = _counted(each)
    match each.named:
        case Term("Poisson", (mean,)):
            return Law(call("Poisson", added(mean)))
        case Term("Binomial", (n, p)) if k.name not in p.free:
            return Law(call("Binomial", added(n), p), added(each.shift), each.scale)
        case Term("Exponential", (rate,)) if k.name not in rate.free and space.context.positive(added(ONE)):
            return Law(each.named, copies=added(ONE))
    return None


def mass(law: Term, k: Term) -> Term:
    """P(X = k) for an integer k >= 0 that X can take, or the density at a point of its range."""
    match law:
        case Term("Binomial", (n, p)):
            return call("binomial", n, k) * p**k * (1 - p) ** (n - k)
        case Term("Poisson", (mean,)):
            return call("exp", -mean) * mean**k / call("factorial", k)
        case Term("Normal", (mean, variance)):
            return call("phi", (k - mean) / call("sqrt", variance)) / call("sqrt", variance)
        case Term("Uniform", (low, high)):
            return 1 / (high - low)
        case Term("Exponential", (rate,)):
            return rate * call("exp", -rate * k)
    raise Rejected(f"{law} has no density")


def by_definition(law: Term, x: Term, body: Term, taken: frozenset[str]) -> Term:
    """E[body] as a sum or an integral over the values of x."""
    v = fresh("v", taken | body.free | law.free)
    weighted = replace(body, {x: v}) * mass(law, v)
    ends = {"Binomial": (ZERO, law.args[0]), "Uniform": law.args, "Normal": (-INFINITY, INFINITY)}
    head = "sum" if law.head in ("Binomial", "Poisson") else "integral"
    return call(head, weighted, v, *ends.get(law.head, (ZERO, INFINITY)))


def tail(space: Space, law: Law, threshold: Term, is_strict: bool) -> Term:
    """P(X > threshold), or P(X >= threshold)."""
    law = _counted(law)
    a = space.simplify((threshold - law.shift) / law.scale)
    match law.named:
        case Term("Normal", (mean, variance)):
            regular = call("Phi", space.simplify((mean - a) / call("sqrt", variance)))
            if space.context.positive(variance):
                return regular
            constant = call("indicator", call("gt" if is_strict else "ge", mean, a))
            return call(
                "if", call("gt", variance, 0), call("Phi", (mean - a) / call("sqrt", variance)), constant
            )
        case Term("Uniform", (low, high)):
            return (high - _clipped(space, a, low, high)) / (high - low)
        case Term("Exponential", (rate,)):
            waited = rate * _clipped(space, a, ZERO)
            return call("exp", -waited) if law.copies == ONE else _fewer(call("Poisson", waited), law.copies)
    is_value = a.head != "num" and space.context.integer(a) and space.context.nonnegative(a)
    if is_strict and is_value and (law.named.head == "Poisson" or space.at_most(a, law.named.args[0])):
        return tail(space, Law(law.named), a, False) - mass(law.named, a)
    start = _clipped(space, space.simplify(call("floor", a) + 1 if is_strict else call("ceil", a)), ZERO)
    if law.named.head == "Poisson" or (start.head == "num" and law.named.args[0].free):
        # The cap keeps 0^(n - k) defined.
        cap = (
            start
            if law.named.head == "Poisson"
            else space.simplify(call("min", start, law.named.args[0] + 1))
        )
        return 1 - _fewer(law.named, cap)
    k = fresh("k", law.named.free | start.free)
    return call("sum", mass(law.named, k), k, start, law.named.args[0])


def _fewer(law: Term, count: Term) -> Term:
    k = fresh("k", law.free | count.free)
    if count.head == "num" and count.value <= 4:
        return total(mass(law, num(index)) for index in range(int(count.value)))
    return call("sum", mass(law, k), k, 0, count - 1)


def _clipped(space: Space, x: Term, low: Term, high: Term = INFINITY) -> Term:
    raised = x if space.at_most(low, x) else low if space.at_most(x, low) else call("max", x, low)
    if space.at_most(x, high):
        return raised
    return high if space.at_most(high, x) else call("min", raised, high)


def moment(space: Space, law: Term, power: int, rate: Term, start: Term | None) -> Term | None:
    """E[X^power * exp(rate*X)], over X >= start if there is a start. An exponential law needs a low rate."""
    if law.head == "Uniform" and rate == ZERO:
        low, high = law.args
        first = low if start is None else _clipped(space, start, low, high)
        return (high ** (power + 1) - first ** (power + 1)) / ((power + 1) * (high - low))
    if law.head == "Binomial" and start is None:
        return _binomial_moment(law, power, rate)
    s = fresh("s", space.names | law.free | rate.free | (start or ZERO).free)
    generating = _generating_function(space, law, s, start)
    if generating is None:
        return None
    for _ in range(power):
        # Unsimplified, the third derivative of s^2 would have no value at 0.
        generating = space.context.algebra.simplify(derivative(generating, s))
    value = replace(generating, {s: rate})
    if law.head == "Uniform" and not space.context.nonzero(rate):
        return call("if", call("eq", rate, 0), moment(space, law, power, ZERO, start) or ZERO, value)
    return value


def extreme_mean(head: str, law: Term, count: Term) -> Term | None:
    """Of the largest or the smallest of so many independent variables with this law."""
    match head, law:
        case "max_over", Term("Exponential", (rate,)):
            k = fresh("k", law.free | count.free)
            return call("sum", 1 / k, k, 1, count) / rate
        case "min_over", Term("Exponential", (rate,)):
            return 1 / (count * rate)
        case _, Term("Uniform", (low, high)):
            return low + (high - low) * (count if head == "max_over" else ONE) / (count + 1)
    return None


def real_moment(law: Term, power: Term) -> Term | None:
    """E[X^power], for any power above -1."""
    match law:
        case Term("Uniform", (low, high)) if low == ZERO:
            return high**power / (power + 1)
    return None


def _generating_function(space: Space, law: Term, s: Term, start: Term | None) -> Term | None:
    match law:
        case Term("Normal", (mean, variance)):
            whole = call("exp", s * mean + s**2 * variance / 2)
            return (
                whole * call("Phi", (mean + s * variance - start) / call("sqrt", variance))
                if start
                else whole
            )
        case Term("Poisson", (mean,)) if start is None:
            return call("exp", mean * (call("exp", s) - 1))
        case Term("Exponential", (rate,)):
            return (
                rate / (rate - s) * (call("exp", (s - rate) * _clipped(space, start, ZERO)) if start else ONE)
            )
        case Term("Uniform", (low, high)):
            first = _clipped(space, start, low, high) if start else low
            return (call("exp", s * high) - call("exp", s * first)) / (s * (high - low))
    return None


def _binomial_moment(law: Term, power: int, rate: Term) -> Term:
    """By falling factorials, with Stirling's numbers of the second kind."""
    n, p = law.args
    success = p if rate == ZERO else p * call("exp", rate)
    parts = []
    for j in range(power + 1):
        stirling = sum((-1) ** (j - i) * comb(j, i) * i**power for i in range(j + 1)) // prod(range(1, j + 1))
        part = num(stirling)
        for i in range(j):
            part = part * (n - i) * success
        parts += [part if rate == ZERO else part * (1 - p + success) ** (n - j)] * bool(stirling)
    return total(parts)


def squared_exponent(law: Term, square_rate: Term, rate: Term) -> tuple[Term, Term]:
    """E[exp(square_rate*X^2 + rate*X)] for a normal law, and the condition for it to be finite."""
    mean, variance = law.args
    room = 1 - 2 * square_rate * variance
    exponent = (square_rate * mean**2 + rate * mean + rate**2 * variance / 2) / room
    return call("exp", exponent) / call("sqrt", room), call("gt", room, 0)


def mean_size(law: Term) -> Term:
    """E|X| for a normal law."""
    mean, deviation = law.args[0], call("sqrt", law.args[1])
    return 2 * deviation * call("phi", mean / deviation) + mean * (2 * call("Phi", mean / deviation) - 1)


def divergence(first: Term, second: Term) -> Term:
    """KL(first, second), wherever it is finite."""
    match first, second:
        case Term("Normal", (a, v)), Term("Normal", (b, w)):
            return (a - b) ** 2 / (2 * w) if v == w else (call("log", w / v) + (v + (a - b) ** 2) / w - 1) / 2
        case Term("Bernoulli", (p,)), Term("Bernoulli", (q,)):
            return call("kl", p, q)
        case Term("Binomial", (n, p)), Term("Binomial", (m, q)) if n == m:
            return n * call("kl", p, q)
        case Term("Poisson", (a,)), Term("Poisson", (b,)):
            return a * call("log", a / b) + b - a
        case Term("Exponential", (a,)), Term("Exponential", (b,)):
            return call("log", a / b) + b / a - 1
        case Term("Uniform", (a, b)), Term("Uniform", (c, d)):
            return call("log", (d - c) / (b - a))
        case Term("Rademacher"), Term("Rademacher"):
            return ZERO
    raise Rejected(f"no formula for KL({first}, {second})")
