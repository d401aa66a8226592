"""Arguments that run backwards: "it suffices to show A, which is clear", and "A is equivalent to B"."""

from __future__ import annotations

import re
from itertools import pairwise

from bounds.reading.derivation import cues
from bounds.reading.derivation.layout import Sign
from bounds.reading.derivation.member import Member, Part
from bounds.reading.derivation.sentences import Sentence
from bounds.reading.derivation.wording import opening, words
from symbolic.terms.vocabulary import ORDERS

_HEDGE = words("if, when, whenever, provided, as long as, once, only, unless, iff")
_LEADS_TO = re.compile(rf"\s*{cues.ADVERB}(?:gives|yields|means|ensures|guarantees|leads to)\b")
_IN_THAT_CASE = opening("then, here, in this case")
_UNASSERTED = (Part.GOAL, Part.MENTION)


def read_reductions(sentence: Sentence, following: Sentence | None, members: list[Member]) -> None:
    """Changes the parts of `members` in place."""
    for first, second in pairwise(members):
        if not (first.part == Part.ASSERTION and _is_lone(first) and _is_lone(second)):
            continue
        rest = sentence.text.partition(sentence.slot(first.index))[2]
        if cues.IS_EQUIVALENT.fullmatch(between := rest.partition(sentence.slot(second.index))[0]):
            second.chain.arrow = Sign("iff", second.chain.signs[0].text)
            second.part, second.lead, second.cited = Part.ASSERTION, between, False
    for member in members:
        before, _, after = sentence.text.partition(sentence.slot(member.index))
        if not after.strip(" .") and following is not None:
            after = following.text
        is_reduced = member.part in _UNASSERTED and cues.REDUCES.search(before)
        if is_reduced and cues.VOUCHES.match(after) and not _HEDGE.search(after):
            member.part = Part.ASSERTION
        if member.part == Part.ASSERTION and _may_be_a_premise(member, sentence, after):
            member.may_be_mentioned = member.may_be_supposed = True


def _may_be_a_premise(member: Member, sentence: Sentence, after: str) -> bool:
    """As A is in "so A gives B", and in the item "A. Then B"."""
    is_a_label = sentence.opens_paragraph and sentence.text.strip(" .:") == sentence.slot(member.index)
    is_bare = member.cue in (cues.Cue.NONE, cues.Cue.ASSERT) and member.chain.inline and _is_lone(member)
    is_a_bound = member.chain.signs[0].name in ORDERS
    return is_bare and is_a_bound and bool((_IN_THAT_CASE if is_a_label else _LEADS_TO).match(after))


def _is_lone(member: Member) -> bool:
    chain = member.chain
    return len(chain.signs) == 1 and not (chain.continues or chain.beside)
