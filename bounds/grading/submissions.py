"""Who handed in what: the files of a folder or a zip, as Canvas and Moodle name them."""

import io
import os
import re
import stat
import unicodedata
import zipfile
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from bounds.project import FILE_NAME
from symbolic.evidence import InputError

MOST_FILES_IN_CLASS = 100_000
MOST_FILES = 500  # in one submission
MOST_BYTES = 60_000_000  # of what is read from one submission, unpacked

_CANVAS = re.compile(
    r"(?P<name>.+?)(?P<late>_LATE|_late)?_(?P<id>\d+)_(?:(?P<upload>\d{1,20})_(?P<file>.+)|(?:text|link)\.html)"
)
_MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext)_?(?P<file>.*)")


class Refusal(Exception):
    """A file or a submission that is not read. The message says why."""


@dataclass(frozen=True)
class Member:
    parts: tuple[str, ...]
    opener: Callable[[], IO[bytes]]
    refusal: str = ""
    upload: int = 0  # Canvas numbers its files as they arrive

    @property
    def name(self) -> str:
        return "/".join(self.parts)

    def read(self, most: int) -> bytes:
        """A zip may lie about sizes, so the limit is on what comes out."""
        if self.refusal:
            raise Refusal(self.refusal)
        try:
            with self.opener() as file:
                data = file.read(most + 1)
        except Exception as error:  # each decompressor has errors of its own
            cause = "it needs a password" if "password" in str(error) else getattr(error, "strerror", None)
            raise Refusal(f"it cannot be opened ({cause or 'it is damaged'})") from None
        if len(data) > most:
            raise Refusal(f"a submission may hold at most {MOST_BYTES // 1_000_000} MB")
        return data


@dataclass(frozen=True, order=True)
class Student:
    name: str
    id: str = ""
    late: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class Submission:
    student: Student
    members: tuple[Member, ...]


def find_submissions(
    path: Path, closing: ExitStack, *, single: bool = False, skip: Collection[Path] = ()
) -> list[Submission]:
    """Sorted by name. `closing` closes the zip that they are read from."""
    if path.is_dir():
        members = list(_in_folder(path, {other.resolve() for other in skip}, single))
    elif single and not zipfile.is_zipfile(path):
        members = [Member((path.name,), partial(_open, path))]
    else:
        try:
            members = _in_archive(closing.enter_context(zipfile.ZipFile(path)), MOST_FILES_IN_CLASS)
        except (zipfile.BadZipFile, ValueError, NotImplementedError):
            raise InputError(
                f"{path} is neither a folder nor a whole zip archive. For one file, use check"
            ) from None
        except Refusal as refusal:
            raise InputError(f"{path}: {refusal}") from None
    if single:
        return [Submission(Student(path.resolve().stem), tuple(members))]
    groups: dict[Student, list[Member]] = {}
    late = set()
    for member in _unwrapped(members, path.is_file()):
        if owned := _owner(member):
            groups.setdefault(owned[0], []).append(owned[1])
            late |= {owned[0]} if owned[0].late else set()
    if not groups:
        raise InputError(f"{path} holds no submission")
    order = sorted(
        groups, key=lambda student: (unicodedata.normalize("NFD", student.name).casefold(), student)
    )
    return [Submission(replace(student, late=student in late), tuple(groups[student])) for student in order]


def unpack(member: Member, data: bytes) -> list[Member]:
    """The files of a student's own zip, placed where it was."""
    try:
        inner = _in_archive(zipfile.ZipFile(io.BytesIO(data)), MOST_FILES)
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise Refusal("it is not a whole zip archive") from None
    owners = [_MOODLE.fullmatch(file.parts[0]) or _CANVAS.fullmatch(file.parts[0]) for file in inner]
    if all(owners) and len({owner["name"] for owner in owners if owner}) > 1:
        raise Refusal("it holds the submissions of a class. Give this zip itself to `bounds grade`")
    return [replace(file, parts=(*member.parts[:-1], *file.parts)) for file in inner if file.parts[-1]]


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _clean(name: str) -> str:
    return "".join(c if c.isprintable() else "\ufffd" for c in unicodedata.normalize("NFC", name))


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "__MACOSX", "__pycache__")) or name in ("Thumbs.db", "desktop.ini")


