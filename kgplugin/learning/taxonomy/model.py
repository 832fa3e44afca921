"""An is-a link between two canonical terms, and the arithmetic of its confidence."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from kgplugin.corpus.model import Corpus
from kgplugin.language.model import IS_A, Triplet
from kgplugin.learning.lexicon import Lexicon

type Pair = tuple[str, str]  # child, parent

LEAST_CONFIDENCE = 0.8
"""Links below this are left out of an ontology."""


class Link(NamedTuple):
    child: str
    parent: str
    confidence: float
    methods: tuple[str, ...]
    evidence: tuple[int, ...]  # indices into Corpus.sentences, best first


def is_a_triplets(corpus: Corpus, lexicon: Lexicon) -> Iterator[tuple[int, Pair, Triplet]]:
    """Of any mood, each with the index of its sentence and its canonical terms."""
    for index, sentence in enumerate(corpus.sentences):
        for triplet in sentence.triplets:
            if triplet.relation == IS_A and isinstance(triplet.object, str):
                yield index, (lexicon.canonical(triplet.subject), lexicon.canonical(triplet.object)), triplet


def log_odds(probability: float) -> float:
    return math.log(probability / (1 - probability))


def probability(log_odds: float) -> float:
    return round(min(1 / (1 + math.exp(-log_odds)), 0.99), 2)
