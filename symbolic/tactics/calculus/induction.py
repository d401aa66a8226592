"""Induction on an integer, upwards from its least value or downwards from a limit."""

from collections.abc import Iterator

from symbolic.kernel import intervals as iv
from symbolic.kernel.calculus.monotonicity import bounds_on
from symbolic.kernel.calculus.quantifiers import gap_grows, gap_shrinks, induction
from symbolic.kernel.calculus.steps import WEAK
from symbolic.kernel.rule import Proof, Rejected, Rule
from symbolic.kernel.rules.logic import cases, forget, substitute
from symbolic.kernel.signs import context_of
from symbolic.samples import fraction
from symbolic.search import Method
from symbolic.tactics.calculus.session import Session, settled
from symbolic.tactics.calculus.shapes import COUNTED, GAMMAS, UNKNOWNS, outermost, simplified, unused
from symbolic.terms import ONE, Claim, Term, call, num, replace, var

MOST_VALUES = 40
LATER_STARTS = (0, 1, 2, 4, 9, 20)


def counters(goal: Claim, *, whole: bool = True) -> list[Term]:
    """The variables that end a range or stand under a factorial."""
    places = [end for b in outermost(goal.statement, COUNTED) for end in b.args[:1:-1]]
    places += [arg for t in outermost(goal.statement, GAMMAS) for arg in t.args]
    found = dict.fromkeys(var(name) for place in places for name in sorted(place.free))
    return [n for n in found if not whole or call("integer", n) in goal.given]


def least_value(goal: Claim, n: Term) -> Term | None:
    values = iv.integers_in(context_of(goal.given).range(n))
    return num(fraction(values.low)) if abs(values.low) < 10**9 else None


def few_values(goal: Claim, session: Session) -> Proof | None:
    for n in counters(goal):
        values, least = iv.integers_in(context_of(goal.given).range(n)), least_value(goal, n)
        if least and values.is_bounded and values.high - values.low < MOST_VALUES:
            return settled(_each_value(goal, session, n, int(least.value), int(fraction(values.high))))
    return None


def _each_value(goal: Claim, session: Session, n: Term, low: int, high: int) -> Proof | None:
    if low >= high:
        return session.by(substitute, goal, n, num(low))
    middle = (low + high) // 2
    return session.by(
        cases,
        goal,
        call("le", n, middle),
        lemma=lambda lower: _each_value(lower, session, n, low, middle),
        then=lambda upper: session.have(
            upper,
            call("ge", n, middle + 1),
            then=lambda rest: _each_value(rest, session, n, middle + 1, high),
        ),
    )


def _starts(goal: Claim, n: Term) -> Iterator[Term]:
    moving = [end + 1 if strict else end for end, strict in bounds_on(n, goal.given)[0] if end.free]
    context = context_of(goal.given)
    yield from (simplified(end, goal) for end in moving if context.integer(end))
    if not moving and (least := least_value(goal, n)):
        yield from (num(least.value + later) for later in LATER_STARTS)
    elif least := least_value(goal, n):
        yield least


def _about_the_step(session: Session, n: Term, m: Term, *, rising: bool) -> Method:
    """The step is about m. Pass the bounds of n on to it, so that n can be forgotten."""

    def prove(step: Claim) -> Proof | None:
        if any(h.head == "forall" and n.name in h.free for h in step.given):
            return session.prove(step)
        lower, upper = bounds_on(n, step.given)
        if rising:
            facts = [call("lt" if strict else "le", m + 1, end) for end, strict in upper]
        else:
            facts = [call("gt" if strict else "ge", m, end) for end, strict in lower]
        facts = [fact for fact in facts if m.name not in fact.args[1].free]
        return session.having(
            step, facts, lambda rest: session.by(forget, rest, *[h for h in rest.given if n.name in h.free])
        )

    return prove


def upwards(goal: Claim, session: Session, rule: Rule, n: Term) -> Proof | None:
    m = unused("m", goal)
    step = _about_the_step(session, n, m, rising=True)
    for start in _starts(goal, n):
        reached = call("ge", n, start)
        *_, base, following = rule(goal.assuming(reached), n, start, m)
        free = Claim(following.statement, tuple(h for h in following.given if n.name not in h.free))
        if not (session.plausible(following) and session.plausible(base)):
            continue
        if not bounds_on(n, goal.given)[1] and not session.plausible(free) and not start.free:
            continue

        def climb(rest: Claim, start: Term = start) -> Proof | None:
            return session.by(rule, rest, n, start, m, then=step)

        return climb(goal) if session.holds(goal, reached) else session.by(cases, goal, reached, lemma=climb)
    return None


def downwards(goal: Claim, session: Session, n: Term) -> Proof | None:
    m = unused("m", goal)
    step = _about_the_step(session, n, m, rising=False)
    for stride in map(num, (1, 2)):
        try:
            difference = gap_shrinks(goal, n, stride, m)[-1]
        except Rejected as refusal:
            session.note(refusal)
            return None
        wide = difference.assuming(*(call("ge", m, end) for end, _ in bounds_on(n, goal.given)[0]))
        if not any(m.name in t.free for t in outermost(simplified(difference.statement, wide), GAMMAS)):
            return session.by(gap_shrinks, goal, n, stride, m, then=step) or _later(
                goal, session, n, stride, m
            )
    return None


def _later(goal: Claim, session: Session, n: Term, stride: Term, m: Term) -> Proof | None:
    """The gap of a sequence may shrink only after its first few values."""
    least = least_value(goal, n) if call("integer", n) in goal.given and len(goal.free) == 1 else None
    for later in LATER_STARTS[1:] if least else ():
        reached = call("ge", n, least.value + later) if least else n
        if all(map(session.plausible, gap_shrinks(goal.assuming(reached), n, stride, m))):
            step = _about_the_step(session, n, m, rising=False)
            return session.by(
                cases,
                goal,
                reached,
                lemma=lambda rest: session.by(gap_shrinks, rest, n, stride, m, then=step),  # noqa: B023
            )
    return None


def by_induction(goal: Claim, session: Session) -> Proof | None:
    def attempts() -> Iterator[Proof | None]:
        for n in counters(goal):
            binders = outermost(goal.statement, COUNTED)
            if any(n.name in b.args[0].free - b.args[1].free for b in binders):
                continue
            if goal.statement.head in WEAK and binders and all(b.head == "sum" for b in binders):
                yield upwards(goal, session, gap_grows, n)
            yield upwards(goal, session, induction, n)

    return session.once("idea", lambda: next(filter(None, attempts()), None))


def recurrences(goal: Claim, session: Session) -> Proof | None:
    """Explicit products and running totals have simple steps, so induction comes first for them."""
    explicit = "product" in goal.statement.heads and goal.statement.heads.isdisjoint(UNKNOWNS)
    running = any(
        outer.args[1].name in inner.args[3].free and inner != outer.args[0]
        for outer in outermost(goal.statement, ["sum"])
        for inner in outermost(outer.args[0], ["sum"])
    )
    bound = replace(goal.statement, dict.fromkeys(outermost(goal.statement, COUNTED), ONE))
    moves = any(n.name in bound.free for n in counters(goal))
    return by_induction(goal, session) if (explicit and moves) or running else None
