"""Where a hypothesis on every member starts, and that the indices of the claim lie within it."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence

from bounds.reading.elaboration.draft import Draft, Source
from bounds.reading.elaboration.raw import (
    ANY,
    COUNTERS,
    FIRST,
    Use,
    under_quantifiers,
    unsorted,
    use_of,
    uses,
)
from bounds.reading.elaboration.reach import floors_of, least, lowered, offset
from symbolic.terms import INFINITY, ONE, ZERO, Term, call, num, replace, subterms
from symbolic.terms.vocabulary import ORDERS

_COUNTING = ("sum", "product", "max_over", "min_over")
Slot = tuple[Use, int]  # a symbol, and the position of one of its indices or arguments


def settle_starts(draft: Draft) -> None:
    if not draft.parts("forall", "iid", "filtration", "exists", "sup", "inf", *_COUNTING):
        return
    if not draft.is_about_bandits:
        _bound_indices(draft)
    filtrations = {use.name for part in draft.parts("filtration") for use in uses(part)}
    stated = {h.args[0] for h in draft.hypotheses if h.head == "eq"}
    lows = _lows(draft, [_started(term, defaultdict(lambda: 1), set(), stated, True) for term in draft.terms])
    for _ in range(2):  # a recurrence from 0 carries the other families in it down too
        reached = _lows(draft, [_started(term, lows, filtrations, stated) for term in draft.hypotheses])
        lows.update({slot: min(low, lows[slot]) for slot, low in reached.items()})
    draft.statements = [replace(term, {FIRST: ONE}) for term in draft.statements]
    for hypothesis in draft.hypotheses:
        if hypothesis.head == "forall" and hypothesis.args[2] == FIRST:
            start = _started(hypothesis, lows, filtrations, stated).args[2]
            what = f"holds from {hypothesis.args[1]} = {start}"
            draft.record(f"`{hypothesis.args[0]}`", what, Source.INFERRED)
    draft.rewrite(lambda term: _started(term, lows, filtrations, stated))


def from_empty_sums(given: Sequence[Term]) -> tuple[Term, ...]:
    """Partial sums start at S_0. A claim shows whether it needs that member, but a problem's goal may not."""
    said = {part for hypothesis in given for part in subterms(hypothesis)}

    def extended(forall: Term) -> Term:
        if forall.head != "forall" or forall.args[0].head != "eq" or forall.args[2] != ONE:
            return forall
        definition, t, _, end = forall.args
        member, value = definition.args
        moving = [part for part in (value.args if value.head == "add" else [value]) if t.name in part.free]
        is_partial = moving and all(part.head == "sum" and part.args[2:] == (ONE, t) for part in moving)
        is_open = member.head == "at" and member.args[1:] == (t,) and replace(member, {t: ZERO}) not in said
        return call("forall", definition, t, ZERO, end) if is_partial and is_open else forall

    return tuple(map(extended, given))


def _slots(use: Use) -> list[tuple[Slot, Term]]:
    return [((use.symbol, position), part) for position, part in enumerate(use.inputs) if part != ANY]


def _lows(draft: Draft, terms: list[Term]) -> dict[Slot, int]:
    floors = floors_of(draft.hypotheses)
    lows: dict[Slot, int] = defaultdict(lambda: 1)
    for use in (use for term in terms for use in uses(term)):
        for slot, index in _slots(use):
            if (value := least(lowered(index, use.binders), floors)) is not None:
                lows[slot] = min(lows[slot], math.ceil(value))
    return lows


def _started(
    term: Term, lows: dict[Slot, int], filtrations: set[str], stated: set[Term], is_trial: bool = False
) -> Term:
    """With each unstated start filled in. A trial puts them out of the way, to see what else is reached."""
    if FIRST.name not in term.free:
        return term
    if term.head not in ("forall", "every", "implies", "and"):
        return replace(term, {FIRST: ONE})
    args = [
        part if part == FIRST else _started(part, lows, filtrations, stated, is_trial) for part in term.args
    ]
    if FIRST in args:
        args[2] = INFINITY if is_trial else num(_start(term, lows, filtrations, stated))
    return call(term.head, *args)


