"""An answer has its hypotheses from the sheet, so a formula that no word marks is seldom another."""

from __future__ import annotations

import re
from collections.abc import Iterable, Set

from bounds.reading.derivation.caveats import stem
from bounds.reading.derivation.context import Context
from bounds.reading.derivation.cues import CASE, Cue, cue_of
from bounds.reading.derivation.layout import Chain
from bounds.reading.derivation.member import (
    Member,
    Part,
    definition_in,
    is_marked_as_definition,
    is_range,
)
from bounds.reading.derivation.parts import JOINS, PREPOSITIONS, symbols_put_to_use
from bounds.reading.derivation.sentences import SLOT, Sentence
from bounds.reading.derivation.symbols import Reader, defined_by, families_in, family_of, name_of
from bounds.reading.derivation.unmarked import is_general
from bounds.reading.elaboration.raw import COUNTERS
from symbolic.terms import Term, all_of
from symbolic.terms.term import OPPOSITE
from symbolic.terms.vocabulary import ORDERS, RANGE_BINDERS, RELATIONS

_CLOSING = ("P", "E", "Var", "indicator", *RANGE_BINDERS)
_EXISTS = re.compile(r"\bthere (?:is|exists)\b", re.IGNORECASE)


def read_as_an_answer(
    members: list[Member],
    sentence: Sentence,
    reader: Reader,
    context: Context,
    goal: Term,
    cases: Set[tuple[str, ...]],
) -> None:
    """Changes the parts of `members` in place. `cases` are the bounds whose opposite is written too."""
    for member in members:
        if _bound_in(member.chain) in cases and _opens_a_case(member, context):
            member.part, member.cue, member.cue_words = Part.HYPOTHESIS, Cue.SUPPOSE, "if"
        elif (
            _is_claimed(member, reader, goal)
            or _is_said_of_this_case(member, context)
            or _is_worked_out(member, context, goal)
            or _is_said_to_exist(member, sentence)
            or (member is members[-1] and _concludes(member, sentence, context))
        ):
            member.part, member.may_be_mentioned = Part.ASSERTION, True
    _take_as_defined(members, reader, context, goal)


def complementary(sentences: Iterable[Sentence]) -> set[tuple[str, ...]]:
    """Whoever writes both `a <= b` and `a > b` claims neither."""
    bounds = {bound for sentence in sentences for chain in sentence.chains if (bound := _bound_in(chain))}
    return {(sign, *sides) for sign, *sides in bounds if (OPPOSITE[sign], *sides) in bounds}


def _bound_in(chain: Chain) -> tuple[str, ...]:
    if len(chain.signs) != 1 or chain.signs[0].name not in ORDERS or chain.arrow or chain.continues:
        return ()
    return chain.signs[0].name, *["".join(side.value.split()) for side in chain.sides]


def _opens_a_case(member: Member, context: Context) -> bool:
    """No word has said so. A relation between random variables is an event, and no case."""
    random = {name for term in context.terms if term.head == "random" for name in term.free}
    is_unmarked = member.part in (Part.ASSERTION, Part.MENTION) and member.cue in (Cue.NONE, Cue.MENTION)
    is_bare = member.part == Part.CONDITION and member.cue == Cue.NONE
    return (is_unmarked or is_bare) and bool(member.terms) and all_of(member.terms).free.isdisjoint(random)


def _is_said_of_this_case(member: Member, context: Context) -> bool:
    """ "Here" brings in a letter. With a bound on known ones, it goes on from what was supposed."""
    is_known = all(stem(name) in context.stems for term in member.terms for name in term.free)
    is_a_bound = any(term.head in ORDERS and all(side.free for side in term.args) for term in member.terms)
    goes_on = member.index > 0 or len(member.chain.signs) > 1  # "Case 1. Here a <= b." opens one
    return member.cue_words == "here" and is_known and is_a_bound and goes_on


