"""Functions with the same sign as a goal's gap, ranked by how much simpler their derivatives are.

Dividing by the coefficient of a logarithm leaves it alone, so that differentiating removes it; dividing
by a term of an exponential sum makes that term a constant, so that differentiating removes it too.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from symbolic.kernel import polynomials as poly
from symbolic.kernel.derivative import derivative
from symbolic.kernel.polynomials import Form, to_term
from symbolic.kernel.rule import Rejected
from symbolic.kernel.signs import Context, context_of
from symbolic.search import Search
from symbolic.tactics.roots import roots
from symbolic.tactics.shapes import TRANSCENDENTAL, atoms, core_of, doubtful, gap_form, quotient
from symbolic.tactics.sides import exponential_sides
from symbolic.terms import Claim, Term, call, var

_MOST_SIZE = 900


@dataclass(frozen=True)
class View:
    x: Term
    function: Form
    slope: Form
    divisor: Form  # what must not vanish for the function to exist
    logs_of: tuple[Form, Form] | None  # the two sides, if the function is the difference of their logarithms
    cost: float


def views(goal: Claim, search: Search) -> list[View]:
    if (views, goal) not in search.notes:
        search.notes[views, goal] = _ranked(goal, search)
    return list(search.notes[views, goal])


def _ranked(goal: Claim, search: Search) -> list[View]:
    context = context_of(goal.given)
    found: dict[tuple[Term, Form], View] = {}
    for x in map(var, sorted(to_term(core_of(goal)).free)):
        for function, divisor, logs_of in _functions(goal, x, search):
            if (x, function) in found:
                continue
            search.spend(0.5 + to_term(function).size / 25)
            try:
                slope = context.algebra.form(derivative(to_term(function), x))
            except Rejected:
                continue
            if to_term(slope).size < _MOST_SIZE:
                samples = search.samples(goal, to_term(slope))
                cost = _difficulty(slope, x, context) + 0.3 * len(divisor.powers)
                if samples.sign(to_term(divisor)) is None:
                    cost += 10
                if samples.sign(to_term(slope)) is None:
                    cost += _cost_of_splitting(slope, x, context)
                found[x, function] = View(x, function, slope, divisor, logs_of, cost)
    return sorted(found.values(), key=lambda view: view.cost)


def _functions(goal: Claim, x: Term, search: Search) -> Iterator[tuple[Form, Form, tuple[Form, Form] | None]]:
    whole = core_of(goal)
    yield whole, Form(1), None
    yield gap_form(goal), Form(1), None
    groups = poly.collect(whole, lambda base: base.head in TRANSCENDENTAL and x.name in base.free)
    for monomial, coefficient in list(groups.items())[:5] if len(groups) > 1 else []:
        moving = Form(1, frozenset(power for power in coefficient.powers if x.name in power[0].free))
        exponential = Form(1, frozenset(power for power in monomial if power[0].head == "exp"))
        for divisor in (poly.times(moving, exponential), exponential, *_leading(whole, x)):
            if divisor.powers:
                sign = search.samples(goal, to_term(divisor)).sign(to_term(divisor))
                divisor = poly.times(divisor, Form(sign or 1))
                yield quotient(whole, divisor), divisor, None
    for small, large in exponential_sides(goal, search):
        logs = call("log", to_term(large)) - call("log", to_term(small))
        if search.samples(goal, logs).sign(to_term(small)) == 1:
            yield context_of(goal.given).algebra.form(logs), small, (small, large)


def _leading(form: Form, x: Term) -> list[Form]:
    """The coefficient of the highest bare power of x. Dividing by it parts x from the functions of x."""
    by_power = poly.collect(form, x.__eq__)
    top = by_power[max(by_power, key=lambda monomial: dict(monomial).get(x, 0))]
    return [Form(1, frozenset(power for power in top.powers if x.name in power[0].free))] * (
        len(by_power) > 1
    )


def _cost_of_splitting(slope: Form, x: Term, context: Context) -> float:
    """With other variables about, the turning point gets put into the gap: a long one makes a mess."""
    if len(to_term(slope).free) < 2:
        return 5
    return 3 + min([root.size for root in roots(slope, x, context)], default=8) / 1.5


def _difficulty(slope: Form, x: Term, context: Context) -> float:
    cost = 0.0
    for base in doubtful(slope, context):
        form = poly.atom(base)
        moving = poly.collect(form, lambda part: part.head in TRANSCENDENTAL and x.name in part.free)
        kinds = {
            part
            for part, exponent in atoms(form)
            if part.free and (part.head in TRANSCENDENTAL or exponent.denominator > 1)
        }
        degree = max(sum(e for part, e in monomial if part.head != "exp") for monomial in moving)
        cost += 6 * (len(moving) - 1) + 3 * len(kinds) + 3 * float(degree) + base.size / 25
    return cost
