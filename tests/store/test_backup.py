import pyoxigraph as ox
import pytest

from kgplugin.api import KnowledgeGraph
from kgplugin.errors import KgError
from kgplugin.store import drafts
from kgplugin.store.catalogue import append_review, corpora, corpus_graph, publish_run, register_corpus, runs
from kgplugin.store.names import CATALOGUE, KG, TYPE
from kgplugin.store.ntriples import attribute, link
from kgplugin.store.opening import open_store
from tests.servers import emptied

LINES = [attribute(f"urn:x:{number}", KG + "text", f'é "{number}" .\n# 😀') for number in range(20)]


def fill(location, corpus="default"):
    with open_store(location) as store:
        for kind in ("learn", "classify"):
            publish_run(store, corpus=corpus, kind=kind, lines=LINES[:5], settings={"random_seed": 1}, sources=[])
        store.load(corpus_graph(corpus), LINES)
    append_review(location, corpus, LINES[:2])


def contents(location):
    with open_store(location) as store:
        graphs = {graph: set(store.triples(graph)) for graph in store.published_graphs()[1:]}
        return corpora(store), runs(store), graphs


@pytest.fixture
def source(tmp_path):
    fill(tmp_path / "source")
    fill(tmp_path / "source", "second one")
    return tmp_path / "source"


@pytest.fixture
def file(source, tmp_path):
    KnowledgeGraph(source).backup(tmp_path / "all.nq")
    return tmp_path / "all.nq"


def test_a_store_survives_a_trip_through_any_other(source, file, location, tmp_path):
    report = KnowledgeGraph(location).restore(file)
    assert (report.corpora, report.runs) == (("default", "second one"), 4)
    assert report.quads == len(list(ox.parse(path=file)))
    assert contents(location) == contents(source)
    assert KnowledgeGraph(location).backup(tmp_path / "again.nq.gz") == report
    KnowledgeGraph(tmp_path / "third").restore(tmp_path / "again.nq.gz")
    assert contents(tmp_path / "third") == contents(source)


def test_unpublished_work_is_left_out(source, tmp_path):
    with open_store(source) as store, drafts.draft(store, "run") as graph:
        store.load(graph, LINES)
        KnowledgeGraph(source).backup(tmp_path / "all.nq")
    assert graph not in (tmp_path / "all.nq").read_text()


def test_restoring_adds_to_a_store_and_never_overwrites(file, location):
    fill(location, "mine")
    KnowledgeGraph(location).restore(file)
    before = contents(location)
    assert before[0] == ["default", "mine", "second one"]
    with pytest.raises(KgError, match='already has a corpus "default"'):
        KnowledgeGraph(location).restore(file)
    assert contents(location) == before


def test_an_interrupted_restore_shows_nothing_and_can_be_repeated(source, file, location, monkeypatch):
    def interrupt(stage, done, total):
        if done == total:
            raise KeyboardInterrupt

    monkeypatch.setattr("kgplugin.store.backup._QUADS_A_REPORT", 1)
    with pytest.raises(KeyboardInterrupt):
        KnowledgeGraph(location, progress=interrupt).restore(file)
    assert contents(location) == ([], [], {})
    KnowledgeGraph(location).restore(file)
    assert contents(location) == contents(source)


def test_nobody_ingests_into_a_half_restored_corpus(source, file, oxigraph_server):
    with open_store(emptied(oxigraph_server)) as store:
        store.load(CATALOGUE, [link(corpus_graph("default"), TYPE, drafts.DRAFT)])
        with pytest.raises(KgError, match="being restored"):
            register_corpus(store, "default")
    KnowledgeGraph(oxigraph_server).restore(file)
    assert contents(oxigraph_server) == contents(source)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda lines: lines[:-1], "cut short"),
        (lambda lines: [*lines[:50], lines[50][:20]], "cut short"),
        (lambda lines: lines[:5] + lines[6:], "lost or gained lines"),
        (lambda lines: [*lines[:5], "nonsense\n", *lines[6:]], "damaged at line 6"),
        (lambda lines: lines[1:], "not a file that `kgplugin backup` wrote"),
        (lambda lines: [], "not a file that `kgplugin backup` wrote"),
        (lambda lines: ["# kgplugin backup, format 99\n", *lines[1:]], "format 99"),
        (lambda lines: [*lines[:-2], "<a:a> <a:a> <a:a> <http://example.org/g> .\n", lines[-1]], "did not make"),
    ],
)
def test_a_spoilt_backup_is_refused_before_a_store_is_made(file, tmp_path, spoil, message):
    file.write_text("".join(spoil(file.read_text("utf-8").splitlines(keepends=True))), "utf-8")
    with pytest.raises(KgError, match=message):
        KnowledgeGraph(tmp_path / "new").restore(file)
    assert not (tmp_path / "new").exists()


def test_a_cut_compressed_backup_is_refused(source, tmp_path):
    file = tmp_path / "all.nq.gz"
    KnowledgeGraph(source).backup(file)
    file.write_bytes(file.read_bytes()[:-9])
    with pytest.raises(KgError, match="cut short"):
        KnowledgeGraph(tmp_path / "new").restore(file)


def test_the_commands(cli, source):
    assert "no store" in cli("backup", "all.nq").output
    assert cli("backup", "all.nq", "--store", source).output == "Backed up 2 corpora and 4 runs to all.nq.\n"
    assert cli("restore", "all.nq").output == "Restored 2 corpora and 4 runs from all.nq.\n"
    assert "Cannot read missing.nq" in cli("restore", "missing.nq").output
