"""The earlier lines and cited results that a step may build on."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bounds.judging.lemmas import instances
from bounds.judging.relevance import connected
from bounds.judging.selection import Selection, definitions_for
from bounds.judging.task import Earlier, Judgement
from bounds.reading.derivation import Fact, Hypothesis, Link, Role
from bounds.reading.derivation.symbols import name_of
from bounds.reading.elaboration.raw import opened
from bounds.results import MISTAKES, weakest
from symbolic.evidence import Verdict
from symbolic.terms import Claim, Term, plain
from symbolic.terms.vocabulary import RELATIONS

MOST_EARLIER = 4  # of each kind
LARGEST_FACT = 160  # nodes
LEAST_CLOSENESS = 0.3  # the share of their symbols that a fact and a step have in common


def earlier_for(
    at: int,
    links: Sequence[Link],
    selection: Selection,
    alone: Mapping[int, Judgement],
    offered: Sequence[Fact],
) -> Earlier:
    """The earlier steps that could change the verdict that a step has on its own."""
    link, judgement = links[at], alone[at]
    verdict = judgement.finding.verdict
    line = link.readings[0]
    if verdict in (Verdict.PROVED, Verdict.UNREAD) or judgement.quiet or link.is_in_doubt or not line.free:
        return Earlier()
    if line.head == "approx" or any(h.term.head == "arms" for h in selection.hypotheses):
        return Earlier()
    is_open = verdict in (Verdict.SUPPORTED, Verdict.UNKNOWN)
    proved, unproved, mistaken = [], [], []
    for fact in offered:
        before = weakest(alone[step].finding.verdict for step in fact.steps)
        # A true step changes no counterexample, so it can only help a proof.
        if before == Verdict.PROVED:
            proved += [fact.term] * is_open
        elif before in MISTAKES:
            mistaken += [fact.term] * (not is_open)
        elif verdict != Verdict.SUPPORTED and (is_open or before != Verdict.SUPPORTED or fact.name):
            unproved.append(fact.term)
    previous = _line_above(at, links) if verdict == Verdict.CONDITIONAL else None
    kept = [tuple(facts[-MOST_EARLIER:]) for facts in (proved, unproved, mistaken)]
    named = {name for facts in kept for fact in facts for name in fact.free}
    chosen = [h for h in definitions_for(named, link.hypotheses)[0] if h not in selection.hypotheses]
    return Earlier(
        kept[0],
        kept[1],
        kept[2],
        previous if previous in kept[1] else None,
        tuple(h.term for h in chosen if not is_open and _is_a_choice(h, selection)),
        lapsed=_lapsed(link, selection) if verdict in MISTAKES else (),
        is_open=is_open,
        is_accused=verdict in MISTAKES,
    )


def _lapsed(link: Link, selection: Selection) -> tuple[Term, ...]:
    own = {name_of(h.term.args[0]) for h in selection.hypotheses if h.defines}
    ended = [Hypothesis(f.term, defines=True) for f in link.facts if f.defines]
    ended = [h for h in ended if name_of(h.term.args[0]) not in own]
    return tuple(
        h.term for h in definitions_for(selection.symbols.union(*[t.free for t in selection.terms]), ended)[0]
    )


def _is_a_choice(definition: Hypothesis, selection: Selection) -> bool:
    symbol, value = definition.term.args
    return symbol.head == "var" and value.free <= selection.symbols


def facts_for(link: Link, links: Sequence[Link], selection: Selection, lemmas: Sequence[Claim]) -> list[Fact]:
    """What a step may build on: nearby lines, then what it cites, at its own letters."""
    line = link.readings[0]
    found = _related(link, links, selection)
    for fact in link.references:
        if fact.given is None:
            found.append(fact)
        else:
            known = {h.term for h in link.hypotheses}
            theorem = Claim(
                fact.term, tuple(h for h in connected(fact.term.free, fact.given) if h not in known)
            )
            shared = frozenset().union(*[h.free for h in fact.given if h in known])
            found += [replace(fact, term=term) for term in instances([theorem], line, fixed=shared)]
    found += [Fact(term, link.sign, name=plain(term)) for term in instances(map(_opened, lemmas), line)]
    return list({fact.term: fact for fact in found}.values())


def _opened(lemma: Claim) -> Claim:
    return Claim(opened(lemma.statement), tuple(map(opened, lemma.given)))


def _related(link: Link, links: Sequence[Link], selection: Selection) -> list[Fact]:
    """The least related come first."""
    own = selection.symbols.union(*[h.term.free for h in selection.hypotheses])

    def closeness(fact: Fact) -> float:
        return len(fact.term.free & own) / len(fact.term.free | selection.symbols)

    def is_useful(fact: Fact) -> bool:
        sources = [links[step] for step in fact.steps]
        if any(source.is_in_doubt or (source.chain == link.chain and not source.cited) for source in sources):
            return False
        if fact.term.head in ("approx", "soft_o") or fact.term.size > LARGEST_FACT:
            return False
        is_close = bool(fact.name) or fact.term.free <= own or closeness(fact) >= LEAST_CLOSENESS
        return is_close and not fact.term.free.isdisjoint(selection.symbols)

    return sorted(filter(is_useful, link.facts), key=closeness)


def _line_above(at: int, links: Sequence[Link]) -> Term | None:
    """The formula just before, if this one has the same symbols and may be its rearrangement."""
    link, line = links[at], links[at].readings[0]
    if link.role != Role.STEP or not link.facts or not link.is_rearranged or link.cited:
        return None
    above = link.facts[-1].term
    if link.facts[-1].is_a_condition:
        return None
    if {line.head, above.head} - RELATIONS.keys() or (at and links[at - 1].chain == link.chain):
        return None
    if above.args[0] == line.args[0]:
        chosen = {name for h in link.hypotheses if h.defines for name in h.term.args[0].free}
        return above if above.head == line.head and chosen & (above.free - line.free) else None
    return above if above.free == line.free else None
