"""Takes hold of an embedded store, which one process at a time can do, and tidies up after earlier holders."""

import gc
import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import pyoxigraph as ox

from kgplugin.errors import KgError
from kgplugin.store import inbox
from kgplugin.store.embedded import EmbeddedStore, faults
from kgplugin.store.layout import Layout

WAIT_SECONDS = 5.0


class StoreBusyError(KgError):
    """Another process holds the store."""


@dataclass
class _Tenancy:
    store: EmbeddedStore
    users: int = 0
    delivered: set[Path] = field(default_factory=set)


_guard = threading.RLock()
_tenancies: dict[Path, _Tenancy] = {}


@contextmanager
def hold(layout: Layout, *, create: bool = False, wait: float | None = None) -> Iterator[EmbeddedStore]:
    """Nested calls and other threads of this process share one store."""
    tenancy = _enter(layout, create, time.monotonic() + (WAIT_SECONDS if wait is None else wait))
    try:
        with _guard, faults(layout.name):
            fresh = inbox.waiting(layout) - tenancy.delivered
            inbox.deliver(fresh, tenancy.store)
            tenancy.delivered |= fresh
        yield tenancy.store
    finally:
        with _guard, faults(layout.name):
            tenancy.users -= 1
            if not tenancy.users:
                _leave(layout, _tenancies.pop(layout.root))


def _enter(layout: Layout, create: bool, deadline: float) -> _Tenancy:
    while True:
        with _guard, faults(layout.name):
            if layout.root not in _tenancies and (store := _open(layout, create)):
                _tenancies[layout.root] = _Tenancy(store)
            if tenancy := _tenancies.get(layout.root):
                tenancy.users += 1
                return tenancy
        if time.monotonic() >= deadline:
            raise StoreBusyError(
                f"The store {layout.name} is in use by another process. Wait until that has ended, or give another "
                "--store. To work in one store from several processes at once, use a server."
            )
        time.sleep(0.1)


def _open(layout: Layout, create: bool) -> EmbeddedStore | None:
    """None while another process holds it. The lock is Oxigraph's own, and ends with its process."""
    if create:
        layout.create()
    layout.require()
    if layout.read_only.exists():
        return EmbeddedStore(ox.Store.read_only(str(layout.data)), layout)
    try:
        store = EmbeddedStore(ox.Store(layout.data), layout)
    except OSError as error:
        if "lock hold by current process" in str(error):
            gc.collect()  # an unfinished iterator keeps the database open
        elif "While lock file" not in str(error) and "Failed to create lock file" not in str(error):
            raise
        return None
    _delete_leftovers(layout)
    _delete_orphaned_snapshots(layout)
    return store


def _leave(layout: Layout, tenancy: _Tenancy) -> None:
    try:
        if tenancy.store.changed:
            _delete_leftovers(layout)
            tenancy.store.database.flush()
            for file in tenancy.delivered:
                file.unlink(missing_ok=True)
    finally:
        del tenancy.store.database  # pyoxigraph lets go of the folder with the last reference


def _delete_leftovers(layout: Layout) -> None:
    """A bulk load that was cut short leaves its files, and every opening leaves a log."""
    for pattern in ("bulk-*.sst", "LOG.old.*"):
        for file in layout.data.glob(pattern):
            file.unlink(missing_ok=True)


def _delete_orphaned_snapshots(layout: Layout) -> None:
    for lock in layout.snapshots.glob("*.lock"):
        from filelock import FileLock, Timeout

        try:
            with FileLock(lock, blocking=False):
                shutil.rmtree(lock.with_suffix(""), ignore_errors=True)
        except Timeout:
            continue
        lock.unlink(missing_ok=True)
