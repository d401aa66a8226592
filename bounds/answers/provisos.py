"""An open line may hold under what its author supposed elsewhere in the answer: a range, a value, a case."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bounds.answers.congruence import range_of
from bounds.answers.glances import fails, follows, is_upheld
from bounds.answers.names import defined_by, unfolded
from symbolic.kernel.logic.atoms import is_elementary
from symbolic.terms import FALSE, Term, subterms
from symbolic.terms.vocabulary import ORDERS

MOST_CASES = 2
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
    for names in dict.fromkeys([tuple(own), tuple(definitions)]):
        written = unfolded(line, names)
        letters = written.free.difference(*[each.free for each in given if each.head not in ORDERS])
        ranges = _consistent([unfolded(h, names) for h in said.ranges if _ranges(h, letters)], given)
        cases = [case for case in said.cases if case.free & written.free and case not in given]
        for more in (ranges, *[_consistent([case, *ranges], given) for case in cases[:MOST_CASES]]):
            if more or written != unfolded(line, own):
                tried.append((written, Proviso(names, more)))
                if follows(written, (*given, *more)):
                    return tried[-1][1]
    # As a step it may only be supported, which takes too long to try under every case.
    plain = [(written, each) for written, each in tried if not {*each.hypotheses} & {*said.cases}]
    return next((p for written, p in plain[-1:] if is_upheld(written, (*given, *p.hypotheses))), None)


def _ranges(hypothesis: Term, letters: frozenset[str]) -> bool:
    is_a_range = hypothesis.head in (*ORDERS, "integer")
    return is_a_range and any(side.head == "var" and side.name in letters for side in hypothesis.args)


def _consistent(hypotheses: Sequence[Term], given: tuple[Term, ...]) -> tuple[Term, ...]:
    """Each that some point meets together with those before it. From the rest anything would follow."""
    kept: tuple[Term, ...] = ()
    plain = tuple(filter(is_elementary, given))
    for each in dict.fromkeys(hypotheses):
        kept += (each,) * (each not in given and fails(FALSE, (*plain, *kept, each)))
    return kept
