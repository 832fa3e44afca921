"""The text's claims as facts in the ontology's own properties."""

from collections.abc import Iterator
from typing import NamedTuple

import pyoxigraph as ox

from kgplugin.corpus.model import Corpus
from kgplugin.language.model import Value
from kgplugin.language.wording import fold
from kgplugin.learning.extension.literals import literal_for
from kgplugin.learning.extension.readings import content, find_readings
from kgplugin.learning.lexicon import Lexicon
from kgplugin.sources import Schema


class Fact(NamedTuple):
    subject: str
    relation: str  # an IRI
    object: str | ox.Literal
    confidence: float
    evidence: tuple[int, ...]
    restriction: bool = False


def find_facts(corpus: Corpus, lexicon: Lexicon, schema: Schema, individuals: frozenset[str]) -> Iterator[Fact]:
    named = {fold(content(name)): relation for relation in schema.relations.values() for name in relation.names}
    for subject, wording, value, sentence, *_ in find_readings(corpus, lexicon):
        if subject in individuals and (relation := named.get(fold(content(wording)))):
            if isinstance(value, Value):
                if relation.kind == "datatype" and (literal := literal_for(value, relation)):
                    yield Fact(subject, relation.iri, literal, 0.8, (sentence,))
            elif relation.kind == "object" and value in individuals:
                yield Fact(subject, relation.iri, value, 0.8, (sentence,))
