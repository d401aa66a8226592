"""An answer as the worker that assesses it gets it, and what the worker says. Neither knows of files."""

from dataclasses import dataclass
from enum import StrEnum

from bounds.answers.chains import Move
from bounds.project import Exercise
from symbolic.terms import Term


class Reached(StrEnum):
    YES = "reached"
    ASSUMING = "reached with added hypotheses"
    UNCONFIRMED = "unconfirmed"
    BROKEN = "broken"
    LEAP = "leap"
    NO = "not reached"
    ABSENT = "no answer"
    UNREAD = "not read"


# Where the program could not follow, they say so of the program.
MEANINGS = {
    Reached.YES: "The goal follows from the checked steps",
    Reached.ASSUMING: "The goal is reached, but with hypotheses that the problem does not give",
    Reached.UNCONFIRMED: "The program could not confirm all of this argument, so a person must read it",
    Reached.BROKEN: "The argument has a mistake in it",
    Reached.LEAP: "The goal is assumed, or rests on one step that the program cannot derive from the rest",
    Reached.NO: "The program found no steps that lead to the goal. It cannot follow an argument in words",
    Reached.ABSENT: "The program found no heading or formula of this problem",
    Reached.UNREAD: "The submission was not read",
}


class Standing(StrEnum):
    UPHELD = "upheld"
    OPEN = "open"
    SUSPECT = "suspect"
    REFUTED = "refuted"


@dataclass(frozen=True)
class Checked:
    """A step, with its verdict."""

    move: Move
    standing: Standing
    given: tuple[Term, ...] = ()
    chain: int = 0
    is_own: bool = True  # and not from the introduction or an earlier part
    is_large: bool = False  # its proof is long, or there is none
    is_unproved: bool = False
    is_cited: bool = False  # its proof is short, and the words name a known inequality
    is_waved: bool = False  # its only reason is "it is easy to see"
    is_a_reason: bool = False  # it follows "since"
    has_failed: bool = False  # under the hypotheses that were read for it
    ranges: tuple[Term, ...] = ()  # of single letters, under which it would hold


@dataclass(frozen=True)
class Attempt:
    exercise: Exercise
    steps: tuple[Checked, ...]
    hypotheses: tuple[tuple[Term, bool], ...]  # the student's, and whether each is a definition
    is_backward: bool = False  # "it suffices to show" stands for a last line that asserts the goal
    has_base_case: bool = False
    has_cases: bool = False  # its words may confine a step to a case or an event
    has_otherwise: bool = False  # they speak of the case that no formula states
    has_unread_words: bool = False
    words: int = 0
    concludes: bool = False  # its words say what is to be shown, or that it has been
    gives_up: bool = False  # they say that it stops short
    is_circular: bool = False  # it ends on "which is true", and does not say that it can be reversed
    integrates: bool = False  # it speaks of derivatives or of integrating
    has_witness: bool = False  # it says that some point exists, as in a remainder
    supposed: tuple[Term, ...] = ()  # the relations of a proof by contradiction, which are no steps
    closing: Term | None = None  # its last formula, if that is an expression: "which is at most 2/n"
    intervals: tuple[Term, ...] = ()  # those that it mentions with no letter, as ranges of x


@dataclass(frozen=True)
class Outcome:
    reached: Reached | None = None  # None where the sheet sets no goal
    steps: tuple[int, ...] = ()  # the derivation, the leaps, or the steps that spoil it
    added: tuple[int, ...] = ()  # the hypotheses that the sheet does not give
    tacit: tuple[tuple[Term, int], ...] = ()  # those that only a step's notation makes, with that step
