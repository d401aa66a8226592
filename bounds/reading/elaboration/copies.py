"""Independent copies of one variable, which the engines know only as the members of a sample."""

from __future__ import annotations

from bounds.reading.elaboration.draft import Draft, Mismatch
from bounds.reading.elaboration.raw import ALIKE, ANY, Use, rewritten, under_quantifiers, unsorted, uses
from bounds.reading.elaboration.subscripts import split
from symbolic.terms import INFINITY, TRUE, Term, all_of, call, num

_SUFFIX = "copy"
MOST_LISTED = 3  # four letters may be two pairs


def is_of_copies(hypothesis: Term) -> bool:
    return any(name.rstrip("_").endswith(_SUFFIX) for name in hypothesis.free)


def read_copies(draft: Draft) -> None:
    """Variables that are independent and alike become the first members of a new sample."""
    _join_single_variables(draft)
    for listed in dict.fromkeys(part for part in draft.parts("independent") if ALIKE in part.args):
        _as_a_sample(draft, listed)


def _as_a_sample(draft: Draft, listed: Term) -> None:
    copies, index, stated = listed.args[:-1], unsorted("i"), list(draft.hypotheses)
    name = copies[0].name.replace("_", "").rstrip("'") + _SUFFIX
    is_taken = any(name in part.free for part in draft.parts("iid"))
    name = name if not is_taken else copies[1].name.replace("_", "").rstrip("'") + name
    members = [call("eq", x, Use(name, (num(place),)).term) for place, x in enumerate(copies, 1)]

    def restated(term: Term) -> Term | None:
        if term.head == "distributed" and term.args[0] in copies and term in stated:
            each = call(term.head, Use(name, (index,)).term, term.args[1])
            return call("forall", each, index, 1, INFINITY)
        if term == listed:
            return all_of([call("iid", Use(name, (ANY,)).term), *members])
        return TRUE if term.head == "independent" and term.args[1:] and {*term.args} <= {*copies} else None

    defined = {h.args[0] for h in stated if h.head == "eq"}
    others = {h.args[0] for h in stated if h.head in ("random", "distributed")} - defined - {*copies}
    if any(other.free & term.free for other in others for term in draft.statements):
        draft.doubt(f"the copies of {copies[0]} may be independent of other variables too")
    draft.rewrite(lambda term: rewritten(term, restated))


def _join_single_variables(draft: Draft) -> None:
    """`X, Y iid` reads as two samples, which it is not where X and Y have no members."""
    declared = [uses(part)[0] for part in draft.parts("iid")]
    if len(declared) < 2:
        return
    families = list(dict.fromkeys((split(use) or use).name for use in declared))
    own = [h for h in draft.hypotheses if h.head == "iid" or any(_has_members(h, x) for x in families)]
    is_typical = all(under_quantifiers(h).head in ("iid", "random", "distributed") for h in own)
    bare = {use.name for use in draft.uses if not use.inputs and not use.is_whole}
    lone = [name for name in families if not any(_has_members(term, name) for term in draft.statements)]
    if len(lone) < 2 or not is_typical or bare.isdisjoint(lone):
        return
    if len(lone) > MOST_LISTED:
        raise Mismatch("it is not clear which variables are alike; write X_i iid, and X_1, X_2, ...", lone)
    for hypothesis in [h for h in own if any((split(use) or use).name in lone for use in uses(h)[:1])]:
        draft.hypotheses.remove(hypothesis)
        if (said := under_quantifiers(hypothesis)).head == "distributed":
            subject = uses(said)[0]
            draft.assume(call(said.head, unsorted((split(subject) or subject).name), said.args[1]))
    draft.assume(call("independent", *map(unsorted, lone), ALIKE))


def _has_members(term: Term, name: str) -> bool:
    members = (split(use) or use for use in uses(term))
    return any(member.name == name and member.indices for member in members)
