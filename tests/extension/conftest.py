from itertools import count

import pytest
import rdflib
from rdflib import OWL, RDFS, SKOS

from kgplugin import KnowledgeGraph

PREFIXES = """@prefix : <http://example.org/base#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""


@pytest.fixture
def graph(tmp_path):
    return KnowledgeGraph(tmp_path / "store", workers=1)


@pytest.fixture
def base(write):
    """Writes an ontology from its axioms in Turtle."""
    return lambda axioms: write("base.ttl", f"{PREFIXES}<http://example.org/base> a owl:Ontology .\n{axioms}")


@pytest.fixture
def without_java(monkeypatch):
    monkeypatch.setenv("PATH", "")


@pytest.fixture
def added():
    """The statements in a file of additions: new terms by label, all else by local name."""

    def read(path):
        found = rdflib.Graph().parse(path)

        def name(node):
            if filler := found.value(node, OWL.someValuesFrom):
                return f"{name(found.value(node, OWL.onProperty))} some {name(filler)}"
            label = found.value(node, RDFS.label) or found.value(node, SKOS.prefLabel)
            return str(label or node).rpartition("#")[2]

        parts = OWL.annotatedSource, OWL.annotatedProperty, OWL.annotatedTarget
        return {tuple(name(found.value(axiom, part)) for part in parts) for axiom in found.subjects(parts[0])}

    return read


@pytest.fixture
def extend(graph, base, write, added, tmp_path):
    """The statements that some documents add to some axioms."""
    numbers = count()

    def run(axioms, *texts):
        docs = [write(f"docs/{next(numbers)}.txt", text) for text in texts]
        graph.extend(base(axioms), *docs, output=tmp_path / "additions.ttl")
        return added(tmp_path / "additions.ttl")

    return run
