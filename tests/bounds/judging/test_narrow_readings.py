"""A proof counts only if it is of what the text says."""

import pytest

import bounds
from bounds.claims import only_reading
from bounds.project import load_project
from bounds.reading.derivation.walk import derive
from bounds.reading.formula import ReadError, read_claim
from bounds.reading.sources import read_text
from tests.bounds.judging.corpus import checked


def source(text):
    return read_text(text + "\n", "a.md", syntax="markdown")


def verdicts(text):
    return [str(step.verdict) for step in checked(source(text)).steps]


@pytest.mark.parametrize(
    "text",
    [
        r"Let $x, y \in \mathbb{C}^d$. Then $$\langle x, y\rangle = \langle y, x \rangle.$$",
        r"$$z^2 \ge 0 \quad \forall z \in \mathbb{C}$$",
        r"For any complex number $z$, $$z^2 \ge 0.$$",
        r"Let $z = a + ib$. Then $$z^2 \ge 0.$$",
        r"All numbers are complex. Then $$z^2 \ge 0.$$",
        r"Let $z$ be complex. Put $u = z^2$. Then $$u \ge 0.$$",
        r"Let $x$ be a vector in $\mathbb{C}^d$. Then $$x^\top x \ge 0.$$",
        r"Let $f: \mathbb{R} \to \mathbb{C}$. Then $$f(x)^2 \ge 0.$$",
        r"Let $A, B \in \mathrm{GL}_n(\mathbb{R})$. Then $$AB = BA.$$",
        r"Let $A$ be a matrix. Then $$\det(A^\top A) = \det(A A^\top).$$",
        r"Let $y \sim N(X\beta, \sigma^2 V)$. Then $$X^\top V^{-1} X = V^{-1} X^\top X.$$",
        r"Let $x \sim N(0, I_d)$. Then $$E[\|x\|^2] = d.$$",
        r"Then $$\|w\|_1 + \log w = \|w\|_2 + \log w.$$",
        r"Then $$\inf_x (x_1^2 + x_2^2) = x_1^2 + x_2^2.$$",
        r"Then $$(\log f)'(t) = t/f.$$",
        r"Then $$\nabla (f g) = f \nabla (g).$$",
        r"Then $$\int_0^\infty x \Pr[X = x] dx = 0.$$",
        r"Let $x \in \mathbb{R}^d$ and $x_i \in \mathbb{R}^d$. Then $$\sum_i \|x_i\|^0 = d.$$",
        r"Then $$\mathrm{tr}(AB) = \mathrm{tr}(A) B.$$",
    ],
)
def test_a_step_that_holds_only_under_narrower_sorts_is_unknown(text):
    assert verdicts(text) == ["unknown"]


@pytest.mark.parametrize(
    "text",
    [
        r"Let $z \in \mathbb{C}$ and let $x$ be real. Then $$x^2 \ge 0.$$",
        r"Let $A$ and $B$ be square matrices. Then $$\det(AB) = \det(BA).$$",
        r"Let $A$ be an $n \times n$ matrix. Then $$\det(A^\top A) = \det(A A^\top).$$",
        r"A more complex bound is $$x^2 + 1 \ge 2x.$$",
        r"Let $B$ be a real number. Then $$\mathrm{tr}(BA) = B\,\mathrm{tr}(A).$$",
    ],
)
def test_letters_of_a_known_sort_are_left_alone(text):
    assert verdicts(text) == ["proved"]


