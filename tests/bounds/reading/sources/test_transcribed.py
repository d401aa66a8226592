"""PDF, Word and Typst files, scans, and what is refused."""

import io
import shlex
import sys
import zipfile

import pypandoc
import pypdfium2
import pytest
import typst
from click.testing import CliRunner
from pdfminer.pdfpage import PDFPage
from pdfminer.pdftypes import resolve1
from PIL import Image

from bounds import check_file
from bounds.cli import commands
from bounds.reading import limits
from bounds.reading.derivation import derive
from bounds.reading.pdf.pictures import crop, page_sizes
from bounds.reading.sources import Kind, SourceError, read_source, read_text
from bounds.reading.transcript import UnreadPage

MARKDOWN = r"""# Problem 1

Let $a > 0$ and $b > 0$. By expanding the square and dropping a term we find that

$$\begin{aligned} (a+b)^2 &= a^2 + 2ab + b^2 \\ &\le a^2 + b^2 \end{aligned}$$

# Problem 2

Let $x > 1$. Then $\sqrt{x} \le x$, and so

$$\frac{\log(x)}{x} \le 1$$
"""
LATEX = r"""\documentclass{article}\begin{document}\section*{Problem 1}
Let $a > 0$ and $b > 0$. By expanding the square and dropping a term we find that
\begin{align*} (a+b)^2 &= a^2 + 2ab + b^2 \\ &\le a^2 + b^2 \end{align*}
\section*{Problem 2} Let $x > 1$. Then $\sqrt{x} \le x$, and so \[\frac{\log(x)}{x} \le 1\]\end{document}
"""
TYPST = """= Problem 1
Let $a > 0$ and $b > 0$. By expanding the square and dropping a term we find that
$ (a+b)^2 &= a^2 + 2 a b + b^2 \\
  &<= a^2 + b^2 $
= Problem 2
Let $x > 1$. Then $sqrt(x) <= x$, and so
$ log(x)/x <= 1 $
"""


def word(markdown, path, edit=None):
    pypandoc.convert_text(markdown, "docx", format="markdown", outputfile=path)
    if edit:
        with zipfile.ZipFile(path) as package:
            members = {name: package.read(name) for name in package.namelist()}
        members["word/document.xml"] = edit(members["word/document.xml"].decode())
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as package:
            for name, data in members.items():
                package.writestr(name, data)
    return path


def formulas(source):
    return ["".join(b.text.value.split()) for b in source.blocks if b.kind in (Kind.INLINE, Kind.DISPLAY)]


@pytest.fixture(scope="module")
def homework(tmp_path_factory):
    folder = tmp_path_factory.mktemp("homework")
    for suffix, text in {"md": MARKDOWN, "tex": LATEX, "typ": TYPST}.items():
        (folder / f"hw.{suffix}").write_text(text)
    (folder / "hw.pdf").write_bytes(typst.compile(TYPST.encode(), ignore_system_fonts=True))
    word(MARKDOWN, folder / "hw.docx")
    return folder


@pytest.fixture(scope="module")
def checked(homework):
    return {suffix: check_file(homework / f"hw.{suffix}") for suffix in ("md", "tex", "pdf", "docx", "typ")}


def test_one_homework_in_five_formats_has_the_same_steps_and_mistakes(checked):
    steps = {
        suffix: [
            (step.claim, step.given, step.inline, step.section, step.finding.verdict)
            for step in document.steps
        ]
        for suffix, document in checked.items()
    }
    assert [step[-1] for step in steps["md"]] == ["proved", "refuted", "proved", "proved"]
    assert all(found == steps["md"] for found in steps.values())


def test_a_mistake_in_a_pdf_is_only_suspect_and_has_its_page_and_box(checked, homework):
    step = checked["pdf"].steps[1].to_json()
    assert (step["verdict"], step["page"], step["unconfirmed"]) == ("suspect", 1, True)
    picture = Image.open(io.BytesIO(crop(homework / "hw.pdf", 1, step["box"])))
    assert picture.width > picture.height and picture.convert("L").getextrema()[0] < 50
    assert page_sizes(homework / "hw.pdf") == [pytest.approx((595.3, 841.9), abs=0.1)]


