"""Each sampler visits the states of a tiny corpus as often as its model's joint distribution, written here, says."""

from collections import Counter
from itertools import product
from math import gamma, prod

import numpy as np
import pytest

from kgplugin.sampling.chain import Chain
from kgplugin.sampling.model import MODELS, Priors, Tokens
from kgplugin.sampling.seeded import SeededChain

ALPHA, BETA, PI = 0.6, 0.4, 0.7
DOCUMENTS = [[0, 1, 3], [2, 3]]  # words in order, as the chain keeps them
WORD_CONCEPTS = [0, 1, 0, -1]
TOKENS = [(document, word) for document, words in enumerate(DOCUMENTS) for word in words]


def polya(counts, priors):
    """The probability of a sequence with these counts, its multinomial integrated out."""
    rising = prod(prior + earlier for count, prior in zip(counts, priors, strict=True) for earlier in range(count))
    return rising * gamma(sum(priors)) / gamma(sum(priors) + sum(counts))


def topic_counts(topics, document, count):
    return [
        sum(k == topic and d == document for (d, _), k in zip(TOKENS, topics, strict=True)) for topic in range(count)
    ]


def words_given(topics, seeded, count):
    probability = 1.0
    for topic in range(count):
        drawn = Counter((word, x) for (_, word), k, x in zip(TOKENS, topics, seeded, strict=True) if k == topic)
        probability *= polya([drawn[word, False] for word in range(4)], [BETA] * 4)
        if any(seeded):
            own = [word for word in range(4) if WORD_CONCEPTS[word] == topic]
            probability *= polya([drawn[word, True] for word in own], [BETA] * len(own))
    return probability


def grouped_topics(topics):
    """Model 2: summed over the documents' groups, and integrated over each group's ψ by Gauss-Jacobi quadrature."""
    from scipy.special import roots_jacobi

    nodes, weights = roots_jacobi(4, ALPHA - 1, ALPHA - 1)
    psis = [((1 + node) / 2, weight / weights.sum()) for node, weight in zip(nodes, weights, strict=True)]
    total = 0.0
    for groups, drawn in product(product(range(2), repeat=2), product(psis, repeat=2)):
        term = drawn[0][1] * drawn[1][1]
        for document, group in enumerate(groups):
            psi = drawn[group][0]
            term *= sum(WORD_CONCEPTS[word] == group for word in DOCUMENTS[document])
            term *= polya(topic_counts(topics, document, 2), [2 * ALPHA * psi, 2 * ALPHA * (1 - psi)])
        total += term
    return total


def joint(model, topics):
    own = [WORD_CONCEPTS[word] == topic for (_, word), topic in zip(TOKENS, topics, strict=True)]
    if model in ("seeded-m2", "seeded"):
        probability = grouped_topics(topics)
    else:
        probability = prod(polya(topic_counts(topics, document, 2), [ALPHA] * 2) for document in range(2))
    if model == "z-labels":
        probability *= prod(1 - PI for (_, word), home in zip(TOKENS, own, strict=True) if word != 3 and not home)
    if model not in ("seeded-m1", "seeded"):
        return probability * words_given(topics, [False] * 5, 2)
    return probability * sum(
        prod(PI if x else 1 - PI for x in seeded) * words_given(topics, seeded, 2)
        for seeded in product(*([False, True] if home else [False] for home in own))
    )


def state(chain):
    found = {}
    for block in [chain.apart, *(block for row in chain.blocks for block in row)]:
        starts, words, topics = block.starts.tolist(), block.words.tolist(), block.topics.tolist()
        for run, document in enumerate(block.documents.tolist()):
            found |= {(document, words[at]): topics[at] for at in range(starts[run], starts[run + 1])}
    return tuple(found[token] for token in TOKENS)


def visits(chain, samples):
    seen = Counter()
    for _ in range(samples):
        chain.sweep()
        seen[state(chain)] += 1
    return seen


def distance(seen, weights):
    """Total variation between the states visited and the exact posterior."""
    total = sum(weights.values())
    return sum(abs(seen[key] / seen.total() - weights.get(key, 0) / total) for key in {*seen, *weights}) / 2


def posterior(model):
    return {topics: joint(model, topics) for topics in product(range(2), repeat=5)}


@pytest.mark.parametrize(("model", "halved"), [*((model, False) for model in MODELS), ("lda", True), ("seeded", True)])
def test_a_model_samples_its_own_posterior_and_no_other(model, halved):
    chain = SeededChain(
        Tokens.of(DOCUMENTS, 4),
        model=model,
        topic_concepts=np.arange(2),
        word_concepts=np.array(WORD_CONCEPTS),
        priors=Priors(document_topic=ALPHA, topic_term=BETA, seed=PI),
        generator=np.random.default_rng(1),
        halved=halved,
    )
    seen = visits(chain, 40_000)
    assert distance(seen, posterior(model)) < 0.025
    assert all(distance(seen, posterior(other)) > 0.05 for other in MODELS if other != model)


@pytest.mark.parametrize("halved", [False, True])
def test_rlda_samples_its_posterior_among_each_documents_own_topics(halved):
    # Twenty topics fill three vectors. 1, 9 and 17 share a lane.
    priors = np.zeros((2, 20))
    priors[0, [1, 17]] = 1.0, 0.3
    priors[1, [1, 7, 9]] = 0.5, 2.0, 1.0
    chain = Chain(
        Tokens.of(DOCUMENTS, 4),
        np.ones(5, int),
        document_priors=priors,
        groups=np.arange(2),
        word_prior=BETA,
        generator=np.random.default_rng(2),
        halved=halved,
    )
    weights = {
        topics: words_given(topics, [False] * 5, 20)
        * prod(polya(topic_counts(topics, d, 20), priors[d]) for d in (0, 1))
        for topics in product(*(np.flatnonzero(priors[document]).tolist() for document, _ in TOKENS))
    }
    seen = visits(chain, 40_000)
    assert set(seen) <= set(weights)
    assert distance(seen, weights) < 0.025
