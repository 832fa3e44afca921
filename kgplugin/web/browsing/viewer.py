"""Keeps the view in step with the store. A run is read once; new decisions are applied to it in memory."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass

from pyoxigraph import NamedNode

from kgplugin.memory import rare_collections
from kgplugin.results.decisions import Decision, decision_lines
from kgplugin.results.loading import load_decisions
from kgplugin.results.reading import Result, read_result
from kgplugin.store.catalogue import ONTOLOGY_KINDS, Run, append_review, corpus_graph, runs
from kgplugin.store.interface import Store
from kgplugin.store.opening import open_store
from kgplugin.store.snapshots import Snapshot
from kgplugin.web.browsing.view import View
from kgplugin.web.live import LiveStore, Pin, require_corpus, unavailable_on_failure


@dataclass(frozen=True, kw_only=True)
class State:
    snapshot: Snapshot
    runs: list[Run]
    shown: dict[str, Run]  # the run behind each tree: classes, topics and concepts
    view: View


class Viewer:
    def __init__(self, live: LiveStore, corpus: str) -> None:
        self.store, self.corpus = live.location, corpus
        self._live = live
        self._pin = Pin()
        self._guard = threading.Lock()
        self._state: State | None = None
        self._results: dict[str, Result] = {}
        self._classified: dict[str, dict[str, str]] = {}
        self._last_read: View | None = None

    def state(self) -> State:
        with self._guard:
            snapshot = self._live.snapshot()
            if not self._state or self._state.snapshot != snapshot:
                self._pin.move(snapshot.location)
                with unavailable_on_failure(), rare_collections(), open_store(snapshot.location, create=False) as store:
                    self._state = self._read(store, snapshot)
            return self._state

    def view(self) -> View:
        self._last_read = view = self.state().view
        return view

    def last_read(self) -> View:
        """What a page has seen. Deciding on that spares a quick reviewer the wait for each decision to be applied."""
        return self._last_read or self.view()

    def mentions(self, terms: Sequence[str]) -> list[tuple[str, ...]]:
        location = self.state().snapshot.location
        with unavailable_on_failure(), open_store(location, create=False) as store:
            return store.rows("web/mentions", [corpus_graph(self.corpus)], term=[NamedNode(iri) for iri in terms])

    def record(self, decision: Decision) -> None:
        with unavailable_on_failure():
            append_review(self.store, self.corpus, list(decision_lines([decision])))

    def close(self) -> None:
        with self._guard:
            self._pin.close()

    def _read(self, store: Store, snapshot: Snapshot) -> State:
        require_corpus(store, self.corpus)
        every = runs(store, self.corpus)
        kinds = {"classes": ONTOLOGY_KINDS, "topics": ("learn",), "concepts": ("classify",)}
        shown = {tree: run for tree in kinds for run in every if run.kind in kinds[tree]}
        decisions = load_decisions(store, self.corpus)
        if self._state and (self._state.shown, self._state.view.decisions) == (shown, decisions):
            view = self._state.view
        else:
            view = self._view(store, shown, decisions)
        return State(snapshot=snapshot, runs=every, shown=shown, view=view)

    def _view(self, store: Store, shown: dict[str, Run], decisions: list[Decision]) -> View:
        ontology, topics, concepts = (shown.get(tree) for tree in ("classes", "topics", "concepts"))
        self._results = {
            graph: self._results.get(graph) or read_result(store.triples(graph))
            for graph in {run.graph for run in (ontology, topics) if run}
        }
        if concepts and concepts.graph not in self._classified:
            rows = store.rows("browse/concepts", [concepts.graph, corpus_graph(self.corpus)])
            self._classified = {concepts.graph: {term: concept for concept, term, _ in rows}}
        return View(
            self._results[ontology.graph] if ontology else read_result([]),
            str(ontology.settings.get("base", "")) if ontology else "",
            decisions,
            self._results[topics.graph].topics if topics else [],
            self._classified[concepts.graph] if concepts else {},
        )
