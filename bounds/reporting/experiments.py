"""`bounds simulate`: one experiment, and its page."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from bounds.rendering import markdown as md
from bounds.rendering.drawing import Chart, Series, svg
from symbolic.evidence import Settings
from symbolic.terms import Term

if TYPE_CHECKING:
    from empirical.bandits import Simulation

PAGE = "simulation.md"


@dataclass(frozen=True)
class Experiment:
    """Plain data, so that the command need not import the simulator to receive it."""

    description: str
    runs: int
    estimates: dict[str, tuple[float, float]]  # each mean, with its standard error
    exact: dict[str, float]
    bound: float | None
    files: dict[str, str]

    def worded(self) -> dict[str, str]:
        exactly = {name: f" (exactly {value:.13g})" for name, value in self.exact.items()}
        return {name: with_error(*each) + exactly.get(name, "") for name, each in self.estimates.items()}

    def to_json(self) -> dict[str, Any]:
        estimates = {
            name: {"mean": mean, "stderr": error, "exact": self.exact.get(name)}
            for name, (mean, error) in self.estimates.items()
        }
        return {"runs": self.runs, "estimates": estimates, "experiment": self.description}


def with_error(mean: float, error: float) -> str:
    """The mean to the digit at which its error starts to tell, and one more."""
    if not (0 < error < math.inf and mean):
        return f"{mean:.10g}"
    digits = max(1, math.floor(math.log10(abs(mean))) - math.floor(math.log10(error)) + 2)
    return f"{float(f'{mean:.{digits}g}'):.12g} ± {float(f'{error:.2g}'):g}"


def run(
    given: tuple[Term, ...], runs: int, bound: Term | None, settings: Settings, command: str | None
) -> Experiment:
    """It runs inside a worker. With the command that reproduces it, it also draws the page."""
    from empirical.bandits import simulate

    found = simulate(given, runs, settings, bound)
    estimates = {name: (float(each.mean), float(each.stderr)) for name, each in found.estimates.items()}
    last = found.regret[-1].bound if found.regret else None
    experiment = Experiment(
        found.description,
        found.runs,
        estimates,
        {name: float(value) for name, value in found.exact.items()},
        last,
        {},
    )
    if not command:
        return experiment
    charts = {f"figures/simulation-{name}.svg": chart for name, chart in _charts(found, bound).items()}
    text = md.page(
        f"# {md.escape(found.description)}",
        f"Means of {found.runs:,} independent runs, with one standard error. Bands and whiskers show two.",
        md.table(
            ("quantity", "estimate"), [(md.code(name), text) for name, text in experiment.worded().items()]
        ),
        *[md.image(chart.title, name) for name, chart in charts.items()],
        md.fence(command, "sh"),
    )
    return replace(
        experiment, files={name: svg(chart) for name, chart in charts.items()} | {PAGE: text + "\n"}
    )


def _measured(label: str, xs: list[float], values: list[tuple[float, float]]) -> Series:
    lows, highs = [mean - 2 * error for mean, error in values], [mean + 2 * error for mean, error in values]
    return Series(label, xs, [mean for mean, _ in values], lows=lows, highs=highs)


def _charts(found: Simulation, bound: Term | None) -> dict[str, Chart]:
    charts = {}
    if found.regret:
        horizons = [float(point.t) for point in found.regret]
        series = [
            _measured(
                "regret ± 2 standard errors", horizons, [(point.mean, point.stderr) for point in found.regret]
            )
        ]
        if bound is not None:
            limits = [math.nan if point.bound is None else point.bound for point in found.regret]
            series.append(Series(f"the bound {bound}", horizons, limits))
        charts["regret"] = Chart("Expected regret", "T", "R(T)", series, log_x=True)
    if histogram := found.stopping_times:
        middles = [(low + high) / 2 for low, high in pairwise(histogram.edges)]
        bars = Series("", middles, histogram.shares, "bars")
        charts["stopping"] = Chart("Stopping times", "samples taken", "share of the runs", [bars])
    elif found.pulls:
        arms = [float(arm) for arm in range(1, len(found.pulls) + 1)]
        bars = replace(_measured("", arms, [(each.mean, each.stderr) for each in found.pulls]), kind="bars")
        charts["pulls"] = Chart(
            "Pulls per arm",
            "arm",
            "mean pulls",
            [bars],
            log_y=min(bars.ys) > 0 and max(bars.ys) > 100 * min(bars.ys),
            whole_x=True,
        )
    return charts
