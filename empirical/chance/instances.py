"""The claim under the named laws that are most likely to break it, each as a claim about real numbers."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

from empirical.chance.cases import ENDS, KINDS, Point, named_cases, sizes, value_at
from symbolic.kernel.probability.named_cases import Choice, at_an_outcome, closed_claim
from symbolic.kernel.probability.space import space_of
from symbolic.kernel.rule import Rejected
from symbolic.kernel.signs import context_of
from symbolic.terms import ONE, ZERO, Claim, Term, call, num, replace, subterms, var
from symbolic.terms.vocabulary import ORDERS

# Of sums of coins, in the quick search and the deep one. The kernel adds them up to confirm a failure.
_LENGTHS = {False: (100, 500), True: (30, 300, 1000, 3000, 8000)}


@dataclass(frozen=True)
class Instance:
    """The claim under some laws with unknown parameters."""

    real: Claim
    sizes: Point
    laws_at: Callable[[Mapping[str, Term]], dict[str, str]]
    guide: Claim | None = None  # an easier claim to search; the formulas give the variables that it has not
    formulas: Point = field(default_factory=dict)


def _by_its_first_term(instance: Instance, lengths: tuple[int, ...]) -> Iterator[Instance]:
    """A wrong constant in an exponent may show only after thousands of coins, where each point is costly.

    A far tail is not much more than its first term, so the search is given that instead. It is given the
    number of coins too: left to itself, it would seldom try enough of them.
    """
    real = instance.real
    if real.statement.head not in ORDERS:
        return
    side, bound = real.statement.args[:: 1 if real.statement.head in ("le", "lt") else -1]
    if "sum" in bound.heads:  # the chance of no deviation is bounded below
        side, bound = 1 - bound, 1 - side
    tails = [part for part in subterms(side) if part.head == "sum" and part.heads & {"binomial", "factorial"}]
    changes, names, context = {}, set[str](), context_of(real.given)
    for tail in [tail for tail in tails if tail.free <= real.free]:
        body, k, first, last = tail.args
        # A binomial tail is a sum from the threshold up, and a Poisson tail one up to the threshold.
        edge, step, size = (
            (first, -1, last.free) if "binomial" in body.heads else (last, 1, body.free - k.free)
        )
        slope = value_at(replace(side, {tail: ONE}) - replace(side, {tail: ZERO}), {})
        is_rest = context.positive(-slope)
        changes[tail] = 1 - replace(body, {k: edge + step}) if is_rest else replace(body, {k: edge})
        names |= {name for name in size if context.integer(var(name))} or size
    if names and "sum" not in bound.heads:
        guide = real.asking(call("le", value_at(replace(side, changes), {}), value_at(bound, {})))
        # A confidence level must shrink exponentially with the number of coins to keep the threshold away.
        logs = [part for tail in changes for part in subterms(tail) if part.head == "log"]
        levels = [x for log in logs for x in map(var, log.free - names) if context.nonnegative(x * (1 - x))]
        for length in map(num, lengths):
            formulas = dict.fromkeys(names, length) | {x.name: call("exp", -length * x) for x in levels}
            # Near the mean the sides are close too, which would draw the search there.
            far = guide.assuming(call("le", guide.statement.args[1], call("exp", -length / 50)))
            fixed = far.replacing({var(name): formula for name, formula in formulas.items()})
            yield Instance(real, instance.sizes, instance.laws_at, fixed, formulas)


def _on_named_laws(claim: Claim, kinds: tuple[str, ...], point: Point | None = None) -> Iterator[Instance]:
    is_open = False
    for case in named_cases(claim, kinds):
        try:
            yield Instance(closed_claim(case.named), point or {}, case.laws_at)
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
    if is_named and space.is_random(claim.statement) and "at" not in claim.heads:
        with suppress(Rejected):
            choices = {x.name: Choice(x.name, law) for x, law in space.laws.items() if x.head == "var"}
            yield Instance(at_an_outcome(claim, choices), {}, lambda _: {})
    elif is_named and space.random:
        yield from _on_named_laws(claim, KINDS)
    if not is_named and (deep or named or "subgaussian" in claim.heads):
        yield from _on_named_laws(claim, KINDS[:4] if deep else KINDS[1::-1])
    if "P" in claim.statement.heads and (is_named or "at" in claim.statement.heads):
        for instance in islice(_on_named_laws(claim, (ENDS,), {}), 1):
            yield from [instance] * (not is_named)
            yield from _by_its_first_term(instance, _LENGTHS[deep])


def typical(claim: Claim) -> list[Instance]:
    """One or two in which no variable is constant."""
    return list(_on_named_laws(claim, KINDS[:2]))[:2]
