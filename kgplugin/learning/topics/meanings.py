"""Vectors for all terms and passages, from the embeddings of a bounded number of words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from kgplugin.language.wording import head, is_name
from kgplugin.learning.context import Embed
from kgplugin.learning.topics.phrases import Phrases
from kgplugin.sampling.model import Floats, Integers

_MOST_WORDS = 1000  # an embedding takes about a millisecond, and twice as many find no better topics
_DIMENSIONS = 64
_MODIFIERS = 0.5  # the weight of a term's other words together, beside its head's 1
_NAMES = 0.5  # the weight of a name beside a common term's: it says less about the subject
_WORD = re.compile(r"[^\W\d_]{3,}")


@dataclass(frozen=True)
class Meanings:
    heads: Integers  # [terms]: the same number for terms with the same head
    terms: Floats  # [terms, dimensions]; zero if none of its words is frequent enough to be embedded
    passages: Floats  # [passages, dimensions], unit
    bare: np.ndarray  # [terms]: whether a term is nothing but its head
    weights: Floats  # [terms]: less for a name


def find_meanings(vocabulary: Sequence[str], phrases: Phrases, embed: Embed) -> Meanings:
    numbers: dict[str, int] = {}
    scales = [_NAMES if is_name(term) else 1.0 for term in vocabulary]
    heads, rows, columns, weights = [], [], [], []
    for row, (term, scale) in enumerate(zip(vocabulary, scales, strict=True)):
        main = head(term).lower()
        others = [word for word in _WORD.findall(term.lower()) if word != main]
        heads.append(numbers.setdefault(main, len(numbers)))
        columns += [heads[-1], *(numbers.setdefault(word, len(numbers)) for word in others)]
        weights += [scale, *(scale * _MODIFIERS / len(others) for _ in others)]
        rows += [row] * (1 + len(others))
    composition = csr_array((np.array(weights, np.float32), (rows, columns)), shape=(len(vocabulary), len(numbers)))
    uses = counted(phrases.passages, phrases.terms, len(vocabulary)).sqrt()
    frequencies = uses.sum(axis=0) @ composition
    frequent = np.argsort(-frequencies, kind="stable")[:_MOST_WORDS]
    words = list(numbers)
    terms = composition[:, frequent] @ _principal(embed([words[index] for index in frequent]), frequencies[frequent])
    passages = unit(uses @ terms)
    # A passage is read in the light of its document.
    documents = np.zeros(len(passages), np.int64)
    documents[phrases.passages] = phrases.documents
    passages = unit(passages + unit(summed(documents, passages))[documents])
    bare = np.array([term == words[number] for term, number in zip(vocabulary, heads, strict=True)])
    return Meanings(np.array(heads), terms, passages, bare, np.array(scales))


def _principal(vectors: Floats, weights: Floats) -> Floats:
    """Centred on the corpus, in the directions along which its words differ most."""
    centred = (vectors - np.average(vectors, axis=0, weights=weights)).astype(np.float64)
    _, directions = np.linalg.eigh((centred.T * weights) @ centred)
    return (centred @ directions[:, -_DIMENSIONS:]).astype(np.float32)


def counted(rows: Integers, columns: Integers, width: int) -> csr_array:
    """How often each pair of a row and a column occurs."""
    return csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape=(int(rows.max()) + 1, width))


def summed(groups: Integers, vectors: Floats) -> Floats:
    """The sum of the vectors in each group."""
    return counted(groups, np.arange(len(groups)), len(groups)) @ vectors


def unit(vectors: Floats) -> Floats:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-6)