def _is_claimed(member: Member, reader: Reader, goal: Term) -> bool:
    """What an answer says of a mean, a sum or an indicator is most likely a step, whatever its words."""
    if member.cue_words in ("by hypothesis", "by assumption") and all_of(member.terms).free - goal.free:
        return True  # it puts its own letters in
    is_closed = any(not term.heads.isdisjoint(_CLOSING) for term in member.terms)
    is_closed |= member.part == Part.MENTION and member.chain.signs[0].name in ORDERS and not is_range(member)
    is_weak = member.cue == Cue.NONE or (member.cue == Cue.CONDITION and member.cue_words in PREPOSITIONS)
    is_bare = (member.is_assumed or member.part == Part.MENTION) and is_weak
    is_plain = all(term.head in RELATIONS for term in member.terms) and not definition_in(member, reader)
    return is_bare and is_closed and is_plain and not is_marked_as_definition(member.chain)


def _is_said_to_exist(member: Member, sentence: Sentence) -> bool:
    is_narrowing = member.cue_words in ("with", "such that") and not is_range(member)
    return is_narrowing and bool(_EXISTS.search(sentence.words))


def _concludes(last: Member, sentence: Sentence, context: Context) -> bool:
    """In "Divide by R: R <= 2c" the last formula is the main clause, though it has the shape of a range."""
    is_main = not cue_of(last.lead, inline=True)[1] and not JOINS.fullmatch(last.lead)
    goes_on = re.search(rf"{SLOT}|:|\bthen\b", sentence.text.partition(sentence.slot(last.index))[2])
    is_known = all(stem(name) in context.stems for term in last.terms for name in term.free)
    is_bound = all(term.head in ORDERS and all(side.free for side in term.args) for term in last.terms)
    return (
        last.part == Part.CONDITION
        and not CASE.match(sentence.text)
        and is_main
        and not goes_on
        and is_known
        and is_bound
    )


def _is_worked_out(member: Member, context: Context, goal: Term) -> bool:
    """Once g(x) is defined, `g(p) = ...` is a claim. So is a member of a family that has a meaning."""
    if not (member.is_assumed and member.cue in (Cue.NONE, Cue.ASSERT) and member.terms):
        return False
    equation = member.terms[0]
    value = equation.args[0] if equation.head == "eq" else equation
    if value.head not in ("apply", "var", "at") or not any(arg.free for arg in equation.args[1:]):
        return False
    family = family_of(name_of(value)).rstrip("'")
    defined = [h.term.args[0] for h in context.hypotheses if h.defines]
    own = [each for each in defined if family_of(name_of(each)) == family]
    if value.head == "apply":
        return any(each.head == "apply" for each in own) and value not in own
    is_member = value.head == "at" or "_" in value.name
    has_formula = any(str(each).rpartition("_")[2] in COUNTERS for each in own)
    return is_member and value not in own and (has_formula or family in families_in(goal))


def _is_a_choice(member: Member, sheet: frozenset[str]) -> bool:
    """ "At u = γ/p" and "With λ = 2/3" give the author's own letter a value, which the next lines use too."""
    lead = member.lead.strip().lower() if member.part == Part.CONDITION and member.index == 0 else ""
    symbol = defined_by(member.terms[0]) if lead in ("at", "with") and len(member.terms) == 1 else None
    if symbol is None or symbol.head != "var" or symbol.name in sheet:
        return False
    letters = member.terms[0].args[1].free
    return letters <= sheet and (bool(letters) or lead == "with")  # "At x = 0" is only a look at one point


def _take_as_defined(members: list[Member], reader: Reader, context: Context, goal: Term) -> None:
    """Nothing outside an answer can have given a meaning to a letter that it brings in."""
    used = goal.free
    parameters = {
        h.args[1].name for h in context.terms if h.head in ("every", "forall") and not families_in(h)
    }
    sheet = goal.free.union(*[h.term.free for h in context.hypotheses if not h.place])
    for member in members:
        if _is_a_choice(member, sheet):
            member.part = Part.HYPOTHESIS
        definition = definition_in(member, reader) if member.part == Part.ASSERTION else None
        if definition and is_general(symbol := definition.args[0]):
            name = name_of(symbol)
            is_new = not (context.mentions(name) or context.mentions(family_of(name)) or name in used)
            is_named = is_new and not member.chain.arrow and "'" not in name and definition.args[1].free
            # Any value of a letter that the sheet runs over is the author's to choose.
            is_one_value = all(sign.name in ORDERS for sign in member.chain.signs[1:])
            is_chosen = name in parameters and member.chain.inline and is_one_value
            if is_named or (is_chosen and not member.chain.arrow):
                member.part = Part.HYPOTHESIS
        used |= symbols_put_to_use(member, reader)
