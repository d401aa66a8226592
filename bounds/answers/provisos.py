"""An open line may hold under what its author supposed elsewhere in the answer: a range, a value, a case."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bounds.answers.congruence import range_of
from bounds.answers.glances import fails, follows, is_upheld
from bounds.answers.names import defined_by, unfolded
from bounds.answers.shapes import relations
from symbolic.kernel.logic.atoms import is_elementary
from symbolic.terms import FALSE, Term, call, replace, subterms
from symbolic.terms.vocabulary import ORDERS

MOST_CASES = 2
PIECES = 4  # of a range, at whose ends the sides are compared
_JUMPS = ("floor", "ceil", "indicator", "if", "P")
_RANGED = ("integral", "sum", "product")


class Proviso(NamedTuple):
    definitions: Sequence[Term]
    hypotheses: tuple[Term, ...]


class Supposed(NamedTuple):
    """All of it, wherever in the answer it was said."""

    definitions: Sequence[Term]
    ranges: Sequence[Term]  # of parameters
    cases: Sequence[Term]  # of the problem's own symbols


def ranges_of_binders(lines: Sequence[Term]) -> Iterator[Term]:
    """Whoever integrates over x from p to q speaks of such an x, and likewise for the index of a sum."""
    for part in (part for line in lines for part in subterms(line) if part.head in _RANGED):
        yield from range_of(part)


def proviso_for(line: Term, given: tuple[Term, ...], own: Sequence[Term], said: Supposed) -> Proviso | None:
    """What it follows from, beyond `given`. `own` are the definitions that it had."""
    known, tried = set(map(defined_by, own)), []
    definitions = [*own, *[each for each in said.definitions if defined_by(each) not in known]]
    is_confined = any("implies" in each.heads for each in own)  # a formula goes on past its stated range
    for names in dict.fromkeys([tuple(own), tuple(definitions)]):
        written = unfolded(line, names)
        letters = written.free.difference(*[each.free for each in given if each.head not in ORDERS])
        ranges = consistent([unfolded(h, names) for h in said.ranges if _ranges(h, letters)], given)
        cases = [case for case in said.cases if case.free & written.free and case not in given]
        for more in (ranges, *[consistent([case, *ranges], given) for case in cases[:MOST_CASES]]):
            if more or written != unfolded(line, own) or (is_confined and written != line):
                tried.append((written, Proviso(names, more)))
                if follows(written, (*given, *more)):
                    return tried[-1][1]
    # As a step it may only be supported, which takes too long to try under every case.
    plain = [(written, each) for written, each in tried if not {*each.hypotheses} & {*said.cases}]
    return next((p for written, p in plain[-1:] if is_upheld(written, (*given, *p.hypotheses))), None)


def holds_in_between(line: Term, given: tuple[Term, ...], fixed: frozenset[str]) -> bool:
    """An equation holds at some point of a range if it is continuous, and its sides cross there."""
    if line.head != "eq" or not line.heads.isdisjoint(_JUMPS):
        return False
    ranges = [each for h in given for each in relations(h) if each.is_order and each.head != "eq"]
    parts = set(subterms(line))
    for point in dict.fromkeys(r.left for r in ranges if r.left in parts and _is_new(r.left, fixed)):
        ends = [r.left for r in ranges if r.right == point][:1] + [
            r.right for r in ranges if r.left == point
        ][:1]
        others = tuple(h for h in given if point not in subterms(h))
        if len(ends) == 2 and (line.free - point.free).union(*[end.free for end in ends]) <= fixed:
            points = [ends[0] + k * (ends[1] - ends[0]) / PIECES for k in range(PIECES + 1)]
            gaps = [replace(line.args[0] - line.args[1], {point: each}) for each in points]
            return is_upheld(call("le", call("min", *gaps) * call("max", *gaps), 0), others)
    return False


def _is_new(term: Term, fixed: frozenset[str]) -> bool:
    return term.head in ("var", "at") and not term.free <= fixed


def _ranges(hypothesis: Term, letters: frozenset[str]) -> bool:
    is_a_range = hypothesis.head in (*ORDERS, "integer")
    return is_a_range and any(side.head == "var" and side.name in letters for side in hypothesis.args)


def consistent(hypotheses: Sequence[Term], given: tuple[Term, ...]) -> tuple[Term, ...]:
    """Each that some point meets together with those before it. From the rest anything would follow."""
    kept: tuple[Term, ...] = ()
    plain = tuple(filter(is_elementary, given))
    for each in dict.fromkeys(hypotheses):
        kept += (each,) * (each not in given and fails(FALSE, (*plain, *kept, each)))
    return kept
