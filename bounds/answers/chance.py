"""What goes unsaid of means and probabilities, such as the formula for a variance and the union bound."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import permutations

from bounds.answers.moves import Fact
from bounds.answers.normal import Normaliser
from bounds.answers.shapes import Relation
from symbolic.kernel.logic.atoms import is_elementary
from symbolic.kernel.probability.translation import real_goal
from symbolic.kernel.rule import Rejected
from symbolic.kernel.signs import context_of
from symbolic.terms import (
    TRUE,
    ZERO,
    Claim,
    Term,
    call,
    replace,
    subterms,
    total,
)
from symbolic.terms.sorts import NUMBER

MOST_TAILS = 6
_RATIONAL = frozenset(["num", "div", "mul"])


def moments(given: Iterable[Term]) -> Iterator[Fact]:
    """The mean and the variance of a named law."""
    for hypothesis in (each for each in given if each.head == "distributed"):
        x, named = hypothesis.args[0], Claim(TRUE, (hypothesis,))
        for moment in (call("E", x), call("E", x**2), call("Var", x)):
            with suppress(Rejected):
                yield Fact(Relation("eq", moment, real_goal(named.asking(moment), with_tails=True).statement))


def with_known_chances(term: Term, given: Sequence[Term]) -> Term:
    """P(X >= 0) for a standard normal X is only another way to write 1/2."""
    laws = (
        tuple(h for h in given if h.head == "distributed" and not h.args[1].free) if "P" in term.heads else ()
    )
    named, values = frozenset[str]().union(*[h.free for h in laws]), {}
    for chance in (part for part in subterms(term) if laws and part.head == "P" and part.free <= named):
        with suppress(Rejected):
            value = real_goal(Claim(chance, laws), with_tails=True).statement
            values[chance] = context_of(()).algebra.simplify(value)
    return replace(term, {chance: value for chance, value in values.items() if value.heads <= _RATIONAL})


def normal_tails(around: Sequence[Term], given: Sequence[Term]) -> Iterator[Fact]:
    """In terms of Φ, where the answer uses that, or compares several of them."""
    laws = tuple(h for h in given if h.head == "distributed" and h.args[1].head == "Normal")
    tails = dict.fromkeys(part for term in around for part in subterms(term) if part.head == "P")
    is_wanted = laws and (len(tails) > 1 or any("Phi" in term.heads for term in around))
    numbers = [h for h in given if is_elementary(h) and h.free.isdisjoint(Claim(TRUE, tuple(given)).random)]
    for tail in list(tails)[:MOST_TAILS] if is_wanted else ():
        with suppress(Rejected):
            value = real_goal(Claim(tail, (*laws, *numbers)), with_tails=True).statement
            yield from [Fact(Relation("eq", tail, value))] * (value.free < tail.free)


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


def ranges_of_means(given: Sequence[Term]) -> list[Term]:
    """A letter for the mean of a variable is within the constants that bound the variable."""
    random = Claim(TRUE, tuple(given)).random
    means = {h.args[0].args[0]: h.args[1] for h in given if h.head == "eq" and h.args[0].head == "E"}
    means = {x: mean for x, mean in means.items() if x.head == mean.head == "var"}
    bounds = ((x, h) for h in given if h.head in ("le", "ge") for x in h.args if x in means)
    constant = (
        (x, h) for x, h in bounds if all(side == x or side.free.isdisjoint(random) for side in h.args)
    )
    return [replace(h, {x: means[x]}) for x, h in constant]
