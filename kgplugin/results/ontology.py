"""A learned ontology, or a set of additions to one, and its triples in a run graph."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

import pyoxigraph as ox

from kgplugin.corpus.model import Corpus
from kgplugin.store.names import KG, LABEL, OWL, PROV, RDF, RDFS, SKOS, TYPE, statement_iri
from kgplugin.store.ntriples import attribute, link

type EntityKind = Literal["class", "individual", "concept"]
type PropertyKind = Literal["object", "datatype", "annotation"]

DECLARATIONS = {
    "class": OWL + "Class",
    "individual": OWL + "NamedIndividual",
    "concept": SKOS + "Concept",
    "object": OWL + "ObjectProperty",
    "datatype": OWL + "DatatypeProperty",
    "annotation": OWL + "AnnotationProperty",
}
EVIDENCE_LIMIT = 3
GROUP_SEPARATOR = " > "  # between the levels of an entity's group


@dataclass(frozen=True, kw_only=True, slots=True)
class Entity:
    iri: str
    kind: EntityKind
    label: str
    variants: tuple[str, ...] = ()  # other names, exported as skos:altLabel
    aliases: tuple[str, ...] = ()  # IRIs of the corpus terms that stand for it, apart from its own
    definition: str = ""
    frequency: int = 0  # sentences that mention it
    termhood: float = 0.0
    group: str = ""  # the core concept or topic that a top-level entity is listed under; no subclass link
    existing: bool = False  # declared by the user's ontology, so that exports only refer to it
    accepted: bool = False  # set by a review decision, and not stored with the run


@dataclass(frozen=True, kw_only=True, slots=True)
class Property:
    iri: str
    kind: PropertyKind
    label: str
    variants: tuple[str, ...] = ()
    inverse: str = ""  # IRIs, each empty where unknown
    domain: str = ""
    range: str = ""
    existing: bool = False


@dataclass(frozen=True, kw_only=True, slots=True)
class Statement:
    subject: str
    predicate: str
    object: str | ox.Literal
    confidence: float
    methods: tuple[str, ...]
    evidence: tuple[int, ...]  # indices into Corpus.sentences, best first
    restriction: bool = False  # means: subject SubClassOf (predicate some object)

    @property
    def iri(self) -> str:
        value = self.object if isinstance(self.object, str) else self.object.value
        return statement_iri(self.subject, self.predicate, value)


@dataclass(frozen=True, kw_only=True)
class Ontology:
    entities: list[Entity] = field(default_factory=list)
    properties: list[Property] = field(default_factory=list)
    statements: list[Statement] = field(default_factory=list)

    def named(self) -> list[Entity | Property]:
        return [*self.entities, *self.properties]


def ontology_lines(ontology: Ontology, corpus: Corpus) -> Iterator[str]:
    """Evidence is copied in, so that a run stays whole when its documents change."""
    for entity in ontology.entities:
        yield from _declaration_lines(entity)
        yield from _entity_lines(entity)
    for relation in ontology.properties:
        yield from _declaration_lines(relation)
        yield from property_axiom_lines(relation)
    for statement in ontology.statements:
        yield from _statement_lines(statement, corpus)
    for index in sorted({index for s in ontology.statements for index in s.evidence[:EVIDENCE_LIMIT]}):
        sentence = corpus.sentences[index]
        yield attribute(sentence.iri, KG + "quote", sentence.text)
        yield attribute(sentence.iri, KG + "citation", corpus.citation(sentence))
        for resource in corpus.documents[sentence.document].resources:
            yield link(sentence.iri, PROV + "wasDerivedFrom", resource)


def property_axiom_lines(relation: Property) -> Iterator[str]:
    axioms = {OWL + "inverseOf": relation.inverse, RDFS + "domain": relation.domain, RDFS + "range": relation.range}
    yield from (link(relation.iri, predicate, target) for predicate, target in axioms.items() if target)


def _declaration_lines(named: Entity | Property) -> Iterator[str]:
    yield link(named.iri, TYPE, DECLARATIONS[named.kind])
    yield attribute(named.iri, LABEL, named.label)
    yield from (attribute(named.iri, SKOS + "altLabel", variant) for variant in named.variants)
    if named.existing:
        yield attribute(named.iri, KG + "existing", True)


def _entity_lines(entity: Entity) -> Iterator[str]:
    yield from (link(entity.iri, KG + "alias", alias) for alias in entity.aliases)
    details: dict[str, str | float] = {
        SKOS + "definition": entity.definition,
        KG + "frequency": entity.frequency,
        KG + "termhood": entity.termhood,
        KG + "group": entity.group,
    }
    yield from (attribute(entity.iri, predicate, value) for predicate, value in details.items() if value)


def _statement_lines(statement: Statement, corpus: Corpus) -> Iterator[str]:
    def with_object(subject: str, predicate: str) -> str:
        value = statement.object
        return link(subject, predicate, value) if isinstance(value, str) else attribute(subject, predicate, value)

    node = statement.iri
    if statement.restriction:
        yield attribute(node, KG + "restriction", True)
    else:
        yield with_object(statement.subject, statement.predicate)
    yield link(node, RDF + "subject", statement.subject)
    yield link(node, RDF + "predicate", statement.predicate)
    yield with_object(node, RDF + "object")
    yield attribute(node, KG + "confidence", statement.confidence)
    yield attribute(node, KG + "method", ", ".join(statement.methods))
    for rank, index in enumerate(statement.evidence[:EVIDENCE_LIMIT]):
        yield link(node, KG + ("furtherEvidence" if rank else "evidence"), corpus.sentences[index].iri)
