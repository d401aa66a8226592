"""Induction on the end of a range, or on the index of a family that a recurrence defines."""

from __future__ import annotations

from collections.abc import Iterator

from symbolic.kernel.calculus.quantifiers import induction
from symbolic.kernel.logic.knowledge import knowledge_of
from symbolic.kernel.logic.requirements import is_finite
from symbolic.kernel.rule import Proof
from symbolic.tactics.typed.prover import Prover
from symbolic.tactics.typed.shapes import new_variable, oriented, parts_of
from symbolic.terms import Claim, Term, call, num, subterms, var

_INDEX = "m'"


def by_induction(goal: Claim, prover: Prover, depth: int) -> Proof | None:
    if any(name.startswith(_INDEX) for name in goal.statement.free):
        return None
    for n in list(_counters(goal))[:2]:
        for start in list(_starts(n, goal))[:2]:
            m = new_variable(_INDEX, goal)
            if proof := prover.by(induction, goal, n, start, m, then=[prover.at(depth - 1)] * 2):
                return proof
    return None


def may_telescope(statement: Term) -> bool:
    """It compares one sum or product with a formula, and each term looks at two neighbouring places."""

    def places(whole: Term) -> set[Term]:
        parts = (part for part in subterms(whole.args[0]) if part.head == "at" or is_finite(part))
        return {part.args[-1] for part in parts if whole.args[1].name in part.args[-1].free}

    wholes = (part for part in parts_of(statement) if part.head in ("sum", "product") and is_finite(part))
    return sum(len(places(whole)) > 1 for whole in set(wholes)) == 1


def _counters(goal: Claim) -> Iterator[Term]:
    parts = list(subterms(goal.statement))
    places = [part.args[3] for part in reversed(parts) if is_finite(part)]
    if any(h.head == "forall" and _is_recurrence(h) for h in goal.given):
        places += [part.args[-1] for part in parts if part.head == "at"]
    names = dict.fromkeys(name for place in places for name in sorted(place.free & goal.statement.free))
    return (var(name) for name in names if call("integer", var(name)) in goal.given)


def _is_recurrence(hypothesis: Term) -> bool:
    k = hypothesis.args[1]
    return (
        len(
            {p.args[-1] for p in subterms(hypothesis.args[0]) if p.head == "at" and k.name in p.args[-1].free}
        )
        > 1
    )


def _starts(n: Term, goal: Claim) -> Iterator[Term]:
    for hypothesis in map(oriented, goal.given):
        if hypothesis.head in ("le", "lt") and hypothesis.args[1] == n:
            low = hypothesis.args[0]
            if low.free and low.free <= goal.statement.free - n.free:
                yield low + 1 if hypothesis.head == "lt" else low
    least = knowledge_of(goal).context.range(n).low
    if least.is_finite() and least.is_integer():
        yield num(int(least.fmpz()))
