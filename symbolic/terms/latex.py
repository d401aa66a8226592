"""Terms in LaTeX that GitHub renders (no \\operatorname, no bare bar) and that reads back the same."""

import re
from fractions import Fraction

from symbolic.terms.plain import (
    AND,
    ATOM,
    IMPLICATION,
    NOT,
    OR,
    POWER,
    PRODUCT,
    QUANTIFIER,
    RELATION,
    SUM,
    decimal,
    derivative_order,
    inclusion,
    is_about_members,
    is_chain,
    is_quotation,
    over_a_set,
    scientific,
    typical,
)
from symbolic.terms.sorts import SIGMA_ALGEBRA, Sort
from symbolic.terms.term import INFINITY, TRUE, E, Term, num
from symbolic.terms.vocabulary import BINDERS, RELATIONS, SHAPES

_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi "
    "chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega ell nabla partial"
)
_MARKS = {
    **{accent: f"\\{accent}{{%s}}" for accent in ("hat", "bar", "tilde", "check", "dot", "vec")},
    **{"cal": r"\mathcal{%s}", "bb": r"\mathbb{%s}", "under": r"\underline{%s}"},
    **{"star": "{%s^*}", "dagger": r"{%s^\dagger}", "top": r"{%s^\top}"},
}
_STEM = re.compile(rf"({'|'.join(_GREEK.split())}|[A-Za-z])((?:{'|'.join(_MARKS)})*)('*)")
_SIGNS = {"eq": "=", "ne": r"\ne", "lt": "<", "le": r"\le", "gt": ">", "ge": r"\ge"}
_INFIX = {
    **{head: (sign, RELATION) for head, sign in _SIGNS.items()},
    "asymptotic": (r"\sim", RELATION),
    "distributed": (r"\sim", RELATION),
    "approx": (r"\approx", RELATION),
    "subset": (r"\subseteq", RELATION),
    "tends": (r"\to", RELATION),
    "member": (r"\in", RELATION),
    "conditioned": (r"\mid", IMPLICATION),
    "implies": (r"\implies", IMPLICATION),
    "iff": (r"\iff", IMPLICATION),
    "or": (r"\text{ or }", OR),
    "and": (r"\text{ and }", AND),
}
_NAMES = {
    **{name: f"\\{name}" for name in ("exp", "sin", "cos", "tan", "sinh", "cosh", "tanh", "min", "max")},
    **{f"a{name}": f"\\arc{name}" for name in ("sin", "cos", "tan")},
    **{"log": r"\ln", "gamma": r"\Gamma", "Phi": r"\Phi", "phi": r"\phi", "P": r"\mathbb{P}"},
    **{
        "Normal": r"\mathcal{N}",
        "regret": "R",
        "det": r"\det",
        "trace": r"\mathrm{tr}",
        "pi": r"\pi",
        "oo": r"\infty",
        "tau": r"\tau",
    },
    **{"lambda_min": r"\lambda_{\min}", "lambda_max": r"\lambda_{\max}"},
    **{"KL_arm": r"\mathrm{KL}_{\mathrm{arm}}", "KL_history": r"\mathrm{KL}_{\mathrm{history}}"},
}
_FENCES = {"abs": (r"\lvert", r"\rvert"), "floor": (r"\lfloor", r"\rfloor"), "ceil": (r"\lceil", r"\rceil")}
_BIG = {"sum": "sum", "product": "prod", "max_over": "max", "min_over": "min", "forall": "bigcap"}
_BIG |= {"exists": "bigcup", "sum_arms": "sum", "sup": "sup", "inf": "inf"}
# Before a bracket or a letter, these would be taken for an operator.
_OPERATOR_LETTERS = re.compile(r"[dEPOoIVDC]|Phi|phi|Gamma|Omega|Theta|Sigma|Pi|chi|partial")
_TALL = re.compile(r"\\(frac|sum|prod|int|binom|sqrt|left|begin|big)")


def latex(term: Term) -> str:
    return _written(term)[0]


def is_letter(name: str) -> bool:
    """Whether a name is one letter, perhaps with accents and marks, rather than a word."""
    return _STEM.fullmatch(name) is not None


def symbol(name: str) -> str:
    r"""A name as the reader makes it: muhat_a is \hat{\mu}_{a}."""
    if name.startswith('"') or not re.fullmatch(r"[\w']+", name, re.A):
        return r"\text{" + re.sub(r"[^\w (),.:;'=+*/-]|_", " ", name).strip() + "}"
    stem, *labels = [part for part in name.split("_") if part] or ["x"]
    if (numbered := re.fullmatch(r"(\D+)(\d+)", stem)) and _STEM.fullmatch(numbered[1]):
        stem, labels = numbered[1], [numbered[2], *labels]
    subscript = ",".join("*" if label == "star" else _stem(label) for label in labels)
    return _stem(stem) + f"_{{{subscript}}}" * bool(labels)


