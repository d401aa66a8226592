"""What the hypotheses say of each symbol before it has a value: its range, and the dice that it reads."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import combinations, count, product

from symbolic.terms import INFINITY, ONE, ZERO, Claim, Term, conjuncts, subterms, var
from symbolic.terms.sorts import NUMBER, SIGMA_ALGEBRA, TRUTH, Sort
from symbolic.terms.vocabulary import ORDERS

APPLICATIONS = ("at", "apply")
OVER_INTEGERS = ("sum", "product", "max_over", "min_over", "forall", "exists")
UNIVERSE = var("#universe")  # a set holds only whole numbers from 1 to this


class Unmodelled(Exception):
    """No small model gives this a meaning. The message says what."""


def application(term: Term) -> tuple[Term, tuple[Term, ...]]:
    """What is applied, and to what: f and (t, x), for f_t(x)."""
    if term.head not in APPLICATIONS:
        return term, ()
    root, arguments = application(term.args[0])
    return root, arguments + term.args[1:]


def symbol_of(term: Term) -> str | None:
    """The name of a variable, or of the family that a term is a member of."""
    root = application(term)[0]
    return root.name if root.head == "var" else None


def offset(index: Term, variable: Term) -> int | None:
    """The whole number c, if the index is the variable plus c."""
    if index == variable:
        return 0
    if index.head != "add" or index.args.count(variable) != 1:
        return None
    steps = [-part.args[0] if part.head == "neg" else part for part in index.args if part != variable]
    if any(step.head != "num" or step.value.denominator > 1 for step in steps):
        return None
    return sum(int(step.value) for step in steps)


def final_sort(sort: Sort) -> Sort:
    return final_sort(sort.gives) if sort.kind == "function" else sort


def is_endless(term: Term) -> bool:
    return term.head in OVER_INTEGERS and term.args[3] == INFINITY


def finite_range(variable: Term, condition: Term) -> tuple[Term, Term] | None:
    """Two ends, if the condition holds only for whole numbers between them."""
    lows, highs, is_whole = [], [], False
    for part in conjuncts(condition):
        if part.head == "member" and part.args[0] == variable and variable.sort == NUMBER:
            return None if variable.name in part.args[1].free else (ONE, UNIVERSE)
        is_whole |= part.head == "integer" and part.args[0] == variable
        if part.head in ORDERS:
            small, large = part.args[:: 1 if part.head[0] == "l" else -1]
            lows += [small] * (large == variable and variable.name not in small.free)
            highs += [large] * (small == variable and variable.name not in large.free)
    return (lows[0], highs[0]) if is_whole and lows and highs else None


def moving_members(binder: Term) -> list[Term]:
    """The members in a binder's body whose indices move with its variable."""
    name = binder.args[1].name
    return [
        part
        for part in subterms(binder.args[0])
        if part.head in APPLICATIONS
        and symbol_of(part)
        and any(name in index.free for index in part.args[1:])
    ]


@dataclass(frozen=True)
class Range:
    """Only a hint of where to draw values. The hypotheses themselves are checked."""

    low: float = -math.inf
    high: float = math.inf
    is_integer: bool = False

    def allows(self, value: float) -> bool:
        return self.low <= value <= self.high and not (self.is_integer and value % 1)


TRUTHS, LEVELS = Range(0, 1, is_integer=True), Range(0, 2, is_integer=True)


@dataclass
class Signature:
    random: frozenset[str] = frozenset()
    ranges: dict[str, Range] = field(default_factory=dict)
    sizes: set[str] = field(default_factory=set)  # what counts members or coordinates, or picks one
    symmetric: set[str] = field(default_factory=set)
    endless: set[str] = field(default_factory=set)  # families that an endless range runs through
    filtrations: set[str] = field(default_factory=set)
    is_timed: bool = False  # whether there is a σ-algebra
    adapted: dict[str, tuple[int, int]] = field(default_factory=dict)  # which index is the time, and a lag
    sources: dict[str, int] = field(default_factory=dict)  # symbols of different sources share no die
    separate: set[str] = field(default_factory=set)  # families with one die for each member
    iid: set[str] = field(default_factory=set)
    partial: set[str] = field(default_factory=set)  # families with a hypothesis on some members only
    can_entangle: bool = False  # whether only finitely many variables are said to be independent
    is_entangled: bool = False  # all read one die, as two fair coins and their parity do


def loosened(signature: Signature) -> Signature:
    """Without the hints that need not hold for every member."""
    partial = signature.partial
    ranges = {
        name: within
        for name, within in signature.ranges.items()
        if name not in partial or within in (TRUTHS, LEVELS)
    }
    return replace(signature, ranges=ranges, symmetric=signature.symmetric - partial)


def entangled(signature: Signature) -> Signature:
    return replace(signature, sources={}, separate=set(), is_entangled=True)


def _said(hypothesis: Term, whole: frozenset[Term] = frozenset()) -> Iterator[tuple[Term, frozenset[Term]]]:
    """What it says without its quantifiers, with those of their variables that miss no member."""
    for part in conjuncts(hypothesis):
        if part.head not in ("forall", "every"):
            yield part, whole
        elif part.head == "every" or (is_endless(part) and part.args[2] in (ZERO, ONE)):
            yield from _said(part.args[0], whole | {part.args[1]})
        else:
            yield from _said(part.args[0], whole)


