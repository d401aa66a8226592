"""The letters that the words make stand for one thing, so that a hypothesis on f(x) or a_k says no more."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from bounds.reading.derivation.caveats import stems_in
from bounds.reading.derivation.layout import Chain
from bounds.reading.derivation.model import Hypothesis
from bounds.reading.derivation.sentences import SLOT, Sentence, index_of
from bounds.reading.derivation.symbols import Reader, subjects_in
from bounds.reading.derivation.wording import words
from bounds.reading.elaboration.raw import Use, uses
from bounds.reading.elaboration.subscripts import split
from symbolic.terms import Term
from symbolic.terms.latex import is_letter

_SOME = words(r"""some, somewhere, there (?:is|are|exists?), one(?! (?:has|gets|can|obtains)), certain
    particular, single, specific, (?:infinitely )?many, most(?<!at most), several, half of""")
_FOR_ONE = words(r"(?:for|at) (?:an?|the|this|that)(?! (?:same|sake|rest|moment))")
_ALL = words("all, any, every, each, always, everywhere")
_INTRODUCES = words("""let, fix, fixed, fixing, choose, pick, select, take, consider, given, suppose, assume
    denote, call, write""")
_FIXES = re.compile(r"\b(let|fix|choose|pick|select|take|consider)\s+(an?|any|all)\b", re.IGNORECASE)
_RUNS = re.compile(r"\b(for|over|in|of|to|on|if|when|whenever|where)\s*$", re.IGNORECASE)
_NAMES_A_ROLE = re.compile(r"\b(be|is|are|denotes?) the\b")  # "let X_t be the reward in round t"
_ARTICLE = re.compile(r"\b(an?|the|this|at)\s[\w\s-]*$", re.IGNORECASE)
_NARROWS = re.compile(r"[\s,]*(with|such that|s\.t|satisf|for which|whose|that (has|satisf))")
_LISTS = re.compile(r"[\s,]*(and\s*)?")
_DOTS = re.compile(r"dots|\.\.|…")
_CASE = re.compile(r"\W*case\b", re.IGNORECASE)


@dataclass
class Points:
    """What one sentence says of its letters."""

    fixed: set[str] = field(default_factory=set)  # "fix t": until the scope ends
    witnesses: set[str] = field(default_factory=set)  # "for some t"
    named: set[str] = field(default_factory=set)  # "the best arm a": for this sentence
    running: set[str] = field(default_factory=set)  # "for all t"
    narrowed: dict[str, int] = field(default_factory=dict)  # "for all t with": for the chains after this one
    is_singular: bool = False  # "in some round"

    def of(self, chain: Chain, at: int, earlier: frozenset[str]) -> frozenset[str]:
        """The letters of a chain that stand for one value. `earlier` were fixed before the sentence."""
        own = stems_in(chain.whole.value)
        found = self.fixed | self.named | earlier
        found = (found | own if self.is_singular else found) - self.running
        return own & (found | self.witnesses | {x for x, start in self.narrowed.items() if start < at})


def points_in(sentence: Sentence, reader: Reader) -> Points:
    found = Points(is_singular=bool(_CASE.match(sentence.text)))
    *leads, rest = re.split(SLOT, sentence.text)
    last: set[str] | None = None  # where the letter before went, which a list goes on with
    for slot, lead, after in zip(re.findall(SLOT, sentence.text), leads, [*leads[1:], rest], strict=False):
        chain = sentence.chain_at(slot)
        letters = _letters(chain, reader)
        *aside, clause = re.split(r"[,;:]|\b(?:and|then|with|such that)\b", lead)
        _note_singular(found, " ".join(aside))
        if not letters:
            # "For some a_i > 0" only says that the a_i exist.
            _note_singular(found, re.sub(r"(?i)\b(for some|there (is|are|exists?))\b[\w\s-]*$", "", clause))
            last = None
            continue
        if last is None or not _LISTS.fullmatch(lead):
            last = _kind(found, chain, clause, after)
        (found.running if "forall" in chain.whole.value else last).update(letters)
        if _NARROWS.match(after):
            found.narrowed |= dict.fromkeys(letters, index_of(slot))
    _note_singular(found, rest)
    return found


def _letters(chain: Chain, reader: Reader) -> frozenset[str]:
    """Those of a formula that only names letters or gives their range: `i`, `x > 0`, `i = 1, ..., n`."""
    if not chain.inline and len(chain.whole.value) > 40:
        return frozenset()
    if quantified := re.fullmatch(r"\s*\\(?:forall|exists)\b([^:]*)", chain.sides[0].value):
        return stems_in(quantified[1])
    subjects = subjects_in(chain, reader)
    names = frozenset(str(subject.term) for subject in subjects)
    return names if all(map(is_letter, names)) and not any(s.family for s in subjects) else frozenset()


def _note_singular(found: Points, text: str) -> None:
    """Words that single out a member, and name no letter."""
    found.is_singular |= bool(_SOME.search(text) or _FOR_ONE.search(text))


def _kind(found: Points, chain: Chain, clause: str, after: str) -> set[str]:
    """Where a letter belongs, by the words around it. A new set if they say nothing of it."""
    if "exists" in chain.whole.value:
        return found.witnesses
    if quantifiers := [*_SOME.finditer(clause), *_ALL.finditer(clause)]:
        nearest = max(quantifiers, key=re.Match.end)
        if nearest.re is _SOME:
            return found.witnesses
        return found.fixed if _FIXES.search(clause) else found.running
    if re.search(r"(?i)\bfor\s*$", clause) or (
        _DOTS.search(chain.whole.value) and "{" not in chain.whole.value
    ):
        return found.running
    if re.match(r"\s*(be|is|denotes?)\b", after):
        return found.fixed if not re.search(r"(?i)\b(over|in|of|to|on)\b", clause) else set()
    if _RUNS.search(clause) or _NAMES_A_ROLE.search(clause):
        return set()
    if _INTRODUCES.search(clause):
        return found.fixed
    return found.named if not chain.signs or _ARTICLE.search(clause) else set()


def points_of(hypotheses: Iterable[Hypothesis]) -> tuple[tuple[Term, str], ...]:
    """Each hypothesis with each letter that the words fix in it, and that its form would let run."""
    return tuple((h.term, x) for h in hypotheses for x in sorted(h.points) if x in _inputs(h.term))


def _inputs(term: Term) -> frozenset[str]:
    """The letters that could be taken to run: those that select a member, and the level of a tail bound."""
    levels = term.free if term.heads & {"P", "E"} else frozenset()
    return levels.union(*[x.free for use in members_in([term]) for x in use.inputs])


def members_in(terms: Iterable[Term]) -> list[Use]:
    found = (split(use) or use for term in terms for use in uses(term))
    return [use for use in found if use.inputs]
