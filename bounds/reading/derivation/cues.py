"""What the words before a formula say that it is: a hypothesis, a goal, a requirement or an assertion."""

from __future__ import annotations

import re
from enum import Enum, auto
from typing import NamedTuple

from bounds.reading.derivation.sentences import SLOT
from bounds.reading.derivation.wording import any_of, listed, opening, words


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


class _Row(NamedTuple):
    cue: Cue
    phrases: re.Pattern[str]
    to_inline: str  # what may stand between the phrase and an inline formula
    to_display: str


_ANYTHING = r".*$"
_CLAUSE = r"[^,;]*$"
_CLAUSE_WITH_ASIDES = r"(?:[^,;]|,[^,;]*,)*$"
_FEW_WORDS = r"(?:\s+[^\s,:;]+){0,5}\s*$"
_SMALL_WORDS = (
    r"(?:\s+(?:that|also|now|further|instead|all|any|every|each|an?|the|fixed|some|both))*\s*:?\s*$"
)
# In "on this interval" the preposition has its object, and the formula is something else.
_OPEN_PHRASE = r"(?:(?:(?<=if)|(?<=when)|(?!\s+(?:this|these|those|such)\b))(?:\s+[^\s,:;]+){0,4})\s*$"
_LINKING = r"(?:\s+(?:that|where|[io]n which|is|be|holds?|occurs?|true))*\s*:?\s*$"
_SHOW = any_of("show, prove, verify, establish, check, demonstrate")
_MEAN_TO = any_of("""wants?, needs?, wish, aim, like, have, has, remains?, suffices?, enough, sufficient
    going, trying, asked, asks us, is, are""")

_GOALS = words(rf"""{_MEAN_TO} to {_SHOW}, (?:will|shall|must|us|now|first|next|to|please|then|and) {_SHOW}
    ^\W*{_SHOW}, let['’]s {_SHOW}, \w+['’]ll {_SHOW}, (?:we|I) (?:claim|{_SHOW}), claim(?=\s*[:.]), wts, rtp
    (?:goal|aim|task|target|objective)(?: is)?, conjecture, to be (?:shown|proved), want to end up with
    (?:claim|statement|assertion) (?:is equivalent|reduces|amounts|boils down) to
    ^\W*(?:desired|wanted|required) (?:result|bound|inequality)""")
_REQUIREMENTS = words(r"""
    (?:we|I|you|one|also|only|just|still|now|would|\w+['’]d) (?:want|need|require|demand|ask|seek)s?
    (?:would|\w+['’]d)(?: \w+)? like
    ^\W*(?:want|need|require), (?:want|need)s? to (?:have|get|make|ensure)
    (?:must|should|has to|have to|needs? to) (?:have|satisfy|be|hold|solve)
    to (?:ensure|guarantee|satisfy|achieve|make|force), in order (?:to have|to get|that|for)
    (?:requir|ensur|demand|impos)(?:e|es(?!\s*[,.;)])|ing), requirement, suffices(?: that| to have)?
    (?:enough|sufficient) (?:that|to have|if), solv(?:e|es|ing)(?! for\s+\S)(?!.*\b(?:gives|yields|get|find))
    set(?:ting)? (?:it|this|them|these|the (?:two )?\w+) to, solutions? (?:of|to)
    threshold (?:satisfies|solves|obeys), (?:is|point|occurs) where""")
EQUATIONS = words(r"""equat(?:e|ing), (?:set|setting|put|putting)(?: [^\s,]+){0,9} (?:to zero|to 0|equal)
    first.order condition, (?:critical|stationary|fixed) points?, (?<!square )roots? (?:of|to), the equation
    (?:vertex|m..imum|m..imi[sz]er|optimum|root) (?:satisfies|solves|obeys)
    (?:derivative|gradient|slope) (?:vanishes|is zero)""")
_SUPPOSITIONS = words(r"""suppos(?:e|ing), assum(?:e|es|ing), (?:we are|we['’]re) (?:given|told), throughout
    by (?:assumption|hypothesis), (?:assumption|hypothesis)(?: is)? that
    ^\W*(?:the |our )?induct\w+ (?:hypothesis|assumption)(?=:| is)""")
