"""A backup of store format 1, which every later version must open whole. Never make the file anew."""

from pathlib import Path

import pytest
import rdflib

from kgplugin import KnowledgeGraph

BACKUP = Path(__file__).with_name("format-1.nq.gz")


@pytest.fixture
def restored(tmp_path):
    graph = KnowledgeGraph(tmp_path / "store", workers=1)
    graph.restore(BACKUP)
    return graph


def exported_links(graph, file):
    graph.export(file)
    ontology = rdflib.Graph().parse(file)
    pairs = ontology.subject_objects(rdflib.RDFS.subClassOf)
    return {tuple(str(ontology.value(end, rdflib.RDFS.label)) for end in pair) for pair in pairs}


def test_its_corpora_runs_and_decisions_are_there(restored):
    status = restored.status()
    assert status.documents == {"default": 4, "extended": 4}
    assert sorted(run.kind for run in status.runs) == ["classify", "extend", "learn"]
    assert [(row["decision"], row["subject"]) for row in restored.decisions()] == [
        ("reject", "trombone"),
        ("rename", "cello"),
    ]


def test_its_runs_keep_their_evidence(restored):
    for corpus in ("default", "extended"):
        rows = KnowledgeGraph(restored.store, corpus=corpus).review("trumpet")
        assert ("brass instrument", "The trumpet is a brass instrument with a bright tone.", "trumpet.txt") in {
            (row["object"], row["evidence"], row["source"]) for row in rows
        }


@pytest.mark.parametrize("learn_again", [False, True])
def test_its_decisions_hold_in_an_export(restored, tmp_path, learn_again):
    if learn_again:
        restored.learn()
    links = exported_links(restored, tmp_path / "ontology.ttl")
    assert ("violoncello", "string instrument") in links
    assert not any("trombone" in link for link in links)
