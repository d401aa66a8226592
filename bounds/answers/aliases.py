"""A name that an answer brings in only in words, as "let W be this sum" does, for a part of the goal.

Any name may be chosen freely, so what is derived under a guess at its meaning is derived all the same.
"""

import re
from collections.abc import Sequence

from bounds.answers.chains import Move, graph_of
from bounds.answers.normal import ELEMENTARY
from bounds.answers.parameters import match
from bounds.answers.shapes import Relation, relations, shape
from bounds.reading.derivation.wording import listed
from bounds.reading.sources import Block, Kind
from symbolic.terms import Term, replace, subterms, var
from symbolic.terms.sorts import NUMBER

_NEUTRAL = listed("""call let be denote denotes write writing for the this that it by we i is and in
    question of goal problem left right hand side lhs quantity expression value so then""")
_NOUNS = {
    "sum": listed("""sum sums weighted series total partial cumulative running first number numbers terms with
        count successes reward"""),
    "average": listed("average sample empirical mean"),
    "product": listed("product"),
    "max_over": listed("maximum max largest"),
    "P": listed("probability tail"),
    "E": listed("expectation mean"),
}
_STOP = re.compile(r"[.,;:()\n]|\band\b")
_SAYS_MORE = re.compile(r"\s*(?:is|has|follows|satisfies)\b")
_LETTERS = re.compile(r"\\(?:mathrm|text|operatorname)|[\\{}\s]")


def aliases(moves: Sequence[Move], goal: Term, fixed: frozenset[str]) -> dict[Term, Term]:
    """Each name that stands in a side of the goal's shape, or alone at the end of a chain to its bound."""
    found: dict[Term, Term] = {}
    written = [side for move in moves for each in relations(move.relation) for side in each[1:]]
    for wanted in relations(goal):
        for own in (side for side in wanted[1:] if not side.heads <= ELEMENTARY):
            for side in dict.fromkeys(written):
                names = [part for part in dict.fromkeys(subterms(side)) if _is_new(part, fixed)]
                values = match(side, own, names, {}) if len(names) == 1 else None
                is_named = values and not values[names[0]].heads <= ELEMENTARY
                if values and is_named and (side.args or _concludes(moves, wanted, own, side)):
                    found = values | found
                found = _member_in(side, own, fixed) | found
    return {name: value for name, value in found.items() if value.free <= fixed | _index_of(name)}


def _member_in(side: Term, own: Term, fixed: frozenset[str]) -> dict[Term, Term]:
    """A new family, such as the partial sums, under a sum that has the goal's shape."""
    members = {part for part in subterms(side) if part.head == "at" and part.args[0].name not in fixed}
    if side.head != "sum" or own.head != "sum" or len(members) != 1:
        return {}
    (member,), index, blank = members, side.args[1], var("#member")
    body = replace(own.args[0], {own.args[1]: index})
    values = match(replace(side.args[0], {member: blank}), body, [blank], {})
    is_named = values and member.args[1:] == (index,) and not values[blank].heads <= {*ELEMENTARY, "at"}
    return {member: values[blank]} if values and is_named and side.args[2:] == own.args[2:] else {}


def _index_of(name: Term) -> frozenset[str]:
    return frozenset[str]().union(*[index.free for index in name.args[1:]])


def is_described_otherwise(name: Term, value: Term, blocks: Sequence[Block]) -> bool:
    """Whether a clause in which the name stands alone has a word that need not fit this value."""
    is_average = value.head in ("div", "mul") and "sum" in value.heads
    kind = "average" if is_average else value.head
    fitting = _NEUTRAL | _NOUNS.get(kind, frozenset())
    for before, block, after in zip([None, *blocks], blocks, [*blocks[1:], None], strict=False):
        if block.kind == Kind.INLINE and _LETTERS.sub("", block.text.value) == _LETTERS.sub("", str(name)):
            left, right = (
                each.text.value if each and each.kind == Kind.PROSE else "" for each in (before, after)
            )
            if _is_apposed(left, _NOUNS.get(kind, frozenset())) and _SAYS_MORE.match(right):
                continue
            clause = f"{_STOP.split(left)[-1]} {_STOP.split(right)[0]}"
            goes_on = bool(right) and not _STOP.search(right)  # into another formula
            goes_on &= not right.rstrip().endswith("the first")
            if goes_on or not fitting.issuperset(re.findall(r"[^\W\d]+", clause.lower())):
                return True
    return False


def _is_apposed(before: str, nouns: frozenset[str]) -> bool:
    """In "the sum S is chi-squared" the noun says what S is, and the rest is a claim."""
    words = before.lower().split()[-2:]
    return words[:1] == ["the"] and words[-1] in nouns


def _is_new(part: Term, fixed: frozenset[str]) -> bool:
    return part.head == "var" and part.sort == NUMBER and part.name not in fixed


def _concludes(moves: Sequence[Move], goal: Relation, own: Term, name: Term) -> bool:
    """Whether the steps lead to the goal with this name for one side."""
    graph = graph_of(
        Move(move.index, each) for move in moves for each in (move.relation, move.premise) if each
    )
    renamed = Relation(goal.head, *(name if side == own else side for side in goal[1:]))
    return shape(renamed.right) in graph.reachable(shape(renamed.left), goal.head)
