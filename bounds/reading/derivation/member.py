"""A chain as a member of its sentence, and what its shape alone says."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from enum import Enum, auto

from bounds.reading.derivation.clauses import is_listed
from bounds.reading.derivation.cues import Cue
from bounds.reading.derivation.layout import Chain
from bounds.reading.derivation.symbols import Reader, bounded_by, defined_by
from symbolic.terms import Term, conjuncts, map_args


class Part(Enum):
    ASSERTION = auto()
    HYPOTHESIS = auto()  # until its scope ends
    CONDITION = auto()  # for its sentence
    REQUIREMENT = auto()
    GOAL = auto()
    MENTION = auto()


@dataclass(eq=False)
class Member:
    index: int
    chain: Chain
    lead: str  # the words since the last chain that has a sign
    cue: Cue
    cue_words: str
    part: Part = Part.ASSERTION
    cited: bool = False
    may_be_mentioned: bool = False  # no word asserts it, so that it can be proved but is no mistake
    may_be_supposed: bool = False  # so that it excuses the steps after it
    terms: list[Term] = field(default_factory=list)  # the chain read as hypotheses, where it can be

    @property
    def is_assumed(self) -> bool:
        return self.part in (Part.HYPOTHESIS, Part.CONDITION)


_DEFINING_NOTE = re.compile(r"def|\\triangle|\\Delta|△", re.IGNORECASE)


def is_a_point(relation: Term) -> bool:
    """It gives a letter a number or another letter, where many a false bound is true."""
    return (
        relation.head == "eq"
        and relation.args[0].head == "var"
        and (not relation.args[1].free or relation.args[1].head == "var")
    )


def is_range(member: Member) -> bool:
    """It only says where some symbols lie, or what they are: `0 < δ < 1`, `X ~ N(0, 1)`, `n >= 8/Δ²`."""
    names = {sign.name for sign in member.chain.signs}
    if names & {"in", "to", "define", "name"}:
        return True
    if any(term.head in ("distributed", "random", "independent") for term in member.terms):
        return True
    if not member.terms:
        typed = member.chain.whole.value
        is_a_list = is_listed(typed) or bool(re.search(r"dots|\.\.|…", typed))
        return len(member.chain.sides[0].value) < 12 and is_a_list
    bodies = [
        part for term in member.terms for part in conjuncts(term.args[0] if term.head == "forall" else term)
    ]
    return all(bounded_by(_without_bars(body)) for body in bodies) and (
        len(member.chain.signs) == 1 or "eq" not in names
    )


def _without_bars(relation: Term) -> Term:
    """`|x| <= 1` is a range of x."""
    return map_args(relation, lambda side: side.args[0] if side.head == "abs" else side)


def definition_in(member: Member, reader: Reader) -> Term | None:
    """The first link, if it has the shape of a definition."""
    chain = member.chain
    if chain.continues or chain.signs[0].name not in ("eq", "define"):
        return None
    symbol = reader.expression(chain.sides[0].value)
    if symbol is None or symbol.head not in ("var", "at", "apply"):
        return None
    value = reader.expression(chain.sides[1].value)
    relation = Term("eq", (symbol, value)) if value else None
    return relation if relation and defined_by(relation) else None


def shared_value(member: Member, reader: Reader) -> list[Term]:
    """The two definitions in "take a = b = 1"."""
    chain = member.chain
    if len(chain.signs) < 2 or any(sign.name != "eq" for sign in chain.signs) or chain.continues:
        return []
    *symbols, value = [reader.expression(side.value) for side in chain.sides]
    if value is None or any(
        not symbol or symbol.head != "var" or symbol.free & value.free for symbol in symbols
    ):
        return []
    return [Term("eq", (symbol, value)) for symbol in symbols if symbol]


def is_marked_as_definition(chain: Chain) -> bool:
    sign = chain.signs[0]
    return sign.name == "define" or bool(
        sign.name == "eq" and sign.note and _DEFINING_NOTE.search(sign.note.value)
    )
