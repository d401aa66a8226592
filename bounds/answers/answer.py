"""Checks a document problem by problem, each under its own hypotheses from the sheet."""

from bisect import bisect_right
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from bounds.answers.aliases import aliases, is_described_otherwise
from bounds.answers.attempt import Attempt, Checked, Outcome, Reached, Standing
from bounds.answers.chains import Move
from bounds.answers.congruence import range_of
from bounds.answers.facts import for_every_number
from bounds.answers.glances import LONGEST_CITATION
from bounds.answers.names import defined_by
from bounds.answers.sections import OUTSIDE, Section, split
from bounds.answers.shapes import spelling
from bounds.answers.standard import usual_definitions
from bounds.answers.unheaded import with_unheaded
from bounds.answers.wording import Wording, is_among
from bounds.judging import Judgement, check_document
from bounds.judging.task import LONGEST_SMALL_PROOF, proof_size
from bounds.passages import Passage, passages
from bounds.project import Exercise, Project
from bounds.reading.formula import ReadError, read_given
from bounds.reading.sources import Kind, Source
from bounds.reading.sources.blocks import balanced
from bounds.results import MISTAKES, UPHELD, Document, Hypothesis, Place, Step
from symbolic.evidence import Finding, Settings, Verdict
from symbolic.terms import TRUE, Claim, Term, call, subterms
from symbolic.terms.vocabulary import ORDERS, RANGE_BINDERS

MOST_EARLIER_PARTS = 12

Check = Callable[[Source, Exercise], Document]


@dataclass
class Answer:
    """What a document says on one problem. Steps are indices into the document's."""

    steps: list[int] = field(default_factory=list)
    borrowed: list[int] = field(default_factory=list)  # from the introduction and the earlier parts
    hypotheses: list[Hypothesis] = field(default_factory=list)
    wording: Wording = field(default_factory=Wording)
    outcome: Outcome = field(default_factory=Outcome)
    passages: list[Passage] = field(default_factory=list)

    def added(self, steps: Sequence[Step]) -> list[Hypothesis]:
        tacit = [Hypothesis(term, steps[index].place, False) for term, index in self.outcome.tacit]
        return [self.hypotheses[number] for number in self.outcome.added] + tacit


def exercise_named(name: str, project: Project) -> Exercise:
    return next((exercise for exercise in project.exercises if exercise.name == name), project.common)


def checker(settings: Settings, **options: Any) -> Check:
    def under(source: Source, exercise: Exercise, *definitions: Term) -> Document:
        goal = exercise.goal.statement if exercise.goal else None
        return check_document(
            source,
            replace(settings, content_with_support=goal is not None),  # a long proof makes no step small
            given=(*exercise.given, *definitions),
            conventions=(*exercise.conventions, *_ranges_of_indices(exercise)),
            facts=exercise.lemmas,
            goal=goal,
            **options,
        )

    def check(source: Source, exercise: Exercise) -> Document:
        document = under(source, exercise)
        if not (named := _unsaid_names(document, source, exercise)):
            return document
        guessed = under(source, exercise, *[each.term for each in named])
        is_accused = _count(guessed, MISTAKES) > _count(document, MISTAKES)  # a guess accuses nobody
        is_better = not is_accused and _count(guessed, UPHELD) > _count(document, UPHELD)
        return replace(guessed, hypotheses=(*named, *guessed.hypotheses)) if is_better else document

    return check


def _count(document: Document, verdicts: Container[Verdict]) -> int:
    return sum(step.verdict in verdicts for step in document.steps)


def _ranges_of_indices(exercise: Exercise) -> list[Term]:
    """A letter that the sheet runs over stays in that range, unless the answer gives it another."""
    sums = subterms(exercise.goal.statement if exercise.goal else TRUE)
    own = (each for each in sums if each.head in RANGE_BINDERS and each.args[1].name not in _fixed(exercise))
    guards = [guard for lemma in for_every_number(exercise.given, _fixed(exercise)) for guard in lemma.given]
    return list(dict.fromkeys([*[bound for each in own for bound in range_of(each)], *guards]))


def _fixed(exercise: Exercise) -> frozenset[str]:
    return Claim(exercise.goal.statement if exercise.goal else TRUE, exercise.given).free


