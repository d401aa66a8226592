"""Antiderivatives from sympy, which is slow to import: this module is loaded only when it is needed."""

import sys
from functools import lru_cache

import sympy
from sympy.integrals.manualintegrate import manualintegrate
from sympy.integrals.rationaltools import ratint

from symbolic.encoding import from_sympy, to_sympy
from symbolic.kernel.signs import context_of
from symbolic.terms import Term, call, replace, subterms

MOST_CALLS = 700_000  # about a second


class _TooLong(BaseException):
    """Not an Exception, which sympy would catch."""


@lru_cache(maxsize=200)
def _attempt(f: sympy.Expr, v: sympy.Symbol) -> sympy.Expr | None:
    """sympy has no limit on its work, so its calls are counted."""
    left = MOST_CALLS

    def count(*_: object) -> None:
        nonlocal left
        left -= 1
        if left < 0:
            raise _TooLong

    tracer = sys.gettrace()
    sys.settrace(count)
    try:
        return ratint(f, v) if f.is_rational_function(v) else manualintegrate(f, v)
    except _TooLong:
        return None
    finally:
        sys.settrace(tracer)


def integrate(body: Term, x: Term, given: tuple[Term, ...]) -> Term | None:
    try:
        answer = _attempt(to_sympy(body, given), to_sympy(x, given))
        if answer is None or answer.has(sympy.Integral, sympy.I):
            return None
        found = from_sympy(answer.replace(sympy.Piecewise, lambda generic, *_: generic[0]))
    except Exception:  # sympy fails in many ways, and a guess that is not made costs only a proof
        return None
    context = context_of(given)
    negative = [t for t in subterms(found) if t.head == "log" and context.nonpositive(t.args[0])]
    return replace(found, {t: call("log", -t.args[0]) for t in negative})
