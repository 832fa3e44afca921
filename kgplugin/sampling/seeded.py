"""The models of core-concept-seeded LDA (Huang, Harzallah, Guillet and Xu 2021), and plain LDA among them."""

from collections.abc import Sequence
from concurrent.futures import Executor, ThreadPoolExecutor

import numpy as np

from kgplugin.errors import KgError
from kgplugin.progress import Progress, silent
from kgplugin.sampling.chain import Chain, smoothed
from kgplugin.sampling.compiling import random_state
from kgplugin.sampling.model import Fit, Floats, Integers, Model, Priors, Tokens
from kgplugin.sampling.seed_steps import regroup, resample_seeds

_HALVED_FROM = 100_000  # tokens; with fewer, handing work to a second thread costs more than it saves
_STEP = 20_000_000  # tokens sampled between two looks at Ctrl-C: a fraction of a second
_REGROUP_EVERY = 10  # sweeps
_LEAST_PRIOR = 1e-20  # a draw of ψ can underflow, and a zero would bar the topic for good


class SeededChain(Chain):
    """LDA with up to two of three additions.

    z-labels: a seed's weight in other concepts' topics is multiplied by 1 - π.
    seeded-m1: a topic is π times a distribution over its concept's seeds plus 1 - π times a regular one.
    seeded-m2: a document draws a concept in proportion to its seeds. Kα times that concept's ψ ~ Dir(α) is its prior.
    seeded: the last two together.
    """

    def __init__(
        self,
        tokens: Tokens,
        *,
        model: Model,
        topic_concepts: Integers,
        word_concepts: Integers,
        priors: Priors,
        generator: np.random.Generator,
        halved: bool = False,
    ) -> None:
        self._settings = priors
        self._pulled = model in ("z-labels", "seeded-m1", "seeded")
        self._grouped = model in ("seeded-m2", "seeded")
        self._sweeps = 0
        self._seeds = np.flatnonzero((word_concepts >= 0) & (model != "lda"))
        self._seed_rows = np.full(tokens.vocabulary, -1)
        self._seed_rows[self._seeds] = np.arange(len(self._seeds))
        own = word_concepts[self._seeds, None] == topic_concepts  # [seeds, K]

        # Seeds start in their concept's topics, and the other words of a document where its seeds are.
        is_seed = self._seed_rows[tokens.words] >= 0
        starts = (own / own.sum(axis=1, keepdims=True))[self._seed_rows[tokens.words[is_seed]]]
        held = np.zeros((tokens.document_count, len(topic_concepts)))
        np.add.at(held, tokens.documents[is_seed], starts)
        topics = _draw_rows(held + priors.document_topic, tokens.documents, generator)
        topics[is_seed] = _draw_rows(starts, np.arange(len(starts)), generator)

        members = np.unique(topic_concepts)[:, None] == topic_concepts  # [groups, K]
        if not self._grouped:
            members = members.any(axis=0, keepdims=True)
        self._group_weights = held @ members.T
        self._group_weights[~self._group_weights.any(axis=1)] = 1
        super().__init__(
            tokens,
            topics,
            document_priors=np.full(members.shape, priors.document_topic),
            groups=np.zeros(tokens.document_count, int),
            word_prior=priors.topic_term,
            generator=generator,
            halved=halved,
            apart=is_seed & self._pulled,
        )
        self._random = random_state(generator)

        self._seed_share = priors.seed if model in ("seeded-m1", "seeded") else 0.0
        if self._seed_share == 1:
            raise KgError(f"With π = 1, the model {model} could give nothing but seeds. Choose a π below 1.")
        self._seed_pull = own * self._seed_share
        self._regular_pull = np.where(own & (model == "z-labels"), 1.0, 1 - priors.seed)
        self._seed_topic = np.zeros(own.shape)
        self._seed_masses = own.sum(axis=0) * priors.topic_term
        self.seeded = np.zeros(len(self.apart.words), bool)

    def sweep(self, sweeps: int = 1, helper: Executor | None = None) -> None:
        for _ in range(sweeps):
            if self._grouped and self._sweeps % _REGROUP_EVERY == 0:
                self._regroup()
            super().sweep(1, helper)
            if self._pulled:
                self._resample_seeds()
            self._sweeps += 1

    def _regroup(self) -> None:
        tables = np.zeros(self.document_priors.shape)
        regroup(self._document_topic, self._priors, self._group_weights, self.groups, tables, self._random)
        alpha = self._settings.document_topic
        psi = np.array([self.generator.dirichlet(row + alpha) for row in tables])
        self.document_priors[:] = np.maximum(psi * alpha * self.topic_count, _LEAST_PRIOR)

    def _resample_seeds(self) -> None:
        resample_seeds(
            *self.apart,
            self.seeded,
            self._word_topic,
            self._document_topic,
            self._priors,
            self.groups,
            self._word_part,
            self._masses,
            self._shares,
            self.word_prior,
            self._seed_rows,
            self._seed_topic,
            self._seed_masses,
            self._regular_pull,
            self._seed_pull,
        )

    def counts(self) -> tuple[Floats, Floats, Floats]:
        """The regular, the seed and the document counts."""
        return self.word_topic, self._seed_topic, self.document_topic

    def estimate(self, regular: Floats, seeded: Floats, document_topic: Floats) -> Fit:
        """The fit that `counts`, or their means, stand for."""
        beta = self._settings.topic_term
        phi = smoothed(regular, beta, axis=0) * (1 - self._seed_share)
        phi[self._seeds] += smoothed(seeded, beta * (self._seed_pull > 0), axis=0) * self._seed_share
        word_topic = regular.copy()
        word_topic[self._seeds] += seeded
        return Fit(word_topic, document_topic, phi.T)


