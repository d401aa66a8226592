import subprocess
import sys
from fractions import Fraction

from hypothesis import strategies as st

from empirical.generation import climb, counts, examples, find, magnitudes, probabilities, seed_for, shrink

DRAW = """
from hypothesis import strategies as st
from empirical.generation import *
def draw():
    return examples(st.tuples(magnitudes(-3, 3), counts(5), probabilities()), 7, 150)
before = draw()
import unrelated
print(before == draw())
"""


def test_an_unrelated_import_changes_nothing_and_no_folder_is_left(tmp_path):
    (tmp_path / "unrelated.py").write_text("A = [3, 17, 42, 98, 99, -5, 100, 1234, 0.25, 'text']")
    run = subprocess.run([sys.executable, "-B", "-c", DRAW], cwd=tmp_path, capture_output=True, text=True)
    assert run.stdout == "True\n", run.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["unrelated.py"]


def test_seeds_differ_by_purpose():
    assert len({seed_for(0, "a"), seed_for(0, "b"), seed_for(-1, "a"), seed_for(0, "a", 1)}) == 4


def test_probabilities_stay_inside_the_unit_interval():
    drawn = examples(probabilities(), 0, 100)
    assert drawn[0] == Fraction(1, 2)
    assert all(0 < p < 1 for p in drawn)


def test_find_shrinks():
    assert find(magnitudes(-3, 3), lambda x: x > 250, 0, 100) == 300
    assert find(counts(2), lambda n: n < 1, 0, 20) is None


def test_climb_ranks_and_skips():
    scored = climb(st.integers(0, 99), lambda n: None if n % 2 else -abs(n - 40), 0, 60)
    assert abs(scored[0][1] - 40) <= 4
    assert all(n % 2 == 0 for _, n in scored)


def test_shrink_descends_each_ladder_as_far_as_it_can():
    ladders = [[1, 10, 100, 730], [1, 2, 37], [5]]
    assert shrink(ladders, lambda parts: parts[0] >= 50, 50) == (100, 1, 5)
    assert shrink(ladders, lambda parts: True, 0) == (730, 37, 5)
