"""What every store must do, run on all three."""

import pyoxigraph as ox
import pytest
from pyoxigraph import Literal, NamedNode

from kgplugin.errors import KgError
from kgplugin.store.catalogue import corpus_graph, current_graphs, register_corpus, scratch_graph
from kgplugin.store.names import BASE, CATALOGUE, DCTERMS, KG, TYPE, XSD
from kgplugin.store.ntriples import attribute, canonical, link
from kgplugin.store.opening import open_store

GRAPH = corpus_graph("test")
AWKWARD = [
    'a "quote", a \\ and <b>',
    "line\nbreak\r\n\ttab",
    "é 😀 中文",
    "\x01\x7f",
    "=1+1",
    " ",
    "_:b",
    "x" * 200_000,
]


@pytest.fixture
def store(location):
    with open_store(location) as opened:
        register_corpus(opened, "test")
        yield opened


def typed(text, datatype):
    return Literal(text, datatype=NamedNode(XSD + datatype))


def test_text_comes_back_as_it_was(store):
    names = {f"urn:x:{number}": text for number, text in enumerate(AWKWARD)}
    store.load(GRAPH, [attribute(iri, DCTERMS + "title", text) for iri, text in names.items()])
    store.load(GRAPH, [link(iri, TYPE, KG + "Corpus") for iri in names])
    assert sorted(store.rows("catalogue/corpora", [GRAPH])) == sorted((text,) for text in AWKWARD)
    assert {row[0].value for row in store.query("SELECT ?t { ?s dcterms:title ?t }", [GRAPH]).rows} == set(AWKWARD)
    assert {triple.object.value for triple in store.triples(GRAPH)} == {*AWKWARD, KG + "Corpus"}


def test_a_parameter_is_a_value_and_never_syntax(store):
    texts = ['" } DROP ALL # ', "VALUES ?other { UNDEF }", "\\u0022 \\1", "é 😀\n"]
    store.load(GRAPH, [attribute(f"urn:x:{number}", KG + "text", text) for number, text in enumerate(texts)])
    query = "SELECT ?s { VALUES ?text { UNDEF } VALUES ?other { UNDEF } ?s ?other ?text }"
    for number, text in enumerate(texts):
        answer = store.query(query, [GRAPH], text=Literal(text), other=[NamedNode(KG + "text")])
        assert answer.rows == [(NamedNode(f"urn:x:{number}"),)]
    with pytest.raises(KgError, match='no parameter "missing"'):
        store.query(query, [GRAPH], missing=Literal(""))


def test_typed_literals_have_one_canonical_form(store):
    values = [
        *(Literal(value) for value in (True, False, 0, -12, 10**18, "")),
        Literal("colour", language="en-gb"),
        *(typed(text, "decimal") for text in ("0.500", "1.000", "100.0", "0.00000012", "-3.25")),
        *(typed(text, "dateTime") for text in ("1850-03-04T00:00:00", "0476-09-04T00:00:00")),
        typed("1990", "gYear"),
        typed("1990-01-02", "date"),
        typed("1.23456789", "double"),
    ]
    store.load(GRAPH, [attribute(f"urn:x:{number:02}", KG + "object", value) for number, value in enumerate(values)])
    found = sorted(store.triples(GRAPH), key=lambda triple: triple.subject.value)
    assert [canonical(triple.object) for triple in found] == list(map(canonical, values))


def test_unbound_values_and_empty_parameters(store):
    store.load(GRAPH, [link("urn:x:a", TYPE, KG + "Draft")])
    assert store.rows("catalogue/in-state", [GRAPH], state=NamedNode(KG + "Draft")) == [("urn:x:a", "")]
    assert store.rows("catalogue/in-state", [GRAPH], state=[]) == []
    assert store.rows("catalogue/size", []) == [("0",)]


def test_an_iri_with_a_comma_is_one_value(store):
    store.load(GRAPH, [link("urn:x:Albany,_Oregon", TYPE, KG + "Draft")])
    assert store.rows("catalogue/in-state", [GRAPH], state=NamedNode(KG + "Draft")) == [("urn:x:Albany,_Oregon", "")]


