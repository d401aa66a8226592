"""That a sum of sums, or an integral of integrals, has a value."""

from symbolic.kernel.calculus.steps import asked, defined, in_range, opened, ordered
from symbolic.kernel.rule import require, rule
from symbolic.terms import Claim, Term, call, fresh


@rule("calculus")
def converges_alike(goal: Claim, other: Term) -> list[Claim]:
    """A range has a value if another has one, whose body is equal throughout."""
    require(goal.statement.head == "defined", "the goal must be that a term is defined")
    (binder,) = goal.statement.args
    require(binder.head in ("sum", "integral") and other.head == binder.head, "the two must be of one kind")
    low, high = binder.args[2:]
    require(other.args[2:] == (low, high), "the ranges differ")
    index = fresh(binder.args[1].name, goal.free | other.free)
    first, second = opened(binder, index), opened(other, index)
    needs = [*defined(low, high), *(ordered(low, "le", high) if binder.head == "integral" else [])]
    inside = [*defined(first, second), call("eq", first, second)]
    return [
        *asked(goal, [*needs, call("defined", other)]),
        *asked(goal, inside, in_range(binder.head, index, low, high)),
    ]
