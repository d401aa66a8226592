"""A step with less of its context, which is quicker to decide, and safe from what was misread there."""

from __future__ import annotations

from dataclasses import replace

from bounds.judging.case import Case
from bounds.judging.conventions import (
    MOMENTS,
)
from bounds.judging.relevance import connected, describes_one_symbol
from bounds.judging.task import Unread
from bounds.reading.derivation.model import Reach
from symbolic.kernel.probability.syntax import support
from symbolic.kernel.signs import context_of
from symbolic.terms import INFINITY, ONE, Claim, Term, call, fresh, map_args, plain, subterms, var
from symbolic.terms import replace as replace_in
from symbolic.terms.sorts import NUMBER

_OF_LAWS = MOMENTS | {"distributed", "subgaussian"}


def as_written(case: Case) -> Claim | None:
    """Without its context, and with no definition put in. None if that leaves nothing out."""
    line, *premise = case.folded.statement.args[: 2 if case.other else 1]
    if case.is_assumed or case.claim().is_about_bandits:
        return None
    described = [*filter(describes_one_symbol, case.folded.given), *case.implied, *_signs_of_values(case)]
    given = connected(line.free.union(*[term.free for term in premise]), list(dict.fromkeys(described)))
    is_whole = line == case.line and all(
        map(describes_one_symbol, case.claim().given[: -1 if premise else None])
    )
    return None if is_whole else Claim(line, (*given, *premise))


def _signs_of_values(case: Case) -> list[Term]:
    """Of a rate such as sqrt(2 log n), a step often needs only that it is positive."""
    stated = context_of(tuple(h for h in (*case.given, *case.implied) if h.free.isdisjoint(case.random)))
    values = {name: value for name, value in case.values.items() if name in case.written.free}
    return [call("gt", var(name), 0) for name, value in values.items() if stated.holds(call("gt", value, 0))]


def without_suppositions(case: Case) -> Case:
    """One of them may be a remark, or an event. What holds without them holds in any case."""
    given = tuple(h for h in case.task.given if h not in case.task.supposed)
    task = replace(case.task, given=given, supposed=(), needs_proof=True)
    return Case.of(task, case.written, is_assumed=case.is_assumed)


def without_context(case: Case) -> Case | None:
    """With only the sorts and ranges of single symbols, and the rest as unread. None if that is all."""
    lost = [h for h in case.claim().given if h in case.given and not describes_one_symbol(h)]
    if not lost or case.task.literal or case.claim().is_about_bandits:
        return None
    task = replace(case.task, unread=(*case.task.unread, Unread(str(lost[0]), Reach.TIE)))
    return replace(case, task=task, given=tuple(filter(describes_one_symbol, case.given)), is_guess=True)


def sorted_alone(case: Case) -> Case | None:
    """Likewise, and sorted anew: what was not understood may lie in a hypothesis, and not in the step."""
    task = case.task
    kept = tuple(filter(describes_one_symbol, task.given))
    lost = [h for h in (*task.given, *task.definitions) if h not in kept]
    if not lost or task.literal or task.vague or case.misfit or case.claim().is_about_bandits:
        return None
    task = replace(task, given=kept, definitions=(), unread=(*task.unread, Unread(str(lost[0]), Reach.TIE)))
    return replace(Case.of(task, case.written, is_assumed=case.is_assumed), is_guess=True)


def outcome_by_outcome(case: Case) -> Claim | None:
    """Without what is known of laws and means, which may clash with an "if X >= t"."""
    claim = case.claim()
    is_pathwise = claim.statement.heads.isdisjoint(_OF_LAWS)
    return _as_numbers(claim) if is_pathwise and _as_numbers(claim) != claim else None


def _as_numbers(claim: Claim) -> Claim:
    """With what holds of every outcome. Where no mean is left, nothing need be random."""
    given = (part for h in claim.given for part in _sure(h))
    has_means = not claim.statement.heads.isdisjoint(_OF_LAWS)
    return Claim(claim.statement, tuple(h for h in given if has_means or h.head != "random"))


