"""Run tasks in worker processes, under hard timeouts.

Each worker is a pebble pool of one, on loky's context: that pair survives a killed task, and works from an
unguarded script, a thread and a notebook. Workers start on demand, and the warmest is used first.
"""

import math
import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from functools import partial
from typing import Any, TypeAlias

from loky import cpu_count
from loky.backend.context import LokyContext
from loky.backend.process import LokyProcess
from pebble import ProcessExpired, ProcessPool

from bounds import watchdog
from bounds.watchdog import Stopped
from symbolic.evidence import InputError, Settings

__all__ = ["CORES", "Progress", "Stopped", "as_done", "call", "each", "settings_for", "time_limit"]

Function: TypeAlias = Callable[..., Any] | str  # or "module:name", which only the worker imports
Progress: TypeAlias = Callable[[int, int], None]  # how many are done, of how many

CORES: int = cpu_count()
ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # the order of sets must not reach a verdict
    "PYTHONSAFEPATH": "1",  # a student's random.py must not be imported
    # Each context of z3 takes megabytes, which glibc would hand back and have the system clear again.
    "MALLOC_TRIM_THRESHOLD_": str(2**26),
    "MALLOC_MMAP_THRESHOLD_": str(2**25),
    **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
}


class _Context(LokyContext):
    Process = staticmethod(partial(LokyProcess, env=ENVIRONMENT))


_idle: list[ProcessPool] = []
_free_cores = threading.Semaphore(CORES)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle.clear)


def time_limit(settings: Settings) -> float:
    """Ten times the simulation gets ten times as long."""
    return settings.timeout * (10 if settings.thorough else 1)


def _patience() -> int:
    """A slow machine needs longer for the same work. A longer timeout would also add work."""
    setting = os.environ.get("BOUNDS_PATIENCE") or "1"
    if not (setting.isdecimal() and 1 <= int(setting) <= 1000):
        raise InputError(f"BOUNDS_PATIENCE is {setting!r}, but must be a whole number from 1 to 1000")
    return int(setting)


def call(function: Function, *args: Any, timeout: float) -> Any:
    """The task's value. Raises Stopped if it gave none, or the InputError that it raised."""
    ((_, outcome),) = _outcomes(function, [args], timeout, 1)
    if isinstance(outcome, Stopped | InputError):
        raise outcome
    return outcome


def each(
    function: Function,
    tasks: Iterable[tuple[Any, ...]],
    *,
    timeout: float,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> list[Any]:
    """The value for each tuple of arguments, in order, or a Stopped in its place."""
    outcomes: list[Any] = list(tasks)
    for done, (index, outcome) in enumerate(as_done(function, outcomes, timeout=timeout, jobs=jobs), 1):
        outcomes[index] = outcome
        if progress:
            progress(done, len(outcomes))
    return outcomes


def as_done(
    function: Function, tasks: Iterable[tuple[Any, ...]], *, timeout: float, jobs: int | None = None
) -> Iterator[tuple[int, Any]]:
    """Each task's index, and its value or a Stopped, as soon as it ends. Start no task inside the loop."""
    for index, outcome in _outcomes(function, list(tasks), timeout, jobs or CORES):
        yield index, Stopped(str(outcome)) if isinstance(outcome, InputError) else outcome


def _outcomes(
    function: Function, tasks: list[tuple[Any, ...]], timeout: float, jobs: int
) -> Iterator[tuple[int, Any]]:
    started, timeout = 0, timeout * _patience()
    running: dict[Future[Any], tuple[int, ProcessPool]] = {}
    try:
        while running or started < len(tasks):
            if started < len(tasks) and len(running) < jobs and _free_cores.acquire(blocking=not running):
                worker = _take()
                running[worker.schedule(watchdog.run, (function, tasks[started], timeout))] = started, worker
                started += 1
                continue
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                index, worker = running.pop(future)
                _give_back(worker)
                yield index, _outcome(future, timeout)
    finally:
        for future, (_, worker) in running.items():
            future.cancel()
            _give_back(worker)


def _take() -> ProcessPool:
    while True:
        try:
            worker = _idle.pop()
        except IndexError:
            return ProcessPool(1, initializer=watchdog.start, context=_Context())
        if worker.active:
            return worker
        worker.join()


def _give_back(worker: ProcessPool) -> None:
    _idle.append(worker)
    _free_cores.release()


def _outcome(future: Future[Any], timeout: float) -> Any:
    try:
        return future.result()
    except (Stopped, InputError) as error:
        return error
    except ProcessExpired as error:
        if error.exitcode == watchdog.OUT_OF_TIME:
            return Stopped(f"ran out of time ({timeout:g} s); a longer --timeout may decide it")
        return Stopped(f"the worker process died (status {error.exitcode}), perhaps for want of memory")
    except BrokenExecutor as error:
        return Stopped(f"the worker process failed ({error})")


def settings_for(timeout: float, seed: int, *, jobs: int | None = None, thorough: bool = False) -> Settings:
    if not (isinstance(timeout, int | float) and 0 < timeout < math.inf):
        raise ValueError(f"timeout={timeout!r} must be a positive number of seconds")
    if not (isinstance(seed, int) and seed >= 0):
        raise ValueError(f"seed={seed!r} must be an integer, at least 0")
    return Settings(seed, float(timeout), thorough, min(jobs or CORES, CORES))
