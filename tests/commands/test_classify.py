import csv
import os
import subprocess
import sys

import pytest
import rdflib
from rdflib import SKOS

pytestmark = pytest.mark.usefixtures("learned")


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def concepts(path):
    return {row["term"]: row["concept"] for row in rows(path) if row["relevant"] == "true"}


@pytest.fixture
def core(example):
    return example.parent.parent / "ontologies" / "instruments.ttl"


def test_a_seeds_file_sorts_terms_that_it_does_not_name(cli, example, tmp_path):
    result = cli("classify", "--seeds", example / "seeds.csv", "-o", "terms.csv")
    assert result.exit_code == 0
    table, found = rows(tmp_path / "terms.csv"), concepts(tmp_path / "terms.csv")
    assert list(table[0]) == ["term", "concept", "confidence", "relevant"]
    assert all(row["concept"] and 0 < float(row["confidence"]) <= 1 for row in table)
    assert {row["relevant"] for row in table} == {"true", "false"}
    assert [found[term] for term in ("cello", "oboe", "wood", "Paris")] == [
        "string instrument",
        "wind instrument",
        "material",
        "place",
    ]
    assert result.stdout.lower().count("violin,") == 1  # the summary names a term once, whatever its variants


def test_an_ontologys_named_classes_are_the_concepts(cli, core, tmp_path):
    cli("classify", "--ontology", core, "--concept", "string instrument", "--concept", "Person", "-o", "terms.csv")
    found = concepts(tmp_path / "terms.csv")
    assert set(found.values()) == {"string instrument", "person"}
    assert (found["viola"], found["composer"]) == ("string instrument", "person")


def test_proposed_seeds_have_their_frequencies_and_feed_classify(cli, tmp_path):
    result = cli("seeds", "--concept", "string instrument", "--concept", "city", "--size", 4, "-o", "seeds.csv")
    proposed = rows(tmp_path / "seeds.csv")
    assert f"Wrote {len(proposed)} seeds" in result.stdout
    assert {("string instrument", "violin"), ("city", "Cremona")} < {(r["concept"], r["term"]) for r in proposed}
    assert len(proposed) <= 8
    assert all(int(row["frequency"]) > 0 for row in proposed)
    assert cli("classify", "--seeds", "seeds.csv", "-o", "terms.csv").stderr == ""
    assert concepts(tmp_path / "terms.csv")["harp"] == "string instrument"


@pytest.mark.parametrize("score", ["hybrid", "information-gain"])
def test_seeds_from_labelled_files(cli, write, tmp_path, score):
    families = {"strings": ["violin", "viola", "cello", "guitar"], "reeds": ["oboe", "bassoon", "clarinet", "reeds"]}
    lines = [f"{name}.txt,{family}" for family, names in families.items() for name in names]
    labels = write("labels.csv", "\n".join(["document,concept", *lines]))
    cli("seeds", "--labels", labels, "--score", score, "-o", "s.csv")
    found = {row["term"]: row["concept"] for row in rows(tmp_path / "s.csv")}
    assert (found["string"], found["oboe"]) == ("strings", "reeds")


def test_learn_roots_its_tree_in_the_concepts(cli, example, tmp_path):
    cli("learn", "--seeds", example / "seeds.csv")
    cli("export", "--view", "topics", "-o", "topics.ttl")
    graph = rdflib.Graph().parse(tmp_path / "topics.ttl")
    roots = {str(graph.value(root, SKOS.prefLabel)): root for root in graph.objects(None, SKOS.hasTopConcept)}
    assert set(roots) == {row["concept"] for row in rows(example / "seeds.csv")}
    below = graph.transitive_subjects(SKOS.broader, roots["wind instrument"])
    assert "oboe" in {str(graph.value(topic, SKOS.prefLabel)) for topic in below}


def test_another_process_with_more_workers_writes_the_same_bytes(cli, example, tmp_path):
    words = ["classify", "--seeds", str(example / "seeds.csv"), "--workers"]
    cli(*words, 1, "-o", "one.csv")
    command = [sys.executable, "-m", "kgplugin", *words, "3", "-o", "three.csv"]
    subprocess.run(command, check=True, capture_output=True, env={**os.environ, "PYTHONHASHSEED": "7"})
    assert (tmp_path / "one.csv").read_bytes() == (tmp_path / "three.csv").read_bytes()


TWO = ["classify", "--concept", "city", "--concept", "material"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["classify"], "--seeds, --ontology or --concept"),
        (["classify", "--concept", "city"], "At least two"),
        (["classify", "--seeds", "shared.csv"], 'line 3: "oak" is a seed of both "tree" and "wood"'),
        (["classify", "--seeds", "shared.csv", "--concept", "city"], "not both"),
        (["classify", "--seeds", "labels.csv"], '"term"'),
        (["classify", "--seeds", "missing.csv"], "missing.csv"),
        ([*TWO, "--topics", "city"], "musician=6"),
        ([*TWO, "--topics", "town=2"], 'no concept "town"'),
        ([*TWO, "--min-count", "999"], "lower --min-count"),
        ([*TWO, "--pi", "2"], "from 0 to 1"),
        (["seeds"], "labels"),
        (["seeds", "--labels", "labels.csv"], "must label documents of this corpus"),
    ],
)
def test_bad_input_gets_one_message_and_leaves_no_run(cli, write, words, message):
    write("shared.csv", "concept,term\ntree,oak\nwood,oak\n")
    write("labels.csv", "document,concept\nnone.txt,tree\nnothing.txt,wood\n")
    before = cli("status").stdout
    result = cli(*words)
    assert result.exit_code != 0
    assert message in result.stderr
    assert cli("status").stdout == before
