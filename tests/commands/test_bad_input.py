import subprocess
import sys

import pytest

from kgplugin.store.opening import open_store

EVERYTHING = "SELECT * { GRAPH ?g { ?s ?p ?o } } ORDER BY ?g ?s ?p ?o"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["learn", "nowhere"], "nowhere"),
        (["learn", "empty"], "no documents"),
        (["learn", "--corpus", "other"], '"other" has no documents'),
        (["learn", "broken.jsonl"], "line 2"),
        (["learn", "-o", "out.docx"], "out.docx"),
        (["learn", "--base-iri", "my terms"], "my terms"),
        (["learn", "--seed", "vioolin"], "violin"),
        (["query", "SELECT * { ?s ?p }"], "line 1"),
        (["query", "missing.rq"], "missing.rq"),
        (["query", "children"], "?term"),
        (["query", "tree", "--corpus", "other"], "default"),
        (["export", "-o", "out.ttl", "--run", "nothing"], "nothing"),
        (["status", "--store", "elsewhere"], "elsewhere"),
        (["diff"], "nothing to compare"),
    ],
)
def test_one_message_and_the_store_as_it_was(learned, cli, write, tmp_path, words, message):
    (tmp_path / "empty").mkdir()
    write("broken.jsonl", '{"id": "a", "text": "A lute is an instrument."}\n{"id": "b", "text"\n')
    before = learned.query(EVERYTHING)
    result = cli(*words)
    assert result.exit_code == 1
    assert result.stderr.startswith("Error: ")
    assert message in result.stderr
    assert learned.query(EVERYTHING) == before
    assert not (tmp_path / "elsewhere").exists()


def test_a_store_that_another_process_holds(learned):
    with open_store(learned.store):
        command = [sys.executable, "-m", "kgplugin", "learn", "--store", learned.store]
        result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 1
    assert learned.store in result.stderr
    assert "Traceback" not in result.stderr


def test_skipped_files_are_named_even_if_the_command_then_fails(cli, write):
    write("docs/harp.pdf", "Not a PDF file.")
    write("docs/more.jsonl", '{"id": 1, "text": "A lute is an instrument."}\n{"id": 2, "text": ""}')
    lines = cli("learn", "docs", "--seed", "harp", "--workers", "1").stderr.splitlines()
    assert [line.partition(":")[0] for line in lines] == [
        "Skipped harp.pdf",
        "Skipped more.jsonl, line 2",
        "1 file and 1 record skipped.",
        "Error",
    ]
