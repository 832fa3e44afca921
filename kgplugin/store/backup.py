"""All that a store has published, to an N-Quads file and back.

A comment on the first line gives the format, and one on the last the number of quads, so that a cut shows.
"""

import gzip
import re
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

import pyoxigraph as ox

from kgplugin.errors import KgError
from kgplugin.files import atomic_write
from kgplugin.progress import Progress, silent
from kgplugin.store.catalogue import corpora, corpus_graph
from kgplugin.store.drafts import BEGUN, DISCARDED, DRAFT, activity_iri, change_state, drafting, reclaim
from kgplugin.store.interface import Store
from kgplugin.store.names import BASE, CATALOGUE, DCTERMS, KG, TYPE
from kgplugin.store.ntriples import link
from kgplugin.store.version import FORMAT_VERSION, check_format

_FIRST_LINE = "# kgplugin backup, format {}"
_LAST_LINE = "# end of backup, {} quads"
_PUBLISHED = (KG + "Corpus", KG + "Review", KG + "Run")
_QUADS_A_REPORT = 50_000


@dataclass(frozen=True, kw_only=True)
class BackupReport:
    corpora: tuple[str, ...]
    runs: int
    quads: int


class _Entries:
    """What a catalogue says of its published graphs."""

    def __init__(self, triples: list[Any]) -> None:
        types = [(triple.subject.value, triple.object.value) for triple in triples if triple.predicate.value == TYPE]
        self.states = {graph: state for graph, state in sorted(types) if state in _PUBLISHED}
        unseen = {graph for graph, state in types if state in (DRAFT, DISCARDED)}
        unseen |= set(map(activity_iri, unseen))
        self.triples = [t for t in triples if t.subject.value not in unseen and t.predicate.value != BEGUN]

    def report(self, quads: int) -> BackupReport:
        names = (
            triple.object.value
            for triple in self.triples
            if triple.predicate.value == DCTERMS + "title" and self.states.get(triple.subject.value) == KG + "Corpus"
        )
        return BackupReport(
            corpora=tuple(sorted(names)), runs=list(self.states.values()).count(KG + "Run"), quads=quads
        )


def write_backup(store: Store, path: Path, progress: Progress = silent) -> BackupReport:
    """Compressed if the name ends in .gz. The file appears whole or not at all."""
    entries = _Entries(store.triples(CATALOGUE))
    if not entries.states:
        raise KgError(f"The store {store.location} holds no corpus, so there is nothing to back up.")
    count = len(entries.triples)
    with atomic_write(path) as raw, _compressing(raw, path) as file:
        file.write(f"{_FIRST_LINE.format(FORMAT_VERSION)}\n".encode())
        file.write("".join(f"{triple} <{CATALOGUE}> .\n" for triple in entries.triples).encode())
        for graph in entries.states:
            with closing(store.stream(graph)) as triples:
                for triple in triples:
                    file.write(f"{triple} <{graph}> .\n".encode())
                    count += 1
                    if not count % _QUADS_A_REPORT:
                        progress("Backing up", count, 0)
        if not entries.states.keys() <= set(store.published_graphs()):
            raise KgError(f"Another client removed something from {store.location} during the backup. Run it again.")
        file.write(f"{_LAST_LINE.format(count)}\n".encode())
    return entries.report(count)


def _compressing(file: Any, path: Path) -> AbstractContextManager[Any]:
    return gzip.GzipFile("", "wb", 3, file) if path.suffix.lower() == ".gz" else nullcontext(file)


class Backup:
    """A backup file that has been read to its end and found whole. No store is touched until `restore`."""

    def __init__(self, path: Path) -> None:
        self._path = path
        last_line = self._last_line()
        catalogue, graphs, count = [], set(), 0
        for quad in self._quads():
            count += 1
            graphs.add(graph := getattr(quad.graph_name, "value", ""))
            if graph == CATALOGUE:
                catalogue.append(quad.triple)
        if last_line != _LAST_LINE.format(count):
            raise self._refusal("has lost or gained lines since it was written")
        self._entries = _Entries(catalogue)
        listed = {CATALOGUE, *self._entries.states}
        if not (graphs <= listed and all(graph.startswith(BASE) for graph in listed)):
            raise self._refusal("holds graphs that kgplugin did not make")
        self.report = self._entries.report(count)

    def restore(self, store: Store, progress: Progress = silent) -> None:
        """Adds the backup's corpora to those of the store. They appear all at once, or not at all."""
        if taken := [name for name in corpora(store) if corpus_graph(name) in self._entries.states]:
            raise KgError(
                f'The store {store.location} already has a corpus "{taken[0]}", and restoring never overwrites. '
                "Restore into a new store with --store, or remove that corpus first."
            )
        graphs = list(self._entries.states)
        change_state(store, graphs, DRAFT, DISCARDED)  # left by an earlier try
        reclaim(store)
        with drafting(store, graphs):
            for graph, quads in groupby(self._counted(progress), key=lambda quad: quad.graph_name.value):
                if graph != CATALOGUE:
                    store.load(graph, (f"{quad.triple} .\n" for quad in quads))
            store.load(CATALOGUE, map(self._pending, self._entries.triples))
            store.update("catalogue/publish-restored", CATALOGUE, entry=list(map(ox.NamedNode, graphs)))

    def _pending(self, triple: Any) -> str:
        """A graph's state waits under another property until all is loaded."""
        if triple.predicate.value == TYPE and triple.subject.value in self._entries.states:
            return link(triple.subject.value, KG + "nextState", triple.object.value)
        return f"{triple} .\n"

    def _last_line(self) -> str:
        with self._opened() as file:
            first = re.fullmatch(_FIRST_LINE.format(r"(\d+)\s*").encode(), file.readline(100))
            if not first:
                raise self._refusal("is not a file that `kgplugin backup` wrote")
            check_format(int(first[1]), self._path)
            last = b""
            for line in file:
                last = line.strip() or last
        if not re.fullmatch(_LAST_LINE.format(r"\d+").encode(), last):
            raise self._refusal("is cut short")
        return last.decode()

    def _counted(self, progress: Progress) -> Iterator[Any]:
        for done, quad in enumerate(self._quads(), 1):
            if not done % _QUADS_A_REPORT:
                progress("Restoring", done, self.report.quads)
            yield quad

    def _quads(self) -> Iterator[ox.Quad]:
        with self._opened() as file:
            yield from ox.parse(file, ox.RdfFormat.N_QUADS)

    @contextmanager
    def _opened(self) -> Iterator[Any]:
        try:
            with gzip.open(self._path) if self._path.suffix.lower() == ".gz" else self._path.open("rb") as file:
                yield file
        except EOFError:
            raise self._refusal("is cut short") from None
        except SyntaxError as error:
            raise self._refusal(f"is damaged at line {error.lineno}") from None
        except gzip.BadGzipFile, zlib.error:
            raise self._refusal("is damaged, or is not compressed as its name says") from None
        except OSError as error:
            raise KgError(f"Cannot read {self._path}: {error.strerror}.") from None

    def _refusal(self, fault: str) -> KgError:
        return KgError(f"{self._path} {fault}. Nothing was restored. Use another backup, or copy this one again.")
