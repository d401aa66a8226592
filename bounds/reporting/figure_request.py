"""Read a `bounds: figure` directive: a title, then clauses separated by semicolons."""

import re
from dataclasses import dataclass, field
from fractions import Fraction

from bounds.reading.formula import read_expression, read_given
from symbolic.evidence import InputError
from symbolic.terms import Term

MOST_CURVES, MOST_POINTS, MOST_RUNS = 8, 400, 100_000
CLAUSES = "over, draw, given, worst, walk, per, log x, log y, fit, points, runs"
_RANGE = re.compile(r"(\S+) from (\S+) to (\S+)")
_CURVE = re.compile(r"(.+?)(?: given (.+?))?(?: as (.+))?")


@dataclass(frozen=True)
class Span:
    name: str
    low: Fraction
    high: Fraction


@dataclass(frozen=True)
class Curve:
    label: str
    expression: Term
    given: tuple[Term, ...]


@dataclass
class Request:
    title: str
    over: Span
    curves: list[Curve] = field(default_factory=list)
    worst: Span | None = None  # each point is the largest value over this range
    walk: Term | None = None  # the law of the increments of some random walks to draw
    per: Term | None = None  # everything is divided by this
    log_x: bool = False
    log_y: bool = False
    fit: bool = False  # add each curve's slope on logarithmic axes to its label
    points: int | None = None
    runs: int = 200


def read_request(text: str) -> Request:
    """Raises InputError or ReadError, which name the clause at fault."""
    title, *rest = [" ".join(clause.split()) for clause in text.split(";")]
    clauses = [(keyword, body) for keyword, _, body in (clause.partition(" ") for clause in rest if clause)]
    named = dict(clauses)
    if "over" not in named or not {"draw", "walk"} & named.keys():
        raise InputError("it needs a title, a range and a curve: TITLE; over x from 0 to 1; draw x^2")
    shared = [body for keyword, body in clauses if keyword == "given"]
    request = Request(title, _span(named["over"]))
    for keyword, body in clauses:
        match keyword, body:
            case "draw", _ if body:
                request.curves.append(_curve(body, shared))
            case "worst", _:
                request.worst = _span(body)
            case "walk", _:
                request.walk = _law(body)
            case "per", _:
                request.per = read_expression(body)
            case "log", "x" | "y":
                setattr(request, f"log_{body}", True)
            case "fit", "":
                request.fit = True
            case "points" | "runs", _:
                setattr(request, keyword, _count(keyword, body))
            case _ if keyword not in ("over", "given"):
                raise InputError(f"'{keyword} {body}' is not a clause; the clauses are {CLAUSES}")
    if len(request.curves) > MOST_CURVES:
        raise InputError(f"it has {len(request.curves)} curves, and the limit is {MOST_CURVES}")
    if request.log_x and request.over.low <= 0:
        raise InputError(f"'log x' needs a range of {request.over.name} above 0")
    return request


def _span(text: str) -> Span:
    found = _RANGE.fullmatch(text)
    if found:
        name, low, high = map(read_expression, found.groups())
        if name.head == "var" and _number(low) < _number(high):
            return Span(name.name, _number(low), _number(high))
    raise InputError(f"'{text}' is not a range, such as 'T from 10 to 1e6'")


def _number(term: Term) -> Fraction:
    match term:
        case Term("num"):
            return term.value
        case Term("neg", (inner,)):
            return -_number(inner)
        case Term("div", (top, bottom)) if _number(bottom):
            return _number(top) / _number(bottom)
    raise InputError(f"the end of a range is a number or a fraction, and {term} is neither")


def _curve(text: str, shared: list[str]) -> Curve:
    found = _CURVE.fullmatch(text)
    assert found
    expression, own, label = found.groups()
    given = read_given(", ".join([*shared, *[own] * bool(own)]), about=expression)
    return Curve(label or text, read_expression(expression, given), given)


def _law(text: str) -> Term:
    return next(
        hypothesis.args[1] for hypothesis in read_given(f"X ~ {text}") if hypothesis.head == "distributed"
    )


def _count(keyword: str, text: str) -> int:
    most = MOST_POINTS if keyword == "points" else MOST_RUNS
    if not (re.fullmatch("[0-9]{1,9}", text) and 2 <= int(text) <= most):
        raise InputError(f"'{keyword} {text}' needs a whole number from 2 to {most:,}")
    return int(text)
