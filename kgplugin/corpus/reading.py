"""Reads a corpus graph by SPARQL into what the learners work on."""

import sys
from collections import defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import count
from typing import Any, cast

from pyoxigraph import NamedNode

from kgplugin.corpus.model import Corpus, StoredDocument, StoredSentence
from kgplugin.corpus.sources import Source
from kgplugin.language.model import Mood, Triplet, Value
from kgplugin.progress import Progress, silent
from kgplugin.store.interface import Store
from kgplugin.store.names import XSD, wording_of

_BATCHES = 16  # enough to keep the workers busy and to report progress
_MOST_DOCUMENTS_A_BATCH = 500  # servers limit the length of a VALUES list


def read_corpus(
    store: Store, graph: str, sources: Iterable[Source], *, workers: int = 1, progress: Progress = silent
) -> Corpus:
    """The documents that these sources hold, ordered by name."""
    documents = _documents(store, graph, sources)
    reader = _BatchReader(store, graph, documents)
    size = min(len(documents) // _BATCHES + 1, _MOST_DOCUMENTS_A_BATCH)
    batches = [documents[start : start + size] for start in range(0, len(documents), size)]
    sentences: list[StoredSentence] = []
    with ThreadPoolExecutor(workers) as threads:
        for done, found in zip(count(1), threads.map(reader.sentences, batches)):
            sentences += found
            progress("Reading the corpus", done, len(batches))
    return Corpus(graph, documents, sentences)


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


class _BatchReader:
    def __init__(self, store: Store, graph: str, documents: Sequence[StoredDocument]) -> None:
        self._store, self._graph = store, graph
        self._numbers = {document.iri: number for number, document in enumerate(documents)}
        self._wording = cache(wording_of)
        self._inverses = {relation: inverse for relation, inverse in store.rows("corpus/inverses", [graph])}

    def sentences(self, batch: Sequence[StoredDocument]) -> list[StoredSentence]:
        def rows(name: str) -> list[tuple[str, ...]]:
            return self._store.rows(name, [self._graph], document=[NamedNode(document.iri) for document in batch])

        chunks = {
            chunk: (self._numbers[document], int(position), place, layout == "heading")
            for chunk, document, position, place, layout in rows("corpus/chunks")
        }
        terms: defaultdict[str, list[str]] = defaultdict(list)
        for sentence, term in rows("corpus/mentions"):
            terms[sentence].append(self._wording(term))
        triplets: defaultdict[str, set[Triplet]] = defaultdict(set)
        for sentence, *fields in rows("corpus/triplets"):
            triplets[sentence].add(self._triplet(*fields))
        found = []
        for iri, chunk, position, text in rows("corpus/sentences"):
            document, chunk_position, place, heading = chunks[chunk]
            mentioned, stated = tuple(sorted(terms[iri])), tuple(sorted(triplets[iri], key=_triplet_order))
            found.append(
                StoredSentence(iri, document, chunk_position, int(position), text, place, mentioned, stated, heading)
            )
        return sorted(found, key=lambda sentence: (sentence.document, sentence.position))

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
