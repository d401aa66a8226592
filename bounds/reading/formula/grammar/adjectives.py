"""Words such as `positive` and `integer`, after a value or before the letter that a quantifier binds."""

from dataclasses import replace

from bounds.reading.formula.syntax.nodes import Node
from symbolic.terms import Term, call

_SIGNS = {"positive": "gt", "negative": "lt", "nonnegative": "ge"}
WORDS = ("integer", "defined", "real", *_SIGNS)


def said_of(value: Term, adjective: str) -> Term:
    if adjective in _SIGNS:
        return call(_SIGNS[adjective], value, 0)
    return call("integer" if adjective == "integer" else "defined", value)


def leading(node: Node) -> tuple[list[str], Node]:
    """Those of `positive integer m <= n`, and the rest."""
    first = node.children[0] if node.kind == "chain" else node
    *adjectives, letter = first.items
    if not adjectives or not all(each.is_("keyword", *WORDS) for each in adjectives):
        return [], node
    rest = replace(node, children=(letter, *node.children[1:])) if node.kind == "chain" else letter
    return [each.text for each in adjectives], rest
