"""Rigorous values of finite ranges with no parameters. Arb integrates in the complex plane."""

import operator
from functools import reduce

from flint import acb, arb, ctx, fmpq

from symbolic.kernel.calculus.steps import finite, new_variable, rewritten
from symbolic.kernel.normal import DEFINITIONS
from symbolic.kernel.points import ball
from symbolic.kernel.rule import Rejected, require, rule
from symbolic.terms import Claim, Term, call

BITS = 128
MOST_EVALUATIONS = 6_000
MEROMORPHIC = ("exp", "sin", "cos", "erfc", "gamma")


def enclosure(binder: Term) -> arb:
    """A ball that holds the value, if there is one. It is wide if an integrand is singular."""
    require(binder.head in ("integral", "sum", "product") and not binder.free, f"{binder} has parameters")
    body, _, low, high = binder.args
    finite(low, high)
    with ctx.workprec(BITS):
        if binder.head != "integral":
            return ball(binder, {})
        ends = acb(ball(low, {})), acb(ball(high, {}))
        goal = arb(2) ** -80
        _value(body, ends[0], False)  # a refusal must come now: Arb cannot pass one on from its callback
        value = acb.integral(
            lambda z, analytic: _value(body, z, analytic),
            *ends,
            rel_tol=goal,
            abs_tol=goal,
            eval_limit=MOST_EVALUATIONS,
        )
        return value.real


def _value(term: Term, z: acb, analytic: bool) -> acb:
    """With `analytic`, the value is not finite unless the function is holomorphic on the ball z."""
    if not term.free:
        return acb(ball(term, {}))
    if term.head in DEFINITIONS:
        return _value(DEFINITIONS[term.head](*term.args), z, analytic)
    args = [_value(arg, z, analytic) for arg in term.args]
    match term.head:
        case "var":
            return z
        case "add" | "mul":
            return reduce(operator.add if term.head == "add" else operator.mul, args)
        case "neg":
            return -args[0]
        case "div":
            return args[0] / args[1]
        case "pow" if args[1].is_exact() and args[1].real.is_integer() and args[1].imag == 0:
            return args[0] ** args[1]
        case "pow":
            return args[0].pow(args[1], analytic=analytic)
        case "sqrt" | "log":
            return getattr(args[0], term.head)(analytic=analytic)
        case "abs":
            return args[0].real_abs(analytic=analytic)
        case "atan":
            i = acb(0, 1)
            return ((1 + i * args[0]).log(analytic=analytic) - (1 - i * args[0]).log(analytic=analytic)) / (
                2 * i
            )
        case head if head in MEROMORPHIC:
            return getattr(args[0], head)()
    raise Rejected(f"{term.head} cannot be integrated numerically")


@rule("calculus", "Interval arithmetic puts {0} between {1} and {2}.")
def enclose(goal: Claim, binder: Term, low: Term, high: Term, name: Term) -> list[Claim]:
    require(low.head == high.head == "num", "the bounds must be numbers")
    new_variable(goal, name)
    value = enclosure(binder)
    with ctx.workprec(BITS):
        least, most = (arb(fmpq(end.value.numerator, end.value.denominator)) for end in (low, high))
        require(value.is_finite() and least < value < most, f"the value is {value}")
    return [rewritten(goal, binder, name).assuming(call("lt", low, name), call("lt", name, high))]
