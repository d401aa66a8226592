"""Grade a generated class twice, and report time, memory and whether every planted mistake was found.

    python tests/benchmarks/grade_class.py 200 2000

Each submission has six answers of five steps. A student picks each answer's constant from a pool that grows
with the class, so the number of distinct steps does too. The baseline is `bounds check` on each file.
"""

import argparse
import csv
import random
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

import psutil

# Given, goal, the sides and signs of a chain in which C lies between 1 and 2, and a slip in its second side.
PROBLEMS = [
    (
        "x > 0",
        "x + 1/x >= 1/2",
        r"x + \frac1x | = \frac{(x-1)^2}{x} + 2 | \ge \frac{(x-1)^2}{C x} + C | \ge C | \ge \frac{1}{C} "
        r"| \ge \frac12",
        r"= \frac{(x-1)^2}{x} + 3",
    ),
    (
        "0 < p < 1, n >= 1",
        "(1-p)^n <= 2/(2 + n*p)",
        r"(1-p)^n | = \exp(n\log(1-p)) | \le \exp(-np/C) | \le \frac{1}{1 + np/C} | = \frac{C}{C + np} "
        r"| \le \frac{2}{2 + np}",
        r"= 1 - np",
    ),
    (
        "K >= 2, T >= K, n >= 1",
        "sqrt(log(K*T)/n) <= 2*sqrt(log(T)/n)",
        r"\sqrt{\frac{\log(KT)}{n}} | = \sqrt{\frac{\log K + \log T}{n}} "
        r"| \le \sqrt{\frac{2 \cdot C \log T}{n}} "
        r"| = \sqrt{2 \cdot C}\sqrt{\frac{\log T}{n}} | \le \sqrt{2 + C}\sqrt{\frac{\log T}{n}} "
        r"| \le 2\sqrt{\frac{\log T}{n}}",
        r"= \sqrt{\frac{\log K}{n}} + \sqrt{\frac{\log T}{n}}",
    ),
    (
        "T >= 2, Delta > 0, n >= 16*log(T)/Delta^2",
        "2*sqrt(2*log(T)/n) <= Delta",
        r"2\sqrt{\frac{2\log T}{n}} | = \sqrt{\frac{8\log T}{n}} | \le \sqrt{\frac{8 \cdot C \log T}{n}} "
        r"| \le \sqrt{\frac{C \Delta^2}{2}} | = \Delta\sqrt{C/2} | \le \Delta",
        r"= \sqrt{\frac{4\log T}{n}}",
    ),
    (
        "X random, X >= 0, E[X] = 1, t >= 2",
        "P(X >= t) <= 2/(1 + t/2)",
        r"\P(X \ge t) | \le \frac{\E[X]}{t} | \le \frac{C}{t} | = \frac{C}{t/2 + t/2} "
        r"| \le \frac{C}{1 + t/2} | \le \frac{2}{1 + t/2}",
        r"\le \frac{\E[X]}{t^2}",
    ),
    (
        "0 < delta < 1, n >= 1, epsilon = sqrt(2*log(2/delta)/n)",
        "exp(-n*epsilon^2/2) <= delta",
        r"e^{-n\epsilon^2/2} | = e^{-\log(2/\delta)} | \le C e^{-\log(2/\delta)} | = C e^{\log(\delta/2)} "
        r"| = \frac{C \delta}{2} | \le \delta",
        r"= e^{-2\log(2/\delta)}",
    ),
]
PREAMBLE = r"""\documentclass{article}
\usepackage{amsmath,amssymb}
\newcommand{\E}{\mathbb{E}}
\renewcommand{\P}{\mathbb{P}}
\begin{document}
"""


def generate(folder, students):
    """Writes the class. Gives the number of distinct steps, and who slipped in which problem."""
    generator = random.Random(0)
    pool = max(2, students // 3)
    distinct, slips = set(), set()
    (folder / "class").mkdir(parents=True)
    sheet = [f"[problems.{n}]\ngiven = '{p[0]}'\ngoal = '{p[1]}'\n" for n, p in enumerate(PROBLEMS, 1)]
    (folder / "bounds.toml").write_text("\n".join(["format = 1\n", *sheet]))
    for student in range(1000, 1000 + students):
        text = f"% {student}\n{PREAMBLE}"
        for number, (_, _, chain, slip) in enumerate(PROBLEMS, 1):
            constant = rf"\frac{{{pool + 1 + generator.randint(1, pool)}}}{{{pool + 1}}}"
            parts = [part.strip() for part in chain.replace("C", constant).split("|")]
            if generator.random() < 0.1:
                parts[1] = slip
                slips.add((str(student), number))
            distinct |= {(number, *pair) for pair in pairwise(parts)}
            rows = parts[0] + " &" + " \\\\\n  &".join(parts[1:])
            text += f"\\section*{{Problem {number}}}\nWe have\n\\begin{{align*}}\n{rows}.\n\\end{{align*}}\n"
        (folder / f"class/student{student}_{student}_9{student}_hw.tex").write_text(
            text + "\\end{document}\n"
        )
    return len(distinct), slips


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


def run(folder, students):
    distinct, slips = generate(folder, students)
    print(f"{students} submissions of 30 steps, {distinct} distinct, {len(slips)} slips", flush=True)
    grade = ("grade", "class", "--out", "out", "--cache", "cache")
    show("first run", *measure(folder, *grade))
    first = (folder / "out/gradebook.csv").read_bytes()
    show("second run", *measure(folder, *grade))
    assert first == (folder / "out/gradebook.csv").read_bytes(), "the gradebooks differ"
    sample = [str(path) for path in sorted(folder.glob("class/*"))[:3]]
    seconds, cpu, megabytes = measure(folder, "check", *sample)
    show(
        "check, scaled from 3 files",
        seconds * students / len(sample),
        cpu * students / len(sample),
        megabytes,
    )
    rows = list(csv.DictReader(first.decode("utf-8-sig").splitlines()))
    cells = [(row, number) for row in rows for number in range(1, len(PROBLEMS) + 1)]
    accused = {(row["id"], n) for row, n in cells if row[f"{n}: first refuted"] or row[f"{n}: suspects"]}
    reached = {(row["id"], n) for row, n in cells if row[f"{n}: goal"] == "reached"}
    print(f"  slips: {len(accused & slips)} of {len(slips)} found, {len(reached & slips)} reached the goal")
    correct = len(cells) - len(slips)
    print(
        f"  correct answers: {len(reached - slips)} of {correct} reached it, {len(accused - slips)} accused"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("students", type=int, nargs="*", default=[200])
    parser.add_argument("--keep", type=Path, help="a new folder in which to leave the classes and results")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for size in options.students:
            run((options.keep or Path(scratch)).resolve() / str(size), size)
