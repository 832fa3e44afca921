"""The settings of a topic tree, and the tree. Importing this does not load numba."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from kgplugin.errors import KgError

MODELS = ("default", "published")


@dataclass(frozen=True, kw_only=True)
class TreeSettings:
    """None stands for the model's own choice."""

    model: str = "default"
    sweeps: int | None = None  # of rLDA, at each node
    max_depth: int | None = None
    min_count: int | None = None  # of sentences that mention a term

    def __post_init__(self) -> None:
        if self.model not in MODELS:
            raise KgError(f'There is no topic model "{self.model}". Choose {" or ".join(MODELS)}.')
        for name in ("sweeps", "max_depth", "min_count"):
            if (value := getattr(self, name)) is not None and value < 1:
                raise KgError(f"{name} is {value}, but must be at least 1.")


@dataclass
class Topic:
    label: str  # a canonical term, or a core concept's name
    size: int  # tokens in it and below it
    children: list[Topic] = field(default_factory=list)  # the largest first
    members: tuple[str, ...] = ()  # at the depth limit: the terms that would have stood below it


@dataclass(frozen=True)
class TopicTree:
    roots: list[Topic]  # the largest first
    curve: list[tuple[int, float]]  # the perplexity of the top level after each number of sweeps

    @property
    def perplexity(self) -> float:
        """Equation 7, at the end of sampling. 1 for a tree without topics."""
        return self.curve[-1][1] if self.curve else 1.0

    def walk(self) -> Iterator[tuple[tuple[str, ...], Topic]]:
        """Each topic with the labels from the top down to it, parents first."""
        waiting: list[tuple[tuple[str, ...], Topic]] = [((root.label,), root) for root in reversed(self.roots)]
        while waiting:
            path, topic = waiting.pop()
            yield path, topic
            waiting += [((*path, child.label), child) for child in reversed(topic.children)]

    def path(self, term: str) -> tuple[str, ...]:
        """The labels from the top down to a canonical term's topic; none if the term is not in the tree."""
        return self._paths.get(term, ())

    def __len__(self) -> int:
        return self._size

    @cached_property
    def _size(self) -> int:
        return sum(1 for _ in self.walk())

    @cached_property
    def _paths(self) -> dict[str, tuple[str, ...]]:
        return {term: path for path, topic in self.walk() for term in (topic.label, *topic.members)}
