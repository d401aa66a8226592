"""From a file as its author saved it to blocks of prose and mathematics."""

from bounds.reading.sources.blocks import Block, Kind, Problem, Source, SourceError
from bounds.reading.sources.reader import SUFFIXES, find_documents, read_source, read_text
from bounds.reading.sources.text import Place, Sheet, Text

__all__ = [
    "SUFFIXES", "Block", "Kind", "Place", "Problem", "Sheet", "Source", "SourceError", "Text",
    "find_documents", "read_source", "read_text",
]  # fmt: skip
