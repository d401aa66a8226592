"""Formulas as people type them, which must be read as they are meant or not be judged."""

import pytest

from bounds.reading.sources import Kind, read_text
from tests.bounds.judging.corpus import checked


def steps(text, syntax="markdown"):
    return checked(read_text(text + "\n", "a.md", syntax=syntax)).steps


@pytest.mark.parametrize(
    ("text", "syntax", "read"),
    [
        (r"$$|a|\cdot|b| = |ab|$$", "markdown", "abs(a)*abs(b) = abs(a*b)"),
        ("Let lambda > 0 and c = 1 - e^(-lambda). Then c > 0.", "plain", "c > 0"),
        ("Let lam > 0. Then lam^2 > 0.", "plain", "lambda^2 > 0"),
        ("Let 0 <= x <= 1. Then\n  x^2 <= x   [x <= 1]", "plain", "x^2 <= x"),
        ("phi = standard normal density. So\n  phi(0) = 1/sqrt(2 pi)", "plain", "phi(0) = 1/sqrt(2*pi)"),
        (r"Let $X$ be random with $E[X^2] = 1$. $$\|X\|_1 \le 1$$", "markdown", "E[abs(X)] <= 1"),
    ],
)
def test_it_is_proved_as_meant(text, syntax, read):
    step = steps(text, syntax)[0]
    assert step.verdict == "proved"
    assert str(step.read.statement) == read


@pytest.mark.parametrize(
    "text",
    [
        r"Let $T \ge 1$. Then $$\sqrt{T} \cdot T^{1/6} = T^2/3.$$",
        r"We have $35/36 \approx 0.97$, so $$0.97^{24} \approx 0.51.$$",
        r"Let $f(x) = cx$, where $c$ is a real number. Suppose that $f$ is increasing. Then $f(1) \ge f(0)$.",
    ],
)
def test_it_is_no_mistake(text):
    assert steps(text)[-1].verdict not in ("refuted", "suspect")


@pytest.mark.parametrize(
    "text",
    [
        r"Let $X, Y$ be independent uniform on $[0,1]$. Call the smaller one $X$. Then $$E[X] = 1/2.$$",
        r"Let $f(x) = x^2 - x$. So $f$ is increasing, and $$f(1/2) \ge f(0).$$",
        r"We have $1 + 1/100 = 1.01$. So $1.01^{100} = 3.5$.",
    ],
)
def test_it_is_not_upheld(text):
    assert steps(text)[-1].verdict not in ("proved", "supported")


@pytest.mark.parametrize(("slope", "verdict"), [("t/2", "proved"), ("t", "refuted")])
def test_a_tail_has_a_derivative(slope, verdict):
    text = r"Let $X \sim N(0,1)$ and $t > 0$. Define $F(t) = e^{-t^2/2}/2 - P(X \ge t)$. "
    assert steps(text + rf"$$F'(t) = e^{{-t^2/2}}(1/\sqrt{{2\pi}} - {slope})$$")[0].verdict == verdict


def test_a_heading_between_rules():
    blocks = read_text("== Problem 2 ==\nLet b = 1.\n", "a.txt").blocks
    assert [block.text.value for block in blocks if block.kind == Kind.HEADING] == ["Problem 2"]
