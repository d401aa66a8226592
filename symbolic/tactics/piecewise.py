"""Split a goal until abs, min, max, floor and the like are smooth on each piece."""

from symbolic.kernel import polynomials as poly
from symbolic.kernel.rule import Proof
from symbolic.kernel.rules import logic
from symbolic.kernel.signs import SIGNS_OF, Context, context_of
from symbolic.search import Search, first_of, step
from symbolic.tactics.leaves import closing
from symbolic.terms import Claim, Term, all_of, call, fresh, negation, replace, subterms


def _smoothed(goal: Claim) -> list[Term]:
    """The subterms that survive simplification, inner ones first, and the statement's first."""
    algebra = context_of(goal.given).algebra
    relations = [c for c in (goal.statement, *goal.given) if c.head in SIGNS_OF and "oo" not in c.heads]
    return [part for c in relations for part in subterms(algebra.simplify(c.args[0] - c.args[1]))]


def _fork(part: Term, context: Context) -> Term | None:
    """A condition, on each side of which the part is simpler."""
    match part:
        case Term("abs", (x,)):
            return call("ge", x, 0)
        case Term("min" | "max", (a, b, *_)):
            return call("le", a, b)
        case Term("indicator" | "if", (guard, *_)):
            return next(
                c for c in subterms(guard) if c == guard or (c.head in SIGNS_OF and _is_open(c, context))
            )
        case Term("kl", (p, _)):
            return call("lt", p, 1) if context.positive(p) else call("gt", p, 0)
        case Term("pow", (base, exponent)) if exponent.head != "num":
            at_zero = call("gt", exponent, 0) if context.algebra.is_zero(base) else None
            return at_zero or (call("ge", base, 0) if context.nonpositive(base) else call("gt", base, 0))
    return None


def _is_open(condition: Term, context: Context) -> bool:
    return not context.holds(condition) and not context.holds(call("not", condition))


def _forks(goal: Claim) -> list[Term]:
    context = context_of(goal.given)
    return [fork for part in _smoothed(goal) if (fork := _fork(part, context)) and _is_open(fork, context)]


def has_pieces(goal: Claim) -> bool:
    return bool(_forks(goal))


def by_pieces(goal: Claim, search: Search) -> Proof | None:
    forks = _forks(goal)
    if not forks:
        return None
    samples = search.samples(goal, forks[0])
    settled = [
        step(logic.have, c) for c in (forks[0], _reversed(forks[0])) if samples.points and samples.allow(c)
    ]
    return first_of(goal, search, [*settled[:1], _by_each_piece, step(logic.cases, forks[0])], 0.8)


def _reversed(fork: Term) -> Term:
    return Term(fork.head, fork.args[::-1]) if fork.head in ("le", "ge") else negation(fork)


def _by_each_piece(goal: Claim, search: Search) -> Proof | None:
    """|u| <= v holds if u <= v and -u <= v do everywhere, with no need to know the sign of u."""
    for part in reversed(list(subterms(goal.statement))):
        if part.head in ("abs", "min", "max") and part.free:
            pieces = (part.args[0], -part.args[0]) if part.head == "abs" else part.args
            versions = [replace(goal.statement, {part: piece}) for piece in pieces]
            versions = [version for version in versions if search.plausible(goal.asking(version))]
            for enough in [*([version] for version in versions), versions]:
                if enough and closing(goal.assuming(*enough), search):
                    return search.by(logic.have, goal, all_of(enough), then=[closing])
    return None


def by_rounding(goal: Claim, search: Search) -> Proof | None:
    """A floor or a ceiling is an integer within 1 of its argument."""
    rounded = [part for part in subterms(goal.statement) if part.head in ("floor", "ceil") and part.free]
    if not rounded:
        return None
    part = max(rounded, key=poly.order)
    x, name = part.args[0], fresh("m", goal.free)
    near = (
        [call("le", part, x), call("lt", x - 1, part)]
        if part.head == "floor"
        else [call("le", x, part), call("lt", part, x + 1)]
    )
    facts = step(logic.both, then=[closing] * 3)
    lemma = all_of([*near, call("integer", part)])
    return search.by(logic.have, goal, lemma, then=[facts, step(logic.generalize, part, name)])


def by_alternatives(goal: Claim, search: Search) -> Proof | None:
    """Take the cases of a hypothesis that has some."""
    for hypothesis in sorted(goal.given, key=poly.order):
        splits = hypothesis.head in ("or", "implies", "ne") and hypothesis.free & goal.statement.free
        others = context_of(tuple(h for h in goal.given if h != hypothesis))
        if splits and not others.holds(hypothesis):
            return search.by(logic.alternatives, goal, hypothesis)
    return None
