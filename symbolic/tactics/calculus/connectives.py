"""Statements that are not one inequality: connectives, quantifiers and !=."""

from symbolic.kernel.calculus.quantifiers import every_member, some_member
from symbolic.kernel.calculus.steps import is_infinite
from symbolic.kernel.rule import Proof
from symbolic.kernel.rules.logic import both, unfold, unless
from symbolic.tactics.calculus.session import Session, settled
from symbolic.tactics.calculus.shapes import simplified, unused
from symbolic.terms import Claim, Term, call, num, var

SMALL_WITNESSES = 30


def connectives(goal: Claim, session: Session) -> Proof | None:
    match goal.statement:
        case Term("and"):
            return settled(session.by(both, goal))
        case Term("implies" | "iff") | Term(
            "not", (Term("le" | "lt" | "ge" | "gt" | "eq" | "ne" | "and" | "or"),)
        ):
            return settled(session.by(unfold, goal))
        case Term("or", alternatives):
            return next(filter(None, (session.by(unless, goal, each) for each in alternatives)), None)
        case Term("forall", (_, index, *_)):
            return settled(session.by(every_member, goal, unused(index.name, goal)))
        case Term("exists", (_, _, low, high)):
            return next(
                filter(None, (session.by(some_member, goal, w) for w in _witnesses(goal, low, high))), None
            )
    return None


def _witnesses(goal: Claim, low: Term, high: Term) -> list[Term]:
    found = [end for end in (low, high) if not is_infinite(end)]
    for name in sorted(goal.statement.free):
        found += [var(name), call("ceil", var(name)), call("floor", var(name)) + 1]
    start = num(0) if is_infinite(low) else low
    return found + [simplified(start + j, goal) for j in range(1, SMALL_WITNESSES)]


def unequal(goal: Claim, session: Session) -> Proof | None:
    if goal.statement.head != "ne":
        return None
    orders = (call(relation, *goal.statement.args) for relation in ("lt", "gt"))
    return next(filter(None, (session.have(goal, order) for order in orders)), None)
