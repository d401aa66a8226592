"""Judge every step of a document: each on its own first, then the undecided ones with the earlier steps."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeAlias

from bounds import theorems, workers
from bounds.judging.indices import wrong_index
from bounds.judging.moves import move_to, outcome
from bounds.judging.neighbours import against_its_proof, between_equals, shortcut
from bounds.judging.premises import earlier_for, facts_for
from bounds.judging.selection import Selection, select
from bounds.judging.steps import as_move, as_step, conventions_at_values, place_of
from bounds.judging.tails import miscopied_tail
from bounds.judging.task import Judgement, Task
from bounds.reading.derivation import Derivation, Link, Role, derive
from bounds.reading.elaboration import Mismatch, elaborate
from bounds.reading.sources import Source
from bounds.results import UPHELD, Assumption, Display, Document, Hypothesis, Problem, Step
from symbolic.evidence import Finding, Settings, Verdict
from symbolic.terms import Claim, Term, plain

Run: TypeAlias = Callable[[list[Task]], list[Judgement]]


def check_document(
    source: Source,
    settings: Settings,
    *,
    given: Sequence[Term] = (),
    conventions: Sequence[Term] = (),
    facts: Sequence[Claim] = (),
    goal: Term | None = None,
    directives: bool = True,
    run: Run | None = None,
    progress: workers.Progress | None = None,
) -> Document:
    """`facts` are lemmas that may be cited. `run` judges a list of distinct tasks; by default, in workers."""
    run = run or partial(in_workers, jobs=settings.jobs, progress=progress)
    derivation = derive(source, given, goal=goal, directives=directives)
    links = derivation.links
    lengths, posed = Counter(link.chain for link in links), Claim(goal, tuple(given)) if goal else None
    chosen = {
        at: select(link, settings, conventions, in_chain=lengths[link.chain] > 1, goal=posed)
        for at, link in enumerate(links)
        if link.readings
    }
    joined = {at: Judgement(finding) for at, finding in theorems.findings(links, settings).items()}
    alone = joined | _judged(
        {at: selection.task for at, selection in chosen.items() if at not in joined}, run
    )
    offered = {at: facts_for(links[at], links, selection, facts) for at, selection in chosen.items()}
    moves = {at: move for at in chosen if (move := move_to(at, links, alone))}
    moved = {at: select(move.link, settings, conventions, in_chain=True) for at, move in moves.items()}
    tasks = {at: replace(own.task, needs_proof=bool(own.task.premise)) for at, own in moved.items()}
    shown = {at: found for at, own in _judged(tasks, run).items() if (found := outcome(moves[at], own))}
    again = {}
    for at, selection in chosen.items():
        if at in shown and not shown[at].finding.repairs:
            continue
        if earlier := earlier_for(at, links, selection, alone, offered[at]):
            again[at] = replace(
                selection.task, earlier=earlier, definitions=(*selection.task.definitions, *earlier.chosen)
            )
    informed = _judged(again, run)
    unexplained = {at: found for at, found in alone.items() if not (at in informed and informed[at].facts)}
    shortcuts = {at: link for at in unexplained if (link := shortcut(at, links, unexplained))}
    tasks = {at: select(link, settings, conventions).task for at, link in shortcuts.items()}
    alone |= {at: between_equals(alone[at], found) for at, found in _judged(tasks, run).items()}
    upheld = {at for at, found in alone.items() if found.finding.verdict in UPHELD or found.quiet}
    alone |= {at: _by_its_shape(links[at], alone[at], upheld) for at in unexplained if at not in shown}
    steps: list[Step] = []
    for at, link in enumerate(links):
        step = as_step(link, chosen.get(at), alone.get(at), informed.get(at), steps, offered.get(at, []))
        is_moved = at in shown and at in unexplained
        step = as_move(step, moves[at], moved[at], shown[at], steps) if is_moved else step
        if ranges := conventions_at_values(step, link, links, steps, alone):
            (met,) = run([replace(select(ranges, settings, conventions).task, needs_proof=True)])
            if met.finding.verdict not in UPHELD and not met.quiet:
                step = replace(step, quiet=False, needs=(plain(ranges.readings[0]),))
        steps.append(step)
    return _document(source, derivation, steps)


def _by_its_shape(link: Link, judgement: Judgement, upheld: set[int]) -> Judgement:
    """A step that nothing has settled is still suspect, if a slip shows without a search."""
    if judgement.finding.verdict not in (Verdict.CONDITIONAL, Verdict.UNKNOWN) or judgement.quiet:
        return judgement
    is_claimed = link.role in (Role.STEP, Role.IMPLICATION)
    found = (
        against_its_proof(link, upheld)
        or wrong_index(link.readings[0])
        or (is_claimed and miscopied_tail(link))
    )
    return Judgement(found) if found else judgement


def claims_of(source: Source) -> list[tuple[Link, Claim]]:
    """Each step that can be read, with the hypotheses that bear on it. Nothing is judged."""
    links = [link for link in derive(source).links if link.readings]
    selections: list[Selection] = [select(link, Settings(), ()) for link in links]
    return [
        (link, selection.claim(link.readings[0])) for link, selection in zip(links, selections, strict=True)
    ]


def in_workers(
    tasks: list[Task], *, jobs: int | None = None, progress: workers.Progress | None = None, patience: int = 1
) -> list[Judgement]:
    if not tasks:
        return []
    answers = workers.each(
        "bounds.judging.judge:judge",
        [(task,) for task in tasks],
        timeout=patience * workers.time_limit(tasks[0].settings),
        jobs=jobs,
        progress=progress,
    )
    return [
        answer if isinstance(answer, Judgement) else Judgement(Finding(Verdict.UNKNOWN, str(answer)))
        for answer in answers
    ]


def _judged(tasks: dict[int, Task], run: Run) -> dict[int, Judgement]:
    distinct = list(dict.fromkeys(tasks.values()))
    answers = dict(zip(distinct, run(distinct) if distinct else [], strict=True))
    return {at: answers[task] for at, task in tasks.items()}


def _sorted(term: Term) -> Term:
    try:
        return elaborate([term], ()).statements[0]
    except Mismatch:
        return term


def _document(source: Source, derivation: Derivation, steps: list[Step]) -> Document:
    problems = [Problem(p.message, place_of(p.place), p.loses_text) for p in source.problems]
    problems += [Problem(message, place_of(place)) for message, place in derivation.problems]
    stated = [h for h in derivation.hypotheses if not h.any_real]
    return Document(
        path=source.path,
        steps=tuple(steps),
        problems=tuple(problems),
        assumptions=tuple(
            Assumption(name, term and _sorted(term), place_of(place))
            for name, term, place in derivation.assumptions
        ),
        displays=tuple(Display(place_of(shown.place), str(shown.use)) for shown in derivation.displays),
        hypotheses=tuple(
            Hypothesis(_sorted(h.term), place_of(h.place), h.defines) for h in stated if h.place
        ),
    )
