"""Finds mathematics that was typed with no delimiters: "Let K ≥ 2", or whole lines of a derivation."""

import re
import unicodedata
from collections.abc import Iterator
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from bounds.reading.sources.latex.vocabulary import GREEK

RELATION = re.compile(
    r"[=<>≤≥≠≈≲≳⩽⩾≦≧∈~∼⊆⊂⇒⇔⟹⟺]|\\(?:[lg]eq?|neq?|in|sim|approx)\b|(?<=\S) in [\[({][^,\s]{1,20},"
)
_SIGNS = "=<>≤≥≠≈≲≳⩽⩾≦≧∈~∼⊆⊂⇒⇔⟹⟺→+*/^·⋅×÷±∪∩≔∨∧∓∗∙"
_ARROWS = "⇒⟹→"  # a word beside one is a reason or a remark
_SUBJECTS = ("is", "are", "its", "it's", "thats", "that's", "which")  # before a sign: "which is ≤ 1"
_COMMAND_SIGN = r"\\(?:[lg]eq?|neq?|in|sim|approx|cdot|times)\b"
# In "x = 2 plus y" the formula does not end at the 2.
_ARITHMETIC = re.compile(
    r"(?:plus|minus|squared|cubed|divided|percent|thousand|million|mod|choose)\b"
    r"|over \d|(?<=\d )over \w\W*$"
)
# Nor does "twice x <= 1" start at the x.
_OPERATES = re.compile(
    r"\b(?:times|twice|plus|minus|divided by|half|(?:half|root|log\w*|ln|exp\w*|square|value|derivative) of)$"
)
_STARTS_WITH_SIGN = re.compile(rf"[{_SIGNS}]|:=|!=|->|{_COMMAND_SIGN}")
_ENDS_WITH_SIGN = re.compile(rf"(?:[{_SIGNS.replace('*', '')}]|^\*|{_COMMAND_SIGN})$")
_NAMES = GREEK | frozenset(
    re.findall(
        r"\w+",
        "exp log ln sqrt abs min max floor ceil erf erfc sin cos tan sinh cosh tanh sup inf lim sum kl oo "
        "var Var Cov Pr eps lam argmax argmin",
    )
)
_VALUES = ("a", "eps", "oo")  # of the doubtful words, those that can end a formula
_FACTORS = re.compile(r"(?!OK|I\b)[A-Z]{1,2}[,.;:]?")  # after a number: 2 KT
_SHORT_WORDS = frozenset(
    re.findall(
        r"\w+", "am an as at be by cf do eg eq go he ie if in is it me my no of ok on or so to up us vs we"
    )
)
_LETTERS = re.compile(r"(?<![\\A-Za-zÀ-ÖØ-öø-\u024f_])[A-Za-zÀ-ÖØ-öø-\u024f]+")
_SYMBOL = re.compile(rf"[{_SIGNS.replace('/', '')}_√∑∏∫∞|²³⁰-₟\\\u0370-\u03ff\U0001d400-\U0001d7ff]")
_NOT_MATHEMATICS = re.compile(
    r"://|[A-Za-z]{2}\.[A-Za-z]{2}|^\W*(?:[A-Za-z]\.){2}|^\W*i\.i\.d|[@#$\"“”]|['’](?:s|t|ll|d|ve|re|m)\b"
    rf"|-(?!(?:{'|'.join(sorted(_NAMES))})\b)(?:th|[A-Za-z]{{4,}})\W*$"
    r"|^[(\[](?!(?:\d*[^\W\d]?-)+\d*[^\W\d]?[)\]])[\w:.-]+[)\]]\W*$"  # a label, but not (1-p)
    r"|[\u0400-\u11ff\u3000-\ud7ff]"
)
_ELLIPSIS = re.compile(r"(?:\.\.\.|…|⋯),?$")
_INTRODUCTION = re.compile(
    r"\b(?:let|suppose|assume|fix|with|where|for|that|numbers|integers|reals)\s+$", re.I
)
_NUMBERED = re.compile(
    r"(?i:lemma|theorem|corollary|proposition|exercise|fact|claim|equation|eq\.) \d+(?:\.\d+)*"
)
_ONLY_WORDS = re.compile(r"[A-Za-z]{3,} [→/+] [A-Za-z]{3,}")
_OPENING, _CLOSING = "([{", ")]}"


class _Role(Enum):
    WORD = auto()
    DOUBTFUL = auto()  # "a", "I", a dash or the name of a function: its neighbours decide
    SYMBOL = auto()


class _Chunk(NamedTuple):
    start: int
    end: int
    value: str


def _chunks(line: str) -> list[_Chunk]:
    """Pieces between spaces. The brackets of a call hold theirs together, as in P(A or B)."""
    closings: dict[int, int] = {}
    opened: list[int] = []
    for match in re.finditer(r"[()\[\]{}]", line):
        if match[0] in _OPENING:
            opened.append(match.start())
        elif opened:
            closings[opened.pop()] = match.start()
    chunks: list[_Chunk] = []
    held_until = -1
    for match in re.finditer(r"\S+", line):
        start = chunks.pop().start if match.start() <= held_until else match.start()
        chunks.append(_Chunk(start, match.end(), ""))
        for call in re.finditer(r"(?<=[^\s(\[])[(\[{]", match[0]):
            held_until = max(held_until, closings.get(match.start() + call.start(), -1))
    return [chunk._replace(value=line[chunk.start : chunk.end]) for chunk in chunks]


