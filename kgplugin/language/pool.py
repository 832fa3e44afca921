"""Runs a function over a stream of tasks in worker processes, and gives the results in order.

The workers are fresh interpreters that talk over pipes. Unlike those of `multiprocessing` they neither run the user's
script again nor inherit an open store, and they end with their parent however it ends.
"""

import os
import pickle
import subprocess
import sys
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Lock, Thread
from typing import IO, Any

from kgplugin.errors import KgError
from kgplugin.memory import rare_collections

TASKS_A_WORKER = 4  # how far the workers may run ahead of the reader

# The parent's import path comes as arguments, since a notebook may have added to it.
_WORKER = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


def ahead[Task, Result](
    submit: Callable[[Task], Result], tasks: Iterable[Task], window: Callable[[], int]
) -> Iterator[Result]:
    """The futures that `submit` makes, in order, with no more than `window()` of them unread."""
    waiting: deque[Result] = deque()
    for task in tasks:
        waiting.append(submit(task))
        while len(waiting) >= window():
            yield waiting.popleft()
    while waiting:
        yield waiting.popleft()


def map_in_threads[Task, Result](
    function: Callable[[Task], Result], tasks: Iterable[Task], workers: int
) -> Iterator[Result]:
    """For a function that releases the interpreter's lock."""
    threads = ThreadPoolExecutor(workers)
    try:
        for future in ahead(lambda task: threads.submit(function, task), tasks, lambda: workers * TASKS_A_WORKER):
            yield future.result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)


def map_in_processes[Task, Result](
    function: Callable[[Task], Result], tasks: Iterable[Task], workers: int
) -> Iterator[Result]:
    """The function must be importable. What it raises is raised here."""
    pool = _Pool()
    try:
        yield from map_in_threads(lambda task: pool.call(function, task), tasks, workers)
    finally:
        pool.close()


class _Pool:
    """Starts a worker only when all others are busy."""

    def __init__(self) -> None:
        self._workers: list[_Worker] = []
        self._idle: SimpleQueue[_Worker] = SimpleQueue()
        self._starting = Lock()
        self._closed = False

    def call[Task, Result](self, function: Callable[[Task], Result], task: Task) -> Result:
        try:
            worker = self._idle.get_nowait()
        except Empty:
            worker = self._start()
        try:
            return worker.call(function, task)
        finally:
            self._idle.put(worker)

    def close(self) -> None:
        with self._starting:
            self._closed = True
        for worker in self._workers:
            worker.stop()

    def _start(self) -> _Worker:
        with self._starting:
            if self._closed:
                raise RuntimeError("the pool is closed")
            self._workers.append(_Worker())
            return self._workers[-1]


class _Worker:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-c", _WORKER, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
            start_new_session=True,  # Ctrl-C is the parent's to handle
        )
        assert self._process.stdin and self._process.stdout
        self._requests, self._replies = self._process.stdin, self._process.stdout

    def call[Task, Result](self, function: Callable[[Task], Result], task: Task) -> Result:
        try:
            _send(self._requests, (function, task))
            reply = pickle.load(self._replies)
        except OSError, EOFError, pickle.UnpicklingError:
            status = self._process.wait()
            how = f"was killed by signal {-status}" if status < 0 else f"ended with status {status}"
            raise KgError(
                f"A worker process {how}, perhaps for lack of memory. Run the command again with fewer --workers; "
                "the documents that were already stored are not parsed again."
            ) from None
        result: Result
        result, error = pickle.loads(reply)
        if error:
            raise error
        return result

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()
        self._replies.close()
        with suppress(OSError):  # a request was cut short
            self._requests.close()


def _send(pipe: IO[bytes], message: object) -> None:
    """Pickled twice, so that the reader empties the pipe at once and frees the writer before it builds objects."""
    pickle.dump(pickle.dumps(message), pipe)
    pipe.flush()


def serve() -> None:
    """A worker's whole life."""
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not pass for a reply
    requests: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=(requests,), daemon=True).start()
    while True:
        with rare_collections():
            reply = _answer(requests.get())
        try:
            _send(replies, reply)
        except OSError:
            os._exit(0)


def _listen(requests: SimpleQueue[bytes]) -> None:
    """The pipe closes when the parent dies, even by kill -9, and that ends the worker in mid-task."""
    try:
        while True:
            requests.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _answer(request: bytes) -> tuple[Any, Exception | None]:
    try:
        function, task = pickle.loads(request)
        return function(task), None
    except KgError as error:
        return None, error
    except Exception:
        return None, RuntimeError(f"A worker process failed:\n{traceback.format_exc()}")
