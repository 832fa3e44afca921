import gzip
import json
import os
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kgplugin.documents.model import Document, Skipped
from kgplugin.documents.reading import read_documents
from kgplugin.errors import KgError
from kgplugin.store.opening import open_store

TEXT = "The harp has pedals."


def test_the_example_is_read_whole(example):
    assert [type(found) for found in read_documents([example / "docs"])] == [Document] * 30


def test_a_folder(write, tmp_path):
    for name in ("b/x.txt", "a/x.txt", ".git/x.txt", ".x.txt", "~$x.docx", "x.txt~", "c.png"):
        write(name, TEXT)
    (tmp_path / "a" / "loop").symlink_to(tmp_path)
    (tmp_path / "d.txt").symlink_to("d.txt")
    os.mkfifo(tmp_path / "e.txt")
    with open_store(tmp_path / "store"):
        found = list(read_documents([tmp_path / "b" / "x.txt", tmp_path]))
    assert [(type(item), item.name) for item in found] == [
        (Document, "a/x.txt"),
        (Document, "b/x.txt"),
        (Skipped, "c.png"),
        (Skipped, "d.txt"),
        (Skipped, "e.txt"),
    ]


def test_a_missing_path_is_named_before_anything_is_read(write, tmp_path):
    with pytest.raises(KgError, match="zither: there is no such file"):
        next(read_documents([write("a.txt", TEXT), tmp_path / "zither"]))


def test_records(write):
    records = [{"ID": 7, "Title": "Harp", "text": TEXT}, {"id": "b", "terms": ["bow", " "]}, {"id": "c", "text": None}]
    path = write("a.jsonl", "\n\n".join(map(json.dumps, records)))
    harp, terms, empty = read_documents([path])
    assert (harp.name, harp.origin, harp.title, harp.chunks[0].text) == ("7", f"{path}#7", "Harp", TEXT)
    assert terms.terms == ("bow",)
    assert empty == Skipped("a.jsonl, line 5", "empty: it holds no text.")


def test_rows_without_ids_are_named_by_their_line(write):
    path = write("a.tsv", f"Year\tText\n1810\t{TEXT}\n1700\tThe piano has keys.\n")
    assert [document.name for document in read_documents([path])] == ["a.tsv, line 2", "a.tsv, line 3"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"id": "a", "text": "Again."}', 'the id "a" is also on line 1'),
        ('{"id": "b", "text": "Cut', "not valid JSON"),
        ('{"text": "No id."}', 'needs an "id"'),
        ('{"id": "b", "body": "Harp."}', 'either "text" or "terms"'),
        ('{"id": "b", "terms": "harp"}', "list of strings"),
        ('{"id": "b", "text": "Harp.", "Text": "Oboe."}', "twice"),
        ("[1]", "not a record"),
        pytest.param("[" * 100_000, "nested", id="deep"),
        pytest.param(json.dumps({"id": "b", "text": "harp " * 5000}), "limit of 20,000 characters", id="long"),
    ],
)
def test_a_bad_record_rejects_its_file(write, reason, line, message):
    found = reason(write("a.jsonl", f'{{"id": "a", "text": "{TEXT}"}}\n{line}\n'))
    assert found.startswith("line 2: ")
    assert message in found


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.pdf", b"", "empty"),
        ("a.md", b" \n", "empty"),
        ("a.txt", b"\x89PNG\0\0", "not text"),
        ("a.txt", "Érard built harps.".encode("mac-roman") + b"\x8f", "UTF-8"),
        ("a.txt", "Érard’s ".encode() + "café".encode("cp1252"), "mixture"),
        ("a.txt", b"a" * 10_000_001, "characters on one line"),
        ("a.txt", b"a\f" * 2_000_001, "2,000,000 lines"),
        ("a.md", b"[" * 300_001, "marks of Markdown"),
        ("a.csv", b"text\n" + b"," * 20_000, "20,000 columns"),
        ("a.txt", rb"{\rtf1\ansi The harp has pedals.}", "rich text"),
        ("a.doc", b"x", "Save it as DOCX"),
        ("a.csv", b"a,b\n1,2", 'column "text"'),
        ("a.txt.gz", gzip.compress(TEXT.encode())[:-9], "corrupt gzip"),
        ("a.txt.gz", gzip.compress(b"a" * 1_000_000) * 5000, "limit of 100,000,000 bytes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unusable_files(tmp_path, reason, name, data, message):
    (tmp_path / name).write_bytes(data)
    assert message in reason(tmp_path / name)


@pytest.mark.parametrize(
    "text",
    [
        "Die Harfe ist ein Instrument, das mit den Fingern gezupft wird und in jedem Orchester zu finden ist.",
        "La harpe est un instrument à cordes qui se joue avec les doigts.",
        "El arpa es un instrumento de cuerda que se toca con los dedos.",
        "Арфа — струнный музыкальный инструмент.",
        "竖琴是一种大型拨弦乐器。",
    ],
)
def test_other_languages_are_skipped(write, reason, text):
    assert "not in English" in reason(write("a.txt", text))


@pytest.mark.parametrize(
    "text",
    [
        "Mozart wrote Die Entführung aus dem Serail, Così fan tutte and Le nozze di Figaro.",
        "Manuel de Falla (Cádiz) wrote El sombrero de tres picos.",
        "- Strings\n  - Viola da gamba\n  - Violino piccolo\n- Winds\n  - Cor anglais",
    ],
)
def test_foreign_names_are_not_another_language(write, chunks, text):
    assert chunks(write("a.txt", text))


@pytest.mark.filterwarnings("ignore::kgplugin.errors.KgWarning")
@settings(
    derandomize=True, deadline=None, max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture]
)
@given(
    st.sampled_from(["txt", "md", "html", "jsonl", "csv", "pdf", "docx", "pptx", "md.gz"]),
    st.lists(st.binary(max_size=8) | st.sampled_from([b"text\n", b"<li>", b"</p>", b"\n- ", b'"', b"&#1;", b"{"])),
)
def test_any_bytes_give_documents_or_a_reason(tmp_path, suffix, parts):
    (path := tmp_path / f"a.{suffix}").write_bytes(b"".join(parts))
    found = list(read_documents([path]))
    assert found
    assert all(item.reason if isinstance(item, Skipped) else item.chunks for item in found)


def test_a_format_library_waits_for_its_format(write):
    script = (
        "import sys; from kgplugin.documents.reading import read_documents; list(read_documents(sys.argv[1:]));"
        "print({'docx', 'pptx', 'pypdfium2', 'markdown_it'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, write("a.txt", TEXT)], text=True) == "set()\n"