_NAMINGS = words(r"(?:(?:re-?)?defin|denot|abbreviat|introduc)(?:e|es|ed|ing), notation, shorthand")
_CHOICES = words(r"""set, setting, put, putting, write, writing, choose, chose, choosing, choice(?: of)?
    pick, picking, picked, take, took, taking, select, selecting, letting, where, here
    plug(?:g(?:ing|ed))?(?: in)?, substitut(?:e|ed|ing|ion), insert(?:ing)?
    (?:minimi[sz]|maximi[sz]|optimi[sz]|attain|achiev)\w* (?:at|by|when|for|with)
    (?:minimum|maximum|optimum) (?:is )?at, (?:m..imi[sz]er|optimum|(?:optimal|best) \S*(?: \S+)?) is""")
_CONDITIONS = words(r"""if, when, whenever, for, with, at(?! (?:least|most)), provided, as long as
    as soon as, once, on, under, over, while
    (?<!this )(?<!that )(?<!which )(?<!each )(?<!either )case(?: \w+)?\s*[:.]?""")
_RESTRICTIONS = words(r"""such that, s\. ?t\.?, satisfy(?:ing)?, satisfies, so that, for which, subject to
    (?:large|small) enough that""")
_REASONS = words(r"""since, because, as, using, use[sd]?, recall(?:ing)?, know(?:n|ing)?, from, by, via
    due to, apply(?:ing)?, noting, (?:the|elementary|standard) (?:fact|inequality|bound|identity|estimate)""")
_ASSERTIONS = words(r"""then, so, hence, thus, therefore, consequently, gives?, giving, yields?, yielding
    gets?, got, obtain, have, follows, impl(?:y|ies|ying), conclude, find, see, note, notice, observe, clearly
    becomes?, leads? to, shows, shown, proved, proves, means, deduce, derive, compute, calculate, finally
    one has, either way, i\.e\.?, that is, equivalently, which is equivalent to, rearranging
    simplif\w+, says, states, tells us, holds, arrive at
    [→⇒⟹], whence, indeed, (?:al)?together, overall, in (?:total|summary)
    in (?:both|either|each|all|this|that|which) cases?
    (?:end\w* up|leaves? us|left) with
    moreover, also, but, now, similarly, likewise, (?:can|may) (?:re)?write""")
_MENTIONS = words(r"""events?, whether, either, or, unless, until, condition, the set, only if, iff
    if and only if, (?:probability|chance|indicator) (?:that|of)
    (?:one|none|any) of(?: the following)?(?: \w+){0,3}
    in the (?:region|regime|range), neither, nor, than, instead of, rather than, form, (?<!or )not
    (?:stops?|eliminat\w+|drop\w*) (?:if|when)""")

_TABLE = (
    _Row(Cue.GOAL, _GOALS, _CLAUSE, r"[^,;]*,?\s*$"),
    _Row(Cue.REQUIRE, _REQUIREMENTS, _CLAUSE, r"[^;]*$"),
    _Row(Cue.REQUIRE, EQUATIONS, _CLAUSE, r"[^;]*$"),
    _Row(Cue.SUPPOSE, _SUPPOSITIONS, _CLAUSE_WITH_ASIDES + r"|,\s*$", _CLAUSE_WITH_ASIDES),
    _Row(Cue.SUPPOSE, words("let(?! us|['’]s), fix, fixing, consider, given"), _FEW_WORDS, _SMALL_WORDS),
    _Row(Cue.CHOOSE, _NAMINGS, r"[^;]*$", r"[^;]*$"),
    _Row(Cue.CHOOSE, _CHOICES, _FEW_WORDS, _SMALL_WORDS),
    _Row(Cue.CONDITION, _CONDITIONS, _OPEN_PHRASE, _SMALL_WORDS),
    _Row(Cue.SUCH_THAT, _RESTRICTIONS, _SMALL_WORDS, _SMALL_WORDS),
    _Row(Cue.REASON, _REASONS, _FEW_WORDS, _SMALL_WORDS),
    _Row(Cue.ASSERT, _ASSERTIONS, _ANYTHING, _ANYTHING),
    _Row(Cue.MENTION, _MENTIONS, _LINKING, _LINKING),
)
_YIELDING = listed("have also now holds get find obtain")  # to an earlier "suppose" or "show"
# In "let X have density f, and t > 0" the verb belongs to X, and asserts nothing of t.
_OWN_VERB = re.compile(rf"(^\s|{SLOT}\s)have\b(?=.*\band\s*$)")
NEW_CLAUSE = words("then, so(?! that), hence, thus, therefore")

