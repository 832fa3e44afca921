"""The paper's procedure: one chain of a seeded model, and clusters by the largest φ."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from scipy.optimize import linear_sum_assignment

from kgplugin.errors import KgError
from kgplugin.language.english import word_set
from kgplugin.learning.concepts.classification import Classification
from kgplugin.learning.concepts.seeds import PlacedSeeds
from kgplugin.learning.concepts.vocabulary import Vocabulary
from kgplugin.learning.context import Context
from kgplugin.sampling.model import Fit, Integers, Model, Priors
from kgplugin.sampling.seeded import fit_topics

MIN_COUNT = 3
STOP_LIST = word_set(
    """i you he she it we they me him her them one this that these those who whom which what other another each all
    both some any none something anything nothing everything someone anyone everyone"""
)
_MOST_TOPICS = 1000


@dataclass(frozen=True, kw_only=True)
class SamplerSettings:
    """None stands for the model's own value."""

    sweeps: int | None = None
    document_topic: float | None = None  # α
    topic_term: float | None = None  # β
    seed_probability: float | None = None  # π
    topics: Mapping[str, int] = field(default_factory=dict)  # for the concepts that have more than one

    def priors(self, document_topic: float, seed_probability: float) -> Priors:
        return Priors(
            document_topic=document_topic if self.document_topic is None else self.document_topic,
            topic_term=0.01 if self.topic_term is None else self.topic_term,
            seed=seed_probability if self.seed_probability is None else self.seed_probability,
        )

    def topic_concepts(self, concepts: list[str]) -> Integers:
        """[K]: the concept of each topic."""
        for concept, count in self.topics.items():
            if concept not in concepts:
                raise KgError(f'There is no concept "{concept}" to give topics to. There are: {", ".join(concepts)}.')
            if not 1 <= count <= _MOST_TOPICS:
                raise KgError(f'"{concept}" can have from 1 to {_MOST_TOPICS} topics, not {count}.')
        return np.repeat(np.arange(len(concepts)), [self.topics.get(concept, 1) for concept in concepts])


def classify_as_published(
    vocabulary: Vocabulary, seeds: PlacedSeeds, context: Context, model: Model, settings: SamplerSettings
) -> Classification:
    """These models know no irrelevant terms. A term's confidence is its concept's share of its φ."""
    topic_concepts = settings.topic_concepts(seeds.concepts)
    fit = fit_topics(
        vocabulary.tokens,
        model=model,
        topic_concepts=topic_concepts,
        word_concepts=seeds.concept_of,
        priors=settings.priors(1 / len(topic_concepts), 0.7),
        sweeps=settings.sweeps or 200,
        random_seed=context.random_seed,
        workers=context.workers,
        progress=context.progress,
    )
    if model == "lda":
        topic_concepts = _named_afterwards(fit, topic_concepts, seeds)
    best = topic_concepts[fit.phi.argmax(axis=0)]
    confidence = (fit.phi * (topic_concepts[:, None] == best)).sum(axis=0) / fit.phi.sum(axis=0)
    return Classification(vocabulary, seeds, best, confidence, np.ones(len(vocabulary), bool))


def _named_afterwards(fit: Fit, places: Integers, seeds: PlacedSeeds) -> Integers:
    """Plain LDA's topics have no concepts. They get the one-to-one match that puts most of the seeds in their own."""
    shares = fit.phi / fit.phi.sum(axis=0)
    _, matched = linear_sum_assignment(shares @ (seeds.concept_of[:, None] == places), maximize=True)
    return np.asarray(places[matched])
