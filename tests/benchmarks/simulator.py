"""The simulator on one core, beside NumPy and C. Run `python -m tests.benchmarks.simulator`; it needs cc."""

import ctypes
import itertools
import resource
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from bounds.reading.formula import read_expression, read_given
from empirical.bandits import measure
from symbolic.evidence import Settings

SECONDS, ROUNDS = 0.2, 4
FLAGS = ["-O3", "-march=native", "-fno-math-errno", "-shared", "-fPIC"]
BRANCHING = ["-fno-if-conversion", "-fno-if-conversion2"]


@dataclass(frozen=True)
class Workload:
    name: str
    family: str
    means: tuple
    horizon: int
    anytime: bool

    @property
    def given(self):
        policy = "index(mean + sqrt(2*log(t)/n))" if self.anytime else "ucb(delta = 1/T^2)"
        return f"policy {policy}, arms {self.family}{self.means}, T = {self.horizon}"


TEN = tuple(-arm / 10 for arm in range(10))
WORKLOADS = [
    Workload("W1", "bernoulli", (0.9, 0.8), 10**4, False),
    Workload("W2", "gaussian", TEN, 10**5, False),
    Workload("W1, index with t", "bernoulli", (0.9, 0.8), 10**4, True),
    Workload("W2, index with t", "gaussian", TEN, 10**5, True),
]


def with_boundcheck(workload):
    given = read_given(workload.given)
    regret = read_expression("R(T)", given)
    return lambda runs: measure(regret, given, runs, Settings(timeout=600)).mean


def with_numpy(workload, runs=1000, most_rounds=3000):
    """Vectorised over runs. A round costs the same at any time, so the first few thousand give its rate."""
    generator, means, rows = np.random.default_rng(0), np.array(workload.means), np.arange(runs)
    pulls, sums = np.zeros((2, runs, len(means)))
    start = time.process_time()
    for t in range(1, most_rounds + 1):
        level = 2 * np.log(t) if workload.anytime else 4 * np.log(workload.horizon)
        arm = t - 1 if t <= len(means) else np.argmax(sums / pulls + np.sqrt(level / pulls), axis=1)
        noise = generator.standard_normal(runs) if workload.family == "gaussian" else None
        sums[rows, arm] += generator.random(runs) < means[arm] if noise is None else means[arm] + noise
        pulls[rows, arm] += 1
    return runs * most_rounds / (time.process_time() - start) / 1e6


def with_c(workload, folder, cached, flags):
    library = Path(folder) / f"{len(list(Path(folder).iterdir()))}.so"
    shape = {"ARMS": len(workload.means), "GAUSSIAN": workload.family == "gaussian"}
    shape |= {"ANYTIME": workload.anytime, "CACHED": cached}
    defines = [f"-D{name}={int(value)}" for name, value in shape.items()]
    source = Path(__file__).with_suffix(".c")
    subprocess.run(["cc", *FLAGS, *flags, *defines, source, "-o", library, "-lm"], check=True)
    function = ctypes.CDLL(str(library)).mean_regret
    function.restype = ctypes.c_double
    function.argtypes = [ctypes.c_void_p, ctypes.c_long, ctypes.c_long, ctypes.c_uint64]
    means = np.array(workload.means)
    return lambda runs: function(means.ctypes.data, workload.horizon, runs, 1)


def timed(contender, runs):
    start = time.process_time()
    regret = contender(runs)
    return time.process_time() - start, regret


def race(contenders, horizon):
    """Each one's best rate in million pulls per CPU-second, with its regret. They take turns."""
    sizes = {}
    for name, contender in contenders.items():
        contender(2)
        runs = 10
        while (seconds := timed(contender, runs)[0]) < SECONDS / 5:
            runs *= 4
        sizes[name] = int(runs * SECONDS / seconds) + 1
    best = dict.fromkeys(contenders, (0.0, 0.0))
    for _, (name, contender) in itertools.product(range(ROUNDS), contenders.items()):
        seconds, regret = timed(contender, sizes[name])
        best[name] = max(best[name], (sizes[name] * horizon / seconds / 1e6, regret))
    return best


def main():
    print("Million pulls per CPU-second\n")
    print("| workload | NumPy | plain C | cached C | boundcheck | × plain C | × best C | R(T): C, ours |")
    print("| --- " * 8 + "|")
    for workload in WORKLOADS:
        with tempfile.TemporaryDirectory() as folder:
            contenders = {
                (cached, bool(flags)): with_c(workload, folder, cached, flags)
                for cached, flags in itertools.product([False, True], [[], BRANCHING])
            }
            rates = race({"ours": with_boundcheck(workload), **contenders}, workload.horizon)
        ours, regret = rates["ours"]
        (plain, _), (cached, theirs) = (max(rates[kind, False], rates[kind, True]) for kind in (False, True))
        cells = [f"{rate:,.0f}" for rate in (with_numpy(workload), plain, cached, ours)]
        cells += [f"{ours / plain:.1f}", f"{ours / max(plain, cached):.1f}", f"{theirs:.0f}, {regret:.0f}"]
        print(f"| {workload.name} | {' | '.join(cells)} |", flush=True)
    print(f"\nPeak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    main()