def signature_of(claim: Claim, random: frozenset[str]) -> Signature:
    found = Signature(random)
    for part in (part for whole in (claim.statement, *claim.given) for part in subterms(whole)):
        _note_use(found, part)
    for symbol in claim.symbols:
        if final_sort(symbol.sort) == TRUTH or final_sort(symbol.sort).kind == "set":
            found.ranges[symbol.name] = TRUTHS
        elif final_sort(symbol.sort) == SIGMA_ALGEBRA:
            found.ranges[symbol.name], found.is_timed = LEVELS, True
        found.sizes.update(*[size.free for size in symbol.sort.dimensions])
    found.sizes &= claim.free
    said = [part for hypothesis in claim.given for part in _said(hypothesis)]
    for part, whole in said:
        _note_hypothesis(found, part)
        members = [p for p in subterms(part) if p.head in (*APPLICATIONS, "entry") and symbol_of(p.args[0])]
        found.partial.update(symbol_of(p.args[0]) or "" for p in members if not whole.issuperset(p.args[1:]))
    counted = (part for h in claim.given if "forall" in h.heads for part in subterms(h))
    # What is said of f at the whole numbers leaves f(1/2) free.
    found.partial.update(symbol_of(part) or "" for part in counted if part.head == "apply")
    _assign_sources(found, [part for part, _ in said if part.head in ("iid", "independent")])
    wholes = [arg for part, _ in said if part.head in ("iid", "independent") for arg in part.args]
    found.can_entangle = bool(found.sources) and all(arg.sort.kind != "function" for arg in wholes)
    return found


def _note_use(found: Signature, term: Term) -> None:
    if term.head in ("at", "entry"):
        found.sizes.update(*[index.free for index in term.args[1:]])
    elif term.head in OVER_INTEGERS:
        found.sizes.update(term.args[2].free | term.args[3].free)
        if is_endless(term):
            found.endless.update(symbol_of(member) or "" for member in moving_members(term))


def _constant(term: Term) -> float | None:
    match term:
        case Term("num"):
            return float(term.value)
        case Term("div", (Term("num") as top, Term("num") as bottom)) if bottom.value:
            return float(top.value / bottom.value)
    return None


def _summands(matrix: Term) -> list[str]:
    if matrix.head in ("add", "neg", "mul", "div", "inverse"):
        return [name for part in matrix.args if part.sort == matrix.sort for name in _summands(part)]
    return [name] if (name := symbol_of(matrix)) else []


def _note_hypothesis(found: Signature, said: Term) -> None:
    def narrow(
        subject: Term, low: float = -math.inf, high: float = math.inf, is_integer: bool = False
    ) -> None:
        subject = subject.args[0] if subject.head == "entry" else subject
        if name := symbol_of(subject):
            old = found.ranges.get(name, Range())
            found.ranges[name] = replace(
                old, low=max(old.low, low), high=min(old.high, high), is_integer=old.is_integer or is_integer
            )

    match said:
        case Term("integer", (subject,)):
            narrow(subject, is_integer=True)
        case Term("le" | "lt" | "ge" | "gt" as head, sides):
            (small, large), gap = sides[:: 1 if head[0] == "l" else -1], 1e-9 * (head[1] == "t")
            if (low := _constant(small)) is not None:
                narrow(large, low=low + gap)
            elif (high := _constant(large)) is not None:
                narrow(small, high=high - gap)
                if small.head == "abs":
                    narrow(small.args[0], gap - high, high - gap)
        case Term("positive_definite" | "positive_semidefinite", (subject,)):
            found.symmetric.update(_summands(subject))
        case Term("eq", (Term("transpose", (a,)), b) | (b, Term("transpose", (a,)))) if a == b:
            found.symmetric.update(_summands(a))
        case Term("filtration", (Term("var") as family,)):
            found.filtrations.add(family.name)
        case Term("measurable", (Term("at" | "apply") as member, Term("at", (_, level)))):
            name, indices = symbol_of(member), application(member)[1]
            for (position, time), variable in product(enumerate(indices), (level, *level.args)):
                own, known = offset(time, variable), offset(level, variable)
                if name and variable.head == "var" and own is not None and known is not None:
                    found.adapted[name] = max(found.adapted.get(name, (-1, 0)), (position, own - known))


def _random_symbols(found: Signature, terms: Iterable[Term]) -> set[Term]:
    return {p for term in terms for p in subterms(term) if p.head == "var" and p.name in found.random}


def _assign_sources(found: Signature, hypotheses: list[Term]) -> None:
    """Two symbols share a source unless they are said to be independent."""
    apart = set()
    for hypothesis in hypotheses:
        groups = [_random_symbols(found, [argument]) for argument in hypothesis.args]
        for first, second in combinations(groups, 2):
            apart |= {frozenset([a.name, b.name]) for a in first for b in second}
        if hypothesis.head == "iid":
            found.iid.update(symbol.name for group in groups for symbol in group)
    for symbol in sorted(_random_symbols(found, hypotheses), key=lambda symbol: symbol.name):
        if symbol.sort.kind == "function":
            found.separate.add(symbol.name)
        taken = {
            source
            for name, source in found.sources.items()
            if {name, symbol.name} in apart or (name in found.separate) != (symbol.name in found.separate)
        }
        found.sources[symbol.name] = next(source for source in count(1) if source not in taken)
