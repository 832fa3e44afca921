"""Seeded LDA over the descriptions, with the ontology's classes as its concepts and their names as its seeds."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from kgplugin.language.wording import fold
from kgplugin.learning.context import Context
from kgplugin.learning.extension.anchors import Anchors
from kgplugin.learning.extension.descriptions import Description
from kgplugin.sampling.model import Priors, Tokens

_LEAST_MEMBERS = 5  # expected, for a class to have a topic
_LIKELY = 0.5
_MOST_TOPICS = 200
_COMMONEST = 0.1  # the largest share of the descriptions that a word may be in
_PRIORS = Priors(document_topic=0.002, topic_term=0.01)  # a description is of one thing


def topic_votes(
    descriptions: Sequence[Description],
    votes: sparse.csr_array,
    anchors: Anchors,
    numbers: dict[str, int],
    context: Context,
    sweeps: int,
) -> sparse.csr_array | None:
    """`votes` [things, classes], shifted towards the classes whose topics hold each description's words.

    The sampler only shares out anew what a thing's candidates have, and never brings in another class. None where too
    few things are described to learn topics from.
    """
    sizes = votes.sum(axis=0).round(2)
    concepts = [
        int(number) for number in np.argsort(-sizes, kind="stable")[:_MOST_TOPICS] if sizes[number] >= _LEAST_MEMBERS
    ]
    if len(concepts) < 2:
        return None
    from kgplugin.sampling.seeded import fit_topics

    bags = [[*d.kinds, *(word for term in (*d.kinds, *d.company) for word in fold(term).split())] for d in descriptions]
    counts = Counter(word for bag in bags for word in set(bag))
    vocabulary = {word: n for n, word in enumerate(sorted(w for w, c in counts.items() if c <= _COMMONEST * len(bags)))}
    topics = {number: topic for topic, number in enumerate(concepts)}
    seeds = [topics.get(numbers[thing.iri], -1) if (thing := anchors.ending(word)) else -1 for word in vocabulary]
    documents = [[vocabulary[word] for word in bag if word in vocabulary] for bag in bags]
    # Most classes are never named in the text, so each also gets a seed that stands for the likeness of its name.
    likely = votes[:, concepts].tocoo()
    for row, topic, share in zip(likely.row, likely.col, likely.data.round(3), strict=True):
        if share > _LIKELY:
            documents[row].append(len(vocabulary) + topic)
    seeds += range(len(concepts))
    fit = fit_topics(
        Tokens.of(documents, len(seeds)),
        model="z-labels",
        topic_concepts=range(len(concepts)),
        word_concepts=seeds,
        priors=_PRIORS,
        sweeps=sweeps,
        chains=2,
        average=True,
        random_seed=context.random_seed,
        workers=context.workers,
    )
    shifted = votes.tocoo(copy=True)
    topic = np.array([topics.get(number, -1) for number in range(votes.shape[1])])[shifted.col]
    shifted.data *= 1 + np.where(topic >= 0, fit.document_topic[shifted.row, topic], 0)
    return (sparse.diags_array(votes.sum(axis=1) / np.maximum(shifted.sum(axis=1), 1e-9)) @ shifted).tocsr()
