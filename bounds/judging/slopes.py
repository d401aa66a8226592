"""Derivatives that the kernel does not take: under an integral, or of a chance that has a formula."""

from collections.abc import Sequence
from contextlib import suppress

from bounds.reading.elaboration.raw import rewritten
from symbolic.kernel.derivative import derivative
from symbolic.kernel.probability.translation import translation_of
from symbolic.kernel.rule import Rejected
from symbolic.terms import Claim, Term, call, subterms
from symbolic.terms.sorts import NUMBER
from symbolic.terms.vocabulary import AVERAGES

_SMOOTH = frozenset(["num", "var", "pi", "add", "neg", "mul", "div", "pow", "exp", "log", "sin", "cos"])


def with_slopes(statement: Term, given: Sequence[Term]) -> Term:
    if "derivative" not in statement.heads:
        return statement
    return rewritten(rewritten(statement, lambda term: _of_a_formula(term, given)), _worked_out)


def _of_a_formula(term: Term, given: Sequence[Term]) -> Term | None:
    """Only the laws are used, and none with the moving letter, so the formula holds around the point too."""
    if term.head != "derivative" or term.heads.isdisjoint(AVERAGES):
        return None
    body, letter = term.args
    fixed = tuple(h for h in given if letter.name not in h.free)
    with suppress(Rejected):
        translation = translation_of(Claim(body, fixed), with_tails=True)
        formula = translation.value(body)
        if not translation.unknowns.occur_in(formula) and formula.free <= term.free.union(
            *[h.free for h in fixed]
        ):
            return call("derivative", formula, letter)
    return None


def _worked_out(term: Term) -> Term | None:
    is_mixed = term.head == "integral" and "derivative" in term.args[0].heads
    return call(term.head, rewritten(term.args[0], _slope), *term.args[1:]) if is_mixed else None


def _slope(term: Term) -> Term | None:
    return derivative(*term.args) if term.head == "derivative" and _is_smooth(term.args[0]) else None


def _is_smooth(term: Term) -> bool:
    return term.heads <= _SMOOTH and all(part.sort == NUMBER for part in subterms(term))