@pytest.mark.parametrize(
    ("claim", "given", "is_doubtful"),
    [
        ("tr(AB) = tr(A) B", "", True),
        ("tr(AB) = tr(A) B", "A matrix, B real", False),
        ("tr(cA) = c tr(A)", "", False),
        ("abs(exp(i*x)) = exp(i*x)", "", True),
        ("(a + i*b)^2 >= 0", "i integer", False),
        ("(a + i*b)*(a - i*b) = a^2 - i^2*b^2", "", False),
        ("z^2 >= 0", "z in C", True),
        ("A B = B A", r"A, B \in \mathrm{GL}_n(\mathbb{R})", True),
        (r"\det(A^\top A) = \det(A A^\top)", r"A \in R^{d \times d}", False),
        (r"\det(A^\top A) = \det(A A^\top)", "A symmetric", False),
        (r"\det(AB) = \det(BA)", "A matrix, B matrix", True),
        (r"\det(AB) = \det(A) \det(B)", "A matrix, B matrix", False),
        (r"\det(A + B) >= \det(A)", "A positive_definite, B matrix", False),
        (r"\det(I + A) >= 1", "A matrix", False),
        (r"\|x\|_V^2 = x^\top V^{-1} V V x", "", False),
        ("tr(AB) = tr(BA)", "A matrix, B matrix", False),
    ],
)
def test_a_sort_is_doubted_only_where_the_text_allows_another(claim, given, is_doubtful):
    assert bool(read_claim(claim, given)[0].presumed) == is_doubtful


def test_a_typed_claim_names_the_letter_in_doubt():
    result = bounds.check(r"\det(A^\top A) = \det(A A^\top)", given="A matrix")
    assert result.verdict == "unknown" and "A was taken to be square" in result.reason


@pytest.mark.parametrize(
    ("formula", "premise", "line"),
    [
        (r"B < 1 \land A_t = a \implies B < 2", "B < 1 and A_t = a", "B < 2"),
        (r"(B < 1 \text{ and } A_t = a) \implies B < 2", "B < 1 and A_t = a", "B < 2"),
        (r"B < 1 \text{ and } A_t = a \implies B < 2", "B < 1 and A_t = a", "B < 2"),
        (r"B < 1, \quad A_t = a \implies B < 2", "B < 1 and A_t = a", "B < 2"),
        (r"a < 1 \lor b < 1 \implies (a < 2)", "a < 1 or b < 1", "a < 2"),
        (r"a, b > 0 \implies ab > 0", "a > 0 and b > 0", "a*b > 0"),
        (r"|x| < 1 \iff x < 1 \text{ and } x > -1", "abs(x) < 1", "x < 1 and x > -1"),
        (r"\forall y: x > 1 \implies x > 0", "x > 1", "x > 0"),
    ],
)
def test_an_arrow_joins_whole_clauses(formula, premise, line):
    _, link = derive(source(f"$$u < v.$$\n$${formula}$$")).links
    assert (str(link.premise), str(link.readings[0])) == (premise, line)


@pytest.mark.parametrize(
    "formula",
    [
        r"x > 0 \wedge y > 0 \implies xy > 0",
        r"a < 1 \implies b < 1 \text{ and } c < 1 \implies d < 1",
        r"E_t \implies x < 1",
    ],
)
def test_an_unclear_premise_is_unread(formula):
    assert set(verdicts(f"$$0 < 1.$$\n$${formula}$$")[1:]) == {"unread"}


def test_clauses_are_judged_whole():
    assert verdicts(r"$$a < 1 \land b < 1 \implies a + b < 2$$") == ["proved"]
    assert verdicts(r"$$x^2 > 1 \implies x > 1 \text{ or } x < -1$$") == ["proved"]
    assert verdicts(r"Let $a, b$ be real. $$a < 1 \lor b < 1 \implies a + b < 2$$") == ["refuted"]
    assert verdicts(r"Let $x$ be real. $$x < 1 \implies x < 2 \land x < 0$$") == ["refuted"]


def test_a_premise_proves_no_later_line():
    first, later = verdicts("$$x = 0 \\implies x^2 = 0.$$\n\nHence $$x + 1 = 1.$$")
    assert (first, later) == ("proved", "conditional")


@pytest.mark.parametrize(("size", "verdict"), [(r"m \times n", "refuted"), (r"n \times n", "proved")])
def test_words_give_a_matrix_its_size(size, verdict):
    assert verdicts(rf"Let $A$ be an ${size}$ matrix. Then $$\det(A^\top A) = \det(A A^\top).$$") == [verdict]


def test_a_goal_or_a_search_for_a_constant_refuses_a_sort_that_is_in_doubt(tmp_path):
    (tmp_path / "bounds.toml").write_text("[problems.1]\ngoal = '(a + i*b)^2 >= 0'", encoding="utf-8")
    with pytest.raises(ValueError, match="imaginary unit"):
        load_project(tmp_path / "bounds.toml")
    with pytest.raises(ReadError, match="imaginary unit"):
        only_reading("(a + i*b)^2 >= c", "")


