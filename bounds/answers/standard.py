"""The functions of this field that an answer may use with no formula, or name only in words."""

import re
from collections.abc import Iterable, Iterator

from bounds.reading.formula import read_given
from symbolic.terms import Term, subterms

_MEANINGS = {
    "[Hh](?:_[2b])?": "{name}(x) = -x*log(x) - (1 - x)*log(1 - x)",
    "Q": "{name}(x) = 1 - Phi(x)",
}


def usual_definitions(lines: Iterable[Term], defined: frozenset[str]) -> Iterator[tuple[Term, Term]]:
    """A use of each, and what it is likely to mean."""
    calls = (
        part for line in lines for part in subterms(line) if part.head == "apply" and len(part.args) == 2
    )
    for name, use in {str(call.args[0]): call for call in calls}.items():
        for usual, meaning in _MEANINGS.items() if name not in defined else ():
            if re.fullmatch(usual, name):
                yield use, read_given(meaning.format(name=name))[0]
