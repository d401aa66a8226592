"""A claim on laws with a few points, as a claim about their values and weights.

A counterexample to the result, which the core kernel can confirm, is a counterexample to the claim.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product as combinations
from math import prod

from symbolic.kernel.probability.extension import require_extensible
from symbolic.kernel.probability.space import Space, space_of
from symbolic.kernel.probability.syntax import AVERAGES, OVER_INTEGERS, is_finite_range, observed, unrolled
from symbolic.kernel.rule import Rejected, require
from symbolic.kernel.signs import context_of
from symbolic.terms import (
    ONE,
    TRUE,
    Claim,
    Term,
    all_of,
    any_of,
    call,
    conjuncts,
    fresh,
    map_args,
    num,
    product,
    replace,
    subterms,
    total,
)
from symbolic.terms.vocabulary import BINDERS, CHANCE, LOOSE_RELATIONS

MOST_MEMBERS = 6
MOST_OUTCOMES = 300
# The constant in O may depend on the law, so the values in a table must not vary with the other variables.
_ACROSS_LAWS = frozenset(LOOSE_RELATIONS) - {"subset"}


@dataclass
class Table:
    """A joint law. Different tables are independent."""

    weights: tuple[Term, ...] = ()
    columns: dict[Term, tuple[Term, ...]] = field(default_factory=dict)  # each variable's value in each row


@dataclass(frozen=True)
class Tabulated:
    claim: Claim
    tables: list[Table]


def tabulated(claim: Claim, rows: int, patterns: Mapping[Term, tuple[int, ...]] | None = None) -> Tabulated:
    """The lengths of the claim's sums must be numbers already.

    With `patterns` there is one table of equally likely rows, and they say which value each row takes.
    """
    require(claim.heads.isdisjoint(_ACROSS_LAWS), "the claim compares values at different points")
    claim = _spelled_out(claim)
    space = space_of(claim)
    tables, conditions = _tables(claim, space, rows, patterns)
    evaluate = _Evaluation(space, tables)
    for hypothesis in claim.given:
        conditions += [evaluate.surely(part) for part in _as_relations(hypothesis, evaluate)]
    real = Claim(evaluate.surely(claim.statement), tuple(conditions))
    require(not real.is_about_chance and real.free.isdisjoint(space.random), "a variable has no law")
    return Tabulated(real, tables)


def _spelled_out(claim: Claim) -> Claim:
    """Without ranges of members. What is said of a whole family is said of the members that occur."""
    is_whole = {h: h.head == "forall" and not is_finite_range(h) for h in claim.given}
    statement, *given = [
        _unrolled(t) for t in (claim.statement, *[h for h in claim.given if not is_whole[h]])
    ]
    named = [part for term in (statement, *given) for part in subterms(term) if part.head == "at"]
    require(all(len(m.args) == 2 and m.args[0].head == "var" for m in named), "a member has no plain name")
    indices = list(dict.fromkeys(member.args[1] for member in named))
    require(
        all(i.head == "num" and i.value % 1 == 0 and i.value >= 1 for i in indices), "an index is not a count"
    )
    whole = [h for h in claim.given if is_whole[h]]
    require_extensible(claim, whole)
    given += [_unrolled(replace(h.args[0], {h.args[1]: index})) for h in whole for index in indices or [ONE]]
    return Claim(statement, tuple(given))


def _unrolled(term: Term) -> Term:
    simplify = context_of(()).algebra.simplify
    if term.head == "at":
        return call("at", term.args[0], *map(simplify, term.args[1:]))
    if "at" not in term.heads:
        return term
    if term.head not in OVER_INTEGERS:
        return map_args(term, _unrolled)
    values = unrolled(call(term.head, *term.args[:2], *map(simplify, term.args[2:])), MOST_MEMBERS)
    if values is None or (not values and term.head in ("max_over", "min_over")):
        raise Rejected(f"{term} is not a short range")
    joins = {"sum": total, "product": product, "forall": all_of, "exists": any_of}
    parts = list(map(_unrolled, values))
    return joins[term.head](parts) if term.head in joins else call(term.head[:3], *parts)


def _variables(space: Space, term: Term) -> list[Term]:
    if term.head in ("var", "at"):
        return [term] if (term.args[0] if term.args else term).name in space.random else []
    if term.head in ("random", "event", "iid"):
        return []
    return list(dict.fromkeys(variable for arg in term.args for variable in _variables(space, arg)))


def _tables(
    claim: Claim, space: Space, rows: int, patterns: Mapping[Term, tuple[int, ...]] | None
) -> tuple[list[Table], list[Term]]:
    """Variables share a table unless they are said to be independent."""
    found = list(
        dict.fromkeys(v for term in (claim.statement, *claim.given) for v in _variables(space, term))
    )
    families = {v.args[0] for v in found if v.head == "at"} | {
        h.args[0] for h in claim.given if h.head == "iid"
    }
    variables = [v for v in found if v not in families]
    separate = [_listed(space, h, variables) for h in claim.given if h.head in ("iid", "independent")]
    tables: list[Table] = []
    columns: dict[Term, tuple[Term, ...]] = {}
    taken, symbols = set(claim.free), dict[tuple[object, int], Term]()

    def symbol(stem: str, owner: object, row: int) -> Term:
        if (owner, row) not in symbols:
            symbols[owner, row] = fresh(f"{stem}'{row + 1}", taken)
            taken.add(symbols[owner, row].name)
        return symbols[owner, row]

    def is_copy(v: Term) -> bool:
        return v.head == "at" and call("iid", v.args[0]) in claim.given

    def column_of(v: Term, pattern: Iterable[int]) -> tuple[Term, ...]:
        family = v.args[0] if is_copy(v) else v
        column = tuple(_value(space, v, symbol("x", family, row)) for row in pattern)
        is_alike = Counter(columns.setdefault(family, column)) == Counter(column)
        require(is_alike, "members of an i.i.d. family have different laws")
        return column

    if patterns is not None:
        require(all(len(patterns.get(v, ())) == rows for v in variables), "a variable has no pattern")
        for listed in separate:
            require(_are_independent([patterns[v] for v in listed], rows), "the patterns are dependent")
        return [
            Table((num(Fraction(1, rows)),) * rows, {v: column_of(v, patterns[v]) for v in variables})
        ], []
    for v in variables:
        free = [
            t for t in tables if not any(v in listed and listed & t.columns.keys() for listed in separate)
        ]
        tables += [] if free else [Table()]
        (free or tables[-1:])[0].columns[v] = column_of(v, range(rows))
    conditions = []
    for number, table in enumerate(tables):
        owner = "copies" if any(map(is_copy, table.columns)) else number
        weights = [symbol("w", owner, row) for row in range(rows - 1)]
        table.weights = (*weights, 1 - total(weights)) if weights else (ONE,)
        conditions += [call(*bound) for w in weights for bound in (("gt", w, 0), ("lt", w, 1))]
        conditions += [call("lt", total(weights), 1)] * (rows > 2)
    return tables, conditions


def _are_independent(patterns: list[tuple[int, ...]], rows: int) -> bool:
    """On equally likely rows. The combinations that occur have all the weight, so no other needs a check."""
    return all(
        Fraction(count, rows)
        == prod(Fraction(p.count(x), rows) for p, x in zip(patterns, joint, strict=True))
        for joint, count in Counter(zip(*patterns, strict=True)).items()
    )


def _listed(space: Space, hypothesis: Term, variables: list[Term]) -> set[Term]:
    groups = [_variables(space, arg) for arg in hypothesis.args]
    named = [v for group in groups for v in group]
    listed = [v for name in named for v in variables if v == name or (v.head == "at" and v.args[0] == name)]
    require(len(set(listed)) == len(listed), "a variable is said to be independent of itself")
    return set(listed)


def _value(space: Space, variable: Term, symbol: Term) -> Term:
    happens = call("gt", symbol, 0)
    match space.laws.get(variable):
        case Term("Bernoulli"):
            return call("indicator", happens)
        case Term("Rademacher"):
            return 2 * call("indicator", happens) - 1
    return happens if space.is_event(variable) else symbol


def _as_relations(hypothesis: Term, evaluate: _Evaluation) -> list[Term]:
    match hypothesis:
        case Term("random" | "event" | "iid" | "independent"):
            return []
        case Term("distributed", (x, Term("Bernoulli" | "Rademacher", parameters) as law)):
            require(evaluate.space.laws.get(x) == law and x.head in ("var", "at"), f"{x} has two laws")
            return [call("eq", call("E", x), parameters[0] if parameters else 0)]
        case Term("subgaussian", (x, proxy)):
            # Hoeffding's lemma: a centred variable in an interval of length 2*sqrt(proxy) is subgaussian.
            values = [evaluate.at(x, outcome) for _, outcome in evaluate.outcomes(x)]
            widths = [call("le", (a - b) ** 2, 4 * proxy) for i, a in enumerate(values) for b in values[:i]]
            return [call("eq", call("E", x), 0), call("ge", proxy, 0), *widths]
    return conjuncts(hypothesis)


class _Evaluation:
    def __init__(self, space: Space, tables: list[Table]) -> None:
        self.space, self.tables = space, tables
        self._means: dict[Term, Term] = {}

    def outcomes(self, term: Term) -> Iterator[tuple[Term, dict[Term, Term]]]:
        """Each weight, with the values there of the variables that the term has."""
        variables = set(_variables(self.space, term)) if self.space.is_random(term) else set()
        tables = [table for table in self.tables if variables & table.columns.keys()]
        require(
            not tables or len(tables[0].weights) ** len(tables) <= MOST_OUTCOMES,
            "there are too many outcomes",
        )
        for rows in combinations(*[range(len(table.weights)) for table in tables]):
            chosen = list(zip(tables, rows, strict=True))
            values = {v: column[row] for table, row in chosen for v, column in table.columns.items()}
            yield product(table.weights[row] for table, row in chosen), values

    def surely(self, condition: Term) -> Term:
        return all_of(dict.fromkeys(self.at(condition, outcome) for _, outcome in self.outcomes(condition)))

    def mean(self, term: Term) -> Term:
        if term not in self._means:
            self._means[term] = total(
                product([w, self.at(term, outcome)]) for w, outcome in self.outcomes(term)
            )
        return self._means[term]

    def at(self, term: Term, outcome: Mapping[Term, Term]) -> Term:
        if term in outcome:
            return outcome[term]
        match term:
            case Term(head, (Term("conditioned", (subject, given)),)):
                event = given if self.space.is_event(given) else self._as_seen(given, outcome)
                return self._average(head, (subject,), event)
            case Term(head, args) if head in AVERAGES:
                return self._average(head, args, TRUE)
            case Term("subset" | "eq", (first, second)) if self.space.is_event(first):
                return self.at(call("iff" if term.head == "eq" else "implies", first, second), outcome)
            case Term(head) if head in BINDERS and (counted := _counted_tails(term)):
                return self.mean(counted)
            case Term(head, (_, index, *_)) if head in BINDERS:
                require(index.name not in self.space.random, "an index has the name of a random variable")
        require(term.head not in CHANCE, f"{term} cannot be evaluated on a table")
        return map_args(term, lambda arg: self.at(arg, outcome))

    def _as_seen(self, condition: Term, outcome: Mapping[Term, Term]) -> Term:
        """The event that the given variables have their values at this outcome."""
        parts = observed(condition)
        # To give a number to the F of E[X | F], or to the sigma of sigma(X), would make it tell nothing.
        require(all(part.free <= self.space.random for part in parts), f"{condition} may be a sigma-algebra")
        return all_of(call("eq", part, self.at(part, outcome)) for part in parts)

    def _average(self, head: str, args: tuple[Term, ...], event: Term) -> Term:
        def mean(term: Term) -> Term:
            if event == TRUE:
                return self.mean(term)
            return self.mean(term * call("indicator", event)) / self.mean(call("indicator", event))

        if head in ("P", "E"):
            return mean(call("indicator", args[0]) if head == "P" else args[0])
        return mean(args[0] * args[-1]) - mean(args[0]) * mean(args[-1])


def _counted_tails(term: Term) -> Term | None:
    """A variable whose mean is this endless sum or integral of tails."""
    match term:
        case Term(
            "sum" | "integral",
            (Term("P", (Term("ge" | "gt" as sign, (x, t)),)), k, Term("num") as low, Term("oo")),
        ):
            if t == k and k.name not in x.free and low.value % 1 == 0:
                last = (
                    x
                    if term.head == "integral"
                    else call("floor", x) + 1
                    if sign == "ge"
                    else call("ceil", x)
                )
                return call("max", last - low, 0)
    return None
