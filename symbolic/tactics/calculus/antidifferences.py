"""Guessing F with F(k + 1) - F(k) = f(k). The kernel checks the guess."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import product as cartesian
from math import factorial

from symbolic.kernel.calculus.facts import falling
from symbolic.kernel.rule import Rejected
from symbolic.kernel.signs import Context, context_of
from symbolic.tactics.calculus.shapes import Shape, addends, coefficients, pieces, shape_term
from symbolic.terms import ONE, ZERO, Term, num, product, replace, total


@lru_cache(maxsize=2_000)
def antidifference(body: Term, k: Term, given: tuple[Term, ...]) -> Term | None:
    context = context_of(given)
    parts = pieces(body, k, context)
    found = [_of_piece(factor, shape, k, context) for factor, shape in parts]
    if all(found):
        return total(filter(None, found))
    for guess in _guesses(body, k, context):
        if guess and context.algebra.equal(replace(guess, {k: k + 1}) - guess, body):
            return guess
    return None


def _guesses(body: Term, k: Term, context: Context) -> Iterator[Term | None]:
    # The body may be written as a difference already, perhaps once its logarithms are expanded.
    expanded = [factor * shape_term(shape) for factor, shape in pieces(body, k, context)]
    yield from (-part for part in (*addends(body), *expanded) if len(expanded) > 1 or part != body)
    with suppress(Rejected):
        yield _by_partial_fractions(body, k, context)
    yield from _by_ratio(body, k, context)


def differences(polynomial: Term, k: Term, context: Context) -> list[Term]:
    """The polynomial, its forward difference, the difference of that, and so on until one is constant."""
    found = [context.algebra.simplify(polynomial)]
    while k.name in found[-1].free and len(found) < 14:
        found.append(context.algebra.simplify(replace(found[-1], {k: k + 1}) - found[-1]))
    return found


def newton_weights(polynomial: Term, k: Term, context: Context) -> list[Term]:
    """Its coefficients on 1, k, k(k - 1), ..."""
    steps = enumerate(differences(polynomial, k, context))
    return [context.algebra.simplify(replace(step, {k: ZERO}) / factorial(j)) for j, step in steps]


def ratio_of(shape: Shape, k: Term, context: Context) -> Term | None:
    """r, if the shape is a constant times r^k."""
    ratios = []
    for base, power in shape:
        line = coefficients(base.args[-1], k, context, most=1) if base.head in ("exp", "pow") else None
        if not line or (base.head == "pow" and k.name in base.args[0].free):
            return None
        ratios.append(Term(base.head, (*base.args[:-1], line[-1])) ** num(Fraction(power)))
    return context.algebra.simplify(product(ratios))


def _of_piece(factor: Term, shape: Shape, k: Term, context: Context) -> Term | None:
    if not shape:
        weights = enumerate(newton_weights(factor, k, context))
        return total(weight * falling(k, j + 1) / (j + 1) for j, weight in weights)
    ratio = ratio_of(shape, k, context)
    if ratio is None or ratio == ONE:
        return None
    steps = enumerate(differences(factor, k, context))
    front = total(step * (-ratio) ** j / (ratio - 1) ** (j + 1) for j, step in steps)
    return context.algebra.simplify(front) * shape_term(shape)


def _by_partial_fractions(body: Term, k: Term, context: Context) -> Term | None:
    """Simple poles whole steps apart: 1/(k + j) - 1/k is the difference of 1/k + ... + 1/(k + j - 1)."""
    algebra = context.algebra
    lines = [
        coefficients(b, k, context, most=1) for b, e in algebra.factors(body)[1] if e < 0 and k.name in b.free
    ]
    offsets = [algebra.simplify(line[0] / line[1]) for line in lines if line]
    steps = [algebra.simplify(offset - offsets[0]) for offset in offsets]
    if len(steps) < max(2, len(lines)) or any(
        s.head != "num" or s.value not in range(-20, 21) for s in steps
    ):
        return None
    least, parts = min(int(step.value) for step in steps), []
    for offset, step in zip(offsets, steps, strict=True):
        residue = algebra.simplify(replace(algebra.simplify(body * (k + offset)), {k: -offset}))
        parts += [residue / (k + offsets[0] + j) for j in range(least, int(step.value))]
    return total(parts)


def _by_ratio(body: Term, k: Term, context: Context) -> Iterator[Term]:
    """For factorials and higher poles: the body times, or over, a factor of the ratio of its terms."""
    algebra = context.algebra
    ratio = algebra.factors(replace(body, {k: k + 1}) / body)[1]
    above = [base for base, e in ratio if e > 0 and k.name in base.free]
    below = [replace(base, {k: k - 1}) for base, e in ratio if e < 0 and k.name in base.free]
    if len(above) + len(below) > 4 or any(coefficients(b, k, context) is None for b in above + below):
        return
    for top, bottom in cartesian([ONE, *below, *(b**2 for b in below)], [ONE, *below]):
        guess = algebra.simplify(body * top / bottom)
        step = replace(guess, {k: k + 1}) - guess
        if not algebra.is_zero(step) and k.name not in (scale := algebra.simplify(body / step)).free:
            yield scale * guess
