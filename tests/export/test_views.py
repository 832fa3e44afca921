import os
import shutil
import subprocess
import sys

import owlready2
import pytest
import rdflib
from rdflib import OWL, RDF, RDFS, SKOS
from rdflib.compare import isomorphic

from kgplugin.store.names import GROUP, KG, TERM

kg, term = rdflib.Namespace(KG), rdflib.Namespace(TERM)


def exported(graph, path, **options):
    graph.export(path, **options)
    return rdflib.Graph().parse(path)


def test_the_formats_hold_the_same_triples(learned, tmp_path):
    turtle = exported(learned, tmp_path / "out.ttl", view="topics")
    for ending in ("owl", "jsonld", "nt"):
        assert isomorphic(turtle, exported(learned, tmp_path / f"out.{ending}", view="topics"))
    assert len({len(exported(learned, tmp_path / f"all.{ending}")) for ending in ("ttl", "owl", "jsonld", "nt")}) == 1


def test_every_link_shows_its_confidence_method_and_evidence(learned, tmp_path):
    graph = exported(learned, tmp_path / "out.ttl")
    assert (term.violin, RDF.type, OWL.Class) in graph
    for child, parent in graph.subject_objects(RDFS.subClassOf):
        if parent.startswith(GROUP):
            continue
        (axiom,) = (
            axiom
            for axiom in graph.subjects(OWL.annotatedSource, child)
            if (axiom, OWL.annotatedTarget, parent) in graph
            and (axiom, OWL.annotatedProperty, RDFS.subClassOf) in graph
        )
        assert 0 < graph.value(axiom, kg.confidence).toPython() <= 1
        assert graph.value(axiom, kg.method)
        assert graph.value(axiom, kg.evidenceText).endswith("]")


def test_topics_are_linked_to_their_triplets(learned, tmp_path):
    graph = exported(learned, tmp_path / "out.ttl", view="topics")
    assert list(graph.subject_objects(SKOS.broader))
    assert not list(graph.subject_objects(RDFS.subClassOf))
    assert list(graph.objects(graph.value(None, SKOS.prefLabel, rdflib.Literal("violin", lang="en")), kg.triplet))


def test_a_base_iri_renames_all_that_was_learned(learned, tmp_path):
    learned.export(tmp_path / "out.nt", base_iri="http://example.org/music")
    text = (tmp_path / "out.nt").read_text(encoding="utf-8")
    assert "<http://example.org/music#violin>" in text
    assert "urn:kgplugin" not in text.replace(KG, "").replace(GROUP, "")


@pytest.mark.parametrize("view", ["ontology", "topic-classes"])
def test_owlready2_reads_it(learned, tmp_path, view):
    learned.export(tmp_path / "out.owl", view=view)
    ontology = owlready2.World().get_ontology((tmp_path / "out.owl").as_uri()).load()
    assert "violin" in [str(found.label.first()) for found in ontology.classes()]


def test_the_same_bytes_from_any_process_folder_and_number_of_workers(example, tmp_path):
    contents = []
    for workers in ("1", "2"):
        folder = tmp_path / workers
        shutil.copytree(example / "docs", folder / "docs")
        environment = {**os.environ, "PYTHONHASHSEED": workers, "KGPLUGIN_STORE": "store"}
        for words in (f"learn docs --workers {workers} -o a.ttl", "export --view topics -o b.ttl"):
            subprocess.run([sys.executable, "-m", "kgplugin", *words.split()], cwd=folder, env=environment, check=True)
        contents.append([(folder / name).read_bytes() for name in ("a.ttl", "b.ttl")])
    assert contents[0] == contents[1]
