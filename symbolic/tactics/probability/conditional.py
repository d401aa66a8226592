"""Inequalities between conditional means: they are monotone, and a conditional variance is not negative."""

from __future__ import annotations

from symbolic.kernel.probability import rules
from symbolic.kernel.probability.conditioning import mean_given
from symbolic.kernel.probability.space import space_of
from symbolic.kernel.probability.syntax import averages
from symbolic.kernel.rule import Proof
from symbolic.search import Search
from symbolic.tactics.probability.steps import Fact, first_of, seems_true, with_facts
from symbolic.terms import Claim, Term, call, replace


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
            return Fact(rules.take_means_given, (relation, condition))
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
    return first_of(*map(with_facts, batches))(goal, search)
