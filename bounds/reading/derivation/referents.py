"""Words that stand for formulas in an answer: "the left side", "this", "the mean of X is at most"."""

import re
from collections.abc import Iterator, Sequence

from bounds.reading.derivation.layout import Chain
from bounds.reading.derivation.model import Caveat, Reach
from bounds.reading.derivation.namings import LETTER, NAMING_ENDS
from bounds.reading.derivation.sentences import SLOT, Sentence
from symbolic.terms import ONE, Term, call, subterms, var
from symbolic.terms.latex import latex
from symbolic.terms.vocabulary import RELATIONS

_SIDE = r"(?P<side>[lr])(?:\.?h\.?s\b\.?|(?:eft|ight)(?:[- ]hand)? side)"
_IN_A_FORMULA = re.compile(r"(?:\\(?:text|mathrm|operatorname)\s*\{\s*([LR])HS\s*\}|\b([LR])HS\b)")
_BARE_NAME = re.compile(
    r"^\s*(?:\\(?:text|mathrm|operatorname)\s*\{)?(?P<head>sum|kl|KL)\}?(?=\s*(?:[<>=≤≥]|\\[lg]eq?\b))"
)
_SIGNS = {
    **dict.fromkeys(["at most", "no more than", "bounded by"], r"\le"),
    **dict.fromkeys(["at least", "no less than"], r"\ge"),
    **dict.fromkeys(["less than", "smaller than"], "<"),
    **dict.fromkeys(["more than", "greater than", "larger than"], ">"),
    **dict.fromkeys(["equal to", "equals", "simplifies to"], "="),
    "": "",
}
_WHOLE = r"(?! ?(?:times|plus|minus|over|divided|squared|more|less)\b)"
_NO_OPERAND = "".join(
    f"(?<!{word} )(?<!{word} the )" for word in ("of", "minus", "plus", "times", "over", "by")
)
_NOUNS = "sum|product|expectation|variance|probability|divergence|total|each term|every term"
_COMPARED = re.compile(
    rf"\b{_NO_OPERAND}(?:(?:the )?{_SIDE}"
    rf"|(?:the |its |so |hence |thus |and |(?<=[:,] )|^)(?:whole |entire )?(?P<noun>{_NOUNS})"
    r"(?: we want| in question)?"
    r"|(?P<last>this|that|which|the last (?:line|expression|integral|sum|bound)))"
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
    rf"|(?<!{SLOT} )\band )(?:the (?:\w*factor|term|fraction|constant|quantity|ratio|exponent) )?"
    rf"(?P<clause>(?P<of>{SLOT}) is (?P<sign>{'|'.join(filter(None, _SIGNS))}) (?P<slot>{SLOT})){_WHOLE}",
    re.IGNORECASE,
)
_PLACES = {"first": 0, "second": 1, "third": 2}
_A_TERM = re.compile(
    rf"\b{_NO_OPERAND}the (?P<place>{'|'.join(_PLACES)})(?: term| summand| integral| one)?(?: is)?"
    rf"(?: then| thus| therefore)? (?P<sign>{'|'.join(filter(None, _SIGNS))}) (?P<slot>{SLOT}){_WHOLE}",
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
    re.compile(naming + NAMING_ENDS, re.IGNORECASE)
    for naming in (
        rf"^\W*(?P<slot>{SLOT}) (?::?= |is )?{_PART}",
        rf"\b(?:call|denote) {_PART}(?: by)? (?P<slot>{SLOT})",
        rf"\b(?:let|write|and) (?P<slot>{SLOT}) (?:be|denote|for) {_PART}",
    )
]
_PARTIAL_SUMS = re.compile(
    rf"\b(?:let|write) (?P<slot>{SLOT}) (?:be|denote|for) the "
    rf"(?:partial sums?|sum of the first {SLOT} \w+){NAMING_ENDS}"
    rf"|\bthe partial sums (?P<after>{SLOT}){NAMING_ENDS}",
    re.IGNORECASE,
)
_TERMS = [
    re.compile(naming + NAMING_ENDS, re.IGNORECASE)
    for term in [rf"the (?:{SLOT}\W?th |general |\w-th )?(?:term|summand)s?(?: of the sum)?"]
    for naming in (
        rf"\b(?:call|denote) {term}(?: by)? (?P<slot>{SLOT})",
        rf"\b(?:let|write|and|denote by) (?P<slot>{SLOT}) (?:be |denote |for )?{term}",
    )
]
_A_REASON = re.compile(
    r"(?:^\W*|\band )(?:since|because|as|at|with|for|(?:by|using)(?: \w+){0,3}) $", re.IGNORECASE
)
_ENDS_ON_A_VALUE = re.compile(rf"\b(?:is|equals?|becomes|[Cc]onsider) {SLOT}\W*$")
_GUESS = Caveat("a side that is not written out", Reach.SIGN)


