"""All that the page shows of one term, topic or statement."""

from collections.abc import Callable, Sequence
from typing import Any

from kgplugin.results.ontology import Entity, Statement
from kgplugin.results.revision import PARENT_LINKS
from kgplugin.web.browsing.hierarchy import Hierarchy, Node
from kgplugin.web.browsing.marking import marked
from kgplugin.web.browsing.view import View, corpus_terms
from kgplugin.web.errors import HttpError

type Json = dict[str, Any]
type Mentions = Callable[[Sequence[str]], list[tuple[str, ...]]]

SECTIONS = ("parents", "children", "relations")
_FIRST_STATEMENTS = 12
_MOST_SUBTOPICS = 60
_MOST_MENTIONS = 8


def statement_entry(view: View, statement: Statement) -> Json:
    proposals = view.proposals()
    proposal = proposals.describe(statement)
    subject = proposals.entities.get(statement.subject)
    target = proposals.entities.get(statement.object) if isinstance(statement.object, str) else None
    names = [proposal.object, *(name for e in (subject, target) if e for name in (e.label, *e.variants))]
    return {
        **proposal._asdict(),
        "subject": view.node(subject)._asdict() if subject else {"label": proposal.subject},
        "object": view.node(target)._asdict() if target else {"label": proposal.object},
        "link": statement.predicate in PARENT_LINKS.values(),
        "evidence": [{"pieces": marked(quote, names), "source": source} for quote, source, _ in proposal.evidence],
    }


def statements_about(view: View, iri: str, section: str) -> list[Statement]:
    """Those with the most frequent terms first."""
    entities, links = view.proposals().entities, set(PARENT_LINKS.values())

    def section_of(statement: Statement) -> str:
        return "relations" if statement.predicate not in links else SECTIONS[statement.subject != iri]

    def order(statement: Statement) -> tuple[object, ...]:
        other = statement.object if statement.subject == iri else statement.subject
        frequency = entities[str(other)].frequency if other in entities else 0
        return statement.subject != iri, -frequency, statement.predicate, str(other)

    return sorted((s for s in view.touching().get(iri, ()) if section_of(s) == section), key=order)


def term_entry(view: View, iri: str, mentions: Mentions) -> Json:
    """A topic's IRI gives the term that it is named after, where the ontology has that."""
    topic = view.topic_of().get(iri)
    entity = next(filter(None, map(view.entities().get, (iri, *(topic.terms if topic else ())))), None)
    classified = view.concepts().nodes.get(iri)
    if entity:
        node, variants, terms = view.node(entity), entity.variants, corpus_terms(entity)
        topic = topic or next(filter(None, map(view.topic_of().get, terms)), None)
    elif topic:
        node, variants, terms = Node(topic.iri, topic.label, "topic"), topic.variants, list(topic.terms)
    elif classified and classified.kind == "term":
        node, variants, terms = classified, (), [iri]
    else:
        raise HttpError("The current runs do not have this term. It may have been rejected.", 404)
    subtopics = view.topics().children(topic.iri)[:_MOST_SUBTOPICS] if topic else []
    return {
        **node._asdict(),
        **(_entity_details(view, entity) if entity else {}),
        "variants": variants,
        "paths": {
            "classes": _path(view.classes(), node.iri),
            "topics": _path(view.topics(), topic.iri) if topic else [],
            "concepts": next(filter(None, (_path(view.concepts(), term) for term in (node.iri, *terms))), []),
        },
        "subtopics": [view.topics().entry(child) for child in subtopics],
        "mentions": _sentences(mentions(terms), [entity.label if entity else node.label, *variants]),
    }


def _entity_details(view: View, entity: Entity) -> Json:
    details: Json = {"definition": entity.definition, "accepted": entity.accepted}
    for section in SECTIONS:
        statements = statements_about(view, entity.iri, section)
        first = [statement_entry(view, statement) for statement in statements[:_FIRST_STATEMENTS]]
        details[section] = {"total": len(statements), "items": first}
    return details


def _path(hierarchy: Hierarchy, iri: str) -> list[Json]:
    return [hierarchy.entry(step) for step in hierarchy.path(iri)] if iri in hierarchy.nodes else []


def _sentences(rows: list[tuple[str, ...]], names: list[str]) -> list[Json]:
    sources = {text: f"{document}, {place}" if place else document for text, document, place in sorted(rows)}
    chosen = sorted(sources, key=lambda text: (sources[text], text))[:_MOST_MENTIONS]
    return [{"pieces": marked(text, names), "source": sources[text]} for text in chosen]
