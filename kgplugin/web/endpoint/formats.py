"""Chooses the format of an answer from an Accept header, and writes it."""

from collections.abc import Mapping
from typing import Any, cast

import mimeparse
import pyoxigraph as ox

from kgplugin.store.interface import Answer
from kgplugin.store.names import PREFIXES
from kgplugin.web.errors import HttpError

# Where a client likes several equally, the first is used.
TABLE_FORMATS = {
    "application/sparql-results+json": ox.QueryResultsFormat.JSON,
    "application/sparql-results+xml": ox.QueryResultsFormat.XML,
    "text/csv": ox.QueryResultsFormat.CSV,
    "text/tab-separated-values": ox.QueryResultsFormat.TSV,
    "application/json": ox.QueryResultsFormat.JSON,
    "application/xml": ox.QueryResultsFormat.XML,
}
GRAPH_FORMATS = {
    "text/turtle": ox.RdfFormat.TURTLE,
    "application/n-triples": ox.RdfFormat.N_TRIPLES,
    "application/rdf+xml": ox.RdfFormat.RDF_XML,
    "application/ld+json": ox.RdfFormat.JSON_LD,
    "application/xml": ox.RdfFormat.RDF_XML,
}


def negotiate[Format](accept: str, formats: Mapping[str, Format]) -> tuple[str, Format]:
    try:
        chosen = mimeparse.best_match(list(formats)[::-1], accept.lower().strip() or "*/*")
    except ValueError:
        chosen = ""
    if not chosen:
        raise HttpError(f"The Accept header allows no format of this answer. They are: {', '.join(formats)}.", 406)
    return chosen, formats[chosen]


def written(answer: Answer, chosen: Any) -> bytes:
    if answer.triples is not None:
        return ox.serialize(answer.triples, format=chosen, prefixes=PREFIXES) or b""
    # pyoxigraph writes only results that it made or read, and TSV is the simplest to give it.
    if answer.boolean is not None:
        lines = [str(answer.boolean).lower()]
    else:
        header = "\t".join(f"?{name}" for name in answer.variables)
        cell = _csv_cell if chosen == ox.QueryResultsFormat.CSV else _cell
        lines = [header, *("\t".join(map(cell, row)) for row in answer.rows), ""]
    results = ox.parse_query_results("\n".join(lines), ox.QueryResultsFormat.TSV)
    return cast(bytes, results.serialize(format=chosen))


def _csv_cell(term: object) -> str:
    """Oxigraph does not quote an IRI that holds a comma. In CSV a literal looks the same, and is quoted."""
    return _cell(ox.Literal(term.value) if isinstance(term, ox.NamedNode) else term)


def _cell(term: object) -> str:
    if isinstance(term, ox.Triple):
        return f"<<( {term} )>>"
    return "" if term is None else str(term).replace("\t", "\\t")
