"""Fetches runs and review decisions from a store."""

from kgplugin.memory import rare_collections
from kgplugin.results.decisions import Decision, read_decisions
from kgplugin.results.proposals import Proposals
from kgplugin.results.reading import Result, read_result
from kgplugin.store.catalogue import Run, review_graph
from kgplugin.store.interface import Store


def load_decisions(store: Store, corpus: str) -> list[Decision]:
    return read_decisions(store.triples(review_graph(corpus)))


def load_proposals(store: Store, run: Run, result: Result | None = None) -> Proposals:
    """The run with every decision applied, also those made after it. Give its `result` if that is at hand."""
    with rare_collections():
        result = result or read_result(store.triples(run.graph))
    return Proposals(result, load_decisions(store, run.corpus), str(run.settings.get("base", "")))
