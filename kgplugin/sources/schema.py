"""What a user's ontology holds, as the learners see it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

type Choice = tuple[str, ...]
"""Classes of which at least one holds. A named class is a choice of one."""


class Restriction(NamedTuple):
    relation: str
    kind: Literal["some", "only", "value", "most"]
    filler: Choice  # empty where it is no class or union of classes
    limit: int = 0  # for "most"


@dataclass(frozen=True, kw_only=True, slots=True)
class Thing:
    iri: str
    kind: Literal["class", "concept", "individual"]
    label: str  # its English label, or else the words of its IRI
    synonyms: tuple[str, ...] = ()
    definition: str = ""
    parents: tuple[str, ...] = ()  # superclasses, broader concepts, or an individual's classes
    equivalents: tuple[str, ...] = ()
    disjoint: frozenset[str] = frozenset()  # as stated, in either direction
    restrictions: tuple[Restriction, ...] = ()
    opaque: bool = False  # it has other conditions too, such as a complement
    enumerated: bool = False  # its members are all listed
    schemes: tuple[str, ...] = ()
    deprecated: bool = False

    @property
    def names(self) -> tuple[str, ...]:
        return (self.label, *self.synonyms)


@dataclass(frozen=True, kw_only=True, slots=True)
class Relation:
    iri: str
    kind: Literal["object", "datatype"]
    label: str
    synonyms: tuple[str, ...] = ()
    definition: str = ""
    parents: tuple[str, ...] = ()
    inverses: tuple[str, ...] = ()
    domains: tuple[Choice, ...] = ()  # all hold; those of its superproperties and inverses are included
    ranges: tuple[Choice, ...] = ()  # classes, or datatypes
    traits: frozenset[str] = frozenset()  # "Functional", "InverseFunctional", "Asymmetric" and so on
    deprecated: bool = False

    @property
    def names(self) -> tuple[str, ...]:
        return (self.label, *self.synonyms)


@dataclass(frozen=True, kw_only=True)
class Schema:
    things: dict[str, Thing]  # by IRI, sorted
    relations: dict[str, Relation]
    facts: list[tuple[str, str, str]]  # between individuals, or with a literal's text
    _ancestors: dict[str, frozenset[str]] = field(default_factory=dict, repr=False, compare=False)

    @property
    def kinds(self) -> list[Thing]:
        """The classes and concepts that are in use."""
        return [thing for thing in self.things.values() if thing.kind != "individual" and not thing.deprecated]

    def ancestors(self, iri: str) -> frozenset[str]:
        """The thing itself and all that is above it or equivalent to it."""
        if iri not in self._ancestors:
            found, frontier = {iri}, [iri]
            while frontier:
                if thing := self.things.get(frontier.pop()):
                    above = {*thing.parents, *thing.equivalents} - found
                    found |= above
                    frontier += above
            self._ancestors[iri] = frozenset(found)
        return self._ancestors[iri]

    def closure(self, iris: Iterable[str]) -> frozenset[str]:
        return frozenset().union(*map(self.ancestors, iris))

    def clash(self, iris: Iterable[str]) -> bool:
        """Whether stated disjointness forbids anything to belong to all these classes."""
        above = self.closure(iris)
        return any(not self.things[iri].disjoint.isdisjoint(above) for iri in above if iri in self.things)
