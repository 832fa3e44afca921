import pyoxigraph as ox
import pytest
import requests

from kgplugin import KgError, KnowledgeGraph
from kgplugin.evaluation.comparison import Comparison, scores
from kgplugin.evaluation.gold import Gold
from kgplugin.results.ontology import Entity, Ontology, Property, Statement
from kgplugin.store.names import SUBCLASS, TYPE

GOLD = """
@prefix dbo: <http://dbpedia.org/ontology/> . @prefix : <http://example.org/resource/> .
@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
dbo:Place a owl:Class ; rdfs:label "place"@en .
dbo:Village a owl:Class ; rdfs:label "village"@en, "Dorf"@de ; rdfs:subClassOf dbo:Place .
dbo:Building a owl:Class ; rdfs:label "building"@en .
dbo:Castle a owl:Class ; rdfs:label "castle"@en ; rdfs:subClassOf dbo:Building .
:Ambry a dbo:Village ; rdfs:label "Ambry"@en ; dbo:abstract "Ambry is a village in Kent."@en, "Ambry ist ein Dorf."@de .
:Belmoor a dbo:Village ; rdfs:label "Belmoor"@en ; dbo:abstract "Belmoor is a castle in Wales."@en .
:Hamlet rdfs:label "Hamlet"@en ; dbo:wikiPageRedirects dbo:Village .
"""
TEXT = "Ambry is a village in Kent. Belmoor is a castle in Wales. Corvale is a village in Devon. The hamlet grew."


@pytest.fixture
def villages(tmp_path, write):
    graph = KnowledgeGraph(tmp_path / "store", workers=1)
    graph.learn(write("villages.txt", TEXT))
    return graph


@pytest.fixture(scope="module")
def dbpedia(virtuoso_server):
    """A Virtuoso with that gold, and with more members of one class than it gives in one answer."""
    crowd = "".join(f':w{n} a dbo:Well ; dbo:abstract "This is a well."@en .\n' for n in range(10_050))
    for start in range(0, len(triples := [q.triple for q in ox.parse(GOLD + crowd, ox.RdfFormat.TURTLE)]), 500):
        data = "".join(f"{triple} .\n" for triple in triples[start : start + 500])
        update = f"INSERT DATA {{ GRAPH <http://example.org/dbpedia> {{ {data} }} }}"
        requests.post(virtuoso_server, data={"update": update}, timeout=60).raise_for_status()
    return virtuoso_server


def types(result):
    return {(r["outcome"], r["subject"], r["object"]) for r in result.rules if r["kind"] == "types"}


EXPECTED = {
    *(("matched", "Ambry", name) for name in ("village", "place")),
    *(("missed", "Belmoor", name) for name in ("village", "place")),
    *(("wrong", "Belmoor", name) for name in ("castle", "building")),
}


def test_against_a_file(villages, write, cli, tmp_path):
    gold = write("gold.ttl", GOLD)
    assert types(villages.compare(gold)) == EXPECTED | {("wrong", "Corvale", name) for name in ("village", "place")}
    result = villages.compare(gold, gold_entities=True)
    assert result.scores.rows[0] == ("types", 2, 2, 2, 0.5, 0.5, 0.5)
    stored = f"SELECT ?rule {{ GRAPH <{result.run.graph}> {{ ?rule kg:outcome 'wrong' ; kg:ruleKind 'types' }} }}"
    assert len(villages.query(stored)) == 2
    assert cli("compare", gold, "-o", "rules.csv", "--links", "links.nt").exit_code == 0
    assert "types,missed,Belmoor,is a,village" in (tmp_path / "rules.csv").read_text(encoding="utf-8")
    assert "#closeMatch> <http://example.org/resource/Ambry>" in (tmp_path / "links.nt").read_text(encoding="utf-8")


def test_against_a_graph_in_the_store(villages):
    result = villages.compare(villages.status().runs[0].id)
    assert set(result.rules.column("outcome")) == {"matched"}


def test_against_an_endpoint(villages, dbpedia):
    assert types(villages.compare(dbpedia, gold_entities=True)) == EXPECTED


def test_seeds_from_an_endpoint(villages, dbpedia):
    assert villages.seeds_from_endpoint(dbpedia, ["village"]).column("term") == [
        "village",
        "Ambry",
        "Belmoor",
        "hamlet",
    ]


def test_abstracts_become_a_corpus_whose_evidence_links_back(tmp_path, dbpedia):
    graph = KnowledgeGraph(tmp_path / "store", workers=1)
    assert graph.ingest_abstracts(dbpedia, "Village").added == 2
    graph.learn(output=tmp_path / "out.nt")
    assert "wasDerivedFrom> <http://example.org/resource/Ambry>" in (tmp_path / "out.nt").read_text(encoding="utf-8")
    assert len(graph.ingest_abstracts(dbpedia, "http://dbpedia.org/ontology/Well").sources) == 10_050


def test_text_that_is_already_in_the_store(dbpedia):
    graph = KnowledgeGraph(dbpedia, corpus="from a select", workers=1)
    select = "PREFIX dbo: <http://dbpedia.org/ontology/> SELECT ?text ?id { ?id a dbo:Village ; dbo:abstract ?text }"
    graph.ingest_query(select)
    corpus = graph.read_corpus()
    assert [s.text for s in corpus.sentences] == ["Ambry is a village in Kent.", "Belmoor is a castle in Wales."]
    assert corpus.documents[0].resources == ("http://example.org/resource/Ambry",)


def test_a_failing_endpoint_is_named_and_nothing_is_kept(villages, mock_server):
    address = mock_server(lambda request: (200, {"X-SQL-State": "S1TAT"}, b"{}"))
    for attempt in (lambda: villages.compare(address), lambda: villages.ingest_abstracts(address, "village")):
        with pytest.raises(KgError, match=address):
            attempt()
    assert (villages.status().documents, len(villages.status().runs)) == ({"default": 1}, 1)


def test_subclass_links_relations_and_classes_below_the_golds():
    def said(subject, predicate, target):
        return Statement(subject=subject, predicate=predicate, object=target, confidence=1, methods=(), evidence=())

    kinds = {"Castle": "class", "Place": "class", "Belmoor": "individual"}
    ontology = Ontology(
        entities=[Entity(iri=label, kind=kind, label=label) for label, kind in kinds.items()],
        properties=[Property(iri="built", kind="datatype", label="year built")],
        statements=[
            said("Belmoor", TYPE, "Castle"),
            said("Castle", SUBCLASS, "Place"),
            said("Belmoor", "built", ox.Literal("1200.0")),
        ],
    )
    gold = Gold(classes={"g:castle", "g:building", "g:place"}, individuals={"g:belmoor"}, properties={"g:yearBuilt"})
    gold.parents["g:castle"], gold.types["g:belmoor"] = {"g:building"}, {"g:building"}
    gold.facts.update({("g:belmoor", "g:yearBuilt", "1200"), ("g:belmoor", "g:yearBuilt", "1300")})
    comparison = Comparison(ontology, gold, str.lower)
    assert [score[1:4] for score in scores(comparison.rules())[:3]] == [(1, 2, 0), (0, 1, 1), (1, 0, 1)]
    assert scores(comparison.rules(ignore_below=True))[0][1:4] == (1, 1, 0)
