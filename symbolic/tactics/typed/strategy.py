"""The order in which things are tried: connectives, routine facts, congruence, lemmas, terms, induction."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from symbolic.kernel.binding import is_random
from symbolic.kernel.calculus.quantifiers import every_member, some_member
from symbolic.kernel.logic.knowledge import indices_in, knowledge_of
from symbolic.kernel.logic.requirements import requirements
from symbolic.kernel.logic.rules import requirements_hold
from symbolic.kernel.probability.rules import finite_mean
from symbolic.kernel.rule import Proof
from symbolic.kernel.rules.logic import assumption, both, cases, forget, have, is_given, unfold, unless
from symbolic.library import Use
from symbolic.search import Method, Search
from symbolic.tactics.typed.arithmetic import (
    Analysis,
    at_a_glance,
    by_arithmetic,
    from_facts,
    given_facts,
    on_its_own_variables,
    without,
)
from symbolic.tactics.typed.bounding import by_a_bound
from symbolic.tactics.typed.congruence import equal_values
from symbolic.tactics.typed.extremes import (
    by_each_member,
    members_of_extremes,
    needs_attaining,
    unattained,
    with_extremes_attained,
)
from symbolic.tactics.typed.hypotheses import APPLICATIONS, spelled_out
from symbolic.tactics.typed.induction import by_induction, may_telescope
from symbolic.tactics.typed.lemmas import (
    EVERYWHERE,
    backwards,
    by_a_finite_mean,
    cited,
    facts_about,
)
from symbolic.tactics.typed.prover import GLANCE, ROUTINE, Fact, Prover
from symbolic.tactics.typed.shapes import ground_hypotheses, is_comparison, new_variable, parts_of
from symbolic.tactics.typed.termwise import by_its_own_terms, termwise
from symbolic.terms import TRUE, Claim, Term, call, conjuncts, negation, var
from symbolic.terms.sorts import NUMBER
from symbolic.terms.vocabulary import AVERAGES, BINDERS, LOOSE_RELATIONS

DEEPEST = 3
_SMALL = 120  # nodes
FORWARD = (Use.THEOREM, Use.PLAIN, Use.CONNECTING, Use.DEEP)
_HEAVY = frozenset({*BINDERS, *AVERAGES})
LAWS = frozenset({"distributed", "iid", "independent", "subgaussian"})


def is_typed(claim: Claim) -> bool:
    """Whether it has more in it than formulas in numbers and in single random variables."""
    has_unknowns = not claim.is_scalar or not claim.heads.isdisjoint({"at", "apply", "conditioned"})
    has_unknowns |= any(hypothesis.head in ("forall", "every") for hypothesis in claim.given)
    has_unknowns |= "P" in claim.statement.heads and not claim.statement.heads.isdisjoint(("sum", "integral"))
    is_pointwise = claim.heads.isdisjoint(LOOSE_RELATIONS.keys() - {"subset"})
    return has_unknowns and is_pointwise and not claim.is_about_bandits


def prove_typed(goal: Claim, search: Search) -> Proof | None:
    prover = Prover(search, _attack)
    return next(filter(None, (prover.prove(goal, depth) for depth in range(1, DEEPEST + 1))), None)


def by_citing(goal: Claim, search: Search, name: str, **values: Term) -> Proof | None:
    """By one lemma and arithmetic, for the tactics outside this package that know which they need."""
    prover = Prover(search, _attack)
    steps = spelled_out(goal, prover)
    if not (facts := cited(steps.goal, name, prover, ROUTINE, **values)):
        return None
    return steps.finish(given_facts(steps.goal, facts, lambda rest: by_arithmetic(rest, prover)))


def _attack(goal: Claim, prover: Prover, depth: int) -> Proof | None:
    return attack_with(Attempt, goal, prover, depth)


def attack_with(attempt: type[Attempt], goal: Claim, prover: Prover, depth: int) -> Proof | None:
    statement, same = goal.statement, prover.at(depth)
    if statement == TRUE or is_given(statement, goal):
        return Proof(assumption)
    if proof := at_a_glance(goal, prover):
        return proof
    match statement:
        case Term("and", parts):
            return prover.by(both, goal, then=[same] * len(parts))
        case Term("defined", (term,)) if term.head == "P" or statement not in requirements(term):
            return prover.by(requirements_hold, goal, then=[same])
        case Term("forall" | "every", (_, x, *_)):
            index = new_variable(x.name, goal, like=x)
            return prover.by(every_member, goal, index, then=[same]) or _at_an_outcome(goal, prover, depth)
        case Term("implies" | "iff", (guard, _)) if not is_random(guard, goal.random):
            return prover.by(unfold, goal, then=[same] * (1 + (statement.head == "iff")))
        case Term("implies" | "iff") if not Claim(statement).is_about_chance and depth > ROUTINE:
            return _at_an_outcome(goal, prover, depth)
    is_pathwise = (
        "indicator" in statement.heads and "sum" in statement.heads and goal.heads.isdisjoint({"distributed"})
    )
    if depth > ROUTINE and is_pathwise and (proof := _at_an_outcome(goal, prover, depth)):
        return proof
    # What is said of whole sums seldom shows a sign, and is costly to read.
    idle = [h for h in ground_hypotheses(goal) if not h.heads.isdisjoint(_HEAVY)]
    if depth == GLANCE and idle and statement.heads.isdisjoint(_HEAVY):
        return without(goal, idle, same)
    steps = spelled_out(goal, prover)
    return steps.finish(attempt(steps.goal, prover, depth).prove())


def _at_an_outcome(goal: Claim, prover: Prover, depth: int) -> Proof | None:
    """Without the hypotheses on chance, a random condition can be supposed."""
    if Claim(goal.statement).is_about_chance or not goal.is_about_chance:
        return None
    return prover.by(
        forget, goal, *[h for h in goal.given if Claim(h).is_about_chance], then=[prover.at(depth)]
    )


def _relevant(goal: Claim) -> list[Term]:
    """The hypotheses whose terms may trigger lemmas. One on a mean that the goal lacks seldom helps so."""
    own = set(parts_of(goal.statement))
    means = {
        h: {part for part in parts_of(h) if part.head in AVERAGES}
        for h in ground_hypotheses(goal)
        if h.head != "implies"
    }
    return [
        h
        for h in means
        if not means[h]
        or means[h] & own
        or ("conditioned" not in h.heads and goal.statement.heads & AVERAGES)
    ]


class Attempt:
    """On a goal whose hypotheses are spelled out for the members that it mentions."""

    def __init__(self, goal: Claim, prover: Prover, depth: int) -> None:
        self.goal, self.statement, self.prover, self.depth = goal, goal.statement, prover, depth
        self.sources = [goal.statement, *(_relevant(goal) if depth > ROUTINE else ())]
        self.facts: list[Fact] = []

    def prove(self) -> Proof | None:
        if is_given(self.statement, self.goal):
            return Proof(assumption)
        if self.statement.head == "defined":
            return self._by_integrability() or by_a_finite_mean(self.goal, self.prover) or self._backwards()
        if proof := self._by_signs(self.goal):
            return proof
        if self.depth > GLANCE and not self.prover.plausible(self.goal):
            return None
        methods = self._methods()
        for method in methods:
            with self.prover.search.share(1 if method == methods[-1] else 0.6):
                if self.prover.search.spend(0) and (proof := method()):
                    return proof
        return None

    def _methods(self) -> list[Callable[[], Proof | None]]:
        methods: list[Callable[[], Proof | None]] = [self._routinely, self._by_its_form, self._by_branches]
        if self.depth > ROUTINE:
            methods += [
                self._by_cases,
                self._by_congruence,
                self._by_its_own_terms,
                self._by_extremes,
            ]
            ideas = [self._by_lemmas, self._by_a_bound, self._termwise, self._backwards]
            ideas.insert(0 if may_telescope(self.statement) else len(ideas), self._by_induction)
            methods += [*ideas, self._by_analysis, self._by_laws]
            methods += [self._by_more_lemmas, self._by_attaining, self._both_ways]
        return methods

    def _by_integrability(self) -> Proof | None:
        alone = on_its_own_variables(self.goal, lambda rest: self.prover.by(finite_mean, rest))
        return alone or self.prover.by(finite_mean, self.goal)

    def _by_signs(self, goal: Claim) -> Proof | None:
        return by_arithmetic(goal, self.prover, z3=False)

    def _close(self, goal: Claim) -> Proof | None:
        return by_arithmetic(goal, self.prover, z3=self.depth > GLANCE)

    def _analyse(self, goal: Claim) -> Proof | None:
        is_small = sum(h.size for h in ground_hypotheses(self.goal)) < _SMALL
        return by_arithmetic(goal, self.prover, analysis=Analysis.WIDE if is_small else Analysis.NARROW)

    def _from(self, facts: Sequence[Fact], close: Method) -> Proof | None:
        """Facts may mention members and points of their own."""

        def spelled(rest: Claim) -> Proof | None:
            steps = spelled_out(rest, self.prover, *rest.given[len(self.goal.given) :])
            return steps.finish(close(steps.goal))

        proof = from_facts(self.goal, facts, close)
        if proof or not any(h.head in ("forall", "every") for h in self.goal.given):
            return proof
        old = {part for source in self.sources for part in parts_of(source, under_means=True)}
        new = {part for fact in facts for part in parts_of(fact.statement, under_means=True)} - old
        return (
            from_facts(self.goal, facts, spelled) if any(part.head in APPLICATIONS for part in new) else None
        )

    def _learn(self, sources: Sequence[Term], uses: Sequence[Use]) -> list[Term]:
        new = facts_about(self.goal, sources, uses, self.prover, self.depth - 1, self.facts)
        if Use.ROUTINE in uses:
            known = [fact.statement for fact in self.facts]
            new += (
                f for f in members_of_extremes(self.goal, sources, self.prover) if f.statement not in known
            )
        if Use.PLAIN in uses:
            known = [fact.statement for fact in self.facts]
            new += (f for f in equal_values(self.goal, sources, self.prover) if f.statement not in known)
        self.facts += new
        return [fact.statement for fact in new]

    def _routinely(self) -> Proof | None:
        if self.depth > GLANCE and (proof := self._close(self.goal)):
            return proof
        for sources in (self.sources[:1], self.sources)[: len(self.sources)]:
            new = self._learn(sources, EVERYWHERE)
            self._learn(new, EVERYWHERE)
            if new and (proof := self._from(self.facts, self._close)):
                return proof
        return self._from(self.facts, self._analyse) if self.depth > GLANCE else None

    def _by_its_form(self) -> Proof | None:
        goal, statement, prover, same = self.goal, self.statement, self.prover, self.prover.at(self.depth)
        if is_comparison(statement):
            return None
        attempts: Iterator[Proof | None] = iter(())
        if statement.head == "or":
            attempts = (prover.by(unless, goal, part, then=[same]) for part in statement.args)
        elif statement.head == "ne" and statement.args[0].sort == NUMBER:
            orders = (call(head, *statement.args) for head in ("gt", "lt"))
            attempts = (prover.by(have, goal, order, then=[same, self._close]) for order in orders)
        elif statement.head in ("exists", "some"):
            indices = (index for h in goal.given for index in indices_in(h))
            symbols = {symbol.name: symbol for symbol in goal.symbols}
            points = dict.fromkeys([*indices, *(symbols.get(name, var(name)) for name in sorted(goal.free))])
            fitting = (point for point in points if point.sort == statement.args[1].sort)
            attempts = (prover.by(some_member, goal, point, then=[same]) for point in islice(fitting, 8))
        found = next(filter(None, attempts), None) or _at_an_outcome(goal, prover, self.depth)
        return found or self._backwards()

    def _by_branches(self) -> Proof | None:
        guards = (
            part.args[0] for part in parts_of(self.statement) if part.head == "if" and self.depth > GLANCE
        )
        known, same = knowledge_of(self.goal), self.prover.at(self.depth)
        for guard in guards:
            if not any(is_given(g, self.goal) or known.holds(g) for g in (guard, negation(guard))):
                return self.prover.by(cases, self.goal, guard, then=[same, same])
        return None

    def _by_cases(self) -> Proof | None:
        """On an open condition of a hypothesis whose other conditions hold."""
        known, same = knowledge_of(self.goal), self.prover.at(self.depth)
        for hypothesis in self.goal.given:
            if (
                hypothesis.head == "implies"
                and is_comparison(hypothesis.args[1])
                and hypothesis.args[1].size > 8
            ):
                guards = conjuncts(hypothesis.args[0])
                open_ = [g for g in guards if not is_given(g, self.goal) and not known.holds(g)]
                is_begun = len(open_) < len(guards) and not any(known.holds(negation(g)) for g in open_)
                if open_ and is_begun and not any(is_given(negation(g), self.goal) for g in open_):
                    return self.prover.by(cases, self.goal, open_[0], then=[same, same])
        return None

    def _by_congruence(self) -> Proof | None:
        return backwards(self.goal, Use.CONGRUENCE, self.prover, self.depth)

    def _backwards(self) -> Proof | None:
        return backwards(self.goal, Use.BACKWARD, self.prover, self.depth - is_comparison(self.statement))

    def _by_extremes(self) -> Proof | None:
        if proof := by_each_member(self.goal, self.prover, self.depth):
            return proof
        return self._by_attaining() if needs_attaining(self.statement) else None

    def _by_attaining(self) -> Proof | None:
        if not (extremes := unattained(self.goal, self.statement)):
            return None
        if self.goal.is_about_chance:
            return _at_an_outcome(self.goal, self.prover, self.depth)
        return with_extremes_attained(self.goal, extremes, self.prover, self.depth)

    def _by_lemmas(self) -> Proof | None:
        ideas = self._learn(self.sources, FORWARD)
        self._learn(ideas, EVERYWHERE)
        return self._from(self.facts, self._close) if ideas else None

    def _by_more_lemmas(self) -> Proof | None:
        """On the terms that the first ones brought in."""
        self.sources += [fact.statement for fact in self.facts if not fact.is_routine]
        return (self._by_lemmas() or self._by_analysis() or self._termwise()) if self.depth > 1 else None

    def _by_a_bound(self) -> Proof | None:
        return (
            by_a_bound(self.goal, self.facts, self.prover, self.depth)
            if is_comparison(self.statement)
            else None
        )

    def _by_its_own_terms(self) -> Proof | None:
        return by_its_own_terms(self.goal, self.prover, self.depth) if is_comparison(self.statement) else None

    def _termwise(self) -> Proof | None:
        return (
            termwise(self.goal, self.facts, self.prover, self.depth)
            if is_comparison(self.statement)
            else None
        )

    def _by_induction(self) -> Proof | None:
        return by_induction(self.goal, self.prover, self.depth) if is_comparison(self.statement) else None

    def _by_analysis(self) -> Proof | None:
        """The prover for real numbers is steered by sample points, and gets one idea at a time."""
        routine = [fact for fact in self.facts if fact.is_routine]
        for idea in (fact for fact in self.facts if not fact.is_routine):
            with self.prover.search.share(0.4):
                if proof := self._from([idea, *routine], self._analyse):
                    return proof
        return None

    def _by_laws(self) -> Proof | None:
        """The tactics for named laws and for closed sums and integrals take what is theirs."""
        own = Claim(self.statement)
        has_laws = own.is_about_chance and not self.goal.heads.isdisjoint(LAWS)
        is_closed = not own.symbols and not own.heads.isdisjoint({*BINDERS, "derivative"})
        if not own.is_scalar or not (has_laws or is_closed):
            return None
        idle = [
            h for h in self.goal.given if not Claim(h).is_scalar or (is_closed and not has_laws and h.symbols)
        ]
        return without(self.goal, idle, self.prover.search.prove)

    def _both_ways(self) -> Proof | None:
        if self.statement.head != "eq" or self.statement.args[0].sort != NUMBER:
            return None
        return self.prover.by(unfold, self.goal, then=[self.prover.at(self.depth)] * 2)
