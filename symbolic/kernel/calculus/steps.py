"""What the rules of calculus share: ranges, side conditions, and replacing a term by its equal."""

from collections.abc import Collection, Iterable

from symbolic.kernel import domain
from symbolic.kernel.rule import Rejected, require
from symbolic.terms import INFINITY, ONE, ZERO, Claim, Term, call, num, product, replace, total
from symbolic.terms.vocabulary import ARITHMETIC, FUNCTIONS, LOOSE_RELATIONS

WEAK = {"eq": "eq", "le": "le", "lt": "le", "ge": "ge", "gt": "ge"}
MIRRORED = {"eq": "eq", "ne": "ne", "le": "ge", "lt": "gt", "ge": "le", "gt": "lt"}


def is_infinite(end: Term) -> bool:
    if end in (INFINITY, -INFINITY):
        return True
    if domain.is_infinite(end) and (end.head in ARITHMETIC or end.head in FUNCTIONS):
        raise Rejected(f"{end} is neither a number nor an infinite end")
    return False


def moved(end: Term, step: int) -> Term:
    """end + step, as a person would write it. An infinite end stays."""
    if is_infinite(end) or end.head == "num":
        return end if is_infinite(end) else num(end.value + step)
    return end + step


def finite(*terms: Term) -> None:
    require(not any(map(is_infinite, terms)), "the range must be finite")


def new_variable(goal: Claim, index: Term, *others: Term) -> None:
    taken = goal.free.union(*[other.free for other in others])
    require(index.head == "var" and index.name not in taken, f"{index} is not a new variable")


def between(low: Term, relation: str, middle: Term, high: Term) -> list[Term]:
    """low < middle < high or the same with <=, leaving out an infinite end."""
    require(low != INFINITY and high != -INFINITY, "the range runs backwards from infinity")
    pairs = [(low, middle)] * (low != -INFINITY) + [(middle, high)] * (high != INFINITY)
    return [call(relation, *pair) for pair in pairs]


def in_range(head: str, index: Term, low: Term, high: Term) -> list[Term]:
    if head == "integral":
        return between(low, "lt", index, high)
    return [call("integer", index), *between(low, "le", index, high)]


def ordered(low: Term, relation: str, high: Term) -> list[Term]:
    """That the ends are in order, which an infinite end settles."""
    require(low != INFINITY and high != -INFINITY, "the range runs backwards from infinity")
    return [] if is_infinite(low) or is_infinite(high) else [call(relation, low, high)]


def whole(*ends: Term) -> list[Term]:
    return [call("integer", end) for end in ends if not is_infinite(end)]


def opened(binder: Term, index: Term) -> Term:
    """The binder's body, at this index."""
    return replace(binder.args[0], {binder.args[1]: index})


def asked(goal: Claim, needs: Iterable[Term], assuming: Iterable[Term] = ()) -> list[Claim]:
    given = (*goal.given, *assuming)
    return [Claim(need, given) for need in needs]


def defined(*terms: Term) -> list[Term]:
    needs = (need for term in terms if not is_infinite(term) for need in domain.conditions(term))
    return list(dict.fromkeys(needs))


def pointwise(goal: Claim) -> None:
    require(goal.statement.heads.isdisjoint(LOOSE_RELATIONS), "O and ~ have rules of their own")


def rewritten(goal: Claim, old: Term, new: Term) -> Claim:
    """The goal with `new` for `old`. The caller shows that where old is defined, new is defined and equal."""
    pointwise(goal)
    require("defined" not in goal.statement.heads, "a term cannot be assumed defined to show that it is")
    return goal.asking(replace(goal.statement, {old: new}))


def sides(goal: Claim, relations: Collection[str] = WEAK) -> tuple[str, Term, Term]:
    require(goal.statement.head in relations, f"the goal must be one of {', '.join(relations)}")
    left, right = goal.statement.args
    return goal.statement.head, left, right


def linear_parts(term: Term, head: str, ends: tuple[Term, ...]) -> tuple[list[tuple[Term, Term]], Term]:
    """([(c1, S1), ...], rest) with term = c1*S1 + ... + rest, for sums or integrals with these ends."""
    if term.head == head and term.args[2:] == ends:
        return [(ONE, term)], ZERO
    parts = [linear_parts(arg, head, ends) for arg in term.args if term.head in ("add", "neg", "mul", "div")]
    position = next((i for i, (found, _) in enumerate(parts) if found), None)
    if position is None or (term.head == "div" and position == 1):
        return [], term
    if term.head == "add":
        return [pair for found, _ in parts for pair in found], total(rest for _, rest in parts)

    def scaled(part: Term) -> Term:
        args = (*term.args[:position], part, *term.args[position + 1 :])
        return product(args) if term.head == "mul" else Term(term.head, args)

    found, rest = parts[position]
    return [(scaled(factor), binder) for factor, binder in found], ZERO if rest == ZERO else scaled(rest)