def spell_out_referents(
    sentence: Sentence, goal: Term, shown: str, terms: Sequence[Term]
) -> Iterator[Caveat]:
    """Puts formulas for them. They may be parts of another line, so no step with one is a mistake.

    `shown` is the side on which the last display or assertion ended, and `terms` are the summands of the
    last display.
    """
    if goal.head not in RELATIONS:
        return
    for index, chain in enumerate(sentence.chains):
        if chain.signs and _IN_A_FORMULA.search(chain.whole.value):
            spelled = chain.whole.text.substitute(_IN_A_FORMULA, lambda at: _side(at[1] or at[2], goal))
            sentence.put(sentence.slot(index), spelled)
            yield _GUESS
        elif (bare := _BARE_NAME.match(chain.whole.value)) and bare["head"].lower() == goal.args[0].head:
            sentence.put(
                sentence.slot(index), chain.whole.text.substitute(_BARE_NAME, lambda _: _side("l", goal))
            )
            yield _GUESS
    _spell_out_partial_sums(sentence, goal)
    for found in list(_VALUED.finditer(sentence.text)):
        inner, value = (sentence.chain_at(found[part]) for part in ("of", "slot"))
        if bool(inner.signs) == (found["noun"].lower() == "probability") and not value.continues:
            left = _FUNCTIONS[found["noun"].lower()].format(inner.whole.value)
            sentence.put(found["slot"], value.wrapped(f"{left} {_SIGNS[found['sign'].lower()] or '='} "))
            sentence.text = sentence.text.replace(found[0], found["slot"])
            yield _GUESS
    for found in list(_A_TERM.finditer(sentence.text)):
        value, place = sentence.chain_at(found["slot"]), _PLACES[found["place"].lower()]
        if len(terms) > max(1, place) and not value.continues:
            sentence.put(
                found["slot"], value.wrapped(f"{latex(terms[place])} {_SIGNS[found['sign'].lower()]} ")
            )
            sentence.text = sentence.text.replace(found[0], f"so {found['slot']}")
            yield _GUESS
    for found in list(_STATED.finditer(sentence.text)):
        side, value = (sentence.chain_at(found[part]) for part in ("of", "slot"))
        is_an_event = re.search(r"\b(?:event|chance|probability)\b", sentence.text[: found.start("of")])
        if not (side.signs or value.signs or is_an_event or LETTER.fullmatch(side.whole.value)):
            sentence.put(found["slot"], value.wrapped(f"{side.whole.value} {_SIGNS[found['sign'].lower()]} "))
            sentence.text = sentence.text.replace(found["clause"], found["slot"])
            yield _GUESS
    sentence.text = _BOUNDED.sub(r"gives that \1 is at most ", sentence.text)
    position = 0
    while compared := _COMPARED.search(sentence.text, position):
        position = compared.start() + 1
        chain, sign = sentence.chain_at(compared["slot"]), _SIGNS[compared["sign"].lower()]
        if bool(sign) != chain.continues and (subject := _subject(compared, sentence, goal, shown)):
            sentence.put(compared["slot"], chain.wrapped(f"{subject} {sign} "))
            sentence.text = sentence.text.replace(compared[0], f"so {compared['slot']}")
            yield _GUESS
    namings = [each for naming in _NAMINGS for each in naming.finditer(sentence.text)]
    if shown and sum(bool(each["side"]) for each in namings) > 1:
        return  # both sides of the last line, or of the goal
    for found in namings:
        name = sentence.chain_at(found["slot"])
        parts = set(map(latex, _parts(goal, _HEADS.get((found["noun"] or "").lower(), ""))))
        if found["side"]:
            parts = {shown if shown and found["side"].lower() == "r" else _side(found["side"], goal)}
        if len(parts) == 1 and not name.signs:
            sentence.put(found["slot"], name.wrapped("", f" := {parts.pop()}"))
            sentence.text = sentence.text.replace(found[0], f"let {found['slot']}")


