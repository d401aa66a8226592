"""Whether a failing step about undeclared random variables is suspect."""

from __future__ import annotations

from bounds.judging.case import Case
from bounds.judging.conventions import Kind
from bounds.judging.edits import Slip
from bounds.judging.engines import UPHELD, Engines
from bounds.judging.missing import independence, usual_hypothesis
from bounds.judging.news import puts_in_a_value
from bounds.judging.notation import MOMENTS
from bounds.judging.suspicion import at_typical_points, mending_edit, suspect
from bounds.reading.derivation.model import Reach
from symbolic.evidence import Finding, Repair
from symbolic.terms import Claim, Term, call, subterms, var
from symbolic.terms.vocabulary import RELATIONS


def blame_chance(case: Case, engines: Engines) -> Finding | None:
    positive = [
        call("gt", var(name), 0)
        for name, kind in case.kinds.items()
        if kind == Kind.OTHER and name not in case.ranged and name != "mu"
    ]
    typical = case.claim(*case.conventions, *positive, *[h for h in case.typical if h.head == "ge"])
    if not case.has_named_laws and _needs_the_law(case):
        return None
    shown = engines.counterexample(typical)
    if shown is None or _holds_where_it_is_a_probability(case, typical, engines):
        return None
    if case.line.head == "eq" and (edit := _mended_identity(case, engines, positive)):
        return suspect(shown, edit)
    is_pointwise = any(moment.head == "P" and moment.args[0].head == "eq" for moment in subterms(case.line))
    if is_pointwise and not case.has_named_laws:
        return None  # P(Z = k) speaks of some law that was not read
    weak = {"lt": "le", "gt": "ge"}.get(case.line.head)
    if weak and engines.survives(typical.asking(Term(weak, case.line.args))):
        return None
    pinned = list(at_typical_points(case, case.claim(*case.conventions, *positive)))
    failing = [claim for claim in pinned if engines.counterexample(claim)]
    if case.protection and not (case.has_same_symbols and _is_beyond_protection(case, typical)):
        return None
    # Where two events differ, a short search often misses the law that tells them apart.
    if not failing and not _equates_events(case):
        return None
    always_fails = len(failing) == len(pinned) or _equates_events(case)
    if usual_hypothesis(case, engines) or not (always_fails or case.has_named_laws):
        # That it holds for some values, or for some laws, weighs less than a lost square.
        is_telling = case.line.head != "eq" and case.has_same_symbols and not case.protection
        edit = mending_edit(case, engines, {Slip.SQUARE}, positive) if is_telling else None
        return suspect(shown, edit) if edit else None
    if case.has_named_laws or case.has_same_symbols or any(h.free & case.random for h in case.ties):
        slips = {Slip.RELATION} | ({Slip.FACTOR} if case.line.head != "eq" else set())
        edit = mending_edit(case, engines, slips, positive)
        # A comparison of events that holds neither way round is about these particular events.
        compares_events = case.line.head != "eq" and all(
            call("event", var(name)) in typical.given for name in case.symbols
        )
        if edit or (case.has_same_symbols and always_fails and not compares_events):
            return suspect(shown, edit)
    return None


def _equates_events(case: Case) -> bool:
    return case.line.head == "eq" and all(side.head == "P" for side in case.line.args)


def _needs_the_law(case: Case) -> bool:
    """A value; or a limit, which may fail only at an atom that the law rules out."""
    return not all(case.sides) or "limit" in case.line.heads or puts_in_a_value(case)


def _holds_where_it_is_a_probability(case: Case, typical: Claim, engines: Engines) -> bool:
    """`P(U <= x) = x` takes it as understood that x lies between 0 and 1."""
    if case.line.head != "eq" or case.line.args[0].head != "P":
        return False
    value = case.line.args[1]
    if not value.free or value.free & case.random:
        return False
    inside = typical.assuming(call("gt", value, 0), call("lt", value, 1))
    return engines.examine(inside, 0.25).verdict in UPHELD


def _mended_identity(case: Case, engines: Engines, positive: list[Term]) -> Repair | None:
    """An edit under which an equation about chance holds, if need be for independent variables."""
    slips = {Slip.SIGN, Slip.FACTOR}
    if edit := mending_edit(case, engines, slips, positive):
        # E f(X) = E f(-X) is one edit from a tautology, and also what symmetry says.
        is_tautology = edit.claim.statement.args[0] == edit.claim.statement.args[1]
        may_be_symmetry = is_tautology or (_equates_events(case) and len(case.random & case.symbols) > 1)
        return None if may_be_symmetry and (case.protection or usual_hypothesis(case, engines)) else edit
    if (case.protection and case.protection.reach != Reach.DATA) or case.sides[1] - case.sides[0] - {"sigma"}:
        return None
    edit = mending_edit(case, engines, {Slip.SQUARE}, positive)
    if not edit and (independent := independence(case)):
        edit = mending_edit(case, engines, {*slips, Slip.SQUARE}, [*positive, *independent])
    if not edit:
        return None
    usual = usual_hypothesis(case, engines)
    return edit if not usual or _events_differ(case, usual, engines) else None


def _events_differ(case: Case, usual: tuple[Term, ...], engines: Engines) -> bool:
    """A sign makes two events equal only outcome by outcome, which is easier to search than laws are."""
    signs = (*usual, *[h for h in case.conventions if h.heads.isdisjoint(MOMENTS)])
    if not _equates_events(case) or any(h.head not in RELATIONS or h.heads & MOMENTS for h in usual):
        return False
    same = Claim(call("iff", *[side.args[0] for side in case.line.args]), signs)
    return not case.given and not same.is_about_chance and engines.counterexample(same) is not None


def _is_beyond_protection(case: Case, typical: Claim) -> bool:
    """A reversed Jensen holds for constant variables only, whatever else is known of them."""
    from empirical import chance

    if case.protection and case.protection.reach == Reach.CHOICE:
        return True
    return case.line.head != "eq" and "P" not in typical.heads and not chance.holds_somewhere(typical)
