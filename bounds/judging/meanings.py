"""A text may define Var, a norm or log in its own way, and its steps then mean that one."""

from collections.abc import Iterable
from dataclasses import replace

from bounds.judging.case import Case
from bounds.judging.engines import Engines
from bounds.judging.task import Task
from bounds.reading.derivation.model import Caveat, Reach
from bounds.reading.derivation.redefinitions import operators_in
from bounds.reading.elaboration import Mismatch
from symbolic.terms import Term


def meanings_in(caveats: Iterable[Caveat], stated: Iterable[Term]) -> tuple[Caveat, ...]:
    """The text's definitions of notation that these terms use."""
    names = [caveat for caveat in caveats if caveat.reach == Reach.NAME]
    used = frozenset[str]().union(*map(operators_in, stated if names else ()))
    return tuple(replace(caveat, stems=None) for caveat in names if used.intersection(caveat.stems or ()))


def unusual_meaning(task: Task, engines: Engines) -> Caveat | None:
    """The first that was not read, or is seen to differ from the usual one."""
    return next((caveat for caveat in task.meanings if _differs(caveat.meaning, task, engines)), None)


def _differs(meaning: Term | None, task: Task, engines: Engines) -> bool:
    if meaning is None:
        return True
    try:
        case = Case.of(
            replace(task, given=tuple(h for h in task.given if h != meaning), premise=None), meaning
        )
    except Mismatch:
        return True
    return not case.vague and bool(engines.counterexample(case.claim(*case.conventions)))
