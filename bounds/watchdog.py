"""The inside of a worker process: it runs one task at a time, and ends itself when the task overruns."""

import faulthandler
import gc
import multiprocessing
import os
import pkgutil
import sys
import threading
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from symbolic.evidence import TIME_IS_SHORT, InputError

OUT_OF_TIME = 1  # the exit status that faulthandler uses
TICK = 0.05
GRACE = 2.0  # for C code that keeps the watching thread from running
RESERVE = 0.15  # the share of a task's time that is kept for winding up
BUSIEST = 10  # waiting for a busy machine stretches a timeout at most this many times
LOADING_ALLOWANCE = 300.0  # seconds that one task may spend importing and compiling


class Stopped(Exception):
    """A task that gave no answer. The message says why."""


@dataclass
class _Allowance:
    working: float
    reserve: float
    loading: float = LOADING_ALLOWANCE


_running: _Allowance | None = None
_lock = threading.Lock()
_nowhere = -1


def start() -> None:
    global _nowhere
    _nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(_nowhere, 0)
    os.dup2(2, 1)  # standard output belongs to the results
    gc.set_threshold(100_000, 50, 100)  # a full collection walks every cached term, which takes seconds
    sys.setrecursionlimit(4000)
    threading.Thread(target=_watch, daemon=True).start()


def run(function: Callable[..., Any] | str, args: tuple[Any, ...], timeout: float) -> Any:
    _allow(_Allowance(timeout, RESERVE * timeout))
    try:
        return (pkgutil.resolve_name(function) if isinstance(function, str) else function)(*args)
    except InputError as error:
        raise InputError(str(error)) from None
    except Exception as error:
        if os.environ.get("BOUNDS_DEBUG"):
            traceback.print_exc()
        raise Stopped(f"internal error ({type(error).__name__}: {str(error)[:200]})") from None
    finally:
        _allow(None)


def _allow(allowance: _Allowance | None) -> None:
    global _running
    with _lock:
        _running = allowance
        TIME_IS_SHORT.clear()
        if allowance:
            _end_after(allowance.working + GRACE)
        else:
            faulthandler.cancel_dump_traceback_later()


def _end_after(seconds: float) -> None:
    """faulthandler's timer needs no interpreter lock, so it also ends a task that is stuck in C code."""
    faulthandler.dump_traceback_later(min(seconds, 1e6), exit=True, file=_nowhere)


def _watch() -> None:
    parent = multiprocessing.parent_process()
    wall, cpu = time.monotonic(), time.process_time()
    while os.name == "nt" or not parent or os.getppid() == parent.pid:
        watched = _running
        time.sleep(TICK)
        waited, worked = time.monotonic() - wall, time.process_time() - cpu
        wall, cpu = wall + waited, cpu + worked
        with _lock:
            if watched and watched is _running:
                _charge(watched, min(waited, max(worked, waited / BUSIEST)), waited)
    os._exit(0)


def _charge(allowance: _Allowance, worked: float, waited: float) -> None:
    loading = _is_importing() or _is_compiling()
    if loading:
        allowance.loading -= waited
    else:
        allowance.working -= worked
    if allowance.working <= allowance.reserve:
        TIME_IS_SHORT.set()
    if min(allowance.working, allowance.loading) <= 0:
        os._exit(OUT_OF_TIME)
    _end_after(allowance.loading if loading else allowance.working + GRACE)


def _is_importing() -> bool:
    """Read from importlib's own flag: walking the frames of a running thread is not safe."""
    # Only a module that has a lock can be loading. Looking at all of them took a tenth of a task's time.
    locked = getattr(sys.modules.get("_frozen_importlib"), "_module_locks", sys.modules)
    modules = map(sys.modules.get, list(locked))
    specs = [vars(module).get("__spec__") for module in modules if type(module) is ModuleType]
    return any(getattr(spec, "_initializing", False) for spec in specs)


def _is_compiling() -> bool:
    compiler = getattr(sys.modules.get("numba.core.compiler_lock"), "global_compiler_lock", None)
    if compiler is None:
        return False
    if is_free := compiler._lock.acquire(blocking=False):
        compiler._lock.release()
    return not is_free
