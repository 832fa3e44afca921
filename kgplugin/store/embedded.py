"""The store in this process, on pyoxigraph."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, cast

import pyoxigraph as ox

from kgplugin.errors import KgError
from kgplugin.store.interface import Answer, Store
from kgplugin.store.layout import Layout
from kgplugin.store.names import PREFIXES
from kgplugin.store.ntriples import batches
from kgplugin.store.queries import csv_table, keywords, query_form, syntax_checked

_BULK_FROM = 5_000  # lines; for fewer, a transaction is cheaper than a new file in every index
_LINES_A_LOAD = 250_000


class EmbeddedStore(Store):
    """No result of pyoxigraph's is kept in a variable: a traceback would keep it, and with it the folder's lock."""

    exclusive = True
    favours_scans = True

    def __init__(self, database: ox.Store, layout: Layout) -> None:
        self.database = database
        self.location = layout.name
        self.changed = False
        self.functions: dict[ox.NamedNode, Callable[..., Any]] = {}
        """Extra SPARQL functions for `query`."""
        self._layout = layout

    def stream(self, graph: str) -> Generator[ox.Triple]:
        with faults(self.location):
            for quad in self.database.quads_for_pattern(None, None, None, ox.NamedNode(graph)):
                yield quad.triple

    def load_quads(self, quads: bytes) -> None:
        """Adds N-Quads in one transaction."""
        with self._writing():
            self.database.load(quads, ox.RdfFormat.N_QUADS)

    def compact(self) -> None:
        with self._writing():
            self.database.flush()
            self.database.optimize()

    def _rows(self, text: str, graphs: Sequence[str]) -> list[tuple[str, ...]]:
        # By way of CSV, the whole query runs without the GIL.
        with faults(self.location), syntax_checked(text):
            table = cast(Any, self.database.query(text, prefixes=PREFIXES, default_graph=_nodes(graphs))).serialize(
                format=ox.QueryResultsFormat.CSV
            )
        variables, rows = csv_table(table)
        if sum(map(len, rows)) == len(variables) * len(rows):
            return rows
        # Oxigraph does not quote an IRI that holds a comma.
        return [tuple(map(_lexical, row)) for row in self._query(text, graphs, ()).rows]

    def _query(self, text: str, graphs: Sequence[str] | None, named: Sequence[str]) -> Answer:
        query_form(text)
        dataset: dict[str, Any] = {"use_default_graph_as_union": "FROM" not in keywords(text)}
        if graphs is not None:
            dataset = {"default_graph": _nodes(graphs), "named_graphs": _nodes(named)}
        with faults(self.location), syntax_checked(text):
            return _read(self.database.query(text, prefixes=PREFIXES, custom_functions=self.functions, **dataset))

    def _update(self, text: str) -> None:
        with self._writing(), syntax_checked(text):
            self.database.update(text, prefixes=PREFIXES)

    def _load(self, graph: ox.NamedNode, lines: Iterable[str]) -> None:
        for batch in batches(lines, _LINES_A_LOAD):
            with self._writing():
                if batch.count("\n") < _BULK_FROM:
                    self.database.load(batch, ox.RdfFormat.N_TRIPLES, to_graph=graph)
                else:
                    self.database.bulk_load(batch, ox.RdfFormat.N_TRIPLES, to_graph=graph)

    def _drop(self, graph: ox.NamedNode) -> None:
        with self._writing():
            self.database.remove_graph(graph)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        if self._layout.read_only.exists():
            raise KgError(f"{self.location} is a snapshot, which cannot be changed.")
        with faults(self.location):
            # Before the write, for watchers that outlive us; after it, for a watcher in this process.
            self._layout.renew_stamp()
            self.changed = True
            yield
            self._layout.renew_stamp()


@contextmanager
def faults(location: str) -> Iterator[None]:
    """Turns the failures of the disk and of Oxigraph into messages."""
    try:
        yield
    except (OSError, RuntimeError) as error:
        reason = str(error)
        if any(sign in reason for sign in ("No space left", "quota exceeded", "File too large")):
            raise KgError(
                f"The disk that holds the store {location} is full. All that was published is safe. "
                "Free some space and run the command again."
            ) from None
        if "Corruption" in reason:
            raise KgError(
                f"The store {location} is damaged ({reason}). Restore a backup into a new store, or ingest again."
            ) from None
        raise KgError(f"The store {location} failed: {reason}") from None


def _read(results: ox.QuerySolutions | ox.QueryBoolean | ox.QueryTriples) -> Answer:
    try:
        if isinstance(results, ox.QueryBoolean):
            return Answer(boolean=bool(results))
        if isinstance(results, ox.QueryTriples):
            return Answer(triples=list(results))
        return Answer(variables=tuple(name.value for name in results.variables), rows=list(map(tuple, results)))
    finally:
        del results


def _lexical(term: Any) -> str:
    if isinstance(term, ox.NamedNode | ox.Literal):
        return term.value
    return "" if term is None else str(term)


def _nodes(graphs: Sequence[str]) -> list[Any]:
    return [ox.NamedNode(graph) for graph in graphs]
