"""A second look at prose, for the formulas that were typed without markup."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from bounds.reading.sources import limits
from bounds.reading.sources.blocks import Block, Kind, balanced
from bounds.reading.sources.labels import split_labels, titled, with_problem_numbers
from bounds.reading.sources.latex.vocabulary import STATEMENTS
from bounds.reading.sources.plain import (
    RELATION,
    ends_with_sign,
    formula_spans,
    is_a_symbol,
    starts_with_sign,
)
from bounds.reading.sources.text import Text

_ROW_NUMBER = re.compile(r"\s*((step|line) \d+[.:)]|\d\d?[.)])(?= +(?!- )[^\s*/^·×+])", re.IGNORECASE)
_REMARK = re.compile(r"\s{2,}(?=[(\[]|<-|←|#|//|[A-Za-z]{2,} )|\s(?=[(\[]?(?:by|since|as|because|using)\s)")
_SPELLED_RANGE = re.compile(r"\b(integral|sum|product) from (\S+(?: = \S+)?) to (\S+) of(?= )")
_NAMED_IN_WORDS = re.compile(r"(?<=\w) = (?:the )?(?=([a-z]{4,}) [a-z]{2,}\b(?![(_^]))")
_ENVIRONMENT = re.compile(r"\\(begin|end)\{([a-z]+)\*?\}")
_TIMES = re.compile(r"(?<=\d )x(?= \d)")
_AFTERTHOUGHT = re.compile(r"[,.;]\s| +(?:for|where|with|which|if|when|and|so|from|—)\s")


def refine(blocks: list[Block], *, undelimited: bool) -> list[Block]:
    """Where no formula has delimiters, a lone symbol counts as one. Elsewhere it takes a relation."""
    refined: list[Block] = []
    blocks = list(balanced([part for block in blocks for part in _with_environments(block)]))
    for index, block in enumerate(blocks):
        if block.kind != Kind.PROSE:
            refined.append(block)
            continue
        starts_line = not (index and blocks[index - 1].kind == Kind.INLINE)
        ends_line = not (index + 1 < len(blocks) and blocks[index + 1].kind == Kind.INLINE)
        text = block.text.substitute(_SPELLED_RANGE, _with_scripts) if undelimited else block.text
        text = text.substitute(_NAMED_IN_WORDS, _as_words) if undelimited else text
        for part in split_labels(text, starts_line):
            if part.kind == Kind.PROSE:
                whole = starts_line, ends_line or not text.value.endswith(part.text.value)
                refined += _split_rows(part.text, whole, undelimited or block.name == "plain")
            else:
                refined.append(part)
                starts_line = True
    return _joined(list(_with_operands(list(with_problem_numbers(titled(refined))))))


def _with_environments(block: Block) -> Iterator[Block]:
    """Markdown that is meant for pandoc may hold LaTeX's theorems and proofs."""
    done = 0
    for mark in _ENVIRONMENT.finditer(block.text.value) if block.kind == Kind.PROSE else ():
        if name := STATEMENTS.get(mark[2]):
            yield from [replace(block, text=block.text[done : mark.start()])] * (done < mark.start())
            yield Block(
                Kind.BEGIN if mark[1] == "begin" else Kind.END, block.text[mark.start() : mark.start()], name
            )
            done = mark.end()
    if not done or done < len(block.text):
        yield replace(block, text=block.text[done:]) if done else block


def _with_scripts(spelled: re.Match[str]) -> str:
    """ "The sum from i = 1 to n of" would otherwise cut its formula in two."""
    sign = {"integral": "∫", "sum": "∑", "product": "∏"}[spelled[1]]
    low, high = (end.replace(" ", "").replace("infinity", "∞") for end in spelled.groups()[1:])
    return f"{sign}_{{{low}}}^{{{high}}}"


def _as_words(sign: re.Match[str]) -> str:
    """In "f = standard normal density" the sign stands for a verb."""
    return sign[0] if is_a_symbol(sign[1]) else " is the "


def _with_operands(blocks: list[Block]) -> Iterator[Block]:
    """In `n $\\geq$ 1`, the prose on each side of the sign holds a formula too."""
    for before, block, after in zip([None, *blocks], blocks, [*blocks[1:], None], strict=False):
        follows = before and before.kind == Kind.INLINE and ends_with_sign(before.text.value)
        precedes = after and after.kind == Kind.INLINE and starts_with_sign(after.text.value)
        if _is_a_bare_operator(before, block, after):
            yield _formula(Kind.INLINE, block.text.strip())
            continue
        if block.kind != Kind.PROSE or not (follows or precedes):
            yield block
            continue
        value, done = block.text.value, 0
        first, last = len(value) - len(value.lstrip(" ")), len(value.rstrip(" "))
        for start, end in formula_spans(value):
            if (follows and start == first) or (precedes and end == last):
                yield from [Block(Kind.PROSE, block.text[done:start])] * (done < start)
                yield _formula(Kind.INLINE, block.text[start:end])
                done = end
        yield from [Block(Kind.PROSE, block.text[done:])] * (done < len(value))


def _is_a_bare_operator(before: Block | None, block: Block, after: Block | None) -> bool:
    """As in `$a$+$b$`. A dash between two formulas is more often a range or a hyphen."""
    is_between = before is not None and after is not None and before.kind == after.kind == Kind.INLINE
    return is_between and block.kind == Kind.PROSE and block.text.value.strip(" ") in ("+", "·", "×")


