"""OWL/XML to triples, through owlready2."""

from io import BytesIO
from itertools import count
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

import pyoxigraph as ox
from lxml import etree

from kgplugin.errors import KgError
from kgplugin.store.names import OWL, RDF, TYPE

# owlready2 garbles these, and none of them bears on names or on the hierarchy.
_LEFT_OUT = {"Prefix", "Import", "Annotation", "DLSafeRule", "HasKey", "DatatypeDefinition"}
_XML_BASE = "{http://www.w3.org/XML/1998/namespace}base"
_STAND_IN = "urn:kgplugin:document"
# owlready2 strips the last slash from an IRI, but not from an abbreviated one. So all are given as "whole:IRI".
_OPENING = f'<Ontology xmlns="{OWL}" ontologyIRI="{_STAND_IN}"><Prefix name="whole" IRI=""/>'.encode()


def owlxml_triples(root: Any, path: Path, base_iri: str) -> list[ox.Triple]:
    """Axioms are converted one at a time, so that a fault has a line."""
    from owlready2.owlxml_2_ntriples import parse

    triples: list[ox.Triple] = []
    blanks = count()

    def add(subject: str, predicate: str, target: Any) -> None:
        if subject != _STAND_IN:
            triples.append(ox.Triple(_node(subject), ox.NamedNode(predicate), target))

    def add_link(subject: str, predicate: str, target: str) -> None:
        add(subject, predicate, _node(target))

    def add_value(subject: str, predicate: str, value: object, datatype: str) -> None:
        add(subject, predicate, _literal(str(value), datatype))

    ontology = root.get("ontologyIRI") or "_:ontology"
    base_iri = root.get(_XML_BASE) or root.get("ontologyIRI") or base_iri
    prefixes = {prefix.get("name"): prefix.get("IRI") for prefix in root.iterchildren(f"{{{OWL}}}Prefix")}
    axiom = root
    try:
        add_link(ontology, TYPE, OWL + "Ontology")
        if version := root.get("versionIRI"):
            add_link(ontology, OWL + "versionIRI", version)
        for axiom in root.iterchildren(etree.Element):
            name = etree.QName(axiom).localname
            if name == "Import":
                add_link(ontology, OWL + "imports", axiom.text.strip())
            elif name not in _LEFT_OUT:
                document = _OPENING + _standing_alone(axiom, base_iri, prefixes) + b"</Ontology>"
                parse(BytesIO(document), add_link, add_value, lambda: f"_:b{next(blanks)}")
    except Exception as error:  # owlready2 lets out whatever its handlers raise
        raise KgError(
            f"{path}, line {axiom.sourceline}: this {etree.QName(axiom).localname} cannot be read. "
            "Correct it, or save the file again as Turtle or RDF/XML."
        ) from error
    return triples


def _standing_alone(axiom: Any, base_iri: str, prefixes: dict[str, str]) -> bytes:
    """With whole IRIs, and without the annotations on it."""

    def whole(iri: str | None, abbreviated: str | None) -> str:
        if iri is None:
            prefix, _, name = (abbreviated or "").strip().partition(":")
            return f"whole:{prefixes[prefix]}{name}"
        return "whole:" + (base_iri.partition("#")[0] + iri if iri.startswith("#") else urljoin(base_iri, iri))

    copy = etree.fromstring(etree.tostring(axiom, with_tail=False))
    etree.strip_elements(copy, f"{{{OWL}}}Annotation")
    for element in copy.iter(etree.Element):
        if "IRI" in element.attrib or "abbreviatedIRI" in element.attrib:
            element.set("abbreviatedIRI", whole(element.attrib.pop("IRI", None), element.get("abbreviatedIRI")))
        elif element.tag == f"{{{OWL}}}AbbreviatedIRI":
            element.text = whole(None, element.text)
        elif element.tag == f"{{{OWL}}}IRI":
            element.tag, element.text = f"{{{OWL}}}AbbreviatedIRI", whole((element.text or "").strip(), None)
    return bytes(etree.tostring(copy))


def _node(name: str) -> ox.NamedNode | ox.BlankNode:
    return ox.BlankNode(name[2:]) if name.startswith("_:") else ox.NamedNode(name)


def _literal(text: str, datatype: str) -> ox.Literal:
    if datatype.startswith("@"):
        return ox.Literal(text, language=datatype[1:])
    return ox.Literal(text, datatype=ox.NamedNode(datatype) if datatype not in ("", RDF + "PlainLiteral") else None)
