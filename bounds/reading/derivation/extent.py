"""Which formulas of its sentence a hypothesis holds for, and whether it outlasts the sentence."""

from __future__ import annotations

import re

from bounds.reading.derivation.caveats import stem
from bounds.reading.derivation.context import Context, is_the_other_case
from bounds.reading.derivation.cues import CASE, Cue
from bounds.reading.derivation.member import Member, Part, is_a_point
from bounds.reading.derivation.sentences import MOST_CHAINS, SLOT, Sentence, index_of
from bounds.reading.derivation.symbols import defined_by, is_a_formula, name_of
from bounds.reading.derivation.wording import listed, words
from symbolic.terms import Term
from symbolic.terms.vocabulary import ORDERS

_NEW_CLAUSE = re.compile(r"\b(and|so|then|hence|thus|therefore|while|but|now)\b|;", re.IGNORECASE)
_OWN_CLAIM = words(r"is|are|it|we|there|(?:equal|vanishe|hold|fail|become|give)s")
_INTRODUCES = re.compile(rf"\W*((then|now),? )?for\b([\s,]|and|all|any|every|each|{SLOT})*", re.IGNORECASE)
# "Arms with Δ > 1" and "at most one arm with" pick some things out of many.
_SOME_THINGS = re.compile(
    r"\b(?:[a-z]{2,}[^\Wsuic]s|those|(?:one|an?|any|each|every) [a-z]+) with\s*$", re.IGNORECASE
)
_A_NUMBER = re.compile(
    r"\b(?:an?|some) (?:\w+ )?(?:constant|parameter|number)\s*$"
)  # "shift it by a constant"
_EXACT = words(r"(?:with|an) equality, ^\W*(?:and |but )?equality, tight\w*, sharp, strict")
_EXTREME = words(r"""attain\w+, achiev\w+, worst, peaks?, largest, smallest, greatest, check\w*
    m..im(?:um|al|i[sz]\w+), max, min""")
_APPLYING = re.compile(r"ing\W+(?:\w+\W+){0,2}$")  # "evaluating this at"
_LINKING = listed("""if when whenever at for case the in and so then hence thus therefore but now also
    only which this that it is holds true valid provided as long with particular special e g i example
    instance first""")
_FOR_ALL = re.compile(r"[\s,]*for (?:all|every|any)\s*")
_COMMENT = words(r"""especially, in particular, e\.g, for example, for instance, as one sees
    which (?:we(?! \w+ed\b)|is (?:useful|helpful|best|good|interesting|weak))
    and (?:the \w+|this|it) (?:then )?follows, and we conclude""")
_DISMISSED = words("(?:trivial|vacuous|obvious|immediate) (?:if|when|for)")
_CONJUNCTION = r"[,;]\s*(?:so|and|but|hence|thus|therefore|while|whereas|whence)\b|;"
_REASON = re.compile(r"\W*(?:and |but )?(?:since|because|as)\b", re.IGNORECASE)


def extent(at: int, members: list[Member], sentence: Sentence) -> range:
    """The indices of the chains."""
    member = members[at]
    if not (has_own_subject(member, sentence) or is_listed_case(at, members)):
        return range(_start(at, members, sentence), widened_at(at, members))
    if _is_in_parentheses(member, sentence):
        close = r"\)"
    else:
        close = "[,;]" if _REASON.match(_clause_before(member, sentence)) else _CONJUNCTION
    after = sentence.text.partition(sentence.slot(member.index))[2]
    later = re.search(SLOT, "".join(re.split(close, after, maxsplit=1)[1:]))
    return range(member.index, index_of(later[0]) if later else MOST_CHAINS + 1)


def widened_at(at: int, members: list[Member]) -> int:
    """Where "if x <= 1 then A, so B for all x > 0" leaves its condition behind: at B, or else nowhere."""
    claims: list[Member] = []
    for later in members[at + 1 :] if members[at].part == Part.CONDITION else ():
        if not later.is_assumed:
            claims += [later] * (not later.chain.continues)
        elif len(claims) > 1 and _FOR_ALL.fullmatch(later.lead) and _about(later) == _about(members[at]):
            return claims[-1].index
    return MOST_CHAINS + 1


