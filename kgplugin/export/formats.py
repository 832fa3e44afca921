"""Writes triples as sorted, repeatable RDF files."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

import pyoxigraph as ox

from kgplugin.errors import KgError
from kgplugin.files import atomic_write
from kgplugin.store.names import PREFIXES

FORMATS = {
    ".ttl": ox.RdfFormat.TURTLE,
    ".owl": ox.RdfFormat.RDF_XML,
    ".rdf": ox.RdfFormat.RDF_XML,
    ".xml": ox.RdfFormat.RDF_XML,
    ".jsonld": ox.RdfFormat.JSON_LD,
    ".nt": ox.RdfFormat.N_TRIPLES,
}
_NOT_IN_XML = bytes(set(range(32)) - set(b"\t\n\r"))
_TURTLE_TOKEN = re.compile(rb'"(?:[^"\\]|\\.)*"|<[^>]*>|([^\s"<^:]*):(\S*\\\S*)')


def format_of(path: Path) -> ox.RdfFormat:
    if found := FORMATS.get(path.suffix.lower()):
        return found
    raise KgError(f"{path}: the ending tells no format. Use one of {', '.join(FORMATS)}.")


def serialise(lines: Iterable[str], rdf_format: ox.RdfFormat, prefixes: Mapping[str, str] = {}) -> bytes:
    """From N-Triples lines in any order."""
    triples = ox.parse("".join(sorted(set(lines))), ox.RdfFormat.N_TRIPLES)
    prefixes = {**PREFIXES, **prefixes}
    content = ox.serialize(triples, format=rdf_format, prefixes=prefixes) or b""
    if rdf_format == ox.RdfFormat.RDF_XML:
        _refuse_control_characters(content)
    return _without_escaped_names(content, prefixes) if rdf_format == ox.RdfFormat.TURTLE else content


def _refuse_control_characters(xml: bytes) -> None:
    """pyoxigraph writes them, and no XML reader takes them."""
    if places := [place for byte in _NOT_IN_XML if (place := xml.find(byte)) >= 0]:
        text = xml[max(min(places) - 30, 0) : min(places) + 1].rpartition(b">")[2].decode(errors="ignore")
        raise KgError(f"RDF/XML cannot hold the control character in {text!r}. Remove it, or write Turtle.")


def _without_escaped_names(turtle: bytes, prefixes: Mapping[str, str]) -> bytes:
    """Protégé cannot read a backslash in a prefixed name, so those names are written in full."""

    def in_full(token: re.Match[bytes]) -> bytes:
        if token[2] is None:
            return token[0]
        return b"<%s%s>" % (prefixes[token[1].decode()].encode(), token[2].replace(b"\\", b""))

    return b"\n".join(_TURTLE_TOKEN.sub(in_full, line) if b"\\" in line else line for line in turtle.split(b"\n"))


def write_rdf(lines: Iterable[str], path: Path, prefixes: Mapping[str, str] = {}) -> None:
    content = serialise(lines, format_of(path), prefixes)
    with atomic_write(path) as file:
        file.write(content)
