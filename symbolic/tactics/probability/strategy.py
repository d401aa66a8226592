"""The order in which the tactics for chance are tried."""

from __future__ import annotations

from symbolic.kernel.calculus.quantifiers import EVERY
from symbolic.kernel.calculus.steps import MIRRORED
from symbolic.kernel.probability import rules
from symbolic.kernel.probability.definitions import without_definitions
from symbolic.kernel.probability.polynomials import Expansion, length
from symbolic.kernel.probability.space import space_of
from symbolic.kernel.probability.syntax import averages
from symbolic.kernel.rule import Proof, Rejected
from symbolic.kernel.rules.logic import both, unfold
from symbolic.search import Search, Tactic
from symbolic.tactics.probability.bounding import by_bounds
from symbolic.tactics.probability.conditional import by_conditioning
from symbolic.tactics.probability.maxima import by_the_sum
from symbolic.tactics.probability.moments import by_moments
from symbolic.tactics.probability.pointwise import by_equal_subjects, pointwise, through_a_hypothesis
from symbolic.tactics.probability.steps import (
    Fact,
    apply,
    briefly,
    by_the_laws,
    first_of,
    for_each,
    real_form,
    reduced,
    surely,
    via,
    with_facts,
)
from symbolic.terms import INFINITY, Claim, Term, call, fresh
from symbolic.terms.vocabulary import AVERAGES

_BY_FORM = {
    "and": both,
    "defined": rules.finite_mean,
    "implies": unfold,
    "subgaussian": rules.subgaussian_definition,
    "distributed": rules.has_law,
}


def prove_chance(goal: Claim, search: Search) -> Proof | None:
    try:
        return _prove(goal, search)
    except Rejected:
        return None


def _prove(goal: Claim, search: Search) -> Proof | None:
    if goal.statement in goal.given or not goal.is_about_chance:
        return reduced(goal, search)
    if without_definitions(goal)[1]:
        return apply(rules.by_definitions, goal, search, rest=prove_chance)
    rule = _BY_FORM.get(goal.statement.head)
    if rule and (proof := apply(rule, goal, search, rest=prove_chance)):
        return proof
    if goal.statement.head == "forall" and (proof := for_each(goal, search, prove_chance)):
        return proof
    space = space_of(goal)
    if goal.statement.head not in ("eq", "le", "lt", "ge", "gt") or space.is_event(goal.statement.args[0]):
        return surely(goal, search)
    if proof := _by_each_member(goal, search):
        return proof
    if goal.statement.heads.isdisjoint(AVERAGES):
        return first_of(surely, by_moments)(goal, search)
    at_outcomes = first_of(briefly(pointwise, 0.6), briefly(through_a_hypothesis, 0.6))
    tactics: list[Tactic] = [briefly(reduced, 0.6), at_outcomes, by_bounds, by_moments, _termwise]
    sides = goal.statement.args
    if any(side.heads.isdisjoint(AVERAGES) and "P" in other.heads for side, other in (sides, sides[::-1])):
        # A chance is seldom below a number at each outcome.
        tactics = [briefly(reduced, 0.1), by_bounds, briefly(pointwise, 0.2), by_moments, reduced]
        tactics.append(briefly(through_a_hypothesis, 0.5))
    if "conditioned" in goal.statement.heads:
        tactics.insert(1, briefly(by_conditioning, 0.5))
    if any(
        mean.args[0].head in ("exp", "pow") and "max_over" in mean.heads for mean in averages(goal.statement)
    ):
        tactics.insert(1, _by_the_sum)
    tactics += [_by_each_sign, _by_the_sum, _evenly, _by_tails, by_equal_subjects]
    if (exact := real_form(goal, rules.by_the_laws)) and exact != real_form(goal):
        # The exact tail settles an equation at once, but for a bound it is often the hard way.
        is_first = goal.statement.head == "eq" or not exact.statement.free or "Phi" in goal.statement.heads
        tactics.insert(1 if is_first else 3, briefly(by_the_laws, 0.7))
    return first_of(*tactics)(goal, search)


def _by_the_sum(goal: Claim, search: Search) -> Proof | None:
    return by_the_sum(goal, search, then=prove_chance)


def _by_each_member(goal: Claim, search: Search) -> Proof | None:
    left, right = goal.statement.args
    if left.head in EVERY:
        return for_each(goal, search, prove_chance)
    if right.head not in EVERY or goal.statement.head == "eq":
        return None
    mirrored = call(MIRRORED[goal.statement.head], right, left)
    return with_facts([Fact(rules.use, (mirrored,), _by_each_member)])(goal, search)


def _by_tails(goal: Claim, search: Search) -> Proof | None:
    """The largest or the least of some variables with named laws has a simple tail, and so a mean."""
    space = space_of(goal)
    for mean in averages(goal.statement) if space.laws else ():
        subject, t = mean.args[0], fresh("t", goal.free)
        if mean.head == "E" and subject.head in ("abs", "max", "min", "max_over", "min_over"):
            tops = {law.args[1] if law.head == "Uniform" else INFINITY for law in space.laws.values()}
            tails = call(
                "integral",
                call("P", call("gt", subject, t)),
                t,
                0,
                tops.pop() if len(tops) == 1 else INFINITY,
            )
            return apply(
                rules.tail_sum, goal, search, (subject, tails), last=[by_the_laws], rest=prove_chance
            )
    return None


def _by_each_sign(goal: Claim, search: Search) -> Proof | None:
    """abs(u) is below a bound if u and -u are."""
    sign, sides = goal.statement.head, goal.statement.args
    small, large = sides if sign in ("le", "lt") else sides[::-1]
    if sign == "eq" or small.head != "abs":
        return None
    halves = [call(sign.replace("g", "l"), u, large) for u in (small.args[0], -small.args[0])]
    return with_facts(Fact(rules.use, (half,), prove_chance) for half in halves)(goal, search)


def _termwise(goal: Claim, search: Search) -> Proof | None:
    return apply(rules.term_by_term, goal, search, rest=prove_chance)


def _evenly(goal: Claim, search: Search) -> Proof | None:
    """A sum of means is below a number if each is below its share."""
    space, (left, right) = space_of(goal), goal.statement.args
    match list(Expansion(space, lambda term: not term.heads.isdisjoint(AVERAGES))(left).items()):
        case [((Term("sum") as whole,), weight)] if right.heads.isdisjoint(AVERAGES) and space.is_fixed(
            whole
        ):
            _, (body, k, low, high) = space.enter(whole)
            share = space.simplify(right / length(space, low, high))
            terms, shares = (call("sum", each, k, low, high) for each in (weight * body, share))
            return via(terms, reduced, via(shares, _termwise, reduced))(goal, search)
    return None
