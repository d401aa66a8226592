"""Claims about P, E and Var: refuted on small or named laws, proved, or else simulated."""

from empirical.chance.refutation import find_counterexample, holds_somewhere
from empirical.chance.sampling import draw
from empirical.chance.simulation import simulate
from empirical.chance.verdict import examine

__all__ = ["draw", "examine", "find_counterexample", "holds_somewhere", "simulate"]
