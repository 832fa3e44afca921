"""Folders for an ontology's top level. They keep our namespace under any base IRI, so that readers can skip them."""

from collections.abc import Iterator, Sequence

from kgplugin.export.owl import english
from kgplugin.results.ontology import GROUP_SEPARATOR, Ontology
from kgplugin.store.names import GROUP, LABEL, OWL, RDFS, SUBCLASS, TYPE, local_name
from kgplugin.store.ntriples import attribute, link

_LONGEST_TOP_LEVEL = 40
_FOLDER_COMMENT = (
    "A folder: whatever belongs to one of the classes below it. The documents discuss these classes under this topic; "
    "they are not kinds of the thing that the topic is named after."
)


def folder_lines(ontology: Ontology) -> Iterator[str]:
    """Protégé folds a list only under a class, so a long top level gets classes that claim nothing else."""
    placed = {s.subject for s in ontology.statements if s.predicate == SUBCLASS and not s.restriction}
    roots = [e for e in ontology.entities if e.kind == "class" and not e.existing and e.iri not in placed]
    if len(roots) <= _LONGEST_TOP_LEVEL or not any(root.group for root in roots):
        return
    folders: set[tuple[str, ...]] = set()
    for root in roots:
        path = tuple(root.group.split(GROUP_SEPARATOR))
        folders.update(path[:depth] for depth in range(1, len(path) + 1))
        yield link(root.iri, SUBCLASS, _folder_iri(path))
    for path in sorted(folders):
        iri = _folder_iri(path)
        yield link(iri, TYPE, OWL + "Class")
        yield attribute(iri, LABEL, english(f"[anything listed under {' / '.join(path) or 'no topic'}]"))
        yield attribute(iri, RDFS + "comment", english(_FOLDER_COMMENT))
        if len(path) > 1:
            yield link(iri, SUBCLASS, _folder_iri(path[:-1]))


def _folder_iri(path: Sequence[str]) -> str:
    return GROUP + (".".join(map(local_name, path)) or "other.topics")
