"""From a folder or an address to a store."""

import re
from contextlib import AbstractContextManager
from pathlib import Path

from kgplugin.store.folder import hold
from kgplugin.store.interface import Store
from kgplugin.store.layout import Layout
from kgplugin.store.names import digest


def is_address(location: str | Path) -> bool:
    return bool(re.match(r"[A-Za-z][A-Za-z0-9+.-]+://", str(location)))


def open_store(location: str | Path, *, create: bool = True) -> AbstractContextManager[Store]:
    """An embedded store is held until the block ends. If another process has it, this waits a few seconds."""
    if is_address(location):
        from kgplugin.store.remote import connect

        return connect(str(location))
    return hold(Layout(location), create=create)


def cache_folder(location: str | Path) -> Path:
    """For what can be computed again. It may not exist yet."""
    if is_address(location):
        from platformdirs import user_cache_path

        return user_cache_path("kgplugin") / "stores" / digest(str(location))
    layout = Layout(location)
    if layout.exists() and layout.read_only.exists():
        layout = Layout(layout.root.parents[2])  # a snapshot is <store>/snapshots/<owner>/<version>
    return layout.cache
