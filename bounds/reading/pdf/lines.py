"""The printed lines of a page. Whatever is left over near a formula makes that formula unreadable."""

import itertools
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from pdfminer.utils import Rect

from bounds.reading.pdf.atoms import Atom, Kind, extent, leading, spoil
from bounds.reading.pdf.notation import QUAD, gap
from bounds.reading.pdf.page import Page
from bounds.reading.pdf.pieces import assembled
from bounds.reading.pdf.rows import SMALLER, rows_of
from bounds.reading.pdf.stacks import stacked
from bounds.reading.transcript import Origin


@dataclass(eq=False)
class Line:
    atoms: list[Atom]
    page: int
    page_height: float
    is_tangled: bool = False
    is_ruled: bool = False  # a vertical rule runs through it, as in a table
    opens_footnote: bool = False

    def __post_init__(self) -> None:
        lead = leading(self.atoms)
        self.size, self.axis = lead.size, lead.axis
        self.left, self.right = extent(self.atoms)
        self.bottom, self.top = min(a.bottom for a in self.atoms), max(a.top for a in self.atoms)

    @cached_property
    def text(self) -> str:
        return text_of(self.atoms)

    @cached_property
    def has_relation(self) -> bool:
        return any(atom.kind == Kind.RELATION for atom in self.atoms)

    @cached_property
    def widest_gap(self) -> float:
        """In em."""
        return max((gap(a, b) for a, b in pairwise(self.atoms)), default=0) / self.size

    @property
    def has_wide_gap(self) -> bool:
        return self.widest_gap > QUAD

    @property
    def origin(self) -> Origin:
        box = (self.left, self.page_height - self.top, self.right, self.page_height - self.bottom)
        left, top, right, bottom = (round(side, 1) for side in box)
        return Origin(self.page, (left, top, right, bottom), unconfirmed=True)


def text_of(atoms: list[Atom]) -> str:
    parts = [atom.text for atom in atoms[:1]]
    for before, atom in itertools.pairwise(atoms):
        parts += [" " * (gap(before, atom) > 0.125 * atom.size), atom.text]
    return "".join(parts)


def lines_of(page: Page) -> list[Line]:
    atoms = stacked(assembled(page.atoms, page.uprights))
    rules = [atom for atom in atoms if atom.kind == Kind.RULE]
    rows = rows_of([atom for atom in atoms if atom.kind != Kind.RULE])
    lines = _without_footnote_marks(
        [Line(_without_line_number(row), page.number, page.height) for row in rows]
    )
    for at, line in enumerate(lines):
        line.is_ruled = line.has_wide_gap and any(_parts_cells(upright, line) for upright in page.uprights)
        for rule in rules:
            _mind_rule(line, rule)
        for stroke in page.strokes:
            _mind_stroke(line, stroke)
        for other in lines[at + 1 :]:
            if _are_tangled(line, other):
                _spoil_every_side(line)
                _spoil_every_side(other)
    return lines


def _parts_cells(upright: Rect, line: Line) -> bool:
    """The side of a box around a formula is closer to it than the rule of a table is."""
    x, low, _, high = upright
    return low < line.axis < high and any(a.right + 4.5 < x < b.left - 4.5 for a, b in pairwise(line.atoms))


def _without_line_number(row: list[Atom]) -> list[Atom]:
    """Those in the margin of a listing or a draft are in smaller type."""
    count = next((at for at, atom in enumerate(row) if atom.kind != Kind.DIGIT or atom.scripts), 0)
    em = leading(row).size
    is_number = count and row[0].size < 0.85 * em and gap(row[count - 1], row[count]) > 0.4 * em
    return row[count:] if is_number else row


