"""Hypotheses: relations, and the declarations of sorts, laws, samples, arms and policies."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace as changed
from itertools import pairwise

from bounds.reading.elaboration.raw import COUNTERS, use_of
from bounds.reading.elaboration.subscripts import split
from bounds.reading.formula.grammar import (
    adjectives,
    chance,
    experiment,
    properties,
    ranges,
    symbols,
    vectors,
)
from bounds.reading.formula.grammar.quantifiers import quantified
from bounds.reading.formula.grammar.reader import Reader
from bounds.reading.formula.grammar.scope import Scope
from bounds.reading.formula.syntax.names import is_lone, is_symbol, mentions, simple_name
from bounds.reading.formula.syntax.nodes import BRACKETS, Node, joined
from symbolic.terms import Term, call, conjuncts
from symbolic.terms.vocabulary import SHAPES

_FILLER = ("is", "are", "be", "a", "an")


_KIN = ("xyz", "ijkl", "st", "uvw", "pq", "mn")  # letters that are quantified together


def parts_of(tree: Node) -> list[Node]:
    """The hypotheses that commas, semicolons and "and" separate. A quantifier keeps what it governs."""
    return _parts(_flattened(tree))


def _parts(items: list[Node]) -> list[Node]:
    parts: list[Node] = []
    while items:
        start = items[0]
        if _opens(start) and parts and not _has_body(items) and mentions(parts[-1], _letters(start)):
            items[0] = joined("qualified", [parts.pop(), *start.children])
        elif _opens(start) and len(items) > 2:
            end = _has_body(items) or next(
                (i for i in range(2, len(items), 2) if not _is_range(items[i], start)), 2
            )
            opening = joined("list", items[: end - 1])
            if _opens(items[end]):  # one quantifier within another
                comma = changed(items[1], kind="comma", text=",")
                items[end:] = [item for part in _parts(items[end:]) for item in (comma, part)][1:]
            body = [items[end]]
            while (
                items[end + 2 :] and _uses(items[end + 2], _letters(opening)) and not _opens(items[end + 2])
            ):
                body, end = [*body, changed(items[end + 1], kind="and"), items[end + 2]], end + 2
            items[: end + 1] = [
                joined("sections", [opening, changed(items[1], kind="colon", text=":"), joined("and", body)])
            ]
        elif items[2:] and items[1].is_("colon", ":") and is_lone(start):
            items[:3] = [joined("sections", items[:3])]
            parts.append(items[0])
            items = items[2:]
        elif start.kind == "qualified" and items[2:] and _is_kin(start, items[2], items[4:5]):
            binding = _listed([*start.children[-1].listed(), items[2]])
            items[:3] = [joined("qualified", [*start.children[:-1], binding])]
        elif items[1:] and items[1].kind == "colon" and items[1].text != ";":
            return [*parts, joined("sections", items)]
        else:
            parts.append(start)
            items = items[2:]
    return parts


def _flattened(tree: Node) -> list[Node]:
    """The parts, with the signs between them."""
    if tree.kind not in ("list", "and", "sections"):
        return [tree]
    return [
        item for i, child in enumerate(tree.children) for item in ([child] if i % 2 else _flattened(child))
    ]


def _opens(node: Node) -> bool:
    return node.kind == "qualified" and node.children[0].kind == "qualifier"


def _has_body(items: list[Node]) -> int:
    """The place of what follows the colon of the quantifier that comes first, or 0."""
    for index in range(1, len(items), 2):
        if items[index].is_("colon", ":"):
            return index + 1
        if not _is_range(items[index + 1], items[0]):
            break
    return 0


def _is_range(node: Node, quantifier: Node) -> bool:
    sides = node.operands if node.kind == "chain" else [node]
    has_calls = any(len(side.items) > 1 or (side.script("sub") and side.kind != "set") for side in sides)
    is_alone = len(sides) == 1 or not any(mentions(side, _letters(quantifier)) for side in sides)
    return not has_calls and is_alone and not _opens(node)


def _letters(quantifier: Node) -> list[str]:
    bindings = [part.children[-1] if part.kind == "qualified" else part for part in quantifier.listed()]
    names = [[node.text for node in part.walk() if node.kind == "name"] for part in bindings]
    return [found[0] for found in names if found]


def _uses(node: Node, letters: list[str]) -> bool:
    """Whether a letter is a subscript or an argument there."""
    inner = [part for outer in node.walk() for part in (*outer.scripts, *[outer] * outer.is_("group", "()"))]
    return any(mentions(part, letters) for part in inner if part.kind != "sup")


def _is_kin(quantified: Node, following: Node, later: list[Node]) -> bool:
    """The y of `... for all x, y`, unlike the a of `... for all x, a, b > 0`."""
    subject = simple_name(_head(following)) or " "
    bound = _letters(quantified.children[-1])
    is_kin = any({subject[0], name[0]} <= set(kin) for kin in (*_KIN, subject[0]) for name in bound)
    is_shared = any(is_symbol(_head(part).items[0]) and len(_head(part).items) == 1 for part in later)
    is_bare = is_symbol(following) and not is_shared
    return (is_kin or is_bare) and subject not in bound and _uses(quantified.children[0], [subject])


def declared_by(parts: Sequence[Node]) -> Scope:
    """What must be known before the first hypothesis is read: arms, functions, and a variable e or pi."""
    constants, shaped = set(), set()
    for part in parts:
        items = _head(part).items
        subject = items[0]
        if any(item.is_("keyword", *SHAPES) for item in items[1:]) and not subject.scripts:
            shaped.add(simple_name(subject) or "")
        sides = part.operands if part.kind == "chain" else [subject] if items[-1].kind == "keyword" else []
        names = [side.text for side in sides if side.kind == "name" and not side.scripts]
        is_ranged = all(side.kind in ("name", "num", "group", "set") for side in sides) and len(names) == 1
        if names and (is_ranged or (sides[0].kind == "name" and part.signs[0].text in ("=", ":="))):
            constants |= {"e", "pi"} & {names[0]}
    is_bandit = any(part.items[0].is_("keyword", *experiment.KEYWORDS) for part in parts)
    return Scope(values=frozenset(constants), functions=frozenset(shaped), bandit=is_bandit)


def _head(part: Node) -> Node:
    return part.children[0] if part.kind == "chain" else part


def read_hypotheses(reader: Reader, parts: Sequence[Node]) -> list[Term]:
    found: list[Term] = []
    for part in _distributed(reader, parts):
        found += [fact for hypothesis in _read_one(reader, part) for fact in conjuncts(hypothesis)]
    return list(dict.fromkeys(found))


def _distributed(reader: Reader, parts: Sequence[Node]) -> list[Node]:
    """`a, b > 0`, `0 < p, q < 1` and `X_1, ..., X_n iid`, with one subject each."""
    result: list[Node] = []
    waiting: list[Node] = []
    for part in parts:
        if part.kind == "dots" or (is_symbol(part) and not part.is_("name", "true", "false")):
            waiting.append(part)
            continue
        subject, *rest = _head(part).items
        if waiting and (not is_symbol(subject) or (rest and rest[0].kind not in ("keyword", "func", "text"))):
            break
        subjects = [*waiting, subject]
        if any(node.kind == "dots" for node in waiting):
            subjects = [_typical_member(subject)]
        if rest and rest[-1].is_("func", "independent") and len(subjects) > 1:
            bracket = Node("group", "()", part.start, part.end, children=(_listed(subjects),))
            result.append(joined("run", [rest[-1], bracket]))
        else:
            result += [_with_subject(part, node) for node in subjects]
        waiting = []
    if waiting:
        name = reader.source(waiting[0])
        raise reader.fail(
            f"nothing is said about `{name}`", waiting[0], f"write a condition, as in `{name} > 0`"
        )
    return _with_shared_ends(result)


def _listed(nodes: Sequence[Node]) -> Node:
    return joined("list", [part for node in nodes for part in (node, changed(node, kind="comma"))][:-1])


def _typical_member(last: Node) -> Node:
    index = Node("group", "{}", last.start, last.end, children=(Node("name", "i", last.start, last.end),))
    return changed(last, scripts=(Node("sub", "_", last.start, last.end, children=(index,)),))


def _with_subject(part: Node, subject: Node) -> Node:
    head = joined("run", [subject, *_head(part).items[1:]])
    return changed(part, children=(head, *part.children[1:])) if part.kind == "chain" else head


def _with_shared_ends(parts: list[Node]) -> list[Node]:
    """`0 < p, q < 1` puts both between the ends, unless more is said of either."""
    for index, (first, second) in enumerate(pairwise(parts)):
        if not all(
            p.kind == "chain" and len(p.signs) == 1 and p.signs[0].text in ("<", "<=")
            for p in (first, second)
        ):
            continue
        (low, left), (right, high) = first.operands, second.operands
        names = [simple_name(node) or "" for node in (left, right)]
        others = parts[:index] + parts[index + 2 :]
        is_alone = not any(mentions(part, names) for part in others if part.kind == "chain")
        has_ends = low.kind == "num" and (high.kind == "num" or set(names) <= set(COUNTERS))
        if has_ends and all(names) and names[0] != names[1] and is_alone and not mentions(high, names):
            parts[index] = changed(first, children=(*first.children, second.signs[0], high))
            parts[index + 1] = changed(second, children=(low, first.signs[0], *second.children))
    return parts


def _read_one(reader: Reader, part: Node) -> list[Term]:
    items = part.items
    if items[0].is_("keyword", *experiment.KEYWORDS):
        return [experiment.read_declaration(reader, items)]
    if (
        part.kind == "qualified"
        and len(part.children) > 2
        and part.children[-2].is_("qualifier", "forall", "if")
    ):
        return _read_quantified(
            reader, part.children[-2], part.children[-1], joined("qualified", part.children[:-2])
        )
    if part.kind == "sections" and len(part.operands) == 2:
        opening, body = part.operands
        first, *more = opening.listed()
        if _opens(first) and len(first.children) == 2 and first.children[0].text == "forall":
            return _read_quantified(reader, first.children[0], _listed([first.children[1], *more]), body)
        if is_lone(opening) and body.kind == "chain" and body.signs[0].text == "->":
            return [vectors.read_signature(reader, opening, body)]
    if part.kind == "and":
        return [fact for operand in part.operands for fact in _read_one(reader, operand)]
    if part.kind == "chain":
        return _read_chain(reader, part)
    if cut := _predicate_start(items):
        return _read_predicates(reader, items[:cut], items[cut:])
    if part.kind not in ("or", "not", "implies", "qualified", "list", "sections", "group") and not (
        items[0].kind in ("big", "keyword")
        or items[0].is_("func", "independent", "measurable")
        or part.is_("name", "true", "false")
    ):
        reader.value(part)
        raise reader.fail(f"`{reader.source(part)}` is no condition", part, "compare it with something")
    return [reader.condition(part)]


def _read_quantified(reader: Reader, qualifier: Node, binding: Node, body: Node) -> list[Term]:
    if qualifier.text == "if" and not ranges.is_subscript(reader, binding, body):
        return [reader.condition(joined("qualified", [body, qualifier, binding]))]
    names = ranges.index_names(reader, binding)
    with reader.binding(*names):
        facts = [fact for read in _read_one(reader, body) for fact in conjuncts(read)]
    return [
        quantified(reader, "forall", binding, body, fact, is_given=True) if fact.free & {*names} else fact
        for fact in facts
    ]


def _predicate_start(items: Sequence[Node]) -> int | None:
    for index, item in enumerate(items[1:], 1):
        is_law = item.is_("func", "independent", *chance.LAWS) and item.text != "Exp"
        if (item.kind == "keyword" and item.text != "at") or item.is_("text", *_FILLER) or is_law:
            return index
    return None


def _read_chain(reader: Reader, chain: Node) -> list[Term]:
    first, last = chain.children[0].items, chain.children[-1].items
    if chain.signs[0].text == "~" and len(chain.signs) == 1:
        is_sample = any(item.is_("keyword", "iid") for item in (*first, *last))
        is_sample = is_sample or any("iid" in note.replace(".", "") for note in reader.notes)
        subject = [item for item in first if item.kind != "keyword"]
        law = [item for item in last if item.kind != "keyword"]
        if subject and law:
            marks = [Node("keyword", "iid", chain.start, chain.end)] * is_sample
            return _read_predicates(reader, subject, [*marks, *law])
    if cut := _predicate_start(last):
        relation = changed(chain, children=(*chain.children[:-1], joined("run", last[:cut])))
        subject = [side for side in relation.operands if is_symbol(side)][:1]
        if subject:
            return [reader.condition(relation), *_read_predicates(reader, subject, last[cut:])]
    if (cut := _predicate_start(first)) and first[-1].kind == "keyword":
        relation = changed(chain, children=(joined("run", first[:cut]), *chain.children[1:]))
        return [*_read_predicates(reader, first[:cut], first[cut:]), reader.condition(relation)]
    return [reader.condition(chain)]


def _read_predicates(reader: Reader, subject: Sequence[Node], words: Sequence[Node]) -> list[Term]:
    """`X_i iid Bernoulli(p)`, `n positive integer`, `X - mu subgaussian(1)`."""
    is_sample = any(item.is_("keyword", "iid") for item in words)
    if is_sample and len(subject) == 1 and not subject[0].scripts:
        subject = [_typical_member(subject[0])]
    is_function = any(item.is_("keyword", *SHAPES) for item in words) and len(subject) == 1
    value = symbols.read_function(reader, subject[0]) if is_function else reader.value_of(subject)
    if is_sample and (use := use_of(value)):
        value = (split(use) or use).term
    found = []
    words = [item for item in words if not (item.kind in ("text", "name") and item.text in _FILLER)]
    if len(words) > 2 and words[-2].text == "-" and words[-1].is_("keyword", "subgaussian"):
        if not (proxy := chance.variance_proxy(reader.value_of(words[:-2]))):
            cause = "this may be the variance proxy or its square root"
            raise reader.fail(cause, joined("run", words[:-2]), "write subgaussian(v), for the proxy v")
        return [call("subgaussian", value, proxy)]
    while words:
        item, *words = words
        if item.is_("keyword", "random", "event", "iid") or item.is_("func", "independent"):
            if not use_of(value):
                raise reader.fail(f"only a symbol can be declared {item.text}", joined("run", subject))
            found.append(call(item.text, value))
        elif item.is_("keyword", *properties.WORDS):
            found += properties.read_one(reader, subject, item, words)
        elif item.is_("keyword", *adjectives.WORDS):
            found.append(adjectives.said_of(value, item.text))
        elif item.is_("keyword", "subgaussian"):
            if not words or not words[0].is_("group", *BRACKETS):
                raise reader.fail("subgaussian needs its variance proxy", item, "write subgaussian(sigma^2)")
            found.append(call("subgaussian", value, reader.value(words.pop(0).content)))
        else:
            length = 1 if words and words[0].kind == "group" else 0
            found.append(
                call("distributed", value, chance.read_law(reader, joined("run", [item, *words[:length]])))
            )
            words = words[length:]
    return found
