"""Letters that an answer takes from its sheet, shares with it by chance, or leaves out."""

import pytest

from tests.bounds.answers.test_goals import MISSES, goal_of

CAPPED = (
    "a > 0, L > 0, R >= 0, R <= a/eta + eta (L + R) for all 0 < eta <= 1/2",
    r"R \le 4 \sqrt{a L} + 4 a",
)
WIDTHS = (
    "K integer, K >= 1, N_i integer, N_i >= 1, N_1 + ... + N_K = T",
    r"\sum_{i=1}^K \sum_{s=1}^{N_i} 1/\sqrt{s} \le 2 \sqrt{K T}",
)
LARGEST = ("n integer, n >= 1, X_i ~ Exponential(1)", r"E[\max_{1 \le i \le n} X_i] \le 2 \log(2 n)")
COINS = ("0 < p < q < 1", r"kl(p, q) \ge (q - p)^2/(2q)")
WAITING = (
    "n integer, n >= 1, X_i iid, X_i ~ Exponential(1), 0 < c < 1",
    r"P(\sum_{i=1}^n X_i \le n(1 - c)) \le e^{-n c^2 / 2}",
)
ABSORBED = r"As $1-\eta \ge 1/2$, we have $$R \le 2a/\eta + 2\eta L.$$ "
TWO_CASES = (
    ABSORBED
    + r"Case 1: $L \ge {0}$. Take $\eta = \sqrt{{a/L}}$: $R \le 2\sqrt{{aL}} + 2\sqrt{{aL}} = 4\sqrt{{aL}}$."
    "\n\n"
    r"Case 2: $L < {0}$. Take $\eta = 1/2$: $R \le 4a + L \le 4a + 2\sqrt{{aL}}$."
    "\n\n"
    r"In both cases $R \le 4\sqrt{{aL}} + 4a$."
)
UNION = r"Let $M = \max_i X_i$. By the union bound $P(M > x) \le ne^{-x}$. "
LAST = r" Finally $\log n + 1 \le 2\log(2n)$."


@pytest.mark.parametrize(
    ("problem", "text"),
    [
        (CAPPED, TWO_CASES.format("4a")),
        (
            CAPPED,
            r"Take $\eta = \min(1/2, \sqrt{a/L})$. Then $$a/\eta \le 2a+\sqrt{aL},$$"
            r" $$\eta L \le \sqrt{aL},$$ $$\eta R \le R/2.$$ So $R \le 4\sqrt{aL}+4a$.",
        ),
        (
            WIDTHS,
            r"$$\sum_{s=1}^N s^{-1/2} \le 2\sqrt N$$ Also $$2\sum_i \sqrt{N_i} \le 2\sqrt{KT}.$$",
        ),
        (
            ("T > 0, d > 0, R <= m d + T d exp(-m d^2/4) for all m >= 0", r"R \le 4 \sqrt{T}"),
            r"Take $m = 2\sqrt T/d$: $$R \le 2\sqrt T + T d e^{-d\sqrt T/2} \le 4\sqrt T.$$",
        ),
        (
            LARGEST,
            r"Let $M = \max_i X_i$ and $a = \log n$. Then $$M \le a + \sum_{i=1}^n \max(X_i - a, 0)$$ and"
            r" $$E[\max(X_i - a, 0)] = 1/n.$$ So $E[M] \le \log n + 1$." + LAST,
        ),
        (
            ("n integer, n >= 1, X_i iid, E[X_i] = 0, -1 <= X_i <= 1", r"E[(\sum_{i=1}^n X_i)^2] \le n"),
            r"Let $S_k$ be the sum of the first $k$ variables. Then $$E[S_n^2] = n E[X_1^2] \le n.$$",
        ),
        (
            ("n integer, n >= 1", r"\sum_{t=1}^n 1/(t(t+1)) \le 1"),
            r"Let $b_t = 1/t$. Then $$\text{sum} = \sum_t (b_t - b_{t+1}) = 1 - 1/(n+1) \le 1.$$",
        ),
        (
            ("n integer, n >= 1", r"\sum_{t=1}^n (t+1)^{-3/2} \le 2"),
            r"$$(t+1)^{-3/2} \le \int_t^{t+1} x^{-3/2} dx$$ Total $\le \int_1^\infty x^{-3/2} dx = 2$.",
        ),
        (
            ("X random, 0 <= X <= 1, E[X] = m, 0 < m < 1", r"P(X > m/2) \ge m/(2 - m)"),
            r"By Markov, $P(X \le m/2) \le \frac{1-m}{1-m/2}$. So $P(X > m/2) \ge \frac{m}{2-m}$.",
        ),
        (
            ("A > 0, B > 0, R <= A/eta + eta B for all 0 < eta <= 1/2", r"R \le 2 \sqrt{A B} + 2 A"),
            r"Set $\eta = \sqrt{A/(B+4A)}$. Then $$R \le \sqrt{AB + 4A^2} + B\sqrt{A/(B+4A)}.$$"
            r" The first term is at most $\sqrt{AB} + 2A$."
            r" The second is at most $\sqrt{AB}$. Hence $R \le 2\sqrt{AB} + 2A$.",
        ),
        (
            ("X ~ Poisson(m), m > 0", r"E[1/(X + 1)] \le 1/m"),
            r"$$E[1/(X+1)] = \int_0^1 E[s^X] ds = \int_0^1 e^{m(s-1)} ds = (1-e^{-m})/m \le 1/m$$",
        ),
        (LARGEST, UNION + r"So $$E[M] \le \log n + ne^{-\log n} = \log n + 1.$$" + LAST),
        (
            COINS,
            r"Let $g(x) = kl(x,q) - (q-x)^2/(2q)$. Then $$g''(x) = 1/x + 1/(1-x) - 1/q,$$ so $g'' \ge 0$"
            r" on $(0,q]$. Also $g(q) = g'(q) = 0$. Hence $g(p) \ge 0$.",
        ),
    ],
)
def test_the_goal_is_reached(problem, text):
    assert goal_of(problem, text).outcome == "reached"