def test_a_person_can_find_the_places(checked):
    assert (checked["typ"].steps[1].line, checked["typ"].steps[1].place.excerpt) == (4, "  &<= a^2 + b^2 $")
    assert str(checked["docx"].steps[1].place).endswith('(paragraph 2 under "Problem 1")')


@pytest.mark.parametrize("suffix", ["pdf", "docx", "typ", "tex"])
def test_what_read_prints_has_the_same_steps(homework, suffix):
    result = CliRunner().invoke(commands, ["read", str(homework / f"hw.{suffix}")])
    printed, typed = (derive(read_text(text, syntax="markdown")).links for text in (result.stdout, MARKDOWN))
    assert (result.exit_code, [link.readings for link in printed]) == (0, [link.readings for link in typed])


@pytest.fixture
def partly_scanned(homework, tmp_path):
    """Pages 2 and 3 of four are scans."""
    scan, blank = io.BytesIO(), Image.new("L", (60, 80), 200)
    blank.save(scan, "PDF", save_all=True, append_images=[blank])
    document = pypdfium2.PdfDocument.new()
    for part in (homework / "hw.pdf", scan.getvalue(), homework / "hw.pdf"):
        document.import_pages(pypdfium2.PdfDocument(part))
    document.save(tmp_path / "hw.pdf")
    return tmp_path / "hw.pdf"


def test_scans_are_listed_page_by_page(partly_scanned):
    source = read_source(partly_scanned)
    (problem,) = source.problems
    assert [unread.page for unread in source.unread_pages] == [2, 3]
    assert (problem.message, problem.loses_text) == ("not read: pages 2 to 3: it is a scan or a photo", True)
    assert read_text(source.transcript, syntax="markdown").problems[0].loses_text


def test_the_user_s_command_transcribes_scans_and_photos_as_unconfirmed(partly_scanned, tmp_path):
    script = "import sys; print('$$%d < y$$' % (open(sys.argv[1], 'rb').read(4)[1:] == b'PNG'))"
    command = shlex.join([sys.executable, "-c", script])
    Image.new("L", (60, 80)).save(tmp_path / "a.jpg")
    for path, pages in ((partly_scanned, [2, 3]), (tmp_path / "a.jpg", [1])):
        source = read_source(path, transcribe=command)
        origins = [block.place.origin() for block in source.blocks if block.text.value == "1 < y"]
        assert [(origin.page, origin.unconfirmed) for origin in origins] == [(page, True) for page in pages]
        assert (source.problems, source.unread_pages) == ((), ())


def test_a_transcribing_command_that_fails_leaves_the_page_unread(tmp_path):
    Image.new("L", (60, 80)).save(tmp_path / "a.png")
    (unread,) = read_source(tmp_path / "a.png", transcribe="no-such-command {}").unread_pages
    assert "no-such-command cannot be run" in unread.cause


def encrypted(pdf):
    lock = b"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O(" + b"o" * 32 + b")/U(" + b"u" * 32 + b")>>"
    head, root, tail = pdf.rpartition(b"/Root")
    return head + lock + root + tail


