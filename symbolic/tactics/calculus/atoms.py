"""The last step: name each sum, member or factorial, and hand the real inequality to the main prover."""

from collections.abc import Iterator

from symbolic.kernel.calculus.comparison import single_term
from symbolic.kernel.calculus.quantifiers import EVERY, attained, membership, some_member
from symbolic.kernel.calculus.steps import MIRRORED, opened
from symbolic.kernel.rule import Proof
from symbolic.kernel.rules.logic import forget, generalize, substitute
from symbolic.kernel.signs import context_of
from symbolic.tactics.calculus.session import Prover, Session
from symbolic.tactics.calculus.shapes import (
    CALCULUS,
    GAMMAS,
    RANGES,
    UNKNOWNS,
    count_of,
    everywhere,
    inside,
    is_finite,
    outermost,
    simplified,
    unused,
)
from symbolic.terms import Claim, Term, call, replace

ATOMS = frozenset({*RANGES, *EVERY, *GAMMAS, *UNKNOWNS, "limit", "derivative"})
CONDITIONS = frozenset({*MIRRORED, "and", "or", "not", "implies", "integer"})


def as_real_variables(goal: Claim, session: Session) -> Proof | None:
    if goal.statement.head not in CONDITIONS:
        return None
    changes = _respellings(goal)
    if changes:
        return session.by(substitute, goal, *changes[0], then=lambda rest: as_real_variables(rest, session))
    facts = session.once("signs", lambda: list(_signs(goal, session))) or []
    return session.having(goal, facts, lambda rest: _generalized(rest, session))


def _respellings(goal: Claim) -> list[tuple[Term, Term]]:
    """Atoms that are equal, or tied by gamma's recurrence, must get the same name."""
    found, first_of = [], dict[Term, Term]()
    for atom in everywhere(goal, ATOMS):
        plain = simplified(atom, goal)
        standard = plain if atom.head in (*GAMMAS, *UNKNOWNS) else first_of.setdefault(plain, atom)
        if standard != atom and atom not in outermost(standard, ATOMS):
            found.append((atom, standard))
    return found


def _signs(goal: Claim, session: Session) -> Iterator[Term]:
    for atom in everywhere(goal, ATOMS):
        if atom.head in GAMMAS:
            yield call("ge" if atom.head == "binomial" else "gt", atom, 0)
        elif atom.head in RANGES:
            _, body, within = inside(goal, atom)
            signs = [r for r in ("gt", "ge", "lt", "le") if context_of(within.given).holds(call(r, body, 0))]
            facts = (call(relation, atom, 0) for relation in signs)
            if fact := next((f for f in facts if f != goal.statement and session.holds(goal, f)), None):
                yield fact


def _generalized(goal: Claim, session: Session) -> Proof | None:
    idle = [h for h in goal.given if h.head not in CONDITIONS and not h.heads.isdisjoint(CALCULUS)]
    idle += [
        h for h in goal.given if not h.heads.isdisjoint({"forall", "exists", "defined"}) and h not in idle
    ]
    if idle:
        return session.by(forget, goal, *idle, then=lambda rest: _generalized(rest, session))
    atoms = [atom for place in (goal.statement, *goal.given) for atom in outermost(place, ATOMS)]
    if not atoms:
        return session.prove(goal)
    # The largest first, so that naming a_1 does not change a sum in which it occurs.
    atom = max(atoms, key=lambda term: term.size)
    name = unused("s" if atom.head in RANGES else "g" if atom.head in GAMMAS else "u", goal)
    return session.by(generalize, goal, atom, name, then=lambda rest: _generalized(rest, session))


def through_members(goal: Claim, session: Session) -> Proof | None:
    """Relate maxima and sums by their members: a maximum is one of them, and no member exceeds either."""
    extremes = [e for e in outermost(goal.statement, ("max_over", "min_over")) if is_finite(e)]

    def with_witnesses(rest: Claim, waiting: list[Term]) -> Proof | None:
        if not waiting:
            return _related(rest, session)
        return session.by(
            attained, rest, waiting[0], unused("j", rest), then=lambda g: with_witnesses(g, waiting[1:])
        )

    if not extremes and not (everywhere(goal, UNKNOWNS) and everywhere(goal, ["sum"])):
        return None
    return session.once("members", lambda: with_witnesses(goal, extremes))


def _related(goal: Claim, session: Session) -> Proof | None:
    steps = list(_member_facts(goal, session))

    def using(rest: Claim, waiting: list[tuple[Term, Prover | None]]) -> Proof | None:
        if not waiting:
            return session.prove(rest) if rest != goal else as_real_variables(rest, session)
        return session.have(rest, waiting[0][0], lemma=waiting[0][1], then=lambda g: using(g, waiting[1:]))

    return using(goal, steps)


def _member_facts(goal: Claim, session: Session) -> Iterator[tuple[Term, Prover | None]]:
    context = context_of(goal.given)
    indices = list(dict.fromkeys(arg for member in everywhere(goal, UNKNOWNS) for arg in member.args[1:]))
    binders = everywhere(goal, ("sum", "max_over", "min_over"))
    for binder in binders:
        k, body, within = inside(goal, binder)
        if binder.head == "sum" and not context_of(within.given).nonnegative(body):
            continue
        for index in (i for i in indices if all(map(context.holds, membership(binder, i)))):
            fact = call("le" if binder.head == "min_over" else "ge", binder, opened(binder, index))
            rule, arguments = (single_term, (k, index)) if binder.head == "sum" else (some_member, (index,))
            yield fact, lambda lemma, r=rule, a=arguments: session.by(r, lemma, *a)  # type: ignore[misc]
    for series in (b for b in binders if b.head == "sum" and is_finite(b)):
        k, body, within = inside(goal, series)
        for extreme in (b for b in binders if b.head in EVERY and b.args[2:] == series.args[2:]):
            held = replace(body, {opened(extreme, k): extreme})
            for relation in ("le", "ge") if k.name not in held.free else ():
                if session.holds(within, call(relation, body, held)):
                    yield call(relation, series, count_of(series, goal) * held), None
