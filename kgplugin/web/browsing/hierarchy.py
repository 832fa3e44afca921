"""The class tree, the topic tree and the core concepts, to be read one level at a time."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from kgplugin.results.filing import LONGEST_TOP_LEVEL, Folder, filed_classes, with_enclosing
from kgplugin.results.ontology import GROUP_SEPARATOR, Entity, Ontology
from kgplugin.results.reading import Topic
from kgplugin.results.revision import PARENT_LINKS
from kgplugin.store.names import GROUP, term_iri

ROOT = ""


class Node(NamedTuple):
    iri: str
    label: str
    kind: str  # an entity's kind, or topic, term or folder
    existing: bool = False
    frequency: int = 0

    @classmethod
    def of(cls, entity: Entity, namesakes: Mapping[str, str]) -> Node:
        return cls(entity.iri, namesakes.get(entity.iri, entity.label), entity.kind, entity.existing, entity.frequency)


_UNGROUPED = Node(GROUP + "other-classes", "other classes", "folder")
_NAMES = Node(GROUP + "other-names", "names without a class", "folder")


class Hierarchy:
    def __init__(self, nodes: Iterable[Node], links: Iterable[tuple[str, str]]) -> None:
        """`links` are (child, parent). A node is listed under each of its parents, and counted under the first."""
        self.nodes = {node.iri: node for node in nodes}
        self._parents: defaultdict[str, list[str]] = defaultdict(list)
        self._children: defaultdict[str, list[str]] = defaultdict(list)
        for child, parent in links:
            if child in self.nodes and parent in self.nodes:
                self._parents[child].append(parent)
                self._children[parent].append(child)
        self._children[ROOT] = [iri for iri in self.nodes if iri not in self._parents]
        self._sizes = Counter(above for iri in self.nodes for above in self._ancestors(iri))
        self._sorted: dict[str, list[str]] = {}

    def parents(self, iri: str) -> list[str]:
        return self._parents.get(iri, [])

    def children(self, iri: str) -> list[str]:
        """The largest branches first, then the most frequent terms."""

        def order(child: str) -> tuple[object, ...]:
            node = self.nodes[child]
            return child.startswith(GROUP + "other"), -self._sizes[child], -node.frequency, node.label

        if iri in self._children and iri not in self._sorted:
            self._sorted[iri] = sorted(self._children[iri], key=order)
        return self._sorted.get(iri, [])

    def path(self, iri: str) -> list[str]:
        """From the top level down to the node itself."""
        return [*reversed(self._ancestors(iri)), iri]

    def entry(self, iri: str) -> dict[str, Any]:
        return {**self.nodes[iri]._asdict(), "size": max(self._sizes[iri], len(self._children.get(iri, ())))}

    def _ancestors(self, iri: str) -> list[str]:
        found: dict[str, None] = {}
        while (parents := self._parents.get(iri)) and (iri := parents[0]) not in found:
            found[iri] = None
        return list(found)


def class_hierarchy(ontology: Ontology, namesakes: Mapping[str, str]) -> Hierarchy:
    """Of the user's own ontology, only what has additions."""
    predicates = set(PARENT_LINKS.values())
    links = [(s.subject, str(s.object)) for s in ontology.statements if s.predicate in predicates]
    linked = {iri for link in links for iri in link}
    nodes = [Node.of(entity, namesakes) for entity in ontology.entities if entity.iri in linked or not entity.existing]
    filed = filed_classes(ontology)
    folders = {path: _folder(path) for path in with_enclosing(filed.values())}
    links += [(iri, folders[path].iri) for iri, path in filed.items()]
    links += [(folder.iri, folders[path[:-1]].iri) for path, folder in folders.items() if len(path) > 1]
    names = [node.iri for node in nodes if node.kind == "individual" and node.iri not in linked]
    if names and (filed or len(names) > LONGEST_TOP_LEVEL):
        nodes.append(_NAMES)
        links += [(iri, _NAMES.iri) for iri in names]
    return Hierarchy([*nodes, *folders.values()], dict.fromkeys(links))


def _folder(path: Folder) -> Node:
    return Node(f"{GROUP}/{GROUP_SEPARATOR.join(path)}", path[-1], "folder") if path else _UNGROUPED


def topic_hierarchy(topics: Sequence[Topic]) -> Hierarchy:
    nodes = (Node(topic.iri, topic.label, "topic") for topic in topics)
    return Hierarchy(nodes, ((topic.iri, above) for topic in topics for above in topic.broader))


def concept_hierarchy(concept_of: Mapping[str, str], entities: Mapping[str, Entity]) -> Hierarchy:
    """`concept_of` gives each classified term its core concept. `entities` are by IRI and by alias."""
    folders = {concept: _folder((concept,)) for concept in concept_of.values()}
    terms = {}
    for term, concept in concept_of.items():
        entity = entities.get(iri := term_iri(term))
        terms[Node.of(entity, {}) if entity else Node(iri, term, "term")] = folders[concept].iri
    return Hierarchy([*folders.values(), *terms], ((node.iri, folder) for node, folder in terms.items()))
