import json

import pytest

from kgplugin import KgError
from kgplugin.api.display import Table, Tree
from kgplugin.api.named_queries import named_queries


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
    term = "string instrument" if name == "children" else "violin"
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
