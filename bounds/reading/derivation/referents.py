"""Words that stand for formulas: "write x for ...", and in an answer "the left side" or "this"."""

import re
from collections.abc import Iterator

from bounds.reading.derivation.model import Caveat, Reach
from bounds.reading.derivation.sentences import SLOT, Sentence
from bounds.reading.derivation.wording import any_of
from symbolic.terms import ONE, Term, subterms
from symbolic.terms.latex import latex
from symbolic.terms.vocabulary import RELATIONS

_SIDE = r"(?P<side>[lr])(?:\.?h\.?s\b\.?|(?:eft|ight)(?:[- ]hand)? side)"
_IN_A_FORMULA = re.compile(r"(?:\\(?:text|mathrm|operatorname)\s*\{\s*([LR])HS\s*\}|\b([LR])HS\b)")
_SIGNS = {
    **dict.fromkeys(["at most", "no more than", "bounded by"], r"\le"),
    **dict.fromkeys(["at least", "no less than"], r"\ge"),
    **dict.fromkeys(["less than", "smaller than"], "<"),
    **dict.fromkeys(["more than", "greater than", "larger than"], ">"),
    **dict.fromkeys(["equal to", "equals", "simplifies to"], "="),
    "": "",
}
_WHOLE = r"(?! ?(?:times|plus|minus|over|divided|squared|more|less)\b)"
_NOUNS = "sum|product|expectation|variance|probability|divergence|total|each term"
_COMPARED = re.compile(
    rf"\b(?<!of )(?<!of the )(?:(?:the )?{_SIDE}"
    rf"|(?:the |its |so |hence |thus |and |(?<=[:,] )|^)(?:whole |entire )?(?P<noun>{_NOUNS})"
    r"(?: we want| in question)?"
    r"|(?P<last>this|that|which|the last (?:line|expression)))"
    rf"(?: is)?(?: then| thus| therefore| in turn)? ?(?P<sign>{'|'.join(_SIGNS)}) ?(?P<slot>{SLOT})" + _WHOLE,
    re.IGNORECASE,
)
_FUNCTIONS = {
    **dict.fromkeys(["mean", "expectation", "expected value"], r"E\left[{}\right]"),
    "variance": r"\mathrm{{Var}}\left({}\right)",
    "logarithm": r"\log\left({}\right)",
    "square root": r"\sqrt{{{}}}",
    "probability": r"P\left({}\right)",
}
_VALUED = re.compile(
    rf"\b(?<!of )the (?P<noun>{'|'.join(_FUNCTIONS)}) (?:of|that) (?P<of>{SLOT}) (?:is|(?=equals))"
    rf"(?: then| thus| therefore| just| exactly)? ?(?P<sign>{'|'.join(_SIGNS)}) ?(?P<slot>{SLOT}){_WHOLE}",
    re.IGNORECASE,
)
_STATED = re.compile(
    r"(?:^\W*|[,:;] |\b(?:so|but|that|then|hence|thus|therefore|because|since|here|now|also) "
    rf"|(?<!{SLOT} )\band )"
    rf"(?P<clause>(?P<of>{SLOT}) is (?P<sign>{'|'.join(filter(None, _SIGNS))}) (?P<slot>{SLOT})){_WHOLE}",
    re.IGNORECASE,
)
_BOUNDED = re.compile(rf"\bbounds? (the probability) by (?={SLOT})")
_HEADS = {
    **dict.fromkeys(["average", "sample mean"], "average"),
    "maximum": "max_over",
    "max": "max_over",
    **dict.fromkeys(["sum", "total"], "sum"),
    "product": "product",
    "integral": "integral",
    "probability": "P",
    "expectation": "E",
    "variance": "Var",
    "divergence": "kl",
}
_PART = rf"the (?:{_SIDE}|(?P<noun>{'|'.join(_HEADS)}))"
_NAMINGS = [
    re.compile(naming + r"(?=\s*(?:[.,;:]|and\b|$))", re.IGNORECASE)
    for naming in (
        rf"^\W*(?P<slot>{SLOT}) (?::?= |is )?{_PART}",
        rf"\b(?:call|denote) {_PART}(?: by)? (?P<slot>{SLOT})",
        rf"\b(?:let|write|and) (?P<slot>{SLOT}) (?:be|denote|for) {_PART}",
    )
]
_NUMBER = any_of(
    "probability, mean, expectation, variance, sum, product, integral, quantity, ratio, constant"
)
_ABBREVIATIONS = [
    re.compile(naming + r"(?=\s*(?:[.,;:]|and\b|$))", re.IGNORECASE)
    for naming in (
        rf"\b(?:writ(?:e|ing) |let )(?P<name>{SLOT}) (?:for|denote|stand for) (?P<value>{SLOT})",
        rf"\b(?:writ(?:e|ing)|let|and) (?P<name>{SLOT}) (?:for|denote|be) the {_NUMBER} (?P<value>{SLOT})",
        rf"\b(?:denot|abbreviat)(?:e|ing) (?P<value>{SLOT}) by (?P<name>{SLOT})",
    )
]
_NAMED_MOMENT = re.compile(
    rf"\b(?:[wW]rit(?:e|ing)|[lL]et) (?P<name>{SLOT}) (?:for|denote|be) (?:the(?=.* of)|its) "
    rf"(?P<noun>mean|expectation|variance)(?: of (?P<of>{SLOT}))?(?=\s*(?:[.,;:]|and\b|$))"
)
_TWO_VALUES = re.compile(
    rf"\b[lL]et (?P<name>{SLOT}) (?:be(?: [a-z ]+:)?|equal|take the value) (?P<first>{SLOT}) "
    rf"with probability (?P<p>{SLOT}),? and (?P<second>{SLOT}) (?:otherwise|with probability (?P<q>{SLOT}))"
)
_A_COPY = re.compile(rf"\b(?:[tT]ak|[iI]ntroduc|[dD]raw|[cC]onsider)\w* an independent copy (?P<name>{SLOT})")
_A_REASON = re.compile(r"^\W*(?:since|because|as|at|with|for|(?:by|using)(?: \w+){0,3}) $", re.IGNORECASE)
_LETTER = re.compile(r"\\?[A-Za-z]+(?:_\w)?")
_GUESS = Caveat("a side that is not written out", Reach.SIGN)


