"""The SPARQL 1.1 Protocol, through the clients that people use, and the exports."""

import csv
import io
import subprocess

import pytest
import rdflib
from rdflib.plugins.stores.sparqlstore import SPARQLStore
from SPARQLWrapper import GET, JSON, POST, POSTDIRECTLY, URLENCODED, XML, SPARQLWrapper

from kgplugin import KnowledgeGraph
from kgplugin.api.named_queries import named_queries
from kgplugin.store.names import KG, TERM
from kgplugin.store.queries import query_text

LABEL = "SELECT ?label { term:violin rdfs:label ?label }"
GRAPH = "CONSTRUCT WHERE { term:violin rdfs:label ?label }"
VIOLIN = rdflib.URIRef(TERM + "violin")
SD = rdflib.Namespace("http://www.w3.org/ns/sparql-service-description#")


@pytest.mark.parametrize(("method", "encoding"), [(GET, URLENCODED), (POST, URLENCODED), (POST, POSTDIRECTLY)])
def test_sparqlwrapper(served, method, encoding):
    client = SPARQLWrapper(served.url + "/sparql", returnFormat=JSON)
    client.setMethod(method)
    client.setRequestMethod(encoding)
    client.setQuery('SELECT ?label ("é+&😀" AS ?text) { term:violin rdfs:label ?label }')
    [row] = client.queryAndConvert()["results"]["bindings"]
    assert (row["label"]["value"], row["text"]["value"]) == ("violin", "é+&😀")
    client.setQuery("ASK { term:violin a owl:Class }")
    assert client.queryAndConvert()["boolean"] is True
    client.setQuery(GRAPH)
    client.setReturnFormat(XML)
    assert list(client.queryAndConvert().objects()) == [rdflib.Literal("violin")]


def test_rdflib_store(served):
    [run] = served.read("runs")
    graph = rdflib.Graph(SPARQLStore(served.url + "/sparql"), identifier=run["graph"])
    assert graph.value(VIOLIN, rdflib.RDFS.label) == rdflib.Literal("violin")
    assert len(graph) > 1000
    assert (None, rdflib.URIRef(KG + "mentions"), VIOLIN) not in graph  # which is in the corpus graph
    assert (None, rdflib.URIRef(KG + "mentions"), VIOLIN) in rdflib.Dataset(graph.store)


def test_curl(served, require):
    command = [require("curl"), "-sf", "-H", "Accept: text/csv", "--data-urlencode", f"query={LABEL}"]
    assert subprocess.check_output([*command, served.url + "/sparql"]) == b"label\r\nviolin\r\n"


@pytest.mark.parametrize(
    ("accept", "media_type", "parser"),
    [
        ("", "application/sparql-results+json", "json"),
        ("text/html, */*;q=0.8", "application/sparql-results+json", "json"),
        ("text/csv;q=0.5, application/sparql-results+xml", "application/sparql-results+xml", "xml"),
        ("text/csv", "text/csv", "csv"),
        ("text/tab-separated-values", "text/tab-separated-values", "tsv"),
    ],
)
def test_formats_of_tables(served, accept, media_type, parser):
    reply = served.query(LABEL, accept)
    assert reply.headers["Content-Type"].startswith(media_type)
    assert [str(row[0]) for row in rdflib.query.Result.parse(io.BytesIO(reply.content), parser)] == ["violin"]


@pytest.mark.parametrize(
    "accept", ["text/turtle", "application/n-triples", "application/rdf+xml", "application/ld+json"]
)
def test_formats_of_graphs(served, accept):
    graph = rdflib.Graph().parse(data=served.query(GRAPH, accept).content, format=accept)
    assert list(graph) == [(VIOLIN, rdflib.RDFS.label, rdflib.Literal("violin"))]


def test_awkward_answers_survive(served):
    text = r'SELECT * { VALUES (?a ?b ?c) { (<urn:x:a,b> "tab\t\"line\"\n" UNDEF) (UNDEF UNDEF UNDEF) } }'
    table = csv.reader(io.StringIO(served.query(text, "text/csv").content.decode(), newline=""))
    assert list(table) == [["a", "b", "c"], ["urn:x:a,b", 'tab\t"line"\n', ""], ["", "", ""]]
    assert served.query("SELECT * {}").json()["results"]["bindings"] == [{}]
    assert served.query("SELECT ?a { VALUES ?a { UNDEF UNDEF } }").json()["results"]["bindings"] == [{}, {}]


