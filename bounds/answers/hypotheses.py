"""What an answer supposes beyond its sheet: definitions, ranges of parameters, and restrictions."""

from collections.abc import Iterator, Sequence
from itertools import product

from bounds.answers.attempt import Attempt, Standing
from bounds.answers.glances import follows, is_upheld
from bounds.answers.names import defined_by, equation_in, solved_recurrences, unfolded
from bounds.answers.normal import ELEMENTARY, Normaliser, indices_in, members
from bounds.answers.provisos import ranges_of_binders
from bounds.answers.shapes import Relation, gist, relations, shape, spelling
from bounds.answers.stand_ins import solved_for_the_new_letter, stand_ins
from bounds.reading.derivation.member import is_a_point
from bounds.reading.elaboration.copies import is_of_copies
from symbolic.kernel.probability.syntax import law_conditions
from symbolic.terms import TRUE, Claim, Term, call, subterms, var
from symbolic.terms.sorts import NUMBER
from symbolic.terms.vocabulary import AVERAGES, ORDERS

SORTS = ("random", "event", "declared")


class Hypotheses:
    """A restriction narrows the `fixed` symbols of the problem, and a condition ranges a parameter."""

    def __init__(self, attempt: Attempt, given: tuple[Term, ...], fixed: frozenset[str]) -> None:
        self.given, self.fixed, self._attempt = given, fixed, attempt
        goal = attempt.exercise.goal
        self._goals = relations(goal.statement) if goal else []
        self._sums = list(ranges_of_binders([side for each in self._goals for side in each[1:]]))
        self.indices = frozenset(each.args[0].name for each in self._sums)
        # Each step has the hypotheses with the sorts of its own scope, and those that its notation implies.
        self._sorted = {spelling(each): each for step in attempt.steps for each in step.given}
        moves = [step.move for step in attempt.steps]
        self._written = [each for move in moves for each in (move.relation, move.premise) if each]
        stated = self._stated()
        # "Take x = 1" gives a new meaning to a symbol of the sheet, so it is a hypothesis like any other.
        self.definitions = [t for t, defines in stated.items() if defines and not self._is_fixed(t)]
        self._unsaid = list(self._unsaid_definitions(list(stated)))
        self.definitions += self._unsaid
        lasting = (term for term in self.definitions if not self._changes_a_variable(term))
        self._latest = list({defined_by(term): term for term in lasting}.values())
        self.hypotheses = {t: unfolded(t, self._beside(t)) for t in stated if t not in self.definitions}
        self._added = [term for term in self.hypotheses.values() if not self._is_granted(term)]
        # After "λ > 0" and "take λ = a_t", the range says nothing of t.
        own = {old: new for old, new in self.hypotheses.items() if len(old.free) == 1 and old.free - fixed}
        chosen = {new for old, new in own.items() if new.free - fixed - old.free}
        ranges = [term for term in self._added if term not in chosen]
        self.restrictions = [term for term in ranges if not self._only_ranges_a_parameter(term, ranges)]
        self.conditions = [term for term in self._added if term not in self.restrictions]

    def _stated(self) -> dict[Term, bool]:
        """Each, and whether it is a definition."""
        unsaid = (each for each in self._sorted.values() if not _may_be_implied(each))
        stated = {each: _is_an_unsaid_definition(each) for each in unsaid}
        stated |= {self._known(term): defines for term, defines in self._attempt.hypotheses}
        stated = {
            each: defines or is_a_value(each, self.fixed)
            for each, defines in stated.items()
            if each != TRUE
            and not is_of_copies(each)
            and (each.head != "tends" or spelling(each) in self._sorted)
        }
        # Once α names a probability, "if α = 0" is a case.
        means = {each.args[0] for each, defines in stated.items() if defines and each.heads & AVERAGES}
        cases = (each for each in stated if is_a_point(each) and each.args[0] in means)
        return stated | dict.fromkeys(cases if self._attempt.has_cases else (), False)

    def _unsaid_definitions(self, stated: list[Term]) -> Iterator[Term]:
        known = self.fixed.union(*[defined_by(term).free for term in self.definitions])
        if goal := self._attempt.exercise.goal:
            yield from stand_ins(stated, self._written, Claim(goal.statement, self.given), known)
        yield from _late_definitions(self._attempt, known)
        yield from (new for each in stated for new in solved_for_the_new_letter(each, self.given, self.fixed))
        yield from solved_recurrences(self.definitions)

    def _beside(self, hypothesis: Term) -> list[Term]:
        """The definitions for it. Of a letter with a value in each case, that of its first step."""
        scopes = (list(map(self._known, step.given)) for step in self._attempt.steps)
        own = [each for each in next((s for s in scopes if hypothesis in s), []) if each in self.definitions]
        latest = {defined_by(each): each for each in self._latest}
        return list(
            (latest | {defined_by(each): each for each in own if defined_by(each) in latest}).values()
        )

    def _changes_a_variable(self, definition: Term) -> bool:
        """`x = n sin²θ` between two integrals gives x no value."""
        parts = (part for line in self._written for part in subterms(line) if part.head == "integral")
        letters = {part.args[1].name for part in parts}
        name, value = equation_in(definition)
        return name.head == "var" and name.name in letters and bool(value.free & letters - self.fixed)

    def _is_a_remark(self, hypothesis: Term) -> bool:
        """It is true of the terms of the goal's sum, and so no condition on their index."""
        families = (defined_by(each).free for each in self.definitions if defined_by(each).sort != NUMBER)
        is_closed = hypothesis.free <= self.fixed.union(self.indices, *families)
        return is_closed and self.hypotheses[hypothesis] not in self.conditions

    def ranges_of_indices(self, term: Term) -> list[Term]:
        """Of the goal's sums, for the indices that it has."""
        return [each for each in self._sums if each.args[0].name in term.free]

    def states(self, goal: Relation, hypothesis: Term) -> bool:
        return any(list(map(gist, relations(each))) == [gist(goal)] for each in readings(hypothesis))

    def restriction(self, hypothesis: Term) -> Term | None:
        """What one of the attempt's hypotheses adds to the problem, if anything."""
        term = self.hypotheses.get(self._known(hypothesis))
        return term if term in self.restrictions else None

    def _known(self, hypothesis: Term) -> Term:
        return self._sorted.get(spelling(hypothesis), hypothesis)

    def _is_fixed(self, definition: Term) -> bool:
        return defined_by(definition).free <= self.fixed

    def _is_a_case(self, hypothesis: Term) -> bool:
        is_an_order = hypothesis.head in ORDERS and hypothesis.free <= self.fixed
        is_the_goal = any(self.states(goal, hypothesis) for goal in self._goals)
        return is_an_order and not is_the_goal and hypothesis.free.isdisjoint(Claim(TRUE, self.given).random)

    def _is_granted(self, hypothesis: Term) -> bool:
        if spelling(hypothesis) in map(spelling, self.given):
            return True
        if hypothesis.head == "independent" and hypothesis.args in [
            h.args for h in self.given if h.head == "iid"
        ]:
            return True
        if hypothesis.head in SORTS or (
            hypothesis.head == "eq" and shape(hypothesis.args[0]) == shape(hypothesis.args[1])
        ):
            return True
        indices = indices_in([hypothesis]) or [var("i")]
        stated = {
            (r.head, gist(r))
            for fact in self.given
            for each in members(fact, indices)
            for r in relations(each)
        }

        def is_stated(term: Term) -> bool:
            return all(
                (r.head, gist(r)) in stated for each in members(term, indices) for r in relations(each)
            )

        if any(map(is_stated, readings(hypothesis))) or Normaliser(self.given).holds(hypothesis):
            return True
        is_the_goal = any(self.states(goal, hypothesis) for goal in self._goals)
        if hypothesis.head == "forall" and hypothesis.args[1].name in self.indices:
            hypothesis = hypothesis.args[0]  # it is said of the terms of the goal's sum
        if is_the_goal or not hypothesis.free <= self.fixed | self.indices:
            return False
        # A remark that was read as a hypothesis gets the effort of a step, unless a case is being opened.
        given = (*self.given, *self.ranges_of_indices(hypothesis))
        is_a_case = self._attempt.has_cases and hypothesis.heads <= {*ELEMENTARY, hypothesis.head}
        return follows(hypothesis, given) or (not is_a_case and is_upheld(hypothesis, given))

    def _only_ranges_a_parameter(self, hypothesis: Term, added: Sequence[Term]) -> bool:
        """Some value meets it, whatever the problem's own symbols are."""
        if hypothesis.head == "forall" and hypothesis.args[1].name in self.indices:
            terms = [each.args[0] if each == hypothesis else each for each in added]  # they are finitely many
            return self._only_ranges_a_parameter(hypothesis.args[0], terms) and bool(
                hypothesis.free - self.fixed
            )
        new = hypothesis.free - self.fixed
        if not new or hypothesis.free.isdisjoint(self.fixed):
            return bool(new)
        relation = relations(hypothesis)[0]
        if hypothesis.head == "distributed" and hypothesis.args[0].free <= new:
            return all(follows(need, self.given) for need in law_conditions(hypothesis.args[1]))
        if not relation.is_order:
            return hypothesis.head not in ("forall", "every", "distributed", "subgaussian")
        names = [side for side in relation[1:] if side.head == "var" and side.name in new]
        for name in names:
            bounds = [r for each in added if name.name in each.free for r in relations(each) if r.is_order]
            is_free = all(name in r[1:] and name.name not in r.left.free & r.right.free for r in bounds)
            lows, highs = (
                [r.left for r in bounds if r.right == name],
                [r.right for r in bounds if r.left == name],
            )
            if is_free and all(self._are_in_order(*ends) for ends in product(lows, highs)):
                return True
        return False

    def _are_in_order(self, low: Term, high: Term) -> bool:
        """The ends of a range may be neighbouring partial sums, with the index of the goal's sum."""
        order = call("le", low, high)
        ranges = self.ranges_of_indices(order)
        return Normaliser(self.given).holds(order) or (
            bool(ranges) and follows(order, (*self.given, *ranges))
        )


