"""What is known about each symbol: from the hypotheses, and from its other uses in the formula."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import cached_property, lru_cache
from typing import Any

from symbolic.terms import Term
from symbolic.terms.vocabulary import BINDERS

Names = frozenset[str]


@dataclass(frozen=True)
class Scope:
    values: Names = frozenset()  # symbols that stand alone: numbers, random variables, events
    functions: Names = frozenset()
    families: Names = frozenset()
    events: Names = frozenset()
    randoms: Names = frozenset()
    integers: Names = frozenset()
    sets: Names = frozenset()
    nonnegative: Names = frozenset()  # those that a hypothesis puts above something with no minus in it
    bandit: bool = False
    gaussian: bool = False  # whether a hypothesis mentions the normal law
    lenient: bool = False  # see Reader.leniently

    def __or__(self, other: Scope) -> Scope:
        return Scope(*(getattr(self, field.name) | getattr(other, field.name) for field in fields(self)))

    @cached_property
    def names(self) -> Names:
        return self.values | self.functions | self.families


_SETS = [field.name for field in fields(Scope) if field.type == "Names"]


def scope_of(given: Iterable[Term]) -> Scope:
    return _merged(tuple(given))


@lru_cache(maxsize=32)
def _merged(given: tuple[Term, ...]) -> Scope:
    scopes = [_scope_of(hypothesis) for hypothesis in given]
    sets: dict[str, Any] = {
        name: frozenset().union(*[getattr(one, name) for one in scopes]) for name in _SETS
    }
    return Scope(
        **sets, bandit=any(one.bandit for one in scopes), gaussian=any(one.gaussian for one in scopes)
    )


@lru_cache(maxsize=4096)
def _scope_of(hypothesis: Term) -> Scope:
    found: dict[str, set[str]] = {name: set() for name in _SETS}

    def visit(term: Term, bound: Names) -> None:
        rest = term.args
        if term.head == "var" and term.name not in bound:
            found["values"].add(term.name)
        elif term.head in _ROLES and term.args[0].head == "var" and term.args[0].name not in bound:
            found[_ROLES[term.head]].add(term.args[0].name)
            rest = rest if term.head == "integer" else rest[1:]
        elif term.head in BINDERS:
            bound |= term.args[1].free
        elif term.head in ("independent", "policy"):
            rest = ()
        for arg in rest:
            visit(arg, bound)

    visit(hypothesis, frozenset())
    if hypothesis.head in ("lt", "le", "gt", "ge"):
        low, high = hypothesis.args[:: 1 if hypothesis.head in ("lt", "le") else -1]
        if high.head == "var" and "-" not in str(low):
            found["nonnegative"].add(high.name)
    sets: dict[str, Any] = {name: frozenset(names) for name, names in found.items()}
    is_gaussian = not hypothesis.heads.isdisjoint(("Normal", "Phi"))
    return Scope(**sets, bandit=hypothesis.head in ("arms", "policy"), gaussian=is_gaussian)


_ROLES = {
    "apply": "functions",
    "at": "families",
    "iid": "families",
    "event": "events",
    "random": "randoms",
    "integer": "integers",
}
