"""Why a query's answer may not be the one that was expected."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from difflib import get_close_matches

import pyoxigraph as ox

from kgplugin.store.catalogue import ONTOLOGY_KINDS, review_graph, runs
from kgplugin.store.interface import Store
from kgplugin.store.names import CATALOGUE, PROPERTY, TERM, expanded, shortened
from kgplugin.store.queries import keywords, tokens

_MOST_NAMES = 10  # of one query, since each search for near names reads every label


def later_decisions(store: Store, corpus: str) -> Iterator[str]:
    """A stored run never changes, so a query does not show what was decided after it began."""
    times = store.rows("hints/decision-times", [review_graph(corpus)])
    found = [run for run in runs(store, corpus) if run.kind in ONTOLOGY_KINDS] if times else []
    for run in found[-1:]:
        for (started,) in store.rows("hints/run-start", [CATALOGUE], run=ox.NamedNode(run.graph)):
            start = datetime.fromisoformat(started)
            if count := sum(datetime.fromisoformat(time) > start for (time,) in times):
                decisions, them = ("decision is", "it") if count == 1 else ("decisions are", "them")
                yield (
                    f"{count:,} review {decisions} newer than the run {run.id}. "
                    f"Queries show {them} after the next `kgplugin {run.kind}`; `export` and `review` already do."
                )


def misspelled_names(store: Store, graphs: Sequence[str], query: str) -> Iterator[str]:
    """The query's term: and property: names that nothing bears, or that the run has merged into another."""
    if keywords(query) & {"FROM", "GRAPH", "PREFIX", "SERVICE"}:  # it may mean other graphs, or other namespaces
        return
    iris = dict.fromkeys(expanded(token[0].rstrip(".")) for token in tokens(query))
    for iri in [iri for iri in iris if iri.startswith((TERM, PROPERTY))][:_MOST_NAMES]:
        known = store.rows("hints/known-as", graphs, name=ox.NamedNode(iri))
        if merged := sorted(other for (other,) in known if other):
            yield f"{shortened(iri)} is another name of {shortened(merged[0])}, which has the learned statements."
        elif not known:
            yield f"There is no {shortened(iri)}.{_nearest(store, graphs, iri)}"


def _nearest(store: Store, graphs: Sequence[str], iri: str) -> str:
    namespace = TERM if iri.startswith(TERM) else PROPERTY
    things = sorted(thing for _, thing in store.rows("corpus/labels", graphs) if thing.startswith(namespace))
    by_name = {thing.removeprefix(namespace).lower(): thing for thing in things}
    near = get_close_matches(iri.removeprefix(namespace).lower(), by_name, n=3)
    return f" The nearest are: {', '.join(shortened(by_name[name]) for name in near)}." if near else ""
