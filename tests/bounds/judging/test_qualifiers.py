"""Words beside a known phrase can change what it says."""

import pytest

from tests.bounds.judging.corpus import ACCUSED
from tests.bounds.judging.test_notes import verdicts


@pytest.mark.parametrize(
    "text",
    [
        r"Let $x$ be real. Suppose that $x$ is not negative. Then $$|x| = -x.$$",
        r"Let $x$ be no greater than $1$. Then $$x \ge 1.$$",
        r"Let $x$ be neither positive nor an integer. Then $$|x| = x.$$",
        r"Let $f$ be a function that is not convex. Then $$f((x+y)/2) \le (f(x)+f(y))/2.$$",
        r"Let $X$ be not necessarily standard normal. Then $$E[X^2] = 1.$$",
        r"Let $X$ be a non-Gaussian variable with mean 0 and variance 1. Then $$E[X^4] = 3.$$",
        r"Let $X$ be approximately standard normal. Then $$E[X^4] = 3.$$",
        r"Let $X$ be asymptotically $N(0,1)$. Then $$E[X^4] = 3.$$",
        r"Let $f$ be locally convex. Then $$f((x+y)/2) \le (f(x)+f(y))/2.$$",
        r"Suppose $x$ is anything but positive. Then $$|x| = x.$$",
        r"Suppose we do not have $x > 0$. Then $$|x| = x.$$",
        r"Let $f(x) = x^2/2$ on $[0,1]$. Then $f' \ge 1/2$.",
        r"For $0 \le x \le 1$, $x^2 \le x$. So $x^2 \le x$ for every $x > 0$.",
        r"On $[0,1]$, $e^{-x} \le 1 - x/2$. Hence for every $x>0$, $$e^{-x} \le 1 - x/2.$$",
        r"Let $0<p<1$, $n \ge 1$. We have $$\sum_{i=1}^n p = np.$$ But $p \le 1$, so this is $\le 1$.",
        r"Let $X_1, X_2, \dots$ be random, with $E[X_i] = 0$."
        r" $$E[\sum_{i=1}^\infty X_i] = \sum_{i=1}^\infty E[X_i]$$",
        r"Let $X \ge 0$ be random, with $P(X > t) \le e^{-t}$ for all $t \ge 1$."
        r" $$E[X] = \int_0^\infty P(X>t)dt \le \int_0^\infty e^{-t}dt$$",
        r"Let $x$ be at least $1$ less than $y$. Then $$x \ge 1.$$",
        r"Let $X$ and $Y$ be Bernoulli($p$) and Bernoulli($q$), respectively. Then $$E[X-Y] = 0.$$",
        r"Let $X$ and $Y$ be random variables with mean $\mu$ and $\nu$, respectively."
        r" Then $$E[X-Y] = 0.$$",
        r"Let $x$ and $y$ be positive and negative, respectively. Then $$xy > 0.$$",
        r"Let $x$ and $y$ be real numbers, one positive and one negative. Then $$xy > 0.$$",
        r"Let $x$ and $y$ be at most $1$ and $2$, respectively. Then $$y \le 1.$$",
        r"Let $x$ and $y$ be real numbers, the latter positive. Then $$x > 0.$$",
        r"Suppose $X$ is at most $1$ with probability $1-\delta$. Then $$P(X>2) = 0.$$",
        r"Suppose that $X \le 1$ in expectation. Then $$P(X>2) = 0.$$",
        r"Let $X$ be a random variable centred at $\mu$. Then $$E[X] = 0.$$",
        r"Given $Z$, the random variables $X$ and $Y$ are independent. Then $$E[XY] = E[X]E[Y].$$",
        r"Suppose $x$ is at most $y$ up to a constant factor. Then $$x \le y.$$",
        r"Let $A$ and $B$ be events, each disjoint from $C$. Then $$P(A \cup B) = P(A)+P(B).$$",
        r"Let $X$ be a reward with $1$-subgaussian noise. Then $$E[e^X] \le e^{1/2}.$$",
        r"Let $A$ be an event whose complement has probability at most $\delta$. Then $$P(A) \le \delta.$$",
        r"Let $X_1,\dots,X_n$ be random variables whose sum has mean $\mu$. Then $$E[X_1] = \mu.$$",
        r"Let $X$ be a random variable whose square has mean $1$. Then $$E[X] = 1.$$",
        r"Suppose that the variance of $X \le 1$. Then $$P(X>2) = 0.$$",
        r"Let $X$ and $Y$ be random variables with independent signs. Then $$E[XY] = E[X]E[Y].$$",
        r"Let $X_1,\dots,X_n$ be i.i.d. with sample variance $s^2$. Then $$\mathrm{Var}(X_1) = s^2.$$",
        r"Let $X_1,\dots,X_n$ be independent random variables with total variance $v$."
        r" Then $$\mathrm{Var}(\sum_{i=1}^n X_i) = nv.$$",
        r"Let $X_1,\dots,X_n$ be independent random variables with largest mean $\mu$."
        r" Then $$E[X_1] = \mu.$$",
        r"Let $x$ be at least one half. Then $$x \ge 1.$$",
        r"Let $x$ and $y$ be real numbers, at least one of which is positive. Then $$x+y > 0.$$",
        r"Suppose $x$ is at most $y$ squared. Then $$x \le y.$$",
        r"Suppose $p$ is at least $95$ percent. Then $$p \ge 2.$$",
        r"Let $X$ be a standard normal shifted by $\mu$. Then $$E[X] = 0.$$",
        r"Let $X$ be a random variable that can be negative. Then $$E[X] \le 0.$$",
        r"Let $X$ be a random variable that takes both positive and negative values. Then $$E[X] \le 0.$$",
        r"Let $Y$ be a random variable. On average, $Y$ is positive. Then $$E[Y] = E[|Y|].$$",
    ],
)
def test_what_is_denied_hedged_or_said_of_another_proves_nothing(text):
    assert verdicts(text)[-1] not in ("proved", "supported")


