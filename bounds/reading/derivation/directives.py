"""What overrules the words before a formula: a directive, or the theorem or definition that it stands in."""

from __future__ import annotations

from collections.abc import Iterator

from bounds.reading.derivation import cues
from bounds.reading.derivation.cues import Cue
from bounds.reading.derivation.member import Member, Part
from bounds.reading.derivation.scope import STATEMENTS, Scopes
from bounds.reading.derivation.sentences import Sentence
from bounds.reading.sources.text import Place

_DIRECTIVES = ("given", "expect", "skip", "assume", "figure", "topic", "uses")

_VERDICTS = ("proved", "supported", "refuted", "suspect", "conditional", "unknown", "unread")


def _is_a_theorems_claim(member: Member, sentence: Sentence) -> bool:
    """In a theorem, a display that nothing marks as a definition is what the theorem says."""
    is_unmarked = member.cue == Cue.NONE and member.chain.signs[0].name == "eq" and not member.chain.inline
    return is_unmarked and member.part == Part.HYPOTHESIS and not cues.LASTING.search(sentence.words)


def faults_of_directives(sentence: Sentence) -> Iterator[tuple[str, Place]]:
    for block in (block for blocks in sentence.directives.values() for block in blocks):
        if block.name not in _DIRECTIVES:
            known = "given, expect, skip and assume"
            yield (f"`{block.name}` is no directive; there are {known}", block.place)
        elif block.name == "expect" and block.text.value.strip() not in _VERDICTS:
            yield (f"`expect` takes a verdict: {', '.join(_VERDICTS)}", block.place)


def overrule(sentence: Sentence, members: list[Member], scopes: Scopes, *, muted: bool) -> None:
    """Changes the parts of `members` in place. `muted` is for text that asserts nothing."""
    disputed = cues.DISPUTE.search(sentence.words) or cues.QUESTION.match(sentence.words)
    in_definition = scopes.inside("definition", "assumption") and not scopes.inside(*STATEMENTS)
    for member in members:
        names = {block.name for block in sentence.directives.get(sentence.formulas[member.index], ())}
        if names & {"expect", "assume"} and not member.chain.beside:
            member.part = Part.ASSERTION
        elif "skip" in names or ((muted or disputed) and member.part in (Part.ASSERTION, Part.REQUIREMENT)):
            member.part = Part.GOAL
        elif scopes.theorem and _is_a_theorems_claim(member, sentence):
            member.part = Part.ASSERTION
        elif in_definition and member.part == Part.ASSERTION:
            member.part = Part.HYPOTHESIS if scopes.inside("assumption") else Part.GOAL
