"""Additions to an embedded store that wait in files, because another process may hold it.

Whoever opens the store loads them, and deletes the files only once the store is safe on disk. Loading one twice
changes nothing.
"""

import secrets
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import pyoxigraph as ox

from kgplugin.files import atomic_write
from kgplugin.store.embedded import EmbeddedStore
from kgplugin.store.layout import Layout


def post(layout: Layout, graph: str, lines: Iterable[str]) -> None:
    """The lines are on disk, all or none, when this returns."""
    # Parsed now, so that a bad line cannot block the store later.
    quads = [
        ox.Quad(quad.subject, quad.predicate, quad.object, ox.NamedNode(graph))
        for quad in ox.parse("".join(lines), ox.RdfFormat.N_TRIPLES)
    ]
    layout.inbox.mkdir(exist_ok=True)
    with atomic_write(layout.inbox / f"{secrets.token_hex(12)}.nq") as file:
        ox.serialize(quads, file, ox.RdfFormat.N_QUADS)


def waiting(layout: Layout) -> set[Path]:
    return set(layout.inbox.glob("[0-9a-f]*.nq"))


def deliver(files: Iterable[Path], store: EmbeddedStore) -> None:
    for file in files:
        with suppress(FileNotFoundError):  # then it is in the store already
            store.load_quads(file.read_bytes())
