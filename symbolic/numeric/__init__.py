"""A second opinion on any real term, from mpmath. It shares no code with the kernel.

Every value carries an estimate of its error, so that cancellation shows as doubt and never as a
wrong sign. The estimate is careful, but it is no proof.
"""

from symbolic.numeric.estimates import NoValue
from symbolic.numeric.evaluation import DIGITS, evaluate, truth

__all__ = ["DIGITS", "NoValue", "evaluate", "truth"]
