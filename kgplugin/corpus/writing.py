"""The triples of an analysed document."""

from collections.abc import Iterator, Sequence

from pyoxigraph import Literal, NamedNode

from kgplugin.documents.model import Document
from kgplugin.language.model import Sentence, Triplet, Value
from kgplugin.store.names import BASE, DCTERMS, KG, XSD, digest, local_name, term_iri
from kgplugin.store.ntriples import attribute, link

# Part of every document's identity. Raise it when the extractor's results change, so that ingesting parses again.
EXTRACTOR_VERSION = "3"
_REMEMBERED_WORDINGS = 200_000
_DOCUMENT = BASE + "document:"


def document_iri(document: Document) -> str:
    """From the content alone, so that identical files count once and a moved file is not parsed again."""
    chunks = (str(field) for chunk in document.chunks for field in chunk)
    return _DOCUMENT + digest(EXTRACTOR_VERSION, document.title, *chunks, *document.terms)


class DocumentWriter:
    """Writes each node's link to its parent first, so that a write that was cut short can be traced and deleted."""

    def __init__(self) -> None:
        self._worded: set[str] = set()  # spares the store repeats; emptied now and then to bound memory

    def lines(self, iri: str, document: Document, sentences: Sequence[Sentence]) -> Iterator[str]:
        if len(self._worded) > _REMEMBERED_WORDINGS:
            self._worded.clear()
        key = iri.removeprefix(_DOCUMENT)
        if document.title:
            yield attribute(iri, DCTERMS + "title", document.title)
        for position in sorted({sentence.chunk for sentence in sentences}):
            yield from _chunk_lines(f"{BASE}chunk:{key}-{position}", iri, document, position)
        for position, sentence in enumerate(sentences):
            node = f"{BASE}sentence:{key}-{position}"
            yield link(node, KG + "chunk", f"{BASE}chunk:{key}-{sentence.chunk}")
            yield attribute(node, KG + "position", position)
            yield attribute(node, KG + "text", sentence.text)
            for term in sentence.terms:
                yield link(node, KG + "mentions", mentioned := term_iri(term))
                if mentioned not in self._worded:
                    self._worded.add(mentioned)
                    yield attribute(mentioned, KG + "wording", term)
            for number, triplet in enumerate(sentence.triplets):
                yield from self._triplet_lines(f"{BASE}triplet:{key}-{position}-{number}", node, triplet)

    def _triplet_lines(self, node: str, sentence: str, triplet: Triplet) -> Iterator[str]:
        yield link(node, KG + "sentence", sentence)
        yield link(node, KG + "subject", term_iri(triplet.subject))
        yield link(node, KG + "relation", relation := f"{BASE}relation:{local_name(triplet.relation)}")
        if isinstance(triplet.object, Value):
            text, datatype, unit = triplet.object
            yield attribute(node, KG + "object", Literal(text, datatype=NamedNode(XSD + datatype)))
            if unit:
                yield attribute(node, KG + "unit", unit)
        else:
            yield link(node, KG + "object", term_iri(triplet.object))
        for field in ("rule", "mood", "generic"):
            if (value := getattr(triplet, field)) != Triplet._field_defaults[field]:
                yield attribute(node, KG + field, value)
        if triplet.wording not in ("", triplet.relation):
            yield attribute(node, KG + "phrasing", triplet.wording)
        if (described := f"{relation} {triplet.inverse}") not in self._worded:
            self._worded.add(described)
            yield attribute(relation, KG + "wording", triplet.relation)
            if triplet.inverse:
                yield attribute(relation, KG + "inverseWording", triplet.inverse)


def _chunk_lines(node: str, parent: str, document: Document, position: int) -> Iterator[str]:
    yield link(node, DCTERMS + "isPartOf", parent)
    yield attribute(node, KG + "position", position)
    if not document.chunks:  # a list of terms
        return
    chunk = document.chunks[position]
    if chunk.place:
        yield attribute(node, KG + "place", chunk.place)
    if chunk.kind != "paragraph":
        yield attribute(node, KG + "layout", chunk.kind)
        yield attribute(node, KG + "depth", chunk.depth)
