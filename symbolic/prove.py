"""Search for a proof, and have the kernel certify it."""

from typing import Any

from flint import ctx

from symbolic.kernel.certificate import certify
from symbolic.kernel.ranges import BITS
from symbolic.search import Search
from symbolic.tactics.strategy import attack
from symbolic.terms import Claim

WORK = 4_000  # at an effort of 1: a few seconds

# An easy proof that is not the first one tried should not wait for the hard ones to fail.
_ROUNDS = (0.15, 1.0)


def prove(claim: Claim, effort: float = 1.0) -> dict[str, Any] | None:
    """A certificate, or None if no proof was found. Contradictory hypotheses prove anything."""
    search = Search(attack, 0)
    with ctx.workprec(BITS):
        for share in _ROUNDS:
            search.limit, shortages = WORK * effort * share, search.shortages
            if proof := search.prove(claim):
                return certify(claim, proof)
            if search.shortages == shortages:
                break
    return None
