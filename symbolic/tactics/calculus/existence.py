"""That terms are defined. Nothing is proved about a series or an integral until it is seen to converge."""

from symbolic.kernel.calculus.convergence import alternating, converges, has_value, proper_integral
from symbolic.kernel.calculus.limits import limit_exists
from symbolic.kernel.calculus.nested import converges_alike
from symbolic.kernel.calculus.steps import defined
from symbolic.kernel.domain import is_improper
from symbolic.kernel.rule import Proof
from symbolic.kernel.rules.logic import each_condition, forget, new_conditions, where_defined
from symbolic.search import Method
from symbolic.tactics.calculus.limits import squeezed
from symbolic.tactics.calculus.session import Session, settled
from symbolic.tactics.calculus.shapes import (
    RANGES,
    inside,
    is_finite,
    outermost,
    simplified,
    unused,
)
from symbolic.tactics.calculus.tidying import with_plain_body
from symbolic.terms import Claim, Term, call, replace, subterms


def afresh(goal: Claim, session: Session) -> Proof | None:
    """Assume what being defined needs, except that anything converges."""

    def doubting(rest: Claim) -> Proof | None:
        doubted = [h for h in rest.given if h.head == "defined" and is_improper(h)]
        return session.by(forget, rest, *doubted) if doubted else session.prove(rest)

    if not goal.statement.heads.isdisjoint({"big_o", "asymptotic"}):
        return session.prove(goal)
    if any(not is_improper(need) for need in new_conditions(goal)):
        return session.by(where_defined, goal, then=doubting)
    return doubting(goal)


def is_defined(goal: Claim, session: Session) -> Proof | None:
    if goal.statement.head != "defined":
        return None
    [term] = goal.statement.args
    if defined(term) != [goal.statement]:
        return settled(session.by(each_condition, goal))
    if term.head == "limit":
        return settled(session.by(limit_exists, goal) or squeezed(goal, session, term))
    is_nested = term.head in ("sum", "integral") and not term.args[0].heads.isdisjoint(RANGES)
    if is_nested and is_improper(term) and (plain := with_plain_body(goal, session, term)) != term:
        return settled(session.by(converges_alike, goal, plain))
    if term.head == "integral" and is_finite(term):
        return settled(session.by(proper_integral, goal) or session.by(converges, goal))
    return settled(session.by(converges, goal) or by_alternation(goal, session, term))


def by_alternation(goal: Claim, session: Session, series: Term, then: Method | None = None) -> Proof | None:
    if series.head != "sum" or is_finite(series):
        return None
    index, body, within = inside(goal, series)
    flips = [t for t in subterms(body) if t.head == "pow" and t.args[0].head == "num" and t.args[0].value < 0]
    if not flips:
        return None
    size = simplified(call("abs", replace(body, {t: (-t.args[0]) ** t.args[1] for t in flips})), within)
    return session.by(alternating, goal, series, index, size, unused("theta", within), then=then)


def convergence(goal: Claim, session: Session) -> Proof | None:
    # A sup that is a whole side may be infinite. Under arithmetic it may not, or sup - sup would be 0.
    inner = [b for side in goal.statement.args for b in outermost(side, ("sup", "inf")) if b != side]
    for binder in (*outermost(goal.statement, RANGES), *inner):
        if is_improper(binder) and call("defined", binder) not in goal.given:
            return settled(session.by(has_value, goal, binder))
    if any(need not in goal.given for need in new_conditions(goal) if not is_improper(need)) and not any(
        is_improper(need) for need in new_conditions(goal) if need in defined(goal.statement)
    ):
        return settled(session.by(where_defined, goal))
    return None
