"""A store on a server that speaks SPARQL 1.1."""

import os
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any
from urllib.parse import urlsplit

import pyoxigraph as ox

from kgplugin.store import replies
from kgplugin.store.connection import Credentials, checked_address
from kgplugin.store.endpoint import Dataset, Endpoint
from kgplugin.store.interface import Answer, Store
from kgplugin.store.names import BASE, CATALOGUE
from kgplugin.store.ntriples import batches
from kgplugin.store.queries import keywords
from kgplugin.store.version import check_format

_TIMEOUT_SECONDS = 600  # dropping a large graph is one request
_LINES_A_POST = 20_000
_LINES_A_BULK_LOAD = 150_000
_LINES_AN_UPDATE = 1_000  # Virtuoso compiles an update, and fails on long ones


@contextmanager
def connect(address: str) -> Iterator[RemoteStore]:
    credentials = Credentials.from_environment()
    bare = not urlsplit(checked_address(address)).path.strip("/")
    query_address = _with_path(address, "/query") if bare else address
    with Endpoint(query_address, timeout=_TIMEOUT_SECONDS, credentials=credentials) as endpoint:
        for (version,) in endpoint.rows("catalogue/format-version", [CATALOGUE]):
            check_format(int(version), address)
        update, graph_store = _write_addresses(endpoint, signed=bool(credentials.user))
        yield RemoteStore(
            address,
            endpoint,
            checked_address(os.environ.get("KGPLUGIN_UPDATE_URL") or update),
            (graph_store := os.environ.get("KGPLUGIN_GRAPH_STORE_URL", graph_store)) and checked_address(graph_store),
        )


def _write_addresses(endpoint: Endpoint, *, signed: bool) -> tuple[str, str]:
    """Where servers take updates and graphs unless they were set up otherwise. The second may be unknown."""
    parent, _, last = urlsplit(endpoint.address).path.rstrip("/").rpartition("/")
    if endpoint.is_oxigraph:
        names = ("update", "store")
    elif endpoint.is_virtuoso and last in ("sparql", "sparql-auth"):
        names = ("sparql-auth", "sparql-graph-crud-auth") if signed else ("sparql", "sparql-graph-crud")
    else:
        return (_with_path(endpoint.address, f"{parent}/update") if last == "query" else endpoint.address), ""
    return _with_path(endpoint.address, f"{parent}/{names[0]}"), _with_path(endpoint.address, f"{parent}/{names[1]}")


def _with_path(address: str, path: str) -> str:
    return urlsplit(address)._replace(path=path).geturl()


class RemoteStore(Store):
    exclusive = False

    def __init__(self, location: str, endpoint: Endpoint, update_address: str, graph_store_address: str) -> None:
        self.location = location
        self.favours_scans = endpoint.is_oxigraph
        self._endpoint = endpoint
        self._update_address = update_address
        self._graph_store_address = graph_store_address

    def stream(self, graph: str) -> Generator[ox.Triple]:
        @cache
        def node(text: str) -> Any:
            return replies.term("bnode" if text.startswith("_:") else "uri", text)

        for subject, predicate, value, kind in self.rows("catalogue/triples", [graph]):
            target = replies.term("literal", value, kind) if kind else node(value)
            yield ox.Triple(node(subject), node(predicate), target)

    def compact(self) -> None:
        """A server looks after its own disk."""

    def _rows(self, text: str, graphs: Sequence[str]) -> list[tuple[str, ...]]:
        return self._endpoint.lexical_rows(text, _dataset(graphs, ()))

    def _query(self, text: str, graphs: Sequence[str] | None, named: Sequence[str]) -> Answer:
        if graphs is not None:
            return self._endpoint.answer(text, _dataset(graphs, named))
        everything = self._endpoint.is_oxigraph and "FROM" not in keywords(text)
        return self._endpoint.answer(text, {"union-default-graph": [""]} if everything else {})

    def _update(self, text: str) -> None:
        # Sent as the body itself it would be shorter, but Virtuoso 7 reads only a form as UTF-8.
        self._endpoint.connection.post(self._update_address, data={"update": text})

    def _load(self, graph: ox.NamedNode, lines: Iterable[str]) -> None:
        if not self._graph_store_address:
            for batch in batches(lines, _LINES_AN_UPDATE):
                self._update(f"INSERT DATA {{ GRAPH {graph} {{\n{batch}}} }}")
            return
        for batch in batches(lines, _LINES_A_BULK_LOAD if self._endpoint.is_oxigraph else _LINES_A_POST):
            parameters = {"graph": graph.value}
            if self._endpoint.is_oxigraph and batch.count("\n") >= _LINES_A_POST:
                parameters["no_transaction"] = ""  # its bulk loader, which is several times as fast
            headers = {"Content-Type": "application/n-triples"}
            self._endpoint.connection.post(
                self._graph_store_address, params=parameters, data=batch.encode(), headers=headers
            )

    def _drop(self, graph: ox.NamedNode) -> None:
        self._update(f"DROP SILENT GRAPH {graph}")


def _dataset(graphs: Sequence[str], named: Sequence[str]) -> Dataset:
    """With no graph named, a server would use all that it has."""
    return {"default-graph-uri": list(graphs) or [BASE + "nothing"], "named-graph-uri": named}
