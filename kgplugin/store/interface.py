"""What every store offers, embedded or remote."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from operator import itemgetter

import pyoxigraph as ox

from kgplugin.store.names import BASE, CATALOGUE
from kgplugin.store.queries import Parameter, bind, keywords, query_text, tokens

type Term = ox.NamedNode | ox.BlankNode | ox.Literal | ox.Triple


@dataclass(frozen=True, kw_only=True)
class Answer:
    """Fully read. SELECT gives `variables` and `rows`, ASK a `boolean`, CONSTRUCT and DESCRIBE `triples`."""

    variables: tuple[str, ...] = ()
    rows: list[tuple[Term | None, ...]] = field(default_factory=list)
    boolean: bool | None = None
    triples: list[ox.Triple] | None = None


class Store(ABC):
    """Safe to use from several threads. Faults raise `KgError`."""

    location: str
    """The folder or address, for messages."""
    exclusive: bool
    """Whether no other process can be at work in the store, so that unfinished work is known to be abandoned."""
    favours_scans: bool
    """Whether one long answer from whole scans costs less than many short ones from joins."""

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
            graphs = None
        named = self._visible_graphs(text, graphs) if graphs is not None and "GRAPH" in words else []
        return _in_written_order(self._query(text, graphs, named), text)

    def query_dataset(self, text: str, default: Sequence[str], named: Sequence[str]) -> Answer:
        """Runs a query on exactly these graphs, whatever its FROM and FROM NAMED say."""
        return _in_written_order(self._query(text, default, named), text)

    def update(self, name: str, graph: str, /, **parameters: Parameter) -> None:
        """Runs sparql/<name>.rq, in which `GRAPH ?graph` stands for `graph`."""
        self._update(bind(query_text(name).replace("GRAPH ?graph", f"GRAPH {_ours(graph)}"), parameters))

    def load(self, graph: str, lines: Iterable[str]) -> None:
        """Adds N-Triples lines in their order. A load that is cut short may leave its first part."""
        self._load(_ours(graph), lines)

    def drop(self, graph: str) -> None:
        """Deletes a graph, if there is one."""
        self._drop(_ours(graph))

    def triples(self, graph: str) -> list[ox.Triple]:
        """All of a graph, in no set order."""
        return list(self.stream(graph))

    @abstractmethod
    def stream(self, graph: str) -> Generator[ox.Triple]:
        """The same, one at a time. Read it on one thread, and close it before the store."""

    @abstractmethod
    def compact(self) -> None:
        """Gives the space of deleted triples back. It takes time in proportion to the whole store."""

    def published_graphs(self) -> list[str]:
        """The catalogue, and every corpus, review graph and run that it lists."""
        return [CATALOGUE, *sorted(graph for (graph,) in self.rows("catalogue/published", [CATALOGUE]))]

    def _visible_graphs(self, text: str, graphs: Sequence[str]) -> list[str]:
        """A server also has graphs of the user's own, which a query may name."""
        words = [token[0] for token in tokens(text)]
        named = [iri[1:-1] for word, iri in pairwise(words) if word.upper() == "GRAPH" and iri[0] == "<"]
        return sorted({*self.published_graphs(), *graphs, *(iri for iri in named if not iri.startswith(BASE))})

    @abstractmethod
    def _rows(self, text: str, graphs: Sequence[str]) -> list[tuple[str, ...]]: ...

    @abstractmethod
    def _query(self, text: str, graphs: Sequence[str] | None, named: Sequence[str]) -> Answer: ...

    @abstractmethod
    def _update(self, text: str) -> None: ...

    @abstractmethod
    def _load(self, graph: ox.NamedNode, lines: Iterable[str]) -> None: ...

    @abstractmethod
    def _drop(self, graph: ox.NamedNode) -> None: ...


def _in_written_order(answer: Answer, text: str) -> Answer:
    """Stores order the columns of `SELECT *` in different ways. People expect them as they wrote them."""
    words = [token[0] for token in tokens(text)]
    selected = next((after for word, after in pairwise(words) if word.upper() == "SELECT"), "")
    if selected.upper() in ("DISTINCT", "REDUCED"):
        selected = words[words.index(selected) + 1]
    if selected != "*" or len(answer.variables) < 2:
        return answer
    written = [*(word[1:] for word in words if word[0] in "?$"), *answer.variables]
    variables = tuple(sorted(answer.variables, key=written.index))
    return Answer(variables=variables, rows=list(map(itemgetter(*map(answer.variables.index, variables)), answer.rows)))


def _ours(graph: str) -> ox.NamedNode:
    if not graph.startswith(BASE):
        raise ValueError(f"Only graphs under {BASE} are ever changed, not {graph}")
    return ox.NamedNode(graph)