@pytest.mark.parametrize(
    "text",
    [
        r"Suppose that $x$ is not negative. Then $$|x| = x.$$",
        r"Let $x$ be positive and no greater than $1$. Then $$x^2 \le x.$$",
        r"Let $X$ be a random variable bounded by $1$ in absolute value. Then $$E[X^2] \le 1.$$",
        r"Let $X$ be a reward with unknown mean $m$. Then $$E[2X] = 2m.$$",
        r"Let $X$ be almost surely positive. Then $$E[|X|] = E[X].$$",
        r"Let $X$ be random. Let $U = 1$ if $X > 0$ and $U = 0$ otherwise. Then $$E[U] = P(X > 0).$$",
    ],
)
def test_what_such_words_do_say_is_kept(text):
    assert verdicts(text) == ["proved"]


@pytest.mark.parametrize(
    "text",
    [
        r"Let $X$ and $Y$ be independent Bernoulli($1/2$) and Bernoulli($1/4$) random variables."
        r" Then $$E[X+Y] = 3/4.$$",
        r"Let $X$ and $Y$ be independent Poisson with rate $1$ and $2$ respectively. Then $$E[X+Y] = 3.$$",
        r"Let $X$ and $Y$ be uniform on $[0,1]$ and $[0,2]$, respectively. Then $$E[Y] = 1.$$",
        r"Let $X$ be Bernoulli with parameter one half. Then $$E[X] = 1/2.$$",
        r"Let $X$ be a centred Bernoulli($1/2$) random variable. Then $$E[X^2] = 1/4.$$",
        r"Let $X$ be a standard normal scaled by $2$. Then $$E[X^2] = 4.$$",
    ],
)
def test_half_a_description_accuses_no_step(text):
    assert ACCUSED.isdisjoint(verdicts(text))