def test_the_request_chooses_the_dataset(served):
    [run] = served.read("runs")
    assert served.values("SELECT DISTINCT ?g { GRAPH ?g { ?s ?p ?o } }", **{"named-graph-uri": run["graph"]}) == [
        run["graph"]
    ]
    assert served.values(LABEL, **{"default-graph-uri": "urn:x:nothing"}) == []


def test_the_service_description(served):
    graph = rdflib.Graph().parse(served.url + "/sparql")
    service = graph.value(predicate=SD.endpoint, object=rdflib.URIRef(served.url + "/sparql"))
    assert (service, SD.extensionFunction, rdflib.URIRef(KG + "similarity")) in graph
    assert (None, SD.name, rdflib.URIRef(served.read("runs")[0]["graph"])) in graph


def test_term_functions(served):
    assert served.values('SELECT (kg:normalise("the bowed strings") AS ?term) {}') == ["bowed string"]
    assert served.values('SELECT (kg:fold("Tone-Colours") AS ?key) {}') == ["tone color"]
    assert served.values("SELECT (kg:fold(<urn:x:iri>) AS ?key) {}") == []
    assert "violin" in served.values(query_text("web/near"), **{"$phrase": "violins"})[:3]


@pytest.mark.parametrize("name", named_queries())
def test_named_queries_answer_as_the_api_does(served, learned_store, name):
    values = dict.fromkeys(named_queries()[name].parameters, "String Instruments")
    rows = served.get(f"/queries/{name}", **values).json()["results"]["bindings"]
    assert len(rows) == len(KnowledgeGraph(learned_store).query(name, **values))


@pytest.mark.parametrize(
    ("path", "settings"),
    [
        ("ontology.owl", {}),
        ("ontology.ttl?folders=false", {"folders": False}),
        ("topics.ttl", {"view": "topics"}),
        ("ontology.nt?min_confidence=0.9&base_iri=urn:my:", {"min_confidence": 0.9, "base_iri": "urn:my:"}),
    ],
)
def test_exports_are_those_of_the_command(served, learned, tmp_path, path, settings):
    learned.export(file := tmp_path / path.partition("?")[0], **settings)
    assert served.get(f"/export/{path}").content == file.read_bytes()


@pytest.mark.parametrize(
    ("path", "status", "message"),
    [
        ("/sparql?query=SELECT { oops", 400, "line 1"),
        ("/sparql?query=ASK {}&query=ASK {}", 400, "exactly one"),
        ("/sparql?query=ASK {}&default-graph-uri=no iri", 400, "not a valid IRI"),
        ("/sparql?query=ASK {}&$term=violin", 400, 'no parameter "term"'),
        ("/queries/missing", 404, "children"),
        ("/queries/children", 400, "?term="),
        ("/queries/children?term=vioolin", 400, "nearest are: violin"),
        ("/export/ontology.pdf", 404, ".owl"),
        ("/export/ontology.ttl?min_confidence=nan", 400, "from 0 to 1"),
        ("/export/ontology.ttl?accepted=no", 400, "true or false"),
        ("/export/ontology.ttl?run=zz", 400, 'no run "zz"'),
        ("/api/term?iri=no iri", 404, "do not have"),
        ("/api/tree?name=prepare", 400, "classes, topics, concepts"),
        ("/api/queue?offset=-1", 400, "whole number"),
    ],
)
def test_bad_requests_get_a_message(served, path, status, message):
    reply = served.get(path)
    assert (reply.status_code, reply.headers["Content-Type"]) == (status, "text/plain; charset=utf-8")
    assert message in reply.text


def test_bad_bodies_and_formats(served):
    direct = {"Content-Type": "application/sparql-query"}
    assert served.query(LABEL, "image/png").status_code == 406
    assert served.post("/sparql", json={"query": LABEL}).status_code == 415
    assert served.post("/sparql", data=b"ASK { '\xff' }", headers=direct).status_code == 400
    assert served.post("/sparql", data=b" " * (2**20 + 1), headers=direct).status_code == 413
