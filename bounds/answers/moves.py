"""Derives a relation from facts by small moves, those that a reader makes between two lines unasked.

They are algebra, transitivity, putting a bound in where a term grows with it, scaling and adding facts, and
taking a logarithm, an exponential or a square on both sides. The kernel's normal form and signs decide each.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from heapq import heappop, heappush
from itertools import product
from typing import NamedTuple

from bounds.answers.congruence import Position, core_of, keeps_direction, positions
from bounds.answers.normal import Normaliser
from bounds.answers.shapes import Relation, shape
from symbolic.kernel import polynomials as poly
from symbolic.kernel.polynomials import Form, Monomial, Monomials, Polynomial
from symbolic.kernel.rule import Rejected
from symbolic.terms import SortError, Term, num, subterms

MOST_BOUNDS = 40  # that are derived for each side, and as many again by moves that bring in a new step
_SCALED = ("div", "mul", "neg", "add", "pow", "log", "sum", "E")  # which may be a multiple of a side
MOST_COMBINED = 3  # facts in one sum
MOST_COMBINATIONS = 400
MOST_GROWTH = 120  # nodes

Steps = frozenset[int]
_ORDERS = ("le", "lt", "subset")


@dataclass(frozen=True)
class Fact:
    relation: Relation
    steps: Steps = frozenset()  # those that it rests on; none for a hypothesis
    conditions: frozenset[Term] = frozenset()  # on its parameters

    @property
    def free(self) -> frozenset[str]:
        return self.relation.left.free | self.relation.right.free


class Bound(NamedTuple):
    """A term that is at least, or at most, the one that the search started from."""

    term: Term
    steps: Steps
    is_strict: bool
    idle: int = 0  # the moves that brought in no new step of the author's


class Prover:
    """`fixed` are the problem's own symbols. A fact holds for all values of any other, on its conditions."""

    def __init__(self, facts: Iterable[Fact], normal: Normaliser, fixed: frozenset[str]) -> None:
        self.facts, self.normal, self.fixed = list(dict.fromkeys(facts)), normal, fixed
        self._by_side: dict[Hashable, list[tuple[Fact, int]]] = defaultdict(list)
        for fact in self.facts:
            self._by_side[normal.key(fact.relation.left)].append((fact, 1))
            self._by_side[normal.key(fact.relation.right)].append((fact, -1))
        self._by_multiple: dict[Hashable, list[tuple[Fact, int, Form]]] = defaultdict(list)
        for side, facts_of_side in self._by_side.items():
            if isinstance(side, Form) and side.powers:
                self._by_multiple[side.powers] += [(*each, side) for each in facts_of_side if each[0].steps]
        self._work = 0

    def derive(self, goal: Relation) -> Steps | None:
        """The steps that it takes, or None if small moves do not lead there."""
        if not goal.is_order and goal.head != "subset":
            return self._stated(goal)
        if (steps := self._at_once(goal, MOST_COMBINED)) is not None:
            return steps
        if (steps := self._by_bounds(goal)) is not None or goal.head != "eq":
            return steps
        if goal.left.sort.kind != "number" or (below := self.derive(goal._replace(head="le"))) is None:
            return None
        above = self.derive(Relation("le", goal.right, goal.left))
        return None if above is None else below | above

    def bounds(self, start: Term, direction: int) -> Iterator[Bound]:
        """Upper bounds for 1, lower ones for -1 and equals for 0, those with the fewest idle moves first."""
        queue, seen = [(0, 0, Bound(start, frozenset(), False))], {shape(start)}
        while queue:
            yield (bound := heappop(queue)[2])
            may_idle = len(seen) < MOST_BOUNDS
            goes_on = may_idle or (bound.steps and bound.idle < 2 and len(seen) < 2 * MOST_BOUNDS)
            for place in positions(bound.term, self.normal) if goes_on else ():
                is_whole = place.part is bound.term
                for new, fact in self._replacements(place, direction * place.direction, is_whole):
                    if not may_idle and fact.steps <= bound.steps:
                        continue
                    try:
                        term = place.filled(new)
                    except SortError:
                        continue
                    if term.size > start.size + MOST_GROWTH or shape(term) in seen:
                        continue
                    if (
                        is_whole
                        or fact.relation.head == "eq"
                        or keeps_direction(bound.term, term, self.normal)
                    ):
                        seen.add(shape(term))
                        is_strict = bound.is_strict or (place.is_strict and fact.relation.head == "lt")
                        idle = bound.idle + (fact.steps <= bound.steps)
                        heappush(
                            queue, (idle, len(seen), Bound(term, bound.steps | fact.steps, is_strict, idle))
                        )

    def _replacements(self, place: Position, direction: int, is_whole: bool) -> Iterator[tuple[Term, Fact]]:
        if not is_whole and place.part.heads <= {"num", "neg", "div"}:
            return  # a number is the side of too many facts
        for fact, towards, new in self._facts_on(place.part):
            head = fact.relation.head
            is_usable = head == "eq" or (head in _ORDERS and towards == direction)
            # Putting K δ/K for δ, deep in a term, could go on for ever.
            if is_usable and self._applies(fact, place) and (is_whole or place.part not in subterms(new)):
                yield new, fact

    def _facts_on(self, term: Term) -> Iterator[tuple[Fact, int, Term]]:
        """Those with it for a side, or a multiple of it. With each, the way to its other side, and that."""
        key = self.normal.key(term)
        for fact, towards in self._by_side.get(key, ()):
            yield fact, towards, fact.relation[1:][towards == 1]
        # -(a + u)²/2 has no part (a + u)²/2, but 2x has the part x.
        if not isinstance(key, Form) or term.head not in _SCALED:
            return
        for fact, towards, side in self._by_multiple.get(key.powers, ()):
            if side != key and side not in map(self.normal.key, term.args):
                ratio = Fraction(key.coefficient) / side.coefficient
                yield fact, towards if ratio > 0 else -towards, num(ratio) * fact.relation[1:][towards == 1]

    def _applies(self, fact: Fact, place: Position) -> bool:
        """Under a sum, a fact about its index must hold on all its range."""
        indices = place.bound & fact.free
        needed = [condition for condition in fact.conditions if condition.free & indices]
        return indices.isdisjoint(self.fixed) and all(
            self._given_only.holds(condition, *place.scope, *self._ranges_in(place)) for condition in needed
        )

    def _ranges_in(self, place: Position) -> list[Term]:
        """Those of the parameters at which a range starts or ends."""
        ends = frozenset[str]().union(*[each.free for each in place.scope]) - place.bound
        return [each for each in self.normal.context.given if each.free <= ends]

    @cached_property
    def _given_only(self) -> Normaliser:
        return Normaliser([each for each in self.normal.context.given if each.free <= self.fixed])

    def _stated(self, goal: Relation) -> Steps | None:
        """A relation such as f = O(g), for the left side or a bound on it."""
        direction = int(goal.head == "big_o" and self.normal.is_positive(goal.left, strictly=False))
        for bound in self.bounds(goal.left, direction):
            for fact, towards in self._by_side.get(self.normal.key(bound.term), ()):
                is_same = fact.relation.head == goal.head and self.normal.equal(
                    fact.relation.right, goal.right
                )
                if towards == 1 and is_same:
                    return bound.steps | fact.steps
        return None

    def _by_bounds(self, goal: Relation) -> Steps | None:
        direction = int(goal.head != "eq")
        uppers = list(self.bounds(goal.left, direction))
        lowers = list(self.bounds(goal.right, -direction))
        by_key = {self.normal.key(bound.term): bound for bound in reversed(lowers)}
        for upper in uppers:
            lower = by_key.get(self.normal.key(upper.term))
            if lower and (goal.head != "lt" or upper.is_strict or lower.is_strict):
                return upper.steps | lower.steps
        # R <= c + R/2 bounds R.
        for upper in (each for each in uppers if each.steps and goal.left in subterms(each.term)):
            if goal.head == "le" and is_rearranged(goal._replace(right=upper.term), goal, self.normal):
                return upper.steps
        pairs = [*[(upper, lowers[0]) for upper in uppers[1:]], *[(uppers[0], lower) for lower in lowers[1:]]]
        for upper, lower in sorted(pairs, key=lambda pair: not (pair[0].steps or pair[1].steps)):
            head = "le" if goal.head == "lt" and (upper.is_strict or lower.is_strict) else goal.head
            # A fact that must be squared to fit a hypothesis makes a route that the author did not take.
            plainly = not (upper.steps or lower.steps)
            if (
                rest := self._at_once(Relation(head, upper.term, lower.term), 1, plainly=plainly)
            ) is not None:
                return upper.steps | lower.steps | rest
        return None

    def _at_once(self, goal: Relation, combined: int, *, plainly: bool = False) -> Steps | None:
        if goal.head != "lt" and self.normal.equal(goal.left, goal.right):
            return frozenset()
        core = core_of(goal, self.normal)
        # A new variable in the core was bound, and a fact about part of its range would not do.
        is_whole = core.left.free | core.right.free <= goal.left.free | goal.right.free
        facts = [fact for fact in self.facts if _may_give(fact, goal) and (is_whole or not fact.conditions)]
        for relation in dict.fromkeys([goal, core]):
            if not (gaps := self.normal.gaps(relation)):
                continue
            if is_evident(gaps[0], goal.head, self.normal):
                return frozenset()
            for fact in facts:
                is_enough = goal.head != "lt" or fact.relation.head == "lt"
                if is_enough and is_rearranged(fact.relation, relation, self.normal, plainly=plainly):
                    return fact.steps
            if combined > 1:
                self._work = MOST_COMBINATIONS
                for most in range(1, combined + 1):
                    found = self._combination(_expanded(gaps[0]), goal.head, facts, most)
                    if found is not None:
                        return found
        return None

    def _combination(self, gap: Monomials, head: str, facts: list[Fact], most: int) -> Steps | None:
        """Takes multiples of facts from the gap, each cancelling a term, until its sign is evident."""
        # A fact that is enough alone may need a logarithm or a square first.
        forms = [
            (fact, form)
            for fact in facts
            for form in self.normal.gaps(fact.relation)[: None if most == 1 else 1]
        ]
        for fact, form in forms:
            own = _expanded(form)
            for factor in _cancelling(gap, own, self.normal) if len(own) > 1 else ():
                self._work -= 1
                if self._work < 0:
                    return None
                signs = self.normal.context.form_signs(factor)
                if fact.relation.head != "eq" and -1 in signs:
                    continue
                rest = _less(gap, factor, own)
                then = "le" if head == "lt" == fact.relation.head and signs == {1} else head
                if _has_evident_terms(rest, then, self.normal):
                    return fact.steps
                if most > 1 and len(rest) <= len(gap):
                    others = [other for other in facts if other is not fact]
                    if (found := self._combination(rest, then, others, most - 1)) is not None:
                        return fact.steps | found
        return None


