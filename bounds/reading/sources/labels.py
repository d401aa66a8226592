"""The headings and labels that were typed without markup: "Problem 2", "(a)", "2b)"."""

import re
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from bounds.reading.sources.blocks import PROBLEM_NAMES, Block, Kind
from bounds.reading.sources.plain import ends_with_sign, starts_with_sign
from bounds.reading.sources.text import Text

PROBLEM_WORDS = r"problem|exercise|question|task|aufgabe|exercice|problema|ejercicio|prob\.?|ex\.?|q\.?"
_RULE = r"[-=*#~_]{2,80}"  # as in "== Problem 2 =="
_PROBLEM = re.compile(
    rf"[ \t]*(?:{_RULE} ?)?(?P<title>(?i:{PROBLEM_WORDS})[ ]?#?\d+(?:\.\d+)*(?:[ ]?\([a-z]\)|[a-z]\b)?)"
    rf"(?:[.:)]? ?{_RULE}|[.:)](?=\s|$)|[ \t]*(?=\n|$)|[ \t]+(?=[A-Z(\[—–-]))"
)
_NUMBERED_PART = r"(?P<number>\d{1,2})\.?(?P<part>[a-h][.):]|\([a-h]\))"
_LABEL = re.compile(
    r"[ \t]*(?P<title>\((?:[a-h]|[ivx]{1,4})\)|[a-h]\)|Part \(?[a-hA-H1-9]\b\)?"
    rf"|\d{{1,2}}[.)](?= +(?:[A-Z]|\Z)| *\n)|{_NUMBERED_PART})"
    r"[.:]?(?=\s|$)"
)


def split_labels(text: Text, starts_line: bool) -> Iterator[Block]:
    value, done = text.value, 0
    # A wrapped sentence may put "(a)" first on a line, so the line before must have ended one.
    starts = [match.end() for match in re.finditer(r"(?:^|[.:!?]|[=<>≤≥][^\n]{0,200}) ?\n+", value)]
    for start in [len(value) - len(value.lstrip())] * starts_line + starts:
        for pattern, kind in ((_PROBLEM, Kind.HEADING), (_LABEL, Kind.ITEM)):
            if start >= done and (match := pattern.match(value, start)):
                if kind == Kind.ITEM and starts_with_sign(value[match.end() : match.end() + 20]):
                    continue
                is_numbered = match["title"][0].isdecimal()
                if is_numbered and ends_with_sign(value[max(0, start - 20) : start]):
                    continue  # "(x +" and then "2a)"
                if value[done:start].strip():
                    yield Block(Kind.PROSE, text[done:start])
                level = 1 if is_numbered else 3 if match["title"][1] in "ivx" else 2
                level = 2 if kind == Kind.HEADING else level
                yield Block(kind, text[match.start("title") : match.end("title")], level=level)
                start = done = match.end()
    if not done or value[done:].strip():
        yield Block(Kind.PROSE, text[done:])


def titled(blocks: list[Block]) -> Iterator[Block]:
    """A template's `problem` environment prints its own heading, which is then its title."""
    taken = None
    for block, after in zip_longest(blocks, blocks[1:]):
        if block is taken:
            continue
        is_untitled = block.kind == Kind.BEGIN and block.name in PROBLEM_NAMES and not block.text.value
        if (
            is_untitled
            and after
            and after.kind in (Kind.HEADING, Kind.ITEM)
            and _PROBLEM.match(after.text.value)
        ):
            block, taken = Block(Kind.BEGIN, after.text, block.name), after
        yield block


def with_problem_numbers(blocks: Iterable[Block]) -> Iterator[Block]:
    """The label 2b) is part b) of problem 2. It opens that problem too, unless the text is in it."""
    current = None
    for block in blocks:
        if block.kind == Kind.ITEM and (match := re.fullmatch(_NUMBERED_PART, block.text.value)):
            if match["number"] != current:
                yield Block(Kind.ITEM, block.text[: match.end("number")], level=1)
            current, block = match["number"], Block(Kind.ITEM, block.text[match.start("part") :], level=2)
        elif block.kind == Kind.HEADING or (block.kind == Kind.ITEM and block.level == 1):
            current = next(iter(re.findall(r"\d+", block.text.value)), current)
        yield block
