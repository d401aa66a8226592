"""One grammar for plain text, LaTeX and Unicode. It reads the whole of a formula, or refuses.

text → lexer → brackets → syntax (Lark) → reader, once for each reading → terms
"""

from bounds.reading.errors import ReadError
from bounds.reading.formula.entry import read_claim, read_expression, read_expressions, read_given, read_side
from bounds.reading.formula.nodes import Note
from bounds.reading.formula.readings import Link, Reading

__all__ = [
    "Link", "Note", "ReadError", "Reading", "read_claim", "read_expression", "read_expressions", "read_given",
    "read_side",
]  # fmt: skip
