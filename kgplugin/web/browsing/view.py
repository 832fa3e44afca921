"""The current runs with the review decisions applied, and indexes over them that are built when first needed."""

import threading
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import Any, cast

from kgplugin.memory import rare_collections
from kgplugin.results.decisions import Decision
from kgplugin.results.ontology import Entity, Statement
from kgplugin.results.proposals import Proposals
from kgplugin.results.reading import Result, Topic
from kgplugin.store.names import term_iri
from kgplugin.web.browsing.hierarchy import Hierarchy, Node, class_hierarchy, concept_hierarchy, topic_hierarchy
from kgplugin.web.browsing.search import SearchIndex


def corpus_terms(entity: Entity) -> list[str]:
    """What the user's ontology declares has an IRI of its own, which no sentence mentions."""
    return [term_iri(entity.label) if entity.existing else entity.iri, *entity.aliases]


def _once[T](build: Callable[[View], T]) -> Callable[[View], T]:
    """Requests that need an index at the same moment wait for one of them to build it."""

    @wraps(build)
    def built(view: View) -> T:
        if build not in view.built:
            with view.building, rare_collections():
                if build not in view.built:
                    view.built[build] = build(view)
        return cast(T, view.built[build])

    return built


class View:
    def __init__(
        self,
        result: Result,
        base: str,
        decisions: Sequence[Decision],
        topics: Sequence[Topic],
        concept_of: Mapping[str, str],
    ) -> None:
        """`base` is the ontology that the run extends, if any. `concept_of` gives classified terms their concept."""
        self.result, self.decisions, self.concept_of = result, decisions, concept_of
        self._base, self._topics = base, topics
        self.built: dict[object, Any] = {}
        self.building = threading.RLock()

    def prepare(self) -> None:
        for index in (self.classes, self.topics, self.concepts, self.names, self.touching, self.topic_of, self.queue):
            index()

    @_once
    def proposals(self) -> Proposals:
        return Proposals(self.result, self.decisions, self._base)

    def node(self, entity: Entity) -> Node:
        return Node.of(entity, self.proposals().namesakes)

    @_once
    def entities(self) -> dict[str, Entity]:
        """By their own IRIs and by those of the corpus terms that stand for them."""
        entities = self.proposals().entities
        return {iri: entity for entity in entities.values() for iri in corpus_terms(entity)} | entities

    @_once
    def classes(self) -> Hierarchy:
        return class_hierarchy(self.proposals().ontology, self.proposals().namesakes)

    @_once
    def topics(self) -> Hierarchy:
        return topic_hierarchy(self._topics)

    @_once
    def concepts(self) -> Hierarchy:
        return concept_hierarchy(self.concept_of, self.entities())

    @_once
    def topic_of(self) -> dict[str, Topic]:
        """By its own IRI and by those of its terms."""
        return {iri: topic for topic in self._topics for iri in (topic.iri, *topic.terms)}

    @_once
    def touching(self) -> dict[str, list[Statement]]:
        """The statements from and to each entity."""
        found = defaultdict(list)
        for statement in self.proposals().ontology.statements:
            found[statement.subject].append(statement)
            if isinstance(statement.object, str) and statement.object != statement.subject:
                found[statement.object].append(statement)
        return dict(found)

    @_once
    def queue(self) -> list[Statement]:
        return self.proposals().open_statements()

    @_once
    def names(self) -> SearchIndex:
        """Each thing once: as a term of the ontology, or else as a topic, or else as a classified term."""
        entities = self.entities()
        nodes = [(self.node(entity), (entity.label, *entity.variants)) for entity in self.proposals().ontology.entities]
        topics = [topic for topic in self._topics if not any(term in entities for term in topic.terms)]
        nodes += [(Node(topic.iri, topic.label, "topic"), topic.variants) for topic in topics]
        classified = (node for node in self.concepts().nodes.values() if node.kind == "term")
        nodes += [(node, ()) for node in classified if node.iri not in self.topic_of()]
        return SearchIndex((name, node) for node, variants in nodes for name in dict.fromkeys((node.label, *variants)))
