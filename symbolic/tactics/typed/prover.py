"""The search as the typed tactics see it: each goal has a depth, and small models screen it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from symbolic.kernel.rule import Proof, Rejected, Rule
from symbolic.models import plausible
from symbolic.search import Approach, Method, Search, discharge
from symbolic.terms import Claim, Term, call

# A depth is how many ideas a proof may still nest. With none left, routine facts and arithmetic are used.
ROUTINE = 0
GLANCE = -1  # of arithmetic, only the signs

Tactic = Callable[[Claim, "Prover", int], Proof | None]


@dataclass(frozen=True)
class Prover:
    search: Search
    attack: Tactic

    def prove(self, goal: Claim, depth: int = ROUTINE) -> Proof | None:
        depth = max(depth, GLANCE)
        return self.search.solve(
            goal, Approach(self.attack, depth), lambda same: self.attack(same, self, depth)
        )

    def plausible(self, goal: Claim) -> bool:
        """False if it fails in a small model. That guides the search, and proves nothing."""
        key, notes = ("in small models", goal), self.search.notes
        if key not in notes:
            if not self.search.spend(2 + goal.statement.size / 15):
                return False
            notes[key] = plausible(goal)
        return bool(notes[key])

    def at(self, depth: int) -> Method:
        return lambda goal: self.prove(goal, depth)

    def by(self, rule: Rule, goal: Claim, *args: Term, then: Sequence[Method] = ()) -> Proof | None:
        """Apply a rule. `then` proves its last subgoals, which go first; the others are routine."""
        try:
            subgoals = rule(goal, *args)
        except Rejected:
            return None
        methods = [*[self.prove] * len(subgoals), *then][len(then) :]
        first = max(len(subgoals) - len(then), 0)
        return discharge(rule, args, subgoals, methods, (*range(first, len(subgoals)), *range(first)))


class Steps:
    """Forward steps, each of which leaves one goal that matters."""

    def __init__(self, goal: Claim, prover: Prover) -> None:
        self.goal, self._prover = goal, prover
        self._taken: list[Proof] = []

    def take(self, rule: Rule, *args: Term, by: Method | None = None) -> bool:
        try:
            *conditions, rest = rule(self.goal, *args)
        except Rejected:
            return False
        proofs = []
        for condition in conditions if rest != self.goal else ():
            if not (proof := (by or self._prover.prove)(condition)):
                return False
            proofs.append(proof)
        if rest == self.goal:
            return False
        self._taken.append(Proof(rule, args, tuple(proofs)))
        self.goal = rest
        return True

    def finish(self, proof: Proof | None) -> Proof | None:
        for step in reversed(self._taken):
            proof = proof and Proof(step.rule, step.args, (*step.children, proof))
        return proof


@dataclass
class Fact:
    """What holds under a goal's hypotheses. Most facts go unused, so definedness is shown on demand."""

    claim: Claim
    proof: Proof
    defining: Method
    is_routine: bool = False

    @property
    def statement(self) -> Term:
        return self.claim.statement

    @cached_property
    def definedness(self) -> Proof | None:
        return self.defining(self.claim.asking(call("defined", self.statement)))


def proved(claim: Claim, prover: Prover, depth: int) -> Fact | None:
    proof = prover.prove(claim, depth)
    return Fact(claim, proof, prover.prove) if proof else None
