"""Seed sets: from a CSV file, from a core ontology or from an earlier run, and their place in a vocabulary."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kgplugin.documents.tables import keyword, read_table
from kgplugin.errors import KgError
from kgplugin.language.wording import fold
from kgplugin.learning.concepts.vocabulary import Vocabulary
from kgplugin.sampling.model import Integers
from kgplugin.sources import Schema, Thing
from kgplugin.store.interface import Store

type Seeds = dict[str, list[str]]
"""The seed terms of each concept."""


class PlacedSeeds(NamedTuple):
    sets: Seeds
    concept_of: Integers  # [V]: the concept that a term is a seed of, or -1
    absent: list[str]  # seeds that the vocabulary lacks

    @property
    def concepts(self) -> list[str]:
        return list(self.sets)


def read_seeds(path: Path) -> Seeds:
    """Concepts are told apart without regard to case. A concept with no term is its own seed."""
    seeds: Seeds = {}
    spellings: dict[str, str] = {}
    owners: dict[str, str] = {}
    for line, cells in read_table(path, ["concept", "term"]):
        if not cells["concept"]:
            raise KgError(f'{path}, line {line}: the seed "{cells["term"]}" has no concept. Name it in every row.')
        concept = spellings.setdefault(keyword(cells["concept"]), cells["concept"])
        term = cells["term"] or concept
        if (owner := owners.setdefault(term, concept)) != concept:
            raise KgError(f"{path}, line {line}: {_shared(term, owner, concept)}")
        if term not in seeds.setdefault(concept, []):
            seeds[concept].append(term)
    return seeds


def ontology_seeds(schema: Schema, names: Sequence[str] = ()) -> Seeds:
    """Each core concept's synonyms and those of all below it. What lies below two of them seeds neither.

    The core concepts are the classes with these names, or else the highest ones below any single root.
    """
    cores = [_class_called(name, schema) for name in names] or _highest(schema)
    below = {
        core.label: [t for t in schema.things.values() if core.iri in schema.ancestors(t.iri) and not t.deprecated]
        for core in cores
    }
    named = {concept: {name for thing in things for name in thing.names} for concept, things in below.items()}
    uses = Counter(key for found in named.values() for key in {fold(name) for name in found})
    return {
        concept: [concept, *sorted(name for name in found if uses[fold(name)] == 1 and name != concept)]
        for concept, found in named.items()
    }


def stored_seeds(store: Store, graph: str) -> Seeds:
    """Those of an earlier run."""
    seeds: Seeds = {}
    for concept, term in sorted(store.rows("concepts/seeds", [graph])):
        seeds.setdefault(concept, []).append(term)
    return seeds


def place_seeds(seeds: Seeds, vocabulary: Vocabulary) -> PlacedSeeds:
    """Sorted, so that the order of a file's rows never changes a result."""
    if len(seeds) < 2:
        raise KgError(f"At least two core concepts are needed to sort terms, but there are {len(seeds)}.")
    sets = {concept: sorted(set(seeds[concept])) for concept in sorted(seeds)}
    concepts, concept_of, absent = list(sets), np.full(len(vocabulary), -1), []
    for concept, terms in enumerate(sets.values()):
        for term in terms:
            if (number := vocabulary.find(term)) is None:
                absent.append(term)
            elif concept_of[number] in (-1, concept):
                concept_of[number] = concept
            else:
                raise KgError(_shared(term, concepts[concept_of[number]], concepts[concept]))
    return PlacedSeeds(sets, concept_of, absent)


def _shared(term: str, first: str, second: str) -> str:
    return f'"{term}" is a seed of both "{first}" and "{second}". A seed can belong to one concept only.'


def _class_called(name: str, schema: Schema) -> Thing:
    for thing in schema.kinds:
        if name == thing.iri or fold(name) in map(fold, thing.names):
            return thing
    raise KgError(f'The ontology has no class or concept "{name}".')


def _highest(schema: Schema) -> list[Thing]:
    def children(parents: Iterable[Thing]) -> list[Thing]:
        iris = {parent.iri for parent in parents}
        return [thing for thing in schema.kinds if iris.intersection(thing.parents)]

    level = [thing for thing in schema.kinds if not thing.parents]
    for _ in schema.kinds:  # bounds the walk in a hierarchy with a cycle
        if len(level) != 1 or not children(level):
            break
        level = children(level)
    return level
