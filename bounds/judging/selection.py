"""From all that is in scope at a step, the little that bears on it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, replace

from bounds.judging.meanings import meanings_in
from bounds.judging.task import Task, Unread
from bounds.judging.unfolding import is_opaque, with_what_fits
from bounds.policy_pages import is_of_one_run
from bounds.reading.derivation import Hypothesis, Link, Reach
from bounds.reading.derivation.caveats import only_recalls, stem
from bounds.reading.derivation.events import named_events
from bounds.reading.derivation.points import members_in, points_of
from bounds.reading.derivation.symbols import families_in, family_of, letters_of, name_of
from bounds.reading.elaboration.raw import unsorted
from symbolic import terms
from symbolic.evidence import Settings, Verdict
from symbolic.kernel.bandits.experiment import random_letters
from symbolic.kernel.points import truth_at
from symbolic.terms import Claim, Term, all_of, call, subterms
from symbolic.terms.vocabulary import AVERAGES, BANDITS, RELATIONS

_OF_SORTS = (Reach.SORT, Reach.CHANCE)


@dataclass(frozen=True)
class Selection:
    task: Task
    hypotheses: tuple[Hypothesis, ...]
    symbols: frozenset[str]  # of the step, and of the definitions that it uses

    @property
    def terms(self) -> tuple[Term, ...]:
        return tuple(hypothesis.term for hypothesis in self.hypotheses if not hypothesis.any_real)

    def claim(self, statement: Term, *more: Term) -> Claim:
        """As it is shown: with sorts, if any fit, and with its definitions as hypotheses."""
        try:
            whole, _ = with_what_fits([statement], [*self.terms, *more], self.task.points)
        except ValueError:  # the step's own verdict says why
            return Claim(statement, self.terms)
        return Claim(whole.statements[0], whole.given)


def _is_needed(definition: Term, names: set[str]) -> bool:
    """S_n, defined in terms of n, also gives S_k."""
    name = name_of(definition.args[0])
    index = name.rpartition("_")[2]
    is_general = any(index in other.split("_") for other in definition.args[1].free)
    return name in names or (is_general and family_of(name) in names)


def definitions_for(names: Set[str], hypotheses: Sequence[Hypothesis]) -> tuple[list[Hypothesis], set[str]]:
    """The definitions that `names` lead to, and the symbols that are met on the way."""
    found: list[Hypothesis] = []
    names = set(names)
    while more := [h for h in hypotheses if h.defines and h not in found and _is_needed(h.term, names)]:
        found += more
        names.update(*[letters_of(h.term) | _starts_of(h.term) for h in more])
    return found, names


def _starts_of(definition: Term) -> frozenset[str]:
    """A recurrence needs its first value."""
    family = family_of(name_of(definition.args[0]))
    is_recursive = family in families_in(definition.args[1])
    return frozenset([f"{family}_0", f"{family}_1"] * is_recursive)


def _first_members(stated: Sequence[Term], hypotheses: Sequence[Hypothesis]) -> set[str]:
    """M_{t-1} may be M_0. Of a family with no formula, its stated value is all that is known."""
    defined = {name_of(h.term.args[0]) for h in hypotheses if h.defines}
    with_formulas = {family_of(name) for name in defined if not name.endswith("_0")}
    families = set().union(*map(families_in, stated)) - with_formulas
    return defined & {f"{family}_0" for family in families}


def _bearing(names: set[str], hypotheses: Sequence[Hypothesis]) -> list[Hypothesis]:
    reach = {h: definitions_for(letters_of(h.term), hypotheses)[1] for h in hypotheses if not h.defines}
    found: set[Hypothesis] = set()
    names = definitions_for(names, hypotheses)[1]
    while more := [h for h, symbols in reach.items() if h not in found and symbols & names]:
        found.update(more)
        names.update(*[reach[h] for h in more])
    return [h for h in hypotheses if h in found or (h.defines and _is_needed(h.term, names))]


def _without_ranges_of_dummies(near: list[Hypothesis], names: Set[str]) -> list[Hypothesis]:
    """The t > 0 of the problem does not confine the t in "let f(t) = ...", so f(0) has a value."""
    functions = [h for h in near if h.defines and h.term.args[0].head == "apply"]
    inputs = {h: frozenset[str]().union(*[x.free for x in h.term.args[0].args[1:]]) for h in functions}
    others = (h.term.free - inputs.get(h, set()) for h in near if h.place or len(h.term.free) > 1)
    dummies = frozenset[str]().union(*inputs.values()).difference(names, *others)
    return [h for h in near if h.place or not h.term.free or not h.term.free <= dummies]


def _sample_means(names: set[str], hypotheses: Sequence[Hypothesis]) -> Iterator[Hypothesis]:
    """A bar over the letter of an i.i.d. sample is its mean, unless the text says otherwise."""
    samples = {name_of(h.term.args[0]) for h in hypotheses if h.term.head == "iid"}
    for name in sorted(names):
        barred = re.fullmatch(r"(\w+)bar(?:_([nNm]))?", name)
        if barred and barred[1] in samples and not any(name in h.term.free for h in hypotheses):
            size, index = unsorted(barred[2] or "n"), unsorted("i")
            mean = call("sum", call("at", unsorted(barred[1]), index), index, 1, size) / size
            yield Hypothesis(call("eq", unsorted(name), mean), defines=True)


def _at_chosen_values(hypotheses: Sequence[Hypothesis]) -> Iterator[Hypothesis]:
    """What is given for every η holds at the latest value that the text names, best of all at an η."""
    random = frozenset[str]().union(*[h.term.free for h in hypotheses if h.term.head == "random"])
    defined = (h.term for h in reversed(hypotheses) if h.defines and h.term.free.isdisjoint(random))
    named = [term.args[0] for term in defined if term.args[0].head == "var"]
    for hypothesis in hypotheses:
        match hypothesis.term:
            case Term("every", (Term("implies") as body, letter)):
                pass
            case Term("forall", (fact, letter, low, Term("oo"))):
                body = call("implies", all_of([call("integer", letter), call("ge", letter, low)]), fact)
            case _:
                continue
        if named and not hypothesis.defines and body.heads.isdisjoint(("at", "apply", "member")):
            value = next((each for each in named if stem(each.name) == stem(letter.name)), named[0])
            if value.name not in hypothesis.term.free:
                yield replace(hypothesis, term=terms.replace(body, {letter: value}))


def _with_dependent_letters(definitions: Sequence[Term]) -> tuple[Term, ...]:
    """In f(p) = pq with q = 1 - p, the q moves with p."""
    numbers = {name: value for name, value in (each.args for each in definitions) if name.head == "var"}

    def written_out(definition: Term) -> Term:
        name, value = definition.args
        inputs = (
            frozenset[str]().union(*[each.free for each in name.args[1:]])
            if name.head == "apply"
            else frozenset()
        )
        moving = {
            symbol: own for symbol, own in numbers.items() if own.free & inputs and symbol.name not in inputs
        }
        return call(definition.head, name, terms.replace(value, moving)) if moving else definition

    return tuple(map(written_out, definitions))


def _is_about_another_point(hypothesis: Hypothesis, stated: Sequence[Term]) -> bool:
    """Whoever goes from "fix t, with N(t) >= 5" to a sum over t may have meant it for every t."""
    own = members_in([hypothesis.term]) if hypothesis.points else []
    fixed = {use.name for use in own if any(x.free & hypothesis.points for x in use.inputs)}
    same = {use.term for use in own}
    slopes = {name.replace("'", "") for term in stated for name in term.free if "'" in name}
    return not fixed.isdisjoint(slopes) or any(
        use.name in fixed and (use.term not in same or use.bound & use.term.free)
        for use in members_in(stated)
    )


def _vaguely_defined(hypotheses: Sequence[Hypothesis], symbols: set[str]) -> Iterator[str]:
    for hypothesis in hypotheses:
        symbol, term = hypothesis.term.args[0] if hypothesis.defines else None, hypothesis.term
        if symbol and is_opaque(term) and name_of(symbol) in symbols:
            yield f"the definition of {symbol} is not understood"


def _on_an_event(link: Link, is_experiment: bool) -> Iterator[str]:
    """A text that names an event of the run has many ways to say that a line holds only there."""
    given = [h.term for h in link.hypotheses]
    if is_experiment and any(is_of_one_run(line, random_letters(given)) for line in link.readings):
        for name in sorted(named_events(given))[:1]:
            yield f"it may hold only on an event such as {name}, which the simulator cannot impose"


def _is_half_told(hypotheses: Sequence[Hypothesis], symbols: set[str]) -> bool:
    lawful = {name for h in hypotheses if "distributed" in h.term.heads for name in h.term.free}
    return any(h.is_recalled and h.term.free <= symbols - lawful for h in hypotheses)


def _is_rounded(line: Term) -> bool:
    is_a_value = line.head in ("eq", "approx") and line.args[1].head == "num" and not line.free
    return is_a_value and not truth_at(call("eq", *line.args), {})


def _is_a_bare_law(hypothesis: Hypothesis) -> bool:
    """The text gives it, on a line that does not say what its parameter is."""
    place = None if hypothesis.is_directive else hypothesis.place
    is_law = "distributed" in hypothesis.term.heads
    return bool(is_law and place and not re.search("rate|variance", place.sheet.line(place.line)))


def _unread(link: Link, stems: set[str]) -> tuple[Unread, ...]:
    """The nearest caveat of each reach that bears on these letters, and each that gives one a sort."""
    bearing = [
        c
        for c in link.caveats
        if c.reach != Reach.NAME
        and (c.stems & stems if c.stems is not None else stems or c.reach == Reach.SIGN)
    ]
    stated = " ".join(str(h.term) for h in link.hypotheses if stems & set(map(stem, h.term.free))).lower()
    bearing = [c for c in bearing if not (c.reach == Reach.WORDS and only_recalls(c.words, stated))]
    nearest = {c.reach: Unread(c.words, c.reach) for c in bearing if c.reach not in _OF_SORTS}
    sorts = [Unread(c.words, c.reach, tuple(sorted(c.stems or ()))) for c in bearing if c.reach in _OF_SORTS]
    return (*nearest.values(), *sorts)


def select(
    link: Link,
    settings: Settings,
    conventions: Sequence[Term],
    *,
    in_chain: bool = False,
    goal: Claim | None = None,
) -> Selection:
    stated = [*link.readings, *([link.premise] if link.premise else [])]
    names = set().union(*map(letters_of, stated))
    experiment = [h for h in link.hypotheses if h.term.head in ("arms", "policy", "alternative")]
    is_experiment = any(term.heads & BANDITS.keys() or "Delta_m" in str(term.free) for term in stated)
    is_averaged = any(term.heads & AVERAGES for term in stated)
    drawn = random_letters(h.term for h in experiment) - {"A", "X"}  # capitals are random in any case
    is_experiment |= bool(experiment) and is_averaged and any(n.partition("_")[0] in drawn for n in names)
    if experiment and is_experiment:
        names |= {"K", "T", "Delta_min", "Delta_max"}.union(*[h.term.free for h in experiment])
    varying = {part.args[1] for part in subterms(link.readings[0]) if part.head == "derivative"}
    others = [
        h for h in link.hypotheses if h not in experiment and not (h.defines and h.term.args[0] in varying)
    ]
    names |= _first_members(stated, others)
    used = [*stated, *[h.term for h in definitions_for(names, others)[0]]]
    described = frozenset[str]().union(*[c.stems for c in link.caveats if c.stems and "average" in c.words])
    means = _sample_means({x for term in used for x in term.free if stem(x) not in described}, others)
    near = _bearing(names, [*others, *means, *_at_chosen_values(others)])
    near = _without_ranges_of_dummies(near, names)
    unfolded = [*stated, *[h.term for h in definitions_for(names, near)[0]]]
    elsewhere = [h for h in near if _is_about_another_point(h, unfolded)]
    hypotheses = (*(experiment if is_experiment else ()), *near)
    symbols = definitions_for(names, near)[1]
    stems = {stem(name) for name in symbols}
    reached = set().union(names, *[h.term.free for h in near])
    vague = link.vague or [*_vaguely_defined(near, symbols), *_on_an_event(link, is_experiment)]
    given = [h for h in hypotheses if not h.defines and not h.any_real]
    task = Task(
        readings=link.readings,
        is_clear=link.is_clear,
        settings=replace(settings, jobs=settings.jobs if is_experiment else 1),
        role=link.role,
        premise=link.premise,
        given=tuple(h.term for h in given),
        supposed=tuple(h.term for h in given if h.place and not h.is_directive and h.term.head in RELATIONS),
        definitions=_with_dependent_letters([h.term for h in near if h.defines]),
        meanings=meanings_in(
            link.caveats, [*stated, *[h.term for h in near if h.defines or h.term.free & symbols]]
        ),
        points=points_of(near),
        reals=tuple(sorted(name for h in near if h.any_real for name in h.term.free)),
        conventions=tuple(term for term in conventions if term.free & reached),
        unread=(*_unread(link, stems), *[Unread(str(h.term), Reach.TIE) for h in elsewhere[:1]]),
        reasons=tuple(sorted(link.reasons)),
        denies_independence=not stems.isdisjoint(link.dependent),
        decimals=link.decimals,
        reported=tuple(f.term.args[1] for f in link.facts if link.decimals and _is_rounded(f.term)),
        says_log="log" in link.text and "ln" not in link.text,
        has_a_bare_law=any(map(_is_a_bare_law, near)),
        in_chain=in_chain,
        continues=link.is_in_chain,
        refers=bool(link.references),
        cited=link.cited or _is_half_told(near, symbols),
        vague="; ".join([*vague, *link.withheld]),
        is_only_short=bool(link.withheld) and not vague,
        goal=goal,
        expects_no_proof=link.expected in (Verdict.SUPPORTED, Verdict.REFUTED),
        literal=bool(link.expected) and link.expected not in (Verdict.CONDITIONAL, Verdict.SUSPECT),
    )
    return Selection(task, hypotheses, frozenset(symbols))
