"""Differentiation. Where a term is defined near a point and this result is defined, it is the derivative."""

from collections.abc import Callable
from functools import lru_cache

from symbolic.kernel.normal import DEFINITIONS
from symbolic.kernel.rule import Rejected
from symbolic.terms import ONE, PI, ZERO, Term, call, num, product, total

_SLOPES: dict[str, Callable[[Term], Term]] = {
    "exp": lambda u: call("exp", u),
    "log": lambda u: 1 / u,
    "sqrt": lambda u: 1 / (2 * call("sqrt", u)),
    "abs": lambda u: u / call("abs", u),
    "sin": lambda u: call("cos", u),
    "cos": lambda u: -call("sin", u),
    "asin": lambda u: 1 / call("sqrt", 1 - u**2),
    "atan": lambda u: 1 / (1 + u**2),
    "sinh": lambda u: call("cosh", u),
    "cosh": lambda u: call("sinh", u),
    "tanh": lambda u: 1 - call("tanh", u) ** 2,
    "erfc": lambda u: -2 * call("exp", -(u**2)) / call("sqrt", PI),
    "Phi": lambda u: call("phi", u),
}


@lru_cache(maxsize=20_000)
def derivative(term: Term, x: Term) -> Term:
    """Unsimplified. Raises Rejected for a head with no rule, such as `floor`, `min` or `sum`."""
    if x.name not in term.free:
        return ZERO
    match term:
        case Term("var"):
            return ONE
        case Term("add", args):
            return total(derivative(arg, x) for arg in args)
        case Term("neg", (u,)):
            return -derivative(u, x)
        case Term("mul", args):
            return total(_chain(product(args[:i] + args[i + 1 :]), arg, x) for i, arg in enumerate(args))
        case Term("div", (u, v)):
            return total([_chain(1 / v, u, x), _chain(-u / v**2, v, x)])
        case Term("pow", (u, v)):
            lowered = num(v.value - 1) if v.head == "num" else v - 1
            return total([_chain(v * u**lowered, u, x), _chain(term * call("log", u), v, x)])
        case Term("kl", (p, q)):
            in_p = call("log", p / q) - call("log", (1 - p) / (1 - q))
            return total([_chain(in_p, p, x), _chain((q - p) / (q * (1 - q)), q, x)])
        case Term(head, (u,)) if head in _SLOPES:
            return _chain(_SLOPES[head](u), u, x)
        case Term(head, (u,)) if head in DEFINITIONS:
            return derivative(DEFINITIONS[head](u), x)
    raise Rejected(f"there is no rule for the derivative of {term.head}")


def _chain(outer: Term, inner: Term, x: Term) -> Term:
    return product([outer, derivative(inner, x)]) if x.name in inner.free else ZERO