def _role(value: str) -> _Role:
    bare = value.strip(",.;:!?()[]")
    if (
        _ELLIPSIS.fullmatch(value)
        or bare in ("a", "A", "I", "-", "−", "–", "|", "")
        or bare in _NAMES - GREEK
    ):
        return _Role.DOUBTFUL
    if value in ("/", "%", "%."):
        return _Role.SYMBOL
    if _NOT_MATHEMATICS.search(value[:200]) and not RELATION.search(value):
        return _Role.DOUBTFUL if re.fullmatch(r"\(\w+\)\W*", value) else _Role.WORD
    if _SYMBOL.search(value) or re.match(r"[(\[]*[A-Za-z]\w*[(\[](?!s\))", value):
        return _Role.SYMBOL
    words = [word for word in _LETTERS.findall(value) if word not in _NAMES]
    if any(len(word) > 2 or word.lower() in _SHORT_WORDS for word in words):
        return _Role.DOUBTFUL if bare.isupper() and len(bare) <= 3 else _Role.WORD
    is_sign = any(unicodedata.category(character) == "Sm" for character in value.strip("∎"))
    return _Role.SYMBOL if is_sign or any(character.isalnum() for character in value) else _Role.WORD


def _marked(chunks: list[_Chunk]) -> list[bool]:
    """Which chunks are mathematics. A word beside a sign is, or half a formula would pass for a whole."""
    roles = [_role(chunk.value) for chunk in chunks]
    values = ["", *[chunk.value for chunk in chunks], ""]
    roles = [
        _Role.WORD if _NUMBERED.fullmatch(" ".join(pair)) else role
        for role, pair in zip(roles, pairwise(values), strict=False)
    ]
    marked = [role == _Role.SYMBOL for role in roles]
    for index in range(len(chunks)):
        before, value, after = values[index : index + 3]
        is_word = roles[index] == _Role.WORD
        if (
            (_ENDS_WITH_SIGN.search(before[-8:]) and not (is_word and before[-1] in _ARROWS))
            or (
                _STARTS_WITH_SIGN.match(after)
                and value[-1] not in ",.;:"
                and not (is_word and after[0] in _ARROWS)
                and value not in _SUBJECTS
            )
            or (
                index
                and marked[index - 1]
                and before[-1] not in ",.;:"
                and _ARITHMETIC.match(f"{before[-1]} {value} {after}", 2)
            )
        ) or (index + 1 < len(chunks) and marked[index + 1] and _OPERATES.search(f"{before} {value}")):
            marked[index] = True
        elif value == "in" and index and marked[index - 1] and re.match(r"[\[({][^\s\])]*,|[ℝℕℤ]", after):
            marked[index] = marked[index + 1] = True
    start = 0
    for index in range(len(chunks) + 1):
        if index < len(chunks) and roles[index] == _Role.DOUBTFUL and not marked[index]:
            continue
        if start < index:
            left = start > 0 and marked[start - 1] and values[start][-1] not in ".;:"
            right = index < len(chunks) and marked[index]
            for doubtful in range(start, index):
                value, after = values[doubtful + 1 : doubtful + 3]
                leads = value.strip("([") in _NAMES or value in ("(", "[", "|") or after in ("-", "−")
                leads |= (value in ("-", "−") and doubtful > start) or value in ("[a,", "(a,")
                leads |= value[-1] == "," and bool(_INTRODUCTION.search(f"{values[doubtful]} "))
                trails = value[0] in _CLOSING + "|" or values[doubtful] in ("-", "−", *_NAMES - GREEK)
                trails |= (value in ("-", "−") and doubtful + 1 < index) or value.strip(",.") in _VALUES
                trails |= values[doubtful][-1:].isdigit() and bool(_FACTORS.fullmatch(value))
                marked[doubtful] = (left and right) or (right and leads) or (left and trails)
        start = index + 1
    return marked


def _balance(value: str) -> int:
    return sum(map(value.count, _OPENING)) - sum(map(value.count, _CLOSING))


def _trimmed(line: str, start: int, end: int) -> tuple[int, int]:
    """Leave the sentence its punctuation and its own brackets."""
    excess = _balance(line[start:end])
    while start < end:
        if line[end - 1] in ",.;:? " or (excess < 0 and line[end - 1] in _CLOSING):
            excess += line[end - 1] in _CLOSING
            end -= 1
        elif excess > 0 and line[start] in _OPENING:
            excess, start = excess - 1, start + 1
        else:
            break
    return start, end


def formula_spans(line: str) -> Iterator[tuple[int, int]]:
    chunks = _chunks(line)
    marked = _marked(chunks)
    first, depth, listing = None, 0, False
    for index, chunk in enumerate(chunks):
        if not marked[index]:
            continue
        if first is None:
            first, depth = chunk.start, 0
            listing = bool(_INTRODUCTION.search(line[max(0, first - 12) : first]))
        depth += _balance(chunk.value)
        listing &= not RELATION.search(chunk.value)
        goes_on = index + 1 < len(chunks) and marked[index + 1]
        if goes_on and chunk.value[-1] in ",.;:?" and depth <= 0:
            dotted = _ELLIPSIS.search(chunk.value) or _ELLIPSIS.match(chunks[index + 1].value)
            goes_on = bool(dotted) or (listing and chunk.value[-1] == ",")
        if not goes_on:
            start, end = _trimmed(line, first, chunk.end)
            if start < end and not _ONLY_WORDS.fullmatch(line, start, end):
                yield start, end
            first = None


def starts_with_sign(line: str) -> bool:
    return bool(_STARTS_WITH_SIGN.match(line.lstrip()))


def ends_with_sign(line: str) -> bool:
    return bool(_ENDS_WITH_SIGN.search(line.rstrip()[-8:]))


def is_a_symbol(word: str) -> bool:
    """It names a letter or a function, or does arithmetic."""
    return word in _NAMES or bool(_ARITHMETIC.match(word) or _OPERATES.search(word))
