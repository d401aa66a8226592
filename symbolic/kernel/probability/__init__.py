"""The rules that reduce claims about chance to claims about real numbers. Importing this registers them."""

from symbolic.kernel.probability import rules

__all__ = ["rules"]