def inside_means(case: Case) -> Claim | None:
    """The relation between the variables whose means it compares, as one between numbers."""
    claim = case.claim()
    head, sides = claim.statement.head, claim.statement.args
    if case.vague or head not in ("eq", "le", "ge") or not all(_is_a_mean(s, case.random) for s in sides):
        return None
    return _as_numbers(claim.asking(map_args(claim.statement, _without_means)))


def _is_a_mean(term: Term, random: frozenset[str]) -> bool:
    """Or a finite sum or integral of means, with constant factors."""
    varying = [arg for arg in term.args if arg.free & random]
    if term.head == "E":
        return term.args[0].head != "conditioned" and term.sort == NUMBER
    is_linear = term.head in ("add", "neg") or (term.head == "mul" and len(varying) == 1)
    is_linear |= (
        term.head in ("div", "sum", "integral") and varying == [term.args[0]] and "oo" not in term.heads
    )
    return is_linear and bool(varying) and all(_is_a_mean(arg, random) for arg in varying)


def _without_means(term: Term) -> Term:
    return term.args[0] if term.head == "E" else map_args(term, _without_means)


def under_the_integrals(case: Case) -> Claim | None:
    """An equation between two integrals over one range, as that between their integrands."""
    claim = case.claim()
    match claim.statement:
        case Term("eq", (Term("integral", (f, x, low, high)), Term("integral", (g, *over)))):
            is_alike = (
                over == [x, low, high] and x.name not in claim.free and "oo" not in low.heads | high.heads
            )
            if is_alike and not case.vague and case.signs.holds(call("le", low, high)):
                return claim.asking(call("eq", f, g)).assuming(call("lt", low, x), call("lt", x, high))
    return None


def with_one_maximum(case: Case) -> tuple[Claim, Claim] | None:
    """That max f(X_i) is f(max X_i) at every outcome, and the step with any variable for that maximum."""
    claim = case.claim()
    maxima = dict.fromkeys(part for part in subterms(claim.statement) if part.head == "max_over")
    if case.vague or case.other or len(maxima) != 2:
        return None
    bare, other = sorted(maxima, key=lambda each: each.size)
    if bare.args[0].head != "at" or bare.args[1:] != other.args[1:] or not bare.free & case.random:
        return None
    largest = fresh("M", claim.free)
    moved = replace_in(other.args[0], {bare.args[0]: largest})
    statement = replace_in(claim.statement, {bare: largest, other: moved})
    if bare.args[1].name in moved.free or statement.free & case.random:
        return None
    ranges = tuple(h for h in claim.given if h.free.isdisjoint(case.random))
    commutes = call("eq", other, replace_in(moved, {largest: bare}))
    return Claim(commutes, ranges), Claim(statement, (*ranges, call("random", largest)))


def at_one_member(case: Case) -> Claim | None:
    """With N_i as a number, of which only that is known which is said of every member."""
    claim = case.claim()
    members = {part for part in subterms(claim.statement) if part.head == "at" and part.sort == NUMBER}
    numbers = {each: var(plain(each)) for each in members if all(x.head == "var" for x in each.args)}
    statement, families = replace_in(claim.statement, numbers), {each.args[0].name for each in numbers}
    indices = {x for each in numbers for x in each.args[1:]}
    if case.vague or case.other or claim.is_about_chance or len(indices) != 1 or statement.free & families:
        return None
    (index,) = indices
    given = [
        replace_in(replace_in(h.args[0], {h.args[1]: index}), numbers)
        if h.head == "forall" and h.args[2:] == (ONE, INFINITY)
        else replace_in(h, numbers)
        for h in claim.given
    ]
    is_counted = case.signs.holds(call("ge", index, 1)) and index.name in claim.statement.free
    return Claim(statement, tuple(h for h in given if h.free.isdisjoint(families))) if is_counted else None


def _sure(hypothesis: Term) -> list[Term]:
    """What it says of every outcome."""
    match hypothesis:
        case Term("distributed", (subject, law)):
            return support(subject, law)
        case Term("forall", (Term("distributed") as body, *over)):
            return [call("forall", part, *over) for part in _sure(body)]
    return [hypothesis] * hypothesis.heads.isdisjoint({*_OF_LAWS, "iid", "independent"})
