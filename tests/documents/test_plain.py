import gzip
import textwrap
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgplugin.documents.reading import text_document

PARAGRAPHS = [
    "The concert harp is a well-known string instrument with seven pedals. Sébastien Érard patented it in London in "
    "1810. Harpists such as Marcel Grandjany and Lily Laskine made it popular - above all in France and America.",
    "The violin was developed in Italy. Antonio Stradivari, Andrea Amati and Giuseppe Guarneri worked in Cremona, "
    "where the making of violins is still taught today.",
]


def texts(text):
    return [chunk.text for chunk in text_document("name", "origin", text).chunks]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_paragraph_on_each_line_stays_one(gap):
    assert texts(gap.join(PARAGRAPHS)) == PARAGRAPHS


def test_wrapping_at_any_width_changes_nothing():
    for width in range(35, 130):
        assert texts("\n\n".join(textwrap.fill(text, width) for text in PARAGRAPHS)) == PARAGRAPHS, width


def test_an_indent_opens_a_paragraph():
    assert texts("\n".join(textwrap.fill(text, 56, initial_indent="    ") for text in PARAGRAPHS)) == PARAGRAPHS


def test_short_lines_are_not_joined():
    assert texts("violin\nviola\ndouble bass") == ["violin", "viola", "double bass"]


def test_bullets_and_headings(write, outline, chunks):
    path = write(
        "notes.txt",
        "Instruments\n===========\n\nStrings\n- Violin\n\t* Baroque violin\n- Harp, which has\n  pedals\n\n"
        "Winds\n\nThey are blown.\n\n1. Flute\n   a) Piccolo\n",
    )
    assert outline(path) == [
        ("heading", 1, "Instruments"),
        ("heading", 2, "Strings"),
        ("item", 1, "Violin"),
        ("item", 2, "Baroque violin"),
        ("item", 1, "Harp, which has pedals"),
        ("heading", 2, "Winds"),
        ("paragraph", 0, "They are blown."),
        ("item", 1, "Flute"),
        ("item", 2, "Piccolo"),
    ]
    assert chunks(path)[-1].place == "Winds"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.filterwarnings("ignore::kgplugin.errors.KgWarning")
def test_encodings_and_line_ends(tmp_path, chunks, encoding, line_end):
    data = (line_end * 2).join(PARAGRAPHS).encode(encoding)
    (tmp_path / "a.txt").write_bytes(data)
    (tmp_path / "a.TXT.gz").write_bytes(gzip.compress(data))
    for name in ("a.txt", "a.TXT.gz"):
        assert [chunk.text for chunk in chunks(tmp_path / name)] == PARAGRAPHS


def test_typesetting_is_undone():
    assert texts("The ﬂute of E\u0301rard\x07 is\xa0sil\xadver.") == ["The flute of Érard is silver."]


def test_a_long_paragraph_is_cut_between_sentences():
    pieces = texts("The harp has pedals. " * 3000)
    assert len(pieces) > 1
    assert " ".join(pieces) == " ".join(["The harp has pedals."] * 3000)


def test_a_reference_list_goes_but_a_section_about_references_stays():
    assert texts("Harps have pedals.\n\nReferences\n\nRensch, R. (1989). Harps.") == ["Harps have pedals."]
    assert texts("Pointers are values.\n\nReferences\n\nA reference is an alias.")[-1] == "A reference is an alias."


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.text(max_size=30) | st.sampled_from(["\n", "\n\n", "- ", "# ", "===", "\t", "• ", "-\n"])))
def test_any_text_comes_out_clean(parts):
    for text in texts("".join(parts)):
        assert text == " ".join(text.split()) != ""
        assert unicodedata.is_normalized("NFC", text)
        assert not any(unicodedata.category(character) in ("Cc", "Cs") for character in text)


@pytest.mark.parametrize(
    ("name", "encoding", "shown"),
    [("Érard", "cp1252", "Érard"), ("Érard", "mac-roman", "ƒrard"), ("Dvořák", "cp1250", "Dvoøák")],
)
def test_a_legacy_encoding_is_never_read_in_silence(cli, tmp_path, name, encoding, shown):
    (tmp_path / "a.txt").write_text(f"Harps\n\nThe harp of {name} has pedals.", encoding=encoding)
    warning = f'Warning: a.txt is not Unicode and was read as Windows-1252: line 3 has "{shown}".'
    assert warning in cli("extract", "a.txt").stderr


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_without_a_mark_is_refused(tmp_path, reason, encoding):
    (tmp_path / "a.txt").write_text("The harp of Érard has pedals.", encoding=encoding)
    assert "UTF-16 without a byte-order mark" in reason(tmp_path / "a.txt")
