"""Runs a function over a stream of tasks on a Dask cluster. Tasks and results travel by value, never as files."""

import pickle
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from importlib.metadata import version
from typing import TYPE_CHECKING, Any
from uuid import uuid4

from kgplugin.errors import KgError
from kgplugin.language.pool import TASKS_A_WORKER, ahead

if TYPE_CHECKING:
    from distributed import Client, Future

_SECONDS_TO_CONNECT = 10
_SECONDS_WITHOUT_WORKERS = 120  # long enough for an adaptive cluster to start some


def map_on_cluster[Task, Result](
    function: Callable[[Task], Result], tasks: Iterable[Task], scheduler: str
) -> Iterator[Result]:
    """The results in order. Dask gives the tasks of a worker that dies to another."""
    with _connect(scheduler) as client:
        from distributed import KilledWorker

        ours = version("kgplugin")

        def submit(task: Task) -> Future:
            return client.submit(
                pickle.loads, pickle.dumps(_Parcel(ours, function, task)), key=f"kgplugin-{uuid4().hex}"
            )

        try:
            for future in ahead(submit, tasks, lambda: max(1, _threads(client)) * TASKS_A_WORKER):
                yield _result(future, client, scheduler)
        except ImportError as error:
            raise KgError(f"A Dask worker failed: {error}. Install kgplugin {ours} on every worker.") from error
        except KilledWorker as error:
            raise KgError(
                f"One task killed several workers of the cluster at {scheduler}. Give each 1 GB or more."
            ) from error
        except (CancelledError, OSError) as error:
            raise KgError(
                f"The Dask scheduler at {scheduler} went away ({error}). Restart it and run the command again; "
                "the documents that were already stored are not parsed again."
            ) from error


def _connect(scheduler: str) -> Client:
    try:
        from distributed import Client
    except ImportError as error:
        raise KgError('--scheduler needs Dask. Install it with: pip install "dask[distributed]"') from error
    try:
        return Client(scheduler, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise KgError(
            f"No Dask scheduler answers at {scheduler} ({error}). "
            "Give the address that `dask scheduler` prints, such as tcp://127.0.0.1:8786."
        ) from error


def _threads(client: Client) -> int:
    return sum(client.nthreads().values())


def _result(future: Future, client: Client, scheduler: str) -> Any:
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
    """Runs its task when it is unpickled.

    Dask so sees only bytes and `pickle.loads`. The scheduler needs no kgplugin, and a worker without it reports an
    error, where a task that it could not unpickle would stop it.
    """

    def __init__[Task](self, ours: str, function: Callable[[Task], object], task: Task) -> None:
        self._contents = ours, pickle.dumps((function, task))

    def __reduce__(self) -> tuple[Callable[[str, bytes], Any], tuple[str, bytes]]:
        return _run, self._contents


def _run(wanted: str, work: bytes) -> Any:
    if (found := version("kgplugin")) != wanted:
        raise KgError(f"A Dask worker has kgplugin {found}. Install {wanted} on every worker.")
    function, task = pickle.loads(work)
    return function(task)
