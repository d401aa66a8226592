"""The error for text that cannot be read."""

from typing import Any

_EXCERPT = 72


class ReadError(ValueError):
    """A formula that was not understood: `text[start:end]` is the place and `message` the cause."""

    def __init__(
        self, message: str, text: str = "", start: int = 0, end: int = 0, suggestion: str | None = None
    ) -> None:
        super().__init__(message)
        self.message = message
        self.text = text
        self.start = start
        self.end = max(start, end)
        self.suggestion = suggestion

    def __reduce__(self) -> tuple[Any, ...]:
        return ReadError, (self.message, self.text, self.start, self.end, self.suggestion)

    @property
    def reason(self) -> str:
        """The cause and the suggestion, on one line."""
        return f"{self.message}; {self.suggestion}" if self.suggestion else self.message

    @property
    def pointer(self) -> str:
        """Two lines: the text around the place, and carets under it."""
        first = max(0, min(self.start - _EXCERPT // 2, len(self.text) - _EXCERPT))
        last = first + _EXCERPT
        before = "…" * (first > 0)
        excerpt = "".join(c if c.isprintable() else " " for c in self.text[first:last])
        carets = "^" * max(1, min(self.end, last) - self.start)
        indent = " " * (len(before) + self.start - first)
        return f"{before}{excerpt}{'…' * (last < len(self.text))}\n{indent}{carets}"

    def __str__(self) -> str:
        return f"{self.reason}\n{self.pointer}" if self.text.strip() else self.reason
