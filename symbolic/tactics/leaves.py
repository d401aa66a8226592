"""Tactics that close a goal outright: by signs, by z3, or by intervals."""

from flint import arb, ctx

from symbolic.kernel.enclosure import Enclosure
from symbolic.kernel.ranges import BITS
from symbolic.kernel.rule import Proof, Rejected
from symbolic.kernel.rules import algebra, bisection, polynomial
from symbolic.kernel.rules.bisection import Box
from symbolic.search import Search, Tactic
from symbolic.terms import Claim, Term, num, word

_RESOURCES_PER_WORK = 2_500
_MOST_HALVINGS = 45  # of one side


def by_z3(most_work: float) -> Tactic:
    def tactic(goal: Claim, search: Search) -> Proof | None:
        whole = not goal.heads.isdisjoint({"integer", "floor", "ceil"})
        for over in ("reals", "integers") if whole else ("reals",):
            work = min(most_work if over == "reals" else most_work / 4, search.left)
            search.shortages += work < most_work / 4
            if work <= 0 or (over == "reals" and goal.statement.head == "integer"):
                continue
            try:
                script = polynomial.Script(goal, integers=over == "integers")
            except Rejected:
                return None
            resources = int(work * _RESOURCES_PER_WORK) + 1
            closed, used = polynomial.is_unsatisfiable(script, resources, seconds=0.25 + work / 600)
            search.spend(6 + used / _RESOURCES_PER_WORK * (1 if used < resources else 3))
            if closed:
                return Proof(polynomial.polynomial, (word(over),))
        return None

    return tactic


def closing(goal: Claim, search: Search) -> Proof | None:
    """For what should be immediate."""
    return search.by(algebra.signs, goal) or by_z3(60)(goal, search)


def by_bisection(most_boxes: int) -> Tactic:
    def tactic(goal: Claim, search: Search) -> Proof | None:
        cost = (1 + len(goal.statement.free)) * (0.05 + goal.statement.size / 250)
        marks: list[str] = []
        with ctx.workprec(BITS):
            pending: list[tuple[Box, dict[Term, int]]] = [(bisection.whole_box(goal), {})]
            while pending:
                if len(marks) > 2 * most_boxes or not search.spend(cost):
                    return None
                box, halvings = pending.pop()
                if bisection.settles(goal, box):
                    marks.append(".")
                    continue
                x = _side_to_halve(goal, box, halvings) if 0 < len(box) < 10 else None
                if x is None or halvings.get(x, 0) > min(_MOST_HALVINGS, most_boxes // 2):
                    return None
                marks.append(str(list(box).index(x)))
                deeper = {**halvings, x: halvings.get(x, 0) + 1}
                pending += [(half, deeper) for half in reversed(bisection.halves(box, x))]
        return Proof(bisection.bisect, (word("".join(marks)), num(marks.count("."))))

    return tactic


def _side_to_halve(goal: Claim, box: Box, halvings: dict[Term, int]) -> Term:
    """The one whose width alone blurs the gap most; but none is left far behind the others."""
    if len(box) == 1:
        return next(iter(box))
    centre = {x: (s := bisection.halves(box, x)[1][x])._replace(high=s.low, high_open=False) for x in box}
    least = min(halvings.get(x, 0) for x in box)

    def blur(x: Term) -> tuple[float, int]:
        values = Enclosure({**centre, x: box[x]})(algebra.gap(goal.statement))
        return float(arb(values.high - values.low).mid()) if values.is_bounded else float(
            "inf"
        ), -halvings.get(x, 0)

    return max((x for x in box if halvings.get(x, 0) < least + 6), key=blur)
