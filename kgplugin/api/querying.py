"""`query` and `status`, and the hierarchies as trees."""

import os
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import pyoxigraph as ox

from kgplugin.api.display import Printed, Table, Tree, build_tree
from kgplugin.api.hints import later_decisions, misspelled_names
from kgplugin.api.named_queries import Argument, bound_parameters, named_queries
from kgplugin.api.term_functions import term_functions
from kgplugin.api.workspace import PathLike, Workspace
from kgplugin.corpus.sources import count_documents
from kgplugin.errors import KgError, KgWarning
from kgplugin.results.loading import load_proposals
from kgplugin.results.ontology import Ontology
from kgplugin.results.proposals import unknown_term
from kgplugin.results.revision import PARENT_LINKS
from kgplugin.store.catalogue import Run, corpora, corpus_graph, current_graphs, find_run, require_corpus, runs
from kgplugin.store.interface import Answer
from kgplugin.store.names import XSD
from kgplugin.store.ntriples import canonical

_NUMBERS = {XSD + "integer": int, XSD + "decimal": float, XSD + "double": float, XSD + "float": float}


@dataclass(frozen=True, repr=False)
class Status(Printed):
    store: str
    documents: dict[str, int]  # by corpus
    runs: list[Run]

    def tables(self) -> tuple[Table, Table]:
        def row(run: Run) -> tuple[object, ...]:
            counts = ", ".join(f"{count:,} {name}" for name, count in run.figures.items() if isinstance(count, int))
            return run.id, run.corpus, run.kind, f"{run.ended.astimezone():%Y-%m-%d %H:%M}", counts

        return (
            Table(("corpus", "documents"), list(self.documents.items())),
            Table(("run", "corpus", "kind", "ended", "size"), [row(run) for run in self.runs]),
        )

    def __str__(self) -> str:
        return "\n\n".join([f"Store: {self.store}", *(str(table) for table in self.tables() if table)])

    def _repr_html_(self) -> str:
        return "".join(table._repr_html_() for table in self.tables())


class Querying(Workspace):
    def query(self, query: PathLike | None = None, /, *values: Argument, **parameters: Argument) -> Table:
        """Run a named query, a file or SPARQL text over the corpus, its latest runs and the review decisions.

        The values fill the query's `VALUES ?name { UNDEF }` lines, in order or by name. Numbers and truth values come
        back as such and all else as text. ASK gives one column, `answer`; CONSTRUCT gives a row for each triple.
        Without a query, the table lists the named ones.

        A `KgWarning` tells of decisions that are newer than the run, and of unknown names where no row is found.
        """
        if query is None:
            calls = {
                " ".join([name, *map(str.upper, q.parameters)]): q.description for name, q in named_queries().items()
            }
            return Table(("query", "answer"), list(calls.items()))
        text = query_from(query)
        with self._open() as store:
            require_corpus(store, self.corpus)
            graphs = current_graphs(store, self.corpus)
            bound = bound_parameters(store, graphs, text, values, parameters)
            try:
                with term_functions(store, self.corpus):
                    table = answer_table(store.query(text, graphs, **bound))
            except KgError as error:
                raise KgError(f"{query}: {error}" if _is_file(query) else str(error)) from error
            hints = list(later_decisions(store, self.corpus))
            if not table and os.fspath(query) not in named_queries():
                hints += misspelled_names(store, graphs, text)
        for hint in hints:
            warnings.warn(hint, KgWarning, stacklevel=2)
        return table

    def status(self) -> Status:
        """The corpora and runs in the store."""
        with self._open() as store:
            sizes = {name: count_documents(store, corpus_graph(name)) for name in corpora(store)}
            return Status(store.location, sizes, runs(store))

    def tree(self, view: Literal["classes", "topics"] = "classes", *, under: str | None = None) -> Tree:
        """The class hierarchy with its individuals, or the topic tree: whole, or the part under one term."""
        if view not in ("classes", "topics"):
            raise KgError(f'There is no view "{view}". Choose "classes" or "topics", and give a term as under=.')
        with self._open() as store:
            run = find_run(store, self.corpus, kinds=("learn",)) if view == "topics" else find_run(store, self.corpus)
            proposals = load_proposals(store, run)
        if view == "classes":
            return class_tree(proposals.ontology, proposals.find(under).iri if under else "")
        labels = {topic.iri: topic.label for topic in proposals.result.topics}
        edges = [(topic.iri, above) for topic in proposals.result.topics for above in topic.broader]
        return build_tree(view, labels, edges, _topic_named(under, labels) if under else "")


def class_tree(ontology: Ontology, root: str = "") -> Tree:
    labels = {entity.iri: entity.label for entity in ontology.entities}
    edges = [(s.subject, str(s.object)) for s in ontology.statements if s.predicate in PARENT_LINKS.values()]
    return build_tree("classes", labels, edges, root)


def query_from(query: PathLike) -> str:
    """The text of a named query, of a file, or the text itself."""
    given = os.fspath(query)
    if named := named_queries().get(given):
        return named.text
    if _is_file(given):
        from kgplugin.documents.text import read_text

        return read_text(Path(given))
    if "{" not in given and not given.lstrip().upper().startswith(("DESCRIBE ", "PREFIX ", "SELECT ")):
        raise KgError(f'"{given}" is neither a file, nor SPARQL, nor a named query: {", ".join(named_queries())}.')
    return given


def answer_table(answer: Answer) -> Table:
    if answer.boolean is not None:
        return Table(("answer",), [(answer.boolean,)])
    if answer.triples is not None:
        return Table(("subject", "predicate", "object"), [tuple(map(_plain, triple)) for triple in answer.triples])
    return Table(answer.variables, [tuple(map(_plain, row)) for row in answer.rows])


def _topic_named(name: str, labels: dict[str, str]) -> str:
    from kgplugin.language.wording import fold

    alike = [(label != name, iri) for iri, label in labels.items() if fold(label) == fold(name)]
    if not alike:
        raise unknown_term(name, list(labels.values()))
    return min(alike)[1]


def _is_file(query: PathLike) -> bool:
    return os.path.isfile(query)  # noqa: PTH113  Path.is_file raises on a long query


def _plain(term: object) -> object:
    if not isinstance(term, ox.Literal):
        return term.value if isinstance(term, ox.NamedNode) else None if term is None else str(term)
    try:
        if term.datatype.value == XSD + "boolean":
            return canonical(term).value == "true"
        return _NUMBERS.get(term.datatype.value, str)(term.value)
    except ValueError:  # RDF allows a literal that does not fit its datatype
        return term.value
