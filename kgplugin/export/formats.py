"""Writes triples as sorted, repeatable RDF files."""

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


def format_of(path: Path) -> ox.RdfFormat:
    if found := FORMATS.get(path.suffix.lower()):
        return found
    raise KgError(f"{path}: the ending tells no format. Use one of {', '.join(FORMATS)}.")


def serialise(lines: Iterable[str], rdf_format: ox.RdfFormat, prefixes: Mapping[str, str] = {}) -> bytes:
    """From N-Triples lines in any order."""
    triples = ox.parse("".join(sorted(set(lines))), ox.RdfFormat.N_TRIPLES)
    return ox.serialize(triples, format=rdf_format, prefixes={**PREFIXES, **prefixes}) or b""


def write_rdf(lines: Iterable[str], path: Path, prefixes: Mapping[str, str] = {}) -> None:
    content = serialise(lines, format_of(path), prefixes)
    with atomic_write(path) as file:
        file.write(content)
