"""Joins ACRP's tables, which lie within passages, into as many topics as their vectors show."""

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from kgplugin.learning.topics.meanings import unit
from kgplugin.sampling.model import Floats, Integers

_MOST_TOPICS = 12
_SAMPLE = 1000  # tables that decide the number of topics; Ward's method is quadratic in them
_ROUNDS = 5
_TOLERANCE = 0.9


def merge_tables(vectors: Floats, sizes: Integers, most: int, generator: np.random.Generator) -> Integers:
    """A topic for each table, numbered without gaps: at most `most`, and one only if the tables do not differ."""
    points = unit(vectors - np.average(vectors, axis=0, weights=sizes).astype(np.float32))
    sample = points
    if len(points) > _SAMPLE:
        sample = points[generator.choice(len(points), _SAMPLE, replace=False, p=sizes / sizes.sum())]
    if len(sample) < 3:
        return np.arange(len(points)) * points.any()
    tree = linkage(sample, "ward")
    candidates = []
    for count in range(2, min(most, _MOST_TOPICS, len(sample) - 1) + 1):
        members = _members(fcluster(tree, count, "maxclust"))
        for _ in range(_ROUNDS):
            members = _members((sample @ unit(members @ sample).T).argmax(axis=1))
        candidates.append((_silhouette(sample, members), unit(members @ sample)))
    best = max(score for score, _ in candidates)
    centres = next(centres for score, centres in candidates if score >= best)
    return np.unique((points @ centres.T).argmax(axis=1), return_inverse=True)[1]


def _members(clusters: Integers) -> Floats:
    """[clusters, points], 1 where a point is in a cluster."""
    return (np.flatnonzero(np.bincount(clusters))[:, None] == clusters).astype(np.float32)


def _silhouette(points: Floats, members: Floats) -> float:
    """The mean silhouette by cosine distance, in linear time: a mean of cosines is a product with a mean."""
    if len(members) < 2:
        return -1.0
    sizes = members.sum(axis=1, keepdims=True)
    distances = (sizes - (members @ points) @ points.T) / np.maximum(sizes - members, 1)
    own = (distances * members).sum(axis=0)
    nearest = (distances + 2 * members).min(axis=0)
    alone = (members * sizes).sum(axis=0) == 1
    return float(np.where(alone, 0, (nearest - own) / np.maximum(np.maximum(nearest, own), 1e-6)).mean())
