"""All that small moves may draw on in an argument: the sheet, its lines, and their consequences."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import combinations, islice, product

from bounds.answers import calculus, chance, sums, tails
from bounds.answers import facts as derived
from bounds.answers.attempt import Attempt
from bounds.answers.glances import fails, follows
from bounds.answers.leaps import Target
from bounds.answers.lines import Line, Lines
from bounds.answers.moves import Fact, Prover, Steps
from bounds.answers.names import equation_in, unfolded
from bounds.answers.normal import ELEMENTARY, Normaliser, indices_in
from bounds.answers.parameters import (
    CHOSEN,
    MOST_VALUES,
    OPTIMISED,
    Values,
    fitting,
    instance,
    match,
    parameters,
    stationary_points,
)
from bounds.answers.shapes import Relation, relations
from bounds.answers.tacit import needs_of
from symbolic.terms import Term, call, negation, subterms
from symbolic.terms import replace as substituted
from symbolic.terms.sorts import NUMBER
from symbolic.terms.vocabulary import AVERAGES

MOST_GENERAL = 30  # facts whose parameters get values


class Knowledge:
    def __init__(
        self,
        goal: Relation,
        lines: Sequence[Line],
        answer: Lines,
        attempt: Attempt,
        assumed: Sequence[Term],
    ) -> None:
        self.answer, self.attempt, self.lines = answer, attempt, lines
        self.fixed = answer.fixed.union(*[each.free for each in assumed])
        self.given = (*answer.given, *answer.declarations, *assumed)
        self._values = [h for h in self.given if equation_in(h)[0].head in ("var", "apply")]
        self.goal = goal
        self._around = [*goal[1:], *[side for line in self.lines for side in line.relation[1:]]]
        written_out = list(derived.divergences(goal[1:]))
        self._around += [fact.relation.right for fact in written_out]
        self.indices = indices_in(self._around)
        given = [unfolded(each, self._values) for each in self.given]
        given += chance.ranges_of_means(given)
        self._sheet = self.normal = Normaliser(given, self.indices)
        if ranges := self._consistent(
            [each for line in self.lines for each in sorted(line.conditions, key=str)]
        ):
            self.normal = Normaliser([*given, *ranges], self.indices)
        self._general = list(derived.for_every_number(given, self.fixed))
        cited = list(self._cited())
        self._free = [*derived.from_hypotheses(given, self.indices), *cited, *written_out]
        self._free += [
            Fact(each, conditions=frozenset(c.given))
            for c in self._general
            for each in relations(c.statement)
        ]
        self._free += sums.integrals(self._around, self.normal)
        self._free += sums.telescoped(self._around, self.normal)
        self._free += sums.completed(self._around, self.normal)
        self._free += derived.extremes(self._around)
        self._free += derived.roundings([*self._around, *given, *[fact.relation.right for fact in cited]])
        self._free += list(chance.generating(self._free, self._around, self.normal))
        self.routine = Prover(self._free, self.normal, self.fixed)
        self.target = Target(goal, self.given, self.is_routine, [fact.relation for fact in cited])

    def valued(self, relation: Relation) -> Relation:
        return Relation(relation.head, *(unfolded(side, self._values) for side in relation[1:]))

    def is_routine(self, relation: Relation) -> bool:
        return self.routine.derive(self.valued(relation)) is not None

    def prover(self, lines: dict[Line, Steps]) -> Prover:
        known = [self._fact(line, steps) for line, steps in lines.items()]
        known = [fact for fact in known if all(map(self._is_assumed, fact.conditions))]
        known += derived.infima([side for fact in known for side in fact.relation[1:]], self.fixed)
        known += list(derived.other_divergences(known, self.goal))
        known += derived.chained(known, self.normal)
        known += list(derived.exponentials(known))
        known += list(tails.of_samples(known, self.valued(self.goal)[1:], self.given))
        known += list(derived.roots(known, self.normal))
        instances = [each for fact in known[-MOST_GENERAL:] for each in self._instances(fact)]
        known += [] if any(map(self._is_out_of_range, instances)) else instances
        known += list(derived.squares(known, self._around, self.normal))
        known += list(derived.symmetric(known, self.symmetries))
        known += sums.termwise(known, self._around, self.normal, self.fixed, self.given)
        sides = [side for fact in (Fact(self.goal), *known, *self._free) for side in fact.relation[1:]]
        known += [*sums.telescoped(sides, self.normal), *sums.split(sides, self.normal)]
        known += list(sums.adjoined(known, self._around, self.normal))
        known += [*chance.unions(self.goal[1:]), *chance.variances([*self.goal[1:], *self.given])]
        known += [*chance.moments(self.given), *chance.normal_tails(sides, self.given)]
        known += list(sums.means_inside(known, self.normal))
        known += list(sums.multiplied_out([*known, *self._free], self.normal))
        known += chance.root_mean_squares(self._around, self.normal)
        known += chance.counts(sides, lambda fact: follows(fact, self.given))
        known.sort(key=lambda fact: OPTIMISED in fact.steps)
        prover = Prover([*known, *self._free], self.normal, self.fixed)
        more = [*self._by_calculus(list(lines), prover), *self._tail_bounds(known)]
        unshown = (self.valued(line.relation) for line in self.lines if line not in lines)
        more += tails.integrated(unshown, known, self.given, self.fixed)
        more += tails.layer_cakes(known, self._around, lambda fact: follows(fact, self.given), self.fixed)
        more += tails.coverings(self.valued(self.goal).left, [*known, *more], self.normal)
        more += [each for fact in more for each in self._instances(fact)]
        return Prover([*known, *more, *self._free], self.normal, self.fixed) if more else prover

    def _consistent(self, conditions: Sequence[Term]) -> list[Term]:
        """A letter may be used twice, with ranges that exclude each other. The first then counts."""
        kept: list[Term] = []
        for each in dict.fromkeys(unfolded(condition, self._values) for condition in conditions):
            kept += [each] * (not self._sheet.holds(negation(each), *kept))
        return kept

    def _cited(self) -> Iterator[Fact]:
        """The sheet's lemmas, whose letters are dummies."""
        orders = [line for line in self.lines if line.relation.is_order]
        for lemma in (*self.attempt.exercise.lemmas, *self._general):
            for relation in relations(lemma.statement):
                fact = Fact(relation, conditions=frozenset(lemma.given))
                letters, new = (parameters(fact, fixed) for fixed in (frozenset(), self.fixed))
                named = [
                    {name: value} for name in new for value in self.answer.choices(name, any_letter=True)
                ]
                fitted = [
                    each for free in (new, letters) for each in fitting(fact, free, self._around, self._sheet)
                ]
                stated = (match(call(*relation), call(*line.relation), letters, {}) for line in orders)
                for values in [*named, {}, *fitted, *filter(None, stated if relation.is_order else ())]:
                    for each in instance(fact, values, self._is_met, [CHOSEN] * (values in named)):
                        if all(map(self._is_met, each.conditions)):
                            yield Fact(self.valued(each.relation), each.steps)

    def _holds(self, condition: Term) -> bool:
        return condition in self.given or self.normal.holds(unfolded(condition, self._values))

    def _is_met(self, condition: Term) -> bool:
        """Of a lemma's condition, which is worth a short search."""
        is_closed = condition.free <= self.fixed and condition.heads <= {*ELEMENTARY, condition.head}
        return self._holds(condition) or (
            is_closed and follows(unfolded(condition, self._values), self.given)
        )

    def _nearly_holds(self, condition: Term) -> bool:
        """A bound that holds for all λ > 0 holds in the limit, where the best λ is 0."""
        weak = Term({"gt": "ge", "lt": "le"}.get(condition.head, condition.head), condition.args)
        ranges = self.answer.ranges_of_indices(weak)
        is_short = bool(ranges) or condition.heads <= {*ELEMENTARY, condition.head}
        return self._holds(weak) or (is_short and follows(weak, (*self.given, *ranges)))

    def _fact(self, line: Line, steps: Steps) -> Fact:
        """It holds only for those values of its parameters for which the lines that it rests on do."""
        letters = Fact(line.relation).free | self.fixed
        inherited = (c for other in self.lines if other.index in steps for c in other.conditions)
        conditions = line.conditions.union(each for each in inherited if each.free <= letters)
        return Fact(self.valued(line.relation), steps, conditions)

    def _by_calculus(self, lines: list[Line], prover: Prover) -> Iterator[Fact]:
        curves = list(calculus.named_curves(self.answer, lines, self.normal))
        if self.attempt.integrates and self.goal.is_order:
            curves += calculus.integrated_curves(self.valued(self.goal), self.given)
        for curve in curves:
            renamed = [
                each
                for fact in prover.facts
                if fact.steps and len(free := parameters(fact, self.fixed)) == 1
                for each in self._applied(fact, {free[0]: curve.letter}, self._nearly_holds)
            ]
            in_its_letter = Prover([*prover.facts, *renamed], self.normal, self.fixed)
            yield from calculus.expansions(curve, lines, in_its_letter, self.given)

    def _tail_bounds(self, known: list[Fact]) -> Iterator[Fact]:
        """Not one that is the goal, or nearly: then it is what was to be shown."""
        goal = self.valued(self.goal)
        around = [side for line in self.lines for side in self.valued(line.relation)[1:]]

        def holds(condition: Term) -> bool:
            return self._holds(condition) or follows(condition, self.given)

        # An answer may cite the subgaussian bound for a tail that it has arrived at, but not for the goal's.
        others = [each for each in around if each not in goal[1:]]
        cited = tails.of_subgaussians(others, self._free, self.normal)
        for fact in (*tails.bounds([*goal[1:], *around], known, self.normal, holds), *cited):
            is_own = any(tails.is_alike(fact.relation.left, side, self.normal) for side in goal[1:])
            if not is_own or Prover([fact, *self._free], self.normal, self.fixed).derive(goal) is None:
                ranges = (each for line in self.lines for each in line.conditions)
                yield replace(
                    fact, conditions=frozenset(c for c in ranges if c.free <= fact.free | self.fixed)
                )

    def _is_assumed(self, condition: Term) -> bool:
        return not self.normal.holds(negation(unfolded(condition, self._values)))

    @cached_property
    def symmetries(self) -> list[Values]:
        """Changes of the problem's numbers under which both the goal and the hypotheses stay as they are."""
        goal = self.valued(self.goal)
        letters = parameters(Fact(goal), frozenset())
        letters = [x for x in letters if x.sort == NUMBER and not self.normal.is_random(x)][:MOST_VALUES]
        changes: list[Values] = [{x: y, y: x} for x, y in combinations(letters, 2)]
        changes += [{x: image} for x in letters for image in (1 - x, -x)]
        changes += [{x: 1 - x for x in letters}] * (len(letters) > 1)
        return [
            change
            for change in changes
            if all(self._sheet.equal(side, substituted(side, change)) for side in goal[1:])
            and all(self._holds(substituted(each, change)) for each in self.given)
        ]

    @cached_property
    def _variables(self) -> list[Term]:
        """The random variables of the goal. What holds for every number holds for them."""
        parts = (part for side in self.valued(self.goal)[1:] for part in subterms(side) if part.head == "var")
        return [part for part in dict.fromkeys(parts) if part.sort == NUMBER and self.normal.is_random(part)]

    def _instances(self, fact: Fact) -> Iterator[Fact]:
        if not (free := parameters(fact, self.fixed)):
            return
        # An author who names a value is held to it.
        named = {name: self.answer.choices(name) for name in free if self.answer.choices(name)}
        rest = [name for name in free if name not in named]
        for chosen in islice(product(*named.values()), MOST_VALUES) if named else ():
            values = {name: unfolded(value, self._values) for name, value in zip(named, chosen, strict=True)}
            for each in self._applied(fact, values, self._nearly_holds, [CHOSEN]):
                yield from (each, *self._unsaid_instances(each, rest))
        yield from self._unsaid_instances(fact, rest)
        for fit in fitting(fact, free, self._around, self.normal) if named else ():
            is_a_term = all(value.free & self.answer.indices for value in fit.values())  # of the goal's sum
            yield from self._applied(fact, fit, self._holds) if is_a_term else ()

    def _unsaid_instances(self, fact: Fact, free: Sequence[Term]) -> Iterator[Fact]:
        """At the best value of a parameter, and where the fact fits another line."""
        for name in free:
            for value in stationary_points(fact, name, self._sheet):
                yield from self._applied(fact, {name: value}, self._nearly_holds, [OPTIMISED])
        for variable in self._variables if len(free) == 1 and free[0].sort == NUMBER else ():
            is_pointwise = all(side.heads.isdisjoint(AVERAGES) for side in fact.relation[1:])
            yield from self._applied(fact, {free[0]: variable}, self._holds) if is_pointwise else ()
        for fit in fitting(fact, free, self._around, self.normal) if free else ():
            # A cited inequality is there to be applied, but a bound with a parameter is not yet the goal.
            is_unsaid = bool(fact.free & self.fixed) and any(v.free & self.fixed for v in fit.values())
            yield from self._applied(fact, fit, self._holds, [OPTIMISED] * is_unsaid)

    def _is_out_of_range(self, instance: Fact) -> bool:
        """A step with no stated range was upheld only where it is defined, and a value may lie elsewhere."""
        head, left, right = instance.relation
        is_closed = head == "le" and instance.free <= self.fixed and right.heads <= ELEMENTARY
        is_unranged = not any(line.conditions for line in self.lines if line.index in instance.steps)
        return (
            CHOSEN in instance.steps
            and is_closed
            and is_unranged
            and fails(call(head, left, right), self.given)
        )

    def _applied(
        self, fact: Fact, values: Values, holds: Callable[[Term], bool], mark: Sequence[int] = ()
    ) -> Iterator[Fact]:
        """Where the values meet its conditions, and it is not just the goal in other letters."""
        is_renamed_step = len(fact.steps) == 1 and all(value.head == "var" for value in values.values())
        for each in instance(fact, values, holds, mark):
            is_met = all(condition.free - self.fixed for condition in each.conditions)
            is_met &= not any(self.normal.holds(negation(need)) for need in needs_of(call(*each.relation)))
            if is_met and not (is_renamed_step and self.target.is_leap(each.relation)):
                yield each
