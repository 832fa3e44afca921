"""The store in this process, on pyoxigraph."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any, cast

import pyoxigraph as ox

from kgplugin.errors import KgError
from kgplugin.store.interface import Answer, Store, read_answer
from kgplugin.store.names import PREFIXES
from kgplugin.store.queries import keywords, malformed

_BULK_FROM = 5_000  # lines; for fewer, a transaction is cheaper than a new file in every index
_LINES_A_LOAD = 250_000


class EmbeddedStore(Store):
    exclusive = True

    def __init__(self, database: ox.Store, location: str) -> None:
        self.database = database
        self.location = location
        self.changed = False

    def close(self) -> None:
        """pyoxigraph lets go of its folder when the last reference goes."""
        try:
            if self.changed:
                with self._faults():
                    self.database.flush()
        finally:
            del self.database

    def triples(self, graph: str) -> Iterable[ox.Triple]:
        with self._faults():
            for quad in self.database.quads_for_pattern(None, None, None, ox.NamedNode(graph)):
                yield quad.triple

    def _rows(self, text: str, graphs: Sequence[str]) -> list[tuple[str, ...]]:
        with self._faults(text):
            table = cast(Any, self.database.query(text, prefixes=PREFIXES, default_graph=_nodes(graphs))).serialize(
                format=ox.QueryResultsFormat.CSV
            )
        csv.field_size_limit(max(csv.field_size_limit(), len(table)))
        records = csv.reader(io.StringIO(table.decode(), newline=""))
        next(records)
        return [tuple(record) or ("",) for record in records]

    def _query(self, text: str, graphs: Sequence[str] | None, named: Sequence[str] | None) -> Answer:
        dataset: dict[str, Any] = {"use_default_graph_as_union": "FROM" not in keywords(text)}
        if graphs is not None:
            dataset = {"default_graph": _nodes(graphs), "named_graphs": _nodes(named or ())}
        with self._faults(text):
            return read_answer(self.database.query(text, prefixes=PREFIXES, **dataset))

    def _update(self, text: str) -> None:
        self.changed = True
        with self._faults(text):
            self.database.update(text, prefixes=PREFIXES)

    def _load(self, graph: ox.NamedNode, lines: Iterable[str]) -> None:
        remaining = iter(lines)
        while batch := list(islice(remaining, _LINES_A_LOAD)):
            self.changed = True
            with self._faults():
                if len(batch) < _BULK_FROM:
                    self.database.load("".join(batch), ox.RdfFormat.N_TRIPLES, to_graph=graph)
                else:
                    self.database.bulk_load("".join(batch), ox.RdfFormat.N_TRIPLES, to_graph=graph)

    def _drop(self, graph: ox.NamedNode) -> None:
        self.changed = True
        with self._faults():
            self.database.remove_graph(graph)

    @contextmanager
    def _faults(self, text: str = "") -> Iterator[None]:
        try:
            yield
        except SyntaxError as error:
            if not text:
                raise
            raise malformed(error, text) from None
        except (OSError, RuntimeError) as error:
            raise KgError(f"The store {self.location} failed: {error}") from None


def _nodes(graphs: Sequence[str]) -> list[Any]:
    return [ox.NamedNode(graph) for graph in graphs]
