"""The collapsed Gibbs step that every model shares: equation 6 of hrLDA, section 4.2 of seeded LDA."""

import numpy as np
from numba import float32, uint64

from kgplugin.sampling.compiling import advance, fraction, kernel
from kgplugin.sampling.lanes import (
    LANES,
    add,
    count_up_to,
    last,
    load,
    multiply,
    prefetch,
    put,
    repeat,
    running_sums,
    store,
)

_AHEAD = 6  # tokens between asking for a word's counts and using them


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
    unrolled: tuple[int, ...],
) -> None:
    """Draw each token's topic k in proportion to (n_dk + α_dk) (n_wk + β) shares[k] / masses[k], itself not counted.

    The tokens starts[i]:starts[i + 1] belong to documents[i], whose α is document_priors[groups[d]]. `masses` are
    n_k + Vβ. Most tokens keep their topic, so that is tested first, and then nothing is written.

    `unrolled` is empty, or has an entry for each vector in a row. A tuple's length is part of its type, so numba then
    compiles a faster version for that width alone.
    """
    width = len(unrolled) * LANES or len(masses)
    one, priors = float32(1), repeat(word_prior)
    scales = np.empty(width, np.float32)  # shares / masses
    scales_without = np.empty(width, np.float32)  # the same with one token fewer
    scales_with = np.empty(width, np.float32)  # and with one more, so that no move waits for a division
    factors = np.empty(width, np.float32)  # the part of a topic's weight that does not depend on the word
    masks = np.empty(2 * width, np.float32)  # read from width - k on, it is all ones but for a zero at k
    # Topic k is in lane k % 8. These hold the weight before it in its lane, and the weight before each lane.
    before_topic = np.empty(width, np.float32)
    before_lane = np.empty(LANES + 1, np.float32)
    for k in range(width):
        scales[k] = shares[k] / masses[k]
        scales_without[k] = shares[k] / (masses[k] - 1)
        scales_with[k] = shares[k] / (masses[k] + 1)
        masks[k] = masks[width + k] = 1
    masks[width] = before_lane[0] = 0
    state = random[0]
    for _ in range(sweeps):
        for run in range(len(documents)):
            document = documents[run]
            group = groups[document]
            prefetch(document_topic, documents[min(run + 2, len(documents) - 1)] * width)
            for at in range(0, width, LANES):
                mix = add(load(document_topic, document * width + at), load(document_priors, group * width + at))
                store(factors, at, multiply(mix, load(scales, at)))
            for token in range(starts[run], starts[run + 1]):
                word, old = words[token], topics[token]
                coming = words[min(token + uint64(_AHEAD), uint64(len(words) - 1))] * width
                prefetch(word_topic, coming)
                others = multiply(load(factors, 0), load(masks, width - old))
                total = multiply(others, add(load(word_topic, word * width), priors))
                at = LANES
                while at < width:
                    prefetch(word_topic, coming + at)
                    store(before_topic, at, total)
                    others = multiply(load(factors, at), load(masks, width - old + at))
                    total = add(total, multiply(others, add(load(word_topic, word * width + at), priors)))
                    at += LANES
                sums = running_sums(total)
                in_document = document_topic[document, old] - one
                in_word = word_topic[word, old] - one
                old_factor = (in_document + document_priors[group, old]) * scales_without[old]
                state = advance(state)
                drawn = fraction(state) * last(sums)
                kept = (one - fraction(state)) * old_factor * (in_word + word_prior)
                if drawn < kept:
                    continue
                rest = drawn - kept

                # First the lane, then the topic within it, both without a branch to mispredict.
                new = min(count_up_to(sums, rest), uint64(LANES - 1))
                store(before_lane, 1, sums)
                rest -= before_lane[new]
                other = new + uint64(LANES)
                while other < uint64(width):
                    new += uint64(LANES) * uint64(before_topic[other] <= rest)
                    other += uint64(LANES)
                if new == old or factors[new] == 0:  # only by rounding
                    continue

                # The next token waits for these two, so they come before the counts.
                new_mix = document_topic[document, new] + one + document_priors[group, new]
                put(factors, old, old_factor)
                put(factors, new, new_mix * scales_with[new])
                topics[token] = new
                word_topic[word, old] = in_word
                document_topic[document, old] = in_document
                masses[old] -= 1
                scales_with[old] = scales[old]
                scales[old] = scales_without[old]
                scales_without[old] = shares[old] / (masses[old] - 1)
                word_topic[word, new] += one
                document_topic[document, new] += one
                masses[new] += 1
                scales_without[new] = scales[new]
                scales[new] = scales_with[new]
                scales_with[new] = shares[new] / (masses[new] + 1)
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
