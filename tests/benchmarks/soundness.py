"""The long soundness run: python -m tests.benchmarks.soundness, which exits 1 on a wrong verdict."""

import argparse
import sys
import time
from collections import Counter

from bounds import workers
from tests.symbolic.generated import generated, outcome


def examine(seed, effort):
    start, claim = time.process_time(), generated(seed)
    return outcome(claim, effort), str(claim), time.process_time() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--claims", type=int, default=10_000)
    parser.add_argument("--first", type=int, default=0, help="the seed of the first claim")
    parser.add_argument("--effort", type=float, default=0.05, help="the prover's share of its usual budget")
    parser.add_argument("--jobs", type=int, default=None)
    options = parser.parse_args()
    tasks = [(seed, options.effort) for seed in range(options.first, options.first + options.claims)]
    tally, seconds = Counter(), 0.0
    name = "tests.benchmarks.soundness:examine"
    for index, result in workers.as_done(name, tasks, timeout=20, jobs=options.jobs):
        if isinstance(result, workers.Stopped):
            result = f"stopped: {result}", "", 0.0
        verdict, claim, spent = result
        tally[verdict.partition(":")[0]] += 1
        seconds += spent
        if ":" in verdict:
            print(f"seed {tasks[index][0]}: {verdict}: {claim}", flush=True)
    kinds = ("proved", "refuted", "undecided", "stopped", "wrong")
    print(", ".join(f"{kind} {tally[kind]}" for kind in kinds) + f"; {seconds:.0f} CPU-seconds")
    return bool(tally["wrong"])


if __name__ == "__main__":
    sys.exit(main())
