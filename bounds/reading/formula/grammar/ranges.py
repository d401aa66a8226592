"""What is written under a sum or after a quantifier: the indices, and the range of each."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from bounds.reading.elaboration.raw import COUNTERS, FIRST, last, space_of, unsorted
from bounds.reading.formula.grammar import adjectives
from bounds.reading.formula.grammar.events import shared
from bounds.reading.formula.grammar.reader import Reader
from bounds.reading.formula.syntax.names import is_symbol, mentions, simple_name
from bounds.reading.formula.syntax.nodes import Node, is_interval, unbraced, unbracketed
from symbolic.terms import INFINITY, ONE, TRUE, ZERO, Term, all_of, call, conjuncts, num
from symbolic.terms.vocabulary import REVERSED

EXTREMES = {"max": "sup", "min": "inf", "sup": "sup", "inf": "inf", "argmax": "sup", "argmin": "inf"}


@dataclass
class Range:
    name: str
    condition: Term = TRUE  # all that is said of the index
    low: Term = ONE
    high: Term = INFINITY
    filter: Term = TRUE  # the part of the condition that low and high leave out
    facts: list[Term] = field(default_factory=list)  # as they were stated
    has_low: bool = True  # whether the lower end is stated
    is_discrete: bool = True
    is_over_arms: bool = False
    vague: list[str] = field(default_factory=list)


def index_names(reader: Reader, node: Node) -> list[str]:
    """The symbols that `i=1`, `1 <= i < j <= n`, `a : Delta_a > 0` or `i, j` bind."""
    node = adjectives.leading(node)[1]
    if node.kind == "sections":
        return index_names(reader, node.operands[0])
    if node.kind in ("list", "and"):
        names: list[str] = []
        for part in node.operands:
            if not mentions(part, names):
                names += index_names(reader, part)
        return names
    if node.is_("group", "()", "{}"):
        return index_names(reader, node.content)
    if node.kind != "chain":
        return [name] if (name := simple_name(node)) else []
    sides = node.operands
    if _is_pair(reader, node):
        return [side.text for side in sides]
    candidates = sides[1:-1] if len(sides) > 2 else sides[:1] if sides[0].kind != "num" else sides[1:]
    names = []
    for side in candidates:
        subscript = unbraced(side.script("sub") or side)
        is_member = node.signs[0].text not in ("=", "in", "~") or side.text in ("Delta", "A", "mu")
        if is_member and subscript.is_("name", *COUNTERS) and subscript.text not in reader.bound:
            names.append(subscript.text)
        else:
            names += index_names(reader, side) or _letters(reader, [side])[:1]
    return names


def _is_pair(reader: Reader, chain: Node) -> bool:
    """Under a sum, i < j binds both letters, unless j has a meaning outside it."""
    letters = "".join(side.text for side in chain.operands if side.kind == "name" and not side.scripts)
    if (
        len(chain.operands) != 2
        or letters not in ("ij", "jk", "kl")
        or chain.signs[0].text not in ("<", "!=", "<=")
    ):
        return False
    reader.is_unsure = True
    known = reader.scope.values | reader.seen.indices | {*reader.bound}
    return known.isdisjoint(letters)


def _letters(reader: Reader, nodes: Sequence[Node]) -> list[str]:
    names = [part.text for node in nodes for part in node.walk() if part.kind == "name"]
    return [name for name in dict.fromkeys(names) if name not in reader.bound and name != "e"]


def _subscripted(nodes: Sequence[Node]) -> list[Node]:
    return [
        script for node in nodes for part in node.walk() for script in part.scripts if script.kind == "sub"
    ]


def _guessed_index(reader: Reader, head: Node, body: Sequence[Node]) -> str:
    for names in (_letters(reader, _subscripted(body)), _letters(reader, body)):
        if counters := [name for name in COUNTERS if name in names] or [n for n in names if n in "xy"]:
            return counters[0]
    raise reader.fail(f"`{reader.source(head)}` does not say its index", head, "write it as in \\sum_{i=1}^n")


def read_ranges(reader: Reader, head: Node, body: Sequence[Node], is_discrete: bool) -> list[Range]:
    under, over = head.script("sub"), head.script("sup")
    high = reader.value(over) if over else None
    names = index_names(reader, unbracketed(under)) if under else []
    if under is None or not names:
        name = _guessed_index(reader, head, body)
        if under and high:
            return [Range(name, low=reader.value(under), high=high)]
        stated = reader.quoted([under], "the range of an index is not understood") if under else None
        if under is None and len([x for x in _letters(reader, _subscripted(body)) if x in COUNTERS]) != 1:
            reader.vague[f"the index of `{reader.source(head)}` is not stated"] = None
        return [_range(reader, name, [call("eq", stated, 1)] if stated else [], high, True)]
    if len(names) == 1 and (other := _other_letter(reader, unbracketed(under))):
        names = [other]
    return ranges_of(reader, unbracketed(under), names, high, body, is_discrete)


def _other_letter(reader: Reader, under: Node) -> str | None:
    """A sum over i ≠ j runs over j, if only i has a meaning outside it."""
    if under.kind != "chain" or [sign.text for sign in under.signs] != ["!="]:
        return None
    first, second = (side.text * side.is_("name", *COUNTERS) for side in under.operands)
    known = reader.scope.values | reader.seen.indices | {*reader.bound}
    return second if first in known and second not in known else None


def ranges_of(
    reader: Reader, node: Node, names: list[str], high: Term | None, body: Sequence[Node], is_discrete: bool
) -> list[Range]:
    with reader.binding(*names):
        facts = facts_of(reader, node)
    found = []
    for position, name in enumerate(names):
        later = set(names[position + 1 :])
        own = [fact for fact in facts if not fact.free & later and (name in fact.free or not later)]
        facts = [fact for fact in facts if fact not in own]
        if later:  # in 1 <= i < j <= n, the bound on j also limits i
            own += [call(f.head, unsorted(name), f.args[1]) for f in facts if _caps(f, later, names)]
        is_counter = _is_counter(name, own, node) or name in _letters(reader, _subscripted(body))
        is_counter &= not any(space_of(fact) for fact in own)
        counts = is_discrete or is_counter or high is not None or call("integer", unsorted(name)) in own
        with reader.binding(*names[:position]):
            found.append(_range(reader, name, own, high, counts))
    return found


def _is_counter(name: str, facts: list[Term], node: Node) -> bool:
    """By custom i and n are integers, and so is a t that runs up to T, unless it is put in an interval."""
    if any(is_interval(part) or part.is_("set", "R") for part in node.walk()):
        return False
    if call("gt", unsorted(name), ZERO) in facts and name not in ("i", "j"):
        return False  # a count is said to be at least 1
    is_round = name in ("t", "s") and any(fact.free & {"T", "n"} for fact in facts)
    is_from_one = call("le", ONE, unsorted(name)) in facts and any(fact.free & {*"KNn"} for fact in facts)
    return is_round or (is_from_one and name in COUNTERS) or name in ("i", "j", "k", "m", "n")


def _caps(fact: Term, later: set[str], names: list[str]) -> bool:
    is_upper = fact.head == "le" and fact.args[0].head == "var" and fact.args[0].name in later
    return is_upper and fact.args[1].free.isdisjoint(names)


def facts_of(reader: Reader, node: Node) -> list[Term]:
    words, node = adjectives.leading(node)
    if words:
        said = [adjectives.said_of(unsorted(x), word) for x in index_names(reader, node) for word in words]
        return [*said, *facts_of(reader, node)]
    if node.kind == "sections" or (node.kind == "and" and any(map(is_symbol, node.operands))):
        return [fact for part in node.operands for fact in facts_of(reader, part)]
    parts = shared(node.listed())
    tests = [part for part in parts if not is_symbol(part) and not part.is_("group", "()")]
    return [fact for part in tests for fact in conjuncts(reader.event(part))]


def _range(reader: Reader, name: str, facts: list[Term], high: Term | None, is_discrete: bool) -> Range:
    index, low = unsorted(name), None
    found = Range(name, all_of(facts), facts=facts, is_discrete=is_discrete)
    rest = []
    for fact in facts:
        sign, end = _comparison(fact, index)
        if fact == call("integer", index):
            continue
        if end is not None and low is None and sign in ("eq", "ge", "gt"):
            low = _next(end, 1) if sign == "gt" else end
            if sign == "eq" and high is None:
                found.vague.append(f"the range of {name} is not stated")
        elif end is not None and high is None and sign in ("le", "lt"):
            high = _next(end, -1) if sign == "lt" else end
        else:
            rest.append(fact)
            if is_discrete and low is high is None and (listed := _listed(fact, index)):
                low, high = num(min(listed)), num(max(listed))
    found.filter = all_of(rest)
    is_about_gaps = any("Delta" in part.free for part in rest)
    is_about_gaps &= reader.scope.bandit or not reader.is_lenient  # a document need not declare any arms
    if low is None and high is None and (is_about_gaps or (reader.scope.bandit and name in "aij")):
        found.is_over_arms, high = True, unsorted("K")
    elif high is None and (low is None or found.vague or not low.free.isdisjoint(reader.bound)):
        high = last(name)
    found.low, found.high, found.has_low = (
        low or (FIRST if high == last(name) else ONE),
        high or INFINITY,
        low is not None,
    )
    if is_discrete and not found.is_over_arms:
        ends = [
            call("le", found.low, index),
            *([call("le", index, high)] if high and high != INFINITY else []),
        ]
        found.condition = all_of([call("integer", index), *ends, *rest])
    return found


_MIRRORED = {"eq": "eq", **REVERSED}


def _comparison(fact: Term, index: Term) -> tuple[str, Term | None]:
    """The fact as "index sign end"."""
    if fact.head in _MIRRORED:
        for sign, (near, far) in ((fact.head, fact.args), (_MIRRORED[fact.head], fact.args[::-1])):
            if near == index and index.name not in far.free:
                return sign, far
    return "", None


def _listed(fact: Term, index: Term) -> list[int]:
    """The integers of `index in {1, 2, 4}`."""
    options = [_comparison(part, index) for part in fact.args] if fact.head == "or" else []
    values = [end.value for sign, end in options if sign == "eq" and end and end.head == "num"]
    is_whole = len(values) == len(options) and all(value.denominator == 1 for value in values)
    return [int(value) for value in values] if is_whole else []


def _next(end: Term, step: int) -> Term:
    """The first integer strictly beyond an end."""
    if end.head == "num" and end.value.denominator == 1:
        return num(end.value + step)
    if end == INFINITY:
        return end
    is_whole = end.head == "var" and end.name in (*COUNTERS, "T", "K", "N")
    return (end if is_whole else call("floor" if step > 0 else "ceil", end)) + step


def is_subscript(reader: Reader, binding: Node, body: Node) -> bool:
    """Whether what a quantifier binds selects members of a family."""
    return not set(index_names(reader, binding)).isdisjoint(_letters(reader, _subscripted([body])))


def bound(reader: Reader, name: str, body: Term, index: Range) -> Term:
    variable = unsorted(index.name)
    if (
        name in ("sup", "inf")
        and index.is_discrete
        and index.high == last(index.name)
        and index.filter == TRUE
    ):
        reader.vague[f"the range of {variable} is not stated"] = None  # and no member need attain it
        return call(
            name, body, variable, all_of([call("integer", variable), call("le", index.low, variable)])
        )
    if name in EXTREMES and (not index.is_discrete or index.filter != TRUE or index.high == INFINITY):
        return call(EXTREMES[name], body, variable, index.condition)
    if name == "sum" and index.is_over_arms:
        return call("sum_arms", body, variable, index.condition)
    reader.vague.update(dict.fromkeys(index.vague))
    if index.filter != TRUE and name in ("sum", "product"):
        body = call("if", index.filter, body, int(name == "product"))
    elif index.filter != TRUE:
        body = call("and" if name == "exists" else "implies", index.filter, body)
    head = {"sup": "max_over", "inf": "min_over"}.get(EXTREMES.get(name, ""), name)
    return call(head, body, variable, index.low, index.high)
