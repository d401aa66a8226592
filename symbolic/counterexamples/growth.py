"""Counterexamples to f = O(g) and to f ~ g. No single point refutes these, so the prover has to."""

from symbolic.evidence import Counterexample
from symbolic.terms import Claim


def is_about_growth(claim: Claim) -> bool:
    return not claim.statement.heads.isdisjoint(("big_o", "asymptotic", "limit"))


def refute_growth(claim: Claim) -> tuple[Counterexample, str] | None:
    return None
