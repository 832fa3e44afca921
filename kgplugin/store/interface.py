"""What every store offers, embedded or remote."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import pyoxigraph as ox

from kgplugin.store.names import BASE, CATALOGUE
from kgplugin.store.queries import Parameter, bind, keywords, query_text, tokens

Term = ox.NamedNode | ox.BlankNode | ox.Literal | ox.Triple


@dataclass(frozen=True, kw_only=True)
class Answer:
    """Fully read. SELECT gives `variables` and `rows`, ASK a `boolean`, CONSTRUCT and DESCRIBE `triples`."""

    variables: tuple[str, ...] = ()
    rows: list[tuple[Term | None, ...]] = field(default_factory=list)
    boolean: bool | None = None
    triples: list[ox.Triple] | None = None


def read_answer(results: ox.QuerySolutions | ox.QueryBoolean | ox.QueryTriples) -> Answer:
    if isinstance(results, ox.QueryBoolean):
        return Answer(boolean=bool(results))
    if isinstance(results, ox.QueryTriples):
        return Answer(triples=list(results))
    return Answer(variables=tuple(variable.value for variable in results.variables), rows=list(map(tuple, results)))


class Store(ABC):
    """Safe to use from several threads. Faults raise `KgError`."""

    location: str
    """The folder or address, for messages."""
    exclusive: bool
    """Whether no other process can be at work in the store, so that unfinished work is known to be abandoned."""

    def rows(self, name: str, graphs: Sequence[str], /, **parameters: Parameter) -> list[tuple[str, ...]]:
        """The lexical values of sparql/<name>.rq, "" where unbound, with `graphs` as the default graph."""
        return self._rows(bind(query_text(name), parameters), graphs)

    def query(self, text: str, graphs: Sequence[str] | None, /, **parameters: Parameter) -> Answer:
        """Runs any query. Our prefixes are declared, and `GRAPH ?g` sees what is published.

        The default graph is the union of `graphs`, or with None all that the store holds. A query with FROM or
        FROM NAMED chooses for itself.
        """
        text = bind(text, parameters)
        words = keywords(text)
        if "FROM" in words:
            return self._query(text, None, None)
        named = self._visible_graphs(text, graphs) if graphs is not None and "GRAPH" in words else None
        return self._query(text, graphs, named)

    def update(self, name: str, graph: str, /, **parameters: Parameter) -> None:
        """Runs sparql/<name>.rq, in which `GRAPH ?graph` stands for `graph`."""
        self._update(bind(query_text(name).replace("GRAPH ?graph", f"GRAPH {_ours(graph)}"), parameters))

    def load(self, graph: str, lines: Iterable[str]) -> None:
        """Adds N-Triples lines in their order. A load that is cut short may leave its first part."""
        self._load(_ours(graph), lines)

    def drop(self, graph: str) -> None:
        """Deletes a graph, if there is one."""
        self._drop(_ours(graph))

    @abstractmethod
    def triples(self, graph: str) -> Iterable[ox.Triple]:
        """All of a graph, in no set order. Read them while the store is open, and on one thread."""

    def published_graphs(self) -> list[str]:
        """The catalogue, and every corpus, review graph and run that it lists."""
        return [CATALOGUE, *sorted(graph for (graph,) in self.rows("catalogue/published", [CATALOGUE]))]

    def _visible_graphs(self, text: str, graphs: Sequence[str]) -> list[str]:
        """A server also has graphs of the user's own, which a query may name."""
        words = [token[0] for token in tokens(text)]
        named = [
            iri[1:-1] for word, iri in zip(words, words[1:], strict=False) if word.upper() == "GRAPH" and iri[0] == "<"
        ]
        return sorted({*self.published_graphs(), *graphs, *(iri for iri in named if not iri.startswith(BASE))})

    @abstractmethod
    def _rows(self, text: str, graphs: Sequence[str]) -> list[tuple[str, ...]]: ...

    @abstractmethod
    def _query(self, text: str, graphs: Sequence[str] | None, named: Sequence[str] | None) -> Answer: ...

    @abstractmethod
    def _update(self, text: str) -> None: ...

    @abstractmethod
    def _load(self, graph: ox.NamedNode, lines: Iterable[str]) -> None: ...

    @abstractmethod
    def _drop(self, graph: ox.NamedNode) -> None: ...


def _ours(graph: str) -> ox.NamedNode:
    if not graph.startswith(BASE):
        raise ValueError(f"Only graphs under {BASE} are ever changed, not {graph}")
    return ox.NamedNode(graph)
