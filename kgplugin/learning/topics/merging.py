"""Joins ACRP's tables, which lie within passages, into as many topics as their vectors show."""

import numpy as np

from kgplugin.learning.topics.meanings import unit
from kgplugin.sampling.model import Floats, Integers

_FIRST_CLUSTERS = 24
_MOST_TOPICS = 12
_ALIKE = 0.18  # about the node's mean, unrelated subjects lie at right angles or opposite
_SAMPLE = 2000  # tables from which the centres are found


def merge_tables(vectors: Floats, sizes: Integers, most: int, generator: np.random.Generator) -> Integers:
    """A topic for each table, numbered without gaps: at most `most`, and one only if the tables do not differ.

    Spherical k-means makes too many clusters, and the closest two are joined for as long as they are alike.
    """
    points = unit(vectors - np.average(vectors, axis=0, weights=sizes).astype(np.float32))
    sample = points if len(points) <= _SAMPLE else points[generator.choice(len(points), _SAMPLE, replace=False)]
    sums = _spread(sample, min(_FIRST_CLUSTERS, 2 * most), generator)
    for _ in range(3):
        sums = _reassigned(sample, sums)
    while len(sums) > 2:
        centres = unit(sums)
        cosines = centres @ centres.T - 3 * np.eye(len(sums))
        kept, joined = divmod(int(cosines.argmax()), len(sums))
        if cosines[kept, joined] < _ALIKE and len(sums) <= min(most, _MOST_TOPICS):
            break
        sums[kept] += sums[joined]
        sums = _reassigned(sample, np.delete(sums, joined, axis=0))
    return np.unique((points @ unit(sums).T).argmax(axis=1), return_inverse=True)[1]


def _spread(points: Floats, count: int, generator: np.random.Generator) -> Floats:
    """Up to `count` of the points, each drawn in proportion to its distance from the earlier ones (k-means++)."""
    distances = np.full(len(points), 2.0)
    chosen = []
    for draw in generator.random(count):
        bounds = distances.cumsum()
        if bounds[-1] < 1e-3:
            break
        chosen.append(bounds.searchsorted(draw * bounds[-1]))
        distances = np.minimum(distances, np.abs(1 - points @ points[chosen[-1]]))
    return points[chosen]


def _reassigned(points: Floats, sums: Floats) -> Floats:
    """A round of k-means: the sum of the points that lie nearest to each direction, where there are any."""
    nearest = (points @ unit(sums).T).argmax(axis=1)
    return (np.flatnonzero(np.bincount(nearest))[:, None] == nearest).astype(np.float32) @ points
