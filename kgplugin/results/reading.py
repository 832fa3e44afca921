"""Reads a run graph back into its ontology, evidence and topics."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, cast

import pyoxigraph as ox

from kgplugin.results.ontology import DECLARATIONS, Entity, Ontology, Property, Statement
from kgplugin.store.names import KG, LABEL, OWL, PROV, RDF, RDFS, SKOS, TOPIC, TYPE
from kgplugin.store.ntriples import canonical

_KINDS = {declaration: kind for kind, declaration in DECLARATIONS.items()}


class Evidence(NamedTuple):
    quote: str
    citation: str
    resources: tuple[str, ...] = ()


class Topic(NamedTuple):
    iri: str
    label: str
    variants: tuple[str, ...]
    broader: tuple[str, ...]
    terms: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Result:
    ontology: Ontology  # its statements' evidence indexes the list below
    evidence: list[Evidence]
    topics: list[Topic]
    documents: tuple[str, ...]  # IRIs of the documents that the run covered


class Node(dict[str, list[Any]]):
    """The objects of one subject, by predicate."""

    def text(self, predicate: str) -> str:
        values = self.get(predicate)
        return str(values[0].value) if values else ""

    def texts(self, predicate: str) -> tuple[str, ...]:
        values = self.get(predicate)
        return tuple(sorted(value.value for value in values)) if values else ()

    def target(self) -> str | ox.Literal:
        """Its rdf:object: an IRI, or a literal in one form whichever store it came from."""
        value = self[RDF + "object"][0]
        return canonical(value) if isinstance(value, ox.Literal) else str(value.value)


def by_subject(triples: Iterable[ox.Triple | ox.Quad]) -> dict[str, Node]:
    """Sorted by subject."""
    nodes: defaultdict[str, Node] = defaultdict(Node)
    for triple in triples:
        nodes[cast(ox.NamedNode, triple.subject).value].setdefault(triple.predicate.value, []).append(triple.object)
    return dict(sorted(nodes.items()))


def read_result(triples: Iterable[ox.Triple | ox.Quad]) -> Result:
    nodes = by_subject(triples)
    quoted = {iri: node for iri, node in nodes.items() if KG + "quote" in node}
    evidence = [
        Evidence(node.text(KG + "quote"), node.text(KG + "citation"), node.texts(PROV + "wasDerivedFrom"))
        for node in quoted.values()
    ]
    numbers = {iri: number for number, iri in enumerate(quoted)}
    ontology, topics = Ontology(), []
    documents: tuple[str, ...] = ()
    for iri, node in nodes.items():
        documents += node.texts(KG + "covers")
        if KG + "method" in node:
            ontology.statements.append(_statement(node, numbers, evidence))
        elif iri.startswith(TOPIC):
            names = node.text(SKOS + "prefLabel"), node.texts(SKOS + "altLabel")
            topics.append(Topic(iri, *names, node.texts(SKOS + "broader"), node.texts(KG + "term")))
        elif kind := next((_KINDS[name] for name in node.texts(TYPE) if name in _KINDS), None):
            if kind in ("class", "individual", "concept"):
                ontology.entities.append(_entity(iri, kind, node))
            else:
                ontology.properties.append(_property(iri, kind, node))
    return Result(ontology=ontology, evidence=evidence, topics=topics, documents=documents)


def _entity(iri: str, kind: Any, node: Node) -> Entity:
    return Entity(
        iri=iri,
        kind=kind,
        label=node.text(LABEL),
        variants=node.texts(SKOS + "altLabel"),
        aliases=node.texts(KG + "alias"),
        definition=node.text(SKOS + "definition"),
        frequency=int(node.text(KG + "frequency") or 0),
        termhood=float(node.text(KG + "termhood") or 0),
        group=node.text(KG + "group"),
        existing=KG + "existing" in node,
    )


def _property(iri: str, kind: Any, node: Node) -> Property:
    return Property(
        iri=iri,
        kind=kind,
        label=node.text(LABEL),
        variants=node.texts(SKOS + "altLabel"),
        inverse=node.text(OWL + "inverseOf"),
        domain=node.text(RDFS + "domain"),
        range=node.text(RDFS + "range"),
        existing=KG + "existing" in node,
    )


def _statement(node: Node, numbers: dict[str, int], evidence: list[Evidence]) -> Statement:
    best = [numbers[iri] for iri in node.texts(KG + "evidence")]
    further = sorted((numbers[iri] for iri in node.texts(KG + "furtherEvidence")), key=evidence.__getitem__)
    return Statement(
        subject=node.text(RDF + "subject"),
        predicate=node.text(RDF + "predicate"),
        object=node.target(),
        confidence=float(node.text(KG + "confidence")),
        methods=tuple(node.text(KG + "method").split(", ")),
        evidence=(*best, *further),
        restriction=KG + "restriction" in node,
    )