def is_a_value(hypothesis: Term, fixed: frozenset[str]) -> bool:
    """It gives a new letter a formula, whatever the words before it."""
    name, value = equation_in(hypothesis)
    return hypothesis.head == "eq" and name.head == "var" and name.name not in fixed | value.free


def _late_definitions(attempt: Attempt, known: frozenset[str]) -> list[Term]:
    """`V = ...` was taken for a step, since V had been used. If nothing else tells of V, it defines V."""
    told = frozenset[str]().union(*[term.free for term, _ in attempt.hypotheses if term.head != "random"])
    found: dict[Term, Term] = {}
    for step in attempt.steps:
        line, name = step.move.relation, defined_by(step.move.relation)
        is_open = step.standing == Standing.OPEN and not step.move.both_ways and line.head == "eq"
        if is_open and name.head == "var" and name.name not in known | told | line.args[1].free:
            inputs = line.args[0].args[1:]
            is_closed = line.args[1].free <= known.union(*[each.free for each in inputs])
            if is_closed and all(each.head == "var" for each in inputs) and "P" not in line.heads:
                found.setdefault(name, line)
    return list(found.values())


def _is_an_unsaid_definition(hypothesis: Term) -> bool:
    """A bar over the letter of a sample names its mean. Under a sum over t, `s = n - t` is a function."""
    name, value = equation_in(hypothesis)
    is_a_mean = name.head in ("var", "at") and "sum" in value.heads
    return name is not value and (is_a_mean or (name.head == "apply" and hypothesis.head == "every"))


def _may_be_implied(hypothesis: Term) -> bool:
    """Notation can say that n is whole and at least 0, but gives no value and ties no symbols together."""
    return (len(hypothesis.free) < 2 and hypothesis.head != "eq") or hypothesis.head in (
        *SORTS,
        "integer",
        "tends",
        "defined",
        "filtration",
        "implies",  # an instance of what the sheet gives for every value
    )


def readings(statement: Term) -> list[Term]:
    """Some authors mean the variance proxy by "v-subgaussian", and some its square root."""
    match statement:
        case Term("subgaussian", (subject, proxy)):
            scale = proxy.args[0] if proxy.head == "pow" and proxy.args[1].label == 2 else proxy
            proxies = [proxy, scale, scale.args[0] if scale.head == "sqrt" else scale**2]
            return [call("subgaussian", subject, each) for each in proxies]
        case Term("forall", (body, *rest)):
            return [call("forall", each, *rest) for each in readings(body)]
    return [statement]
