"""The class of a thing whose kind the ontology may not name: a harpsichordist is a musical artist."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from kgplugin.language.wording import head
from kgplugin.learning.context import Context
from kgplugin.learning.extension.anchors import Anchors, plain_label
from kgplugin.learning.extension.descriptions import Description
from kgplugin.learning.extension.seeding import topic_votes
from kgplugin.sources import Schema

type Floats = NDArray[np.float32]

_NAME_WEIGHT, _KIND_WEIGHT, _TEXT_WEIGHT = 0.6, 1.0, 1.5  # in a thing's profile
_HEAD_BONUS = 0.15  # added to a class's cosine, times the cosine of the two heads
_NAMED_BONUS = 0.06  # added where the thing's kind or name ends in the class's name
_TEMPERATURE = 0.035  # of the softmax that turns those scores into votes
_UNRELATED, _RELATED = 0.35, 0.6  # cosines of heads, between which trust in a vote rises from 0 to 1
_DOUBTERS = 20  # imagined things that fit no class, so that a few that fit prove little
_NEIGHBOURS = 15
_NEAR = 0.4  # the least cosine of a neighbour
_NEIGHBOUR_SHARE = 0.6
_TOPIC_SHARE = 0.25
_LEAST_SHARE = 0.45
_CANDIDATES = 12  # classes weighed for each thing
_MOST_VOTERS = 5000  # keeps the search for neighbours linear
_BLOCK = 512


class Guess(NamedTuple):
    iri: str
    confidence: float
    methods: tuple[str, ...]
    likeness: float  # of its kind and the class's name; 1 where the kind names the class or one below it


def guess_classes(
    descriptions: Sequence[Description], schema: Schema, anchors: Anchors, context: Context, *, sweeps: int
) -> dict[str, Guess]:
    """For each term, the deepest class that is more likely than not. A vote for a class counts for its ancestors, so
    doubt between siblings falls back to their parent.
    """
    if not descriptions or not schema.kinds:
        return {}
    classes = _Classes(schema, context)
    named = [_named_classes(description, anchors, classes.numbers) for description in descriptions]
    profiles, heads = _profiles(descriptions, context)
    own, trust = classes.votes(profiles, heads, named)
    # An ontology that has a class for nearly everything else probably has one for this thing too.
    trust += (1 - trust) * (trust.sum() / (len(trust) + _DOUBTERS)) ** 2
    own = sparse.diags_array(trust) @ own
    neighbours = _neighbours(profiles, trust)
    votes = sparse.diags_array(1 - _NEIGHBOUR_SHARE * neighbours.sum(axis=1)) @ own + _NEIGHBOUR_SHARE * (
        neighbours @ own
    )
    if (sampled := topic_votes(descriptions, votes, anchors, classes.numbers, context, sweeps)) is not None:
        votes = (1 - _TOPIC_SHARE) * votes + _TOPIC_SHARE * sampled
    mass = (votes @ classes.above).tocsr()
    guesses = {}
    for row, description in enumerate(descriptions):
        span = slice(*mass.indptr[row : row + 2])
        shares = zip(mass.indices[span], mass.data[span].round(3), strict=True)
        if likely := [(classes.depths[number], share, number) for number, share in shares if share >= _LEAST_SHARE]:
            _, share, number = max(likely)
            is_named = any(classes.above[other, number] for other in named[row])
            likeness = 1.0 if is_named else classes.likeness(number, (*description.kinds, description.term)[0])
            methods = ("description", "class name") if is_named else ("description", "similarity")
            confidence = round(min(0.3 + 0.7 * float(share), 0.95), 2)
            guesses[description.term] = Guess(classes.iris[number], confidence, methods, likeness)
    return guesses


class _Classes:
    def __init__(self, schema: Schema, context: Context) -> None:
        kinds = schema.kinds
        self.iris = [thing.iri for thing in kinds]
        self.numbers = {iri: number for number, iri in enumerate(self.iris)}
        pairs = [
            (n, self.numbers[a]) for iri, n in self.numbers.items() for a in schema.ancestors(iri) if a in self.numbers
        ]
        self.above = sparse.csr_array((np.ones(len(pairs)), np.array(sorted(pairs)).T), shape=(len(kinds),) * 2)
        self.depths = self.above.sum(axis=1)
        # Its parents tell a race that is an event from any other.
        lineages = [
            ", ".join(map(plain_label, [thing, *map(schema.things.__getitem__, thing.parents)])) for thing in kinds
        ]
        self._embed, self._labels = context.embed, context.embed([plain_label(thing) for thing in kinds])
        self._vectors = (self._labels + 2 * context.embed(lineages)) / 3
        self._heads = context.embed([head(plain_label(thing)) for thing in kinds])

    def likeness(self, number: int, kind: str) -> float:
        return round(float((self._embed([head(kind).lower()]) @ self._labels[number])[0]), 3)

    def votes(self, profiles: Floats, heads: Floats, named: Sequence[dict[int, float]]) -> sparse.csr_array:
        """A row sums to 1 where the kind is surely one of the ontology's, and to 0 where nothing in it is near."""
        count = min(_CANDIDATES, len(self.iris))
        columns, shares, fits = [], [], []
        for start in range(0, len(profiles), _BLOCK):
            block = slice(start, start + _BLOCK)
            # A semiconductor company is near to semiconductors, but the heads are not.
            alike = heads[block] @ self._heads.T
            scores = profiles[block] @ self._vectors.T + _HEAD_BONUS * alike
            for row, found in enumerate(named[block]):
                for number, weight in found.items():
                    scores[row, number] += _NAMED_BONUS * weight
                    alike[row, number] = 1
            best = np.argsort(-scores.round(4), axis=1, kind="stable")[:, :count]
            top = np.take_along_axis(scores, best, axis=1)
            weights = np.exp((top - top[:, :1]) / _TEMPERATURE)
            weights /= weights.sum(axis=1, keepdims=True)
            fit = (weights * np.take_along_axis(alike, best, axis=1)).sum(axis=1)
            columns.append(best)
            shares.append(weights)
            fits.append(np.clip((fit - _UNRELATED) / (_RELATED - _UNRELATED), 0, 1))
        return _rows(np.vstack(shares), np.vstack(columns), len(self.iris)), np.concatenate(fits)


