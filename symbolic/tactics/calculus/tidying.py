"""Steps that lose nothing: simpler ends, inner sums evaluated, short ranges written out, terms cancelled."""

from symbolic.kernel.calculus.ranges import empty_range, reverse_integral, same_range, write_out
from symbolic.kernel.calculus.steps import MIRRORED, is_infinite
from symbolic.kernel.rule import Proof
from symbolic.kernel.rules.algebra import gap, rearrange, sides, signs
from symbolic.kernel.rules.logic import cases, rewrite
from symbolic.kernel.signs import context_of
from symbolic.tactics.calculus.evaluation import evaluated
from symbolic.tactics.calculus.session import Session, settled
from symbolic.tactics.calculus.shapes import (
    COUNTED,
    GAMMAS,
    RANGES,
    UNKNOWNS,
    count_of,
    inside,
    is_finite,
    outermost,
    simplified,
    with_ends,
)
from symbolic.terms import ONE, ZERO, Claim, Term, call, negation, replace

PIECEWISE = ("abs", "min", "max", "indicator", "if")
MOST_WRITTEN = 16


def tidy_ranges(goal: Claim, session: Session) -> Proof | None:
    for binder in outermost(goal.statement, (*COUNTED, "integral")):
        for tidied in (_with_plain_ends(goal, binder), with_plain_body(goal, session, binder)):
            if (
                tidied.args[0] != binder.args[0]
                and binder.head == "integral"
                and (proof := ends_in_order(goal, session))
            ):
                return proof
            if tidied != binder and (proof := session.by(same_range, goal, binder, tidied)):
                return proof
            if tidied != binder and tidied.args[0] == binder.args[0]:
                settled(None)
    return None


def _with_plain_ends(goal: Claim, binder: Term) -> Term:
    context, ends = context_of(goal.given), []
    for end, inwards in zip(binder.args[2:], ("ceil", "floor"), strict=True):
        is_whole = binder.head == "integral" or is_infinite(end) or context.holds(call("integer", end))
        # Unknown families are often summed up to an undeclared n, where nothing needs it to be whole.
        plain = end if any(power.args[1].free for power in outermost(end, ["pow"])) else simplified(end, goal)
        ends.append(plain if is_whole or binder.heads & UNKNOWNS else call(inwards, end))
    return with_ends(binder, *ends)


def with_plain_body(goal: Claim, session: Session, binder: Term) -> Term:
    if binder.args[0].heads.isdisjoint({*RANGES, *PIECEWISE}):
        return binder
    index, body, within = inside(goal, binder)
    changes = {
        inner: value for inner in outermost(body, RANGES) if (value := evaluated(inner, within, session))
    }
    for part in outermost(body, PIECEWISE):
        if value := _branch(part, within, session):
            changes[part] = value
    return call(binder.head, replace(body, changes), index, *binder.args[2:]) if changes else binder


def _branch(part: Term, within: Claim, session: Session) -> Term | None:
    """The one branch that a piecewise term takes throughout the range."""
    if (value := simplified(part, within)).heads.isdisjoint(PIECEWISE):
        return value
    if part.head not in ("abs", "min", "max") or len(part.args) > 2 or part.heads & UNKNOWNS:
        return None
    first, second = part.args if len(part.args) == 2 else (part.args[0], -part.args[0])
    better = "le" if part.head == "min" else "ge"
    return next(
        (a for a, b in ((first, second), (second, first)) if session.holds(within, call(better, a, b))), None
    )


def short_ranges(goal: Claim, session: Session) -> Proof | None:
    context = context_of(goal.given)
    for binder in filter(is_finite, outermost(goal.statement, (*COUNTED, "integral"))):
        count, (low, high) = count_of(binder, goal), binder.args[2:]
        if binder.head in RANGES and context.holds(
            call("eq" if binder.head == "integral" else "lt", high, low)
        ):
            return settled(session.by(empty_range, goal, binder))
        if binder.head in COUNTED and count.head == "num" and 0 < count.value <= MOST_WRITTEN:
            return settled(session.by(write_out, goal, binder, count))
    return None


def closing(goal: Claim, session: Session) -> Proof | None:
    """Once all is seen to converge: the signs may show the goal, or a sample point may rule it out."""
    return session.by(signs, goal) or (None if session.plausible(goal) else settled(None))


def _plain_relation(goal: Claim) -> Term:
    """The relation as 0 <= gap, simplified around its binders, of which equal ones are spelled alike."""
    spellings: dict[Term, Term] = {}
    for binder in outermost(goal.statement, (*COUNTED, "integral")):
        spellings.setdefault(simplified(binder, goal), binder)
    return call(sides(goal.statement)[0], ZERO, replace(simplified(gap(goal.statement), goal), spellings))


def restated(goal: Claim, session: Session) -> Proof | None:
    return session.by(rearrange, goal, ONE, _plain_relation(goal))


def cancel(goal: Claim, session: Session) -> Proof | None:
    if goal.statement.head not in MIRRORED:
        return None
    relation = _plain_relation(goal)
    before, after = (outermost(each, (*COUNTED, "integral")) for each in (goal.statement, relation))
    gammas_cancel = "gamma" not in relation.heads and not goal.statement.heads.isdisjoint(GAMMAS)
    if len(after) < len(before) or (gammas_cancel and not before and "binomial" not in relation.heads):
        return settled(restated(goal, session))
    return None


def absolute_values(goal: Claim, session: Session) -> Proof | None:
    """Of an explicit sum or integral, which the methods for those need in the open."""
    for term in outermost(goal.statement, ["abs"]):
        [inner] = term.args
        if inner.heads.isdisjoint(RANGES):
            continue
        signed = call("ge", inner, 0)
        if signed in goal.given or negation(signed) in goal.given:
            return session.by(
                rewrite, goal, term, inner if signed in goal.given else -inner, lemma=session.by_signs
            )
        return session.by(cases, goal, signed)
    return None


def ends_in_order(goal: Claim, session: Session) -> Proof | None:
    """Set apart the cases where an integral runs backwards or over a point, or a sum's ends cross."""
    context = context_of(goal.given)
    for binder in filter(is_finite, outermost(goal.statement, RANGES)):
        low, high = binder.args[2:]
        wanted = call("lt", low, high) if binder.head == "integral" else call("le", low - 1, high)
        if context.holds(wanted) or (binder.heads & UNKNOWNS and binder.head != "integral"):
            continue
        if session.holds(goal, wanted):
            return settled(session.have(goal, wanted))
        if binder.head != "integral":
            return settled(session.by(cases, goal, wanted, then=session.step(empty_range, binder)))
        return settled(_integral_in_order(goal, session, binder))
    return None


def _integral_in_order(goal: Claim, session: Session, integral: Term) -> Proof | None:
    low, high = integral.args[2:]
    forwards, backwards = call("lt", low, high), call("lt", high, low)

    def reversed_(rest: Claim) -> Proof | None:
        return session.have(rest, backwards, then=lambda last: session.by(reverse_integral, last, integral))

    def over_an_interval(rest: Claim) -> Proof | None:
        if session.holds(rest, forwards):
            return session.have(rest, forwards)
        return reversed_(rest) or session.by(cases, rest, forwards, then=reversed_)

    if session.holds(goal, backwards):
        return reversed_(goal)
    return session.by(
        cases,
        goal,
        call("eq", high, low),
        lemma=lambda point: session.by(empty_range, point, integral),
        then=over_an_interval,
    )
