import subprocess
import sys
from contextlib import ExitStack
from importlib.metadata import version

import pytest
from distributed import Client

from kgplugin import KgError, KnowledgeGraph
from kgplugin.language import analysis, cluster, embedding
from kgplugin.language.cluster import map_on_cluster

ON_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
WITHOUT_KGPLUGIN = ["--preload", "import sys; sys.modules['kgplugin'] = None"]


class Cluster(ExitStack):
    """Real `dask` commands, run in a folder of their own."""

    def __init__(self, folder):
        super().__init__()
        self._folder = folder
        self.scheduler = self._start("scheduler", "--port", "0", *WITHOUT_KGPLUGIN, stderr=subprocess.PIPE)
        self.address = next(line for line in self.scheduler.stderr if "Scheduler at:" in line).split()[-1]

    def add_workers(self, count, *options):
        workers = [self._start("worker", self.address, "--nthreads", "1", "--no-nanny", *options) for _ in range(count)]
        with Client(self.address, set_as_default=False) as client:
            client.wait_for_workers(count, timeout=120)
        return workers

    def _start(self, *words, stderr=subprocess.DEVNULL):
        command = [sys.executable, "-m", "dask", *words, *ON_LOOPBACK]
        process = self.enter_context(subprocess.Popen(command, cwd=self._folder, stderr=stderr, text=True))
        self.callback(process.kill)
        return process


@pytest.fixture
def dask(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster")) as running:
        yield running


def test_the_export_is_the_local_one_also_when_a_worker_is_killed(dask, example, tmp_path, monkeypatch):
    def export(name, **options):
        KnowledgeGraph(tmp_path / name, **options).learn(example / "docs", output=tmp_path / f"{name}.ttl")
        return (tmp_path / f"{name}.ttl").read_bytes()

    def kill_midway(stage, done, total):
        if stage == "Parsing" and done == total // 3:
            victim.kill()

    local = export("local", workers=1)
    victim, _ = dask.add_workers(2)
    monkeypatch.setattr(analysis, "_CHARACTERS_A_TASK", 500)
    monkeypatch.setattr(embedding, "_PHRASES_A_TASK", 20)
    # So that only the cluster can do the work.
    monkeypatch.setattr("kgplugin.language.parser.parse", None)
    monkeypatch.setattr(embedding, "encode", None)
    assert export("whole", scheduler=dask.address) == local
    assert export("hurt", scheduler=dask.address, progress=kill_midway) == local
    assert victim.poll() == -9


def test_faults_of_a_cluster_are_clear_errors(dask, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(KgError, match="has no workers"):
        patch.setattr(cluster, "_SECONDS_WITHOUT_WORKERS", 0)
        list(map_on_cluster(abs, [-1], dask.address))

    dask.add_workers(1)
    with monkeypatch.context() as patch, pytest.raises(KgError, match=f"has kgplugin {version('kgplugin')}"):
        patch.setattr(cluster, "version", lambda name: "0.0")
        list(map_on_cluster(abs, [-1], dask.address))

    monkeypatch.setattr(cluster, "_SECONDS_TO_CONNECT", 2)
    results = map_on_cluster(abs, range(-100, 0), dask.address)
    assert next(results) == 100
    dask.scheduler.kill()
    with pytest.raises(KgError, match="went away"):
        list(results)
    with pytest.raises(KgError, match="No Dask scheduler answers"):
        list(map_on_cluster(abs, [-1], dask.address))


def test_a_worker_without_kgplugin_is_reported_and_survives(dask):
    (worker,) = dask.add_workers(1, *WITHOUT_KGPLUGIN)
    with pytest.raises(KgError, match=r"Install kgplugin .* on every worker"):
        list(map_on_cluster(abs, [-1], dask.address))
    assert worker.poll() is None


def test_without_dask_the_error_names_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(KgError, match=r"dask\[distributed\]"):
        list(map_on_cluster(abs, [-1], "tcp://127.0.0.1:8786"))
