"""Reads what a gold graph says, by the same queries from a file, a stored graph or an endpoint."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import batched
from urllib.parse import unquote

import pyoxigraph as ox

from kgplugin.store.names import LABEL, OWL, RDF, RDFS, SKOS, TYPE

type Rows = Callable[..., list[tuple[str, ...]]]
"""Runs a query in sparql/ on the gold, with parameters."""

_VALUES_A_QUERY = 100
_BUILT_IN = (OWL, RDF, RDFS, SKOS)
_CLASSES = {OWL + "Class", RDFS + "Class"}
_PROPERTIES = {OWL + "ObjectProperty", OWL + "DatatypeProperty"}


@dataclass(frozen=True)
class Gold:
    names: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # the label first
    types: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    parents: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    classes: set[str] = field(default_factory=set)
    properties: set[str] = field(default_factory=set)
    individuals: set[str] = field(default_factory=set)
    facts: set[tuple[str, str, str]] = field(default_factory=set)

    def label(self, iri: str) -> str:
        return self.all_names(iri)[0]

    def all_names(self, iri: str) -> list[str]:
        return self.names.get(iri) or [unquote(re.split(r"[#/:]", iri.rstrip("#/"))[-1]).replace("_", " ")]


def batched_rows(
    rows: Rows, name: str, parameter: str, terms: list[ox.NamedNode] | list[ox.Literal]
) -> Iterator[tuple[str, ...]]:
    for batch in batched(terms, _VALUES_A_QUERY, strict=False):
        yield from rows(name, **{parameter: batch})


def label_spellings(names: Iterable[str]) -> list[ox.Literal]:
    """An endpoint can look up only exact labels. DBpedia capitalises those of its resources but not of its classes."""
    spellings = {spelling for name in names for spelling in (name, name[:1].upper() + name[1:])}
    return [ox.Literal(spelling, language=language) for spelling in sorted(spellings) for language in ("en", None)]


def things_named(rows: Rows, names: Iterable[str]) -> list[str]:
    return sorted({thing for (thing,) in batched_rows(rows, "compare/named", "name", label_spellings(names))})


def read_gold(rows: Rows, names: Iterable[str] | None = None) -> Gold:
    """All of it; or, with `names`, the resources so named and the classes above them.

    In that case only what is declared in OWL counts as a class or property, which on DBpedia means its own ontology.
    """

    def about(query: str, things: Iterable[str]) -> Iterator[tuple[str, ...]]:
        return batched_rows(rows, f"compare/{query}", "thing", [ox.NamedNode(iri) for iri in sorted(things)])

    whole = names is None
    things = {thing for (thing,) in rows("compare/things")} if names is None else set(things_named(rows, names))
    facts = {(thing, relation, value) for thing, relation, value in about("facts", things)}
    links: defaultdict[tuple[str, bool], set[str]] = defaultdict(set)  # by thing, and whether the link is rdf:type

    def declared(iri: str, kinds: set[str]) -> bool:
        return not kinds.isdisjoint(links[iri, True])

    seen: set[str] = set()
    frontier = things | {relation for _, relation, _ in facts}
    while frontier:
        seen |= frontier
        for thing, link, parent in about("parents", frontier):
            links[thing, link == TYPE].add(parent)
        climbing = [iri for iri in frontier if whole or iri in things or declared(iri, _CLASSES)]
        above = {parent for iri in climbing for typed in (True, False) for parent in links[iri, typed]}
        frontier = {parent for parent in above - seen if not parent.startswith(_BUILT_IN)}

    gold = Gold()
    gold.classes.update(iri for iri in seen if declared(iri, _CLASSES) or (whole and links[iri, False]))
    gold.properties.update(iri for iri in seen if declared(iri, _PROPERTIES))
    if whole:
        gold.classes.update(p for parents in links.values() for p in parents if not p.startswith(_BUILT_IN))
        gold.properties.update(relation for _, relation, _ in facts)
    for iri in gold.classes:
        gold.parents[iri] = links[iri, False] & gold.classes
    for iri in things - gold.classes - gold.properties:
        built_in = {kind for kind in links[iri, True] if kind.startswith(_BUILT_IN)}  # owl:Ontology, skos:Concept...
        if links[iri, True] & gold.classes or built_in <= {OWL + "NamedIndividual", OWL + "Thing"}:
            gold.individuals.add(iri)
            gold.types[iri] = links[iri, True] & gold.classes
    gold.facts.update(fact for fact in facts if fact[1] in gold.properties and fact[0] in gold.individuals)
    found = about("names", gold.classes | gold.properties | gold.individuals)
    for thing, _, name in sorted(found, key=lambda row: (row[1] not in (LABEL, SKOS + "prefLabel"), row[2])):
        gold.names[thing].append(name)
    return gold
