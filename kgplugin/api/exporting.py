"""`export`, and graphs for rdflib."""

from __future__ import annotations  # `inspect.signature` would trip over the names that load late

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import pyoxigraph as ox

from kgplugin.api.fitting import base_of, overruled
from kgplugin.api.workspace import PathLike, Workspace
from kgplugin.errors import KgError
from kgplugin.export.additions import write_additions
from kgplugin.export.formats import format_of, write_rdf
from kgplugin.export.views import VIEWS, Selection, View, ontology_view, topic_view
from kgplugin.results.loading import load_proposals
from kgplugin.results.reading import Result, read_result
from kgplugin.store.catalogue import ONTOLOGY_KINDS, Run, corpus_graph, find_run, review_graph, runs
from kgplugin.store.names import PREFIXES

if TYPE_CHECKING:
    import rdflib


class Exporting(Workspace):
    def export(
        self,
        output: PathLike,
        *,
        view: View = "ontology",
        min_confidence: float = 0.0,
        accepted: bool = False,
        merge: bool = False,
        base_iri: str | None = None,
        folders: bool = True,
        run: str | None = None,
    ) -> None:
        """Write a run, by default the latest, with the review decisions applied. The file's ending gives the format.

        The file is replaced whole or not at all, and the same run always gives the same bytes. With `merge`, the
        additions of an `extend` run and the ontology that they extend are written as one file. With `folders`,
        a long top level is sorted into folder classes by topic.

        Decisions on additions are tested against the ontology that they extend: an open proposal that conflicts
        with them is left out, with a `KgWarning`.
        """
        selected = {"min_confidence": min_confidence, "accepted": accepted, "base_iri": base_iri, "folders": folders}
        self._export(output, run, None, view=view, merge=merge, **selected)

    def to_rdflib(self, graph: str = "ontology") -> rdflib.Graph:
        """A copy of a view ("ontology", "topics", "topic-classes"), of "corpus" or "review", or of a run by its id."""
        import rdflib

        if graph in VIEWS:
            _, lines = self._view(cast(View, graph), Selection(), None)
        else:
            with self._open() as store:
                known = {"corpus": corpus_graph(self.corpus), "review": review_graph(self.corpus)}
                known |= {name: run.graph for run in runs(store) for name in (run.id, run.graph)}
                if graph not in known and ":" not in graph:
                    raise KgError(f'There is no graph "{graph}". Name a view, "corpus", "review", a run or an IRI.')
                lines = [f"{triple} .\n" for triple in store.triples(known.get(graph, graph))]
        copy = rdflib.Graph().parse(data="".join(lines), format="nt")
        for prefix, namespace in PREFIXES.items():
            copy.bind(prefix, namespace)
        return copy

    def _publish_and_export(
        self, publish: Callable[[Iterable[str]], Run], lines: Iterable[str], output: PathLike | None, **options: Any
    ) -> Run:
        """The export reads the lines while the store takes them, which spares fetching them back."""
        if not output:
            return publish(lines)
        lines = list(lines)
        with ThreadPoolExecutor(1) as thread:
            reading = thread.submit(lambda: read_result(ox.parse("".join(lines), ox.RdfFormat.N_TRIPLES)))
            run = publish(lines)
        self._export(output, run.id, reading.result(), **options)
        return run

    def _export(
        self,
        output: PathLike,
        run: str | None,
        result: Result | None = None,
        *,
        view: View = "ontology",
        merge: bool = False,
        **selected: Any,
    ) -> None:
        path = Path(output)
        if not merge:
            format_of(path)
        found, lines = self._view(view, Selection(**selected), run, result)
        if merge:
            from kgplugin.export.merge import write_merged

            write_merged(base_of(found), lines, path)
        elif found.kind == "extend":
            write_additions(lines, path, found.settings["locations"])
        else:
            write_rdf(lines, path)

    def _view(
        self, view: View, selection: Selection, run: str | None, result: Result | None = None
    ) -> tuple[Run, list[str]]:
        kinds = ONTOLOGY_KINDS if view == "ontology" else ("learn",)
        with self._open() as store:
            found = find_run(store, self.corpus, run, kinds=kinds)
            proposals = load_proposals(store, found, result)
            if view != "ontology":
                return found, list(topic_view(store, self.corpus, proposals, view, selection))
        return found, list(ontology_view(self.corpus, proposals, selection, overruled(found, proposals, selection)))
