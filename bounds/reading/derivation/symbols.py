"""The formula reader, told what the document has declared so far; and the shapes that formulas can have."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache, lru_cache

from bounds.reading.derivation.caveats import stem, stems_in
from bounds.reading.derivation.layout import Chain
from bounds.reading.elaboration.raw import Use, last, opened, unsorted
from bounds.reading.elaboration.subscripts import split
from bounds.reading.errors import ReadError
from bounds.reading.formula import Reading, parse_given, read_side
from bounds.reading.formula.entry import parse_formula
from bounds.reading.formula.grammar.own_names import OWNABLE_WORDS
from symbolic.terms import ONE, Term, call, conjuncts, num, replace, subterms
from symbolic.terms.latex import is_letter
from symbolic.terms.vocabulary import ORDERS, RANGE_BINDERS, RELATIONS

INDEX = unsorted("i")
_DOTS = r"(?:\\[lc]?dots\w?|\.{2,}|…|⋯)"
_LISTED_FAMILY = re.compile(
    rf"\s*\(?\s*(?P<member>[^,_]+_?\s*(?:\{{[^{{}}]*\}}|\w|[₀-₉]))\s*,(?:[^,]+,)*?\s*{_DOTS}"
)
_BRACKETED_FAMILY = re.compile(
    r"\s*(?:\\left)?(?:\(|\\\{)(?P<member>[^,()]+?_\s*\{?\w\}?)\s*(?:\\right)?(?:\)|\\\})(?:_.*)?$"
)
_SAMPLE = re.compile(rf"([A-Za-z])_\{{?1\}}?\s*,[^=]*?{_DOTS}\s*,?\s*\1_\{{?([A-Za-z]|\d+)\}}?")
_INDICES = frozenset("ijks")


@dataclass(frozen=True)
class Subject:
    """What a declaration is about: a symbol, a whole family of them, or an expression."""

    term: Term
    typed: str
    family: bool = False


@dataclass
class Reader:
    """Its terms are raw. They get their sorts for each step, together with all that bears on that step."""

    given: tuple[Term, ...] = ()
    families: set[str] = field(default_factory=set)
    sample: tuple[Term, Term] | None = None  # the family that was last listed, and how many it has
    sizes: dict[Term, Term] = field(default_factory=dict)  # of the families in a problem's goal
    ends: dict[Term, Term] = field(default_factory=dict)  # of the goal's own sums, for those of their indices

    def expression(self, text: str) -> Term | None:
        try:
            first, *others = _parsed(text, self._about(text), False, False)
        except ReadError:
            return None
        return (
            None
            if others and not all(fork.is_clear for fork in first.forks)
            else self.settle(first.statement)
        )

    def readings(self, text: str) -> list[Reading]:
        """Raises ReadError."""
        return _parsed(text, self._about(text), True, True)

    def hypotheses(self, text: str) -> list[Term] | None:
        terms = _parsed_given(text, self._about(text))
        return None if terms is None else [self.settle(term) for term in terms]

    def own_function(self, call: str, value: str) -> Term | None:
        """The definition that gives a known name, such as Γ or erf, the writer's meaning."""
        terms = _parsed_given(f"{call} := {value}", self._about(call + value), may_define=True)
        return self.settle(terms[0]) if terms and len(terms) == 1 and defined_by(terms[0]) else None

    def is_operand(self, text: str) -> bool:
        try:
            return bool(_parsed(text, self._about(text), False, True))
        except ReadError:
            return False

    def knows(self, mark: str) -> bool:
        """Whether the formula reader has a meaning for a command or a character."""
        return _has_a_meaning(mark)

    def is_random(self, text: str) -> bool:
        return bool(re.search(r"(?<![\\A-Za-z])[U-Z]", text))

    def settle(self, term: Term) -> Term:
        """A sum or a maximum of the X_i that states no range runs over the X_1, …, X_n that were listed."""
        is_listed = self.sample is not None and self.sample[0].name in self.families
        for family, size in [*([self.sample] if self.sample and is_listed else []), *self.sizes.items()]:
            binders = (part for part in subterms(term) if part.head in RANGE_BINDERS)
            ends = {
                last(b.args[1].name)
                for b in binders
                if call("at", family, b.args[1]) in subterms(b.args[0])
                or (list(self.sizes) == [family] and b.args[1].name not in b.args[0].free)  # equal terms
            }
            term = replace(term, dict.fromkeys(ends, size)) if ends else term
        # With no member in it, such as 1/t², it may as well be a series.
        sums = (part for part in subterms(term) if part.head == "sum" and "at" in part.args[0].heads)
        return replace(
            term, {each.args[3]: self.ends[each.args[3]] for each in sums if each.args[3] in self.ends}
        )

    def about(self, term: Term, name: str) -> Callable[[Term], Term]:
        return lambda subject: replace(term, {unsorted(name): subject})

    def _about(self, text: str) -> tuple[Term, ...]:
        """The hypotheses that could change how a formula is read. The others would only slow that down."""
        stems = stems_in(text)
        return tuple(
            term
            for term in self.given
            if term.head in ("arms", "policy")
            or not OWNABLE_WORDS.isdisjoint(term.free)  # they have several spellings
            or ("phi" in stems and "Normal" in term.heads)
            or any(stem(name) in stems or stem(name) in text for name in term.free)
        )


