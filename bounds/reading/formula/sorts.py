"""The convention that a capital inside P or E is random, and that what P measures is an event."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from bounds.reading.formula.scope import Scope
from symbolic.terms import Term, call, var
from symbolic.terms.vocabulary import BINDERS, CONNECTIVES

_LOOKS_RANDOM = re.compile(r"(?!Delta)[A-Z]|[a-z]+(hat|bar)")
_OPERATORS = ("P", "E", "Var", "Cov")


def implied_sorts(statements: Iterable[Term], scope: Scope) -> tuple[Term, ...]:
    """The declarations that the statements need and the scope lacks."""
    statements = list(statements)
    events = {name: None for statement in statements for name in _events(statement, False)}
    exposed = {name for statement in statements for name in outside(statement)}
    randoms = dict.fromkeys(scope.randoms)
    for operator in (part for statement in statements for part in _operators(statement)):
        if not operator.heads.isdisjoint(("pulls", "tau", "error")):
            continue
        inside = sorted(operator.free.difference(events, scope.events, _functions(operator), _ends(operator)))
        hidden = [name for name in inside if name not in exposed]
        usual = [name for name in inside if name[0] in "XYZWUVS" and not name.startswith(("Sigma", "Xi"))]
        # Whoever declares one random variable is taken at their word about the others.
        chosen = [name for name in usual if name in hidden and not scope.randoms]
        if not chosen and operator.free.isdisjoint([*randoms, *events, *scope.events]):
            capitals = [name for name in hidden if _LOOKS_RANDOM.match(name)]
            chosen = [name for name in capitals if name not in ("K", "T")] or capitals
            chosen = chosen or ([] if scope.randoms else usual[:1])
            chosen = chosen or [name for name in hidden if name not in scope.values][:1]
        randoms |= dict.fromkeys(chosen)
    return (
        *[call("event", var(name)) for name in events if name not in scope.events | scope.randoms],
        *[call("random", var(name)) for name in randoms if name not in scope.randoms],
    )


def _operators(term: Term) -> Iterator[Term]:
    if not term.heads.isdisjoint(_OPERATORS):
        for arg in term.args:
            yield from _operators(arg)
        if term.head in _OPERATORS:
            yield term


def outside(term: Term) -> frozenset[str]:
    """The symbols that occur outside P, E and Var."""
    if term.heads.isdisjoint(_OPERATORS):
        return term.free
    return frozenset().union(*map(outside, term.args if term.head not in _OPERATORS else ()))


def _functions(term: Term) -> frozenset[str]:
    own = term.args[0].free if term.head == "apply" else frozenset()
    return own.union(*map(_functions, term.args))


def _ends(term: Term) -> frozenset[str]:
    """The symbols in the ranges of sums and in indices, which are seldom random."""
    parts = term.args[2:] if term.head in BINDERS else term.args[1:] if term.head == "at" else ()
    return frozenset().union(*[part.free for part in parts], *map(_ends, term.args))


def _events(term: Term, is_event: bool) -> Iterator[str]:
    if is_event and term.head in ("var", "at"):
        yield (term if term.head == "var" else term.args[0]).name
    for position, arg in enumerate(term.args if term.head != "at" else ()):
        is_body = position == 0 and term.head in ("forall", "exists")
        is_measured = term.head in ("P", "indicator", "subset", *CONNECTIVES)
        is_passed_on = (
            is_event and term.head == "conditioned" and (position == 0 or arg.label not in list("XYZ"))
        )
        yield from _events(arg, is_body or is_measured or is_passed_on)
