"""Sorted terms, built from raw ones once each symbol's sort is known."""

from __future__ import annotations

from collections import defaultdict
from functools import reduce

from bounds.reading.elaboration.domains import doubtful_domains
from bounds.reading.elaboration.draft import Draft, Mismatch, Source
from bounds.reading.elaboration.inference import RAISED_T, VALUE, Binders, Key, Sorts
from bounds.reading.elaboration.presumptions import doubtful_numbers, doubtful_squares, flattened
from bounds.reading.elaboration.raw import (
    ANY,
    SIZE,
    Use,
    binds_function,
    implying,
    quoted,
    scopes,
    space_of,
    use_of,
    uses,
)
from symbolic.terms import (
    INFINITY,
    ONE,
    TRUE,
    ZERO,
    Sort,
    SortError,
    Term,
    all_of,
    call,
    conjuncts,
    fresh,
    subterms,
    var,
)
from symbolic.terms.sorts import NUMBER, SIGMA_ALGEBRA, TRUTH, function, set_of
from symbolic.terms.vocabulary import BINDERS

_IDENTITY = Use("I")


def build(draft: Draft) -> None:
    builder = _Builder(draft, Sorts(draft))
    draft.presumed.update(flattened(draft.statements, draft.hypotheses, builder.is_number))
    draft.rewrite(lambda term: builder.built(term, ()))
    draft.presumed.update(doubtful_numbers(draft.statements, draft.hypotheses))
    draft.presumed.update(doubtful_squares(draft.terms, builder.unsized_matrices()))
    draft.presumed.update(doubtful_domains(draft.terms, draft.hypotheses))
    builder.declare()


