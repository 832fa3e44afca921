"""The collapsed Gibbs step that every model shares: equation 6 of hrLDA, section 4.2 of seeded LDA."""

import numpy as np
from numba import float32, int32, uint32

from kgplugin.sampling.compiling import advance, fraction, kernel
from kgplugin.sampling.lanes import LANES, lane_sums


@kernel
def resample(
    documents: np.ndarray,
    starts: np.ndarray,
    words: np.ndarray,
    topics: np.ndarray,
    random: np.ndarray,
    word_topic: np.ndarray,
    document_topic: np.ndarray,
    document_priors: np.ndarray,
    groups: np.ndarray,
    masses: np.ndarray,
    shares: np.ndarray,
    word_prior: np.float32,
    sweeps: int,
) -> None:
    """Draw each token's topic k in proportion to (n_dk + α_dk) (n_wk + β) shares[k] / masses[k], itself not counted.

    The tokens starts[i]:starts[i + 1] belong to documents[i], whose α is document_priors[groups[d]]. `masses` are
    n_k + Vβ. Most tokens keep their topic, so that is tested first, and then nothing is written.
    """
    width = len(masses)
    one = float32(1)
    scales = np.empty(width, np.float32)  # shares / masses
    scales_without = np.empty(width, np.float32)  # the same with one token fewer
    factors = np.empty(width, np.float32)  # the part of a topic's weight that does not depend on the word
    for k in range(width):
        scales[k] = shares[k] / masses[k]
        scales_without[k] = shares[k] / (masses[k] - 1)
    state = random[0]
    for _ in range(sweeps):
        for run in range(len(documents)):
            document = documents[run]
            group = groups[document]
            for k in range(width):
                factors[k] = (document_topic[document, k] + document_priors[group, k]) * scales[k]
            for token in range(starts[run], starts[run + 1]):
                word, old = words[token], topics[token]
                sums = lane_sums(factors, word_topic, word, word_prior, int32(old))
                in_document = document_topic[document, old] - one
                in_word = word_topic[word, old] - one
                old_factor = (in_document + document_priors[group, old]) * scales_without[old]
                stay = old_factor * (in_word + word_prior)
                state = advance(state)
                rest = fraction(state) * (sums[LANES - 1] + stay) - stay
                if rest < 0:
                    continue

                # First the lane, then the topic within it, both without a branch to mispredict.
                lane, before = 0, float32(0)
                for index in range(LANES - 1):
                    passed = sums[index] <= rest
                    lane += passed
                    before = max(before, sums[index] * float32(passed))
                rest -= before
                position = lane
                for offset in range(0, width - LANES, LANES):
                    other = uint32(lane + offset)
                    rest -= factors[other] * float32(other != old) * (word_topic[word, other] + word_prior)
                    position += LANES * (rest >= 0)
                new = uint32(position)
                if new == old or factors[new] == 0:  # only by rounding
                    continue

                topics[token] = new
                word_topic[word, old] = in_word
                document_topic[document, old] = in_document
                masses[old] -= 1
                scales[old] = scales_without[old]
                scales_without[old] = shares[old] / (masses[old] - 1)
                factors[old] = old_factor
                word_topic[word, new] += one
                document_topic[document, new] += one
                masses[new] += 1
                scales_without[new] = scales[new]
                scales[new] = shares[new] / masses[new]
                factors[new] = (document_topic[document, new] + document_priors[group, new]) * scales[new]
    random[0] = state


@kernel
def log_likelihood(words: np.ndarray, documents: np.ndarray, word_given: np.ndarray, topic_given: np.ndarray) -> float:
    """The sum over tokens of log Σ_k P(word | k) P(k | document), from arrays [V, K] and [D, K]."""
    total = 0.0
    for token in range(len(words)):
        probability = 0.0
        for k in range(word_given.shape[1]):
            probability += word_given[words[token], k] * topic_given[documents[token], k]
        total += np.log(probability)
    return total
