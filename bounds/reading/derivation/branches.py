"""Where a text turns from one case to another, as with "otherwise", the first case's condition ends."""

import re
from dataclasses import replace

from bounds.reading.derivation.assumed import Assumed
from bounds.reading.derivation.caveats import SUBSCRIPT, caveats_in, stem, stems_in
from bounds.reading.derivation.context import Context
from bounds.reading.derivation.formulas import place_of
from bounds.reading.derivation.member import Member
from bounds.reading.derivation.model import Caveat, Hypothesis, Reach
from bounds.reading.derivation.sentences import SLOT, Sentence
from bounds.reading.derivation.symbols import families_in, name_of
from bounds.reading.derivation.wording import words
from bounds.reading.sources.text import Place
from symbolic.terms import Term
from symbolic.terms.vocabulary import ORDERS

ANOTHER_CASE = Caveat("the other case", Reach.TIE)
_ENDS = words(r"""(?:general|second|other|opposite|remaining|negative) case, (?:both|all|the|the two) cases
    (?:each|either) case, ^\W*in case \w+, in full generality
    ^\W*(?:conversely|in general|below|above|beyond|outside)
    ^\W*for (?:the |all |any |each |every )?(?:larger|smaller|bigger|other|remaining)
    (?:remov|drop|lift|relax)\w* (?:this|that|the) (?:assumption|restriction)""")
_NEXT_PART = re.compile(r"\s*\((?:[b-h]|ii+|iv)\) [A-Z]")
_GOES_ON_OTHERWISE = re.compile(
    r"\W*otherwise\b(?!.*\b(?:trivial|nothing|obvious|clear|immediate|done))", re.IGNORECASE
)
_FOR_ALL = re.compile(rf"(?:\b(?:for|take) (?:all|any|every|an arbitrary)|^\W*for) ({SLOT})", re.IGNORECASE)
_OF_A_KIND = re.compile(
    rf"\bfor (?:(?:all|any|every) (?:real|positive|non-?negative)(?: \w+)? |(?=. of \w+ sign))({SLOT})", re.I
)
_FOR_EVERY = re.compile(rf"\bfor (?:all|any|every) ({SLOT})", re.IGNORECASE)
_NEXT_CLAUSE = re.compile(r"[,;] (?:and|so|but|while|since|because|as)\b| since | because ")
_RENEWALS = [
    re.compile(renewal, re.IGNORECASE)
    for renewal in (
        rf"\blet ({SLOT}) (?:now )?be (?:an )?(?:arbitrary|any)\b",
        rf"({SLOT}) (?:now )?(?:stands for|denotes) (?:an arbitrary|any)\b",
        rf"\bre-?use (?:the \w+ )?({SLOT})",
        rf"\breplace ({SLOT}) (?:by|with) an? \w",
    )
]
_DESCRIBED = re.compile(  # as something unknown
    rf"(?:\b[Ll]et|^(?:Now|From now on|Henceforth),?) ({SLOT})(?:(?:,| and) {SLOT})* (?:now )?(?:be|is|are) "
)
_ANEW = re.compile(
    r"\b(?:(?:now|more generally),? (?:let|suppose|assume)|(?:let|suppose|assume) (?:now|instead|only)"
    r"|(?:call|rename) the(?: \w+){0,3} \w+(?<!of)(?<!for)(?<!in)(?<!on))"
    rf"(?: only| instead| that| the)* ({SLOT})",
    re.IGNORECASE,
)
_SUPPOSES_ANEW = re.compile(
    rf"\b(?:now,? (?:suppose|assume|take|let)|(?:suppose|assume) (?:now|instead))"
    rf"(?: instead| that)* ({SLOT})",
    re.IGNORECASE,
)
_ADDS = words(
    "also, in addition, additionally, further(?:more)?, moreover, as (?:above|before), too, as well"
)
_DEPENDS = words(r"""now\b.*\b(?:not independent|dependent|correlat\w+|without replacement)
    now,? (?:suppose|assume) (?:instead )?(?:that )?(?:they|the (?:sample|observation|draw|reward|variable)s)
    (?:drop|remov|without)\w* (?:the )?independence""")
_REORDERS = words(r"""sort(?:ed|ing)?(?! of| out), re-?(?:order|label|number)\w*
    (?:order|rank|arrange) (?:them|these|the (?:sample|observ|variabl|reward|draw)\w*)""")
