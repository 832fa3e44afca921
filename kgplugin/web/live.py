"""Follows a store that others write to, and that may not exist yet."""

import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from kgplugin.errors import KgError
from kgplugin.store import catalogue
from kgplugin.store.interface import Store
from kgplugin.store.layout import Layout
from kgplugin.store.opening import is_address, open_store
from kgplugin.store.snapshots import Snapshot, Snapshots
from kgplugin.web.errors import HttpError


class LiveStore:
    def __init__(self, location: str, *, keep_seconds: float) -> None:
        self.location = location
        self._keep_seconds = keep_seconds
        self._stack = ExitStack()
        self._snapshots: Snapshots | None = None
        self._guard = threading.Lock()
        self._latest: Snapshot | None = None
        self._checked = 0.0

    def snapshot(self) -> Snapshot:
        """The store as it was at some moment during this call. Those who call at once share the work."""
        asked = time.monotonic()
        with self._guard, unavailable_on_failure():
            if self._latest and not is_address(self.location) and not Layout(self._latest.location).exists():
                self._forget()  # the store was deleted, and may have been made anew
            if not self._snapshots:
                self._snapshots = self._stack.enter_context(Snapshots(self.location, keep_seconds=self._keep_seconds))
            if not self._latest or self._checked <= asked:
                started = time.monotonic()
                self._latest, self._checked = self._snapshots.current(), started
            return self._latest

    def close(self) -> None:
        with self._guard:
            self._forget()

    def _forget(self) -> None:
        self._snapshots = self._latest = None
        self._stack.close()


class Pin:
    """Keeps one snapshot open, so that opening it again in this process is free and finds its caches warm."""

    def __init__(self) -> None:
        self._location = ""
        self._stack = ExitStack()

    def move(self, location: str) -> None:
        if location != self._location and not is_address(location):
            self.close()
            with unavailable_on_failure():
                self._stack.enter_context(open_store(location, create=False))
            self._location = location

    def close(self) -> None:
        self._location = ""
        self._stack.close()


def require_corpus(store: Store, corpus: str) -> None:
    with unavailable_on_failure():
        catalogue.require_corpus(store, corpus)


@contextmanager
def unavailable_on_failure() -> Iterator[None]:
    """For faults of the store, which are not the request's."""
    try:
        yield
    except KgError as error:
        raise HttpError(str(error), 503) from error
