import subprocess
from pathlib import Path

import pytest

from kgplugin.errors import KgError
from kgplugin.store.catalogue import append_review, publish_run, review_graph, runs
from kgplugin.store.folder import StoreBusyError
from kgplugin.store.names import KG
from kgplugin.store.ntriples import attribute
from kgplugin.store.opening import cache_folder, open_store
from kgplugin.store.snapshots import Snapshots
from tests.store.processes import held_elsewhere, python


def publish(location):
    with open_store(location) as store:
        return publish_run(store, corpus="default", kind="learn", lines=[], settings={}, sources=[])


def decide(location, text):
    append_review(location, "default", [attribute("urn:x:decision", KG + "text", text)])


def decisions(location):
    with open_store(location) as store:
        return sorted(triple.object.value for triple in store.triples(review_graph("default")))


@pytest.fixture
def folder(tmp_path):
    publish(tmp_path / "store")
    return tmp_path / "store"


def test_the_version_changes_with_each_run_and_decision_and_at_no_other_time(location):
    publish(location)
    with Snapshots(location) as snapshots:
        first = snapshots.current()
        assert decisions(location) == []
        assert snapshots.current() == first
        run = publish(location)
        second = snapshots.current()
        decide(location, "yes")
        third = snapshots.current()
        assert len({first.version, second.version, third.version}) == 3
        assert snapshots.current() == third
        assert decisions(third.location) == ["yes"]
        with open_store(third.location) as store:
            assert runs(store)[-1] == run


def test_several_processes_read_a_snapshot_while_another_holds_the_store(folder):
    with Snapshots(folder) as snapshots:
        snapshot = snapshots.current().location
        with held_elsewhere(folder), held_elsewhere(snapshot), open_store(snapshot) as store:
            assert len(runs(store)) == 1
            with pytest.raises(KgError, match="cannot be changed"):
                store.drop(review_graph("default"))
        assert cache_folder(snapshot) == cache_folder(folder)


def test_decisions_made_during_a_run_show_at_once_and_outlast_its_death(folder):
    with Snapshots(folder) as snapshots:
        before = snapshots.current()
        decide(folder, "a")
        with held_elsewhere(folder):
            decide(folder, "b")
            assert decisions(snapshots.current().location) == ["a", "b"]
            decide(folder, "c")
            assert decisions(snapshots.current().location) == ["a", "b", "c"]
        assert decisions(before.location) == []
    assert decisions(folder) == ["a", "b", "c"]
    assert list((folder / "inbox").iterdir()) == []


def test_a_malformed_decision_is_refused_and_does_not_block_the_store(folder):
    with pytest.raises(SyntaxError):
        append_review(folder, "default", ["<urn:x:a> nonsense .\n"])
    assert decisions(folder) == []


def test_the_first_snapshot_needs_the_store(folder, monkeypatch):
    monkeypatch.setattr("kgplugin.store.folder.WAIT_SECONDS", 0.1)
    with Snapshots(folder) as snapshots:
        with held_elsewhere(folder), pytest.raises(StoreBusyError):
            snapshots.current()
        assert decisions(snapshots.current().location) == []


def test_old_snapshots_and_those_of_a_dead_server_are_deleted(folder):
    code = (
        "import os; from kgplugin.store.snapshots import *; Snapshots(sys.argv[1]).__enter__().current(); os._exit(0)"
    )
    subprocess.run(python(code, folder), check=True)
    [dead] = (folder / "snapshots").glob("*/*")
    with Snapshots(folder, keep_seconds=0) as snapshots:
        old = snapshots.current()
        assert not dead.exists()
        publish(folder)
        assert Path(old.location).exists()
        assert Path(snapshots.current().location).exists()
        assert not Path(old.location).exists()
    assert list((folder / "snapshots").iterdir()) == []
