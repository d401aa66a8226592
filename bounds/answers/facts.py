"""What follows unsaid from an author's steps: the ends of chains, roots, roundings and extremes."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence

from bounds.answers.congruence import range_of
from bounds.answers.moves import Fact
from bounds.answers.normal import Normaliser, members
from bounds.answers.shapes import Relation, relations
from symbolic.terms import (
    TRUE,
    Claim,
    Term,
    call,
    conjuncts,
    num,
    replace,
    subterms,
)
from symbolic.terms.sorts import NUMBER
from symbolic.terms.vocabulary import RELATIONS

MOST_CHAINED = 120


def from_hypotheses(given: Iterable[Term], indices: Sequence[Term]) -> list[Fact]:
    parts = (part for hypothesis in given for part in members(hypothesis, indices))
    return [Fact(relation) for part in parts for relation in relations(part)]


def for_every_number(given: Iterable[Term], fixed: frozenset[str]) -> Iterator[Claim]:
    """A hypothesis for all t in a range is a lemma with the parameter t."""
    for hypothesis in given:
        match hypothesis:
            case Term("every", (Term("implies", (guard, body)), letter)) if letter.name not in fixed:
                yield Claim(body, tuple(conjuncts(guard)))
            case Term("forall", (body, letter, *_)) if letter.name not in fixed:
                yield from [Claim(body, tuple(range_of(hypothesis)))] * (
                    body.head in RELATIONS and not body.symbols
                )


def chained(facts: Sequence[Fact], normal: Normaliser) -> list[Fact]:
    """The relation between the ends of every chain of them."""
    onward: dict[Hashable, list[Fact]] = defaultdict(list)
    links = [fact for fact in facts if fact.relation.is_order]
    links += _between_numbers(links)
    for fact in links:
        head, left, right = fact.relation
        onward[normal.key(left)].append(fact)
        if head == "eq":
            onward[normal.key(right)].append(Fact(Relation(head, right, left), fact.steps, fact.conditions))
    found = [fact for group in list(onward.values()) for fact in group]
    seen = {(fact.relation.head, *map(normal.key, fact.relation[1:])) for fact in found}
    first = len(found)
    for fact in found:  # it grows on the way
        head, left, right = fact.relation
        for link in onward[normal.key(right)] if len(found) < first + MOST_CHAINED else ():
            joined = Relation(max(head, link.relation.head), left, link.relation.right)  # eq, le, lt
            mark = joined.head, normal.key(left), normal.key(joined.right)
            if mark[1] != mark[2] and mark not in seen:
                seen.add(mark)
                found.append(Fact(joined, fact.steps | link.steps, fact.conditions | link.conditions))
    return found[first:]


def _between_numbers(facts: Sequence[Fact]) -> list[Fact]:
    """`a < 0.68` and `0.71 < b` are joined without a word."""
    highs = dict.fromkeys(f.relation.right for f in facts if f.relation.right.head == "num")
    lows = dict.fromkeys(f.relation.left for f in facts if f.relation.left.head == "num")
    return [Fact(Relation("lt", high, low)) for high in highs for low in lows if 0 < high.value < low.value]


def roots(facts: Iterable[Fact], normal: Normaliser) -> Iterator[Fact]:
    """What has a square of at most b is at most the root of b, whatever its own sign."""
    for fact in facts:
        head, left, right = fact.relation
        if head == "le" and left.head == "pow" and left.args[1] == num(2) and left.sort == NUMBER:
            is_square = (
                right.head == "pow"
                and right.args[1] == num(2)
                and normal.is_positive(right.args[0], strictly=False)
            )
            root = right.args[0] if is_square else call("sqrt", right)
            yield Fact(Relation(head, left.args[0], root), fact.steps, fact.conditions)


def squares(facts: Iterable[Fact], around: Sequence[Term], normal: Normaliser) -> Iterator[Fact]:
    """A bound on a size is one on the square, where that is spoken of."""
    spoken = {normal.key(part) for term in around for part in subterms(term) if part.head == "pow"}
    for fact in facts:
        head, left, right = fact.relation
        if head == "le" and left.head == "abs" and normal.key(left.args[0] ** 2) in spoken:
            yield Fact(Relation(head, left.args[0] ** 2, right**2), fact.steps, fact.conditions)


def symmetric(facts: Iterable[Fact], images: Sequence[Mapping[Term, Term]]) -> Iterator[Fact]:
    """What "likewise" or "by symmetry" says, under changes of letters that keep the hypotheses."""
    for fact in (fact for fact in facts if not fact.conditions and fact.relation.head in ("le", "lt")):
        for image in (image for image in images if any(name.name in fact.free for name in image)):
            head, *sides = fact.relation
            yield Fact(Relation(head, *(replace(side, image) for side in sides)), fact.steps)


def extremes(around: Iterable[Term]) -> Iterator[Fact]:
    for each in dict.fromkeys(
        part for term in around for part in subterms(term) if part.head in ("min", "max")
    ):
        yield from (
            Fact(Relation("le", *(each, arg)[:: 1 if each.head == "min" else -1])) for arg in each.args
        )


def roundings(around: Iterable[Term]) -> Iterator[Fact]:
    parts = (part for term in around for part in subterms(term) if part.head in ("floor", "ceil"))
    for each in dict.fromkeys(parts):
        (value,) = each.args
        if each.head == "ceil":
            yield from (Fact(Relation("le", value, each)), Fact(Relation("lt", each, value + 1)))
        else:
            yield from (Fact(Relation("le", each, value)), Fact(Relation("lt", value - 1, each)))


def infima(around: Iterable[Term], fixed: frozenset[str]) -> Iterator[Fact]:
    """An infimum is at most any of its values, and a supremum at least."""
    for each in dict.fromkeys(
        part for term in around for part in subterms(term) if part.head in ("inf", "sup")
    ):
        body, letter, condition = each.args
        if letter.name not in fixed:
            sides = (each, body) if each.head == "inf" else (body, each)
            yield Fact(Relation("le", *sides), conditions=frozenset(conjuncts(condition)) - {TRUE})


def divergences(around: Iterable[Term]) -> Iterator[Fact]:
    """Written out, so that a bound can be put in for a logarithm."""
    for each in dict.fromkeys(part for term in around for part in subterms(term) if part.head == "kl"):
        p, q = each.args
        for sign in (1, -1):
            ratios = [(a / b, b / a)[sign < 0] for a, b in ((p, q), (1 - p, 1 - q))]
            value = p * call("log", ratios[0]) + (1 - p) * call("log", ratios[1])
            yield Fact(Relation("eq", each, value if sign > 0 else -value))


def other_divergences(facts: Iterable[Fact], goal: Relation) -> Iterator[Fact]:
    """One that a step brings in is not negative."""
    own = {part for side in goal[1:] for part in subterms(side)}
    for fact in facts:
        parts = (part for side in fact.relation[1:] for part in subterms(side) if part.head == "kl")
        for each in (each for each in dict.fromkeys(parts) if each not in own and each.free <= fact.free):
            yield Fact(Relation("le", num(0), each), fact.steps, fact.conditions)


def exponentials(facts: Iterable[Fact]) -> Iterator[Fact]:
    """A bound on the logarithm of a mean is one on the mean."""
    for fact in facts:
        head, left, right = fact.relation
        if head == "le" and left.head == "log" and left.args[0].head in ("E", "P"):
            yield Fact(Relation(head, left.args[0], call("exp", right)), fact.steps, fact.conditions)
