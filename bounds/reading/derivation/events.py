"""A named event as a condition on a policy's run: "on the event G", "if G holds"."""

import re
from collections.abc import Iterable

from bounds.reading.derivation.layout import Chain, pieces
from bounds.reading.derivation.scope import Context
from bounds.reading.derivation.sentences import SLOT, Sentence, index_of
from bounds.reading.derivation.symbols import Reader
from symbolic.terms import Term

_THE_EVENT = r"(?:the (?:\w+ )?event )?"
_IF = r"if|when|whenever|(?:suppose|assume)(?: instead)?(?: that)?|and"
_FAILS = r"fails(?: to (?:hold|occur))?|does not (?:hold|occur)"
_CONDITIONS = (
    rf"\b(?P<cue>{_IF}) {_THE_EVENT}(?P<slot>{SLOT}) (?:holds|occurs|(?P<not>{_FAILS}))",
    rf"\b(?P<cue>on|under) (?P<not>the complement of )?{_THE_EVENT}(?P<slot>{SLOT})"
    rf"(?=,| we| it| the| {SLOT})",
)
_ALL = re.compile(".+", re.DOTALL)
_EVENTS = frozenset({"forall", "exists", "and", "or", "lt", "le", "gt", "ge"})


def spell_out_events(sentence: Sentence, context: Context, reader: Reader) -> None:
    """Each becomes 1{G} = 1, or 0. Elsewhere a hypothesis holds surely, and an event would not."""
    if not any(term.head == "policy" for term in context.terms):
        return
    named = named_events(context.terms)

    def spelled(found: re.Match[str]) -> str:
        old = sentence.chain_at(found["slot"])
        value = 0 if found["not"] else 1
        equation = old.whole.text.substitute(_ALL, lambda event: rf"\mathbf{{1}}\{{{event[0]}\}} = {value}")
        read = None if old.signs else reader.hypotheses(equation.value)
        if not read or not read[-1].free or not read[-1].free <= named:
            return found[0]
        sentence.chains[index_of(found["slot"])] = next(
            piece for piece in pieces(equation, inline=True) if isinstance(piece, Chain)
        )
        return f"{'if' if found['cue'].lower() in ('on', 'under') else found['cue']} {found['slot']}"

    for condition in _CONDITIONS if named else ():
        sentence.text = re.sub(condition, spelled, sentence.text, flags=re.IGNORECASE)


def named_events(hypotheses: Iterable[Term]) -> set[str]:
    equations = (h.args for h in hypotheses if h.head in ("eq", "iff"))
    return {name.name for name, value in equations if name.head == "var" and value.head in _EVENTS}
