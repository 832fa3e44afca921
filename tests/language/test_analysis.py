import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgplugin.documents.model import Chunk, Document
from kgplugin.documents.reading import read_documents
from kgplugin.language import analysis, sections
from kgplugin.language.analysis import analyse_documents, extract_wordings
from kgplugin.language.sections import LONGEST_CHUNK, LONGEST_SECTION, sections_of

SENTENCE = "A violin is a wooden instrument that has four strings."


def document(*chunks, terms=()):
    chunks = tuple(Chunk(chunk) if isinstance(chunk, str) else chunk for chunk in chunks)
    return Document(name="d", origin="d", chunks=chunks, terms=terms)


def sentences_of(one):
    ((_, sentences),) = analyse_documents([one], workers=1)
    return sentences


def test_workers_do_not_change_the_result(example, monkeypatch):
    documents = [*read_documents([example / "docs"]), document(), document(terms=("a", "b"))]
    alone = list(analyse_documents(documents, workers=1))
    assert [found for found, _ in alone] == documents
    assert sum(len(sentences) for _, sentences in alone) > 100
    monkeypatch.setattr(analysis, "_CHARACTERS_A_TASK", 1000)
    monkeypatch.setattr(analysis, "_CHARACTERS_WORTH_A_POOL", 0)
    monkeypatch.setattr("kgplugin.language.parser.parse", None)  # so the pool must do it
    assert list(analyse_documents(documents, workers=2)) == alone


def test_a_small_input_starts_no_pool(monkeypatch):
    monkeypatch.setattr(analysis, "map_in_processes", None)
    ((_, wordings),) = extract_wordings([document(SENTENCE)], workers=8)
    assert wordings


def test_given_terms_keep_their_spelling_and_repeats():
    sentences = sentences_of(document(terms=("Cats", "dog", "Cats", "Cats", "eel")))
    assert [sentence.terms for sentence in sentences] == [("Cats", "dog"), ("Cats",), ("Cats", "eel")]


def test_a_long_document_keeps_whole_sentences_and_their_positions(monkeypatch):
    monkeypatch.setattr(sections, "LONGEST_SECTION", 2 * LONGEST_CHUNK)
    whole = document(SENTENCE, " ".join([SENTENCE] * 250), SENTENCE)
    assert len(list(sections_of(whole))) > 2
    sentences = sentences_of(whole)
    assert [sentence.text for sentence in sentences] == [SENTENCE] * 252
    assert len({sentence[:2] for sentence in sentences}) == 252
    assert all(whole.chunks[chunk].text.startswith(text, start) for chunk, start, text, *_ in sentences)


def test_a_section_ends_before_a_heading():
    chapter = [Chunk("Violins", "heading", 1), *[SENTENCE] * 100]
    parts = list(sections_of(document(*chapter * 100)))
    assert len(parts) > 2
    assert all(part.size <= LONGEST_SECTION and part.document.chunks[0].kind == "heading" for part in parts)


@settings(derandomize=True, deadline=None, max_examples=50)
@given(
    st.lists(st.tuples(st.sampled_from(["x", "word ", "It ends. ", "line\n", " "]), st.integers(1, 6000)), max_size=2)
)
def test_cutting_loses_nothing(runs):
    text = "".join(piece * times for piece, times in runs)
    (section,) = sections_of(document(text))
    pieces = [chunk.text for chunk in section.document.chunks]
    assert max(map(len, pieces)) <= LONGEST_CHUNK
    assert all(text.startswith(piece, offset) for piece, (_, offset) in zip(pieces, section.places, strict=True))
    assert "".join("".join(pieces).split()) == "".join(text.split())


@pytest.mark.parametrize("piece", ["oak, ", "oak ", "the top of ", "x", "(", "a.", "1 ", "he said that "])
def test_text_without_sentences_is_read_in_bounded_pieces(piece):
    sentences = sentences_of(document(piece * (6000 // len(piece)) + ". " + SENTENCE))
    assert max(len(sentence.text) for sentence in sentences) <= LONGEST_CHUNK
    assert sentences[-1].text.endswith("four strings.")
