"""Immutable, exact, sorted terms. Building one simplifies nothing, so x/x still says that x is not 0."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import count
from typing import Any, TypeAlias

from symbolic.terms.sorts import NUMBER, Sort, SortError, function, sort_of
from symbolic.terms.vocabulary import ANY, ARITY, BINDERS, CONDITION_BINDERS

Operand: TypeAlias = "Term | int | Fraction"

# Equal terms are mostly one object, which makes comparing them quick. Nothing relies on that.
_RECENT: dict[tuple[Any, ...], Term] = {}
_MOST_RECENT = 100_000


class Term:
    """A head from the vocabulary, and its arguments. Match one with `case Term("exp", (x,))`."""

    __slots__ = ("_hash", "args", "free", "head", "heads", "label", "size", "sort", "symbols")
    __match_args__ = ("head", "args")

    head: str
    args: tuple[Term, ...]
    label: Fraction | str | None
    free: frozenset[str]  # the names of its free variables
    heads: frozenset[str]  # every head that occurs in it
    size: int
    sort: Sort
    symbols: frozenset[Term]  # its free variables that are not numbers
    _hash: int

    def __new__(
        cls, head: str, args: tuple[Term, ...] = (), label: Fraction | str | None = None, sort: Sort = NUMBER
    ) -> Term:
        """Only a variable is told its sort. Raises SortError if the arguments do not fit the head."""
        key = head, args, label, sort
        term = _RECENT.get(key)
        if term is None:
            if len(_RECENT) > _MOST_RECENT:
                _RECENT.clear()
            term = object.__new__(cls)
            term._fill(head, args, label, sort)
            _RECENT[key] = term
        return term

    def _fill(self, head: str, args: tuple[Term, ...], label: Fraction | str | None, sort: Sort) -> None:
        _check_shape(head, args, label)
        put = object.__setattr__
        put(self, "head", head)
        put(self, "args", args)
        put(self, "label", label)
        put(self, "sort", sort if head == "var" else sort_of(head, args))
        if head == "var":
            put(self, "free", frozenset([label]).union(*[size.free for size in sort.dimensions]))
        else:
            put(self, "free", _free_names(head, args))
        put(self, "heads", frozenset([head]).union(*[arg.heads for arg in args]))
        put(self, "size", 1 + sum([arg.size for arg in args]))
        # Python 3.11 hashes None by its address, which would change the order of sets between runs.
        put(self, "_hash", hash((head, args, label or 0)))
        put(self, "symbols", frozenset([self] * (sort != NUMBER)) if head == "var" else _symbols(head, args))

    @property
    def name(self) -> str:
        if not isinstance(self.label, str):
            raise TypeError(f"{self} has no name")
        return self.label

    @property
    def value(self) -> Fraction:
        if not isinstance(self.label, Fraction):
            raise TypeError(f"{self} is not a number")
        return self.label

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("terms are immutable")

    def __reduce__(self) -> tuple[Any, ...]:
        return Term, (self.head, self.args, self.label, self.sort if self.head == "var" else NUMBER)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Term)
            and self._hash == other._hash
            and (self.head, self.label, self.args, self.sort)
            == (other.head, other.label, other.args, other.sort)
        )

    def __repr__(self) -> str:
        from symbolic.terms.plain import plain

        return plain(self)

    def __add__(self, other: Operand) -> Term:
        return call("add", *(self.args if self.head == "add" else [self]), other)

    def __radd__(self, other: Operand) -> Term:
        return call("add", other, self)

    def __sub__(self, other: Operand) -> Term:
        return self + -as_term(other)

    def __rsub__(self, other: Operand) -> Term:
        return call("add", other, -self)

    def __neg__(self) -> Term:
        return num(-self.value) if self.head == "num" else call("neg", self)

    def __mul__(self, other: Operand) -> Term:
        return call("mul", *(self.args if self.head == "mul" else [self]), other)

    def __rmul__(self, other: Operand) -> Term:
        return call("mul", other, self)

    def __truediv__(self, other: Operand) -> Term:
        return call("div", self, other)

    def __rtruediv__(self, other: Operand) -> Term:
        return call("div", other, self)

    def __pow__(self, other: Operand) -> Term:
        return call("pow", self, other)

    def __rpow__(self, other: Operand) -> Term:
        return call("pow", other, self)


def _check_shape(head: str, args: tuple[Term, ...], label: object) -> None:
    if head not in ARITY:
        raise ValueError(f"{head!r} is not in the vocabulary")
    if (not args) if ARITY[head] == ANY else len(args) != ARITY[head]:
        raise ValueError(f"{head} cannot take {len(args)} arguments")
    if not isinstance(label, Fraction if head == "num" else str if head in ("var", "word") else type(None)):
        raise ValueError(f"{head} cannot have the label {label!r}")
    if (head in BINDERS or head == "derivative") and args[1].head != "var":
        raise ValueError(f"the second argument of {head} must be a variable")


def _scope(head: str) -> tuple[int, ...]:
    """The positions of the arguments in which a binder's variable is bound."""
    return (0, 1, 2) if head in CONDITION_BINDERS else (0, 1)


def _free_names(head: str, args: tuple[Term, ...]) -> frozenset[str]:
    if head not in BINDERS:
        return frozenset().union(*[arg.free for arg in args])
    inside = _scope(head)
    bound = {args[1].name}
    return frozenset().union(*[a.free - bound if i in inside else a.free for i, a in enumerate(args)])