def _unsaid_names(document: Document, source: Source, exercise: Exercise) -> list[Hypothesis]:
    """Definitions for the names of which no formula says anything, each at its first step."""
    if not exercise.goal:
        return []
    said = {name for h in document.hypotheses if h.term.head != "random" for name in h.term.free}
    defined = {defined_by(h.term) for h in document.hypotheses if h.is_definition and len(h.term.free) > 1}
    moves = [move for index, step in enumerate(document.steps) if (move := move_of(index, step))]
    found = aliases(moves, exercise.goal.statement, _fixed(exercise))
    guesses = [
        (name, call("eq", name, value))
        for name, value in found.items()
        if (name.args[0] not in defined if name.args else name.name not in said)
        and not is_described_otherwise(name, value, source.blocks)
    ]
    named = {str(defined_by(h.term)) for h in document.hypotheses if h.is_definition}
    guesses += usual_definitions([move.relation for move in moves], _fixed(exercise) | named, source.blocks)
    first = {use: next(m.index for m in moves if use in subterms(m.relation)) for use, _ in guesses}
    return [Hypothesis(meaning, document.steps[first[use]].place, True) for use, meaning in guesses]


class Answers:
    """Gathers the steps of one or more sources into one document."""

    def __init__(self, project: Project, check: Check) -> None:
        self.project, self.check = project, check
        self.by_name: dict[str, Answer] = {}
        self._steps: list[Step] = []
        self._parts: list[Document] = []

    def add(self, source: Source) -> None:
        exercises = self.project.exercises
        sections = (
            [Section(OUTSIDE, list(source.blocks))]
            if self.project.common.goal
            else with_unheaded(split(source, exercises), exercises)
        )
        owner = _owners(sections)
        if not exercises:
            self._take(self.check(source, self.project.common), sections, owner, range(len(sections)))
            return
        for number, section in enumerate(sections):
            parts = [s for s in sections[1:number] if section.number and s.number == section.number]
            first = sections[0]
            opening = [first] * (number > 0 and (first.name == OUTSIDE or first.number == section.number))
            blocks = [
                block for part in (*opening, *parts[-MOST_EARLIER_PARTS:], section) for block in part.blocks
            ]
            cut = replace(source, blocks=balanced(blocks))  # a section may start or end inside a list
            self._take(self.check(cut, exercise_named(section.name, self.project)), sections, owner, [number])

    def document(self, path: str) -> Document:
        return Document(
            path=path,
            steps=tuple(self._steps),
            problems=tuple(dict.fromkeys(problem for part in self._parts for problem in part.problems)),
            assumptions=tuple(dict.fromkeys(each for part in self._parts for each in part.assumptions)),
            hypotheses=tuple(dict.fromkeys(each for part in self._parts for each in part.hypotheses)),
            displays=tuple(dict.fromkeys(each for part in self._parts for each in part.displays)),
        )

    def _take(
        self, part: Document, sections: Sequence[Section], owner: Callable[[Place], int], own: Sequence[int]
    ) -> None:
        """Keep the steps of the sections `own`. The others were only context, and are here already."""
        self._parts.append(replace(part, steps=()))
        known = {(step.place, step.text): index for index, step in enumerate(self._steps)}
        first_chain = 1 + max((step.chain for step in self._steps), default=-1)
        answers = {number: self.by_name.setdefault(sections[number].name, Answer()) for number in own}
        moved: dict[int, int] = {}
        placed: dict[int, dict[int, Step]] = {number: {} for number in own}

        def mapped(indices: Iterable[int]) -> tuple[int, ...]:
            return tuple(moved[index] for index in indices if index in moved)

        for index, step in enumerate(part.steps):
            if answer := answers.get(owner(step.place)):
                moved[index] = len(self._steps)
                answer.steps.append(moved[index])
                placed[owner(step.place)][moved[index]] = step
                links = {"leans_on": mapped(step.leans_on), "builds_on": mapped(step.builds_on)}
                self._steps.append(replace(step, chain=first_chain + step.chain, **links))  # type: ignore[arg-type]
            elif (step.place, step.text) in known:
                moved[index] = known[step.place, step.text]
                answers[own[0]].borrowed.append(moved[index])
        for number, answer in answers.items():
            used = {spelling(h) for i in answer.steps if (read := self._steps[i].read) for h in read.given}
            answer.hypotheses += [
                h for h in part.hypotheses if owner(h.place) == number or spelling(h.term) in used
            ]
            answer.passages += passages(sections[number].blocks, placed[number])
            answer.wording = answer.wording.extended(sections[number].blocks)


def outlined(source: Source, project: Project) -> Answers:
    """Its steps, problem by problem, with nothing judged."""
    unjudged = Judgement(Finding(Verdict.UNKNOWN))
    answers = Answers(project, checker(Settings(), run=lambda tasks: [unjudged] * len(tasks)))
    answers.add(source)
    return answers


