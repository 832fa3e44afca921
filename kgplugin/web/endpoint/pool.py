"""Worker processes, which are killed at a time or memory limit: pyoxigraph cannot stop a query in any other way."""

import asyncio
import os
import pickle
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import cast

import psutil

from kgplugin.web.endpoint.jobs import Reply
from kgplugin.web.endpoint.worker import LENGTH_BYTES, Order
from kgplugin.web.errors import HttpError

_WORKERS = 4
_SECONDS_BETWEEN_CHECKS = 0.05
_PROGRAM = "import sys; sys.path[:] = sys.argv[1:]; from kgplugin.web.endpoint.worker import main; main()"

Process = asyncio.subprocess.Process


class WorkerPool:
    def __init__(self, megabytes: int) -> None:
        self._megabytes = megabytes
        self._places = asyncio.Semaphore(_WORKERS)
        self._idle: list[Process] = []

    async def start(self) -> None:
        """One worker, so that the first query need not wait. More start when queries overlap."""
        self._idle.append(await _started())

    async def close(self) -> None:
        while self._idle:
            await _stop(self._idle.pop())

    async def run(self, order: Order, seconds: float, abandoned: Callable[[], Awaitable[bool]]) -> Reply:
        async with self._places:
            self._idle = [worker for worker in self._idle if worker.returncode is None]
            worker = self._idle.pop() if self._idle else await _started()
            exchange = asyncio.create_task(_exchange(worker, order))
            try:
                await self._watch(worker, exchange, seconds, abandoned)
                reply = exchange.result()
            except BaseException:
                exchange.cancel()
                await asyncio.gather(exchange, return_exceptions=True)
                await _stop(worker)
                raise
            # Memory that a large answer left behind must not count against the next query.
            if _megabytes(worker) > self._megabytes / 2:
                await _stop(worker)
            else:
                self._idle.append(worker)
            return reply

    async def _watch(
        self, worker: Process, exchange: asyncio.Task[Reply], seconds: float, abandoned: Callable[[], Awaitable[bool]]
    ) -> None:
        deadline = time.monotonic() + seconds
        while (await asyncio.wait([exchange], timeout=_SECONDS_BETWEEN_CHECKS))[1]:
            if time.monotonic() > deadline:
                raise _stopped(f"time limit of {seconds:g} s", "--time-limit")
            if _megabytes(worker) > self._megabytes:
                raise _stopped(f"memory limit of {self._megabytes} MB", "--memory-limit")
            if await abandoned():
                raise HttpError("The client did not wait for the answer.", 408)


def _stopped(limit: str, option: str) -> HttpError:
    return HttpError(f"The request was stopped at the {limit}. Ask for less, or serve with a higher {option}.", 503)


async def _started() -> Process:
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", _PROGRAM, *map(str, sys.path)),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
        start_new_session=True,  # Ctrl-C is the server's to handle
    )


async def _exchange(worker: Process, order: Order) -> Reply:
    assert worker.stdin and worker.stdout
    try:
        worker.stdin.write(pickle.dumps(order))
        await worker.stdin.drain()
        length = int.from_bytes(await worker.stdout.readexactly(LENGTH_BYTES))
        return cast(Reply, pickle.loads(await worker.stdout.readexactly(length)))
    except asyncio.IncompleteReadError, ConnectionError:
        raise HttpError("The process that ran this request died. A query may be nested too deeply.", 500) from None


async def _stop(worker: Process) -> None:
    with suppress(ProcessLookupError):
        worker.kill()
    await worker.communicate()


def _megabytes(worker: Process) -> float:
    try:
        return float(psutil.Process(worker.pid).memory_info().rss / 2**20)
    except psutil.Error:
        return 0
