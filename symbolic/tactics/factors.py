"""Settle the sign of a product one factor at a time."""

from symbolic.kernel import polynomials as poly
from symbolic.kernel.rule import Proof
from symbolic.kernel.rules import algebra, logic
from symbolic.kernel.signs import context_of
from symbolic.search import Search
from symbolic.tactics.shapes import doubtful, gap_form
from symbolic.terms import Claim, Term, call


def open_factors(goal: Claim) -> list[Term]:
    """The bases whose signs stand between the goal and its proof, simplest first."""
    form, context = gap_form(goal), context_of(goal.given)
    bases = doubtful(form, context)
    if algebra.sides(goal.statement)[0] == "lt":
        bases += [
            b for b, e in poly.factors(form.powers) if b not in bases and 0 in context.base_signs(b) and e > 0
        ]
    return sorted(bases, key=poly.order)


def by_factors(goal: Claim, search: Search) -> Proof | None:
    """Show the sign of the simplest factor or, if it has both, take them as cases."""
    base = open_factors(goal)[0]
    sign = search.samples(goal, base).sign(base)
    if sign is None and base in doubtful(gap_form(goal), context_of(goal.given)):
        return search.by(logic.cases, goal, call("ge", base, 0))
    if sign is None:
        return search.by(logic.have, goal, call("ne", base, 0))
    head = algebra.sides(goal.statement)[0]
    return search.by(logic.have, goal, call(head, 0, base) if sign >= 0 else call(head, base, 0))
