"""The assistant's last word on shared mistakes, in a file that a run only ever adds to."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from bounds.project import FORMAT, Table
from bounds.reading.sources.files import decode, tidy
from bounds.rendering.text import printable

FILE_NAME = "decisions.toml"
_OPENING = f"""\
# Your decisions. Edit an entry and run `bounds grade` again: the gradebook and every page follow.
#   dismiss = true    the step is accepted, for every student who made it
#   comment = '...'   is shown to each of them
# A run adds entries for new mistakes at the end, and changes nothing that is here.
format = {FORMAT}
"""


@dataclass(frozen=True)
class Decision:
    dismiss: bool = False
    comment: str = ""


def load_decisions(path: Path) -> dict[str, Decision]:
    if not path.exists():
        return {}
    mistakes = Table.load(path, ("mistakes",)).table("mistakes")
    decisions = {}
    for name in mistakes.values:
        entry = mistakes.table(name, ("dismiss", "comment"))
        dismiss = entry.values.get("dismiss", False)
        if not isinstance(dismiss, bool):
            raise entry.error("dismiss", "must be true or false, without quotes")
        decisions[name] = Decision(dismiss, entry.text("comment"))
    return decisions


def add_entries(path: Path, described: Iterable[tuple[str, str]]) -> None:
    """A blank entry for each mistake that the file does not know, under its description."""
    known: Mapping[str, Decision] = load_decisions(path)  # again, since it may have been edited meanwhile
    entries = [
        f"\n# {printable(description)[:200]}\n[mistakes.{name}]\ndismiss = false\ncomment = ''\n"
        for name, description in described
        if name not in known
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    before = path.read_bytes() if path.exists() else _OPENING.encode()
    if entries or not path.exists():
        draft = path.with_name(f".{path.name}.part")
        draft.write_bytes((tidy(decode(before, str(path))) + "".join(entries)).encode())
        draft.replace(path)
