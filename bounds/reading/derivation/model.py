"""A document as an argument: its steps, and for each what the text had assumed by then."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from bounds.reading.sources.text import Place
from symbolic.terms import Term


class Role(StrEnum):
    STEP = "step"
    IMPLICATION = "implication"  # the line follows from its premise
    EQUIVALENCE = "equivalence"
    SUFFICIENT = "sufficient"  # the line is enough for the requirement above it
    SOLVING = "solving"  # an arrow under a requirement, which writers use for either direction


@dataclass(frozen=True, eq=False)
class Hypothesis:
    term: Term
    place: Place | None = None  # None where it comes from outside the document
    defines: bool = False  # it is `symbol = value`, and gives the symbol its meaning
    is_directive: bool = False  # it ends with its own section, whatever follows
    is_recalled: bool = False  # "since X is ...": there may be more to X than that
    is_unmarked: bool = False  # a definition with no "let" or `:=`, which may hold for one example only
    any_real: bool = False  # it is `x = x`, for "x is a real number"


class Reach(Enum):
    """Which steps some words that were not understood could make true."""

    LOOSE = auto()  # "up to constants": the sign itself is not meant exactly
    FIRM = auto()  # "for T large enough"
    CHOICE = auto()  # "balancing the terms": unless the choice is also given as a formula
    CITATION = auto()  # "by Lemma 3": steps whose sides differ in symbols that nothing read connects
    DATA = auto()  # "on the good event": steps about observed or random quantities
    SETTING = auto()  # "for a fair coin", before a lone relation: stated ranges are not all that is known
    MEANING = auto()  # "X counts the heads": a stated range is then not all that is known


@dataclass(frozen=True)
class Caveat:
    words: str
    reach: Reach
    stems: frozenset[str] | None = None  # the letters that it is about; None for any


@dataclass(frozen=True, eq=False)
class Fact:
    """Something that the text has put forward, and that a later step may build on."""

    term: Term
    place: Place
    steps: tuple[int, ...] = ()  # the indices of the steps that show it; none where nothing checks it
    name: str = ""  # of a named assumption


@dataclass(frozen=True)
class Link:
    """One relation sign between its two neighbours."""

    sign: Place
    span: Place
    text: str
    inline: bool
    chain: int
    section: tuple[str, ...]
    readings: tuple[Term, ...] = ()  # of the relation, the likeliest first; none if it is unread
    error: str = ""
    role: Role = Role.STEP
    premise: Term | None = None  # what an arrow starts from, or the requirement above
    hypotheses: tuple[Hypothesis, ...] = ()
    caveats: tuple[Caveat, ...] = ()
    facts: tuple[Fact, ...] = ()
    decimals: tuple[str, ...] = ()  # the decimal numbers in it, as typed
    cited: bool = False  # quoted as a known fact, so its letters may be dummies
    is_foreign: bool = False  # the words around it are not English
    expected: str = ""
    is_clear: bool = True  # the first reading is by far the likeliest
    is_in_chain: bool = False  # it goes on from another step
    is_rearranged: bool = False  # nothing but words such as "so" parts it from the formula before
    vague: tuple[str, ...] = ()  # why a failure would show nothing


@dataclass(frozen=True)
class Derivation:
    links: tuple[Link, ...]
    hypotheses: tuple[Hypothesis, ...]  # all that the text states, in order
    assumptions: tuple[tuple[str, Term | None, Place], ...]
    problems: tuple[tuple[str, Place], ...]
