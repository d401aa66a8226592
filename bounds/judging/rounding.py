"""A decimal after = or ≈ may have been rounded or cut."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from bounds.judging.case import Case
from bounds.judging.conventions import typical_points
from bounds.judging.engines import Engines
from bounds.reading.derivation.model import Reach
from symbolic import terms
from symbolic.evidence import Finding, Support, Verdict
from symbolic.numeric import NoValue, evaluate
from symbolic.terms import Term, all_of, call, num, subterms

LOOSELY = Fraction(1, 100)  # what ≈ forgives beyond the last digit, since errors pile up in a calculation
NEARLY_HALF = Fraction(11, 20)  # of a digit: 0.45 may have been 0.449
NEAR_ONE = Fraction(1, 10)
ROUGHLY = Fraction(3, 20)  # the most that trailing zeros after ≈ may stand for


def as_rounded(case: Case, engines: Engines) -> Finding | None:
    """The verdict on an equation that is not exact, or None if rounding does not explain it."""
    line = case.line
    if line.head not in ("eq", "approx") or case.other or not case.is_numerical:
        return None
    is_closed = line.free <= case.random
    unit = _last_unit(case) if is_closed else None
    gap = call("abs", line.args[0] - line.args[1])
    if unit is not None:
        close = [call("lt", gap, num(unit))]
        if num(unit) in line.args:  # a lone digit stands for at least half of itself: 0.01 is not 0.1
            close += [call("ge", side, num(unit / 2)) for side in line.args if side != num(unit)]
        finding = engines.examine(case.claim(line=all_of(close)), deep=case.is_stated and bool(line.free))
        if finding.verdict != Verdict.REFUTED and _is_far_from_its_digit(case, unit, engines):
            return Finding(Verdict.UNKNOWN, "it is not the nearest decimal, and has only one digit")
        if finding.verdict != Verdict.REFUTED:
            return replace(finding, notes=(*finding.notes, f"read as equal to within {num(unit)}"))
    own_error = Fraction(0) if unit is None or num(unit) in line.args else unit
    if not case.random & case.symbols and _within_carried_error(case, own_error):
        return Finding(
            Verdict.SUPPORTED,
            "it holds up to rounding",
            support=Support("the sides agree to the digits given"),
        )
    if line.head == "eq":
        return None
    if unit is None or line.free or case.unread(Reach.SIGN):
        return Finding(Verdict.UNKNOWN, "≈ does not say how close the sides should be")
    return engines.examine(case.claim(line=call("eq", *line.args)))


def _is_far_from_its_digit(case: Case, unit: Fraction, engines: Engines) -> bool:
    """0.2 may be 0.14 rounded up, but may as well be a slip."""
    left, right = case.line.args
    digits = [side for side in (left, right) if side.head == "num" and abs(side.value) < 10 * unit <= 10]
    nearest = call("le", call("abs", left - right), num(unit * NEARLY_HALF))
    return bool(digits) and engines.glance(case.claim(line=nearest)).verdict == Verdict.REFUTED


def has_rounded_inputs(case: Case) -> bool:
    """After μ = 0.667 and n = 3, nμ = 2 is no mistake. Nor is 1/0.33 = 3."""
    line = case.line
    if line.head not in ("eq", "approx") or line.free or case.other:
        return False
    inputs = {
        part: unit for part in subterms(line) if part not in line.args and (unit := _unit_of_input(part))
    }
    if not inputs:
        return False
    try:
        gap, rates = _gap(line), _rates(case)
        moved = (
            terms.replace(line, {x: num(x.value + unit / 2)}) for x, unit in inputs.items() if x not in rates
        )
        errors = [abs(_gap(each) - gap) for each in moved]
    except NoValue:
        return False
    return bool(errors) and abs(gap) < sum(errors) + float(_last_unit(case) or 0) / 2


def _gap(equation: Term) -> float:
    left, right = (float(evaluate(side, {}, 20)) for side in equation.args)
    return left - right


def _unit_of_input(value: Term) -> Fraction | None:
    """Of a decimal with two digits or more. One that ends in 5, as 0.25 does, is taken to be exact."""
    unit = _unit_of(value.value) if value.head == "num" and value.value.denominator > 1 else None
    return unit if unit and abs(value.value) >= 10 * unit and value.value / unit % 5 else None


def _rates(case: Case) -> set[Term]:
    """The 1.01 of 1.01^100 is exact, unless it was worked out. Rounded, the power could be anything."""
    bases = {part.args[0] for part in subterms(case.line) if part.head == "pow"} - set(case.task.reported)
    return {base for base in bases if base.head == "num" and abs(base.value - 1) <= NEAR_ONE}


def _unit_of(decimal: Fraction) -> Fraction | None:
    return next((Fraction(1, 10**n) for n in range(400) if 10**n % decimal.denominator == 0), None)


def _units(case: Case) -> dict[Fraction, Fraction]:
    """For each decimal, the value of its last digit."""
    return {Fraction(typed): Fraction(1, 10 ** len(typed.partition(".")[2])) for typed in case.task.decimals}


def _last_unit(case: Case) -> Fraction | None:
    for side in reversed(case.line.args):
        value, scale = _scientific(side)
        if value is None:
            continue
        if abs(value) in _units(case):
            return _units(case)[abs(value)] * scale
        if value.denominator > 1:  # typed as 4.5e-5, or as a percentage
            return _unit_of(value)
        if case.line.head == "approx" and value:
            zeros = len(str(value)) - len(str(value).rstrip("0"))
            return max(Fraction(1), min(Fraction(10**zeros), abs(value) * ROUGHLY)) * scale
        if abs(value) >= 20 and side is case.line.args[1]:
            return scale
    return None


def _scientific(term: Term) -> tuple[Fraction | None, Fraction]:
    match term:
        case Term("num"):
            return term.value, Fraction(1)
        case Term("neg", (inner,)):
            return _scientific(inner)
        case Term("mul", (Term("num") as digits, Term("pow", (Term("num") as ten, Term("num") as power)))):
            if ten.value == 10 and power.value.denominator == 1 and abs(power.value) < 400:
                return digits.value, Fraction(10) ** int(power.value)
        case Term("div", (Term("num") as digits, Term("num") as hundred)) if hundred.value == 100:
            return (digits.value, Fraction(1, 100)) if digits.value.denominator > 1 else (None, Fraction(1))
    return None, Fraction(1)


def _within_carried_error(case: Case, unit: Fraction) -> bool:
    """Whether moving each long decimal by its last digit could close the gap between the sides."""
    left, right = case.line.args
    moves = list(_moves(case))
    slack = LOOSELY if case.line.head == "approx" else 0
    if not moves and not slack:
        return False
    try:
        for point in typical_points(case.kinds, small=True):
            values = [evaluate(side, point, 20) for side in (left, right)]
            allowed = float(unit) + float(slack) * abs(values[1])
            for move in moves:
                allowed += sum(
                    abs(evaluate(terms.replace(side, move), point, 20) - value)
                    for side, value in zip((left, right), values, strict=True)
                )
            if abs(values[0] - values[1]) >= allowed:
                return False
    except (NoValue, KeyError):
        return False
    return True


def _moves(case: Case) -> Iterator[dict[Term, Term]]:
    on_right = set(subterms(case.line.args[1])) - set(subterms(case.line.args[0]))
    for value, unit in _units(case).items():
        is_new = num(value) in on_right or num(-value) in on_right
        is_side = (
            any(_scientific(side)[0] in (value, -value) for side in case.line.args) and not case.line.free
        )
        if value / unit >= (10 if is_new else 100) and not is_side and num(value) not in _rates(case):
            yield {num(value): num(value + unit), num(-value): num(-value - unit)}
