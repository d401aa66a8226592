"""Terms in the plain syntax that users type, so that what is shown can be pasted back."""

import re
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

from symbolic.terms.sorts import NUMBER, SIGMA_ALGEBRA, Sort
from symbolic.terms.term import INFINITY, ZERO, E, Term, call, num, subterms, var
from symbolic.terms.vocabulary import FUNCTIONS, SHAPES

QUANTIFIER, IMPLICATION, OR, AND, NOT, RELATION, SUM, PRODUCT, POWER, ATOM = range(10)

_WHOLE = tuple("ijkmn")  # after `for all`, these are read as whole numbers
_PLAIN_NAME = re.compile(
    r"(?:[A-Za-z](?:bb)?|ell|mu|nu|xi|pi|Xi|Pi|[A-Za-z](?=[A-Za-z]*[aeiou])[A-Za-z][a-z]+|[UL]CB|OPT|MSE|ERM)\d*'*"
)
SIGNS = {"eq": "=", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
_INFIX = {
    **{head: (sign, RELATION) for head, sign in SIGNS.items()},
    "asymptotic": ("~", RELATION),
    "distributed": ("~", RELATION),
    "approx": ("≈", RELATION),
    "subset": ("⊆", RELATION),
    "tends": ("->", RELATION),
    "member": ("in", RELATION),
    "conditioned": ("|", IMPLICATION),
    "implies": ("=>", IMPLICATION),
    "iff": ("<=>", IMPLICATION),
    "or": ("or", OR),
    "and": ("and", AND),
}


def plain(term: Term) -> str:
    return _written(term)[0]


def is_plain_name(stem: str) -> bool:
    """Whether it reads as one symbol as it stands, unlike the xy of a product."""
    return _PLAIN_NAME.fullmatch(stem) is not None


def _name(name: str) -> str:
    stem, mark, labels = name.rstrip("_").partition("_")  # the last underscores keep X apart from X_i
    if stem[:1] == '"':
        return name.rstrip("_")
    stem = (
        stem
        if is_plain_name(stem) or not stem.rstrip("'").isalnum()
        else re.sub(r"\w+", r"\\mathrm{\g<0>}", stem)
    )
    return stem + mark + (f"{{{labels.replace('_', ',')}}}" if "_" in labels else labels)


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
    members = [part for part in subterms(term.args[0]) if part.head in ("at", "entry")]
    return any(term.args[1].name in index.free for member in members for index in member.args[1:])


def is_quotation(function: Term) -> bool:
    """Whether it names a fragment that was not understood, and whose arguments are only what it mentions."""
    return str(function.label).startswith('"')


def over_a_set(binder: Term) -> tuple[Term, Term] | None:
    """The body and the set of a sum over the members of a set."""
    match binder:
        case Term("sum", (Term("if", (Term("member", (member, members)), body, zero)), index, _, _)):
            return (body, members) if member == index and zero == ZERO else None
    return None


def inclusion(hypothesis: Term) -> tuple[Term, ...] | None:
    """The set and the two ends of S ⊆ {m, ..., n}, or the two sets of S ⊆ T."""
    match hypothesis:
        case Term("every", (Term("implies", (Term("member", (i, members)), then)), x)) if i == x:
            match then:
                case Term("member", (j, larger)) if j == x:
                    return members, larger
                case Term("and", (Term("integer", (j,)), Term("le", (low, k)), Term("le", (m, high)))):
                    return (members, low, high) if j == k == m == x else None
    return None


def space(sort: Sort) -> str:
    sizes = [_within(size, SUM if len(sort.shape) == 1 else ATOM) for size in sort.shape]
    return "R" + (
        ""
        if not sizes
        else f"^{sizes[0]}"
        if len(sizes) == len(sizes[0]) == 1
        else f"^{{{' × '.join(sizes)}}}"
    )


def typical(symbol: Term) -> Term:
    """X_i for a family X, so that it is not taken for a variable X."""
    if symbol.sort.kind != "function" or set(symbol.sort.takes) != {NUMBER}:
        return symbol
    return call("at", symbol, *map(var, "ijkl"[: len(symbol.sort.takes)]))


def derivative_order(function: Term) -> tuple[Term, int]:
    """The f and the 2 of f''."""
    match function:
        case Term("lambda", (Term("gradient", (inner, point)), x)) if point == x and x.name not in inner.free:
            base, order = derivative_order(inner)
            return base, order + 1
    return function, 0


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


@lru_cache(maxsize=20_000)  # rules write their messages before they know that they hold
def _written(term: Term) -> tuple[str, int]:
    """The text, and how tightly it binds."""
    if term == E:
        return "e", ATOM
    if is_chain(term):
        links = [f"{SIGNS[link.head]} {_within(link.args[1], SUM)}" for link in term.args]
        return " ".join([_within(term.args[0].args[0], SUM), *links]), RELATION
    if term.head in _INFIX and not (
        term.head == "conditioned" and len(term.args[1].args) > 1 and term.args[1].head == "generated"
    ):
        sign, strength = _INFIX[term.head]
        return f" {sign} ".join(_within(arg, strength + 1) for arg in term.args), strength
    match term:
        case Term("num"):
            return _number(term.value)
        case Term("var"):
            return _name(term.name), ATOM
        case Term("word"):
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
            power = _within(exponent, ATOM)
            is_single = power.isalnum() or _written(exponent)[1] < ATOM or exponent.head in FUNCTIONS
            return f"{_within(base, ATOM)}^{power if is_single else f'({power})'}", POWER
        case Term("forall" | "exists", (body, index, low, high)) if is_about_members(term):
            ends = f"{_within(low, SUM)} <= {index} <= {_within(high, SUM)}"
            if high == INFINITY:
                ends = f"{index} >= {_within(low, SUM)}"
            return f"{_within(body, OR)} for {'all' if term.head == 'forall' else 'some'} {ends}", QUANTIFIER
        case Term("every") if found := inclusion(term):
            members, *larger = found
            whole = (
                f"{larger[0]}"
                if len(larger) == 1
                else f"[{larger[1]}]"
                if larger[0] == num(1)
                else f"{{{larger[0]}, ..., {larger[1]}}}"
            )
            return f"{members} ⊆ {whole}", RELATION
        case Term("every" | "some", (body, x)):
            binding = (
                f"{x} in {space(x.sort)}"
                if x.sort.is_array or x.label in _WHOLE or is_about_members(term)
                else f"{x}"
            )
            return (
                f"{_within(body, IMPLICATION)} for {'all' if term.head == 'every' else 'some'} {binding}",
                QUANTIFIER,
            )
        case Term("matmul", (left, right)):
            return (
                f"{_within(left, POWER)}*{_within(right, PRODUCT if right.head == 'matmul' else POWER)}",
                PRODUCT,
            )
        case Term("inverse", (inner,)):
            return f"{_within(inner, ATOM)}^(-1)", POWER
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
        case Term("entry", (array, *indices)) if array.head == "var" and "_" not in array.name:
            return f"{array}{_subscript(tuple(indices))}", ATOM
        case Term("norm", (inner, order)) if order == num(2):
            return f"norm({inner})", ATOM
        case Term("gradient", (function, point)):
            base, primes = derivative_order(function)
            if point.sort == NUMBER and primes:
                return f"{base}" + "'" * (primes + 1) + f"({point})", ATOM
            return f"∇{function}({point})", ATOM
        case Term("declared", (symbol,)) if symbol.sort == SIGMA_ALGEBRA:
            return f"{symbol} sigma_algebra", RELATION
        case Term("declared", (symbol,)) if symbol.sort.kind == "function":
            return f"{typical(symbol)} in {space(symbol.sort.gives)}", RELATION
        case Term("declared", (symbol,)):
            return f"{symbol} in {space(symbol.sort)}", RELATION
        case Term("filtration", (family,)):
            return f"{family}_t filtration", RELATION
        case Term("positive_definite" | "positive_semidefinite", (inner,)):
            return f"{_within(inner, SUM)} {term.head}", RELATION
        case Term(head, (function, *constants)) if head in SHAPES:
            return f"{function} {head}" + f"({_list(tuple(constants))})" * bool(constants), RELATION
        case Term("conditioned", (inner, Term("generated", known))) if len(known) > 1:
            return f"{_within(inner, OR)} | {_list(known)}", IMPLICATION
        case Term("random" | "event", (symbol,)) if symbol.head == "var" and symbol.name.endswith("_"):
            return f"{typical(symbol)} {term.head}", RELATION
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
            return f"{plain(inner)[0]}'{plain(inner)[1:]}", ATOM
        case Term("arms" | "alternative" | "policy", (kind, *args)):
            return f"{term.head} {kind}" + f"({_list(tuple(args))})" * bool(args), RELATION
        case Term("regret", (horizon,)):
            return f"R({horizon})", ATOM
        case Term("pulls", (arm, horizon)):
            return f"N{_subscript((arm,))}({horizon})", ATOM
        case Term("limit", (body, x, point, side)) if side.name == "both":
            return f"limit({_list((body, x, point))})", ATOM
    return term.head + f"({_list(term.args)})" * bool(term.args), ATOM
