"""Runs a function over a stream of tasks on a Dask cluster. Tasks and results travel by value, never as files."""

import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from importlib.metadata import version
from typing import TYPE_CHECKING, Any

from kgplugin.errors import KgError
from kgplugin.language.pool import TASKS_A_WORKER, Result, Task, ahead

if TYPE_CHECKING:
    from distributed import Client, Future

_SECONDS_TO_CONNECT = 10
_SECONDS_WITHOUT_WORKERS = 120  # long enough for an adaptive cluster to start some


def map_on_cluster(function: Callable[[Task], Result], tasks: Iterable[Task], scheduler: str) -> Iterator[Result]:
    """The results in order. Dask gives the tasks of a worker that dies to another."""
    with _connect(scheduler) as client:
        from distributed import KilledWorker

        ours = version("kgplugin")

        def submit(task: Task) -> "Future":
            return client.submit(_call, _Parcel(ours, function, task), pure=False)

        try:
            for future in ahead(submit, tasks, lambda: max(1, _threads(client)) * TASKS_A_WORKER):
                yield _result(future, client, scheduler)
        except KilledWorker as error:
            raise KgError(
                f"One task killed several workers of the cluster at {scheduler}. Give each 1 GB or more."
            ) from error
        except (CancelledError, OSError) as error:
            raise KgError(
                f"The Dask scheduler at {scheduler} went away ({error}). Restart it and run the command again; "
                "the documents that were already stored are not parsed again."
            ) from error


def _connect(scheduler: str) -> "Client":
    try:
        from distributed import Client
    except ImportError as error:
        raise KgError('--scheduler needs Dask. Install it with: pip install "kgplugin[cluster]"') from error
    try:
        return Client(scheduler, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise KgError(
            f"No Dask scheduler answers at {scheduler} ({error}). "
            "Give the address that `dask scheduler` prints, such as tcp://127.0.0.1:8786."
        ) from error


def _threads(client: "Client") -> int:
    return sum(client.nthreads().values())


def _result(future: "Future", client: "Client", scheduler: str) -> Any:
    last_seen = time.monotonic()
    while True:
        try:
            return future.result(timeout=1)
        except TimeoutError:
            if _threads(client):
                last_seen = time.monotonic()
            elif time.monotonic() - last_seen > _SECONDS_WITHOUT_WORKERS:
                raise KgError(
                    f"The Dask scheduler at {scheduler} has no workers. Start some with `dask worker {scheduler}`."
                ) from None


class _Parcel:
    """Opaque to Dask, which would otherwise search a task's lists and tuples for more tasks."""

    def __init__(self, version: str, function: Callable[[Any], Any], task: object) -> None:
        self.version, self.function, self.task = version, function, task


def _call(parcel: _Parcel) -> Any:
    if (theirs := version("kgplugin")) != parcel.version:
        raise KgError(f"A Dask worker has kgplugin {theirs}. Install {parcel.version} on every worker.")
    return parcel.function(parcel.task)