def test_each_form_of_query(store):
    store.load(GRAPH, [link("urn:x:a", TYPE, KG + "Document")])
    triple = ox.Triple(NamedNode("urn:x:a"), NamedNode(TYPE), NamedNode(KG + "Document"))
    answer = store.query("SELECT * { ?s ?p ?o }", current_graphs(store, "test"))
    assert (answer.variables, answer.rows) == (("s", "p", "o"), [tuple(triple)])
    assert store.query("ASK { ?s a kg:Document }", [GRAPH]).boolean is True
    assert store.query("ASK { ?s a kg:Run }", [GRAPH]).boolean is False
    assert store.query("CONSTRUCT { ?s ?p ?o } WHERE { ?s ?p ?o }", [GRAPH]).triples == [triple]
    assert store.query("PREFIX kg: <urn:other#> ASK { ?s a kg:Document }", [GRAPH]).boolean is False


def test_only_published_graphs_are_seen_unless_the_query_chooses(store):
    store.load(GRAPH, [attribute("urn:x:a", KG + "text", "FROM GRAPH")])
    with scratch_graph(store, [attribute("urn:x:b", KG + "text", "hidden")]) as hidden:
        seen = store.query("SELECT DISTINCT ?g { GRAPH ?g { ?s ?p ?o } }", [GRAPH]).rows
        assert {graph.value for (graph,) in seen} == {CATALOGUE, GRAPH}
        chosen = store.query(f"SELECT ?t FROM <{hidden}> {{ ?s kg:text ?t }}", [GRAPH])
        assert chosen.rows == [(Literal("hidden"),)]
        assert len(store.query('SELECT ?from { ?from ?p "FROM GRAPH" } # FROM', [GRAPH]).rows) == 1
        assert len(store.query("SELECT ?t { ?s kg:text ?t }", None).rows) == 2


def test_a_malformed_query_is_told_with_its_place(store):
    with pytest.raises(KgError, match=r"line 3, column \d+[\s\S]*FILTER"):
        store.query("SELECT ?s {\n  ?s a kg:Document .\n  FILTER (?s = ) }", [GRAPH])


def test_a_query_cannot_write(store):
    with pytest.raises(KgError, match="update"):
        store.query(f"DROP SILENT GRAPH <{CATALOGUE}>", [GRAPH])
    assert store.rows("catalogue/corpora", [CATALOGUE]) == [("test",)]


def test_only_our_graphs_can_be_changed(store):
    with pytest.raises(ValueError, match=BASE):
        store.drop("http://example.org/theirs")
    with pytest.raises(ValueError, match=BASE):
        store.load("http://example.org/theirs", [])


def test_more_than_a_server_gives_at_once(store):
    numbers = range(21_000)
    store.load(GRAPH, (attribute(f"urn:x:{number}", KG + "position", number) for number in numbers))
    assert sorted(int(triple.object.value) for triple in store.triples(GRAPH)) == list(numbers)
    store.drop(GRAPH)
    assert list(store.triples(GRAPH)) == []


def test_blank_nodes_stay_joined_across_batches(store, monkeypatch):
    monkeypatch.setattr("kgplugin.store.embedded._LINES_A_LOAD", 1)
    monkeypatch.setattr("kgplugin.store.remote._LINES_A_POST", 1)
    monkeypatch.setattr("kgplugin.store.remote._LINES_A_BULK_LOAD", 1)
    store.load(GRAPH, ["<urn:x:a> <urn:x:p> _:b .\n", '<urn:x:a> <urn:x:q> "_:c" .\n', '_:b <urn:x:p> "end" .\n'])
    assert store.query("SELECT ?o { ?a <urn:x:p> ?b . ?b <urn:x:p> ?o }", [GRAPH]).rows == [(Literal("end"),)]
    assert sum(isinstance(triple.subject, ox.BlankNode) for triple in store.triples(GRAPH)) == 1
