"""Recognising the series and the integrals whose values the kernel knows."""

from fractions import Fraction

from symbolic.kernel.derivative import derivative
from symbolic.kernel.signs import Context
from symbolic.tactics.calculus.antidifferences import newton_weights, ratio_of
from symbolic.tactics.calculus.shapes import Shape, coefficients, pieces, shape_term
from symbolic.terms import INFINITY, ONE, ZERO, Term, call, num, product, replace, total

Match = tuple[str, tuple[Term, ...]]  # a name in the kernel's table, and its parameters


def recognise(head: str, body: Term, k: Term, high: Term, context: Context) -> Match | None:
    if head == "integral" and high == ONE:
        return _beta_integral(body, k, context)
    match pieces(body, k, context):
        case [(factor, shape)] if head == "sum":
            return _series(factor, shape, k, high, context)
        case [(factor, shape)] if high == INFINITY:
            return _gamma_integral(factor * shape_term(shape), k, context)
    return None


def _series(factor: Term, shape: Shape, k: Term, high: Term, context: Context) -> Match | None:
    algebra = context.algebra
    geometric = [item for item in shape if item[0].head in ("exp", "pow")]
    others = shape_term(item for item in shape if item not in geometric)
    if high != INFINITY:
        return _binomial(factor, geometric, others, k, high, context)
    ratio = ratio_of(geometric, k, context)
    if ratio is None:
        return None
    front = factor * replace(shape_term(geometric), {k: ZERO})
    if algebra.equal(others * call("factorial", k), ONE):
        return "the exponential series", (ratio, *newton_weights(front, k, context))
    if k.name in front.free:
        return None
    if algebra.equal(others * call("factorial", 2 * k), ONE):
        return "the series of cosh", (ratio, algebra.simplify(front))
    if geometric:
        return (
            ("the logarithmic series", (ratio, algebra.simplify(front)))
            if algebra.equal(others * k, ONE)
            else None
        )
    match shape:
        case [(base, power)] if base == k and -power in range(2, 41, 2):
            return "Euler's values of zeta", (num(Fraction(-power)), algebra.simplify(front))
    return None


def _binomial(
    factor: Term, geometric: Shape, others: Term, k: Term, n: Term, context: Context
) -> Match | None:
    algebra = context.algebra
    scale = algebra.simplify(others / call("binomial", n, k))
    downward = [
        (b, e) for b, e in geometric if b.head == "pow" and e == 1 and algebra.equal(b.args[1], n - k)
    ]
    upward = [item for item in geometric if item not in downward]
    ratio = ratio_of(upward, k, context)
    if k.name in scale.free or ratio is None:
        return None
    weights = newton_weights(factor * scale * replace(shape_term(upward), {k: ZERO}), k, context)
    return "the binomial theorem", (n, ratio, product(base.args[0] for base, _ in downward), *weights)


def _gamma_integral(body: Term, x: Term, context: Context) -> Match | None:
    algebra = context.algebra
    if any(x.name in base.free and base != x and base.head != "exp" for base, _ in algebra.factors(body)[1]):
        return None
    growth = x * derivative(body, x) / body  # shape - 1 - rate*power*x^power
    slope = derivative(algebra.simplify(growth), x)
    if algebra.is_zero(slope):
        return None
    power = algebra.simplify(1 + x * derivative(slope, x) / slope)
    if x.name in power.free:
        return None
    rate = algebra.simplify(-slope / (power**2 * x ** (power - 1)))
    shape = algebra.simplify(growth + 1 + rate * power * x**power)
    scale = algebra.simplify(body / (x ** (shape - 1) * call("exp", -rate * x**power)))
    parameters = shape, rate, power, scale
    return None if any(x.name in each.free for each in parameters) else ("the gamma integral", parameters)


def _beta_integral(body: Term, x: Term, context: Context) -> Match | None:
    line = coefficients(x * (1 - x) * derivative(body, x) / body, x, context, most=1)
    if line is None:
        return None
    a, b = (context.algebra.simplify(each) for each in (1 + line[0], 1 - total(line)))
    scale = context.algebra.simplify(body / (x ** (a - 1) * (1 - x) ** (b - 1)))
    return None if x.name in scale.free else ("the beta integral", (a, b, scale))
