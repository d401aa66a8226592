"""Definitions in words, such as "write x for ...", put into the form "let x := ..."."""

import re

from bounds.reading.derivation.sentences import SLOT, Sentence
from bounds.reading.derivation.wording import any_of

NAMING_ENDS = r"(?=\s*(?:[.,;:]|and\b|$))"
_NUMBER = any_of(
    "probability, mean, expectation, variance, sum, product, integral, quantity, ratio, constant"
)
_ABBREVIATIONS = [
    re.compile(naming + NAMING_ENDS, re.IGNORECASE)
    for naming in (
        rf"\b(?:writ(?:e|ing) |let )(?P<name>{SLOT}) (?:for|denote|stand for) (?P<value>{SLOT})",
        rf"\b(?:writ(?:e|ing)|let|and) (?P<name>{SLOT}) (?:for|denote|be) the {_NUMBER} (?P<value>{SLOT})",
        rf"\bdenot(?:e|ing) by (?P<name>{SLOT}) the {_NUMBER} (?P<value>{SLOT})",
        rf"\b(?:denot|abbreviat)(?:e|ing) (?P<value>{SLOT}) by (?P<name>{SLOT})",
    )
]
_NAMED_MOMENT = re.compile(
    rf"\b(?:[wW]rit(?:e|ing)|[lL]et) (?P<name>{SLOT}) (?:for|denote|be) (?:the(?=.* of)|its) "
    rf"(?P<noun>mean|expectation|variance)(?: of (?P<of>{SLOT}))?{NAMING_ENDS}"
)
_TWO_VALUES = re.compile(
    rf"\b[lL]et (?P<name>{SLOT}) (?:be(?: [a-z ]+:)?|equal|take the value) (?P<first>{SLOT}) "
    rf"with probability (?P<p>{SLOT}),? and (?P<second>{SLOT}) (?:otherwise|with probability (?P<q>{SLOT}))"
)
_BY_CASES = re.compile(
    rf"\b(?:[lL]et|[dD]efine|[sS]et|[pP]ut) (?P<first>{SLOT}) (?:if|when) (?P<test>{SLOT}),? (?:and )?"
    rf"(?P<second>{SLOT}) (?:otherwise|if not)"
)
_A_COPY = re.compile(rf"\b(?:[tT]ak|[iI]ntroduc|[dD]raw|[cC]onsider)\w* an independent copy (?P<name>{SLOT})")
LETTER = re.compile(r"\\?[A-Za-z]+(?:_\w)?")


def spell_out_names(sentence: Sentence) -> None:
    _spell_out_two_values(sentence)
    _spell_out_cases(sentence)
    sentence.text = _A_COPY.sub(r"let \g<name> be an independent copy", sentence.text)
    for found in [each for naming in _ABBREVIATIONS for each in naming.finditer(sentence.text)]:
        name, value = (sentence.chain_at(found[part]) for part in ("name", "value"))
        if LETTER.fullmatch(name.whole.value) and not value.signs:
            sentence.put(found["value"], value.wrapped(f"{name.whole.value} := "))
            sentence.text = sentence.text.replace(found[0], f"let {found['value']}")
    for found in list(_NAMED_MOMENT.finditer(sentence.text)):
        declared = re.match(rf"\W*let ({SLOT}) be [^{SLOT[1:-1]}]*$", sentence.text[: found.start()], re.I)
        name, slot = sentence.chain_at(found["name"]), found["of"] or (declared and declared[1])
        if slot and LETTER.fullmatch(name.whole.value) and not (subject := sentence.chain_at(slot)).signs:
            moment = "Var" if found["noun"] == "variance" else "E"
            sentence.put(found["name"], name.wrapped("", f" := {moment}[{subject.whole.value}]"))
            sentence.text = sentence.text.replace(found[0], f"let {found['name']}")


def _spell_out_two_values(sentence: Sentence) -> None:
    """ "Let W be a with probability p, and b otherwise" defines W by a coin."""
    for found in list(_TWO_VALUES.finditer(sentence.text)):
        name, first, chance, second = (sentence.chain_at(found[k]) for k in ("name", "first", "p", "second"))
        p, coin = chance.whole.value, rf"B_{{\mathrm{{{name.whole.value}}}}}"
        rest = sentence.chain_at(found["q"]).whole.value.replace(" ", "") if found["q"] else f"1-{p}"
        if re.fullmatch("[A-Z]", name.whole.value) and rest == f"1-{p}" and not first.signs + second.signs:
            heads, tails = (rf"\left({each.whole.value}\right)" for each in (first, second))
            sentence.put(found["name"], name.wrapped("", f" := {heads} {coin} + {tails} (1 - {coin})"))
            sentence.put(found["p"], chance.wrapped(rf"{coin} \sim \mathrm{{Bernoulli}}(", ")"))
            sentence.text = sentence.text.replace(found[0], f"let {found['p']} and let {found['name']}")


def _spell_out_cases(sentence: Sentence) -> None:
    """ "Let U = a if X > t, and U = b otherwise" is one definition."""
    for found in list(_BY_CASES.finditer(sentence.text)):
        first, test, second = (sentence.chain_at(found[part]) for part in ("first", "test", "second"))
        name, *values = [side.value.strip() for side in first.sides]
        *again, other = [side.value.strip() for side in second.sides]
        if [sign.name for sign in first.signs] == ["eq"] and again in ([], [name]) and test.signs:
            start = rf"{name} := \begin{{cases}} {values[0]} & "
            sentence.put(
                found["test"], test.wrapped(start, rf" \\ {other} & \text{{otherwise}} \end{{cases}}")
            )
            sentence.text = sentence.text.replace(found[0], f"let {found['test']}")
