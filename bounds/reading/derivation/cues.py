"""What the words before a formula say that it is: a hypothesis, a goal, a requirement or an assertion."""

from __future__ import annotations

import re
from enum import Enum, auto


class Cue(Enum):
    NONE = auto()
    SUPPOSE = auto()  # holds until its scope ends
    CHOOSE = auto()  # likewise, and also for the formula that it follows
    CONDITION = auto()  # holds for its sentence
    SUCH_THAT = auto()
    REASON = auto()  # a known fact, quoted in support of a step
    ASSERT = auto()
    REQUIRE = auto()
    GOAL = auto()
    MENTION = auto()


def _words(alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w-])(?:{alternatives})(?![\w-])", re.IGNORECASE)


_WANT = (
    r"(?:want|need|wish|aim|like|have|has|remains?|suffices?|enough|sufficient|going|trying|asked|is|are)s?"
)
_SHOW = r"(?:show|prove|verify|establish|check|demonstrate)"
_FEW_WORDS = r"(?:\s+[^\s,:;]+){0,5}\s*$"
_FILLER = r"(?:\s+(?:that|also|now|further|furthermore|instead|all|any|every|each|a|an|the|fixed|some|both))*\s*:?\s*$"

# Each cue, and what may stand between it and an inline formula, and between it and a display.
_TABLE: list[tuple[Cue, re.Pattern[str], str, str]] = [
    (Cue.GOAL, _words(rf"{_WANT} to {_SHOW}|(?:will|shall|must|us|'ll|now|first|next|to|please) {_SHOW}|^\W*{_SHOW}"
                      rf"|(?:we|I) (?:claim|{_SHOW})|claim(?=\s*[:.])|(?:goal|aim|task|target|objective)(?: is)?"
                      rf"|(?:then|and) {_SHOW}|let's {_SHOW}|wts|rtp|conjecture|to be (?:shown|proved)"), r"[^,;]*$", r"[^,;]*,?\s*$"),
    (Cue.REQUIRE, _words(r"(?:we|I|you|one|also|only|just|still|now|would|'d) (?:want|need|require|demand|like|ask|seek)s?"
                         r"(?: to (?:have|get|make|find|choose|pick|ensure|satisfy|solve|obtain|achieve|set))?|^\W*(?:want|need|require)"
                         r"|(?:want|need)s? to (?:have|get|make|ensure)|(?:must|should|has to|have to|needs? to) (?:have|satisfy|be|hold)"
                         r"|to (?:ensure|guarantee|satisfy|achieve|make|force)|(?:requir|ensur|demand|impos)(?:e|es|ing)"
                         r"|requirement|suffices(?: that| to have)?|(?:enough|sufficient) (?:that|to have|if)|solv(?:e|es|ing)(?! for\s+\S)(?!.*\b(?:gives|yields|get|obtain|find)\b)"
                         r"|equat(?:e|ing)|(?:set|setting|put|putting)(?: [^\s,]+){0,9} (?:to|equal to|equal) (?:zero|it)"
                         r"|first.order condition|(?:critical|stationary) points?|(?:roots?|solutions?) (?:of|to)|the equation"),
     r"[^,;]*$", r"[^;]*$"),
    (Cue.SUPPOSE, _words(r"suppos(?:e|ing)|assum(?:e|es|ing)|(?:we are|we're) (?:given|told)|by (?:assumption|hypothesis)"
                         r"|(?:assumption|hypothesis)(?: is)? that|throughout"), r"(?:[^,;]|,[^,;]*,)*,?\s*$", r"(?:[^,;]|,[^,;]*,)*$"),
    (Cue.SUPPOSE, _words(r"let(?! us|'s)|fix|fixing|consider|given"), _FEW_WORDS, _FILLER),
    (Cue.CHOOSE, _words(r"defin(?:e|es|ed|ing)|denot(?:e|es|ed|ing)|abbreviat(?:e|ing)|introduc(?:e|ing)|notation|shorthand"),
     r"[^;]*$", r"[^;]*$"),
    (Cue.CHOOSE, _words(r"set|setting|put|putting|write|writing|choose|chose|choosing|choice(?: of)?|pick|picking|picked|take|took|taking"
                        r"|select|selecting|letting|where|here|(?:plug|plugg(?:ing|ed))(?: in)?|substitut(?:e|ed|ing|ion)|insert(?:ing)?"
                        r"|(?:minimi[sz]|maximi[sz]|optimi[sz]|attain|achiev)\w* (?:at|by|when|for|with)|(?:minimum|maximum|optimum) (?:is )?at"
                        r"|(?:minimi[sz]er|maximi[sz]er|optimum|optimal (?:choice|value)) is"), _FEW_WORDS, _FILLER),
    (Cue.CONDITION, _words(r"if|when|whenever|for|with|at|provided|as long as|as soon as|once|case(?: \w+)?\s*[:.]?|on|under|over|while"),
     r"(?:\s+[^\s,:;]+){0,4}\s*$", _FILLER),
    (Cue.SUCH_THAT, _words(r"such that|s\. ?t\.?|satisfy|satisfying|satisfies|so that|for which|subject to|(?:large|small) enough that"),
     _FILLER, _FILLER),
    (Cue.REASON, _words(r"since|because|as|using|use[sd]?|recall(?:ing)?|know(?:n|ing)?|from|by|via|due to|apply(?:ing)?|noting"
                        r"|(?:the|elementary|standard) (?:fact|inequality|bound|identity|estimate)"), _FEW_WORDS, _FILLER),
    (Cue.ASSERT, _words(r"then|so|hence|thus|therefore|consequently|gives?|giving|yields?|yielding|get|gets|obtain|have|follows|implies"
                        r"|implying|conclude|find|see|note|notice|observe|clearly|becomes?|leads? to|shows|shown|proved|proves|means|deduce"
                        r"|derive|compute|calculate|finally|i\.e\.?|that is|equivalently|rearranging|simplif\w+|says|states|tells us|holds"
                        r"|arrive at|whence|indeed|moreover|also|but|now|similarly|likewise|(?:can|may) (?:re)?write"), r".*$", r".*$"),
    (Cue.MENTION, _words(r"events?|whether|either|or|unless|until|condition|the set|only if|(?:probability|chance) (?:that|of)|iff"
                         r"|if and only if|(?:one|none|any) of(?: the following)?(?: \w+){0,3}|neither|nor|than|instead of|form"),
     r"(?:\s+(?:that|where|is|be|holds?|occurs?|true))*\s*:?\s*$", r"(?:\s+(?:that|where|is|be|holds?|occurs?|true))*\s*:?\s*$"),
]  # fmt: skip
_ROWS = [(cue, words, re.compile(inline), re.compile(display)) for cue, words, inline, display in _TABLE]

