"""Identities that reshape a sum, a product or an integral."""

from symbolic.kernel.calculus.steps import (
    asked,
    between,
    defined,
    finite,
    in_range,
    is_infinite,
    moved,
    new_variable,
    opened,
    ordered,
    rewritten,
    whole,
)
from symbolic.kernel.rule import require, rule
from symbolic.kernel.signs import context_of
from symbolic.terms import ONE, ZERO, Claim, Term, call, fresh, product, total

ADDED = ("sum", "product", "integral")
MOST_TERMS = 200


def _parts(binder: Term, heads: tuple[str, ...]) -> tuple[Term, ...]:
    require(binder.head in heads, f"{binder} is not a {' or '.join(heads)}")
    return binder.args


@rule("calculus", "Split {0} at {1}.")
def split_range(goal: Claim, binder: Term, middle: Term) -> list[Claim]:
    body, index, low, high = _parts(binder, ADDED)
    finite(middle)
    if binder.head == "integral":
        after, needs = middle, between(low, "le", middle, high)
    else:
        finite(low, *[high] * (binder.head == "product"))
        after, needs = moved(middle, 1), [*whole(middle), *between(low - 1, "le", middle, high)]
    first, second = call(binder.head, body, index, low, middle), call(binder.head, body, index, after, high)
    joined = first * second if binder.head == "product" else first + second
    return [*asked(goal, [*defined(middle), *needs]), rewritten(goal, binder, joined)]


@rule("calculus")
def write_out(goal: Claim, binder: Term, count: Term) -> list[Claim]:
    low, high = _parts(binder, ("sum", "product", "max_over", "min_over"))[2:]
    finite(low, high)
    require(count.head == "num" and count.value in range(MOST_TERMS + 1), f"{count} is not a small count")
    terms = [opened(binder, low + j if j else low) for j in range(int(count.value))]
    require(terms or binder.head in ADDED, "an empty range has no extreme")
    joined = {"sum": total, "product": product}.get(binder.head, lambda each: call(binder.head[:3], *each))
    return [
        *asked(goal, [*whole(low), call("eq", high - low + 1, count)]),
        rewritten(goal, binder, joined(terms)),
    ]


@rule("calculus", "The range of {0} is empty.")
def empty_range(goal: Claim, binder: Term) -> list[Claim]:
    low, high = _parts(binder, ADDED)[2:]
    finite(low, high)
    need = call("eq" if binder.head == "integral" else "lt", high, low)
    return [goal.asking(need), rewritten(goal, binder, ONE if binder.head == "product" else ZERO)]


@rule("calculus")
def reverse_integral(goal: Claim, integral: Term) -> list[Claim]:
    body, x, low, high = _parts(integral, ("integral",))
    return [rewritten(goal, integral, -call("integral", body, x, high, low))]


@rule("calculus")
def same_range(goal: Claim, old: Term, new: Term) -> list[Claim]:
    """Replace the ends by equal or rounded ones, and the body by one that is equal throughout the range."""
    _parts(old, (*ADDED, "max_over", "min_over"))
    require(new.head == old.head, "the two must be of one kind")
    needs = []
    for before, after, inwards in zip(old.args[2:], new.args[2:], ("ceil", "floor"), strict=True):
        finite(*[before, after] * (after != before))
        if after != before and (after != call(inwards, before) or old.head == "integral"):
            needs += [*defined(after), call("eq", before, after)]
    index = fresh(old.args[1].name, goal.free | old.free | new.free)
    first, second = opened(old, index), opened(new, index)
    inside = [] if first == second else [*defined(second), call("eq", first, second)]
    if inside and old.head == "integral":
        needs += ordered(old.args[2], "le", old.args[3])
    facts = [*in_range(old.head, index, *old.args[2:]), *defined(first)]
    return [*asked(goal, needs), *asked(goal, inside, facts), rewritten(goal, old, new)]


@rule("calculus", "In {0}, substitute {1} for the variable.")
def reindex(goal: Claim, binder: Term, image: Term, slope: Term, offset: Term) -> list[Claim]:
    """The variable becomes image = slope*variable + offset, with a slope of ±1 unless it is an integral."""
    _, index, low, high = _parts(binder, ADDED)
    require(index.name not in binder.free | slope.free | offset.free, f"{index} is taken")
    require(image == slope * index + offset, "the image is not as stated")
    finite(slope, offset)
    context = context_of(goal.given)
    rising = context.positive(slope)
    require(rising or context.positive(-slope), f"the sign of {slope} is not known")
    ends = [
        (end if rising else _opposite(end))
        if is_infinite(end)
        else context.algebra.simplify((end - offset) / slope)
        for end in ((low, high) if rising else (high, low))
    ]
    body, needs = opened(binder, image), defined(slope, offset)
    if binder.head == "integral":
        body = body * (slope if rising else -slope)
    else:
        require(slope == ONE or (slope == -ONE and not is_infinite(high)), "a series cannot be reordered")
        needs += whole(offset)
    return [*asked(goal, needs), rewritten(goal, binder, call(binder.head, body, index, *ends))]


def _opposite(end: Term) -> Term:
    return end.args[0] if end.head == "neg" else -end


@rule("calculus", "Exchange the order of summation in {0}.")
def exchange_sums(goal: Claim, outer: Term, i: Term, j: Term) -> list[Claim]:
    """Over a finite rectangle, or over the triangle low <= j <= i <= high or its mirror image."""
    low, high = _parts(outer, ("sum",))[2:]
    new_variable(goal, i, outer, j)
    new_variable(goal, j, outer, i)
    inner = opened(outer, i)
    start, end = _parts(inner, ("sum",))[2:]
    finite(low, high, start, end)
    if (start, end) in ((low, i), (i, high)):
        ranges = ((j, high) if end == i else (low, j)), (low, high)
    else:
        require(i.name not in start.free | end.free, "the inner range depends on the outer index")
        ranges = (low, high), (start, end)
    exchanged = call("sum", call("sum", opened(inner, j), i, *ranges[0]), j, *ranges[1])
    return [*asked(goal, [*defined(*ranges[1]), *whole(*ranges[1])]), rewritten(goal, outer, exchanged)]


@rule("calculus", "Write {0} as the exponential of a sum of logarithms.")
def product_as_sum(goal: Claim, binder: Term) -> list[Claim]:
    body, index, low, high = _parts(binder, ("product",))
    finite(low, high)
    k = fresh(index.name, goal.free | binder.free)
    factor = opened(binder, k)
    positive = asked(goal, [call("gt", factor, 0)], [*in_range("product", k, low, high), *defined(factor)])
    return [*positive, rewritten(goal, binder, call("exp", call("sum", call("log", body), index, low, high)))]
