"""Search for a proof, and have the kernel certify it."""

from collections.abc import Sequence
from contextlib import suppress
from threading import Event
from typing import Any, NamedTuple

from flint import ctx

from symbolic import library
from symbolic.kernel.certificate import certify
from symbolic.kernel.ranges import BITS
from symbolic.kernel.rule import Proof, Rejected
from symbolic.kernel.rules.logic import have
from symbolic.search import Search
from symbolic.tactics.strategy import attack
from symbolic.tactics.subjects import by_subject
from symbolic.tactics.typed.arithmetic import by_arithmetic
from symbolic.tactics.typed.prover import Prover
from symbolic.tactics.typed.shapes import is_comparison, oriented
from symbolic.terms import FALSE, TRUE, Claim, SortError, Term, call, conjuncts

WORK = 7_000  # at an effort of 1: a few seconds
_CITING = 0.12  # the effort to see that a theorem is in the library
_LEAST_WORK = 30
_ARITHMETIC_WORK = 100


class Vacuous(Exception):
    """The claim was proved, and so was its opposite."""


def prove(
    claim: Claim, effort: float = 1.0, *, until: Event | None = None, has_model: bool = True
) -> dict[str, Any] | None:
    """A certificate, or None if no proof was found. Contradictory hypotheses prove anything.

    So if no model of them is known, the opposite gets the same search, which spells them out for the same
    members and would meet the same absurdity as soon. Raises Vacuous if it does.
    """
    search = Search(attack, WORK * effort, until)
    if not (proof := by_subject(claim, search)):
        return None
    if not has_model:
        again = Search(attack, WORK * effort)
        again.budget = 1.5 * search.work + _LEAST_WORK
        if by_subject(claim.asking(_opposite(claim.statement)), again):
            raise Vacuous
    return certify(claim, proof)


def _opposite(statement: Term) -> Term:
    """By a margin, since a strict inequality is harder to prove term by term."""
    first = [*conjuncts(statement), TRUE][0]
    if not is_comparison(first) or "oo" in (side.head for side in first.args):
        return FALSE
    small, large = oriented(first).args
    return call("le", large + 1, small)


def follows_by_arithmetic(claim: Claim) -> bool:
    """With each mean and sum as a number. It takes no search."""
    search = Search(attack, _ARITHMETIC_WORK)
    with ctx.workprec(BITS), suppress(Rejected, SortError):
        return by_arithmetic(claim, Prover(search, lambda *_: None)) is not None
    return False


def find_proof(claim: Claim, effort: float, lemmas: Sequence[library.Lemma]) -> Proof | None:
    return by_subject(claim, Search(attack, WORK * effort, lemmas=lemmas))


class Step(NamedTuple):
    claim: Claim
    proof: Proof


class Argument:
    """Facts that are proved in turn under the same hypotheses, each from those before it."""

    def __init__(self, base: Claim, effort: float, lemmas: Sequence[library.Lemma]) -> None:
        self._base, self._effort, self._lemmas = base, effort, lemmas
        self._facts: list[tuple[Term, Proof, Proof]] = []  # with the proofs that it is defined, and true

    def add(self, fact: Term) -> Step | None:
        """Later steps may use it only if it is defined throughout, or its domain would be granted to them."""
        claim = self._base.asking(fact).assuming(*[known for known, _, _ in self._facts])
        if not (proof := self._proof(claim)):
            return None
        if defined := self._proof(claim.asking(call("defined", fact)), share=0.25):
            self._facts.append((fact, defined, proof))
        return Step(claim, proof)

    def conclude(self, theorem: Term) -> Step | None:
        """Its proof from the first hypotheses alone, which holds those of the earlier facts."""
        alone, earlier = self._base.asking(theorem), list(self._facts)
        if earlier and (proof := find_proof(alone, _CITING, self._lemmas)):
            return Step(alone, proof)
        if not (last := self.add(theorem)):
            return None
        whole = last.proof
        for fact, defined, shown in reversed(earlier):
            whole = Proof(have, (fact,), (defined, shown, whole))
        return Step(alone, whole)

    def _proof(self, claim: Claim, share: float = 1) -> Proof | None:
        return find_proof(claim, share * self._effort, self._lemmas)
