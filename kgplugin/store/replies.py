"""Reads the replies of SPARQL servers. All of these raise ValueError if a reply is cut off or is something else."""

import json
from collections.abc import Callable
from typing import Any
from urllib.parse import quote

import pyoxigraph as ox

from kgplugin.store.names import XSD, digest
from kgplugin.store.ntriples import canonical
from kgplugin.store.paging import Row

type Cell = tuple[str, str, str]
"""A term as JSON can keep it: "uri", "bnode" or "literal"; its value; "@language" or a datatype."""


def json_table(content: bytes, cell: Callable[[dict[str, Any] | None], Any]) -> tuple[tuple[str, ...], list[Row]]:
    try:
        results = json.loads(content, strict=False)
        variables = tuple(results["head"]["vars"])
        return variables, [tuple([cell(row.get(name)) for name in variables]) for row in results["results"]["bindings"]]
    except (KeyError, TypeError) as error:
        raise ValueError from error


def json_boolean(content: bytes) -> bool:
    results = json.loads(content)
    if isinstance(results, dict) and "boolean" in results:
        return bool(results["boolean"])
    # Some versions of Virtuoso answer with a table of one 1, or of no rows.
    return json_table(content, lexical_cell)[1] == [("1",)]


def lexical_cell(binding: dict[str, Any] | None) -> str:
    if binding is None:
        return ""
    return f"_:{binding['value']}" if binding["type"] == "bnode" else str(binding["value"])


def term_cell(binding: dict[str, Any] | None) -> Cell | None:
    if binding is None:
        return None
    if not isinstance(binding["value"], str):  # a triple term, which we only show
        return ("literal", json.dumps(binding["value"]), "")
    language = binding.get("xml:lang")
    return (binding["type"], binding["value"], f"@{language}" if language else binding.get("datatype", ""))


def term(kind: str, value: str, qualifier: str = "") -> ox.NamedNode | ox.BlankNode | ox.Literal:
    if kind == "bnode":
        return ox.BlankNode(digest(value))
    if kind == "uri":
        return _iri(value)
    if qualifier.startswith("@"):
        return ox.Literal(value, language=qualifier[1:])
    literal = ox.Literal(value, datatype=_iri(qualifier or XSD + "string"))
    return canonical(literal) if qualifier == XSD + "boolean" else literal  # Virtuoso says 1 and 0


def _iri(text: str) -> ox.NamedNode:
    """Public data has IRIs with quotation marks and spaces in them, and Virtuoso has relative ones."""
    try:
        return ox.NamedNode(text)
    except ValueError:
        scheme = "" if text.partition(":")[0].isalnum() and ":" in text else "relative:"
        return ox.NamedNode(scheme + quote(text, safe=":/?&=,;'()*+!$@"))
