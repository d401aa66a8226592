"""Whether some lines of an answer derive one relation, with no line that does the whole work."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain

from bounds.answers import bridges
from bounds.answers import facts as derived
from bounds.answers.attempt import Attempt, Standing
from bounds.answers.glances import follows
from bounds.answers.knowledge import Knowledge
from bounds.answers.lines import Line, Lines
from bounds.answers.moves import Fact, Steps
from bounds.answers.parameters import CHOSEN, OPTIMISED
from bounds.answers.shapes import Relation, gist, shape
from symbolic.evidence import TIME_IS_SHORT
from symbolic.terms import Term, call, subterms
from symbolic.terms.vocabulary import AVERAGES

MOST_LINES = 80
MOST_GAPS = 12  # lines that are derived from the others


class Argument:
    """`assumed` is a case, or the hypothesis of an induction. Lines that assume more are left out."""

    def __init__(
        self,
        goal: Relation,
        lines: Sequence[Line],
        answer: Lines,
        attempt: Attempt,
        assumed: Sequence[Term] = (),
    ) -> None:
        self.answer, self.attempt = answer, attempt
        self.lines = [line for line in lines if line.restrictions <= set(assumed)][-MOST_LINES:]
        self.goal, self.known = goal, Knowledge(goal, self.lines, answer, attempt, assumed)
        self.fixed, self.given = self.known.fixed, self.known.given
        self.normal, self.target = self.known.normal, self.known.target
        self.leaps = list(filter(self._is_leap, self.lines))
        self._established: dict[Line, Steps] = {
            line: frozenset([line.index])
            for line in self.lines
            if line.premise is None and line.step.standing == Standing.UPHELD and line not in self.leaps
        }

    @cached_property
    def is_routine(self) -> bool:
        return self.known.is_routine(self.goal)

    @cached_property
    def steps(self) -> Steps | None:
        """The derivation, from the lines that are upheld or that follow from such."""
        if self.is_routine:
            self._fill_gaps()
            return self._worked_out()
        if (found := self._derivation(self._established)) is None or self._doubts(found):
            self._fill_gaps()
            found = self._derivation(self._established)
        if found is None:
            found = self._by_a_short_proof()
        return None if found is None or self._doubts(found) else found

    def granting(self, *standings: Standing) -> Steps:
        """The lines of these standings that a derivation would need."""
        granted = {
            line: frozenset([line.index])
            for line in self.lines
            if line.step.standing in standings and line not in self._established and line not in self.leaps
        }
        found = self._derivation(self._established | granted) if granted else None
        return (found or frozenset()) & {line.index for line in granted}

    @property
    def doubts_beside_a_derivation(self) -> Steps:
        """The lines in doubt, if the others lead to the goal."""
        doubts = frozenset(line.index for line in self.open_lines if self.answer.is_in_doubt(line))
        return doubts if doubts and self._derivation(self._established) else frozenset()

    @property
    def open_lines(self) -> list[Line]:
        settled = {line.relation for line in (*self._established, *self.leaps)}
        return [line for line in self.lines if line.relation not in settled and not self._chooses(line)]

    @property
    def sound_lines(self) -> list[Line]:
        """The author's own, less those that repeat the sheet or say nothing."""
        return [line for line in self._new_lines if line.step.is_own]

    @cached_property
    def _stated(self) -> list[Relation]:
        return [fact.relation for fact in derived.from_hypotheses(self.given, self.known.indices)]

    @property
    def _new_lines(self) -> list[Line]:
        gists = set(map(gist, self._stated))

        def is_new(relation: Relation) -> bool:
            return gist(relation) not in gists and shape(relation.left) != shape(relation.right)

        return [line for line in self._established if line not in self.leaps and is_new(line.relation)]

    @property
    def work(self) -> list[Line]:
        """The sound lines that say something new about a part of the goal."""
        # A hypothesis that bounds a side of the goal stands in for that side.
        bounds = [
            each for each in self._stated if each.head != "eq" and not {*each[1:]}.isdisjoint(self.goal[1:])
        ]
        sides = [side for each in (self.goal, *bounds) for side in self.known.valued(each)[1:]]
        parts = {self.normal.key(part) for side in sides for part in subterms(side) if part.size > 2}
        parts |= {self.normal.key(side) for side in sides[:2] if side.free}

        def is_about(relation: Relation) -> bool:
            sides = self.known.valued(relation)[1:]
            return any(self.normal.key(side) in parts for side in sides) or self.target.is_restated_by(
                relation
            )

        return [line for line in self._new_lines if is_about(line.relation)]

    def _is_leap(self, line: Line) -> bool:
        if line.step.is_large and line.premise is None and self.target.fails_term_by_term(line.relation):
            return True
        return self.target.is_leap(line.relation) and not self._is_cited(line)

    def _is_cited(self, line: Line) -> bool:
        """It shows which known inequality it is, by a parameter or by how it is written."""
        statement = line.step.move.relation
        if self.target.has_a_rate(statement):
            return True
        return line.step.is_cited and (
            self.target.may_be_cited(line.relation) or self.target.is_filled_in(statement)
        )

    def _chooses(self, line: Line) -> bool:
        """It gives a parameter its value, and any value may be tried."""
        head, name, value = line.relation
        is_parameter = name.head == "var" and name.name not in self.fixed and not self.normal.is_random(name)
        return head == "eq" and is_parameter and value.free <= self.fixed | self.answer.indices

    def _fill_gaps(self) -> None:
        """A line that was not proved on its own, or that states the goal, may follow from the others."""
        prover, tried = None, 0
        for line in [*self.lines, *[line for line in reversed(self.lines) if line.premise is not None]]:
            if line in self._established or TIME_IS_SHORT.is_set():
                continue
            steps = self._by_its_arrow(line)
            is_sound = line.step.standing in (Standing.UPHELD, Standing.OPEN)
            if (
                steps is None
                and is_sound
                and tried < MOST_GAPS
                and not self.target.is_asserted_by(line.relation)
            ):
                prover, tried = prover or self.known.prover(self._established), tried + 1
                steps = prover.derive(self.known.valued(line.relation))
                if line in self.leaps and not steps:
                    wanted = self.known.valued(line.relation)
                    steps = (
                        bridges.by_arithmetic(wanted, prover)
                        or bridges.by_an_identity(wanted, prover, self.given, self._has_bounded)
                        or bridges.by_summing(wanted, prover, self.given)
                    )
                if steps is None and line.step.standing == Standing.OPEN and line.premise != ():
                    steps = bridges.by_one_more_step(
                        self.known.valued(line.relation), prover, self.given, self._may_join
                    )
            if steps is not None:
                self._established[line], prover = steps | {line.index}, None

    def _by_its_arrow(self, line: Line) -> Steps | None:
        """Or by the earlier steps that its own proof used."""
        known = {each.relation: steps for each, steps in self._established.items()}
        by_index = {each.index: steps for each, steps in self._established.items()}
        if line.relation in known:
            return known[line.relation]
        if line.premise is None:
            used = line.step.move.builds_on
            is_derived = used and line.step.standing == Standing.UPHELD and by_index.keys() >= set(used)
            return frozenset().union(*[by_index[index] for index in used]) if is_derived else None
        if line in self.leaps:
            return None
        if line.premise and line.step.standing == Standing.UPHELD and known.keys() >= set(line.premise):
            return frozenset().union(*[known[relation] for relation in line.premise])
        # An argument by arrows starts from a known fact, at its top or, if they run both ways, at its foot.
        is_start = line.premise == () or line.step.move.both_ways
        is_led_to = any(
            o.relation == line.relation and o.premise and not o.step.move.both_ways for o in self.lines
        )
        if is_start and not is_led_to and line.relation.is_order:
            given = (*self.given, *sorted(line.conditions, key=str))
            return frozenset() if follows(call(*line.relation), given) else None
        return None

    def _derivation(self, lines: dict[Line, Steps]) -> Steps | None:
        found = self.known.prover(lines).derive(self.known.valued(self.goal)) if lines else None
        if not found:
            return None
        used = [line for line in lines if line.index in found]
        if leap := self._doing_all_the_work(used, lines):
            self.leaps.append(leap)
            self._established.pop(leap, None)
            return None
        steps = self._with_their_chains(found)
        is_whole = not self.attempt.gives_up and (CHOSEN in found or len(lines) > 1 or self.attempt.concludes)
        return steps if (is_whole and OPTIMISED not in found) or self._is_concluded() else None

    def _doing_all_the_work(self, used: list[Line], lines: dict[Line, Steps]) -> Line | None:
        """The one bound, if it is only called easy; or a long step that is as good as the goal."""
        bounds = [line for line in used if line.relation.head != "eq" and lines[line] == {line.index}]
        bounds = [line for line in bounds if not self.known.is_routine(line.relation)]
        if len(bounds) == 1 and bounds[0].step.is_waved and not self.target.is_familiar(bounds[0].relation):
            return bounds[0]
        for line in (line for line in used if lines[line] == {line.index}):
            # A solver settles any inequality of arithmetic in a rule or two, which says nothing of its size.
            is_solved = self.target.is_bounded_by_arithmetic(line.relation)
            if not (line.step.is_large or is_solved) or self._follows_from_others(line, lines):
                continue
            others = [other.relation for other in used if other is not line]
            is_sharper = is_solved or self.target.is_weakening_of(line.relation)
            is_sharper = is_sharper and all(map(self.known.is_routine, others))
            is_rewritten = self.target.is_no_easier_than(line.relation) and all(
                r.head == "eq" for r in others
            )
            is_rewritten |= line.step.is_unproved and self._is_the_only_idea(line)
            tests = (self.target.is_named, self.target.is_termwise, self.known.is_routine)
            if (is_sharper or is_rewritten) and not (
                self._is_cited(line) or any(t(line.relation) for t in tests)
            ):
                return line
        return None

    def _is_the_only_idea(self, line: Line) -> bool:
        """No other line bounds a mean, and this is no general inequality that a name could stand for."""
        others = (each for each in self._established if each is not line and each not in self.leaps)
        bounds = [each.relation for each in others if each.relation.head != "eq"]
        has_another = any(
            (each.left.heads | each.right.heads) & {*AVERAGES, "integral"} and not self.known.is_routine(each)
            for each in bounds
        )
        return not has_another and self.target.is_particular(line.relation)

    def _follows_from_others(self, line: Line, lines: dict[Line, Steps]) -> bool:
        others = {each: steps for each, steps in lines.items() if line.index not in steps}
        before = {each: steps for each, steps in others.items() if each.index < line.index}
        return bool(before and self.known.prover(before).derive(self.known.valued(line.relation)))

    def _with_their_chains(self, steps: Steps) -> Steps:
        chains = {line.step.chain for line in self.lines if line.index in steps}
        return frozenset(line.index for line in self.lines if line.step.chain in chains)

    def _doubts(self, steps: Steps) -> bool:
        """A derivation may get round a doubtful step, or a link of its own chains, but the author did not."""
        elsewhere = [line for line in self.answer.lines if line.restrictions - set(self.given)]
        is_spoilt = any(map(self.answer.is_in_doubt, [*self.open_lines, *elsewhere]))
        return is_spoilt or any(line.index in steps for line in self.open_lines)

    def _is_concluded(self) -> bool:
        """The author says that the goal follows, ends on its bound, or comes to both its sides."""
        if self.attempt.is_backward or any(self.target.is_asserted_by(line.relation) for line in self.lines):
            return True
        # A conclusion in words may be read as a hypothesis.
        if any(self.answer.states(self.goal, term) for term in self.answer.restrictions):
            return True
        if self.attempt.closing and shape(self.attempt.closing) == shape(self.goal.right):
            return True
        last = [line.relation for line in self.lines if line.step.is_own][-1:]
        if self.goal.right.size > 3 and any(shape(each.right) == shape(self.goal.right) for each in last):
            return True
        sides = {
            self.normal.key(side) for line in self.lines for side in self.known.valued(line.relation)[1:]
        }
        left, right = map(self.normal.key, self.known.valued(self.goal)[1:])
        if left == right:
            return {shape(side) for line in self.lines for side in line.relation[1:]} >= {
                *map(shape, self.goal[1:])
            }
        return len(self.lines) > 1 and sides >= {left, right}

    def _worked_out(self) -> Steps | None:
        """The goal is itself a small move, so any sound work on it will do, if the answer arrives there."""
        work = [line for line in self.work if not self._overshoots(line.relation)]
        if any(line.step.is_own for line in self.open_lines):
            return None
        if CHOSEN in (self.known.routine.derive(self.known.valued(self.goal)) or ()):  # to apply a lemma
            return frozenset([CHOSEN, *[line.index for line in self.lines if line.step.is_own]])
        if not work:
            return None
        written = [Fact(line.relation) for line in self._established]
        ends = [fact.relation for fact in (*written, *derived.chained(written, self.normal))]
        has_arrived = (
            self.attempt.concludes or self._is_concluded() or any(map(self.target.is_restated_by, ends))
        )
        return self._with_their_chains(frozenset(line.index for line in work)) if has_arrived else None

    def _overshoots(self, relation: Relation) -> bool:
        """It bounds a side of the goal, but too loosely to be of use."""
        (_, left, right), (head, low, high) = self.known.valued(self.goal), self.known.valued(relation)
        if head == "eq" or not self.goal.is_order:
            return False
        if self.normal.equal(low, left):
            return not self.known.is_routine(Relation("le", high, right))
        return self.normal.equal(high, right) and not self.known.is_routine(Relation("le", left, low))

    def _by_a_short_proof(self) -> Steps | None:
        """To the goal, or to a line that restates it. No step may be in doubt, or this could get round it."""
        if self._doubts(frozenset()):
            return None
        if not self._established or not (self.attempt.concludes or self._is_concluded()):
            return None
        prover = self.known.prover(self._established)
        restated = [line.relation for line in self.leaps if self.target.is_restated_by(line.relation)]
        wanted = list(dict.fromkeys(map(self.known.valued, [self.goal, *restated[:2]])))
        found = chain(
            [bridges.by_arithmetic(wanted[0], prover)],
            (bridges.by_one_more_step(each, prover, self.given, self._may_join) for each in wanted),
            (bridges.by_an_identity(each, prover, self.given, self._has_bounded) for each in wanted[:1]),
            (bridges.by_summing(each, prover, self.given) for each in wanted[:1]),
        )
        if not (steps := next(filter(None, found), None)):
            return None
        used = [line for line in self._established if line.index in steps]
        return None if self._doing_all_the_work(used, self._established) else self._with_their_chains(steps)

    def _has_bounded(self, steps: Steps) -> bool:
        used = [line.relation for line in self._established if line.index in steps]
        return any(each.head != "eq" and not self.known.is_routine(each) for each in used)

    def _may_join(self, bridge: Relation, steps: Steps) -> bool:
        """The lines have bounded something, or worked out every mean and sum."""
        had, has = (any(map(self.normal.atoms, each[1:])) for each in (self.known.valued(self.goal), bridge))
        # An inequality between elementary functions is seldom plain to a reader, however short its proof.
        is_plain = has or self.target.is_familiar(bridge)
        return (
            (self._has_bounded(steps) or (had and not has)) and is_plain and not self.target.is_leap(bridge)
        )
