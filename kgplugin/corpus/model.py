"""The part of a corpus graph that a run covers, as the learners see it. Every list is in a repeatable order."""

from dataclasses import dataclass
from typing import NamedTuple

from kgplugin.language.model import Triplet


class StoredDocument(NamedTuple):
    iri: str
    names: tuple[str, ...]  # identical documents are stored once, under all their names
    title: str
    resources: tuple[str, ...] = ()  # IRIs, where the text came out of a triple store


class StoredSentence(NamedTuple):
    iri: str
    document: int  # index into Corpus.documents
    chunk: int  # position of its chunk in the document, from 0
    position: int  # position in the document, from 0
    text: str
    place: str
    terms: tuple[str, ...]  # sorted
    triplets: tuple[Triplet, ...]  # without `wording`, which no learner reads
    heading: bool = False


@dataclass(frozen=True)
class Corpus:
    graph: str
    documents: list[StoredDocument]
    sentences: list[StoredSentence]  # in reading order

    def __repr__(self) -> str:
        return f"<Corpus of {len(self.documents):,} documents and {len(self.sentences):,} sentences>"

    def citation(self, sentence: StoredSentence) -> str:
        name = self.documents[sentence.document].names[0]
        return f"{name}, {sentence.place}" if sentence.place else name
