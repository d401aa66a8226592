"""What follows unsaid from an author's steps: the ends of chains, their means and their sums."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import permutations

from bounds.answers.congruence import range_of
from bounds.answers.moves import Fact
from bounds.answers.normal import Normaliser, members
from bounds.answers.shapes import Relation, relations
from symbolic.kernel.probability.translation import real_goal
from symbolic.kernel.rule import Rejected
from symbolic.terms import (
    ONE,
    TRUE,
    ZERO,
    Claim,
    Term,
    call,
    conjuncts,
    num,
    product,
    replace,
    subterms,
    total,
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


def symmetric(facts: Iterable[Fact], images: Sequence[Mapping[Term, Term]]) -> Iterator[Fact]:
    """What "likewise" or "by symmetry" says, under changes of letters that keep the hypotheses."""
    for fact in (fact for fact in facts if not fact.conditions and fact.relation.head in ("le", "lt")):
        for image in (image for image in images if any(name.name in fact.free for name in image)):
            head, *sides = fact.relation
            yield Fact(Relation(head, *(replace(side, image) for side in sides)), fact.steps)


def moments(given: Iterable[Term]) -> Iterator[Fact]:
    """The mean and the variance of a named law."""
    for hypothesis in (each for each in given if each.head == "distributed"):
        x, named = hypothesis.args[0], Claim(TRUE, (hypothesis,))
        for moment in (call("E", x), call("E", x**2), call("Var", x)):
            with suppress(Rejected):
                yield Fact(Relation("eq", moment, real_goal(named.asking(moment), with_tails=True).statement))


def termwise(
    facts: Sequence[Fact], around: Sequence[Term], normal: Normaliser, fixed: frozenset[str]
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
            if is_general and all(Normaliser(()).holds(condition, *range_of(each)) for condition in needed):
                sides = (call("sum", side, *each.args[1:]) for side in (left, right))
                found.append(Fact(Relation(head, *sides), fact.steps, fact.conditions - needed))
    return found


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


def generating(hypotheses: Sequence[Fact], around: Iterable[Term], normal: Normaliser) -> Iterator[Fact]:
    """What being subgaussian says of each generating function that is spoken of."""
    stated = [fact.relation.left.args for fact in hypotheses if fact.relation.left.head == "subgaussian"]
    means = (part for term in around for part in subterms(term) if part.head == "E" and "exp" in part.heads)
    for mean in dict.fromkeys(means if stated else ()):
        for subject, proxy in stated:
            with suppress(Rejected):
                rate = normal.context.algebra.simplify(call("log", mean.args[0]) / subject)
                if not normal.is_random(rate):
                    yield Fact(Relation("le", mean, call("exp", rate**2 * proxy / 2)))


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


def variances(around: Iterable[Term]) -> Iterator[Fact]:
    for each in dict.fromkeys(part for term in around for part in subterms(term) if part.head == "Var"):
        if (subject := each.args[0]).head != "conditioned":
            yield Fact(Relation("eq", each, call("E", subject**2) - call("E", subject) ** 2))


def root_mean_squares(around: Sequence[Term], normal: Normaliser) -> Iterator[Fact]:
    """A mean size is at most the root of the second moment, where both are spoken of."""
    means = list(dict.fromkeys(part for term in around for part in subterms(term) if part.head == "E"))
    for first, second in permutations([each for each in means if each.args[0].sort == NUMBER][:8], 2):
        size, square = first.args[0], second.args[0]
        if size.head == "abs" and normal.equal(size.args[0] ** 2, square):
            yield Fact(Relation("le", first, call("sqrt", second)))


def unions(around: Iterable[Term]) -> Iterator[Fact]:
    """The union bound, for two tails, a maximum, or any of several events."""
    for each in dict.fromkeys(part for term in around for part in subterms(term) if part.head == "P"):
        events: Sequence[Term]
        match each.args[0]:
            case Term("ge" | "gt" as head, (Term("abs", (inner,)), level)):
                events = (call(head, inner, level), call(head, -inner, level))
            case Term("or", events):
                pass
            case Term("ge" | "gt" as head, (Term("max_over", (body, *over)), level)) if (
                over[0].name not in level.free
            ):
                yield Fact(Relation("le", each, call("sum", call("P", call(head, body, level)), *over)))
                continue
            case Term("exists", (event, *over)):
                yield Fact(Relation("le", each, call("sum", call("P", event), *over)))
                count = call("sum", call("indicator", event), *over)
                for some in (call("ge", count, 1), call("gt", count, 0)):
                    yield Fact(Relation("eq", each, call("P", some)))
                continue
            case _:
                continue
        yield Fact(Relation("le", each, total(call("P", event) for event in events)))


def counts(around: Iterable[Term], holds: Callable[[Term], bool]) -> Iterator[Fact]:
    """A count is at least 1 unless it is 0."""
    for each in dict.fromkeys(part for term in around for part in subterms(term) if part.head == "P"):
        match each.args[0]:
            case Term("eq", (count, none)) if none == ZERO:
                some = call("P", call("ge", count, 1))
                if holds(call("eq", some, 1 - each)):
                    yield Fact(Relation("eq", some, 1 - each))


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
        piece, index, first, last = whole.args
        if piece.head != "integral" or index.name in piece.args[0].free or not _has_terms(whole, 0, normal):
            continue
        body, x, low, high = piece.args
        if not normal.equal(replace(low, {index: index + 1}), high):
            continue
        start, end = _without_empty_sums(replace(low, {index: first}), normal), replace(high, {index: last})
        joined = call("integral", body, x, start, end)
        yield Fact(Relation("eq", whole, joined))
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
