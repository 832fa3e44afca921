"""What the samplers take and give. Importing this does not load numba."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Literal, NamedTuple, Self, get_args

import numpy as np
from numpy.typing import NDArray

from kgplugin.errors import KgError

type Model = Literal["lda", "z-labels", "seeded-m1", "seeded-m2", "seeded"]
MODELS: tuple[Model, ...] = get_args(Model.__value__)

type Integers = NDArray[np.integer]
type Floats = NDArray[np.floating]


@dataclass(frozen=True)
class Tokens:
    """N tokens, each a word of a document."""

    words: Integers  # [N], below `vocabulary`
    documents: Integers  # [N], below `document_count`
    vocabulary: int
    document_count: int

    @classmethod
    def of(cls, documents: Sequence[Sequence[int]], vocabulary: int) -> Self:
        owners = np.repeat(np.arange(len(documents)), [len(document) for document in documents])
        return cls(np.fromiter(chain.from_iterable(documents), np.int64), owners, vocabulary, len(documents))

    def __len__(self) -> int:
        return len(self.words)


@dataclass(frozen=True, kw_only=True)
class Priors:
    document_topic: float = 1.0  # α in both papers
    topic_term: float = 0.1  # η in hrLDA, β in seeded LDA
    seed: float = 0.7  # π in seeded LDA: how strongly a seed is drawn to its concept's topics

    def __post_init__(self) -> None:
        # Counts are float32, and beyond these bounds a weight could overflow or vanish.
        for symbol, value in (("α", self.document_topic), ("β", self.topic_term)):
            if not 1e-6 <= value <= 1e6:
                raise KgError(f"The prior {symbol} is {value}. Choose a value from 0.000001 to 1000000.")
        if not 0 <= self.seed <= 1:
            raise KgError(f"The seed probability π is {self.seed}. Choose a value from 0 to 1.")


class Fit(NamedTuple):
    word_topic: Floats  # [V, K] counts
    document_topic: Floats  # [D, K] counts
    phi: Floats  # [K, V]: each topic's distribution over words