DISPUTE = _words(
    r"typo|misprint|(?:is|are|be|was|seems?|looks?|clearly|simply) (?:wrong|false|incorrect|invalid|a mistake|an error)"
    r"|mistake|mistakenly|wrongly|erroneous\w*|(?:not|n't) (?:\w+ )?(?:true|correct|valid|right|hold|follow|the case)"
    r"|(?:doesn|don|isn|can)['’]t (?:\w+ )?(?:hold|true|say|write|conclude|claim|follow)"
    r"|(?:cannot|can not|do not|does not|may not) (?:\w+ )?(?:say|write|conclude|claim|have|use|imply|mean)"
    r"|tempt\w+|might (?:think|hope|expect|guess|try)|naive(?:ly)?|disprove|counter-?example to|fails? (?:for|when|at|if|in)"
    r"|(?:sheet|notes|book|slides?|problem|question|hint|he|she|friend|classmate|student) (?:claims|claimed|wrote)"
    r"|true or false|is it true|(?:first|originally|initially) (?:wrote|thought|tried)"
)
DISPUTES_THE_LAST = re.compile(
    r"\W*(?:but |however,? |unfortunately,? )?(?:I think |I believe )?(?:this|that|it|which)\b", re.I
)
FOR_CONTRADICTION = _words(
    r"(?:for|towards?|by|of|derive|reach|seeking) (?:a |the sake of (?:a )?)?contradiction|(?:suppose|assume) (?:not|otherwise)"
    r"|to the contrary|on the contrary|the opposite|if not|if instead|were (?:false|not)"
)
CONTRADICTION = _words(r"absurd|contradiction|contradict(?:s|ing|ory)?|impossible|cannot (?:be|happen|hold)")
EXAMPLE = _words(
    r"for (?:example|instance)|e\.g\.?|as an? (?:example|illustration|sanity check|check)|sanity check|to illustrate"
)
IN_GENERAL = _words(r"in general|more generally|general case|back to|returning to")
SUFFICES = _words(r"suffices?|sufficient|enough|works|will do|does the job")
NECESSARY = _words(r"in particular|necessar\w+|must")
SEEKING = _words(
    r"choos\w+|chosen|pick\w*|find|want|need|smallest|largest|select|take|seek|determine|how (?:large|many)"
)
EXPLAINS_THE_LAST = re.compile(
    r"\W*(?:here|where|this (?:uses|used|holds|is because|follows)|in (?:the )?(?:\w+ )?(?:step|line|(?:in)?equality|\(\w+\))"
    r"|(?:the|for the) (?:first|second|third|fourth|last|final|middle) (?:step|line|(?:in)?equality|bound)|step \(?\w+\)?|\(\w{1,3}\) )",
    re.IGNORECASE,
)
# Words that only carry a requirement from one line to the next.
CARRIES_ON = _words(
    r"i\.e\.?|that is|equivalent(?:ly)?|rearrang\w+|solv\w+|logs?|logarithms?|divid\w+|multipl\w+|squar\w+|isolat\w+|invert\w+"
    r"|so|hence|thus|therefore|gives?|giving|yields?|get|obtain|means|becomes|leads|or|same as|holds|true|satisfied|happens"
    r"|suffices?|enough|sufficient|need|requires?|then|finally|simplif\w+|implies|find"
)
NEW_ARGUMENT = _words(
    r"by (?!\W*(?:taking|dividing|multiplying|rearranging|solving|squaring))[A-Za-z]+|since|because|note|recall|know"
)


