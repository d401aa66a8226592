"""Steps about a policy lend each other only what they proved."""

from pathlib import Path

import pytest

import bounds
from bounds import theorems
from bounds.reading.derivation import derive
from bounds.reading.sources import read_text
from bounds.workers import settings_for

PROOFS = Path(__file__).parents[1] / "cases/ucb"
SETTING = "<!-- bounds: given arms gaussian, policy uniform -->\n\n"
TRUE_STEP = r"$$N_1(T) \le T$$"


def verdicts(tmp_path, text):
    page = tmp_path / "page.md"
    page.write_text(SETTING + text + "\n", encoding="utf-8")
    return [step.verdict for step in bounds.check_file(page, timeout=3).steps]


@pytest.mark.parametrize(
    ("text", "false"),
    [
        ("## One\n\n$$N_1(T) \\le 5$$\n\n## Two\n\nSuppose that $T \\le 5$.\n\n$$N_2(T) \\le 5$$", 0),
        ("$$\\frac{\\Delta_1}{\\Delta_1} = 1$$\n\nAlso\n\n$$\\Delta_1 > 0$$", 1),
        ("## Statement\n\n$$N_1(T) \\le 5$$\n\n## Proof\n\n$$\\sqrt{5-T} \\ge 0$$", 0),
        ("Let $Y$ be a random variable.\n\n$$E[Y^2] \\le E[Y]^2$$\n\nAlso\n\n" + TRUE_STEP, 0),
        ("Let $X_t$ be the reward of round $t$.\n\n$$E[X_1^2] = E[X_1]^2$$\n\nAlso\n\n" + TRUE_STEP, 0),
    ],
    ids=["a later hypothesis", "an earlier domain", "a domain in its proof", "a random letter", "a reward"],
)
def test_a_false_step_is_not_proved_beside_a_true_one(tmp_path, text, false):
    found = verdicts(tmp_path, text)
    assert found.pop(false) != "proved"
    assert found == ["proved"]


@pytest.mark.parametrize("name", ["good-event.md", "bad-event.tex"])
def test_a_users_own_proof_of_ucb_is_proved(name):
    steps = bounds.check_file(PROOFS / name).steps
    assert {step.verdict for step in steps} == {"proved"}
    assert bounds.recheck(steps[0].certificate)


def test_without_its_union_bound_the_theorem_is_not_proved():
    text = (PROOFS / "good-event.md").read_text(encoding="utf-8")
    text = text[: text.index("For every integer")] + text[text.index("Let $t") :]
    proved = theorems.findings(derive(read_text(text, syntax="markdown")).links, settings_for(3, seed=0))
    assert 0 not in proved and 1 in proved


@pytest.mark.parametrize("condition", ["If $G$ holds, then", "On the event $G$ we have", "On $G^c$,"])
def test_an_event_is_a_condition_of_its_own_sentence(tmp_path, condition):
    event, step = r"Let $G = \{N_1(T) \le 5\}$. ", "\n\n$$N_1(T) \\le 6$$\n\n"
    found = verdicts(tmp_path, event + condition + step + "In any run," + step.replace("6", "7"))
    assert [verdict == "proved" for verdict in found] == ["^c" not in condition, False]


EVENT, TRUE_ON_IT = r"Let $G = \{N_1(T) \le 1\}$. ", r"$$N_1(T) < 2$$"


@pytest.mark.parametrize(
    "words",
    [
        "Suppose $G$ holds. Then $N_1(T) < 3$. Now suppose instead that $G$ fails. Then",
        "Suppose $G$ holds. Then $N_1(T) < 3$. Now suppose $G^c$ holds. Then",
        "Suppose $G$ holds. Then $N_1(T) < 3$. In all cases,",
        "If $G$ holds, then $N_1(T) < 3$, and otherwise",
        r"Now redefine $G = \{N_1(T) \ge 3\}$. On $G$,",
        "Within $G$ we have",
    ],
)
def test_a_line_off_its_event_is_neither_proved_nor_accused(tmp_path, words):
    assert verdicts(tmp_path, f"{EVENT}{words}\n{TRUE_ON_IT}")[-1] == "unknown"


@pytest.mark.parametrize("words", ["If $G$ fails, then", "On the complement of $G$,"])
def test_a_complement_is_read_in_words(tmp_path, words):
    assert verdicts(tmp_path, f"{EVENT}{words}\n$$N_1(T) > 1$$") == ["proved"]


@pytest.mark.parametrize(
    ("words", "step", "is_proved"),
    [
        (r"Let $\hat\ell_{a,t} = 1 - \mathbf{1}\{A_t = a\} X_t / p_{a,t}$.", r"\hat\ell_{a,t} \ge 0", False),
        (r"Let $\hat\ell_{a,t} = \mathbf{1}\{A_t = a\} (1 - X_t) / p_{a,t}$.", r"\hat\ell_{a,t} \ge 0", True),
        (r"Write $\hat\ell_{a,t}$ for the shifted estimate.", r"\hat\ell_{a,t} \ge 0", False),
        ("Write $X_t$ for the gain in a round.", r"X_t \le 1", False),
        ("Write $X_t$ for the reward in a round.", r"X_t \le 1", True),
        ("", "E[p_{a,t}] = p_{a,t}", False),
    ],
)
def test_the_letters_of_exp3_are_the_texts_if_it_defines_them(tmp_path, words, step, is_proved):
    setting = "<!-- bounds: given arms bernoulli, policy exp3(eta), eta > 0 -->\n\n"
    ranges = r"Let $a \in \{1, \dots, K\}$, and let $t \ge 1$ be an integer. "
    found = verdicts(tmp_path, f"{setting}{ranges}{words} Then\n$${step}$$\nAlso\n{TRUE_STEP}")
    assert (found[0] == "proved") == is_proved