def _stem(stem: str) -> str:
    parts = _STEM.fullmatch(stem)
    if parts is None:
        return stem if stem.isdigit() else r"\infty" if stem == "oo" else rf"\mathrm{{{stem}}}"
    text = parts[1] if len(parts[1]) == 1 else r"\varepsilon" if parts[1] == "epsilon" else f"\\{parts[1]}"
    for mark in re.findall("|".join(_MARKS), parts[2]):
        text = _MARKS[mark] % text
    return f"{{{text}{parts[3]}}}" if parts[3] else text


def _fenced(text: str, left: str = "(", right: str = ")") -> str:
    space = " " * left[-1].isalpha()
    return rf"\left{left}{space}{text}\right{right}" if _TALL.search(text) else f"{left}{space}{text}{right}"


def _within(term: Term, least: int) -> str:
    text, strength = _written(term)
    return text if strength >= least else _fenced(text)


def _list(terms: tuple[Term, ...] | list[Term]) -> str:
    return ", ".join(map(latex, terms))


def _number(value: Fraction) -> tuple[str, int]:
    if value < 0:
        return "-" + _number(-value)[0], SUM
    text = decimal(value) or str(value)
    zeros = len(text) - len(text.rstrip("0"))
    if value.denominator == 1 and zeros >= 6:
        text = scientific(value.numerator)
    digits, _, exponent = text.partition("e")
    if exponent:
        return (
            (f"10^{{{exponent}}}", POWER)
            if digits == "1"
            else (rf"{digits} \cdot 10^{{{exponent}}}", PRODUCT)
        )
    return (rf"\frac{{{value.numerator}}}{{{value.denominator}}}", POWER) if "/" in text else (text, ATOM)


def _ends_open(term: Term) -> bool:
    """Whether it ends in a big operator, which would reach over what is written next."""
    if term.head in ("mul", "neg"):
        return _ends_open(term.args[-1])
    return term.head in BINDERS or term.head == "derivative"


def _sum(terms: tuple[Term, ...]) -> str:
    text = ""
    for position, term in enumerate(terms):
        part = _within(term, PRODUCT if term.head == "add" and position else SUM)
        later = {piece for other in terms[position + 1 :] for name in other.free for piece in name.split("_")}
        if _ends_open(term) and later & _indices(term):
            part = _fenced(part)
        text += part if not position else f" - {part[1:]}" if part.startswith("-") else f" + {part}"
    return text


def _indices(term: Term) -> set[str]:
    own = {term.args[1].name} if term.head in BINDERS else set()
    return own.union(*map(_indices, term.args))


def _product(factors: tuple[Term, ...]) -> tuple[str, int]:
    text, strength, previous = "", PRODUCT, None
    for position, factor in enumerate(factors, 1):
        part, own = _written(factor)
        if previous is None and own == SUM and factor.head != "add":
            strength = SUM
        elif own < PRODUCT:
            part = _fenced(part)
        if _ends_open(factor) and position < len(factors):
            part = _fenced(part)
        text += (_times(previous, text, part) if previous else "") + part
        previous = factor
    return text, strength


def _times(previous: Term, before: str, after: str) -> str:
    is_open_log = False
    while previous.head in ("mul", "neg", "pow", "log"):
        is_open_log |= previous.head == "log"
        previous = previous.args[0 if previous.head == "pow" else -1]
    is_operator = previous.head == "var" and _OPERATOR_LETTERS.fullmatch(previous.name.partition("_")[0])
    if after[0].isdigit() or is_operator or (before[-1].isdigit() and after.startswith(r"\frac")):
        return r" \cdot "
    is_bracket = after.startswith(("(", r"\left(")) and previous.head in ("var", "at", "pi", "tau")
    return r"\," if is_bracket or is_open_log else " "


def _written(term: Term) -> tuple[str, int]:
    if term == E:
        return "e", ATOM
    if is_chain(term):
        rest = [f"{_SIGNS[link.head]} {_within(link.args[1], SUM)}" for link in term.args]
        return " ".join([_within(term.args[0].args[0], SUM), *rest]), RELATION
    if term.head == "subset":
        return r" \subseteq ".join(map(_event, term.args)), RELATION
    if term.head in _INFIX:
        sign, strength = _INFIX[term.head]
        return f" {sign} ".join(_within(arg, strength + 1) for arg in term.args), strength
    return _binder(term) if term.head in BINDERS else _arithmetic(term) or _named(term)


def _space(sort: Sort) -> str:
    return r"\mathbb{R}" + ("^{" + r" \times ".join(map(latex, sort.shape)) + "}") * sort.is_array


