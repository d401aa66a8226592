"""Guessing F with F(k + 1) - F(k) = f(k). The kernel checks the guess."""

from fractions import Fraction
from functools import lru_cache
from math import factorial

from symbolic.kernel.calculus.facts import falling
from symbolic.kernel.polynomials import Polynomial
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
    return _visible(body, k, context) or _by_gosper(body, parts, k, given)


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


def _visible(body: Term, k: Term, context: Context) -> Term | None:
    """The body is written as a difference already, perhaps once its logarithms are expanded."""
    expanded = [factor * shape_term(shape) for factor, shape in pieces(body, k, context)]
    for part in (*addends(body), *expanded):
        if context.algebra.equal(body, part - replace(part, {k: k + 1})):
            return -part
    return None


def _by_gosper(body: Term, parts: list[tuple[Term, Shape]], k: Term, given: tuple[Term, ...]) -> Term | None:
    """Importing sympy takes longer than most proofs, so it is asked only about hopeful shapes."""
    bases = {(base, power) for _, shape in parts for base, power in shape}
    if any(power.denominator > 1 or base.head not in ("var", "add", "gamma", "exp") for base, power in bases):
        return None
    poles = {base for base, _ in bases if base == k or isinstance(base, Polynomial)}
    quadratic = any(coefficients(base, k, context_of(given), most=1) is None for base in poles)
    if len(poles) < 2 and not quadratic and all(base.head != "gamma" for base, _ in bases):
        return None
    from symbolic.tactics.calculus.oracle import gosper

    return gosper(body, k, given)
