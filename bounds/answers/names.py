"""Writes out the names that an answer or its sheet defines."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from symbolic.kernel.derivative import derivative
from symbolic.kernel.rule import Rejected
from symbolic.terms import (
    ZERO,
    SortError,
    Term,
    call,
    fresh,
    map_args,
    replace,
    total,
    var,
)
from symbolic.terms.sorts import NUMBER

MOST_UNFOLDINGS = 4  # of definitions that use other definitions


def unfolded(term: Term, definitions: Sequence[Term]) -> Term:
    equations = [equation_in(definition) for definition in definitions]
    names = {name: value for name, value in equations if name.head == "var" and name.name not in value.free}
    functions = [(name, value) for name, value in equations if _is_function(name, value)]
    # `A_n` is one letter in a line on its own, and a member of a family under a sum.
    names = {var(str(name), name.sort): value for name, value in functions if name.head == "at"} | names

    def applied(part: Term) -> Term:
        part = map_args(part, applied)
        with suppress(Rejected):
            if (slope := _slope(part, functions)) is not None:
                return slope
        for name, value in functions:
            if (name.head, name.args[0], len(name.args)) == (part.head, *part.args[:1], len(part.args)):
                return replace(value, dict(zip(name.args[1:], part.args[1:], strict=True)))
        return part

    for _ in range(MOST_UNFOLDINGS if equations else 0):
        with suppress(SortError):
            term = applied(replace(term, names)) if term.size < 500 else term
    return term


def _slope(term: Term, functions: Sequence[tuple[Term, Term]]) -> Term | None:
    """Of a derivative at a point, in each way that it is written. What is inside it has been written out."""
    if term.head not in ("gradient", "apply") or term.sort != NUMBER or len(term.args) != 2:
        return None
    function, point = term.args
    if function.head == "lambda" and term.head == "gradient":
        return replace(derivative(*function.args), {function.args[1]: point})
    for name, value in functions if function.head == "var" else ():
        order = function.name.count("'") + (term.head == "gradient")
        if order and len(name.args) == 2 and function.name.replace("'", "") == name.args[0].name:
            for _ in range(order):
                value = derivative(value, name.args[1])
            return replace(value, {name.args[1]: point})
    return None


def solved_recurrences(definitions: Sequence[Term]) -> Iterator[Term]:
    """From v_0 = c and v_t = v_{t-1} + g(t), the formula for v_t as a sum."""
    equations = [equation_in(each) for each in definitions]
    starts = {str(name): value for name, value in equations}
    for name, value in equations:
        if (
            name.head != "at"
            or len(name.args) != 2
            or (index := name.args[1]).head != "var"
            or value.head != "add"
        ):
            continue
        before, start = call("at", name.args[0], index - 1), starts.get(str(call("at", name.args[0], ZERO)))
        rest = total(part for part in value.args if str(part) != str(before))
        if start and str(before) in map(str, value.args) and name.args[0].name not in rest.free:
            k = fresh("k", value.free)
            yield call("eq", name, start + call("sum", replace(rest, {index: k}), k, 1, index))


def defined_by(definition: Term) -> Term:
    """The symbol that gets its meaning."""
    name = equation_in(definition)[0]
    while name.head in ("apply", "at"):
        name = name.args[0]
    return name


def equation_in(definition: Term) -> tuple[Term, Term]:
    while definition.head in ("forall", "every", "implies"):
        definition = definition.args[definition.head == "implies"]
    return (definition.args[0], definition.args[1]) if definition.head == "eq" else (definition, definition)


def _is_function(name: Term, value: Term) -> bool:
    is_applied = name.head in ("apply", "at") and all(arg.head == "var" for arg in name.args)
    return is_applied and name.args[0].name not in value.free
