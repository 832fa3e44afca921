"""Parts of an ontology: what is sure enough, what was accepted, and what has a place in the user's ontology."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from kgplugin.results.ontology import Entity, Ontology, Statement
from kgplugin.results.revision import PARENT_LINKS, REVIEWED


def restrict(ontology: Ontology, *, min_confidence: float = 0.0, accepted: bool = False) -> Ontology:
    """The statements that are sure enough, or accepted, and the entities and properties that go with them."""
    statements = [
        statement
        for statement in ontology.statements
        if statement.confidence >= min_confidence and (REVIEWED in statement.methods or not accepted)
    ]
    if len(statements) == len(ontology.statements) and not accepted:
        return ontology
    used = _parts(statements)
    entities = [entity for entity in ontology.entities if entity.iri in used or entity.accepted or not accepted]
    properties = [relation for relation in ontology.properties if relation.iri in used]
    if accepted:
        properties = [replace(relation, inverse="", domain="", range="") for relation in properties]
    else:
        inverses = {relation.inverse for relation in properties} - used
        properties += [relation for relation in ontology.properties if relation.iri in inverses]
    return Ontology(entities=entities, properties=properties, statements=statements)


def keeping(additions: Ontology, statements: Iterable[Statement]) -> Ontology:
    """With only these statements, less those about a new class that has lost its way up to the user's ontology.

    What the user accepted needs no such way.
    """
    statements = list(statements)
    loose = _loose(additions, statements, vouched_for=_accepted_terms(additions.entities, statements))
    statements = [s for s in statements if s.subject not in loose and s.object not in loose]
    used = _parts(statements)
    return replace(
        additions,
        entities=[entity for entity in additions.entities if entity.iri in used or entity.accepted],
        properties=[relation for relation in additions.properties if relation.iri in used],
        statements=statements,
    )


def placed(additions: Ontology, statements: Iterable[Statement]) -> Ontology:
    """As `keeping`, but the user's own classes all stay, used or not."""
    kept = keeping(additions, statements)
    used = {entity.iri for entity in kept.entities}
    return replace(kept, entities=[entity for entity in additions.entities if entity.existing or entity.iri in used])


def unplaced(additions: Ontology) -> list[Entity]:
    """The new classes and concepts that have no parent."""
    children = {s.subject for s in additions.statements if s.predicate in PARENT_LINKS.values()}
    return [entity for entity in additions.entities if _needs_parent(entity) and entity.iri not in children]


def _needs_parent(entity: Entity) -> bool:
    return not entity.existing and entity.kind != "individual"


def _accepted_terms(entities: Iterable[Entity], statements: Iterable[Statement]) -> set[object]:
    return {e.iri for e in entities if e.accepted} | _parts(s for s in statements if REVIEWED in s.methods)


def _loose(additions: Ontology, statements: Sequence[Statement], *, vouched_for: set[object]) -> set[str]:
    children = defaultdict(list)
    for statement in statements:
        if statement.predicate in PARENT_LINKS.values():
            children[statement.object].append(statement.subject)
    loose = {entity.iri for entity in additions.entities if _needs_parent(entity) and entity.iri not in vouched_for}
    held = [iri for iri in children if iri not in loose]
    for parent in held:  # grows
        found = loose.intersection(children.get(parent, ()))
        loose -= found
        held += found
    return loose


def _parts(statements: Iterable[Statement]) -> set[object]:
    return {part for s in statements for part in (s.subject, s.predicate, s.object)}