def _symbols(head: str, args: tuple[Term, ...]) -> frozenset[Term]:
    found = frozenset[Term]().union(*[arg.symbols for arg in args])
    if head not in BINDERS or not found:
        return found
    if any(args[1].name in size.free for symbol in found for size in symbol.sort.dimensions):
        raise SortError(f"{head} cannot move {args[1]}, which is a dimension")
    if any(symbol.name == args[1].name and symbol != args[1] for symbol in found):
        raise SortError(f"{args[1]} has two sorts")
    return found - {args[1]}


def num(value: int | Fraction | str) -> Term:
    return Term("num", (), Fraction(value))


def var(name: str, sort: Sort = NUMBER) -> Term:
    return Term("var", (), name, sort)


def member(name: str, *indices: Operand, sort: Sort = NUMBER) -> Term:
    """X_i, of the family X whose members have this sort."""
    return call("at", var(name, function(*[NUMBER] * len(indices), sort)), *indices)


def word(name: str) -> Term:
    return Term("word", (), name)


def as_term(operand: Operand) -> Term:
    return operand if isinstance(operand, Term) else num(operand)


def call(head: str, *args: Operand) -> Term:
    """Build any term: `call("exp", x)`, `call("le", x, 1)`, `call("sum", body, k, 1, n)`."""
    return Term(head, tuple([as_term(arg) for arg in args]))


ZERO, ONE = num(0), num(1)
PI, E, INFINITY = call("pi"), call("exp", 1), call("oo")
TRUE, FALSE = call("true"), call("false")


def _joined(head: str, parts: Iterable[Term], empty: Term) -> Term:
    kept = tuple(part for part in parts if part != empty)
    return Term(head, kept) if len(kept) > 1 else kept[0] if kept else empty


def total(parts: Iterable[Term]) -> Term:
    return _joined("add", parts, ZERO)


def product(parts: Iterable[Term]) -> Term:
    return _joined("mul", parts, ONE)


def all_of(parts: Iterable[Term]) -> Term:
    return _joined("and", parts, TRUE)


def any_of(parts: Iterable[Term]) -> Term:
    return _joined("or", parts, FALSE)


def conjuncts(condition: Term) -> list[Term]:
    if condition.head == "and":
        return [part for arg in condition.args for part in conjuncts(arg)]
    return [] if condition == TRUE else [condition]


OPPOSITE = {"eq": "ne", "ne": "eq", "lt": "ge", "ge": "lt", "le": "gt", "gt": "le"}


def negation(condition: Term) -> Term:
    """The opposite condition, wherever this one is defined."""
    if condition.head in OPPOSITE:
        return Term(OPPOSITE[condition.head], condition.args)
    if condition.head in ("and", "or"):
        return Term("or" if condition.head == "and" else "and", tuple(map(negation, condition.args)))
    return condition.args[0] if condition.head == "not" else call("not", condition)


def subterms(term: Term) -> Iterator[Term]:
    """Each distinct subterm once, inner ones first. It also looks under binders."""
    return iter(_subterms(term))


@lru_cache(maxsize=20_000)
def _subterms(term: Term) -> tuple[Term, ...]:
    found: dict[Term, None] = {}

    def visit(part: Term) -> None:
        for arg in part.args:
            if arg not in found:
                visit(arg)
        found[part] = None

    visit(term)
    return tuple(found)


def map_args(term: Term, change: Callable[[Term], Term]) -> Term:
    return Term(term.head, tuple([change(arg) for arg in term.args])) if term.args else term


def fresh(stem: str, taken: Collection[str], sort: Sort = NUMBER) -> Term:
    names = (f"{stem}_{number}" if number else stem for number in count())
    return var(next(name for name in names if name not in taken), sort)


def replace(term: Term, changes: Mapping[Term, Term]) -> Term:
    """Replace free occurrences, all at once. Bound variables are renamed rather than captured."""
    if term in changes:
        return changes[term]
    for old in changes:  # a loop, since a generator would take a third of the time here
        if old.free <= term.free:
            break
    else:
        return term
    if term.head == "var":
        return var(term.name, term.sort.resized(lambda size: replace(size, changes)))
    if term.head == "derivative":
        return _replace_in_derivative(term, changes)
    if term.head not in BINDERS:
        return Term(term.head, tuple([replace(arg, changes) for arg in term.args])) if term.args else term
    bound = term.args[1]
    inner = {old: new for old, new in changes.items() if bound.name not in old.free}
    incoming = frozenset().union(*[new.free for new in inner.values()])
    if bound.name in incoming:
        taken = incoming.union(*[arg.free for arg in term.args])
        inner[bound] = fresh(bound.name, taken, replace(bound, inner).sort)
    inside = _scope(term.head)
    return Term(
        term.head, tuple(replace(a, inner if i in inside else changes) for i, a in enumerate(term.args))
    )


def _replace_in_derivative(term: Term, changes: Mapping[Term, Term]) -> Term:
    """f'(x) at a new point is a limit of difference quotients: x cannot be replaced under d/dx."""
    body, x = term.args
    touched = frozenset().union(
        *[old.free | new.free for old, new in changes.items() if old.free <= term.free]
    )
    if x.name not in touched:
        return call("derivative", replace(body, changes), x)
    step = fresh("h", touched | term.free)
    quotient = (replace(body, {x: x + step}) - body) / step
    return replace(call("limit", quotient, step, ZERO, word("both")), changes)
