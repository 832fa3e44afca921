"""The Gibbs steps that the seeded models add to LDA's."""

import numpy as np

from kgplugin.sampling.compiling import advance, choose, fraction, kernel


@kernel
def resample_seeds(
    documents: np.ndarray,
    starts: np.ndarray,
    words: np.ndarray,
    topics: np.ndarray,
    random: np.ndarray,
    seeded: np.ndarray,
    word_topic: np.ndarray,
    document_topic: np.ndarray,
    document_priors: np.ndarray,
    groups: np.ndarray,
    word_part: np.ndarray,
    masses: np.ndarray,
    shares: np.ndarray,
    word_prior: np.float32,
    seed_rows: np.ndarray,
    seed_topic: np.ndarray,
    seed_masses: np.ndarray,
    regular_pull: np.ndarray,
    seed_pull: np.ndarray,
) -> None:
    """Draw, for each token of a seed word, its topic together with whether the topic's seed distribution gave it.

    `seed_topic` counts the tokens that are `seeded` in this way, and `word_topic` the others. The two pulls,
    [seeds, K], are the model: the weights of a topic's regular and seed distribution for that seed.
    """
    count = regular_pull.shape[1]
    weights = np.empty(2 * count)
    for run in range(len(documents)):
        document = documents[run]
        for token in range(starts[run], starts[run + 1]):
            word = words[token]
            seed, part = seed_rows[word], word_part[word]
            for change in (-1, 1):
                if change == 1:
                    for k in range(count):
                        mix = document_topic[document, k] + document_priors[groups[document], k]
                        regular = (word_topic[word, k] + word_prior) * shares[part, k] / masses[part, k]
                        weights[k] = mix * regular_pull[seed, k] * regular
                        weights[count + k] = 0
                        if seed_pull[seed, k] > 0:
                            own = (seed_topic[seed, k] + word_prior) / seed_masses[k]
                            weights[count + k] = mix * seed_pull[seed, k] * own
                    drawn = choose(weights, 2 * count, random)
                    seeded[token] = drawn >= count
                    topics[token] = drawn - count * seeded[token]
                topic = topics[token]
                document_topic[document, topic] += change
                if seeded[token]:
                    seed_topic[seed, topic] += change
                    seed_masses[topic] += change
                else:
                    word_topic[word, topic] += change
                    masses[part, topic] += change


@kernel
def regroup(
    document_topic: np.ndarray,
    document_priors: np.ndarray,
    group_weights: np.ndarray,
    groups: np.ndarray,
    tables: np.ndarray,
    random: np.ndarray,
) -> None:
    """Draw each document's group given its topics, and add to `tables`, [groups, K], the evidence for that group's ψ.

    Those are the table counts of a Chinese restaurant (Antoniak), given which ψ is Dirichlet again.
    """
    group_count, topic_count = tables.shape
    weights = np.empty(group_count)
    for document in range(len(groups)):
        for group in range(group_count):
            weights[group] = group_weights[document, group]
        for k in range(topic_count):
            for earlier in range(int(document_topic[document, k])):
                total = 0.0
                for group in range(group_count):
                    weights[group] *= document_priors[group, k] + earlier
                    total += weights[group]
                if not 1e-100 < total < 1e100:
                    for group in range(group_count):
                        weights[group] /= total
        chosen = groups[document] = choose(weights, group_count, random)
        for k in range(topic_count):
            prior = document_priors[chosen, k]
            for earlier in range(int(document_topic[document, k])):
                random[0] = advance(random[0])
                tables[chosen, k] += fraction(random[0]) * (prior + earlier) < prior