def _row(line: Text) -> Text | None:
    """The line as a row of a derivation, with any remark beside it as \\text, if it is one."""
    if number := _ROW_NUMBER.match(line.value):
        line = line[number.end() :]
    remark = _REMARK.search(line.value, len(line) - len(line.value.lstrip()))
    if remark and ends_with_sign(line.value[: remark.start()]):
        remark = _REMARK.search(line.value, remark.end() + 1)
    if remark and not re.search(
        r"[A-Za-z]{4}|\b(?:by|as)\b|^\(\w{1,3}\)$|^[(\[].*[<=>≤≥].*[)\]]$", line.value[remark.end() :].strip()
    ):
        remark = None
    end = remark.start() if remark else len(line)
    spans = list(formula_spans(line.value[:end]))
    if not spans or line.value[: spans[0][0]].strip(" \t-−"):
        return None
    if len(spans) > 1 or line.value[spans[0][1] : end].strip(" \t.,;"):
        if not starts_with_sign(line.value):
            return None
        # Only words set off by punctuation are a remark. Others may be part of the formula.
        if not _AFTERTHOUGHT.match(line.value, spans[0][1]):
            return line
        end = spans[0][1]
    elif not remark:
        return line
    return Text.join([line[:end], _as_remark(line[end:].strip())])


def _as_remark(text: Text) -> Text:
    def mark(value: str) -> Text:
        return Text.standing_for(value, text.runs[0].sheet, text.runs[0].start, text.runs[0].start + 1)

    parts = [mark(r" \quad \text{")]
    for block in _split_formulas(text, False):
        parts += [mark("$"), block.text, mark("$")] if block.kind == Kind.INLINE else [block.text]
    return Text.join([*parts, mark("}")])


def _split_rows(text: Text, whole: tuple[bool, bool], eager: bool) -> Iterator[Block]:
    """`whole` says whether the text starts and ends a line, or touches a formula there."""
    if not RELATION.search(text.value):
        yield from _split_formulas(text, eager)
        return
    spans = [match.span() for match in re.finditer(r"[^\n]*\n|[^\n]+", text.value)]
    rows = [_row(text[start:end].rstrip()) if end - start < 2000 else None for start, end in spans]
    for edge, is_whole in ((0, whole[0]), (-1, whole[1] or text.value.endswith("\n"))):
        rows[edge] = rows[edge] if is_whole else None
    done = 0
    for is_row, group in groupby(range(len(spans)), lambda index: rows[index] is not None):
        indices = list(group)
        start, end = spans[indices[0]][0], spans[indices[-1]][1]
        if not is_row or not RELATION.search(text.value, start, end):
            continue
        found = [row for index in indices if (row := rows[index])]
        if ends_with_sign(found[-1].value) or ends_with_sign(text.value[max(0, start - 20) : start]):
            continue  # part of a formula that wraps inside a sentence
        before = list(_split_formulas(text[done:start], eager or starts_with_sign(found[0].value)))
        if starts_with_sign(found[0].value):
            # "Then a = b", and "≤ c" on the next line.
            if before and not before[-1].text.value.strip():
                before.pop()
            if before and before[-1].kind == Kind.INLINE:
                found.insert(0, before.pop().text)
        elif len(found) == 1 and _is_wrapped(text.value, start, end):
            continue
        yield from before
        yield _formula(Kind.DISPLAY, Text.join(found, "\n"))
        done = end
    if text.value[done:].strip():
        yield from _split_formulas(text[done:], eager)


def _is_wrapped(value: str, start: int, end: int) -> bool:
    """A sentence that wraps can leave a formula alone on a line, but never indents it."""
    before = value[max(0, start - 200) : start].rstrip().rpartition("\n")[2]
    return not value[start].isspace() and len(before) > 60 and before[-1] not in ".:,"


def _formula(kind: Kind, text: Text) -> Block:
    if len(text) > limits.FORMULA_CHARACTERS:
        return Block(
            Kind.BROKEN, text[:80], f"longer than the limit of {limits.FORMULA_CHARACTERS:,} characters"
        )
    return Block(kind, text.substitute(_TIMES, lambda _: "×"), "plain")


def _split_formulas(text: Text, eager: bool) -> Iterator[Block]:
    done = 0
    if eager or RELATION.search(text.value):
        for start, end in formula_spans(text.value):
            value = text.value[start:end]
            if RELATION.search(value) or (
                eager and not re.fullmatch(r"(?:(?:times|plus|minus) )?[\d.,()%-]+", value)
            ):
                if done < start:
                    yield Block(Kind.PROSE, text[done:start])
                yield _formula(Kind.INLINE, text[start:end])
                done = end
    if done < len(text):
        yield Block(Kind.PROSE, text[done:])


def _joined(blocks: list[Block]) -> list[Block]:
    """Mend formulas that were only partly put between dollars, such as `$\\delta$ = 0.1`."""
    joined: list[Block] = []
    for block in blocks:
        gap = int(bool(joined) and joined[-1].kind == Kind.PROSE and joined[-1].text.value in (" ", ""))
        left = joined[-1 - gap] if len(joined) > gap else None
        if (
            left
            and left.kind == block.kind == Kind.INLINE
            and "plain" in (left.name, block.name)
            and (starts_with_sign(block.text.value) or ends_with_sign(left.text.value))
            and len(left.text) < 2000
        ):
            joined[-1 - gap :] = [Block(Kind.INLINE, Text.join([left.text, block.text], " "), "plain")]
        else:
            joined.append(block)
    return joined
