"""Laws of whole powers, for bases that may be 0 or negative, where the normal form cannot use logarithms."""

from symbolic.kernel.calculus.facts import split_power
from symbolic.kernel.rule import Proof
from symbolic.kernel.signs import context_of
from symbolic.tactics.calculus.session import Session
from symbolic.tactics.calculus.shapes import CALCULUS, doubtful_powers, simplified
from symbolic.terms import Claim, Term, call


def whole_powers(goal: Claim, session: Session) -> Proof | None:
    powers = doubtful_powers(goal)
    for power in powers:
        for first, second in _splits(power, powers, goal):
            if session.holds(goal, call("defined", first * second)):
                return session.by(split_power, goal, power, first, second)
    if not powers or not goal.heads.isdisjoint(CALCULUS):
        return None
    return session.search.prove(goal)


def _splits(power: Term, others: list[Term], goal: Claim) -> list[tuple[Term, Term]]:
    (base, exponent), algebra, found = power.args, context_of(goal.given).algebra, []
    coefficient, factors = algebra.factors(base)
    if coefficient == 1 and len(factors) == 1 and factors[0][1] == 2 and len(others) > 1:
        found.append((factors[0][0] ** exponent,) * 2)
    for other_base, other_exponent in (other.args for other in others if other != power):
        excess = simplified(exponent - other_exponent, goal)
        if algebra.equal(base, other_base):
            if (excess.head == "num" and excess.value > 0) or excess == other_exponent:
                found.append((base**other_exponent, base**excess))
        elif other_base.free:
            rest = simplified(base / other_base, goal)
            if (
                rest.free.isdisjoint(other_base.free)
                and rest.size < base.size
                and base.size > other_base.size
            ):
                found.append((other_base**exponent, rest**exponent))
    return found
