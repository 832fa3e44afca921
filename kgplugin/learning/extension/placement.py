"""Where new terms belong in the user's ontology."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kgplugin.learning.extension.anchors import Anchors
from kgplugin.learning.extension.descriptions import Description
from kgplugin.learning.extension.guessing import Guess
from kgplugin.learning.taxonomy.model import Link
from kgplugin.results.revision import REVIEWED
from kgplugin.sources import Schema
from kgplugin.store.names import term_iri

_LEAST_CHAIN = 0.65  # the chance that every link up to the ontology is right
# The least likeness of kind and class for a guess to place a class, and an individual mentioned in passing.
_AKIN, _SYNONYMOUS = 0.4, 0.75


class Place(NamedTuple):
    parent: str  # an IRI, the ontology's or a new one
    confidence: float
    methods: tuple[str, ...]
    evidence: tuple[int, ...]


class Placement:
    """A class needs a chain of is-a links up to a class of the ontology. What the ontology has is never moved."""

    def __init__(self, schema: Schema, anchors: Anchors, individuals: frozenset[str]) -> None:
        self._schema, self._anchors, self._individuals = schema, anchors, individuals
        self.places: dict[str, list[Place]] = {}  # by term
        self._above: dict[str, frozenset[str]] = {}  # by new IRI
        self._certainty: dict[str, float] = {}

    def iri(self, term: str) -> str:
        thing = self._anchors.of(term)
        return thing.iri if thing else term_iri(term)

    def above(self, term: str) -> frozenset[str]:
        """The IRIs of the term and of all that it is known to be."""
        return self._ancestors(self.iri(term))

    def follow(self, links: Sequence[Link], accepted: Mapping[str, Sequence[Place]]) -> None:
        """`links` hold no cycle. Parents are settled before their children. `accepted` are the user's, by term."""
        parents, children = defaultdict(list), defaultdict(list)
        for link in links:
            parents[link.child].append(link)
            children[link.parent].append(link.child)
        waiting = {term: len(found) for term, found in parents.items()}
        ready = sorted((children.keys() | accepted.keys()) - waiting.keys())
        for term in ready:  # grows
            thing = self._anchors.of(term)
            if term not in self.places and (thing is None or thing.kind == "individual"):
                stated = [place for link in parents[term] if (place := self._place(link))]
                evidence = {place.parent: place.evidence for place in stated}
                own = [p._replace(evidence=evidence.get(p.parent, p.evidence)) for p in accepted.get(term, ())]
                self._settle(term, [*stated, *own])
            for child in children[term]:
                waiting[child] -= 1
                ready += [child] * (not waiting[child])

    def weigh(self, description: Description, guess: Guess) -> None:
        """Keeps the stated classes that agree with a guess from all that is said, and else takes the guess."""
        term = description.term
        stated, thing = self.places.get(term, []), self._anchors.of(term)
        if (thing and thing.kind != "individual") or any(REVIEWED in place.methods for place in stated):
            return
        if term not in self._individuals and (stated or guess.likeness < _AKIN):
            return
        if not description.text and guess.likeness < _SYNONYMOUS:
            return
        agreeing = [place for place in stated if guess.iri in self._ancestors(place.parent)]
        self._settle(term, agreeing or [Place(guess.iri, guess.confidence, guess.methods, description.evidence)])

    def _place(self, link: Link) -> Place | None:
        thing = self._anchors.of(link.parent)
        if thing and (thing.kind == "individual" or thing.deprecated):
            return None
        parent = self.iri(link.parent)
        certainty = link.confidence * (1.0 if thing else self._certainty.get(parent, 0.0))
        return Place(parent, round(certainty, 2), link.methods, link.evidence) if certainty >= _LEAST_CHAIN else None

    def _settle(self, term: str, places: list[Place]) -> None:
        """Only the most specific are kept, and none that the ontology knows already."""
        iri = self.iri(term)
        known = self._schema.ancestors(iri)
        by_parent = {place.parent: place for place in sorted(places, key=lambda place: place.confidence)}
        kept = [
            place
            for parent, place in sorted(by_parent.items())
            if parent not in known
            and not any(parent in self._ancestors(other) for other in by_parent if other != parent)
        ]
        if kept:
            self.places[term] = kept
            self._above[iri] = known.union(*(self._ancestors(place.parent) for place in kept))
            self._certainty[iri] = max(place.confidence for place in kept)

    def _ancestors(self, iri: str) -> frozenset[str]:
        return self._above.get(iri) or self._schema.ancestors(iri)