def _event(term: Term) -> str:
    return latex(term) if term.head in ("var", "at") else _fenced(latex(term), r"\{", r"\}")


def _arithmetic(term: Term) -> tuple[str, int] | None:
    match term:
        case Term("num"):
            return _number(term.value)
        case Term("var" | "word"):
            return symbol(term.name), ATOM
        case Term("add", terms):
            return _sum(terms), SUM
        case Term("neg", (inner,)):
            return "-" + _within(inner, PRODUCT), SUM
        case Term("mul", factors):
            return _product(factors)
        case Term("div", (top, bottom)):
            return rf"\frac{{{latex(top)}}}{{{latex(bottom)}}}", POWER
        case Term("pow", (base, exponent)):
            power = (
                str(exponent.value) if exponent.head == "num" and exponent.value.denominator < 10 else None
            )
            return f"{_within(base, ATOM)}^{{{power or latex(exponent)}}}", POWER
        case Term("exp", (exponent,)) if not _TALL.search(text := latex(exponent)) and exponent.size <= 9:
            return f"e^{{{text}}}", POWER
        case Term("log", (inner,)):
            text, strength = _written(inner)
            is_bare = (strength == ATOM and inner.head in ("var", "num")) or inner.head == "div"
            return r"\ln" + (f" {text}" if is_bare else _fenced(text)), POWER
        case Term("sqrt", (inner,)):
            return rf"\sqrt{{{latex(inner)}}}", POWER
        case Term("abs" | "floor" | "ceil", (inner,)):
            return _fenced(latex(inner), *_FENCES[term.head]), ATOM
        case Term("factorial", (inner,)):
            return f"{_within(inner, ATOM)}!", POWER
        case Term("binomial", (top, bottom)):
            return rf"\binom{{{latex(top)}}}{{{latex(bottom)}}}", ATOM
        case Term("derivative", (body, x)):
            return rf"\frac{{\mathrm{{d}}}}{{\mathrm{{d}}{latex(x)}}}{_fenced(latex(body))}", PRODUCT
        case Term("if", (test, then, otherwise)):
            rows = rf"{latex(then)} & \text{{if }} {latex(test)} \\ {latex(otherwise)} & \text{{otherwise}}"
            return rf"\begin{{cases}} {rows} \end{{cases}}", PRODUCT
    return None


def _binder(term: Term) -> tuple[str, int]:
    body, variable, *ends = term.args
    index = latex(variable)
    if term.head == "integral":
        limits = f"_{{{latex(ends[0])}}}^{{{latex(ends[1])}}}"
        return (
            rf"\int{limits} {_within(body, POWER if _ends_open(body) else PRODUCT)}\,\mathrm{{d}}{index}",
            PRODUCT,
        )
    if found := inclusion(term):
        part, *larger = map(latex, found)
        return rf"{part} \subseteq " + (
            larger[0] if len(larger) == 1 else rf"\{{{larger[0]}, \dots, {larger[1]}\}}"
        ), RELATION
    if term.head in ("every", "some"):
        binding = index + rf" \in {_space(variable.sort)}" * variable.sort.is_array
        which = "all" if term.head == "every" else "some"
        return rf"{_within(body, IMPLICATION)} \text{{ for {which} }} {binding}", QUANTIFIER
    if term.head == "lambda":
        return rf"{index} \mapsto {latex(body)}", QUANTIFIER
    if term.head in ("forall", "exists"):
        span = rf"{latex(ends[0])} \le {index}" + rf" \le {latex(ends[1])}" * (ends[1] != INFINITY)
        if body.head in (
            *RELATIONS,
            *SHAPES,
            "distributed",
            "subgaussian",
            "measurable",
            "integer",
            "defined",
        ) and is_about_members(term):
            return (
                rf"{latex(body)} \text{{ for {'all' if term.head == 'forall' else 'some'} }} {span}",
                QUANTIFIER,
            )
    if unknown := over_a_set(term):
        body, members = unknown
        span = rf"{latex(ends[0])} \le {index} \le {latex(ends[1])}"
        head = rf"\sum_{{{index} \in {latex(members)},\, {span}}}"
    elif term.head == "limit":
        side = {"left": "^-", "right": "^+"}.get(ends[1].name, "") * ("oo" not in ends[0].heads)
        head = rf"\lim_{{{index} \to {_within(ends[0], ATOM if side else SUM)}{side}}}"
    elif len(ends) == 1:
        head = rf"\{_BIG[term.head]}_{{{index}{f' : {latex(ends[0])}' * (ends[0] != TRUE)}}}"
    else:
        head = rf"\{_BIG[term.head]}_{{{index}={latex(ends[0])}}}^{{{latex(ends[1])}}}"
    if term.head in ("forall", "exists"):
        return f"{head} {_event(body)}", PRODUCT
    return f"{head} {_within(body, PRODUCT if term.head.startswith('sum') else POWER)}", PRODUCT