def spell_out_names(sentence: Sentence) -> None:
    sentence.text = _A_COPY.sub(r"let \g<name> be an independent copy", sentence.text)
    for found in [each for naming in _ABBREVIATIONS for each in naming.finditer(sentence.text)]:
        name, value = (sentence.chain_at(found[part]) for part in ("name", "value"))
        if _LETTER.fullmatch(name.whole.value) and not value.signs:
            sentence.put(found["value"], value.wrapped(f"{name.whole.value} := "))
            sentence.text = sentence.text.replace(found[0], f"let {found['value']}")
    for found in list(_NAMED_MOMENT.finditer(sentence.text)):
        declared = re.match(rf"\W*let ({SLOT}) be [^{SLOT[1:-1]}]*$", sentence.text[: found.start()], re.I)
        name, slot = sentence.chain_at(found["name"]), found["of"] or (declared and declared[1])
        if slot and _LETTER.fullmatch(name.whole.value) and not (subject := sentence.chain_at(slot)).signs:
            moment = "Var" if found["noun"] == "variance" else "E"
            sentence.put(found["name"], name.wrapped("", f" := {moment}[{subject.whole.value}]"))
            sentence.text = sentence.text.replace(found[0], f"let {found['name']}")


def spell_out_two_values(sentence: Sentence) -> None:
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


