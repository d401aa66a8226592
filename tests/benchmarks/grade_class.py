"""Grade a class, and report its goals, time and memory.

    python tests/benchmarks/grade_class.py 13 200 2000 --class second

Each folder of `classes/` holds model-written submissions on six problems, in several formats, and lists their
mistakes of reasoning in `faults.toml`. `two-hundred` has as many, and the others about twelve. A larger class
repeats them, so its steps are judged once. The baseline is `bounds check` on one of the files.
"""

import argparse
import csv
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import tomllib
from collections import Counter
from pathlib import Path

import nbformat
import psutil
import pypandoc
import typst

CLASSES = Path(__file__).with_name("classes")
PROBLEMS = "123456"


def handed_in(path, scratch):
    """The name and content of the upload. `word.docx.md` is the source of a .docx, and so on."""
    match path.suffixes:
        case [".docx", _]:
            pypandoc.convert_file(path, "docx", format="markdown", outputfile=scratch / "hw.docx")
            return "9_hw.docx", (scratch / "hw.docx").read_bytes()
        case [".pdf", _]:
            return "9_hw.pdf", typst.compile(path.read_bytes())
        case [".ipynb", _]:
            cells = list(map(nbformat.v4.new_markdown_cell, re.split("(?m)^(?=##+ )", path.read_text())))
            return "9_hw.ipynb", nbformat.writes(nbformat.v4.new_notebook(cells=cells)).encode()
    return "text.html" if path.suffix == ".html" else f"9_hw{path.suffix}", path.read_bytes()


def generate(folder, students, models=CLASSES / "first"):
    (folder / "class").mkdir(parents=True)
    shutil.copy(models / "bounds.toml", folder)
    paths = sorted(path for path in models.iterdir() if path.suffix != ".toml")
    uploads = [(path.name.partition(".")[0], *handed_in(path, folder)) for path in paths]
    for number in range(students):
        student, name, content = uploads[number % len(uploads)]
        (folder / f"class/{student}_{1000 + number}_{name}").write_bytes(content)


def measure(folder, *arguments):
    """Seconds on the clock and on the processor, and the peak of all its processes' memory, in MB."""
    start, peak, used = time.monotonic(), 0, {}
    command = [sys.executable, "-m", "bounds", *arguments]
    process = psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        try:
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
            used |= {member.pid: sum(member.cpu_times()[:2]) for member in family}
        except psutil.Error:
            pass  # one of them has just ended
        time.sleep(0.1)
    assert process.returncode != 2, "bounds could not run"
    return time.monotonic() - start, sum(used.values()), peak / 1e6


def show(title, seconds, cpu, megabytes):
    print(f"  {title:<28}{seconds:7.1f} s {cpu:7.1f} CPU-s {megabytes:6.0f} MB", flush=True)


def show_goals(gradebook, models):
    listed = tomllib.loads((models / "faults.toml").read_text())
    faults = {(student, problem) for student, problems in listed.items() for problem in problems}
    rows = {row["student"]: row for row in csv.DictReader(gradebook.decode("utf-8-sig").splitlines())}
    outcomes = {(student, n): row[f"{n}: goal"] for student, row in rows.items() for n in PROBLEMS}
    for title, is_faulty, wanted in (("correct", False, ["reached"]), ("faulty", True, ["broken", "leap"])):
        own = {answer: outcome for answer, outcome in outcomes.items() if (answer in faults) == is_faulty}
        print(f"  {len(own)} {title} answers: {dict(Counter(own.values()).most_common())}")
        for (student, problem), outcome in own.items():
            if outcome not in wanted:
                print(f"    {student} {problem}: {outcome}")


def run(folder, students, jobs, models):
    generate(folder, students, models)
    print(f"{students} submissions", flush=True)
    options = ("--config", str(models / "bounds.toml"), "--jobs", str(jobs))
    grade = ("grade", "class", "--out", "out", "--cache", str(folder.parent / "cache"), *options)
    show("first run", *measure(folder, *grade))
    show_goals((folder / "out/gradebook.csv").read_bytes(), models)
    show("second run", *measure(folder, *grade))
    show("check, on one file", *measure(folder, "check", str(min(models.glob("*.tex"))), *options))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("students", type=int, nargs="*", default=[12, 200], help="the sizes share one cache")
    parser.add_argument("--class", dest="models", choices=sorted(os.listdir(CLASSES)), default="first")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--keep", type=Path, help="a new folder in which to leave the classes and results")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for size in arguments.students:
            run(
                (arguments.keep or Path(scratch)).resolve() / str(size),
                size,
                arguments.jobs,
                CLASSES / arguments.models,
            )
