"""The default model: a seeded sampler, embeddings and syntax, each adding to a term's log-odds for each concept."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import softmax

from kgplugin.language.wording import fold, head
from kgplugin.learning.concepts.classification import Classification
from kgplugin.learning.concepts.contexts import context_tables
from kgplugin.learning.concepts.published import SamplerSettings
from kgplugin.learning.concepts.seeds import PlacedSeeds
from kgplugin.learning.concepts.vectors import TermVectors, unit
from kgplugin.learning.concepts.vocabulary import Vocabulary
from kgplugin.learning.context import Context
from kgplugin.learning.termhood import is_generic
from kgplugin.sampling.model import Floats
from kgplugin.sampling.seeded import fit_topics

_ROUNDS = 6
_SEED_VOTES = 10  # a seed counts as this many terms whose concept is only inferred
_FREE_TOPICS = 3  # take up what belongs to no concept
_CHAINS = 4
_RIDGE = 0.15  # the larger, the closer a concept's direction stays to its seeds' centre
# A relevant term's best score passes one of these, beyond the log K that a log-ratio gains from more concepts.
_RELEVANT_FROM = 4.0
_RELEVANT_LEAD = 5.0  # over its mean score: a name that means nothing to the embeddings can still be clearly placed
_TEMPERATURE = 2.5  # the kinds of evidence are not independent, so their sum overstates the odds


@dataclass(frozen=True, kw_only=True)
class Weights:
    """The first three are for cosines and the rest for log-ratios."""

    seeds: float = 10.0  # the term's embedding beside the seeds'
    documents: float = 4.0  # the mean embedding of its documents beside the seeds'
    members: float = 2.0  # its embedding beside the terms now in the concept
    sampler: float = 1.0
    syntax: float = 1.2
    coordination: float = 1.0
    parents: float = 1.0
    words: float = 0.4
    shape: float = 1.0
    sizes: float = 0.5  # the concept's estimated size


def classify_combined(
    vocabulary: Vocabulary,
    seeds: PlacedSeeds,
    context: Context,
    settings: SamplerSettings,
    weights: Weights | None = None,
) -> Classification:
    """The seeds give first scores. Then, round by round, the terms that are sure teach the others their contexts."""
    weights = weights or Weights()
    context.progress("Embedding terms", 0, 1)
    vectors = TermVectors(vocabulary, context.embed)
    context.progress("Embedding terms", 1, 1)
    given = _seed_scores(vocabulary, seeds, vectors, weights)
    given += weights.sampler * _sampler_scores(vocabulary, seeds, context, settings)
    tables = context_tables(vocabulary)
    is_seed = seeds.concept_of >= 0
    seed_votes = _SEED_VOTES * np.eye(len(seeds.sets))[seeds.concept_of[is_seed]]
    scores = given
    for _ in range(_ROUNDS):
        beliefs = softmax(scores, axis=1)
        votes = beliefs * beliefs.max(axis=1, keepdims=True) ** 3
        votes[is_seed] = seed_votes
        sizes = (votes.sum(axis=0) + 1) / (votes.sum() + len(seeds.sets))
        members = unit((votes * beliefs).T.astype(np.float32) @ vectors.terms)
        scores = given + weights.members * vectors.terms @ members.T + weights.sizes * np.log(sizes * len(sizes))
        for name, table in tables.items():
            scores += getattr(weights, name) * _shared_feature_scores(table, votes, sizes)
    scores = scores.round(4)  # so that a tie never turns on how a sum was ordered
    return Classification(
        vocabulary,
        seeds,
        best=np.where(is_seed, seeds.concept_of, scores.argmax(axis=1)),
        confidence=np.where(is_seed, 1, softmax(scores / _TEMPERATURE, axis=1).max(axis=1)),
        relevant=is_seed | _belonging(vocabulary, seeds, scores),
    )


def _belonging(vocabulary: Vocabulary, seeds: PlacedSeeds, scores: Floats) -> NDArray[np.bool_]:
    """Whether a term scores well for its best concept, or the text calls it a kind of one of that concept's seeds."""
    strength, best = scores.max(axis=1) - np.log(len(seeds.sets)), scores.argmax(axis=1)
    belongs = (strength >= _RELEVANT_FROM) | (strength - scores.mean(axis=1) >= _RELEVANT_LEAD)
    sets = [{fold(term) for term in terms} for terms in seeds.sets.values()]
    for member, kind in vocabulary.stated_kinds():
        if (number := vocabulary.numbers.get(member)) is not None:
            belongs[number] |= not sets[best[number]].isdisjoint((fold(kind), fold(head(kind))))
    return np.asarray(belongs & ~np.array([is_generic(term) for term in vocabulary.terms]))


