import json

import pytest

from kgplugin import KgError, KnowledgeGraph
from kgplugin.corpus import ingesting
from kgplugin.language.model import Value

VIOLIN = "A violin is a string instrument. Violins have four strings."
FLUTE = "A flute is a woodwind instrument.\n\nFlutes do not have reeds."
EVERYTHING = "SELECT ?s ?p ?o { ?s ?p ?o FILTER (?p != dcterms:created) } ORDER BY ?s ?p ?o"


@pytest.fixture
def graph(tmp_path):
    return KnowledgeGraph(tmp_path / "store", workers=1)


def counts(report):
    return report.added, report.replaced, report.unchanged, report.duplicates


def texts(corpus):
    return [sentence.text for sentence in corpus.sentences]


def test_sentences_come_back_in_order_with_positions_terms_and_triplets(graph, write):
    corpus = graph.read_corpus(write("docs/violin.txt", VIOLIN), write("docs/flute.txt", FLUTE))
    assert [document.names for document in corpus.documents] == [("flute.txt",), ("violin.txt",)]
    assert [(s.document, s.chunk, s.position) for s in corpus.sentences] == [(0, 0, 0), (0, 1, 1), (1, 0, 0), (1, 0, 1)]
    assert {"violin", "string instrument"} <= set(corpus.sentences[2].terms)
    assert ("flute", "have", "reed", "negated") in [(*t[:3], t.mood) for t in corpus.sentences[1].triplets]


def test_values_and_inverses_survive_the_store(graph, write):
    corpus = graph.read_corpus(
        write("a.txt", "Adolphe Sax invented the saxophone. The Steinway company was founded in 1853.")
    )
    triplets = [triplet for sentence in corpus.sentences for triplet in sentence.triplets]
    assert ("invent", "be invented by") in [(t.relation, t.inverse) for t in triplets]
    assert Value("1853", "integer") in [t.object for t in triplets]


def test_a_changed_document_is_replaced_without_a_trace(graph, write, tmp_path):
    write("docs/flute.txt", FLUTE)
    folder = write("docs/a.txt", "A tuba is a brass instrument. Tubas produce low notes.").parent
    assert counts(graph.ingest(folder)) == (2, 0, 0, 0)
    assert counts(graph.ingest(folder)) == (0, 0, 2, 0)
    write("docs/a.txt", VIOLIN)
    assert counts(graph.ingest(folder)) == (0, 1, 1, 0)
    fresh = KnowledgeGraph(tmp_path / "fresh", workers=1)
    fresh.ingest(folder)
    assert graph.query(EVERYTHING) == fresh.query(EVERYTHING)


def test_identical_files_count_once_and_namesakes_stay_apart(graph, write):
    assert counts(graph.ingest(write("a/notes.txt", VIOLIN), write("a/copy.txt", VIOLIN))) == (1, 0, 0, 1)
    assert counts(graph.ingest(write("b/notes.txt", FLUTE))) == (1, 0, 0, 0)
    assert len(graph.read_corpus().sentences) == 4


def test_a_run_covers_exactly_the_documents_given(graph, write):
    graph.ingest(write("violin.txt", VIOLIN))
    assert texts(graph.read_corpus(write("flute.txt", FLUTE))) == FLUTE.split("\n\n")


def test_term_lists_keep_their_spelling_and_their_repeats(graph, write):
    terms = ["data structures", "GPUs", "data structures", 'a "b", c_d']
    corpus = graph.read_corpus(write("docs.jsonl", json.dumps({"id": "d1", "terms": terms})))
    assert sorted(term for sentence in corpus.sentences for term in sentence.terms) == sorted(terms)


def test_an_interrupted_ingest_resumes_and_shows_no_half_document(graph, write, monkeypatch):
    folder = write("docs/a.txt", VIOLIN).parent
    write("docs/b.txt", FLUTE)
    add_sources, calls = ingesting.add_sources, []

    def interrupt_the_second(*arguments):
        calls.append(arguments)
        if len(calls) == 2:
            raise KeyboardInterrupt
        add_sources(*arguments)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(ingesting, "_LINES_A_BATCH", 1)
        patch.setattr(ingesting, "add_sources", interrupt_the_second)
        graph.ingest(folder)
    assert " ".join(texts(graph.read_corpus())) == VIOLIN
    assert counts(graph.ingest(folder / "a.txt")) == (0, 0, 1, 0)
    assert graph.query('ASK { ?s ?p ?o FILTER CONTAINS(STR(?o), "lute") }').rows == [(False,)]
    assert counts(graph.ingest(folder)) == (1, 0, 1, 0)


def test_a_bad_file_is_skipped_unless_strict(graph, write, tmp_path):
    folder = write("docs/a.txt", VIOLIN).parent
    write("docs/b.jsonl", "{oops\n")
    with pytest.raises(KgError, match=r"b\.jsonl.*line 1"):
        KnowledgeGraph(graph.store, strict=True).ingest(folder)
    assert not (tmp_path / "store").exists()
    report = graph.ingest(folder)
    assert (report.added, [skipped.name for skipped in report.skipped]) == (1, ["b.jsonl"])


def test_removing_a_document_names_the_runs_that_depend_on_it(learned):
    before = learned.query("taxonomy")
    name = learned.read_corpus().documents[0].names[0]
    removal = learned.remove_documents(name)
    assert (removal.removed, [run.kind for run in removal.dependents]) == ([name], ["learn"])
    assert name not in [document.names[0] for document in learned.read_corpus().documents]
    assert learned.query("taxonomy") == before
    with pytest.raises(KgError, match="has no document"):
        learned.remove_documents(name)


def test_removing_runs_and_corpora(learned):
    with pytest.raises(KgError, match="--force"):
        learned.remove_corpus("default")
    learned.remove_run(learned.status().runs[0].id)
    assert learned.status().runs == []
    learned.remove_corpus("default")
    assert learned.status().documents == {}


def test_scanning_and_looking_up_read_the_same_corpus(learned, example, monkeypatch):
    half = sorted((example / "docs").iterdir())[::2]
    scanned = learned.read_corpus(*half)
    monkeypatch.setattr("kgplugin.store.embedded.EmbeddedStore.favours_scans", False)
    assert learned.read_corpus(*half) == scanned
    assert len(scanned.documents) == len(half)
    assert any(sentence.triplets for sentence in scanned.sentences)
