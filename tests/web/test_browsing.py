"""What the page reads and writes, on each kind of run and store, and beside other processes."""

import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import requests

from kgplugin import KnowledgeGraph
from kgplugin.resources import ONTOLOGIES
from kgplugin.results.ontology import Entity, Ontology
from kgplugin.results.reading import Result
from kgplugin.web.browsing.hierarchy import ROOT, Hierarchy, Node, class_hierarchy
from kgplugin.web.browsing.marking import marked
from kgplugin.web.browsing.search import SearchIndex
from kgplugin.web.browsing.view import View
from tests.store.processes import held_elsewhere


def walk(client, tree, parent=""):
    """Every node below `parent`."""
    nodes = []
    while page := client.read("tree", name=tree, parent=parent, offset=len(nodes))["items"]:
        nodes += page
    return [*nodes, *(below for node in nodes if node["size"] for below in walk(client, tree, node["iri"]))]


def test_the_trees_hold_every_term_and_topic(served):
    figures = served.read("runs")[0]["figures"]
    terms = {node["iri"] for node in walk(served, "classes") if node["kind"] != "folder"}
    assert len(terms) == figures["classes"] + figures["individuals"]
    topics = walk(served, "topics")
    assert len(topics) == figures["topics"]
    assert all(served.read("term", iri=topic["iri"])["mentions"] for topic in topics[:20])


def test_a_term_has_its_place_and_its_evidence(served):
    violin = served.term("Violins")
    assert [node["label"] for node in violin["paths"]["classes"]][-2:] == ["string instrument", "violin"]
    evidence = violin["parents"]["items"][0]["evidence"][0]
    assert "violin" in evidence["pieces"][1::2] and evidence["source"].endswith((".txt", ".md"))
    children = served.read("statements", iri=violin["paths"]["classes"][-2]["iri"], section="children")
    assert "violin" in [statement["subject"]["label"] for statement in children["items"]]


def test_the_queue_can_be_filtered_and_ordered(served):
    whole, links = served.read("queue"), served.read("queue", kind="links", order="doubtful")
    assert links["total"] + served.read("queue", kind="relations")["total"] == whole["total"] > links["total"]
    confidences = [statement["confidence"] for statement in links["items"]]
    assert confidences == sorted(confidences) and confidences[0] < confidences[-1]
    assert served.read("queue", offset=3)["items"][0] == whole["items"][3]


def test_decisions_show_at_once_and_can_be_undone(serve, learned):
    client = serve(learned)
    before = client.get("/export/ontology.nt").text
    moved = client.decide("move", "viola", value="violin")
    client.decide("rename", "violin", value="fiddle")
    client.decide("merge", "cello", value="viola")
    assert client.parents("cello") == ["fiddle"]
    assert '"fiddle"' in client.get("/export/ontology.nt").text and '"fiddle"' not in before
    client.decide("undo", moved["id"])
    assert "fiddle" not in client.parents("viola")
    assert learned.decisions().column("decision") == ["rename", "merge"]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ('{"action": "move", "target": "string instrument", "value": "violin"}', "lies below it"),
        ('{"action": "accept", "target": "s-0123456789"}', "no statement"),
        ('{"action": "undo", "target": "d-0"}', "No decision"),
        ('{"action": "find", "target": "violin", "value": ""}', "accept, reject"),
        ('{"action": "rename", "target": "violin", "value": "\\ud800"}', "JSON object"),
        ('{"action": "accept", "target": 1}', "JSON object"),
        ("[", "JSON object"),
    ],
)
def test_a_bad_decision_is_not_recorded(served, body, message):
    reply = served.post("/api/decisions", data=body, headers={"Content-Type": "application/json"})
    assert reply.status_code == 400 and message in reply.text
    assert served.read("decisions")["total"] == 0


def test_no_decision_is_lost_while_another_process_holds_the_store(serve, learned):
    client = serve(learned)
    queue = client.read("queue")
    with held_elsewhere(learned.store), ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda statement: client.decide("accept", statement["id"]), queue["items"][:16]))
        assert client.read("queue")["total"] == queue["total"] - 16
        assert client.values("SELECT (COUNT(*) AS ?n) { ?decision a kg:Decision }") == ["16"]
    assert len(learned.decisions()) == 16


def test_a_store_may_appear_and_be_made_anew(serve, learned_store, tmp_path, write):
    graph = KnowledgeGraph(tmp_path / "new", workers=1)
    client = serve(graph)
    assert "There is no store" in client.get("/api/state").text and not Path(graph.store).exists()
    graph.ingest(write("lute.txt", "A lute is an instrument."))
    assert client.read("state")["shown"] == {}
    assert client.read("tree")["items"] == client.read("queue")["items"] == client.read("search", text="a") == []
    assert "no learn run" in client.get("/export/ontology.ttl").text
    Path(graph.store).rename(tmp_path / "old")
    shutil.copytree(learned_store, tmp_path / "copy").rename(graph.store)
    assert "string instrument" in client.parents("violin")


