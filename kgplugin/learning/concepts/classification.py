"""Each term's concept, and its triples in a run graph."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kgplugin.learning.concepts.seeds import PlacedSeeds
from kgplugin.learning.concepts.vocabulary import Vocabulary
from kgplugin.sampling.model import Floats, Integers
from kgplugin.store.names import BASE, KG, TYPE, local_name, term_iri
from kgplugin.store.ntriples import attribute, link


class Assignment(NamedTuple):
    term: str
    concept: str  # always the best one
    confidence: float  # that it is this concept and not another
    relevant: bool  # whether the term belongs to any


@dataclass(frozen=True)
class Classification:
    vocabulary: Vocabulary
    seeds: PlacedSeeds
    best: Integers  # [V]
    confidence: Floats  # [V]
    relevant: NDArray[np.bool_]  # [V]

    def assignments(self) -> list[Assignment]:
        """One for every wording that the corpus has: by concept, the relevant first, the surest first."""
        concepts = self.seeds.concepts
        found = (
            Assignment(wording, concepts[self.best[n]], round(float(self.confidence[n]), 3), bool(self.relevant[n]))
            for wording, n in self.vocabulary.numbers.items()
        )
        frequency = self.vocabulary.lexicon.frequency
        return sorted(found, key=lambda a: (a.concept, not a.relevant, -a.confidence, -frequency(a.term), a.term))

    def concept_of(self) -> dict[str, str]:
        """For each relevant canonical term."""
        concepts = self.seeds.concepts
        return {self.vocabulary.terms[n]: concepts[self.best[n]] for n in np.flatnonzero(self.relevant)}

    def members(self) -> dict[str, list[str]]:
        """Each concept's relevant canonical terms, the surest and then the most frequent first."""
        members: dict[str, list[str]] = {concept: [] for concept in self.seeds.sets}
        concepts = self.seeds.concepts
        order = np.lexsort((-self.vocabulary.frequencies, -self.confidence.round(3)))
        for number in order[self.relevant[order]]:
            members[concepts[self.best[number]]].append(self.vocabulary.terms[number])
        return members

    def sizes(self) -> dict[str, int]:
        return {concept: len(terms) for concept, terms in self.members().items()}

    def lines(self) -> Iterator[str]:
        iris = {concept: f"{BASE}concept:{local_name(concept)}" for concept in self.seeds.sets}
        for concept, terms in self.seeds.sets.items():
            yield link(iris[concept], TYPE, KG + "CoreConcept")
            yield attribute(iris[concept], KG + "name", concept)
            yield from (attribute(iris[concept], KG + "seed", term) for term in terms)
        for term, concept, confidence, relevant in self.assignments():
            yield link(term_iri(term), KG + "concept", iris[concept])
            yield attribute(term_iri(term), KG + "conceptConfidence", confidence)
            yield attribute(term_iri(term), KG + "relevant", relevant)
