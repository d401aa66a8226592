"""Trying a goal at sample points, with short ranges and made-up families. It guides and proves nothing."""

from collections.abc import Callable
from functools import partial

from symbolic.kernel.calculus.steps import is_infinite
from symbolic.search import Search
from symbolic.tactics.calculus.shapes import COUNTED, ENCLOSING, UNKNOWNS, bears_on, outermost
from symbolic.terms import Claim, Term, call, map_args, num, replace, subterms, total, var

LONGEST_RANGE = 24
LONGEST_FAMILY = 5

# Members between 0 and 1, which meet the usual hypotheses, and members of either sign.
SPREADS = ((num("1/2"), num("2/5")), (num("1/3"), num(3)))


def passes(goal: Claim, search: Search) -> bool:
    goal = Claim(goal.statement, tuple(h for h in goal.given if h.head != "defined"))
    if goal.statement.heads.isdisjoint(ENCLOSING):
        return search.plausible(_with_free_members(goal))
    search.spend(6)
    if goal.heads.isdisjoint(UNKNOWNS):
        return search.plausible(_shortened(goal, LONGEST_RANGE))
    short = _shortened(goal, LONGEST_FAMILY)
    return all(search.plausible(_mapped(short, partial(_made_up, spread=spread))) for spread in SPREADS)


def _mapped(goal: Claim, change: Callable[[Term], Term]) -> Claim:
    # Samples check a forall only inside another condition.
    given = [call("or", h) if h.head == "forall" else h for h in goal.given]
    return Claim(change(goal.statement), tuple(map(change, given)))


def _with_free_members(goal: Claim) -> Claim:
    """A member is any number, unless a hypothesis that has not been applied to it says more."""
    members = outermost(goal.statement, UNKNOWNS)
    related = [h for h in goal.given if not h.heads.isdisjoint(ENCLOSING) and h.head != "forall"]
    if any(bears_on(h, goal.statement) for h in related):
        return Claim(call("true"))
    given = tuple(h for h in goal.given if h.heads.isdisjoint(ENCLOSING))
    families = [h for h in goal.given if h.head == "forall"]
    facts = [replace(h.args[0], {h.args[1]: m.args[1]}) for h in families for m in members if len(m.args) > 1]
    claim = Claim(goal.statement, (*given, *facts))
    found = dict.fromkeys(t for part in (claim.statement, *claim.given) for t in outermost(part, UNKNOWNS))
    return claim.replacing({member: var(f"member {i}") for i, member in enumerate(found)})


def _shortened(goal: Claim, longest: int) -> Claim:
    ends = [end for t in subterms(goal.statement) if t.head in COUNTED for end in t.args[2:]]
    names = sorted({name for end in ends for name in end.free & goal.free})
    steep = any("pow" in end.heads for end in ends)
    return goal.assuming(*(call("le", var(name), LONGEST_FAMILY if steep else longest) for name in names))


def _made_up(term: Term, spread: tuple[Term, Term]) -> Term:
    if term.heads.isdisjoint(UNKNOWNS):
        return term
    inner = map_args(term, lambda arg: _made_up(arg, spread))
    if term.head in UNKNOWNS:
        phase = total((7 + 4 * i) * index for i, index in enumerate(inner.args[1:]))
        return spread[0] + spread[1] * call("sin", phase + sum(map(ord, term.args[0].name)) + spread[1])
    if term.head == "forall" and is_infinite(term.args[3]):
        return call("forall", *inner.args[:3], 2 * LONGEST_FAMILY)
    return inner
