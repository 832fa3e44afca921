"""Files a long top level into folders, in the same way for the exports and for the web page."""

from collections.abc import Iterable

from kgplugin.results.ontology import GROUP_SEPARATOR, Ontology
from kgplugin.store.names import SUBCLASS

LONGEST_TOP_LEVEL = 40

type Folder = tuple[str, ...]
"""Its label, after those of the folders that it lies in. The folder of the classes without a group has none."""


def filed_classes(ontology: Ontology) -> dict[str, Folder]:
    """The folder of each top-level class, by IRI. Empty where they are few, or none has a group."""
    placed = {s.subject for s in ontology.statements if s.predicate == SUBCLASS and not s.restriction}
    roots = [e for e in ontology.entities if e.kind == "class" and not e.existing and e.iri not in placed]
    if len(roots) <= LONGEST_TOP_LEVEL or not any(root.group for root in roots):
        return {}
    return {root.iri: tuple(root.group.split(GROUP_SEPARATOR)) if root.group else () for root in roots}


def with_enclosing(folders: Iterable[Folder]) -> list[Folder]:
    """These folders and all that they lie in, sorted."""
    return sorted({folder[: depth + 1] for folder in folders for depth in range(len(folder) or 1)})
