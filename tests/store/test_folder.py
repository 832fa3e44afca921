import random
import shutil
import signal
import subprocess
import threading
import time

import pytest

from kgplugin.errors import KgError
from kgplugin.store.catalogue import corpora, publish_run, register_corpus, remove_run, review_graph, runs
from kgplugin.store.names import CATALOGUE, KG
from kgplugin.store.ntriples import attribute
from kgplugin.store.opening import cache_folder, open_store
from tests.store.processes import held_elsewhere, python

SIZE = 6_000  # enough for a bulk load
PUBLISHING = f"""
import os
def publish(store):
    lines = (f'<urn:x:{{os.urandom(8).hex()}}> <urn:x:p> "{{number}}" .\\n' for number in range({SIZE}))
    return publish_run(store, corpus="default", kind="learn", lines=lines, settings={{}}, sources=[])
"""


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def size(folder):
    return sum(path.stat().st_size for path in (folder / "data").glob("*.sst"))


def test_a_folder_that_is_not_a_store_is_never_written_into(write, tmp_path):
    notes = write("notes.txt", "mine")
    for location, message in ((tmp_path, "not a kgplugin store"), (notes, "is a file")):
        with pytest.raises(KgError, match=message), open_store(location):
            pass
        with pytest.raises(KgError, match=message):
            cache_folder(location)
    assert list(tmp_path.iterdir()) == [notes]


def test_reading_makes_no_store(tmp_path):
    with pytest.raises(KgError, match="no store at"), open_store(tmp_path / "store", create=False):
        pass
    assert list(tmp_path.iterdir()) == []


def test_a_newer_format_is_refused_untouched(tmp_path):
    with open_store(tmp_path) as store:
        register_corpus(store, "default")
    (tmp_path / "kgplugin-format-1").rename(tmp_path / "kgplugin-format-2")
    before = files(tmp_path)
    with pytest.raises(KgError, match=r"format 2.*Upgrade"), open_store(tmp_path):
        pass
    assert files(tmp_path) == before


def test_a_damaged_store_is_told(tmp_path):
    with open_store(tmp_path) as store:
        register_corpus(store, "default")
    (tmp_path / "data" / "CURRENT").write_text("nonsense")
    with pytest.raises(KgError, match="damaged"), open_store(tmp_path):
        pass


def test_a_held_store_is_waited_for_and_then_refused(tmp_path, monkeypatch):
    with held_elsewhere(tmp_path) as holder:
        monkeypatch.setattr("kgplugin.store.folder.WAIT_SECONDS", 0.2)
        with pytest.raises(KgError, match=f"{tmp_path} is in use by another process"), open_store(tmp_path):
            pass
        monkeypatch.setattr("kgplugin.store.folder.WAIT_SECONDS", 60)
        threading.Timer(0.3, holder.kill).start()
        with open_store(tmp_path) as store:
            assert corpora(store) == []


def test_a_kept_traceback_does_not_hold_the_store(tmp_path):
    with pytest.raises(KgError) as kept, open_store(tmp_path) as store:
        store.query("SELECT * { SERVICE ?unbound { ?s ?p ?o } }", [])
    with held_elsewhere(tmp_path):
        assert kept.traceback


def test_removing_a_run_frees_its_space(tmp_path):
    lines = [attribute(f"urn:x:{number}", KG + "position", number) for number in range(SIZE)]
    with open_store(tmp_path) as store:
        run = publish_run(store, corpus="default", kind="learn", lines=lines, settings={}, sources=[])
    full = size(tmp_path)
    with open_store(tmp_path) as store:
        remove_run(store, run)
    # Oxigraph keeps every string that it has seen, which is about a quarter.
    assert size(tmp_path) < full / 2


def assert_whole(folder, announced):
    """Every run that was announced is there, every run is whole, and nothing else is left after a write."""
    with open_store(folder) as store:
        register_corpus(store, "default")
        graphs = {run.graph for run in runs(store)}
        assert graphs >= {word for word in announced if word.startswith("urn:")}
        assert all(store.rows("catalogue/size", [graph]) == [(str(SIZE),)] for graph in graphs)
        assert {graph.value for graph in store.database.named_graphs()} <= {*graphs, CATALOGUE, review_graph("default")}
        decisions = {triple.object.value for triple in store.triples(review_graph("default"))}
        assert decisions >= {word for word in announced if word.isdecimal()}
    assert list(folder.rglob("bulk-*.sst")) == []


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
def test_nothing_published_is_lost_to_a_kill(tmp_path, how):
    code = f"""{PUBLISHING}
import time
print(flush=True)
while True:
    with open_store(sys.argv[1]) as store:
        print(publish(store).graph, flush=True)
    append_review(sys.argv[1], "default", [f'<urn:x:a> <urn:x:p> "{{(now := time.time_ns())}}" .\\n'])
    print(now, flush=True)
"""
    chance, announced = random.Random(int(how)), []
    for _ in range(5):
        with subprocess.Popen(
            python(code, tmp_path), stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        ) as work:
            work.stdout.readline()
            if announced:  # the first kill comes while the store is being made
                announced += work.stdout.readline().split()
            time.sleep(chance.uniform(0, 0.3 if announced else 0.05))
            work.send_signal(how)
            announced += ["started", *work.stdout.read().split()]
        assert work.returncode == -how
        assert_whole(tmp_path, announced)


@pytest.mark.parametrize("kilobytes", [64, 1_500, 4_000, 5_000])
def test_a_full_disk_is_told_and_loses_nothing(tmp_path, kilobytes):
    """On a small file system of its own, which is then copied to where there is room."""
    mount = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
    mount += [f'mount -t tmpfs -o size={kilobytes}k tmpfs "$0" && exec "$@"', tmp_path / "small"]
    (tmp_path / "small").mkdir()
    if not shutil.which("unshare") or subprocess.run([*mount, "true"], capture_output=True).returncode:
        pytest.skip("a file system cannot be mounted here")
    code = f"""{PUBLISHING}
import shutil
try:
    while True:
        with open_store(sys.argv[1]) as store:
            print(publish(store).graph)
except KgError as error:
    print(error, file=sys.stderr)
shutil.copytree(sys.argv[1], sys.argv[2])
"""
    command = [*mount, *python(code, tmp_path / "small", tmp_path / "roomy")]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "is full" in done.stderr
    assert done.stdout or kilobytes < 4_000
    assert_whole(tmp_path / "roomy", done.stdout.split())
