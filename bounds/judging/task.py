"""What a worker is asked about one step, and what it answers. Neither knows of files or lines."""

from __future__ import annotations

from dataclasses import dataclass
from math import inf
from typing import Any

from bounds.reading.derivation.model import Caveat, Reach, Role
from symbolic.evidence import Counterexample, Finding, Settings
from symbolic.terms import Claim, Term

LONGEST_SMALL_PROOF = 8  # applications of a rule or a lemma


@dataclass(frozen=True)
class Unread:
    """Something that was not understood, and bears on the step's symbols."""

    words: str
    reach: Reach
    stems: tuple[str, ...] = ()  # given only for a description of a symbol's sort


@dataclass(frozen=True)
class Earlier:
    """The earlier steps that bear on a step, by how far they can be trusted."""

    proved: tuple[Term, ...] = ()
    unproved: tuple[Term, ...] = ()
    mistaken: tuple[Term, ...] = ()
    previous: Term | None = None  # the line just above, which this one may be a rearrangement of
    chosen: tuple[Term, ...] = ()  # definitions of symbols that these steps have and the step lacks
    lapsed: tuple[Term, ...] = ()  # definitions in an earlier part, of symbols that the step has
    is_open: bool = False  # on its own the step was neither proved nor seen to fail
    is_accused: bool = False  # on its own it was refuted or suspect

    def __bool__(self) -> bool:
        return bool(self.proved or self.unproved or self.mistaken or self.lapsed)


@dataclass(frozen=True)
class Task:
    """All that a verdict depends on. Equal tasks have equal reprs and equal judgements."""

    readings: tuple[Term, ...]
    settings: Settings
    is_clear: bool = True  # the first reading is by far the likeliest
    role: Role = Role.STEP
    premise: Term | None = None
    given: tuple[Term, ...] = ()
    supposed: tuple[Term, ...] = ()  # those of them that are relations, and that the text itself states
    definitions: tuple[Term, ...] = ()
    meanings: tuple[Caveat, ...] = ()  # the text's own definitions of notation that it uses, such as Var
    points: tuple[tuple[Term, str], ...] = ()  # hypotheses, each with a letter that is one value in it
    reals: tuple[str, ...] = ()  # symbols that the text calls real numbers
    conventions: tuple[Term, ...] = ()  # from the settings; they replace the usual ones for their symbols
    unread: tuple[Unread, ...] = ()
    reasons: tuple[str, ...] = ()  # what the words beside it grant, such as "independent"
    denies_independence: bool = False
    decimals: tuple[str, ...] = ()
    reported: tuple[Term, ...] = ()  # the numbers that earlier lines came to by rounding
    says_log: bool = False  # it has `log`, not `ln`, so the base might be 2 or 10
    has_a_bare_law: bool = False  # such as Exp(2), with no word on what the 2 is
    in_chain: bool = False  # it is one link of several
    continues: bool = False  # it is not the first of them
    cited: bool = False
    refers: bool = False  # to an earlier formula or theorem
    vague: str = ""  # why a failure would show nothing
    is_only_short: bool = False  # that is only that a hypothesis was left out, so a success counts
    literal: bool = False  # a directive states the verdict to expect, so only stated ranges count
    expects_no_proof: bool = False  # that verdict is `supported` or `refuted`
    needs_proof: bool = False  # its premise is a guess, so a failure would show nothing
    goal: Claim | None = None  # of the problem that it answers
    earlier: Earlier = Earlier()


@dataclass(frozen=True)
class Judgement:
    finding: Finding
    is_backward: bool = False  # the claim was that the line implies its premise
    stands_alone: bool = False  # it was taken for a line under a requirement, but is true by itself
    implied: tuple[Term, ...] = ()  # what the notation says, such as that the n of a sum is an integer
    conventions: tuple[Term, ...] = ()  # those that the verdict used
    needs: tuple[Term, ...] = ()
    failure: Counterexample | None = None  # of a conditional step that no natural hypothesis saves
    quiet: bool = False  # it holds by convention
    facts: tuple[Term, ...] = ()  # the earlier steps that it used
    follows: bool = False  # it is proved from those steps


def proof_size(certificate: dict[str, Any] | None) -> float:
    """Also of a certificate that grading has cut down to its size. Without one, it is infinite."""
    if not certificate:
        return inf
    parts = certificate.get("certificates", [certificate])
    return certificate.get("size") or sum(len(part["steps"]) for part in parts)
