"""One ontology file to triples. The syntax is told from the content, since Protégé saves all of them as .owl."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyoxigraph as ox
from lxml import etree

from kgplugin.documents.text import read_text
from kgplugin.errors import KgError
from kgplugin.sources.owlxml import owlxml_triples
from kgplugin.store.names import OWL, RDF, TYPE, digest

_XML = re.compile(rb"<(\?xml|!|[\w.:-]+\s+(xmlns|xml:|rdf:|ontologyIRI))")
_JSON = re.compile(rb"\{|\[\s*\{")
_OTHER_SYNTAXES = {
    "OWL functional syntax": re.compile(r"^(Prefix|Ontology)\s*\(", re.M),
    "Manchester syntax": re.compile(r"^(Prefix|Ontology):\s", re.M),
    "OBO format": re.compile(r"^(format-version:|\[Term\])", re.M),
}
_REMEDY = "Correct it, or save the file again as Turtle or RDF/XML."


@dataclass(frozen=True, kw_only=True)
class OntologyFile:
    path: Path
    triples: list[ox.Triple]  # as written: no store has rewritten a literal
    prefixes: dict[str, str]
    owlxml: bytes = b""  # the document itself if it is OWL/XML, whose triples are not exact

    @property
    def iri(self) -> str:
        """Empty where the ontology has none."""
        declared = [t.subject for t in self.triples if t.predicate.value == TYPE and _is(t.object, OWL + "Ontology")]
        imported = self.objects(OWL + "imports")
        return next((n.value for n in declared if isinstance(n, ox.NamedNode) and n.value not in imported), "")

    def lines(self) -> Iterator[str]:
        return (f"{triple} .\n" for triple in self.triples)

    def objects(self, predicate: str) -> list[str]:
        found = (t.object for t in self.triples if t.predicate.value == predicate)
        return sorted({node.value for node in found if isinstance(node, ox.NamedNode)})


def parse_file(path: Path, base_iri: str = "") -> OntologyFile:
    if not path.is_file():
        raise KgError(f"{path}: no such file. Name an OWL or SKOS file.")
    base_iri = base_iri or path.resolve().as_uri()
    with path.open("rb") as file:
        # Without byte-order marks and the zeros of UTF-16, the opening reads the same in every encoding.
        opening = file.read(4096).replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    if _XML.match(opening):
        return _parse_xml(path, base_iri)
    text = read_text(path)
    try:
        return _parsed(path, text, ox.RdfFormat.JSON_LD if _JSON.match(opening) else ox.RdfFormat.TRIG, base_iri)
    except SyntaxError as error:
        raise _text_error(path, text, error) from error


def parse_xml(path: Path) -> Any:
    """The root element. Only the entities that the document itself spells out are expanded."""
    parser = etree.XMLParser(resolve_entities="internal", no_network=True, load_dtd=False)
    try:
        return etree.fromstring(path.read_bytes(), parser)
    except etree.XMLSyntaxError as error:
        cause = re.sub(r", line \d+, column \d+$", "", error.msg)
        raise KgError(f"{path}, line {error.lineno}: {cause}. Correct the XML, or save the file again.") from error


def _parse_xml(path: Path, base_iri: str) -> OntologyFile:
    root = parse_xml(path)
    if root.tag == f"{{{OWL}}}Ontology" and f"{{{RDF}}}about" not in root.attrib:
        triples = _renamed(owlxml_triples(root, path, base_iri), path)
        return OntologyFile(path=path, triples=triples, prefixes={}, owlxml=etree.tostring(root))
    if RDF not in root.nsmap.values():
        raise KgError(f"{path}, line {root.sourceline}: this is neither RDF/XML nor OWL/XML. Name an ontology file.")
    try:
        return _parsed(path, etree.tostring(root), ox.RdfFormat.RDF_XML, base_iri)
    except SyntaxError as error:
        raise KgError(f"{path}, line {_faulty_line(root, base_iri)}: {error.msg}. {_REMEDY}") from error


def _faulty_line(root: Any, base_iri: str) -> int:
    """The RDF/XML parser tells no place, so it is shown one element at a time, within its ancestors."""
    shell = current = etree.Element(root.tag, root.attrib, root.nsmap)
    faulty = root
    children = list(root.iterchildren(etree.Element))
    while children and _is_valid(shell, base_iri):
        child = children.pop(0)
        current.append(child)
        is_valid = _is_valid(shell, base_iri)
        current.remove(child)
        if not is_valid:
            faulty, children = child, list(child.iterchildren(etree.Element))
            current = etree.SubElement(current, child.tag, child.attrib, child.nsmap)
    return int(faulty.sourceline)


def _is_valid(root: Any, base_iri: str) -> bool:
    try:
        list(ox.parse(etree.tostring(root), ox.RdfFormat.RDF_XML, base_iri=base_iri))
    except SyntaxError:
        return False
    return True


def _parsed(path: Path, content: str | bytes, syntax: ox.RdfFormat, base_iri: str) -> OntologyFile:
    parser = ox.parse(content, syntax, base_iri=base_iri)
    triples = _renamed((quad.triple for quad in parser), path)
    return OntologyFile(path=path, triples=triples, prefixes=dict(parser.prefixes))


def _renamed(triples: Iterable[ox.Triple], path: Path) -> list[ox.Triple]:
    """Parsers name blank nodes at random. These names are the same in every run, and a file's own."""
    names: dict[ox.BlankNode, ox.BlankNode] = {}
    prefix = "b" + digest(path.name)[:6]

    def rename(node: Any) -> Any:
        if isinstance(node, ox.Triple):
            raise KgError(f"{path}: it holds RDF-star triples, which OWL does not allow. Save it without them.")
        if not isinstance(node, ox.BlankNode):
            return node
        return names.setdefault(node, ox.BlankNode(f"{prefix}n{len(names)}"))

    return [ox.Triple(rename(triple.subject), triple.predicate, rename(triple.object)) for triple in triples]


def _text_error(path: Path, text: str, error: SyntaxError) -> KgError:
    for name, pattern in _OTHER_SYNTAXES.items():
        if pattern.search(text[:5000]):
            return KgError(f"{path}, line {error.lineno}: this is {name}. Save the file as Turtle or RDF/XML.")
    if "remote contexts" in error.msg:
        line = text.count("\n", 0, text.find('"@context"')) + 1
        return KgError(f"{path}, line {line}: its @context is another file, which is not fetched. Put it in this one.")
    cause = re.sub(r"^Parser error [^:]*: ", "", error.msg)
    return KgError(f"{path}{f', line {error.lineno}' if error.lineno else ''}: {cause}. {_REMEDY}")


def _is(node: Any, iri: str) -> bool:
    return isinstance(node, ox.NamedNode) and node.value == iri
