"""Answers as a large class writes them. Each is one kind of wording that a sound argument may have."""

import pytest

from bounds.answers.checking import check_source
from bounds.project import load_project
from bounds.reading.sources import read_text
from bounds.results import MISTAKES
from symbolic.evidence import Settings
from tests.bounds.answers.test_goals import goal_of

LEAST = ("x > 0, c > 0, R <= x, R <= c^2/x", "R <= c")
COINS = ("0 < p < 1, 0 < q < 1", "kl(p, q) >= p*log(1/q) - log(2)")
TAIL = ("X ~ Normal(0, 1), t > 0", "P(X >= t) <= exp(-t^2/2)/2")
TERMS = ("n integer, n >= 1, 0 <= a_t <= 1", "sum(a_t/(1 + a_t), t, 1, n) <= n/2")
RATE = ("X random, 0 <= X <= 1, E[X] = mu, lambda > 0", "E[exp(-lambda*X)] <= exp(mu*(lambda^2/2 - lambda))")
SIZES = ("X random, E[X^2] = 1, E[X^4] <= 3", "E[abs(X)] >= 1/sqrt(3)")
MARGIN = r"Let $D(t) = \frac12 e^{-t^2/2} - P(X \ge t)$. $$D'(t) = e^{-t^2/2}(1/\sqrt{2\pi} - t/2)$$ "


@pytest.mark.parametrize(
    ("problem", "text"),
    [
        (LEAST, r"Two regimes. $x \le c$: then $R \le x \le c$. $x > c$: then $R \le c^2/x \le c$."),
        (
            LEAST,
            r"Either $x \le c$, and then $R \le x \le c$; or $x > c$, in which case $R \le c^2/x \le c$.",
        ),
        (LEAST, r"If $x \le c$ then $R \le x \le c$. If not, $R \le c^2/x \le c$."),
        (
            COINS,
            r"$$kl(p,q) = p\log\frac1q + (1-p)\log\frac1{1-q} - H(p) \ge p\log\frac1q - H(p)$$"
            r" Since $H(p) \le \log 2$, we get $kl(p,q) \ge p\log\frac1q - \log 2$.",
        ),
        (
            COINS,
            r"$$\log\frac{p}{1/2} = \log p + \log 2$$"
            r" $$kl(p,q) - p\log\frac1q + \log 2 = kl(p,1/2) + (1-p)\log\frac1{1-q}$$"
            " Both terms are nonnegative.",
        ),
        (
            TERMS,
            r"Call the $t$-th term $r_t$. Then $r_t = 1 - 1/(1 + a_t) \le 1/2$. Now add them all.",
        ),
        (
            RATE,
            r"$$\log E[e^{-\lambda X}] \le \mu(e^{-\lambda} - 1)$$ by convexity, and"
            r" $e^{-\lambda} - 1 \le \lambda^2/2 - \lambda$. Exponentiate.",
        ),
    ],
)
def test_the_goal_is_reached(problem, text):
    assert goal_of(problem, text).outcome == "reached"


@pytest.mark.parametrize(
    ("problem", "text"),
    [
        (TAIL, MARGIN + r"This keeps its sign, so $D$ is increasing and $D(t) \ge D(0) = 0$."),
        (TAIL, MARGIN + r"So $D'(t) \ge 0$ for all $t > 0$. Thus $D(t) \ge D(0) = 0$."),
        (
            SIZES,
            r"By Cauchy-Schwarz $$1 = E[X^2] \le E[|X|]\sqrt{E[X^4]} \le \sqrt3 E[|X|].$$ So we are done.",
        ),
        (LEAST, r"We are free to choose $x = c$. Then $R \le x = c$, so $R \le c$."),
        (TERMS, r"We have $1 + a_t \le 2$ and $a_t/(1 + a_t) \le 1/2$. I am stuck here."),
        (TERMS, r"For $1 \le t \le n$ we have $a_t/(1 + a_t) \le 1/2$. Ich weiß nicht weiter."),
        (TERMS, r"From the lecture we know that $a_t/(1 + a_t) \le 1/2$."),
        (TAIL, r"Let $Q(t)$ denote $P(X \le t)$. Then $P(X \ge t) = Q(t) \le e^{-t^2/2}/2$."),
    ],
)
def test_it_is_not(problem, text):
    assert not goal_of(problem, text).outcome.startswith("reached")


