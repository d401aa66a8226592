"""Small documents, many to a file, with a mark at the end of each line whose verdict is known."""

import re
from pathlib import Path

from bounds.judging import check_document
from bounds.judging.judge import judge
from bounds.reading.sources import read_text
from symbolic.evidence import Settings

SYNTAX = {".tex": "latex", ".md": "markdown", ".txt": "plain"}
MARK = re.compile(r" +([✗✓?‼])$")
ACCUSED = {"refuted", "suspect"}


def documents(path):
    parts = re.split(r"^=== (\S+)\n", Path(path).read_text(encoding="utf-8"), flags=re.MULTILINE)
    return dict(zip(parts[1::2], parts[2::2], strict=True))


def source_and_marks(name, text):
    lines = text.splitlines()
    marks = {number: found[1] for number, line in enumerate(lines, 1) if (found := MARK.search(line))}
    clean = "".join(MARK.sub("", line) + "\n" for line in lines)
    return read_text(clean, name, syntax=SYNTAX[Path(name).suffix]), marks


def faults(steps, marks):
    """Each line whose verdicts disagree with its mark."""
    for line in sorted({*marks, *(step.line for step in steps)}):
        verdicts = {str(step.verdict) for step in steps if step.line == line}
        mark = marks.get(line, "")
        expected = {
            "✗": verdicts & ACCUSED,
            "‼": "refuted" in verdicts,
            "✓": verdicts == {"proved"},
            "?": "conditional" in verdicts and not verdicts & ACCUSED,
            "": not verdicts & ACCUSED,
        }
        if not expected[mark]:
            yield f"line {line} is marked {mark or 'as right'}, but has {sorted(verdicts)}"


def checked(source, **options):
    """Judged in this process, which spares each test the start of a worker."""
    return check_document(source, Settings(), run=lambda tasks: list(map(judge, tasks)), **options)