def _start(forall: Term, lows: dict[Slot, int], filtrations: set[str], stated: set[Term]) -> int:
    shifts: dict[Slot, set[int]] = defaultdict(set)
    for use in uses(forall.args[0]):
        for slot, index in _slots(use):
            if (shift := offset(index, forall.args[1])) is not None:
                shifts[slot].add(shift)
    own = [slot for slot in shifts if slot[0].name not in filtrations]
    lowest = min([0, *[min(shifts[slot]) for slot in own]])
    starts = [min(1, min([lows[slot] for slot in own], default=1) - lowest)]
    starts += [-min(shifts[slot]) for slot in shifts if slot not in own]
    core = under_quantifiers(forall)
    subject = use_of(core.args[0]) if core.head == "eq" else None
    for slot in (slot for slot in own if len(slot[0].inputs) == 1):
        # A rule for the later members leaves alone the first few, whose values are stated.
        if len(shifts[slot]) > 1 or (subject and subject.symbol == slot[0]):
            first = lows[slot]
            while replace(slot[0].term, {ANY: num(first)}) in stated:
                first += 1
            starts += [first - max(shifts[slot])] * (first > lows[slot])
    return max(starts)


def _bound_indices(draft: Draft) -> None:
    """The n of x_n is a whole number from 1, where hypotheses on x need that, or nothing is said of n."""
    counted = {
        slot
        for hypothesis in draft.hypotheses
        for use in uses(hypothesis)
        for slot, index in _slots(use)
        if any(b.head == "forall" and b.args[1].name in index.free for b in use.binders)
    }
    counted |= {(use.symbol, 0) for part in draft.parts("iid", "filtration") for use in uses(part)}
    counted -= {(use.symbol, 0) for hypothesis, _ in draft.for_every for use in uses(hypothesis)[:1]}
    summed = {
        slot
        for use in draft.uses
        for slot, index in _slots(use._replace(arguments=(ANY,) * len(use.arguments)))
        if any(b.head in _COUNTING and b.args[1].name in index.free for b in use.binders)
    }
    described = frozenset().union(*[hypothesis.free for hypothesis in draft.hypotheses])
    for use in draft.uses:
        for slot, index in _slots(use):
            is_silent = (
                slot in summed and described.isdisjoint(index.free) and not index.heads & {"at", "apply"}
            )
            may_count = slot[1] < len(use.indices) or index.free <= {*COUNTERS, *"NTK"}
            if (slot in counted or is_silent) and may_count and not use.is_whole:
                _bound_index(draft, use, index)


def _bound_index(draft: Draft, use: Use, index: Term) -> None:
    form = lowered(index, use.binders)
    for part, coefficient in form.items():
        for operand in part.args if part.head in ("min", "max") else ():
            _bound_index(draft, use, operand)
        inner = use_of(part)
        if not inner or inner.name[0] in '"?' or inner.name in use.bound or coefficient.denominator > 1:
            continue
        said = [h for h in draft.hypotheses if any(other.symbol == inner.symbol for other in uses(h))]
        subjects = [(core.head, use_of(arg)) for core in map(under_quantifiers, said) for arg in core.args]
        heads = {head for head, subject in subjects if subject and subject.symbol == inner.symbol}
        letters = tuple(map(unsorted, "ijkl"[: len(inner.inputs)]))
        subject = Use(inner.name, letters[: len(inner.indices)], letters[len(inner.indices) :])
        facts = [call("integer", subject.term)] * ("integer" not in heads)
        is_bounded = heads & {"le", "ge", "lt", "gt"} if inner.inputs else part in floors_of(draft.hypotheses)
        facts += [call("ge", subject.term, 1)] * (coefficient > 0 and not is_bounded)
        if facts and not inner.inputs and any(_may_exclude(hypothesis, part) for hypothesis in said):
            draft.doubt(f"nothing says that the index {part} is a whole number from 1")
            continue
        for fact in facts:
            draft.record(
                subject, "is a whole number" if fact.head == "integer" else "is at least 1", Source.GUESSED
            )
            for letter in dict.fromkeys(subject.inputs):
                fact = call("forall", fact, letter, FIRST, INFINITY)
            draft.assume(fact)
    is_free = use.bound.isdisjoint(index.free) and all(part == ONE or part.head == "var" for part in form)
    if is_free and least(form, floors_of(draft.hypotheses)) is None and len(index.free) > 1:
        draft.record(index, "is at least 0", Source.GUESSED)
        draft.assume(call("ge", index, 0))


def _may_exclude(hypothesis: Term, letter: Term) -> bool:
    """Whether it may keep the letter from being 1, 2, 3 and so on. A guess must not contradict it."""
    if hypothesis.head in ORDERS and letter in hypothesis.args:
        small, large = hypothesis.args[:: -1 if hypothesis.head[0] == "g" else 1]
        return small == letter and not large.free and not (large.head == "num" and large.value >= 2)
    is_selecting = any(use.inputs for use in uses(hypothesis))
    return hypothesis.head not in ("integer", "random", "tends", "member") and not is_selecting
