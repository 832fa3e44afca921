"""The ontology view: OWL 2 DL in one flat graph, with evidence as axiom annotations, as Protégé reads it."""

from collections.abc import Iterable, Iterator, Sequence

import pyoxigraph as ox

from kgplugin.results.ontology import DECLARATIONS, Entity, Ontology, Property, Statement, property_axiom_lines
from kgplugin.results.reading import Evidence
from kgplugin.store.names import KG, LABEL, OWL, PROV, SKOS, SUBCLASS, TYPE, digest
from kgplugin.store.ntriples import attribute, link, literal

_ANNOTATIONS = {
    KG + "confidence": "confidence",
    KG + "method": "method",
    KG + "evidenceText": "evidence",
    KG + "group": "group",
    SKOS + "altLabel": "",
    SKOS + "definition": "",
    PROV + "wasDerivedFrom": "",
}


def english(text: str) -> ox.Literal:
    return ox.Literal(text, language="en")


def owl_lines(ontology: Ontology, evidence: Sequence[Evidence]) -> list[str]:
    """Without a header. What the user's own ontology declares is only referred to."""
    lines: list[str] = []
    for entity in ontology.entities:
        if not entity.existing:
            lines += _entity_lines(entity)
    for relation in ontology.properties:
        if not relation.existing:
            lines += [*_name_lines(relation), *property_axiom_lines(relation)]
    for statement in ontology.statements:
        lines += _axiom_lines(statement, evidence)
    return [*lines, *annotation_declarations(lines, _ANNOTATIONS)]


def annotation_declarations(lines: Iterable[str], labels: dict[str, str]) -> Iterator[str]:
    used = {line.split(" ", 2)[1][1:-1] for line in lines}
    for iri in used.intersection(labels):
        yield link(iri, TYPE, OWL + "AnnotationProperty")
        if labels[iri]:
            yield attribute(iri, LABEL, english(labels[iri]))


def _name_lines(named: Entity | Property) -> Iterator[str]:
    yield link(named.iri, TYPE, DECLARATIONS[named.kind])
    yield attribute(named.iri, SKOS + "prefLabel" if named.kind == "concept" else LABEL, english(named.label))
    yield from (attribute(named.iri, SKOS + "altLabel", english(variant)) for variant in named.variants)


def _entity_lines(entity: Entity) -> Iterator[str]:
    yield from _name_lines(entity)
    if entity.definition:
        yield attribute(entity.iri, SKOS + "definition", english(entity.definition))
    if entity.group:
        yield attribute(entity.iri, KG + "group", english(entity.group))


def _axiom_lines(statement: Statement, evidence: Sequence[Evidence]) -> Iterator[str]:
    subject, predicate = f"<{statement.subject}>", f"<{statement.predicate}>"
    target = f"<{statement.object}>" if isinstance(statement.object, str) else str(statement.object)
    key = digest(subject, predicate, target)
    if statement.restriction:
        restriction = f"_:r{key}"
        yield f"{restriction} <{TYPE}> <{OWL}Restriction> .\n"
        yield f"{restriction} <{OWL}onProperty> {predicate} .\n"
        filler = "someValuesFrom" if isinstance(statement.object, str) else "hasValue"
        yield f"{restriction} <{OWL}{filler}> {target} .\n"
        predicate, target = f"<{SUBCLASS}>", restriction
    yield f"{subject} {predicate} {target} .\n"
    axiom = f"_:a{key}"
    yield f"{axiom} <{TYPE}> <{OWL}Axiom> .\n"
    yield f"{axiom} <{OWL}annotatedSource> {subject} .\n"
    yield f"{axiom} <{OWL}annotatedProperty> {predicate} .\n"
    yield f"{axiom} <{OWL}annotatedTarget> {target} .\n"
    yield f"{axiom} <{KG}confidence> {literal(statement.confidence)} .\n"
    yield f"{axiom} <{KG}method> {literal(', '.join(statement.methods))} .\n"
    for quote, citation, resources in (evidence[index] for index in statement.evidence):
        yield f"{axiom} <{KG}evidenceText> {literal(f'{quote} [{citation}]')} .\n"
        yield from (f"{axiom} <{PROV}wasDerivedFrom> <{resource}> .\n" for resource in resources)