def spell_out_referents(sentence: Sentence, goal: Term, shown: str) -> Iterator[Caveat]:
    """Puts formulas for them. They may be parts of another line, so no step with one is a mistake.

    `shown` is the side on which the last display or assertion ended.
    """
    if goal.head not in RELATIONS:
        return
    for index, chain in enumerate(sentence.chains):
        if chain.signs and _IN_A_FORMULA.search(chain.whole.value):
            spelled = chain.whole.text.substitute(_IN_A_FORMULA, lambda at: _side(at[1] or at[2], goal))
            sentence.put(sentence.slot(index), spelled)
            yield _GUESS
    for found in list(_VALUED.finditer(sentence.text)):
        inner, value = (sentence.chain_at(found[part]) for part in ("of", "slot"))
        if bool(inner.signs) == (found["noun"].lower() == "probability") and not value.continues:
            left = _FUNCTIONS[found["noun"].lower()].format(inner.whole.value)
            sentence.put(found["slot"], value.wrapped(f"{left} {_SIGNS[found['sign'].lower()] or '='} "))
            sentence.text = sentence.text.replace(found[0], found["slot"])
            yield _GUESS
    for found in list(_STATED.finditer(sentence.text)):
        side, value = (sentence.chain_at(found[part]) for part in ("of", "slot"))
        is_an_event = re.search(r"\b(?:event|chance|probability)\b", sentence.text[: found.start("of")])
        if not (side.signs or value.signs or is_an_event or _LETTER.fullmatch(side.whole.value)):
            sentence.put(found["slot"], value.wrapped(f"{side.whole.value} {_SIGNS[found['sign'].lower()]} "))
            sentence.text = sentence.text.replace(found["clause"], found["slot"])
            yield _GUESS
    sentence.text = _BOUNDED.sub(r"gives that \1 is at most ", sentence.text)
    for found in list(_COMPARED.finditer(sentence.text)):
        chain, sign = sentence.chain_at(found["slot"]), _SIGNS[found["sign"].lower()]
        if bool(sign) != chain.continues and (subject := _subject(found, sentence, goal, shown)):
            sentence.put(found["slot"], chain.wrapped(f"{subject} {sign} "))
            sentence.text = sentence.text.replace(found[0], f"so {found['slot']}")
            yield _GUESS
    for found in [each for naming in _NAMINGS for each in naming.finditer(sentence.text)]:
        name = sentence.chain_at(found["slot"])
        parts = set(map(latex, _parts(goal, _HEADS.get((found["noun"] or "").lower(), ""))))
        parts = {_side(found["side"], goal)} if found["side"] else parts
        if len(parts) == 1 and not name.signs:
            sentence.put(found["slot"], name.wrapped("", f" := {parts.pop()}"))
            sentence.text = sentence.text.replace(found[0], f"let {found['slot']}")


def _subject(compared: re.Match[str], sentence: Sentence, goal: Term, shown: str) -> str:
    """Empty if nothing fits the words. A bound is worked on from its right side."""
    before = sentence.text[: compared.start()]
    if noun := (compared["noun"] or "").lower():
        left = goal.args[0]
        term = left.args[0] if left.head == "sum" else None
        if term and (noun == "each term" or _HEADS.get(noun) == term.head != "sum"):
            return latex(term)
        return latex(left) * (left.head == _HEADS.get(noun))
    if not compared["last"]:
        return shown if shown and compared["side"].lower() == "r" else _side(compared["side"], goal)
    last = re.search(rf"({SLOT})[^{SLOT[1:-1]}]*$", before)
    if not last or not compared["sign"]:
        return shown * bool(compared["sign"])
    chain, between = sentence.chain_at(last[1]), before[last.end(1) :]
    if chain.inline and _A_REASON.search(before[: last.start()]):
        return shown
    is_adjacent = not between.replace("and", "").strip(" ,")
    is_meant = is_adjacent or (not chain.inline and compared["last"].lower() != "which")
    return chain.sides[-1].value * is_meant


def _parts(goal: Term, head: str) -> Iterator[Term]:
    if head != "average":
        return (part for part in subterms(goal) if part.head == head)
    return (whole / whole.args[3] for whole in _parts(goal, "sum") if whole.args[2] == ONE)


def _side(initial: str, goal: Term) -> str:
    side = goal.args[initial.lower() == "r"]
    return rf"\left({latex(side)}\right)" if side.head in ("add", "neg") else latex(side)
