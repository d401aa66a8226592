"""That a sum, a product or an integral has a value."""

from symbolic.kernel.calculus.limits import end_value, integrable_near
from symbolic.kernel.calculus.steps import (
    asked,
    between,
    defined,
    finite,
    in_range,
    is_infinite,
    new_variable,
    opened,
    ordered,
    pointwise,
    rewritten,
    whole,
)
from symbolic.kernel.rule import require, rule
from symbolic.kernel.signs import Context, context_of
from symbolic.terms import INFINITY, ZERO, Claim, Term, call, fresh, replace
from symbolic.terms.vocabulary import BINDERS, OTHER_VALUES

DISCONTINUOUS = frozenset({*BINDERS, *OTHER_VALUES, "floor", "ceil", "binomial"})


@rule("calculus")
def converges(goal: Claim) -> list[Claim]:
    """A range has a value if its body has one throughout, and is small enough near each open end."""
    require(goal.statement.head == "defined", "the goal must be that a term is defined")
    (binder,) = goal.statement.args
    require(binder.head in ("sum", "product", "integral", "max_over", "min_over"), f"{binder} has no range")
    index, context = fresh(binder.args[1].name, goal.free), context_of(goal.given)
    body, (low, high) = opened(binder, index), binder.args[2:]
    needs, inside = defined(low, high), defined(body)
    if binder.head == "integral":
        within = context_of((*goal.given, *in_range("integral", index, low, high)))
        require(_locally_bounded(body, index, within), f"{body} may be unbounded")
        needs += ordered(low, "le", high)
        ends = [(low, "right"), (high, "left")]
    else:
        finite(low, *[high] * (binder.head != "sum"))
        needs += [*whole(low), *ordered(low, "le", high)] if binder.head.endswith("_over") else []
        ends = [(high, "left")] * is_infinite(high)
    for end, side in ends:
        require(integrable_near(body, index, end, side, context), f"{binder} may diverge at {end}")
    return [*asked(goal, needs), *asked(goal, inside, in_range(binder.head, index, low, high))]


@rule("calculus")
def proper_integral(goal: Claim) -> list[Claim]:
    """An integrand that is continuous from one end to the other, in whichever order these come."""
    require(goal.statement.head == "defined", "the goal must be that a term is defined")
    (integral,) = goal.statement.args
    require(integral.head == "integral", f"{integral} is not an integral")
    x, (low, high) = fresh(integral.args[1].name, goal.free), integral.args[2:]
    finite(low, high)
    body = opened(integral, x)
    require(_locally_bounded(body, x, context_of(goal.given)), f"{body} may be unbounded")
    upwards, downwards = between(low, "le", x, high), between(high, "le", x, low)
    return [
        *asked(goal, defined(low, high)),
        *(c for way in (upwards, downwards) for c in asked(goal, defined(body), way)),
    ]


def _locally_bounded(term: Term, x: Term, context: Context) -> bool:
    """On each closed interval where it is defined. Jumps are harmless unless they are divided by."""
    if x.name not in term.free or term.head == "indicator":
        return True
    if term.head in ("add", "neg", "mul", "abs", "min", "max", "floor", "ceil", "exp"):
        return all(_locally_bounded(arg, x, context) for arg in term.args)
    if term.head == "div":
        return _locally_bounded(term.args[0], x, context) and _continuous(term.args[1], x, context)
    return _continuous(term, x, context)


def _continuous(term: Term, x: Term, context: Context) -> bool:
    if x.name not in term.free:
        return True
    if term.head == "pow" and x.name in term.args[1].free and not any(map(context.positive, term.args)):
        return False  # 0^u jumps at u = 0
    return term.head not in DISCONTINUOUS and all(_continuous(arg, x, context) for arg in term.args)


@rule("calculus", "The series {0} converges, as its terms alternate in sign and shrink to 0.")
def alternating(goal: Claim, series: Term, x: Term, size: Term, share: Term) -> list[Claim]:
    """Leibniz's test, for terms ±size(k). The sum is a share of its first term."""
    require(series.head == "sum" and series.args[3] == INFINITY, f"{series} is not a series")
    new_variable(goal, x, series)
    new_variable(goal, share, series)
    body, low = opened(series, x), series.args[2]
    finite(low)
    require(
        end_value(size, x, INFINITY, "left", context_of(goal.given)) == ZERO, "the terms do not tend to 0"
    )
    following, first = replace(body, {x: x + 1}), opened(series, low)
    each = [call("eq", call("abs", body), size), call("le", body * following, 0)]
    each.append(call("le", replace(size, {x: x + 1}), size))
    needs = asked(goal, [*defined(low), *whole(low)])
    needs += asked(goal, [*defined(body, size), *each], in_range("sum", x, low, INFINITY))
    if goal.statement == call("defined", series):
        return needs
    return [
        *needs,
        rewritten(goal, series, share * first).assuming(call("ge", share, 0), call("le", share, 1)),
    ]


@rule("calculus", "{0} converges.")
def has_value(goal: Claim, term: Term) -> list[Claim]:
    """Goals speak only of where they are defined. This shows that a proof is not empty for that reason."""
    pointwise(goal)  # a new hypothesis may change which sizes an O speaks of
    fact = call("defined", term)
    return [Claim(fact, tuple(h for h in goal.given if h != fact)), goal.assuming(fact)]
