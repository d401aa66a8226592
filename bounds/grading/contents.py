"""What can be read of one submission, and why the rest cannot."""

import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from bounds.grading.submissions import MOST_BYTES, MOST_FILES, Member, Refusal, Submission, unpack
from bounds.grading.text_box import TEXT_BOX, read_text_box
from bounds.reading.sources import SUFFIXES

_SUPPORTING = (".sty", ".cls", ".tikz", ".def")
# They may hold an answer. Anything else, such as code or what LaTeX leaves behind, is passed over.
_OPAQUE = re.compile(
    r"\.(?:pdf|docx?|odt|pages|rtf|html?|png|jpe?g|heic|lyx|typ|zip|rar|7z|tar|t?gz)", re.IGNORECASE
)

_REFERENCE = re.compile(
    rb"(?:\\(?:input|include[a-z]*|usepackage)(?:\[[^\[\]]*\])?\{|\]\(|src=\")([^(){}\"\n]{1,200})"
)


@dataclass
class Contents:
    files: dict[str, bytes] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)  # what was handed in and is not read

    @property
    def documents(self) -> list[str]:
        names = [name for name in self.files if PurePosixPath(name).suffix.lower() in SUFFIXES]
        return sorted(names, key=natural_order)

    @contextmanager
    def on_disk(self) -> Iterator[Path]:
        """A folder with these files alone, under their own names, so that no include can leave them."""
        with tempfile.TemporaryDirectory(prefix="bounds-") as temporary:
            folder = Path(temporary).resolve()
            for name, data in list(self.files.items()):
                try:
                    (folder / name).parent.mkdir(parents=True, exist_ok=True)
                    (folder / name).write_bytes(data)
                except OSError as error:
                    self.gaps.append(f"{name[:100]} was not read: {error.strerror}")
                    del self.files[name]
            yield folder


def natural_order(name: str) -> list[tuple[int, str]]:
    """2 before 10."""
    return [(len(part) * part.isdecimal(), part) for part in re.split(r"(\d+)", name.casefold())]


def gather(submission: Submission) -> Contents:
    contents = Contents()
    others: list[str] = []
    room = MOST_BYTES
    members = _latest([member for member in submission.members if member.parts[-1]], contents)
    waiting = [(member, True) for member in reversed(members)]
    count = len(waiting)
    while waiting:
        if count > MOST_FILES:
            return Contents(gaps=[f"it holds more than the limit of {MOST_FILES} files"])
        member, may_unpack = waiting.pop()
        suffix = PurePosixPath(member.name).suffix.lower()
        try:
            if suffix == ".zip" and may_unpack:
                room -= len(data := member.read(room))
                count += len(inner := unpack(member, data))
                waiting += [(file, False) for file in reversed(inner)]
            elif TEXT_BOX.fullmatch(member.name):
                room -= len(data := member.read(room))
                text, has_pictures = read_text_box(data)
                contents.files["online text.txt"] = text.encode()
                contents.gaps += ["a picture in the online text cannot be read"] * has_pictures
            elif suffix in SUFFIXES or suffix in _SUPPORTING or member.refusal:
                room -= len(data := member.read(room))
                contents.files[_free_name(member, contents)] = data
            else:
                others.append(member.name)
        except Refusal as refusal:
            contents.gaps.append(f"{member.name} was not read: {refusal}")
            if "at most" in str(refusal):
                return Contents(gaps=contents.gaps)
    _undo_renaming(contents)
    _account_for(others, contents)
    return contents


def _latest(members: Sequence[Member], contents: Contents) -> list[Member]:
    """Without the uploads that a later one replaces, as hw-1.tex does hw.tex when downloads are merged."""
    versions: dict[str, list[Member]] = {}
    for member in sorted(members, key=lambda member: member.upload):
        path = PurePosixPath(member.name)
        versions.setdefault(_first_name(path.stem) + path.suffix, []).append(member)
    replaced = set()
    for name, (*earlier, last) in versions.items():
        if (
            earlier
            and earlier[0].name == name
            and 0 < earlier[0].upload < last.upload
            and not _includes(earlier[0], last)
        ):
            replaced.update(earlier)
            contents.notes += [
                f"an earlier upload, {each.name}, was replaced by {last.name}" for each in earlier
            ]
    return [member for member in members if member not in replaced]


def _includes(member: Member, other: Member) -> bool:
    try:
        return PurePosixPath(other.name).stem in _named_in([member.read(MOST_BYTES)])
    except Refusal:
        return False


def _free_name(member: Member, contents: Contents) -> str:
    path = PurePosixPath(member.name)
    names = (str(path.with_stem(f"{path.stem} ({n})") if n > 1 else path) for n in range(1, MOST_FILES + 2))
    return next(name for name in names if name not in contents.files)


def _named_in(files: Iterable[bytes]) -> set[str]:
    """The stems of the files that the documents seem to refer to."""
    names = (name for data in files for name in _REFERENCE.findall(data))
    return {PurePosixPath(name.decode(errors="replace")).stem for name in names}


def _first_name(stem: str) -> str:
    """Canvas turns a second upload of macros.tex into macros-1.tex."""
    return re.sub(r"(?<=.)-\d{1,2}$", "", stem)


def _undo_renaming(contents: Contents) -> None:
    renamed = [path for path in map(PurePosixPath, contents.files) if _first_name(path.stem) != path.stem]
    wanted = _named_in(contents.files.values()) if renamed else set()
    for path in renamed:
        first = path.with_stem(_first_name(path.stem))
        if first.stem in wanted and path.stem not in wanted and str(first) not in contents.files:
            contents.files[str(first)] = contents.files.pop(str(path))


def _account_for(others: Sequence[str], contents: Contents) -> None:
    documents = {_first_name(PurePosixPath(name).stem).casefold(): name for name in contents.documents}
    figures = _named_in(contents.files.values()) if others else set()
    for path in map(PurePosixPath, others):
        twin = documents.get(_first_name(path.stem).casefold())
        if twin and _OPAQUE.fullmatch(path.suffix):
            contents.notes.append(f"{path} was checked through {twin}")
        elif _OPAQUE.fullmatch(path.suffix) and path.stem not in figures:
            what = (
                "a PDF cannot be read"
                if path.suffix.lower() == ".pdf"
                else "this kind of file cannot be read"
            )
            advice = "Ask for its source, or put a transcript beside it, under the same name with .md or .txt"
            if contents.documents:
                advice = f"See that it holds nothing more than {', '.join(contents.documents[:3])}"
            contents.gaps.append(f"{path}: {what}. {advice}")
    if not contents.documents and not contents.gaps:
        handed_in = ", ".join([*others, *contents.files][:3])
        contents.gaps.append(
            f"no LaTeX, Markdown, notebook or text among {handed_in}" if handed_in else "no file"
        )