def cue_of(lead: str, *, inline: bool) -> tuple[Cue, str]:
    """The last cue that reaches the formula, and its words. Of two that end together, the longer wins."""
    lead = lead[-300:]
    found = [
        (match.end(), -match.start(), -rank, cue, match[0].lower())
        for rank, (cue, words, *gaps) in enumerate(_ROWS)
        for match in words.finditer(lead)
        if gaps[not inline].match(lead, match.end())
    ]
    if not found:
        return Cue.NONE, ""
    *_, cue, words = max(found)
    # "Suppose that we have", "we need to show that for x > 0": the first verb governs the later words.
    governing = [entry for entry in found if entry[3] in (Cue.SUPPOSE, Cue.GOAL, Cue.REQUIRE)]
    if governing and (
        cue in (Cue.REASON, Cue.SUCH_THAT) or words in _WEAK or max(governing)[3] == Cue.REQUIRE
    ):
        start, _, _, verb, verb_words = max(governing)
        is_condition = cue in (Cue.CONDITION, Cue.CHOOSE) and verb == Cue.REQUIRE and inline
        if not is_condition and not re.search(
            r"\b(then|so(?! that)|hence|thus|therefore)\b", lead[start:], re.I
        ):
            return verb, verb_words
    return cue, words


_WEAK = {"have", "also", "now", "holds", "get", "find", "obtain"}
