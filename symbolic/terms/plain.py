"""Terms in the plain syntax that users type, so that what is shown can be pasted back."""

from fractions import Fraction

from symbolic.terms.term import E, Term

IMPLICATION, OR, AND, NOT, RELATION, SUM, PRODUCT, POWER, ATOM = range(9)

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


def _number(value: Fraction) -> tuple[str, int]:
    text = decimal(value) or str(value)
    zeros = len(text) - len(text.rstrip("0"))
    if value.denominator == 1 and zeros >= 7:
        text = f"{text[:-zeros]}e{zeros}"
    return text, SUM if value < 0 else PRODUCT if "/" in text else ATOM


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
    if term.head in _INFIX:
        sign, strength = _INFIX[term.head]
        return f" {sign} ".join(_within(arg, strength + 1) for arg in term.args), strength
    match term:
        case Term("num"):
            return _number(term.value)
        case Term("var" | "word"):
            return term.name, ATOM
        case Term("add", (first, *rest)):
            return _within(first, SUM) + "".join(map(_summand, rest)), SUM
        case Term("neg", (inner,)):
            return "-" + _within(inner, PRODUCT), SUM
        case Term("mul" | "div", (first, *rest)):
            text, strength = _leading(first)
            sign = "*" if term.head == "mul" else "/"
            return sign.join([text, *(_within(arg, POWER) for arg in rest)]), strength
        case Term("pow", (base, exponent)):
            return f"{_within(base, ATOM)}^{_within(exponent, ATOM)}", POWER
        case Term("not", (inner,)):
            return "not " + _within(inner, NOT), NOT
    return _named(term)


def _named(term: Term) -> tuple[str, int]:
    match term:
        case Term("at", (family, *indices)):
            index = _list(tuple(indices))
            return f"{family}_{index if index.isalnum() else '{' + index + '}'}", ATOM
        case Term("apply", (function, *args)):
            return f"{function}({_list(tuple(args))})", ATOM
        case Term("E", (inner,)):
            return f"E[{inner}]", ATOM
        case Term("big_o" | "soft_o", (left, right)):
            return f"{left} = {'O' if term.head == 'big_o' else 'Õ'}({right})", RELATION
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
            return f"N_{_within(arm, ATOM)}({horizon})", ATOM
        case Term("limit", (body, x, point, side)) if side.name == "both":
            return f"limit({_list((body, x, point))})", ATOM
    return term.head + f"({_list(term.args)})" * bool(term.args), ATOM
