"""Whether a step that fails is a mistake. Words can add any hypothesis, so failing is not enough.

`refuted` needs a witness that no unread word can exclude, and `suspect` needs evidence of a slip.
"""

from __future__ import annotations

from dataclasses import replace

from bounds.judging import shapes
from bounds.judging.case import Case
from bounds.judging.congruence import changed_parts
from bounds.judging.edits import Slip
from bounds.judging.engines import UPHELD, Engines
from bounds.judging.natural import holds_for_an_indicator, holds_in_a_corner, natural_hypothesis
from bounds.judging.readings import other_reading
from bounds.judging.slips import OF_COPYING, Mend, find_mend, lost_tail, suspect
from bounds.judging.task import Unread
from bounds.reading.derivation.model import Reach, Role
from symbolic.evidence import Counterexample, Finding, Verdict
from symbolic.terms import PI, ZERO, E, Term, call, negation, subterms, var
from symbolic.terms.vocabulary import RELATIONS


def accusation(case: Case, failure: Counterexample, engines: Engines) -> Finding | None:
    """`failure` lies within the conventions. None if the step may be right for a reason that was not read."""
    if case.task.literal:
        return _refuted(case, failure, engines)
    if other_reading(case, engines) or _has_a_broken_range(case.line):
        return None
    if case.line.head == "ne" and case.symbols and not engines.survives(case.claim(line=negation(case.line))):
        return None  # "p^2 != p" is said of p in general
    if not (case.written.free or case.other or case.vague):
        return _refuted(case, failure, engines)
    if case.is_stated and case.is_understood and not shapes.tells_of_its_symbols(case, engines):
        return _refuted(case, failure, engines)
    if case.line.head not in RELATIONS or case.line.head == "ne":
        return None
    if not case.symbols:
        return _of_reported_value(case, failure)
    if case.claim().is_about_bandits:
        return suspect(failure, None, "the stated experiment violates it") if case.is_stated else None
    shown = engines.typical_failure(case)
    if shown is None:
        return None
    if case.other:
        return _of_rearrangement(case, shown, engines)
    if case.is_about_one_symbol:
        return None
    if not case.is_numerical:
        mend = find_mend(case, engines, {Slip.SIGN, Slip.FACTOR})
        return suspect(shown, mend) if mend and not mend.is_tautology else None
    if case.claim().is_about_chance:
        return _of_chance(case, shown, engines)
    finding = (_of_equation if case.line.head == "eq" else _of_bound)(case, shown, engines)
    if finding and _no_word_can_save(case, engines):
        witness = shown if ZERO in failure.point.values() else failure
        reason = "it holds only at degenerate points" + f"; {finding.reason}" * bool(finding.repairs)
        return replace(finding, verdict=Verdict.REFUTED, counterexample=witness, reason=reason)
    return finding


def _has_a_broken_range(line: Term) -> bool:
    """A sum that ends at e has that end from another use of its letter."""
    ends = (end for part in subterms(line) if part.head in ("sum", "product") for end in part.args[2:])
    return any(end in (E, PI) for end in ends)


def accusation_of_a_part(case: Case, engines: Engines) -> Finding | None:
    """A step that cannot be searched whole is still suspect, if the part that changed has a slip in it."""
    if case.other or case.written.head not in RELATIONS or case.unread(Reach.SIGN):
        return None
    if case.misfit:
        return None
    unread = (*case.task.unread, Unread(case.vague or "the rest of the line", Reach.WORDS))
    for part in list(changed_parts(case.line, case.signs))[::-1][:2]:
        inner = replace(Case.of(replace(case.task, vague="", unread=unread), part), vague="", is_guess=True)
        is_whole = part == case.line and not (case.vague and part.head == "eq")
        if is_whole or not inner.symbols or not inner.has_same_symbols:
            continue
        failure = engines.counterexample(inner.claim(*inner.conventions))
        finding = failure and accusation(inner, failure, engines)
        if (
            finding
            and finding.repairs
            and (part.head != "eq" or finding.repairs[0].claim.statement.head == "eq")
        ):
            reason = f"in the part that changed, {part}, {finding.reason.rpartition('; ')[2]}"
            return replace(finding, verdict=Verdict.SUSPECT, reason=reason)
    return None


def _refuted(case: Case, failure: Counterexample, engines: Engines) -> Finding:
    claim = case.claim(*case.conventions)
    if not case.symbols or not case.is_numerical:
        return Finding(Verdict.REFUTED, counterexample=failure)
    if claim.is_about_chance or not (case.line.head == "eq" or case.other):
        mend = None if claim.is_about_bandits else find_mend(case, engines, {Slip.RELATION})
    else:
        mend = find_mend(case, engines, set(Slip))
    if mend:
        return Finding(Verdict.REFUTED, mend.name, counterexample=failure, repairs=(mend.repair,))
    repairs = () if case.is_assumed else engines.repairs(claim, failure)
    return Finding(Verdict.REFUTED, counterexample=failure, repairs=repairs)


