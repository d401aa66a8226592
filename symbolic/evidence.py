"""What an engine is asked for, and what it finds out about a claim."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from threading import Event
from typing import Any

from symbolic.terms import Claim, Term

# Set while the running task is close to its time limit, so that it can settle for the verdict that it has.
TIME_IS_SHORT = Event()


class Verdict(StrEnum):
    PROVED = "proved"
    SUPPORTED = "supported"
    REFUTED = "refuted"
    SUSPECT = "suspect"
    CONDITIONAL = "conditional"
    UNKNOWN = "unknown"
    UNREAD = "unread"


class InputError(ValueError):
    """A claim that was read but makes no sense, such as one about Bernoulli(1.2). The message says why."""


@dataclass(frozen=True)
class Settings:
    seed: int = 0
    timeout: float = 10.0  # seconds per step; engines size their work by it, and never read the clock
    thorough: bool = False  # at least ten times the simulation
    jobs: int = 1  # threads that one simulation may use; no result depends on it
    content_with_support: bool = False  # what survives the long search gets no long search for a proof
    error_level: float = 1e-6  # the chance that sampling refutes a true claim


@dataclass(frozen=True)
class Counterexample:
    values: dict[str, str]  # every variable, exactly, in plain syntax; a law or the arms as text
    left: str  # the two sides of the relation that fails, with enough digits to tell them apart
    right: str
    confirmed_by: str  # "exact arithmetic", "interval arithmetic", "fresh samples at error level 1e-06"
    point: dict[str, Term] = field(default_factory=dict)  # the numbers among `values`, as terms
    replay: str | None = None  # a command that runs the experiment again


@dataclass(frozen=True)
class Repair:
    """A nearby claim that was checked and holds."""

    description: str  # "holds if T >= e"
    claim: Claim
    verdict: Verdict


class Outcome(StrEnum):
    CONFIRMED = "confirmed"
    INCONCLUSIVE = "inconclusive"
    VACUOUS = "vacuous"  # it could not have failed, so it is no support
    VIOLATED = "violated"


@dataclass(frozen=True)
class Trial:
    """One instance of a claim, simulated or computed, with the bound that it was held to."""

    values: dict[str, str]
    estimate: float
    low: float  # a confidence interval that is valid at any sample size
    high: float
    bound: float
    runs: int  # 0 where the value is exact
    outcome: Outcome


@dataclass(frozen=True)
class Support:
    extent: str  # what was searched, in a sentence
    trials: tuple[Trial, ...] = ()


class Void(Enum):
    """Why a claim may speak of nothing, so that neither a proof nor a search would show anything."""

    CONTRADICTION = auto()
    NO_MODEL = auto()  # nothing was found that meets its hypotheses, and on which it can be evaluated
    UNDEFINED = auto()  # its numbers meet its hypotheses only outside its domain


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    reason: str = ""  # one line; always given for `unknown`
    certificate: dict[str, Any] | None = None
    counterexample: Counterexample | None = None
    support: Support | None = None
    conditions: tuple[Term, ...] = ()  # what being defined adds to the hypotheses
    repairs: tuple[Repair, ...] = ()
    notes: tuple[str, ...] = ()
    void: Void | None = field(default=None, compare=False)  # for the judge; results show the reason


CONTRADICTORY = Finding(Verdict.UNKNOWN, "the hypotheses contradict each other", void=Void.CONTRADICTION)


def without_a_model(reason: str) -> Finding:
    return Finding(Verdict.UNKNOWN, reason, void=Void.NO_MODEL)