def is_listed_case(at: int, members: list[Member]) -> bool:
    """It is the opposite of the condition just before it, so its sentence may go on to speak of either."""
    pair = members[max(0, at - 1) : at + 1]
    if len(pair) < 2 or not all(each.is_assumed and len(each.terms) == 1 for each in pair):
        return False
    first, second = pair
    is_supposed_anew = second.cue == Cue.SUPPOSE and second.cue_words in second.lead.lower()
    return not is_supposed_anew and is_the_other_case(first.terms[0], second.terms[0])


def has_own_subject(condition: Member, sentence: Sentence) -> bool:
    """In "with equality if a = b" and "f' vanishes at x = 1" the condition is on that, and on no step."""
    clause = _clause_before(condition, sentence)
    if _is_an_aside(condition, sentence) or _is_in_a_comment(condition, sentence):
        return True
    if condition.part != Part.CONDITION or condition.cue not in (Cue.CONDITION, Cue.CHOOSE):
        return False
    is_applied = condition.cue_words == "with" or _APPLYING.search(clause)
    return locates(condition, sentence) or (_is_a_point(condition) and _has_words(clause) and not is_applied)


def locates(condition: Member, sentence: Sentence) -> bool:
    """It says where something is extreme or exact. A best rate, which is a formula, is there to be used."""
    clause = _clause_before(condition, sentence)
    if _is_a_point(condition):
        return bool(_EXACT.search(clause) or _EXTREME.search(clause))
    return bool(_EXACT.search(clause)) and all(term.head != "eq" for term in condition.terms)


def _is_an_aside(member: Member, sentence: Sentence) -> bool:
    """As "(we do not need a >= b)" is, though it follows "let a > 0"."""
    has_own_cue = member.cue_words and member.cue_words in _clause_before(member, sentence).lower()
    return (
        _is_in_parentheses(member, sentence)
        and not has_own_cue
        and (_is_a_point(member) or member.chain.signs[0].name in ORDERS)
        and member.part == Part.HYPOTHESIS
        and _has_words(_clause_before(member, sentence))
    )


def _is_in_a_comment(member: Member, sentence: Sentence) -> bool:
    """As in "A, which is useful when x > 1" and "the claim is trivial if x > 1"."""
    follows_a_claim = any(chain.signs for chain in sentence.chains[: member.index])
    is_last = not any(chain.signs for chain in sentence.chains[member.index + 1 :])
    is_dismissed = not is_last and _DISMISSED.search(member.lead)
    return bool(is_dismissed or (follows_a_claim and is_last and _COMMENT.search(member.lead)))


def _is_a_point(member: Member) -> bool:
    return bool(member.terms) and all(map(is_a_point, member.terms))


def _is_in_parentheses(member: Member, sentence: Sentence) -> bool:
    before = sentence.text.partition(sentence.slot(member.index))[0]
    return before.rfind("(") > before.rfind(")")


def _has_words(clause: str) -> bool:
    return not _LINKING.issuperset(re.findall(r"[^\W\d]+", clause.lower()))


def _clause_before(member: Member, sentence: Sentence) -> str:
    """Back to a comma or a relation. The members of a list share it: "when a = 1 and b = 2"."""
    before = sentence.text.partition(sentence.slot(member.index))[0][-200:]
    while (last := re.search(rf"({SLOT})(?:[\s,]|and|or)*$", before)) and sentence.chain_at(last[1]).signs:
        before = before[: last.start()]
    ends = [
        at.end()
        for at in re.finditer(rf"[,;(]|({SLOT})", before)
        if not at[1] or sentence.chain_at(at[1]).signs
    ]
    return before[max(ends, default=0) :]


