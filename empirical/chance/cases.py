"""The laws that are tried for a claim's random variables, and how they are told to a reader."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations, product

from symbolic.kernel.points import truth_at
from symbolic.kernel.probability.named_cases import Choice, NamedCase, named_case
from symbolic.kernel.probability.space import space_of
from symbolic.kernel.probability.syntax import OVER_INTEGERS, members
from symbolic.kernel.rule import Rejected
from symbolic.kernel.signs import context_of
from symbolic.reals.points import at_point
from symbolic.reals.solving import roots
from symbolic.tactics.probability.generating import bounds_of
from symbolic.terms import ONE, ZERO, Claim, Term, call, fresh, map_args, member, num, plain, subterms, var

Point = dict[str, Term]

# What stands in for "any law", the most telling first.
KINDS = ("two points", "normal", "uniform", "exponential", "Poisson")
MOST_COUPLED = 4  # variables, of which any two are tried as functions of each other
ENDS = "the ends of its range"  # two points again, with fewer parameters to search


@dataclass(frozen=True)
class Case:
    named: NamedCase
    choices: dict[str, Choice]
    families: frozenset[str]

    def laws_at(self, point: Mapping[str, Term]) -> dict[str, str]:
        return dict(self._told(name, choice, point) for name, choice in self.choices.items())

    def _told(self, name: str, choice: Choice, point: Mapping[str, Term]) -> tuple[str, str]:
        point = dict.fromkeys(choice.shift.free | choice.law.free, ZERO) | dict(
            point
        )  # what nothing depends on
        shift, scale = (value_at(term, point) for term in (choice.shift, choice.scale))
        law = map_args(choice.law, lambda parameter: value_at(parameter, point))
        is_plain = (shift, scale) == (ZERO, ONE)
        if choice.seed != name:
            seed = Term("var", (), choice.seed + "_i" * (name in self.families))
            text = plain(value_at(shift + scale * seed, {}))
        elif law.head == "Bernoulli" and not is_plain:
            p = law.args[0]
            text = _weighted([(shift, value_at(1 - p, {})), (value_at(shift + scale, {}), p)])
        else:
            text = plain(law) if is_plain else f"{shift} + {law}"
        if name not in self.families:
            return name, text
        return f"{name}_i", text + (
            ", all equal" if choice.is_repeated else ", independently" * (choice.seed == name)
        )


def value_at(term: Term, point: Mapping[str, Term]) -> Term:
    return context_of(()).algebra.simplify(at_point(term, point))


def solved(conditions: tuple[Term, ...], own_first: Term | None = None) -> Point:
    """A formula for one variable of each equation: a law's place or size if it can be, and a weight last."""
    formulas: Point = {}
    for condition in sorted(
        [c for c in conditions if c.head == "eq"], key=lambda c: (c == own_first, c.size)
    ):
        left, right = (value_at(side, formulas) for side in condition.args)
        is_own_first = condition == own_first
        ranks = {
            name: (name.startswith(("w'", "share'")), ("'" in name) == is_own_first)
            for name in left.free | right.free
        }
        for name in sorted(ranks, key=lambda name: (ranks[name], name)):
            if found := [root for root in roots(left, right, name) if root != ZERO or right == ZERO]:
                root = min(found, key=lambda root: "-" in plain(root)[:1])
                formulas = {old: at_point(formula, {name: root}) for old, formula in formulas.items()}
                formulas[name] = root
                break
    return formulas


def _weighted(pairs: list[tuple[Term, Term]]) -> str:
    merged: dict[Term, Term] = {}
    for value, weight in pairs:
        merged[value] = value_at(merged.get(value, ZERO) + weight, {})
    if len(merged) == 1:
        return f"{pairs[0][0]} surely"
    return f"{' or '.join(map(plain, merged))} with probabilities {', '.join(map(plain, merged.values()))}"


