"""Values, hypotheses and counts in words, and text made safe for a terminal or for Markdown."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence

from symbolic.evidence import Verdict
from symbolic.terms import INFINITY, ONE, TRUE, Claim, Term, call, conjuncts, plain
from symbolic.terms.vocabulary import LAWS

_ENTITIES = {"&": "&amp;", "<": "&lt;", "|": "&#124;", "$": "<span>$</span>"}
_SPECIAL = re.compile(r"<(?![ =])|^>|[&$\\`*_\[\]|#~@]|:(?=\S)|(?<=www)\.|^[-+=]")


def printable(text: str) -> str:
    """One character for one, with nothing left that a terminal would obey."""
    return "".join(c if c.isprintable() else " " if c.isspace() else "\ufffd" for c in text)


def tally(counts: Mapping[Verdict, int]) -> str:
    return ", ".join(f"{count} {verdict}" for verdict, count in counts.items())


def assignments(values: Mapping[str, str]) -> str:
    """`x = 1/2, y = 3`, or with laws and arms `X ~ Normal(0, 1); x = 3`."""
    separator = "; " if any("," in value for value in values.values()) else ", "
    return separator.join(_assignment(name, value) for name, value in values.items())


def _assignment(name: str, value: str) -> str:
    if name in ("arms", "alternative", "policy") or value.startswith("->"):
        return f"{name} {value}"
    return f"{name} {'~' if value.startswith(tuple(LAWS)) else '='} {value}"


def chained(conditions: Iterable[Term]) -> list[str]:
    """Conditions as people write them: `0 < x < 1` for the two that it stands for."""
    written: list[str] = []
    previous = TRUE
    for part in (part for condition in conditions for part in conjuncts(condition)):
        if _continues(previous, part):
            written[-1] += plain(part).removeprefix(plain(part.args[0]))
        else:
            written.append(plain(part))
        previous = part
    return written


def _continues(first: Term, second: Term) -> bool:
    one_way = any({first.head, second.head} <= signs for signs in ({"lt", "le", "eq"}, {"gt", "ge", "eq"}))
    return one_way and first.args[1] == second.args[0] and bool(second.args[0].free)


def hypotheses(claim: Claim | None) -> list[str]:
    """As they are typed: `X_i iid, 0 <= X_i <= 1`, with no `X random` where that goes without saying."""
    parts = [_of_each_member(part) for part in claim.given] if claim else []
    evident = {call("random", part.args[0]) for part in parts if part.head in ("distributed", "iid")}
    return chained(part for part in parts if part not in evident)


def _of_each_member(hypothesis: Term) -> Term:
    return (
        hypothesis.args[0]
        if hypothesis.head == "forall" and hypothesis.args[2:] == (ONE, INFINITY) and "at" in hypothesis.heads
        else hypothesis
    )


def escape(text: str) -> str:
    """Text, on one line, that Markdown shows as it is."""
    escaped = _SPECIAL.sub(lambda found: _ENTITIES.get(found[0], "\\" + found[0]), printable(text).strip())
    return re.sub(r"^(\d+)([.)](?: |$))", r"\1\\\2", escaped)


def _ticks(text: str, least: int) -> str:
    return "`" * max([least, *[len(run) + 1 for run in re.findall("`+", text)]])


def code(text: str) -> str:
    text = printable(text).strip()
    ticks, space = _ticks(text, 1), " " * ("`" in text)
    return f"{ticks}{space}{text}{space}{ticks}" if text else ""


def fence(text: str, language: str = "") -> str:
    return f"{_ticks(text, 3)}{language}\n{text}\n{_ticks(text, 3)}"


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines)