def _no_word_can_save(case: Case, engines: Engines) -> bool:
    """It fails throughout the ranges of its symbols, and nothing that was not read ties them together."""
    if case.unread(Reach.TIE) or case.is_opaque or case.is_guess:
        return False
    is_ranged = case.is_stated or (case.is_understood and (case.has_same_symbols or not case.positive))
    return (
        is_ranged and engines.never_holds(case) and not engines.holds_somewhere(case.claim(*case.conventions))
    )


def _of_reported_value(case: Case, failure: Counterexample) -> Finding | None:
    """Its symbols were all given values, which unread words may have changed since."""
    if case.unread(Reach.TIE) or case.other or case.vague or case.written.head != "eq":
        return None
    if case.written.args[0].head in ("var", "at"):
        return None  # as likely a new value for that symbol
    return suspect(failure, None, "it is not what the values given above make of it")


def _of_equation(case: Case, shown: Counterexample, engines: Engines) -> Finding | None:
    if ZERO in case.line.args or holds_for_an_indicator(case, engines) or natural_hypothesis(case, engines):
        return None  # f(x) = 0 is more often solved than claimed
    is_rewriting, typical = shapes.is_a_rewriting(case), case.claim(*case.conventions, *case.typical)
    # An equation that is there to be solved is seldom also one edit from an identity.
    is_alike = is_rewriting or (
        not shapes.is_to_be_solved(case) and (case.is_understood or shapes.is_long(case))
    )
    is_alike &= not case.task.refers or case.has_same_symbols  # what it cites may give a letter its value
    slips = {Slip.SIGN, Slip.FACTOR}
    slips |= {Slip.SQUARE, Slip.LETTER} if is_alike and case.sides[1] <= case.sides[0] else set()
    mend = find_mend(case, engines, slips, case.positive if "integral" in case.line.heads else ())
    if mend and mend.is_tautology and (case.is_opaque or not (is_rewriting or case.is_understood)):
        mend = None  # f(x) = f(-x) is what a symmetry says
    if mend and (is_alike or not engines.holds_somewhere(typical, on_a_curve=True)):
        return suspect(shown, mend)
    is_array = any(
        len(part.args) > 2 for part in subterms(case.line) if part.head == "at"
    )  # perhaps symmetric
    if not is_rewriting or case.is_opaque or is_array or (case.has_families and not case.is_understood):
        return None
    if engines.holds_somewhere(typical):
        return None
    bound = find_mend(case, engines, {Slip.RELATION}, case.positive)
    return suspect(shown, bound, "the sides have the same symbols, and differ almost everywhere")


def _of_bound(case: Case, shown: Counterexample, engines: Engines) -> Finding | None:
    if ZERO in case.line.args and case.positive:
        return None  # x y <= 0 gives a sign
    natural, is_comparable = natural_hypothesis(case, engines), shapes.is_comparable(case)
    # Ordering its symbols only makes |a - b| <= |a| - |b| an equation.
    if natural and not (case.has_same_symbols and len(natural[-1].free) == 2 and case.is_understood):
        return None
    has_doubtful_sign = case.positive and (case.is_opaque or case.has_observed or not case.is_understood)
    may_be_tied = case.unread(Reach.TIE) and (
        not case.has_same_symbols or _fails_by_convention(case, engines)
    )
    may_be_turned = (is_comparable or not has_doubtful_sign) and not may_be_tied
    if may_be_turned and (mend := find_mend(case, engines, {Slip.RELATION}, case.positive)):
        return suspect(shown, mend)
    if natural or not is_comparable or case.is_opaque or case.unread(Reach.TIE):
        return None
    truths = engines.truths_at_typical_points(case, case.claim(*case.conventions, *case.typical))
    if truths != {False} or (not case.is_understood and holds_in_a_corner(case, engines)):
        return None
    mend = find_mend(case, engines, {Slip.SIGN, Slip.FACTOR}, case.positive)
    if mend or (case.has_same_symbols and (case.is_understood or case.task.in_chain)):
        return suspect(
            shown, mend, "" if mend else "it fails at typical values, and no natural range saves it"
        )
    return None


def _fails_by_convention(case: Case, engines: Engines) -> bool:
    """It holds for some positive values, though for none below the usual caps."""
    if not any(each.head in ("lt", "le") and each.args[0].free for each in case.conventions):
        return False
    positive = [call("gt", var(name), 0) for name in case.kinds if name not in case.ranged]
    usual, wider = case.claim(*case.conventions), case.claim(*positive)
    return not engines.holds_somewhere(usual) and engines.holds_somewhere(wider)


