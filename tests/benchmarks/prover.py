"""boundcheck beside SymPy and z3, on the same claims: python -m tests.benchmarks.prover [FILE.jsonl]"""

import argparse
import json
import statistics
import sys
import time
from pathlib import Path

from bounds import workers
from symbolic.decide import decide
from symbolic.evidence import Settings, Verdict
from tests.benchmarks.baselines import by_sympy, by_z3
from tests.helpers import claim

CASES = Path(__file__).parents[1] / "cases" / "fresh-inequalities.jsonl"
TOOLS = ("boundcheck", "SymPy", "z3")


def ask(tool, case, seconds):
    """The tool's answer, and the CPU time that it took."""
    stated, start = claim(case["claim"], case["given"]), time.process_time()
    if tool == "boundcheck":
        verdict = decide(stated, Settings(timeout=seconds), repairs=False).verdict
        answer = {Verdict.PROVED: True, Verdict.REFUTED: False}.get(verdict)
    else:
        answer = by_sympy(stated) if tool == "SymPy" else by_z3(stated, seconds)
    return answer, time.process_time() - start


def row(name, cases, answers, seconds=None):
    true = sum(case["truth"] for case in cases)
    right = [case["truth"] for case, answer in zip(cases, answers, strict=True) if answer == case["truth"]]
    wrong = sum(answer is not None for answer in answers) - len(right)
    times = f"{statistics.median(seconds):.3f} | {sum(seconds):.0f}" if seconds else " | "
    return f"| {name} | {sum(right)}/{true} | {right.count(False)}/{len(cases) - true} | {wrong} | {times} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path, nargs="?", default=CASES)
    parser.add_argument("--timeout", type=float, default=10, help="seconds for each tool on each claim")
    parser.add_argument("--every", type=int, default=1, help="take every nth claim only")
    parser.add_argument("--jobs", type=int, default=None)
    options = parser.parse_args()
    cases = [json.loads(line) for line in options.path.read_text().splitlines()][:: options.every]
    print("| tool | proved | refuted | wrong | median CPU s | total CPU s |\n" + "| --- " * 6 + "|")
    answers = {}
    for tool in TOOLS:
        tasks = [(tool, case, options.timeout) for case in cases]
        results = workers.each(
            "tests.benchmarks.prover:ask", tasks, timeout=options.timeout, jobs=options.jobs
        )
        for case, result in zip(cases, results, strict=True):
            if isinstance(result, workers.Stopped):
                print(f"{tool} on {case['id']}: {result}", file=sys.stderr)
        settled = [(None, options.timeout) if isinstance(r, workers.Stopped) else r for r in results]
        answers[tool], seconds = zip(*settled, strict=True)
        print(row(tool, cases, answers[tool], seconds), flush=True)
    pairs = zip(answers["SymPy"], answers["z3"], strict=True)
    print(row("z3, then SymPy", cases, [first if second is None else second for first, second in pairs]))
    for tool in TOOLS:
        wrong = [
            c["id"] for c, answer in zip(cases, answers[tool], strict=True) if answer == (not c["truth"])
        ]
        print(f"{tool} is wrong on: {', '.join(wrong)}\n" * bool(wrong), end="")


if __name__ == "__main__":
    main()