def _in_folder(folder: Path, skip: set[Path], single: bool) -> Iterator[Member]:
    count, top = 0, folder.resolve()
    for parent, folders, files in os.walk(top):
        folders[:] = sorted(
            name for name in folders if not _is_hidden(name) and Path(parent, name) not in skip
        )
        links = [name for name in folders if Path(parent, name).is_symlink()]
        # An empty folder is a student who handed in nothing, and still gets a row.
        names = sorted(name for name in files if not _is_hidden(name)) + links or [""] * (not folders)
        for name in names:
            path = Path(parent, name)
            parts = path.relative_to(top).parts + ("",) * (not name)
            own = top if single else top / parts[0]
            refusal = ""
            if not Path(os.path.realpath(path)).is_relative_to(own):
                refusal = "it is a link that leads out of the submission"
            elif not os.path.isfile(path):
                refusal = "it is not a regular file"
            if (count := count + 1) > MOST_FILES_IN_CLASS:
                raise InputError(f"{folder} holds more than the limit of {MOST_FILES_IN_CLASS:,} files")
            if path not in skip and parts != ("",):
                yield Member(tuple(map(_clean, parts)), partial(_open, path), refusal)


def _in_archive(archive: zipfile.ZipFile, most: int) -> list[Member]:
    if len(archive.infolist()) > most:
        raise Refusal(f"it holds more than the limit of {most:,} files")
    members = []
    for entry in sorted(archive.infolist(), key=lambda entry: entry.filename):
        name = _member_name(entry).replace("\\", "/")
        parts = [part for part in name.split("/") if part not in ("", ".", "..")]
        refusal = ""
        if ".." in name.split("/") or re.match("/|[A-Za-z]:", name):
            refusal = "its name leads out of the submission"
        elif stat.S_ISLNK(entry.external_attr >> 16):
            refusal = "it is a link"
        if parts and not any(map(_is_hidden, parts)):
            cleaned = (*map(_clean, parts), *[""] * name.endswith("/"))
            members.append(Member(cleaned, partial(archive.open, entry), refusal))
    return members


def _member_name(entry: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without setting the flag that says so."""
    try:
        return entry.filename if entry.flag_bits & 0x800 else entry.filename.encode("cp437").decode()
    except UnicodeError:
        return entry.filename


def _is_exported(name: str) -> bool:
    return bool(_MOODLE.fullmatch(name) or _CANVAS.fullmatch(name))


def _unwrapped(members: list[Member], is_archive: bool) -> list[Member]:
    """Without the one folder that holds everything, as zipping a folder leaves."""
    owned = [member for member in members if member.parts != (FILE_NAME,)]
    tops = {member.parts[0] for member in owned}
    if len(tops) != 1 or _is_exported(*tops) or any(len(member.parts) < 2 for member in owned):
        return owned
    if not is_archive and not any(_is_exported(member.parts[1]) for member in owned):
        return owned
    return [replace(member, parts=member.parts[1:]) for member in owned if member.parts[1]]


def _owner(member: Member) -> tuple[Student, Member] | None:
    """Whose file it is, and the file under the name that they gave it."""
    first, *rest = member.parts
    if match := _MOODLE.fullmatch(first) or _CANVAS.fullmatch(first):
        student = Student(match["name"], match["id"], bool(match.groupdict().get("late")))
        original = match["file"] if match["file"] and match["file"].strip(".") else first
        upload = int(match.groupdict().get("upload") or 0)
        return student, replace(member, parts=tuple(rest or [original]), upload=upload)
    if rest:
        return Student(first), replace(member, parts=tuple(rest))
    if first == FILE_NAME or first.endswith((".sty", ".cls")):
        return None
    return Student(PurePosixPath(first).stem), member
