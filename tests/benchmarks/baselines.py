"""What SymPy and z3 make of a claim when each is asked in its own way. True, False, or None for no answer."""

import operator
from contextlib import suppress
from functools import reduce

import sympy
import z3
from sympy.core.function import AppliedUndef

from symbolic.encoding import to_sympy
from symbolic.terms import conjuncts
from symbolic.terms.vocabulary import BINDERS, RELATIONS

SIGNS = {"le": "is_nonnegative", "lt": "is_positive", "eq": "is_zero"}


def _oriented(relation):
    """The relation as (head, smaller, larger)."""
    flipped = {"ge": "le", "gt": "lt"}
    return flipped.get(relation.head, relation.head), *relation.args[:: -1 if relation.head in flipped else 1]


def by_sympy(claim):
    """Assumptions after `simplify` or `factor`; then, in one variable, `minimum` and `solveset`."""
    head, small, large = _oriented(claim.statement)
    gap = to_sympy(large - small, claim.given)
    if gap.atoms(AppliedUndef):
        return None
    shifted = gap.subs(_shifts(claim))
    for simplify in (lambda e: e, lambda e: sympy.simplify(e.doit()), sympy.factor):
        with suppress(Exception):
            if (answer := getattr(simplify(shifted), SIGNS[head])) is not None:
                return answer
    if len(claim.free) != 1 or head == "eq":
        return None
    for method in (_by_minimum, _by_solving):
        with suppress(Exception):
            gap = to_sympy(large - small).doit()
            ranges = [to_sympy(h).as_set() for h in claim.given if h.head in RELATIONS]
            answer = method(gap, *gap.free_symbols, sympy.Intersection(sympy.Reals, *ranges), head)
            # The range was taken as real, so a failure in it says nothing of integers.
            if answer or (answer is False and "integer" not in claim.heads):
                return answer
    return None


def _by_minimum(gap, x, domain, head):
    least = sympy.simplify(sympy.minimum(gap, x, domain))
    return False if least.is_extended_negative else getattr(least, SIGNS[head]) or None


def _by_solving(gap, x, domain, head):
    failures = sympy.solveset(gap < 0 if head == "le" else gap <= 0, x, domain)
    return None if failures.has(sympy.ConditionSet) else failures.is_empty


def _shifts(claim):
    """Assumptions know signs only, so x >= a becomes a + t with t >= 0."""
    shifts = {}
    for head, low, x in [_oriented(h) for h in claim.given if h.head in ("le", "lt", "ge", "gt")]:
        if x.head == "var" and not low.free:
            distance = sympy.Dummy(**{"positive" if head == "lt" else "nonnegative": True})
            shifts[to_sympy(x, claim.given)] = to_sympy(low) + distance
    return shifts


class Translation:
    """Exact for polynomials, roots, abs, min, max and floor. z3 has no exp or log, so they are unknowns."""

    def __init__(self):
        self.facts, self.is_exact = [], True

    def __call__(self, term):
        head = term.head
        if head in ("num", "var"):
            return z3.RealVal(str(term.value)) if head == "num" else z3.Real(term.name)
        if head in BINDERS:
            self.is_exact = False
            return z3.Real(str(term))
        args = list(map(self, term.args))
        if head in RELATIONS or head == "neg":
            return getattr(operator, head)(*args)
        if head in ("add", "mul"):
            return reduce(getattr(operator, head), args)
        if head in ("min", "max"):
            return reduce(lambda a, b: z3.If((a < b) == (head == "min"), a, b), args)
        if head in ("sqrt", "pow") and (head == "sqrt" or term.args[1].head == "num"):
            return self._power(
                args[0], *((1, 2) if head == "sqrt" else term.args[1].value.as_integer_ratio())
            )
        return self._other(head, args)

    def _power(self, base, top, bottom):
        if bottom > 1:
            root = z3.FreshReal()
            self.facts += [root >= 0, root**bottom == base]
            base = root
        return base**top if top >= 0 else self._other("div", [1, base**-top])

    def _other(self, head, args):
        match head, args:
            case "div", [a, b]:
                self.facts.append(b != 0)
                return a / b
            case "abs", [a]:
                return z3.Abs(a)
            case "floor" | "ceil", [a]:
                return z3.ToReal(z3.ToInt(a)) if head == "floor" else -z3.ToReal(z3.ToInt(-a))
            case "integer", [a]:
                return z3.IsInt(a)
        self.is_exact = False
        value = z3.Function(f"unknown_{head}", *[z3.RealSort()] * (len(args) + 1))(*args)
        self.facts += {
            "exp": [value > 0],
            "pi": [value > z3.Q(314159, 10**5), value < z3.Q(31416, 10**4)],
        }.get(head, [])
        return value


def by_z3(claim, seconds):
    translate, solver = Translation(), z3.Solver()
    solver.set(timeout=int(1000 * seconds))
    solver.add(*map(translate, claim.given), z3.Not(z3.And(*map(translate, conjuncts(claim.statement)))))
    solver.add(*translate.facts)
    answer = solver.check()
    return True if answer == z3.unsat else False if answer == z3.sat and translate.is_exact else None
