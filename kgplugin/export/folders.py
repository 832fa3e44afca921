"""Folders for an ontology's top level. They keep our namespace under any base IRI, so that readers can skip them."""

from collections.abc import Iterator

from kgplugin.export.owl import english
from kgplugin.results.filing import Folder, filed_classes, with_enclosing
from kgplugin.results.ontology import Ontology
from kgplugin.store.names import GROUP, LABEL, OWL, RDFS, SUBCLASS, TYPE, local_name
from kgplugin.store.ntriples import attribute, link

_FOLDER_COMMENT = (
    "A folder: whatever belongs to one of the classes below it. The documents discuss these classes under this topic; "
    "they are not kinds of the thing that the topic is named after."
)


def folder_lines(ontology: Ontology) -> Iterator[str]:
    """Protégé folds a list only under a class, so a long top level gets classes that claim nothing else."""
    filed = filed_classes(ontology)
    yield from (link(iri, SUBCLASS, _folder_iri(path)) for iri, path in filed.items())
    for path in with_enclosing(filed.values()):
        iri = _folder_iri(path)
        yield link(iri, TYPE, OWL + "Class")
        yield attribute(iri, LABEL, english(f"[anything listed under {' / '.join(path) or 'no topic'}]"))
        yield attribute(iri, RDFS + "comment", english(_FOLDER_COMMENT))
        if len(path) > 1:
            yield link(iri, SUBCLASS, _folder_iri(path[:-1]))


def _folder_iri(path: Folder) -> str:
    return GROUP + (".".join(map(local_name, path)) or "other.topics")
