"""A Typst file. pandoc keeps no line numbers, so each row of a formula is given a mark that survives it."""

import itertools
import json
import re
from bisect import bisect_right
from dataclasses import replace

from bounds.reading.sources.blocks import Problem, Source, SourceError
from bounds.reading.sources.files import Library
from bounds.reading.sources.pandoc.tree import Node, parse, transcript_of
from bounds.reading.sources.text import Place, Run, Sheet, Text
from bounds.reading.transcript import Refusal, unreadable

MOST_UNKNOWN = 30  # names from packages
_COMMENT = r"(?<!:)//[^\n]*|/\*.*?\*/"
_STRING = r'"(?:\\.|[^"\\\n])*"'
_NOTABLE = re.compile(
    rf"\\.|(?P<ticks>`+).*?(?P=ticks)|//[ \t]*(?P<directive>bounds:[^\n]*)|{_COMMENT}"
    r'|#(?P<verb>import|include)[ \t]*"(?P<file>[^"\n]*)"(?:[ \t]*(?::[ \t]*\([^()]*\)|(?::|as\b)[^\n]*))?'
    r"|^[ \t]*(?P<look>#(?:set|show)\b)|^(?P<heading>=+ [^\n$<]*)"
    rf"|(?P<formula>\$(?:\\.|{_STRING}|{_COMMENT}|[^$\\])*+\$)",
    re.DOTALL | re.MULTILINE,
)
_ROW = re.compile(r"\A\$\s*|\\[ \t]*\n\s*|\n[ \t]*(?=[&=<>])")
# pandoc takes the colon of `P(exists k : A_k)` for that of a named argument.
_SPACED_COLON = re.compile(rf"({_STRING})|(?<=\s):(?=\s)")
# It also takes the full stop of `exp(x). quad` for the access to a field.
_FULL_STOP = re.compile(rf"({_STRING})|(?<=\))\.(?=\s)")
_BRACKETS = re.compile(rf"\\.|{_STRING}|{_COMMENT}|\$[^$]*\$|[][(){{}}\n]", re.DOTALL)
_MARK = re.compile(r"(?:\\ )?(?:\\text\{ ?@@(\d+)@ ?\}|@@(\d+)@)(?:\\ )?")
_UNKNOWN = re.compile(r"(?:\\text\{ ?)@@([A-Za-z][\w-]*)@ ?\}|@@([A-Za-z][\w-]*)@")
_STATEMENTS = ("theorem", "lemma", "proposition", "corollary", "example", "remark", "proof")