def _may_give(fact: Fact, goal: Relation) -> bool:
    return fact.relation.head == "eq" or (fact.relation.is_order and goal.head != "eq")


def is_evident(gap: Form, head: str, normal: Normaliser) -> bool:
    """Multiplied out, it has only terms of the right sign. Factoring it would be an idea."""
    return _has_evident_terms(_expanded(gap) if _sums(gap) else {gap.powers: gap.coefficient}, head, normal)


def _has_evident_terms(gap: Monomials, head: str, normal: Normaliser) -> bool:
    signs = [normal.context.form_signs(Form(size, monomial)) for monomial, size in gap.items()]
    is_weak = not any(gap.values()) if head == "eq" else all(-1 not in each for each in signs)
    return is_weak and (head != "lt" or frozenset([1]) in signs)


def is_rearranged(known: Relation, wanted: Relation, normal: Normaliser, *, plainly: bool = False) -> bool:
    """The same but for terms moved and a positive factor. Unless `plainly`, also a function on both sides."""
    end = 1 if plainly else None
    for first, second in product(normal.gaps(known)[:end], normal.gaps(wanted)[:end]):
        if not (first.coefficient and second.coefficient) or _sums(first).isdisjoint(_sums(second)):
            continue
        ratio = poly.times(second, poly.raised(first, -1))
        signs = normal.context.form_signs(ratio)
        is_kept = known.head == "eq" or signs == {1} or (wanted.head == "le" and -1 not in signs)
        is_defined = all(normal.context.nonzero(base) for base, power in ratio.powers if power < 0)
        if is_kept and is_defined and _sums(ratio) <= _written_sums(known, wanted, normal):
            return True
    return False


