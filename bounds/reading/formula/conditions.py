"""Relations, logic, events and membership."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace as changed
from typing import TYPE_CHECKING

from bounds.reading.formula import calculus, chance, ellipses, orders, ranges, symbols
from bounds.reading.formula.nodes import Node, joined, outline, unbraced
from symbolic.terms import INFINITY, TRUE, Term, all_of, any_of, call, conjuncts, negation, replace, var, word
from symbolic.terms.vocabulary import CONNECTIVES, DECLARATIONS, LOOSE_RELATIONS, RELATIONS

if TYPE_CHECKING:
    from bounds.reading.formula.reader import Reader

HEADS = {"=": "eq", ":=": "eq", "=:": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}
_CONDITIONS = {*RELATIONS, *LOOSE_RELATIONS, *CONNECTIVES, *DECLARATIONS, "forall", "exists", "true", "false"}
_LOOSE = {"≪": "muchless", "≫": "muchmore", "⪯": "precedes", "⪰": "succeeds", "∝": "proportional"}
_LOGICAL = ("chain", "and", "or", "not", "implies", "qualified")
_SIGNS_OF = {"positive": "gt", "negative": "lt", "nonnegative": "ge"}


def is_condition(term: Term) -> bool:
    return term.head in _CONDITIONS or term.head in (
        "error",
        "distributed",
        "iid",
        "independent",
        "subgaussian",
    )


def is_event(reader: Reader, node: Node) -> bool:
    """Whether it is plainly a condition or an event, rather than a value."""
    if node.kind in ("list", "sections"):
        return any(is_event(reader, part) for part in node.operands)
    first = node.items[0]
    if node.kind in _LOGICAL or any(item.is_("op", "∪", "∩", "∖") for item in node.items):
        return True
    if first.is_("big", "union", "intersection", "forall", "exists"):
        return True
    if len(node.items) > 1:
        return False
    if node.is_("group", "{}", "()", "[]", "set"):
        return is_event(reader, node.content)
    stem = symbols.simple_name(node.bare.content if node.is_("accent", "bar") else node.bare)
    return stem in reader.scope.events or symbols.simple_name(node.without("sup")) in reader.scope.events


def read_condition(reader: Reader, node: Node) -> Term:
    match node.kind:
        case "chain":
            return all_of(links(reader, node))
        case "and" | "or":
            return call(node.kind, *map(reader.condition, node.operands))
        case "not":
            return call("not", reader.condition(node.children[1]))
        case "implies":
            return all_of(implications(reader, node))
        case "qualified":
            return _qualified(reader, node)
        case "list" | "sections" if _starts_with_quantifier(node):
            return _prefixed(reader, node)
        case "list":
            parts = [
                part if part.kind == "dots" else reader.condition(part) for part in shared(node.operands)
            ]
            return ellipses.folded(reader, "and", parts)
        case "sections" if outline(node.operands[0]).startswith("omega"):
            return reader.condition(joined("sections", node.children[2:]))
        case "sections":
            return reader.quoted([node], "a set is not understood")
    return _event(reader, node.items)


def shared(parts: Sequence[Node]) -> list[Node]:
    """In `a, b > 0` the bare symbols share what is said of the last."""
    result: list[Node] = []
    for part in reversed(parts):
        said = result[-1] if result else part
        if symbols.simple_name(part) and said.kind == "chain" and symbols.simple_name(said.children[0]):
            part = changed(said, children=(part, *said.children[1:]))
        result.append(part)
    return result[::-1]


def implications(reader: Reader, node: Node) -> list[Term]:
    sides = [reader.condition(side) for side in node.operands]
    return [
        call(
            "iff" if sign.text == "<=>" else "implies",
            *((right, left) if sign.text == "<==" else (left, right)),
        )
        for left, sign, right in zip(sides, node.signs, sides[1:], strict=False)
    ]


def links(reader: Reader, chain: Node) -> list[Term]:
    """One relation for each sign."""
    sides = list(chain.operands)
    if any(item.kind == "text" for side in sides for item in side.items) and reader.in_brackets:
        return [reader.quoted([item for part in chain.children for item in part.items], _IN_WORDS)]
    values: dict[int, Term] = {}

    def value(index: int) -> Term:
        if index not in values:
            values[index] = reader.value(sides[index])
        return values[index]

    found = []
    for index, sign in enumerate(chain.signs):
        left, right = sides[index], sides[index + 1]
        if sign.text in ("⊆", "⊇") or (sign.text in "=:=" and _are_events(reader, sides)):
            events = [reader.event(side) for side in (left, right)]
            head = "iff" if "=" in sign.text else "subset"
            found.append(call(head, *(events[::-1] if sign.text == "⊇" else events)))
        elif sign.text in ("in", "notin"):
            order = (
                sign.text == "in"
                and orders.is_order(right)
                and orders.relation("in", value(index), value(index + 1))
            )
            inside = order or membership(reader, value(index), right)
            found.append(inside if sign.text == "in" else negation(inside))
        elif sign.text == "~" and (chance.law_name(right) or _is_unknown_law(right)):
            found.append(call("distributed", value(index), chance.read_law(reader, right)))
        elif sign.text in ("->", "up", "down"):
            found.append(_tends(reader, value(index), sign, right))
        else:
            found.append(_compared(reader, sign, value(index), value(index + 1)))
    return found


def _are_events(reader: Reader, sides: Sequence[Node]) -> bool:
    events = [side for side in sides if is_event(reader, side)]
    return len(events) == len(sides) or not all(map(symbols.is_symbol, events))


def _is_unknown_law(node: Node) -> bool:
    head = node.items[0]
    return head.kind == "name" and symbols.is_word(head) and head.text[0].isupper()


def _tends(reader: Reader, value: Term, sign: Node, target: Node) -> Term:
    point, side = calculus.approached(reader, target)
    side = {"up": "left", "down": "right"}.get(sign.text, side)
    if side == "both" or "oo" in point.heads:
        return call("tends", value, point)
    return call("and", call("tends", value, point), call("gt" if side == "right" else "lt", value, point))


def _compared(reader: Reader, sign: Node, left: Term, right: Term) -> Term:
    if order := orders.relation(sign.text, left, right):
        return order
    if sign.text in ("~", "≈", "⊥"):
        return call({"~": "asymptotic", "≈": "approx", "⊥": "independent"}[sign.text], left, right)
    if sign.text not in HEADS:
        return call(
            "eq", reader.opaque(_LOOSE[sign.text], [left, right], f"{sign.text} is not understood"), 1
        )
    if (sign.text, right) in (("<", INFINITY), (">", -INFINITY)):
        return call("defined", left)
    if (sign.text, left) in ((">", INFINITY), ("<", -INFINITY)):
        return call("defined", right)
    return call(HEADS[sign.text], left, right)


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
    if node.kind == "set" or node.is_("name", "R", "N", "Z") and node.text not in reader.scope.values:
        if numbers := _in_numbers(value, node):
            return numbers
    if node.is_("group", "[]") and node.content.kind != "list" and not node.scripts:
        return _counts(value, reader.value(Node("num", "1", 0, 0)), reader.value(node.content))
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


_IN_WORDS = "an event that is described in words is not understood"


def _event(reader: Reader, items: Sequence[Node]) -> Term:
    """A run where a condition is expected: unions, intersections, complements, `n integer`."""
    for signs, head in ((("∪", "∨"), "or"), (("∩", "∧", "∖"), "and")):
        cuts = [
            index for index, item in enumerate(items) if item.is_("op", *signs) and 0 < index < len(items) - 1
        ]
        if cuts:
            parts: list[Term | Node] = []
            for start, end in zip([-1, *cuts], [*cuts, len(items)], strict=True):
                if start + 1 == end:
                    raise reader.unexpected(items[end])
                part = joined("run", items[start + 1 : end])
                event = part if part.kind == "dots" else reader.condition(part)
                is_removed = start >= 0 and items[start].text == "∖" and isinstance(event, Term)
                parts.append(call("not", event) if is_removed else event)  # type: ignore[arg-type]
            return ellipses.folded(reader, head, parts)
    first, last = items[0], items[-1]
    if len(items) > 1 and last.is_("keyword", "integer", "defined", *_SIGNS_OF):
        value = reader.value_of(items[:-1])
        return call(_SIGNS_OF[last.text], value, 0) if last.text in _SIGNS_OF else call(last.text, value)
    if any(item.kind in ("text", "keyword") for item in items) or sum(map(symbols.is_word, items)) > 1:
        if reader.in_brackets:
            return reader.quoted(items, _IN_WORDS)
    if first.kind == "big" or first.is_("func", "independent"):
        return reader.value_of(items)
    if len(items) == 1:
        return _single_event(reader, first)
    if all(item.kind == "name" and item.text[0].isupper() or item.is_("group", "set") for item in items):
        return call("and", *map(reader.condition, items))
    return _named_event(reader, items)


def _single_event(reader: Reader, node: Node) -> Term:
    power = node.script("sup")
    if power and outline(power) in ("c", "C"):
        return call("not", reader.condition(node.without("sup")))
    if node.is_("accent", "bar"):
        inner = unbraced(node.content)
        return call("not", reader.condition(changed(inner, scripts=inner.scripts + node.scripts)))
    if node.is_("group", "{}", "()", "[]", "set") and not node.scripts:
        return reader.condition(node.content)
    if node.is_("name", "Omega") and not node.scripts:
        return TRUE
    return _named_event(reader, [node])


def _named_event(reader: Reader, items: Sequence[Node]) -> Term:
    power = items[-1].script("sup")
    if len(items) == 2 and power and outline(power) in ("c", "C"):
        return call("not", _named_event(reader, [items[0], items[1].without("sup")]))
    if len(items) == 2 and (power := items[0].script("sup")) and outline(power) in ("c", "C"):
        return call("not", _named_event(reader, [items[0].without("sup"), items[1]]))
    event = reader.value_of(items)
    if event.head not in ("var", "at", "apply") and not is_condition(event):
        place = joined("run", items)
        raise reader.fail(f"`{reader.source(place)}` is a value, where a condition is expected", place)
    return event


def _starts_with_quantifier(node: Node) -> bool:
    first = node.children[0]
    first = first.children[0] if first.kind == "list" else first
    return first.kind == "qualified" and first.children[0].kind == "qualifier"


def _prefixed(reader: Reader, node: Node) -> Term:
    """`for all i, X_i > 0`, `exists t <= n : S_t > u` and `with probability at least p, A`."""
    opening, rest = node.children[0], joined(node.kind, node.children[2:])
    if opening.kind == "list":
        qualifier, binding = opening.children[0].children[:2]
        return _qualify(reader, qualifier, joined("list", [binding, *opening.children[1:]]), rest)
    for index in reversed(range(2, len(opening.children), 2)):
        rest = joined("qualified", [rest, *opening.children[index : index + 2]])
    return _qualify(reader, opening.children[0], opening.children[1], rest)


def _qualified(reader: Reader, node: Node) -> Term:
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
    if qualifier.text == "exists" or (
        qualifier.text in ("forall", "if")
        and (reader.in_brackets or ranges.is_subscript(reader, binding, body))
    ):
        return ranges.quantified(reader, "exists" if qualifier.text == "exists" else "forall", binding, body)
    statement = reader.condition(body)
    tests = [reader.condition(part) for part in shared(binding.listed()) if not symbols.is_symbol(part)]
    if statement.head == "tends" and (limit := _as_limit(statement, all_of(tests))):
        return limit
    return call("implies", all_of(tests), statement) if tests else statement
