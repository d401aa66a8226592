"""Cover the domain with boxes, and settle each by intervals."""

from flint import arb, ctx

from symbolic.kernel.enclosure import Enclosure
from symbolic.kernel.intervals import Interval
from symbolic.kernel.ranges import BITS
from symbolic.kernel.rule import require, rule
from symbolic.kernel.rules.algebra import gap, sides
from symbolic.kernel.signs import SIGNS_OF, context_of, signs_in
from symbolic.kernel.taylor import lower_bound
from symbolic.terms import Claim, Term, var

Box = dict[Term, Interval]


def whole_box(goal: Claim) -> Box:
    return {var(name): context_of(goal.given).range(var(name)) for name in sorted(goal.statement.free)}


def halves(box: Box, x: Term) -> tuple[Box, Box]:
    side = box[x]
    cut = _cut(side.low, side.high).mid()
    return {**box, x: side._replace(high=cut, high_open=False)}, {
        **box,
        x: side._replace(low=cut, low_open=False),
    }


def _cut(low: arb, high: arb) -> arb:
    """The middle; of the magnitudes, where the ends are far apart. Any cut at all would be sound."""
    if high <= 0:
        return -_cut(-high, -low) if low < 0 else arb(0)
    if not (low.is_finite() and high.is_finite()):
        return arb(0) if low < 0 else 2 * low + 1 + low * low / 16
    return (low * high).sqrt() if low > 0 and high > 64 * low else (low + high) / 2


def settles(goal: Claim, box: Box) -> bool:
    """Whether the statement holds on all of the box, or a hypothesis on none of it."""
    head, f = sides(goal.statement)[0], gap(goal.statement)
    require(head in ("le", "lt"), "it is not an inequality")
    enclose = Enclosure(box)
    values = enclose(f)
    if values.is_positive or (head == "le" and values.low >= 0):
        return True
    for h in goal.given:
        binds = h.head in SIGNS_OF and sum(arg.size for arg in h.args) + len(h.free) > 3
        if binds and signs_in(enclose(h.args[0] - h.args[1])).isdisjoint(SIGNS_OF[h.head]):
            return True
    return any(side.is_empty for side in box.values()) or bool(lower_bound(f, box) > 0)


@rule("core", "Interval arithmetic settles it (boxes: {1}).")
def bisect(goal: Claim, splits: Term, count: Term) -> list[Claim]:
    """`splits` lists the tree of boxes, parents first: the position of the variable to halve, or "."."""
    require(count.value == splits.name.count("."), "the boxes are miscounted")
    with ctx.workprec(BITS):
        pending = [whole_box(goal)]
        for mark in splits.name:
            require(pending, "there are splits left over")
            box = pending.pop()
            if mark == ".":
                require(settles(goal, box), "intervals do not settle a box")
            else:
                pending += reversed(halves(box, list(box)[int(mark)]))
    require(not pending, "some boxes are left over")
    return []