@pytest.mark.parametrize(
    "text",
    [
        r"Suppose $p(a, s) \ge 0$. Then $$\sum_{a=1}^K p(a, s) \ge 0.$$",
        r"Then $$\max_{1 \le a \le K} Q(s, a) \ge Q(s, 1).$$",
    ],
)
def test_an_argument_can_be_an_index(text):
    assert verdicts(text) == ["proved"]


@pytest.mark.parametrize(
    "text",
    [
        r"Then $$E[(\hat\theta - \theta)^2] = E[\hat\theta^2] - 2\theta E[\hat\theta] + \theta^2.$$",
        r"Then $$E[\sum_{i=1}^n \mathbb{I}_i] = \sum_{i=1}^n E[\mathbb{I}_i^2].$$",
        r"Then $$\int_{x > a} e^{-x} dx = e^{-a}.$$",
        r"Then $$E[X1\{X \le a\}] + E[X1\{X > a\}] = E[X].$$",
        r"Then $$\sum_xaxp(x) = a\sum_x xp(x).$$",
        r"Then $$P(Y = c_1 \text{ and } Z = c_2) \le P(Y = c_1) (\text{due to inclusion}).$$",
        r"Then $$\sum_{i: \Delta_i > 0} (\Delta_i + 1) \ge \sum_{i: \Delta_i > 0} \Delta_i.$$",
        r"Then $$P(S) + \sup_{x \in S} f(x) = \sup_{x \in S} f(x) + P(S).$$",
        r"Then $$|w \cdot \frac{v}{\|v\|}| \le \|w\|.$$",
    ],
)
def test_custom_gives_each_symbol_the_sort_that_is_meant(text):
    assert verdicts(text) in (["proved"], ["supported"])


@pytest.mark.parametrize(
    ("text", "read"),
    [
        (r"Let $0 < p < 1$. Then $$2 p(x) = p^x.$$", ["2*p(x) = p^x"]),
        (r"Let $\psi \in C$. Then $$\psi(u) \le \psi(u + a).$$", ["psi(u) <= psi(u + a)"]),
        (r"Then $$2 p(x | y) = p(x, y).$$", ["2*p_given(x, y) = p(x, y)"]),
        (r"Then $$2 p(x, y | z) = p(x | y, z).$$", ["2*p_given2(x, y, z) = p_given(x, y, z)"]),
        (r"Then $$X^2 + Y^2 \sim \chi^2(2).$$", []),
    ],
)
def test_a_bracket_is_an_argument_where_the_writer_means_one(text, read):
    assert [str(link.readings[0]) for link in derive(source(text)).links] == read


def test_a_hypothesis_on_two_members_leaves_out_the_case_that_is_absurd():
    (reading,) = read_claim("sum(x_i, i, 1, n) >= x_j", "1/(x_i - x_j) <= 1")
    general = [str(hypothesis) for hypothesis in reading.given if hypothesis.head == "forall"]
    assert general and all("i != j" in hypothesis for hypothesis in general)


SQUARE = r"A \in R^{d \times d}, x \in R^d"


@pytest.mark.parametrize(
    ("claim", "given", "verdict"),
    [
        (r"x^\top A x \le \lambda_{\max}(A) \|x\|^2", SQUARE, "unknown"),
        (r"x^\top A x \ge 0", SQUARE + r", \lambda_{\min}(A) > 0", "unknown"),
        (r"A = A^\top", SQUARE + r", \lambda_{\max}(A) \le 1", "unknown"),
        (r"x^\top A x \le \lambda_{\max}(A) \|x\|^2", SQUARE + r", A = A^\top", "proved"),
        (r"x^\top V_t x \le \lambda_{\max}(V_t) \|x\|^2", r"V_t positive definite, x \in R^d", "proved"),
        (r"\|x + y\|_p \le \|x\|_p + \|y\|_p", r"x, y \in R^d, p > 0", "unknown"),
        (r"p \ge 1", r"x \in R^d, p > 0, \|x\|_p \le 1", "unknown"),
        (r"\|x + y\|_p \le \|x\|_p + \|y\|_p", r"x, y \in R^d, p >= 1", "proved"),
        (r"\langle x, y\rangle \le \|x\|_p \|y\|_q", r"x, y \in R^d, p > 1, 1/p + 1/q = 1", "proved"),
    ],
)
def test_an_eigenvalue_or_a_norm_grants_no_hypothesis(claim, given, verdict):
    assert bounds.check(claim, given=given).verdict == verdict


