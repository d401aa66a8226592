"""Events in words: "let A be the event that", "the number of rounds with", "if G holds"."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from bounds.reading.derivation.caveats import SUBSCRIPT, stem, stems_in
from bounds.reading.derivation.context import Context
from bounds.reading.derivation.cues import ADVERB
from bounds.reading.derivation.layout import Chain
from bounds.reading.derivation.model import Caveat, Reach
from bounds.reading.derivation.sentences import SLOT, Sentence
from bounds.reading.derivation.symbols import Reader
from bounds.reading.derivation.wording import any_of
from symbolic.terms import Term
from symbolic.terms.latex import latex

_THE_EVENT = r"(?:the (?:\w+ )?event )?"
_IF = r"if|when|whenever|(?:suppose|assume)(?: instead)?(?: that)?|and"
_FAILS = r"fails(?: to (?:hold|occur))?|does not (?:hold|occur)"
_CONDITIONS = [
    re.compile(condition, re.IGNORECASE)
    for condition in (
        rf"\b(?P<cue>{_IF}) {_THE_EVENT}(?P<slot>{SLOT}) (?:holds|occurs|(?P<not>{_FAILS}))",
        rf"\b(?P<cue>on|under) (?P<not>the complement of )?{_THE_EVENT}(?P<slot>{SLOT})"
        rf"(?=,| we| it| the| {SLOT})",
    )
]
_NAMING = re.compile(
    rf"(?:(?<=[Cc]all )|(?={SLOT} (?:be|denotes?|for|as) ))(?P<name>{SLOT}) (?:be |denotes? |for |as )?"
    r"the (?:good |bad )?(?P<noun>event|indicator|probability)"
    rf"(?: function| variable)?(?: of| for)?(?: the event)?(?: that)? (?P<slot>{SLOT})"
    r"(?=\s*(?:[.;]|$|,? and let|, (?:so|then)))"
)
_WRAPPERS = {"event": (r"\{", r"\}"), "indicator": (r"\mathbf{1}\{", r"\}"), "probability": ("P(", ")")}
_RANGES = any_of(r"""event, indicator, chance, probability, number, count, fraction, proportion
    (?:sub)?set, collection, (?:first|last|earliest) \w+""")
_RANGING = re.compile(
    rf"(?P<name>{SLOT}) (?:denotes?|indicates?|counts?(?: \w+){{1,3}}|"
    rf"(?:counts?|(?:be|is|denotes?|for|as) the (?:\w+ )?{_RANGES})"
    rf"(?:(?:(?!\b(?:let|then|so|and|we)\b)[^,;])* (?:that|of|with|which|where|when|satisfying|having))?)"
    rf"\s*(?:{SLOT} (?:and|or) )*$"
)
_AN_EVENT = re.compile(
    r"\b(?P<supposed>(?:if|when|(?:suppose|assume|given)(?: that)?|on|under|in) )?the (?:\w+ )?event:?\s*$",
    re.IGNORECASE,
)
_SET = re.compile(r"[{(\[\"“∩∪]|\\(?:big)?c[au]p|\\(?:lbrace|setminus|Omega|mathcal)|\^c")
_CONFINING = re.compile(
    rf"\b(?:{_IF}|on|under|given|in|outside|for(?: all| any| every| each)?|let) {_THE_EVENT}(?P<slot>{SLOT})",
    re.IGNORECASE,
)
_ON_AN_EVENT = re.compile(rf"\b(?:on|(?P<not>off|outside)) {_THE_EVENT}(?P<slot>{SLOT})", re.IGNORECASE)
_ONE_RELATION = re.compile(r"(?:\\left)?\\\{(?P<inside>[^:|,]+?)(?:\\right)?\\\}")
_AVERAGED = re.compile(r"(?<![A-Za-z\\])(?:[PE]|Pr|Var|Cov)|\\Pr|[ℙ𝔼]")
_OPPOSITES = {"<": r"\ge ", ">": r"\le ", r"\le": ">", r"\leq": ">", r"\ge": "<", r"\geq": "<"}
_ORDER = re.compile(r"[<>](?!=)|\\[lg]eq?(?![a-z])")
_ALL = re.compile(r".+", re.DOTALL)
_BRACED = re.compile(r"(\\left|\\[bB]ig+l?)?\\\{")
_IMPLIES = re.compile(
    rf"(?:(?P<first>{SLOT}) and (?={SLOT} (?:together )?{ADVERB}(?:imply|force)\b))?(?P<premise>{SLOT}) "
    rf"(?:together )?{ADVERB}(?:impl(?:ies|y)|forces?)(?: that)? (?P<conclusion>{SLOT})"
)
_EVENTS = frozenset({"forall", "exists", "and", "or", "lt", "le", "gt", "ge"})


def spell_out_events(sentence: Sentence, context: Context, reader: Reader) -> None:
    """Put formulas for such words, so that they are read as those are."""
    sentence.text = _NAMING.sub(lambda found: _as_a_definition(found, sentence), sentence.text)
    # Only a proof about a policy supposes an event. Elsewhere a hypothesis holds surely.
    if any(term.head == "policy" for term in context.terms) and (named := named_events(context.terms)):
        spelled = partial(_as_an_equation, sentence=sentence, reader=reader, named=named)
        for condition in _CONDITIONS:
            sentence.text = condition.sub(spelled, sentence.text)


def spell_out_outcomes(sentence: Sentence, context: Context) -> None:
    """ "On {X > a} we have" is "if X > a", in a sentence that speaks of single outcomes and of no mean."""
    if any(_AVERAGED.search(chain.whole.value) for chain in sentence.chains):
        return
    named = {h.args[0].name: h.args[1] for h in context.terms if named_events([h])}

    def as_a_condition(found: re.Match[str]) -> str:
        chain = sentence.chain_at(found["slot"])
        typed = chain.whole.value.strip()
        braced = _ONE_RELATION.fullmatch(typed)
        relation = braced["inside"] if braced else latex(named[typed]) if typed in named else ""
        if found["not"]:
            relation, count = _ORDER.subn(lambda sign: _OPPOSITES[sign[0]], relation)
            relation *= count == 1
        if not relation or chain.signs or not _ORDER.search(relation):
            return found[0]
        sentence.put(found["slot"], chain.whole.text.substitute(_ALL, lambda _: relation))
        return f"if {found['slot']}"

    sentence.text = _ON_AN_EVENT.sub(as_a_condition, sentence.text)


def spell_out_implications(sentence: Sentence) -> None:
    """In "x > 1 implies x² > 1" neither relation is said to hold."""
    for found in list(_IMPLIES.finditer(sentence.text)):
        premise, conclusion = (sentence.chain_at(found[part]) for part in ("premise", "conclusion"))
        if premise.inline and premise.signs and conclusion.signs and not (premise.continues or premise.arrow):
            premises = " and ".join(filter(None, found.group("first", "premise")))
            sentence.text = sentence.text.replace(found[0], f"if {premises} then {found['conclusion']}")


def confinements(sentence: Sentence, context: Context) -> Iterator[Caveat]:
    """After "on G" or "for x in S", a line holds only where the definition of that name says."""
    defined = {h.term.args[0].label: h.term.args[1].free for h in context.hypotheses if h.defines}
    events = named_events(context.terms)
    for found in _CONFINING.finditer(sentence.text):
        chain = sentence.chain_at(found["slot"])
        typed = chain.whole.value.strip()
        if chain.signs:
            is_member = chain.signs[0].name == "in" and chain.sides[1].value.strip() in defined
            letters = stems_in(chain.sides[0].value) if is_member else frozenset()
        elif named := stems_in(typed) & events:
            letters = frozenset(stem(name) for event in named for name in defined.get(event, ()))
        else:
            letters = stems_in(typed) if _BRACED.match(typed) else frozenset()
        if letters:
            yield Caveat(" ".join(typed.split()), Reach.TIE, letters)


def names_a_set(chain: Chain) -> bool:
    return (
        not chain.signs
        or chain.signs[0].name in ("define", "subset")
        or bool(_SET.search(chain.sides[1].value))
    )


def only_describes(sentence: Sentence, index: int) -> bool:
    """In "let N be the number of rounds with X > 1" the relation picks rounds, and is not said to hold."""
    before = sentence.text.partition(sentence.slot(index))[0][-200:]
    if event := _AN_EVENT.search(before):
        return not (event["supposed"] or names_a_set(sentence.chains[index]))
    found = _RANGING.search(before)
    name = stems_in(SUBSCRIPT.sub("", sentence.chain_at(found["name"]).whole.value)) if found else None
    return name is not None and name.isdisjoint(stems_in(sentence.chains[index].whole.value))


def _as_a_definition(found: re.Match[str], sentence: Sentence) -> str:
    name, event = sentence.chain_at(found["name"]), sentence.chain_at(found["slot"])
    if name.signs or not event.signs or not name.inline:
        return found[0]
    start, end = _WRAPPERS[found["noun"].lower()]
    sentence.put(found["slot"], event.wrapped(f"{name.whole.value} := {start}", end))
    return found["slot"]


def _as_an_equation(found: re.Match[str], sentence: Sentence, reader: Reader, named: set[str]) -> str:
    event = sentence.chain_at(found["slot"])
    equation = event.wrapped(r"\mathbf{1}\{", r"\} = 0" if found["not"] else r"\} = 1")
    read = None if event.signs else reader.hypotheses(equation.value)
    if not read or not read[-1].free or not read[-1].free <= named:
        return found[0]
    sentence.put(found["slot"], equation)
    return f"{'if' if found['cue'].lower() in ('on', 'under') else found['cue']} {found['slot']}"


def named_events(hypotheses: Iterable[Term]) -> set[str]:
    equations = (h.args for h in hypotheses if h.head in ("eq", "iff"))
    return {name.name for name, value in equations if name.head == "var" and value.head in _EVENTS}
