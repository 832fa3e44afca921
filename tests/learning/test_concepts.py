import csv
import json
import math
import random

import numpy as np
import pytest

from kgplugin import KgError, KnowledgeGraph
from kgplugin.errors import KgWarning
from kgplugin.learning.concepts.seeds import read_seeds
from kgplugin.learning.concepts.selection import information_gain
from kgplugin.sampling.model import MODELS

AREAS = {
    "cooking": ["oven", "flour", "saucepan", "recipe", "garlic", "dough", "butter", "roasting tin"],
    "astronomy": ["telescope", "galaxy", "comet", "nebula", "orbit", "supernova", "red giant", "eclipse"],
}
FILLERS = ["result", "recent study", "approach"]
SEEDS = {concept: terms[:2] for concept, terms in AREAS.items()}


@pytest.fixture
def areas(tmp_path, write):
    """Term lists on two subjects, one three times as large as the other, and their labels."""
    chance = random.Random(1)
    subjects = ["cooking"] * 45 + ["astronomy"] * 15
    records = [{"id": f"d{n}", "terms": chance.choices(AREAS[s], k=9) + FILLERS} for n, s in enumerate(subjects)]
    write("labels.csv", "Document;Concept\n" + "".join(f"d{n};{s}\n" for n, s in enumerate(subjects)))
    graph = KnowledgeGraph(tmp_path / "store", workers=1)
    graph.ingest(write("docs.jsonl", "\n".join(map(json.dumps, records))))
    return graph


def concepts_of(result):
    return {row["term"]: row["concept"] for row in result.terms}


@pytest.mark.parametrize("model", ["default", *MODELS])
def test_every_model_parts_two_subjects(areas, model):
    found = concepts_of(areas.classify(seeds=SEEDS, model=model))
    assert all(found[term] == concept for concept, terms in AREAS.items() for term in terms)


def test_the_default_marks_terms_of_no_concept(areas):
    relevant = {row["term"] for row in areas.classify(seeds=SEEDS).terms if row["relevant"]}
    assert relevant >= {"dough", "recipe", "nebula", "comet"}
    assert not relevant.intersection(FILLERS)


def test_kinds_of_thing_that_share_their_documents(tmp_path, write):
    bands, albums = ["Vorlan", "Kestrix", "Dunmarrow", "Pellix"], ["Ostrava Nine", "Quillon", "Brannock", "Zephyrine"]
    for band, album in zip(bands, albums, strict=True):
        text = f"In 1990 the label signed {band} for a tour. Later {band} released {album}. Critics reviewed {album}."
        write(f"docs/{band}.txt", text)
    seeds = {"band": bands[:2], "album": albums[:2]}
    result = KnowledgeGraph(tmp_path / "store", workers=1).classify(tmp_path / "docs", seeds=seeds)
    best = {row["term"]: row["concept"] for row in result.terms}
    assert [best[name] for name in bands + albums] == ["band"] * 4 + ["album"] * 4


def test_the_command_writes_a_file_and_a_run_and_reports_absent_seeds(areas, cli, write, tmp_path):
    write("seeds.csv", "concept,term\ncooking,Ovens\ncooking,wok\nastronomy,comet\ngeology,basalt\n")
    result = cli("classify", "--seeds", "seeds.csv", "--model", "seeded", "--topics", "cooking=2", "-o", "out.csv")
    assert "wok, basalt" in result.stderr
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        rows = {row["term"]: row for row in csv.DictReader(file)}
    assert (rows["oven"]["concept"], rows["oven"]["relevant"]) == ("cooking", "true")
    assert ("cooking", "oven", float(rows["oven"]["confidence"])) in areas.query("concepts").rows


def test_without_seeds_those_of_the_last_run_are_read_from_its_graph(areas):
    with pytest.raises(KgError, match="--seeds"):
        areas.classify()
    assert areas.classify(seeds=SEEDS).terms == areas.classify().terms


@pytest.mark.parametrize(("second", "message"), [("oven", 'line 3: "oven" is a seed of both'), ("Ovens", "both")])
def test_a_seed_in_two_sets_is_an_error(areas, write, second, message):
    with pytest.raises(KgError, match=message):
        areas.classify(seeds=write("seeds.csv", f"concept,term\ncooking,oven\nastronomy,{second}\n"))