class _Builder:
    def __init__(self, draft: Draft, sorts: Sorts) -> None:
        self.random = {name for h in draft.hypotheses if h.head == "random" for name in h.free}
        self.draft, self.sorts = draft, sorts
        self.symbols: dict[Term, Use] = {}
        self.names = self._names()
        self.size = self._usual_size() if any(SIZE in s.dimensions for s in sorts.known.values()) else ONE
        self.declared = [hypothesis.args[0] for hypothesis in draft.hypotheses if space_of(hypothesis)]

    def _names(self) -> dict[Use, str]:
        """X and the family X_i are different symbols. Underscores, which are not printed, keep them apart."""
        bound = {part.args[1].name for part in self.draft.parts(*BINDERS) if not binds_function(part)}
        symbols: dict[str, set[Use]] = defaultdict(set)
        for use in self.draft.uses:
            symbols[use.name].add(use.symbol)
        names = {}
        for name, found in symbols.items():
            found |= {Use(name)} if name in bound else set()
            is_of_arms = self.draft.is_about_bandits and name in ("Delta", "mu")
            for count, symbol in enumerate(sorted(found, key=lambda s: (len(s.inputs), len(s.arguments)))):
                names[symbol] = name + "_" * (0 if is_of_arms else count)
        return names

    def _usual_size(self) -> Term:
        """The dimension of whatever has none declared."""
        sizes = {size for sort in self.sorts.known.values() for size in sort.dimensions} - {SIZE}
        vectors = {key[0] for key, sort in self.sorts.known.items() if sort.is_array and key[2] == VALUE}
        for binder in () if sizes else self.draft.parts("sum", "max_over", "product"):
            coordinates = [use for use in uses(binder.args[0]) if use.indices[-1:] == binder.args[1:2]]
            is_from_one = binder.args[2] == ONE and binder.args[3].head in ("var", "num")
            if is_from_one and any(self._array_of(use, ()) in vectors for use in coordinates):
                sizes.add(binder.args[3])
        if len(sizes) == 1:
            return self.built(sizes.pop(), ())
        if self.draft.names & {"d", "n"} or sizes:
            self.draft.doubt("the dimension of a vector or a matrix is not stated")
        return var(self.draft.fresh("d", "m", "n", "D").name)

    def _sort(self, key: Key) -> Sort:
        sort = self.sorts.known.get(key, NUMBER)
        return sort.resized(lambda size: self.size if size == SIZE else self.built(size, ()))

    def _symbol(self, use: Use, binders: Binders) -> Term:
        sort = self._sort(self.sorts.key(use, binders))
        if use.arguments:
            taken = [self._sort(self.sorts.key(use, binders, i)) for i in range(len(use.arguments))]
            if use.name[0] == '"':
                taken = [NUMBER if x == ANY else self.built(x, binders).sort for x in use.arguments]
            sort = function(*taken, sort)
        sort = function(*[NUMBER] * len(use.indices), sort) if use.indices else sort
        if use._replace(binders=binders).binder:
            return var(use.name, sort)
        symbol = var(self.names.get(use.symbol, use.name), sort)
        self.symbols[symbol] = use.symbol
        return symbol

    def _array_of(self, use: Use, binders: Binders) -> Use | None:
        """The x of a coordinate x_i or x(i), and the A of A_{ij}."""
        if self.sorts.known.get(self.sorts.key(use, binders), NUMBER) != NUMBER or ANY in use.inputs:
            return None
        for count, kind in ((1, "vector"), (2, "matrix")):
            if len(use.arguments) == count or (not use.arguments and len(use.indices) >= count):
                array = Use(use.name, use.inputs[:-count])
                is_numbered = ZERO not in use.inputs[-count:] and use.inputs[-1].label not in ("t", "T")
                if is_numbered and self.sorts.known.get(self.sorts.key(array, binders), NUMBER).kind == kind:
                    return array.symbol
        return None

    def _used(self, use: Use, binders: Binders) -> Term:
        if array := self._array_of(use, binders):
            count = len(array.indices)
            whole = self._used(Use(use.name, use.inputs[:count]), binders)
            return call("entry", whole, *[self.built(index, binders) for index in use.inputs[count:]])
        term = self._symbol(use, binders)
        for head, inputs in (("at", use.indices), ("apply", use.arguments)):
            if inputs and ANY not in inputs:
                pairs = zip(inputs, term.sort.takes, strict=True)
                term = call(head, term, *[_as(self.built(part, binders), sort) for part, sort in pairs])
        return term

    def built(self, term: Term, binders: Binders) -> Term:
        try:
            return self._built(term, binders)
        except SortError as error:
            raise Mismatch(f"the sorts do not fit: {error}", term.free) from None

    def _built(self, term: Term, binders: Binders) -> Term:
        if use := use_of(term):
            if use == _IDENTITY and self.sorts.key(use, binders) not in self.sorts.known:
                return call("identity", self._square_size())
            return self._used(use, binders)
        if space_of(term):
            return TRUE
        if term in self.sorts.transposes:
            return _transposed(self.built(term.args[0], binders))
        if not term.args:
            return term
        if term.head == "pow" and term.args[1] == RAISED_T and self.sorts.is_doubtful_power(term):
            self.draft.doubt("a raised T may be a transposition")
        args = [self.built(part, inside) for part, inside in scopes(term, binders)]
        if term.head in BINDERS:
            name, inside = term.args[1].name, (*binders, term)
            own = next((use for use in uses(term.args[0]) if use.name == name), None)
            variable = self._symbol(own if own and binds_function(term) else Use(name), inside)
            return _binder(term.head, args[0], variable, args[1:])
        return self._combined(term.head, args)

    def _square_size(self) -> Term:
        sizes = [self._sort(key).shape[0] for key, sort in self.sorts.known.items() if sort.kind == "matrix"]
        return sizes[0] if sizes else self._usual_size()

    def _combined(self, head: str, args: list[Term]) -> Term:
        arrays = [arg.sort for arg in args if arg.sort.is_array]
        first = args[0]
        match head:
            case "and" if TRUE in args:
                return all_of(args)
            case "implies":
                return implying(*args)
            case "member" if args[1].sort != set_of(first.sort):
                self.draft.doubt(f"`{args[1]}` is used both as a set and as something else")
                name = quoted(f"in {args[1]}", ()).name
                relation = var(name, function(first.sort, args[1].sort, TRUTH))
                return call("apply", relation, *args)
            case "norm" if not arrays:
                return call("abs", first)
            case "inner" if not arrays:
                if self.random & (first.free | args[1].free):
                    self.draft.doubt("an inner product of random numbers may be the mean of their product")
                return first * args[1]
            case "transpose":
                return _transposed(first)
        if not arrays:
            return call(head, *args)
        match head:
            case "mul" | "matmul":
                return _multiplied(args)
            case "add" | "eq" | "ne" | "if":
                largest = next(
                    (arg.sort for arg in args if arg.sort.is_array and "identity" not in arg.heads), arrays[0]
                )
                return call(head, *[_as(arg, largest) for arg in args])
            case "abs" if first.sort.kind == "vector":
                return call("norm", first, 2)
            case "norm" if first.sort.kind == "row":
                return call("norm", _transposed(first), args[1])
            case "inner" if first.sort.kind == "matrix":
                return call("trace", call("matmul", _transposed(first), args[1]))
            case "pow" if first.sort.kind == "matrix":
                return self._power(*args)
            case "sqrt" if first.sort.kind == "matrix":
                return self._power(first, ONE / 2)
            case "le" | "lt" | "ge" | "gt" if arrays[0].kind == "vector" and (
                len(arrays) == 2 or ZERO in args
            ):
                i = fresh("i", args[0].free | args[1].free)
                sides = [call("entry", arg, i) if arg != ZERO else arg for arg in args]
                return call("forall", call(head, *sides), i, ONE, arrays[0].shape[0])
        return call(head, *args)

    def _power(self, base: Term, exponent: Term) -> Term:
        if exponent.head == "num" and exponent.value.denominator == 1 and 0 < abs(exponent.value) <= 8:
            factor = base if exponent.value > 0 else call("inverse", base)
            return _chained([factor] * abs(int(exponent.value)))
        self.draft.doubt("a general power of a matrix is not understood")
        return call("apply", var('"power"', function(base.sort, NUMBER, base.sort)), base, exponent)

    def is_number(self, use: Use) -> bool:
        return self.sorts.known.get((use.symbol, None, VALUE)) == NUMBER

    def unsized_matrices(self) -> set[str]:
        sorts = {x.name: self.sorts.known.get((use, None, VALUE), NUMBER) for x, use in self.symbols.items()}
        return {name for name, sort in sorts.items() if sort.kind == "matrix" and SIZE in sort.shape}

    def declare(self) -> None:
        """Show each vector's sort among the hypotheses, and say where each sort came from."""
        for subject in filter(None, map(use_of, self.declared)):
            if self.sorts.key(subject, ()) in self.sorts.known:
                self._symbol(subject, ())
        declarations = []
        forced = self.draft.parts("positive_definite", "positive_semidefinite", "inverse", "trace", "det")
        square = {self.symbols.get(part.args[0]) for part in forced}
        for symbol, use in self.symbols.items():
            source = self.sorts.sources.get((use, None, VALUE), Source.INFERRED)
            value = self._sort((use, None, VALUE))
            if value.is_array:
                self.draft.record(use, f"is a {value}", source)
                if (
                    value.kind == "matrix"
                    and SIZE in self.sorts.known[use, None, VALUE].shape
                    and use not in square
                ):
                    self.draft.record(use, "is square", Source.GUESSED)
                if source == Source.GUESSED and value.kind == "matrix":
                    self.draft.doubt(f"nothing says that {use} is a matrix")
            if (value.is_array or symbol.sort == SIGMA_ALGEBRA) and not use.arguments and use.name[0] != '"':
                declarations.append(call("declared", symbol))
        parts = [
            part
            for term in self.draft.terms
            if term.symbols or "every" in term.heads
            for part in subterms(term)
        ]
        sizes = [
            size for part in (*parts, *self.symbols) for size in part.sort.dimensions if size.head == "var"
        ]
        for size in dict.fromkeys(sizes):
            declarations += [call("integer", size), call("ge", size, 1)]
        self.draft.hypotheses = list(dict.fromkeys([*declarations, *self.draft.hypotheses]))


