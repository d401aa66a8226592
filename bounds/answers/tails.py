"""Markov's inequality, in the forms that an author applies without writing the moment out again."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations, product

from bounds.answers.congruence import summands
from bounds.answers.glances import follows
from bounds.answers.moves import Fact, Prover
from bounds.answers.normal import Normaliser
from bounds.answers.shapes import Relation, relations, spelling
from symbolic.kernel.rule import Rejected
from symbolic.terms import INFINITY, ONE, TRUE, Claim, Term, call, negation, replace, subterms, total
from symbolic.terms.sorts import NUMBER
from symbolic.terms.vocabulary import ORDERS

MOST = 8  # tails, and moments

Holds = Callable[[Term], bool]


def bounds(around: Iterable[Term], known: Sequence[Fact], normal: Normaliser, holds: Holds) -> Iterator[Fact]:
    """For each tail in `around`, by each mean or variance of which a step says something."""
    moments = {
        moment: fact.steps
        for fact in reversed(known)
        for moment in _parts(fact.relation[1:], "E", "Var")
        if fact.steps and moment.args[0].sort == NUMBER
    }
    for tail, moment in product(_tails(around)[:MOST], list(moments)[:MOST]):
        with suppress(Rejected):
            if bound := _bound(*_subject_and_level(tail, normal), moment, normal, holds):
                yield Fact(Relation("le", tail, bound), moments[moment])


def of_samples(known: Sequence[Fact], around: Iterable[Term], given: Sequence[Term]) -> Iterator[Fact]:
    """The generating function of a sum of i.i.d. terms, from a step on that of one term."""
    samples = {each.args[0] for each in given if each.head == "iid"}
    sums = [each for each in _parts(around, "sum") if each.args[2] == ONE and each.args[3].head != "oo"]
    for fact, whole in product(known, sums[:MOST]):
        (head, mean, bound), (_, index, _, count) = fact.relation, whole.args
        if not (fact.steps and head in ("le", "eq") and mean.head == "E" and mean.args[0].head == "exp"):
            continue
        match _parts([mean], "at"):
            case [Term("at", (family, place)) as member] if family in samples and family.name in whole.free:
                rate = replace(mean.args[0].args[0], {member: ONE})
                others = Claim(TRUE, tuple(given)).random | place.free | index.free
                if others.isdisjoint(rate.free | bound.free):
                    term = replace(mean.args[0].args[0], {member: call("at", family, index)})
                    joint = call("E", call("exp", call("sum", term, index, ONE, count)))
                    ranges = frozenset(each for each in fact.conditions if each.free.isdisjoint(place.free))
                    yield Fact(Relation(head, joint, bound**count), fact.steps, ranges)


def of_subgaussians(around: Iterable[Term], free: Sequence[Fact], normal: Normaliser) -> Iterator[Fact]:
    """Either tail of a variable that the sheet calls subgaussian."""
    stated = [fact.relation.left.args for fact in free if fact.relation.left.head == "subgaussian"]
    for tail, (variable, proxy) in product(_tails(around)[:MOST], stated[:MOST]):
        subject, level = _subject_and_level(tail, normal)
        with suppress(Rejected):
            scale = _ratio(subject, variable, normal)
            if scale and not normal.is_random(level) and normal.is_positive(level, strictly=False):
                yield Fact(Relation("le", tail, call("exp", -(level**2) / (2 * scale**2 * proxy))))


def integrated(
    lines: Iterable[Relation], known: Sequence[Fact], given: tuple[Term, ...], fixed: frozenset[str]
) -> Iterator[Fact]:
    """Those lines `E[M] <= c + r` in which r covers the integral, from c on, of a bound on the tail of M."""
    for line in lines:
        cuts = summands(line.right) if line.head == "le" and len(summands(line.right)) == 2 else []
        for cut, fact in product(cuts, known):
            if not (
                fact.steps and (x := _level_of(fact.relation, line.left)) and fact.free - fixed == x.free
            ):
                continue
            bound, beyond = fact.relation.right, (*given, call("gt", x, cut))
            bound = max(bound.args, key=lambda arg: x.name in arg.free) if bound.head == "min" else bound
            covered = call("le", cut + call("integral", bound, x, cut, INFINITY), line.right)
            is_valid = follows(call("ge", cut, 0), given) and all(follows(c, beyond) for c in fact.conditions)
            if is_valid and follows(covered, given):
                yield Fact(line, fact.steps)
                break


def layer_cakes(
    known: Sequence[Fact], around: Sequence[Term], holds: Holds, fixed: frozenset[str]
) -> Iterator[Fact]:
    """A mean as the integral of a tail, for a variable whose distribution function a step gives."""
    for fact in known:
        match fact.relation:
            case ("eq", Term("P", (Term("le", (subject, Term("var") as x)),)), value) if fact.steps:
                mean, positive = call("E", subject), Normaliser([call("gt", x, 0)])
                is_general = x.name not in subject.free | fixed and all(map(positive.holds, fact.conditions))
                if is_general and mean in _parts(around, "E") and holds(call("ge", subject, 0)):
                    yield Fact(Relation("eq", mean, call("integral", 1 - value, x, 0, INFINITY)), fact.steps)


def _level_of(bound: Relation, mean: Term) -> Term | None:
    """The x of `P(M > x) <= ...`, if the mean is that of M, or the integral of that tail."""
    match bound:
        case ("le" | "eq", Term("P", (Term("gt" | "ge", (subject, Term("var") as x)),)) as tail, _):
            forms = (call("E", subject), call("integral", tail, x, 0, INFINITY))
            return x if x.name not in subject.free and spelling(mean) in map(spelling, forms) else None
    return None


def coverings(side: Term, known: Sequence[Fact], normal: Normaliser) -> Iterator[Fact]:
    """The union bound, over one or two events that the steps have bounded, and that a tail cannot avoid."""
    bounded = _tails(fact.relation.left for fact in known if fact.steps and fact.relation.head != "lt")
    for tail in _tails([side])[:1]:
        others = [each for each in bounded if not normal.equal(each, tail) and each.free <= side.free]
        for chosen in (each for size in (1, 2) for each in combinations(others[: MOST // 2], size)):
            if _covers([each.args[0] for each in chosen], tail.args[0], normal):
                yield Fact(Relation("le", tail, total(chosen)))


def is_alike(tail: Term, other: Term, normal: Normaliser) -> bool:
    """Whether the other term has a tail of the same variable, up to its scale."""
    own, *others = (_subject_and_level(each, normal)[0] for each in (tail, *_tails([other])))
    with suppress(Rejected):
        return any(_ratio(own, subject, normal) for subject in others)
    return True


def _covers(events: Sequence[Term], event: Term, normal: Normaliser) -> bool:
    """Where the event occurs and the others do not, the last does."""
    known = [Fact(relations(each)[0]) for each in (event, *map(negation, events[:-1]))]
    return Prover(known, normal, event.free).derive(relations(events[-1])[0]) is not None


def _parts(terms: Iterable[Term], *heads: str) -> list[Term]:
    parts = (part for term in terms for part in subterms(term) if part.head in heads)
    return [part for part in dict.fromkeys(parts) if part.args[0].head != "conditioned"]


def _tails(terms: Iterable[Term]) -> list[Term]:
    return [part for part in _parts(terms, "P") if part.args[0].head in ORDERS]


def _subject_and_level(tail: Term, normal: Normaliser) -> tuple[Term, Term]:
    _, low, high = relations(tail.args[0])[0]
    return (-low, -high) if normal.is_random(low) else (high, low)


def _bound(subject: Term, level: Term, moment: Term, normal: Normaliser, holds: Holds) -> Term | None:
    inside = moment.args[0]
    if normal.is_random(level):
        return None
    if moment.head == "E" and inside.head in ("exp", "pow") and normal.is_random(inside.args[-1]):
        rate = _ratio(call("log", inside), subject, normal)
        return moment * call("exp", -rate * level) if rate and holds(call("ge", rate, 0)) else None
    if not normal.is_positive(level):
        return None
    bare = subject.args[0] if subject.head == "abs" else subject
    if moment.head == "Var":
        scale = _ratio(bare - call("E", bare), inside - call("E", inside), normal)
        return scale**2 * moment / level**2 if scale and holds(call("eq", call("E", bare), 0)) else None
    for power, value in ((1, subject), *[(even, bare**even) for even in (2, 4, 6)]):
        if (scale := _ratio(value, inside, normal)) and normal.is_positive(value, strictly=False):
            return scale * moment / level**power
    return None


def _ratio(top: Term, bottom: Term, normal: Normaliser) -> Term | None:
    """If it is a plain number."""
    ratio = normal.plain(top / bottom)
    return None if ratio is None or normal.is_random(ratio) else ratio
