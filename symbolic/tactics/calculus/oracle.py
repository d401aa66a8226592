"""Guesses from sympy, for what the direct methods miss. This module is imported only when it is needed."""

from collections.abc import Callable

import sympy
from sympy.concrete.gosper import gosper_term
from sympy.integrals.manualintegrate import manualintegrate
from sympy.integrals.rationaltools import ratint

from symbolic.encoding import from_sympy, to_sympy
from symbolic.kernel.signs import context_of
from symbolic.terms import Term, call, replace, subterms


def _ask(
    method: Callable[..., sympy.Expr | None], body: Term, x: Term, given: tuple[Term, ...]
) -> Term | None:
    try:
        answer = method(to_sympy(body, given), to_sympy(x, given))
        if answer is None or answer.has(sympy.Integral, sympy.I):
            return None
        return from_sympy(answer.replace(sympy.Piecewise, lambda generic, *_: generic[0]))
    except Exception:  # sympy fails in many ways, and a guess that is not made costs only a proof
        return None


def gosper(body: Term, k: Term, given: tuple[Term, ...]) -> Term | None:
    def method(f: sympy.Expr, n: sympy.Symbol) -> sympy.Expr | None:
        ratio = gosper_term(f, n)
        return None if ratio is None else sympy.factor(f * ratio)

    return _ask(method, body, k, given)


def integrate(body: Term, x: Term, given: tuple[Term, ...]) -> Term | None:
    found = _ask(
        lambda f, v: ratint(f, v) if f.is_rational_function(v) else manualintegrate(f, v), body, x, given
    )
    if found is None:
        return None
    context = context_of(given)
    negative = [t for t in subterms(found) if t.head == "log" and context.nonpositive(t.args[0])]
    return replace(found, {t: call("log", -t.args[0]) for t in negative})
