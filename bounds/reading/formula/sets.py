"""Membership: intervals, the number systems, [n], listed sets, and sets that are only named."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bounds.reading.formula import ellipses, ranges, symbols
from bounds.reading.formula.nodes import Node, joined, outline, unbraced
from symbolic.terms import INFINITY, ONE, Term, all_of, any_of, call, negation, replace, var

if TYPE_CHECKING:
    from bounds.reading.formula.reader import Reader


def is_interval(node: Node) -> bool:
    return node.is_("group", "()", "[]", "(]", "[)") and len(node.content.listed()) == 2 and not node.scripts


def membership(reader: Reader, value: Term, node: Node) -> Term:
    node = unbraced(node)
    for sign in ("∪", "∖", "∩"):
        for index, item in reversed(list(enumerate(node.items))):
            if item.is_("op", sign) and 0 < index < len(node.items) - 1:
                parts = (node.items[:index], node.items[index + 1 :])
                with reader.nested(item):
                    left, right = (membership(reader, value, joined("run", part)) for part in parts)
                return call("or" if sign == "∪" else "and", left, negation(right) if sign == "∖" else right)
    if is_interval(node):
        low, high = map(reader.value, node.content.operands)
        above = call("lt" if node.text[0] == "(" else "le", low, value)
        below = call("lt" if node.text[1] == ")" else "le", value, high)
        ends = [above] * (low != -INFINITY) + [below] * (high != INFINITY)
        return all_of(ends) if ends else call("defined", value)
    is_letter = node.is_("name", "R", "N", "Z") and node.text not in reader.scope.values
    if (is_letter or node.kind == "set") and (numbers := _in_numbers(value, node)):
        return numbers
    if node.is_("group", "[]") and node.content.kind != "list" and not node.scripts:
        return _counts(value, ONE, reader.value(node.content))
    if node.is_("group", "set", "{}") and not node.scripts:
        return _in_listed(reader, value, node.content)
    if node.kind == "list":
        return _in_listed(reader, value, node)
    members = reader.value(node) if symbols.is_symbol(node) and not node.script("sup") else None
    reader.sets |= members.free if members and members.head == "var" else set()
    members = members or reader.quoted(node.items, "a set is not understood")
    return call(
        "eq", reader.opaque("within", [value, members], f"the set `{reader.source(node)}` is not known"), 1
    )


def unknown_set(fact: Term, index: Term) -> Term | None:
    """The S of `index in S`."""
    match fact:
        case Term("eq", (Term("apply", (function, member, members)), _)):
            return members if function == var("within") and member == index else None
    return None


def _counts(value: Term, low: Term, high: Term) -> Term:
    return all_of(
        [call("integer", value), call("le", low, value), *[call("le", value, high)] * (high != INFINITY)]
    )


def _in_numbers(value: Term, node: Node) -> Term | None:
    marks = "".join(outline(script.content) for script in node.scripts if script.children)
    is_whole = node.text in "NZ"
    if marks in ("0", ">=0") or (marks == "+" and node.text == "R" and node.script("sub")):
        signs = [call("ge", value, 0)]
    elif marks in ("+", ">0", "++", "*+", "+*", ">=1") or (node.text == "N" and marks in ("", "*", "star")):
        signs = [call("ge", value, 1) if is_whole else call("gt", value, 0)]
    elif marks or node.text == "Q":
        return None
    else:
        signs = []
    return all_of([call("integer", value)] * is_whole + signs or [call("defined", value)])


def _in_listed(reader: Reader, value: Term, content: Node) -> Term:
    if content.kind == "sections" and (names := ranges.index_names(reader, content)):
        with reader.binding(names[0]):
            tests = [reader.condition(part) for part in content.operands if not symbols.is_symbol(part)]
        return replace(all_of(tests), {var(names[0]): value})
    parts = content.listed()
    if outline(content) == "±1":
        return any_of([call("eq", value, -1), call("eq", value, 1)])
    if not any(part.kind == "dots" for part in parts):
        return any_of([call("eq", value, reader.value(part)) for part in parts])
    dots = next(index for index, part in enumerate(parts) if part.kind == "dots")
    before = [reader.value(part) for part in parts[:dots]]
    if not before or not ellipses.are_consecutive(before):
        raise reader.fail("the pattern that these dots continue is not clear", parts[dots])
    return _counts(value, before[0], INFINITY if parts[-1].kind == "dots" else reader.value(parts[-1]))
