"""The folder of an embedded store: what it holds, and who holds it."""

import gc
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pyoxigraph as ox

from kgplugin.errors import KgError
from kgplugin.store.embedded import EmbeddedStore

_WAIT_SECONDS = 5.0
_guard = threading.RLock()
_held: dict[Path, EmbeddedStore] = {}
_holders: Counter[Path] = Counter()


@contextmanager
def hold(folder: Path, *, create: bool) -> Iterator[EmbeddedStore]:
    """Nested calls and other threads of this process share one store."""
    key = folder.resolve()
    with _guard:
        if key not in _held:
            marker = folder / "kgplugin-format-1"
            if not marker.exists():
                if not create:
                    raise KgError(f"There is no store at {folder}. Run `kgplugin learn DOCS` first, or give --store.")
                folder.mkdir(parents=True, exist_ok=True)
                marker.touch()
            _held[key] = EmbeddedStore(_database(folder), str(folder))
        _holders[key] += 1
    try:
        yield _held[key]
    finally:
        with _guard:
            _holders[key] -= 1
            if not _holders[key]:
                _held.pop(key).close()


def _database(folder: Path) -> ox.Store:
    deadline = time.monotonic() + _WAIT_SECONDS
    while True:
        try:
            return ox.Store(folder.resolve() / "data")
        except OSError as error:
            if "lock" not in str(error) or time.monotonic() > deadline:
                raise KgError(f"The store {folder} is in use by another process: {error}") from None
        gc.collect()
        time.sleep(0.1)