def _named_classes(description: Description, anchors: Anchors, numbers: dict[str, int]) -> dict[int, float]:
    """The classes that its kinds or its own name end in."""
    found: dict[int, float] = {}
    for position, wording in enumerate((*description.kinds, description.term)):
        if thing := anchors.ending(wording):
            found.setdefault(numbers[thing.iri], 1 / (1 + position / 2))
    return found


def _profiles(descriptions: Sequence[Description], context: Context) -> tuple[Floats, Floats]:
    """The mean vector of what is said of each, and the vector of its kind's head."""
    kinds = [" and ".join(map(_without_names, d.kinds[:2])) or d.term for d in descriptions]
    texts = [d.text or kind for d, kind in zip(descriptions, kinds, strict=True)]
    names = [d.term if d.text else kind for d, kind in zip(descriptions, kinds, strict=True)]
    mixed = (
        _KIND_WEIGHT * context.embed(kinds) + _TEXT_WEIGHT * context.embed(texts) + _NAME_WEIGHT * context.embed(names)
    )
    heads = context.embed([head((*d.kinds, d.term)[0]).lower() for d in descriptions])
    return mixed / np.float32(_KIND_WEIGHT + _TEXT_WEIGHT + _NAME_WEIGHT), heads


def _without_names(kind: str) -> str:
    """That a painter is Dutch says nothing of her class."""
    return " ".join(word for word in kind.split() if word[0].islower()) or kind


def _neighbours(profiles: Floats, trust: NDArray[np.float64]) -> sparse.csr_array:
    """For each thing, weights on the most alike. They sum to 1 only where enough are really near."""
    voters = np.sort(np.argsort(-trust.round(3), kind="stable")[:_MOST_VOTERS])
    voters = voters[trust[voters] > 0]
    count = min(_NEIGHBOURS, len(voters))
    unit = profiles / np.linalg.norm(profiles, axis=1, keepdims=True)
    columns, weights = [], []
    for start in range(0, len(unit), _BLOCK):
        alike = (unit[start : start + _BLOCK] @ unit[voters].T).round(4)
        alike[np.arange(start, start + len(alike))[:, None] == voters] = 0
        best = np.argsort(-alike, axis=1, kind="stable")[:, :count]
        columns.append(voters[best])
        weights.append((np.take_along_axis(alike, best, axis=1) >= _NEAR) / _NEIGHBOURS)
    return _rows(np.vstack(weights), np.vstack(columns), len(unit))


def _rows(values: NDArray[np.floating], columns: NDArray[np.intp], width: int) -> sparse.csr_array:
    starts = np.arange(len(values) + 1) * values.shape[1]
    return sparse.csr_array((values.ravel(), columns.ravel(), starts), shape=(len(values), width))