def _named(term: Term) -> tuple[str, int]:
    match term:
        case Term("at", (family, *indices)):
            stem = latex(family)
            return f"{f'{{{stem}}}' if '_' in stem else stem}_{{{_list(indices)}}}", ATOM
        case Term("apply", (function, *_)) if is_quotation(function):
            return latex(function), ATOM
        case Term("inner", sides):
            return _fenced(_list(sides), r"\langle", r"\rangle"), ATOM
        case Term("norm" | "weighted_norm" | "frobenius", (inner, *mark)):
            subscript = "_F" if not mark else "" if mark[0] == num(2) else f"_{{{latex(mark[0])}}}"
            return _fenced(latex(inner), r"\lVert", r"\rVert") + subscript, ATOM
        case Term("transpose" | "inverse", (inner,)):
            return _within(inner, ATOM) + (r"^{\top}" if term.head == "transpose" else "^{-1}"), POWER
        case Term("matmul", factors):
            return _product(factors)
        case Term("identity", _):
            return "I", ATOM
        case Term("zeros", _):
            return "0", ATOM
        case Term("entry", (array, *indices)):
            stem = latex(array) if array.head == "var" and "_" not in array.name else _fenced(latex(array))
            return f"{stem}_{{{_list(indices)}}}", ATOM
        case Term("gradient", (function, point)):
            base, primes = derivative_order(function)
            name = rf"\nabla {latex(function)}" if point.sort.is_array else latex(base) + "'" * (primes + 1)
            return name + _fenced(latex(point)), ATOM
        case Term("generated", variables):
            return r"\sigma" + _fenced(_list(variables)), ATOM
        case Term("declared", (subject,)) if subject.sort == SIGMA_ALGEBRA:
            return rf"{latex(subject)} \text{{ sigma-algebra}}", RELATION
        case Term("declared", (subject,)):
            sort = subject.sort.gives if subject.sort.kind == "function" else subject.sort
            return rf"{latex(typical(subject))} \in {_space(sort)}", RELATION
        case Term("filtration", (family,)):
            return rf"{latex(family)}_{{t}} \text{{ filtration}}", RELATION
        case Term("positive_definite" | "positive_semidefinite", (inner,)):
            return latex(inner) + (
                r" \succ 0" if term.head == "positive_definite" else r" \succeq 0"
            ), RELATION
        case Term(head, (function, *constants)) if head in SHAPES:
            words = rf"{latex(function)} \text{{ {head.replace('_', ' ')}}}"
            return words + _fenced(_list(constants)) * bool(constants), RELATION
        case Term("apply", (function, *args)):
            return latex(function) + _fenced(_list(args)), ATOM
        case Term("E", (inner,)):
            return r"\mathbb{E}" + _fenced(latex(inner), "[", "]"), POWER if inner.size > 3 else ATOM
        case Term("indicator", (event,)):
            return r"\mathbf{1}" + _fenced(latex(event), r"\{", r"\}"), ATOM
        case Term("primed", (inner,)):
            return re.sub(r"^(\\mathbb\{.\}|R)", r"\g<0>'", latex(inner)), POWER
        case Term("not", (inner,)) if inner.head == "var":
            return latex(inner) + "^c", POWER
        case Term("not", (inner,)):
            return r"\neg " + _within(inner, SUM), NOT
        case Term("big_o" | "soft_o", (left, right)):
            order = "O" if term.head == "big_o" else r"\tilde{O}"
            return f"{latex(left)} = {order}{_fenced(latex(right))}", RELATION
        case Term("integer", (inner,)):
            return rf"{latex(inner)} \in \mathbb{{Z}}", RELATION
        case Term("defined", (inner,)):
            return rf"{latex(inner)} \in \mathbb{{R}}", RELATION
        case Term("random" | "event", (inner,)):
            return rf"{latex(inner)} \text{{ {term.head}}}", RELATION
        case Term("iid", (family,)):
            return rf"{latex(family)}_{{i}} \text{{ i.i.d.}}", RELATION
        case Term("subgaussian", (inner, proxy)):
            return rf"{latex(inner)} \text{{ subgaussian}}{_fenced(latex(proxy))}", RELATION
        case Term("arms" | "alternative" | "policy", (kind, *args)):
            words = rf"\text{{{term.head} }}\text{{{kind.name.replace('_', '-')}}}"
            return words + _fenced(_list(args)) * bool(args), RELATION
        case Term("pulls", (arm, horizon)):
            return f"N_{{{latex(arm)}}}{_fenced(latex(horizon))}", ATOM
    name = _NAMES.get(term.head) or rf"\mathrm{{{term.head.replace('_', '-')}}}"
    return name + _fenced(_list(term.args)) * bool(term.args), ATOM
