"""Draw the figures that a document asks for with `bounds: figure`."""

import math
from dataclasses import dataclass, field, replace
from fractions import Fraction

from bounds import workers
from bounds.reading.errors import ReadError
from bounds.reading.sources import Kind, Source
from bounds.rendering import markdown as md
from bounds.rendering.drawing import GREY, Chart, Series, svg
from bounds.reporting.figure_request import Curve, Request, Span, read_request
from bounds.results import Place, Problem
from symbolic.evidence import InputError, Settings
from symbolic.terms import Claim, Term, call, num, var

MOST_FIGURES = 20  # in one document
PATIENCE = 6  # a figure may take this many times as long as a step
EXACT_POINTS, SIMULATED_POINTS, WORST_POINTS = 80, 14, 12
WALKS, WALK_POINTS, LONGEST_WALK = 10, 250, 10**7
COUNTS = ("T", "K")  # the variables of a bandit that are whole numbers


@dataclass
class Drawn:
    files: dict[str, str] = field(default_factory=dict)
    blocks: list[str] = field(default_factory=list)  # Markdown, one for each directive
    problems: list[Problem] = field(default_factory=list)


def draw_all(source: Source, stem: str, settings: Settings) -> Drawn:
    directives = [block for block in source.blocks if block.kind == Kind.DIRECTIVE and block.name == "figure"]
    tasks = [(block.text.value, replace(settings, jobs=1)) for block in directives[:MOST_FIGURES]]
    timeout = PATIENCE * workers.time_limit(settings)
    outcomes = workers.each(_draw, tasks, timeout=timeout, jobs=settings.jobs)
    outcomes += [f"a document may have at most {MOST_FIGURES}"] * (len(directives) - len(tasks))
    drawn = Drawn()
    for number, (block, outcome) in enumerate(zip(directives, outcomes, strict=True), 1):
        if isinstance(outcome, tuple):
            title, caption, picture = outcome
            name = f"figures/{stem}-figure-{number}.svg"
            drawn.files[name] = picture
            drawn.blocks.append(md.page(md.image(title, name), caption and f"*{md.escape(caption)}*"))
        else:
            at, message = block.place, f"the figure was not drawn: {outcome}"
            drawn.problems.append(Problem(message, Place(at.file, at.line, at.column, at.cell)))
            drawn.blocks.append(f"*{md.escape(message)}*")
    return drawn


def _draw(text: str, settings: Settings) -> tuple[str, str, str]:
    """The title, the caption and the SVG."""
    try:
        request = read_request(text)
    except ReadError as error:
        raise InputError(f"in '{error.text[:80]}', {error.reason}") from None
    if settings.thorough:
        request.runs *= 10
    curves = [_series(curve, request, settings) for curve in request.curves]
    walks = _walks(request.walk, request, settings.seed) if request.walk else []
    expressions = {str(curve.expression) for curve in request.curves if _is_simulated(curve)}
    y_label = "|sum|" if walks else expressions.pop() if len(expressions) == 1 else ""
    y_label += f" / {request.per}" if request.per else ""
    chart = Chart(request.title, request.over.name, y_label, [*walks, *curves], request.log_x, request.log_y)
    sampled = any(curve.lows != curve.highs for curve in curves)
    caption = (
        f"Each simulated point is the mean of {request.runs:,} runs; bands are two standard errors." * sampled
    )
    if span := request.worst:
        caption += f" It is the worst over {WORST_POINTS} values of {span.name}."
    return request.title, caption.strip(), svg(chart)


def _is_simulated(curve: Curve) -> bool:
    return Claim(curve.expression).is_about_bandits


def _grid(span: Span, count: int, logarithmic: bool, whole: bool = False) -> list[Fraction]:
    low, high = float(span.low), float(span.high)
    shares = [index / (count - 1) for index in range(count)]
    values = [low * (high / low) ** share if logarithmic else low + (high - low) * share for share in shares]
    return sorted({Fraction(round(value)) if whole else Fraction(f"{value:.6g}") for value in values})


def _series(curve: Curve, request: Request, settings: Settings) -> Series:
    name, simulated = request.over.name, _is_simulated(curve)
    count = (request.points or SIMULATED_POINTS) if simulated else EXACT_POINTS
    xs = _grid(request.over, count, request.log_x, simulated and name in COUNTS)
    span = request.worst
    others = [{span.name: value} for value in _grid(span, WORST_POINTS, span.low > 0)] if span else [{}]
    values = [max(_value(curve, request, {name: x, **other}, settings) for other in others) for x in xs]
    ys = [mean for mean, _ in values]
    if not any(map(math.isfinite, ys)):
        raise InputError(f"{curve.expression} has no value anywhere in the range of {name}")
    series = Series(curve.label, list(map(float, xs)), ys)
    if any(error for _, error in values):
        series = replace(series, lows=[m - 2 * e for m, e in values], highs=[m + 2 * e for m, e in values])
    return (
        replace(series, label=f"{curve.label}: fitted slope {_slope(series):.2f}") if request.fit else series
    )


def _value(
    curve: Curve, request: Request, point: dict[str, Fraction], settings: Settings
) -> tuple[float, float]:
    """The mean and its standard error."""
    expression = curve.expression / request.per if request.per else curve.expression
    if _is_simulated(curve):
        from empirical.bandits import measure

        pinned = [call("eq", var(name), value) for name, value in point.items()]
        estimate = measure(expression, (*curve.given, *pinned), request.runs, settings)
        return estimate.mean, estimate.stderr
    fixed = {h.args[0].name: h.args[1] for h in curve.given if h.head == "eq" and h.args[0].head == "var"}
    return _exactly(expression, {name: num(value) for name, value in point.items()} | fixed), 0.0


def _exactly(expression: Term, point: dict[str, Term]) -> float:
    from symbolic.numeric import NoValue, evaluate

    if unset := sorted(expression.free - point.keys()):
        raise InputError(f"{unset[0]} has no value; add 'given {unset[0]} = ...'")
    try:
        return float(evaluate(expression, point, digits=10))
    except NoValue:
        return math.nan


def _slope(series: Series) -> float:
    from statistics import linear_regression

    logs = [(math.log(x), math.log(y)) for x, y in zip(series.xs, series.ys, strict=True) if x > 0 and y > 0]
    if len(logs) < 2:
        raise InputError(f"'fit' needs positive values, and {series.label} has too few")
    return linear_regression([x for x, _ in logs], [y for _, y in logs]).slope


def _walks(law: Term, request: Request, seed: int) -> list[Series]:
    import numpy as np

    from empirical.chance import draw

    if not 1 <= request.over.low < request.over.high <= LONGEST_WALK:
        raise InputError(f"a walk has from 1 to {LONGEST_WALK:,} steps")
    times = _grid(request.over, WALK_POINTS, request.log_x, whole=True)
    scales = [_exactly(request.per, {request.over.name: num(time)}) if request.per else 1.0 for time in times]
    steps = np.array(times, int)
    generator = np.random.default_rng(seed)
    paths = [np.abs(np.cumsum(draw(law, steps[-1], generator))[steps - 1]) / scales for _ in range(WALKS)]
    return [
        Series(f"{WALKS} walks" * (not number), steps.tolist(), path, "trace", colour=GREY)
        for number, path in enumerate(paths)
    ]
