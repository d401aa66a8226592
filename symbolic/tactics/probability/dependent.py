"""Subgaussian variables with no independence: their sums by convexity, and their moments."""

from __future__ import annotations

from symbolic.kernel.probability import rules
from symbolic.kernel.probability.events import RandomExpansion
from symbolic.kernel.probability.space import Space
from symbolic.tactics.probability.generating import Shape, factored, product_bound
from symbolic.tactics.probability.steps import (
    Bound,
    Fact,
    Lemma,
    known_value,
    with_facts,
)
from symbolic.terms import ZERO, E, Term, call, product, total, var

MOST_PARTS = 4
HIGHEST_MOMENT = 12

_c, _y = var("c"), var("y")


def _exp(x: Term) -> Term:
    return call("exp", x)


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
    found = factored(space, part, Shape.SQUARE)
    return space.simplify(call("sqrt", found.proxy)) if found and found.proxy else None


def mixture_bound(space: Space, exponent: Term) -> Bound | None:
    """E[exp(U + V)] <= w*E[exp(U/w)] + (1 - w)*E[exp(V/(1 - w))], with w in proportion to the roots."""
    if (whole := factored(space, exponent, Shape.SQUARE)) is not None:
        return Bound(whole.bound, product_bound(whole, Shape.SQUARE))
    parts = [product([c, *m]) for m, c in RandomExpansion(space, powers=False)(exponent).items() if m]
    if len(parts) < 2 or (proxy := proxy_of(space, exponent)) is None:
        return None
    share = space.simplify((_root(space, parts[0]) or ZERO) / call("sqrt", proxy))
    centre = known_value(space, call("E", exponent))
    first = parts[0] - known_value(space, call("E", parts[0]))
    y, c = (space.simplify(centre + u) for u in (first / share, (exponent - centre - first) / (1 - share)))
    bounds = [mixture_bound(space, part) for part in (y, c)]
    facts = [
        Fact(rules.use, (call("le", call("E", _exp(part)), bound.value),), bound.proof)
        for part, bound in zip((y, c), bounds, strict=True)
        if bound
    ]
    proof = with_facts([*facts, _MIXED.averaged(w=share, y=y, c=c)])
    return Bound(_exp(centre + proxy / 2), proof) if len(facts) == 2 else None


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
    sides = [(y, mixture_bound(space, y)) for y in (rate * x, -rate * x)]
    facts = [Fact(rules.use, (call("le", call("E", _exp(y)), b.value),), b.proof) for y, b in sides if b]
    power, size = (call("abs", _y) if base.head == "abs" else _y) ** k, (k / E) ** k
    lemma = Lemma(call("le", power, size * (_exp(_y) + _exp(-_y))))
    value = space.simplify(size * total(b.value for _, b in sides if b) / rate**k)
    proof = with_facts([*facts, lemma.averaged(y=rate * x)])
    return Bound(value, proof, (call("gt", proxy, 0),)) if len(facts) == 2 else None
