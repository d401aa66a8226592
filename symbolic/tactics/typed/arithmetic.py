"""The leaves of a proof: a goal follows by arithmetic from its hypotheses and a few facts."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum

from symbolic.kernel.binding import RESERVED
from symbolic.kernel.logic.atoms import is_elementary
from symbolic.kernel.logic.rules import to_arithmetic
from symbolic.kernel.rule import Proof, Rejected
from symbolic.kernel.rules.algebra import signs
from symbolic.kernel.rules.logic import forget, generalize, have, substitute
from symbolic.search import Method
from symbolic.tactics.leaves import by_z3, closing
from symbolic.tactics.typed.prover import Fact, Prover, Steps
from symbolic.tactics.typed.shapes import is_transcendental
from symbolic.terms import Claim, Term, subterms, var
from symbolic.terms.sorts import TRUTH
from symbolic.terms.vocabulary import BINDERS

_SHORT = 14  # nodes
_MANY_NODES = 120
_MANY_PRODUCTS = 5
_Z3_WORK = 60
_ANALYSIS_WORK = 700


class Analysis(IntEnum):
    """What the whole prover for real numbers gets, where z3 fails."""

    NONE = 0
    NARROW = 1  # the hypotheses with no variable of their own, which leave it sample points to steer by
    WIDE = 2  # and then all of them


def at_a_glance(goal: Claim, prover: Prover) -> Proof | None:
    """An elementary statement, from the signs of the elementary hypotheses."""
    if not is_elementary(goal.statement) or goal.statement.head == "and":
        return None
    return without(
        goal, [h for h in goal.given if not is_elementary(h)], lambda rest: _by_signs(rest, prover)
    )


def by_bounds(goal: Claim, prover: Prover) -> Proof | None:
    """From the short hypotheses alone, such as those that keep an index in its range."""
    idle = [
        h
        for h in goal.given
        if h.head not in ("random", "event") and (h.size > _SHORT or h.heads & BINDERS.keys())
    ]
    return without(goal, idle, lambda rest: by_arithmetic(rest, prover))


def _by_signs(goal: Claim, prover: Prover) -> Proof | None:
    return prover.search.by(signs, goal)


def without(goal: Claim, idle: Sequence[Term], then: Method) -> Proof | None:
    if not idle:
        return then(goal)
    try:
        [rest] = forget(goal, *idle)
    except Rejected:
        return None
    proof = then(rest)
    return proof and Proof(forget, tuple(idle), (proof,))


def on_its_own_variables(goal: Claim, then: Method) -> Proof | None:
    """What is said of other random variables is costly to read, and seldom needed. None if nothing is."""
    others = goal.random - goal.statement.free
    idle = [h for h in goal.given if not others.isdisjoint(h.free)]
    return without(goal, idle, then) if idle else None


def linked(goal: Claim) -> list[Term]:
    """The hypotheses that a chain of shared variables ties to the statement. All, if it has none."""
    names = set(goal.statement.free)
    for _ in goal.given:
        names = names.union(*[h.free for h in goal.given if h.free & names])
    return [h for h in goal.given if h.free & names or not names or not h.free]


def by_arithmetic(
    goal: Claim, prover: Prover, *, z3: bool = True, analysis: Analysis = Analysis.NONE
) -> Proof | None:
    search = prover.search
    try:
        [numbers] = to_arithmetic(goal)
    except Rejected:
        return None
    if not search.spend(1 + sum(h.size for h in numbers.given) / 60):
        return None

    def decide(real: Claim) -> Proof | None:
        if not z3:
            return _by_signs(real, prover)
        key = "arithmetic", real
        if key not in search.notes:
            search.notes[key] = _by_signs(real, prover) or _by_z3(real, prover)
        if (
            search.notes[key]
            or not analysis
            or not any(map(is_transcendental, (real.statement, *real.given)))
        ):
            return search.notes[key]
        wider = [h for h in real.given if not h.free <= real.statement.free]
        for idle in [wider, []][: analysis if wider else 1]:
            with search.share(min(0.5, _ANALYSIS_WORK / max(search.left, 1))):
                if proof := without(real, idle, search.prove):
                    return proof
        return None

    kept = linked(numbers)
    proof = without(numbers, [h for h in numbers.given if h not in kept], decide)
    return proof and Proof(to_arithmetic, (), (proof,))


def _by_z3(goal: Claim, prover: Prover) -> Proof | None:
    """It loses its way among many hypotheses, so those with variables of their own wait."""

    def whole(rest: Claim) -> Proof | None:
        return _linearly(rest, prover) or by_z3(_Z3_WORK)(rest, prover.search)

    if (steps := _exponents_unfolded(goal, prover)).goal != goal:
        return steps.finish(_by_z3(steps.goal, prover))
    wider = [h for h in goal.given if not h.free <= goal.statement.free]
    return (without(goal, wider, whole) if sum(h.size for h in wider) > _MANY_NODES else None) or whole(goal)


def _exponents_unfolded(goal: Claim, prover: Prover) -> Steps:
    """z3 does not see that exp(x^2) is exp(y^2) where x = y."""
    steps = Steps(goal, prover)
    powers = (p for h in (goal.statement, *goal.given) if "exp" in h.heads for p in subterms(h))
    names = frozenset[str]().union(*[p.free for p in powers if p.head == "exp" and "pow" in p.heads])
    for h in goal.given:
        if h.head == "eq" and h.args[0].head == "var" and h.args[0].name in names - h.args[1].free:
            steps.take(substitute, *h.args, by=lambda condition: closing(condition, prover.search))
            break
    return steps


def _linearly(goal: Claim, prover: Prover) -> Proof | None:
    """Among many products, z3 may miss that the goal is linear in them."""
    products = list(dict.fromkeys(p for c in (goal.statement, *goal.given) for p in _products(c)))
    if len(products) < _MANY_PRODUCTS:
        return None
    steps = Steps(goal, prover)
    for position, part in enumerate(sorted(products, key=lambda part: -part.size)):
        steps.take(generalize, part, var(f"{RESERVED}{position}"))
    return steps.finish(by_z3(_Z3_WORK)(steps.goal, prover.search))


def _products(term: Term) -> Iterator[Term]:
    varying = [arg for arg in term.args if arg.free]
    is_multiple = (term.head == "mul" and len(varying) == 1) or (term.head == "div" and not term.args[1].free)
    if term.sort == TRUTH or term.head in ("add", "neg", "indicator", "abs", "max", "min") or is_multiple:
        yield from (part for arg in varying for part in _products(arg))
    elif varying:
        yield term


def given_facts(goal: Claim, facts: Sequence[Fact], then: Method) -> Proof | None:
    """Prove the goal with all of these facts."""
    proof = then(goal.assuming(*[fact.statement for fact in facts]))
    if not proof or not facts:
        return proof
    children = []
    for fact in facts:
        if not fact.definedness:
            return None
        children += [fact.definedness, fact.proof]
    return Proof(have, tuple(fact.statement for fact in facts), (*children, proof))


def from_facts(goal: Claim, facts: Sequence[Fact], then: Method) -> Proof | None:
    """Prove the goal with as few of the facts as will do, so that its proof names only what it uses."""

    def suffices(chosen: Sequence[Fact]) -> bool:
        return then(goal.assuming(*[fact.statement for fact in chosen])) is not None

    facts = list(facts)
    while suffices(facts):
        needed = _fewest([], facts, suffices)
        if not (undefined := [fact for fact in needed if not fact.definedness]):
            return given_facts(goal, needed, then)
        facts = [fact for fact in facts if fact not in undefined]
    return None


def _fewest(kept: list[Fact], doubtful: list[Fact], suffices: Callable[[list[Fact]], bool]) -> list[Fact]:
    """Junker's QuickXplain: which of the doubtful facts are needed beside those that are kept."""
    if not doubtful or suffices(kept):
        return []
    if len(doubtful) == 1:
        return doubtful
    first, second = doubtful[: len(doubtful) // 2], doubtful[len(doubtful) // 2 :]
    late = _fewest([*kept, *first], second, suffices)
    return [*_fewest([*kept, *late], first, suffices), *late]
