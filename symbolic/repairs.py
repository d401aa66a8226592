"""Nearby claims that hold."""

from symbolic.evidence import Counterexample, Repair, Settings
from symbolic.terms import Claim


def mend(claim: Claim, counterexample: Counterexample, settings: Settings) -> tuple[Repair, ...]:
    return ()


def small_edit(claim: Claim, settings: Settings) -> Repair | None:
    return None
