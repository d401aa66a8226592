"""A certificate as a few lines that a person can follow."""

from collections.abc import Iterator, Mapping
from typing import Any

from symbolic.kernel.certificate import load
from symbolic.kernel.rule import Proof

MOST_LINES = 14
_LONGEST_TERM = 90


def tell(certificate: Mapping[str, Any]) -> list[str]:
    """The main steps, in order, with side conditions left out."""
    _, proof = load(certificate)
    lines = list(dict.fromkeys(_lines(proof))) or ["Simplify, and read off the signs."]
    if len(lines) > MOST_LINES:
        return [*lines[: MOST_LINES - 1], f"The certificate has {len(lines) - MOST_LINES + 1} more steps."]
    return lines


def _lines(proof: Proof) -> Iterator[str]:
    if proof.rule.telling and proof.rule.name != "signs":
        shown = [text if len(text := str(arg)) <= _LONGEST_TERM else "a longer formula" for arg in proof.args]
        yield proof.rule.telling.format(*shown)
    for child in proof.children:
        yield from _lines(child)
