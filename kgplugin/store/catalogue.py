"""Which graphs the store holds: corpora, their review decisions, and runs with their provenance."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from pyoxigraph import NamedNode

from kgplugin.errors import KgError
from kgplugin.store import inbox
from kgplugin.store.drafts import DISCARDED, DRAFT, activity_iri, change_state, draft, graphs_in_state, moment, reclaim
from kgplugin.store.embedded import faults
from kgplugin.store.interface import Store
from kgplugin.store.layout import Layout
from kgplugin.store.names import BASE, CATALOGUE, DCTERMS, KG, PROV, TYPE, local_name
from kgplugin.store.ntriples import attribute, link
from kgplugin.store.opening import is_address, open_store
from kgplugin.store.version import FORMAT_VERSION

ONTOLOGY_KINDS = ("learn", "extend")
_SOFTWARE = ("kgplugin", "numba", "numpy", "onnxruntime", "pyoxigraph", "spacy")


@dataclass(frozen=True, kw_only=True)
class Run:
    graph: str
    id: str
    corpus: str
    kind: str  # "learn", "classify", "extend" or "compare"
    settings: dict[str, Any]
    figures: dict[str, Any]
    ended: datetime

    @property
    def size(self) -> str:
        """Its counts in words: "1 document, 20 classes"."""
        counts = ((count, name) for name, count in self.figures.items() if isinstance(count, int))
        return ", ".join(f"{n:,} {re.sub(r'(?<=ss)es$|s$', '', name) if n == 1 else name}" for n, name in counts)


def corpus_graph(name: str) -> str:
    return f"{BASE}corpus:{local_name(name)}"


def review_graph(name: str) -> str:
    return f"{BASE}review:{local_name(name)}"


def register_corpus(store: Store, name: str) -> None:
    """Call this before writing to the corpus graph. Doing it again changes nothing."""
    if not name.strip():
        raise KgError("A corpus needs a name. Give one with --corpus, or leave the option out.")
    reclaim(store)  # a removal of the same name may be unfinished
    if name not in corpora(store):
        graph, review = corpus_graph(name), review_graph(name)
        if graph in graphs_in_state(store, DRAFT):
            raise KgError(f'The corpus "{name}" is being restored. Wait, or if that was cut short, restore it again.')
        store.load(
            CATALOGUE,
            [
                attribute(CATALOGUE, KG + "formatVersion", FORMAT_VERSION),
                link(review, KG + "corpus", graph),
                link(review, TYPE, KG + "Review"),
                attribute(graph, DCTERMS + "title", name),
                link(graph, TYPE, KG + "Corpus"),
            ],
        )


def corpora(store: Store) -> list[str]:
    return sorted(name for (name,) in store.rows("catalogue/corpora", [CATALOGUE]))


def require_corpus(store: Store, name: str) -> None:
    """An empty store may yet get it."""
    if (known := corpora(store)) and name not in known:
        raise KgError(f'There is no corpus "{name}". Choose one with --corpus: {", ".join(known)}.')


def publish_run(
    store: Store,
    *,
    corpus: str,
    kind: str,
    lines: Iterable[str],
    settings: Mapping[str, Any],
    sources: Sequence[str],
    figures: Mapping[str, Any] | None = None,
    started: datetime | None = None,
) -> Run:
    """Writes a new graph and its provenance, which become visible whole or not at all.

    `settings` and `figures` are kept as JSON. `sources` are the IRIs of the graphs and files that the run read.
    """
    start = moment(started)
    register_corpus(store, corpus)
    with draft(store, "run") as graph:
        store.load(graph, lines)
        activity, run_id = activity_iri(graph), graph.rpartition(":")[2]
        number = max((int(row[0]) for row in store.rows("catalogue/runs", [CATALOGUE])), default=0) + 1
        provenance = [
            attribute(graph, DCTERMS + "identifier", run_id),
            attribute(graph, KG + "number", number),
            attribute(graph, KG + "runKind", kind),
            attribute(graph, KG + "figures", _json(figures or {})),
            link(graph, KG + "corpus", corpus_graph(corpus)),
            link(graph, PROV + "wasGeneratedBy", activity),
            *(link(graph, PROV + "wasDerivedFrom", source) for source in sources),
            link(activity, TYPE, PROV + "Activity"),
            attribute(activity, PROV + "startedAtTime", start),
            attribute(activity, PROV + "endedAtTime", moment()),
            attribute(activity, KG + "settings", _json(settings)),
            *(link(activity, PROV + "used", source) for source in sources),
            *_software_lines(activity),
        ]
        if settings.get("random_seed") is not None:
            provenance.append(attribute(activity, KG + "randomSeed", int(settings["random_seed"])))
        store.load(CATALOGUE, provenance)
        change_state(store, [graph], DRAFT, KG + "Run")
    return find_run(store, corpus, run_id, kinds=(kind,))


def runs(store: Store, corpus: str | None = None) -> list[Run]:
    """In the order of their publication, whatever the clients' clocks said."""
    rows = sorted(store.rows("catalogue/runs", [CATALOGUE]), key=lambda row: (int(row[0]), row[1]))
    return [
        Run(
            graph=graph,
            id=run_id,
            corpus=name,
            kind=kind,
            settings=json.loads(settings),
            figures=json.loads(figures),
            ended=datetime.fromisoformat(ended),
        )
        for _, graph, run_id, name, kind, settings, figures, ended in rows
        if corpus in (None, name)
    ]


