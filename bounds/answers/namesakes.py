"""A number N and a family N_i are two symbols. Each step names them by what else is in its own scope."""

from collections.abc import Iterator
from dataclasses import replace

from bounds.answers.attempt import Attempt, Checked
from symbolic.terms import Term, map_args, subterms, var

Kind = tuple[str, bool]  # a letter, and whether it names a family


def told_apart(attempt: Attempt) -> Attempt:
    """With one name for each throughout, which is the sheet's where it has one."""
    exercise = attempt.exercise
    sheet = (*exercise.given, *([exercise.goal.statement, *exercise.goal.given] if exercise.goal else ()))
    names = {_kind(symbol): symbol.name for term in sheet for symbol in _symbols(term)}
    for symbol in (symbol for term in _terms(attempt) for symbol in _symbols(term)):
        letter, is_family = kind = _kind(symbol)
        other = names.get((letter, not is_family))
        names.setdefault(kind, letter if other != letter else f"{letter}_")

    def renamed(term: Term) -> Term:
        return var(names[_kind(term)], term.sort) if term.head == "var" else map_args(term, renamed)

    def of_step(step: Checked) -> Checked:
        move = step.move
        move = replace(move, relation=renamed(move.relation), premise=move.premise and renamed(move.premise))
        return replace(step, move=move, given=tuple(map(renamed, step.given)))

    return replace(
        attempt,
        steps=tuple(map(of_step, attempt.steps)),
        hypotheses=tuple((renamed(term), defines) for term, defines in attempt.hypotheses),
    )


def _terms(attempt: Attempt) -> Iterator[Term]:
    for step in attempt.steps:
        yield from filter(None, (step.move.relation, step.move.premise, *step.given))
    yield from (term for term, _ in attempt.hypotheses)


def _symbols(term: Term) -> Iterator[Term]:
    return (part for part in subterms(term) if part.head == "var")


def _kind(symbol: Term) -> Kind:
    return symbol.name.rstrip("_"), symbol.sort.kind == "function"
