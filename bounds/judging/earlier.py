"""The second look at a step that was not proved on its own, now with the earlier steps as facts."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from bounds.judging.accusation import accusation
from bounds.judging.case import Case
from bounds.judging.edits import Slip
from bounds.judging.engines import SIDE_SHARE, UPHELD, Engines
from bounds.judging.obstacles import obstacle_to_proof
from bounds.judging.slips import OF_COPYING, find_mend, suspect
from bounds.judging.task import Earlier, Judgement
from bounds.reading.derivation.model import Reach
from bounds.reading.derivation.symbols import defined_by
from bounds.reading.elaboration.raw import opened
from symbolic import terms
from symbolic.counterexamples import holds_somewhere
from symbolic.evidence import Finding, Verdict, Void
from symbolic.terms import Claim, Term, call, map_args, plain, subterms, var
from symbolic.terms.sorts import NUMBER
from symbolic.terms.vocabulary import AVERAGES, BINDERS, CHANCE, ORDERS

SMALL_FACT = 14  # nodes; a fact such as E[X] = mu is worth giving to the engine for chance
NO_CHANGE = Judgement(Finding(Verdict.UNKNOWN))


def with_earlier(case: Case, engines: Engines) -> Judgement:
    """An answer with no `facts` leaves the first judgement standing."""
    earlier = case.task.earlier
    if case.presumed and earlier.is_open:
        return NO_CHANGE  # it would follow only under sorts that may be too narrow
    if earlier.lapsed:
        alone = replace(case.task, earlier=Earlier(), definitions=(*case.task.definitions, *earlier.lapsed))
        defined = Case.of(alone, case.written, is_assumed=case.is_assumed)
        if defined.vague or not engines.counterexample(defined.claim(*defined.conventions)):
            return Judgement(Finding(Verdict.CONDITIONAL), facts=earlier.lapsed, follows=True)
    typed = dict(zip(case.facts, (*earlier.proved, *earlier.unproved, *earlier.mistaken), strict=True))
    first, second = len(earlier.proved), len(earlier.proved) + len(earlier.unproved)
    proved, unproved, mistaken = case.facts[:first], case.facts[first:second], case.facts[second:]
    if proved and not obstacle_to_proof(case.assuming(proved)):
        claim = case.assuming(proved).claim()
        share = SIDE_SHARE / (3 if engines.settings.content_with_support else 1)
        finding = engines.certified(case, claim, engines.examine(claim, share))
        if finding.verdict == Verdict.PROVED:
            return Judgement(finding, facts=earlier.proved, follows=True)
    # Facts that contradict each other show nothing together, so the closest is also tried alone.
    for facts in dict.fromkeys([unproved, unproved[-1:], mistaken[-1:], mistaken[-1:] + unproved[-1:]]):
        if facts and (used := _saving(case, facts, engines)):
            return Judgement(
                Finding(Verdict.CONDITIONAL), facts=tuple(map(typed.__getitem__, used)), follows=True
            )
    if not earlier.is_accused and not earlier.is_open and (slip := _in_substituting(case, unproved, engines)):
        return replace(slip, facts=tuple(map(typed.__getitem__, slip.facts)))
    if earlier.previous is not None and earlier.previous.args[0] == case.written.args[0]:
        return _after_a_choice(case, earlier.previous, engines)
    if earlier.previous is not None:
        return _as_rearrangement(case, earlier.previous, engines)
    if earlier.is_accused and unproved and not case.has_same_symbols:
        # A counterexample must also meet what the text has put forward, where that can be met at all.
        finding = engines.glance(case.assuming(unproved).claim(*case.conventions))
        if finding.verdict == Verdict.UNKNOWN and finding.void != Void.CONTRADICTION:
            reason = "it fails on its own, but may follow from earlier lines"
            return Judgement(
                Finding(Verdict.CONDITIONAL, reason), needs=(case.written,), facts=earlier.unproved
            )
    return NO_CHANGE


def _saving(case: Case, facts: tuple[Term, ...], engines: Engines) -> tuple[Term, ...]:
    """The fewest of the facts from which the step follows."""
    # A k that an earlier line gives a formula need not count anything.
    valued = {symbol.name for fact in facts if (symbol := defined_by(fact)) and symbol.head == "var"}
    usual = (*case.conventions, *[h for h in case.typical if h.head == "gt"])
    usual = tuple(h for h in usual if h.head != "integer" or h.free.isdisjoint(valued))

    def by_algebra(kept: Sequence[Term]) -> Claim:
        return _with_opaque_moments(case.assuming(kept).claim(*usual), case.random)

    def by_chance(kept: Sequence[Term]) -> Claim:
        return case.assuming(kept).claim(*usual)

    is_chance = case.claim().is_about_chance
    attempts = [(by_algebra, facts)] if case.line.heads & AVERAGES or not is_chance else []
    if is_chance:
        small = [fact for fact in facts if fact.size <= SMALL_FACT or fact.heads.isdisjoint(AVERAGES)]
        attempts.append((by_chance, facts if case.task.earlier.is_accused else tuple(small)))
    for claim, offered in attempts:
        if offered and engines.survives(claim(offered)) and not engines.survives(claim(())):
            used = engines.fewest(offered, claim)
            # A search can miss the thin region in which a slip from the line above shows,
            # and does not know where a range ends that a series or an improper integral bounds.
            is_thin = case.task.earlier.previous or any("oo" in fact.heads for fact in used)
            enough = (Verdict.PROVED,) if is_thin else UPHELD
            if engines.glance(claim(used)).verdict in enough:
                return used
    return ()


def _with_opaque_moments(claim: Claim, random: frozenset[str]) -> Claim:
    """Each probability or mean as a plain number, which is all that rearranging a bound needs."""
    ranges: list[Term] = []

    def opaque(term: Term) -> Term:
        if term.heads.isdisjoint(AVERAGES):
            return term
        if term.sort != NUMBER or (term.head not in AVERAGES and term.head not in BINDERS):
            return map_args(term, opaque)
        name = var(plain(term))
        ranges.extend(
            [call("ge", name, 0)] * (term.head in ("P", "Var")) + [call("le", name, 1)] * (term.head == "P")
        )
        return name

    given = [opaque(h) for h in claim.given if h.head not in BINDERS]
    plain_given = [h for h in given if h.free.isdisjoint(random) and h.heads.isdisjoint(CHANCE)]
    return Claim(opaque(claim.statement), (*plain_given, *ranges))


def _in_substituting(case: Case, facts: tuple[Term, ...], engines: Engines) -> Judgement | None:
    """An equation that loses the symbols of `b - a = 2`, and would follow from that but for one slip."""
    lost = case.sides[0] - case.sides[1]
    values = [fact for fact in facts if fact.head == "eq" and fact.free == lost and not fact.args[1].free]
    if case.line.head != "eq" or case.other or case.unread(Reach.SIGN) or case.random or len(values) != 1:
        return None
    informed = case.assuming(values)
    failure = (
        engines.counterexample(informed.claim(*case.conventions, *case.typical)) if case.sides[1] else None
    )
    edit = failure and find_mend(informed, engines, {Slip.SIGN, Slip.FACTOR})
    if not failure or not edit:
        return None
    return Judgement(suspect(failure, edit), conventions=case.conventions, facts=tuple(values))


def _after_a_choice(case: Case, above: Term, engines: Engines) -> Judgement:
    """From `R <= f(λ)` and a choice of λ to `R <= g` is the step `f(λ) <= g`, which should be an equation."""
    alone = replace(case.task, earlier=Earlier())
    bounds = above.args[1], case.written.args[1]
    step, exact = (Case.of(alone, call(head, *bounds)) for head in (above.head, "eq"))
    if (
        step.unread(Reach.SIGN)
        or step.unread(Reach.TIE)
        or not step.has_same_symbols
        or step.claim().is_about_chance
    ):
        return NO_CHANGE
    typical = step.claim(*step.conventions, *step.typical)
    failure = engines.counterexample(typical)
    if not failure or holds_somewhere(typical):
        return NO_CHANGE
    edit = find_mend(exact, engines, OF_COPYING, exact.typical)
    if not edit or edit.repair.claim.statement.args[0] != opened(bounds[0]):
        return NO_CHANGE
    mended = call(above.head, opened(above.args[0]), edit.repair.claim.statement.args[1])
    edit = replace(edit, repair=replace(edit.repair, claim=Claim(mended, (*edit.repair.claim.given, above))))
    finding = suspect(failure, edit, "it is not what the choice makes of the line above")
    return Judgement(finding, conventions=step.conventions, facts=(above,))


def _is_turned_round(case: Case, engines: Engines) -> bool:
    """As when a bound on P(A) keeps its sign in passing to the complement."""
    line = case.line
    if line.head not in ORDERS or not case.other or case.other.head == "eq":
        return False
    turned = Term(line.head, line.args[::-1])
    return engines.survives(case.claim(*case.conventions, line=turned))


def _as_rearrangement(case: Case, above: Term, engines: Engines) -> Judgement:
    is_root = above.head == "eq" and defined_by(case.written) is not None  # and so must satisfy the equation
    task = replace(case.task, premise=above, earlier=Earlier())
    restated = Case.of(task, case.written, is_assumed=is_root and above.heads.isdisjoint(AVERAGES))
    if case.unread(Reach.TIE) or engines.survives(Case.of(replace(task, premise=None), above).claim()):
        return NO_CHANGE  # every true line restates one that always holds
    if restated.claim().is_about_chance and not _is_turned_round(restated, engines):
        means = [{part for part in subterms(line) if part.head in AVERAGES} for line in (above, case.written)]
        if means[0] != means[1] or len(means[0]) != 1:
            return NO_CHANGE
        # One mean, which is only moved about, is as good as a number.
        names = {mean: var(plain(mean)) for mean in means[0]}
        task = replace(restated.task, premise=terms.replace(above, names))
        restated = Case.of(task, terms.replace(case.written, names))
        if restated.claim().is_about_chance:
            return NO_CHANGE
    failure = engines.counterexample(restated.claim(*restated.conventions))
    blamed = failure and accusation(replace(restated, is_guess=True), failure, engines)
    return Judgement(blamed, conventions=restated.conventions, facts=(above,)) if blamed else NO_CHANGE
