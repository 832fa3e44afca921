"""SPARQL functions over the wording of terms, for the embedded store."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyoxigraph as ox

from kgplugin.errors import KgError
from kgplugin.store.catalogue import current_graphs
from kgplugin.store.embedded import EmbeddedStore
from kgplugin.store.interface import Store
from kgplugin.store.names import KG
from kgplugin.store.opening import cache_folder

if TYPE_CHECKING:
    from kgplugin.language.embedding import Embedder

FUNCTIONS = (KG + "normalise", KG + "fold", KG + "similarity")
_CALLS_BEFORE_ALL_LABELS = 200


@contextmanager
def term_functions(store: Store, corpus: str, *, fetch_model: bool = True) -> Iterator[None]:
    """Offers the functions to the queries in the block, and raises the faults that pyoxigraph hides in them."""
    if not isinstance(store, EmbeddedStore):
        yield
        return
    similarity = _Similarity(store, corpus, fetch_model)
    functions = _on_literals(_normalise), _on_literals(_fold), _on_literals(similarity)
    store.functions = dict(zip(map(ox.NamedNode, FUNCTIONS), functions, strict=True))
    yield
    if similarity.fault:
        raise similarity.fault


def _on_literals(function: Callable[..., Any]) -> Callable[..., ox.Literal | None]:
    """As with SPARQL's own functions, an argument of the wrong kind leaves the result unbound."""

    def called(*terms: Any) -> ox.Literal | None:
        if all(isinstance(term, ox.Literal) for term in terms):
            return ox.Literal(function(*(term.value for term in terms)))
        return None

    return called


def _normalise(text: str) -> str:
    from kgplugin.language.wording import normalise

    return normalise(text)


def _fold(text: str) -> str:
    from kgplugin.language.wording import fold

    return fold(text)


class _Similarity:
    def __init__(self, store: EmbeddedStore, corpus: str, fetch_model: bool) -> None:
        self.fault: KgError | None = None
        self._store = store
        self._corpus, self._fetch_model = corpus, fetch_model
        self._calls = 0
        self._embed: Embedder | None = None

    def __call__(self, first: str, second: str) -> float:
        if self.fault:
            return 0.0
        try:
            embed = self._embed = self._embed or _embedder(cache_folder(self._store.location), self._fetch_model)
            self._calls += 1
            if self._calls == _CALLS_BEFORE_ALL_LABELS:  # the query is going through them, and a batch is far faster
                labels = self._store.rows("corpus/labels", current_graphs(self._store, self._corpus))
                embed([label for label, _ in labels])
            vectors = embed([first, second])
        except KgError as error:
            self.fault = KgError(str(error))  # without the traceback, which would hold the store
            return 0.0
        return round(float(vectors[0] @ vectors[1]), 3)


@lru_cache(maxsize=1)
def _embedder(cache: Path, fetch_model: bool) -> Embedder:
    from kgplugin.language.embedding import Embedder
    from kgplugin.language.models import EMBEDDER, models_folder

    if not fetch_model and not (models_folder() / EMBEDDER).is_dir():
        raise KgError(f"kg:similarity needs the model {EMBEDDER}. Run `kgplugin learn` once on this machine.")
    return Embedder(cache, workers=1)
