"""Guessing antiderivatives. The kernel checks the guess by differentiating it."""

from fractions import Fraction
from functools import lru_cache

from symbolic.kernel.derivative import derivative
from symbolic.kernel.polynomials import Polynomial
from symbolic.kernel.rule import Rejected
from symbolic.kernel.signs import Context, context_of
from symbolic.tactics.calculus.shapes import CALCULUS, Shape, coefficients, monomial, pieces, shape_term
from symbolic.terms import PI, ZERO, Term, call, fresh, num, replace, subterms, total
from symbolic.terms.vocabulary import FUNCTIONS

BY_PARTS = ("log", "erfc", "atan", "asin")
TRANSCENDENTAL = frozenset(FUNCTIONS) - {"sqrt", "abs"}
MOST_PARTS = 4
MOST_FOR_SYMPY = 40


@lru_cache(maxsize=2_000)
def antiderivative_of(body: Term, x: Term, given: tuple[Term, ...]) -> Term | None:
    if any(part.head in CALCULUS and x.name in part.free for part in subterms(body)):
        return None
    context = context_of(given)
    try:
        derivative(body, x)
        found = _direct(body, x, context, MOST_PARTS) or _through_an_exponential(body, x, given)
    except Rejected:
        return None
    if found or body.size > MOST_FOR_SYMPY or _is_hopeless(body, x, context):
        return found
    from symbolic.tactics.calculus.oracle import integrate

    return integrate(body, x, given)


def _is_hopeless(body: Term, x: Term, context: Context) -> bool:
    """What the direct methods leave of exponentials, logarithms and nested functions is seldom elementary."""
    calls = [t for t in subterms(body) if t.head in TRANSCENDENTAL and x.name in t.free]
    if any(t.head in ("erf", "erfc", "Phi") or not set(calls).isdisjoint(subterms(t.args[0])) for t in calls):
        return True
    bases = [base for _, shape in pieces(body, x, context) for base, _ in shape]
    return any(base.head in ("exp", "log", "pow") for base in bases) and body.heads.isdisjoint({"sin", "cos"})


def _through_an_exponential(body: Term, x: Term, given: tuple[Term, ...]) -> Term | None:
    """A rational function of u = exp(a x), such as the logistic curve."""
    algebra = context_of(given).algebra
    simple, u = algebra.simplify(body), fresh("u", body.free.union(x.free, *[h.free for h in given]))
    match [t for t in subterms(simple) if t.head == "exp" and x.name in t.free]:
        case [power] if x.name not in (rate := algebra.simplify(derivative(power, x) / power)).free:
            rational = replace(simple, {power: u}) / (rate * u)
            if x.name not in rational.free:
                found = _direct(rational, u, context_of((*given, call("gt", u, 0))), 0)
                return found and replace(found, {u: power})
    return None


def _direct(body: Term, x: Term, context: Context, depth: int) -> Term | None:
    found = [_of_piece(factor, shape, x, context, depth) for factor, shape in pieces(body, x, context)]
    return (
        total(filter(None, found))
        if all(found)
        else _by_substitution(body, x, context) or _by_residues(body, x, context)
    )


def _of_piece(factor: Term, shape: Shape, x: Term, context: Context, depth: int) -> Term | None:
    weights = coefficients(factor, x, context)
    if weights is None:
        return None
    if not shape:
        return total(weight * x ** (j + 1) / (j + 1) for j, weight in enumerate(weights) if weight != ZERO)
    if all(base.head == "exp" for base, _ in shape):
        exponent = coefficients(
            total(base.args[0] * num(Fraction(e)) for base, e in shape), x, context, most=2
        )
        if exponent:
            return _times_exponential(weights, exponent, shape_term(shape), x, context)
    if len(shape) == 1 and shape[0][0].head in ("sin", "cos") and len(weights) > 1 and depth:
        wave = _by_substitution(shape_term(shape), x, context)
        rest = wave and _direct(wave * derivative(factor, x), x, context, depth - 1)
        return factor * wave - rest if wave and rest else None
    if wave := _damped_wave(shape, x, context):
        rest = _direct(wave * derivative(factor, x), x, context, depth - 1) if len(weights) > 1 else ZERO
        return factor * wave - rest if rest else None
    singles = [
        weight * monomial(x, j) * shape_term(shape) for j, weight in enumerate(weights) if weight != ZERO
    ]
    found = [_by_substitution(single, x, context) for single in singles]
    if all(found):
        return total(filter(None, found))
    return _by_parts(factor, shape, x, context, depth)


