"""The driver of every search for a proof: what is known already, and how much work is left.

A subject (formulas, calculus, chance, typed terms) only says which tactics to try, and how to screen a goal.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from math import inf
from threading import Event
from typing import Any, NamedTuple

from symbolic import library
from symbolic.kernel.rule import Proof, Rejected, Rule
from symbolic.samples import Samples, samples_of
from symbolic.terms import Claim, SortError, Term

Method = Callable[[Claim], Proof | None]
Tactic = Callable[[Claim, "Search"], Proof | None]

MOST_DEPTH = 70
_LEAST_SHARE = 120


class Approach(NamedTuple):
    """The subject whose tactics a goal gets, and how many of them."""

    subject: Hashable
    depth: int = 0  # how many ideas may still nest
    barred: frozenset[str] = frozenset()  # costly tactics, which are under way further up

    def is_within(self, other: Approach) -> bool:
        return self.depth <= other.depth and self.barred >= other.barred


class _Failure(NamedTuple):
    approach: Approach
    needs: float  # the work that would make another try worth while


class Search:
    """Work is counted, in units of roughly a millisecond, so that no result depends on the machine's load."""

    def __init__(
        self,
        attack: Tactic,
        budget: float,
        until: Event | None = None,
        lemmas: Sequence[library.Lemma] | None = None,
    ) -> None:
        self.work = 0.0
        self.budget = budget  # for the whole search
        self.limit = budget  # for the attempt under way; shares are taken of it, so it may exceed the budget
        self._until = until
        self.lemmas = library.lemmas() if lemmas is None else lemmas
        self.notes: dict[Any, Any] = {}  # what tactics worked out, and would rather not work out again
        self.attack = attack
        self.proofs: dict[Claim, Proof] = {}
        self._failures: dict[tuple[Hashable, Claim], _Failure] = {}
        self._open: set[tuple[Hashable, Claim]] = set()
        self._sampled: set[tuple[tuple[Term, ...], Term]] = set()
        self.shortages = 0  # how often an attempt was cut short

    @property
    def left(self) -> float:
        return min(self.limit, self.budget) - self.work

    def spend(self, work: float) -> bool:
        """Count the work, and say whether there is any left."""
        self.work += work
        if self._until and self._until.is_set():
            self.budget = min(self.budget, self.work)
        self.shortages += self.left <= 0
        return self.left > 0

    def share(self, fraction: float) -> AbstractContextManager[None]:
        """Keep one attempt from using up the work that its alternatives need."""
        rest = self.limit - self.work
        return self.allowing(min(rest, max(fraction * rest, _LEAST_SHARE)))

    @contextmanager
    def allowing(self, work: float) -> Iterator[None]:
        """So much for one attempt, whatever its share would be. The budget still holds."""
        limit, self.limit = self.limit, self.work + work
        try:
            yield
        finally:
            self.limit = limit

    @contextmanager
    def apart(self, fraction: float) -> Iterator[Search]:
        """A search of its own on a share of the work that is left, for one that runs in rounds."""
        inner = Search(self.attack, fraction * self.left, self._until, self.lemmas)
        yield inner
        self.spend(inner.work)

    def prove(self, goal: Claim) -> Proof | None:
        return self.solve(goal, Approach(self.attack), lambda same: self.attack(same, self))

    def solve(self, goal: Claim, approach: Approach, attack: Method) -> Proof | None:
        """Attack a goal, unless it is proved, is open further up, or has failed with as much allowed."""
        if goal in self.proofs:
            return self.proofs[goal]
        key, allowed, shortages = (approach.subject, goal), self.limit - self.work, self.shortages
        if self.has_failed(goal, approach) or key in self._open or len(self._open) > MOST_DEPTH:
            return None
        if not self.spend(0.3 + goal.statement.size / 60):
            return None
        self._open.add(key)
        try:
            proof = attack(goal)
        except (Rejected, SortError):  # a tactic for numbers met another sort
            proof = None
        finally:
            self._open.remove(key)
        if proof:
            self.proofs[goal] = proof
        else:
            self._failures[key] = _Failure(approach, 2 * allowed if self.shortages > shortages else inf)
        return proof

    def has_failed(self, goal: Claim, approach: Approach) -> bool:
        failure = self._failures.get((approach.subject, goal))
        if not failure or not approach.is_within(failure.approach) or self.limit - self.work > failure.needs:
            return False
        self.shortages += failure.needs < inf
        return True

    def by(self, rule: Rule, goal: Claim, *args: Term, then: Sequence[Tactic | None] = ()) -> Proof | None:
        """Apply a rule and prove its subgoals. `then` names tactics for the last of them."""
        try:
            subgoals = rule(goal, *args)
            tactics = [*[None] * (len(subgoals) - len(then)), *then]
            unnamed = (subgoal for subgoal, tactic in zip(subgoals, tactics, strict=True) if not tactic)
            if len(subgoals) > 1 and not all(map(self.plausible, unnamed)):
                return None
            return discharge(rule, args, subgoals, [self.using(tactic or by_search) for tactic in tactics])
        except Rejected:
            return None

    def using(self, tactic: Tactic) -> Method:
        return lambda goal: tactic(goal, self)

    def samples(self, goal: Claim, term: Term | None = None) -> Samples:
        """Points where the hypotheses hold, at which to evaluate the term or else the statement."""
        found, term = samples_of(goal.given, goal.free), term or goal.statement
        if (goal.given, term) not in self._sampled:
            self._sampled.add((goal.given, term))
            self.spend(0.5 + term.size / 25)
        return found

    def plausible(self, goal: Claim) -> bool:
        """False if a sample point violates the goal. It guides the search, and proves nothing."""
        if goal in self.proofs or goal.is_about_chance or goal.statement.head == "defined":
            return True
        return self.samples(goal).allow(goal.statement)


def discharge(
    rule: Rule,
    args: Sequence[Term],
    subgoals: Sequence[Claim],
    methods: Sequence[Method],
    order: Iterable[int] | None = None,
) -> Proof | None:
    """The proof by a rule, if each subgoal falls to its method. `order` puts the likeliest to fail first."""
    children = {}
    for position in range(len(subgoals)) if order is None else order:
        if not (child := methods[position](subgoals[position])):
            return None
        children[position] = child
    return Proof(rule, tuple(args), tuple(children[position] for position in range(len(subgoals))))


def by_search(goal: Claim, search: Search) -> Proof | None:
    """The whole prover, as a tactic."""
    return search.prove(goal)


def step(rule: Rule, *args: Term, then: Sequence[Tactic | None] = ()) -> Tactic:
    """The tactic that applies one rule."""
    return lambda goal, search: search.by(rule, goal, *args, then=then)


def first_of(goal: Claim, search: Search, tactics: Sequence[Tactic], share: float = 0.6) -> Proof | None:
    """Try the tactics in turn, each but the last on a share of the work that is left."""
    for position, tactic in enumerate(tactics, 1):
        if not search.spend(0):
            break
        with search.share(1 if position == len(tactics) else share):
            try:
                proof = tactic(goal, search)
            except Rejected:
                continue
        if proof:
            return proof
    return None
