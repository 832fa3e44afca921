"""Writes a user's ontology and the additions as one file. Its axioms come from its file, never from a store."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import pyoxigraph as ox
from lxml import etree

from kgplugin.errors import KgError
from kgplugin.export.additions import additions_iri, refuse_overwriting, update_catalog
from kgplugin.export.formats import format_of, write_rdf
from kgplugin.files import atomic_write
from kgplugin.sources import Source
from kgplugin.store.names import OWL, SUBCLASS, TYPE, XSD

_OWLXML_ENDINGS = (".owx", ".owl", ".xml")
_DECLARED = {
    OWL + "Class": "Class",
    OWL + "NamedIndividual": "NamedIndividual",
    OWL + "ObjectProperty": "ObjectProperty",
    OWL + "DatatypeProperty": "DataProperty",
    OWL + "AnnotationProperty": "AnnotationProperty",
}


def check_merge_target(source: Source, path: Path) -> None:
    refuse_overwriting(path, source.locations)
    if not source.files[0].owlxml:
        format_of(path)
    elif path.suffix.lower() not in _OWLXML_ENDINGS:
        raise KgError(f"{path}: only OWL/XML keeps every axiom of an OWL/XML file exactly. Name it .owx or .owl.")


def write_merged(source: Source, additions: Iterable[str], path: Path) -> None:
    check_merge_target(source, path)
    base = source.files[0]
    lines = sorted({line for line in additions if not line.startswith(f"<{additions_iri(source.iri)}> ")})
    if base.owlxml:
        root = etree.fromstring(base.owlxml)
        for axiom in _Axioms(lines, source).elements():
            root.append(axiom)
            axiom.tail = "\n"
        with atomic_write(path) as file:
            file.write(etree.tostring(root, encoding="UTF-8", xml_declaration=True))
    else:
        write_rdf([*base.lines(), *lines], path, prefixes=base.prefixes)
    update_catalog(path.parent, {iri: file for iri, file in source.locations.items() if iri != source.iri})


def _element(tag: str, *children: Any, text: str | None = None, **attributes: str) -> Any:
    element = etree.Element(f"{{{OWL}}}{tag}", attributes)
    element.extend(children)
    element.text = text
    return element


def _value(node: Any) -> Any:
    if isinstance(node, ox.NamedNode):
        return _element("IRI", text=node.value)
    element = _element("Literal", text=node.value)
    if node.language:
        element.set("{http://www.w3.org/XML/1998/namespace}lang", node.language)
    elif node.datatype.value != XSD + "string":
        element.set("datatypeIRI", node.datatype.value)
    return element


class _Axioms:
    """The few kinds of axiom that additions hold, as OWL/XML."""

    def __init__(self, lines: list[str], source: Source) -> None:
        self._triples: list[Any] = list(ox.parse("".join(lines), ox.RdfFormat.N_TRIPLES))
        known: list[Any] = [*(triple for file in source.files for triple in file.triples), *self._triples]
        self._relations = {
            triple.subject.value: _DECLARED[triple.object.value]
            for triple in known
            if triple.predicate.value == TYPE
            and triple.object.value in (OWL + "ObjectProperty", OWL + "DatatypeProperty")
        }
        self._blanks: defaultdict[Any, list[tuple[str, Any]]] = defaultdict(list)
        for triple in self._triples:
            if isinstance(triple.subject, ox.BlankNode):
                self._blanks[triple.subject].append((triple.predicate.value, triple.object))

    def elements(self) -> Iterator[Any]:
        notes = {}
        for pairs in self._blanks.values():
            key = tuple(dict(pairs).get(f"{OWL}annotated{part}") for part in ("Source", "Property", "Target"))
            notes[key] = [(name, value) for name, value in pairs if not name.startswith((OWL, TYPE))]
        for subject, predicate, target, _ in self._triples:
            if isinstance(subject, ox.NamedNode):
                axiom = self._axiom(subject.value, predicate.value, target)
                axiom[:0] = [
                    _element("Annotation", _element("AnnotationProperty", IRI=name), _value(value))
                    for name, value in notes.get((subject, predicate, target), ())
                ]
                yield axiom

    def _axiom(self, subject: str, predicate: str, target: Any) -> Any:
        individual = _element("NamedIndividual", IRI=subject)
        if predicate == TYPE and target.value in _DECLARED:
            return _element("Declaration", _element(_DECLARED[target.value], IRI=subject))
        if predicate == TYPE:
            return _element("ClassAssertion", self._class(target), individual)
        if predicate == SUBCLASS:
            return _element("SubClassOf", _element("Class", IRI=subject), self._class(target))
        kind = self._relations.get(predicate, "AnnotationProperty")
        about = _element("IRI", text=subject) if kind == "AnnotationProperty" else individual
        value = _element("NamedIndividual", IRI=target.value) if kind == "ObjectProperty" else _value(target)
        tag = "AnnotationAssertion" if kind == "AnnotationProperty" else kind + "Assertion"
        return _element(tag, _element(kind, IRI=predicate), about, value)

    def _class(self, node: Any) -> Any:
        if isinstance(node, ox.NamedNode):
            return _element("Class", IRI=node.value)
        parts = dict(self._blanks[node])
        relation = _element("ObjectProperty", IRI=parts[OWL + "onProperty"].value)
        return _element("ObjectSomeValuesFrom", relation, self._class(parts[OWL + "someValuesFrom"]))
