"""Hypotheses: relations, and the declarations of sorts, laws, samples, arms and policies."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace as changed
from itertools import pairwise

from bounds.reading.formula import chance, conditions, experiment, functions, ranges, sorts, symbols
from bounds.reading.formula.nodes import Node, joined, outline
from bounds.reading.formula.ranges import COUNTERS
from bounds.reading.formula.reader import Reader
from bounds.reading.formula.scope import Scope
from symbolic.terms import INFINITY, Term, call, conjuncts, subterms, var

_FILLER = ("is", "are", "be", "a", "an")


def parts_of(tree: Node) -> list[Node]:
    """The hypotheses that commas, semicolons and "and" separate."""
    if tree.kind in ("list", "and") or (tree.kind == "sections" and all(s.text == ";" for s in tree.signs)):
        first = tree.children[0]
        if not (first.kind == "qualified" and first.children[0].kind == "qualifier"):
            return [part for operand in tree.operands for part in parts_of(operand)]
    return [tree]


def declared_by(parts: Sequence[Node]) -> Scope:
    """What must be known before the first hypothesis is read: samples, arms, and a variable e or pi."""
    families, constants = set(), set()
    for previous, part in zip([None, *parts], parts, strict=False):
        items = _head(part).items
        subject = items[0]
        is_sample = any(node.is_("keyword", "iid") for node in part.walk())
        is_sample |= items[-1].is_("func", "independent") and outline(subject).endswith("_i")
        if (is_sample or (previous and previous.kind == "dots")) and symbols.is_symbol(subject):
            families.add(symbols.simple_name(subject.without("sub")) or "")
        sides = part.operands if part.kind == "chain" else [subject] if items[-1].kind == "keyword" else []
        names = [side.text for side in sides if side.kind == "name" and not side.scripts]
        is_ranged = all(side.kind in ("name", "num", "group", "set") for side in sides) and len(names) == 1
        if names and (is_ranged or (sides[0].kind == "name" and part.signs[0].text in ("=", ":="))):
            constants |= {"e", "pi"} & {names[0]}
    is_bandit = any(part.items[0].is_("keyword", *experiment.KEYWORDS) for part in parts)
    return Scope(values=frozenset(constants), families=frozenset(families), bandit=is_bandit)


def _head(part: Node) -> Node:
    return part.children[0] if part.kind == "chain" else part


def read_hypotheses(reader: Reader, parts: Sequence[Node]) -> list[Term]:
    found: list[Term] = []
    for part in _distributed(reader, parts):
        found += [fact for hypothesis in _read_one(reader, part) for fact in conjuncts(hypothesis)]
    samples = {fact.args[0] for fact in found if fact.head == "iid"}
    found = [_closed(fact, reader.scope, samples) for fact in found]
    return list(dict.fromkeys([*_sorts(found, reader.scope), *found]))


def _distributed(reader: Reader, parts: Sequence[Node]) -> list[Node]:
    """`a, b > 0`, `0 < p, q < 1` and `X_1, ..., X_n iid`, with one subject each."""
    result: list[Node] = []
    waiting: list[Node] = []
    for part in parts:
        if part.kind == "dots" or (symbols.is_symbol(part) and not part.is_("name", "true", "false")):
            waiting.append(part)
            continue
        subject, *rest = _head(part).items
        if waiting and (
            not symbols.is_symbol(subject) or (rest and rest[0].kind not in ("keyword", "func", "text"))
        ):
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
    index = Node("name", "i", last.start, last.end)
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
        names = [symbols.simple_name(node) or "" for node in (left, right)]
        others = parts[:index] + parts[index + 2 :]
        is_alone = not any(symbols.mentions(part, names) for part in others if part.kind == "chain")
        has_ends = low.kind == "num" and (high.kind == "num" or set(names) <= set(COUNTERS))
        if (
            has_ends
            and all(names)
            and names[0] != names[1]
            and is_alone
            and not symbols.mentions(high, names)
        ):
            parts[index] = changed(first, children=(*first.children, second.signs[0], high))
            parts[index + 1] = changed(second, children=(low, first.signs[0], *second.children))
    return parts


def _read_one(reader: Reader, part: Node) -> list[Term]:
    items = part.items
    if items[0].is_("keyword", *experiment.KEYWORDS):
        return [experiment.read_declaration(reader, items)]
    if part.kind == "qualified" and part.children[-2].is_("qualifier", "forall", "if"):
        return _read_quantified(reader, part)
    if part.kind == "chain":
        return _read_chain(reader, part)
    if split := _predicate_start(items):
        return _read_predicates(reader, items[:split], items[split:])
    if part.kind not in ("or", "not", "implies", "qualified", "list", "sections", "group") and not (
        items[0].kind == "big" or items[0].is_("func", "independent") or part.is_("name", "true", "false")
    ):
        reader.value(part)
        raise reader.fail(f"`{reader.source(part)}` is no condition", part, "compare it with something")
    return [reader.condition(part)]


def _read_quantified(reader: Reader, part: Node) -> list[Term]:
    *body, _, binding = part.children
    names = [node.text for node in binding.walk() if node.is_("name", *COUNTERS)][:1]
    subscripts = [s for node in body for n in node.walk() for s in n.scripts if s.kind == "sub"]
    if names and any(symbols.mentions(script, names) for script in subscripts):
        with reader.binding(*names):
            facts = [
                fact for read in _read_one(reader, joined("qualified", body)) for fact in conjuncts(read)
            ]
        return [
            ranges.quantified(reader, "forall", binding, part, fact) if fact.free & {*names} else fact
            for fact in facts
        ]
    if part.children[-2].text == "if":
        return [reader.condition(part)]
    raise reader.fail("a hypothesis for all values of a real variable is not understood", binding)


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
    if split := _predicate_start(last):
        relation = changed(chain, children=(*chain.children[:-1], joined("run", last[:split])))
        subject = [side for side in relation.operands if symbols.is_symbol(side)][:1]
        if subject:
            return [reader.condition(relation), *_read_predicates(reader, subject, last[split:])]
    if (split := _predicate_start(first)) and first[-1].kind == "keyword":
        relation = changed(chain, children=(joined("run", first[:split]), *chain.children[1:]))
        return [*_read_predicates(reader, first[:split], first[split:]), reader.condition(relation)]
    return [reader.condition(chain)]


def _read_predicates(reader: Reader, subject: Sequence[Node], words: Sequence[Node]) -> list[Term]:
    """`X_i iid Bernoulli(p)`, `n positive integer`, `X - mu subgaussian(1)`."""
    is_sample = any(item.is_("keyword", "iid") for item in words)
    if is_sample and len(subject) == 1 and not subject[0].scripts:
        subject = [_typical_member(subject[0])]
    value = reader.value_of(subject)
    owner = value.args[0] if value.head == "at" else value
    if (name := symbols.simple_name(joined("run", subject))) and name in reader.scope.families:
        owner = var(name)
    found = []
    words = [item for item in words if not (item.kind in ("text", "name") and item.text in _FILLER)]
    while words:
        item, *words = words
        if item.is_("keyword", "random", "event", "iid") or item.is_("func", "independent"):
            if owner.head != "var":
                raise reader.fail(f"only a symbol can be declared {item.text}", joined("run", subject))
            found.append(call(item.text, owner))
        elif item.is_("keyword", "integer", "defined", "real"):
            found.append(call("integer" if item.text == "integer" else "defined", value))
        elif item.is_("keyword", *conditions.SIGNS_OF):
            found.append(call(conditions.SIGNS_OF[item.text], value, 0))
        elif item.is_("keyword", "subgaussian"):
            if not words or not words[0].is_("group", *functions.BRACKETS):
                raise reader.fail("subgaussian needs its variance proxy", item, "write subgaussian(sigma^2)")
            found.append(call("subgaussian", value, reader.value(words.pop(0).content)))
        else:
            length = 1 if words and words[0].kind == "group" else 0
            found.append(
                call("distributed", value, chance.read_law(reader, joined("run", [item, *words[:length]])))
            )
            words = words[length:]
    return found


def _closed(fact: Term, scope: Scope, samples: set[Term]) -> Term:
    """`0 <= X_i <= 1` speaks of every member, unless i is a variable of its own or names an arm."""
    members = [part for part in subterms(fact) if part.head == "at"] if "at" in fact.heads else []
    if scope.bandit and not any(member.args[0] in samples for member in members):
        return fact
    for name in sorted(
        {index.name for m in members for index in m.args[1:] if index.head == "var"} & fact.free
    ):
        is_sampled = any(member.args[0] in samples and var(name) in member.args[1:] for member in members)
        is_dummy = name in ("i", "j", "k", "t", "s", "a") or fact.head == "distributed"
        if is_dummy and (name not in scope.integers or (is_sampled and name == "i")):
            fact = call("forall", fact, var(name), 1, INFINITY)
    return fact


def _sorts(facts: Sequence[Term], scope: Scope) -> list[Term]:
    """What has a law is random, and so is what is defined from it."""
    names: list[str] = []
    events = scope.events.union(*[fact.free for fact in facts if fact.head == "event"])
    known = scope.randoms.union(*[fact.free for fact in facts if fact.head == "random"])
    for fact in facts:
        fact = fact.args[0] if fact.head == "forall" else fact
        subjects = fact.args if fact.head == "independent" else fact.args[:1]
        for subject in subjects if fact.head in ("distributed", "iid", "subgaussian", "independent") else ():
            symbol = subject.args[0] if subject.head == "at" else subject
            capitals = sorted(name for name in symbol.free if name[0].isupper())
            names += [symbol.name] if symbol.head == "var" else capitals[:1] * known.isdisjoint(symbol.free)
    for fact in facts:
        defines = fact.head == "eq" and fact.args[0].head == "var" and "apply" not in fact.heads
        if defines and sorts.outside(fact.args[1]) & {*known, *names}:
            names.append(fact.args[0].name)
    return [call("random", var(name)) for name in names if name not in events]