DISPUTE = words(r"""typo, misprint, mistake, mistakenly, wrongly, erroneous\w*, tempt\w+, naive(?:ly)?
    (?:is|are|be|was|seems?|looks?|clearly|simply) (?:wrong|false|incorrect|invalid|an error)
    (?:not|\w+n['’]t) (?:\w+ )?(?:true|correct|valid|right|hold|follow|the case)
    (?:cannot|can not|do not|does not|may not|\w+n['’]t) (?:\w+ )?(?:say|write|conclude|claim|use|imply|mean)
    might (?:think|hope|expect|guess|try), disprove, counter-?example to, fails? (?:for|when|at|if|in)
    (?:sheet|notes|book|slides?|problem|question|hint|he|she|friend|classmate|student) (?:claim(?:s|ed)|wrote)
    true or false, is it true, (?:first|originally|initially) (?:I |we )?(?:wrote|thought|tried|wanted)
    I disagree
    (?:first|initial|earlier|wrong) (?:attempt|try|guess), (?:not|\w+n['’]t) work
    cannot be (?:right|true), (?:common|classic|frequent) (?:error|slip), fallac\w+, bogus, flawed
    the (?:incorrect|false|wrong|invalid)(?! arm| answer| action| label| positive| negative| discovery)""")
CASE = re.compile(
    r"\W*(?:(?:(?:now|next|finally),? (?:consider |for )?the )?case\b"
    rf"|(?:small|large|short|long) (?:\w+|{SLOT}) ?[,:(] ?(?={SLOT}\W*$))",  # "Small gap, Δ <= 1."
    re.IGNORECASE,
)
ASKS = re.compile(rf"\W*(?:\w{{1,3}}\W+)?(?:{_SHOW}|deduce|conclude) that\b", re.IGNORECASE)
QUESTION = re.compile(
    r"\W*(?:(?:but|so|now),? )?(?:does|do|is|are|can|could|would|must)\b.*\?\W*$", re.IGNORECASE
)
PROVISO = opening(
    r"(?:note that )?(?:this|that|it|which) (?:\w+ )?(?:requires|needs|assumes|is (?:only )?valid)"
)
ABOUT_THE_LAST = opening(r"(?:but |however,? |unfortunately,? )?(?:I \w+ (?:that )?)?(?:this|that|it|which)")
FOR_CONTRADICTION = words(r"""
    (?<!proved )(?<!shown )(?:for|towards?|by|of|derive|reach|seeking) (?:the sake of )?(?:a )?contradiction
    (?:suppose|assume) (?:not|otherwise), (?:to|on) the contrary, (?:suppose|assume) the (?:opposite|contrary)
    (?:suppose|assume) (?:that )?(?:it|th(?:e|is)(?: \w+)?) (?:fail(?:s|ed)|(?:is|was) false)(?! that)
    if not, were (?:false|not)""")
LASTING = words("let, suppose, assume, fix, choose, pick, take, condition on, from now, throughout, work on")
CONTRADICTION = words(r"""absurd, (?<!by )(?<!with )contradict(?:ion|s|ing|ory)?, impossible
    cannot (?:be|happen|hold)(?=\W*$), contrary to (?:the|our)""")
ENDS_A_PROOF = re.compile(r"(?:[∎□■]|\bq\.?e\.?d)\W*$", re.IGNORECASE)
EXAMPLE = words(r"for (?:example|instance), e\.g\.?, as an? (?:example|check), sanity check, to illustrate")
REDUCES = words(rf"""(?:suffices|sufficient|enough) to {_SHOW}, equivalent to
    (?:reduces|amounts|boils down) to""")
