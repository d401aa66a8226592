"""Drives hypothesis so that a seed fixes its examples, and nothing is written where the user stands.

hypothesis also draws the constants of whatever local modules are imported, except small integers.
So build strategies only from those below, `booleans`, `sampled_from` of at most 100 options, and
`integers` within ±99: never from `floats`, `text` or wider integers.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache
from typing import TypeVar

import hypothesis
import numpy as np
import platformdirs
from hypothesis import HealthCheck, Phase, Verbosity
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.errors import Unsatisfiable

Example = TypeVar("Example")

set_hypothesis_home_dir(platformdirs.user_cache_path("boundcheck") / "hypothesis")


def seed_for(seed: int, *purpose: int | str) -> int:
    """A seed for one purpose, such as `seed_for(seed, "confirm", 2)`, independent of all the others."""
    text = repr((seed, *purpose)).encode()
    return int(np.random.SeedSequence(list(text)).generate_state(1, np.uint64)[0] >> np.uint64(1))


def magnitudes(least: int, most: int) -> st.SearchStrategy[Fraction]:
    """Numbers of two digits from 10^least up to 10^(most + 1). They shrink towards 1."""
    return st.builds(
        lambda exponent, units, tenths: (units + Fraction(tenths, 10)) * Fraction(10) ** exponent,
        st.integers(least, most),
        st.integers(1, 9),
        st.just(0) | st.integers(0, 9),
    )


def counts(most: int) -> st.SearchStrategy[int]:
    """Positive integers below 10^(most + 1). They shrink towards 1."""
    return magnitudes(0, most).map(int)


def probabilities(least: int = -6) -> st.SearchStrategy[Fraction]:
    """Numbers strictly between 0 and 1, as near as 10^least to either. They shrink towards 1/2."""
    plain = st.integers(-9, 9).map(lambda step: Fraction(10 - step, 20))
    small = magnitudes(least, -1)
    return plain | small | small.map(lambda distance: 1 - distance)


def _drive(
    strategy: st.SearchStrategy[Example],
    visit: Callable[[Example], None],
    seed: int,
    tries: int,
    *later: Phase,
) -> None:
    @hypothesis.seed(seed)
    @hypothesis.settings(
        hypothesis.settings.get_profile("default"),
        max_examples=tries,
        database=None,
        deadline=None,
        phases=[Phase.generate, *later],
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
        report_multiple_bugs=False,
    )
    @hypothesis.given(strategy)
    def run(example: Example) -> None:
        visit(example)

    with suppress(Unsatisfiable):
        run()


def examples(strategy: st.SearchStrategy[Example], seed: int, tries: int) -> list[Example]:
    """Up to `tries` examples, the simplest first."""
    drawn: list[Example] = []
    _drive(strategy, drawn.append, seed, tries)
    return drawn


def climb(
    strategy: st.SearchStrategy[Example], score: Callable[[Example], float | None], seed: int, tries: int
) -> list[tuple[float, Example]]:
    """Look for high scores, and return all that were seen, best first. A score of None skips an example."""
    scored: list[tuple[float, Example]] = []

    def visit(example: Example) -> None:
        value = score(example)
        if value is not None and np.isfinite(value):
            scored.append((value, example))
            hypothesis.target(float(value))

    _drive(strategy, visit, seed, tries, Phase.target)
    return sorted(scored, key=lambda pair: -pair[0])


class _Found(Exception):
    """Raised to tell hypothesis that an example is one to shrink."""


def find(
    strategy: st.SearchStrategy[Example], wanted: Callable[[Example], bool], seed: int, tries: int
) -> Example | None:
    """The simplest wanted example, if one of `tries` is wanted. `wanted` must not depend on chance."""
    found: list[Example] = []

    def visit(example: Example) -> None:
        if wanted(example):
            found[:] = [example]
            raise _Found

    with suppress(_Found):
        _drive(strategy, visit, seed, tries, Phase.shrink)
    return found[0] if found else None


def shrink(
    ladders: Sequence[Sequence[Example]], wanted: Callable[[tuple[Example, ...]], bool], tries: int
) -> tuple[Example, ...]:
    """Simplify an example that was found elsewhere, asking `wanted` about at most `tries` others.

    Each of its parts has a short ladder of values, from the simplest up to the value that it has now.
    """
    start = tuple(ladder[-1] for ladder in ladders)
    reached, left = False, tries

    @cache
    def still_wanted(example: tuple[Example, ...]) -> bool:
        nonlocal left
        left -= 1
        return left >= 0 and wanted(example)

    # hypothesis shrinks only what it has generated, so most draws give the top of a ladder.
    def visit(rungs: tuple[int, ...]) -> bool:
        nonlocal reached
        example = at(rungs)
        reached = reached or example == start
        return example == start or (reached and still_wanted(example))

    def at(rungs: tuple[int, ...]) -> tuple[Example, ...]:
        return tuple(ladder[min(rung, len(ladder) - 1)] for ladder, rung in zip(ladders, rungs, strict=True))

    rungs = find(st.tuples(*[st.integers(0, 99) for _ in ladders]), visit, 0, 200)
    return start if rungs is None else at(rungs)