_WITHOUT_LOSS = words(r"without loss of generality, w\.?l\.?o\.?g")
_EXTREME = words("largest, smallest, m..imum, in (?:in|de)creasing order")
_MEMBER = re.compile(r"\b([A-Z])_")
_RANK = re.compile(r"_\{?\(")  # X_(1) is a new name, and leaves X_1 as it was
_OF_LAWS = ("iid", "independent", "distributed", "subgaussian", "E", "Var", "P")
_NARROWING = ("eq", "lt", "le", "gt", "ge", "distributed")
_OPENS = words(r"if, when, whenever, suppos\w+, assum\w+")
# In "0 otherwise" and "since otherwise" no new case begins.
_TURNS = re.compile(
    r"(?:(?<=[,;] )|(?<=\band )|(?<=\bbut )|(?<=\bor ))(?:otherwise|else|if not(?=,))\b"
    r"|\b(?:(?:suppose|assume|if) instead|whether or not)",
    re.IGNORECASE,
)
_TRAILS = re.compile(r"\s*(?:otherwise|else|if not)\s*(?:[.,;)]|$)")
_CASE_TITLE = re.compile(
    r"\W*(?:case(?! stud)|if|when|otherwise)\b"
    r"|(?![\W\d]*(?:problem|exercise|question|q\d|theorem|lemma|claim|proof|prov|show))"
    r".*(?:[<>=≤≥]|\b[lg]eq?\b)",
    re.IGNORECASE,
)


def condition_in(title: str) -> list[Caveat]:
    """A heading such as "Case 1: t <= v/b" confines its section, though its formula is not read."""
    return [Caveat(title, Reach.TIE)] if _CASE_TITLE.match(title) else []


def ends_a_case(sentence: Sentence) -> bool:
    """A sentence that only dismisses the other case leaves this one in force."""
    goes_on = not sentence.chains and _GOES_ON_OTHERWISE.match(sentence.words)
    return bool(goes_on or _ENDS.search(sentence.words) or _NEXT_PART.match(sentence.text))


def released(context: Context, sentence: Sentence) -> Context:
    """After "for all x" a value of x has ended, and after "now let x be arbitrary" its range and law too."""
    for pattern in (_FOR_ALL, *_RENEWALS, _DESCRIBED):
        for letter in _letters(pattern, sentence):
            if pattern is _DESCRIBED and not (letter in context.used and caveats_in(sentence.text)):
                continue
            ended = [h for h in _about(letter, context) if h.defines or pattern is not _FOR_ALL]
            if pattern in (_FOR_ALL, _DESCRIBED):  # "let f be increasing" need not end its formula
                ended = [h for h in ended if h.term.args[0].head != "apply" or not h.defines]
            doubts = [Caveat(str(h.term), Reach.TIE, frozenset([letter])) for h in ended[:1]]
            context = context.without(ended).warning(*doubts)
    ended = [*_replaced(context, sentence), *_reordered(context, sentence)]
    tied = {stem(name) for h in ended if h.term.head in ("independent", "iid") for name in h.term.free}
    return replace(context.doubting(ended), dependent=context.dependent | tied)


def _reordered(context: Context, sentence: Sentence) -> list[Hypothesis]:
    """A sample that has been put in order keeps its range, but its members have other laws."""
    typed = " ".join(chain.whole.value for chain in sentence.chains)
    members = _MEMBER.findall(typed)
    is_ranked = len(members) > len(set(members)) or _EXTREME.search(sentence.words)
    is_reordered = _REORDERS.search(sentence.words) or (is_ranked and _WITHOUT_LOSS.search(sentence.words))
    if not is_reordered or _RANK.search(typed):
        return []
    random = {name_of(h.term.args[0]) for h in context.hypotheses if h.term.head == "random"}
    samples = random.intersection(members) if sentence.chains else random
    laws = (h for h in context.hypotheses if h.place and not h.term.heads.isdisjoint(_OF_LAWS))
    return [h for h in laws if samples & families_in(h.term)]