ADVERB = r"(?:(?:\w+ly|in turn|then|now|also|already|just) )?"
IS_EQUIVALENT = re.compile(rf"\s*is {ADVERB}(?:equivalent to|the same as)(?: the inequality)?[\s:]*")
_EVIDENT = any_of("holds, true, clear, obvious, trivial, evident, immediate, (?:well.)?known, standard")
VOUCHES = opening(rf"(?:and |but )?(?:which|this|that|the latter) (?:(?!not|never)\w+ ){{0,2}}{_EVIDENT}")
IN_GENERAL = words("in general, more generally, general case, back to, returning to")
SUFFICES = words("suffices?, sufficient, enough, works, will do, does the job")
SEVERAL = words("both, each of, simultaneously, two (?:things|conditions|requirements), all of")
_HOW_MUCH = any_of("at most, at least, less than, below, small, to be, this, it")
WANTS_IN_WORDS = words(rf"""(?:want|need|require)s? (?!to (?:bound|show|prove)).{{0,60}}\b{_HOW_MUCH}""")
NECESSARY = words(r"in particular, necessar\w+, must")
SEEKING = words(r"""choos\w+, chosen, pick\w*, find, want, need, smallest, largest, select, take, seek
    determine, how (?:large|many)""")
EXPLAINS_THE_LAST = opening(r"""here, where, this (?:uses|used|holds|is because|follows), step \(?\w+\)?
    in (?:the )?(?:\w+ )?(?:step|line|(?:in)?equality|\(\w+\)), \w{1,3}\)(?= )
    (?:for )?the (?:first|second|third|fourth|last|final|middle) (?:step|line|(?:in)?equality|bound)""")
# Words that only carry a requirement from one line to the next.
CARRIES_ON = words(r"""i\.e\.?, that is, equivalent(?:ly)?, rearrang\w+, solv\w+, logs?, logarithms?
    divid\w+, multipl\w+, squar\w+, isolat\w+, invert\w+, so, hence, thus, therefore, gives?, giving, yields?
    get, obtain, means, becomes, leads, or, same as, holds, true, satisfied, happens, suffices?, enough
    sufficient, need, requires?, then, finally, simplif\w+, implies, find, in other words""")
NEW_ARGUMENT = words(r"""by (?!\W*(?:taking|dividing|multiplying|rearranging|solving|squaring))[A-Za-z]+
    using the, since, because, note, recall, know, conversely, similarly, other hand, also""")

_LIST_LEADS = {
    "Show": words("show, prove, verify, one of, either, any of, none of, events, cases, which of, or false"),
    "Suppose": words("suppose, assume, assumptions?, given, let, notation, where, define, setting, setup"),
}


def cue_of(lead: str, *, inline: bool) -> tuple[Cue, str]:
    """The last cue that reaches the formula, and its words. Of two that end together, the longer wins."""
    lead = _OWN_VERB.sub(r"\1", lead)[-300:]
    found = [
        (match.end(), -match.start(), -rank, row.cue, match[0].lower())
        for rank, row in enumerate(_TABLE)
        for match in row.phrases.finditer(lead)
        if re.compile(row.to_inline if inline else row.to_display).match(lead, match.end())
    ]
    if not found:
        return Cue.NONE, ""
    *_, cue, said = max(found)
    chosen = [entry for entry in found if entry[3] == Cue.CHOOSE]
    if said == "as" and chosen:  # "take f as f(x) = x"
        return max(chosen)[3:]
    # "Suppose that we have", "we want the bound to satisfy": the first verb governs the later words.
    governing = [entry for entry in found if entry[3] in (Cue.SUPPOSE, Cue.GOAL, Cue.REQUIRE)]
    if governing:
        end, _, _, verb, verb_said = max(governing)
        is_choice = cue in (Cue.CONDITION, Cue.CHOOSE) and inline
        yields = (
            cue in (Cue.REASON, Cue.SUCH_THAT) or said in _YIELDING or (verb == Cue.REQUIRE and not is_choice)
        )
        if yields and not NEW_CLAUSE.search(lead, end):
            return verb, verb_said
    return cue, said


def lead_for_list(sentence: str) -> str:
    """The cue that a sentence such as "Assume the following:" gives to each formula that it lists."""
    if not re.search(r"(:|following\W*|\b(that|let|where|assume|suppose))\s*$", sentence):
        return ""
    return next((lead for lead, pattern in _LIST_LEADS.items() if pattern.search(sentence)), "")
