"""A step that is hard to decide may be an instance of a wider claim that is easy. It is then supported."""

from __future__ import annotations

from bounds.judging.case import Case
from bounds.judging.engines import DECLARED_SHARE, UNDECLARED_SHARE, UPHELD, Engines
from bounds.judging.narrowings import as_numbers
from symbolic.evidence import Finding, Support, Verdict
from symbolic.kernel.binding import canonical
from symbolic.kernel.logic.linear import normal_form
from symbolic.kernel.rule import Rejected
from symbolic.prove import follows_by_arithmetic
from symbolic.terms import INFINITY, ONE, Claim, Term, call, fresh, map_args, plain, subterms, var
from symbolic.terms import replace as replace_in
from symbolic.terms.sorts import NUMBER


def _inside_means(case: Case) -> Claim | None:
    """The relation between the variables whose means it compares, as one between numbers."""
    claim = case.claim()
    head, sides = claim.statement.head, claim.statement.args
    if case.vague or head not in ("eq", "le", "ge") or not all(_is_a_mean(s, case.random) for s in sides):
        return None
    return as_numbers(claim.asking(map_args(claim.statement, _without_means)))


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


def _under_the_integrals(case: Case) -> Claim | None:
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


def _with_one_maximum(case: Case) -> tuple[Claim, Claim] | None:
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


def _at_one_member(case: Case) -> Claim | None:
    """With N_i as a number, of which only that is known which is said of every member."""
    try:
        claim = _with_partial_sums_named(case.claim())
    except Rejected:
        return None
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


def _with_partial_sums_named(claim: Claim) -> Claim:
    """Sums from 1 to t - 1 and to t are S and S + a_t, where S has the sign of its terms."""
    sums = [part for part in subterms(claim.statement) if part.head == "sum" and part.free <= claim.free]
    letters = {name for whole in sums for name in whole.args[3].free}
    if len(letters) != 1 or len({canonical(call("sum", *whole.args[:3], ONE)) for whole in sums}) != 1:
        return claim
    normal, total = normal_form(claim), fresh("S", claim.free)
    if sums[0].sort != NUMBER:
        return claim
    (body, index, low, _), t = sums[0].args, var(min(letters))
    values = {normal.simplified(t - 1): total, t: total + replace_in(body, {index: t})}
    ends = {whole: normal.simplified(whole.args[3]) for whole in sums}
    is_counted = normal.known.holds(call("integer", t), call("ge", t, 1))
    if (
        low != ONE
        or t.name in body.free - {index.name}
        or not (is_counted and values.keys() >= {*ends.values()})
    ):
        return claim
    within, term, _ = normal.enter(sums[0])
    signs = [call("ge", total, 0)] * within.known.holds(call("ge", term, 0))
    return claim.asking(replace_in(claim.statement, {s: values[end] for s, end in ends.items()})).assuming(
        *signs
    )


def by_the_goal(case: Case, engines: Engines) -> Finding | None:
    """A class writes its goal in many ways, and one long search for a failure serves them all."""
    goal, claim = case.task.goal, case.claim()
    if not goal or goal.statement.free != claim.statement.free or claim.is_about_bandits:
        return None
    if not follows_by_arithmetic(claim.assuming(goal.statement)):
        return None
    if (own := engines.glance(claim)).verdict in (Verdict.PROVED, Verdict.REFUTED):
        return own
    posed = Claim(goal.statement, tuple(h for h in goal.given if h in claim.given))
    if engines.examine(posed, DECLARED_SHARE, deep=True).verdict not in UPHELD or own.void:
        return None
    reason = "it is no stronger than the problem's goal, for which no counterexample was found"
    return Finding(Verdict.SUPPORTED, reason, support=Support(reason), conditions=own.conditions)


def reason_in_general(case: Case, engines: Engines) -> str | None:
    """Why an open step holds, if a wider claim is easier to decide."""

    def is_proved(claim: Claim) -> bool:
        return engines.examine(claim, UNDECLARED_SHARE).verdict == Verdict.PROVED

    if (inside := _inside_means(case)) and is_proved(inside):
        return "it is proved outcome by outcome, and so holds wherever its means are finite"
    if (integrands := _under_the_integrals(case)) and is_proved(integrands):
        return "its integrands are proved equal"
    if (parts := _with_one_maximum(case)) and all(map(is_proved, parts)):
        return "it is proved for any variable in place of the maximum, wherever its means are finite"
    member = _at_one_member(case)
    if member and engines.examine(member, UNDECLARED_SHARE, deep=True).verdict in UPHELD:
        return "it holds with the member of the family taken as a number"
    return None
