"""bounds.toml: a course's settings, and its problem sheet."""

import difflib
import math
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from bounds.reading.elaboration.starts import from_empty_sums
from bounds.reading.errors import ReadError
from bounds.reading.formula import read_given, read_only_claim
from bounds.reading.sources.files import load, tidy
from symbolic.evidence import InputError
from symbolic.terms import Claim, Term

FILE_NAME = "bounds.toml"
FORMAT = 1
_CONTEXT_KEYS = ("given", "conventions", "lemmas")
_TOML_HINTS = {
    "Unescaped": r". Put LaTeX between single quotes: '\delta > 0'",
    "Invalid value": ". Text needs quotes, and true and false are in lower case",
}


@dataclass(frozen=True)
class Exercise:
    """One problem of the sheet: what a student may assume and cite, and what is to be shown."""

    name: str
    given: tuple[Term, ...] = ()
    goal: Claim | None = None
    conventions: tuple[Term, ...] = ()
    lemmas: tuple[Claim, ...] = ()
    headings: tuple[str, ...] = ()  # other titles that its section may have


@dataclass(frozen=True)
class Project:
    path: Path | None = None
    timeout: float | None = None
    seed: int | None = None
    macros: tuple[Path, ...] = ()
    common: Exercise = field(default=Exercise(""))  # holds in every problem, and outside them
    exercises: tuple[Exercise, ...] = ()
    solution: Path | None = None  # the model solution, which is never graded as a student's


class Table:
    """A table of a TOML file, whose errors name the file and the key."""

    def __init__(self, values: object, where: str, known: tuple[str, ...] | None = None) -> None:
        self.where = where
        if not isinstance(values, dict):
            raise InputError(f"{where.rstrip('.:')} must be a table")
        self.values: Mapping[str, Any] = values
        for key in values:
            if known is not None and key not in known:
                close = difflib.get_close_matches(key, known, 1)
                hint = f"Did you mean {close[0]}?" if close else f"The keys are {', '.join(known)}"
                raise self.error(key, f"is not known. {hint}")

    @classmethod
    def load(cls, path: Path, known: tuple[str, ...]) -> "Table":
        try:
            values = tomllib.loads(tidy(load(path, str(path))))
        except tomllib.TOMLDecodeError as error:
            hint = "".join(hint for cause, hint in _TOML_HINTS.items() if cause in str(error))
            raise InputError(f"{path}: {error}{hint}") from None
        if (version := values.get("format", FORMAT)) != FORMAT:
            is_later = isinstance(version, int) and version > FORMAT
            advice = "needs a later release of boundcheck" if is_later else f"should be format = {FORMAT}"
            raise InputError(f"{path}: format = {version!r} {advice}")
        return cls(values, f"{path}: ", ("format", *known))

    def error(self, key: str, message: str) -> InputError:
        return InputError(f"{self.where}{key} {message}")

    def table(self, key: str, known: tuple[str, ...] | None = None) -> "Table":
        return Table(self.values.get(key, {}), f"{self.where}{key}.", known)

    def several(self, key: str) -> list[Any]:
        value = self.values.get(key, [])
        return value if isinstance(value, list) else [value]

    def texts(self, key: str) -> list[str]:
        texts = self.several(key)
        if not all(isinstance(text, str) for text in texts):
            raise self.error(key, "must be text in quotes, or a list of such")
        # Between double quotes TOML turns \frac into a form feed and "rac".
        if any(control in text for text in texts for control in "\b\f\t\r"):
            raise self.error(key, r"has a backslash between double quotes. Use single ones: '\frac12'")
        return texts

    def text(self, key: str) -> str:
        return ", ".join(text.strip() for text in self.texts(key) if text.strip())


def find_project(start: Path) -> Path | None:
    """The bounds.toml in a folder, or the nearest one above it."""
    folder = start.resolve()
    return next((up / FILE_NAME for up in (folder, *folder.parents) if (up / FILE_NAME).is_file()), None)


def load_project(path: Path | None, *, given: str = "", goal: str = "") -> Project:
    """`given` adds to every problem. A `goal` makes the whole document one problem."""
    top = Table({}, "")
    if path:
        top = Table.load(path, ("timeout", "seed", "macros", "solution", *_CONTEXT_KEYS, "problems"))
    common = read_exercise("", top, Exercise("", read_given(given, about=goal)))
    problems = top.table("problems")
    keys = (*_CONTEXT_KEYS, "goal", "headings")
    exercises = tuple(read_exercise(name, problems.table(name, keys), common) for name in problems.values)
    if goal.strip():
        common, exercises = replace(common, goal=read_only_claim(goal, common.given).claim), ()
    timeout, seed = top.values.get("timeout"), top.values.get("seed")
    if timeout is not None and not (type(timeout) in (int, float) and 0 < timeout < math.inf):
        raise top.error("timeout", "must be a positive number of seconds")
    if seed is not None and not (type(seed) is int and seed >= 0):
        raise top.error("seed", "must be an integer, at least 0")
    macros = tuple((path.parent if path else Path()) / name for name in top.texts("macros"))
    if missing := [str(file) for file in macros if not file.is_file()]:
        raise top.error("macros", f"names {missing[0]}, which is no file")
    solution = path.parent / top.text("solution") if path and top.text("solution") else None
    return Project(path, timeout and float(timeout), seed, macros, common, exercises, solution)


def read_exercise(name: str, table: Table, common: Exercise) -> Exercise:
    key, goal = "given", table.text("goal")
    try:
        given = from_empty_sums([*common.given, *read_given(table.text(key), common.given, about=goal)])
        key = "conventions"
        conventions = (*common.conventions, *read_given(table.text(key), given))
        key = "lemmas"
        lemmas = (*common.lemmas, *[_lemma(entry, table) for entry in table.several(key)])
        key = "goal"
        claim = read_only_claim(goal, given).claim if goal else None
    except ReadError as error:
        message = f"{table.where}{key}: {error.message}"
        raise ReadError(message, error.text, error.start, error.end, error.suggestion) from None
    return Exercise(name, given, claim, conventions, lemmas, tuple(table.texts("headings")))


def _lemma(entry: object, table: Table) -> Claim:
    lemma = Table(
        {"claim": entry} if isinstance(entry, str) else entry, f"{table.where}lemmas.", ("claim", "given")
    )
    text = lemma.text("claim")
    return read_only_claim(text, read_given(lemma.text("given"), about=text)).claim
