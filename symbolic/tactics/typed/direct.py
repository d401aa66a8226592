"""A first try at a large goal, with one idea: a written step seldom needs more, and a wide search is slow."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from symbolic.kernel.logic.atoms import is_elementary
from symbolic.kernel.rule import Proof
from symbolic.library import Use
from symbolic.search import Search
from symbolic.tactics.typed.arithmetic import (
    by_arithmetic,
    from_facts,
    given_facts,
    on_its_own_variables,
    without,
)
from symbolic.tactics.typed.hypotheses import spelled_out
from symbolic.tactics.typed.lemmas import EVERYWHERE, by_one_lemma
from symbolic.tactics.typed.prover import GLANCE, ROUTINE, Fact, Prover, proved
from symbolic.tactics.typed.shapes import oriented
from symbolic.tactics.typed.strategy import FORWARD, Attempt, attack_with, is_typed
from symbolic.tactics.typed.termwise import by_taking_means
from symbolic.terms import Claim, Term, call, product
from symbolic.terms.vocabulary import AVERAGES

_MANY = 16  # hypotheses
_WORK = 700  # it gets this much, or a share of a larger budget


def prove_directly(goal: Claim, search: Search) -> Proof | None:
    if len(goal.given) < _MANY or not is_typed(goal):
        return None
    prover = Prover(search, _attack)
    with search.share(min(1, max(0.4, _WORK / max(search.left, 1)))):
        with search.share(0.25):
            proof = on_its_own_variables(goal, prover.at(1))
        return proof or prover.prove(goal, 1)


def _attack(goal: Claim, prover: Prover, depth: int) -> Proof | None:
    return _summand_by_summand(goal, prover, depth) or attack_with(Direct, goal, prover, depth)


def _summand_by_summand(goal: Claim, prover: Prover, depth: int) -> Proof | None:
    """In a union bound each of two sums of chances needs an idea of its own."""
    match oriented(goal.statement):
        case Term("le", (Term("add", (x, u)), Term("add", (y, v)))) if "P" in x.heads & u.heads and depth > 0:
            facts = []
            for part in (goal.asking(call("le", x, y)), goal.asking(call("le", u, v))):
                with prover.search.allowing(2 * _WORK):
                    if not (proof := prover.prove(part, depth)):
                        return None
                facts.append(Fact(part, proof, prover.prove))
            return given_facts(goal, facts, lambda rest: by_arithmetic(rest, prover))
    return None


class Direct(Attempt):
    """It gathers no facts in advance."""

    def _methods(self) -> list[Callable[[], Proof | None]]:
        methods: list[Callable[[], Proof | None]] = [self._routinely, self._by_its_form, self._by_branches]
        if self.depth > ROUTINE:
            methods += [
                self._on_an_event,
                self._by_taking_means,
                self._by_lemmas,
                self._in_numbers,
                self._by_routine_facts,
                self._by_congruence,
            ]
            methods += [self._by_its_own_terms, self._by_cases, self._by_laws]
        return methods

    def _routinely(self) -> Proof | None:
        if self.depth == GLANCE:
            return None
        return self._close(self.goal) or (self._by_one(EVERYWHERE) if self.depth == ROUTINE else None)

    def _by_laws(self) -> Proof | None:
        """Between two chances the events are compared, and no law is needed."""
        return None if all(side.head == "P" for side in self.statement.args) else super()._by_laws()

    def _in_numbers(self) -> Proof | None:
        """A step of real analysis needs nothing of the families and the laws."""
        if not is_elementary(self.statement) or self.statement.free & self.goal.random:
            return None
        names = self.statement.free
        idle = [h for h in self.goal.given if not (is_elementary(h) and h.free <= names)]
        return without(self.goal, idle, self.prover.search.prove)

    def _on_an_event(self) -> Proof | None:
        """A term times the indicator of an intersection is bounded where the intersection happens."""
        match oriented(self.statement) if self.statement.heads.isdisjoint(AVERAGES) else None:
            case Term("le" | "lt" as head, (Term("mul", factors), bound)):
                events = [f for f in factors if f.head == "indicator" and "forall" in f.heads]
                if events:
                    inside = call(head, product(f for f in factors if f != events[0]), bound)
                    there = self.goal.asking(call("implies", events[0].args[0], inside))
                    fact = proved(there, self.prover, self.depth)
                    return from_facts(self.goal, [fact], self._close) if fact else None
        return None

    def _by_taking_means(self) -> Proof | None:
        return by_taking_means(self.goal, self.prover, self._close_spelled)

    def _by_routine_facts(self) -> Proof | None:
        is_pathwise = self.statement.heads.isdisjoint(AVERAGES)
        new = self._learn(self.sources, EVERYWHERE) if is_pathwise else []
        return self._from(self.facts, self._close) if new else None

    def _by_lemmas(self) -> Proof | None:
        return self._by_one((*FORWARD, *EVERYWHERE))

    def _by_one(self, uses: Sequence[Use]) -> Proof | None:
        return by_one_lemma(self.goal, uses, self.prover, self.depth - 1, self._close_spelled)

    def _close_spelled(self, rest: Claim) -> Proof | None:
        steps = spelled_out(rest, self.prover, *rest.given[len(self.goal.given) :])
        return steps.finish(self._close(steps.goal))
