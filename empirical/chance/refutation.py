"""Counterexamples with exact laws. The kernel turns a law into a real claim, and confirms a point of that."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial

from empirical.chance.cases import KINDS, Point, named_cases, sizes, table_text, value_at
from symbolic import counterexamples, second_opinion
from symbolic.counterexamples.confirmation import confirm
from symbolic.counterexamples.search import survey
from symbolic.evidence import Counterexample, Settings
from symbolic.kernel.points import violates
from symbolic.kernel.probability.definitions import without_definitions
from symbolic.kernel.probability.named_cases import closed_claim
from symbolic.kernel.probability.space import space_of
from symbolic.kernel.probability.tables import Table, tabulated
from symbolic.kernel.rule import Rejected
from symbolic.terms import Claim, Term, num, plain
from symbolic.terms import replace as at

FEW_POINTS = "laws on a few points"
SHRINKING_TRIES = 60
_VALUES = [num(Fraction(text)) for text in ("0", "1", "2", "-1", "1/2", "3", "-2", "1/3", "1/4", "3/4", "4", "1/10")]


@dataclass(frozen=True)
class Instance:
    """The claim under some laws with unknown parameters."""

    real: Claim
    sizes: Point
    laws_at: Callable[[Mapping[str, Term]], dict[str, str]]
    kind: str


@dataclass
class Search:
    """What was tried, and what came of it."""

    counterexample: Counterexample | None = None
    tried: dict[str, int] = field(default_factory=dict)  # laws and values that met the hypotheses, by kind


def _tables_at(tables: list[Table], iid: frozenset[Term], point: Mapping[str, Term]) -> dict[str, str]:
    return {name: text for table in tables for name, text in table_text(table, point, iid).items()}


def _on_tables(claim: Claim, rows: int, counts: tuple[int, ...]) -> Iterator[Instance]:
    iid = frozenset(h.args[0] for h in claim.given if h.head == "iid")
    for point, fixed in sizes(claim, counts):
        with suppress(Rejected):
            found = tabulated(fixed, rows)
            yield Instance(found.claim, point, partial(_tables_at, found.tables, iid), FEW_POINTS)


def _symmetric(claim: Claim) -> Iterator[Instance]:
    """Three points, equally far apart, the outer two equally likely: the law that is extreme for two tails."""
    iid = frozenset(h.args[0] for h in claim.given if h.head == "iid")
    for point, fixed in sizes(claim, (1,)):
        with suppress(Rejected):
            found = tabulated(fixed, 3)
            columns = [column for table in found.tables for column in table.columns.values()]
            if len(columns) == 1 and columns[0][0].head == "var":
                (low, high, middle), weights = columns[0], found.tables[0].weights
                changes = {low: middle - high, high: middle + high, weights[1]: weights[0]}
                table = Table(
                    tuple(at(w, changes) for w in weights),
                    {name: tuple(at(x, changes) for x in column) for name, column in found.tables[0].columns.items()},
                )
                yield Instance(found.claim.replacing(changes), point, partial(_tables_at, [table], iid), FEW_POINTS)


def _on_named_laws(claim: Claim, kinds: tuple[str, ...], point: Point | None = None) -> Iterator[Instance]:
    is_open = False
    for case in named_cases(claim, kinds):
        try:
            yield Instance(closed_claim(case.named), point or {}, case.laws_at, "named laws")
        except Rejected:
            is_open = True
    # A short sum or maximum may have a closed form where a long one has none.
    for small, fixed in sizes(claim, (1, 2)) if is_open and point is None else ():
        yield from _on_named_laws(fixed, kinds, small) if small else ()


def instances(claim: Claim, *, deep: bool) -> Iterator[Instance]:
    """The simplest first."""
    space = space_of(claim)
    named = {(x.args[0] if x.head == "at" else x).label for x in space.laws}
    is_named = named >= space.random
    if is_named:
        yield from _on_named_laws(claim, KINDS)
    if not is_named or len(named) > 1 or "at" in claim.heads:
        for rows, counts in ((2, (1, 2, 3)), (3, (1, 2)), (4, (1,))) if deep else ((1, (1, 2)), (2, (1, 2))):
            yield from _on_tables(claim, rows, counts) if space.random else ()
    if not is_named and deep:
        yield from _symmetric(claim)
    if not is_named and (deep or named or claim.heads & {"subgaussian", "at"}):
        yield from _on_named_laws(claim, KINDS[: 4 if deep else 1 + ("subgaussian" in claim.heads)])


def search(claim: Claim, settings: Settings, *, deep: bool = False, shrunk: bool = False) -> Search:
    plain_claim, defined = without_definitions(claim)
    candidates, seen = [], Search()
    with suppress(Rejected):
        candidates = list(instances(plain_claim, deep=True)) if deep else []
    share = replace(settings, timeout=settings.timeout * min(1, 1.5 / (len(candidates) or 1)))
    with suppress(Rejected):
        for instance in candidates if deep else instances(plain_claim, deep=False):
            result = survey(instance.real, share, deep=deep)
            seen.tried[instance.kind] = seen.tried.get(instance.kind, 0) + result.tried
            if (found := result.counterexample) is not None:
                second_opinion.check_counterexample(result.instance or instance.real, found.point)
                found = _shrunk(instance.real, found) if shrunk and result.instance else found
                seen.counterexample = told(claim, defined, found, instance.sizes, instance.laws_at(found.point))
                break
    return seen


def _shrunk(real: Claim, found: Counterexample) -> Counterexample:
    """Let hypothesis move the values to simpler ones, as long as the kernel still sees a failure."""
    from empirical.generation import shrink

    names = list(found.point)
    ladders = [[*_VALUES[: _VALUES.index(v) if v in _VALUES else None], v] for v in found.point.values()]
    if all(value in _VALUES[:5] for value in found.point.values()) or not violates(real, found.point):
        return found
    values = shrink(ladders, lambda values: violates(real, dict(zip(names, values, strict=True))), SHRINKING_TRIES)
    return confirm(real, dict(zip(names, values, strict=True))) or found


def told(claim: Claim, defined: Mapping[Term, Term], found: Counterexample, sizes: Point, laws: dict[str, str]) -> Counterexample:
    """In the claim's own variables: the laws first, then the numbers, then what the hypotheses define."""
    space = space_of(claim)
    point = {name: v for name, v in sorted((found.point | sizes).items()) if "'" not in name or name in claim.free}
    values = laws | {name: plain(value) for name, value in point.items()}
    for name, value in defined.items():
        if space.is_random(value) or not value.free <= point.keys():
            values[plain(name)] = plain(value)
        else:
            point[plain(name)] = value_at(value, point)
            values[plain(name)] = plain(point[plain(name)])
    missing = [name for name in sorted(claim.free) if not any(key.split("_")[0] == name or key == name for key in values)]
    return replace(found, values=values | {name: "0 surely" if name in space.random else "0" for name in missing}, point=point)


def find_counterexample(claim: Claim, settings: Settings, *, deep: bool = False) -> Counterexample | None:
    """Only the exact search: no proof is tried, and nothing is sampled."""
    return search(claim, settings, deep=deep).counterexample


def holds_somewhere(claim: Claim) -> bool:
    """Whether it seems to hold on a whole region of laws and values, other than for constant variables."""
    with suppress(Rejected):
        claim = without_definitions(claim)[0]
        general = list(_on_named_laws(claim, KINDS[:2]) if space_of(claim).laws else _on_tables(claim, 2, (2,)))
        return not general or any(counterexamples.holds_somewhere(instance.real) for instance in general[:2])
    return True
