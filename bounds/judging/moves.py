"""A line as a move from the line above it. If the move is right, any doubt lies further up."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from bounds.judging.task import Judgement
from bounds.reading.derivation import Fact, Link, Role
from bounds.reading.derivation.relations import end_to_end
from bounds.reading.elaboration.raw import opened
from bounds.results import MISTAKES, UPHELD, weakest
from symbolic.evidence import Verdict
from symbolic.terms import Term, call
from symbolic.terms.vocabulary import RELATIONS

_OPEN = (Verdict.CONDITIONAL, Verdict.UNKNOWN)
_LEAST_SHARED = 0.5  # of the symbols of the two lines


class Move(NamedTuple):
    link: Link  # `a <= b` for `L <= b` under `L = a`; else the line, with the one above as its premise
    above: Fact


def move_to(at: int, links: Sequence[Link], alone: Mapping[int, Judgement]) -> Move | None:
    """For the first step of a chain that was left open, under a line that was not upheld either."""
    link, judgement = links[at], alone[at]
    if judgement.finding.verdict not in _OPEN or judgement.quiet or link.role != Role.STEP or link.expected:
        return None
    above = next(
        (f for f in reversed(link.facts) if f.steps and (link.inline or not links[f.steps[-1]].inline)), None
    )
    if not above or links[above.steps[-1]].chain == link.chain or len(link.readings) > 1:
        return None
    first, second = above.term, link.readings[0]
    if {first.head, second.head} - RELATIONS.keys() or opened(first) == opened(second):
        return None
    if weakest(alone[step].finding.verdict for step in above.steps) in UPHELD:
        return None
    source = links[above.steps[-1]]
    link = replace(link, vague=(*link.vague, *source.vague), withheld=(*link.withheld, *source.withheld))
    if rest := _rest_of_the_chain(first, second):
        return Move(replace(link, readings=(rest,), is_in_chain=True), above)
    if len(first.free & second.free) < _LEAST_SHARED * len(first.free | second.free):
        return None
    return Move(replace(link, role=Role.IMPLICATION, premise=first), above)


def _rest_of_the_chain(first: Term, second: Term) -> Term | None:
    """Rows that repeat their left side are one chain."""
    rest = call(second.head, first.args[1], second.args[1])
    whole = end_to_end(first, rest) if first.args[0] == second.args[0] else None
    if not whole or (second.head in ("eq", "lt", "gt") and first.head not in ("eq", second.head)):
        return None
    return call({"lt": "le", "gt": "ge"}[first.head], *rest.args) if first.head in ("lt", "gt") else rest


def outcome(move: Move, judgement: Judgement) -> Judgement | None:
    """What the move shows of the step, if anything. That it is a move is a guess, which refutes nothing."""
    finding = judgement.finding
    if finding.verdict == Verdict.PROVED or judgement.quiet:
        return judgement
    sign = move.link.readings[0].head
    is_miscopied = any(repair.claim.statement.head == sign for repair in finding.repairs)
    is_one_argument = move.link.is_rearranged and not move.link.has_unread_words
    if finding.verdict in MISTAKES and is_miscopied and is_one_argument:
        return replace(judgement, finding=replace(finding, verdict=Verdict.SUSPECT))
    return None