@pytest.mark.parametrize(
    ("matrix", "is_doubtful"),
    [
        (r"A^\top A", False),
        (r"A + A^\top", False),
        (r"2 I + x x^\top", False),
        (r"A^\top V^{-1} A", False),
        ("V A", True),
        (r"A^\top A A", True),
        ("V + A", True),
    ],
)
def test_symmetry_is_seen_in_the_form_of_a_matrix(matrix, is_doubtful):
    [reading] = read_claim(rf"\lambda_{{\max}}({matrix}) \ge 0", SQUARE + ", V positive definite")
    assert bool(reading.presumed) == is_doubtful


@pytest.mark.parametrize(
    ("claim", "given", "verdict"),
    [
        (r"\|I\|_F = 1", "", "refuted"),
        (r"\|I\|_F = \sqrt{d}", r"x \in R^d", "proved"),
        (r"\mathrm{tr}(I) = d", "d integer, d >= 1", "unknown"),
        ("I x = x", r"x \in R^d", "proved"),
        ("I x = x", r"x \in R^d, I real", "refuted"),
    ],
)
def test_the_identity_has_the_size_of_the_space(claim, given, verdict):
    assert bounds.check(claim, given=given).verdict == verdict


@pytest.mark.parametrize(
    ("claim", "given", "verdict"),
    [
        ("sum(1, k, 1, n) = n", "", "unknown"),
        ("sum(p_a, a, 1, K) = 1", "p_a = 1/K, K >= 2", "unknown"),
        ("E[S] = n/2", "S = sum(X_i, i, 1, n), X_i iid Bernoulli(1/2), n >= 1", "unknown"),
        ("sum(1, k, 1, n) = n", "n real, n >= 1", "refuted"),
        ("sum(k, k, 1, n) = n^2/2", "n >= 1", "refuted"),
        ("sum(1, k, 1, n) = n", "n integer, n >= 1", "proved"),
    ],
)
def test_no_counterexample_has_half_a_term(claim, given, verdict):
    assert bounds.check(claim, given=given).verdict == verdict


@pytest.mark.parametrize(("claim", "verdict"), [(r"\Delta_a \ge 0", "proved"), (r"\Delta_a > 0", "refuted")])
def test_a_defined_family_has_the_range_of_the_one_that_defines_it(claim, verdict):
    given = r"\Delta_a = \mu^* - \mu_a, \mu^* = \max_b \mu_b"
    assert bounds.check(claim, given=given).verdict == verdict


def test_a_hypothesis_on_a_cube_survives_a_change_of_dimension():
    given = r"f smooth(L), L > 0, x \in R^d, f(x) >= 0 for all x \in [0,1]^d"
    result = bounds.check(r"\|\nabla f(x)\|^2 \le 2 L f(x)", given=given, timeout=3)
    assert result.verdict in ("unknown", "refuted") and "internal error" not in result.reason


def test_a_search_of_a_few_models_is_no_support():
    result = bounds.check("E[g(Z)] >= 2*E[g(Z)]", given="Z random, g(x) = E[(Z - x)^2]")
    assert result.verdict in ("unknown", "refuted")