@pytest.mark.parametrize(
    ("problem", "text"),
    [
        (
            TERMS,
            r"Let $w_t = 1 + \sum_{s=1}^t a_s$ for $t \ge 0$."
            r" $$\log\frac{w_t}{w_{t-1}} \ge \frac{a_t}{w_t}$$",
        ),
        (TERMS, r"Say $d_i$ is the denominator, and $y_i = a_i/d_i$ is in $[0,1]$. $$d_i = 1 + a_i$$"),
        (TERMS, r"On $[0,1]$ convexity gives $e^{k/2} \le 1 + (\sqrt e - 1)k$."),
        (SIZES, r"$$\|X\| = |X|$$"),
        (TAIL, r"Put $x = \sqrt{t^2 + k^2}$. The Jacobian is $dx/dk = k/\sqrt{t^2 + k^2} \le 1$."),
        (COINS, r"Let $s = -p\ln p - (1-p)\ln(1-p)$. It is concave, so $s \le s(1/2) = \ln 2$."),
        (
            TAIL,
            r"Let $Y \sim N(t,1)$. Then $$P(X \ge t) = E[e^{-tY + t^2/2}\theta(Y - t)],$$"
            r" $\theta$ the step function.",
        ),
        (LEAST, r"$$0 \le c$$ Suppose the claim failed, so that $R - c > 0$. Then $x > c$, which is absurd."),
        (TERMS, r"Compare with $\sum_{t=1}^n a_t$. Call the terms $b_t$. $$b_t = a_t$$ $$b_t \ge a_t$$"),
        (
            LEAST,
            r"$$1 + x \le e^x$$ Let $A$ be the left side and $B$ be the right side. $$B - A = e^x - 1 - x$$",
        ),
        (SIZES, r"$$E|X|^3 = \langle |X|, X^2 \rangle \le \sqrt3$$"),
        (
            TAIL,
            "Split at $c = \\sqrt{2/\\pi}$.\n\n(i) $t \\ge c$. Mills, and $t\\sqrt{2\\pi} \\ge 2$ here.",
        ),
        (
            TAIL,
            "1. $P(X \\ge t) = c\\int_t^\\infty e^{-x^2/2}dx$ with $c = 1/\\sqrt{2\\pi}$.\n"
            "2. So $c\\int_0^\\infty e^{-z^2/2}dz = 1/2$.",
        ),
        (
            COINS,
            r"$$kl(p,q) + p\log q \ge p\log p + (1-p)\log(1-p)$$ Call the right side $f(p)$."
            r" Then $f'(p) = \log\frac{p}{1-p}$.",
        ),
    ],
)
def test_a_correct_step_is_not_accused(problem, text):
    project = load_project(None, given=problem[0], goal=problem[1])
    steps = check_source(read_text(text, syntax="markdown"), project, Settings()).steps
    assert steps
    assert not [step.text for step in steps if step.verdict in MISTAKES]


def test_a_function_has_a_value_outside_the_range_of_the_problem():
    project = load_project(None, given=TAIL[0], goal=TAIL[1])
    text = MARGIN + "$$D(0) = 0$$ $$D(0) = 1$$"
    steps = check_source(read_text(text, syntax="markdown"), project, Settings()).steps
    assert [step.verdict == "proved" for step in steps] == [True, True, False]


@pytest.mark.parametrize(
    ("given", "words", "is_true"),
    [
        ("S_t = sum(a_s, s, 1, t)", "", True),
        ("S_t = 1 + sum(a_s, s, 1, t)", "", False),
        ("S_t = sum(a_s, s, 1, t), S_0 = 3", "", False),
        ("S_t >= 0", "Set $S_0 = 0$.", True),
        ("S_t >= 0", "Set $S_0 = 1$.", False),
    ],
)
def test_a_telescoping_sum_knows_the_member_before_the_first(given, words, is_true):
    project = load_project(None, given=f"n integer, n >= 1, {given}", goal="sum(S_t, t, 1, n) >= S_1")
    text = words + r" $$\sum_{t=1}^n (S_t - S_{t-1}) = S_n$$"
    (step,) = check_source(read_text(text, syntax="markdown"), project, Settings()).steps
    assert step.verdict == "proved" if is_true else step.verdict in MISTAKES
