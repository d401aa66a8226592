"""What an answer's words say of the shape of its argument, which its steps do not show."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from bounds.reading.derivation.caveats import is_harmless
from bounds.reading.derivation.cues import DISPUTE, REDUCES
from bounds.reading.formula import ReadError, read_claim, read_expression, read_given
from bounds.reading.sources import Block, Kind
from bounds.reading.sources import Place as Span
from bounds.results import Place
from symbolic.terms import Term, all_of

MOST_SUPPOSED = 12
A_CONCLUSION, PLAIN_SHARE = 3, 0.6  # words, and the share of them that say nothing new
_SAID = (Kind.PROSE, Kind.INLINE, Kind.DISPLAY)
_SIGN = re.compile(r"[<>=≤≥]|\\[lg]eq?\b")
_INTERVAL = re.compile(r"(?:\\left)?[\[(][-\d/. ]+,[-\d/. ]+(?:\\right)?[\])]")
_BASE_CASE = re.compile(r"\bbas(?:e|is)\b|\b[a-z] ?= ?[012]\b(?![.,]?\d| ?[-+*/^\\])", re.IGNORECASE)
# Words that may confine a step to a case or an event, or give a symbol a new meaning.
_CASES = re.compile(
    r"\b(?:(?<!worst )(?<!worst-)(?<!extreme )cases?|otherwise|else|unless|wlog|w\.l\.o\.g|without loss|event"
    r"|with (?:\w+ )?probability|(?:may|can) (?:\w+ )?(?:assume|suppose|take)|trivial\w*|nothing to"
    r"|symmetry,? (?:we|it|let|take|assume)|(?:large|small)(?:est)?|enough|suffic\w+|rescal\w+|replac\w+"
    r"|normali[sz]\w+|cent[er]+ing|induct\w+|contra\w+|equality)\b",
    re.IGNORECASE,
)
_OTHERWISE = re.compile(
    r"\b(?:otherwise|else|if not|unless|trivial\w*|nothing to|wlog|w\.l\.o\.g|without loss"
    r"|(?:other|second|opposite|remaining) case)\b",
    re.I,
)
_CONDITION = re.compile(r"\b(?:if|when(?:ever)?|assum\w+|suppos\w+)\b", re.IGNORECASE)
_CONCLUSION = re.compile(
    r"\b(?:(?:we|I) (?:must|need|have to|want)|(?:gives?|yields?|proves?|get|is) the (?:claim|result|bound)"
    r"|(?:claim|result|bound) follows|as (?:required|desired|claimed)|done|q\.?e\.?d|finishes|completes"
    r"|(?:multipl|divid|rearrang|exponentiat|doubl)\w+|logs|add(?:ing)? (?:them|these|both|the|up)"
    r"|tak(?:e|ing) (?:\w+ ){0,2}(?:roots?|log\w*|expectations?))\b",
    re.IGNORECASE,
)
_GIVES_UP = re.compile(
    r"\b(?:stuck|no (?:idea|time)|out of time|ran out|todo|unfinished|incomplete|g[ia]ve up)\b", re.IGNORECASE
)
_HEDGES = re.compile(
    r"\?|\b(?:not|\w+n['’]t|cannot|dont|cant|unsure|sorry|somehow|maybe|hope\w*|guess|remains?|still|left to"
    r"|partial|rest|but|later|will|I|wrong|false|fails?)\b",
    re.IGNORECASE,
)
_TRUTH = re.compile(
    r"\b(?:which|this) (?:\w+ )?(?:is (?:\w+ )?(?:true|obvious|clear)|holds)\W*$", re.IGNORECASE
)
_REVERSIBLE = re.compile(
    r"equivalen|iff|only if|revers|backward|suffic|enough|leftrightarrow|⇔", re.IGNORECASE
)
_INEQUALITY = re.compile(
    r"jensen|cauchy|schwarz|h[öo]e?lder|conve?x|concav|power mean"
    r"|markov|cheb[yi]|chernoff|hoeffding|bernstein|azuma|tail bound",
    re.IGNORECASE,
)
_EASY = r"(?:easy|easily|straightforward|routine|obvious|clear|trivial|evident|well.known)(?:ly)?"
_WAVES = re.compile(
    rf"\b(?:{_EASY}|(?:can|may) (?:be )?(?:shown?|check|verif|prove|see)\w*|turns out)\b"
    r"(?!.*\b(?:by|from|since|because|using)\b)[^.]*$",
    re.IGNORECASE,
)
_WAVED = re.compile(
    rf"[\s,]*(?:which |and this )?(?:is|holds) (?:\w+ )?{_EASY}\b(?! (?:by|from|since|because))"
)
_SINCE = re.compile(r"\b(?:since|because|using|we know)(?: that)?\s*$", re.IGNORECASE)
_CALCULUS = re.compile(r"\b(?:integrat|differentiat|derivative)", re.IGNORECASE)
_WITNESS = re.compile(
    r"\b(?:(?:for|with) some|there (?:is|exists)|mean value|taylor|lagrange)\b", re.IGNORECASE
)
_CONTRADICTION = re.compile(r"contradict|contrary to|impossible|absurd|cannot (?:be|hold)", re.IGNORECASE)


@dataclass(frozen=True)
class Wording:
    is_backward: bool = False  # it reduces the goal to something else
    has_base_case: bool = False
    has_cases: bool = False
    has_otherwise: bool = False
    concludes: bool = False
    gives_up: bool = False
    is_circular: bool = False
    names_an_inequality: bool = False
    integrates: bool = False
    last_formula: str = ""
    refuted: tuple[str, ...] = ()  # the relations of a text that ends in a contradiction
    waved: tuple[Span, ...] = ()  # the formulas that are said to be easy, with no reason
    reasons: tuple[Span, ...] = ()  # those that are quoted as known
    has_witness: bool = False
    words: int = 0
    intervals: tuple[str, ...] = ()  # those between numbers that stand alone, as in "on [1, 2]"

    def extended(self, blocks: Sequence[Block]) -> "Wording":
        prose = [" ".join(block.text.value.split()) for block in blocks if block.kind == Kind.PROSE]
        formulas = [
            b.text.value.strip().rstrip(".,") for b in blocks if b.kind in (Kind.INLINE, Kind.DISPLAY)
        ]
        text = " ".join(prose)
        conditions = len(_CONDITION.findall(text))  # one alone has no alternative
        is_indirect = any(map(_CONTRADICTION.search, prose))
        return Wording(
            self.is_backward or any(map(REDUCES.search, prose)),
            self.has_base_case or any(map(_BASE_CASE.search, [*prose, *formulas])),
            self.has_cases or any(map(_CASES.search, prose)) or conditions > 1,
            self.has_otherwise or bool(_OTHERWISE.search(text)),
            self.concludes or any(map(_CONCLUSION.search, prose)) or _ends_in_words(blocks),
            self.gives_up or bool(_GIVES_UP.search(text)),
            self.is_circular
            or bool(_TRUTH.search(text) and not _REVERSIBLE.search(" ".join([text, *formulas]))),
            self.names_an_inequality or bool(_INEQUALITY.search(text)),
            self.integrates or any(map(_CALCULUS.search, prose)),
            formulas[-1] if formulas else self.last_formula,
            (*self.refuted, *filter(_SIGN.search, formulas if is_indirect else ())),
            (*self.waved, *_formulas_between(blocks, _WAVES, _WAVED)),
            (*self.reasons, *_formulas_between(blocks, _SINCE, None)),
            self.has_witness or bool(_WITNESS.search(text)),
            self.words + len(re.findall(r"[^\W\d_]{2,}", text)),
            (*self.intervals, *filter(_INTERVAL.fullmatch, formulas)),
        )

    def ranges(self) -> tuple[Term, ...]:
        """Of the letter x."""
        with suppress(ReadError):
            return tuple(all_of(read_given(rf"x \in {each}")) for each in dict.fromkeys(self.intervals))
        return ()

    def closing(self, given: Sequence[Term]) -> Term | None:
        try:
            return (
                None if _SIGN.search(self.last_formula) else read_expression(self.last_formula, tuple(given))
            )
        except ReadError:
            return None

    def supposed(self, given: Sequence[Term]) -> tuple[Term, ...]:
        """All of them or none, since one that is left out could be the wrong one."""
        try:
            formulas = self.refuted if len(self.refuted) <= MOST_SUPPOSED else ()
            return tuple(read_claim(formula, tuple(given))[0].statement for formula in formulas)
        except ReadError:
            return ()


def _ends_in_words(blocks: Sequence[Block]) -> bool:
    """After several relations it goes on in the plain words of mathematics, and not to say that it stops."""
    said = (b.text.value if b.kind == Kind.PROSE else _marked(b) for b in blocks if b.kind in _SAID)
    before, _, after = " ".join(said).rpartition("=")
    rest = f"{re.split(r'[.!]', before)[-1]} {after}"
    words = re.findall(r"[^\W\d_]{2,}", rest)
    is_plain = len(words) >= A_CONCLUSION and sum(map(is_harmless, words)) >= PLAIN_SHARE * len(words)
    return "=" in before and is_plain and not any(cue.search(rest) for cue in (_GIVES_UP, _HEDGES, DISPUTE))


def _marked(formula: Block) -> str:
    """Words before a display lead up to it, and conclude nothing."""
    return ("." if formula.kind == Kind.DISPLAY else "") + "=" * len(_SIGN.findall(formula.text.value))


def is_among(place: Place, formulas: Sequence[Span]) -> bool:
    return any(
        (at.file, at.cell) == (place.path, place.cell)
        and (at.line, at.column) <= (place.line, place.column) <= (at.end_line, at.end_column)
        for at in formulas
    )


def _formulas_between(
    blocks: Sequence[Block], lead: re.Pattern[str], trail: re.Pattern[str] | None
) -> Iterator[Span]:
    """Those after the first words, or before the second."""
    said = [block for block in blocks if block.kind in _SAID]
    words = ["", *[block.text.value * (block.kind == Kind.PROSE) for block in said], ""]
    for block, before, after in zip(said, words, words[2:], strict=False):
        if block.kind != Kind.PROSE and (lead.search(before[-200:]) or (trail and trail.match(after))):
            yield block.text.place(0, len(block.text))