def _sums(form: Form) -> set[Term]:
    return {base for base, _ in form.powers if isinstance(base, Polynomial) and base.free}


def _written_sums(first: Relation, second: Relation, normal: Normaliser) -> set[Term]:
    """Any two positive gaps have a positive ratio, so a factor counts only if it is there to be seen."""
    parts = {part for side in (*first[1:], *second[1:]) for part in subterms(side) if part.head == "add"}
    return {base for part in parts if isinstance(form := normal.key(part), Form) for base in _sums(form)}


def _expanded(form: Form) -> Monomials:
    try:
        return dict(poly.expand(form)) if form.coefficient else {}
    except Rejected:
        return {form.powers: form.coefficient}


def _cancelling(gap: Monomials, fact: Monomials, normal: Normaliser) -> list[Form]:
    """Factors by which a term of the fact, other than its constant, becomes a term of the gap."""

    def is_solved_for(own: Monomial, monomial: Monomial) -> bool:
        """Both have the same mean or sum, and the rest can be divided by."""
        others = own - monomial
        return any(normal.has_atom(base) for base, _ in own & monomial) and all(
            not normal.has_atom(base) and normal.context.nonzero(base) for base, _ in others
        )

    found = [
        poly.times(Form(Fraction(size) / own_size, monomial), poly.raised(Form(1, own), -1))
        for (monomial, size), (own, own_size) in product(gap.items(), fact.items())
        if own and (own <= monomial or is_solved_for(own, monomial))
    ]
    return sorted(dict.fromkeys(found), key=lambda factor: len(factor.powers))


def _less(gap: Monomials, factor: Form, fact: Monomials) -> Monomials:
    rest = dict(gap)
    for monomial, size in fact.items():
        for part, amount in _expanded(poly.times(factor, Form(size, monomial))).items():
            rest[part] = rest.get(part, 0) - amount
    return {monomial: size for monomial, size in rest.items() if size}
