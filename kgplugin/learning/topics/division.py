"""One step of hrLDA: the phrases of a node are divided into topics by ACRP and rLDA, and scored as their labels."""

from collections.abc import Callable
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
_CURVE_POINTS = 10
_STEP = 200_000_000  # tokens times topics between two reports, and so two looks at Ctrl-C

# The default model's own.
_ELSEWHERE = 0.01  # α for a topic at which a passage has no table
_FEWEST_TERMS = 10  # fewer stand side by side
_TERMS_A_TOPIC = 4  # at least, on average
_OWN_WORDS = 0.5  # in a table's vector, beside its passage's 1
_FAMILY = 0.5  # how far "fishing village" counts for "village" as a label
_LEAST_CLOSENESS = 0.1

type Curve = list[tuple[int, float]]


class Division(NamedTuple):
    terms: Integers  # the node's terms, each once, in order
    topics: Integers  # the topic of each
    scores: Floats  # how well each would label its topic
    curve: Curve


@dataclass(frozen=True, kw_only=True)
class Divider:
    """With `meanings` it is the default model, and without them the published one."""

    meanings: Meanings | None
    sweeps: int
    generator: np.random.Generator

    def divides(self, terms: int) -> bool:
        return terms >= (_FEWEST_TERMS if self.meanings else 2)

    def divide(self, phrases: Phrases, report: Callable[[int, int], None] | None = None) -> Division:
        """With `report`, which is told the sweeps done and in all, the perplexity is measured along the way."""
        meanings = self.meanings
        tokens, terms = renumbered(phrases.terms, phrases.passages if meanings else phrases.documents)
        topics = seat(
            tokens,
            phrases.chunks,
            phrases.sentences,
            penalty=_PENALTY,
            passes=1 if meanings else _MOST_PASSES,
            together=not meanings,
            generator=self.generator,
        )
        if meanings:
            vectors, most = _table_vectors(topics, phrases, meanings), max(2, len(terms) // _TERMS_A_TOPIC)
            topics = merge_tables(vectors, np.bincount(topics), most, self.generator)[topics]
        counts, curve = self._sample(self._chain(tokens, terms, topics), tokens, report)
        homes, shares = counts.argmax(axis=1), counts.max(axis=1) / counts.sum(axis=1)
        if not meanings:
            return Division(terms, homes, counts.max(axis=1), curve)
        # A term that many documents use speaks for a topic better than one that a single document repeats.
        spread = counted(tokens.words, phrases.documents, phrases.documents[-1] + 1).sqrt().sum(axis=1)
        return Division(terms, homes, shares * _label_scores(terms, homes, spread * shares, meanings), curve)

    def _chain(self, tokens: Tokens, terms: Integers, topics: Integers) -> Chain:
        priors = np.full((tokens.document_count, topics.max() + 1), _ELSEWHERE if self.meanings else 0.0, np.float32)
        priors[tokens.documents, topics] = _PRIORS.document_topic
        if self.meanings:
            # Each phrase's head is a second token, so that "fishing village" and "small village" have one in common.
            distinct, heads = np.unique(self.meanings.heads[terms], return_inverse=True)
            words = np.concatenate([tokens.words, tokens.vocabulary + heads[tokens.words]])
            tokens = Tokens(words, np.tile(tokens.documents, 2), tokens.vocabulary + len(distinct), len(priors))
            topics = np.tile(topics, 2)
        return Chain(
            tokens,
            topics,
            document_priors=priors,
            groups=np.arange(len(priors)),
            word_prior=_PRIORS.topic_term,
            generator=self.generator,
        )

    def _sample(self, chain: Chain, tokens: Tokens, report: Callable[[int, int], None] | None) -> tuple[Floats, Curve]:
        """Each term's tokens in each topic, summed over some states from the second half of the sweeps."""
        curve = [(0, chain.perplexity(tokens))] if report else []
        counts = np.zeros((tokens.vocabulary, chain.topic_count), np.float32)
        steps = min(self.sweeps, max(_CURVE_POINTS, self.sweeps * len(tokens) * (chain.topic_count + 50) // _STEP))
        done = 0
        for step in range(1, steps + 1):
            chain.sweep(self.sweeps * step // steps - done)
            done = self.sweeps * step // steps
            if 2 * step > steps:
                counts += chain.word_topic[: tokens.vocabulary]
            if report:
                report(done, self.sweeps)
                if step * _CURVE_POINTS // steps >= len(curve):
                    curve.append((done, chain.perplexity(tokens)))
        return counts, curve


def _table_vectors(tables: Integers, phrases: Phrases, meanings: Meanings) -> Floats:
    """What is said at each table, and what the passage around it is about."""
    own = unit(counted(tables, phrases.terms, len(meanings.terms)).sqrt() @ meanings.terms)
    passages = np.empty(len(own), np.int64)
    passages[tables] = phrases.passages
    return _OWN_WORDS * own + meanings.passages[passages]


def _label_scores(terms: Integers, homes: Integers, counts: Floats, meanings: Meanings) -> Floats:
    """High for a term that is frequent in its topic, heads others there, is close to its centre and is no name."""
    vectors = meanings.terms[terms]
    closeness = (unit(vectors) * unit(summed(homes, vectors * counts[:, None]))[homes]).sum(axis=1)
    _, families = np.unique(meanings.heads[terms] * (homes.max() + 1) + homes, return_inverse=True)
    kin = np.bincount(families, counts)[families] - counts
    return (
        (counts + _FAMILY * kin * meanings.bare[terms])
        * np.maximum(closeness, _LEAST_CLOSENESS)
        * meanings.weights[terms]
    )
