"""The search for counterexamples. It finds candidates boldly; only the kernel confirms one."""

from symbolic.counterexamples.generality import holds_somewhere
from symbolic.counterexamples.points import find_point, sample_points
from symbolic.counterexamples.search import find_counterexample, survives

__all__ = ["find_counterexample", "find_point", "holds_somewhere", "sample_points", "survives"]
