"""Antiderivatives from sympy, which is slow to import: this module is loaded only when it is needed."""

import sympy
from sympy.integrals.manualintegrate import manualintegrate
from sympy.integrals.rationaltools import ratint

from symbolic.encoding import from_sympy, to_sympy
from symbolic.kernel.signs import context_of
from symbolic.terms import Term, call, replace, subterms


def integrate(body: Term, x: Term, given: tuple[Term, ...]) -> Term | None:
    try:
        f, v = to_sympy(body, given), to_sympy(x, given)
        answer = ratint(f, v) if f.is_rational_function(v) else manualintegrate(f, v)
        if answer.has(sympy.Integral, sympy.I):
            return None
        found = from_sympy(answer.replace(sympy.Piecewise, lambda generic, *_: generic[0]))
    except Exception:  # sympy fails in many ways, and a guess that is not made costs only a proof
        return None
    context = context_of(given)
    negative = [t for t in subterms(found) if t.head == "log" and context.nonpositive(t.args[0])]
    return replace(found, {t: call("log", -t.args[0]) for t in negative})