def test_the_minimum_count_and_the_stop_list(areas, write):
    areas.ingest(write("rare.jsonl", json.dumps({"id": "rare", "terms": ["quasar", "comet"]})))
    assert "quasar" in areas.classify(seeds=SEEDS).terms.column("term")
    terms = areas.classify(seeds=SEEDS, model="seeded", stop_list=write("stop.txt", "Results\n")).terms.column("term")
    assert not {"quasar", "result"}.intersection(terms)


@pytest.mark.parametrize("score", ["hybrid", "information-gain"])
def test_seeds_from_document_labels(areas, tmp_path, score):
    proposed = areas.seeds(labels=tmp_path / "labels.csv", score=score, size=3, output=tmp_path / "seeds.csv")
    assert len(proposed) == 6
    assert all(row["term"] in AREAS[row["concept"]] and row["frequency"] > 0 for row in proposed)
    assert areas.classify(seeds=tmp_path / "seeds.csv").absent_seeds == []


def test_labels_of_unknown_documents_are_reported(areas, write):
    labels = write("some.csv", "document,concept\nd0,cooking\nd59,astronomy\nd007,cooking\nx,cooking\n")
    with pytest.warns(KgWarning, match='line 4: the corpus has no document "d007", nor those of 1 more'):
        assert set(areas.seeds(labels=labels).column("concept")) == set(AREAS)


def test_a_concept_is_one_however_it_was_typed(write):
    seeds = write("seeds.csv", "concept,term\nplace,city\nPlace.,town\nｐｌａｃｅ,village\n")
    assert read_seeds(seeds) == {"place": ["city", "town", "village"]}


def test_what_the_text_calls_a_seeds_kind_is_relevant_and_a_long_name_is_one_term(tmp_path, write):
    bands = ["Vorlan", "Kestrix", "Dunmarrow", "Pellix", "Rage Against the Machine"]
    for band, city in zip(bands, ["Paris", "Rome", "Oslo", "Lima", "Cairo"], strict=True):
        write(f"docs/{city}.txt", f"The label signed bands such as {band}. They lived in {city}.")
    seeds = {"band": ["band", *bands[:3]], "city": ["Paris", "Rome"]}
    result = KnowledgeGraph(tmp_path / "store", workers=1).classify(tmp_path / "docs", seeds=seeds)
    assert {row["term"] for row in result.terms if row["relevant"] and row["concept"] == "band"} >= set(bands)


def test_information_gain_of_a_perfect_and_a_useless_term():
    gain = information_gain(np.array([[2.0, 0], [1, 1]]), np.array([2.0, 2]))
    assert gain == pytest.approx(np.array([[math.log(2), 0], [0, 0]]))


def test_seeds_from_names_alone(areas):
    found = concepts_of(areas.classify(concepts=list(AREAS)))
    assert (found["saucepan"], found["nebula"]) == ("cooking", "astronomy")


def test_seeds_from_an_ontology_are_synonyms_and_hyponyms(areas, write):
    core = write(
        "core.ttl",
        """@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix : <http://example.org/> .
        :all a skos:Concept ; skos:prefLabel "subject" .
        :sky a skos:Concept ; skos:prefLabel "astronomy" ; skos:altLabel "orbit" ; skos:broader :all .
        :star a skos:Concept ; skos:prefLabel "star" ; skos:broader :sky .
        :giant a skos:Concept ; skos:prefLabel "red giant" ; skos:broader :star .
        :food a skos:Concept ; skos:prefLabel "cooking" ; skos:broader :all ; skos:narrower :oven .
        :oven a skos:Concept ; skos:prefLabel "oven" .
        :both a skos:Concept ; skos:prefLabel "heat" ; skos:broader :sky, :food .""",
    )
    assert {row[:2] for row in areas.seeds(ontology=core).rows} == {
        *(("astronomy", term) for term in ("astronomy", "orbit", "star", "red giant")),
        *(("cooking", term) for term in ("cooking", "oven")),
    }


def test_learn_builds_a_tree_inside_each_concept(areas):
    branches = {branch.label: branch.outline() for branch in areas.learn(seeds=SEEDS).topics.children}
    assert "nebula" in branches["astronomy"]
    assert "nebula" not in branches["cooking"]
