"""Join the engines: hand a claim to the one that can examine it. This runs inside a worker."""

from decimal import Decimal
from typing import Any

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


def first_look(claim: Claim, settings: Settings) -> Finding:
    """Leaves out the repairs of a real-variable claim, which `symbolic.repairs` can find afterwards."""
    return examine(claim, settings, repairs=claim.is_about_chance)


def sharpen(claim: Claim, name: str, settings: Settings) -> dict[str, Any]:
    """The sharpest value of a constant, as `bounds best --json` prints it."""
    if claim.is_about_bandits:
        from empirical import bandits

        guess = bandits.best(claim, name, settings)
        return {
            "value": f"{guess.estimate:.4g}",
            "lower": str(guess.lower),
            "upper": str(guess.upper),
            "certified": False,
            "holds_above": guess.holds_above,
            "where": guess.values,
            "note": guess.note,
        }
    from symbolic.best import best

    found = best(claim, name, settings)
    return {
        "value": f"{(Decimal(found.lower) + Decimal(found.upper)) / 2:.11g}",
        "lower": found.lower,
        "upper": found.upper,
        "certified": found.lower_certified and found.upper_certified,
        "holds_above": found.holds_above,
        "where": found.where,
        "note": found.reason,
    }
