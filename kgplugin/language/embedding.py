"""Phrases to unit vectors, each computed once and kept on disk."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kgplugin.errors import KgError
from kgplugin.language.cluster import map_on_cluster
from kgplugin.language.encoder import WIDTH, encode
from kgplugin.language.models import EMBEDDER
from kgplugin.language.pool import map_in_threads

_PHRASES_A_TASK = 256
_SECONDS_FOR_OTHER_WRITERS = 60


class Embedder:
    """A phrase's vector depends on that phrase alone: not on the others, the workers or the cache."""

    def __init__(self, cache: Path | None, *, workers: int, scheduler: str | None = None) -> None:
        """`cache` is a folder, which several processes may share. Without it vectors last as long as this object."""
        self._path = cache / f"{EMBEDDER}.sqlite" if cache else None
        self._workers = workers
        self._scheduler = scheduler
        self._known: dict[str, bytes] = {}

    def __call__(self, phrases: Sequence[str]) -> NDArray[np.float32]:
        """One row for each phrase."""
        if missing := self._missing(phrases):
            with self._database() as database:
                with database:
                    database.execute("BEGIN")  # one lock for all the reads
                    for phrase in missing:
                        self._known.update(database.execute("SELECT * FROM vectors WHERE phrase = ?", [phrase]))
                for rows in self._compute(self._missing(missing)):
                    self._known.update(rows)
                    with database:
                        database.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", rows)
        halves = np.frombuffer(b"".join(self._known[phrase] for phrase in phrases), "<f2")
        vectors = halves.reshape(-1, WIDTH).astype(np.float32)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors

    def _missing(self, phrases: Sequence[str]) -> list[str]:
        return [phrase for phrase in dict.fromkeys(phrases) if phrase not in self._known]

    def _compute(self, phrases: list[str]) -> Iterator[list[tuple[str, bytes]]]:
        phrases.sort(key=len)  # the model takes phrases of equal length together
        tasks = [phrases[start : start + _PHRASES_A_TASK] for start in range(0, len(phrases), _PHRASES_A_TASK)]
        if self._scheduler and tasks:
            return map_on_cluster(_rows, tasks, self._scheduler)
        return map_in_threads(_rows, tasks, self._workers)

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        try:
            if self._path:
                self._path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self._path or ":memory:", timeout=_SECONDS_FOR_OTHER_WRITERS)) as database:
                database.execute("CREATE TABLE IF NOT EXISTS vectors (phrase TEXT PRIMARY KEY, vector BLOB NOT NULL)")
                yield database
        except (sqlite3.Error, OSError) as error:
            raise KgError(
                f"The cache of embeddings {self._path} cannot be used: {error}. "
                "Check the disk's space and permissions. The file may be deleted; it is then made again."
            ) from error


def _rows(phrases: list[str]) -> list[tuple[str, bytes]]:
    """Half precision halves the cache, and moves a cosine by less than 0.001."""
    return list(zip(phrases, map(bytes, encode(phrases).astype("<f2")), strict=True))
