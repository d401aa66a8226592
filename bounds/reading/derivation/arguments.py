"""The letter that analysis leaves out: the x of `g' >= 0`, and of "on [0, 1]"."""

import re
from collections.abc import Iterator

from bounds.reading.derivation.caveats import stems_in
from bounds.reading.derivation.context import Context
from bounds.reading.derivation.layout import Chain
from bounds.reading.derivation.model import Caveat, Reach
from bounds.reading.derivation.sentences import SLOT, Sentence
from bounds.reading.derivation.symbols import Reader, name_of
from bounds.reading.sources.text import Text
from symbolic.terms import Term, all_of, subterms
from symbolic.terms.latex import latex
from symbolic.terms.vocabulary import ORDERS

_ON = rf"(?P<on>[oO]n(?: all of| the (?:whole )?interval)?) (?P<interval>{SLOT})"
_INTERVALS = [
    re.compile(rf"(?P<claim>{SLOT}) (?:holds |everywhere )?{_ON}"),
    re.compile(rf"(?:^|[,;] |\b(?:and|but|so|then) ){_ON},? (?:[a-z]+ ){{0,3}}(?P<claim>{SLOT})"),
]
_INTERVAL = re.compile(r"\s*(?:\\left)?[\[(][^,]+,[^,]+[\])]\s*")
_BARE = re.compile(r"(?<![\w\\])(?P<name>\\?[A-Za-z]+)'*(?![\w'])")
_GUESS = Caveat("a function with no argument", Reach.SIGN)


def spell_out_arguments(sentence: Sentence, context: Context, reader: Reader) -> Iterator[Caveat]:
    """Where a bare function is compared is not said, so such a step is no mistake."""
    letters = _letters_of_functions(context)
    for index, chain in enumerate(sentence.chains if letters else ()):
        sides = [side.value.strip() for side in chain.sides if re.search("[A-Za-z]", side.value)]
        own = {(bare := _BARE.fullmatch(side)) and letters.get(bare["name"]) for side in sides}
        if _compares(chain) and len(own) == 1 and all(own):
            sentence.put(sentence.slot(index), _applied(chain, letters))
            yield _GUESS
    for found in [each for pattern in _INTERVALS for each in pattern.finditer(sentence.text)]:
        claim, interval = (sentence.chain_at(found[part]) for part in ("claim", "interval"))
        is_an_interval = not interval.signs and _INTERVAL.fullmatch(interval.whole.value)
        if is_an_interval and _compares(claim) and (letter := _running(claim, interval, context, reader)):
            sentence.put(found["interval"], interval.wrapped(rf"{latex(letter)} \in "))
            sentence.text = sentence.text.replace(
                f"{found['on']} {found['interval']}", f"for {found['interval']}"
            )


def _applied(chain: Chain, letters: dict[str, Term]) -> Text:
    def with_its_letter(found: re.Match[str]) -> str:
        return f"{found[0]}({latex(letters[found['name']])})" if found["name"] in letters else found[0]

    return chain.whole.text.substitute(_BARE, with_its_letter)


def _compares(chain: Chain) -> bool:
    return bool(chain.signs) and not chain.continues and all(s.name in (*ORDERS, "eq") for s in chain.signs)


def _letters_of_functions(context: Context) -> dict[str, Term]:
    """By the name as it is typed. Not a letter that has been given a value."""
    named = (h.term.args[0] for h in context.hypotheses if h.defines)
    return {
        latex(name.args[0]): name.args[1]
        for name in named
        if name.head == "apply" and len(name.args) == 2 and name.args[1].head == "var"
        if not context.defines(name.args[1])
    }


def _running(claim: Chain, interval: Chain, context: Context, reader: Reader) -> Term | None:
    """The only letter that the interval can be meant for."""
    term = all_of(reader.hypotheses(claim.whole.value) or ())
    calls = [part for part in subterms(term) if part.head in ("apply", "at")]
    taken = stems_in(interval.whole.value) | set(map(name_of, calls))
    letters = {part for part in subterms(term) if part.head == "var" and part.name in term.free - taken}
    letters = {x for x in letters if x.name.islower() and "_" not in x.name and not context.defines(x)}
    inputs = letters.intersection(x for part in calls if part.head == "apply" for x in part.args[1:])
    new = {x for x in letters if not context.mentions(x.name)}
    likeliest = inputs or (new if len(letters) > 1 else letters)
    return likeliest.pop() if len(likeliest) == 1 else None
