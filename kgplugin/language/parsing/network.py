"""The layers of spaCy's token encoder, as compiled loops over one text."""

import numpy as np
from numba import njit

from kgplugin.language.parsing.matrices import Floats, multiply

WIDTH = 96
PIECES = 3  # a maxout unit is the greatest of this many sums
SUMS = PIECES * WIDTH
DEPTH = 4  # convolutions, each over a token and its two neighbours
_LANES = 16

# Winograd's F(4, 3) convolves four tokens with six products in place of twelve (Lavin and Gray, 2016). These rows turn
# the three weights into six; `_spread` and `_gather` are the matching steps for the inputs and the products.
WINOGRAD = np.array([[6, 0, 0], [-4, -4, -4], [-4, 4, -4], [1, 2, 4], [1, -2, 4], [0, 0, 24]]) / 24
_TWO, _FOUR, _FIVE, _EIGHT = np.float32(2), np.float32(4), np.float32(5), np.float32(8)


@njit(cache=True, error_model="numpy")
def add_activation(sums: Floats, layer: Floats, out: Floats, count: int) -> None:
    """Adds bias, maxout and layer norm of `count` rows of sums to `out`.

    The rows of `layer` are the biases of the pieces, then the norm's gain and its shift.
    """
    unit = np.empty(WIDTH, np.float32)
    for row in range(count):
        for i in range(WIDTH):
            first, second = sums[row, i] + layer[0, i], sums[row, WIDTH + i] + layer[1, i]
            unit[i] = max(first, second, sums[row, 2 * WIDTH + i] + layer[2, i])
        # Short sums first, so that the processor need not wait for one long chain of additions.
        total = squares = np.float32(0)
        for lane in range(_LANES):
            part = part_squares = np.float32(0)
            for i in range(0, WIDTH, _LANES):
                part += unit[lane + i]
                part_squares += unit[lane + i] * unit[lane + i]
            total += part
            squares += part_squares
        mean = total / WIDTH
        scale, centre = np.float32(1 / np.sqrt(squares / WIDTH - mean * mean + 1e-8)), np.float32(mean)
        for i in range(WIDTH):
            out[row, i] += (unit[i] - centre) * scale * layer[PIECES, i] + layer[PIECES + 1, i]


@njit(cache=True)
def encode(words: Floats, filters: Floats, layers: Floats) -> Floats:
    """Each token's vector in its context, from the vectors of the words alone."""
    # spaCy puts DEPTH empty rows on either side. Each layer needs one less, so the text moves up a row each time.
    most = (len(words) + 2 * DEPTH + 1) // 4
    rows = np.zeros((4 * most + 2 * DEPTH, WIDTH), np.float32)
    for token in range(len(words)):
        for i in range(WIDTH):
            rows[DEPTH + token, i] = words[token, i]
    inputs = np.empty((6, most, WIDTH), np.float32)
    products = np.empty((6, most, SUMS), np.float32)
    sums = np.empty((4 * most, SUMS), np.float32)
    for layer in range(DEPTH):
        count = len(words) + 2 * (DEPTH - 1 - layer)
        tiles = (count + 3) // 4
        _spread(rows, inputs, tiles)
        for point in range(6):
            multiply(inputs[point, :tiles], filters[layer, point], products[point])
        _gather(products, sums, tiles)
        rows = rows[1:]
        add_activation(sums, layers[layer], rows, count)
    return rows[: len(words)]


@njit(cache=True)
def _spread(rows: Floats, inputs: Floats, tiles: int) -> None:
    for tile in range(tiles):
        x = rows[4 * tile : 4 * tile + 6].reshape(-1)
        for i in range(WIDTH):
            a, b, c = x[i], x[WIDTH + i], x[2 * WIDTH + i]
            d, e, f = x[3 * WIDTH + i], x[4 * WIDTH + i], x[5 * WIDTH + i]
            inputs[0, tile, i] = _FOUR * a - _FIVE * c + e
            inputs[1, tile, i] = (e - _FOUR * c) + (d - _FOUR * b)
            inputs[2, tile, i] = (e - _FOUR * c) - (d - _FOUR * b)
            inputs[3, tile, i] = (e - c) + _TWO * (d - b)
            inputs[4, tile, i] = (e - c) - _TWO * (d - b)
            inputs[5, tile, i] = _FOUR * b - _FIVE * d + f


@njit(cache=True)
def _gather(products: Floats, sums: Floats, tiles: int) -> None:
    for tile in range(tiles):
        y = sums[4 * tile : 4 * tile + 4].reshape(-1)
        for i in range(SUMS):
            a, b, c = products[0, tile, i], products[1, tile, i], products[2, tile, i]
            d, e, f = products[3, tile, i], products[4, tile, i], products[5, tile, i]
            y[i] = a + (b + c) + (d + e)
            y[SUMS + i] = (b - c) + _TWO * (d - e)
            y[2 * SUMS + i] = (b + c) + _FOUR * (d + e)
            y[3 * SUMS + i] = (b - c) + _EIGHT * (d - e) + f
