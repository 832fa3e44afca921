import hashlib
import io
import os
import subprocess
import sys
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from urllib.error import URLError

import pytest

from kgplugin.errors import KgError
from kgplugin.language import models
from kgplugin.language.models import EMBEDDER, PARSER, embedder_folder, parser_folder

OFFLINE = """
import sys

def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        sys.exit("the network was used")

sys.addaudithook(refuse)
from kgplugin.language.embedding import Embedder
from kgplugin.language.parser import parse

print(next(parse(["Birds sing."]))[0].lemma_, len(Embedder(None, workers=1)(["bird"])))
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty folder of models, on a machine without spaCy's package of the model."""
    monkeypatch.setenv("KGPLUGIN_MODELS", str(tmp_path / "models"))
    monkeypatch.setattr(models, "find_spec", lambda name: None)
    return tmp_path / "models"


@pytest.fixture
def hub(monkeypatch):
    """Serves files that hold their own names, and lists what was asked for."""
    asked = []

    def download(repository, name, *, revision, local_dir):
        asked.append(name)
        (local_dir / name).parent.mkdir(parents=True, exist_ok=True)
        (local_dir / name).write_text(name)

    monkeypatch.setattr("huggingface_hub.hf_hub_download", download)
    return asked


def test_models_in_a_named_folder_need_no_network(tmp_path):
    (tmp_path / PARSER).symlink_to(parser_folder())
    (tmp_path / EMBEDDER).symlink_to(embedder_folder())
    environment = {**os.environ, "KGPLUGIN_MODELS": str(tmp_path)}
    assert subprocess.check_output([sys.executable, "-c", OFFLINE], env=environment, text=True) == "bird 1\n"


def test_without_network_or_model_the_error_says_how_to_supply_one(folder, monkeypatch):
    def unreachable(address, timeout):
        raise URLError("no route")

    monkeypatch.setattr(urllib.request, "urlopen", unreachable)
    with pytest.raises(KgError, match=rf"(?s){PARSER}.*no route.*KGPLUGIN_MODELS"):
        parser_folder()


def test_a_download_with_another_hash_is_refused_and_not_kept(folder, hub, monkeypatch):
    monkeypatch.setattr(urllib.request, "urlopen", lambda address, timeout: io.BytesIO(b"something else"))
    for provide in (parser_folder, embedder_folder):
        with pytest.raises(KgError, match="SHA-256"):
            provide()
    assert {path.suffix for path in folder.iterdir()} == {".lock"}


def test_concurrent_first_uses_fetch_once_despite_an_earlier_kill(folder, hub, monkeypatch):
    monkeypatch.setattr(models, "_EMBEDDER_SHA256", {"weights": hashlib.sha256(b"weights").hexdigest()})
    (folder / f".{EMBEDDER}.partial" / EMBEDDER).mkdir(parents=True)
    with ThreadPoolExecutor(4) as threads:
        found = list(threads.map(lambda _: (embedder_folder() / "weights").read_text(), range(4)))
    assert found == ["weights"] * 4
    assert hub == ["weights"]


def test_a_damaged_model_is_named(folder):
    (folder / EMBEDDER).mkdir(parents=True)
    script = "from kgplugin.language.encoder import encode; encode(['bird'])"
    failure = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    assert f"KgError: The model in {folder / EMBEDDER} cannot be read" in failure