def _replaced(context: Context, sentence: Sentence) -> list[Hypothesis]:
    """After "now let X have mean μ" what was supposed of X has ended, unless the words only add to it."""
    supposed = [h for h in context.hypotheses if h.place and not h.defines and not h.is_directive]
    independent = [h for h in supposed if h.term.head in ("independent", "iid")]
    is_dropped = _DEPENDS.search(sentence.text) and not _ADDS.search(sentence.words)
    if tied := [h for h in independent if is_dropped or _ties(sentence, h.term)]:
        return tied
    anew = None if _ADDS.search(sentence.words) else _ANEW.search(sentence.text)
    chain = anew and sentence.chain_at(anew[1])
    if not chain or chain.signs:
        return []
    letters = stems_in(SUBSCRIPT.sub("", chain.whole.value))
    random = {letter for letter in letters if letter.isupper()}
    return [h for h in supposed if h.term.head != "random" and random & set(map(stem, h.term.free))]


def _ties(sentence: Sentence, independence: Term) -> bool:
    """Whoever says "now suppose E[XY] = 1/2" or "now take Y = X" has left independence behind."""
    supposed = None if _ADDS.search(sentence.words) else _SUPPOSES_ANEW.search(sentence.text)
    chain, letters = supposed and sentence.chain_at(supposed[1]), set(map(stem, independence.free))
    if not chain or not chain.signs or letters.isdisjoint(stems_in(chain.sides[0].value)):
        return False
    typed = chain.whole.value
    members = [letter for letter in _MEMBER.findall(typed) if letter in letters]
    return len(letters & stems_in(typed)) > 1 or len(members) > 1 or bool(re.search("Co(?:v|rr)", typed))


def set_aside(context: Context, sentence: Sentence, member: Member) -> list[Hypothesis]:
    """What "for every real x" or "for all x > 0" is said in spite of. It holds before and after."""
    before, slot, after = sentence.text.partition(sentence.slot(member.index))
    reach = replace(sentence, text=before + slot + _NEXT_CLAUSE.split(after)[0])
    ranged = [slot for slot in _FOR_EVERY.findall(reach.text) if sentence.chain_at(slot).signs]
    letters = [*_letters(_OF_A_KIND, reach), *_letters(_FOR_EVERY, reach) * bool(ranged)]
    posed = [h for h in context.hypotheses if not h.place and h.term.head in ORDERS]
    return [h for x in letters for h in (*_about(x, context), *[h for h in posed if h.term.free == {x}])]


def _letters(pattern: re.Pattern[str], sentence: Sentence) -> list[str]:
    chains = map(sentence.chain_at, pattern.findall(sentence.text))
    named = (stems_in(chain.whole.value) for chain in chains if all(s.name != "eq" for s in chain.signs))
    return [min(letters) for letters in named if len(letters) == 1]


def _about(letter: str, context: Context) -> list[Hypothesis]:
    """Its value, its range and its law, as the text has given them."""
    own = (h for h in context.hypotheses if h.place and not h.any_real and h.term.head in _NARROWING)
    return [h for h in own if h.term.free == {letter} or (h.defines and name_of(h.term.args[0]) == letter)]


class Branches:
    def __init__(self) -> None:
        self._open: list[Place] = []  # of the latest case's conditions
        self._goes_on = False  # the last formula was one of them

    def turns_before(self, member: Member, sentence: Sentence, beside: str) -> bool:
        lead = member.lead if member.index else f", {member.lead.lstrip()}"
        trails = _TRAILS.match(sentence.text.partition(sentence.slot(member.index))[2])
        return bool(trails or _TURNS.search(lead) or _TURNS.search(f", {beside.lstrip()}"))

    def has_ended(self, entry: Assumed) -> bool:
        return any(hypothesis.place in self._open for hypothesis in entry.hypotheses)

    def left(self, context: Context) -> Context:
        """Without the latest case's conditions. Their opposites are seldom written, so a caveat stays."""
        ended = [h for h in context.hypotheses if h.place in self._open]
        lost = frozenset(stem(name) for h in ended for name in h.term.free)
        facts = tuple(fact for fact in context.facts if fact.place not in self._open)
        caveats = [Caveat(ANOTHER_CASE.words, Reach.TIE, lost)] * bool(lost)
        return replace(context, facts=facts).without(ended).warning(*caveats)

    def note(self, member: Member) -> None:
        is_condition = member.is_assumed and bool(_OPENS.search(member.cue_words))
        if is_condition:
            is_more = self._goes_on and not _OPENS.search(member.lead)
            self._open = [*self._open * is_more, place_of(member.chain)]
        self._goes_on = is_condition
