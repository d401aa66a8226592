"""The search as the calculus tactics see it: costly ones do not nest, and a limit may ask for a sign."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import wraps
from typing import TypeVar

from symbolic.kernel.calculus.limits import known_limit
from symbolic.kernel.calculus.scale import Unsure
from symbolic.kernel.domain import is_improper
from symbolic.kernel.rule import Proof, Rejected, Rule
from symbolic.kernel.rules.algebra import signs
from symbolic.kernel.rules.logic import cases, have
from symbolic.kernel.signs import context_of
from symbolic.search import Approach, Method, Search, discharge
from symbolic.tactics.calculus.screening import passes
from symbolic.tactics.calculus.shapes import CALCULUS, is_elementary
from symbolic.tactics.citing import Citation
from symbolic.terms import Claim, Term, call

Result = TypeVar("Result")
Tactic = Callable[[Claim, "Session"], Proof | None]

MOST_DEPTH = 40
COSTLY = frozenset({"idea", "stirling", "binomial", "reindex", "exchange", "tail"})


class Settled(Exception):
    """Raised by a tactic whose failure no other tactic can mend, as when a series diverges."""


class Session:
    def __init__(self, search: Search, tactics: Sequence[Tactic]) -> None:
        self.search = search
        self._tactics = tactics
        self._questions: list[Term | None] = []  # for each open goal, a sign that a limit lacked
        self._spent: set[str] = set()

    @property
    def _approach(self) -> Approach:
        return Approach(Session, barred=frozenset(self._spent))

    def prove(self, goal: Claim) -> Proof | None:
        return self.search.solve(
            goal, self._approach, lambda same: self.at_a_glance(same) or self._attempt(same)
        )

    def at_a_glance(self, goal: Claim) -> Proof | None:
        if is_improper(goal.statement) and goal.statement not in goal.given:
            return None
        return self.by(signs, goal)

    def by_signs(self, goal: Claim) -> Proof | None:
        return self.by(signs, goal)

    def _attempt(self, goal: Claim) -> Proof | None:
        if is_elementary(goal):
            return self.search.prove(goal)
        if not self.search.spend(2 + goal.statement.size / 15) or len(self._questions) > MOST_DEPTH:
            return None
        self._questions.append(None)
        try:
            proof = self._first_success(goal)
            question = self._questions[-1]
            return proof or (self._with_sign_of(question, goal) if question else None)
        finally:
            self._questions.pop()

    def _first_success(self, goal: Claim) -> Proof | None:
        for tactic in self._tactics:
            try:
                if proof := tactic(goal, self):
                    return proof
            except Settled:
                return None
            except Rejected as refusal:
                self.note(refusal)
        return None

    def note(self, refusal: Rejected) -> None:
        if isinstance(refusal, Unsure) and self._questions:
            self._questions[-1] = self._questions[-1] or refusal.question

    def _with_sign_of(self, question: Term, goal: Claim) -> Proof | None:
        positive, negative, zero = (call(relation, question, 0) for relation in ("gt", "lt", "eq"))
        if not question.free <= goal.free or not {positive, negative, zero}.isdisjoint(goal.given):
            return None
        for sign in (positive, negative):
            if self.holds(goal, sign):
                return self.have(goal, sign)
        if goal.statement.heads & {"big_o", "asymptotic"}:
            return None

        def apart_from_zero(rest: Claim) -> Proof | None:
            for sign in (positive, negative):
                if self.holds(rest, sign):
                    return self.have(rest, sign)
            return self.by(cases, rest, positive, then=lambda last: self.have(last, negative))

        return self.by(cases, goal, zero, then=apart_from_zero)

    def by(
        self, rule: Rule, goal: Claim, *args: Term, then: Method | None = None, lemma: Method | None = None
    ) -> Proof | None:
        """Apply a rule and prove its subgoals: the last by `then`, the one before by `lemma`, if given."""
        self.search.spend(0.3)
        try:
            subgoals = rule(goal, *args)
        except Rejected as refusal:
            self.note(refusal)
            return None
        if not all(map(self.plausible, subgoals)):
            return None
        named = [*[None] * len(subgoals), lemma, then][-len(subgoals) :]
        return discharge(rule, args, subgoals, [method or self.prove for method in named])

    def step(self, rule: Rule, *args: Term, then: Method | None = None) -> Method:
        return lambda goal: self.by(rule, goal, *args, then=then)

    def have(
        self, goal: Claim, fact: Term, *, then: Method | None = None, lemma: Method | None = None
    ) -> Proof | None:
        if fact in goal.given:
            return (then or self.prove)(goal)
        return self.by(have, goal, fact, then=then, lemma=lemma)

    def citing(self, goal: Claim, citation: Citation, then: Method | None = None) -> Proof | None:
        [fact], shown = citation.conclusions, citation.proof(*[lambda premise, _: self.prove(premise)] * 2)
        return self.have(goal, fact, lemma=lambda lemma: shown(lemma, self.search), then=then)

    def having(self, goal: Claim, facts: Sequence[Term], then: Method) -> Proof | None:
        if not facts:
            return then(goal)
        return self.have(goal, facts[0], then=lambda rest: self.having(rest, facts[1:], then))

    def holds(self, goal: Claim, condition: Term) -> bool:
        """A question in passing, which gets a small share of the work and no costly tactics."""
        asked, spent = goal.asking(condition), self._spent
        self._spent = spent | COSTLY
        try:
            with self.search.share(0.25):
                return self.plausible(asked) and self.prove(asked) is not None
        finally:
            self._spent = spent

    def plausible(self, goal: Claim) -> bool:
        """A cheap numerical filter, for goals that can be evaluated."""
        if goal in self.search.proofs or self.search.has_failed(goal, self._approach):
            return goal in self.search.proofs
        if goal.statement.head == "defined" or is_improper(goal.statement):
            return True
        if goal.statement.heads & {"big_o", "asymptotic"} or context_of(goal.given).holds(goal.statement):
            return True
        if goal.heads.isdisjoint(CALCULUS):
            return self.search.plausible(goal)
        key, notes = ("numerically", goal), self.search.notes
        if key not in notes:
            notes[key] = passes(goal, self.search)
        return bool(notes[key])

    def limit(self, term: Term, x: Term, point: Term, side: str, goal: Claim) -> Term | None:
        try:
            return known_limit(term, x, point, side, context_of(goal.given))
        except Rejected as refusal:
            self.note(refusal)
            return None

    def once(self, name: str, attempt: Callable[[], Result]) -> Result | None:
        """Make an attempt unless one of this name is under way, so that costly tactics do not nest."""
        if name in self._spent:
            return None
        self._spent.add(name)
        try:
            return attempt()
        finally:
            self._spent.remove(name)


def settled(proof: Proof | None) -> Proof:
    """For a step that loses nothing: if what it leaves cannot be proved, neither can the goal."""
    if proof is None:
        raise Settled
    return proof


def speculative(tactic: Tactic) -> Tactic:
    """The tactic, kept from using up the work that later ones need."""

    @wraps(tactic)
    def limited(goal: Claim, session: Session) -> Proof | None:
        with session.search.share(0.6):
            return tactic(goal, session) if session.search.spend(0) else None

    return limited