def _as(term: Term, sort: Sort) -> Term:
    """0 and I take the size of what they stand beside."""
    if not sort.is_array or term.sort == sort:
        return term
    if term == ZERO:
        return (
            call("transpose", call("zeros", *sort.shape))
            if sort.kind == "row"
            else call("zeros", *sort.shape)
        )
    if term.head == "identity":
        return call("identity", sort.shape[0])
    if term.head in ("neg", "mul", "div") and "identity" in term.heads:
        return call(term.head, *[_as(arg, sort) if arg.sort.is_array else arg for arg in term.args])
    return term


def _binder(head: str, body: Term, variable: Term, rest: list[Term]) -> Term:
    if head == "forall" and rest[1] == INFINITY:  # coordinates end at the dimension
        for entry in (part for part in subterms(body) if part.head == "entry" and variable in part.args[1:]):
            rest = [ONE, entry.args[0].sort.shape[entry.args.index(variable) - 1]]
    if head in ("sup", "inf"):
        rest = [all_of(conjuncts(rest[0]))]
    return TRUE if head in ("forall", "every") and body == TRUE else call(head, body, variable, *rest)


def _transposed(term: Term) -> Term:
    if term.sort.kind == "row" and term.head == "transpose":
        return term.args[0]
    return call("transpose", term) if term.sort.is_array else term


def _chained(factors: list[Term]) -> Term:
    return reduce(lambda right, left: call("matmul", left, right), reversed(factors))


def _multiplied(factors: list[Term]) -> Term:
    """x^T A y is inner(x, matmul(A, y)). Numbers go in front."""
    numbers: list[Term] = []
    arrays: list[Term] = []
    for factor in factors:
        if factor.head == "mul" and factor.sort.is_array:
            numbers += [part for part in factor.args if not part.sort.is_array]
            factor = next(part for part in factor.args if part.sort.is_array)
        if not factor.sort.is_array:
            numbers.append(factor)
            continue
        while factor.sort.kind == "vector" and arrays and arrays[-1].sort.kind == "matrix":
            factor = call("matmul", arrays.pop(), factor)
        if factor.sort.kind == "vector" and arrays:
            left = arrays.pop()
            numbers.append(call("inner", _transposed(left) if left.sort.kind == "row" else left, factor))
        else:
            arrays.append(factor)
    parts = [*numbers, *([_chained(arrays)] if arrays else [])]
    return parts[0] if len(parts) == 1 else call("mul", *parts)