def _seed_scores(vocabulary: Vocabulary, seeds: PlacedSeeds, vectors: TermVectors, weights: Weights) -> Floats:
    """Seeds that the corpus lacks count here too."""
    sets = [vectors.of(terms) for terms in seeds.sets.values()]
    centres = unit(np.array([members.mean(axis=0) for members in sets]))
    nearest = np.stack([np.sort(vectors.terms @ members.T)[:, -3:].mean(axis=1) for members in sets], axis=1)
    counts = vocabulary.counts
    rarity = np.log((counts.shape[1] + 1) / (counts > 0).sum(axis=1)).astype(np.float32)
    documents = unit(counts.T @ (vectors.terms * rarity[:, None]))
    own = (vectors.terms @ (centres + 2 * _directions(sets)).T + nearest) / 4
    return np.asarray(weights.seeds * own + weights.documents * unit(counts @ documents) @ centres.T, float)


def _directions(sets: list[Floats]) -> Floats:
    """[K, W]: what sets each concept's seeds apart from the others', by ridge regression. All sets weigh alike."""
    means = np.array([members.mean(axis=0) for members in sets])
    moments = sum(members.T @ members / len(members) for members in sets) + _RIDGE * np.eye(means.shape[1])
    return unit(np.linalg.solve(moments, means.T).T).astype(np.float32)


def _sampler_scores(vocabulary: Vocabulary, seeds: PlacedSeeds, context: Context, settings: SamplerSettings) -> Floats:
    """How much more than by chance a term's documents are about each concept."""
    topic_concepts = np.append(settings.topic_concepts(seeds.concepts), [-1] * _FREE_TOPICS)
    fit = fit_topics(
        vocabulary.tokens,
        model="z-labels",
        topic_concepts=topic_concepts,
        word_concepts=seeds.concept_of,
        priors=settings.priors(0.1, 0.95),
        sweeps=settings.sweeps or 150,
        chains=_CHAINS,
        average=True,
        random_seed=context.random_seed,
        workers=context.workers,
        progress=context.progress,
    )
    documents = fit.document_topic @ (topic_concepts[:, None] == np.arange(len(seeds.sets))) + 0.1
    terms = vocabulary.counts @ (documents / documents.sum(axis=1, keepdims=True)) + 0.3
    return np.asarray(np.log(terms / terms.mean(axis=1, keepdims=True)))


def _shared_feature_scores(table: sparse.csr_array, votes: Floats, sizes: Floats) -> Floats:
    """For each feature of a term, how the other terms with that feature vote; damped, as features overlap."""
    cells = table.tocoo()
    others = np.maximum((table.sign().T @ votes)[cells.col] - votes[cells.row], 0)
    ratios = np.log((others + 2 * sizes) / (others.sum(axis=1, keepdims=True) + 2) / sizes)
    strengths = sparse.csr_array((np.sqrt(cells.data), (cells.row, np.arange(cells.nnz))), (len(votes), cells.nnz))
    return np.asarray((strengths @ ratios) / np.sqrt(np.maximum(strengths.sum(axis=1), 1))[:, None])
