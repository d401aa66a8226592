"""Notation that resembles something simpler is read as it is meant, or else marked as doubtful."""

import pytest

from bounds.reading.formula import ReadError, read_claim, read_given


def meanings(text, given=""):
    return [reading.statement for reading in read_claim(text, read_given(given))]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2^N_1(T) = 1", "2^(N_1(T)) = 1"),
        ("e^-f(x) = 1", "exp(-f(x)) = 1"),
        ("x^n(1-x) = 1", "x^n*(1 - x) = 1"),
        (r"\mu^a_1(t) = 1", r"\mu_1^a(t) = 1"),
        ("a~=~b", "a = b"),
        ("a~<~b", "a < b"),
        ("a~+~b <= 1", "a + b <= 1"),
        (r"x \nleq 1", "x > 1"),
        (r"x = \pm 2", "x = 2 or x = -2"),
        (r"a \pm b \le c \mp d", "a + b <= c - d and a - b <= c + d"),
        (r"a \equiv b \pmod n", r"a \bmod n = b \bmod n"),
        ("a = b (mod n)", r"a \bmod n = b \bmod n"),
        (r"\sqrt[3]{T} = 1", "if(T >= 0, T^(1/3), -(-T)^(1/3)) = 1"),
    ],
)
def test_it_means_the_same_as(typed, meant):
    assert meanings(typed) == meanings(meant)


def test_an_odd_root_of_something_positive_is_a_plain_power():
    assert meanings(r"\sqrt[3]{KT} = 1", "1 <= K <= T") == meanings("(K*T)^(1/3) = 1")


@pytest.mark.parametrize(
    ("typed", "first", "second"),
    [
        ("a - {b + c} = 0", "a - (b + c) = 0", "a - b + c = 0"),
        (r"\sin x/2 = 0", "sin(x)/2 = 0", "sin(x/2) = 0"),
        ("a + b mod n = 0", "(a + b) mod n = 0", "a + (b mod n) = 0"),
    ],
)
def test_it_has_two_readings(typed, first, second):
    assert meanings(typed) == meanings(first) + meanings(second)


@pytest.mark.parametrize(
    "typed",
    ["hypot(3, 4) = 5", "gcd(a, b) = 1", r"\operatorname{sinc} x = 1", r"\zeta(2) > 1", "C_5^2 = 10",
     r"e^{i\pi} = -1", "round(x) = 1"],
)  # fmt: skip
def test_what_may_have_a_standard_meaning_is_never_refuted(typed):
    assert read_claim(typed)[0].vague


def test_an_error_bar_in_a_document_is_no_pair_of_values():
    with pytest.raises(ReadError, match="two formulas"):
        read_claim(r"x = 0.5 \pm 0.01", lenient=True)
