"""Raw terms, which the formula reader builds: no symbol has a sort, and a few stand for what is unsaid.

A placeholder's name starts with a question mark. None is left after elaboration.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from symbolic.terms import TRUE, Sort, Term, call, map_args, num, var, word
from symbolic.terms.sorts import OPEN, matrix, set_of, vector
from symbolic.terms.vocabulary import BINDERS, CONDITION_BINDERS, SHAPES

COUNTERS = ("i", "j", "k", "a", "t", "s", "n", "m", "l", "ell")
OF_SYMBOLS = ("random", "event", "iid", "independent", "declared", "filtration")
ANY = word("any")  # X_any is the whole family X, and f(any) the whole function f
WRITTEN_OUT = "the entries of a matrix that is written out are not understood"
_WRITTEN_ARRAY = re.compile(r'"(?:(\d+) by (\d+)|block) matrix"')


def unsorted(name: str) -> Term:
    return var(name, OPEN)


FIRST = unsorted("?first")  # the lower end of `for all t`
FILTRATION = unsorted("?filtration")  # the one that `adapted` refers to
SIZE = unsorted("?size")  # the dimension in `x vector`
ARGMAX = unsorted("?argmax")  # applied to a maximum or a minimum
DIVERGENCE, VARIATION = unsorted("?KL"), unsorted("?TV")  # applied to two laws
UNDER = unsorted("?under")  # applied to a mean, the word that names its law, and the letters in that word
SLOPE = unsorted("?slope")  # applied to a derivative of something that does not show the variable
ALIKE = unsorted("?alike")  # the last of some independent variables, if they share a law
DRAWN = unsorted("?drawn")  # applied to a mean as a function of a variable, and that variable's law


def last(index: str) -> Term:
    """The upper end of a range that is not stated."""
    return unsorted(f"?last {index}")


def space(sort: Sort) -> Term:
    """The set of all vectors, matrices or functions of one sort. A member of it is declared to be one."""
    return var("?space", set_of(sort))


def space_of(condition: Term) -> Sort | None:
    is_declaration = condition.head == "member" and condition.args[1].label == "?space"
    return condition.args[1].sort.gives if is_declaration else None


def is_call(term: Term, placeholder: Term) -> bool:
    return term.head == "apply" and term.args[0] == placeholder


class Use(NamedTuple):
    """One occurrence of a symbol. X, X_i, X_{i,j}, X(t) and X_i(t) are five symbols."""

    name: str
    indices: tuple[Term, ...] = ()
    arguments: tuple[Term, ...] = ()
    binders: tuple[Term, ...] = ()  # those around it, the outermost first
    is_whole: bool = False  # as in `X random`, which is about the symbol and not its value

    @property
    def term(self) -> Term:
        term = unsorted(self.name)
        term = call("at", term, *self.indices) if self.indices else term
        return call("apply", term, *self.arguments) if self.arguments else term

    @property
    def symbol(self) -> Use:
        """What all the uses of this symbol have in common."""
        return Use(self.name, (ANY,) * len(self.indices), (ANY,) * len(self.arguments))

    @property
    def inputs(self) -> tuple[Term, ...]:
        return self.indices + self.arguments

    @property
    def bound(self) -> set[str]:
        return {binder.args[1].name for binder in self.binders}

    @property
    def binder(self) -> Term | None:
        """The one that binds this very symbol."""
        own = (b for b in reversed(self.binders) if b.args[1].name == self.name)
        return next((b for b in own if not self.inputs or binds_function(b)), None)

    def __str__(self) -> str:
        letters = ",".join("ijkl"[: len(self.indices)])
        subscript = f"_{{{letters}}}" if len(letters) > 1 else f"_{letters}" * bool(letters)
        return self.name + subscript


def use_of(term: Term) -> Use | None:
    arguments: tuple[Term, ...] = ()
    indices: tuple[Term, ...] = ()
    if term.head == "apply":
        term, arguments = term.args[0], term.args[1:]
    if term.head == "at":
        term, indices = term.args[0], term.args[1:]
    return Use(term.name, indices, arguments) if term.head == "var" else None


@lru_cache(maxsize=4096)
def uses(term: Term) -> tuple[Use, ...]:
    return tuple(dict.fromkeys(_uses(term, (), False)))


def _uses(term: Term, binders: tuple[Term, ...], is_whole: bool) -> Iterator[Use]:
    if use := use_of(term):
        if not use.name.startswith("?"):
            yield use._replace(binders=binders, is_whole=is_whole)
        for part in use.inputs:
            yield from _uses(part, binders, use.name.startswith('"') and part.head == "var")
    elif term.head == "gradient" and (use := use_of(term.args[0])):
        yield from _uses(use._replace(arguments=term.args[1:]).term, binders, False)
    elif term.head != "policy":  # the letters in a policy's formula are its own
        for part, inside in scopes(term, binders):
            yield from _uses(part, inside, term.head in OF_SYMBOLS)


def scopes(term: Term, binders: tuple[Term, ...]) -> Iterator[tuple[Term, tuple[Term, ...]]]:
    """Each argument but a bound variable itself, with the binders that it lies in."""
    for position, part in enumerate(term.args):
        if term.head not in BINDERS or (position > 1 and term.head not in CONDITION_BINDERS):
            yield part, binders
        elif position != 1:
            yield part, (*binders, term)


def binds_function(binder: Term) -> bool:
    """As the supremum over f of f(x) does."""
    own = [use for use in uses(binder.args[0]) if use.name == binder.args[1].name]
    return binder.head in ("sup", "inf", "every", "some") and bool(own) and all(use.arguments for use in own)


def rewritten(term: Term, change: Callable[[Term], Term | None]) -> Term:
    """From the leaves up. `change` gives None to leave a part as it is."""
    term = map_args(term, lambda part: rewritten(part, change))
    return change(term) or term


def with_uses(term: Term, change: Callable[[Use], Term | None], binders: tuple[Term, ...] = ()) -> Term:
    """With each free symbol's uses changed, the inner ones first."""
    if use := use_of(term):
        parts = [tuple(with_uses(part, change, binders) for part in inputs) for inputs in use[1:3]]
        use = Use(use.name, parts[0], parts[1], binders)
        if use.name.startswith("?") or use.binder:
            return use.term if use.inputs else term
        return change(use) or use.term
    if term.head == "policy" or not term.args:
        return term
    args = [with_uses(part, change, inside) for part, inside in scopes(term, binders)]
    return call(term.head, args[0], *term.args[1:2] * (term.head in BINDERS), *args[1:])