@lru_cache(maxsize=256)
def _parsed(text: str, given: tuple[Term, ...], is_claim: bool, lenient: bool) -> list[Reading]:
    return parse_formula(text, given, is_claim=is_claim, lenient=lenient)


@lru_cache(maxsize=256)
def _parsed_given(text: str, given: tuple[Term, ...], may_define: bool = False) -> tuple[Term, ...] | None:
    try:
        return parse_given(text, given, may_define=may_define)
    except ReadError:
        return None


@cache
def _has_a_meaning(mark: str) -> bool:
    for use in (
        f"a {mark} b",
        f"a {mark}{{b}}{{c}}",
        f"a {mark}( b )",
        f"a {mark}_{{i=1}}^n b",
        f"a + {mark} + b",
    ):
        try:
            if not read_side(use)[0].vague:
                return True
        except ReadError:
            continue
    return mark in (r"\right", r"\left", r"\begin", r"\end")


def family_of(name: str) -> str:
    """The p of p_t and of p_{t,i}."""
    return (split(Use(name)) or Use(name)).name


def letters_of(term: Term) -> frozenset[str]:
    """Its symbols, with their families, indices and functions: X and t for X_t, and f for f'."""
    names = {name for name in term.free if name[0] != "?"}
    names |= {name.replace("'", "") for name in names}
    indices = [index for name in names for index in name.split("_")[1:] if is_letter(index)]
    return frozenset([*names, *indices, *[family_of(name) for name in names]])


def families_in(term: Term) -> set[str]:
    return {
        part.args[0].name
        for part in subterms(term)
        if part.head in ("at", "iid") and part.args[0].head == "var"
    }


def subjects_in(chain: Chain, reader: Reader) -> list[Subject]:
    """`X, Y`; `X_1, …, X_n`; the `n` of `n >= 1`; the `p` of `0 < p < 1`."""
    is_a_map = any(sign.text.value in (r"\mapsto", "↦") for sign in chain.signs)  # its letter is a dummy
    for side in () if is_a_map else chain.sides:
        listed = _LISTED_FAMILY.match(side.value) or _BRACKETED_FAMILY.match(side.value)
        typed = [listed["member"]] if listed else re.split(r",(?![^(){}]*[)}])", side.value)
        terms = [reader.expression(text) for text in typed]
        found = [_subject(term, text, bool(listed)) for term, text in zip(terms, typed, strict=True) if term]
        if len(found) == len(typed) and all(subject.term.free for subject in found):
            simple = all(is_symbol(subject.term) for subject in found)
            if simple or not chain.signs:
                return found
    return []


