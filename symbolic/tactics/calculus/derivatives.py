"""Terms of the form d/dx."""

from symbolic.kernel.calculus.differentiation import differentiate
from symbolic.kernel.rule import Proof
from symbolic.tactics.calculus.session import Session
from symbolic.tactics.calculus.shapes import outermost
from symbolic.terms import Claim


def derivatives(goal: Claim, session: Session) -> Proof | None:
    terms = outermost(goal.statement, ["derivative"])
    return next(filter(None, (session.by(differentiate, goal, term) for term in terms)), None)
