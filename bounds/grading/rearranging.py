"""Whether one true relation is another one rearranged. This only sorts answers: it gives no verdict."""

import random
from collections.abc import Callable
from fractions import Fraction

from bounds.grading.shapes import Relation, shape
from symbolic.kernel.normal import Algebra
from symbolic.kernel.points import truth_at
from symbolic.kernel.rule import Rejected
from symbolic.terms import Term, call, map_args, num, subterms, var
from symbolic.terms.vocabulary import ARITHMETIC, FUNCTIONS

SAMPLES = 60
_BOTH_SIDES: tuple[Callable[[Term], Term], ...] = (
    lambda side: side,
    lambda side: side**2,
    lambda side: call("log", side),
    lambda side: call("exp", side),
)


def rearranges(known: Relation, wanted: Relation, algebra: Algebra) -> bool:
    if not (known.is_order and wanted.is_order) or (wanted.head == "eq") != (known.head == "eq"):
        return False
    return any(
        _is_multiple(_changed(first, change), second, algebra)
        for change in _BOTH_SIDES
        for first, second in ((known, wanted), (wanted, known))
    ) or _hold_together(known, wanted)


def _changed(relation: Relation, change: Callable[[Term], Term]) -> Relation:
    return Relation(relation.head, change(relation.left), change(relation.right))


def _is_multiple(first: Relation, second: Relation, algebra: Algebra) -> bool:
    """One gap is the other times things that they show: any two positive gaps have some positive ratio."""
    gaps = first.right - first.left, second.right - second.left
    try:
        if any(map(algebra.is_zero, gaps)):
            return False  # two identities, which are alike in nothing but being true
        _, factors = algebra.factors(gaps[0] / gaps[1])
        shown = [part for side in (*first[1:], *second[1:]) for part in subterms(side)]
        sums = [part for part in shown if part.head == "add"]
        return all(
            base.head != "add" or any(not algebra.simplify(base / part).free for part in sums)
            for base, _ in factors
        )
    except Rejected:
        return False


def _opaque(term: Term) -> Term:
    """A mean, a sum or a count becomes a plain variable."""
    if term.head in ARITHMETIC or term.head in FUNCTIONS or not term.args:
        return map_args(term, _opaque)
    return var(shape(term))


def _hold_together(first: Relation, second: Relation) -> bool:
    """Without the hypotheses they are true at the same points, and false at some."""
    conditions = [call("le", _opaque(each.left), _opaque(each.right)) for each in (first, second)]
    names = sorted(conditions[0].free | conditions[1].free)
    generator = random.Random(0)
    seen = {True: 0, False: 0}
    for _ in range(SAMPLES * 3):
        point = {
            name: num(Fraction(generator.randint(11, 99), 10 ** generator.randint(0, 2))) for name in names
        }
        one, other = (truth_at(condition, point) for condition in conditions)
        if one is not None and other is not None:
            if one != other:
                return False
            seen[one] += 1
    return first.head != "eq" and min(seen.values()) >= 3 and sum(seen.values()) >= SAMPLES // 3
