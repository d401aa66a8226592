"""Decide every claim in tests/cases/chance-*.txt. Run it with `python -m tests.benchmarks.chance`."""

import gc
import statistics
import time
from collections import Counter
from pathlib import Path

from empirical.chance import examine
from symbolic.evidence import Settings, Verdict
from tests.helpers import claim


def main():
    gc.set_threshold(100_000, 50, 100)
    for name, wanted in (("chance-true.txt", Verdict.PROVED), ("chance-false.txt", Verdict.REFUTED)):
        verdicts, seconds = Counter(), []
        for line in (Path(__file__).parents[1] / "cases" / name).read_text().splitlines():
            start = time.process_time()
            verdict = examine(claim(*line.split(" ;")), Settings()).verdict
            seconds.append(time.process_time() - start)
            verdicts[str(verdict)] += 1
            if verdict != wanted or seconds[-1] > 3:
                print(f"{verdict} in {seconds[-1]:.1f} s: {line}", flush=True)
        times = f"median {statistics.median(seconds):.2f}, longest {max(seconds):.1f} CPU-seconds"
        print(name, dict(verdicts), times, flush=True)


if __name__ == "__main__":
    main()
