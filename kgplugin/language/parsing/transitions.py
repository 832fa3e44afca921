"""The greedy arc-eager parser that spaCy's weights were trained for."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from kgplugin.language.parsing.matrices import PANEL, Floats, multiply

MOVES = "SDLRB"  # the first letters of spaCy's names for them
_SHIFT, _REDUCE, _LEFT, _RIGHT, _BREAK = range(len(MOVES))
SLOTS = 8  # the tokens that a decision looks at
HIDDEN = 64
_SUMS = 2 * HIDDEN
_NONE = -1  # as an index it finds the spare last entry of each array

type Integers = NDArray[np.int64]


@njit(cache=True)
def attach(features: Floats, bias: Floats, weights: Floats, priors: Floats, moves: Integers) -> Integers:
    """Two rows: how far each token is from its head, and the action that attached it, or -1 for a root.

    Args:
        features: For each token, and last for no token, what it adds to the hidden layer from each slot.
        bias: Of the hidden layer.
        weights: From the hidden layer to the actions' scores, in panels.
        priors: The bias of each action's score.
        moves: The move of each action, as an index into MOVES.
    """
    length = len(features) - 1
    links = np.full((7, length + 3), _NONE)
    head, action, last_left, last_right, earlier_right = links[0], links[1], links[2], links[3], links[4]
    stack, buffer, slots = links[5], links[6], np.empty(SLOTS, np.int64)
    starts_sentence, put_back = np.zeros(length + 1, np.bool_), np.zeros(length + 1, np.bool_)
    allowed = np.zeros(len(MOVES), np.bool_)
    sums, hidden = np.empty(_SUMS, np.float32), np.empty((1, HIDDEN), np.float32)
    scores = np.empty((1, len(weights) * PANEL), np.float32)
    for token in range(length):
        buffer[token] = length - 1 - token  # a second stack, since a word without a head may return to it
    depth, waiting = 0, length
    while depth or waiting:
        top, word, following = stack[depth - 1], buffer[waiting - 1], buffer[waiting - 2]
        joinable = depth > 0 and waiting > 0 and not starts_sentence[word]
        allowed[_SHIFT] = depth == 0 or (joinable and waiting > 1 and not put_back[word])
        allowed[_REDUCE] = depth > 0
        allowed[_LEFT] = allowed[_RIGHT] = joinable
        allowed[_BREAK] = waiting > 1 and following == word + 1 and not starts_sentence[following]

        slots[0], slots[1], slots[2], slots[3], slots[4] = word, following, top, stack[depth - 2], stack[depth - 3]
        slots[5], slots[6], slots[7] = last_left[word], last_left[top], last_right[top]
        _activate(features, slots, bias, sums, hidden)
        multiply(hidden, weights, scores)
        best, best_score = _NONE, np.float32(0)
        for candidate in range(len(moves)):
            score = scores[0, candidate] + priors[candidate]
            if (score > best_score or best == _NONE) and allowed[moves[candidate]]:
                best, best_score = candidate, score

        move = moves[best]
        if move == _BREAK:
            starts_sentence[following] = True
        elif move == _REDUCE:
            depth -= 1
            if depth and head[top] == _NONE:
                put_back[top] = True
                buffer[waiting] = top
                waiting += 1
        elif move == _LEFT:
            if head[top] != _NONE:
                last_right[head[top]] = earlier_right[top]
            head[top], action[top], last_left[word] = word, best, top
            put_back[word] = False
            depth -= 1
        else:
            if move == _RIGHT:
                head[word], action[word] = top, best
                earlier_right[word], last_right[top] = last_right[top], word
            stack[depth] = word
            depth += 1
            waiting -= 1
    for token in range(length):
        head[token] = 0 if head[token] == _NONE else head[token] - token
    return links[:2, :length]


@njit(cache=True)
def _activate(features: Floats, slots: Integers, bias: Floats, sums: Floats, hidden: Floats) -> None:
    for i in range(_SUMS):
        sums[i] = bias[i]
    for slot in range(SLOTS):
        added = features[slots[slot], slot * _SUMS :]
        for i in range(_SUMS):
            sums[i] += added[i]
    for i in range(HIDDEN):
        hidden[0, i] = max(sums[i], sums[HIDDEN + i])
