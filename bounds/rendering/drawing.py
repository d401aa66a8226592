"""Charts as SVG, the same bytes every time."""

import io
import math
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Okabe and Ito's colours, which colour-blind readers can tell apart.
BLUE, RED, GREEN, ORANGE, PINK, GREY = "#0072B2", "#D55E00", "#009E73", "#E69F00", "#CC79A7", "#8a8a8a"
DASHES = ("-", "--", "-.", ":")
STYLE = {
    "svg.hashsalt": "boundcheck",
    "svg.fonttype": "none",
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "text.parse_math": False,  # labels are users' text
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 11,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#e8e8e8",
    "legend.frameon": False,
    "legend.fontsize": 9,
}
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class Series:
    label: str
    xs: Sequence[float]
    ys: Sequence[float]
    kind: Literal["line", "points", "bars", "trace"] = "line"
    lows: Sequence[float] = ()  # with `highs`: a band around a line, or whiskers on points and bars
    highs: Sequence[float] = ()
    colour: str = ""


@dataclass(frozen=True)
class Chart:
    title: str
    x_label: str
    y_label: str
    series: Sequence[Series]
    log_x: bool = False
    log_y: bool = False
    whole_x: bool = False  # ticks at integers only


def svg(chart: Chart) -> str:
    import matplotlib.style
    from matplotlib.figure import Figure

    with matplotlib.style.context(["default", STYLE]):
        figure = Figure(figsize=(7.2, 4.2), layout="constrained")
        axes = figure.subplots()
        colours, dashes = cycle((BLUE, RED, GREEN, ORANGE, PINK)), cycle(DASHES)
        for series in chart.series:
            _draw(
                axes, series, series.colour or next(colours), next(dashes) if series.kind == "line" else "-"
            )
        _dress(axes, chart)
        labelled = [series.label for series in chart.series if series.label]
        if labelled:
            columns = (
                3
                if max(map(len, labelled)) < 24 and len(labelled) != 4
                else 2
                if max(map(len, labelled)) < 42
                else 1
            )
            figure.legend(loc="outside lower center", ncols=columns)
        text = io.StringIO()
        figure.savefig(text, format="svg", metadata={"Date": None, "Creator": None})
    return text.getvalue()


def _draw(axes: "Axes", series: Series, colour: str, dash: str) -> None:
    xs, ys, label = series.xs, series.ys, textwrap.shorten(series.label, 90, placeholder="…") or None
    if series.kind == "line":
        axes.plot(xs, ys, dash, color=colour, label=label, linewidth=1.8)
        if len(series.lows):
            axes.fill_between(xs, series.lows, series.highs, color=colour, alpha=0.18, linewidth=0)
        return
    if series.kind == "trace":
        axes.plot(xs, ys, color=colour, label=label, linewidth=0.6, alpha=0.7)
    elif series.kind == "points":
        axes.plot(xs, ys, "o", color=colour, label=label, markersize=4.5)
    else:
        axes.bar(xs, ys, 0.85 * (xs[1] - xs[0] if len(xs) > 1 else 1), color=colour, label=label)
    if len(series.lows):
        axes.vlines(
            xs, series.lows, series.highs, color=colour if series.kind == "points" else "k", linewidth=1
        )


def _dress(axes: "Axes", chart: Chart) -> None:
    from matplotlib import ticker

    axes.set(title=textwrap.fill(chart.title, 80, max_lines=3), xlabel=chart.x_label, ylabel=chart.y_label)
    if chart.whole_x:
        axes.xaxis.set_major_locator(ticker.MaxNLocator(integer=True, min_n_ticks=1))
    for logarithmic, axis, rescale in (
        (chart.log_x, axes.xaxis, axes.set_xscale),
        (chart.log_y, axes.yaxis, axes.set_yscale),
    ):
        if logarithmic:
            rescale("log")
            low, high = axis.get_view_interval()
            axis.set_major_locator(ticker.LogLocator(subs=(1, 2, 5) if high < 300 * low else (1,)))
            axis.set_major_formatter(ticker.FuncFormatter(_tick))
            axis.set_minor_locator(ticker.NullLocator())


def _tick(value: float, position: int | None) -> str:
    if 1e-3 <= value <= 1e3 or not 0 < value < math.inf:
        return f"{value:g}"
    digit, power = f"{value:.0e}".split("e")
    return f"{digit}·" * (digit != "1") + "10" + str(int(power)).translate(_RAISED)
