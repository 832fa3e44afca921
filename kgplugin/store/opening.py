"""From a folder or an address to a store."""

from contextlib import AbstractContextManager
from pathlib import Path

from kgplugin.store.folder import hold
from kgplugin.store.interface import Store


def open_store(location: str | Path, *, create: bool = True) -> AbstractContextManager[Store]:
    return hold(Path(location), create=create)


def cache_folder(location: str | Path) -> Path:
    """For what can be computed again. It may not exist yet."""
    return Path(location) / "cache"
