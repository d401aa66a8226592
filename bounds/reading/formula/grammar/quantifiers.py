"""Words before or after a statement: for all, for some, if, as, with probability at least."""

from __future__ import annotations

from bounds.reading.elaboration.raw import COUNTERS, FIRST, implying, last, unsorted
from bounds.reading.formula.grammar import adjectives, ranges
from bounds.reading.formula.grammar.events import shared
from bounds.reading.formula.grammar.reader import Reader
from bounds.reading.formula.syntax.names import is_symbol
from bounds.reading.formula.syntax.nodes import Node, joined
from bounds.reading.formula.syntax.spellings import HEADS
from symbolic.terms import INFINITY, E, Term, all_of, call, conjuncts, subterms, word
from symbolic.terms.vocabulary import RELATIONS

_ARITHMETIC = {
    *RELATIONS,
    E.head,
    "var",
    "num",
    "add",
    "neg",
    "mul",
    "div",
    "pow",
    "sqrt",
    "exp",
    "log",
    "min",
    "max",
}


def opens(node: Node) -> bool:
    """Whether a list starts with a quantifier, which then governs the rest of it."""
    first = node.children[0]
    first = first.children[0] if first.kind == "list" else first
    return first.kind == "qualified" and first.children[0].kind == "qualifier"


def read_prefixed(reader: Reader, node: Node) -> Term:
    """`for all i, X_i > 0`, `exists t <= n : S_t > u` and `with probability at least p, A`."""
    opening, rest = node.children[0], joined(node.kind, node.children[2:])
    if opening.kind == "list":
        qualifier, binding = opening.children[0].children[:2]
        return _qualify(reader, qualifier, joined("list", [binding, *opening.children[1:]]), rest)
    for index in reversed(range(2, len(opening.children), 2)):
        rest = joined("qualified", [rest, *opening.children[index : index + 2]])
    return _qualify(reader, opening.children[0], opening.children[1], rest)


def read_qualified(reader: Reader, node: Node) -> Term:
    *before, qualifier, binding = node.children
    if not before:
        raise reader.fail(
            f"nothing is claimed after `{reader.source(node)}`", node, "put a comma before the claim"
        )
    return _qualify(reader, qualifier, binding, joined("qualified", before))


def _as_limit(statement: Term, approach: Term) -> Term | None:
    """`f -> c as x -> a`."""
    tends, *side = conjuncts(approach) or [approach]
    if tends.head != "tends" or tends.args[0].head != "var":
        return None
    direction = word({"gt": "right", "lt": "left"}.get(side[0].head, "both") if side else "both")
    return call("eq", call("limit", statement.args[0], *tends.args, direction), statement.args[1])


def _qualify(reader: Reader, qualifier: Node, binding: Node, body: Node) -> Term:
    if qualifier.text.startswith("chance"):
        if binding.items[0].is_("op") or binding.kind == "chain":
            raise reader.unexpected(binding)
        return call(HEADS[qualifier.text[-2:]], call("P", reader.event(body)), reader.value(binding))
    is_outermost = reader.is_outermost
    if (
        qualifier.text == "exists"
        or (qualifier.text == "forall" and not is_outermost)
        or (
            qualifier.text in ("forall", "if")
            and (reader.in_brackets or ranges.is_subscript(reader, binding, body))
        )
    ):
        reader.is_outermost = False
        return quantified(reader, "exists" if qualifier.text == "exists" else "forall", binding, body)
    statement = reader.condition(body)
    is_list = binding.kind == "and" and any(map(is_symbol, binding.operands))
    parts = shared(binding.operands if is_list else binding.listed())
    tests = [
        all_of(ranges.facts_of(reader, part)) if adjectives.leading(part)[0] else reader.condition(part)
        for part in parts
        if not is_symbol(part)
    ]
    if statement.head == "tends" and (limit := _as_limit(statement, all_of(tests))):
        return limit
    return call("implies", all_of(tests), statement) if tests else statement


def quantified(
    reader: Reader,
    head: str,
    binding: Node,
    body: Node,
    statement: Term | None = None,
    *,
    is_given: bool = False,
) -> Term:
    """`for all i <= n` and `there exists t` around a condition."""

    names = ranges.index_names(reader, binding)
    if not names:
        raise reader.fail("this quantifier has no variable", binding)
    indices = ranges.ranges_of(
        reader, binding, names, None, [body], all(name in COUNTERS[:3] for name in names)
    )
    for index in indices:
        if call("defined", unsorted(index.name)) in index.facts:  # it is said to be in R
            index.is_discrete = False
            index.condition = all_of(fact for fact in index.facts if fact.head != "defined")
    with reader.binding(*names):
        statement = statement or reader.condition(body)
    for index in reversed(indices):
        variable = unsorted(index.name)
        if is_given and _is_a_parameter(index, statement):
            index.is_discrete, index.condition = False, all_of(index.facts)
        if not index.is_discrete and head == "forall":
            statement = call("every", implying(index.condition, statement), variable)
        elif not index.is_discrete:
            statement = call("some", all_of([index.condition, statement]), variable)
        else:
            if index.high == last(index.name):
                index.high, index.vague = INFINITY, []
            index.low = index.low if index.has_low or index.high != INFINITY else FIRST
            statement = ranges.bound(reader, head, statement, index)
    return statement


def _is_a_parameter(index: ranges.Range, fact: Term) -> bool:
    """`R <= m + T/m for all m >= 1` is given for every real m, since nothing in it counts."""
    is_said = call("integer", unsorted(index.name)) in index.facts or index.name in COUNTERS[:3]
    is_an_exponent = any(
        part.head == "pow" and index.name in part.args[1].free and part.args[0] != E
        for part in subterms(fact)
    )
    is_indexed = any(index.name in name.split("_")[1:] for name in fact.free)
    return bool(index.facts) and fact.heads <= _ARITHMETIC and not (is_said or is_an_exponent or is_indexed)
