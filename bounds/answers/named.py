"""Inequalities that a reader knows by their form: Jensen's, the log-sum one, and those between means."""

from collections.abc import Iterable
from itertools import product

from bounds.answers.congruence import factors_of, summands
from bounds.answers.normal import Normaliser
from bounds.answers.shapes import Relation, shape
from symbolic.terms import ONE, ZERO, Term, call, replace, subterms, total
from symbolic.terms import product as multiplied
from symbolic.terms.sorts import NUMBER


def _is_between_means(relation: Relation, _: Normaliser) -> bool:
    """The operands of one side stand on the other as a product, before anything in it has cancelled."""

    def spelled(terms: Iterable[Term]) -> list[str]:
        return sorted(shape(factor) for term in terms for factor in factors_of(term) if factor.free)

    for own, other in (relation[1:], relation[:0:-1]):
        sums = [part for part in subterms(own) if part.head in ("add", "min", "max")]
        roots = [part.args[0] for part in subterms(other) if part.head == "sqrt"]
        for whole, root in product(sums, roots):
            cancels = letters_in(root) > len(root.free)
            if cancels and spelled(whole.args) == spelled([root]):
                return True
    return False


def letters_in(term: Term) -> int:
    return (term.head == "var") + sum(map(letters_in, term.args))


def has_a_named_form(relation: Relation, goal: Relation, normal: Normaliser) -> bool:
    """Of an inequality whose form the goal does not have."""
    tests = (_is_jensen, _is_a_chord, _is_a_log_sum, _is_between_means)
    return any(test(relation, normal) and not test(goal, normal) for test in tests)


def _is_jensen(relation: Relation, normal: Normaliser) -> bool:
    """As it is written, a function moves from inside a mean or a sum to its outside."""
    for inside, outside in (relation[1:], relation[:0:-1]):
        if inside.head not in ("E", "sum") or not outside.args:
            continue
        mean, *rest = outside.args
        for part in subterms(inside.args[0]) if mean.head == inside.head else ():
            if part.head == outside.head and list(part.args[1:]) == rest:
                bare = call(inside.head, replace(inside.args[0], {part: part.args[0]}), *inside.args[1:])
                if normal.equal(bare, mean):
                    return True
    return False


def _is_a_chord(relation: Relation, normal: Normaliser) -> bool:
    """It is f(ax + by) against af(x) + bf(y), for weights that add up to one."""
    for inside, outside in (relation[1:], relation[:0:-1]):
        terms = [factors_of(term) for term in summands(outside)]
        values = [[f for f in term if f.head == inside.head and f.args] for term in terms]
        if len(terms) != 2 or any(len(own) != 1 or len(own[0].args) != len(inside.args) for own in values):
            continue
        (x,), (y,) = values
        a, b = (multiplied(f for f in term if f not in (x, y)) for term in terms)
        is_numerical = all(arg.sort == NUMBER for arg in (*inside.args, *x.args, *y.args))
        if is_numerical and x != y and normal.equal(a + b, ONE):
            mixed = (a * first + b * second for first, second in zip(x.args, y.args, strict=True))
            return all(map(normal.equal, mixed, inside.args))
    return False


def _is_a_log_sum(relation: Relation, normal: Normaliser) -> bool:
    """A log(A/B) against several a log(a/b), whose a and b leave the same rest of A and of B."""

    def masses(term: Term) -> tuple[Term, Term] | None:
        logarithms = [f for f in factors_of(term) if f.head == "log"]
        weight = multiplied(f for f in factors_of(term) if f not in logarithms)
        return (weight, weight / logarithms[0].args[0]) if len(logarithms) == 1 else None

    whole, terms = masses(relation.left), summands(relation.right)
    parts = [masses(term) for term in terms if term != ZERO]
    if relation.head != "le" or not whole or len(terms) < 2 or None in parts:
        return False
    rests = (whole[side] - total(part[side] for part in parts if part) for side in (0, 1))
    return normal.equal(*rests)
