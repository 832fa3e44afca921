"""Adds documents to a corpus graph. Unchanged ones are skipped and changed ones replaced."""

import pickle
import tempfile
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import IO

from kgplugin.corpus.sources import (
    Source,
    add_sources,
    announce_documents,
    read_sources,
    reclaim_documents,
    remove_sources,
)
from kgplugin.corpus.writing import DocumentWriter, document_iri
from kgplugin.documents.model import Document, Skipped
from kgplugin.errors import KgError
from kgplugin.language.model import Sentence
from kgplugin.progress import Progress, silent
from kgplugin.store.interface import Store

type Analyse = Callable[[Iterable[Document]], Iterator[tuple[Document, list[Sentence]]]]

_LINES_A_BATCH = 100_000  # also bounds the work that a killed process loses
_MOST_REASONS = 10


@dataclass(frozen=True, kw_only=True)
class IngestReport:
    added: int
    replaced: int
    unchanged: int
    duplicates: int  # identical to a document under another name
    skipped: tuple[Skipped, ...]
    sources: tuple[Source, ...] = field(repr=False)


class Intake:
    """Documents that have all been read, and set aside on disk, before anything is written to the store."""

    def __init__(self, spool: IO[bytes]) -> None:
        self._spool = spool
        self.offsets: dict[str, int] = {}
        self.sources: dict[str, Source] = {}
        self.skipped: list[Skipped] = []

    def add(self, document: Document) -> None:
        iri = document_iri(document)
        self.sources[document.origin] = Source(document.origin, document.name, iri)
        if iri not in self.offsets:
            self.offsets[iri] = self._spool.tell()
            pickle.dump(document, self._spool)

    def document(self, iri: str) -> Document:
        self._spool.seek(self.offsets[iri])
        document: Document = pickle.load(self._spool)
        return document

    def close(self) -> None:
        self._spool.close()


def take_in(found: Iterable[Document | Skipped], *, strict: bool = False, progress: Progress = silent) -> Intake:
    """Raises if there is no document, or with `strict` if a file was skipped. Close the result."""
    intake = Intake(tempfile.TemporaryFile())  # noqa: SIM115
    for done, item in enumerate(found, 1):
        if isinstance(item, Skipped):
            intake.skipped.append(item)
        else:
            intake.add(item)
        progress("Reading documents", done, 0)
    if intake.sources and not (strict and intake.skipped):
        return intake
    intake.close()
    raise refusal(intake.skipped)


def refusal(skipped: list[Skipped]) -> KgError:
    if not skipped:
        return KgError("There are no documents in what was given. Name files, or a folder that holds some.")
    reasons = [f"{name}: {reason}" for name, reason in skipped[:_MOST_REASONS]]
    if len(skipped) > _MOST_REASONS:
        reasons.append(f"... and {len(skipped) - _MOST_REASONS} more files")
    return KgError("\n".join([*reasons, "Nothing was added."]))


def ingest(store: Store, graph: str, intake: Intake, analyse: Analyse, progress: Progress = silent) -> IngestReport:
    earlier = read_sources(store, graph)
    stored = {source.document for source in earlier}
    fresh = [iri for iri in intake.offsets if iri not in stored]
    outdated = [source for source in earlier if intake.sources.get(source.origin, source) != source]
    arriving: defaultdict[str, list[Source]] = defaultdict(list)
    for source in sorted(set(intake.sources.values()).difference(earlier)):
        arriving[source.document].append(source)

    def hand_over(documents: Collection[str]) -> None:
        sources = [source for iri in documents for source in arriving[iri]]
        add_sources(store, graph, sources)
        held = set(documents)
        remove_sources(store, graph, [old for old in outdated if intake.sources[old.origin].document in held])

    def store_batch(documents: list[str], lines: list[str]) -> None:
        announce_documents(store, graph, documents)
        store.load(graph, lines)
        hand_over(documents)

    if fresh:
        analysed = zip(fresh, analyse(intake.document(iri) for iri in fresh), strict=True)
        _write_in_batches(analysed, store_batch, len(fresh), progress)
    hand_over([iri for iri in intake.offsets if iri in stored])
    reclaim_documents(store, graph, {source.document for source in outdated})

    replaced = {intake.sources[source.origin].document for source in outdated}.intersection(fresh)
    return IngestReport(
        added=len(fresh) - len(replaced),
        replaced=len(replaced),
        unchanged=len(intake.offsets) - len(fresh),
        duplicates=len(intake.sources) - len(intake.offsets),
        skipped=tuple(intake.skipped),
        sources=tuple(intake.sources.values()),
    )


def _write_in_batches(
    analysed: Iterable[tuple[str, tuple[Document, list[Sentence]]]],
    store_batch: Callable[[list[str], list[str]], None],
    total: int,
    progress: Progress,
) -> None:
    """The store takes one batch on a thread of its own while the next is being parsed."""
    writer = DocumentWriter()
    documents: list[str] = []
    lines: list[str] = []
    storing: Future[None] | None = None
    with ThreadPoolExecutor(1) as thread:
        for done, (iri, (document, sentences)) in enumerate(analysed, 1):
            documents.append(iri)
            lines += writer.lines(iri, document, sentences)
            progress("Parsing", done, total)
            if len(lines) >= _LINES_A_BATCH or done == total:
                if storing:
                    storing.result()
                storing = thread.submit(store_batch, documents, lines)
                documents, lines = [], []
        if storing:
            storing.result()