def fit_topics(
    tokens: Tokens,
    *,
    model: Model,
    topic_concepts: Sequence[int] | Integers,
    word_concepts: Sequence[int] | Integers,
    priors: Priors,
    sweeps: int,
    chains: int = 1,
    average: bool = False,
    random_seed: int = 0,
    workers: int = 1,
    progress: Progress = silent,
) -> Fit:
    """Sample a model. The result is the mean of the chains, and never depends on `workers`.

    topic_concepts: [K], the concept of each topic, or -1 for a topic without one. A concept may have several.
    word_concepts: [V], the concept of which a word is a seed, or -1.
    average: use the mean counts of the second half of the sweeps, not those of the last.
    """
    running = [
        SeededChain(
            tokens,
            model=model,
            topic_concepts=np.asarray(topic_concepts),
            word_concepts=np.asarray(word_concepts),
            priors=priors,
            generator=generator,
            halved=chains == 1 and len(tokens) >= _HALVED_FROM,
        )
        for generator in np.random.default_rng(random_seed).spawn(chains)
    ]
    first_counted = sweeps // 2 + 1 if average else sweeps
    sums = {chain: [np.zeros(table.shape) for table in chain.counts()] for chain in running}

    def advance(chain: SeededChain, numbers: range, helper: Executor | None = None) -> None:
        for number in numbers:
            chain.sweep(min(number, 1), helper)  # number 0 is the starting state
            if number >= first_counted:
                for total, table in zip(sums[chain], chain.counts(), strict=True):
                    total += table

    step = max(1, _STEP // max(chains * len(tokens), 10_000))
    with ThreadPoolExecutor(workers) as pool:
        for start in range(0, sweeps + 1, step):
            numbers = range(start, min(start + step, sweeps + 1))
            if chains == 1:
                advance(running[0], numbers, pool if workers > 1 else None)
            else:
                list(pool.map(advance, running, [numbers] * chains))
            progress("Sampling topics", numbers[-1], sweeps)
    samples = chains * (sweeps - first_counted + 1)
    return running[0].estimate(*(np.sum(tables, axis=0) / samples for tables in zip(*sums.values(), strict=True)))


def _draw_rows(weights: Floats, rows: Integers, generator: np.random.Generator) -> Integers:
    """For each entry of `rows`, a column drawn in proportion to that row of weights."""
    count = weights.shape[1]
    bounds = np.cumsum(smoothed(weights, 0.0, axis=1), axis=1) + np.arange(len(weights))[:, None]
    places = np.searchsorted(bounds.ravel(), rows + generator.random(len(rows)), side="right")
    return np.clip(places - rows * count, 0, count - 1)
