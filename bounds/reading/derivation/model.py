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


class Tenure(Enum):
    """How long a hypothesis can be trusted, within its scope."""

    LASTING = auto()
    NARROWING = auto()  # until a sentence turns to something else: "For large gaps, ..."
    LABELLED = auto()  # likewise, or until the next run-in label
    CASE = auto()  # until the next paragraph, since nothing marks the end of the last case
    PASSING = auto()  # until the next words that are not understood


@dataclass(frozen=True, eq=False)
class Hypothesis:
    term: Term
    place: Place | None = None  # None where it comes from outside the document
    defines: bool = False  # it is `symbol = value`, and gives the symbol its meaning
    is_directive: bool = False  # it ends with its own section, whatever follows
    is_recalled: bool = False  # "since X is ...": there may be more to X than that
    is_unmarked: bool = False  # a definition with no "let" or `:=`, which may hold for one example only
    points: frozenset[str] = frozenset()  # letters that the words fix: "for some x", "let k be an arm with"
    is_generic: bool = False  # the range of a "for all", which does not bind a value that is chosen later
    any_real: bool = False  # it is `x = x`, for "x is a real number"
    tenure: Tenure = Tenure.LASTING


class Reach(Enum):
    """What something that was not understood could do to a step."""

    SIGN = auto()  # "up to constants": the relation is not meant as an exact claim
    TIE = auto()  # a formula or a description, which may tie its symbols to each other or to values
    WORDS = auto()  # any other prose, which may narrow a range
    CHANCE = auto()  # "let N be the time of the peak": the symbol may be random, which could spoil a proof
    SORT = auto()  # "let A be a quaternion": the symbol may be no number, so it could spoil a proof
    FIELD = auto()  # "let z be complex": the symbol is not real, so nothing shown for real numbers stands
    NAME = auto()  # "let log(x) = max(1, ln x)": the notation whose head is the stem may mean something else


@dataclass(frozen=True)
class Caveat:
    words: str
    reach: Reach
    stems: frozenset[str] | None = None  # the letters that it is about; None for any
    meaning: Term | None = None  # the equation that defines a known operator, if it was read


@dataclass(frozen=True, eq=False)
class Fact:
    """Something that the text has put forward, and that a later step may build on."""

    term: Term
    place: Place
    steps: tuple[int, ...] = ()  # the indices of the steps that show it; none where nothing checks it
    name: str = ""  # of a named assumption, or of the theorem that states it
    given: tuple[Term, ...] | None = None  # a theorem's hypotheses. Its letters are then dummies
    is_a_condition: bool = False  # that has ended
    defines: bool = False  # in an earlier part, from which this one may go on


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
    reasons: frozenset[str] = (
        frozenset()
    )  # what the words beside it grant: "independent", "convex", "concave"
    dependent: frozenset[str] = frozenset()  # the letters of variables whose independence the text denies
    references: tuple[Fact, ...] = ()  # what the labels and theorems that it names have stated
    conclusions: tuple[Fact, ...] = ()  # for a theorem's claim: what its proof arrives at
    expected: str = ""
    is_clear: bool = True  # the first reading is by far the likeliest
    is_in_chain: bool = False  # it goes on from another step
    is_rearranged: bool = False  # nothing but words such as "so" parts it from the formula before
    vague: tuple[str, ...] = ()  # why a failure would show nothing
    withheld: tuple[str, ...] = ()  # likewise, where only a hypothesis that may be meant was left out

    @property
    def is_in_doubt(self) -> bool:
        return bool(self.vague or self.withheld)

    @property
    def has_unread_words(self) -> bool:
        """Beside it, so that they may bear on any of its letters."""
        return any(caveat.stems is None for caveat in self.caveats)


class Use(StrEnum):
    STEPS = "steps"
    HYPOTHESIS = "hypothesis"
    DEFINITION = "definition"
    GOAL = "goal"  # put forward to be shown, or to be disputed
    REQUIREMENT = "requirement"
    MENTION = "mention"  # an event, an alternative, or a relation that is never checked, such as `~`
    EXPRESSION = "expression"  # it has no relation
    UNREAD = "unread"


@dataclass(frozen=True)
class Display:
    """One chain of a displayed formula, and what it was taken for."""

    place: Place
    use: Use


@dataclass(frozen=True)
class Derivation:
    links: tuple[Link, ...]
    hypotheses: tuple[Hypothesis, ...]  # all that the text states, in order
    assumptions: tuple[tuple[str, Term | None, Place], ...]
    problems: tuple[tuple[str, Place], ...]
    displays: tuple[Display, ...]
