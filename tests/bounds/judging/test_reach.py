"""How far a definition, a condition or a description holds."""

import pytest

from bounds.api import check
from bounds.reading.formula import ReadError, read_given
from tests.bounds.judging.corpus import ACCUSED
from tests.bounds.judging.test_notes import verdicts

SMALL_GAP = "Let $x$ and $d$ be real.\n\n- Small gap, $x \\le d$:\n    - Then $2x \\le 2d$.\n"
COIN = r"Let $0 < p < 1$. Let $W$ be $2$ with probability $p$ and $1$ %s. Then $$E[W] = 1 + p.$$"
COPY = r"Let $X$ be a random variable with $E[X] = 1$. Let $X'$ be an independent copy of $%s$. $$E[X'] = 1$$"
BETWEEN = r"Let $a, b$ be real%s, and let $z$ be between $a$ and $b$. Then $$|z - a| = z - a.$$"
APART = r"Let $X$ be a random variable. Let $Z$ be standard normal and %s of $X$. Then $$E[XZ] = E[X]E[Z].$$"


@pytest.mark.parametrize(
    "text",
    [
        r"Let $x$ be a real number. Then $x^2 > 1$ implies $|x| > 1$.",
        r"Let $x > 0$ and $m = \lceil x \rceil$. Write $m = x + \theta$. Then $$\theta^2 \le \theta.$$",
        r"With $h(x) = x^2 + 1$, the rest is easy. So $$h(2) = 5.$$",
        r"Let $t > 0$. We shift by a constant $u > 0$. Then $$\frac{u}{t + u} \le 1.$$",
        r"Let $0 < \eta < 1$. With $k = 1/(1 - \eta)$, the rest is easy. So $$k(1 - \eta) = 1.$$",
        SMALL_GAP,
        COIN % "otherwise",
        COIN % "with probability $1-p$",
        COPY % "X",
        BETWEEN % " with $a < b$",
        APART % "independent",
    ],
)
def test_it_holds_for_the_step(text):
    assert verdicts(text)[-1] == "proved"


@pytest.mark.parametrize(
    "text",
    [
        SMALL_GAP + "\nSo $$x^3 \\le d^3.$$",
        COIN % "with probability $p$",
        COPY % "-X",
        BETWEEN % "",
        APART % "not independent",
        r"Let $f(x)$ be positive on $(0, 1)$. Then $$f(x)^2 \le f(x).$$",
        r"The logarithm of a positive number $z$ is at most $1$. Then $$z^2 \le 1.$$",
        r"The chance that $X$ exceeds $s$ is at most $1/2$. Then $$s^3 \le 1.$$",
    ],
)
def test_it_proves_no_more_than_it_says(text):
    assert verdicts(text)[-1] not in ("proved", "supported")


def test_a_definition_in_an_earlier_part_excuses_a_step():
    text = r"""Let $n$ be an integer, $n \ge 1$.

(a) Let $b_t = \sqrt{a_1 + \dots + a_t}$ and $b_0 = 0$.

(b) Divide by $b_t > 0$ and sum: $$\sum_{t=1}^{n}(b_{t} - b_{t-1}) = %s.$$"""
    assert verdicts(text % "b_n") == ["conditional"]
    assert verdicts(text % "b_n - b_0") == ["proved"]


def test_a_range_that_is_pointed_back_to_accuses_nobody():
    text = r"Let $u > 0$. For $u \le 1$ the slope is small. So $\log(1 + u) \ge u/2$ there."
    assert ACCUSED.isdisjoint(verdicts(text))


@pytest.mark.parametrize(
    ("statement", "given", "verdict"),
    [
        ("R <= 2", "R <= 2*m + 1/(2*m) for all integer m >= 1", "refuted"),
        ("f(1/2) <= 1", "f(m) <= 1 for all m >= 1", "refuted"),
        ("x^2 >= x for all integer x", "", "proved"),
        ("x + 1/x >= 2 for all positive x", "", "proved"),
    ],
)
def test_a_quantifier_keeps_its_adjective(statement, given, verdict):
    assert check(statement, given=given).verdict == verdict


def test_what_holds_for_all_positive_values_holds_between_the_whole_numbers():
    text = r"Suppose $R \le 2m + 1/(2m)$ for all %s. Take $m = 1/2$: $$R \le 2.$$"
    assert verdicts(text % "$m > 0$") == ["proved"]
    assert verdicts(text % "integer $m > 0$") != ["proved"]


def test_a_bare_number_before_subgaussian_is_ambiguous():
    assert read_given("X is sigma-subgaussian") == read_given("X subgaussian(sigma^2)")
    with pytest.raises(ReadError, match="square root"):
        read_given("X is 2-subgaussian")
