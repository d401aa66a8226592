"""A claim that is linear in its means holds if it holds at each outcome. Markov's inequality is one."""

from __future__ import annotations

from symbolic.kernel.probability import rules
from symbolic.kernel.probability.polynomials import Expansion
from symbolic.kernel.probability.space import Space, space_of
from symbolic.kernel.probability.syntax import averages
from symbolic.kernel.rule import Proof
from symbolic.search import Search
from symbolic.tactics.probability.steps import Fact, reduced, seems_true, surely, via, with_facts
from symbolic.terms import Claim, Term, call, product, replace, total
from symbolic.terms.vocabulary import AVERAGES


def subject_of(mean: Term) -> Term | None:
    """What a P, E, Var or Cov is the mean of."""
    match mean:
        case Term(_, (Term("conditioned"),)):
            return None
        case Term("P", (event,)):
            return call("indicator", event)
        case Term("E", (subject,)):
            return subject
        case Term("Var", (x,)):
            return (x - call("E", x)) ** 2
        case Term("Cov", (x, y)):
            return (x - call("E", x)) * (y - call("E", y))
    return None


def _at_outcome(space: Space, side: Term) -> Term:
    """A random term whose mean is the side. In a product of means, all but the largest stay constants."""
    if (subject := subject_of(side)) is not None:
        return subject
    parts = Expansion(space, lambda term: not term.heads.isdisjoint(AVERAGES), powers=False)(side)
    return total(product([c, *_one_opened(monomial)]) for monomial, c in parts.items())


def _one_opened(factors: tuple[Term, ...]) -> list[Term]:
    subjects = {
        factor: subject
        for factor in factors
        if factors.count(factor) == 1 and (subject := subject_of(factor))
    }
    largest = max(subjects, key=lambda factor: subjects[factor].size, default=None)
    return [subjects[factor] if factor == largest else factor for factor in factors]


def pointwise(goal: Claim, search: Search) -> Proof | None:
    space = space_of(goal)
    relation = call(goal.statement.head, *[_at_outcome(space, side) for side in goal.statement.args])
    if not space.is_random(relation) or not seems_true(goal.asking(relation), search):
        return None
    return with_facts([Fact(rules.take_means, (relation,), surely)])(goal, search)


def by_equal_subjects(goal: Claim, search: Search) -> Proof | None:
    """Means of surely equal terms are equal, whatever function of them the goal compares."""
    left, right = (averages(side) for side in goal.statement.args)
    subjects = [
        [
            subject
            for mean in own
            if mean not in other and mean.free <= goal.free and (subject := subject_of(mean))
        ]
        for own, other in ((left, right), (right, left))
    ]
    equations = [call("eq", x, y) for x in subjects[0][:2] for y in subjects[1][:2]]
    facts = [Fact(rules.take_means, (e,), surely) for e in equations if seems_true(goal.asking(e), search)]
    return with_facts(facts)(goal, search) if facts else None


def through_a_hypothesis(goal: Claim, search: Search) -> Proof | None:
    """Given P(A) <= delta, a bound in terms of delta may hold at each outcome in terms of A."""
    left, right = goal.statement.args
    pairs = [pair for h in goal.given if h.head in ("le", "ge", "eq") for pair in (h.args, h.args[::-1])]
    changes = {name: mean for mean, name in pairs if name.head == "var" and subject_of(mean)}
    for side, tactics in ((right, (pointwise, reduced)), (left, (reduced, pointwise))):
        if (middle := replace(side, changes)) != side:
            return via(middle, *tactics)(goal, search)
    return None
