"""What every learner is given."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kgplugin.progress import Progress, silent

type Embed = Callable[[Sequence[str]], NDArray[np.float32]]
"""Phrases to unit vectors, one row each."""


@dataclass(frozen=True, kw_only=True)
class Context:
    embed: Embed
    random_seed: int = 0
    workers: int = 1  # never changes a result
    progress: Progress = silent
