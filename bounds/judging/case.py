"""A step made ready for the engines: definitions put in, atoms named, and its symbols sorted out."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from bounds.judging.conventions import (
    WHOLE,
    Kind,
    counted_values,
    counts_implied,
    described_members,
    distinct_members,
    is_observed,
    kinds_of,
    ordered_ends,
    possible_choices,
    sample_means,
    scales_of_tails,
    summed_members,
    typical_points,
    typical_range,
    usual_ranges,
    whole_ends,
)
from bounds.judging.relevance import connected, ranged_by, without_other_variables
from bounds.judging.slopes import with_slopes
from bounds.judging.task import Task, Unread
from bounds.judging.unfolding import unfolded
from bounds.reading.derivation.caveats import stem
from bounds.reading.derivation.model import Reach
from bounds.reading.derivation.symbols import (
    bounded_by,
    defined_by,
    families_in,
    family_of,
    is_symbol,
    name_of,
    only_capped,
)
from bounds.reading.elaboration import Mismatch
from bounds.reading.elaboration.raw import opened
from symbolic.kernel.bandits.experiment import random_letters
from symbolic.kernel.points import truth_at
from symbolic.kernel.signs import Context, context_of
from symbolic.terms import FALSE, ONE, Claim, Term, call, conjuncts, subterms, var
from symbolic.terms.sorts import NUMBER
from symbolic.terms.vocabulary import RELATIONS, SHAPES

_I_COUNTS = call("integer", var("i"))


@dataclass(frozen=True)
class Case:
    """`line` is what was written. As a rule it is the claim, but under a requirement it is the hypothesis."""

    task: Task
    written: Term  # the line before its definitions were put in
    line: Term
    other: Term | None  # the premise, or the requirement
    is_assumed: bool  # the line must imply `other`
    given: tuple[Term, ...]
    implied: tuple[Term, ...]
    facts: tuple[Term, ...]  # those of task.earlier, in its order and in the same terms as the line
    unsure: tuple[Term, ...]  # hypotheses that may be meant too
    vague: str  # why a failure would show nothing
    values: dict[str, Term]  # of the defined numbers, which are written out
    atoms: dict[Term, Term]  # each number that stands for a value such as N_a(t)
    presumed: str  # why a proof would show less than the text says
    misfit: str  # a stated sort or meaning that was left out, so that no part is read as meant
    folded: Claim  # its statements and hypotheses before any definition was put in
    extra: tuple[Term, ...] = ()  # the facts that are taken as true
    is_guess: bool = False  # that `other` is its premise

    @classmethod
    def of(cls, task: Task, written: Term, *, is_assumed: bool = False) -> Case:
        earlier = (*task.earlier.proved, *task.earlier.unproved, *task.earlier.mistaken)
        stated = (written, *([task.premise] if task.premise else []))
        # An i that counts by convention is not the imaginary unit, but has no stated range for that.
        counting = [
            h for h in task.conventions if h == _I_COUNTS and opened(h) not in map(opened, task.given)
        ]
        whole = unfolded(
            [*stated, *earlier], (*task.given, *map(opened, counting)), task.definitions, task.points
        )
        whole = whole._replace(given=tuple(h for h in whole.given if h not in counting))
        statements = tuple(with_slopes(statement, whole.given) for statement in whole.statements)
        own, facts = statements[: len(stated)], statements[len(stated) :]
        is_experiment = any(term.head == "arms" for term in task.given)
        counts = () if is_experiment else counts_implied(own, ranged_by(whole.given))
        implied = tuple(term for term in dict.fromkeys([*whole.implied, *counts]) if term not in whole.given)
        other = own[1] if task.premise else None
        misfit = whole.misfit
        vague = task.vague or misfit or "; ".join(whole.vague)
        given, definitions = (
            tuple(h for h in said if h in whole.fitting) for said in (task.given, task.definitions)
        )
        is_cut = (given, definitions) != (task.given, task.definitions)
        lost = [Unread("an earlier use of a letter", Reach.WORDS)] * is_cut
        case = cls(
            replace(task, given=given, definitions=definitions, unread=(*task.unread, *lost)),
            written,
            own[0],
            other,
            is_assumed,
            whole.given,
            implied,
            facts,
            whole.unsure,
            vague,
            whole.values,
            whole.atoms,
            misfit or "; ".join(why for name, why in whole.presumed if name not in task.reals),
            misfit,
            whole.folded,
        )
        return case.with_reasons()

    def assuming(self, facts: Iterable[Term]) -> Case:
        return replace(self, extra=tuple(facts))

    def with_line(self, written: Term) -> Term:
        """An edit of the written line, in the same terms as `line`."""
        try:
            return Case.of(self.task, written).line
        except Mismatch:
            return FALSE

    def claim(self, *more: Term, line: Term | None = None, whole: bool = False) -> Claim:
        """With the hypotheses that bear on it; if `whole`, also those on other random variables."""
        line = line or self.line
        statement, premise = (self.other, line) if self.is_assumed and self.other else (line, self.other)
        start = statement.free | (premise.free if premise else frozenset())
        hypotheses = [*self.given, *self.implied, *self.extra]
        if not whole:
            hypotheses = without_other_variables(
                hypotheses, start.union(*[fact.free for fact in self.extra]), self.random
            )
        near = connected(start, [part for h in (*hypotheses, *more) for part in conjuncts(h)])
        if premise and (symbol := defined_by(premise)) and symbol.head == "var" and not self.random:
            return Claim(statement, tuple(near)).replacing({symbol: premise.args[1]})
        return Claim(statement, (*near, *([premise] if premise else [])))

    @cached_property
    def random(self) -> frozenset[str]:
        return frozenset(
            name_of(h.args[0]) for h in (*self.given, *self.implied) if h.head in ("random", "event")
        )

    @cached_property
    def symbols(self) -> frozenset[str]:
        return self.line.free | (self.other.free if self.other else frozenset())

    @cached_property
    def kinds(self) -> dict[str, Kind]:
        """Of the numbers in the claim, as opposed to its random variables and families."""
        claim = self.claim()
        parts = (claim.statement, *claim.given, self.line)
        others = {symbol.name for part in parts for symbol in part.symbols}
        return kinds_of((claim.free | self.symbols) - self.random - others, parts)

    @cached_property
    def ranged(self) -> set[str]:
        return ranged_by(self.given) | set(self.task.reals)

    @cached_property
    def conventions(self) -> tuple[Term, ...]:
        if self.task.literal:
            return self.unsure
        chosen = [
            term
            for term in self.task.conventions
            if term.free <= self.claim().free and not term.free <= self.ranged
        ]
        settled = self.ranged.union(*[term.free for term in self.task.conventions if len(term.free) == 1])
        usual = [*usual_ranges(self.kinds, settled), *self._of_defined(), *self._of_moments()]
        usual += [call("gt", var(name), 0) for name in self._capped if name not in self.task.reals]
        usual += self._of_complements()
        usual += [*whole_ends(self.line), *distinct_members(self.line), *scales_of_tails(self.line)]
        usual += [*sample_means(self.line), *possible_choices(self.line), *counted_values(self.line)]
        usual += [each for each in ordered_ends(self.line) if each.free.isdisjoint(self.random)]
        usual += [*summed_members(self.line), *described_members(self.line, self.given)]
        whole = [
            name
            for name, kind in self.kinds.items()
            if kind in WHOLE and name not in self.task.reals and self._may_count(name)
        ]
        usual += [call("integer", var(name)) for name in whole]
        known = {*self.given, *self.implied}
        return tuple(term for term in dict.fromkeys([*chosen, *self.unsure, *usual]) if term not in known)

    @cached_property
    def _capped(self) -> list[str]:
        """After `Δ <= 1` a gap is still positive."""
        return [name for name in only_capped(self.given) if self.kinds.get(name, Kind.OTHER) != Kind.OTHER]

    def _of_complements(self) -> Iterator[Term]:
        """In `(1 - ε)^n` the base is a probability, also where the text says only `ε > 0`."""
        bases = {part.args[0] for part in subterms(self.line) if part.head == "pow" and part.args[1].free}
        for name, kind in self.kinds.items():
            said = [h for h in self.given if h.free == {name}]
            is_open = bool(said) and all(
                h in (call("gt", var(name), 0), call("lt", 0, var(name))) for h in said
            )
            if is_open and kind in (Kind.GAP, Kind.ERROR) and ONE - var(name) in bases:
                yield call("lt", var(name), 1)

    def _may_count(self, name: str) -> bool:
        """ "T > 0" speaks of a real number, "T >= 2" of a count."""
        if self.other and var(name) in (defined_by(self.line), defined_by(self.other)):
            return False  # the root of an equation is rounded afterwards
        strict = (h for h in self.given if h.head in ("gt", "lt", "eq") and var(name) in h.args)
        return not any(h.head == "eq" or h.free == {name} for h in strict)

    def _of_moments(self) -> Iterator[Term]:
        """Beside a single random variable, an undeclared μ is its mean and σ² its variance."""
        random = self.random & self.symbols
        said = frozenset().union(*[h.free for h in self.given if h.head != "random"])
        if len(random) != 1 or random & said or self.line.heads & {"at", "exp"}:
            return
        (variable,) = map(self.claim().symbol, random)
        if variable.sort != NUMBER:
            return
        for name, moment, value in (("mu", "E", var("mu")), ("sigma", "Var", var("sigma") ** 2)):
            if (
                name in self.symbols - said - set(self.task.reals)
                and call("event", variable) not in self.implied
            ):
                yield call("eq", call(moment, variable), value)

    def _of_defined(self) -> Iterator[Term]:
        """A gap is positive and p is a probability, also where they are defined from undeclared symbols."""
        for name, value in self.values.items():
            loose, kind = value.free - self.ranged, kinds_of([name], ())[name]
            if not loose or not value.free <= self.kinds.keys():
                continue
            if stem(name) == "Delta" and loose == value.free:
                yield call("gt", value, 0)
            elif kind in (Kind.PROBABILITY, Kind.COUNT) and name in self.written.free:
                yield call("gt", value, 0)
                yield from [call("lt", value, 1)] * (kind == Kind.PROBABILITY)

    @cached_property
    def is_small(self) -> bool:
        """Whether it can be searched only at small sample sizes."""
        claim = self.claim()
        return claim.is_about_chance or not claim.heads.isdisjoint(
            ("at", "apply", "sum", "product", "factorial", "binomial")
        )

    @cached_property
    def typical(self) -> tuple[Term, ...]:
        """Typical ranges, for the symbols that have no stated one. Nothing is typical of an estimate."""
        loose = {name: kind for name, kind in self.kinds.items() if name not in self.ranged}
        loose = {
            name: kind
            for name, kind in loose.items()
            if kind != Kind.OTHER or not is_observed(name) or len(name) == 1
        }
        return tuple(
            term for name, kind in loose.items() for term in typical_range(name, kind, small=self.is_small)
        )

    @cached_property
    def is_stated(self) -> bool:
        """Whether the text gives every symbol a range."""
        mentioned = set(self.task.reals).union(*map(self._described_by, self.given))
        mentioned |= random_letters(self.given) if self.claim().is_about_bandits else set()
        # "2m < n" gives no range to the c of m = c√n.
        typed = set(self.task.reals).union(*[h.free for h in self.task.given])
        inside = {name for d in self.task.definitions for name in d.args[1].free - typed}
        mentioned -= inside | set(map(family_of, inside)).difference(map(family_of, typed))
        indices = {name_of(part.args[0]) for part in self.implied if part.head == "integer"}
        has_sample = any(h.head in ("iid", "independent", "forall") for h in self.claim().given)
        loose = self.symbols - mentioned - (indices if has_sample else indices & {"i", "j"})
        return not loose and not self.task.cited and not self.is_guess

    def _described_by(self, hypothesis: Term) -> frozenset[str]:
        """Beside a symbol that the step lacks, only a summand: `V <= w + γ U` gives γ no range."""
        free = hypothesis.free - self.symbols - self.ranged - self.random
        if hypothesis.head not in RELATIONS or not free:
            return hypothesis.free
        summands = [
            part for side in hypothesis.args for part in (side.args if side.head == "add" else [side])
        ]
        bare = [part.args[0] if part.head == "neg" else part for part in summands]
        return frozenset(name_of(part) for part in bare if is_symbol(part))

    @cached_property
    def sides(self) -> tuple[frozenset[str], frozenset[str]]:
        if self.other:
            return self.line.free, self.other.free
        left, right = self.line.args if len(self.line.args) == 2 else (self.line, self.line)
        return left.free, right.free

    @property
    def has_same_symbols(self) -> bool:
        return self.sides[0] == self.sides[1]

    @cached_property
    def ties(self) -> list[Term]:
        """The hypotheses that relate two of its symbols, or one of them and another."""
        return [h for h in self.claim().given if len(h.free) > 1 and h in (*self.given, *self.extra)]

    @property
    def is_about_one_symbol(self) -> bool:
        """`n >= 8/Δ²` says what n is, rather than rewriting an expression."""
        return not self.other and bool(bounded_by(self.line))

    def unread(self, reach: Reach) -> Unread | None:
        return next((found for found in self.task.unread if found.reach == reach), None)

    @property
    def is_understood(self) -> bool:
        """Whether all that bears on it was read: the prose in scope, and the formula itself."""
        return not self.task.unread and not self.vague

    @cached_property
    def is_opaque(self) -> bool:
        """Whether it has a part, or a function, of which nothing is known."""
        described = {name for h in self.given if h.head in SHAPES for name in h.free}
        unknown = (part for part in subterms(self.line) if part.head == "apply")
        return bool(self.vague) or any(name_of(part) not in described for part in unknown)

    @property
    def is_numerical(self) -> bool:
        """Whether its sides are numbers, and not vectors or matrices."""
        return all(side.sort == NUMBER for side in self.line.args)

    @property
    def has_families(self) -> bool:
        return not self.line.heads.isdisjoint(("at", "apply", "member"))

    @property
    def has_observed(self) -> bool:
        """Whether only one side has some estimate or capital, of whose sign nothing is typical."""
        return any(
            is_observed(name) and self.kinds.get(name) == Kind.OTHER for name in self.sides[0] ^ self.sides[1]
        )

    @cached_property
    def positive(self) -> tuple[Term, ...]:
        """That the letters with no range and no convention are positive, as most are. A mean is not."""
        loose = [name for name, kind in self.kinds.items() if kind == Kind.OTHER and name not in self.ranged]
        return tuple(call("gt", var(name), 0) for name in loose if name != "mu" or not self.random)

    @cached_property
    def signs(self) -> Context:
        return context_of(
            tuple(h for h in self.claim(*self.conventions).given if h.free.isdisjoint(self.random))
        )

    @cached_property
    def independence(self) -> tuple[Term, ...]:
        """That its random variables are independent, and its families i.i.d., unless that is said."""
        claim = self.claim()
        if claim.heads & {"independent", "iid"}:
            return ()
        names = sorted(self.random & self.symbols)
        samples = families_in(claim.statement) - {
            name_of(h.args[0]) for h in claim.given if h.head == "event"
        }
        together = [call("independent", *map(claim.symbol, names))] if len(names) > 1 else []
        return (*together, *[call("iid", self.claim().symbol(name)) for name in names if name in samples])

    def with_reasons(self) -> Case:
        """A reason given beside a step, such as "by independence", is a hypothesis for it."""
        granted = []
        if "independent" in self.task.reasons and not self.task.denies_independence:
            granted += [call("independent", *h.args) for h in self.independence]
        functions = {
            part.args[0] for part in subterms(self.line) if part.head == "apply" and len(part.args) == 2
        }
        functions = {
            f for f in functions if f.head == "var" and f.sort.gives == NUMBER and f.name not in self.random
        }
        for shape in {"convex", "concave"}.intersection(self.task.reasons) if len(functions) == 1 else ():
            is_described = any(h.head in SHAPES and h.args[0] in functions for h in self.given)
            granted += [] if is_described else [call(shape, *functions)]
        return replace(self, implied=(*self.implied, *dict.fromkeys(granted))) if granted else self

    def at_typical_points(self, claim: Claim, pinned: Mapping[str, Term] | None = None) -> Iterator[Claim]:
        """The claim at each typical point that meets its hypotheses."""
        tied = {name for h in claim.given if "eq" in h.heads and h.head != "distributed" for name in h.free}
        for point in typical_points(self.kinds, small=self.is_small):
            values = {**point, **(pinned or {})}
            there = claim.replacing({var(name): value for name, value in values.items() if name not in tied})
            if all(truth_at(h, {}) for h in there.given if not h.free):
                yield Claim(there.statement, tuple(h for h in there.given if h.free))

    @cached_property
    def has_named_laws(self) -> bool:
        """Whether each of its random variables has one."""
        named = {name for h in self.given if "distributed" in h.heads for name in h.free}
        return self.random & self.symbols <= named
