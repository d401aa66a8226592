"""A writer's definition of a name that has a meaning without one, such as Γ, Φ, erf or kl."""

from __future__ import annotations

from bounds.reading.formula.grammar import orders
from bounds.reading.formula.syntax.names import is_lone, simple_name
from bounds.reading.formula.syntax.nodes import Node

_LETTERS = frozenset(["Gamma", "gamma", "Phi", "Phibar", "phi", "C", "E"])
_WORDS = frozenset(["erf", "erfc", "kl", "logit", "sigmoid", "sign", "round", "trunc"])
# `tanh(x) = x/2` is an equation for x, so only `:=` defines one of these.
ELEMENTARY = frozenset(
    "exp abs floor ceil sin cos tan cot sec csc sinh cosh tanh coth sech csch".split()  # noqa: SIM905
)
OWNABLE_WORDS = _WORDS | ELEMENTARY
# Each is one token with several spellings or uses, which a definition could not be kept apart from.
FIXED_WORDS = frozenset(
    ["log", "log2", "log10", "sqrt", "max", "min", "binomial", "factorial", *orders.NAMES]
)


def called(side: Node) -> tuple[str, list[str]] | None:
    """The known name and the letters in `name(x, y)`."""
    if len(side.items) != 2:
        return None
    head, bracket = side.items
    if head.scripts or bracket.scripts or not bracket.is_("group", "()"):
        return None
    name = _name(head)
    letters = [simple_name(part) or "" for part in bracket.content.listed() if is_lone(part)]
    are_variables = len(set(letters) - {"", "e", "pi"}) == len(bracket.content.listed())
    if name == "E" and any(letter[:1].isupper() for letter in letters):
        return None  # the mean of a random variable
    return (name, letters) if are_variables and name in _LETTERS | OWNABLE_WORDS | FIXED_WORDS else None


def defined_in(part: Node) -> str | None:
    """`Φ(z) = 1 - δ` is a condition on z, and `Γ(x + 1) = x Γ(x)` a fact, but `Γ(x) = -x` is a definition."""
    if (
        part.kind != "chain"
        or part.signs[0].text not in ("=", ":=")
        or not (call := called(part.operands[0]))
    ):
        return None
    name, letters = call
    mentioned = {_name(node) for node in part.operands[1].walk()}
    if part.signs[0].text == ":=":
        return name if name not in mentioned | FIXED_WORDS else None
    is_formula = mentioned.issuperset(letters) and name not in mentioned
    return name if is_formula and name in _LETTERS | _WORDS else None


def _name(node: Node) -> str:
    return node.text if node.kind == "func" else simple_name(node) or node.text
