import subprocess
import sys

import numpy as np
import pytest

from kgplugin.errors import KgError
from kgplugin.language import embedding
from kgplugin.language.embedding import Embedder
from kgplugin.language.encoder import encode

PHRASES = ["violin", "fiddle", "tax law", "", 'Zürich\'s "old" town', "a\0b", "1", "01", "very " * 300, "violin"]

WRITER = """
import sys
from pathlib import Path
from kgplugin.language import embedding

embedding._PHRASES_A_TASK = 2
embedding.Embedder(Path(sys.argv[1]), workers=1)([f"word {n}" for n in range(int(sys.argv[2]))])
"""


def test_rows_are_unit_vectors_that_carry_meaning():
    vectors = Embedder(None, workers=1)(PHRASES)
    assert vectors.dtype == np.float32
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1)
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2] + 0.2
    assert Embedder(None, workers=1)([]).shape == (0, vectors.shape[1])


def test_a_vector_has_the_same_bits_alone_as_in_a_batch():
    phrases = [*PHRASES, *(f"string {n}" for n in range(150))]
    assert np.array_equal(encode(phrases), np.vstack([encode([phrase]) for phrase in phrases]))


def test_workers_and_the_cache_change_nothing(tmp_path, monkeypatch):
    expected = Embedder(None, workers=1)(PHRASES)
    monkeypatch.setattr(embedding, "_PHRASES_A_TASK", 2)
    assert np.array_equal(Embedder(tmp_path, workers=3)(PHRASES), expected)
    monkeypatch.setattr(embedding, "encode", None)  # nothing is embedded twice
    assert np.array_equal(Embedder(tmp_path, workers=1)(PHRASES[::-1]), expected[::-1])


def test_processes_share_a_cache_even_if_one_is_killed(tmp_path, monkeypatch):
    endless, short = (subprocess.Popen([sys.executable, "-c", WRITER, tmp_path, n]) for n in ("100000", "60"))
    try:
        assert short.wait() == 0
        assert endless.poll() is None
    finally:
        endless.kill()
        endless.wait()
    phrases = [f"word {n}" for n in range(60)]
    expected = Embedder(None, workers=1)(phrases)
    monkeypatch.setattr(embedding, "encode", None)
    assert np.array_equal(Embedder(tmp_path, workers=1)(phrases), expected)


def test_a_damaged_cache_is_named(tmp_path):
    Embedder(tmp_path, workers=1)(["violin"])
    (path,) = tmp_path.iterdir()
    path.write_text("not a database " * 100)
    with pytest.raises(KgError, match=f"{path.name}.*may be deleted"):
        Embedder(tmp_path, workers=1)(["violin"])
