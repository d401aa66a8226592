"""The functions of this field that an answer may use with no formula, or name only in words."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from bounds.reading.formula import read_given
from bounds.reading.sources import Block, Kind
from symbolic.terms import Term, subterms


class _Function(NamedTuple):
    names: str
    formula: str
    words: str  # by which it is described
    rivals: str  # words for a function that is much like it


_FUNCTIONS = (
    _Function(
        "[Hh](?:_[2b])?", "-x*log(x) - (1 - x)*log(1 - x)", "entropy", r"\bbits?\b|\bbase\b|negative entr"
    ),
    _Function("Q", "1 - Phi(x)", "tail|survival|q.?func", r"(?:lower|left|two.sided) tail"),
)


def usual_definitions(
    lines: Iterable[Term], defined: frozenset[str], blocks: Sequence[Block]
) -> Iterator[tuple[Term, Term]]:
    """A use of each, and what it is likely to mean."""
    calls = (
        part for line in lines for part in subterms(line) if part.head == "apply" and len(part.args) == 2
    )
    for name, use in {str(call.args[0]): call for call in calls}.items():
        for usual in _FUNCTIONS if name not in defined else ():
            if re.fullmatch(usual.names, name) and _fits_the_words(name, usual, blocks):
                yield use, read_given(f"{name}(x) = {usual.formula}")[0]


def _fits_the_words(name: str, usual: _Function, blocks: Sequence[Block]) -> bool:
    """Each sentence that has the name on its own describes that function."""
    alone = re.compile(rf"\s*{name[0]}(?:_\W*\w\W*)?(?:\(\W?\w+\))?\s*")
    said = (
        b.text.value
        if b.kind == Kind.PROSE
        else "\0" * bool(alone.fullmatch(b.text.value)) or "." * (b.kind != Kind.INLINE)
        for b in blocks
    )
    text = " ".join(said).lower()
    described = (sentence for sentence in text.split(".") if "\0" in sentence)
    return not re.search(usual.rivals, text) and all(re.search(usual.words, each) for each in described)
