"""The ranges that hypotheses give to variables and other terms, by working inwards from each relation."""

from functools import reduce

from flint import ctx

from symbolic.kernel import intervals as iv
from symbolic.kernel.enclosure import Enclosure
from symbolic.kernel.intervals import INF, REALS, Interval
from symbolic.terms import Term, call, var

BITS = 128
_ROUNDS = 3  # enough for a chain such as 0 < a < b < c < 1 in either order
_INVERSES = {"exp": "log", "log": "exp"}


def known_ranges(given: tuple[Term, ...]) -> dict[Term, Interval]:
    known: dict[Term, Interval] = {}
    is_box = all(sum(bool(arg.free) for arg in h.args) < 2 and len(h.free) < 2 for h in given)
    ordered = sorted(given, key=lambda hypothesis: (hypothesis.head == "integer", hypothesis.size))
    with ctx.workprec(BITS):
        for _ in range(1 if is_box else _ROUNDS):
            for hypothesis in ordered:
                _use(hypothesis, known)
    return known


def _use(hypothesis: Term, known: dict[Term, Interval]) -> None:
    enclose = Enclosure(known)
    match hypothesis:
        case Term("lt" | "le", (small, large)) | Term("gt" | "ge", (large, small)):
            strict = hypothesis.head in ("lt", "gt")
            below, above = enclose(small), enclose(large)
            _narrow(small, Interval(-INF, above.high, True, strict or above.high_open), enclose, known)
            _narrow(large, Interval(below.low, INF, strict or below.low_open, True), enclose, known)
        case Term("eq", (left, right)):
            both = iv.meet(enclose(left), enclose(right))
            _narrow(left, both, enclose, known)
            _narrow(right, both, enclose, known)
        case Term("integer", (inner,)):
            known[inner] = iv.integers_in(enclose(inner))


def _narrow(term: Term, values: Interval, enclose: Enclosure, known: dict[Term, Interval]) -> None:
    """Note that the term lies in `values`, and what follows for its arguments."""
    if not term.free:
        return
    known[term] = iv.meet(values, known.get(term, REALS))
    if known[term].is_empty:
        return
    match term:
        case Term("neg", (x,)):
            _narrow(x, iv.negate(values), enclose, known)
        case Term("abs", (x,)):
            _narrow(
                x,
                iv.meet(
                    Interval(-INF, values.high, True, values.high_open),
                    Interval(values.high.neg(exact=True), INF, values.high_open, True),
                ),
                enclose,
                known,
            )
        case Term("exp" | "log" as head, (x,)):
            _narrow(x, Enclosure({var("y"): values})(call(_INVERSES[head], var("y"))), enclose, known)
        case Term("add" | "mul" as head, args) if len(args) > 1:
            for position, arg in enumerate(args):
                others = reduce(
                    iv.add if head == "add" else iv.multiply,
                    map(enclose, args[:position] + args[position + 1 :]),
                )
                if head == "add":
                    _narrow(arg, iv.add(values, iv.negate(others)), enclose, known)
                elif others.is_positive or others.is_negative:
                    _narrow(arg, iv.multiply(values, iv.reciprocal(others)), enclose, known)
        case Term("div", (top, bottom)):
            _narrow(top, iv.multiply(values, enclose(bottom)), enclose, known)
