"""Inequalities between conditional means: monotonicity, the signs of variances, and Jensen's inequality."""

from __future__ import annotations

from functools import partial
from itertools import permutations

from symbolic.kernel.probability import rules
from symbolic.kernel.probability.conditioning import mean_given
from symbolic.kernel.probability.space import space_of
from symbolic.kernel.probability.syntax import averages
from symbolic.kernel.rule import Proof
from symbolic.search import Search, Tactic
from symbolic.tactics.probability.moments import sure_slacks, tangent
from symbolic.tactics.probability.steps import Fact, first_of, reduced, seems_true, with_facts
from symbolic.tactics.typed.shapes import slack
from symbolic.tactics.typed.strategy import by_citing
from symbolic.terms import Claim, Term, call, replace
from symbolic.terms.sorts import SIGMA_ALGEBRA


def by_conditioning(goal: Claim, search: Search) -> Proof | None:
    space = space_of(goal)
    means = [m for m in averages(goal.statement) if m.args[0].head == "conditioned" and m.free <= goal.free]
    conditions = {mean.args[0].args[1] for mean in means}
    if len(conditions) != 1:
        return None
    condition = conditions.pop()
    subjects = {
        m: call("indicator", m.args[0].args[0]) if m.head == "P" else m.args[0].args[0] for m in means
    }

    def given(relation: Term) -> Fact:
        if not space.is_event(condition):
            return _means_given(relation, condition)
        sides = [side * call("indicator", condition) for side in relation.args]
        return Fact(
            rules.take_means, (call({"lt": "le", "gt": "ge"}.get(relation.head, relation.head), *sides),)
        )

    centres = {x: mean_given(x, condition) for x in subjects.values()}
    spreads = [call("ge", x**2 + centre**2, 2 * centre * x) for x, centre in centres.items()]
    batches = [list(map(given, spreads)), [Fact(rules.take_means, (spread,)) for spread in spreads]]
    bare = given(replace(goal.statement, {m: subject for m, subject in subjects.items() if m.head != "Var"}))
    if seems_true(goal.asking(bare.args[0]), search):
        batches.insert(0, [bare])
    tactics = list(map(with_facts, batches))
    if not space.is_event(condition):
        # A conditional mean has a variance of its own, and lies in the variable's range.
        outer = [call("ge", (centre - call("E", x)) ** 2, 0) for x, centre in centres.items()]
        ranges = [given(call(sign, gap, 0)) for sign, gap in sure_slacks(goal, space)]
        tactics += [
            with_facts(Fact(rules.take_means, (relation,)) for relation in outer),
            with_facts(ranges, partial(_by_a_tangent, centres, condition)),
            partial(_by_the_tower, centres, condition),
        ]
    return first_of(*tactics)(goal, search)


def _means_given(relation: Term, condition: Term, premise: Tactic = reduced) -> Fact:
    """Of a relation that holds at each outcome."""
    sign = {"eq": "zero", "lt": "positive", "gt": "positive"}.get(relation.head, "nonnegative")
    algebra = condition if condition.sort == SIGMA_ALGEBRA else call("generated", condition)

    def cited(goal: Claim, search: Search) -> Proof | None:
        return by_citing(goal, search, f"{sign} conditional mean", X=slack(relation), G=algebra)

    means = call(relation.head, *[mean_given(side, condition) for side in relation.args])
    return Fact(rules.use, (means,), with_facts([Fact(rules.use, (relation,), premise)], cited))


def _by_a_tangent(centres: dict[Term, Term], condition: Term, goal: Claim, search: Search) -> Proof | None:
    for curve, x in permutations(centres, 2):
        if found := tangent(goal, search, curve, x, centres[x]):
            jensen = _means_given(found[0], condition, found[1])
            if proof := with_facts([jensen])(goal, search):
                return proof
    return None


def _by_the_tower(centres: dict[Term, Term], condition: Term, goal: Claim, search: Search) -> Proof | None:
    """E[f(E[X | Y])] compares with E[f(X)] as f(E[X | Y]) does with E[f(X) | Y]."""
    sides = goal.statement.args
    if any(side.head != "E" or side.args[0].head == "conditioned" for side in sides):
        return None
    subjects = [side.args[0] for side in sides]
    if len({replace(subject, {centre: x for x, centre in centres.items()}) for subject in subjects}) > 1:
        return None
    inner = [s if "conditioned" in s.heads else mean_given(s, condition) for s in subjects]
    relation = call(goal.statement.head, *inner)
    return with_facts([Fact(rules.take_means, (relation,), by_conditioning)])(goal, search)
