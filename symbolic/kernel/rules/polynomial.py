"""Leaves for z3: the goal as polynomials in its atoms, with a few facts about each atom.

Only `unsat` is used. A model of such a script refutes nothing, since it knows so little of exp and log.
"""

from fractions import Fraction
from itertools import combinations
from math import lcm

from flint import arb

from symbolic.kernel import polynomials as poly
from symbolic.kernel.polynomials import Form, Polynomial, Rational
from symbolic.kernel.rule import Rejected, require, rule
from symbolic.kernel.signs import SIGNS_OF, context_of
from symbolic.terms import ONE, Claim, Term, call

REPLAY_RESOURCES = 200_000_000  # z3's own count of work: far more than any tactic allows it
MOST_DEGREE = 24
_SMT = {"eq": "=", "ne": "distinct", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
_DIRECTION = {"exp": "<", "log": "<", "atan": "<", "asin": "<", "erfc": ">"}
# For a script: whether it is unsatisfiable, and the resources used.
_answers: dict[str, tuple[bool, int]] = {}


def _number(value: Rational) -> str:
    require(poly.height(value) <= poly.MOST_BITS, "a number is too large")
    text = f"(/ {abs(value.numerator)}.0 {value.denominator}.0)"
    return f"(- {text})" if value < 0 else text


class Script:
    """SMT-LIB text that is unsatisfiable only if the goal holds. It contains none of the user's names."""

    def __init__(self, goal: Claim, integers: bool) -> None:
        self.context, self.integers = context_of(goal.given), integers
        self.roots: dict[Term, int] = {}
        # A base stands for a power of a root of itself, and which root shows only after a first pass.
        while True:
            before = dict(self.roots)
            self._write(goal)
            if all(root == before.get(base, 1) for base, root in self.roots.items()):
                break

    def _write(self, goal: Claim) -> None:
        self.names: dict[Term, str] = {}
        self.declarations: list[str] = []
        self.facts: list[str] = []
        for hypothesis in goal.given:
            try:
                whole = self.integers and hypothesis.head == "integer"
                text = self._whole(self._value(hypothesis.args[0])) if whole else self._condition(hypothesis)
            except Rejected:
                continue  # leaving a hypothesis out is safe
            self.facts.append(text)
        negated = f"(not {self._condition(goal.statement)})"
        self._compare_atoms()
        self.text = "\n".join([*self.declarations, *(f"(assert {fact})" for fact in [*self.facts, negated])])

    def _condition(self, condition: Term) -> str:
        match condition:
            case Term(head, (left, right)) if head in SIGNS_OF:
                return self._compared(head, left - right)
            case Term("and" | "or" | "not" | "iff" as head, parts):
                return f"({'=' if head == 'iff' else head} {' '.join(map(self._condition, parts))})"
            case Term("true" | "false" as head):
                return head
            case Term("integer", (x,)) if self.integers:
                return f"(is_int {self._value(x)})"
        raise Rejected(f"{condition} is not a polynomial condition")

    def _compared(self, head: str, term: Term) -> str:
        """The sign of a product needs neither its denominators nor its factors of known sign."""
        form = self.context.algebra.form(term)
        parts = [_number((form.coefficient > 0) - (form.coefficient < 0))]
        for base, exponent in poly.factors(form.powers):
            # The context's knowledge of a sum is not among the facts, so a sum must stay.
            if base.head == "exp" or (not base.free and self.context.positive(base)):
                continue
            odd = exponent.denominator > 1 or exponent % 2
            parts += [self._power(base, 1)] * (1 if odd else 2)
            self.facts += [f"(distinct {self._power(base, 1)} 0.0)"] * (exponent < 0)
            self.facts += [f"(>= {self._power(base, 1)} 0.0)"] * (exponent.denominator > 1)
        return f"({_SMT[head]} (* 1.0 {' '.join(parts)}) 0.0)"

    def _value(self, term: Term) -> str:
        return self._form(self.context.algebra.form(term))

    def _form(self, form: Form) -> str:
        powers = poly.factors(form.powers)
        above = " ".join([_number(form.coefficient), *(self._power(b, e) for b, e in powers if e > 0)])
        below = " ".join(self._power(b, -e) for b, e in powers if e < 0)
        if not below:
            return f"(* 1.0 {above})"
        key = call("div", poly.to_term(form), ONE)
        if key not in self.names:
            self.facts += [
                f"(= (* {self._declare(key)} {below}) (* 1.0 {above}))",
                f"(distinct (* 1.0 {below}) 0.0)",
            ]
        return self.names[key]

    def _power(self, base: Term, exponent: Rational) -> str:
        if isinstance(base, Polynomial) and exponent.denominator == 1:
            name, count = self._sum(base), int(exponent)
        else:
            self.roots[base] = lcm(self.roots.get(base, 1), exponent.denominator)
            name, count = self._generator(base), int(exponent * self.roots[base])
        if count > MOST_DEGREE:
            return self._opaque(poly.to_term(poly.atom(base, exponent)))
        return f"(* 1.0 {' '.join([name] * count)})"

    def _sum(self, base: Polynomial) -> str:
        return f"(+ 0.0 {' '.join(self._form(Form(c, m)) for m, c in base.monomials.items())})"

    def _declare(self, key: Term) -> str:
        self.names[key] = f"v{len(self.names)}"
        self.declarations.append(f"(declare-const {self.names[key]} Real)")
        return self.names[key]

    def _whole(self, value: str) -> str:
        """That the value is an integer. z3 does more with this than with `is_int`."""
        name = f"k{len(self.declarations)}"
        self.declarations.append(f"(declare-const {name} Int)")
        return f"(= {value} (to_real {name}))"

    def _opaque(self, term: Term) -> str:
        """A new unknown, of which only its range is known."""
        key = call("mul", term)  # no base is a product, so this is not the key of a base
        if key not in self.names:
            name, values = self._declare(key), self.context.range(term)
            for end, is_open, sign in (
                (values.low, values.low_open, ">"),
                (values.high, values.high_open, "<"),
            ):
                if (rounded := _rounded(end, outwards=1 if sign == "<" else -1)) is not None:
                    self.facts.append(f"({sign}{'=' * (not is_open)} {name} {_number(rounded)})")
        return self.names[key]

    def _generator(self, base: Term) -> str:
        """The root of the base of which all its powers here are whole powers."""
        if base not in self.names:
            root = self.roots[base]
            name = self.names[base] = self._opaque(poly.to_term(poly.atom(base, Fraction(1, root))))
            self.facts += [f"(>= {name} 0.0)"] * (root > 1)
            if root <= MOST_DEGREE:
                self.facts += self._facts_of(base, f"(* 1.0 {' '.join([name] * root)})")
        return self.names[base]

    def _facts_of(self, base: Term, y: str) -> list[str]:
        """Textbook facts about an atom whose value is y."""
        if isinstance(base, Polynomial):
            return [f"(= {y} {self._sum(base)})"]
        match base:
            case Term("num"):
                return [f"(= {y} {_number(base.value)})"]
            case Term("min" | "max" as head, args):
                values, sign = list(map(self._value, args)), "<=" if head == "min" else ">="
                return [
                    *(f"({sign} {y} {x})" for x in values),
                    f"(or {' '.join(f'(= {y} {x})' for x in values)})",
                ]
            case Term("indicator", (guard,)) if guard.heads.isdisjoint(
                {"implies", "integer", "forall", "exists"}
            ):
                return [f"(= {y} (ite {self._condition(guard)} 1.0 0.0))"]
            case Term("pow", (u, _)) if u == -ONE:
                return [f"(= (* {y} {y}) 1.0)"]
            case Term("sin", (u,)):
                cos = self._value(call("cos", u))
                return [f"(= (+ (* {y} {y}) (* {cos} {cos})) 1.0)"]
            case Term(head, (u,)) if head in _FACTS and (u.free or head in ("abs", "floor", "ceil")):
                whole = [self._whole(y)] if self.integers and head in ("floor", "ceil") else []
                return [fact.format(x=self._value(u), y=y) for fact in _FACTS[head]] + whole
        return []

    def _compare_atoms(self) -> None:
        """A monotone function keeps or reverses the order of its arguments."""
        atoms = [base for base in self.roots if base.head in _DIRECTION and base in self.names]
        for a, b in combinations(atoms[:8], 2):
            if a.head == b.head and (a.free or b.free):
                x, y, u, v = (
                    self._value(a.args[0]),
                    self._value(b.args[0]),
                    self._power(a, 1),
                    self._power(b, 1),
                )
                self.facts += [
                    f"(= (< {x} {y}) ({_DIRECTION[a.head]} {u} {v}))",
                    f"(= (= {x} {y}) (= {u} {v}))",
                ]


_FACTS = {
    "abs": ["(= {y} (ite (< {x} 0.0) (- {x}) {x}))"],
    "floor": ["(<= {y} {x})", "(< {x} (+ {y} 1.0))"],
    "ceil": ["(>= {y} {x})", "(> {x} (- {y} 1.0))"],
    "exp": ["(> {y} 0.0)", "(= (< {x} 0.0) (< {y} 1.0))", "(= (= {x} 0.0) (= {y} 1.0))"],
    "log": ["(> {x} 0.0)", "(= (< {x} 1.0) (< {y} 0.0))", "(= (= {x} 1.0) (= {y} 0.0))"],
}


def _rounded(end: arb, outwards: int) -> Fraction | None:
    """A short rational at or beyond the end; long ones slow z3 down."""
    if not abs(end) < 2**200:
        return None
    if abs(end) < 2.0**-200:
        return Fraction(0) if end * outwards <= 0 else Fraction(outwards, 2**200)
    mantissa, exponent = (int(part) for part in end.man_exp())
    spare = max(mantissa.bit_length() - 40, 0)
    return outwards * -(-outwards * mantissa >> spare) * Fraction(2) ** (exponent + spare)


def is_unsatisfiable(script: Script, resources: int, seconds: float) -> tuple[bool, int]:
    """And the resources used. `seconds` is a backstop, as z3 does not count all that it does."""
    if script.text not in _answers:
        import z3

        check = "(check-sat)" if script.integers else "(check-sat-using (then simplify qfnra-nlsat))"
        options = f"(set-option :rlimit {resources})(set-option :timeout {int(1000 * seconds)})"
        context = z3.Context()
        try:
            output = z3.Z3_eval_smtlib2_string(
                context.ref(), f"{options}{script.text}{check}(get-info :rlimit)"
            )
        except z3.Z3Exception:
            return False, resources
        answer, _, used = output.split()[:3]
        if answer not in ("sat", "unsat"):
            return False, resources
        _answers[script.text] = answer == "unsat", int(used.strip(")"))
    is_shown, needed = _answers[script.text]
    return is_shown and needed <= resources, min(needed, resources)


@rule("z3", "What is left is polynomial arithmetic.")
def polynomial(goal: Claim, over: Term) -> list[Claim]:
    """`over` is the word "reals", or "integers" if it matters which values are whole."""
    script = Script(goal, integers=over.name == "integers")
    require(is_unsatisfiable(script, REPLAY_RESOURCES, seconds=60)[0], "z3 does not confirm it")
    return []