def _of_chance(case: Case, shown: Counterexample, engines: Engines) -> Finding | None:
    denied = case.independence if case.task.denies_independence and not case.unread(Reach.TIE) else ()
    if denied and engines.glance(case.claim(*case.conventions, *denied)).verdict in UPHELD:
        return suspect(shown, None, "it needs independence, which the text denies")
    if shapes.needs_the_law(case) or _holds_but_for_an_edge(case, engines):
        return None
    natural = natural_hypothesis(case, engines)
    is_free = case.is_understood or (case.has_named_laws and not case.unread(Reach.TIE))
    if case.line.head == "eq":
        if mend := _mended_identity(case, engines, natural, is_free):
            return suspect(shown, mend)
    elif (
        case.has_same_symbols and is_free and (mend := find_mend(case, engines, {Slip.SQUARE}, case.positive))
    ):
        return suspect(shown, mend)  # that it holds for some laws weighs less than a lost square
    if case.is_stated and not case.unread(Reach.TIE) and (mend := lost_tail(case, engines)):
        return suspect(shown, mend)
    if natural or shapes.is_about_a_mass(case):
        return None
    is_comparable = (
        case.has_named_laws or case.has_same_symbols or any(h.free & case.random for h in case.ties)
    )
    if not is_comparable or not (is_free or (case.line.head != "eq" and case.has_same_symbols)):
        return None
    slips = {Slip.RELATION} | ({Slip.FACTOR} if case.line.head != "eq" and is_free else set())
    if mend := find_mend(case, engines, slips, case.positive):
        # Words may well make two events agree, but hardly make a variable constant.
        return suspect(shown, mend) if is_free or "P" not in case.line.heads else None
    if case.is_understood and case.has_same_symbols and shapes.fails_for_every_parameter(case, engines):
        return suspect(shown, None, "the sides have the same symbols, and no usual law makes it true")
    return None


def _mended_identity(case: Case, engines: Engines, natural: tuple[Term, ...], is_free: bool) -> Mend | None:
    """An edit under which an equation about chance holds, if need be for independent variables."""
    if mend := find_mend(case, engines, {Slip.SIGN, Slip.FACTOR}, case.positive):
        # E f(X) = E f(-X) is one edit from a tautology, and also what symmetry says.
        is_symmetry = mend.is_tautology or (
            shapes.equates_events(case) and len(case.random & case.symbols) > 1
        )
        return None if is_symmetry and (natural or not case.is_understood) else mend
    if case.sides[1] - case.sides[0] - {"sigma"}:
        return None
    mend = find_mend(case, engines, {Slip.SQUARE}, case.positive)
    if not mend and case.independence and not case.task.denies_independence:
        mend = find_mend(case, engines, OF_COPYING, (*case.positive, *case.independence))
    if not mend or not natural or (is_free and shapes.events_differ(case, natural, engines)):
        return mend
    # A short search can miss the law that the natural hypothesis leaves to refute it.
    longer = engines.glance(case.claim(*case.conventions, *natural)) if is_free else None
    return mend if longer and longer.verdict == Verdict.REFUTED else None


def _holds_but_for_an_edge(case: Case, engines: Engines) -> bool:
    """`P(U <= x) = x` takes it as read that x is a probability, and `<` is often written for `<=`."""
    usual, line = case.claim(*case.conventions, *case.positive), case.line
    if weak := {"lt": "le", "gt": "ge"}.get(line.head):
        return engines.survives(usual.asking(Term(weak, line.args)))
    value = line.args[1]
    if line.head != "eq" or "P" not in line.args[0].heads or not value.free or value.free & case.random:
        return False
    return engines.glance(usual.assuming(call("gt", value, 0), call("lt", value, 1))).verdict in UPHELD


def _of_rearrangement(case: Case, shown: Counterexample, engines: Engines) -> Finding | None:
    """A line that should restate the one above it is suspect if one edit would make it do so."""
    if not case.sides[0] <= case.sides[1].union(*[tie.free for tie in case.ties]):
        return None
    # A slack constant is the writer's right, so under unread words only a stronger line is in doubt.
    slips = {Slip.RELATION, *OF_COPYING} | ({Slip.TERM} if case.is_understood else set())
    if mend := find_mend(case, engines, slips, case.typical):
        reason = "is not enough for" if case.is_assumed else "does not follow from"
        return suspect(shown, mend, f"it {reason} the line above")
    if case.task.role == Role.STEP or not case.is_understood or not case.has_same_symbols:
        return None
    typical = case.claim(*case.conventions, *case.typical)
    if case.is_assumed or not (typical.is_about_chance or engines.holds_somewhere(typical)):
        return suspect(shown, None, "it has the symbols of the line above, and says something else")
    return None
