"""Takes one formula out of the stream, and recovers when it is never closed."""

from collections.abc import Sequence

from bounds.reading.sources.blocks import Kind
from bounds.reading.sources.builder import Builder
from bounds.reading.sources.latex import vocabulary
from bounds.reading.sources.latex.expander import Expander
from bounds.reading.sources.latex.stream import Fault
from bounds.reading.sources.latex.tokens import (
    BEGIN,
    DIRECTIVE,
    END,
    FAULT,
    PARAGRAPH,
    SPACE,
    Token,
    text_of,
    tokenize,
)
from bounds.reading.sources.text import Text

CLOSINGS = {"$": "$", "$$": "$$", r"\(": r"\)", r"\[": r"\]"}


def read_formula(expander: Expander, builder: Builder, opening: Token) -> None:
    """`opening` is a key of CLOSINGS, or the beginning of a displayed environment."""
    inline = opening.value in ("$", r"\(", "math")
    expander.in_formula = True
    tokens, closed = _collect(expander, opening, inline)
    expander.in_formula = False
    if closed:
        if opening.value in vocabulary.INNER_DISPLAYS:
            tokens = [opening, *tokens, opening._replace(kind=END)]
        name = opening.value.rstrip("*") if opening.value.rstrip("*") in vocabulary.DISPLAYS else ""
        emit(builder, Kind.INLINE if inline else Kind.DISPLAY, tokens, opening, name)
        return
    end = next((index for index, token in enumerate(tokens) if token.kind == PARAGRAPH), len(tokens))
    expander.stream.push(tokens[end:])
    shown = text_of([opening], opening)
    closing = CLOSINGS.get(opening.value, f"\\end{{{opening.value}}}")
    faults = (token.value for token in tokens[:end] if token.kind == FAULT)
    cause = next(faults, f"{shown} is never closed by {closing}")
    builder.broken(text_of([opening, *tokens[:end]], opening), cause)


def expand_formula(expander: Expander, builder: Builder, kind: Kind, text: Text) -> None:
    """A formula whose ends are known already, as in Markdown."""
    tokens = tokenize(text)
    if tokens:
        expander.in_formula = True
        expander.stream.feed(tokens)
        expanded = list(iter(expander.next, None))
        expander.in_formula = False
        emit(builder, kind, expanded, tokens[0])


def emit(builder: Builder, kind: Kind, tokens: Sequence[Token], origin: Token, name: str = "") -> None:
    for token in tokens:
        if token.kind == DIRECTIVE:
            builder.directive(text_of([token._replace(kind=SPACE)], token))
    if fault := next((token for token in tokens if token.kind == FAULT), None):
        builder.broken(Text.copy(fault.sheet, fault.start, fault.end), fault.value)
        return
    tokens = _without_wrappers(tokens)
    inner = [token for token in tokens if token.kind not in (SPACE, PARAGRAPH)]
    marks = [t for t in inner if t.kind in (BEGIN, END) and t.value.rstrip("*") in vocabulary.DISPLAYS]
    if marks and not name:
        kind, name = Kind.DISPLAY, marks[0].value.rstrip("*")
        if len(marks) == 2 and marks == [inner[0], inner[-1]]:
            tokens = [token for token in tokens if token is not inner[0] and token is not inner[-1]]
        else:
            name = ""
    text = text_of(tokens, origin).strip()
    if name in vocabulary.COLUMN_COUNTED and text.value.startswith("{"):
        text = text[text.value.find("}") + 1 :]
    builder.formula(kind, text, name)


def _without_wrappers(tokens: Sequence[Token]) -> list[Token]:
    """Drop \\ensuremath and its braces, which TeX does not treat as a group."""
    kept: list[Token] = []
    dropped: list[bool] = []  # for each open brace
    wrapped = False
    for token in tokens:
        if token.value == "{":
            dropped.append(wrapped and (not kept or kept[-1].value not in ("^", "_")))
        hidden = dropped[-1] if token.value in ("{", "}") and dropped else False
        if token.value == "}" and dropped:
            dropped.pop()
        wrapped = token.value == r"\ensuremath"
        if not (hidden or wrapped):
            kept.append(token)
    return kept


def _collect(expander: Expander, opening: Token, inline: bool) -> tuple[list[Token], bool]:
    tokens: list[Token] = []
    closing = CLOSINGS.get(opening.value)
    inner: list[str] = []  # environments opened inside it
    text_depth, before = 0, ""
    while token := expander.next():
        kind, value = token.kind, token.value
        if value == "{" and (text_depth or before in vocabulary.TEXT_COMMANDS):
            text_depth += 1
        elif value == "}" and text_depth:
            text_depth -= 1
        elif kind == END and value == opening.value and value not in inner:
            return tokens, True
        elif closing and value == closing[: len(value)] and not (text_depth and inline):
            if closing != "$$" or (not text_depth and _second_dollar(expander)):
                return tokens, True
        elif _ends_any_formula(token, opening, inner):
            expander.stream.push([token])
            break
        elif kind == BEGIN:
            inner.append(value)
        elif kind == END:
            inner.pop()
        tokens.append(token)
        before = before if kind == SPACE or value == "*" else value
    return tokens, False


def _second_dollar(expander: Expander) -> bool:
    try:
        return expander.stream.peek() == "$" and bool(expander.stream.single())
    except Fault:
        return False


def _ends_any_formula(token: Token, opening: Token, inner: list[str]) -> bool:
    if token.kind == PARAGRAPH:
        # A blank line is an error in any formula, but where the end is unmistakable it does no harm.
        return opening.value in ("$", "$$", r"\(") and not inner
    if token.kind == END:
        return not inner
    if token.kind == BEGIN:
        name = token.value.rstrip("*")
        if name in vocabulary.DISPLAYS:
            return opening.value not in ("$$", r"\[")
        return name == "document" or name in vocabulary.LISTS or name in ("proof", "solution")
    return token.value in (r"\[", r"\item") or token.value in vocabulary.HEADINGS
