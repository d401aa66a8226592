"""Whether an answer reaches its goal, and what it assumed on the way. This runs inside a worker."""

import dataclasses
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import takewhile

from bounds.answers.argument import Argument
from bounds.answers.attempt import Attempt, Outcome, Reached, Standing
from bounds.answers.congruence import core_of
from bounds.answers.contradiction import is_absurd
from bounds.answers.failures import failing_lines
from bounds.answers.glances import fails, follows, is_algebra, is_small
from bounds.answers.induction import Induction, inductions
from bounds.answers.lines import UNNUMBERED, Line, Lines
from bounds.answers.moves import Fact, Steps
from bounds.answers.names import unfolded
from bounds.answers.namesakes import told_apart
from bounds.answers.parameters import parameters
from bounds.answers.provisos import consistent
from bounds.answers.shapes import Relation, relations, shape
from bounds.reading.derivation.member import is_a_point
from symbolic.kernel.logic.atoms import is_elementary
from symbolic.terms import Claim, Term, all_of, any_of, call, conjuncts, negation, replace
from symbolic.terms.sorts import NUMBER
from symbolic.terms.vocabulary import ORDERS

MOST_CASES = 8
SOME_WORK = 2  # sound lines on anything, beside which a step to the goal may be a small one
A_REASON, AN_ARGUMENT = 10, 30  # words: beside that much work, and with less
SUBSTANTIAL = 3  # so many sound lines about the goal are an argument, even if it could not be followed


def assess(attempt: Attempt) -> Outcome:
    attempt = told_apart(attempt)
    exercise = attempt.exercise
    given = (*(exercise.goal.given if exercise.goal else exercise.given), *exercise.conventions)
    statement = exercise.goal.statement if exercise.goal else None
    while statement and statement.head == "implies":
        given, statement = (*given, *conjuncts(statement.args[0])), statement.args[1]
    fixed = frozenset[str]().union(*[fact.free for fact in given], statement.free if statement else ())
    answer = Lines(attempt, given, fixed)
    rates = {goal: _rate(goal, answer) for goal in relations(statement)} if statement else {}
    # The bound must hold at every rate, so a range for it is a hypothesis like any other.
    if ranged := {
        rate.name for rate in rates.values() if rate and any(rate.name in c.free for c in answer.conditions)
    }:
        answer = Lines(attempt, given, fixed | ranged)
    parts = [_Part(goal, rate, answer, attempt) for goal, rate in rates.items()]
    outcomes = [part.outcome() for part in parts]
    discharged = {term for part in parts for term in part.discharged}
    added = tuple(
        number
        for number, (term, _) in enumerate(attempt.hypotheses)
        if answer.restriction(term) not in (None, *discharged)
    )
    if not parts:
        return Outcome(added=added)
    order = [Reached.BROKEN, Reached.LEAP, Reached.NO, Reached.UNCONFIRMED, Reached.ASSUMING, Reached.YES]
    worst = min((reached for reached, _ in outcomes), key=order.index)
    steps = {index for reached, own in outcomes if reached == worst for index in own if index >= 0}
    tacit = tuple(answer.tacit.items()) if worst == Reached.ASSUMING else ()
    return Outcome(worst, tuple(sorted(steps)), added, tacit)


