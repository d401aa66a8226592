"""Markdown and its dialects, and plain text, which may hold the same formulas between dollars."""

import html
import re
from collections.abc import Iterator
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.token import Token

from bounds.reading.sources import limits
from bounds.reading.sources.blocks import Kind, SourceError
from bounds.reading.sources.builder import Builder
from bounds.reading.sources.files import tidy
from bounds.reading.sources.latex.expander import Expander
from bounds.reading.sources.latex.formulas import expand_formula
from bounds.reading.sources.latex.vocabulary import STATEMENTS
from bounds.reading.sources.masking import MASK, MASK_START, Atom, Sort, mask
from bounds.reading.sources.plain import RELATION
from bounds.reading.sources.text import Run, Sheet, Text

FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+)[ \t]*\n(?=[\w#\"'-]+.*[:=])(?P<body>.*?\n)(?:\1|\.\.\.)[ \t]*$", re.S | re.M
)
_MASKED = re.compile(f"{MASK_START}{MASK}*")
_TAGS = (
    "a|b|i|u|p|s|em|strong|span|div|br|hr|img|font|center|details|summary|blockquote|code|small|big|mark|"
    "ul|ol|li|table|thead|tbody|tr|td|th|h[1-6]|figure|figcaption|section|html|body|head|article|sub|sup"
)
_TAG = re.compile(rf"</?(?:{_TAGS})(?:\s+[\w-]+\s*=\s*(?:\"[^\"<]*\"|'[^'<]*'|[\w#%]+)|\s+open)*\s*/?>", re.I)
_ENTITY = re.compile(r"&(?:[A-Za-z]{2,8}|#\d{1,6}|#x[0-9A-Fa-f]{1,5});")
_MARKUP = re.compile(
    r"!\[[^\[\]\n]*\]\([^()\n]*\)|\[(?=[^\[\]\n]*\]\((?:http|#|[\w./-]+[./]))|\]\((?:http|#|[\w./-]+[./])[^()\n]*\)"
    r"|\{[#.][\w-][^{}\n]*\}|\{\{[<%][^{}]*[>%]\}\}|\{%[^{}]*%\}|\{:[^{}]*\}|`+|\\(?=[*_\[\]#$<>`|\n])"
)
_EMPHASIS = re.compile(
    r"(?<![^\s(\[>\"“])(\*{1,3}|_{1,3})(?=[^\s*_])(.{1,500}?)(?<=[^\s*_])\1(?![\w*(])", re.S
)
_STRUCK = re.compile(r"~~[^~\n]+~~")
# What authors type so that a Markdown engine passes a formula on unharmed.
_ESCAPES = re.compile(r"\\[_*<>]|\\{3,4}(?=\s)")
_DOUBLED = re.compile(r"\\\\(?=[{}|,;!A-Za-z])")
_DOUBLED_NAME = re.compile(r"\\\\(?=(?:frac|sqrt|[lg]eq?|left|right|sum|exp|log|ln|cdot|delta|epsilon)\b)")
_CODE = re.compile(
    r"^\s*(?:import|from \w+ import|def|class|return|print|while|for\b.*[:{]$|if\b.*[:{]$|end|>>>|\$ |function)"
    r"|\b(?:np|plt|math|self|torch)\.\w|[-+*]=|←|<-|;$|^\s*(\w+(?:\[\w+\])?)\s*=\s*\1\s*[-+*/]|[│┌└├╔║]|\w=['\"]",
    re.MULTILINE,
)
_RULE = re.compile(r"[─━—-]{3,}")


@cache
def _parser() -> MarkdownIt:
    options = {"maxNesting": 4 * limits.NESTING, "html": False}
    return MarkdownIt("commonmark", options).disable(["inline", "text_join"])


class MarkdownReader:
    def __init__(self, sheet: Sheet, expander: Expander, builder: Builder) -> None:
        self.sheet, self.expander, self.builder = sheet, expander, builder
        front = FRONT_MATTER.match(sheet.content)
        self.front_matter = front["body"] if front else ""
        self.masked, self.atoms = mask(sheet.content, front.end() if front else 0)
        self._line_starts = [
            0,
            *[match.end() for match in re.finditer("\n", self.masked)],
            len(self.masked) + 1,
        ]
        self._divisions: list[bool] = []  # whether each open one has a BEGIN block
        self._inline_doubles = self._uses_double_dollars_inline()
        if front:
            expander.learn(Text.copy(sheet, *front.span("body")))

    def read(self) -> None:
        tokens = _parser().parse(self.masked)
        start = 0
        for index, token in enumerate(tokens):
            start = self._line_starts[token.map[0]] if token.map else start
            where = Text.copy(self.sheet, start, start)
            if token.type in ("bullet_list_open", "ordered_list_open", "blockquote_open"):
                self.builder.begin("quote" if token.type == "blockquote_open" else "list", where)
                self._divisions.append(True)
            elif token.type in ("bullet_list_close", "ordered_list_close", "blockquote_close"):
                self._close(where)
            elif token.type == "list_item_open":
                label = f"{token.info}." if token.info else ""
                self.builder.item(Text.standing_for(label, self.sheet, start, start + 1))
            elif token.type == "inline" and tokens[index - 1].type == "heading_open":
                self._heading(self._content(token), tokens[index - 1])
            elif token.type == "code_block" and MASK_START not in token.content:
                self._unformatted(self._content(token))
            elif token.type in ("inline", "code_block", "fence"):
                self._paragraph(self._content(token))

    def read_plain(self) -> None:
        for match in re.finditer(
            r"(?:[^\n]*\S[^\n]*(?:\n|\Z))+", re.sub(r"(?m)^[ \t]+$", _newlines, self.masked)
        ):
            self._flow(self._slice(*match.span()).rstrip())
            self.builder.add(Kind.BREAK, Text.copy(self.sheet, match.end(), match.end()))

    def _slice(self, start: int, end: int) -> Text:
        return Text([Run(self.masked[start:end], self.sheet, start, end, True)])

    def _content(self, token: Token) -> Text:
        """A block's lines, without the marks of the lists and quotations around it."""
        first = token.map[0] if token.map else 0
        lines = []
        for number, line in enumerate(token.content.rstrip("\n").split("\n"), first):
            low, high = self._line_starts[number], self._line_starts[number + 1] - 1
            start = max(low, self.masked.rfind(line.strip(), low, high))
            indent = min(len(line) - len(line.lstrip()), start - low)
            lines.append(self._slice(start - indent, start + len(line.strip())))
        return Text.join(lines, "\n")

    def _heading(self, text: Text, opening: Token) -> None:
        # A line of dashes under a formula is meant as a rule.
        if opening.markup in "-=" and (MASK_START in text.value or RELATION.search(text.value)):
            self._paragraph(text)
            return
        title = _without_markup(text)
        parts = [part if isinstance(part, Text) else self._inside(part) for part in self._parts(title)]
        self.builder.add(Kind.HEADING, Text.join(parts).strip(), level=int(opening.tag[1]))

    def _paragraph(self, text: Text) -> None:
        if heading := re.match(r"\s*<h([1-6])\b[^<>]*>(.*?)</h\1>", text.value, re.S):
            title = _without_markup(text[heading.start(2) : heading.end(2)])
            self.builder.add(
                Kind.HEADING, title.substitute(_MASKED, lambda _: "").strip(), level=int(heading[1])
            )
            text = text[heading.end() :]
        is_table = bool(re.search(r"^[ |:]*-[ :-]*\|[ |:-]*$", text.value, re.MULTILINE))
        if is_table:
            self.builder.begin("table", text[:0])
            text = text.substitute(re.compile(r"^[ |:-]+$|\|", re.MULTILINE), lambda _: "; ")
        self._flow(_without_markup(text))
        if is_table:
            self.builder.end(text[len(text) :])
        self.builder.add(Kind.BREAK, text[len(text) :])

    def _parts(self, text: Text) -> Iterator[Text | Atom]:
        done = 0
        for match in _MASKED.finditer(text.value):
            yield text[done : match.start()]
            yield self.atoms[text[match.start() : match.end()].runs[0].start]
            done = match.end()
        yield text[done:]

    def _flow(self, text: Text) -> None:
        for part in self._parts(text):
            if isinstance(part, Text):
                self.builder.prose(part)
            else:
                self._atom(part)

    def _line_before(self, atom: Atom) -> str:
        return self.masked[max(0, atom.start - 200) : atom.start].rpartition("\n")[2]

    def _line_after(self, atom: Atom) -> str:
        return self.masked[atom.end : atom.end + 200].partition("\n")[0]

    def _uses_double_dollars_inline(self) -> bool:
        """Jekyll sites write every formula between double dollars, also inside a sentence."""
        atoms = self.atoms.values()
        in_sentences = sum(
            a.sort == Sort.DISPLAY and bool(re.match(r",? [a-z]", self._line_after(a))) for a in atoms
        )
        return in_sentences > max(1, sum(atom.sort == Sort.INLINE for atom in atoms))

    def _inside(self, atom: Atom) -> Text:
        text = Text.copy(self.sheet, *atom.inside)
        quotes = re.match(r"[ \t>]*", self._line_before(atom))
        if quotes and ">" in quotes[0]:
            marks = re.compile(rf"(?<=\n)(?:[ \t]*>){{1,{quotes[0].count('>')}}}|^(?:[ \t]*>)+(?=\s)")
            text = text.substitute(marks, lambda _: "")
        return text

    def _atom(self, atom: Atom) -> None:
        text, builder = self._inside(atom), self.builder
        if atom.sort in (Sort.INLINE, Sort.DISPLAY):
            self._formula(atom, text)
        elif atom.sort == Sort.UNCLOSED:
            builder.broken(Text.copy(self.sheet, atom.start, atom.inside[1]), atom.tag)
        elif atom.sort == Sort.DEFINITION:
            self.expander.learn(text)
        elif atom.sort == Sort.COMMENT and (directive := re.match(r"\s*bounds:", text.value)):
            builder.directive(text[directive.end() :])
        elif atom.sort == Sort.DIVISION:
            self._division(text.strip())
        elif atom.sort == Sort.INCLUDE:
            self._include(text)
        elif atom.sort == Sort.FENCE:
            self._fence(text, atom.tag.strip("{}= ").lower())

    def _formula(self, atom: Atom, text: Text) -> None:
        text = text.substitute(_ENTITY, lambda match: html.unescape(match[0]).replace("\xa0", " "))
        text = text.substitute(_ESCAPES, lambda match: match[0][1:] if len(match[0]) == 2 else "\\\\")
        if (r"\\}" in text.value and r"\\{" in text.value) or not re.search(r"(?<!\\)\\[A-Za-z]|&", text.value):
            text = text.substitute(_DOUBLED if r"\\}" in text.value else _DOUBLED_NAME, lambda _: "\\")
        kind = Kind.INLINE if atom.sort == Sort.INLINE else Kind.DISPLAY
        if self._inline_doubles and re.search(r"[^\W\d]", self._line_before(atom) + self._line_after(atom)):
            kind = Kind.INLINE
        expand_formula(self.expander, self.builder, kind, text)

    def _fence(self, text: Text, language: str) -> None:
        if language in ("math", "katex") or (language in ("latex", "tex") and "$" not in text.value):
            text = text.substitute(re.compile(r"^:\w+:.*|(?<!\\)\\[\[\]]", re.MULTILINE), lambda _: "")
            expand_formula(self.expander, self.builder, Kind.DISPLAY, text)
        elif language in ("", "text", "txt", "plain", "plaintext", "none"):
            self._unformatted(text.substitute(_ENTITY, lambda match: html.unescape(match[0])))

    def _unformatted(self, text: Text) -> None:
        """A fence with no language may hold a derivation, a program or its output."""
        if _CODE.search(text.value) or not RELATION.search(text.value):
            return
        for match in re.finditer(r"(?:[^\n]+\n?)+", text.value):
            part = text[match.start() : match.end()].rstrip()
            if any(_RULE.search(line) and RELATION.search(line) for line in part.value.split("\n")):
                self.builder.broken(
                    part, "a fraction drawn over several lines is not read. Write it as (a)/(b)"
                )
            else:
                self.builder.add(Kind.PROSE, part, "plain")

    def _division(self, text: Text) -> None:
        if not text.value:
            self._close(text)
            return
        names = (STATEMENTS.get(word) for word in re.findall("[a-z]+", text.value.lower())[:2])
        name = next((name for name in names if name and "callout" not in text.value), None)
        self._divisions.append(name is not None)
        if name:
            self.builder.begin(name, text[:0])

    def _close(self, where: Text) -> None:
        if self._divisions and self._divisions.pop() and self.builder.open:
            self.builder.end(where)

    def _include(self, name: Text) -> None:
        library = self.expander.library
        try:
            sheet = library.fetch(name.value.strip("\"'"), [""], self.sheet)
        except SourceError as error:
            self.builder.report(str(error), name, loses_text=True)
            return
        library.open.append(sheet.file)
        MarkdownReader(sheet, self.expander, self.builder).read()
        library.open.pop()


def _newlines(match: re.Match[str]) -> str:
    return "\n" * len(match[0])


def _tag(match: re.Match[str]) -> str:
    name = match[0].lower()
    marks = {"<sub>": "_(", "<sup>": "^(", "</sub>": ")", "</sup>": ")"}
    return marks.get(name, "\n" if re.match(r"<(?:br|p|li|tr|div)\b", name) else "")


def _without_markup(text: Text) -> Text:
    text = text.substitute(_STRUCK, lambda _: "").substitute(_TAG, _tag).substitute(_MARKUP, lambda _: "")
    parts, done = [], 0
    for match in _EMPHASIS.finditer(text.value):
        parts += [text[done : match.start()], text[match.start(2) : match.end(2)]]
        done = match.end()
    text = Text.join([*parts, text[done:]])
    return text.substitute(_ENTITY, lambda match: tidy(html.unescape(match[0])))
