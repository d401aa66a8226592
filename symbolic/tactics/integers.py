"""Use the gaps between integers, where the goal is false or hard for the reals between them."""

from symbolic.kernel import intervals as iv
from symbolic.kernel.rule import Proof
from symbolic.kernel.rules import algebra, logic
from symbolic.kernel.signs import context_of
from symbolic.samples import fraction
from symbolic.search import Search, step
from symbolic.terms import Claim, Term, call, var

_MOST_CASES = 40


def _integers(goal: Claim) -> list[Term]:
    return [var(name) for name in sorted(goal.statement.free) if call("integer", var(name)) in goal.given]


def relaxed(goal: Claim) -> Claim:
    return Claim(goal.statement, tuple(h for h in goal.given if h.head != "integer"))


def by_small_cases(goal: Claim, search: Search) -> Proof | None:
    """Take the least value of an integer apart from the rest."""
    for n in _integers(goal):
        values = iv.integers_in(context_of(goal.given).range(n))
        few = values.is_bounded and values.high - values.low < _MOST_CASES
        if few or (abs(values.low) < _MOST_CASES and not search.plausible(relaxed(goal))):
            least = fraction(values.low)
            rest = step(logic.have, call("ge", n, least + 1))
            return search.by(logic.cases, goal, call("le", n, least), then=[None, rest])
    return None


def by_closing_gaps(goal: Claim, search: Search) -> Proof | None:
    """Between integers, a < b means a + 1 <= b."""
    context = context_of(goal.given)
    for h in goal.given:
        if h.head in ("lt", "gt") and h.free & goal.statement.free and all(map(context.integer, h.args)):
            small, large = h.args if h.head == "lt" else h.args[::-1]
            closed = call("le", small, large - 1) if small.head == "var" else call("le", small + 1, large)
            if closed not in goal.given:
                return search.by(logic.have, goal, closed, then=[step(algebra.next_integer), None])
    return None
