"""Search for a proof, and have the kernel certify it."""

from threading import Event
from typing import Any

from flint import ctx

from symbolic.kernel.certificate import certify
from symbolic.kernel.ranges import BITS
from symbolic.search import Search
from symbolic.tactics.strategy import attack
from symbolic.terms import Claim

WORK = 7_000  # at an effort of 1: a few seconds

# Each round tries every tactic again with more work, so that an easy proof that is not the first one
# tried does not wait for hard ones to fail.
_ROUNDS = (500, 2_500, 12_000, 60_000, 300_000)


def prove(claim: Claim, effort: float = 1.0, *, until: Event | None = None) -> dict[str, Any] | None:
    """A certificate, or None if no proof was found. Contradictory hypotheses prove anything."""
    search = Search(attack, WORK * effort, until)
    with ctx.workprec(BITS):
        for work in _ROUNDS:
            search.limit, shortages = search.work + work, search.shortages
            if proof := search.prove(claim):
                return certify(claim, proof)
            if search.shortages == shortages or search.work >= search.budget:
                break
    return None
