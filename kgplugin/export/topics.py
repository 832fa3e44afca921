"""The two views of a topic tree: a SKOS scheme, and the class hierarchy of the hrLDA paper's figure 9c."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import batched

from pyoxigraph import NamedNode

from kgplugin.export.owl import annotation_declarations, english
from kgplugin.results.reading import Result, Topic
from kgplugin.store.interface import Store
from kgplugin.store.names import KG, LABEL, OWL, RDFS, SKOS, SUBCLASS, TYPE
from kgplugin.store.ntriples import attribute, link

_CAVEAT = "These subclass links show a topic tree. They mean 'is a subtopic of', not 'is a kind of'."
_DOCUMENTS_A_QUERY = 200

type Notes = Mapping[str, Sequence[str]]


def triplet_notes(store: Store, corpus_graph: str, result: Result) -> Notes:
    """For each term, the asserted triplets of the run's documents that have it as subject, as short phrases."""
    notes: defaultdict[str, list[str]] = defaultdict(list)
    for documents in batched(map(NamedNode, result.documents), _DOCUMENTS_A_QUERY, strict=False):
        for term, note in store.rows("export/triplet-notes", [corpus_graph], document=documents):
            notes[term].append(note)
    return notes


def skos_lines(scheme: str, topics: Sequence[Topic], notes: Notes) -> Iterator[str]:
    yield link(scheme, TYPE, SKOS + "ConceptScheme")
    for topic in topics:
        yield link(topic.iri, TYPE, SKOS + "Concept")
        yield link(topic.iri, SKOS + "inScheme", scheme)
        if not topic.broader:
            yield link(scheme, SKOS + "hasTopConcept", topic.iri)
        yield from _topic_lines(topic, notes, SKOS + "prefLabel", SKOS + "broader")


def topic_class_lines(ontology: str, topics: Sequence[Topic], notes: Notes) -> list[str]:
    lines = [link(ontology, TYPE, OWL + "Ontology"), attribute(ontology, RDFS + "comment", english(_CAVEAT))]
    for topic in topics:
        lines += [link(topic.iri, TYPE, OWL + "Class"), *_topic_lines(topic, notes, LABEL, SUBCLASS)]
    return [*lines, *annotation_declarations(lines, {KG + "triplet": "triplet", SKOS + "altLabel": ""})]


def _topic_lines(topic: Topic, notes: Notes, label: str, parent: str) -> Iterator[str]:
    yield attribute(topic.iri, label, english(topic.label))
    yield from (attribute(topic.iri, SKOS + "altLabel", english(variant)) for variant in topic.variants)
    yield from (link(topic.iri, parent, broader) for broader in topic.broader)
    for term in topic.terms:
        yield from (attribute(topic.iri, KG + "triplet", english(note)) for note in notes.get(term, ()))
