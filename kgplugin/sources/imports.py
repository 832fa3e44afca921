"""An ontology with all that it imports, found as Protégé finds it: through a catalog, or among the files beside it."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urljoin, urlsplit
from urllib.request import Request, url2pathname, urlopen

import pyoxigraph as ox

from kgplugin.errors import KgError
from kgplugin.sources.parsing import OntologyFile, parse_file, parse_xml
from kgplugin.store.names import BASE, OWL, local_name

CATALOG = "catalog-v001.xml"
_ENDINGS = {".owl", ".ttl", ".rdf", ".owx", ".nt", ".jsonld", ".xml"}
_ACCEPTED = "application/rdf+xml, text/turtle;q=0.9, application/owl+xml;q=0.8, application/ld+json;q=0.7, */*;q=0.1"
_TIMEOUT = 60
_MOST_BYTES = 1 << 29


@dataclass(frozen=True, kw_only=True)
class Source:
    files: list[OntologyFile]  # the one that was named, then its imports
    locations: dict[str, Path]  # the local file that serves each IRI, its own included
    missing: tuple[str, ...]  # imports that were not found

    @property
    def iri(self) -> str:
        """The IRI to import it by."""
        return next(iter(self.locations))

    @property
    def own_triples(self) -> list[ox.Triple]:
        """Those of the file that was named, without its imports."""
        return self.files[0].triples

    def lines(self) -> Iterator[str]:
        """Everything as N-Triples."""
        return (line for file in self.files for line in file.lines())


def read_ontology(path: str | os.PathLike[str], *, fetch_imports: bool = False) -> Source:
    """Reads Turtle, RDF/XML, OWL/XML, N-Triples or JSON-LD. Only `fetch_imports` lets it use the network."""
    main = parse_file(Path(path))
    if not main.triples:
        raise KgError(f"{path}: it holds no statements. Name an OWL or SKOS file.")
    files, missing = [main], []
    locations = {main.iri or f"{BASE}file:{local_name(main.path.name)}": main.path.resolve()}
    catalogued = read_catalog(main.path.parent / CATALOG)
    beside = cache(_ontologies_in)
    seen = set(locations)
    for file in files:  # grows
        for iri in file.objects(OWL + "imports"):
            if iri in seen:
                continue
            seen.add(iri)
            if local := _find(iri, file.path.parent, catalogued) or beside(main.path.parent).get(iri):
                if local.resolve() not in locations.values():
                    files.append(parse_file(local))
                locations[iri] = local.resolve()
            elif fetch_imports and urlsplit(iri).scheme in ("http", "https"):
                files.append(_fetch(iri))
            else:
                missing.append(iri)
    return Source(files=files, locations=locations, missing=tuple(missing))


def read_catalog(path: Path) -> dict[str, Path]:
    """The local files that an OASIS catalog gives for IRIs. Its first entry for an IRI counts."""
    found: dict[str, Path] = {}
    for entry in parse_xml(path).iter("{*}uri") if path.is_file() else ():
        folder = urljoin(path.resolve().as_uri(), entry.base or "")
        if local := _local_path(urljoin(folder, entry.get("uri", ""))):
            found.setdefault(entry.get("name", ""), local)
    return found


def _local_path(address: str) -> Path | None:
    parts = urlsplit(address)
    return Path(url2pathname(parts.path)) if parts.scheme == "file" and not parts.netloc else None


def _find(iri: str, folder: Path, catalogued: dict[str, Path]) -> Path | None:
    namesake = folder / url2pathname(urlsplit(iri).path).rpartition("/")[2]
    candidates = [catalogued.get(iri), _local_path(iri), namesake if namesake.suffix in _ENDINGS else None]
    return next((path for path in candidates if path and path.is_file()), None)


def _ontologies_in(folder: Path) -> dict[str, Path]:
    found: dict[str, Path] = {}
    for path in sorted(folder.iterdir()):
        if path.suffix.lower() in _ENDINGS:
            try:
                file = parse_file(path)
            except KgError:
                continue  # a neighbour need not be an ontology
            for iri in (file.iri, *file.objects(OWL + "versionIRI")):
                found.setdefault(iri, path)
    return found


def _fetch(iri: str) -> OntologyFile:
    remedy = f"Save it beside the ontology, or name its file in {CATALOG}."
    try:
        with urlopen(Request(iri, headers={"Accept": _ACCEPTED}), timeout=_TIMEOUT) as response:
            content = response.read(_MOST_BYTES + 1)
            if len(content) > _MOST_BYTES or response.length:
                raise OSError(f"it is cut short, or larger than {_MOST_BYTES >> 20} MB")
    except (OSError, HTTPException, ValueError) as error:
        raise KgError(f"The import {iri} could not be fetched: {error}. {remedy}") from error
    with TemporaryDirectory() as folder:
        path = Path(folder) / local_name(iri)[-100:]
        path.write_bytes(content)
        try:
            return parse_file(path, iri)
        except KgError as error:
            raise KgError(str(error).replace(str(path), iri)) from error
