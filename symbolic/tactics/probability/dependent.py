"""Subgaussian variables with no independence: their sums by convexity, and their moments."""

from __future__ import annotations

from collections.abc import Sequence

from symbolic.kernel.probability import rules
from symbolic.kernel.probability.events import RandomExpansion
from symbolic.kernel.probability.polynomials import length
from symbolic.kernel.probability.space import Space, space_of
from symbolic.kernel.rule import Proof
from symbolic.search import Search, Tactic
from symbolic.tactics.probability.generating import Factored, Shape, factored, product_bound
from symbolic.tactics.probability.steps import (
    Bound,
    Fact,
    Lemma,
    apply,
    known_value,
    reduced,
    via,
    with_facts,
)
from symbolic.terms import ZERO, Claim, E, Term, call, product, replace, subterms, total, var

MOST_PARTS = 4
HIGHEST_MOMENT = 12

_c, _y = var("c"), var("y")


def _exp(x: Term) -> Term:
    return call("exp", x)


_TANGENT = Lemma(call("le", _exp(_c) * (1 + _y - _c), _exp(_y)))
_MIXED = Lemma(
    call("le", _exp(var("w") * _y + (1 - var("w")) * _c), var("w") * _exp(_y) + (1 - var("w")) * _exp(_c)),
    (call("gt", var("w"), 0), call("lt", var("w"), 1)),
)


def proxy_of(space: Space, form: Term) -> Term | None:
    """A variance proxy whatever the dependence: the roots of the proxies add up."""
    parts = RandomExpansion(space, powers=False)(form)
    roots = [_root(space, product([c, *monomial])) for monomial, c in parts.items() if monomial]
    known = [root for root in roots if root is not None]
    return space.simplify(total(known) ** 2) if known and len(known) == len(roots) <= MOST_PARTS else None


def _root(space: Space, part: Term) -> Term | None:
    found = factored(space, part, Shape.SQUARE) or _spread_out(space, part)
    return space.simplify(call("sqrt", found.proxy)) if found and found.proxy else None


def _terms(space: Space, exponent: Term) -> Term | None:
    """A sum of n terms whose average is the exponent."""
    parts = RandomExpansion(space, powers=False)(exponent)
    constant = parts.pop((), ZERO)
    match list(parts.items()):
        case [((Term("sum") as whole,), rate)] if space.is_fixed(whole):
            body, k, low, high = space.enter(whole)[1]
            count = length(space, low, high)
            return (
                call("sum", constant + count * rate * body, k, low, high)
                if space.context.positive(count)
                else None
            )
    return None


def _spread_out(space: Space, exponent: Term) -> Factored | None:
    """The bound for one of those terms, if it is the same for all."""
    if (terms := _terms(space, exponent)) is None:
        return None
    under, (body, k, _, _) = space.enter(terms)
    found = factored(under, body, Shape.SQUARE)
    return found if found and k.name not in found.bound.free else None


def _by_the_average(space: Space, exponent: Term) -> Bound | None:
    """exp of an average is at most the average of exp: sum the tangent at the average."""
    terms, found = _terms(space, exponent), _spread_out(space, exponent)
    if terms is None or found is None:
        return None
    body, k, low, high = terms.args
    count = length(space, low, high)
    lines, curves = (call("sum", side / count, k, low, high) for side in _TANGENT.at(c=exponent, y=body).args)
    means, bounds = (call("sum", each / count, k, low, high) for each in (call("E", _exp(body)), found.bound))

    def tangent(goal: Claim, search: Search) -> Proof | None:
        return with_facts([_TANGENT.fact(c=exponent, y=goal.statement.args[1].args[0].args[0])])(goal, search)

    def each(goal: Claim, search: Search) -> Proof | None:
        mean = goal.statement.args[0].args[0]
        bound = mixture_bound(space_of(goal), mean.args[0].args[0])
        return bound and with_facts([bound.fact(mean)])(goal, search)

    def termwise(tactic: Tactic) -> Tactic:
        return lambda goal, search: apply(rules.term_by_term, goal, search, rest=tactic)

    convex = Fact(
        rules.take_means, (call("le", _exp(exponent), curves),), via(lines, reduced, termwise(tangent))
    )
    return Bound(found.bound, via(means, with_facts([convex]), via(bounds, termwise(each), reduced)))


def exponential_bounds(space: Space, exponents: Sequence[Term]) -> tuple[list[Fact], Term] | None:
    """A bound on the mean of exp of each exponent, and the sum of those bounds."""
    found = [(y, bound) for y in exponents if (bound := mixture_bound(space, y))]
    facts = [bound.fact(call("E", _exp(y))) for y, bound in found]
    return (facts, total(bound.value for _, bound in found)) if len(found) == len(exponents) else None


def mixture_bound(space: Space, exponent: Term) -> Bound | None:
    """E[exp(U + V)] <= w*E[exp(U/w)] + (1 - w)*E[exp(V/(1 - w))], with w in proportion to the roots."""
    if (whole := factored(space, exponent, Shape.SQUARE)) is not None:
        return Bound(whole.bound, product_bound(whole, Shape.SQUARE))
    parts = [product([c, *m]) for m, c in RandomExpansion(space, powers=False)(exponent).items() if m]
    if len(parts) < 2:
        return _by_the_average(space, exponent)
    if (proxy := proxy_of(space, exponent)) is None:
        return None
    share = space.simplify((_root(space, parts[0]) or ZERO) / call("sqrt", proxy))
    centre = known_value(space, call("E", exponent))
    first = parts[0] - known_value(space, call("E", parts[0]))
    y, c = (space.simplify(centre + u) for u in (first / share, (exponent - centre - first) / (1 - share)))
    if (found := exponential_bounds(space, (y, c))) is None:
        return None
    return Bound(_exp(centre + proxy / 2), with_facts([*found[0], _MIXED.averaged(w=share, y=y, c=c)]))


def two_sided_bound(space: Space, exponent: Term) -> Bound | None:
    """exp of c*abs(X) is one of exp(c*X) and exp(-c*X)."""
    sizes = [part for part in subterms(exponent) if part.head == "abs" and space.is_random(part)]
    if len(sizes) != 1:
        return None
    signed = [replace(exponent, {sizes[0]: y}) for y in (sizes[0].args[0], -sizes[0].args[0])]
    if (found := exponential_bounds(space, signed)) is None:
        return None
    facts, both = found
    either = Fact(rules.take_means, (call("le", _exp(exponent), total(map(_exp, signed))),))
    return Bound(both, with_facts([*facts, either]))


def moment_bound(space: Space, mean: Term) -> Bound | None:
    """E[abs(X)^k] <= 2*(k*v/e)^(k/2), because abs(y)^k <= (k/e)^k*(exp(y) + exp(-y))."""
    match mean:
        case Term("E", (Term("pow", (base, Term("num") as k)),)) if k.value in range(3, HIGHEST_MOMENT + 1):
            x = base.args[0] if base.head == "abs" else base
        case _:
            return None
    if (proxy := proxy_of(space, x)) is None:
        return None
    rate = space.simplify(call("sqrt", k / proxy))
    if (found := exponential_bounds(space, (rate * x, -rate * x))) is None:
        return None
    facts, both = found
    power, size = (call("abs", _y) if base.head == "abs" else _y) ** k, (k / E) ** k
    lemma = Lemma(call("le", power, size * (_exp(_y) + _exp(-_y))))
    proof = with_facts([*facts, lemma.averaged(y=rate * x)])
    return Bound(space.simplify(size * both / rate**k), proof, (call("gt", proxy, 0),))
