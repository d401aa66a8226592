"""Cases and implications in words: a condition holds where it is meant to, and nowhere else."""

import pytest

from tests.bounds.judging.corpus import ACCUSED
from tests.bounds.judging.test_notes import verdicts

POSITIVE = "Let $x > 0$.\n\n"
SAMPLE = r"Let $n \ge 1$, $\Delta > 0$ and $T \ge 2$. Note that $\sqrt{2\log T/n} \le \Delta/2$ %s/\Delta^2$."


@pytest.mark.parametrize(
    "text",
    [
        "### Case 1: $x \\le 1$\n\n$$x^2 \\le x$$\n\n### Case 2: otherwise\n\n$$x \\le x^2$$",
        "## Small values, $x \\le 1$\n\n$$x^2 \\le x$$",
        r"Then $x^2 \le x$ whenever $x \le 1$, and $x^2 \ge x$ otherwise.",
        r"Note that $x^2 \le x$ means that $x \le 1$.",
        r"So $x^2 \ge 2$ gives $x^4 \ge 4$.",
        "(a) Assume $x < 1/2$. Then $1 - x > 1/2$.\n\n(b) By (a), $\\frac{1}{1-x} \\le 2$.",
        "(i) $x^2 \\le 1$. Then $x^3 \\le x$.\n\n(ii) $x^2 > 1$. Then $x \\le x^3$.",
        r"If $x \le 1$, we are done. Hence $$1/x \le x.$$",
        r"The sum is $x\log\frac1x + (1-x)\log\frac1{1-x} = H(x)$, entropy $H(x) \le \log 2$.",
        r"Let $\eta \le 1/2$. Then $x \ge 4 \to \eta = 1/\sqrt{x} \le 1/2 \Rightarrow \eta^2 x \le 1$.",
        r"For $k = 1$ the right side is $e > 1$. Now $$1 + x \le e^x.$$",
    ],
)
def test_a_correct_text_is_not_accused(text):
    assert ACCUSED.isdisjoint(verdicts(POSITIVE + text))


def test_the_title_of_a_problem_is_no_condition():
    assert verdicts("## Problem 1: $x^2 \\le x$\n\n" + POSITIVE + "$$x^2 \\le x$$") == ["refuted"]


@pytest.mark.parametrize(
    "text",
    [
        r"Then $x^2 \le x$ if $x \le 1$, and $x^3 \le x$ otherwise.",
        r"Then $x^2 \le x$ and $x^3 \le x$ imply $x \le 1/2$.",
        r"The part of the mean that comes from $x$ is at most $1$. So $$x^3 \le x.$$",
        r"So $x^2 \le 4$ in turn forces $x \le 1$.",
        "Suppose $x \\le 1$. Then $x^2 \\le x$.\n\nNow the case $x > 1$. Then $x^2 \\le x$.",
        r"If $x \le 1$ then $x^2 \le x$, so $x^3 \le x$ for all $x > 0$.",
        "Let $x < 1$. Then $x^2 \\le x$.\n\nLet $x$ and $y$ be conjugate exponents. Then $x^3 \\le x$.",
    ],
)
def test_a_false_ending_is_not_upheld(text):
    assert verdicts(POSITIVE + text)[-1] not in ("proved", "supported")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (SAMPLE % r"is the same as $n \ge 8\log T", ["proved"]),
        (SAMPLE % r"is the same as $n \ge 16\log T", ["refuted"]),
        (SAMPLE % r"is then equivalent to $n \ge 8\log T", ["proved"]),
        (r"Let $a, b$ be real. Then $|a| \le 1$ and $|b| \le 1$ imply $|a+b| \le 2$.", ["proved"]),
        (POSITIVE + r"Also $x^2 > x$ clearly implies $x > 1$.", ["proved"]),
        (
            POSITIVE + r"Assume $x \le 1$. Then $x^2 \le x$. Now the case $x > 1$. So $x^2 \ge x$.",
            ["proved"] * 2,
        ),
    ],
)
def test_what_is_said_is_judged(text, expected):
    assert verdicts(text) == expected
