"""Keeps Python's cycle collector out of work that builds millions of lasting objects."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_OBJECTS_BETWEEN_COLLECTIONS = 1_000_000


@contextmanager
def rare_collections() -> Iterator[None]:
    usual = gc.get_threshold()[0]
    if not 0 < usual < _OBJECTS_BETWEEN_COLLECTIONS:  # switched off, or another block has raised it
        yield
        return
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(usual)
