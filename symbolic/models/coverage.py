"""Whether a claim uses a function only where its hypotheses describe it.

Elsewhere it may be anything. A formula with a few coefficients cannot: what holds on one part spills over.
"""

from __future__ import annotations

from collections.abc import Iterator

from symbolic.kernel.signs import context_of
from symbolic.models.functions import styles_of
from symbolic.models.signature import symbol_of
from symbolic.terms import INFINITY, Claim, Term, all_of, call, conjuncts, fresh, replace, subterms
from symbolic.terms.vocabulary import BINDERS, CONDITION_BINDERS, RELATIONS


def beyond_hypotheses(claim: Claim) -> Term | None:
    """A value that the statement uses, and that is not known to lie where a guarded hypothesis holds."""
    styles = styles_of(claim)
    plain = tuple(h for h in claim.given if h.head in (*RELATIONS, "integer") and h.free.isdisjoint(styles))
    for value, known in _values(claim.statement, plain, claim.free):
        if symbol_of(value) not in styles:
            continue
        for guard in _guards(claim, value):
            if not all(map(context_of(known).holds, conjuncts(guard))):
                return value
    return None


def _guards(claim: Claim, value: Term) -> Iterator[Term]:
    """What each hypothesis on a part of the function asks of this value's argument."""
    for part in (part for h in claim.given for part in subterms(h)):
        match part:
            case Term("every", (Term("implies", (guard, body)), x)) if x.name in guard.free:
                pass
            case Term("forall", (body, x, _, _)):
                guard = all_of(_range(part, x, ()))
            case _:
                continue
        own = (p for p in subterms(body) if p.head == "apply" and p.args[1:] == (x,))
        if any(symbol_of(p) == symbol_of(value) for p in own):
            yield replace(guard, {x: value.args[1]})


def _values(
    term: Term, known: tuple[Term, ...], taken: frozenset[str]
) -> Iterator[tuple[Term, tuple[Term, ...]]]:
    """Each value of a function of one argument, with what is known of the letters there."""
    if term.head == "apply" and len(term.args) == 2:
        yield term, known
    parts = term.args
    if term.head in BINDERS:
        x = fresh(term.args[1].name, taken, term.args[1].sort)
        body, parts = replace(term.args[0], {term.args[1]: x}), term.args[2:]
        yield from _values(body, (*known, *_range(term, x, known)), taken | {x.name})
    for part in parts:
        yield from _values(part, known, taken)


def _range(binder: Term, x: Term, known: tuple[Term, ...]) -> list[Term]:
    if binder.head in CONDITION_BINDERS:
        return [part for c in binder.args[2:] for part in conjuncts(replace(c, {binder.args[1]: x}))]
    if len(binder.args) != 4 or binder.head == "limit":
        return []
    low, high = binder.args[2:]
    sign = "lt" if binder.head == "integral" else "le"  # an integral does not see its ends
    ends = [call(sign, a, b) for a, b in ((low, x), (x, high)) if {a, b}.isdisjoint((INFINITY, -INFINITY))]
    may_run_backwards = sign == "lt" and len(ends) == 2 and not context_of(known).holds(call("le", low, high))
    return [] if may_run_backwards else ends + [call("integer", x)] * (sign == "le")
