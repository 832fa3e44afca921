"""Embeddings of a vocabulary, with what all its terms have in common taken out."""

from collections.abc import Sequence

import numpy as np

from kgplugin.language.wording import head
from kgplugin.learning.concepts.vocabulary import Vocabulary
from kgplugin.learning.context import Embed
from kgplugin.sampling.model import Floats

_MOST_EMBEDDED = 12_000


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9))


class TermVectors:
    """In a large vocabulary, a rare term borrows the vector of its head noun, or goes without."""

    def __init__(self, vocabulary: Vocabulary, embed: Embed) -> None:
        frequent = np.argsort(-vocabulary.frequencies, kind="stable")[:_MOST_EMBEDDED]
        vectors = embed([vocabulary.terms[number] for number in frequent])
        self._embed, self._mean = embed, vectors.mean(axis=0)
        self.terms = np.zeros((len(vocabulary), vectors.shape[1]), np.float32)  # [V, W]
        self.terms[frequent] = unit(vectors - self._mean)
        embedded = set(frequent.tolist())
        for number, term in enumerate(vocabulary.terms):
            if number not in embedded and (lender := vocabulary.numbers.get(head(term))) in embedded:
                self.terms[number] = self.terms[lender]

    def of(self, phrases: Sequence[str]) -> Floats:
        return unit(self._embed(phrases) - self._mean)
