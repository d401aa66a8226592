"""What letters usually mean, for symbols whose range the text does not state."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from fractions import Fraction
from itertools import pairwise

from bounds.reading.derivation.caveats import stem
from symbolic.terms import Term, call, conjuncts, member, num, subterms, var
from symbolic.terms.vocabulary import RANGE_BINDERS


class Kind(Enum):
    COUNT = auto()
    ARMS = auto()
    HORIZON = auto()
    ERROR = auto()
    PROBABILITY = auto()
    GAP = auto()
    SCALE = auto()
    OTHER = auto()


_KINDS = {
    **dict.fromkeys(["n", "N", "m", "k"], Kind.COUNT),
    **dict.fromkeys(["p", "q"], Kind.PROBABILITY),
    **dict.fromkeys(["Delta", "epsilon"], Kind.GAP),
    **dict.fromkeys(["sigma", "eta"], Kind.SCALE),
    "K": Kind.ARMS,
    "T": Kind.HORIZON,
    "delta": Kind.ERROR,
}
INDEX = var("i")
WHOLE = (Kind.COUNT, Kind.ARMS, Kind.HORIZON)

# The least and the greatest typical value, and three typical values to pin a symbol to.
_TYPICAL: dict[Kind, tuple[str, str | None, tuple[str, str, str]]] = {
    Kind.COUNT: ("10", None, ("20", "400", "1000000")),
    Kind.ARMS: ("2", None, ("2", "5", "20")),
    Kind.HORIZON: ("100", None, ("1000", "100000", "10000000000")),
    Kind.ERROR: ("0", "1/10", ("1/10", "1/20", "1/1000")),
    Kind.PROBABILITY: ("0", "1", ("1/5", "1/2", "3/4")),
    Kind.GAP: ("0", "1/2", ("1/20", "1/4", "1/10")),
    Kind.SCALE: ("0", None, ("1/2", "3/2", "4")),
    Kind.OTHER: ("0", None, ("1/8", "3/4", "5")),
}


def kinds_of(names: Iterable[str], terms: Iterable[Term]) -> dict[str, Kind]:
    """`t` is a round only beside a horizon or under a logarithm: as often it is a threshold."""
    kinds = {name: _kind(name) for name in sorted(names)}
    parts = {part for term in terms for part in subterms(term)}
    if "t" in kinds and ("T" in kinds or call("log", var("t")) in parts):
        kinds["t"] = Kind.COUNT
    ends = {
        _shifted(part.args[3]) or part.args[3]
        for part in parts
        if part.head in RANGE_BINDERS and part.head not in ("integral", "limit")
    }
    return kinds | {
        end.name: Kind.COUNT for end in ends if end.head == "var" and kinds.get(end.name) == Kind.OTHER
    }


def _kind(name: str) -> Kind:
    letter = stem(name)
    if re.match(rf"{re.escape(letter)}(hat|bar|tilde)", name) or (
        letter in ("p", "q", "m", "k", "K", "delta") and "(" in name
    ):
        return Kind.OTHER
    return Kind.COUNT if letter == "T" and name != "T" else _KINDS.get(letter, Kind.OTHER)


def is_observed(name: str) -> bool:
    """Whether a symbol looks like data: an estimate, a count of pulls, a capital that is no constant."""
    return bool(re.search(r"hat|bar|tilde|\(", name)) or (
        len(stem(name)) == 1 and name[0].isupper() and name not in "KT"
    )


def usual_ranges(kinds: dict[str, Kind], ranged: set[str]) -> Iterator[Term]:
    for name, kind in kinds.items():
        symbol = var(name)
        if kind in WHOLE and name not in ranged:
            yield call("ge", symbol, 1)
        elif kind != Kind.OTHER and name not in ranged:
            yield call("gt", symbol, 0)
        if kind in (Kind.ERROR, Kind.PROBABILITY) and name not in ranged:
            yield call("lt", symbol, 1)
        pulls = kind == Kind.COUNT and "(" in name
        if "T" in kinds and (pulls or (name in ("K", "t") and not {name, "T"} <= ranged)):
            yield call("le", symbol, var("T"))
        if pulls and "t" in kinds and re.search(r"\(t( - 1)?\)|_t\(", name):
            yield call("le", symbol, var("t"))


def typical_range(name: str, kind: Kind, *, small: bool) -> Iterator[Term]:
    """`small` is for claims whose sums must be written out."""
    low, high, _ = _TYPICAL[kind]
    yield (
        call("ge", var(name), num("2" if small else low))
        if kind in WHOLE
        else call("gt", var(name), num(low))
    )
    if high:
        yield call("lt", var(name), num(high))


def typical_points(kinds: dict[str, Kind], *, small: bool) -> Iterator[dict[str, Term]]:
    """Three points, small to large, at which no two symbols agree."""
    for which in range(3):
        point: dict[str, Term] = {}
        for place, (name, kind) in enumerate(kinds.items()):
            value = (
                Fraction(2 + which + (kind == Kind.HORIZON))
                if small and kind in WHOLE
                else Fraction(_TYPICAL[kind][2][which])
            )
            while num(value) in point.values():
                value = value + 1 if kind in WHOLE else value * Fraction(2 + place % 2, 3 + 2 * (place % 2))
            point[name] = num(value)
        yield point


def counts_implied(terms: Iterable[Term], ranged: set[str]) -> Iterator[Term]:
    """The n of a sum from 1 to n, and the i of X_i, are whole numbers from 1 on."""
    for term in terms:
        for part in subterms(term):
            is_loop = part.head in ("sum", "product", "max_over", "min_over", "forall", "exists")
            end = part.args[3] if is_loop else part.args[1] if part.head == "at" else None
            if end is not None and end.head == "var" and end.name in term.free:
                yield call("integer", end)
                low = part.args[2] if is_loop else num(1)
                if end.name not in ranged and low.head == "num":
                    yield call("ge", end, low)
            for limit in part.args[2:4] if is_loop else ():
                if (shifted := _shifted(limit)) and shifted.name in term.free:
                    yield call("integer", shifted)


def whole_ends(line: Term) -> Iterator[Term]:
    """A sum up to n/2, or up to an m defined as c√n, is meant where that is a whole number."""
    for part in subterms(line):
        for end in part.args[2:4] if part.head in ("sum", "product") else ():
            is_whole = end.heads & {"ceil", "floor"} or end.heads.isdisjoint(("div", "sqrt", "log"))
            if not is_whole and end.free and end.free <= line.free:
                yield call("integer", end)


def ordered_ends(line: Term) -> Iterator[Term]:
    """A sum from k + 2 to n has a term, and the interval in P(x < X <= y) is the right way round."""
    pairs = [part.args[2:] for part in subterms(line) if part.head == "sum"]
    for event in (part.args[0] for part in subterms(line) if part.head == "P"):
        links = [link.args for link in conjuncts(event) if link.head in ("lt", "le")]
        pairs += [(low, high) for (low, x), (y, high) in pairwise(links) if x == y]
    yield from (
        call("le", *ends) for ends in pairs if all(end.free and end.free <= line.free for end in ends)
    )


def summed_members(line: Term) -> Iterator[Term]:
    """The X_i that stands beside a sum of X_1, ..., X_n is one of them."""
    members = [part for part in subterms(line) if part.head == "at" and len(part.args) == 2]
    for whole in (part for part in subterms(line) if part.head == "sum"):
        body, index, low, high = whole.args
        summed = {part.args[0] for part in subterms(body) if part in members and part.args[1] == index}
        for family, i in (part.args for part in members if low.free | high.free <= line.free):
            if family in summed and i.label in line.free.intersection("ij") - low.free - high.free:
                yield from (call("le", low, i), call("le", i, high))


def possible_choices(line: Term) -> Iterator[Term]:
    """In a binomial coefficient a whole number of things is chosen from no fewer."""
    for part in subterms(line):
        if (
            part.head == "binomial"
            and part.args[1].head == "var"
            and part.free <= line.free
            and part.args[0].free
        ):
            size, chosen = part.args
            yield from (call("integer", chosen), call("ge", chosen, 0), call("le", chosen, size))


def counted_values(line: Term) -> Iterator[Term]:
    """In a sum of the indicators of `A = k` over k, A is one of the values that are counted."""
    for whole in (part for part in subterms(line) if part.head == "sum"):
        body, index, low, high = whole.args
        tests = (part.args[0] for part in subterms(body) if part.head == "indicator")
        for value, counted in (test.args for test in tests if test.head == "eq"):
            if counted == index and value.free and value.free | low.free | high.free <= line.free:
                yield from (call("integer", value), call("ge", value, low), call("le", value, high))


def distinct_members(line: Term) -> Iterator[Term]:
    """X_i beside X_j is another member of the family."""
    members = {part.args for part in subterms(line) if part.head == "at"}
    i, j = var("i"), var("j")
    if {"i", "j"} <= line.free and any(args[1:] == (i,) and (args[0], j) in members for args in members):
        yield call("ne", i, j)


def scales_of_tails(line: Term) -> Iterator[Term]:
    """Nobody who writes P(X >= t E[X]), or counts in standard deviations, means a variable that vanishes."""
    events = [part.args[0] for part in subterms(line) if part.head == "P"]
    for threshold in (event.args[1] for event in events if event.head in ("ge", "gt")):
        for factor in threshold.args if threshold.head == "mul" else ():
            scale = factor.args[0] if factor.head == "sqrt" else factor
            if scale.head in ("E", "Var") and scale.free <= line.free:
                yield call("ne", scale, 0)


def sample_means(line: Term) -> Iterator[Term]:
    """X̄ beside sums of the X_i, all over one range, is their mean."""
    for name in sorted(line.free):
        family = name.removesuffix("bar")
        sums = [
            part
            for part in subterms(line)
            if part.head == "sum" and member(family, part.args[1]) in subterms(part)
        ]
        if family != name and len({part.args[2:] for part in sums}) == 1 and sums[0].args[2] == num(1):
            size = sums[0].args[3]
            yield call("eq", var(name), call("sum", member(family, INDEX), INDEX, 1, size) / size)


def _shifted(limit: Term) -> Term | None:
    """The n of `n`, `n + 1` and `n - 1`."""
    parts = limit.args if limit.head == "add" else (limit,)
    rest = [part for part in parts if part.head != "num" or part.value.denominator > 1]
    return rest[0] if len(rest) == 1 and rest[0].head == "var" else None


def described_members(line: Term, given: Iterable[Term]) -> Iterator[Term]:
    """Where something is given of a_1, a_2, ..., no a_0 is meant."""
    starts = {
        part.args[0]: h.args[2]
        for h in given
        if h.head == "forall" and h.args[2].head == "num"
        for part in subterms(h.args[0])
        if part.head == "at" and part.args[1:] == (h.args[1],)
    }
    for part in (part for part in subterms(line) if part.head == "at" and part.args[0] in starts):
        if len(part.args) == 2 and part.args[1].label in line.free:
            yield call("ge", part.args[1], starts[part.args[0]])
