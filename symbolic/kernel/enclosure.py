"""The range of a term over a box: an interval with its value at every point where it is defined."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import reduce

from flint import arb

from symbolic.kernel import intervals as iv
from symbolic.kernel.domain import is_infinite
from symbolic.kernel.intervals import INF, NIL, NONNEGATIVE, POSITIVE, REALS, UNIT, Interval
from symbolic.terms import Term

_OPEN_UNIT = Interval(-UNIT, UNIT, True, True)
_CLOSED_UNIT = Interval(-UNIT, UNIT)


class Enclosure:
    """Ranges of terms, given the ranges of some variables or other terms."""

    def __init__(self, known: Mapping[Term, Interval]) -> None:
        self.known = known
        self._found: dict[Term, Interval] = {}

    def __call__(self, term: Term) -> Interval:
        found = self._found.get(term)
        if found is None:
            found = self._compute(term)
            if term in self.known:
                found = iv.meet(found, self.known[term])
            self._found[term] = found
        return found

    def _compute(self, term: Term) -> Interval:
        head, args = term.head, term.args
        if is_infinite(term):
            return REALS  # exp(-oo) is not in the range of exp
        if head in _UNARY:
            return _UNARY[head](self(args[0]))
        match head:
            case "num":
                return iv.exactly(term.value)
            case "add":
                return reduce(iv.add, map(self, args))
            case "mul":
                return reduce(iv.multiply, map(self, args))
            case "div":
                return iv.multiply(self(args[0]), iv.reciprocal(self(args[1])))
            case "pow" if args[1].head == "num":
                return iv.power(self(args[0]), args[1].value)
            case "pow":
                return _general_power(self(args[0]), self(args[1]))
            case "pi":
                return iv.around(arb.pi())
            case "max":
                return iv.maximum(map(self, args))
            case "min":
                return iv.negate(iv.maximum(iv.negate(self(arg)) for arg in args))
            case "indicator" | "P":
                return Interval(NIL, UNIT)
            case "binomial":
                return NONNEGATIVE
        return REALS


def _exp(a: Interval) -> Interval:
    return iv.increasing(arb.exp, a, REALS, POSITIVE)


def _log(a: Interval) -> Interval:
    return iv.increasing(arb.log, a, POSITIVE, REALS)


def _general_power(base: Interval, exponent: Interval) -> Interval:
    if not base.low >= 0:
        return REALS
    found = _exp(iv.multiply(exponent, _log(base)))
    if base.is_positive:
        return found
    return iv.hull(found, iv.exactly(0) if exponent.is_positive else Interval(NIL, UNIT))


def _erfc(a: Interval) -> Interval:
    return iv.increasing(lambda x: (-x).erfc(), iv.negate(a), REALS, Interval(NIL, arb(2), True, True))


def _normal_cdf(a: Interval) -> Interval:
    image = Interval(NIL, UNIT, True, True)
    return iv.increasing(lambda x: (-x / arb(2).sqrt()).erfc() / 2, a, REALS, image)


def _normal_density(a: Interval) -> Interval:
    exponent = iv.multiply(iv.power(a, Fraction(2)), iv.exactly(Fraction(-1, 2)))
    return iv.multiply(_exp(exponent), iv.around((2 * arb.pi()).rsqrt()))


def _right_angles(is_open: bool) -> Interval:
    return Interval(iv.down(-arb.pi() / 2), iv.up(arb.pi() / 2), is_open, is_open)


def _asin(a: Interval) -> Interval:
    return iv.increasing(arb.asin, a, _CLOSED_UNIT, _right_angles(is_open=False))


def _wave(a: Interval, function: Callable[[arb], arb], slope: Callable[[arb], arb]) -> Interval:
    """A sine or a cosine: between turning points it is monotone, and they are more than 3 apart."""
    if not (a.is_bounded and a.high - a.low < 3):
        return _CLOSED_UNIT
    first, last = slope(a.low), slope(a.high)
    low, high = function(a.low), function(a.high)
    if first >= 0 and last >= 0:
        return iv.meet(Interval(iv.down(low), iv.up(high), a.low_open, a.high_open), _CLOSED_UNIT)
    if first <= 0 and last <= 0:
        return iv.meet(Interval(iv.down(high), iv.up(low), a.high_open, a.low_open), _CLOSED_UNIT)
    found = iv.hull(iv.around(low), iv.around(high))
    if not (first < 0 or last > 0):
        found = iv.hull(found, iv.exactly(1))
    if not (first > 0 or last < 0):
        found = iv.hull(found, iv.exactly(-1))
    return iv.meet(found, _CLOSED_UNIT)


def _sin(a: Interval) -> Interval:
    return _wave(a, arb.sin, arb.cos)


def _cos(a: Interval) -> Interval:
    return _wave(a, arb.cos, lambda x: -x.sin())


def _floor(a: Interval) -> Interval:
    return iv.integers_in(Interval(iv.down(a.low.floor()), a.high, False, a.high_open))


def _gamma(a: Interval) -> Interval:
    """It falls until 1.4616..., where it is 0.8856..., and then rises."""
    if not a.low > 0:
        return Interval(arb(0.875), INF, True, True)
    ends = iv.hull(
        iv.around(a.low.gamma()), iv.around(a.high.gamma()) if a.is_bounded else Interval(INF, INF)
    )
    if not (a.low > 1.47 or a.high < 1.46):
        ends = iv.hull(ends, iv.around(arb(0.875)))
    return iv.meet(ends, POSITIVE)


_UNARY: dict[str, Callable[[Interval], Interval]] = {
    "neg": iv.negate,
    "abs": iv.absolute,
    "exp": _exp,
    "log": _log,
    "sqrt": lambda a: iv.power(a, Fraction(1, 2)),
    "floor": _floor,
    "ceil": lambda a: iv.negate(_floor(iv.negate(a))),
    "gamma": _gamma,
    "factorial": lambda a: _gamma(iv.add(a, iv.exactly(1))),
    "sin": _sin,
    "cos": _cos,
    "tan": lambda a: iv.multiply(_sin(a), iv.reciprocal(_cos(a))),
    "asin": _asin,
    "acos": lambda a: iv.meet(iv.add(iv.around(arb.pi() / 2), iv.negate(_asin(a))), NONNEGATIVE),
    "atan": lambda a: iv.increasing(arb.atan, a, REALS, _right_angles(is_open=True)),
    "sinh": lambda a: iv.increasing(arb.sinh, a, REALS, REALS),
    "cosh": lambda a: iv.increasing(arb.cosh, iv.absolute(a), NONNEGATIVE, Interval(UNIT, INF, False, True)),
    "tanh": lambda a: iv.increasing(arb.tanh, a, REALS, _OPEN_UNIT),
    "asinh": lambda a: iv.increasing(arb.asinh, a, REALS, REALS),
    "acosh": lambda a: iv.increasing(arb.acosh, a, Interval(UNIT, INF), NONNEGATIVE),
    "atanh": lambda a: iv.increasing(arb.atanh, a, _OPEN_UNIT, REALS),
    "erf": lambda a: iv.increasing(arb.erf, a, REALS, _OPEN_UNIT),
    "erfc": _erfc,
    "Phi": _normal_cdf,
    "phi": _normal_density,
}
