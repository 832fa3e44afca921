import operator
import os
import signal
import subprocess
import sys
import time
from functools import partial
from itertools import count, islice

import psutil
import pytest

from kgplugin.errors import KgError
from kgplugin.language.pool import TASKS_A_WORKER, map_in_processes

# No `__main__` guard, as in a user's script. It reports once both workers are in a long task.
SCRIPT = """
import operator, sys, time
from functools import partial
from kgplugin.language.pool import map_in_processes

busy = partial(exec, "import sys, time; print('busy', file=sys.stderr, flush=True); time.sleep(600)", {})
try:
    list(map_in_processes(operator.call, [busy, busy], 2))
except KeyboardInterrupt:
    sys.exit(130)
"""


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_results_come_in_the_order_of_the_tasks():
    slow = partial(eval, "__import__('time').sleep(0.3) or 'slow'", {})
    assert list(map_in_processes(operator.call, [slow, partial(str, 1), partial(str, 2)], 2)) == ["slow", "1", "2"]


def test_an_endless_stream_is_read_only_a_little_ahead_and_closing_ends_the_workers():
    numbers = count()
    results = map_in_processes(operator.call, (os.getpid for _ in numbers), 2)
    workers = [psutil.Process(pid) for pid in set(islice(results, 5))]
    assert next(numbers) <= 5 + 2 * TASKS_A_WORKER
    results.close()
    assert all(map(is_gone, workers))


def test_what_a_task_prints_is_not_taken_for_its_result():
    assert list(map_in_processes(partial(os.write, 1), [b"noise"], 1)) == [5]


def test_a_dead_worker_is_a_clear_error():
    with pytest.raises(KgError, match=r"killed by signal 9.*--workers"):
        list(map_in_processes(signal.raise_signal, [signal.SIGKILL], 2))


def test_errors_reach_the_caller():
    with pytest.raises(KgError, match=r"^as it was$"):
        list(map_in_processes(exec, ["from kgplugin import KgError; raise KgError('as it was')"], 1))
    with pytest.raises(RuntimeError, match="ValueError: invalid literal"):
        list(map_in_processes(int, ["x"], 1))


@pytest.mark.parametrize(("blow", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_workers_end_quietly_with_their_parent(write, blow, status):
    with subprocess.Popen([sys.executable, write("script.py", SCRIPT)], stderr=subprocess.PIPE) as parent:
        assert parent.stderr.readline().count(b"busy") + parent.stderr.readline().count(b"busy") == 2
        workers = psutil.Process(parent.pid).children()
        assert len(workers) == 2
        parent.send_signal(blow)
        assert parent.communicate(timeout=60)[1] == b""
    assert parent.returncode == status
    for _ in range(100):
        if not all(map(is_gone, workers)):
            time.sleep(0.1)
    assert all(map(is_gone, workers))
