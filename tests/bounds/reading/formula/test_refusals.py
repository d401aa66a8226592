"""What cannot be read is refused with its place and its cause, and never with another exception."""

import pickle
import random
import re
from contextlib import suppress
from pathlib import Path

import pytest

from bounds.reading.formula import ReadError, read_claim, read_given, read_side
from symbolic.terms.latex import latex


@pytest.mark.parametrize(
    ("typed", "place", "advice"),
    [
        ("x =< 1", "=<", "did you mean `<=`?"),
        ("x <= ", "<=", "missing after"),
        ("x + * y = 1", "*", "missing before"),
        (r"\lamda x = 1", r"\lamda", r"did you mean `\lambda`?"),
        (r"\lnx = 1", r"\lnx", r"did you mean `\ln x`?"),
        (r"\gap = 1", r"\gap", "unknown command"),
        ("lamda = 1", "lamda", "did you mean `lambda`?"),
        ("sqr(x) = 1", "sqr", "did you mean `sqrt`?"),
        ("(x + 1 = 1", "(", "add `)`"),
        ("x + 1) = 1", ")", "closes nothing"),
        ("(x + 1] = 1", "]", "does not match"),
        ("|x = 1", "|", "do not pair up"),
        (r"\frac{1}{} = 1", "{}", "empty"),
        ("2 3 = 6", "3", "write `*`"),
        ("1 1/4 = 5/4", "1", "two numbers"),
        ("x.y = 1", ".", "write `*`"),
        ("kl(p) = 1", "(p)", "two arguments"),
        ("sum(k, k, 1) = 1", "(k, k, 1)", "not 3"),
        (r"\int_0^1 x = 1", r"\int_0^1", "end it with dx"),
        (r"x \pm 1 = 0", r"\pm", "two formulas"),
        (r"1 + x + \frac{x^2}{2} + \cdots = 1", r"\cdots", "not clear"),
        (r"1 + \dots + (2n-1) = 1", r"\dots", "not clear"),
        ("x <= 1 for large n", "large", "not part of a formula"),
        (r"x \le 1 \quad \text{for large $x$}", r"\text{for large $x$}", "not part of a formula"),
        ("x <= 1 always", "always", "not part of a formula"),
        ("sum(k, (k, 1)) = 1", "(k, (k, 1))", "needs a range"),
        ("x ☺ 1", "☺", "unknown character"),
        ("x + 1", "x + 1", "not a claim"),
        ("P(X + 1) = 1", "X + 1", "where a condition is expected"),
        (r"\,", r"\,", "no formula"),
    ],
)
def test_a_refusal_names_the_place_and_the_cause(typed, place, advice):
    with pytest.raises(ReadError) as caught:
        read_claim(typed)
    assert typed[caught.value.start : caught.value.end] == place
    assert advice in caught.value.reason


def test_the_caret_stands_under_the_place_also_in_a_long_formula():
    with pytest.raises(ReadError) as caught:
        read_claim("x + " * 100 + "☺" + " + x" * 100)
    excerpt, carets = str(pickle.loads(pickle.dumps(caught.value))).splitlines()[1:]
    assert len(excerpt) < 80 and excerpt[carets.index("^")] == "☺"


@pytest.mark.parametrize(
    "typed",
    [
        pytest.param(text, id=text[:12])
        for text in [
            "9^9^9^9", "9^{9^{9^9}}", "(10^9)!", "e^{e^{e^{10}}}", "binomial(10^30, 10^15)",
            "(9^99999)^99999",
            "1e999999", "1" * 5000, "(" * 10_000 + "x" + ")" * 10_000, "(" * 500 + "x" + ")" * 500,
            "x+" * 500_000 + "x", "x+" * 5000 + "x", r"\sqrt" * 1000 + " x", r"\ln " * 1000 + "x",
            "x" + "^x" * 1000, "x" + "!" * 1000, "x" + "/x" * 1000, r"\neg " * 1000 + "A",
            "|x|" * 150, "x" + "∧x∨x" * 500, "x" + r" \bmod x" * 30,
            r"\sum_{i=1}^n " * 200 + "i", "P(" * 100 + "A" + ")" * 100, "1/2a + 1/2b + 1/2c + 1/2d",
        ]
    ],
)  # fmt: skip
@pytest.mark.parametrize("lenient", [False, True])
def test_input_past_a_limit_is_refused(typed, lenient):
    with pytest.raises(ReadError, match=r"the limit is|more than 8 readings"):
        read_claim(f"{typed} = 1", lenient=lenient)


@pytest.mark.parametrize(
    "typed", ["2^2^2^2", "2^1000", "exp(-10^9)", "1000!", "(1 + 1/1000)^1000", "(" * 39 + "x" + ")" * 39]
)
def test_input_within_the_limits_is_read(typed):
    assert read_claim(f"{typed} > 0")[0].statement.head == "gt"


def test_damaged_formulas_raise_no_other_error():
    lines = Path(__file__).with_name("habits.txt").read_text(encoding="utf-8").splitlines()
    formulas = [
        re.findall(r"\\[A-Za-z]+|[A-Za-z]+|.", line.replace(" means ", " <= ")) for line in lines if line
    ]
    pieces = sorted(
        {piece for formula in formulas for piece in formula} | {" iid ", " for all ", ":", "P", "~"}
    )
    generator = random.Random(0)
    read = 0
    for _ in range(600):
        damaged = list(generator.choice(formulas))
        place = generator.randrange(len(damaged))
        damaged[place : place + generator.randint(0, 2)] = generator.sample(pieces, generator.randint(0, 2))
        text = "".join(damaged)
        with suppress(ReadError):
            read_given(text)
        with suppress(ReadError):
            read += all(latex(reading.statement) for reading in read_claim(text, lenient=True))
        with suppress(ReadError):
            read_side(text)
    assert read > 150
