"""Read-only copies of an embedded store, for a server that must not hold it. They share its files by hard links."""

import os
import secrets
import shutil
import threading
import time
from pathlib import Path
from typing import NamedTuple, Self

from filelock import FileLock

from kgplugin.store import inbox
from kgplugin.store.catalogue import corpora, review_graph
from kgplugin.store.embedded import faults
from kgplugin.store.folder import StoreBusyError, hold
from kgplugin.store.layout import Layout
from kgplugin.store.names import digest
from kgplugin.store.opening import is_address, open_store


class Snapshot(NamedTuple):
    location: str
    """For `open_store` or `KnowledgeGraph`, in any number of processes. For a server, its own address."""
    version: str
    """Changes when there is something new to show."""


class Snapshots:
    """Keeps a snapshot of a store up to date. Use it in a `with` block, whose end deletes the snapshots."""

    def __init__(self, location: str | Path, *, keep_seconds: float = 120) -> None:
        """A snapshot stays for `keep_seconds` after a newer one was made, so that its readers can finish."""
        self._location = str(location)
        self._keep_seconds = keep_seconds
        self._live = Layout(location)
        self._home = self._live.snapshots / secrets.token_hex(6)
        self._claim = FileLock(self._home.with_suffix(".lock"), thread_local=False)
        self._guard = threading.Lock()
        self._latest: Layout | None = None
        self._stamp = ""
        self._included: set[Path] = set()
        self._superseded: list[tuple[float, Layout]] = []

    def __enter__(self) -> Self:
        if not is_address(self._location):
            with faults(self._location):
                self._live.require()
                self._live.snapshots.mkdir(exist_ok=True)
                self._claim.acquire()
        return self

    def __exit__(self, *_: object) -> None:
        if self._claim.is_locked:
            shutil.rmtree(self._home, ignore_errors=True)
            self._claim.release()
            Path(self._claim.lock_file).unlink(missing_ok=True)

    def current(self) -> Snapshot:
        """Reads two small things from disk if nothing has changed, and holds the store for a moment if it has.

        While another process holds the store this gives the last snapshot, with the review decisions made since. Only
        the first call waits, and it raises `StoreBusyError` if that is in vain.
        """
        if is_address(self._location):
            return Snapshot(self._location, _remote_version(self._location))
        with self._guard, faults(self._location):
            waiting = inbox.waiting(self._live)
            if not self._latest or self._live.stamp() != self._stamp or waiting - self._included:
                self._refresh(waiting)
            while self._superseded and time.monotonic() - self._superseded[0][0] >= self._keep_seconds:
                shutil.rmtree(self._superseded.pop(0)[1].root, ignore_errors=True)
            assert self._latest
            return Snapshot(str(self._latest.root), self._latest.root.name)

    def _refresh(self, waiting: set[Path]) -> None:
        fresh = Layout(self._home / secrets.token_hex(6))
        try:
            with hold(self._live, wait=0 if self._latest else None) as store:
                fresh.create()
                stamp = self._live.stamp()
                store.database.backup(fresh.data)
            self._stamp = stamp
        except StoreBusyError:
            if not self._latest:
                raise
            if not waiting - self._included:
                return
            fresh.create()
            shutil.copytree(self._latest.data, fresh.data, copy_function=_link_or_copy)
            with hold(fresh) as copy:
                inbox.deliver(waiting - self._included, copy)
        fresh.read_only.touch()
        if self._latest:
            self._superseded.append((time.monotonic(), self._latest))
        self._latest, self._included = fresh, waiting


def _link_or_copy(source: str, target: str) -> None:
    """Oxigraph never changes an .sst file. Not every file system has hard links."""
    try:
        (os.link if source.endswith(".sst") else shutil.copy)(source, target)
    except OSError:
        shutil.copy(source, target)


def _remote_version(address: str) -> str:
    with open_store(address) as store:
        [(decisions,)] = store.rows("catalogue/size", [review_graph(name) for name in corpora(store)])
        return digest(decisions, *store.published_graphs())
