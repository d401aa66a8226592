"""A step's proof in words, its slack, a simulation beside its proof, and its picture."""

import math
from collections.abc import Sequence
from dataclasses import replace

from bounds import workers
from bounds.rendering.drawing import BLUE, GREY, ORANGE, RED, Chart, Series, svg
from bounds.rendering.text import assignments
from bounds.results import Explanation, Step
from symbolic.evidence import Outcome, Settings, Support, Verdict
from symbolic.terms import Claim

PATIENCE = 3  # an explanation may take this many times as long as a verdict
COLOURS = {
    Outcome.CONFIRMED: BLUE,
    Outcome.INCONCLUSIVE: ORANGE,
    Outcome.VACUOUS: GREY,
    Outcome.VIOLATED: RED,
}


def explain_all(steps: Sequence[Step], in_depth: Sequence[bool], settings: Settings) -> list[Explanation]:
    """Every proof is told; only the steps chosen get the rest. One that cannot be explained stays bare."""
    tasks = [(step, deep, replace(settings, jobs=1)) for step, deep in zip(steps, in_depth, strict=True)]
    found = workers.each(_explain, tasks, timeout=PATIENCE * workers.time_limit(settings), jobs=settings.jobs)
    return [each if isinstance(each, Explanation) else Explanation() for each in found]


def tell_all(steps: Sequence[Step], settings: Settings) -> list[tuple[str, ...]]:
    return [each.proof for each in explain_all(steps, [False] * len(steps), settings)]


def _explain(step: Step, in_depth: bool, settings: Settings) -> Explanation:
    told = Explanation()
    if step.certificate:
        from symbolic.telling import tell

        told = Explanation(proof=tuple(tell(step.certificate)))
    if not (in_depth and step.read):
        return told
    if not step.read.is_about_chance:
        return _with_slack(told, step.read)
    support = step.finding.support
    if step.verdict == Verdict.PROVED and not step.read.is_about_bandits:
        from empirical import chance

        support = support or chance.simulate(step.read, settings)
    chart = support and _trials(support, step.read)
    return replace(told, support=support, picture=svg(chart) if chart else "")


def _with_slack(told: Explanation, claim: Claim) -> Explanation:
    from symbolic.slack import slack

    found = slack(claim)
    if not found:
        return told
    told = replace(told, slack=found.expression, tightest=found.where)
    if not (curve := found.curve):
        return told
    sides = [
        Series(str(side), curve.xs, ys)
        for side, ys in zip(claim.statement.args, (curve.left, curve.right), strict=True)
    ]
    title = "Both sides" + (f", at {assignments(curve.fixed)}" if curve.fixed else "")
    chart = Chart(
        title, curve.variable, "", sides, curve.logarithmic, _spans_decades([*curve.left, *curve.right])
    )
    return replace(told, picture=svg(chart))


def _trials(support: Support, claim: Claim) -> Chart | None:
    """Each instance as a point, against the diagonal on which the claim would be tight."""
    trials = [trial for trial in support.trials if math.isfinite(trial.estimate + trial.bound)]
    if len(trials) < 2:
        return None
    bounds = [trial.bound for trial in trials]
    ends = [min(bounds), max(bounds)]
    series = [Series("equality", ends, ends, colour="#333333")]
    for outcome, colour in COLOURS.items():
        if group := [trial for trial in trials if trial.outcome == outcome]:
            xs, ys = [trial.bound for trial in group], [trial.estimate for trial in group]
            series.append(Series(f"{outcome} ({len(group)})", xs, ys, "points", colour=colour))
    logarithmic = _spans_decades(bounds)
    return Chart(
        "Each instance against its bound", "the bound", "the measured value", series, logarithmic, logarithmic
    )


def _spans_decades(values: Sequence[float]) -> bool:
    finite = [value for value in values if math.isfinite(value)]
    return bool(finite) and 0 < 200 * min(finite) < max(finite)
