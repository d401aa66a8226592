"""The ways in: a claim, an expression, or a list of hypotheses."""

from __future__ import annotations

from collections.abc import Iterable

from bounds.reading.errors import ReadError
from bounds.reading.formula.given import declared_by, parts_of, read_hypotheses
from bounds.reading.formula.ranges import COUNTERS
from bounds.reading.formula.reader import Fork
from bounds.reading.formula.readings import Reading, check_depth, passes, readings
from bounds.reading.formula.scope import Scope, scope_of
from bounds.reading.formula.sorts import implied_sorts
from bounds.reading.formula.symbols import simple_name
from bounds.reading.formula.syntax import Formula, parse
from symbolic.terms import Term, all_of


def read_claim(
    text: str,
    given: Iterable[Term] = (),
    *,
    families: Iterable[str] = (),
    functions: Iterable[str] = (),
    lenient: bool = False,
) -> list[Reading]:
    """Every reading of a relation, a chain or an implication, the likeliest first.

    `families` and `functions` name letters that the hypotheses do not show to be such. If `lenient`, an
    inner fragment that cannot be read becomes an opaque atom, and the reading is marked as vague.
    """
    scope = scope_of(given) | Scope(
        families=frozenset(families), functions=frozenset(functions), lenient=lenient
    )
    return readings(_parsed(text, scope), scope, is_claim=True)


def read_side(
    text: str, given: Iterable[Term] = (), *, families: Iterable[str] = (), lenient: bool = False
) -> list[Reading]:
    """Every reading of a value or an event, the likeliest first."""
    scope = scope_of(given) | Scope(families=frozenset(families), lenient=lenient)
    return readings(_parsed(text, scope), scope, is_claim=False)


def read_expressions(text: str, given: Iterable[Term] = ()) -> list[Term]:
    return [reading.statement for reading in read_side(text, given)]


def read_expression(text: str, given: Iterable[Term] = ()) -> Term:
    """The one thing that an expression or a relation means. An error if that is in doubt."""
    scope = scope_of(given)
    formula = _parsed(text, scope)
    found = readings(formula, scope, is_claim=formula.tree.kind in ("chain", "implies", "qualified"))
    _check_clear(text, found[0].forks, [reading.statement for reading in found])
    return found[0].statement


def read_given(
    text: str, given: Iterable[Term] = (), *, about: str = "", imply: bool = True
) -> tuple[Term, ...]:
    """The hypotheses in a comma-separated list, which may follow earlier ones.

    `about` is the claim that they serve: if it sums over a_i, or names a_1, then `a_i > 0` speaks of every i.
    With `imply`, a capital inside P or E is declared random.
    """
    if not text.strip():
        return ()
    scope = scope_of(given)
    formula = _parsed(text, scope)
    parts = parts_of(formula.tree)
    scope |= declared_by(parts) | _learned_from(about, scope, formula)
    found = list(passes(formula, scope, lambda reader: read_hypotheses(reader, parts)))
    hypotheses, reader = found[0]
    check_depth(all_of(hypotheses), formula)
    _check_clear(text, reader.forks.values(), [all_of(facts) for facts, _ in found])
    implied = implied_sorts(hypotheses, scope | scope_of(hypotheses)) if imply else ()
    return (*implied, *hypotheses)


def _parsed(text: str, scope: Scope) -> Formula:
    return parse(text, [name.partition("_")[0] for name in scope.names])


def _learned_from(claim: str, scope: Scope, hypotheses: Formula) -> Scope:
    """The claim's families, and the indices that it leaves free."""
    if "_" not in claim and claim.isascii():
        return Scope()
    try:
        formula = _parsed(claim, scope)
        statement = readings(formula, scope, is_claim=True)[0].statement
    except ReadError:
        return Scope()  # it is reported when the claim itself is read
    stated = _names_in(hypotheses)
    members = [name.rpartition("_") for name in _names_in(formula) - stated]
    numbered = {stem for stem, _, index in members if index.isdecimal() and f"{stem}_i" in stated}
    families = scope_of([statement]).families | numbered
    return Scope(families=families, integers=statement.free.intersection(COUNTERS))


def _names_in(formula: Formula) -> set[str]:
    return set(filter(None, map(simple_name, formula.tree.walk())))


def _check_clear(text: str, forks: Iterable[Fork], meanings: list[Term]) -> None:
    doubtful = [fork for fork in forks if not fork.is_clear]
    if doubtful and len(set(meanings)) > 1:
        first, second = list(dict.fromkeys(meanings))[:2]
        message = f"`{text[doubtful[0].start : doubtful[0].end]}` is ambiguous"
        raise ReadError(message, text, doubtful[0].start, doubtful[0].end, f"write `{first}` or `{second}`")
