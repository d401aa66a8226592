"""Words that were not understood, but could restrict a symbol and so make a failing step right."""

from __future__ import annotations

import re
import unicodedata

from bounds.reading.derivation.model import Caveat, Reach
from bounds.reading.derivation.sentences import SLOT, Sentence
from bounds.reading.derivation.wording import any_of, listed, words

_GREEK = listed("""alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau
    phi chi psi omega ell""")
_PATTERNS = {
    Reach.LOOSE: words(r"""in the limit, asymptotically, up to (?:an? )?(?:constant|log|lower|factor)\w*
        (?:ignor|neglect|absorb|hid)(?:e|es|ed|ing|s)?, lower.order, approximat\w+, roughly, heuristic\w*
        (?:drop|omit|suppress|disregard|forget)\w* (?:\w+ ){0,2}(?:constants|constant factors?|log\w* factors)
        orders? of magnitude, in order(?! to| for| that), on the order
        to (?:first|second|leading) order, base.(?:2|two|10), in bits, matri(?:x|ces), vectors?, modulo
        line to line, may (?:change|differ|vary), updat(?:e|es|ed|ing), abus\w+ (?:of )?notation
        stochastic gradient, monte carlo, st[ie]rling\S* formula, central limit, clt"""),
    Reach.FIRM: words(r"""(?:large|small|big|close) enough(?! (?:so )?that), sufficiently \w+
        for (?:all )?(?:very )?(?:large|small|big), (?:is|are) (?:very )?(?:large|small|tiny|huge)\b(?!\W*$)
        for some, there (?:exists?|is an?|is some), suitabl[ey], appropriate(?:ly)?, close to, near
        neighbou?rhood, eventually, (?:universal|absolute|numerical|some|for an?|is an?) constants?
        without loss of generality, w\.?l\.?o\.?g, otherwise, normali[sz]\w+, rescal\w+
        (?:this|that|our|other|latter|former|first|second|remaining) (?:case|regime|range)
        in the (?!general|same)\w+ case, (?:is|are) (?:even|odd), (?:sum|add)s? (?:up )?to (?:one|1|zero|0)
        equality holds, (?<=[a-z] )(?:is|are) at (?:most|least) (?:one|1)"""),
    Reach.CHOICE: words(r"""balanc\w+, optimi[sz]\w+, optimal(?:ly)?(?! arm| action), m..imi[sz]\w+
        tun(?:e|ed|ing), best(?! arm| action| mean), choos(?:e|ing), chosen, choice, pick(?:ing)?
        at the (?:minimum|maximum|optimum), equat(?:e|ing), (?:this|that|these) values?, smallest, largest
        chang\w+ (?:of )?variables?, renam\w+, replac\w+, (?:terms|sides|two|them) (?:are )?equal"""),
    Reach.CITATION: words(r"""part \(?\w\)?, (?:by|from|using|with|in|into) \([\w.:*-]+\)
        (?:lemma|theorem|proposition|corollary|part|exercise|problem|question|equation|eq\.?) ?\(?[\w.]*\d
        assumptions?, hypothes[ie]s, definition, construction, previous, above, earlier, plugg?(?:ing)?
        substitut\w+, induct\w+, hint, constraint, condition, recurrence, recursion"""),
    Reach.DATA: words(r"""(?:on|under|given|within|outside) (?:the|this|that|our) (?:\w+ )?event
        event (?:holds|occurs), high probability, w\.h\.p, w\.p\., with probability, almost surely
        condition(?:ed|al(?! probabilit)|ing|ally), algorithm, policy, ucb, index, greedy
        (?:is|was|were|been|gets?) (?:played|pulled|selected|picked), disjoint, exclusive, exactly one
        can(?:not|['’]t) both, cases, uncorrelated, symmetr\w+, cent(?:e?red|ered), zero.mean, mean.zero
        (?:are|is) (?:\w+ )?(?:independent|i\.?i\.?d|bounded|non-?negative|positive|\S*gaussian|normal)
        martingale, partition, identically, same (?:law|distribution|mean|variance), cop(?:y|ies)
        indicator, memoryless\w*, property"""),
}
_VALUES_IN_WORDS = {
    listed("p q"): words("fair, unbiased coins?"),
    listed("delta alpha"): words(r"\d\d ?\\?% (?:confiden\w+|intervals?|level)"),
}
_FAINT_CHOICE = words(r"best, smallest, largest, renam\w+, replac\w+, chang.*")  # unless a symbol follows
_BETWEEN = any_of(
    "of, over, in, for, the, an?, constants?, values?, parameter, positive, respect, with, to, at"
)
_NEXT_SYMBOL = re.compile(rf"(?:\s+{_BETWEEN})*\s*({SLOT})")
_LAST_SYMBOL = re.compile(rf"({SLOT})(?:\s+(?:is|be|are|to|chosen|taken))*\s*$")
_ENGLISH = words("the, of, and, is, are, we, let, be, then, so, by, for, with, that, to, this, since")
_FOREIGN = words("""le, la, les, une, et, est, soit, soient, donc, alors, pour, avec, der, die, das, und, ist
    sei, seien, dann, gilt, mit, für, el, los, una, sea, sean, entonces, que, con, para, por, uma, seja
    então, com, il, che, sia, allora, het, een, van, niech, jest""")
