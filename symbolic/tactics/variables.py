"""Get by with fewer variables: by a change of variable, or by keeping only ranges of the others."""

from collections.abc import Iterator
from itertools import combinations

from symbolic.kernel import polynomials as poly
from symbolic.kernel.domain import conditions
from symbolic.kernel.polynomials import Form, to_term
from symbolic.kernel.rule import Proof, Rejected
from symbolic.kernel.rules import logic
from symbolic.kernel.signs import Context, context_of
from symbolic.search import Search, Tactic, by_search, first_of, step
from symbolic.tactics.ends import numeric_bounds
from symbolic.tactics.leaves import closing
from symbolic.tactics.roots import roots
from symbolic.tactics.shapes import TRANSCENDENTAL, core, core_of, quotient, restated
from symbolic.terms import Claim, Term, all_of, call, fresh, replace, subterms, var
from symbolic.terms.vocabulary import ARITHMETIC, FUNCTIONS

_POWERS = (1, 2, 3, 4, -1, -2)


def by_ranges_alone(goal: Claim, search: Search) -> Proof | None:
    """Forget hypotheses about variables that are not in the statement."""
    outer = [h for h in goal.given if not h.free <= goal.statement.free]
    bounds = [bound for name in sorted(goal.statement.free) for bound in numeric_bounds(goal, var(name))]
    if not outer or not search.plausible(
        Claim(goal.statement, (*[h for h in goal.given if h not in outer], *bounds))
    ):
        return None
    forgetting = step(logic.forget, *outer)
    return (
        search.by(logic.have, goal, all_of(bounds), then=[forgetting]) if bounds else forgetting(goal, search)
    )


def by_a_general_claim(goal: Claim, search: Search) -> Proof | None:
    """A textbook inequality at a long argument, such as Phi(-x) <= exp(-x^2/2) at x = gap*sqrt(n/2)."""
    u = fresh("u", goal.free)
    arguments = [a for part in subterms(goal.statement) if part.head in FUNCTIONS for a in part.args]
    for value in sorted({a for a in arguments if len(a.free) > 1}, key=poly.order)[:3]:
        search.spend(goal.statement.size / 15)
        general = _in_terms_of(value, u, goal.statement, context_of(goal.given))
        if not general.free.isdisjoint(value.free):
            continue
        kept = [h for h in goal.given if h.free and h.free <= general.free]
        given = (*kept, *_range_of(value, u, goal))
        if search.plausible(Claim(general, given)):
            case = step(logic.instance, all_of(given), general, u, value)
            return search.by(logic.have, goal, replace(general, {u: value}), then=[case, closing])
    return None


def _in_terms_of(value: Term, u: Term, term: Term, context: Context) -> Term:
    """The term, with each constant multiple of a whole power of the value written through its name."""
    multiples = {}
    for part in subterms(term):
        if part.free == value.free and part.head in ARITHMETIC | FUNCTIONS:
            for power in _POWERS:
                factor = quotient(context.algebra.form(part), poly.raised(context.algebra.form(value), power))
                if not any(base.free for base, _ in factor.powers):
                    multiples[part] = to_term(poly.times(factor, poly.atom(u, power)))
    return replace(term, multiples)


def by_a_new_variable(goal: Claim, search: Search) -> Proof | None:
    body = to_term(core_of(goal))
    if len(body.free) < 2:
        return None
    u = fresh("u", goal.free)
    for value in dict.fromkeys(_combinations(body, goal)):
        if not search.spend(1 + body.size / 15):
            break
        try:
            tactic = _change(goal, body, u, value)
        except Rejected:
            continue
        if tactic:
            return tactic(goal, search)
    return None


def _combinations(body: Term, goal: Claim) -> Iterator[Term]:
    """Expressions in several variables, through which alone the body might depend on them."""
    algebra = context_of(goal.given).algebra
    inside = [algebra.form(part.args[0]) for part in subterms(body) if part.head in (*TRANSCENDENTAL, "sqrt")]
    for form in inside[:5]:
        monomials = [Form(1, monomial) for monomial in poly.expand(form)]
        ratios = [poly.times(a, poly.raised(b, -1)) for a, b in combinations(monomials[:3], 2)]
        yield from (
            to_term(f) for f in [Form(1, form.powers), *monomials[:3], *ratios] if len(to_term(f).free) > 1
        )
    groups = poly.collect(algebra.form(body), lambda base: base.head in ("exp", "log") and bool(base.free))
    by_head = {base.head: (key, factor) for key, factor in groups.items() for base, _ in key}
    if len(by_head) == 2:  # as in u - 1 - log(u), where u is a product with an exponential in it
        (exponential, factor), (_, weight) = by_head["exp"], by_head["log"]
        yield to_term(Form(1, quotient(poly.times(Form(1, exponential), factor), weight).powers))
    for x, y in combinations(map(var, sorted(body.free)[:3]), 2):
        yield x / y


def _change(goal: Claim, body: Term, u: Term, value: Term) -> Tactic | None:
    context = context_of(goal.given)
    if not context.holds(call("defined", value)):
        return None
    bounds = _range_of(value, u, goal)
    named = context_of((*goal.given, *bounds))
    for x in map(var, sorted(value.free)):
        for root in roots(named.algebra.form(value - u), x, named)[:1]:
            after = context_of((*[h for h in goal.given if x.name not in h.free], *bounds))
            changed = to_term(core(after.algebra.form(replace(body, {x: root})), after))
            if len(changed.free) < len(body.free):
                return _changing(u, value, bounds, x, root, named.holds(call("defined", root)))
    return None


def _range_of(value: Term, u: Term, goal: Claim) -> list[Term]:
    """What the hypotheses say of a value, as bounds on its new name."""
    context = context_of(goal.given)
    bounds = numeric_bounds(goal.assuming(call("eq", u, value)), u)
    if not bounds and (context.nonnegative(value) or context.nonpositive(value)):
        head = "lt" if context.nonzero(value) else "le"
        return [call(head, 0, u) if context.nonnegative(value) else call(head, u, 0)]
    return bounds


def _changing(u: Term, value: Term, bounds: list[Term], x: Term, root: Term, is_defined: bool) -> Tactic:
    def simplified(goal: Claim, search: Search) -> Proof | None:
        return first_of(goal, search, [restated(goal, core_of(goal)), by_search], 0.9)

    substituted = step(logic.substitute, x, root, then=[simplified])
    tactic = step(logic.forget, call("integer", x), then=[substituted])  # `n/u integer` would only hinder
    if bounds:
        tactic = step(logic.have, all_of(bounds), then=[tactic])
    if not is_defined:
        doubts = [need for need in conditions(root) if need.head == "ne" and u.name not in need.free]
        if doubts:
            return step(logic.cases, call("eq", *doubts[0].args))
    return step(logic.let, u, value, then=[tactic])
