"""Formulas as people type them have the value that their plain spelling has."""

import zlib
from fractions import Fraction
from pathlib import Path

import mpmath
import pytest

from symbolic.numeric import evaluate
from symbolic.terms import num
from tests.helpers import term

LINES = Path(__file__).with_name("habits.txt").read_text(encoding="utf-8").splitlines()


def value_of(name):
    """n is 5 and m is 3; probabilities lie in (0, 1), and the rest in (2, 3)."""
    offset = Fraction(zlib.crc32(name.encode()) % 89 + 4, 97)
    return num({"n": 5, "m": 3}.get(name) or offset + 2 * (name not in ("p", "q", "delta", "mu_1", "mu_2")))


@pytest.mark.parametrize("line", [line for line in LINES if line and not line.startswith("#")])
def test_a_habit_is_read_as_it_is_meant(line):
    formula, _, given = line.partition(" given ")
    typed, meant = (term(side, given) for side in formula.split(" means "))
    values = [evaluate(side, {name: value_of(name) for name in side.free}, 20) for side in (typed, meant)]
    assert mpmath.almosteq(*values, rel_eps=1e-12, abs_eps=1e-15), typed
