"""One step of hrLDA: the phrases of a node are divided into topics by ACRP and rLDA, and each topic gets its label."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from kgplugin.learning.topics.meanings import Meanings, counted, summed, unit
from kgplugin.learning.topics.merging import merge_tables
from kgplugin.learning.topics.phrases import Phrases, renumbered
from kgplugin.sampling.acrp import seat
from kgplugin.sampling.chain import Chain
from kgplugin.sampling.model import Floats, Integers, Priors, Tokens

_PRIORS = Priors(document_topic=1.0, topic_term=0.1)  # the paper's, as is γ
_PENALTY = 0.01
_MOST_PASSES = 20
_ELSEWHERE = 0.01  # the default's α for a topic at which a passage has no table
_FEWEST_TERMS = 10  # in the default, fewer stand side by side
_TERMS_A_TOPIC = 4
_CURVE_POINTS = 10
_STEP = 5_000_000  # tokens sampled between two looks at Ctrl-C


class Division(NamedTuple):
    terms: Integers  # the node's terms, each once
    topics: Integers  # the topic of each
    scores: Floats  # how well each would label its topic
    curve: list[tuple[int, float]]


@dataclass(frozen=True, kw_only=True)
class Divider:
    """With `meanings` it is the default model, and without them the published one."""

    meanings: Meanings | None
    sweeps: int

    def divides(self, terms: int) -> bool:
        return terms >= (_FEWEST_TERMS if self.meanings else 2)

    def divide(self, phrases: Phrases, generator: np.random.Generator, *, traced: bool = False) -> Division:
        """With `traced`, perplexity is measured along the way."""
        meanings = self.meanings
        tokens, terms, _ = renumbered(phrases.terms, phrases.passages if meanings else phrases.documents)
        topics = seat(
            tokens,
            phrases.chunks,
            phrases.sentences,
            penalty=_PENALTY,
            passes=1 if meanings else _MOST_PASSES,
            together=not meanings,
            generator=generator,
        )
        if meanings:
            most = max(2, len(terms) // _TERMS_A_TOPIC)
            topics = merge_tables(_table_vectors(topics, phrases, meanings), np.bincount(topics), most, generator)[
                topics
            ]
        chain = self._chain(tokens, terms, topics, generator)

        curve = [(0, chain.perplexity(tokens))] if traced else []
        counts = np.zeros((len(terms), chain.topic_count), np.float32)
        done = 0
        steps = min(self.sweeps, max(_CURVE_POINTS, self.sweeps * len(tokens) * (1 + chain.topic_count // 32) // _STEP))
        for step in range(1, steps + 1):
            chain.sweep(self.sweeps * step // steps - done)
            done = self.sweeps * step // steps
            if traced and step * _CURVE_POINTS // steps >= len(curve):
                curve.append((done, chain.perplexity(tokens)))
            if 2 * step > steps:
                counts += chain.word_topic[: len(terms)]
        homes = counts.argmax(axis=1)
        shares = counts.max(axis=1) / counts.sum(axis=1)
        return Division(terms, homes, self._label_scores(terms, homes, np.bincount(tokens.words), shares), curve)

    def _chain(self, tokens: Tokens, terms: Integers, topics: Integers, generator: np.random.Generator) -> Chain:
        priors = np.full((tokens.document_count, topics.max() + 1), _ELSEWHERE if self.meanings else 0.0, np.float32)
        priors[tokens.documents, topics] = _PRIORS.document_topic
        if self.meanings:
            # Each phrase's head is a second token, so that "fishing village" and "small village" have one in common.
            distinct, heads = np.unique(self.meanings.heads[terms], return_inverse=True)
            words = np.concatenate([tokens.words, tokens.vocabulary + heads[tokens.words]])
            tokens = Tokens(words, np.tile(tokens.documents, 2), tokens.vocabulary + len(distinct), len(priors))
            topics = np.tile(topics, 2)
        groups = np.arange(len(priors))
        return Chain(
            tokens, topics, document_priors=priors, groups=groups, word_prior=_PRIORS.topic_term, generator=generator
        )

    def _label_scores(self, terms: Integers, homes: Integers, frequencies: Integers, shares: Floats) -> Floats:
        counts = frequencies * shares
        if not self.meanings:
            return counts
        vectors = self.meanings.terms[terms]
        centres = unit(summed(homes, vectors * counts[:, None]))
        closeness = (unit(vectors) * centres[homes]).sum(axis=1)
        return counts * shares * np.maximum(closeness, 0.1)


def _table_vectors(tables: Integers, phrases: Phrases, meanings: Meanings) -> Floats:
    """What is said at each table, and what the passage around it is about."""
    uses = counted(tables, phrases.terms, len(meanings.terms))
    uses.data = np.sqrt(uses.data)
    passages = np.empty(uses.shape[0], np.int64)
    passages[tables] = phrases.passages
    return unit(uses @ meanings.terms) + meanings.passages[passages]
