"""Look for the instance at which a claim comes nearest to failing. Nothing found here is believed yet."""

from __future__ import annotations

import math
import random
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from hypothesis import strategies as st

from empirical.bandits.instances import Choices, Instance, Space
from empirical.bandits.probes import Probe
from empirical.bandits.scales import LAST
from empirical.bandits.values import NoValue
from empirical.generation import climb, seed_for
from symbolic.evidence import Settings

# Work is counted in nominal nanoseconds, and never read from a clock, so a seed fixes the result.
_WORK_PER_SECOND = 0.16e9  # of the time limit; the rest is margin for slower machines
_MOST_RUNS = 10**9


def budget_of(settings: Settings) -> float:
    return _WORK_PER_SECOND * min(settings.timeout, 3600) * (10 if settings.thorough else 1)


@dataclass
class Lead:
    probe: Probe
    choices: Choices
    score: float
    work: float  # what its runs were allowed

    @property
    def niche(self) -> tuple[int, ...]:
        """Leads compete within a niche, so that a plateau where a bound is tight cannot fill the search."""
        values, slots = self.probe.instance.scope.values, self.choices
        horizon = max((study.experiment.horizon for study in self.probe.studies.values()), default=0)
        others = [] if horizon else [choice // 25 for choice in slots.values() if isinstance(choice, int)]
        gap = math.floor(math.log10(values["Delta_max"] or 1))
        return int(math.log10(horizon or 1) / 1.5), gap, values["K"] > 4, *others


class Search:
    def __init__(
        self, space: Space, score: Callable[[Probe], float], settings: Settings, budget: float
    ) -> None:
        self.space, self.score, self.settings, self.budget = space, score, settings, budget
        self.leads: dict[Instance, Lead] = {}
        self.spent = 0.0
        self.obstacle = "no values were found that satisfy the hypotheses"  # why there may be no lead
        self.fixed: dict[str, int | Fraction] = {}
        self._too_long: dict[Instance, float] = {}
        self._random = random.Random(seed_for(settings.seed, "search"))
        self._unit = 0.9e6 * (budget / 1e8) ** 0.5  # a first look at an instance

    def stages(self) -> list[tuple[Callable[[float], None], float]]:
        """A whole search, with each stage's share of the budget."""
        return [(self.explore, 0.4), (self.improve, 0.25), (self.stretch, 0.1), (self.screen, 0.25)]

    def ranked(self) -> list[Lead]:
        return sorted(self.leads.values(), key=lambda lead: -lead.score)

    def elites(self) -> list[Lead]:
        """The best lead of each niche, best first."""
        best: dict[tuple[int, ...], Lead] = {}
        for lead in self.ranked():
            best.setdefault(lead.niche, lead)
        return list(best.values())

    def visit(self, choices: Choices, work: float, runs: int = _MOST_RUNS) -> Lead | None:
        """Measure an instance on new runs, unless as much has been spent on it before."""
        choices = {**choices, **self.fixed}
        instance = self.space.build(choices)
        self.spent += 2e5
        if instance is None or self._too_long.get(instance, 0) >= work:
            return None
        known = self.leads.get(instance)
        if known and (known.work >= work or not known.probe.sampled):
            return known
        self.spent += 6e5 + 2e3 * len(instance.scope.means) * self.space.setting.statement.size
        try:
            probe = Probe(self.space.setting, instance)
            self.spent += probe.solve(3 * work)
            seed = self._random.getrandbits(63)
            self.spent += probe.sample(seed, runs, work, self.settings.jobs)
            if not probe.is_measured:
                self._too_long[instance] = work
                self.obstacle = TOO_LONG
                return known
            self.leads[instance] = Lead(probe, choices, self.score(probe), work)
        except NoValue as reason:
            self.leads.pop(instance, None)
            self.obstacle = self.obstacle if self._too_long else f"at each instance tried, {reason}"
        return self.leads.get(instance)

    def _look(self, choices: Choices, work: float) -> Lead | None:
        """If not even one run fits, try a shorter horizon."""
        horizons = sorted(self.space.setting.horizons & choices.keys() - self.fixed.keys())
        for _ in range(3 if horizons else 1):
            lead = self.visit(choices, work, runs=int(work / 500))
            if lead or self.space.build({**choices, **self.fixed}) is None:
                return lead
            choices = {**choices, **{name: int(choices[name]) * 2 // 3 for name in horizons}}
        return None

    def explore(self, share: float) -> None:
        """Let hypothesis spread instances over the whole space, and push towards high scores."""
        slots, end = (
            [slot for slot in self.space.slots if slot not in self.fixed],
            self.spent + share * self.budget,
        )

        def score(positions: tuple[int, ...]) -> float | None:
            self.spent += 7e5
            lead = (
                self._look(dict(zip(slots, positions, strict=True)), self._unit) if self.spent < end else None
            )
            return lead.score if lead else None

        strategy = st.tuples(*[st.integers(0, LAST) for _ in slots])
        tries = max(4, int(share * self.budget / (self._unit + 1.5e6)))
        for attempt in range(4):
            climb(strategy, score, seed_for(self.settings.seed, "explore", attempt, str(self.fixed)), tries)
            if not slots or self.spent > end - 0.3 * share * self.budget:
                break
        if not self.leads and self._too_long:
            self.visit(dict.fromkeys(slots, 0), 0.5 * self.budget)

    def improve(self, share: float, breadth: float = 3.0) -> None:
        """Move the best leads of the best few niches a little."""
        slots, end = (
            [slot for slot in self.space.slots if slot not in self.fixed],
            self.spent + share * self.budget,
        )
        while self.spent < end and self.leads and slots:
            elites = self.elites()
            self.spent += 5e3 * len(self.leads)
            for _ in range(4):
                parent = elites[min(int(self._random.expovariate(1 / breadth)), len(elites) - 1)]
                choices = dict(parent.choices)
                for slot in self._random.sample(slots, min(len(slots), self._random.choice([1, 2, 2, 3]))):
                    step = self._random.gauss(0, self._random.choice([3, 8, 20, 60]))
                    choices[slot] = min(max(round(choices.get(slot, 0) + step), 0), LAST)
                self._look(choices, 1.5 * self._unit)

    def stretch(self, share: float) -> None:
        """Take the best leads to horizons too long for a first look, where slow growth shows."""
        horizons = sorted(self.space.setting.horizons & set(self.space.slots))
        end = self.spent + share * self.budget
        sampled = [lead for lead in self.elites() if lead.probe.sampled]
        for lead in sampled[:4] if horizons else ():
            for position in (LAST, 83, 66, 55):
                if self.spent < end and position > lead.choices[horizons[0]]:
                    longer = {**lead.choices, **dict.fromkeys(horizons, position)}
                    if self.visit(longer, share * self.budget / 4, runs=200):
                        break

    def screen(self, share: float) -> None:
        """A best score among many is mostly luck. Measure the best again, fewer and longer each time."""
        for count in (12, 6, 3):
            noisy = [lead for lead in self.ranked() if lead.probe.sampled]
            elite = [lead for lead in self.elites() if lead.probe.sampled]
            chosen = {lead.probe.instance: lead for lead in [*noisy[: count // 2], *elite, *noisy]}
            for lead in list(chosen.values())[:count]:
                self.visit(lead.choices, share * self.budget / 3 / min(count, len(chosen)))


TOO_LONG = "not one run fits in the time limit: raise --timeout, or shorten the horizon"
