"""The smallest fact that would make a failing step true."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from bounds.judging.case import Case
from bounds.judging.conventions import WHOLE, Kind
from bounds.judging.engines import Engines
from bounds.reading.derivation.symbols import INDEX, families_in
from symbolic.kernel.signs import Context, context_of
from symbolic.terms import INFINITY, ONE, ZERO, Term, call, product, subterms, total, var
from symbolic.terms.vocabulary import RELATIONS

_INCREASING = frozenset(["exp", "log", "sqrt", "Phi", "E"])
_WEIGHTS = frozenset(["p", "q", "w", "pi", "alpha", "lambda"])
_MIRRORED = {"le": "ge", "ge": "le", "lt": "gt", "gt": "lt", "eq": "eq", "ne": "ne"}


def missing_facts(case: Case, engines: Engines) -> tuple[Term, ...]:
    left, right = (side & case.random for side in case.sides)
    usual = usual_hypothesis(case, engines) if left == right else ()
    if usual and not any("distributed" in fact.heads for fact in usual):
        return usual
    claim = case.claim(*case.conventions)
    as_written = (case.task.definitions or "sum_arms" in case.written.heads) and not case.other
    return (cancelled(case.written if as_written else claim.statement, context_of(claim.given)),)


def usual_hypothesis(case: Case, engines: Engines) -> tuple[Term, ...]:
    """One of the hypotheses that problem sheets state and solutions do not repeat, if it saves the step."""
    for candidate in _candidates(case):
        if engines.survives(case.claim(*case.conventions, *candidate)):
            return engines.fewest(candidate, lambda kept: case.claim(*case.conventions, *kept))
    return ()


def _candidates(case: Case) -> Iterator[tuple[Term, ...]]:
    loose = [var(name) for name, kind in case.kinds.items() if kind == Kind.OTHER and name not in case.ranged]
    positive = tuple(call("gt", symbol, 0) for symbol in loose)
    if positive and not case.is_about_one_symbol:
        yield positive
    yield from (positive + laws for laws in _usual_laws(case))
    if not case.is_about_one_symbol and not case.random and not case.other:
        yield from ((whole,) for whole in total_of_one(case))
        small = [name for name, kind in case.kinds.items() if name not in case.ranged and kind not in WHOLE]
        small = [name for name in small if case.has_same_symbols or case.kinds[name] == Kind.GAP]
        yield from ((*positive, call("le", var(name), 1)) for name in small)
        large = [name for name, kind in case.kinds.items() if kind in WHOLE]
        yield from (
            (*positive, *[call("ge", var(name), least) for name in large]) for least in (2, 3) if large
        )


def total_of_one(case: Case) -> Iterator[Term]:
    """That its probabilities add up to one, as p and q do; not under a logarithm, where they are two laws."""
    if "log" in case.line.heads:
        return
    shares = [var(name) for name, kind in case.kinds.items() if kind == Kind.PROBABILITY]
    if len(shares) > 1:
        yield call("eq", total(shares), 1)
    for part in subterms(case.line):
        for family in sorted(families_in(part) & _WEIGHTS) if part.head == "sum" else ():
            yield call("eq", Term("sum", (call("at", var(family), part.args[1]), *part.args[1:])), 1)


def independence(case: Case) -> tuple[Term, ...]:
    """That its random variables are independent, and its families i.i.d., unless the text speaks of that."""
    claim = case.claim()
    if claim.heads & {"independent", "iid"}:
        return ()
    names = sorted(case.random & case.symbols)
    samples = families_in(claim.statement) - {h.args[0].name for h in claim.given if h.head == "event"}
    together = [call("independent", *map(var, names))] * (len(names) > 1)
    return (*together, *[call("iid", var(name)) for name in names if name in samples])


def _usual_laws(case: Case) -> Iterator[tuple[Term, ...]]:
    claim = case.claim()
    named = {name for h in claim.given if "distributed" in h.heads for name in h.free}
    events = {h.args[0].name for h in claim.given if h.head == "event"}
    names = sorted(case.random & case.symbols)
    families = families_in(claim.statement)
    if not names or len(names) > 4:
        return
    if independent := independence(case):
        yield independent
    loose = [name for name in names if name not in named | events]

    def each(head: str, about: str, *args: Term) -> Iterator[Term]:
        for name in loose:
            member = call("at", var(name), INDEX) if name in families else var(name)
            fact = call(head, call(about, member) if about else member, *args)
            yield call("forall", fact, INDEX, 1, INFINITY) if name in families else fact

    # No mean makes two probabilities equal, though a short search may fail to show that.
    may_need_mean = case.line.head != "eq" or not case.line.heads.isdisjoint(("E", "Var", "Cov"))
    for part in subterms(case.line) if may_need_mean else ():
        match part:
            case Term("add", (Term("var") as variable, Term("neg", (centre,)))) if variable.name in loose:
                if centre.free.isdisjoint(case.random):
                    yield (*independent, call("eq", call("E", variable), centre))
    if loose:
        yield (*independent, *each("ge", "", ZERO))
        is_nonnegative = any(fact in claim.given for fact in each("ge", "", ZERO))
        if may_need_mean and not is_nonnegative:  # or they would all be zero
            yield (*independent, *each("eq", "E", ZERO))
        yield (*independent, *each("distributed", "", call("Bernoulli", ONE / 3)))
        yield (*independent, *each("distributed", "", call("Rademacher")))
        yield (*independent, *each("distributed", "", call("Normal", 0, 1)))
        if any(ONE - var(name) in subterms(case.line) for name in loose):
            yield (*independent, *each("distributed", "", call("Uniform", 0, 1)))


def cancelled(relation: Term, context: Context) -> Term:
    """Without the terms, the factors of known sign and the increasing functions that both sides share."""
    while relation.head in RELATIONS:
        smaller = _cancelled_once(relation, context)
        if smaller == relation:
            break
        relation = smaller
    return relation


def _cancelled_once(relation: Term, context: Context) -> Term:
    head, (left, right) = relation.head, relation.args
    if left.head == right.head and left.head in _INCREASING and (left.head != "E" or not left.free):
        return call(head, left.args[0], right.args[0])
    if left.head == right.head == "neg":
        return call(_MIRRORED[head], left.args[0], right.args[0])
    if left.head == right.head == "div":
        if left.args[1] == right.args[1] and context.positive(left.args[1]):
            return call(head, left.args[0], right.args[0])
        if left.args[0] == right.args[0] and all(map(context.positive, (*left.args, right.args[1]))):
            return call(_MIRRORED[head], left.args[1], right.args[1])
    for operation, join in (("add", total), ("mul", product)):
        first, second = (Counter(side.args if side.head == operation else [side]) for side in (left, right))
        shared = Counter(
            {
                part: count
                for part, count in (first & second).items()
                if operation == "add" or context.positive(part)
            }
        )
        if shared and first != second:
            return call(head, join((first - shared).elements()), join((second - shared).elements()))
    return relation
