"""What all parts of the API share: the store, the corpus and the means to work on them."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from datetime import UTC, datetime
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from kgplugin.corpus.ingesting import IngestReport, ingest, take_in
from kgplugin.corpus.model import Corpus
from kgplugin.corpus.reading import read_corpus
from kgplugin.corpus.sources import read_sources
from kgplugin.documents.model import Document, Skipped
from kgplugin.errors import KgError
from kgplugin.memory import rare_collections
from kgplugin.progress import Progress, silent
from kgplugin.store.catalogue import Run, corpus_graph, publish_run, register_corpus
from kgplugin.store.interface import Store
from kgplugin.store.names import KG
from kgplugin.store.ntriples import link
from kgplugin.store.opening import cache_folder, is_address, open_store

if TYPE_CHECKING:
    from kgplugin.learning.context import Context

type PathLike = str | os.PathLike[str]


class Workspace:
    def __init__(
        self,
        store: PathLike | None = None,
        *,
        corpus: str = "default",
        workers: int | None = None,
        scheduler: str | None = None,
        strict: bool = False,
        progress: Progress = silent,
    ) -> None:
        """
        Args:
            store: A folder or a server's address. By default `KGPLUGIN_STORE`, or else `./kgplugin-store`.
            corpus: The name of the corpus within the store.
            workers: How many cores to use; all by default. It never changes a result.
            scheduler: The address of a Dask scheduler that takes over parsing and embedding.
            strict: Whether a file that must be skipped is an error.
            progress: Told of each step of long work.
        """
        self.store = os.fspath(store or os.environ.get("KGPLUGIN_STORE") or "kgplugin-store")
        self.corpus = corpus
        self.workers = workers or os.process_cpu_count() or 1
        self.scheduler = scheduler
        self.strict = strict
        self.progress = progress
        self.skipped: tuple[Skipped, ...] = ()
        """The files that the latest call with documents could not read, each with the reason."""
        self._started: datetime | None = None

    def __repr__(self) -> str:
        # A server's address may hold a password.
        shown = urlsplit(self.store).netloc.rpartition("@")[2] if is_address(self.store) else self.store
        return f"<{type(self).__name__}: the corpus {self.corpus!r} in {shown}>"

    def read_corpus(self, *docs: PathLike) -> Corpus:
        """The sentences, terms and triplets of these documents, ingested if need be, or else of the whole corpus."""
        return self._read_corpus(docs)

    def _open(self, *, create: bool = False) -> AbstractContextManager[Store]:
        return open_store(self.store, create=create)

    def _context(self, random_seed: int = 0) -> Context:
        from kgplugin.language.embedding import Embedder
        from kgplugin.learning.context import Context

        embed = Embedder(cache_folder(self.store), workers=self.workers, scheduler=self.scheduler)
        return Context(embed=embed, random_seed=random_seed, workers=self.workers, progress=self.progress)

    def _read_corpus(self, docs: Sequence[PathLike]) -> Corpus:
        with self._working(docs) as (_, corpus):
            return corpus

    @contextmanager
    def _working(self, docs: Sequence[PathLike]) -> Iterator[tuple[Store, Corpus]]:
        """Holds the store from ingesting to publishing, so that finished work never finds it taken."""
        self._started = datetime.now(UTC)
        graph = corpus_graph(self.corpus)
        with rare_collections(), ExitStack() as stack:
            store, report = stack.enter_context(self._ingested(self._documents(docs))) if docs else (None, None)
            store = store or stack.enter_context(self._open())
            sources = report.sources if report else read_sources(store, graph)
            if not sources:
                raise KgError(f'The corpus "{self.corpus}" has no documents. Name some, or ingest them first.')
            yield store, read_corpus(store, graph, sources, workers=self.workers, progress=self.progress)

    def _publish(
        self,
        store: Store,
        corpus: Corpus,
        kind: str,
        lines: Iterable[str],
        settings: Mapping[str, object],
        figures: Mapping[str, object],
        sources: Sequence[str] = (),
    ) -> Run:
        covered = (link(corpus.graph, KG + "covers", document.iri) for document in corpus.documents)
        self.progress("Storing the run", 0, 1)
        run = publish_run(
            store,
            corpus=self.corpus,
            kind=kind,
            lines=chain(lines, covered),
            settings=settings,
            sources=[corpus.graph, *sources],
            figures={"documents": len(corpus.documents), **figures},
            started=self._started,
        )
        self.progress("Storing the run", 1, 1)
        return run

    def _documents(self, docs: Sequence[PathLike]) -> Iterable[Document | Skipped]:
        from kgplugin.documents.reading import read_documents

        return read_documents([Path(path) for path in docs])

    @contextmanager
    def _ingested(self, found: Iterable[Document | Skipped]) -> Iterator[tuple[Store, IngestReport]]:
        from kgplugin.language.analysis import analyse_documents

        analyse = partial(analyse_documents, workers=self.workers, scheduler=self.scheduler)
        intake = take_in(found, strict=self.strict, progress=self.progress)
        with closing(intake), self._open(create=True) as store:
            register_corpus(store, self.corpus)
            self.skipped = tuple(intake.skipped)
            yield store, ingest(store, corpus_graph(self.corpus), intake, analyse, self.progress)
