"""Reads a corpus graph by SPARQL into what the learners work on."""

import sys
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import batched, cycle
from operator import attrgetter
from typing import Any, cast

from pyoxigraph import NamedNode

from kgplugin.corpus.model import Corpus, StoredDocument, StoredSentence
from kgplugin.corpus.sources import Source, count_documents
from kgplugin.language.model import Mood, Triplet, Value
from kgplugin.progress import Progress, silent
from kgplugin.store.interface import Store
from kgplugin.store.names import XSD, wording_of
from kgplugin.store.queries import Parameter

_BATCHES = 16  # enough to keep the workers busy and to report progress
_MOST_DOCUMENTS_A_BATCH = 500  # servers limit the length of a VALUES list
_SHARE_WORTH_A_SCAN = 0.25  # a row from a scan costs a quarter of one that is looked up
_PARTS = ("triplets", "mentions", "chunks", "sentences")  # the slowest first

type Rows = list[tuple[str, ...]]


def read_corpus(
    store: Store, graph: str, sources: Iterable[Source], *, workers: int = 1, progress: Progress = silent
) -> Corpus:
    """The documents that these sources hold, ordered by name."""
    documents = _documents(store, graph, sources)
    assembly = _Assembly(documents, {relation: inverse for relation, inverse in store.rows("corpus/inverses", [graph])})
    queries = _queries(store, graph, documents)

    def ask(query: tuple[str, dict[str, Parameter]]) -> Rows:
        return store.rows(query[0], [graph], **query[1])

    with ThreadPoolExecutor(workers) as threads:
        for done, (part, rows) in enumerate(zip(cycle(_PARTS), threads.map(ask, queries)), 1):
            getattr(assembly, f"add_{part}")(rows)
            progress("Reading the corpus", done, len(queries))
    return Corpus(graph, documents, sorted(assembly.sentences, key=attrgetter("document", "position")))


def _queries(store: Store, graph: str, documents: Sequence[StoredDocument]) -> list[tuple[str, dict[str, Parameter]]]:
    if store.favours_scans and len(documents) >= _SHARE_WORTH_A_SCAN * count_documents(store, graph):
        return [(f"corpus/whole/{part}", {}) for part in _PARTS]
    size = min(len(documents) // _BATCHES + 1, _MOST_DOCUMENTS_A_BATCH)
    nodes = [NamedNode(document.iri) for document in documents]
    return [(f"corpus/{part}", {"document": batch}) for batch in batched(nodes, size, strict=False) for part in _PARTS]


def _documents(store: Store, graph: str, sources: Iterable[Source]) -> list[StoredDocument]:
    holders: defaultdict[str, list[Source]] = defaultdict(list)
    for source in sources:
        holders[source.document].append(source)
    titles = {document: title for document, title in store.rows("corpus/titles", [graph])}
    documents = [
        StoredDocument(
            iri,
            tuple(sorted({source.name for source in held_by})),
            titles.get(iri, ""),
            tuple(sorted({source.origin for source in held_by if source.is_resource})),
        )
        for iri, held_by in holders.items()
    ]
    return sorted(documents, key=lambda document: (document.names[0], document.iri))


class _Assembly:
    """Puts sentences together from rows, of which theirs come last. Rows of other documents are dropped."""

    def __init__(self, documents: Sequence[StoredDocument], inverses: Mapping[str, str]) -> None:
        self.sentences: list[StoredSentence] = []
        self._numbers = {document.iri: number for number, document in enumerate(documents)}
        self._inverses = inverses
        self._wording = cache(wording_of)
        self._chunks: dict[str, tuple[int, int, str, bool]] = {}
        self._terms: defaultdict[str, list[str]] = defaultdict(list)
        self._triplets: defaultdict[str, set[Triplet]] = defaultdict(set)

    def add_triplets(self, rows: Rows) -> None:
        for sentence, *fields in rows:
            self._triplets[sentence].add(self._triplet(*fields))

    def add_mentions(self, rows: Rows) -> None:
        for sentence, terms in rows:
            self._terms[sentence] += map(self._wording, terms.split())

    def add_chunks(self, rows: Rows) -> None:
        for chunk, document, position, place, layout in rows:
            if document in self._numbers:
                self._chunks[chunk] = self._numbers[document], int(position), place, layout == "heading"

    def add_sentences(self, rows: Rows) -> None:
        for iri, chunk, position, text in rows:
            if chunk in self._chunks:
                document, chunk_position, place, heading = self._chunks[chunk]
                terms = tuple(sorted(self._terms.pop(iri, ())))
                triplets = tuple(sorted(self._triplets.pop(iri, ()), key=_triplet_order))
                self.sentences.append(
                    StoredSentence(iri, document, chunk_position, int(position), text, place, terms, triplets, heading)
                )

    def _triplet(
        self, subject: str, relation: str, target: str, datatype: str, unit: str, rule: str, mood: str, generic: str
    ) -> Triplet:
        return Triplet(
            self._wording(subject),
            self._wording(relation),
            _value(target, datatype.removeprefix(XSD), unit) if datatype else self._wording(target),
            self._inverses.get(relation, ""),
            sys.intern(rule or "clause"),
            cast(Mood, mood or "asserted"),
            generic in ("true", "1"),
        )


def _value(text: str, datatype: str, unit: str) -> Value:
    return Value(text, cast(Any, datatype if datatype in ("integer", "decimal", "dateTime") else "string"), unit)


def _triplet_order(triplet: Triplet) -> tuple[object, ...]:
    target = (triplet.object,) if isinstance(triplet.object, str) else triplet.object
    return (triplet.subject, triplet.relation, target, triplet.rule, triplet.mood, triplet.generic)
