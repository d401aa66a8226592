"""An answer's relations, with its names written out, and each with the hypotheses that it adds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import permutations

from bounds.answers.aliases import aliases
from bounds.answers.attempt import Attempt, Checked, Standing
from bounds.answers.chains import Move
from bounds.answers.facts import for_every_number
from bounds.answers.glances import fails, follows, is_algebra, is_upheld
from bounds.answers.hypotheses import SORTS, Hypotheses, is_a_value
from bounds.answers.moves import Fact
from bounds.answers.names import defined_by, unfolded
from bounds.answers.parameters import parameters
from bounds.answers.provisos import Supposed, holds_in_between, proviso_for, ranges_of_binders
from bounds.answers.shapes import Relation, relations, spelling
from bounds.answers.tacit import Domain, needs_of
from bounds.reading.derivation.member import is_a_point
from symbolic.kernel.logic.atoms import is_elementary
from symbolic.terms import ONE, TRUE, Claim, Term, all_of, call, conjuncts, negation, subterms, var
from symbolic.terms import replace as substituted
from symbolic.terms.sorts import NUMBER
from symbolic.terms.vocabulary import AVERAGES, ORDERS, RELATIONS

UNNUMBERED = -3  # the index of a line that is no step
MOST_EVENTS = 4
_LAWS = ("distributed", "subgaussian")


@dataclass(frozen=True)
class Line:
    relation: Relation
    step: Checked
    restrictions: frozenset[Term]  # on the problem's own symbols
    conditions: frozenset[Term]  # on parameters
    premise: tuple[Relation, ...] | None = None  # of the arrow that leads to it; () if it only starts one

    @property
    def index(self) -> int:
        return self.step.move.index


class Lines(Hypotheses):
    def __init__(self, attempt: Attempt, given: tuple[Term, ...], fixed: frozenset[str]) -> None:
        super().__init__(attempt, given, fixed)
        goal, latest = attempt.exercise.goal, self._latest
        self._domain = Domain(goal.statement if goal else TRUE, given, fixed)
        self.tacit: dict[Term, int] = {}  # restrictions that only notation makes, each with its first step
        self._bound = list(ranges_of_binders([unfolded(each, latest) for each in self._written]))
        self._lemmas = list(for_every_number(given, fixed))
        self._guards = [guard for lemma in self._lemmas for guard in lemma.given]
        ranges = [*self.conditions, *self._bound]
        cases = [term for term in self.restrictions if self._is_a_case(term)]
        self._said = Supposed(
            latest, ranges, cases + [negation(each) for each in cases if attempt.has_otherwise]
        )
        self.lines = [line for step in attempt.steps for line in self._of(step)]
        self.lines[:0] = [line for term in self.hypotheses.values() for line in self._quoted(term, attempt)]
        orders = (each for each in self._goals if each.is_order)
        self.lines[:0] = [line for each in orders for line in self._named_sides(each, attempt, latest)]
        # The point in "it is largest at p = 1/2" is no hypothesis of any step.
        used = {term for line in self.lines for term in line.restrictions}
        remarks = [term for term in self.restrictions if is_a_point(term) and term not in used]
        self.restrictions = [t for t in self.restrictions if t not in remarks or attempt.has_cases]
        self.restrictions += [t for t in (*self.tacit, *sorted(used, key=str)) if t not in self.restrictions]
        declared = (each for step in attempt.steps for each in step.given if each.head in ("random", "event"))
        laws = (term for term in self.hypotheses.values() if term.head in _LAWS and term not in self._added)
        self.declarations = tuple(
            dict.fromkeys([*[each for each in declared if each.free.isdisjoint(fixed)], *laws])
        )

    def choices(self, parameter: Term, *, any_letter: bool = False) -> list[Term]:
        """The values that the author names for it, also as λ* or in a step of its own."""
        equations = [each.args for each in self.definitions if each.head == "eq"]
        equations += [line.relation[1:] for line in self.lines if line.relation.head == "eq"]
        stem = "" if any_letter else parameter.name.partition("_")[0]
        named = (
            unfolded(value, self.definitions)
            for name, value in equations
            if name.head == "var"
            and name.name not in self.fixed
            and name.name.startswith(stem)
            and value.sort == parameter.sort
        )
        return [value for value in dict.fromkeys(named) if parameter.name not in value.free]

    def is_in_doubt(self, line: Line) -> bool:
        """The author claims it of the problem's symbols, or of letters with a range, and it is not upheld."""
        letters = line.relation.left.free | line.relation.right.free
        ranged = (each.free for each in line.conditions if each.head != "eq")
        # A second parameter, such as the point of a remainder, may be meant only to exist.
        tied = [each for each in line.conditions if len(each.free) > 1 and each.head not in _LAWS]
        is_remainder = self._attempt.has_witness and line.relation.head == "eq"
        is_general = line.relation.head != "eq" or not line.relation.left.heads.isdisjoint(AVERAGES)
        valued = [each.args[0].free for each in self.definitions if each.head == "eq" and is_general]
        valued += [defined_by(each).free for each in self.definitions if each.head == "every" and is_general]
        is_definite = letters <= self.fixed.union(*ranged, *valued)
        is_definite &= len(letters - self.fixed - self.indices) < 2 or not (tied or is_remainder)
        is_definite &= bool(letters) or line.relation.is_order
        # No usual range has saved it, so it is false wherever its one letter may have been meant.
        is_false = (
            line.step.has_failed and line.relation.head in ("le", "lt") and len(letters - self.fixed) == 1
        )
        is_definite |= is_false and is_elementary(call(*line.relation)) and self.is_a_fact(line.relation)
        is_claimed = line.step.is_own and line.index >= 0 and (line.premise != () or self._is_a_start(line))
        is_open = is_claimed and line.step.standing != Standing.UPHELD
        is_suspect = is_open and (is_definite or self._fails_under_its_integral(line))
        return is_suspect and not self._holds_on_an_event(line)

    def _fails_under_its_integral(self, line: Line) -> bool:
        """It ties the problem's symbols to a letter that the answer integrates over, and is false there."""
        claim = call(*line.relation) if line.relation.head in ("le", "lt") else TRUE
        own = claim.free - self.fixed
        ranges = [each for each in self._bound if len(own) == 1 and each.free - self.fixed == own]
        if not (ranges and is_elementary(claim) and claim.free & self.fixed):
            return False
        given = (*self.given, *line.restrictions, *line.conditions, *ranges)
        return fails(claim, tuple(dict.fromkeys(filter(is_elementary, given))))

    def is_a_fact(self, relation: Relation) -> bool:
        """By its shape it is no case, no range and no event."""
        return not self._is_an_event(relation) and all(side.head != "var" for side in relation[1:])

    def is_a_link(self, line: Line) -> bool:
        """It is part of a calculation with numbers, and so no case either."""
        is_chained = any(o.step.chain == line.step.chain and o.index != line.index for o in self.lines)
        return is_chained and not self._is_an_event(line.relation)

    @cached_property
    def _random(self) -> frozenset[str]:
        return Claim(TRUE, (*self.given, *self.declarations)).random

    def _is_an_event(self, relation: Relation) -> bool:
        return any(side.free & self._random and side.heads.isdisjoint(AVERAGES) for side in relation[1:])

    def _holds_on_an_event(self, line: Line) -> bool:
        """On one that the answer measures, or off it. Such a line is a remark, and nothing is built on it."""
        parts = (part for each in self.lines for side in each.relation[1:] for part in subterms(side))
        events = dict.fromkeys(part.args[0] for part in parts if part.head in ("P", "indicator"))
        plain = tuple(h for h in self.given if is_elementary(h))
        return self._is_an_event(line.relation) and any(
            is_algebra(call(*line.relation), (*plain, *conjuncts(each)))
            for event in list(filter(is_elementary, events))[:MOST_EVENTS]
            for each in (event, negation(event))
        )

    def _is_a_start(self, line: Line) -> bool:
        """An argument by arrows starts from a known fact. An equation there is more often being solved."""
        is_derived = any(other.relation == line.relation and other.premise != () for other in self.lines)
        is_of_means = any(not side.heads.isdisjoint(AVERAGES) for side in line.relation[1:])
        is_a_claim = line.relation.head in ("le", "lt") or (line.relation.head == "eq" and is_of_means)
        return is_a_claim and self.is_a_fact(line.relation) and not is_derived

    def _of(self, step: Checked) -> Iterator[Line]:
        given = list(map(self._known, step.given))
        definitions = [*self._unsaid, *[each for each in given if each in self.definitions]]
        own = {each: self.hypotheses[each] for each in given if each in self.hypotheses}
        restrictions = frozenset(term for term in own.values() if term in self.restrictions)
        # As it was before a later "take λ = t" made it a condition on t.
        ranges = (
            unfolded(h, definitions) for h in own if not (own[h] in restrictions or self._is_a_remark(h))
        )
        conditions = frozenset(each for each in ranges if each.free - self.fixed and each.head not in SORTS)
        move = step.move
        # Some point lies between two partial sums, so its range says nothing of a line without it.
        absent = frozenset[str]().union(*[c.free for c in conditions]) - self.fixed - self.indices
        absent -= unfolded(move.relation, definitions).free | (move.premise or TRUE).free
        conditions = frozenset(c for c in conditions if not (c.free & absent and c.free & self.indices))
        # A line about a term of the goal's sum is claimed on the range of that sum.
        unranged = move.relation.free.difference(*[each.free for each in conditions if each.head in ORDERS])
        conditions |= {each for each in self._sums if each.args[0].name in unranged - self.fixed}
        # One with the letter of a hypothesis for all η is claimed for those η.
        letters = unfolded(move.relation, definitions).free - self.fixed
        conditions |= {each for each in self._guards if each.free & letters & unranged}
        if step.standing == Standing.OPEN and step.is_own and move.premise is None:
            assumed = sorted(restrictions | conditions, key=str)
            said = self._said_of(step, assumed)
            if found := proviso_for(move.relation, (*self.given, *assumed), definitions, said):
                step, definitions = replace(step, standing=Standing.UPHELD), list(found.definitions)
                restrictions |= {each for each in found.hypotheses if each.free <= self.fixed}
                conditions |= {each for each in found.hypotheses if each.free - self.fixed}
            elif self._attempt.has_witness and holds_in_between(
                unfolded(move.relation, definitions),
                (*self.given, *assumed, *self.ranges_of_indices(move.relation)),
                self.fixed | self.indices,
            ):
                step = replace(step, standing=Standing.UPHELD)
        if self._has_an_inadmissible_value(move.relation, definitions, restrictions | conditions):
            step = replace(step, standing=Standing.OPEN)
        statement = tuple(relations(unfolded(move.relation, definitions)))
        if step.standing == Standing.UPHELD and move.premise is None:
            restrictions = self._needed(restrictions, unfolded(move.relation, definitions), conditions)
        if step.standing == Standing.UPHELD and self._goals:
            assumed = sorted(restrictions | conditions, key=str)
            tacit = list(self._domain.narrowings(unfolded(move.relation, definitions), step.given, assumed))
            self.tacit = dict.fromkeys(tacit, move.index) | self.tacit
            restrictions = restrictions.union(tacit)
        if move.premise is None:
            yield from (Line(relation, step, restrictions, conditions) for relation in statement)
            return
        premise = tuple(relations(_surely(unfolded(move.premise, definitions))))
        others = [each for each in premise if not self._is_a_range(each)]
        if len(others) < len(premise) and all(
            each.is_order and self._is_granted(call(*each)) for each in others
        ):
            conditions = conditions.union(call(*each) for each in premise if each not in others)
            yield from (Line(relation, step, restrictions, conditions) for relation in statement)
            return
        choice, *ranges_met = conjuncts(move.premise)
        assumed = [*self.given, *sorted(restrictions, key=str)]
        if (values := self._chosen_in(choice, move.relation)) and all(
            follows(unfolded(each, [*values, *definitions]), tuple(assumed)) for each in ranges_met
        ):
            yield Line(premise[0], step, restrictions, conditions, ())
            for relation in relations(unfolded(move.relation, [*values, *definitions])):
                yield Line(
                    relation,
                    step,
                    restrictions,
                    frozenset(c for c in conditions if c.free.isdisjoint(values[0].args[0].free)),
                )
            return
        for relation in premise:
            yield Line(relation, replace(step, standing=Standing.OPEN), restrictions, conditions, ())
            if move.both_ways:
                yield Line(relation, step, restrictions, conditions, statement)
        yield from (Line(relation, step, restrictions, conditions, premise) for relation in statement)

    def _has_an_inadmissible_value(
        self, line: Term, values: Sequence[Term], assumed: frozenset[Term]
    ) -> bool:
        """It applies a hypothesis for all η <= 1/2 at a larger η. It may be true, but for another reason."""
        for lemma in self._lemmas:
            guard = unfolded(all_of(lemma.given), values)
            is_applied = guard.free <= self.fixed and lemma.statement.args[0] in line.args
            if is_applied and fails(guard, (*filter(is_elementary, self.given), *sorted(assumed, key=str))):
                return True
        return False

    def _said_of(self, step: Checked, assumed: Sequence[Term]) -> Supposed:
        """A letter with no range may be given one. A step that fails on a range is not saved by one value."""
        own = frozenset[str]().union(*[each.free for each in assumed if len(each.free) == 1])
        ranged = self.fixed.union(own, *[each.free for each in self._said.ranges])
        values = [d for d in self._said.definitions if not (step.has_failed and defined_by(d).free <= own)]
        facts = map(Fact, relations(step.move.relation)[:1])
        letters = [x for fact in facts for x in parameters(fact, self.fixed | self.indices)]
        usual = [each for x in letters if x.sort == NUMBER for each in (call("gt", x, 0), call("lt", x, 1))]
        is_pathwise = step.move.relation.heads.isdisjoint(AVERAGES)
        is_unranged = len(letters) == 1 and letters[0].name not in own
        usual = usual[: 1 + is_pathwise] * (is_unranged and (step.has_failed or is_pathwise))
        unsaid = [each for each in step.ranges if each.free.isdisjoint(ranged)] or usual
        if usual and is_pathwise and len(intervals := self._attempt.intervals) == 1:  # "there"
            unsaid = conjuncts(substituted(intervals[0], {var("x"): letters[0]}))
        return Supposed(values, [*self._said.ranges, *unsaid], self._said.cases)

    def _is_a_range(self, premise: Relation) -> bool:
        """`x >= t => ...` says where the rest holds."""
        new = [side for side in premise[1:] if side.head == "var" and side.name not in self.fixed]
        is_bounded = len(new) == 1 and call(*premise).free - self.fixed == new[0].free
        return premise.head in ("le", "lt") and is_bounded and not premise.left.free & premise.right.free

    def _needed(self, restrictions: frozenset[Term], line: Term, ranges: frozenset[Term]) -> frozenset[Term]:
        """Less an event, and those on a letter that the line does not have, if it holds without them."""
        own = (each for each in restrictions if each.free <= self.fixed | line.free)
        kept = frozenset(each for each in own if each.head not in ORDERS or self._is_a_case(each))
        given = (*self.given, *sorted(kept | ranges, key=str))
        return kept if kept == restrictions or follows(line, given) else restrictions

    def _chosen_in(self, premise: Term, line: Term) -> list[Term]:
        """`λ = t ⇒ ...` chooses a value, unless it only goes on to solve for it."""
        is_value = is_a_value(premise, self.fixed) and premise.args[1].free <= self.fixed | self.indices
        return [premise] * (
            is_value
            and not self._is_fixed(premise)
            and line.head in RELATIONS
            and premise.args[0] not in line.args
        )

    def _quoted(self, hypothesis: Term, attempt: Attempt) -> Iterator[Line]:
        """In "with log x <= x - 1" a true inequality is quoted, and nothing is supposed."""
        relation = relations(hypothesis)[0]
        is_range = any(side.head == "var" and not other.args for side, other in permutations(relation[1:]))
        is_given = spelling(hypothesis) in map(spelling, self.given)
        if hypothesis.head in ORDERS and not is_range and not is_given and attempt.steps:
            needs = frozenset(each for each in needs_of(hypothesis) if each.free - self.fixed)
            if hypothesis not in self.restrictions and follows(
                hypothesis, (*self.given, *sorted(needs, key=str))
            ):
                yield Line(
                    relation,
                    Checked(Move(UNNUMBERED, hypothesis), Standing.UPHELD, chain=-1),
                    frozenset(),
                    needs,
                )

    def _named_sides(self, goal: Relation, attempt: Attempt, definitions: Sequence[Term]) -> Iterator[Line]:
        """Whoever ends on `w <= ...` in place of the goal has said in words that w is its left side."""
        moves = [step.move for step in attempt.steps]
        for name, side in aliases(moves, call(*goal), self.fixed).items():
            value = unfolded(name, definitions)
            claim = call("eq", side, value)
            if (
                side in goal[1:]
                and value.free <= self.fixed
                and value != side
                and is_upheld(claim, self.given)
            ):
                step = Checked(Move(UNNUMBERED, claim), Standing.UPHELD, chain=-1)
                yield Line(Relation("eq", side, value), step, frozenset(), frozenset())


def _surely(premise: Term) -> Term:
    """Before an arrow to a mean, a relation between variables was read as having probability 1."""
    match premise:
        case Term("eq", (Term("P", (event,)), value)) if value == ONE and event.head in ORDERS:
            return event
    return premise