@pytest.mark.parametrize(
    ("text", "own", "usual"),
    [
        (
            r"Let $0 < p, q < 1$. Define $\mathrm{KL}(p, q) = %s$. Then $$\mathrm{KL}(p, q) \ge 0.$$",
            "p - q",
            r"p \log(p/q) + (1-p) \log((1-p)/(1-q))",
        ),
        (
            r"Let $X$ be a random variable. Define $Var(X) = %s$. Then $$Var(X + 1) = Var(X).$$",
            "E[X^2]",
            "E[X^2] - (E[X])^2",
        ),
        (
            r"Let $x \in \mathbb{R}^d$. Define $\|x\| = %s$. Then $$\|x\|^2 = \sum_i x_i^2.$$",
            r"\sum_i |x_i|",
            r"\sqrt{\sum_i x_i^2}",
        ),
    ],
)
def test_an_operator_that_the_text_redefines_is_not_the_usual_one(text, own, usual):
    assert verdicts(text % own) == ["unknown"]
    assert verdicts(text % usual) == ["proved"]


@pytest.mark.parametrize(
    "text",
    [
        r"Let $A$ be an event. Define $P(A) := 2\Pr(A)$. Then $$P(A) \le 1.$$",
        r"Let $P(A) = 2^{|A|}$ be the number of subsets. Then $$P(A) \le 1.$$",
        r"Let $X$ be a random variable. Define $E[X] := X^2$. Then $$E[X + 1] = E[X] + 1.$$",
        r"Define $O(n) = 2n$. Then $$n = O(n).$$",
        r"Let $\Omega(x) := x^2$. Then $$x = \Omega(x).$$",
    ],
)
def test_a_probability_a_mean_or_an_order_may_be_redefined_too(text):
    assert verdicts(text) == ["unknown"]


@pytest.mark.parametrize(
    "text",
    [
        r"Let $X$ be a random variable. Let $E[X] = Var(X)$. Then $$E[X^2] = E[X] + (E[X])^2.$$",
        r"Let $\Phi(z) = 0.95$. Then $$\Phi(-z) = 1 - \Phi(z).$$",
        r"Let $\Gamma(x) = 2$. Then $$\Gamma(4) = 2.$$",
    ],
)
def test_an_equation_for_a_known_notation_is_a_condition_only_if_it_can_be_one(text):
    assert verdicts(text) == ["proved"]


def test_a_supposed_event_is_not_sure_once_the_text_asks_how_likely_it_is_in_other_words():
    text = (
        r"Let $X$ be a random variable and $\epsilon > 0$. Suppose $|X - \mu| \ge \epsilon$. "
        r"Then $$(X - \mu)^2 \ge \epsilon^2.$$ So $$P((X - \mu)^2 \ge \epsilon^2) \le 1/2.$$"
    )
    assert verdicts(text) == ["proved", "unknown"]


@pytest.mark.parametrize(
    ("words", "step", "verdict"),
    [
        (r"Here $\mathrm{Var}(f)$ denotes the total variation.", "Var(2X) = 4 Var(X)", "unknown"),
        (r"Here $\mathrm{Var}(X)$ denotes the variance.", "Var(2X) = 4 Var(X)", "proved"),
        ("Let $E(X)$ denote the number of edges of a graph.", r"E(X)^2 \le E(X^2)", "unknown"),
        ("Write $P(A)$ for the power set.", r"|P(A)| \le 1", "unknown"),
    ],
)
def test_words_may_give_a_notation_another_meaning(words, step, verdict):
    assert verdicts(f"{words} Then $${step}.$$") == [verdict]


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("If $x > 1$, then $x^2 > x$, and otherwise", "conditional"),
        ("Suppose $x > 1$. Then $x^2 > x$. Otherwise,", "conditional"),
        ("Suppose $x > 1$. Then $x^2 > x$. In the other case we have", "conditional"),
        ("Suppose $x > 1$. Then $x^2 > x$. Now suppose instead that $x < -1$. Then", "proved"),
        ("Suppose $x > 1$, since otherwise there is nothing to show. Then", "proved"),
        ("Suppose $x > 1$. Let $y$ be 1 on heads and 0 otherwise. Then", "proved"),
    ],
)
def test_a_condition_ends_where_the_text_turns_to_another_case(text, verdict):
    assert verdicts(f"Let $x$ be a real number. {text} $$x^2 > 1.$$")[-1] == verdict