def outlasts(condition: Member, sentence: Sentence, context: Context, is_posed: bool, is_alone: bool) -> bool:
    """A case has a scope of its own, and "For any ε > 0" introduces ε just as "Fix ε > 0" does."""
    if condition.part == Part.HYPOTHESIS:
        return not _is_an_aside(condition, sentence)
    if CASE.match(sentence.text):
        return True
    if locates(condition, sentence) and not any("star" in name for t in condition.terms for name in t.free):
        return False
    before = sentence.text.partition(sentence.slot(condition.index))[0]
    if condition.cue_words == "with" and _introduces(condition.terms, context):
        return True
    if condition.cue_words == "with" and _SOME_THINGS.search(before):
        return False
    if condition.cue_words in ("with", "recall") and is_alone:
        # Of a letter that is in use, "the part with s <= 1" speaks of some of its values.
        is_known = all(context.mentions(name) for term in condition.terms for name in term.free)
        return not (is_known and condition.terms and _has_words(before))
    for term in condition.terms:  # "the minimum, at x* = 1" and "they balance at θ = √T" name a point
        name = name_of(term.args[0]) if defined_by(term) else ""
        is_named_value = name and (term.args[1].free or is_a_formula(term.args[1]))
        is_named = "star" in name or (name and is_alone and condition.cue_words == "at" and is_named_value)
        if is_named and not context.mentions(name):
            return True
    if any(term.head in ("eq", "tends") for term in condition.terms):
        return False
    is_new = not any(context.mentions(name) for term in condition.terms for name in term.free)
    if condition.cue != Cue.CONDITION:
        return is_new and is_alone and bool(_A_NUMBER.search(before))
    is_domain = is_alone and condition.cue_words == "for"  # "Define h(u) = ... for u >= 0."
    return is_posed or (is_new and (is_domain or bool(_INTRODUCES.fullmatch(before))))


def _introduces(terms: list[Term], context: Context) -> bool:
    """A new letter with its formula and perhaps its range, or a member of a new family."""
    if not terms or not (symbol := defined_by(terms[0])) or any(t.head not in ORDERS for t in terms[1:]):
        return False
    is_a_member = symbol.head == "at" or "_" in name_of(symbol)
    is_new = stem(name_of(symbol)) not in context.stems
    return abbreviates(terms[0], context) or (is_a_member and is_new)


def abbreviates(term: Term, context: Context) -> bool:
    """It gives a new letter or function a formula."""
    symbol = defined_by(term)
    if symbol is None or any(arg.head != "var" for arg in symbol.args) or "_" in name_of(symbol):
        return False
    return is_a_formula(term.args[1]) and not context.mentions(name_of(symbol))


def _start(at: int, members: list[Member], sentence: Sentence) -> int:
    """A hypothesis that trails a formula holds for it; one that opens a clause, for what follows."""
    member, start = members[at], at
    while (
        start
        and members[start - 1].is_assumed
        and re.fullmatch(rf"(?:[\s,]|and|{SLOT})*", members[start].lead)
    ):
        start -= 1
    asserted = [other for other in members[:start] if not other.is_assumed and not other.chain.beside]
    if not asserted:
        return 0 if member.cue != Cue.CONDITION or not start else member.index
    if member.chain.beside:
        return asserted[-1].index
    after = sentence.text.partition(sentence.slot(member.index))[2]
    has_own_claim = member.cue == Cue.CONDITION and _OWN_CLAIM.search(after)  # "and if x < a it is 0"
    later = has_own_claim or any(not other.is_assumed for other in members[at:])
    opening = members[start]
    if (
        later
        and opening.cue_words != "where"
        and (_NEW_CLAUSE.search(opening.lead) or opening.cue == Cue.SUPPOSE)
    ):
        return opening.index
    rivals = [
        other for other in members[:start] if other.part == Part.CONDITION and _about(other) & _about(member)
    ]
    trails = rivals and rivals[-1].index > asserted[0].index
    return rivals[-1].index if trails else 0


def _about(member: Member) -> frozenset[str]:
    return frozenset().union(*[term.free for term in member.terms])