def _without_footnote_marks(lines: list[Line]) -> list[Line]:
    marks = [mark for mark, note in pairwise(lines) if _is_mark_of(mark, note)]
    for mark in marks:
        lines[lines.index(mark) + 1].opens_footnote = True
        script = f"^{{{mark.text}}}"
        marked = [
            (line, at)
            for line in lines
            for at, atom in enumerate(line.atoms)
            if atom.scripts.endswith(script)
        ]
        if not any(_is_prose(line.atoms[at]) for line, at in marked):
            for line, at in marked:
                if all(map(_is_prose, line.atoms[at + 1 : at + 2])):
                    spoil(line.atoms[at], "an exponent or the mark of a footnote")
    return [line for line in lines if line not in marks]


def _is_mark_of(mark: Line, note: Line) -> bool:
    is_raised = mark.size < SMALLER * note.size and 0 < mark.axis - note.axis < 0.6 * note.size
    is_before = -1 < note.left - mark.right < 0.6 * note.size and any(map(_is_prose, note.atoms))
    return is_raised and is_before and (mark.text.isdigit() or mark.text in "*∗†")


def _is_prose(atom: Atom) -> bool:
    return not atom.is_math and (
        atom.kind == Kind.PUNCTUATION or (atom.kind == Kind.WORD and len(atom.text) > 1)
    )


def _mind_rule(line: Line, rule: Atom) -> None:
    """A line through a formula strikes it out. A short one just above it may be an overline or a bar."""
    reach = 0.5 * line.size if rule.width < 10 * line.size and not line.is_ruled else -0.1 * line.size
    if line.bottom < rule.axis < line.top + reach:
        for atom in line.atoms:
            is_met = line.axis - 0.2 * line.size < rule.axis < atom.top + reach
            if is_met and rule.left < atom.centre < rule.right and _may_be_math(atom):
                spoil(atom, "a line that belongs to nothing")


def _mind_stroke(line: Line, stroke: Rect) -> None:
    """A small stroke over a formula cancels a part of it. A large one is a frame."""
    left, bottom, right, top = stroke
    is_frame = left < line.left and right > line.right and top > line.top + 2
    if bottom > line.top or top < line.bottom or is_frame:
        return
    for atom in line.atoms:
        is_met = left < atom.right and atom.left < right and bottom < atom.top and atom.bottom < top
        if is_met and _may_be_math(atom):
            spoil(atom, "something is drawn over it")


def _may_be_math(atom: Atom) -> bool:
    return atom.is_math or bool(atom.scripts) or not _is_prose(atom)


def _are_tangled(first: Line, second: Line) -> bool:
    """Whether two lines are too close to be two: one may be a part of the other that was not understood."""
    em = max(first.size, second.size)
    apart = max(first.bottom - second.top, second.bottom - first.top)
    aside = max(first.left - second.right, second.left - first.right)
    if apart > 0.4 * em or aside > max(0.5 * em, 0.7 * min(first.size, second.size)):
        return False
    small = min(first, second, key=lambda line: line.size)
    is_fragment = small.size < SMALLER * em and small.right - small.left < 8 * em
    is_fragment &= not all(
        _is_prose(line.atoms[0]) for line in (first, second)
    )  # a short line under a heading
    is_alongside = abs(first.axis - second.axis) < 0.85 * em
    return is_fragment or is_alongside or _reaches(first, second, em) or _reaches(second, first, em)


def _reaches(line: Line, other: Line, em: float) -> bool:
    """Whether something tall in one line stands beside an atom of the other."""
    return any(
        min(tall.right, atom.right) > max(tall.left, atom.left) - 0.5 * em
        and min(tall.top, atom.top) > max(tall.bottom, atom.bottom) + 0.3 * em
        for tall in line.atoms
        if tall.height > em
        for atom in other.atoms
    )


def _spoil_every_side(line: Line) -> None:
    """The last atom of each side is enough."""
    line.is_tangled = True
    for atom, after in zip(line.atoms, [*line.atoms[1:], None], strict=True):
        ends_side = after is None or after.kind == Kind.RELATION or _is_prose(after)
        if ends_side and _may_be_math(atom):
            spoil(atom, "its parts are in no row")
