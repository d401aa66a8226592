"""A stated optimiser claims to be a root of the derivative above it, or of the slope of what it optimises."""

from __future__ import annotations

import re

from bounds.reading.derivation.context import Context
from bounds.reading.derivation.record import Setting
from bounds.reading.derivation.symbols import defined_by
from bounds.reading.derivation.wording import words
from bounds.reading.elaboration.raw import unsorted
from symbolic.terms import Term, call, subterms

_ROOT = words(r"zero, vanish\w*, stationary, critical")
_OPTIMUM = words(r"(?:m..im|optim)(?:um|al|i[sz]\w+)")


def claimed_root(setting: Setting, line: Term, above: list[Term]) -> tuple[Term, Term] | None:
    """`line` as a value for the letter that varies, and the equation that this value should solve.

    `above` holds the relations of the chain before.
    """
    symbol, sentence = defined_by(line), setting.sentence
    if symbol is None or symbol.head != "var" or not line.args[1].free:
        return None
    varying = _undecorated(symbol)
    is_optimum = bool(_OPTIMUM.search(sentence.words))
    if varying.name in line.args[1].free or not (
        is_optimum or varying != symbol or _ROOT.search(sentence.words)
    ):
        return None
    value, last = call("eq", varying, line.args[1]), above[-1].args[-1] if above else None
    if last and varying.name in last.free and _is_a_slope(above[0].args[0], varying):
        return value, call("eq", last, 0)
    named = [setting.reader.expression(chain.whole.value) for chain in sentence.chains if not chain.signs]
    for objective in [*named, last] if is_optimum else ():
        if (
            objective
            and objective.args
            and objective.head not in ("max", "min")  # "the maximum" is then its value, and it has a corner
            and varying.name in objective.free
            and line.args[1].free <= objective.free
        ):
            return value, call("eq", call("derivative", objective, varying), 0)
    return None


def named_root(line: Term, equation: Term, context: Context) -> Term | None:
    """After `f'(λ) = 0 ⇒`, the line `λ* = t` is the value `λ = t`, which should solve that equation."""
    symbol = defined_by(line)
    if symbol is None or symbol.head != "var" or equation.head != "eq" or symbol.name in equation.free:
        return None
    varying, value = _undecorated(symbol), line.args[1]
    is_new = not context.mentions(symbol.name) and defined_by(equation) != varying
    is_clipped = not value.heads.isdisjoint(("min", "max", "floor", "ceil"))
    is_a_root = is_new and not is_clipped and varying.name in equation.free - value.free
    return call("eq", varying, value) if is_a_root else None


def _undecorated(symbol: Term) -> Term:
    return unsorted(re.sub(r"(?<=.)(_?star|hat|_opt)$", "", symbol.name))


def _is_a_slope(side: Term, varying: Term) -> bool:
    if side.head == "apply":
        return side.args[0].name.count("'") == 1 and side.args[1:] == (varying,)
    return [part.args[1] for part in subterms(side) if part.head == "derivative"] == [varying]
