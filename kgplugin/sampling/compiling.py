"""How kernels are compiled, and their random numbers."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np
from numba import njit


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile on first use, to run without the GIL.

    numba caches the machine code beside the source or, if that folder is read-only, in the user's cache folder.
    """
    compiled = njit(nogil=True, error_model="numpy")(function)
    with suppress(RuntimeError):  # neither folder can be written, as in a read-only container
        compiled.enable_caching()
    return compiled


def random_state(generator: np.random.Generator) -> np.ndarray:
    """The state that a kernel draws from and advances: an array of one number."""
    return generator.integers(1 << 64, size=1, dtype=np.uint64)


@njit(inline="always")
def advance(state: np.uint64) -> np.uint64:
    """A step of Knuth's 64-bit linear congruential generator, of which only the high bits are used."""
    return state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)


@njit(inline="always")
def fraction(state: np.uint64) -> np.float32:
    """Uniform in [0, 1)."""
    return np.float32(np.int32(state >> np.uint64(40))) * np.float32(2.0**-24)


@kernel
def choose(weights: np.ndarray, count: int, random: np.ndarray) -> int:
    """Draw an index below `count` in proportion to its weight."""
    random[0] = advance(random[0])
    total = 0.0
    for index in range(count):
        total += weights[index]
    rest = total * fraction(random[0])
    for index in range(count - 1):
        rest -= weights[index]
        if rest < 0:
            return index
    return count - 1
