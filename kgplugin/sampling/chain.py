"""One Markov chain of LDA or rLDA: its counts, and its sweeps on one thread or two."""

from concurrent.futures import Executor
from typing import NamedTuple

import numpy as np

from kgplugin.sampling.compiling import random_state
from kgplugin.sampling.gibbs import log_likelihood, resample
from kgplugin.sampling.lanes import LANES, padded
from kgplugin.sampling.model import Floats, Integers, Tokens

_CACHE_LINE = 16  # in float32
_WIDEST_UNROLLED = 128


class Block(NamedTuple):
    """Tokens that are swept together: starts[i]:starts[i + 1] belong to documents[i]."""

    documents: np.ndarray
    starts: np.ndarray
    words: np.ndarray
    topics: np.ndarray
    random: np.ndarray


class Chain:
    """The topics of all tokens, starting from `topics`.

    A document's Dirichlet prior is the row document_priors[groups[d]]; a zero bars that topic. Tokens marked `apart`
    are counted, but are left to a subclass to sample, in the block `self.apart`.

    A `halved` chain can use two threads and stays exact. Documents and vocabulary are each cut in two, and each sweep
    first draws the share of every topic's probability that falls on either half of the vocabulary. Given those, the
    halves are independent Dirichlet-multinomials, so blocks with no document and no word in common do not interact.
    """

    def __init__(
        self,
        tokens: Tokens,
        topics: Integers,
        *,
        document_priors: Floats,
        groups: Integers,
        word_prior: float,
        generator: np.random.Generator,
        halved: bool = False,
        apart: np.ndarray | None = None,
    ) -> None:
        self.topic_count = document_priors.shape[1]
        self.word_prior = np.float32(word_prior)
        self.generator = generator
        self.groups = groups.astype(np.uint32)
        width = padded(self.topic_count)
        self._priors = _zeros(len(document_priors), width)
        self.document_priors[:] = document_priors
        self._word_topic = _counts(tokens.words, topics, tokens.vocabulary, width)
        self._document_topic = _counts(tokens.documents, topics, tokens.document_count, width)

        self._parts = 2 if halved and tokens.vocabulary > 1 else 1
        # Only a chain that is long enough to be halved repays a kernel of its own.
        self._unrolled = (0,) * (width // LANES) if halved and width <= _WIDEST_UNROLLED else ()
        self._word_part = _parts(tokens.words, tokens.vocabulary, self._parts)
        # Separate arrays, with room behind each, so that two threads never write to one cache line.
        self._masses = np.zeros((self._parts, width + _CACHE_LINE))
        np.add.at(self._masses, (self._word_part[tokens.words], topics), 1.0)
        self._masses += np.bincount(self._word_part)[:, None] * word_prior
        self._shares = np.ones((self._parts, width))

        def block(chosen: np.ndarray) -> Block:
            places = np.flatnonzero(chosen)
            places = places[np.lexsort((tokens.words[places], tokens.documents[places]))]
            documents, starts = np.unique(tokens.documents[places], return_index=True)
            arrays = documents, np.append(starts, len(places)), tokens.words[places], topics[places]
            return Block._make([*(array.astype(np.uint32) for array in arrays), random_state(generator)])

        if apart is None:
            apart = np.zeros(len(tokens), bool)
        self.apart = block(apart)
        rows = _parts(tokens.documents, tokens.document_count, self._parts)[tokens.documents]
        columns = self._word_part[tokens.words]
        parts = range(self._parts)
        self.blocks = [[block((rows == row) & (columns == column) & ~apart) for column in parts] for row in parts]

    @property
    def document_priors(self) -> Floats:
        return self._priors[:, : self.topic_count]

    @property
    def word_topic(self) -> Floats:
        return self._word_topic[:, : self.topic_count]

    @property
    def document_topic(self) -> Floats:
        return self._document_topic[:, : self.topic_count]

    def sweep(self, sweeps: int = 1, helper: Executor | None = None) -> None:
        """Resample every token. The helper takes half of a halved chain's work, and changes nothing in the result."""
        if self._parts == 1:
            self._resample(0, 0, sweeps)
            return
        for _ in range(sweeps):
            draws = self.generator.standard_gamma(self._masses[:, : self.topic_count]) + np.finfo(float).tiny
            self._shares[:, : self.topic_count] = draws / draws.sum(axis=0)
            for column in (0, 1):
                if helper:
                    other = helper.submit(self._resample, 1, 1 - column)
                    self._resample(0, column)
                    other.result()
                else:
                    self._resample(0, column)
                    self._resample(1, 1 - column)

    def _resample(self, row: int, column: int, sweeps: int = 1) -> None:
        resample(
            *self.blocks[row][column],
            self._word_topic,
            self._document_topic,
            self._priors,
            self.groups,
            self._masses[column, :-_CACHE_LINE],
            self._shares[column],
            self.word_prior,
            sweeps,
            self._unrolled,
        )

    def perplexity(self, tokens: Tokens) -> float:
        """Equation 7 of hrLDA, for tokens of the chain's documents. Words past their vocabulary are left out of φ."""
        word_given = smoothed(self.word_topic[: tokens.vocabulary], self.word_prior, axis=0)
        topic_given = smoothed(self.document_topic, self.document_priors[self.groups], axis=1)
        return perplexity(tokens, word_given, topic_given)


def perplexity(tokens: Tokens, word_given: Floats, topic_given: Floats) -> float:
    """Of tokens under P(word | topic), [V, K], and P(topic | document), [D, K]."""
    indices = (np.ascontiguousarray(array, np.int64) for array in (tokens.words, tokens.documents))
    tables = (np.ascontiguousarray(array, np.float32) for array in (word_given, topic_given))
    return float(np.exp(-log_likelihood(*indices, *tables) / len(tokens)))


def smoothed(counts: Floats, prior: Floats | np.floating | float, *, axis: int) -> Floats:
    """The posterior mean of multinomials that run along an axis. One without counts or prior is all zeros."""
    weights = counts + prior
    totals = weights.sum(axis=axis, keepdims=True, dtype=np.float64)
    weights /= np.where(totals > 0, totals, 1)
    return weights


def _zeros(rows: int, width: int) -> np.ndarray:
    """A float32 table that begins on a cache line, so that no vector load straddles two."""
    room = np.zeros(rows * width + _CACHE_LINE, np.float32)
    start = -room.ctypes.data // room.itemsize % _CACHE_LINE
    return room[start : start + rows * width].reshape(rows, width)


def _counts(owners: Integers, topics: Integers, rows: int, width: int) -> np.ndarray:
    table = _zeros(rows, width)
    np.add.at(table.reshape(-1), owners.astype(np.int64) * width + topics, np.float32(1))
    return table


def _parts(owners: Integers, count: int, parts: int) -> np.ndarray:
    """For each of `count` words or documents, which of one or two ranges with about as many tokens it lies in."""
    cut = np.clip(np.median(owners), 1, count - 1) if parts == 2 else count
    return (np.arange(count) >= cut).astype(np.uint32)