@pytest.mark.parametrize(
    "words",
    [
        "Let $N$ be the number of rounds in which $X > 1$.",
        "Let $N$ be the number of rounds with $Y > 1$ and $X > 1$.",
        r"Let $\tau$ be the first round such that $X > 1$.",
        "Let $S$ be the set where $X > 1$.",
        "Let $f$ be the fraction of samples satisfying $X > 1$.",
        "Let $I$ indicate $X > 1$.",
        "Let $A$ denote $X > 1$.",
        "Let $I$ be the indicator of $X > 1$.",
        "Let $p$ be the probability that $X > 1$.",
    ],
)
def test_a_relation_that_only_describes_is_no_hypothesis(words):
    assert verdicts(rf"Let $X$ be a random variable. {words} Then $$E[X] \ge 1.$$") == ["conditional"]


@pytest.mark.parametrize(
    "text",
    [
        "Let $X$ be a random variable. Let $A$ be the event that $X > 1$. Then $$P(A) = P(X > 1).$$",
        "Let $X$ be a random variable. Write $I$ for the indicator of $X > 1$. Then $$E[I] = P(X > 1).$$",
        r"Let $K$ be the number of arms with $K \ge 2$. Then $$K^2 \ge 4.$$",
        r"Suppose that $n$ is the number of samples and $x > 1$. Then $$x^2 > 1.$$",
        r"Let $X_1, \dots, X_n$ be i.i.d. Let $M$ be the largest of the $X_i$. "
        r"So $$M = \max_{i=1}^n X_i.$$",
    ],
)
def test_words_that_name_something_define_it(text):
    assert verdicts(text) == ["proved"]


@pytest.mark.parametrize(
    "words",
    [
        "It is tempting to assume $x > 1$.",
        "Many textbooks assume $x > 1$, but we allow any value.",
        "Unlike those who take $x > 1$, we make no restriction.",
        "In the next section we will assume $x > 1$.",
        "Assume it is false that $x > 1$.",
        r"Suppose that $x \le 1$ does not hold.",
        "Suppose $x > 1$. This leads to a contradiction.",
        "Suppose first that $x > 1$. This case is easy. Now consider the general case.",
    ],
)
def test_a_relation_that_is_disowned_or_given_up_is_no_hypothesis(words):
    assert verdicts(f"Let $x$ be a real number. {words} Then $$x^2 > 1.$$") == ["conditional"]


@pytest.mark.parametrize(
    "words",
    [
        "Suppose $x > 1$. Then we are done. Otherwise, we continue.",
        "First assume $x > 1$. The claim is clear. Now let $x$ be arbitrary.",
        "Assume $x > 1$ for now. We now remove this assumption.",
        "Suppose $x > 1$. The claim is clear. Conversely, suppose the arm is optimal.",
        "Arms with $x > 1$ contribute nothing. Consider the others.",
        "There is at most one arm with $x > 1$.",
        "The maximum is attained at $x = 2$. Now take any $x$.",
        r"Define the good event $G = \{x > 1\}$. Assume that $G$ holds.",
        r"Let $S = \{x : x > 1\}$. Let $x \in S$.",
    ],
)
def test_a_condition_that_has_ended_or_is_behind_a_name_neither_proves_nor_accuses(words):
    assert verdicts(f"Let $x$ be a real number. {words} Then $$x^2 > 1.$$") in (["conditional"], ["unknown"])


def test_a_dismissed_case_leaves_the_hypothesis():
    assert verdicts("Assume $x > 1$. Otherwise there is nothing to prove. So $$x^2 > 1.$$") == ["proved"]


def test_a_letter_that_is_used_twice_accuses_no_sum():
    text = r"Let $a$ be an integer. We use nats by setting $b = e$. Then $$\sum_{x=a}^b 2 = 2(b - a + 1).$$"
    assert verdicts(text)[0] not in ("refuted", "suspect")


def test_a_value_from_a_cited_formula_is_no_lost_letter():
    text = (
        r"We know that $$F(x) = \lfloor x \rfloor / b. \tag{1}$$"
        "\n\n# Next\n\n"
        r"So $$F(b) + \int_b^x 0 \, dz \overset{(1)}{=} 1 + 0.$$"
    )
    assert verdicts(text)[-1] not in ("refuted", "suspect")
