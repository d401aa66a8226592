import io
import zipfile
from contextlib import ExitStack

import pytest

from bounds.grading import contents as contents_module
from bounds.grading.contents import gather
from bounds.grading.submissions import find_submissions
from symbolic.evidence import InputError


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def export(tmp_path, files, packed=False):
    if packed:
        (tmp_path / "class.zip").write_bytes(zipped(files))
        return tmp_path / "class.zip"
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return tmp_path


def gathered(path):
    with ExitStack() as closing:
        return {each.student: gather(each) for each in find_submissions(path, closing)}


def only(tmp_path, files, packed=False):
    (contents,) = gathered(export(tmp_path, files, packed)).values()
    return contents


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize("wrapper", ["", "submissions/"])
def test_canvas_and_moodle_names(tmp_path, packed, wrapper):
    names = [
        "leeann_LATE_12_901_hw_1.tex", "leeann_12_902_macros.sty", "leeann_13_903_a.md",
        "E\u0301mile Roy_77_assignsubmission_file/parts/a.tex", "Zoë_78_assignsubmission_file_b.md",
        "Bo_79_assignsubmission_file_/c.txt", "__MACOSX/._x.tex", ".DS_Store", "bounds.toml",
    ]  # fmt: skip
    found = gathered(export(tmp_path, {wrapper + name: "x" for name in names}, packed))
    assert [(s.name, s.id, s.late, sorted(c.files)) for s, c in found.items()] == [
        ("Bo", "79", False, ["c.txt"]),
        ("Émile Roy", "77", False, ["parts/a.tex"]),
        ("leeann", "12", True, ["hw_1.tex", "macros.sty"]),
        ("leeann", "13", False, ["a.md"]),
        ("Zoë", "78", False, ["b.md"]),
    ]


def test_other_files_and_folders_are_a_student_each(tmp_path):
    (tmp_path / "cy").mkdir()
    found = gathered(export(tmp_path, {"al.tex": "x", "al.pdf": "x", "bo/hw.md": "x"}))
    assert [(s.name, c.gaps) for s, c in found.items()] == [("al", []), ("bo", []), ("cy", ["no file"])]


def test_a_pdf_is_checked_through_its_twin_and_never_passes_unseen(tmp_path):
    files = {"a/hw.pdf": "x", "a/hw.txt": r"\includegraphics{plot}", "a/plot.pdf": "x", "a/more.pdf": "x"}
    contents = only(tmp_path, files)
    assert contents.notes == ["hw.pdf was checked through hw.txt"]
    assert contents.gaps == ["more.pdf: a PDF cannot be read. See that it holds nothing more than hw.txt"]


def test_a_second_upload_is_still_included(tmp_path):
    files = {"a_1_2_hw-1.tex": r"\input{macros}\input{p-2}", "a_1_3_macros-1.tex": "", "a_1_4_p-2.tex": ""}
    assert sorted(only(tmp_path, files).files) == ["hw-1.tex", "macros.tex", "p-2.tex"]


@pytest.mark.parametrize(
    ("files", "kept"),
    [
        ({"a_1_9_hw.tex": "old", "a_LATE_1_10_hw-1.tex": "new"}, [b"new"]),
        ({"a_1_9_hw.tex": "old", "a_1_10_hw.tex": "new"}, [b"new"]),
        ({"a_1_9_hw.zip": zipped({"a.md": "old"}), "a_1_10_hw-1.zip": zipped({"a.md": "new"})}, [b"new"]),
        ({"a_1_8_hw-1.tex": "one", "a_1_9_hw-2.tex": "two"}, [b"one", b"two"]),
        ({"a_1_8_hw.tex": r"\input{hw-1}", "a_1_9_hw-1.tex": "part"}, [rb"\input{hw-1}", b"part"]),
    ],
)
def test_a_later_upload_replaces_an_earlier_one_and_says_so(tmp_path, files, kept):
    contents = only(tmp_path, files)
    assert (list(contents.files.values()), len(contents.notes)) == (kept, 2 - len(kept))


@pytest.mark.parametrize("name", ["a_1_text.html", "A_1_assignsubmission_onlinetext/onlinetext.html"])
def test_an_answer_typed_online_is_read(tmp_path, name):
    page = (
        '<head><title>t</title></head><p>x<sup>2</sup> &ge; 0</p>So <img data-equation-content="a&lt;b"><img>'
    )
    contents = only(tmp_path, {name: page})
    assert contents.files["online text.txt"].decode() == "x^(2) ≥ 0\n\nSo \\(a<b\\)"
    assert contents.gaps == ["a picture in the online text cannot be read"]


def test_a_students_zip_is_opened_once_and_keeps_inside(tmp_path):
    inner = zipped(
        {"main.tex": "x", "../up.tex": "x", "/root.tex": "x", "again.zip": zipped({"deep.tex": "x"})}
    )
    contents = only(tmp_path, {"a_1_2_project.zip": inner}, packed=True)
    assert list(contents.files) == ["main.tex"]
    assert [gap.split()[0] for gap in contents.gaps] == ["up.tex", "root.tex", "again.zip:"]


def test_a_link_may_not_leave_the_submission(tmp_path):
    export(tmp_path, {"al/hw.tex": "mine", "bo/own.tex": "own"})
    (tmp_path / "bo/hw.tex").symlink_to(tmp_path / "al/hw.tex")
    (tmp_path / "bo/copy.tex").symlink_to("own.tex")
    _, contents = gathered(tmp_path).values()
    assert contents.files == {"copy.tex": b"own", "own.tex": b"own"}
    assert contents.gaps == ["hw.tex was not read: it is a link that leads out of the submission"]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a/big.zip": zipped({"a.tex": "x" * 5000})}, "may hold at most"),
        ({f"a/{number}.tex": "" for number in range(501)}, "limit of 500 files"),
        ({"a/cut.zip": zipped({"a.tex": "x"})[:30]}, "not a whole zip"),
        ({"all.zip": zipped({"a_1_2_hw.tex": "x", "b_3_4_hw.tex": "x"})}, "submissions of a class"),
        ({"a/hw.docx": "x"}, "cannot be read"),
        ({"a/code.py": "x"}, "no LaTeX, Markdown, notebook or text among code.py"),
    ],
)
def test_what_is_not_read_has_a_cause(tmp_path, monkeypatch, files, cause):
    monkeypatch.setattr(contents_module, "MOST_BYTES", 4000)
    contents = only(tmp_path, files)
    assert (contents.documents, [cause in gap for gap in contents.gaps]) == ([], [True])


def test_no_class_is_an_error(tmp_path):
    with pytest.raises(InputError, match="holds no submission"):
        gathered(tmp_path)
    with pytest.raises(InputError, match="neither a folder nor a whole zip"):
        gathered(export(tmp_path, {"a.zip": "x"}) / "a.zip")
