"""Move terms to two sides, then take logarithms, exponentials or powers of both."""

from collections.abc import Iterator

from symbolic.kernel import polynomials as poly
from symbolic.kernel.polynomials import Form, Polynomial, to_term
from symbolic.kernel.rule import Proof
from symbolic.kernel.rules import algebra, logic
from symbolic.kernel.signs import context_of
from symbolic.search import Search, first_of, step
from symbolic.tactics.shapes import atoms, compared, core_of, gap_form
from symbolic.terms import Claim, call, num


def _sum_of(goal: Claim) -> Form:
    """The sum whose sign, or whose vanishing, the goal is about."""
    if goal.statement.head != "eq":
        return core_of(goal)
    sums = [base for base, exponent in poly.factors(gap_form(goal).powers) if exponent > 0]
    return poly.atom(sums[-1]) if sums else Form(1)


def exponential_sides(goal: Claim, search: Search) -> Iterator[tuple[Form, Form]]:
    """Ways to write the goal as `small <= large`, with an exponential as a factor of one side."""
    form = _sum_of(goal)
    groups = poly.collect(form, lambda base: base.head == "exp" and bool(base.free))
    if not 2 <= len(groups) <= 5:
        return
    for monomial in list(groups)[len(groups) == 2 :]:
        alone = poly.times(groups[monomial], Form(1, monomial))
        rest = poly.plus(form, poly.minus(alone))
        samples = search.samples(goal, to_term(form))
        sign = samples.sign(to_term(alone))
        if sign is None:
            sign = -(samples.sign(to_term(rest)) or 0)
        if sign:
            yield (poly.minus(rest), alone) if sign > 0 else (poly.minus(alone), rest)


def by_logarithms(goal: Claim, search: Search, *, may_split: bool = False) -> Proof | None:
    """For two sides that are products, where logarithms leave no exponential behind."""
    if len(poly.collect(_sum_of(goal), lambda base: base.head == "exp" and bool(base.free))) != 2:
        return None
    for small, large in exponential_sides(goal, search):
        signs = search.samples(goal, to_term(small)).signs(to_term(small))
        if -1 not in signs and 0 not in signs:
            return compared(goal, small, large, then=step(algebra.logarithms))(goal, search)
        if (may_split or -1 not in signs) and call("gt", to_term(small), 0) not in goal.given:
            return search.by(logic.cases, goal, call("gt", to_term(small), 0))
    return None


def by_logarithms_where_positive(goal: Claim, search: Search) -> Proof | None:
    return by_logarithms(goal, search, may_split=True)


def by_exponentials(goal: Claim, search: Search) -> Proof | None:
    """A sum of logarithms with a common coefficient is the logarithm of a product."""
    groups = poly.collect(_sum_of(goal), lambda base: base.head == "log")
    logs = {monomial: c for monomial, c in groups.items() if monomial}
    if not logs or len({c.powers for c in logs.values()}) > 1 or any(sum(e for _, e in m) != 1 for m in logs):
        return None
    shared = Form(1, next(iter(logs.values())).powers)
    if groups.get(poly.EMPTY, shared).powers != shared.powers or any(
        not -12 <= c.coefficient <= 12 for c in logs.values()
    ):
        return None
    sign = search.samples(goal, to_term(shared)).sign(to_term(shared))
    inner = poly.times(_sum_of(goal), poly.raised(shared, -1), Form(sign or 1))
    return compared(goal, Form(0), inner, then=step(algebra.exponentials))(goal, search)


def by_squaring(goal: Claim, search: Search) -> Proof | None:
    """Put a square root on one side, and square."""
    form, context = _sum_of(goal), context_of(goal.given)
    radicands = [
        base for base, e in atoms(form) if isinstance(base, Polynomial) and base.free and e.denominator == 2
    ]
    tactics = []
    singly = [{radicand} for radicand in sorted(set(radicands), key=poly.order, reverse=True)[:2]]
    for chosen in [set(radicands)] * (len(set(radicands)) > 1) + singly:
        groups = poly.collect(form, chosen.__contains__)
        if len(groups) != 2 or poly.EMPTY not in groups:
            continue
        rest = groups[poly.EMPTY]
        alone = poly.plus(form, poly.minus(rest))
        samples = search.samples(goal, to_term(form))
        for small, large in ((poly.minus(rest), alone), (poly.minus(alone), rest)):
            if samples.sign(to_term(large)) != 1:
                continue
            squared = compared(goal, small, large, then=step(algebra.powers, num(2)))
            if samples.sign(to_term(small)) is None and not context.nonnegative(to_term(small)):
                squared = step(logic.cases, call("ge", to_term(small), 0), then=[squared, None])
            tactics.append(squared)
    return first_of(goal, search, tactics)
