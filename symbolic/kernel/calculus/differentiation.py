"""Terms of the form d/dx, also of finite sums and of integrals whose ends move."""

from symbolic.kernel.calculus.steps import asked, defined, finite, opened, rewritten
from symbolic.kernel.derivative import derivative
from symbolic.kernel.rule import require, rule
from symbolic.terms import Claim, Term, call, fresh, map_args, replace, subterms, total
from symbolic.terms.vocabulary import BINDERS


def has_tied_derivative(claim: Claim) -> bool:
    """Whether equations tie the variable of some d/dx to another under it, as y = x^2 does in dy/dx."""
    equations = [h.free for h in claim.given if h.head == "eq"]
    for body, x in (term.args for term in subterms(claim.statement) if term.head == "derivative"):
        moving = x.free
        for _ in equations:
            moving = moving.union(*[names for names in equations if names & moving])
        if (moving - x.free) & body.free:
            return True
    return False


@rule("calculus", "Work out {0} by the rules of differentiation.")
def differentiate(goal: Claim, term: Term) -> list[Claim]:
    require(term.head == "derivative", f"{term} is not a derivative")
    require(not has_tied_derivative(goal.asking(term)), "by the hypotheses, another variable may move too")
    needs: list[Claim] = []

    def worked_out(part: Term) -> Term:
        if part.head in BINDERS or "derivative" not in part.heads:
            return part
        inner = map_args(part, worked_out)
        if part.head != "derivative":
            return inner
        slope, more = _slope(goal, *inner.args)
        needs.extend([*more, *asked(goal, defined(slope))])
        return slope

    slope = worked_out(term)
    return [*needs, rewritten(goal, term, slope)]


def _slope(goal: Claim, body: Term, x: Term) -> tuple[Term, list[Claim]]:
    """By the chain rule, with each outermost sum or integral as an inner function."""
    inner = [t for t in subterms(body) if t.head in ("sum", "integral") and x.name in t.free]
    names: dict[Term, Term] = {}
    for binder in inner:
        names[binder] = fresh("u", goal.free | body.free | {name.name for name in names.values()})
    outer, back = replace(body, names), {name: binder for binder, name in names.items()}
    parts, needs = [derivative(outer, x)], []
    for binder, name in names.items():
        if name.name in outer.free:
            slope, more = _slope_of_range(goal, binder, x)
            parts.append(derivative(outer, name) * slope)
            needs += more
    return replace(total(parts), back), needs


def _slope_of_range(goal: Claim, binder: Term, x: Term) -> tuple[Term, list[Claim]]:
    index, (low, high) = fresh(binder.args[1].name, goal.free | binder.free), binder.args[2:]
    body = opened(binder, index)
    if binder.head == "sum":
        finite(low, high)
        require(x.name not in low.free | high.free, f"the range of {binder} moves")
        return call("sum", derivative(body, x), index, low, high), []
    require(x.name not in body.free, f"{x} is under the integral sign")
    moving = [(end, sign) for end, sign in ((high, 1), (low, -1)) if x.name in end.free]
    # An integrand that is differentiable at an end is continuous there.
    smooth = [
        replace(need, {index: end}) for end, _ in moving for need in defined(body, derivative(body, index))
    ]
    return total(sign * opened(binder, end) * derivative(end, x) for end, sign in moving), asked(goal, smooth)
