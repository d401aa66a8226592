"""Tells a step towards a goal from the goal itself in disguise."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product

from bounds.answers.chance import with_known_chances
from bounds.answers.congruence import core_of, range_of, summands
from bounds.answers.glances import fails, is_small, is_upheld
from bounds.answers.moves import is_evident, is_rearranged
from bounds.answers.named import (
    has_a_named_form,
    letters_in,
)
from bounds.answers.names import unfolded
from bounds.answers.normal import ELEMENTARY, Normaliser
from bounds.answers.shapes import Relation, gap, gist, relations, shape
from bounds.judging.lemmas import named_inequality
from bounds.reading.elaboration.raw import opened
from symbolic.kernel.rule import Rejected
from symbolic.kernel.signs import signs_in
from symbolic.library import lemmas
from symbolic.terms import Term, call, replace, subterms, var
from symbolic.terms.vocabulary import ARITHMETIC, AVERAGES, BINDERS, RELATIONS

_CHOICES = frozenset({"max", "min", "abs", "if", "indicator"})  # an equation with one can hide an inequality
_ALGEBRAIC = frozenset({"num", "var", "abs", "sqrt", *ARITHMETIC})


class Target:
    """`is_routine` says whether a relation follows from the hypotheses and lemmas by small moves.

    `cited` are the instances of those lemmas that bear on the answer.
    """

    def __init__(
        self,
        goal: Relation,
        given: Sequence[Term],
        is_routine: Callable[[Relation], bool],
        cited: Sequence[Relation],
    ) -> None:
        # Writing out the mean that the sheet has a name for is no work. Putting in a given value is.
        self._names = [h for h in given if h.head == "eq" and not h.args[1].heads <= ELEMENTARY]
        self._normal = Normaliser([unfolded(h, self._names) for h in given if h.head != "eq"])
        self._ranges = Normaliser([h for h in given if len(h.free) == 1 and h.head != "eq"])
        self._given, self._is_routine = tuple(given), is_routine
        self._cited = cited
        self._laws = self._given if goal == self._with_chances(goal, self._given) else ()
        self.goal = self._written(goal)
        self._is_identity = goal.head == "eq" and self._normal.equal(*self.goal[1:])

    def is_asserted_by(self, relation: Relation) -> bool:
        """At a glance: up to order, scale and terms on both sides."""
        relation = self._written(relation)
        # In an identity, writing out terms that then cancel is the whole of the work.
        if self.goal.head == "eq" and _letters(relation) > _letters(self.goal):
            return False
        forms = [relation]
        if relation.head == "eq" and self.goal.head != "eq":
            forms = [Relation("le", *sides) for sides in (relation[1:], relation[:0:-1]) if gap(relation)]
        return gist(self.goal) in map(gist, forms)

    def is_restated_by(self, relation: Relation) -> bool:
        """Also after algebra, or with a function on both sides."""
        return self.is_asserted_by(relation) or (
            not self._is_identity and is_rearranged(self._written(relation), self.goal, self._normal)
        )

    def is_leap(self, relation: Relation) -> bool:
        """It says no less than the goal, and shows no reason."""
        written = self._written(relation)
        if self.is_named(written):
            return False
        if self.is_asserted_by(relation):
            return not self._is_split_in_two(written)
        if any(all(map(self._normal.equal, written[1:], self._written(each)[1:])) for each in self._cited):
            return False
        if self._is_padded(written):
            return not (self._is_routine(relation) or self._is_plain(core_of(written, self._normal)))
        if self.goal.head == "eq":  # to solve an identity for another of its terms is to have seen its reason
            sides = {*map(self._normal.key, written[1:])}
            return (
                not self._is_identity
                and sides == {*map(self._normal.key, self.goal[1:])}
                and not self._shows_its_reason(written)
            )
        return self.is_restated_by(relation) and not self._shows_its_reason(written)

    def is_weakening_of(self, relation: Relation) -> bool:
        """It bounds a side of the goal in one go, and the goal only has more room."""
        written = self._written(relation)
        if (
            written.head == "eq"
            or core_of(written, self._normal) != written
            or _symbols(written) - _symbols(self.goal)
        ):
            return False
        _, left, right = self.goal
        for same, own, slack in (
            (left, written.left, Relation("le", written.right, right)),
            (right, written.right, Relation("le", left, written.left)),
        ):
            if self._normal.equal(same, own) and any(
                is_evident(each, "le", self._ranges) or -1 not in self._ranges.context.form_signs(each)
                for each in self._ranges.gaps(slack)[:1]
            ):
                return True
        return False

    def is_bounded_by_arithmetic(self, relation: Relation) -> bool:
        """It bounds a letter that is a side of the goal, which takes solving the hypotheses for it."""
        head, *sides = self._written(relation)
        is_for_a_letter = any(
            own == side and own.head == "var" for own, side in zip(sides, self.goal[1:], strict=True)
        )
        return head != "eq" and is_for_a_letter and all(side.heads <= _ALGEBRAIC for side in sides)

    def is_no_easier_than(self, relation: Relation) -> bool:
        """It has the goal's own bound, for a mean or a sum that was only written another way."""
        written = self._written(relation)
        for bound, own, other in zip(self.goal[1:], written[1:], written[:0:-1], strict=True):
            is_elementary = bound.heads <= ELEMENTARY and not other.heads <= ELEMENTARY
            if is_elementary and written.head != "eq" and self._normal.equal(bound, own):
                return core_of(written, self._normal) == written
        return False

    def is_particular(self, relation: Relation) -> bool:
        """A bound on a mean that does not go term by term, and holds only by what the problem says of it."""
        written = self._written(relation)
        has_means = any(side.heads & AVERAGES for side in written[1:])
        if written.head == "eq" or not has_means or core_of(written, self._normal) != written:
            return False
        general = tuple(h for h in self._given if h.heads.isdisjoint({*AVERAGES, "distributed"}))
        return _symbols(written) <= _symbols(self.goal) and fails(call(*written), general)

    def _written(self, relation: Relation) -> Relation:
        named = Relation(relation.head, *(unfolded(side, self._names) for side in relation[1:]))
        return self._with_chances(named, self._laws)

    @staticmethod
    def _with_chances(relation: Relation, laws: Sequence[Term]) -> Relation:
        return Relation(relation.head, *(with_known_chances(side, laws) for side in relation[1:]))

    def _is_split_in_two(self, relation: Relation) -> bool:
        """It is the sum of two inequalities with short proofs, which the goal does not show."""
        lefts, rights = summands(relation.left), summands(relation.right)
        if (
            len(lefts) != 2
            or len(rights) != 2
            or len(summands(self.goal.left)) == len(summands(self.goal.right))
        ):
            return False
        pairs = list(zip(lefts, rights, strict=True))
        is_even = all(low.free and high.free and not self._normal.equal(low, high) for low, high in pairs)
        return relation.head == "le" and is_even and all(is_small(call("le", *p), self._given) for p in pairs)

    def _is_padded(self, relation: Relation) -> bool:
        """Both sides of the goal stand in it, beside something that comes to nothing."""
        heads = relation.left.heads | relation.right.heads
        if not relation.is_order or (relation.head == "eq" and heads.isdisjoint(_CHOICES)):
            return False
        parts = {shape(part) for side in relation[1:] for part in _operands(side)}
        own = {shape(side) for side in relation[1:]}
        sides = self.goal[1:]
        is_inside = all(side.size > 3 and side.free and shape(side) in parts for side in sides)
        return is_inside and len(own & set(map(shape, sides))) == 1

    def _shows_its_reason(self, relation: Relation) -> bool:
        """What changes from side to side is plain, or simpler than the goal, or follows from a hypothesis."""
        core = core_of(relation, self._normal)
        if self._is_plain(core) or self.is_named(core) or self.is_termwise(relation):
            return True
        return self._has_simpler_core(relation, core) and not self._fails_inside(core, relation)

    def fails_term_by_term(self, relation: Relation) -> bool:
        """A sum can be the larger one though some of its terms are not, but then for a reason not shown."""
        return relation.head == "le" and self._fails_inside(core_of(relation, self._normal), relation)

    def _fails_inside(self, core: Relation, relation: Relation) -> bool:
        parts = (part for side in relation[1:] for part in subterms(side) if part.head in (*BINDERS, "E"))
        around = [part for part in parts if part.head == "E" or part.args[1].name in _symbols(core)]
        ranges = [each for binder in around if binder.head != "E" for each in range_of(binder)]
        is_closed = _symbols(relation) <= _symbols(self.goal).union(*[each.free for each in self._given])
        given = (*self._given, *dict.fromkeys(ranges))
        return bool(ranges) and core != relation and is_closed and fails(call(*core), given)

    def is_familiar(self, relation: Relation) -> bool:
        """A reader who is told that it is clear sees why: what changes is arithmetic, or plainly signed."""
        core = core_of(self._written(relation), self._normal)
        is_arithmetic = all(
            part.head in _ALGEBRAIC or not part.free for side in core[1:] for part in subterms(side)
        )
        return (
            (is_arithmetic and not self.is_restated_by(relation))
            or self._is_plain(core)
            or not _symbols(core)
        )

    def is_named(self, relation: Relation) -> bool:
        """Unlike the goal, it is written out as Jensen's, the log-sum or a means inequality."""
        return has_a_named_form(relation, self.goal, self._normal)

    def may_be_cited(self, relation: Relation) -> bool:
        """It is the goal with its sums or means arranged for a known inequality, which the goal is not."""
        written = self._written(relation)
        is_bare = self.is_asserted_by(relation) or self._is_padded(written)
        has_means = all(not side.heads <= ELEMENTARY for side in written[1:])
        return (
            written.is_order
            and self.goal.is_order
            and has_means
            and not is_bare
            and not named_inequality(opened(call(*self.goal)), None)
        )

    def has_a_rate(self, statement: Term) -> bool:
        """It is Chernoff's bound on the goal's tail, with the parameter still a letter in both its places."""
        (_, tail, bound), *others = relations(statement)
        own = bound.free - _symbols(self.goal) - tail.free
        is_tail = not others and tail.head == self.goal.left.head == "P" and "exp" in bound.heads
        return is_tail and any(shape(bound).count(f"*{name}^") > 1 for name in own)

    def is_filled_in(self, statement: Term) -> bool:
        """It bounds the goal's probability by a formula that is not yet worked out, or its complement."""
        (written, *others), (_, left, right) = map(self._written, relations(statement)), self.goal
        is_tail = not others and written.head == "le" and written.left.head == "P"
        is_tail &= "P" in (left.head, right.head)
        is_complement = right.head == "P" and not self.is_asserted_by(written)
        is_raw = (is_complement or written.right.size > right.size + 1) and not self._is_padded(written)
        return is_tail and is_raw and not named_inequality(opened(call(*self.goal)), None)

    def _has_simpler_core(self, relation: Relation, core: Relation) -> bool:
        if _symbols(core) < _symbols(self.goal) or (relation.head == "eq" and core != relation):
            return True
        if self._is_textbook(core) and not is_rearranged(core, self.goal, self._normal, plainly=True):
            return True
        own = core_of(self.goal, self._normal)
        if core != relation and not is_rearranged(core, own, self._normal):
            return True
        is_same = all(map(self._normal.equal, core[1:], own[1:]))
        return not is_same and self._is_routine(core)

    def _is_textbook(self, relation: Relation) -> bool:
        """It is an inequality of the library in one letter, such as 1 + x <= exp(x)."""
        known = [each.claim for each in lemmas() if not each.claim.given and len(each.claim.free) == 1]
        return any(
            is_rearranged(stated, relation, self._normal, plainly=True)
            for claim, name in product(known, _symbols(relation))
            if not claim.symbols
            for stated in relations(replace(claim.statement, {var(min(claim.free)): var(name)}))
        )

    def is_termwise(self, relation: Relation) -> bool:
        """Each term of a sum is bounded by the one in its place."""
        lefts, rights = summands(relation.left), summands(relation.right)
        pairs = (call("le", left, right) for left, right in zip(lefts, rights, strict=True))
        is_aligned = relation.head == "le" and 1 < len(lefts) == len(rights)
        return is_aligned and all(is_upheld(pair, self._given) for pair in pairs)

    def _is_plain(self, relation: Relation) -> bool:
        """A square is not negative. That must show as it is written, with no factoring."""
        if relation.head not in ("le", "lt"):
            return False
        try:
            difference = self._normal.as_numbers(relation.right - relation.left)
        except Rejected:
            return False
        return -1 not in signs_in(self._normal.context.range(difference))


def _operands(term: Term) -> Iterator[Term]:
    """It, and the parts that it adds, multiplies, averages or chooses from."""
    yield term
    inner = term.args[:1] if term.head in ("div", "pow") else term.args
    if term.head in ("add", "mul", "div", "pow", "sqrt", *_CHOICES, *RELATIONS):
        yield from (part for arg in inner for part in _operands(arg))


def _symbols(relation: Relation) -> frozenset[str]:
    return relation.left.free | relation.right.free


def _letters(relation: Relation) -> int:
    return letters_in(relation.left) + letters_in(relation.right)
