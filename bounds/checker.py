"""Join the engines: hand a claim to the one that can examine it. This runs inside a worker."""

from symbolic.evidence import Finding, Settings
from symbolic.terms import Claim


def examine(claim: Claim, settings: Settings, *, repairs: bool = True) -> Finding:
    """Raises InputError for a claim that makes no sense. Each engine is imported when first needed."""
    if claim.is_about_bandits:
        from empirical import bandits

        return bandits.examine(claim, settings)
    if claim.is_about_chance:
        from empirical import chance

        return chance.examine(claim, settings, repairs=repairs)
    from symbolic.decide import decide

    return decide(claim, settings, repairs=repairs)
