"""Words around a known phrase that change what it says: "not", "approximately", "on average", "respectively".

Such a phrase is left unread, since it would prove what the text does not give.
"""

import re

from bounds.reading.derivation.sentences import SLOT, Sentence
from bounds.reading.derivation.wording import any_of, listed, words

# Those that have a meaning of their own. After any other, what follows is not said of the subject.
_DENIALS = (
    r"not (?:necessarily |assumed (?:to be )?)?independent|(?:not |non-?\s?)(?:negative|positive|zero)"
    r"|not? (?:greater|larger|bigger|more|less|smaller) than|non-?(?:de|in)creasing"
)
_NOT_ALWAYS = any_of("""never(?! negative| positive| zero), no longer, rarely, seldom, hardly, sometimes
    often, usually, typically, mostly, (?:un)?likely, probably, perhaps, eventually
    possibly(?! dependent| correlated)""")
_OWN = any_of("""mean, variance, expect\\w+, standard deviation, values, range, support, law, distribution""")
# What follows is about something else. After a `doubt`, what went before is not sure either.
TURNS_AWAY = re.compile(
    rf"(?P<doubt>or\b|(?:given|conditional(?:ly)? on) (?={SLOT}|the\b)|{_NOT_ALWAYS}\b)"
    rf"|(?!{_DENIALS})(?:not|no|neither|nor|non|\w+n['’]t|cannot|without|can|may|could|might)\b"
    rf"|(?:its|whose(?! entries| coordinates))(?! {_OWN}\b)\b"
    r"|(?:positive|negative) and (?:positive|negative)"
    r"|(?:density|function|[cpm]\.?[dmg]\.?f\.?|mean|variance|expectation|median) of an?\b"
    r"|(?:square|cube|root|log(?:arithm)?|exponential|sum|product|difference|ratio|m..imum|absolute value"
    rf"|inverse|negative|mixture|multiple|power) of(?! the {SLOT})"
)
_HARMLESS_ADVERBS = any_of("""mutually, jointly, surely, strictly, uniformly, exactly, independently
    identically, really, actually, family, necessarily""")
# Before a phrase. What is approximately normal is not normal, and likewise after any unknown adverb.
HEDGE = re.compile(
    rf"(?:(?!{_HARMLESS_ADVERBS})\w+ly|almost|about|near|close to|far from|anything but"
    r"|(?:re)?scaled|shifted|(?:standard|normal)i[sz]ed|squared|folded|half|log|inverse)[ -](?:an? )?"
)
# After a phrase or a relation.
_LOOSELY = re.compile(
    r",? (?:in (?:absolute value|magnitude|modulus|norm|expectation|mean|probability|distribution|the limit)"
    r"|(?:below|above|before|after|beyond|until)(?= \W)"
    r"|on average|up to|(?:half|most|some) (?:of )?the time)\b"
)
_ALTERED = re.compile(r" (?:(?!distributed|defined|indexed|valued)\w+ed|plus|minus|times|over)\b")
_LIKELY = re.compile(rf" with (?:high )?probability(?! one\b| 1\b(?![-/]))(?: ({SLOT}))?")
_NEXT_WORD = re.compile(r" ([A-Za-z][\w'’-]*)")
_ENDS_A_VALUE = listed("""a an and or but while when whenever because as so then that which where if for with
    is are be has have its their we it this there each both all almost surely always everywhere too also here
    now throughout by on in at to from given gives implies means holds yields shows since hence thus therefore
    let the under otherwise i e a s""")
EACH_ITS_OWN = words(
    r"respectively, resp\., the (?:former|latter|other|first|second(?! moment)), one \w+ and one"
)
OPENS_LOOSELY = re.compile(r"\W*(?:on average|in expectation|with high probability|typically|usually),", re.I)
KNOWN_TO_BE = listed("unknown known true equal identical population underlying")  # a mean is still the mean


def is_loose(sentence: Sentence, end: int) -> bool:
    """Whether what ends there holds only in some sense, or only with some probability."""
    likely = _LIKELY.match(sentence.text, end)
    is_sure = likely and likely[1] and sentence.chain_at(likely[1]).whole.value.strip() == "1"
    return bool(_LOOSELY.match(sentence.text, end) or (likely and not is_sure))


def is_altered(text: str, end: int) -> bool:
    """As a law is in "a standard normal scaled by 2"."""
    return bool(_ALTERED.match(text, end))


def next_word(text: str, end: int) -> str:
    """Unless it ends the phrase, as "and" does."""
    found = _NEXT_WORD.match(text, end)
    return found[1] if found and found[1].lower() not in _ENDS_A_VALUE else ""
