"""A step's judgements, put back in their place in the document."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bounds.judging.moves import Move
from bounds.judging.selection import Selection
from bounds.judging.task import Judgement
from bounds.reading.derivation import Fact, Link, Role
from bounds.reading.derivation.symbols import name_of
from bounds.reading.elaboration.raw import opened
from bounds.reading.sources import text
from bounds.results import MISTAKES, UPHELD, Place, Step
from symbolic.evidence import Finding, Support, Verdict
from symbolic.terms import Term, all_of, call, plain


def place_of(place: text.Place, span: text.Place | None = None) -> Place:
    """On the line of `place`, with as much of `span` underlined as that line holds."""
    span = span if span and span.sheet is place.sheet and span.line <= place.line <= span.end_line else place
    line = place.sheet.line(place.line)
    start = span.column - 1 if span.line == place.line else len(line) - len(line.lstrip())
    end = span.end_column - 1 if span.end_line == place.line else len(line.rstrip())
    return Place(
        place.file, place.line, place.column, place.cell, line, (start, max(start, end)), place.origin(span)
    )


def as_step(
    link: Link,
    selection: Selection | None,
    alone: Judgement | None,
    informed: Judgement | None,
    before: Sequence[Step],
    offered: Sequence[Fact],
) -> Step:
    step = Step(
        finding=Finding(Verdict.UNREAD, link.error),
        text=link.text,
        place=place_of(link.sign, link.span),
        inline=link.inline,
        chain=link.chain,
        section=link.section,
        role=str(link.role),
        expected=Verdict(link.expected) if link.expected in list(Verdict) else None,
    )
    if selection is None or alone is None:
        return step
    step = replace(
        step,
        finding=_mending_what_is_new(alone.finding, link, before),
        read=selection.claim(_statement(link, alone), *alone.implied),
        role=str(Role.STEP if alone.stands_alone else link.role),
        needs=tuple(map(plain, alone.needs)),
        uses=tuple(sorted({h.place.line for h in selection.hypotheses if h.place})),
        conventions=tuple(map(plain, alone.conventions)),
        quiet=alone.quiet,
        has_unread_words=bool(selection.task.unread or selection.task.vague),
    )
    if informed is None or not informed.facts:
        return step
    facts = {fact.term: fact for fact in (*link.facts, *offered) if fact.term in informed.facts}
    return _building_on(step, informed, list(facts.values()), before)


def as_move(step: Step, move: Move, selection: Selection, found: Judgement, before: Sequence[Step]) -> Step:
    """A wrong move is shown as that move. After a right one, the step leans on the line above."""
    if found.finding.verdict in MISTAKES:
        return as_step(move.link, selection, found, None, before, [])
    return _building_on(step, Judgement(Finding(Verdict.CONDITIONAL), follows=True), [move.above], before)


def conventions_at_values(
    step: Step, link: Link, links: Sequence[Link], before: Sequence[Step], alone: Mapping[int, Judgement]
) -> Link | None:
    """A line that holds by the convention η <= 1/2 serves a later value of η only if that meets it."""

    def valued(at: Link) -> set[str]:
        return {name_of(h.term.args[0]) for h in at.hypotheses if h.defines}

    sources = list(step.leans_on if step.quiet else ())
    for at in sources:  # it grows on the way
        sources += [other for other in before[at].leans_on if other not in sources]
    ranges = dict.fromkeys(
        opened(each)
        for at in sources
        for each in (alone[at].conventions if at in alone else ())
        if each.free & valued(link) - valued(links[at])
    )
    return replace(link, readings=(all_of(ranges),), role=Role.STEP, premise=None) if ranges else None


def _mending_what_is_new(finding: Finding, link: Link, before: Sequence[Step]) -> Finding:
    """An equation starts from its left side, which only a mistake in the row above puts in doubt."""
    line = opened(link.readings[0])
    is_in_doubt = bool(before) and before[-1].chain == link.chain and before[-1].verdict in MISTAKES
    if line.head != "eq" or link.premise or is_in_doubt:
        return finding
    kept = (mend for mend in finding.repairs if not _edits_the_left(line, opened(mend.claim.statement)))
    return replace(finding, repairs=tuple(kept))


def _edits_the_left(line: Term, mended: Term) -> bool:
    return mended.head == "eq" and mended.args[0] != line.args[0] and mended.args[1] == line.args[1]


def _statement(link: Link, judgement: Judgement) -> Term:
    line = link.readings[0]
    if link.premise is None or judgement.stands_alone:
        return line
    if link.role == Role.EQUIVALENCE:
        return call("iff", link.premise, line)
    return (
        call("implies", line, link.premise) if judgement.is_backward else call("implies", link.premise, line)
    )


def _building_on(step: Step, informed: Judgement, facts: list[Fact], before: Sequence[Step]) -> Step:
    """A step is no better than the weakest one that it rests on."""
    used = {at: before[at] for fact in facts for at in fact.steps}
    unproved = {at: other for at, other in used.items() if other.verdict != Verdict.PROVED}
    names = [
        fact.name
        for fact in facts
        if fact.name and not (fact.steps and unproved.keys().isdisjoint(fact.steps))
    ]
    cited = {at for fact in facts if fact.name for at in fact.steps}  # a theorem may be taken on trust
    names += [name for other in used.values() for name in other.assumes]
    unchecked = [fact for fact in facts if not fact.steps and not fact.name]
    lines = sorted({other.line for other in unproved.values()} | {fact.place.line for fact in unchecked})
    where = f"line{'s' * (len(lines) > 1)} {', '.join(map(str, lines))}"
    step = replace(
        step,
        uses=tuple(
            sorted(
                {
                    *step.uses,
                    *[fact.place.line for fact in facts if fact.steps or fact.place.line != step.line],
                }
            )
        ),
        builds_on=tuple(used),
        leans_on=tuple(unproved),
        assumes=tuple(dict.fromkeys(names)),
    )
    if not informed.follows:
        needs, conventions = tuple(map(plain, informed.needs)), tuple(map(plain, informed.conventions))
        return replace(step, finding=informed.finding, needs=needs, conventions=conventions)
    if informed.finding.verdict == Verdict.PROVED:
        return replace(step, finding=informed.finding)
    if any(other.verdict in MISTAKES for other in unproved.values()):
        wrong = min(other.line for other in unproved.values() if other.verdict in MISTAKES)
        reason = f"it follows from the mistake in line {wrong}"
        return replace(step, finding=replace(step.finding, reason=reason))
    if not unchecked and all(other.verdict in UPHELD or at in cited for at, other in unproved.items()):
        basis = f"{', '.join(step.assumes)}, which is assumed" if names else f"{where}, which is not proved"
        reason = f"it follows from {basis}"
        return replace(
            step,
            finding=Finding(Verdict.SUPPORTED, reason, support=Support(reason)),
            needs=(),
            conventions=(),
        )
    needs = tuple(
        plain(fact.term) for fact in facts if fact in unchecked or unproved.keys() & set(fact.steps)
    )
    reason = f"it follows from {where}, which {'are' if len(lines) > 1 else 'is'} not proved"
    quiet = not unchecked and all(other.quiet or other.verdict in UPHELD for other in unproved.values())
    return replace(
        step, finding=Finding(Verdict.CONDITIONAL, reason), needs=needs, conventions=(), quiet=quiet
    )
