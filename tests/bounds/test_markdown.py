import html
import re

import pytest
from markdown_it import MarkdownIt

from bounds.rendering import markdown as md
from bounds.rendering.text import line_ranges, pointing
from bounds.results import Document, Place, Problem, Step
from symbolic.evidence import Finding, Verdict

GITHUB = MarkdownIt("commonmark").enable(["table", "strikethrough"])
AWKWARD = [
    "<img src=x> &amp; <!-- open",
    "[a](b) ![c](d) *e* _f_ ~~g~~",
    "a | b \\| c \\",
    "``` `x` $y$",
    "# heading",
    "- item",
    "12. item",
]


def tags(markdown):
    return set(re.findall(r"<(\w+)", GITHUB.render(markdown))) - {"span"}


def shown(markdown):
    return html.unescape(re.sub(r"<[^>]*>", "", GITHUB.render(markdown))).strip()


@pytest.mark.parametrize("text", AWKWARD)
@pytest.mark.parametrize("write", [md.escape, md.code])
def test_text_stays_text_in_a_paragraph_and_in_a_table(text, write):
    assert shown(write(text)) == text
    assert tags(write(text)) <= {"p", "code"}
    assert shown(md.table(["a", "b"], [[write(text), "end"]])).splitlines()[-2:] == [text, "end"]


@pytest.mark.parametrize("text", AWKWARD)
def test_a_report_has_the_same_structure_whatever_was_typed(text):
    def report(words):
        place = Place(words, excerpt=words)
        step = Step(finding=Finding(Verdict.UNREAD, words, notes=(words,)), text=words, place=place)
        return md.document_report(Document(path=words, steps=(step, step), problems=(Problem(words, place),)))

    assert re.findall(r"</?(?!/?span)\w+", GITHUB.render(report(text))) == re.findall(
        r"</?(?!/?span)\w+", GITHUB.render(report("words"))
    )


def test_the_caret_stays_under_the_sign_of_a_long_or_wide_line():
    line, marks = pointing("x" * 500 + "a <= b" + "y" * 500, 500, 506, 502)
    assert line[marks.index("^") :].startswith("<= b") and marks.strip() == "~~^~~~" and len(line) < 110
    assert pointing("因此 a = b", 3, 8, 5)[1] == "     ~~^~~"


def test_line_ranges():
    assert line_ranges([9, 3, 4, 5, 4]) == "lines 3-5, 9"
    assert line_ranges([2]) == "line 2"
