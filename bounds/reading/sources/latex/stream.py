"""A stack of tokens, and TeX's ways of taking an argument from it."""

from collections.abc import Sequence

from bounds.reading.sources import limits
from bounds.reading.sources.latex.tokens import (
    CHARACTER,
    END_OF_FILE,
    PARAGRAPH,
    SPACE,
    WORD,
    Token,
)


class Fault(Exception):
    """A command that cannot be carried out. The message says why."""


class Exhausted(Exception):
    """The document has used all the work that its length allows."""


class Stream:
    def __init__(self) -> None:
        self.stack: list[Token] = []  # the next token is the last
        self.last: Token | None = None  # the latest one taken
        self._allowance = limits.DOCUMENT_TOKENS
        self._has_open_brace = False

    def feed(self, tokens: Sequence[Token]) -> None:
        """Typed tokens earn work, and all others spend it. That keeps reading linear."""
        self._allowance += limits.TOKENS_PER_TOKEN * len(tokens)
        self.stack.extend(reversed(tokens))

    def push(self, tokens: Sequence[Token]) -> None:
        self._allowance -= len(tokens)
        if self._allowance < 0:
            raise Exhausted
        self.stack.extend(reversed(tokens))

    def peek(self) -> str:
        return self.stack[-1].value if self.stack else ""

    def skip_spaces(self) -> list[Token]:
        spaces = []
        while self.stack and self.stack[-1].kind == SPACE:
            spaces.append(self.stack.pop())
        return spaces

    def sees(self, value: str) -> bool:
        """Is this next, after any spaces? The spaces stay if it is not."""
        spaces = self.skip_spaces()
        if self.peek() != value:
            self.push(spaces)
            return False
        return True

    def accept(self, value: str) -> bool:
        if seen := self.sees(value):
            self.last = self.stack.pop()
        return seen

    def single(self) -> Token:
        """One token as TeX counts them: of a word, its first letter."""
        if not self.stack or self.stack[-1].kind == END_OF_FILE:
            raise Fault("lacks an argument")
        token = self.stack.pop()
        if token.kind == WORD and len(token.value) > 1:
            shift = int(token.copied)
            self.push([token._replace(value=token.value[1:], start=token.start + shift)])
            token = token._replace(value=token.value[0], end=token.start + 1 if shift else token.end)
        self.last = token
        return token

    def argument(self) -> list[Token]:
        self.skip_spaces()
        if self.peek() in ("}", "$") or (self.stack and self.stack[-1].kind == PARAGRAPH):
            raise Fault("lacks an argument")
        token = self.single()
        return self.until("}", token) if token.value == "{" else [token]

    def optional(self, opening: str = "[", closing: str = "]") -> list[Token] | None:
        return self.until(closing, self.single()) if self.sees(opening) else None

    def until(self, closing: str, opening: Token | None = None) -> list[Token]:
        """The tokens before `closing`, outside braces. If it never comes, they are put back."""
        taken: list[Token] = []
        depth, stack = 0, self.stack
        # Once a brace has run to the end of the file, later ones get only their paragraph.
        stops = (END_OF_FILE, PARAGRAPH) if closing != "}" or self._has_open_brace else (END_OF_FILE,)
        while stack and depth >= 0 and stack[-1].kind not in stops:
            token = stack.pop()
            if depth == 0 and token.value == closing:
                self.last = token
                return taken
            if token.kind == CHARACTER:
                depth += (token.value == "{") - (token.value == "}")
            taken.append(token)
        self._has_open_brace |= closing == "}"
        self.push([opening, *taken] if opening else taken)
        raise Fault(f"has an argument that is never closed by {closing}")
