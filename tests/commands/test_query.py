import json

import pytest

from kgplugin import KgError, KnowledgeGraph
from kgplugin.api.display import Table, Tree
from kgplugin.api.named_queries import named_queries
from kgplugin.errors import KgWarning


def test_a_first_query_sees_the_corpus_and_the_run(learned):
    assert learned.query("ASK { ?sentence kg:mentions ?term . ?term a owl:Class }").rows == [(True,)]
    assert len(learned.query("SELECT * { ?s ?p ?o } LIMIT 5")) == 5


def test_no_triple_is_seen_twice(learned):
    learned.learn()
    assert len(learned.query("SELECT ?s { ?s ?p ?o } GROUP BY ?s ?p ?o HAVING (COUNT(*) > 1)")) == 0


@pytest.mark.parametrize("name", named_queries())
def test_every_named_query_answers(learned, name):
    if name == "concepts":
        learned.classify(seeds={"strings": ["violin"], "winds": ["flute"]}, model="lda")
    term = {"children": "string instrument", "instances": "violin maker"}.get(name, "violin")
    assert len(learned.query(name, *[term] * len(named_queries()[name].parameters))) > 0


def test_named_queries_take_any_spelling_of_a_term(learned):
    assert ("violin", "subclass") in learned.query("children", "String Instruments").rows
    assert "string instrument" in learned.query("path-to-root", term="violins").column("ancestor")
    assert "violin.txt" in learned.query("documents", "violin").column("document")
    with pytest.raises(KgError, match="nearest are: violin"):
        learned.query("describe", "vioolin")


def test_a_value_stays_text(learned):
    assert len(learned.query("search", '" } ?s ?p ?o #')) == 0


def test_formats_and_files(learned, cli, write):
    file = write("count.rq", "SELECT (COUNT(*) AS ?n) ('=1+1' AS ?sum) { ?document a kg:Document }")
    documents = learned.status().documents["default"]
    assert json.loads(cli("query", file, "--format", "json").output) == [{"n": documents, "sum": "=1+1"}]
    assert cli("query", file, "--format", "csv").output.split() == ["n,sum", f"{documents},'=1+1"]
    assert "path-to-root TERM" in cli("query").output


def test_trees_and_rdflib(learned):
    assert "violin" in learned.tree(under="string instrument").outline()
    assert learned.tree("topics").size == learned.status().runs[0].figures["topics"]
    for graph in ("ontology", "topics", "corpus", learned.status().runs[0].id):
        assert len(learned.to_rdflib(graph)) > 100


def test_markup_stays_text_in_a_notebook():
    assert "<b>" not in Table(("a",), [("<b>",)])._repr_html_()
    assert "<b>" not in Tree("<b>", [Tree("<b>")], 1)._repr_html_()


def test_a_query_tells_of_decisions_that_its_run_lacks(learned, cli):
    assert cli("query", "taxonomy").stderr == ""
    learned.reject("cello")
    result = cli("query", "children", "string instrument", "--format", "json")
    assert "cello" in [row["child"] for row in json.loads(result.stdout)]
    (line,) = result.stderr.splitlines()
    assert "1 review decision is newer" in line and "`kgplugin learn`" in line
    learned.learn()
    assert cli("query", "taxonomy").stderr == ""


@pytest.mark.parametrize(
    ("pattern", "hint"),
    [
        ("?x rdfs:subClassOf term:String_instrument.", "nearest are: term:string_instrument"),
        ("?x property:born_yaer ?year", "nearest are: property:born_year"),
    ],
)
def test_an_empty_answer_names_what_is_misspelled(learned, pattern, hint):
    with pytest.warns(KgWarning, match=hint):
        assert not learned.query(f"SELECT ?x {{ {pattern} }}")


def test_an_empty_answer_with_known_names_has_no_hint(learned, cli):
    assert cli("query", "SELECT ?x { ?x a term:cello ; rdfs:label 'term:nothing' } # term:nor_this").stderr == ""


def test_instances_are_found_through_subclasses_and_aliases_are_pointed_out(tmp_path, write):
    graph = KnowledgeGraph(tmp_path / "store", workers=1)
    text = "Bonn is a city. Hamburg is a port city. We met William Shockley in a port city. Later Shockley left."
    learned = graph.learn(write("a.txt", text))
    assert graph.query("instances", "cities").rows == [("Bonn", "city"), ("Hamburg", "port city")]
    assert "port city" in str(learned).partition("\nclasses\n")[2].partition("\ntopics\n")[0]
    with pytest.warns(KgWarning, match="another name of term:William_Shockley"):
        graph.query("SELECT ?class { term:Shockley a ?class ; rdfs:label ?name }")


def test_a_table_is_indexed_by_row_slice_and_column():
    table = Table(("a", "b"), [(1, 2), (3, 4)])
    assert (table[-1], table[:1].rows, table["b"]) == ({"a": 3, "b": 4}, [(1, 2)], [2, 4])
    assert "No rows" in table[:0]._repr_html_()


def test_trees_check_their_view_and_take_any_spelling(learned):
    topic = learned.tree("topics").children[0]
    assert learned.tree("topics", under=topic.label.upper()) == topic
    with pytest.raises(KgError, match='no view "violin"'):
        learned.tree("violin")


def test_a_graph_shows_no_password():
    assert "secret" not in repr(KnowledgeGraph("https://ann:secret@example.org/sparql"))


def test_a_prompt_shows_a_result_as_it_prints(learned):
    assert repr(learned.status()) == str(learned.status())
    assert repr(learned.check()).endswith("No errors.")
