"""What a macro is, and how it takes its arguments."""

from collections.abc import Sequence
from dataclasses import dataclass

from bounds.reading.sources.latex.stream import Stream
from bounds.reading.sources.latex.tokens import CHARACTER, COMMAND, Token

NO_VALUE, TRUE, FALSE = r"\NoValue", r"\BooleanTrue", r"\BooleanFalse"


@dataclass(frozen=True)
class Parameter:
    """By default a required argument. `\\def\\f(#1){…}` has one with a `closing` and no `opening`."""

    opening: str = ""  # if it is optional, or a flag such as a star
    closing: str = ""
    default: tuple[Token, ...] | None = None

    def take(self, stream: Stream, call: Token) -> Sequence[Token]:
        if not self.opening:
            return stream.until(self.closing) if self.closing else stream.argument()
        if not self.closing:
            return [call.turned(COMMAND, TRUE if stream.accept(self.opening) else FALSE)]
        given = stream.optional(self.opening, self.closing)
        if given is not None:
            return given
        if self.default is None:
            return [call.turned(COMMAND, NO_VALUE)]
        return [call.turned(token.kind, token.value) for token in self.default]


@dataclass(frozen=True)
class Macro:
    body: tuple[Token, ...]
    parameters: tuple[Parameter, ...] = ()
    prefix: tuple[str, ...] = ()  # what \def wants to see before the first argument

    def take_arguments(self, stream: Stream, call: Token) -> list[Sequence[Token]]:
        for value in self.prefix:
            stream.accept(value)
        return [parameter.take(stream, call) for parameter in self.parameters]

    def filled(self, arguments: Sequence[Sequence[Token]], call: Token, room: int) -> list[Token]:
        """The body at the place of its call. Arguments keep their own. It stops just past `room` tokens."""
        depth = call.depth + 1
        tokens: list[Token] = []
        after_hash = False
        for kind, value, *_ in self.body:
            if after_hash and value in "123456789" and int(value) <= len(arguments):
                argument = arguments[int(value) - 1]
                tokens += [t._replace(depth=depth) if t.kind == COMMAND else t for t in argument]
                if len(tokens) > room:
                    break
            elif after_hash or value != "#" or kind != CHARACTER:
                tokens.append(Token(kind, value, call.sheet, call.start, call.end, False, depth))
            after_hash = value == "#" and not after_hash
        return tokens