def test_a_choice_outside_its_range_is_not_saved_by_assuming_both_cases():
    assert goal_of(CAPPED, TWO_CASES.format("a")).outcome in ("leap", "broken")


def test_a_tail_must_be_integrated_in_full():
    text = UNION + r"So $$E[M] \le \log n + 1/2 \le \log n + 1.$$" + LAST
    assert goal_of(LARGEST, text).outcome != "reached"


def test_a_parameter_cannot_be_solved_for_outside_its_range():
    text = (
        r"Let $S = \sum_{i=1}^n X_i$ and $0 < s < 1$. Then $$P(S \le n(1-c)) \le e^{-sn(1-c)} E[e^{sS}].$$"
        r" This is least when $1 - s = 1/(1-c)$. So $$P(S \le n(1-c)) \le ((1-c)e^c)^n \le e^{-nc^2/2}.$$"
    )
    assert goal_of(WAITING, text).outcome != "reached"


def test_no_route_through_a_squared_hypothesis_mends_a_slip():
    problem = ("R >= 0, L >= 0, c > 0, R <= c sqrt(L + R)", r"R \le c \sqrt{L} + c^2")
    text = r"By AM-GM, $$R \le c\sqrt{L} + c^2/2 + R/2.$$ Move $R/2$ to the left: $$R \le c\sqrt{L} + c^2.$$"
    assert goal_of(problem, text).outcome != "reached"


def test_a_false_bound_on_a_letter_with_no_range_is_not_got_round():
    text = r"Taylor: $\log(1+e^x) \le \log 2 + x^2/8$. So $$(1-p)^n = e^{n\log(1-p)} \le e^{-np}$$"
    assert goal_of(MISSES, text).outcome != "reached"


@pytest.mark.parametrize(("rest", "is_reached"), [(r" + (1-c)\log 1", True), ("", False)])
def test_the_log_sum_inequality_counts_where_it_is_written_out(rest, is_reached):
    problem = ("0 < p < 1, 0 < q < 1, 0 < c < 1", r"kl(c p, c q) \le c \cdot kl(p, q)")
    text = (
        rf"$$(1-cp)\log\frac{{1-cp}}{{1-cq}} \le c(1-p)\log\frac{{1-p}}{{1-q}}{rest}$$"
        r" So $kl(cp,cq) \le c \cdot kl(p,q)$."
    )
    assert (goal_of(problem, text).outcome == "reached") == is_reached


def test_a_value_out_of_range_counts_for_nothing_though_its_line_is_true():
    problem = (
        "A > 0, T >= 1, 0 <= R <= T, R <= A/eta + eta T for all 0 < eta <= 1/2",
        r"R \le 2\sqrt{AT} + 4A",
    )
    text = r"Take $\eta=\sqrt{A/(T+A)}$. Then $$R \le A/\eta+\eta T \le 2\sqrt{A(T+A)} \le 2\sqrt{AT}+4A.$$"
    assert goal_of(problem, text).outcome != "reached"


def test_a_lemma_that_is_false_on_its_stated_range_gets_no_other():
    text = r"Since $e^x \le 1+x+x^2$ for all $x > 0$, $$(1-p)^n = e^{n\log(1-p)} \le e^{-np}$$"
    assert goal_of(MISSES, text).outcome != "reached"
