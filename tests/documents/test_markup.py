import pytest

from kgplugin.documents.reading import read_documents


def test_markdown(write, outline):
    path = write(
        "a.md",
        "---\ntitle: 'Harps'\n---\n## Parts\n\nThe *harp* has\n[pedals](p.md).[^1]\n\n```\ncode()\n```\n\n"
        "- [Frame](f.md)\n  - Neck\n- Strings\n",
    )
    assert outline(path) == [
        ("heading", 2, "Parts"),
        ("paragraph", 0, "The harp has pedals."),
        ("item", 1, "Frame"),
        ("item", 2, "Neck"),
        ("item", 1, "Strings"),
    ]
    assert next(read_documents([path])).title == "Harps"


def test_a_page_loses_its_furniture(write, outline):
    path = write(
        "a.html",
        """<html><head><title>Site</title><style>p {}</style></head><body>
        <header>Music shop</header><nav>Home</nav><div class="top navbar">Shop now</div>
        <ul><li><a href="/">Start</a><li><a href="#parts">Parts</a></ul>
        <h1>Harp</h1><script>alert("x")</script>
        <p>The <a href="h">harp</a> has<br>pedals<sup><a href="#1">[1]</a></sup>.<span hidden>No.</span></p>
        <div>It is tall.<br><br>It is <!-- very -->old.</div>
        <ul><li>Frame<ul><li><p>Neck</p></ul><li>Strings</li><ul><li>Gut</ul></ul>
        <p>Copyright 2020 The Shop</p><footer>Contact us.</footer>""",
    )
    assert outline(path) == [
        ("heading", 1, "Harp"),
        ("paragraph", 0, "The harp has pedals."),
        ("paragraph", 0, "It is tall."),
        ("paragraph", 0, "It is old."),
        ("item", 1, "Frame"),
        ("item", 2, "Neck"),
        ("item", 1, "Strings"),
        ("item", 2, "Gut"),
    ]


def test_an_introduced_list_of_links_is_content(write, outline):
    path = write("a.html", '<p>There are two kinds:</p><ul><li><a href="a">Pedal harp</a></ul>')
    assert outline(path)[-1] == ("item", 1, "Pedal harp")


def test_every_article_of_a_page_is_read(write, chunks):
    path = write("a.html", "<main><p>Harps are tall.</p></main><p>Buy now.</p><main><p>Oboes are thin.</p></main>")
    assert [chunk.text for chunk in chunks(path)] == ["Harps are tall.", "Oboes are thin."]


def test_entities_read_no_file(write, chunks):
    other = write("other.txt", "PRIVATE")
    page = f'<?xml version="1.0"?><!DOCTYPE html [<!ENTITY e SYSTEM "{other.as_uri()}">]><p>The harp &e; is tall.</p>'
    assert chunks(write("a.xhtml", page))[-1].text == "The harp &e; is tall."


def test_deep_nesting_is_refused_not_cut_off(write, reason):
    assert "limit" in reason(write("a.html", "<p>Harps.</p>" + "<div>" * 5000 + "Oboes."))
    for depth in (21, 60):
        nested = "".join("  " * level + "- Harp\n" for level in range(depth))
        assert "20 levels" in reason(write("a.md", nested))
        assert "20 levels" in reason(write("a.txt", nested))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("declared", "encoding", "text"),
    [("windows-1250", "cp1250", "Dvořák"), ("ISO-8859-1", "cp1252", "Érard’s"), ("iso-8859-2", "utf-8", "Dvořák")],
)
def test_a_page_declares_its_encoding(tmp_path, chunks, declared, encoding, text):
    (tmp_path / "a.html").write_text(f'<meta charset="{declared}"><p>{text}</p>', encoding=encoding)
    assert chunks(tmp_path / "a.html")[0].text == text