def test_an_unknown_corpus_is_named(serve, learned):
    client = serve(KnowledgeGraph(learned.store, corpus="other"))
    assert 'no corpus "other"' in client.get("/api/state").text
    assert 'no corpus "other"' in client.query("ASK {}").text


def test_classify_and_extend_runs(serve, learned, example):
    client = serve(learned)
    learned.classify(seeds=example / "seeds.csv", model="z-labels", sweeps=20, min_count=1)
    assert client.term("violin")["paths"]["concepts"][0]["label"] == "string instrument"
    outside = next(node for node in walk(client, "concepts") if node["kind"] == "term")
    assert client.read("term", iri=outside["iri"])["mentions"]

    learned.extend(ONTOLOGIES / "instruments.ttl")
    kinds = {tree: run["kind"] for tree, run in client.read("state")["shown"].items()}
    assert kinds == {"classes": "extend", "topics": "learn", "concepts": "classify"}
    assert all(node["size"] for node in client.read("tree")["items"] if node["existing"])
    found = [node["label"] for node in client.read("search", text="string")]
    assert found[0] == "string" and found.count("string") == found.count("string instrument") == 1
    link = next(s for s in client.read("queue", kind="links")["items"] if s["object"]["existing"])
    assert client.read("term", iri=link["object"]["iri"])["children"]["total"] > 0
    client.decide("accept", link["id"])
    assert any(s["accepted"] for s in client.read("term", iri=link["subject"]["iri"])["parents"]["items"])
    assert "owl:imports" in client.get("/export/ontology.ttl").text


def test_every_kind_of_store(serve, location, example):
    graph = KnowledgeGraph(location, workers=1)
    graph.learn(example / "docs" / "violin.txt", example / "docs" / "bow.txt")
    client = serve(graph)
    assert "violin.txt" in {mention["source"] for mention in client.term("violin")["mentions"]}
    assert client.values("SELECT ?label { term:violin rdfs:label ?label }") == ["violin"]
    assert "violin" in client.get("/queries/children", term="string instrument").text
    client.decide("move", "viola", value="violin")
    assert client.parents("viola") == ["violin"]
    assert "term:violin" in client.get("/export/ontology.ttl", accepted="true").text


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_the_command_serves_beside_others_and_ends_cleanly(learned, example, stop):
    command = [sys.executable, "-m", "kgplugin", "serve", "--port", "0", "--store", learned.store]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout.readline().split()[-1]
            assert url.startswith("http://127.0.0.1:") and requests.get(url + "api/state").ok
            run = learned.learn(example / "docs" / "violin.txt").run
            learned.reject("violin")
            state = requests.get(url + "api/state").json()
            assert (state["shown"]["classes"]["id"], state["decisions"]) == (run.id, 1)
        finally:
            server.send_signal(stop)
        assert (server.communicate()[1], server.returncode) == ("", 0)
    assert list(Path(learned.store, "snapshots").iterdir()) == []


def test_marking_follows_plurals_case_and_spelling():
    pieces = marked("Tone colours of 😀 double-basses, not bassoons, nor a bass", ["tone color", "double bass", "bass"])
    assert pieces == ["", "Tone colours", " of 😀 ", "double-basses", ", not bassoons, nor a ", "bass", ""]
    assert marked("ICs serve us in the US", ["US", "IC"])[1::2] == ["ICs", "US"]


def test_search_puts_whole_names_first_and_then_frequent_terms():
    counts = {"pipe organ": 9, "organist": 2, "organ": 1, "organ stop": 5, "Morgan": 50, "célesta": 1}
    index = SearchIndex((name, Node(name, name, "class", frequency=count)) for name, count in counts.items())
    assert [name for name, _ in index.find(" Organs")] == ["organ", "organ stop", "organist", "pipe organ", "Morgan"]
    assert [name for name, _ in index.find("celes")] == ["célesta"]
    assert list(index.find(" ")) == list(index.find("{}")) == []


def test_a_long_top_level_is_filed_in_folders():
    entities = [Entity(iri=f"urn:x:{n}", kind="class", label=str(n), group="a > b" * (n < 30)) for n in range(70)]
    tree = class_hierarchy(Ontology(entities=entities), {})
    assert [tree.nodes[iri].label for iri in tree.children(ROOT)] == ["a", "other classes"]
    assert [tree.nodes[iri].label for iri in tree.path("urn:x:0")] == ["a", "b", "0"]


def test_a_cycle_ends():
    tree = Hierarchy([Node(name, name, "class") for name in "abc"], [("c", "a"), ("a", "b"), ("b", "a")])
    assert tree.path("c") == ["b", "a", "c"]


def test_namesakes_are_told_apart():
    entities = [Entity(iri=f"urn:{area}:Gate", kind="class", label="Gate") for area in ("logic", "airport")]
    view = View(Result(ontology=Ontology(entities=entities), evidence=[], topics=[], documents=()), "", [], [], {})
    names = {"Gate (logic:Gate)", "Gate (airport:Gate)"}
    assert {node.label for _, node in view.names().find("gate")} == names
    assert {node.label for node in view.classes().nodes.values()} == names
