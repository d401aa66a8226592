"""Bound exp, log and their kin by simpler functions. Each bound is proved anew, once, in general."""

from collections.abc import Iterator
from dataclasses import dataclass

from symbolic.kernel.rule import Proof
from symbolic.kernel.rules import logic
from symbolic.kernel.rules.algebra import gap
from symbolic.kernel.signs import SIGNS_OF
from symbolic.search import Search, Tactic, by_search, first_of, step
from symbolic.tactics.leaves import by_z3
from symbolic.terms import TRUE, Claim, Term, call, replace, subterms, var

T = var("t")
_MOST_TRIES = 4


@dataclass(frozen=True)
class Bound:
    """`head(t)` is at most or at least `bound`, where t meets the condition."""

    head: str
    relation: str
    bound: Term
    condition: Term = TRUE

    def at(self, argument: Term) -> Term:
        return call(self.relation, call(self.head, argument), replace(self.bound, {T: argument}))

    def used_at(self, argument: Term, then: Tactic) -> Tactic:
        general = step(logic.instance, self.condition, self.at(T), T, argument)
        return step(logic.have, self.at(argument), then=[general, then])


_POSITIVE, _NONNEGATIVE = call("gt", T, 0), call("ge", T, 0)
TANGENTS = (
    Bound("exp", "ge", 1 + T),
    Bound("exp", "le", 1 / (1 - T), call("lt", T, 1)),
    Bound("log", "le", T - 1, _POSITIVE),
    Bound("log", "ge", 1 - 1 / T, _POSITIVE),
)
BOUNDS = (
    *TANGENTS,
    Bound("exp", "ge", 1 + T + T**2 / 2, _NONNEGATIVE),
    Bound("exp", "le", 1 + T + T**2 / 2, call("le", T, 0)),
    Bound("exp", "ge", 1 + T + T**2 / 2 + T**3 / 6),
    Bound("exp", "le", 1 + T + T**2, call("le", T, 1)),
    Bound("log", "le", 2 * (call("sqrt", T) - 1), _POSITIVE),
    Bound("log", "ge", 2 * (1 - 1 / call("sqrt", T)), _POSITIVE),
    Bound("log", "ge", 2 * (T - 1) / (T + 1), call("ge", T, 1)),
    Bound("log", "le", (T - 1) / call("sqrt", T), call("ge", T, 1)),
    Bound("log", "le", T / call("exp", 1), _POSITIVE),
    Bound("cosh", "le", call("exp", T**2 / 2)),
    Bound("sinh", "ge", T, _NONNEGATIVE),
    Bound("tanh", "le", T, _NONNEGATIVE),
    Bound("atan", "le", T, _NONNEGATIVE),
    Bound("sin", "le", T, _NONNEGATIVE),
    Bound("sin", "ge", T - T**3 / 6, _NONNEGATIVE),
    Bound("cos", "ge", 1 - T**2 / 2),
    Bound("cos", "le", 1 - T**2 / 2 + T**4 / 24),
    Bound("Phi", "ge", 1 - call("exp", -(T**2) / 2) / 2, _NONNEGATIVE),
    Bound("Phi", "le", call("exp", -(T**2) / 2) / 2, call("le", T, 0)),
)


def _uses(
    goal: Claim, search: Search, bounds: tuple[Bound, ...], within: list[Term]
) -> Iterator[tuple[Bound, Term]]:
    parts = dict.fromkeys(part for condition in within for part in subterms(condition) if part.free)
    for bound in bounds:
        for part in parts:
            if part.head == bound.head and search.plausible(
                goal.asking(replace(bound.condition, {T: part.args[0]}))
            ):
                yield bound, part.args[0]


def by_tangents(goal: Claim, search: Search) -> Proof | None:
    """Give z3 the tangent lines of every exp and log at once."""
    relations = [c for c in (goal.statement, *goal.given) if c.head in SIGNS_OF]
    uses = list(_uses(goal, search, TANGENTS, relations))[:8]
    leaf = by_z3(80)
    if not uses or not leaf(goal.assuming(*[bound.at(argument) for bound, argument in uses]), search):
        return None
    for use in list(uses):  # keep the proof short
        fewer = [other for other in uses if other != use]
        if leaf(goal.assuming(*[bound.at(argument) for bound, argument in fewer]), search):
            uses = fewer
    for bound, argument in reversed(uses):
        leaf = bound.used_at(argument, leaf)
    return leaf(goal, search)


def by_a_bound(goal: Claim, search: Search) -> Proof | None:
    """Replace one function by a bound on it, if the goal can afford that."""
    tactics = []
    for bound, argument in _uses(goal, search, BOUNDS, [goal.statement]):
        old, new = bound.at(argument).args
        harder = replace(goal.statement, {old: new})
        loss = gap(goal.statement) - gap(harder)
        samples = search.samples(goal, loss)
        if None not in samples.signs(loss) and samples.sign(loss) == 1 and samples.allow(harder):
            weaker = bound.used_at(argument, by_z3(60))
            follows = step(
                logic.have, call("le", gap(harder), gap(goal.statement)), then=[_or_search(weaker), by_z3(60)]
            )
            tactics.append(step(logic.have, harder, then=[follows]))
        if len(tactics) == _MOST_TRIES or not search.spend(0):
            break
    return first_of(goal, search, tactics)


def _or_search(tactic: Tactic) -> Tactic:
    return lambda goal, search: first_of(goal, search, [tactic, by_search])
