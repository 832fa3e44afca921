from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from pathlib import Path

import numpy as np
import pytest

from kgplugin.errors import KgError
from kgplugin.store import catalogue, drafts
from kgplugin.store.catalogue import corpora, corpus_graph, current_graphs, find_run, review_graph, runs
from kgplugin.store.names import CATALOGUE, KG, TYPE
from kgplugin.store.ntriples import attribute, link
from kgplugin.store.opening import open_store

LINES = [attribute(f"urn:x:{number}", KG + "position", number) for number in range(30)]


@pytest.fixture
def store(location):
    with open_store(location) as opened:
        yield opened


def publish(store, corpus="default", kind="learn", lines=LINES, **rest):
    rest.setdefault("settings", {})
    return catalogue.publish_run(store, corpus=corpus, kind=kind, lines=lines, sources=[corpus_graph(corpus)], **rest)


def filled_graphs(store):
    rows = store.query("SELECT DISTINCT ?g { GRAPH ?g { ?s ?p ?o } }", None).rows
    return {graph.value for (graph,) in rows if graph.value.startswith("urn:kgplugin:")} - {CATALOGUE}


def test_a_run_keeps_its_settings_and_provenance(store):
    settings = {"random_seed": 7, "seeds": ['é "x"'], "file": Path("a.ttl")}
    run = publish(store, "my é corpus", settings=settings, figures={"perplexity": np.array([2.5, 2.0])})
    assert run.settings == {**settings, "file": "a.ttl"}
    assert run.figures == {"perplexity": [2.5, 2.0]}
    assert runs(store) == [run]
    assert len(list(store.triples(run.graph))) == len(LINES)
    query = """SELECT ?seed ?source { ?run a kg:Run ; prov:wasGeneratedBy ?activity .
        ?activity kg:randomSeed ?seed ; prov:used ?source ; prov:wasAssociatedWith ?program .
        ?program dcterms:title "kgplugin" ; kg:version ?version }"""
    [(seed, source)] = store.query(query, [CATALOGUE]).rows
    assert (seed.value, source.value) == ("7", corpus_graph("my é corpus"))


def test_the_current_graphs_are_the_latest_of_each_kind(store):
    first, classified, extended, _ = (publish(store, kind=kind) for kind in ("learn", "classify", "extend", "compare"))
    publish(store, "other")
    expected = [corpus_graph("default"), extended.graph, classified.graph, review_graph("default")]
    assert current_graphs(store, "default") == expected
    assert find_run(store, "default") == extended
    assert find_run(store, "default", first.id[:7]) == first
    with pytest.raises(KgError, match="made by classify"):
        find_run(store, "default", classified.id)
    with pytest.raises(KgError, match='no run "zz"'):
        find_run(store, "default", "zz")
    with pytest.raises(KgError, match="Run `kgplugin learn` first"):
        find_run(store, "empty")


def test_a_run_that_fails_is_never_seen_and_its_space_is_reclaimed(store, monkeypatch):
    monkeypatch.setattr("kgplugin.store.embedded._LINES_A_LOAD", 10)
    monkeypatch.setattr("kgplugin.store.remote._LINES_A_POST", 10)
    monkeypatch.setattr("kgplugin.store.remote._LINES_A_BULK_LOAD", 10)
    first = publish(store)

    def interrupted():
        yield from LINES
        assert runs(store) == [first]
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        publish(store, lines=interrupted())
    assert runs(store) == [first]
    assert len(filled_graphs(store)) == 2
    second = publish(store)
    assert filled_graphs(store) == {first.graph, second.graph}


def test_the_draft_of_another_client_is_spared_for_a_day(store, monkeypatch):
    theirs = "urn:kgplugin:run:theirs"
    created = attribute(theirs, drafts.BEGUN, drafts.moment())
    store.load(CATALOGUE, [created, link(theirs, TYPE, drafts.DRAFT)])
    store.load(theirs, LINES)
    drafts.reclaim(store)
    assert filled_graphs(store) == (set() if store.exclusive else {theirs})
    monkeypatch.setattr(drafts, "_PATIENCE", timedelta(seconds=-1))
    drafts.reclaim(store)
    assert filled_graphs(store) == set()
    assert list(store.triples(CATALOGUE)) == []


def test_clients_that_publish_at_once_lose_nothing(location):
    def client(_):
        with open_store(location) as store:
            return [publish(store).graph for _ in range(3)]

    with ThreadPoolExecutor(4) as threads:
        published = {graph for graphs in threads.map(client, range(4)) for graph in graphs}
    with open_store(location) as store:
        assert len(published) == 12
        assert sorted(run.graph for run in runs(store)) == sorted(published)
        assert {len(list(store.triples(graph))) for graph in published} == {len(LINES)}


def test_removal_takes_only_what_was_named(store, location):
    first, second, other = publish(store), publish(store), publish(store, "other")
    store.load(corpus_graph("default"), LINES)
    catalogue.append_review(location, "default", LINES)
    catalogue.remove_run(store, second)
    with open_store(location):
        assert filled_graphs(store) == {first.graph, other.graph, corpus_graph("default"), review_graph("default")}
    catalogue.remove_corpus(store, "default")
    assert (corpora(store), runs(store), filled_graphs(store)) == (["other"], [other], {other.graph})
    assert not [triple for triple in store.triples(CATALOGUE) if "default" in str(triple) or first.id in str(triple)]
    with pytest.raises(KgError, match='no corpus "default"'):
        catalogue.remove_corpus(store, "default")
