"""An is-a link between two canonical terms, and the arithmetic of its confidence."""

import math
from typing import NamedTuple

LEAST_CONFIDENCE = 0.8
"""Links below this are left out of an ontology."""


class Link(NamedTuple):
    child: str
    parent: str
    confidence: float
    methods: tuple[str, ...]
    evidence: tuple[int, ...]  # indices into Corpus.sentences, best first


def log_odds(probability: float) -> float:
    return math.log(probability / (1 - probability))


def probability(log_odds: float) -> float:
    return round(min(1 / (1 + math.exp(-log_odds)), 0.99), 2)
