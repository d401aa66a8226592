"""The language of bandits: `arms` and `policy`, and the quantities that they define."""

from __future__ import annotations

from collections.abc import Sequence
from difflib import get_close_matches

from bounds.reading.elaboration.raw import unsorted
from bounds.reading.formula.grammar.reader import Reader
from bounds.reading.formula.syntax.nodes import Node, joined, outline, unbraced
from symbolic.terms import Term, call, word

KEYWORDS = ("arms", "alternative", "policy")
_REGRET = ("R", "Rbar", "Regret", "regret", "Reg")
FUNCTIONS = (*_REGRET, "R'", "N", "reward")
_ARMS = ("gaussian", "bernoulli", "poisson", "subgaussian", "constant", "rademacher")
# Each policy, with the name of its parameter.
_POLICIES = {
    "ucb": "delta", "index": "index", "greedy": None, "epsilon_greedy": "epsilon", "uniform": None,
    "round_robin": None, "explore_then_commit": "m", "thompson": None, "kl_ucb": "level", "sequential": "u",
    "any": None, "exp3": "eta", "always": "arm",
}  # fmt: skip
_OTHER_NAMES = {"normal": "gaussian", "etc": "explore_then_commit", "eps_greedy": "epsilon_greedy"}
_OTHER_NAMES |= {"thompson_sampling": "thompson", "sub_gaussian": "subgaussian"}


def read_declaration(reader: Reader, items: Sequence[Node]) -> Term:
    head = items[0].text
    known = tuple(_POLICIES) if head == "policy" else _ARMS
    place = items[min(1, len(items) - 1)]
    name = place.text.lower().replace("-", "_")
    name = _OTHER_NAMES.get(name) or {one.replace("_", ""): one for one in known}.get(name, name)
    if name not in known:
        close = get_close_matches(name, known, 1)
        hint = f"did you mean `{close[0]}`?" if close else f"choose from {', '.join(known)}"
        raise reader.fail(f"unknown {'policy' if head == 'policy' else 'family of arms'}", place, hint)
    if len(items) > 3 or (len(items) == 3 and not items[2].is_("group", "()", "[]")):
        raise reader.fail("a comma is missing here", items[-1])
    arguments = unbraced(items[2].content).listed() if len(items) == 3 else ()
    if head != "policy":
        return call(head, word(name), *map(reader.value, arguments))
    parameter = _POLICIES[name]
    if len(arguments) != (parameter is not None) and (arguments or name not in ("kl_ucb", "exp3")):
        hint = f"write `policy {name}({parameter})`" if parameter else f"write `policy {name}`"
        raise reader.fail(
            f"`{name}` takes {'one parameter' if parameter else 'no parameter'}", items[-1], hint
        )
    return call(head, word(name), *[_parameter(reader, name, argument) for argument in arguments])


def _parameter(reader: Reader, policy: str, argument: Node) -> Term:
    """With its name, as in ucb(delta = 1/T^2), the claim may use it too."""
    if argument.kind != "chain" or argument.signs[0].text != "=":
        return reader.value(argument)
    label, value = argument.children[0], reader.value(joined("chain", argument.children[2:]))
    if outline(label) == _POLICIES[policy] and policy in ("ucb", "epsilon_greedy", "explore_then_commit"):
        return call("eq", unsorted(outline(label)), value)
    if policy == "ucb":
        raise reader.fail("the parameter of `ucb` is `delta`", label)
    return value


def quantity(reader: Reader, stem: str, indices: Sequence[Node], arguments: tuple[Term, ...]) -> Term | None:
    """What a symbol means once `arms` or `policy` is given, if it means something of its own."""
    count = len(indices), len(arguments)
    if stem in ("tau", "error") and count == (0, 0) and stem not in reader.bound:
        return call(stem)
    if stem == "mustar" and count == (0, 0):
        return unsorted("mu_star")
    if stem in (*_REGRET, "reward") and sum(count) == 1:
        return call("reward" if stem == "reward" else "regret", *arguments, *map(reader.value, indices))
    if stem == "R'" and sum(count) == 1:
        return call("primed", call("regret", *arguments, *map(reader.value, indices)))
    if stem in ("N", "T") and (count == (1, 1) or (count == (2, 0) and stem == "N")):
        return call("pulls", *map(reader.value, indices), *arguments)
    return None


def divergence(reader: Reader, head: Node, content: Node) -> Term | None:
    """KL_history(T), KL_arm(a) and KL(nu_a, nu'_a), between the two bandits."""
    label = outline(head.script("sub") or head)
    if label in ("arm", "history"):
        return call(f"KL_{label}", reader.value(content))
    sides = [side for side in content.operands if side.is_("name", "nu") and side.script("sub")]
    if len(sides) == 2 and outline(sides[0]) == outline(sides[1]).replace("'", "") != outline(sides[1]):
        return call("KL_arm", reader.value(sides[0].script("sub") or content))
    return None
