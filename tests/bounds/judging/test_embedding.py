"""A formula says only what its clause lets it say."""

import pytest

from tests.bounds.judging.corpus import ACCUSED
from tests.bounds.judging.test_notes import verdicts


@pytest.mark.parametrize(
    "text",
    [
        r"The UCB of arm $1 = 0.5 + 0.2 = 0.7$.",
        r"Regret after round $3 = 0.2 + 0.2 + 0 = 0.4$.",
        r"Let $X \sim \mathrm{Bernoulli}(p)$. Then the variance of $X = p(1-p)$.",
        r"Let $X \sim N(0,1)$. So the expected value of $X^2 = 1$.",
        r"Let $x > 0$. So the derivative of $x^2 = 2x$.",
        r"The average of $0.2$ and $0.4 = 0.3$.",
        r"Let $x > 0$. So twice $x/2 = x$.",
        r"Let $x > 0$. So $2x \le x$ times $3$.",
        r"Let $\Delta > 0$ and $\mu$ be real. If none of the three events occurred, we would have $$\mu +"
        r" \Delta < \mu.$$ Hence one of them occurs.",
        r"If both held we would get $2 \le 1$.",
        r"The claim is false. For $a = b = 1$ we would get $4 \le 2$.",
        r"Counterexample: take $a = b = 1$. Then the inequality becomes $4 \le 2$.",
        r"The test $0.3 > 0.5$ fails, so we keep the arm.",
        r"We keep arm 2, as we do not have $0.3 > 0.5$.",
        r"Round 2: $0.3 > 0.5$ ✗, keep the arm.",
        r"Let $\Delta > 0$. So we cannot have $2\Delta < \Delta$.",
        r"Let $\Delta > 0$. Hence $2\Delta < \Delta$ never happens.",
        r"Let $x$ be real. Then $x^2 = 4$ has two solutions.",
        r"Suppose $x > 2$ and $x < 1$. Then $2 < 1$, so no such $x$ exists.",
        r"Let $X \sim N(0,1)$. Then $X^2 < 0$ has probability zero.",
        r"We have $$2000 = 2 \text{ thousand}$$",
    ],
)
def test_a_part_of_a_clause_is_not_accused(text):
    assert ACCUSED.isdisjoint(verdicts(text))


@pytest.mark.parametrize(
    "text",
    [
        r"Let $x, y > 0$. Suppose the sum of $x$ and $y \ge 1$. Then $y^2 \ge y$.",
        r"Let $x > 0$. For all $x > 0$ we have $$x^2 \ge x,$$ and the result follows by choosing $x = 2$.",
        r"For all real $x$ we have $e^x \le 1 + x + x^2$, which we will apply with $x = 1/2$.",
        r"Let $x > 0$. We have $x^2 \ge x$, which is useful when $x \ge 1$.",
        r"Let $x > 0$. We have $x^2 \ge x$ for all $x$, especially when $x \ge 1$.",
        r"Let $x > 0$. We have $$x^2 \ge x,$$ and we conclude by taking $x = 2$.",
        r"Let $n \ge 1$ be an integer. Let $n = 1$. Then $n^2 = 1$. For the inductive step, we have $$2^n"
        r" \le n + 1.$$",
        r"Let $\Delta > 0$. Assume $\Delta \le 1$. Then $\Delta^2 \le 1$. For large gaps, we have"
        r" $$\Delta^2 \le \Delta.$$",
        r"Let $x > 0$. Assume $x \ge 1$. Then $x^3 \ge 1$. It remains to treat $x < 1$. We have $$x^2 \ge"
        r" x.$$",
        r"Let $x > 0$. Assume $x \ge 1$. Then $x^3 \ge 1$. On the complement, we have $$x^2 \ge x.$$",
        r"Let $x > 0$. Assume $x \ge 1$. Then $x^3 \ge 1$. In either case, we have $$x^2 \ge x.$$",
        r"Assume $f(x) \le x$ if $x \ge 1$. Then $f(0) \le 0$.",
        r"Let $f$ be a function. Assume $f(x) \ge 1$ whenever $x \ge 1$. Then $f(0) \ge 1$.",
        r"Let $x > 0$. If $x \ge 1$ fails, then $x^2 \ge x$.",
        r"Let $x > 0$. We have $x^2 \ge x$, except when $x \ge 1$.",
        r"Let $x > 0$. The claim is trivial if $x \ge 1$, so we have $x^2 \ge x$.",
        r"Let $x$ be real. Whether or not $x \ge 0$, we have $|x| = x$.",
    ],
)
def test_what_is_not_granted_there_proves_nothing(text):
    assert verdicts(text)[-1] not in ("proved", "supported")