def find_run(store: Store, corpus: str, id: str | None = None, kinds: Sequence[str] = ONTOLOGY_KINDS) -> Run:
    """The run of one of these kinds whose id is or starts with `id`, or else the latest."""
    matching = [run for run in runs(store, corpus) if not id or run.id.startswith(id)]
    found = [run for run in matching if run.kind in kinds]
    if id and len(found) > 1:
        raise KgError(f'Several runs start with "{id}": {", ".join(run.id for run in found)}. Give the whole id.')
    if found:
        return found[-1]
    if id and matching:
        raise KgError(f'The run "{id}" was made by {matching[-1].kind}. This needs one made by {" or ".join(kinds)}.')
    if id:
        raise KgError(f'The corpus "{corpus}" has no run "{id}". `kgplugin status` lists the runs.')
    raise KgError(f'The corpus "{corpus}" in {store.location} has no {kinds[0]} run. Run `kgplugin {kinds[0]}` first.')


def current_graphs(store: Store, corpus: str) -> list[str]:
    """What a query that names no graph sees: the corpus, its latest ontology and classification, and the decisions."""
    latest = {"ontology" if run.kind in ONTOLOGY_KINDS else run.kind: run.graph for run in runs(store, corpus)}
    results = [latest[kind] for kind in ("ontology", "classify") if kind in latest]
    return [corpus_graph(corpus), *results, review_graph(corpus)]


def append_review(location: str | Path, corpus: str, lines: Iterable[str]) -> None:
    """Adds lines to a review graph for good, without waiting for a process that holds the embedded store."""
    if is_address(location):
        with open_store(location) as store:
            store.load(review_graph(corpus), lines)
        return
    with faults(str(location)):
        layout = Layout(location)
        layout.require()
        inbox.post(layout, review_graph(corpus), lines)


@contextmanager
def scratch_graph(store: Store, lines: Iterable[str]) -> Iterator[str]:
    """A graph that lasts as long as the block."""
    with draft(store, "scratch") as graph:
        store.load(graph, lines)
        yield graph


def remove_run(store: Store, run: Run) -> None:
    """The run disappears at once and whole, and then its space is freed."""
    change_state(store, [run.graph], KG + "Run", DISCARDED)
    reclaim(store)
    store.compact()


def remove_corpus(store: Store, name: str) -> None:
    """Removes a corpus with its runs and review decisions, all in one step."""
    if name not in corpora(store):
        raise KgError(f'There is no corpus "{name}" in {store.location}. `kgplugin status` lists the corpora.')
    store.update("catalogue/discard-corpus", CATALOGUE, corpus=NamedNode(corpus_graph(name)))
    reclaim(store)
    store.compact()


def _json(values: Mapping[str, Any]) -> str:
    # numpy's numbers and arrays have `tolist`; paths and the like are kept as text.
    return json.dumps(dict(values), default=lambda value: value.tolist() if hasattr(value, "tolist") else str(value))


def _software_lines(activity: str) -> Iterator[str]:
    from importlib.metadata import version

    for name in _SOFTWARE:
        release = version(name)
        agent = f"{BASE}software:{name}:{local_name(release)}"
        yield link(activity, PROV + "wasAssociatedWith", agent)
        yield link(agent, TYPE, PROV + "SoftwareAgent")
        yield attribute(agent, DCTERMS + "title", name)
        yield attribute(agent, KG + "version", release)
