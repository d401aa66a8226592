"""The Markdown cells of a Jupyter notebook. Code and its output are never read."""

import warnings

import nbformat

from bounds.reading.sources import limits
from bounds.reading.sources.blocks import SourceError
from bounds.reading.sources.files import tidy, too_large
from bounds.reading.sources.text import Sheet


def markdown_cells(content: str, name: str) -> list[Sheet]:
    try:
        with warnings.catch_warnings(action="ignore"):
            # Unlike nbformat.reads, this does not validate: a flaw in an output should not matter.
            cells = nbformat.convert(nbformat.reader.reads(content), 4).cells
        sheets = [
            Sheet(name, tidy(cell.source), number)
            for number, cell in enumerate(cells, 1)
            if cell.cell_type == "markdown"
        ]
    except Exception as error:  # nbformat raises whatever a malformed file leads it to
        cause = str(error.__cause__ or error).partition("\n")[0][:120]
        raise SourceError(f"{name}: not a valid notebook ({cause}). Save it again from Jupyter") from None
    if sum(len(sheet.content) for sheet in sheets) > limits.FILE_BYTES:
        raise too_large(name, limits.FILE_BYTES)
    return sheets