class TypstFile:
    def __init__(self, sheet: Sheet, library: Library) -> None:
        self._library = library
        self._lines: list[tuple[Sheet, int, int]] = []  # that the marks stand for, from start to end
        self._problems: list[Problem] = []
        self._mark(sheet, 0)
        marked = transcript_of(self._parsed(self._prepared(sheet))).markdown
        self._offsets, self._marks = [0], [0]  # where each mark was in the Markdown, and its number
        self.markdown, done = "", 0
        marked = _with_unknown_names(marked)
        for match in _MARK.finditer(marked):
            self.markdown, done = self.markdown + marked[done : match.start()], match.end()
            line_start = self.markdown.rfind("\n") + 1
            is_first_of_line = len(self._offsets) == 1 or self._offsets[-1] < line_start
            self._offsets.append(line_start if is_first_of_line else len(self.markdown))
            self._marks.append(min(int(match[1] or match[2]), len(self._lines) - 1))
        self.markdown += marked[done:]

    def placed(self, source: Source) -> Source:
        """What was read from the Markdown, with its places in the Typst files."""
        blocks = tuple(replace(block, text=self._text(block.text)) for block in source.blocks)
        problems = [replace(problem, place=self._place(problem.place)) for problem in source.problems]
        included = tuple(self._library.included)
        return replace(source, blocks=blocks, problems=(*self._problems, *problems), included=included)

    def _line_at(self, offset: int) -> tuple[Sheet, int, int]:
        return self._lines[self._marks[bisect_right(self._offsets, offset) - 1]]

    def _place(self, place: Place) -> Place:
        sheet, start, end = self._line_at(sum(len(place.sheet.line(n)) + 1 for n in range(1, place.line)))
        return sheet.place(start, end)

    def _text(self, text: Text) -> Text:
        runs = []
        for run in text.runs:
            inside = self._offsets[
                bisect_right(self._offsets, run.start) : bisect_right(self._offsets, run.end - 1)
            ]
            cuts = [0, *[offset - run.start for offset in inside if run.copied], len(run.value)]
            for low, high in itertools.pairwise(cuts):
                runs.append(Run(run.value[low:high], *self._line_at(run.start + low), copied=False))
        return Text(runs)

    def _mark(self, sheet: Sheet, offset: int, limit: int | None = None) -> str:
        end = sheet.content.find("\n", offset) % (len(sheet.content) + 1)
        self._lines.append((sheet, offset, min(end, limit or end)))
        return f"@@{len(self._lines) - 1}@"

    def _prepared(self, sheet: Sheet) -> str:
        """With marks, with the files that it includes, and without the rules that only set the look."""
        parts, done, content = [], 0, sheet.content
        while match := _NOTABLE.search(content, done):
            parts.append(content[done : match.start()])
            done = match.end()
            if match["look"]:
                done = _end_of_statement(content, done)
            elif match["directive"]:
                parts.append(f"#raw({json.dumps(match['directive'].replace('--', ''), ensure_ascii=False)})")
            elif match["verb"]:
                parts.append(self._included(sheet, match))
            elif match["heading"]:
                parts.append(f'{match[0].rstrip()}#"{self._mark(sheet, match.start())}" ')
            elif match["formula"] and not _defines_notation(content, match.start()):
                parts.append(self._marked_formula(sheet, match))
            else:
                parts.append(match[0])
        return "".join([*parts, content[done:]])

    def _marked_formula(self, sheet: Sheet, formula: re.Match[str]) -> str:
        if not formula[0].strip("$ \n"):
            return formula[0]
        marked = _ROW.sub(
            lambda row: f'{row[0]}"{self._mark(sheet, formula.start() + row.end(), formula.end())}" ',
            formula[0],
        )
        marked = _FULL_STOP.sub(lambda found: found[1] or r"\.", marked)
        return _SPACED_COLON.sub(lambda found: found[1] or "colon", marked)

    def _included(self, sheet: Sheet, match: re.Match[str]) -> str:
        """An import brings its definitions. Nothing is downloaded, so a package brings none."""
        if match["file"].startswith("@"):
            return ""
        place = sheet.place(*match.span())
        try:
            other = self._library.fetch(match["file"].lstrip("/"), [""], sheet)
        except SourceError as error:
            self._problems.append(Problem(str(error), place, loses_text=match["verb"] == "include"))
            return ""
        if other.is_borrowed and match["verb"] == "include":
            message = f"{match['file']} was not read: it lies outside the document's folder"
            self._problems.append(Problem(message, place, loses_text=True))
            return ""
        self._library.open.append(other.file)
        content = self._prepared(other)
        self._library.open.pop()
        return content if match["verb"] == "include" else _definitions(content, other.is_borrowed)

    def _parsed(self, content: str) -> list[Node]:
        stand_ins: dict[str, str] = {}
        while True:
            try:
                return parse("".join([*stand_ins.values(), content]).encode(), "typst")
            except Refusal as refusal:
                unknown = re.search(r'Identifier "([\w-]+)" not found', str(refusal))
                if not unknown or unknown[1] in stand_ins or len(stand_ins) >= MOST_UNKNOWN:
                    raise Refusal(f"{refusal}. Its PDF can be read instead") from None
                stand_ins[unknown[1]] = _stand_in(unknown[1], content)


def _end_of_statement(content: str, start: int) -> int:
    depth = 0
    for match in _BRACKETS.finditer(content, start):
        depth += (match[0] in ("(", "[", "{")) - (match[0] in (")", "]", "}"))
        if depth < 0 or (depth == 0 and match[0] == "\n"):
            return match.start()
    return len(content)


def _defines_notation(content: str, formula: int) -> bool:
    line = content[content.rfind("\n", 0, formula) + 1 : formula]
    return bool(re.fullmatch(r"\s*#?let [^=\[]*=\s*", line))


def _definitions(content: str, is_borrowed: bool) -> str:
    """A borrowed one that holds a marked formula may be a model solution, and not notation."""
    starts = [match.start() for match in re.finditer(r"^#let\b", content, re.MULTILINE)]
    statements = [content[start : _end_of_statement(content, start)] for start in starts]
    return "\n".join(
        text for text in statements if not (is_borrowed and re.search(r"@@\d|\$.*[<=>].*\$", text))
    )


def _stand_in(name: str, content: str) -> str:
    """For a name from a package: it shows its content, after a mark that makes a formula unreadable."""
    if not re.search(rf"\b{name}[(\[]", content):
        return f'#let {name} = "@@{name}@"\n'
    shown = "#for part in all.pos() { if type(part) == content [ #part ] }"
    return f'#let {name}(..all) = [#"@@{name}@"{shown}]\n'


def _with_unknown_names(markdown: str) -> str:
    def in_formula(match: re.Match[str]) -> str:
        return _UNKNOWN.sub(lambda name: unreadable(f"{name[1] or name[2]} is not defined"), match[0])

    markdown = re.sub(r"\$\$.*?\$\$|(?<!\\)\$.*?\$", in_formula, markdown, flags=re.DOTALL)
    return _UNKNOWN.sub(lambda name: f"{name[2].title()}. " if name[2] in _STATEMENTS else "", markdown)
