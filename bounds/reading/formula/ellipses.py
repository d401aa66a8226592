"""Dots: 1 + 1/2 + ... + 1/n is a sum, if the terms around the dots follow one plain pattern."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from bounds.reading.formula.nodes import Node
from symbolic.terms import Term

if TYPE_CHECKING:
    from bounds.reading.formula.reader import Reader


def folded(reader: Reader, head: str, parts: Sequence[Term | Node]) -> Term:
    """The sum, product, maximum or union of parts, among which a node stands for dots."""
    terms = [part for part in parts if isinstance(part, Term)]
    for part in parts:
        if isinstance(part, Node):
            raise reader.fail("the pattern that these dots continue is not clear", part, "write a sum")
    return terms[0] if len(terms) == 1 else Term(head, tuple(terms))


def is_successor(before: Term, after: Term) -> bool:
    return after == before + 1 or (before.head == after.head == "num" and after.value == before.value + 1)