def final_expression(sentence: Sentence) -> Chain | None:
    """The formula with no relation that it displays last, or ends with after "is"."""
    last = sentence.chains[-1]
    is_a_result = not (last.inline or last.beside) or _ENDS_ON_A_VALUE.search(sentence.text)
    return last if is_a_result and not last.signs else None


def _spell_out_partial_sums(sentence: Sentence, goal: Term) -> None:
    """They are those of the goal's only sum."""
    found, sums = _PARTIAL_SUMS.search(sentence.text), set(_parts(goal, "sum"))
    if not found or len(sums) != 1:
        return
    slot, (body, index, low, _) = found["slot"] or found["after"], sums.pop().args
    name = re.fullmatch(r"[A-Z]_\{?([a-z])\}?", sentence.chain_at(slot).whole.value.strip())
    if name and name[1] not in body.free:
        value = latex(call("sum", body, index, low, var(name[1])))
        sentence.put(slot, sentence.chain_at(slot).wrapped("", f" := {value}"))
        sentence.text = sentence.text.replace(found[0], f"let {slot}")


def spell_out_terms(sentence: Sentence, goal: Term) -> None:
    """Until the answer writes a sum of its own, they are those of the sum that is a side of the goal."""
    sums = [side for side in goal.args if side.head == "sum"]
    for found in [each for naming in _TERMS for each in naming.finditer(sentence.text) if len(sums) == 1]:
        (body, index, *_), name = sums[0].args, sentence.chain_at(found["slot"])
        if re.fullmatch(rf"\\?[A-Za-z]+_\{{?{index}\}}?", name.whole.value.strip()):
            sentence.put(found["slot"], name.wrapped("", f" := {latex(body)}"))
            sentence.text = sentence.text.replace(found[0], f"let {found['slot']}")


def _subject(compared: re.Match[str], sentence: Sentence, goal: Term, shown: str) -> str:
    """Empty if nothing fits the words. A bound is worked on from its right side."""
    before = sentence.text[: compared.start()]
    if noun := (compared["noun"] or "").lower():
        left = goal.args[0]
        term = left.args[0] if left.head == "sum" else None
        if term and (noun.endswith(" term") or _HEADS.get(noun) == term.head != "sum"):
            return latex(term)
        return latex(left) * (left.head == _HEADS.get(noun))
    if not compared["last"]:
        own = [chain for chain in map(sentence.chain_at, re.findall(SLOT, before)) if chain.signs]
        if own and (";" in before or not own[-1].inline) and compared["side"].lower() == "r":
            return own[-1].sides[-1].value
        return shown if shown and compared["side"].lower() == "r" else _side(compared["side"], goal)
    last = re.search(rf"({SLOT})[^{SLOT[1:-1]}]*$", before)
    if not last or not compared["sign"]:  # "which" would then stand for a noun
        return shown * (
            bool(compared["sign"]) and not (compared["last"].lower() == "which" and before.strip())
        )
    chain, between = sentence.chain_at(last[1]), before[last.end(1) :]
    if chain.inline and _A_REASON.search(before[: last.start()]):
        earlier = map(sentence.chain_at, re.findall(SLOT, before[: last.start()]))
        return [shown, *[each.sides[-1].value for each in earlier if each.signs]][-1]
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
