"""What a bound on a derivative says of a function: Taylor's theorem, up to the third order."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from math import factorial
from typing import NamedTuple

from bounds.answers.glances import follows
from bounds.answers.lines import Line, Lines
from bounds.answers.moves import Fact, Prover, Steps, is_rearranged
from bounds.answers.names import equation_in, unfolded
from bounds.answers.normal import ELEMENTARY, Normaliser
from bounds.answers.shapes import Relation, relations
from symbolic.kernel.derivative import derivative
from symbolic.kernel.rule import Rejected
from symbolic.terms import ZERO, Term, all_of, call, replace, subterms, total, var

HIGHEST_ORDER = 3
_BETWEEN = var("between")


class Curve(NamedTuple):
    """A function that the author studies."""

    letter: Term
    start: Term  # a point at which its value is known
    slopes: tuple[Term, ...]  # itself, and its derivatives as far as the author goes


def named_curves(answer: Lines, lines: Sequence[Line], normal: Normaliser) -> Iterator[Curve]:
    """Each function with a name and a value at a point, whose derivatives are worked out in turn."""
    sides = {side for line in lines for side in line.relation[1:]}
    keys = set(map(normal.key, sides))
    applied = [part for line in lines for part in subterms(line.step.move.relation) if part.head == "apply"]
    for name, value in map(equation_in, answer.definitions):
        if name.head != "apply" or len(name.args) != 2 or (letter := name.args[1]).head != "var":
            continue
        slopes = _slopes(unfolded(value, answer.definitions), letter)
        points = dict.fromkeys(part.args[1] for part in applied if part.args[0] == name.args[0])
        for start in (point for point in points if letter.name not in point.free):
            is_written = [
                normal.key(each) in keys or replace(each, {letter: start}) in sides for each in slopes
            ]
            yield Curve(letter, start, slopes[: [True, *is_written[1:], False].index(False)])


def integrated_curves(goal: Relation, given: Sequence[Term]) -> Iterator[Curve]:
    """The goal's gap, for an author who integrates an inequality from the end of a range."""
    gap = goal.right - goal.left
    for _, low, high in (each for hypothesis in given for each in relations(hypothesis) if each.is_order):
        for letter, start in ((high, low), (low, high)):
            if letter.head == "var" and letter.name in gap.free and not start.free:
                yield Curve(letter, start, _slopes(gap, letter)[:2])


def _slopes(value: Term, letter: Term) -> tuple[Term, ...]:
    slopes = [value]
    with suppress(Rejected):
        while len(slopes) <= HIGHEST_ORDER and value.heads <= ELEMENTARY:
            slopes.append(derivative(slopes[-1], letter))
    return tuple(slopes)


def expansions(curve: Curve, lines: Sequence[Line], prover: Prover, given: Sequence[Term]) -> Iterator[Fact]:
    """The bounds on the function that the author's bounds on a derivative give."""
    letter, normal = curve.letter, prover.normal
    ends = [
        side
        for line in lines
        for side, other in (line.relation[1:], line.relation[:0:-1])
        if letter.name in other.free
        and side.free <= prover.fixed | letter.free
        and _is_affine(side, letter, normal)
    ]
    for order, level, sign in product(range(1, len(curve.slopes)), dict.fromkeys([ZERO, *ends]), (1, -1)):
        slope = curve.slopes[order]
        bound = Relation("le", *(level, slope)[::sign])
        stating = [
            fact
            for fact in prover.facts
            if fact.steps and fact.relation.is_order
            if any(normal.equal(slope, side) for side in fact.relation[1:])
            or is_rearranged(fact.relation, bound, normal)
        ]
        if stating and (found := prover.derive(bound)) is not None:
            steps: Steps = found | stating[0].steps
            ranges = sorted({c for line in lines if line.index in steps for c in line.conditions}, key=str)
            own = frozenset(each for each in ranges if letter.name in each.free)
            if relation := _expansion(curve, order, level, sign, (*given, *ranges)):
                yield Fact(relation, steps, own)


def _is_affine(term: Term, letter: Term, normal: Normaliser) -> bool:
    slopes = _slopes(term, letter)
    return letter.name not in term.free or (len(slopes) > 2 and normal.equal(slopes[2], ZERO))


def _expansion(curve: Curve, order: int, level: Term, sign: int, given: tuple[Term, ...]) -> Relation | None:
    """The derivative is at least `level` for the sign 1, and at most for -1, wherever `given` holds."""
    letter, start, slopes = curve
    normal = Normaliser(given)
    sides = [side for side in (1, -1) if not normal.holds(call("le", side * (letter - start), 0))]
    if not sides or (order % 2 and len(sides) > 1):
        return None
    needed = [*[each for each in given if letter.name in each.free], call("defined", slopes[order])]
    on_the_way = replace(all_of(needed), {letter: _BETWEEN})
    for side in sides:
        low, high = (start, letter)[::side]
        way = (call("defined", slopes[0]), call("lt", low, _BETWEEN), call("lt", _BETWEEN, high))
        if not follows(on_the_way, (*given, *way)):
            return None
    # Taylor's kernel has its centre of mass there, so that an affine bound counts by its value at it.
    level = replace(level, {letter: start + (letter - start) / (order + 1)})
    first, *rest = (*[replace(slope, {letter: start}) for slope in slopes[:order]], level)
    terms = [value * (letter - start) ** power / factorial(power) for power, value in enumerate(rest, 1)]
    return Relation("le", *(total([first, *terms]), slopes[0])[:: sign * sides[0] ** order])