def quoted(text: str, symbols: Sequence[Use]) -> Term:
    """What is not understood: an unknown function of the symbols in it."""
    name = '"' + text.replace('"', "") + '"'
    return Use(name, (), tuple(dict.fromkeys(use.symbol.term for use in symbols))).term


def written_array(entries: Sequence[Term], rows: int) -> Term:
    """An unknown function of the entries, whose name gives its shape. No rows stand for any shape."""
    shape = f"{rows} by {len(entries) // rows}" if rows else "block"
    return call("apply", unsorted(f'"{shape} matrix"'), *entries)


def written_sort(name: str) -> Sort | None:
    """The sort of the array that a function of this name gives, if it is one that was written out."""
    found = _WRITTEN_ARRAY.fullmatch(name)
    if not found or not found[1]:
        return matrix(SIZE, SIZE) if found else None
    rows, columns = num(found[1]), num(found[2])
    if found[2] == "1":
        return vector(rows)
    return Sort("row", (columns,)) if found[1] == "1" else matrix(rows, columns)


def under_quantifiers(hypothesis: Term) -> Term:
    while hypothesis.head in ("forall", "every", "implies"):
        hypothesis = hypothesis.args[hypothesis.head == "implies"]
    return hypothesis


def implying(guard: Term, body: Term) -> Term:
    return body if guard == TRUE else call("implies", guard, body)


@lru_cache(maxsize=4096)
def opened(term: Term) -> Term:
    """The raw term that says all that a sorted one does, so that a larger scope can sort it again."""
    match term:
        case Term("var") if term.name == "?space":
            return space(term.sort.gives.resized(opened))
        case Term("var"):
            bare = unsorted(term.name.rstrip("_"))
            return call("at", bare, ANY) if term.sort.kind == "function" and bare.name != term.name else bare
        case Term("at" | "apply", (Term("var") as symbol, *inputs)):
            return call(term.head, unsorted(symbol.name.rstrip("_")), *map(opened, inputs))
        case Term("declared", (symbol,)) if symbol.sort != OPEN:
            is_family = symbol.sort.kind == "function" and not any(s.is_array for s in symbol.sort.takes)
            subject = Use(symbol.name.rstrip("_"), (ANY,) * len(symbol.sort.takes) * is_family).term
            return call("member", subject, opened(space(symbol.sort.gives if is_family else symbol.sort)))
        case Term("every" | "some" | "sup" | "inf", (body, x, *rest)) if x.sort.is_array:
            guard, body = call("member", opened(x), opened(space(x.sort))), opened(body)
            if rest:
                return call(term.head, body, opened(x), call("and", guard, opened(rest[0])))
            return call(term.head, call("implies" if term.head == "every" else "and", guard, body), opened(x))
    term = map_args(term, opened)
    if term.head in SHAPES and (use := use_of(term.args[0])) and not use.arguments:
        function = Use(use.name, tuple(index for index in use.indices if index != ANY), (ANY,))
        return call(term.head, function.term, *term.args[1:])
    return term


def domain(term: Term) -> list[Term]:
    """What its logarithms, roots and quotients need, where they are sure to be evaluated."""
    if term.head in (*BINDERS, "if", "or", "implies", "and", "defined"):
        return []
    needs = [need for part in term.args for need in domain(part)]
    sign = {"log": "gt", "sqrt": "ge", "div": "ne"}.get(term.head)
    return list(
        dict.fromkeys([*needs, *([call(sign, term.args[-1], 0)] if sign and term.args[-1].free else [])])
    )
