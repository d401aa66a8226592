"""A candidate from z3, for claims with more variables and hypotheses than a descent can untangle.

z3 sees exp and log as unknowns, so its model refutes nothing: it is only one more point to try.
"""

from fractions import Fraction

from symbolic.kernel.rule import Rejected
from symbolic.kernel.rules.polynomial import Script
from symbolic.terms import ZERO, Claim, Term, num, var
from symbolic.terms.vocabulary import BINDERS

RESOURCES = 150_000
BACKSTOP_MILLISECONDS = 1000  # z3 does not count all of its work
_OPAQUE = frozenset({*BINDERS, "binomial", "factorial", "gamma"})  # z3 can give these any value


def solver_model(claim: Claim) -> dict[str, Term] | None:
    if len(claim.free) < 2 or not claim.statement.heads.isdisjoint(_OPAQUE):
        return None
    import z3

    try:
        script = Script(claim, integers="integer" in claim.heads)
        context = z3.Context()
        # The procedure for real numbers alone counts more of its work, and so seldom meets the backstop.
        solver = (
            z3.Solver(ctx=context)
            if script.integers
            else z3.Then("simplify", "qfnra-nlsat", ctx=context).solver()
        )
        solver.set(rlimit=RESOURCES, timeout=BACKSTOP_MILLISECONDS)
        solver.from_string(script.text)
        if solver.check() != z3.sat:
            return None
    except (Rejected, z3.Z3Exception):
        return None
    model, point = solver.model(), dict.fromkeys(claim.free, ZERO)
    for name in claim.free:
        if var(name) in script.names:
            value = model.eval(z3.Real(script.names[var(name)], solver.ctx), model_completion=True)
            value = value.approx(40) if z3.is_algebraic_value(value) else value
            point[name] = num(Fraction(value.as_fraction()) ** script.roots[var(name)])
    return point