class _Part:
    """One relation of the goal."""

    def __init__(self, goal: Relation, rate: Term | None, answer: Lines, attempt: Attempt) -> None:
        self.answer, self.attempt = answer, attempt
        self.goal = _in_terms_of_moments(goal, rate)
        self.direct = self._argument(self.goal)
        self._statements = {term for term in answer.restrictions if answer.states(goal, term)}
        self.discharged = set(self._statements)  # what the argument itself accounts for, such as its cases

    def outcome(self) -> tuple[Reached, Steps]:
        if refuted := self._own(Standing.REFUTED):
            return Reached.BROKEN, refuted
        suspects = self._own(Standing.SUSPECT)
        if circular := self._circular():
            return Reached.LEAP, circular
        found = self.direct.steps or self._by_cases() or self._by_induction() or self._by_contradiction()
        if found and not suspects:
            is_spoilt = any(map(self._is_a_claim, set(self.answer.restrictions) - self.discharged))
            is_spoilt |= self._is_false
            return (Reached.UNCONFIRMED if is_spoilt else Reached.YES), found
        if mistakes := self._mistakes_on_the_way(suspects):
            return Reached.BROKEN, mistakes
        if suspects and (found or not self._failing):
            return Reached.UNCONFIRMED, suspects
        return self._shortfall()

    @property
    def _is_false(self) -> bool:
        """No certificate joins the moves, so a goal with a counterexample shows that one of them is wrong."""
        goal = Claim(call(*self.goal), self.answer.given)
        is_searchable = self.goal.is_order and not (goal.is_about_bandits or self.attempt.exercise.lemmas)
        return is_searchable and fails(goal.statement, goal.given)

    def _circular(self) -> Steps:
        """The goal as a reason, as a step to itself, or at the start of an argument that runs one way."""
        own = [line for line in self.answer.lines if line.step.is_own and line.index >= 0]
        is_rearranged_next = len(own) > 2 and self.direct.target.is_restated_by(own[1].relation)
        starts = [
            line
            for line in own[:1]
            if self.attempt.is_circular
            or (
                (line.premise == () or is_rearranged_next)
                and not (line.step.move.both_ways or self.attempt.is_backward)
            )
        ]
        reasons = [line for line in own if line.step.is_a_reason and not self._inductions]
        target = self.direct.target
        circular = [line for line in (*starts, *reasons) if target.is_asserted_by(line.relation)]
        before = takewhile(lambda line: not target.is_asserted_by(line.relation) or self._puts_in(line), own)
        circular += [] if self._inductions else [line for line in before if self._puts_in(line)]
        return frozenset(line.index for line in circular)

    def _puts_in(self, line: Line) -> bool:
        """It replaces one side of the goal by the other, inside a formula, and goes on from there."""
        core = core_of(line.relation, self.direct.normal)
        is_inside = core != line.relation and core.head == self.goal.head != "eq"
        is_the_goal = is_inside and list(map(shape, core[1:])) == list(map(shape, self.goal[1:]))
        later = (each.relation for each in self.answer.lines if each.step.chain == line.step.chain)
        return is_the_goal and any(shape(each.right) == shape(self.goal.right) for each in later)

    def _is_a_claim(self, hypothesis: Term) -> bool:
        """It was read as a hypothesis, but may be a false step, or a choice that its own range rules out."""
        relation = relations(hypothesis)[0]
        if letters := hypothesis.free - self.answer.fixed:
            ranges = [each for each in self.answer.conditions if each.free & letters]
            is_a_choice = relation.head == "eq" and ranges and not self.attempt.has_cases
            return bool(is_a_choice) and follows(negation(hypothesis), (*self.answer.given, *ranges))
        is_open = relation.is_order and not self.attempt.has_otherwise
        return is_open and self.answer.is_a_fact(relation) and fails(hypothesis, self.answer.given)

    def _cannot_be_assumed(self, hypothesis: Term) -> bool:
        """The sheet has settled it: a letter is not free to choose, or a statistic has another law."""
        given = self.answer.given
        if not hypothesis.free <= self.answer.fixed:
            return False
        if hypothesis.head in ("distributed", "subgaussian"):
            return hypothesis.args[0].head not in ("var", "at") and fails(hypothesis, given)
        if hypothesis.head == "eq" and hypothesis.args[0].head == "var" and hypothesis.args[1].free:
            return fails(hypothesis, given)
        return hypothesis.head in ORDERS and follows(negation(hypothesis), given)

    def _shortfall(self) -> tuple[Reached, Steps]:
        """Why an answer with no mistake has no derivation."""
        if self._inductions and not self._failing:
            steps = [self._argument(each.wanted, each.assumed, each.lines) for each in self._inductions]
            leaps = frozenset(line.index for step in steps for line in step.leaps)
            is_bare = leaps and not any(step.work for step in steps)
            return (Reached.LEAP, leaps) if is_bare else (Reached.UNCONFIRMED, frozenset())
        if self._opposites:
            return Reached.UNCONFIRMED, frozenset()
        if circular := [line for line in self.answer.lines if self._assumes_the_goal(line.restrictions)]:
            return Reached.LEAP, frozenset(line.index for line in circular)
        argument = self._assuming
        leaps = frozenset(line.index for line in argument.leaps if line.step.is_own)
        is_stated = bool(leaps) or self._assumes_the_goal(self.answer.restrictions)
        if unshown := [line for line in argument.leaps if argument.target.fails_term_by_term(line.relation)]:
            return Reached.LEAP, frozenset(line.index for line in unshown)
        if failing := self._failing:
            needed = argument.granting(Standing.OPEN)
            # Words that were not understood may put a step under a hypothesis.
            is_clear = not (self.attempt.has_unread_words or self.attempt.has_cases)
            closed = needed & {
                line.index for line in failing if call(*line.relation).free <= self.answer.fixed
            }
            if is_clear and closed:
                return Reached.BROKEN, closed
            return Reached.LEAP, frozenset(line.index for line in failing)
        if argument is not self.direct and argument.steps:
            # An edge case such as λ = 0 is no added hypothesis, where the rest could not be followed.
            has_an_edge = self.attempt.has_cases or len(self.answer.restrictions) > 1
            has_others = self.attempt.has_otherwise or (
                has_an_edge and any(map(is_a_point, self.answer.restrictions))
            )
            has_others |= len(self._orders) > 1 and follows(any_of(self._orders), self.answer.given)
            used = {
                term for line in argument.lines if line.index in argument.steps for term in line.restrictions
            }
            if any(map(self._cannot_be_assumed, used)):
                return Reached.LEAP, argument.steps
            return (Reached.UNCONFIRMED if has_others else Reached.ASSUMING), argument.steps
        doubtful = argument.granting(Standing.OPEN)
        if is_stated and (pinned := self._pinned(argument)):
            return Reached.LEAP, pinned
        if is_stated:
            doubtful = doubtful or frozenset(
                line.index for line in argument.open_lines if line.premise is None
            )
        doubtful = doubtful or argument.doubts_beside_a_derivation
        is_reduced = self.attempt.is_backward and self.answer.lines and not leaps
        if doubtful or is_reduced or len(argument.work) >= SUBSTANTIAL:
            return Reached.UNCONFIRMED, doubtful
        if leaps and self._is_argued(argument):
            return Reached.UNCONFIRMED, leaps
        return (Reached.LEAP if is_stated else Reached.NO), leaps

    def _is_argued(self, argument: Argument) -> bool:
        """Its words may hold the reason that its formulas lack, and no step is just called easy."""
        if any(line.step.is_waved for line in argument.leaps):
            return False
        return self.attempt.words >= (A_REASON if len(argument.sound_lines) >= SOME_WORK else AN_ARGUMENT)

    def _pinned(self, argument: Argument) -> Steps:
        """The goal is stated only under a value for one of the sheet's letters, which is not free."""
        return frozenset(
            line.index
            for line in argument.leaps
            for head, name, value in line.premise or ()
            if head == "eq" and name.head == "var" and name.free | value.free <= self.answer.fixed
            if fails(call(head, name, value), self.answer.given)
        )

    @cached_property
    def _failing(self) -> list[Line]:
        return failing_lines(
            self.answer, self.direct.target, self._inductions, has_cases=self.attempt.has_cases
        )

    def _argument(
        self, goal: Relation, assumed: Sequence[Term] = (), lines: Sequence[Line] | None = None
    ) -> Argument:
        return Argument(
            goal, self.answer.lines if lines is None else lines, self.answer, self.attempt, assumed
        )

    @cached_property
    def _assuming(self) -> Argument:
        """Under all that the student assumes, short of the goal itself."""
        assumed = [term for term in self.answer.restrictions if not self._assumes_the_goal([term])]
        # Of two cases only the first is kept. One that the sheet itself rules out is there to be reported.
        excluded = set(self._orders).difference(consistent(self._orders, self.answer.given))
        kept = [term for term in assumed if term not in excluded or self._cannot_be_assumed(term)]
        return self._argument(self.goal, kept) if kept else self.direct

    @cached_property
    def _orders(self) -> list[Term]:
        """The restrictions that may be cases."""
        orders = (term for term in self.answer.restrictions if term.head in ORDERS and is_elementary(term))
        return [term for term in orders if not self._assumes_the_goal([term])]

    def _assumes_the_goal(self, hypotheses: Iterable[Term]) -> bool:
        is_leap = self.direct.target.is_leap
        return any(term in self._statements or any(map(is_leap, relations(term))) for term in hypotheses)

    def _own(self, standing: Standing) -> Steps:
        return frozenset(
            step.move.index for step in self.attempt.steps if step.is_own and step.standing == standing
        )

    def _mistakes_on_the_way(self, suspects: Steps) -> Steps:
        """A suspect remark on the side breaks nothing, and nor does a mistake in an earlier part."""
        mistaken = {
            s.move.index for s in self.attempt.steps if s.standing in (Standing.SUSPECT, Standing.REFUTED)
        }
        if not mistaken:
            return frozenset()
        chains = [step.chain for step in self.attempt.steps]
        key = self.direct.normal.key
        return self._assuming.granting(*Standing) & mistaken or frozenset(
            line.index
            for line in self.answer.lines
            if line.index in suspects
            and (
                chains.count(line.step.chain) > 1
                or {*map(key, line.relation[1:])} & {*map(key, self.goal[1:])}
            )
        )

    def _by_cases(self) -> Steps | None:
        """Each needs its derivation, or makes the goal plain, and together they leave nothing out."""
        cases = [line.restrictions for line in self.answer.lines if line.restrictions]
        cases += [frozenset([term]) for term in self.answer.restrictions if not any(term in c for c in cases)]
        done: dict[tuple[Term, ...], Steps] = {}
        if self.attempt.has_otherwise:
            cases += [frozenset([negation(term)]) for case in cases if len(case) == 1 for term in case]
        symmetries = self.direct.known.symmetries if cases else []
        for case in list(dict.fromkeys(cases))[:MOST_CASES] if len(set(cases)) > 1 or symmetries else ():
            assumed = self._with_consequences(case)
            # Whoever has been through all the cases has arrived.
            arrived = dataclasses.replace(self.attempt, concludes=True)
            argument = Argument(self.goal, self.answer.lines, self.answer, arrived, assumed)
            is_plain = argument.is_routine or (
                all(map(is_a_point, case)) and is_small(call(*self.goal), (*self.answer.given, *assumed))
            )
            if not self._assumes_the_goal(case) and (argument.steps or is_plain):
                own = (line.index for line in argument.lines if line.restrictions)
                done[assumed] = argument.steps or frozenset(() if argument.open_lines else own)
        steps = frozenset[int]().union(*done.values())
        covered = [replace(all_of(case), change) for case in done for change in ({}, *symmetries)]
        if len(covered) < 2 or not steps or not follows(any_of(covered), self.answer.given):
            return None
        self.discharged.update(*done)
        return steps

    def _with_consequences(self, case: frozenset[Term]) -> tuple[Term, ...]:
        """In "here B < 4A" the author supposes nothing new, if the case says as much."""
        given = (*self.answer.given, *sorted(case, key=str))
        others = [each for each in self.answer.restrictions if each not in case and is_elementary(each)]
        implied = [each for each in others if not self._assumes_the_goal([each]) and is_algebra(each, given)]
        return tuple(sorted([*case, *implied], key=str))

    @cached_property
    def _inductions(self) -> list[Induction]:
        return list(inductions(self.goal, self.answer))

    def _by_induction(self) -> Steps | None:
        for induction in self._inductions if self.attempt.has_base_case else ():
            steps = self._argument(induction.wanted, induction.assumed, induction.lines).steps
            if steps and induction.base and follows(induction.base.statement, induction.base.given):
                self.discharged.update(induction.discharged)
                return steps
        return None

    @cached_property
    def _opposites(self) -> list[Term]:
        asserts = self.direct.target.is_asserted_by
        supposed = dict.fromkeys([*self.answer.restrictions, *self.attempt.supposed[:1]])
        return [term for term in supposed if any(map(asserts, relations(negation(term))))]

    def _by_contradiction(self) -> Steps | None:
        if not (opposites := sorted(self._opposites, key=str)):
            return None
        supposed = (unfolded(term, self.answer.definitions) for term in self.attempt.supposed)
        lines = [each for term in supposed for each in relations(term)]
        # The goal itself may close it, but cannot be the fact that it clashes with.
        is_leap = self.direct.target.is_leap
        lines = [each for each in lines if not is_leap(each)]

        def is_routine(line: Relation, known: Sequence[Term]) -> bool:
            return self._argument(line, known, []).is_routine

        if not all(each.is_order for each in lines) or not is_absurd(
            lines, opposites, self.answer.given, is_routine, is_leap
        ):
            return None
        self.discharged.update(opposites, self._written(lines))
        return frozenset([UNNUMBERED])

    def _written(self, lines: Sequence[Relation]) -> list[Term]:
        """The hypotheses that only state these."""
        return [term for term in self.answer.restrictions if {*relations(term)} <= {*lines}]


def _rate(goal: Relation, answer: Lines) -> Term | None:
    """To be subgaussian is to have a bound on the generating function. This is the author's letter in it."""
    exponential = [
        line.relation
        for line in answer.lines
        if goal.left.head == "subgaussian"
        and {"E", "exp"} <= line.relation.left.heads | line.relation.right.heads
    ]
    letters = [each for r in exponential for each in parameters(Fact(r), answer.fixed) if each.sort == NUMBER]
    return max(letters, key=letters.count, default=None)


def _in_terms_of_moments(goal: Relation, rate: Term | None) -> Relation:
    if rate is None:
        return goal
    subject, proxy = goal.left.args
    return Relation("le", call("E", call("exp", rate * subject)), call("exp", rate**2 * proxy / 2))