def too_long(pdf):
    return typst.compile(b"#for i in range(%d) { pagebreak() }" % limits.PAGES, ignore_system_fonts=True)


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.pdf", lambda pdf: pdf[:200], "damaged"),
        ("a.pdf", encrypted, "encrypted"),
        ("a.pdf", too_long, "limit of 200 pages"),
        ("a.docx", lambda pdf: pdf, "damaged"),
        ("a.docx", lambda pdf: b"\xd0\xcf\x11\xe0", "encrypted"),
        ("a.typ", lambda pdf: b"a\n\n$ x <= (\n#let", "Its PDF can be read instead"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(homework, tmp_path, name, make, cause):
    (tmp_path / name).write_bytes(make((homework / "hw.pdf").read_bytes()))
    with pytest.raises(SourceError, match=f"{name}: .*{cause}"):
        read_source(tmp_path / name)


def test_the_limits_on_time_and_size(homework, tmp_path, monkeypatch):
    with pytest.raises(SourceError, match="unpacks to more than the limit"):
        read_source(word("a", tmp_path / "a.docx", lambda xml: xml + " " * limits.UNPACKED_BYTES))
    monkeypatch.setattr(limits, "SECONDS", 0.01)
    with pytest.raises(SourceError, match="longer than the limit"):
        read_source(homework / "hw.pdf")


def test_word_is_read_as_it_shows_with_its_changes_accepted(tmp_path):
    changes = {
        "<m:r><m:t>7</m:t></m:r>": '<m:r><w:del w:id="1"><m:t>1</m:t></w:del></m:r>'
        '<m:r><w:ins w:id="2"><m:t>2</m:t></w:ins></m:r>',
        "<m:r><m:t>8</m:t></m:r>": "<m:r><w:rPr><w:strike/></w:rPr><m:t>3</m:t></m:r><m:r><m:t>4</m:t></m:r>",
        "</w:p>": "<w:r><w:object/></w:r></w:p>",
    }

    def edit(xml):
        for old, new in changes.items():
            assert old in xml
            xml = xml.replace(old, new)
        return xml

    source = read_source(word("So $x + 7 < 8$.", tmp_path / "a.docx", edit))
    assert formulas(source) == ["x+2<4"]
    assert [problem.message for problem in source.problems] == ["not read: a picture at paragraph 1"]


def test_a_spaced_colon_in_typst_names_no_argument(tmp_path):
    (tmp_path / "a.typ").write_text("$ PP(exists k <= T : X_k >= 1) <= 1 $")
    (formula,) = formulas(read_source(tmp_path / "a.typ"))
    assert ":X_{k}" in formula


def test_a_full_stop_after_a_call_in_typst_names_no_field(tmp_path):
    (tmp_path / "a.typ").write_text("$ 1 + x <= exp(x). quad square $")
    (formula,) = formulas(read_source(tmp_path / "a.typ"))
    assert r"\exp(x)" in formula


def test_typst_with_includes_and_packages(tmp_path):
    (tmp_path / "own").mkdir()
    files = {
        "solution.typ": "$ s < 1 $",
        "own/macros.typ": "#let half = $1/2$\nNot shown: $m < 1$",
        "own/part.typ": "\n$ p < half $",
        "own/a.typ": '#import "@preview/x:1.0.0": *\n#import "macros.typ": half\n#show: style.with(\n a: 1)\n'
        '#theorem[$a < odd(b)$]\n#include "part.typ"\n#include "../solution.typ"',
        "bounds.toml": "",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    source = read_source(tmp_path / "own/a.typ")
    first, second = formulas(source)
    assert (r"\unreadable" in first, second) == (True, r"p<\frac{1}{2}")
    place = next(block.place for block in source.blocks if block.kind == Kind.DISPLAY)
    assert (place.file, place.line) == (str(tmp_path / "own/part.typ"), 2)
    assert ["outside the document's folder" in problem.message for problem in source.problems] == [True]


def test_latex_that_was_typed_into_word_as_text(tmp_path):
    source = read_source(word(r"So \$x\_1 \\le \\frac{a}{b}\$.", tmp_path / "a.docx"))
    assert formulas(source) == [r"x_1\le\frac{a}{b}"]


def test_a_damaged_page_does_not_pass_for_an_empty_one(homework, tmp_path):
    page = next(PDFPage.get_pages(io.BytesIO(data := (homework / "hw.pdf").read_bytes())))
    middle = data.index(resolve1(page.contents[0]).rawdata) + 200
    (tmp_path / "a.pdf").write_bytes(data[:middle] + bytes(20) + data[middle + 20 :])
    assert read_source(tmp_path / "a.pdf").unread_pages == (UnreadPage(1, "it is damaged"),)
