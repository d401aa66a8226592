"""The questions that judging puts to the engines, from a quick look to a full verdict."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from bounds import checker
from bounds.judging.case import Case
from bounds.moving import is_moving, settled
from bounds.watchdog import Stopped
from symbolic.counterexamples import find_counterexample, find_point, holds_somewhere, survives
from symbolic.counterexamples.divergence import has_growing_terms, judge_divergence
from symbolic.counterexamples.search import survey
from symbolic.decide import decide
from symbolic.evidence import (
    TIME_IS_SHORT,
    Counterexample,
    Finding,
    InputError,
    Repair,
    Settings,
    Support,
    Verdict,
    without_a_model,
)
from symbolic.kernel.points import truth_at
from symbolic.kernel.rule import Rejected
from symbolic.models import plausible
from symbolic.models.signature import Unmodelled
from symbolic.prove import Vacuous, prove
from symbolic.reals.points import at_point, sample_points
from symbolic.terms import Claim, SortError, Term, call, negation, var

DECLARED_SHARE = 0.7  # of the effort: a step is small, and hardly any proof of one is found later
UNDECLARED_SHARE = 0.4  # most steps with undeclared symbols rest on something unread
SIDE_SHARE = 0.15  # of the effort for a step, for each question that only colours its verdict
# Of its share. A step is small and seldom proved late, above all where its hypotheses are half read.
DEEP_PROVING, QUICK_PROVING = 0.5, 0.4
MOST_DIVERGING, MOST_TERM_TESTS = 4, 16  # points that are tried with the prover, and with two terms
_STRICT = {"le": "lt", "ge": "gt"}
UPHELD = (Verdict.PROVED, Verdict.SUPPORTED)
# A class writes the same claims again and again, between other words.
_FINDINGS: dict[Hashable, Finding] = {}
MOST_FINDINGS = 2_000


@dataclass(frozen=True)
class Engines:
    settings: Settings
    expects_no_proof: bool = False  # the search for one that is not there is dearest on a policy
    _survivors: dict[Claim, bool] = field(default_factory=dict)  # several rules ask the same question

    def examine(self, claim: Claim, share: float = 1.0, *, deep: bool = False) -> Finding:
        """Only a `deep` look searches long, or simulates, where there is no proof."""
        question = (claim, self.settings, self.expects_no_proof, share, deep)
        if (finding := _FINDINGS.get(question)) is None:
            finding = self._examine(claim, share, deep)
            if len(_FINDINGS) >= MOST_FINDINGS:
                del _FINDINGS[next(iter(_FINDINGS))]
            if not TIME_IS_SHORT.is_set():
                _FINDINGS[question] = finding
        return finding

    def _examine(self, claim: Claim, share: float, deep: bool) -> Finding:
        settings = replace(self.settings, timeout=self.settings.timeout * share)
        try:
            claim = settled(claim, settings) if is_moving(claim) else claim
            if claim.is_about_bandits and self.expects_no_proof:
                from empirical import bandits

                return bandits.examine(claim, settings)
            if claim.is_about_bandits:
                return checker.examine(claim, settings, repairs=False)
            proving = 1 if share == 1 else DEEP_PROVING if deep else QUICK_PROVING
            if claim.is_about_chance:
                from empirical import chance

                return chance.examine(claim, settings, repairs=False, simulate=deep, proving=proving)
            return decide(claim, settings, repairs=False, deep=deep, proving=proving)
        except Unmodelled as error:
            return without_a_model(str(error))
        except (InputError, Rejected, SortError, Stopped) as error:
            return Finding(Verdict.UNKNOWN, str(error))

    def glance(self, claim: Claim) -> Finding:
        return self.examine(claim, SIDE_SHARE)

    def proves(self, claim: Claim) -> bool:
        """By a short search, for a side question on which no other verdict would matter."""
        effort = SIDE_SHARE * QUICK_PROVING * self.settings.timeout / 10
        with suppress(Vacuous):
            return plausible(claim) and bool(prove(claim, effort, until=TIME_IS_SHORT, has_model=False))
        return False

    def certified(self, case: Case, claim: Claim, finding: Finding) -> Finding:
        """A certificate must state its claim in terms that can be read back, and so without atoms."""
        if finding.verdict != Verdict.PROVED or (written := claim.replacing(case.atoms)) == claim:
            return finding
        again = self.examine(written, 0.4)
        reason = "it was proved only with its function values taken as numbers"
        return (
            again
            if again.verdict == Verdict.PROVED
            else Finding(Verdict.SUPPORTED, reason, support=Support(reason))
        )

    def counterexample(self, claim: Claim) -> Counterexample | None:
        """From a short search."""
        if claim.is_about_chance:
            return self._search_laws(claim)[0]
        return find_counterexample(claim, self.settings)

    def survives(self, claim: Claim) -> bool:
        """Whether a short search finds points that meet the hypotheses, and no failure among them."""
        if claim not in self._survivors:
            self._survivors[claim] = self._survives(claim)
        return self._survivors[claim]

    def _survives(self, claim: Claim) -> bool:
        if not plausible(claim):
            return False
        if claim.is_about_chance:
            found, tried = self._search_laws(claim)
            return tried and found is None
        if not survives(claim):
            return False
        seen = survey(claim, self.settings)
        return seen.tried > 0 and seen.counterexample is None and not seen.doubts

    def typical_failure(self, case: Case) -> Counterexample | None:
        """A witness at values that the writer would have had in mind."""
        if case.random & case.symbols:
            least = [h for h in case.typical if h.head == "ge"]
            return self.counterexample(case.claim(*case.conventions, *case.positive, *least))
        typical = case.claim(*case.conventions, *case.typical)
        is_possible = typical.is_about_chance or find_point(typical.given) is not None
        return self.counterexample(typical if is_possible else case.claim(*case.conventions))

    def truths_at_typical_points(
        self, case: Case, claim: Claim, pinned: Mapping[str, Term] | None = None
    ) -> set[bool]:
        truths = (truth_at(there.statement, {}) for there in case.at_typical_points(claim, pinned))
        return {truth for truth in truths if truth is not None}

    def holds_somewhere(self, claim: Claim, *, on_a_curve: bool = False) -> bool:
        """On a whole region; or, for an equation, wherever its sides cross."""
        if on_a_curve:
            return all(
                self.counterexample(claim.asking(call(head, *claim.statement.args))) for head in ("le", "ge")
            )
        return holds_somewhere(claim)

    def never_holds(self, case: Case) -> bool:
        """Whether one side is strictly above the other at all positive values inside the ranges."""
        given = case.claim(*case.conventions, *case.positive).given
        inside = tuple(Term(_STRICT[h.head], h.args) if h.head in _STRICT else h for h in given)
        line = case.line
        opposites = (
            [call(head, *line.args) for head in ("lt", "gt")] if line.head == "eq" else [negation(line)]
        )
        return any(self.survives(Claim(opposite, inside)) for opposite in opposites)

    def awaits_samples(self, claim: Claim) -> bool:
        """Whether it holds for a few terms, so that only a simulation of many is lacking."""
        if not claim.is_about_chance or claim.is_about_bandits:
            return False
        from empirical.chance.outward import unbounded_sizes

        return bool(unbounded_sizes(claim)) and self.survives(claim)

    def divergence(self, claim: Claim) -> str:
        """A search passes over the points where a series is infinite, but the text may claim them too."""
        if claim.is_about_chance or claim.symbols or "oo" not in claim.statement.heads:
            return ""
        anywhere = (*claim.given, *[call("defined", var(name)) for name in sorted(claim.statement.free)])
        for tried, point in enumerate(sample_points(anywhere, MOST_TERM_TESTS)):
            there = at_point(claim.statement, point)
            if has_growing_terms(there) or (tried < MOST_DIVERGING and judge_divergence(Claim(there))):
                return "a side diverges at " + ", ".join(f"{x} = {value}" for x, value in point.items())
        return ""

    def _search_laws(self, claim: Claim) -> tuple[Counterexample | None, bool]:
        from empirical.chance.refutation import search

        try:
            seen = search(claim, self.settings)
        except (InputError, Rejected, SortError, Unmodelled):
            return None, False
        return seen.counterexample, any(seen.tried.values())

    def fewest(self, terms: Sequence[Term], claim: Callable[[Sequence[Term]], Claim]) -> tuple[Term, ...]:
        """Drop each term that the claim survives without."""
        kept = list(terms)
        for term in terms:
            rest = [other for other in kept if other != term]
            if rest and not TIME_IS_SHORT.is_set() and self.survives(claim(rest)):
                kept = rest
        return tuple(kept)

    def repairs(self, claim: Claim, counterexample: Counterexample) -> tuple[Repair, ...]:
        if claim.is_about_bandits or TIME_IS_SHORT.is_set():
            return ()
        settings = replace(self.settings, timeout=self.settings.timeout * SIDE_SHARE)
        if claim.is_about_chance:
            return checker.examine(claim, settings, repairs=True).repairs
        from symbolic.repairs import mend

        return mend(claim, counterexample, settings)
