"""Whether an answer reaches its goal, and what it assumed on the way. This runs inside a worker."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from bounds.grading.chains import Chain, Move, Search
from bounds.grading.shapes import gist, relations
from bounds.project import Exercise
from symbolic.kernel.signs import context_of
from symbolic.terms import Claim, Term


class Reached(StrEnum):
    YES = "reached"
    ASSUMING = "reached with added hypotheses"
    UNCONFIRMED = "unconfirmed"  # the chain has a step that is neither upheld nor a mistake
    BROKEN = "broken"  # the chain has a mistake
    LEAP = "leap"
    NO = "not reached"
    ABSENT = "no answer"
    UNREAD = "not read"


MEANINGS = {
    Reached.YES: "The goal is reached by an unbroken chain of steps",
    Reached.ASSUMING: "The goal is reached, but with hypotheses that the problem does not give",
    Reached.UNCONFIRMED: "Whether the goal is reached depends on steps that could not be confirmed",
    Reached.BROKEN: "The chain that leads to the goal has a mistake in it",
    Reached.LEAP: "The goal is asserted, but no chain of steps leads to it",
    Reached.NO: "No chain of steps leads to the goal",
    Reached.ABSENT: "No section has this problem's heading",
    Reached.UNREAD: "The submission was not read",
}


class Standing(Enum):
    UPHELD = auto()
    OPEN = auto()
    MISTAKEN = auto()


@dataclass(frozen=True)
class Attempt:
    exercise: Exercise
    moves: tuple[tuple[Move, Standing, tuple[Term, ...]], ...]  # each with the hypotheses that it had
    hypotheses: tuple[tuple[Term, bool], ...]  # the student's, and whether each is a definition


@dataclass(frozen=True)
class Outcome:
    reached: Reached | None = None  # None where the sheet sets no goal
    steps: tuple[int, ...] = ()  # the chain, the leaps, or the steps that spoil the chain
    added: tuple[int, ...] = ()  # the hypotheses that the sheet does not give


def assess(attempt: Attempt) -> Outcome:
    exercise = attempt.exercise
    given = (*(exercise.goal.given if exercise.goal else exercise.given), *exercise.conventions)
    symbols = frozenset().union(*[fact.free for fact in given], exercise.goal.free if exercise.goal else ())
    definitions, added = [], []
    for number, (term, is_definition) in enumerate(attempt.hypotheses):
        # "Take x = 1" gives a new meaning to a symbol of the sheet, so it is a hypothesis like any other.
        if is_definition and not _defined_symbol(term) <= symbols:
            definitions.append(term)
        elif not _is_granted(term, given):
            added.append(number)
    if not exercise.goal:
        return Outcome(added=tuple(added))
    restricting = {term for number in added if (term := attempt.hypotheses[number][0]).free & symbols}
    searches = [Search(goal, given, definitions) for goal in relations(exercise.goal.statement)]
    reached, steps = _reach(searches, attempt, restricting)
    return Outcome(reached, tuple(sorted(steps)), tuple(added))


def _defined_symbol(definition: Term) -> frozenset[str]:
    named = definition.args[0] if definition.args else definition
    while named.head in ("apply", "at", "forall", "eq"):
        named = named.args[0]
    return named.free


def _is_granted(hypothesis: Term, given: tuple[Term, ...]) -> bool:
    if hypothesis.head in ("random", "event") or (hypothesis.head == "eq" and len(set(hypothesis.args)) == 1):
        return True
    stated = {(r.head, gist(r)) for fact in given for r in relations(fact)}
    if all((r.head, gist(r)) in stated for r in relations(hypothesis)) or context_of(given).holds(hypothesis):
        return True
    if not any(fact.free & hypothesis.free for fact in given):
        return False
    from symbolic.prove import prove

    return prove(Claim(hypothesis, given), effort=0.1) is not None


def _whole_chain(searches: Sequence[Search], moves: Sequence[Move], unstated: bool) -> Chain | None:
    chain: Chain = frozenset()
    for search in searches:
        if not (found := search.find(moves, unstated=unstated)):
            return None
        chain |= found
    return chain


def _reach(searches: Sequence[Search], attempt: Attempt, restricting: set[Term]) -> tuple[Reached, Chain]:
    if not attempt.moves:
        return Reached.NO, frozenset()
    upheld = [(move, given) for move, standing, given in attempt.moves if standing == Standing.UPHELD]
    sound = [move for move, _ in upheld]
    # Each level lets in more steps. The first that gives a chain says what is wrong with it.
    levels = [
        (Reached.YES, [move for move, given in upheld if restricting.isdisjoint(given)]),
        (Reached.ASSUMING, sound),
        (Reached.UNCONFIRMED, [move for move, standing, _ in attempt.moves if standing != Standing.MISTAKEN]),
        (Reached.BROKEN, [move for move, _, _ in attempt.moves]),
    ]
    # A chain that the student aimed at the goal comes first, even a broken one: part of it may be the goal
    # in another form by chance.
    for unstated in (False, True):
        before: list[Move] = []
        for reached, moves in levels:
            if moves != before and (chain := _whole_chain(searches, moves, unstated)):
                spoiled = reached in (Reached.UNCONFIRMED, Reached.BROKEN)
                return reached, chain - {move.index for move in before} if spoiled else chain
            before = moves
    unreached = [search for search in searches if not search.find(sound, unstated=True)]
    leaps = frozenset(move.index for search in unreached for move in search.leaps(before))
    return (Reached.LEAP if leaps else Reached.NO), leaps