def _owners(sections: Sequence[Section]) -> Callable[[Place], int]:
    """Which section a place is in."""
    starts: dict[tuple[str, int | None], list[tuple[int, int, int]]] = {}
    for number, section in enumerate(sections):
        for block in section.blocks:
            if block.kind in (Kind.PROSE, Kind.INLINE, Kind.DISPLAY, Kind.BROKEN, Kind.DIRECTIVE):
                place = block.place
                starts.setdefault((place.file, place.cell), []).append((place.line, place.column, number))
    for sheet in starts.values():
        sheet.sort()

    def owner(place: Place) -> int:
        sheet = starts.get((place.path, place.cell), [(0, 0, 0)])
        return sheet[max(0, bisect_right(sheet, (place.line, place.column, len(sections))) - 1)][2]

    return owner


def move_of(index: int, step: Step) -> Move | None:
    if step.read is None:
        return None
    statement = step.read.statement
    if statement.head in ("implies", "iff"):
        return Move(index, statement.args[1], statement.args[0], statement.head == "iff", step.builds_on)
    return Move(index, statement, builds_on=step.builds_on)


def attempt_of(
    answer: Answer, exercise: Exercise, document: Document, accepted: Iterable[int] = ()
) -> Attempt:
    """`accepted` are the mistakes that the assistant dismissed."""
    accepted = set(accepted)
    steps = []
    displayed = {document.steps[index].chain for index in answer.steps if not document.steps[index].inline}
    for index in sorted({*answer.borrowed, *answer.steps}):
        step = document.steps[index]
        excused = step.verdict not in MISTAKES and bool(step.leans_on) and accepted.issuperset(step.leans_on)
        standing = Standing.OPEN
        if step.verdict in UPHELD or step.quiet or index in accepted or (excused and not step.needs):
            standing = Standing.UPHELD
        elif step.verdict in MISTAKES:
            standing = Standing(step.verdict)
        if (move := move_of(index, step)) and step.read:
            size = proof_size(step.certificate)
            is_cited = answer.wording.names_an_inequality and size <= LONGEST_CITATION
            is_large = size > LONGEST_SMALL_PROOF and not (step.assumes or step.quiet or index in accepted)
            is_own = index in answer.steps
            chain = (
                -2 - index if step.inline and step.chain in displayed else step.chain
            )  # a remark is no link
            steps.append(
                Checked(
                    move,
                    standing,
                    step.read.given,
                    chain,
                    is_own,
                    is_large,
                    is_unproved=step.verdict == Verdict.SUPPORTED,
                    is_cited=is_cited,
                    is_waved=is_among(step.place, answer.wording.waved),
                    is_a_reason=is_among(step.place, answer.wording.reasons),
                    has_failed=step.verdict == Verdict.CONDITIONAL and not step.leans_on,
                    ranges=tuple(_needed_ranges(step)),
                )
            )
    hypotheses = tuple((each.term, each.is_definition) for each in answer.hypotheses)
    words = answer.wording
    return Attempt(
        exercise,
        tuple(steps),
        hypotheses,
        is_backward=words.is_backward,
        has_base_case=words.has_base_case,
        has_cases=words.has_cases,
        has_otherwise=words.has_otherwise,
        has_unread_words=any(document.steps[index].has_unread_words for index in answer.steps),
        words=words.words,
        concludes=words.concludes,
        gives_up=words.gives_up,
        is_circular=words.is_circular,
        integrates=words.integrates,
        has_witness=words.has_witness,
        supposed=words.supposed(exercise.given),
        closing=words.closing(exercise.given),
        intervals=words.ranges(),
    )


def _needed_ranges(step: Step) -> Iterator[Term]:
    for need in step.needs:
        with suppress(ReadError):
            yield from (t for t in read_given(need) if t.head in ORDERS and t.size == 3 and len(t.free) == 1)


def settled(found: Outcome | Exception, attempt: Attempt, answer: Answer, document: Document) -> Outcome:
    """No gap is held against a student while a step that may fill it is unread."""
    if isinstance(found, Exception):
        return Outcome(Reached.UNCONFIRMED if attempt.exercise.goal else None)
    unread = tuple(index for index in answer.steps if not document.steps[index].read)
    if unread and found.reached in (Reached.NO, Reached.LEAP):
        return replace(found, reached=Reached.UNCONFIRMED, steps=unread)
    return found
