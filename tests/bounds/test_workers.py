import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from bounds import workers

SPIN = "while True: pass"


@pytest.fixture(autouse=True)
def exact_time_limits(monkeypatch):
    monkeypatch.delenv("BOUNDS_PATIENCE")


def test_values_come_back_in_order_with_progress():
    seen = []
    tasks = [(n, 2) for n in range(5)]
    assert workers.each(pow, tasks, timeout=5, progress=lambda *at: seen.append(at)) == [0, 1, 4, 9, 16]
    assert seen == [(n, 5) for n in range(1, 6)]


@pytest.mark.parametrize("code", [SPIN, "9**9**9**9"], ids=["in Python", "in C"])
def test_a_task_that_overruns_is_stopped_alone(code):
    first, second = workers.each("builtins:eval", [(f"exec({code!r})", {}), ("1 + 1", {})], timeout=0.3)
    assert "ran out of time (0.3 s)" in str(first)
    assert second == 2


def test_a_task_is_warned_before_its_time_is_up_and_the_next_one_is_not():
    prelude = "from symbolic.evidence import TIME_IS_SHORT as short\n"
    workers.call(exec, prelude + "while not short.is_set(): pass", {}, timeout=5)
    workers.call(exec, prelude + "assert not short.is_set()", {}, timeout=30)


def test_patience_stretches_the_limit(monkeypatch):
    work = "import time\nend = time.process_time() + 0.5\nwhile time.process_time() < end: pass"
    monkeypatch.setenv("BOUNDS_PATIENCE", "100")
    assert workers.call(exec, work, {}, timeout=0.1) is None
    monkeypatch.setenv("BOUNDS_PATIENCE", "much")
    with pytest.raises(ValueError, match="BOUNDS_PATIENCE is 'much'"):
        workers.call(abs, 1, timeout=1)


def test_importing_does_not_count_against_the_timeout(tmp_path):
    (tmp_path / "slow.py").write_text(
        "import time\nend = time.process_time() + 0.8\nwhile time.process_time() < end: pass"
    )
    code = f"import sys; sys.path.append({str(tmp_path)!r}); import slow"
    assert workers.call(exec, code, {}, timeout=0.3) is None


def test_a_fault_or_a_crash_becomes_a_reason():
    with pytest.raises(workers.Stopped, match=r"internal error \(ZeroDivisionError"):
        workers.call(divmod, 1, 0, timeout=5)
    with pytest.raises(workers.Stopped, match=r"died \(status 7\)"):
        workers.call(os._exit, 7, timeout=5)
    assert workers.call(abs, -1, timeout=5) == 1


def test_threads_share_workers_whose_hashes_agree():
    with ThreadPoolExecutor(4) as threads:
        assert len(set(threads.map(lambda _: workers.call(hash, "x", timeout=5), range(8)))) == 1


def test_an_unguarded_script_runs_once_and_ends_quietly(tmp_path):
    script = tmp_path / "script.py"
    script.write_text("from bounds import workers\nprint(workers.call(abs, -3, timeout=5))")
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120)
    assert (done.stdout, done.stderr) == ("3\n", "")


@pytest.mark.skipif(os.name == "nt", reason="needs SIGKILL")
def test_no_worker_outlives_a_killed_parent():
    task = f"import sys; print('busy', file=sys.stderr, flush=True)\n{SPIN}"
    code = f"from bounds import workers; workers.call(exec, {task!r}, {{}}, timeout=600)"
    parent = subprocess.Popen([sys.executable, "-c", code], stderr=subprocess.PIPE, text=True)
    assert parent.stderr.readline() == "busy\n"
    time.sleep(0.1)
    parent.send_signal(signal.SIGKILL)
    parent.communicate(timeout=60)  # the pipe closes only when every process that shares it has ended
    assert parent.returncode == -signal.SIGKILL


def test_a_worker_that_dies_before_it_takes_the_task_is_replaced():
    class Fatal:
        def __reduce__(self):
            return os._exit, (3,)

    with pytest.raises(workers.Stopped):
        workers.call(repr, Fatal(), timeout=5)
    assert workers.call(abs, -2, timeout=5) == 2