_SETTING = re.compile(
    r"""\b(since|because|as)\s[^,]*\b[a-z]{2,}\s+[a-z]{2,}[^,]*
    | [^,]*\b[a-z]{2,}\s+[a-z]{2,}\s+[a-z]{2,}[^,]*,?\s(so|hence|thus|therefore)\b
    | (^\W*|,\s)((for|in|on|under|with)\s(an?|the|this|that|our|such)|if|when)\s[a-z\d][^,]*""",
    re.IGNORECASE | re.VERBOSE,
)
_PROVISO = words(r"which (?:needs|requires|assumes|(?:is (?:true|valid)|holds) (?:on|in|for|if|when))")
_METHOD = words(r"""convex\w*, concav\w+, (?:in|de)creasing, monoton\w+, linear\w*, inequality, bounds?, lemma
    theorem, formula, identity, rule, series, integral, derivative, terms?, steps?, sides?, sums?, part, other
    end, same way, tails?
    logarithms?, exponential, roots?, density""")
_DECORATION = re.compile(r"(?<=.)(hat|bar|tilde|star)+$")


def is_foreign(prose: str) -> bool:
    """Whether a text is in a language whose hypotheses the English rules would miss."""
    other_scripts = len(re.findall(r"[\u0400-\u1cff\u3040-\ud7af]", prose)) // 4
    return other_scripts + len(_FOREIGN.findall(prose)) > len(_ENGLISH.findall(prose)) + 1


def stem(name: str) -> str:
    """The letter of a symbol: `mu` for muhat_a."""
    return _DECORATION.sub("", re.split(r"[_'(^]", name)[0])


def stems_in(formula: str) -> frozenset[str]:
    """The letters in a formula, whether or not it can be read."""
    found = set()
    formula = re.sub(r"\\(?:text|operatorname|mathbb|begin|end)\w*\s*\{[^{}]*\}", " ", formula)
    formula = re.sub(r"\\mathrm\s*\{[^{}]{2,}\}", " ", formula)
    for word in re.findall(r"\\?[A-Za-z]+|[α-ωΑ-Ωϵ]", formula):
        name = word.removeprefix("\\").removeprefix("var")
        if not word.isascii():
            *_, case, _, letter = unicodedata.name(unicodedata.normalize("NFKC", word), "? ? ?").split()
            letter = letter.replace("LAMDA", "LAMBDA")
            found.add(letter.title() if case == "CAPITAL" else letter.lower())
        elif name.lower() in _GREEK:
            found.add(name)
        elif word[0] != "\\" and word not in ("log", "ln", "exp", "sqrt", "max", "min"):
            found.update(word)
    return frozenset(found)


def setting_in(lead: str, tail: str) -> Caveat | None:
    """A clause with no formula that gives a setting or a reason, in the words before and after a relation."""
    for pattern, text in ((_SETTING, lead), (_PROVISO, f"{lead} {tail}")):
        for match in pattern.finditer(text[-300:]):
            if not _METHOD.search(match[0]):
                return Caveat(" ".join(re.sub(SLOT, "…", match[0]).strip(" ,").split()), Reach.SETTING)
    return None


def caveats_in(sentence: Sentence, text: str) -> list[Caveat]:
    """`text` is the part of the sentence that no declaration has accounted for."""
    found = []
    for reach, pattern in _PATTERNS.items():
        for match in pattern.finditer(text):
            beside = _NEXT_SYMBOL.match(text, match.end()) or _LAST_SYMBOL.search(text[: match.start()][-30:])
            stems = None
            if beside and reach in (Reach.FIRM, Reach.CHOICE):
                chain = sentence.chain_at(beside[1])
                if reach == Reach.CHOICE and chain.signs and chain.inline and len(chain.sides[0].value) < 16:
                    continue  # the choice is spelt out
                if chain.inline and len(chain.whole.value) < 24:
                    stems = stems_in(chain.whole.value) or None
            is_faint = reach == Reach.CHOICE and not stems and _FAINT_CHOICE.fullmatch(match[0])
            found.append(Caveat(match[0], Reach.CITATION if is_faint else reach, stems))
    for stems, pattern in _VALUES_IN_WORDS.items():
        found += [Caveat(match[0], Reach.FIRM, stems) for match in pattern.finditer(text)]
    return found
