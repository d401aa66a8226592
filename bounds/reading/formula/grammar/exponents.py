"""How far an exponent reaches when plain text leaves out its brackets."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from math import gcd

from bounds.reading.formula.grammar import calls, experiment
from bounds.reading.formula.grammar.calls import takes
from bounds.reading.formula.grammar.reader import Reader
from bounds.reading.formula.syntax.names import MARKS, is_symbol, simple_name
from bounds.reading.formula.syntax.nodes import Cursor, Gap, Node, joined, unbraced


def complete_exponent(reader: Reader, cursor: Cursor) -> Node:
    """The next item, with all that belongs to its exponent in e^x_1, 2^N_1(T) and 2^k!."""
    node, bracket, taken = cursor.items[cursor.index], cursor.peek(1), 1
    if len(node.scripts) > 1:
        node = _with_subscript(reader, node) or _with_factorial(reader, node) or node
    if bracket and node.scripts and (called := _with_argument(reader, node, bracket)):
        node, taken = called, 2
    elif longer := _with_what_touches(reader, node, cursor.items[cursor.index + 1 :]):
        node, taken = longer
    if node is not cursor.peek():
        cursor.items = [*cursor.items[: cursor.index], node, *cursor.items[cursor.index + taken :]]
    return node


def _is_loose(reader: Reader, node: Node, script: Node) -> bool:
    """A typed power, with no brackets to say where it ends."""
    is_power = script.kind == "sup" and reader.text[script.start] in "^*" and node.kind not in ("big", "func")
    return is_power and reader.text[script.content.start] not in "{([" and script.content.kind != "op"


def _raised(node: Node, earlier: list[Node], power: Node, exponent: Node) -> Node:
    return replace(
        node, scripts=(*earlier, replace(power, children=(exponent,), end=exponent.end)), end=exponent.end
    )


def _with_what_touches(reader: Reader, node: Node, rest: Sequence[Node]) -> tuple[Node, int] | None:
    """The exponent may go on in e^-2x, e^-x^2/2 and 2^2n, and surely does in T^1/2. With the items taken."""
    if not node.scripts or not _is_loose(reader, node, power := node.scripts[0]):
        return None
    *first, last = unbraced(power.content).items
    more = list(takewhile(lambda item: item.gap == Gap.NONE and _may_join(item), rest))
    more = more[: -1 if more and more[-1].kind == "op" else None]
    if not more or any(script.kind != "sup" for script in node.scripts):
        return None
    kinds = [item.kind for item in (last, *more[:2])]
    is_a_fraction = len(node.scripts) == 1 and kinds == ["num", "op", "num"]
    if is_a_fraction and last.text == "1" and "\\" not in reader.text:
        more = more[:2]
    elif is_a_fraction and _is_a_usual_exponent(reader, node, last, more[1]):
        if reader.choose(node, more[1], "the power is divided", "the exponent is a fraction", clear=True):
            return None
        more = more[:2]
    elif "\\" in reader.text:
        return None
    elif node.is_("name", "e") or (node.kind == last.kind == "num" and more[0].kind == "name"):
        is_clear = not first and last.kind == "name" and len(node.scripts) == 1  # e^x/2
        if reader.choose(node, more[-1], "the exponent is short", "the exponent goes on", is_clear):
            return None
    else:
        return None
    last = replace(last, scripts=(*last.scripts, *node.scripts[1:]), end=node.end)
    return _raised(node, [], power, joined("run", [*first, last, *more])), 1 + len(more)


def _is_a_usual_exponent(reader: Reader, base: Node, top: Node, bottom: Node) -> bool:
    """A small fraction in lowest terms, as the 2/3 of T^2/3 is. In LaTeX only a horizon suggests one."""
    if base.kind != "name" or ("\\" in reader.text and base.text not in ("T", "n")):
        return False
    return {top.text, bottom.text} < set("1234") and gcd(int(top.text), int(bottom.text)) == 1


def _may_join(item: Node) -> bool:
    return item.kind in ("name", "num") or item.is_("op", "/")


def _with_factorial(reader: Reader, node: Node) -> Node | None:
    *earlier, power, mark = node.scripts
    if not mark.is_("post", "!") or not _is_loose(reader, node, power) or "\\" in reader.text:
        return None
    *rest, last = unbraced(power.content).items
    last = replace(last, scripts=(*last.scripts, mark), end=mark.end)
    return _raised(node, earlier, power, joined("run", [*rest, last]))


def _with_argument(reader: Reader, node: Node, bracket: Node) -> Node | None:
    *earlier, power = node.scripts
    if bracket.gap > Gap.NONE or not _is_loose(reader, node, power):
        return None
    items = unbraced(power.content).items
    name = items[-1]
    is_known = name.text in reader.scope.functions or (
        reader.scope.bandit and name.text in experiment.FUNCTIONS
    )
    is_usual = name.text in calls.USUAL_FUNCTIONS and "\\" not in reader.text
    if name.kind == "name" and (is_known or is_usual or name.script("sub")) and takes(reader, name, bracket):
        return _raised(node, earlier, power, joined("run", [*items, bracket]))
    return None


def _with_subscript(reader: Reader, node: Node) -> Node | None:
    """Plain text means e^(x_1) by e^x_1, where TeX would put both scripts on the base."""
    *earlier, power, index = node.scripts
    if (
        (power.kind, index.kind) != ("sup", "sub")
        or power.content.kind != "name"
        or node.kind in ("big", "func")
    ):
        return None
    exponent = replace(power.content, scripts=(index,), end=index.end)
    base = replace(node, scripts=tuple(earlier))
    if power.content.text in (*MARKS, "top") or node.is_("group", "[]") or node.kind == "keyword":
        return None
    is_known = simple_name(exponent) in reader.scope.names or exponent.text in reader.scope.families
    is_spelled_out = (
        len(exponent.text) > 1
        and reader.text[exponent.start].isalpha()
        and reader.text[exponent.start].isascii()
    )
    if is_symbol(base) and not (is_known or is_spelled_out or node.text == "e" or base.script("sub")):
        is_plain = "\\" not in reader.text and "{" not in reader.text and "*" in reader.text
        if not is_plain or simple_name(replace(base, scripts=(*earlier, index))) in reader.scope.names:
            return None
    return _raised(base, earlier, power, exponent)
