"""Facts from the shape of a function under E: it is monotone, or no steeper than 1, or near its parabola."""

from __future__ import annotations

from collections.abc import Iterator

from symbolic.kernel.probability import rules
from symbolic.kernel.probability.space import Space, space_of
from symbolic.kernel.probability.syntax import averages
from symbolic.search import Search
from symbolic.tactics.citing import cite
from symbolic.tactics.probability.steps import (
    Fact,
    Lemma,
    briefly,
    cited,
    first_of,
    reduced,
    seems_true,
    with_facts,
)
from symbolic.terms import ONE, Claim, E, Term, call, product, replace, subterms, total, var

_p, _w, _y = map(var, "pwy")
_ROOT = Lemma(call("eq", (_y**_p) ** _w, _y), (call("ge", _y, 0), call("gt", _p, 0), call("eq", _w, 1 / _p)))
_EXP, _LOG = call("exp", _y), call("log", 1 + _y)
_PARABOLAS = {
    "exp": (
        Lemma(call("le", _EXP, 1 + _y + _y**2 / 2), (call("le", _y, 0),)),
        Lemma(call("le", _EXP, 1 + _y + (E - 2) * _y**2), (call("le", _y, 1),)),
        Lemma(call("ge", _EXP, 1 + _y + _y**2 / 2), (call("ge", _y, 0),)),
    ),
    "log": (
        Lemma(call("ge", _LOG, _y - _y**2 / 2), (call("ge", _y, 0),)),
        Lemma(call("ge", _LOG, _y - _y**2), (call("ge", 2 * _y, -1),)),
    ),
}


def _averaged(goal: Claim, head: str) -> list[Term]:
    means = [mean for mean in averages(goal.statement) if mean.head == head and mean.free <= goal.free]
    return [mean.args[0] for mean in means if mean.args[0].head != "conditioned"]


def parabolas(goal: Claim, search: Search) -> Iterator[Fact]:
    """Second-order bounds on exp and log, where the claim has a second moment to meet them."""
    if goal.heads.isdisjoint({"Var", "pow"}):
        return
    for subject in _averaged(goal, "E"):
        for lemma in _PARABOLAS.get(subject.head, ()):
            y = subject.args[0] - 1 if subject.head == "log" else subject.args[0]
            if seems_true(goal.asking(replace(lemma.given[0], {_y: y})), search):
                yield lemma.averaged(y=y)


def _sole_variable(space: Space, term: Term) -> Term | None:
    names = {part for part in subterms(term) if part.head in ("var", "at") and space.is_random(part)}
    names -= {part.args[0] for part in names if part.head == "at"}
    return names.pop() if len(names) == 1 and not averages(term) else None


def about_the_mean(goal: Claim, search: Search) -> Iterator[list[Fact]]:
    """Compare f(X) with f(E[X]): by its sign for E[X*f(X)], and by its size for Var(f(X))."""
    space = space_of(goal)
    for head in ("E", "Var"):
        for curve in _averaged(goal, head):
            x = _sole_variable(space, curve)
            if x is None or x == curve:
                continue
            step, rise = x - call("E", x), curve - replace(curve, {x: call("E", x)})
            if head == "Var":
                candidates = [call("le", rise**2, step**2)]
            else:
                is_paired = any(
                    space.context.algebra.equal(x * curve, other) for other in _averaged(goal, "E")
                )
                candidates = [call(sign, product([step, rise]), 0) for sign in ("ge", "le")] * is_paired
            for relation in [c for c in candidates if seems_true(goal.asking(c), search)][:1]:
                yield [Fact(rules.take_means, (relation,))]


def holders(goal: Claim) -> Iterator[Fact]:
    """E[H] against E[F]^w*E[G]^(1 - w), or one power of a variable against a higher one."""
    if goal.statement.head not in ("le", "ge"):
        return
    small, large = goal.statement.args[:: 1 if goal.statement.head == "le" else -1]
    raised = [p.args for p in subterms(large) if p.head == "pow" and p.args[0].head == "E"]
    match _averaged(goal.asking(small), "E"), _averaged(goal.asking(large), "E"):
        case [subject], [_, _] if len(raised) == 2:
            (first, weight), (second, _) = raised
            pairs = ((first.args[0], weight), (second.args[0], 1 - weight))
            roots = [_ROOT.fact(y=f.args[0], p=f.args[1], w=w) for f, w in pairs if f.head == "pow"]
            premise = first_of(briefly(reduced, 0.1), with_facts(roots))
            holder = cite("Hoelder for means", Z=subject, X=first.args[0], Y=second.args[0], w=weight)
            yield cited(holder, premise)
        case [subject], [higher]:
            (other, low), (base, high) = (t.args if t.head == "pow" else (t, ONE) for t in (subject, higher))
            if base in (other, *other.args[: other.head == "abs"]) and (raised or (low / high).free):
                yield cited(cite("Hoelder for means", Z=subject, X=higher, Y=ONE, w=low / high))


def triangles(goal: Claim) -> list[Fact]:
    sizes = [s for s in _averaged(goal, "E") if s.head == "abs" and s.args[0].head == "add"]
    relations = [call("le", s, total(call("abs", part) for part in s.args[0].args)) for s in sizes]
    return [Fact(rules.take_means, (relation,)) for relation in relations]