def _damped_wave(shape: Shape, x: Term, context: Context) -> Term | None:
    """Of exp(a x) times the sine or the cosine of b x + c."""
    match [item for item in shape if item[0].head != "exp"]:
        case [(Term("sin" | "cos", (angle,)) as wave, 1)] if len(shape) > 1:
            damping = shape_term(item for item in shape if item[0] != wave)
            a, b = map(context.algebra.simplify, (derivative(damping, x) / damping, derivative(angle, x)))
            if x.name not in a.free | b.free:
                return damping * (a * wave - derivative(wave, x)) / (a**2 + b**2)
    return None


def _times_exponential(
    weights: list[Term], exponent: list[Term], exp: Term, x: Term, context: Context
) -> Term | None:
    """Of p(x) exp(q(x)): it is r(x) exp(q(x)), plus a multiple of Phi if q is quadratic."""
    degree, left, front = len(exponent) - 1, list(weights), []
    for top in range(len(left) - 1, degree - 2, -1):
        power = top - degree + 1
        weight = context.algebra.simplify(left[top] / (degree * exponent[degree]))
        front.append(weight * monomial(x, power))
        if degree == 2:
            left[power] = left[power] - weight * exponent[1]
        if power:
            left[power - 1] = left[power - 1] - power * weight
    if degree == 1 or context.algebra.is_zero(left[0]):
        return total(front) * exp
    constant, linear, width = exponent[0], exponent[1], -exponent[2]
    if context.nonpositive(width):
        return None
    height = left[0] * call("exp", constant + linear**2 / (4 * width)) * call("sqrt", PI / width)
    standard = context.algebra.simplify(call("sqrt", 2 * width) * (x - linear / (2 * width)))
    return total(front) * exp + context.algebra.simplify(height) * call("Phi", standard)


def _by_substitution(body: Term, x: Term, context: Context) -> Term | None:
    """The body is a constant times u' u^a, u'/u, u' exp(u), u' sin(u) or u' cos(u) for a part u of it."""
    algebra = context.algebra
    simple = algebra.simplify(body)
    inner = [x, *(u for u in subterms(simple) if x.name in u.free and u.head in ("add", "log", "sin", "cos"))]
    for u in inner:
        square = (
            coefficients(u, x, context, most=2) if x.name not in algebra.simplify(simple * u).free else None
        )
        if (
            square
            and len(square) == 3
            and context.positive(spread := 4 * square[0] * square[2] - square[1] ** 2)
        ):
            root = call("sqrt", spread)
            return algebra.simplify(2 * simple * u / root) * call(
                "atan", algebra.simplify(derivative(u, x) / root)
            )
        slope = derivative(u, x)
        if algebra.is_zero(slope):
            continue
        guesses = [simple * u / slope, call("log", -u if context.nonpositive(u) else u), simple / slope]
        if u.head in ("sin", "cos"):
            guesses.append(call("cos" if u.head == "sin" else "sin", *u.args))
        for guess in map(algebra.simplify, guesses):
            actual = derivative(guess, x)
            if (
                not algebra.is_zero(actual)
                and x.name not in (ratio := algebra.simplify(simple / actual)).free
            ):
                return ratio * guess
    return None


def _by_residues(body: Term, x: Term, context: Context) -> Term | None:
    """A polynomial plus simple poles."""
    algebra, rest, logs = context.algebra, body, []
    for base, power in algebra.factors(body)[1]:
        if power == -1 and x.name in base.free and (line := coefficients(base, x, context, most=1)):
            residue = algebra.simplify(replace(algebra.simplify(body * base), {x: -line[0] / line[1]}))
            logs.append(residue / line[1] * call("log", -base if context.nonpositive(base) else base))
            rest = rest - residue / base
    polynomial = _of_piece(algebra.simplify(rest), [], x, context, 0) if logs else None
    return polynomial and total(logs) + polynomial


def _by_parts(factor: Term, shape: Shape, x: Term, context: Context, depth: int) -> Term | None:
    hard = [(base, e) for base, e in shape if base.head in BY_PARTS and e > 0 and e.denominator == 1]
    easy = [item for item in shape if item not in hard]
    if not hard or not depth or any(isinstance(base, Polynomial) for base, _ in easy):
        return None
    kept, raised = shape_term(hard), _direct(factor * shape_term(easy), x, context, 0)
    rest = raised and _direct(raised * derivative(kept, x), x, context, depth - 1)
    return raised * kept - rest if raised and rest else None
