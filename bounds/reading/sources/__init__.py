"""From a file as its author saved it to blocks of prose and mathematics."""

from bounds.reading.sources.blocks import Block, Kind, Problem, Source, SourceError
from bounds.reading.sources.text import Place, Sheet, Text

__all__ = ["Block", "Kind", "Place", "Problem", "Sheet", "Source", "SourceError", "Text"]
