"""Guesses at where a form vanishes. Whoever uses one has the kernel check what matters about it."""

from fractions import Fraction

from symbolic.kernel import polynomials as poly
from symbolic.kernel.polynomials import Form, Polynomial, to_term
from symbolic.kernel.rule import Rejected
from symbolic.kernel.signs import Context
from symbolic.tactics.shapes import quotient
from symbolic.terms import ONE, ZERO, Term, call


def roots(form: Form, x: Term, context: Context, depth: int = 3) -> list[Term]:
    """Values of x, in terms of the other variables."""
    found: list[Term] = []
    for base, exponent in poly.factors(form.powers):
        if exponent > 0 and x.name in base.free:
            found += (
                _of_sum(base, x, context, depth)
                if isinstance(base, Polynomial)
                else _where(base, ZERO, x, context, depth)
            )
    return list(dict.fromkeys(found))


def _of_sum(base: Polynomial, x: Term, context: Context, depth: int) -> list[Term]:
    groups = poly.collect(poly.atom(base), lambda part: x.name in part.free)
    unknowns = {part for monomial in groups for part, _ in monomial}
    if len(unknowns) == 1:
        [unknown] = unknowns
        by_degree = {dict(monomial).get(unknown, 0): coefficient for monomial, coefficient in groups.items()}
        return [
            root
            for value in _values(by_degree, context)
            for root in _where(unknown, value, x, context, depth)
        ]
    if len(groups) == 2 and depth and any(part.head == "exp" or part.head == "log" for part in unknowns):
        return _of_two_terms(groups, unknowns, x, context, depth)
    return []


def _of_two_terms(
    groups: dict[poly.Monomial, Form], unknowns: set[Term], x: Term, context: Context, depth: int
) -> list[Term]:
    (first, a), (second, b) = groups.items()
    if not (first and second and len(first) == len(second) == 1) or any(
        part.head != "log" for part in unknowns
    ):
        ratio = poly.minus(quotient(poly.times(a, Form(1, first)), poly.times(b, Form(1, second))))
        return _of_term(call("log", to_term(ratio)), x, context, depth - 1)
    return _of_term(
        call("exp", to_term(poly.plus(Form(1, first), poly.times(quotient(b, a), Form(1, second))))) - ONE,
        x,
        context,
        depth - 1,
    )


def _values(by_degree: dict[poly.Rational, Form], context: Context) -> list[Term]:
    """The roots of a y^d + c, or of a y^2d + b y^d + c."""
    degrees = sorted(by_degree)
    if len(degrees) == 2:
        powers = [to_term(poly.minus(quotient(by_degree[degrees[0]], by_degree[degrees[1]])))]
    elif len(degrees) == 3 and degrees[2] == 2 * degrees[1]:
        c, b, a = (to_term(by_degree[degree]) for degree in degrees)
        powers = [(sign * call("sqrt", b**2 - 4 * a * c) - b) / (2 * a) for sign in (1, -1)]
    else:
        return []
    if degrees[1] == 1:
        return powers
    values = [power ** (1 / Fraction(degrees[1])) for power in powers if not context.positive(-power)]
    return values + [-value for value in values if degrees[1] % 2 == 0]


def _where(base: Term, value: Term, x: Term, context: Context, depth: int) -> list[Term]:
    """Where the base has this value."""
    if base == x:
        try:
            return [context.algebra.simplify(value)]
        except Rejected:
            return []
    if not depth or (base.head == "exp" and context.nonpositive(value)):
        return []
    match base:
        case Polynomial():
            return _of_term(base - value, x, context, depth - 1)
        case Term("log" | "exp" as head, (inner,)):
            return _of_term(inner - call("exp" if head == "log" else "log", value), x, context, depth - 1)
    return []


def _of_term(term: Term, x: Term, context: Context, depth: int) -> list[Term]:
    try:
        return roots(context.algebra.form(term), x, context, depth)
    except Rejected:
        return []
