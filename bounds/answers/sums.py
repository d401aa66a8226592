"""What goes unsaid of sums and integrals: they are linear, they split, and they telescope."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import permutations

from bounds.answers.congruence import range_of
from bounds.answers.glances import follows
from bounds.answers.moves import Fact
from bounds.answers.normal import Normaliser
from bounds.answers.shapes import Relation
from symbolic.terms import (
    ONE,
    ZERO,
    Term,
    call,
    product,
    replace,
    subterms,
    total,
)
from symbolic.terms.sorts import NUMBER


def multiplied_out(facts: Sequence[Fact], normal: Normaliser) -> Iterator[Fact]:
    """η(L + R) is ηL + ηR, where a step speaks of one of those terms."""
    spoken = {
        normal.key(side) for fact in facts if max(fact.steps, default=-1) >= 0 for side in fact.relation[1:]
    }
    parts = (part for fact in facts for part in subterms(fact.relation.right) if part.head in ("mul", "div"))
    for whole in dict.fromkeys(part for part in parts if part.sort == NUMBER):
        terms = _distributed(whole, lambda _: False)
        if len(terms) > 1 and any(term.free and normal.key(term) in spoken for term in terms):
            yield Fact(Relation("eq", whole, total(terms)))


def means_inside(facts: Sequence[Fact], normal: Normaliser) -> Iterator[Fact]:
    """The mean of a sum as the sum of the means, so that what is known of those can be put in."""

    def inside(term: Term) -> Term:
        varying = [arg for arg in term.args if normal.is_random(arg)]
        match term:
            case Term("add", args):
                return total(map(inside, args))
            case Term("mul", args) if len(varying) == 1:
                return product(inside(arg) for arg in args)
            case Term("div", (top, bottom)) if varying == [top]:
                return inside(top) / bottom
            case Term("div", (top, bottom)) if varying == [bottom]:
                return top * call("E", 1 / bottom)
            case Term("sum", (body, *over)) if varying == [body]:
                return call("sum", inside(body), *over)
        return call("E", term) if normal.is_random(term) else term

    means = (fact.relation.right for fact in facts if fact.steps and fact.relation.right.head == "E")
    for mean in dict.fromkeys(each for each in means if each.sort == NUMBER):
        is_finite = mean.heads.isdisjoint(("oo", "conditioned"))
        if is_finite and mean.heads & {"add", "sum"} and (spread := inside(mean.args[0])).head != "E":
            yield Fact(Relation("eq", mean, spread))


def termwise(
    facts: Sequence[Fact],
    around: Sequence[Term],
    normal: Normaliser,
    fixed: frozenset[str],
    given: Sequence[Term],
) -> list[Fact]:
    """Each with a mean, or one of the sums in `around`, taken on both sides."""
    parts = [part for term in around for part in subterms(term)]
    sums = {(part.args[1:], part.head): part for part in parts if part.head == "sum"}
    found = []
    for fact in facts:
        head, left, right = fact.relation
        if head == "subset":
            found.append(Fact(Relation("le", call("P", left), call("P", right)), fact.steps, fact.conditions))
        if not fact.relation.is_order or left.sort != NUMBER:
            continue
        head = min(head, "le")
        if normal.is_random(left) or normal.is_random(right):
            found.append(Fact(Relation(head, call("E", left), call("E", right)), fact.steps, fact.conditions))
        for each in sums.values():
            index = each.args[1]
            needed = {condition for condition in fact.conditions if index.name in condition.free}
            is_general = index.name in fact.free - fixed
            if is_general and all(_holds_throughout(condition, each, fixed, given) for condition in needed):
                sides = (call("sum", side, *each.args[1:]) for side in (left, right))
                found.append(Fact(Relation(head, *sides), fact.steps, fact.conditions - needed))
    return found


def _holds_throughout(condition: Term, whole: Term, fixed: frozenset[str], given: Sequence[Term]) -> bool:
    is_of_terms = "at" in condition.heads and condition.free <= fixed | whole.args[1].free
    ranges = tuple(range_of(whole))
    return Normaliser(()).holds(condition, *ranges) or (is_of_terms and follows(condition, (*given, *ranges)))


def telescoped(around: Iterable[Term], normal: Normaliser) -> Iterator[Fact]:
    """The value of each sum in which neighbouring terms cancel."""
    for each in dict.fromkeys(part for term in around for part in subterms(term) if part.head == "sum"):
        body, index, low, high = each.args
        rest, ends = _distributed(body, normal.within(tuple(range_of(each))).is_positive), []
        for first, second in permutations(rest[:8] if _has_terms(each, 0, normal) else (), 2):
            is_paired = index.name in first.free and normal.equal(replace(first, {index: index + 1}), -second)
            if is_paired and first in rest and second in rest:
                rest.remove(first)
                rest.remove(second)
                ends += [replace(first, {index: low}), replace(second, {index: high})]
        if ends:
            others = [call("sum", total(rest), index, low, high)] if rest else []
            yield Fact(Relation("eq", each, total([*ends, *others])))


def split(around: Iterable[Term], normal: Normaliser) -> Iterator[Fact]:
    """A sum is its first or last term and the rest, where that rest is spoken of too."""
    sums = dict.fromkeys(part for term in around for part in subterms(term) if part.head == "sum")
    for whole, part in permutations(list(sums)[:8], 2):
        body, index, low, high = whole.args
        for end, rest in (
            ((low, (low + 1, high)), (high, (low, high - 1))) if _has_terms(whole, 1, normal) else ()
        ):
            if all(map(normal.equal, rest, part.args[2:])):
                yield Fact(
                    Relation("eq", whole, call("sum", body, index, *rest) + replace(body, {index: end}))
                )


def completed(around: Sequence[Term], normal: Normaliser) -> Iterator[Fact]:
    """A sum of positive terms is below a series that is spoken of, and starts no later."""
    for series in dict.fromkeys(part for term in around for part in subterms(term) if part.head == "sum"):
        body, index, first, last = series.args
        is_positive = last.head == "oo" and normal.within(tuple(range_of(series))).is_positive(
            body, strictly=False
        )
        sums = (
            (part for term in around for part in subterms(term) if part.head == "sum") if is_positive else ()
        )
        for low, high in dict.fromkeys(each.args[2:] for each in sums):
            if (
                high.head != "oo"
                and index.name not in low.free | high.free
                and normal.holds(call("le", first, low))
            ):
                yield Fact(Relation("le", call("sum", body, index, low, high), series))


def adjoined(facts: Sequence[Fact], around: Sequence[Term], normal: Normaliser) -> Iterator[Fact]:
    """Integrals over intervals that meet add up to one, which is below a longer one that is spoken of."""
    spoken = dict.fromkeys(part for term in around for part in subterms(term) if part.head == "integral")
    for whole in dict.fromkeys(side for fact in facts for side in fact.relation[1:] if side.head == "sum"):
        term, index, first, last = whole.args
        *factors, piece = term.args if term.head == "mul" else (term,)
        if index.name in product(factors).free:
            continue
        if piece.head != "integral" or index.name in piece.args[0].free or not _has_terms(whole, 0, normal):
            continue
        body, x, low, high = piece.args
        if not normal.equal(replace(low, {index: index + 1}), high):
            continue
        start, end = _without_empty_sums(replace(low, {index: first}), normal), replace(high, {index: last})
        joined = call("integral", body, x, start, end)
        yield Fact(Relation("eq", whole, product([*factors, joined])))
        for longer in (
            each for each in spoken if each.args[3].head == "oo" and normal.equal(each.args[2], start)
        ):
            is_alike = normal.equal(replace(longer.args[0], {longer.args[1]: x}), body)
            is_positive = normal.within(tuple(range_of(longer))).is_positive(longer.args[0], strictly=False)
            if is_alike and is_positive and normal.holds(call("le", start, end)):
                yield Fact(Relation("le", joined, longer))


def _without_empty_sums(term: Term, normal: Normaliser) -> Term:
    sums = (part for part in subterms(term) if part.head == "sum")
    return replace(term, {each: ZERO for each in sums if normal.equal(each.args[2] - 1, each.args[3])})


def integrals(around: Iterable[Term], normal: Normaliser) -> Iterator[Fact]:
    """An integral splits where another one starts, and a probability under it is at most 1."""
    found = list(
        dict.fromkeys(part for term in around for part in subterms(term) if part.head == "integral")
    )[:8]
    for whole, part in permutations(found, 2):
        (body, letter, low, high), (cut, end) = whole.args, part.args[2:]
        if (
            end == high
            and high.head == "oo"
            and cut != low
            and "oo" not in low.heads
            and normal.holds(call("le", low, cut))
        ):
            halves = (call("integral", body, letter, *ends) for ends in ((low, cut), (cut, high)))
            yield Fact(Relation("eq", whole, total(halves)))
    for tail in dict.fromkeys(part for each in found for part in subterms(each) if part.head == "P"):
        yield Fact(Relation("le", tail, ONE))


def _has_terms(term: Term, least: int, normal: Normaliser) -> bool:
    _, _, low, high = term.args
    is_finite = term.sort == NUMBER and "oo" not in low.heads | high.heads
    return is_finite and normal.holds(call("ge", high - low + 1, least))


def _distributed(term: Term, is_positive: Callable[[Term], bool]) -> list[Term]:
    match term:
        case Term("add", args):
            return [part for arg in args for part in _distributed(arg, is_positive)]
        case Term("neg", (inner,)):
            return [-part for part in _distributed(inner, is_positive)]
        case Term("div", (top, bottom)):
            return [part / bottom for part in _distributed(top, is_positive)]
        case Term("log", (Term("div", (top, bottom)),)) if is_positive(top) and is_positive(bottom):
            return [call("log", top), -call("log", bottom)]
        case Term("mul", (*factors, last)):
            return [product([*factors, part]) for part in _distributed(last, is_positive)]
    return [term]
