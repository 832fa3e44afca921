"""Which file, record or resource holds which document.

A document belongs to the corpus only while a source holds it. Its source is written after all its content and removed
before any of it, so a learner never meets half a document.
"""

from collections.abc import Collection, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from itertools import batched
from pathlib import Path
from typing import NamedTuple

from pyoxigraph import Literal, NamedNode

from kgplugin.store.interface import Store
from kgplugin.store.names import BASE, DCTERMS, KG, PROV, TYPE, XSD, digest
from kgplugin.store.ntriples import attribute, link

_PATIENCE = timedelta(days=1)  # with another client's unfinished documents on a server
_MOST_VALUES = 200


class Source(NamedTuple):
    origin: str
    name: str
    document: str

    @property
    def iri(self) -> str:
        return f"{BASE}source:{digest(self.origin, self.name, self.document)}"

    @property
    def is_resource(self) -> bool:
        return not Path(self.origin).is_absolute()


def read_sources(store: Store, graph: str) -> list[Source]:
    return sorted(Source(*row) for row in store.rows("corpus/sources", [graph]))


def count_documents(store: Store, graph: str) -> int:
    return int(store.rows("corpus/size", [graph])[0][0])


def announce_documents(store: Store, graph: str, documents: Sequence[str]) -> None:
    """Done before their content is written, so that it can be found and reclaimed if no source ever follows."""
    now = Literal(datetime.now(UTC).isoformat(timespec="seconds"), datatype=NamedNode(XSD + "dateTime"))
    lines = [link(iri, TYPE, KG + "Document") + attribute(iri, DCTERMS + "created", now) for iri in documents]
    store.load(graph, "".join(lines).splitlines(keepends=True))


def add_sources(store: Store, graph: str, sources: Sequence[Source]) -> None:
    store.load(graph, (line for source in sources for line in _source_lines(source)))


def remove_sources(store: Store, graph: str, sources: Sequence[Source]) -> None:
    for batch in batched(sources, _MOST_VALUES, strict=False):
        store.update("corpus/remove-sources", graph, source=[NamedNode(source.iri) for source in batch])


def reclaim_documents(store: Store, graph: str, released: Collection[str]) -> None:
    """Deletes the documents that no source holds: those just released and those of abandoned work."""
    abandoned = datetime.now(UTC) - _PATIENCE
    unheld = sorted(
        document
        for document, created in store.rows("corpus/unheld-documents", [graph])
        if store.exclusive or document in released or datetime.fromisoformat(created) < abandoned
    )
    for batch in batched(unheld, _MOST_VALUES, strict=False):
        for part in ("triplets", "sentences", "chunks", "documents"):
            store.update(f"corpus/remove-{part}", graph, document=[NamedNode(document) for document in batch])
    if unheld:
        store.update("corpus/remove-unused-wordings", graph)


def _source_lines(source: Source) -> Iterator[str]:
    yield attribute(source.iri, KG + "origin", source.origin)
    yield attribute(source.iri, KG + "name", source.name)
    if source.is_resource:
        yield link(source.iri, PROV + "wasDerivedFrom", source.origin)
    yield link(source.iri, KG + "holds", source.document)