def sizes(claim: Claim, counts: tuple[int, ...]) -> Iterator[tuple[Point, Claim]]:
    """The claim with small numbers for the variables that say how many members there are, or which."""
    terms = (claim.statement, *claim.given)
    ranges = [
        p for term in terms for p in subterms(term) if p.head in OVER_INTEGERS and "at" in p.args[0].heads
    ]
    ends = [end for binder in ranges for end in binder.args[2:]] + [
        m.args[1] for t in terms for m in members(t)
    ]
    # The n of n_a is a family, and cannot be given a number.
    symbols = {p.args[0].label for term in terms for p in subterms(term) if p.head in ("at", "apply")}
    names = sorted(set().union(*[end.free for end in ends]) & (claim.free - space_of(claim).random - symbols))
    for values in (
        sorted(product(counts, repeat=len(names)), key=sum)[: 2 * len(counts)] if len(names) < 4 else []
    ):
        point = dict(zip(names, map(num, values), strict=True))
        fixed = Claim(at_point(claim.statement, point), tuple(at_point(h, point) for h in claim.given))
        if all(truth_at(h, {}) is not False for h in fixed.given if not h.free):
            yield point, fixed


def named_cases(claim: Claim, kinds: tuple[str, ...] = KINDS) -> Iterator[Case]:
    """Independent variables first, and then dependent ones where the hypotheses allow it."""
    space = space_of(claim)
    parts = [part for term in (claim.statement, *claim.given) for part in subterms(term)]
    families = frozenset(part.args[0].name for part in parts if part.head == "at") & space.random
    stated = {
        (subject.args[0] if subject.head == "at" else subject).name: _without_members(law)
        for subject, law in [
            part.args for h in claim.given for part in subterms(h) if part.head == "distributed"
        ]
        if subject.head in ("var", "at")
    }
    ranges = {
        name: bounds_of(space, member(name, ONE) if name in families else var(name))
        for name in sorted(space.random - stated.keys())
    }
    for kind in kinds if ranges else kinds[:1]:
        taken = set(claim.free)
        if not all(_fits(kind, *ends) for ends in ranges.values()):
            continue
        drawn = {name: _stand_in(name, kind, taken, *ends) for name, ends in ranges.items()}
        base = {name: Choice(name, law) for name, law in stated.items()} | {
            n: c for n, (c, _) in drawn.items()
        }
        extra = tuple(condition for _, conditions in drawn.values() for condition in conditions)
        for choices in [base, *_couplings(base, families)]:
            try:
                yield Case(named_case(claim, choices, extra), choices, families)
            except Rejected:
                continue


def _without_members(term: Term) -> Term:
    return var(term.args[0].name) if term.head == "at" else map_args(term, _without_members)


def _fits(kind: str, low: Term | None, high: Term | None) -> bool:
    if kind in ("exponential", "Poisson"):
        return high is None
    return kind != "normal" or (low, high) == (None, None)


def _stand_in(
    name: str, kind: str, taken: set[str], low: Term | None, high: Term | None
) -> tuple[Choice, list[Term]]:
    def parameter(stem: str) -> Term:
        symbol = fresh(f"{stem}'", taken)
        taken.add(symbol.name)
        return symbol

    place, size = parameter("place"), parameter("size")
    if kind == ENDS and low is not None and high is not None:
        place, size = _without_members(low), value_at(_without_members(high - low), {})
    spread = [call("gt", size, 0)]
    if kind in ("two points", ENDS):
        p = parameter("share")
        return Choice(name, call("Bernoulli", p), place, size), [*spread, call("gt", p, 0), call("lt", p, 1)]
    choices = {
        "normal": Choice(name, call("Normal", place, size)),
        "uniform": Choice(name, call("Uniform", place, place + size)),
        "exponential": Choice(name, call("Exponential", size), place),
        "Poisson": Choice(name, call("Poisson", size)),
    }
    return choices[kind], spread


def _couplings(base: dict[str, Choice], families: frozenset[str]) -> Iterator[dict[str, Choice]]:
    if families:
        yield {name: Choice(c.seed, c.law, c.shift, c.scale, name in families) for name, c in base.items()}
    pairs = combinations(base.items(), 2) if len(base) <= MOST_COUPLED else ()
    for (first, one), (second, other) in pairs:
        if (first in families) != (second in families):
            continue
        if one.law.head == other.law.head == "Normal":
            for sign in (1, -1):
                scale = sign * call("sqrt", other.law.args[1] / one.law.args[1])
                yield base | {
                    second: Choice(first, one.law, other.law.args[0] - scale * one.law.args[0], scale)
                }
        elif one.law == other.law:
            yield base | {second: Choice(first, one.law)}
