"""Relations, logic and events."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace as changed
from string import ascii_uppercase

from bounds.reading.formula.grammar import (
    adjectives,
    calculus,
    chance,
    ellipses,
    orders,
    properties,
    quantifiers,
    sets,
    shorthands,
)
from bounds.reading.formula.grammar.events import is_condition, is_event, shared
from bounds.reading.formula.grammar.reader import Reader
from bounds.reading.formula.syntax.names import is_symbol, is_word, mentions, simple_name
from bounds.reading.formula.syntax.nodes import Node, joined, outline, unbraced
from bounds.reading.formula.syntax.spellings import HEADS
from symbolic.terms import INFINITY, TRUE, ZERO, Term, all_of, call, negation
from symbolic.terms.sorts import OPEN

_LOOSE = {
    "≪": "muchless",
    "≫": "muchmore",
    "⪯": "precedes",
    "⪰": "succeeds",
    "≺": "before",
    "≻": "after",
    "∝": "proportional",
}
_IN_WORDS = "an event that is described in words is not understood"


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
            return quantifiers.read_qualified(reader, node)
        case "list" | "sections" if quantifiers.opens(node):
            return quantifiers.read_prefixed(reader, node)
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
    if spelled_out := shorthands.links(reader, chain):
        return spelled_out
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
        if sign.text in ("⊆", "⊇") and (
            within := sets.inclusion(reader, *(left, right)[:: 1 if sign.text == "⊆" else -1])
        ):
            found.append(within)
        elif sign.text in ("⊆", "⊇") or (sign.text in "=:=" and _are_events(reader, sides)):
            events = [reader.event(side) for side in (left, right)]
            head = "iff" if "=" in sign.text else "subset"
            found.append(call(head, *(events[::-1] if sign.text == "⊇" else events)))
        elif sign.text in ("in", "notin"):
            is_order = len(right.items) == 2 and simple_name(right.items[0]) in orders.NAMES
            order = orders.relation("in", value(index), value(index + 1)) if is_order else None
            inside = order or sets.membership(reader, value(index), right)
            found.append(inside if sign.text == "in" else negation(inside))
        elif sign.text == "~" and _is_law(reader, left, right):
            found.append(call("distributed", value(index), chance.read_law(reader, right)))
        elif sign.text in ("->", "up", "down"):
            found.append(_tends(reader, value(index), sign, right))
        else:
            found.append(_compared(reader, sign, value(index), value(index + 1)))
    return found


def _are_events(reader: Reader, sides: Sequence[Node]) -> bool:
    events = [side for side in sides if is_event(reader, side)]
    return len(events) == len(sides) or not all(map(is_symbol, events))


def _is_law(reader: Reader, subject: Node, node: Node) -> bool:
    """Whether what follows ~ is a law. exp and binomial are functions, unless the subject is random."""
    head = node.items[0]
    if head.is_("func", "exp", "binomial") and not mentions(subject, [*"XYZ", *reader.scope.randoms]):
        return False
    is_statistic = head.is_("name", "chi") or (
        head.is_("name", "t", "F") and any(part.text[:1].isupper() for part in subject.walk())
    )
    is_script = reader.text.startswith(r"\mathcal", head.start) and head.text != "O"
    is_named = (is_word(head) and head.text[0].isupper()) or (is_script and node.items[-1].is_("group", "()"))
    return bool(chance.law_name(node)) or is_named or (is_statistic and len(node.items) <= 2)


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
    if sign.text in ("⪯", "⪰", "≺", "≻") and OPEN in (left.sort, right.sort):
        small, large = (left, right) if sign.text in "⪯≺" else (right, left)
        head = "positive_semidefinite" if sign.text in "⪯⪰" else "positive_definite"
        return call(head, large if small == ZERO else call("add", large, -small))
    if sign.text not in HEADS:
        return call(
            "eq", reader.opaque(_LOOSE[sign.text], [left, right], f"{sign.text} is not understood"), 1
        )
    if (sign.text, right) in (("<", INFINITY), (">", -INFINITY)):
        return call("defined", left)
    if (sign.text, left) in ((">", INFINITY), ("<", -INFINITY)):
        return call("defined", right)
    return call(HEADS[sign.text], left, right)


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
                if start >= 0 and items[start].text == "∖":
                    parts.append(call("not", reader.condition(part)))
                else:
                    parts.append(part if part.kind == "dots" else reader.condition(part))
            return ellipses.folded(reader, head, parts)
    first, last = items[0], items[-1]
    if start := next((i for i, item in enumerate(items) if item.is_("keyword", *properties.WORDS)), 0):
        subject = items[: start - items[start - 1].is_("text", "is")]
        return all_of(properties.read_all(reader, subject, items[start:]))
    if len(items) == 2 and first.is_("keyword", "integer", "defined") and last.is_("group", "()"):
        return call(first.text, reader.value(last))
    if len(items) > 1 and last.is_("keyword", *adjectives.WORDS):
        return adjectives.said_of(reader.value_of(items[:-1]), last.text)
    if len(items) > 2 and items[-2].is_("keyword", "subgaussian") and last.is_("group", "()"):
        subject = items[: -3 if items[-3].is_("text", "is") else -2]
        return call("subgaussian", reader.value_of(subject or items), reader.value(last.content))
    has_prose = any(item.kind in ("text", "keyword") for item in items)
    has_words = has_prose or sum(map(is_word, items)) > 1
    if has_words and reader.in_brackets:
        return reader.quoted(items, _IN_WORDS)
    if first.kind == "big" or first.is_("func", "independent", "measurable"):
        return reader.value_of(items)
    if len(items) == 1:
        return _single_event(reader, first)
    if all(
        (item.kind == "name" and item.text in ascii_uppercase) or item.is_("group", "set") for item in items
    ):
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
