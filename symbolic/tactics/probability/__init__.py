"""Tactics for claims about P, E and Var. They choose facts; the kernel's rules add them."""

from symbolic.tactics.probability.strategy import prove_chance

__all__ = ["prove_chance"]
