"""A series is refuted by its divergence only where its terms are what they seem."""

import pytest

from symbolic.counterexamples.divergence import judge_divergence
from symbolic.evidence import Verdict
from tests.helpers import claim


@pytest.mark.parametrize(
    ("given", "verdict"),
    [
        ("d > 0, k >= 1", Verdict.REFUTED),
        ("d > 0, d*k^2 <= 1", Verdict.UNKNOWN),
        ("d > 0, k <= 1/sqrt(d)", Verdict.UNKNOWN),
    ],
)
def test_a_term_that_the_hypotheses_tie_to_the_index_may_shrink(given, verdict):
    assert judge_divergence(claim("sum(d, k, 1, oo) <= 2", given)).verdict == verdict
