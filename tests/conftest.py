import os
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from kgplugin.cli import main

pytest_plugins = ["tests.servers"]

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def require():
    """Gives the path of a program or a library's file. Where it is missing the test is skipped, but fails in CI."""

    def find(program):
        if not (path := shutil.which(program, os.F_OK)):
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")
        return path

    return find


@pytest.fixture(scope="session")
def example():
    """The folder of the example corpus."""
    return ROOT / "examples" / "instruments"


@pytest.fixture(scope="session")
def learned_store(example, tmp_path_factory):
    """A store with one `learn` run on the example corpus. Do not write to it: use `learned`."""
    from kgplugin import KnowledgeGraph

    store = tmp_path_factory.mktemp("learned") / "store"
    KnowledgeGraph(store, workers=1).learn(example / "docs")
    return store


@pytest.fixture
def learned(learned_store, tmp_path):
    """A KnowledgeGraph on a copy of that store, which the `cli` fixture uses too."""
    from kgplugin import KnowledgeGraph

    return KnowledgeGraph(shutil.copytree(learned_store, tmp_path / "store"), workers=1)


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs the command in this process, in a folder and on a store of the test's own."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("KGPLUGIN_STORE", str(tmp_path / "store"))
    return lambda *words: CliRunner().invoke(main, [str(word) for word in words], catch_exceptions=False)


@pytest.fixture
def write(tmp_path):
    """Writes a text file under the test's folder and gives its path."""

    def write_file(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return write_file
