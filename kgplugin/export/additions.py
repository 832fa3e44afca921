"""Writes additions to a user's ontology, with the catalog through which Protégé finds that ontology offline."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from urllib.parse import quote

from kgplugin.errors import KgError
from kgplugin.export.formats import write_rdf
from kgplugin.files import atomic_write

CATALOG = "catalog-v001.xml"
_NAMESPACE = "urn:oasis:names:tc:entity:xmlns:xml:catalog"


def additions_iri(base: str) -> str:
    return base.rstrip("#/") + "/additions"


def refuse_overwriting(path: Path, locations: Mapping[str, str | Path]) -> None:
    """`locations` are the files of the ontology and its imports, by IRI. Links to them count as them."""
    if path.name == CATALOG:
        raise KgError(f"{path}: that name is the catalog's. Name another file.")
    if path.exists() and any(Path(file).exists() and path.samefile(file) for file in locations.values()):
        raise KgError(f"{path} is part of the ontology being extended, which is never changed. Name another file.")


def write_additions(lines: Iterable[str], path: Path, locations: Mapping[str, str | Path]) -> None:
    refuse_overwriting(path, locations)
    write_rdf(lines, path)
    update_catalog(path.parent, locations)


def update_catalog(folder: Path, locations: Mapping[str, str | Path]) -> None:
    """Adds an entry for each IRI that has none. What an existing catalog holds stays as it is."""
    from lxml import etree

    path = folder / CATALOG
    try:
        text = path.read_bytes() if path.exists() else f'<catalog xmlns="{_NAMESPACE}" prefer="public">\n</catalog>'
        root = etree.fromstring(text, etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError as error:
        raise KgError(f"{path}, line {error.lineno}: {error.msg}. Correct or remove this catalog.") from error
    wanted = sorted(locations.keys() - {entry.get("name") for entry in root.iter("{*}uri")})
    for iri in wanted:
        address = quote(Path(os.path.relpath(locations[iri], folder.resolve())).as_posix())
        etree.SubElement(root, f"{{{_NAMESPACE}}}uri", name=iri, uri=address).tail = "\n"
    if wanted:
        with atomic_write(path) as file:
            root.getroottree().write(file, encoding="UTF-8", xml_declaration=True)
