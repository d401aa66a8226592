"""Terms in the plain syntax that users type, so that what is shown can be pasted back."""

from fractions import Fraction
from itertools import pairwise

from symbolic.terms.term import INFINITY, ONE, E, Term, call, replace, subterms, var
from symbolic.terms.vocabulary import FUNCTIONS

QUANTIFIER, IMPLICATION, OR, AND, NOT, RELATION, SUM, PRODUCT, POWER, ATOM = range(10)

SIGNS = {"eq": "=", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
_INFIX = {
    **{head: (sign, RELATION) for head, sign in SIGNS.items()},
    "asymptotic": ("~", RELATION),
    "distributed": ("~", RELATION),
    "approx": ("≈", RELATION),
    "subset": ("⊆", RELATION),
    "tends": ("->", RELATION),
    "conditioned": ("|", IMPLICATION),
    "implies": ("=>", IMPLICATION),
    "iff": ("<=>", IMPLICATION),
    "or": ("or", OR),
    "and": ("and", AND),
}


def plain(term: Term) -> str:
    return _written(term)[0]


def decimal(value: Fraction) -> str | None:
    """The exact decimal, where it reads better than the fraction does: 2.4 and 1e-40, but 1/4."""
    places = next((n for n in range(value.denominator.bit_length()) if 10**n % value.denominator == 0), None)
    if not places or (value.denominator <= 10 and not (value.denominator in (5, 10) and abs(value) > 1)):
        return None
    digits = str(abs(value.numerator) * 10**places // value.denominator)
    sign = "-" * (value < 0)
    if places - len(digits) >= 5:
        return f"{sign}{digits[0]}{'.' * (len(digits) > 1)}{digits[1:]}e-{places - len(digits) + 1}"
    if value.denominator % 5:
        return None
    digits = digits.rjust(places + 1, "0")
    return f"{sign}{digits[:-places]}.{digits[-places:]}"


def scientific(whole: int) -> str:
    """1.6e8, for a whole number that ends in zeros."""
    digits = str(abs(whole))
    rest = digits[1:].rstrip("0")
    return f"{'-' * (whole < 0)}{digits[0]}{'.' * bool(rest)}{rest}e{len(digits) - 1}"


def _number(value: Fraction) -> tuple[str, int]:
    text = decimal(value) or str(value)
    zeros = len(text) - len(text.rstrip("0"))
    if value.denominator == 1 and zeros >= 7:
        text = scientific(value.numerator)
    return text, SUM if value < 0 else PRODUCT if "/" in text else POWER if "e" in text else ATOM


def is_chain(term: Term) -> bool:
    """Whether a conjunction can be written as 0 < p < 1."""
    if term.head != "and" or len(term.args) < 2 or any(arg.head not in SIGNS for arg in term.args):
        return False
    return all(first.args[1] == second.args[0] for first, second in pairwise(term.args))


def is_about_members(term: Term) -> bool:
    """Whether a quantifier's variable is a subscript, so that it plainly stands for an integer."""
    return any(part.head == "at" and term.args[1] in part.args[1:] for part in subterms(term.args[0]))


def is_quotation(function: Term) -> bool:
    """Whether it names a fragment that was not understood, and whose arguments are only what it mentions."""
    return str(function.label).startswith('"')


def over_a_set(binder: Term) -> tuple[Term, Term] | None:
    """The body and the set of a sum over members that are not known. The reader numbers them from 1."""
    match binder:
        case Term(_, (body, index, low, Term("apply", (size, members)))) if (
            size.label == "size" and low == ONE
        ):
            return replace(body, {call("apply", var("member"), members, index): index}), members
    return None


def _within(term: Term, least: int) -> str:
    text, strength = _written(term)
    return text if strength >= least else f"({text})"


def _list(terms: tuple[Term, ...]) -> str:
    return ", ".join(map(plain, terms))


def _summand(term: Term) -> str:
    text = _within(term, PRODUCT if term.head == "add" else SUM)
    return f" - {text[1:]}" if text.startswith("-") else f" + {text}"


def _leading(term: Term) -> tuple[str, int]:
    """The first factor may keep its minus sign, which then belongs to the whole product."""
    if term.head in ("neg", "num", "mul", "div"):
        return _written(term)[0], min(_written(term)[1], PRODUCT)
    return _within(term, PRODUCT), PRODUCT


def _written(term: Term) -> tuple[str, int]:
    """The text, and how tightly it binds."""
    if term == E:
        return "e", ATOM
    if is_chain(term):
        links = [f"{SIGNS[link.head]} {_within(link.args[1], SUM)}" for link in term.args]
        return " ".join([_within(term.args[0].args[0], SUM), *links]), RELATION
    if term.head == "eq" and term.args[0].head == "apply" and term.args[0].args[0].label == "within":
        return " in ".join(_within(arg, SUM) for arg in term.args[0].args[1:]), RELATION
    if unknown := over_a_set(term):
        body, members = unknown
        return f"{term.head}({body}, {term.args[1]}{f' in {members}' * (members.head != 'word')})", ATOM
    if term.head in _INFIX:
        sign, strength = _INFIX[term.head]
        return f" {sign} ".join(_within(arg, strength + 1) for arg in term.args), strength
    match term:
        case Term("num"):
            return _number(term.value)
        case Term("var" | "word"):
            return term.name.removesuffix("_"), ATOM  # the reader's mark that keeps X apart from X_i
        case Term("add", (first, *rest)):
            return _within(first, SUM) + "".join(map(_summand, rest)), SUM
        case Term("neg", (inner,)):
            return "-" + _within(inner, PRODUCT), SUM
        case Term("mul" | "div", (first, *rest)):
            text, strength = _leading(first)
            sign = "*" if term.head == "mul" else "/"
            return sign.join([text, *(_within(arg, POWER) for arg in rest)]), strength
        case Term("pow", (base, exponent)):
            power = _within(exponent, ATOM)
            is_single = power.isalnum() or _written(exponent)[1] < ATOM or exponent.head in FUNCTIONS
            return f"{_within(base, ATOM)}^{power if is_single else f'({power})'}", POWER
        case Term("forall" | "exists", (body, index, low, high)) if is_about_members(term):
            ends = f"{_within(low, SUM)} <= {index} <= {_within(high, SUM)}"
            if high == INFINITY:
                ends = f"{index}" if low == ONE else f"{index} >= {_within(low, SUM)}"
            return f"{_within(body, OR)} for {'all' if term.head == 'forall' else 'some'} {ends}", QUANTIFIER
        case Term("not", (inner,)):
            return "not " + _within(inner, NOT), NOT
    return _named(term)


def _subscript(indices: tuple[Term, ...]) -> str:
    text = _list(indices)
    return f"_{text}" if text.isdigit() or len(text) == 1 else f"_{{{text}}}"


def _named(term: Term) -> tuple[str, int]:
    match term:
        case Term("at", (family, *indices)):
            return f"{family}{_subscript(tuple(indices))}", ATOM
        case Term("apply", (function, *_)) if is_quotation(function):
            return function.name, ATOM
        case Term("apply", (function, *args)):
            return f"{function}({_list(tuple(args))})", ATOM
        case Term("E", (inner,)):
            # E[X - mu]^2 is often meant as a variance, so a power of this gets brackets.
            return f"E[{inner}]", POWER if inner.head in ("add", "sum") else ATOM
        case Term("big_o" | "soft_o", (left, right)):
            return f"{left} = {'O' if term.head == 'big_o' else 'Õ'}({right})", RELATION
        case Term("defined", (inner,)) if inner.head in ("var", "at"):
            return f"{inner} real", RELATION
        case Term("integer" | "random" | "event" | "defined", (inner,)):
            return f"{inner} {term.head}", RELATION
        case Term("iid", (family,)):
            return f"{family}_i iid", RELATION
        case Term("subgaussian", (inner, proxy)):
            return f"{inner} subgaussian({proxy})", RELATION
        case Term("primed", (inner,)):
            return f"{inner.head}'{plain(inner).removeprefix(inner.head)}", ATOM
        case Term("arms" | "alternative" | "policy", (kind, *args)):
            return f"{term.head} {kind}" + f"({_list(tuple(args))})" * bool(args), RELATION
        case Term("regret", (horizon,)):
            return f"R({horizon})", ATOM
        case Term("pulls", (arm, horizon)):
            return f"N{_subscript((arm,))}({horizon})", ATOM
        case Term("limit", (body, x, point, side)) if side.name == "both":
            return f"limit({_list((body, x, point))})", ATOM
    return term.head + f"({_list(term.args)})" * bool(term.args), ATOM
