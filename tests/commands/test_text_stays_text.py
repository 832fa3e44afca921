import csv
import json
import os
import subprocess
import sys

import pyoxigraph as ox
import pytest
import rdflib
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from lxml import etree

from kgplugin import KnowledgeGraph
from kgplugin.api.display import Table
from kgplugin.documents.text import clean
from kgplugin.export.formats import FORMATS, serialise
from kgplugin.store.names import LABEL, TERM, expanded, local_name, shortened, term_iri, wording_of
from kgplugin.store.ntriples import attribute

AWKWARD = "=1+\"a\" <b>&amp; 'c' \\n {?d} ]]> %41 🎻"
ESCAPES = "\x1b]0;title\x07\x9b\x08"
PIECES = [*"\"'<>&\\=%_#?{}.:-@ \t\n\r\x00\x1b\x85\u2028\ufffe", "]]>", "é", "e\u0301", "🎻", "harp"]
texts = st.lists(st.sampled_from(PIECES) | st.characters(codec="utf-8"), max_size=8).map("".join)
seeded = settings(
    derandomize=True, max_examples=60, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture]
)


def assert_harmless(output):
    assert not set(output) & set("\x1b\x07\x9b\x08")


def exported_texts(path):
    """By a parser other than the one whose library wrote it."""
    return {str(value) for value in rdflib.Graph().parse(path).objects()}


@seeded
@given(texts.filter(bool))
def test_any_wording_has_a_valid_iri_that_gives_it_back(wording):
    iri = ox.NamedNode(term_iri(wording)).value
    assert wording_of(iri) == wording
    assert shortened(iri) == f"term:{local_name(wording)}"
    assert expanded(shortened(iri)) == iri


@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # rdflib's, about itself
@pytest.mark.parametrize(
    ("ending", "reader"), [(".ttl", "ttl"), (".owl", "xml"), (".jsonld", "json-ld"), (".nt", "nt")]
)
@seeded
@given(texts.map(clean).filter(bool))
def test_any_term_survives_every_format(ending, reader, term):
    content = serialise([attribute(term_iri(term), LABEL, term)], FORMATS[ending])
    ((subject, _, label),) = rdflib.Graph().parse(data=content, format=reader)
    assert (str(subject), str(label)) == (term_iri(term), term)


@seeded
@given(texts)
def test_any_value_is_bound_in_a_query_as_it_is(learned, text):
    assert learned.query("SELECT ?value { VALUES ?value { UNDEF } }", ox.Literal(text)).rows == [(text,)]


def test_tables_show_prefixed_names_but_files_keep_iris():
    table = Table(("term",), [(TERM + "cello",)])
    assert str(table).endswith("\nterm:cello")
    assert ">term:cello<" in table._repr_html_()
    assert TERM in table.formatted("csv")


def test_a_prefixed_name_names_a_term(learned):
    assert learned.query("children", "term:string_instrument") == learned.query("children", "string instrument")
    assert learned.review("term:cello") == learned.review("cello")


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_label_reaches_every_export_the_sheet_and_the_terminal(learned, cli, tmp_path):
    assert_harmless(cli("review", "--rename", "cello", AWKWARD + ESCAPES).output)
    label = AWKWARD + "]0;title"
    for ending in (".ttl", ".owl", ".jsonld", ".nt"):
        learned.export(tmp_path / f"out{ending}")
        assert label in exported_texts(tmp_path / f"out{ending}")
    assert label in cli("review", label).output
    cli("review", label, "-o", "sheet.csv")
    assert "'" + label in {row["subject"] for row in csv.DictReader((tmp_path / "sheet.csv").open(encoding="utf-8"))}


def test_documents_and_the_names_of_files_corpora_and_concepts(cli, write, example, tmp_path):
    name = AWKWARD + ESCAPES
    write(f"docs/{name}.txt", f"A zither is a string instrument. A lute is a string instrument {name}.")
    write("docs/winds.txt", "An oboe is a wind instrument. A flute is a wind instrument.")
    write(f"docs/{name}.png", "A picture.")
    Table(("concept", "term"), [(name, "zither"), (name, name), ("wind", "oboe")]).save(tmp_path / "seeds.csv")
    for words in (
        ["learn", "docs", "--seeds", "seeds.csv", "-o", "out.owl", "--workers", "1"],
        ["export", "--view", "topics", "-o", "topics.owl"],
        ["classify", "--seeds", "seeds.csv", "-o", "classes.csv", "--workers", "1"],
        ["review"],
        ["status"],
        ["backup", "all.nq"],
        ["restore", "all.nq", "--store", "copy"],
        ["export", "-o", "copy.owl", "--store", "copy"],
    ):
        result = cli(*words, "--corpus", name)
        assert result.exit_code == 0, result.output
        assert_harmless(result.output)
    assert KnowledgeGraph("copy").status().documents == {name: 2}
    assert (tmp_path / "copy.owl").read_bytes() == (tmp_path / "out.owl").read_bytes()
    assert any(text.endswith(f"[{AWKWARD}]0;title.txt]") for text in exported_texts(tmp_path / "out.owl"))
    etree.parse(tmp_path / "topics.owl")
    assert f"'{AWKWARD}" in next(row[1] for row in csv.reader((tmp_path / "classes.csv").open()) if row[0] == "zither")


@pytest.mark.parametrize("words", [["learn", ESCAPES], ["review", ESCAPES], ["status", "--store", ESCAPES]])
def test_errors_do_not_steer_the_terminal(learned, cli, words):
    result = cli(*words)
    assert "\\u001b]0;title" in result.stderr
    assert_harmless(result.output)


def test_json_output_keeps_its_meaning(learned, cli):
    result = cli("query", "SELECT ?value { VALUES ?value { UNDEF } }", AWKWARD + ESCAPES, "--format", "json")
    assert_harmless(result.output)
    assert json.loads(result.stdout) == [{"value": AWKWARD + ESCAPES}]


def test_an_argument_that_is_not_text_is_refused(learned, cli, write):
    result = cli("ingest", write("a.txt", "A lute is an instrument."), "--corpus", os.fsdecode(b"caf\xe9"))
    assert "not valid text" in result.stderr


@pytest.mark.parametrize(
    "setting", [{"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}, {"PYTHONIOENCODING": "cp1252"}]
)
def test_output_is_utf_8_in_any_locale(learned, write, setting):
    query = write("a.rq", 'SELECT ("Érard 🎻" AS ?name) {}')
    command = [sys.executable, "-m", "kgplugin", "query", query, "--store", learned.store]
    assert "Érard 🎻".encode() in subprocess.check_output(command, env=os.environ | setting)
