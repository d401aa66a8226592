"""Terms and claims for tests, written as users write them."""

from bounds.reading.formula import read_claim, read_expression, read_given
from symbolic.terms import Claim


def claim(statement, given=""):
    """claim("x <= 1", "x < 0"), in its likeliest reading."""
    hypotheses = read_given(given, about=statement)
    reading = read_claim(statement, hypotheses)[0]
    return Claim(reading.statement, hypotheses + reading.implied)


def term(text, given=""):
    """An expression or a relation: term("log(1 + x)"), term("x > 0")."""
    return read_expression(text, read_given(given))