def sizes_in(goal: Term) -> dict[Term, Term]:
    """The X and the n of each sum or maximum of X_1, …, X_n in it."""
    return {
        part.args[0]: binder.args[3]
        for binder in subterms(opened(goal))
        if binder.head in ("sum", "product", "max_over", "min_over", "forall", "exists")
        if binder.args[2] == ONE and "oo" not in binder.args[3].heads
        for part in subterms(binder.args[0])
        if part.head == "at" and part.args[1:] == binder.args[1:2]
    }


def ends_in(goal: Term) -> dict[Term, Term]:
    """Where a side is a sum over t from 1 to n, a sum over t with no range ends at n."""
    sums = (side for side in opened(goal).args if side.head == "sum" and side.args[2] == ONE)
    return {last(each.args[1].name): each.args[3] for each in sums if "oo" not in each.args[3].heads}


def sample_in(chain: Chain) -> tuple[Term, Term] | None:
    """The X and the n of `X_1, …, X_n`."""
    listed = _SAMPLE.fullmatch(chain.sides[0].value)
    return (
        (unsorted(listed[1]), num(listed[2]) if listed[2].isdigit() else unsorted(listed[2]))
        if listed
        else None
    )


def _subject(term: Term, typed: str, listed: bool) -> Subject:
    if term.head == "at" and (listed or str(term.args[1]) in _INDICES):
        return Subject(term.args[0], typed, True)
    if term.head == "var":
        family, _, index = term.name.rpartition("_")
        if family and (listed or (index in "ij" and family[0].isupper())):
            return Subject(unsorted(family), typed, True)
    return Subject(term, typed)


def is_symbol(term: Term) -> bool:
    """A name, perhaps with indices or arguments: x, X_i, N_a(t)."""
    return term.head in ("var", "at", "apply")


def name_of(symbol: Term) -> str:
    return (
        symbol.name if symbol.head == "var" else name_of(symbol.args[0]) if is_symbol(symbol) else str(symbol)
    )


def defined_by(relation: Term) -> Term | None:
    """The symbol that an equation could define: alone on its left, and absent from its right."""
    if relation.head != "eq" or not is_symbol(symbol := relation.args[0]):
        return None
    value = relation.args[1]
    if symbol.head != "var":
        recurs = any(part.head == symbol.head and part.args[0] == symbol.args[0] for part in subterms(value))
        slopes = {name.replace("'", "") for name in value.free if "'" in name}
        return None if recurs or name_of(symbol) in slopes else symbol
    indexed = symbol.name in families_in(value)
    return symbol if symbol.name not in value.free or indexed else None


def bounded_by(relation: Term) -> list[Term]:
    """The symbols that stand alone on one side of a relation and are absent from the other."""
    if relation.head not in RELATIONS:
        return []
    left, right = relation.args
    pairs = ((left, right), (right, left))
    return [side for side, other in pairs if is_symbol(side) and name_of(side) not in other.free]


def only_capped(hypotheses: Iterable[Term]) -> list[str]:
    """The symbols that are said to be below a positive number, and above nothing."""
    capped, others = set(), set()
    for part in (part for term in hypotheses for part in conjuncts(term)):
        for symbol in bounded_by(part):
            low, high = part.args if part.head in ("le", "lt") else part.args[::-1]
            is_cap = part.head in ORDERS and symbol == low
            if not is_cap:
                others.add(symbol)
            elif symbol.head == "var" and _is_plainly_positive(high):
                capped.add(symbol)
            elif not high.free:
                others.add(symbol)
    return sorted(symbol.name for symbol in capped - others)


def _is_plainly_positive(constant: Term) -> bool:
    if constant.head in ("add", "mul", "div", "sqrt"):
        return all(map(_is_plainly_positive, constant.args))
    if constant.head == "pow":
        return not constant.free and _is_plainly_positive(constant.args[0])
    if constant.head == "num":
        return constant.value > 0
    return constant.head in ("pi", "exp") and not constant.free


def is_a_formula(value: Term) -> bool:
    """A letter for it is an abbreviation. One with a plain number such as 1/2 is more often a case."""
    return bool(value.args) and (bool(value.free) or value.size > 3)
