"""What a rule is. It turns a goal into subgoals such that, if they all hold, so does the goal."""

from collections.abc import Callable
from dataclasses import dataclass

from symbolic.terms import Claim, Term


class Rejected(Exception):
    """A rule does not apply, or a certificate is not a proof. The message says why."""


def require(condition: object, reason: str) -> None:
    if not condition:
        raise Rejected(reason)


@dataclass(frozen=True)
class Rule:
    name: str
    rule_set: str
    telling: str
    allows_chance: bool
    reduce: Callable[..., list[Claim]]

    def __call__(self, goal: Claim, *args: Term) -> list[Claim]:
        # E[X] mentions X but is no function of its value, which the rules of real analysis would assume.
        require(self.allows_chance or not goal.is_about_chance, f"{self.name} is for real variables only")
        return self.reduce(goal, *args)


RULES: dict[str, Rule] = {}


def rule(
    rule_set: str, telling: str = "", *, allows_chance: bool = False
) -> Callable[[Callable[..., list[Claim]]], Rule]:
    """Register `def name(goal, *terms) -> subgoals`. Certificates store the name and the terms.

    `telling` is the step as a report tells it, with `{0}`, `{1}` for the terms; bookkeeping has none.
    """

    def register(reduce: Callable[..., list[Claim]]) -> Rule:
        if reduce.__name__ in RULES:
            raise ValueError(f"there are two rules named {reduce.__name__}")
        RULES[reduce.__name__] = Rule(reduce.__name__, rule_set, telling, allows_chance, reduce)
        return RULES[reduce.__name__]

    return register


@dataclass(frozen=True)
class Proof:
    """A rule, its arguments, and a proof of each subgoal. It means nothing until it is replayed."""

    rule: Rule
    args: tuple[Term, ...] = ()
    children: tuple["Proof", ...] = ()
