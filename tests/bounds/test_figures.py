import re
from xml.etree import ElementTree

import pytest

from bounds.reading.sources import read_text
from bounds.reporting.figures import draw_all
from symbolic.evidence import Settings


def drawn(directive, **settings):
    source = read_text(f"# Title\n\n<!-- bounds: figure {directive} -->\n", syntax="markdown")
    return draw_all(source, "page", Settings(**settings))


def words(figure):
    (svg,) = figure.files.values()
    return " ".join(ElementTree.fromstring(svg).itertext())


def test_a_fitted_slope_is_the_power_and_labels_stay_text():
    figure = drawn(
        "A <b> $title$; over x from 1 to 100; log x; log y; fit; draw c*x^(3/2) given c = 7 as <i>"
    )
    assert "<i>: fitted slope 1.50" in words(figure)
    assert "A <b> $title$" in words(figure)


def test_a_simulated_curve_follows_its_seed():
    axis = "over T from 100 to 10000; log x; fit; points 3"
    directive = f"Regret; {axis}; draw R(T) given arms bernoulli(0.9, 0.8), policy "
    first = drawn(directive + "epsilon_greedy(0.9)")
    assert 0.95 < float(re.search(r"slope (\S+)", words(first))[1]) < 1.05
    assert first.files == drawn(directive + "epsilon_greedy(0.9)", jobs=2).files
    assert first.files != drawn(directive + "epsilon_greedy(0.9)", seed=1).files


@pytest.mark.parametrize(
    ("directive", "cause"),
    [
        ("Only a title", "needs a title, a range and a curve"),
        ("T; over x from 1 to 0; draw x", "is not a range"),
        ("T; over x from 0 to 1; log x; draw x", "above 0"),
        ("T; over x from 0 to 1; draw x*y", "y has no value"),
        ("T; over x from 0 to 1; draw log(-1 - x)", "no value anywhere"),
        (r"T; over x from 0 to 1; draw \fraq{x}{2}", r"\fraq"),
        ("T; over x from 0 to 1; draw x; colour red", "is not a clause"),
        ("T; over x from 0 to 1; draw x; runs 1e12", "whole number"),
        ("T; over k from 1 to 1e12; walk Normal(0, 1)", "a walk has from 1 to"),
    ],
)
def test_a_bad_directive_is_a_problem_with_its_line_and_cause(directive, cause):
    (problem,) = drawn(directive).problems
    assert cause in problem.message and problem.place.line == 3
