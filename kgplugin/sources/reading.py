"""Finds a source's classes, concepts, individuals and properties, by SPARQL over a scratch graph."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, cast
from urllib.parse import unquote

import pyoxigraph as ox

from kgplugin.sources.imports import Source
from kgplugin.sources.schema import Choice, Relation, Restriction, Schema, Thing
from kgplugin.store.catalogue import scratch_graph
from kgplugin.store.interface import Store
from kgplugin.store.names import BASE, GROUP, OWL, PREFIXES, RDF, RDFS, SKOS, XSD
from kgplugin.store.queries import query_text

_BLANK = BASE + "blank:"
_BUILT_IN = (_BLANK, GROUP, OWL, RDF, RDFS, XSD, SKOS)
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<=\d)(?=[A-Z][a-z])|_+")

type Table = defaultdict[str, defaultdict[str, list[str]]]
"""Values by subject and role."""


def read_schema(store: Store, source: Source) -> Schema:
    with scratch_graph(store, _skolemised(source)) as graph:
        return _Reader(lambda name: sorted(set(store.rows(f"ontology/{name}", [graph])))).schema()


def read_schema_in_memory(source: Source) -> Schema:
    """The same, for a command that may not write to the store."""
    graph = ox.Store()
    graph.load("".join(_skolemised(source)), ox.RdfFormat.N_TRIPLES)

    def rows(name: str) -> list[tuple[str, ...]]:
        found = cast(ox.QuerySolutions, graph.query(query_text(f"ontology/{name}"), prefixes=PREFIXES))
        return sorted({tuple(term.value for term in row) for row in found})

    return _Reader(rows).schema()


def name_words(name: str) -> str:
    """'PizzaTopping' and 'Pizza_Topping' are 'Pizza Topping'. A name that has spaces is left as its author wrote it."""
    return " ".join(name.split()) if " " in name.strip() else _WORD_BREAK.sub(" ", name).strip()


def _skolemised(source: Source) -> Iterator[str]:
    """Not every store takes blank nodes."""

    def written(node: Any) -> str:
        return f"<{_BLANK}{node.value}>" if isinstance(node, ox.BlankNode) else str(node)

    for file in source.files:
        yield from (f"{written(t.subject)} {t.predicate} {written(t.object)} .\n" for t in file.triples)


def _named(iris: list[str]) -> tuple[str, ...]:
    return tuple(sorted({iri for iri in iris if not iri.startswith(_BUILT_IN)}))


class _Reader:
    def __init__(self, rows: Callable[[str], list[tuple[str, ...]]]) -> None:
        self._told: Table = defaultdict(lambda: defaultdict(list))
        for name in ("declarations", "names", "hierarchy", "expressions", "properties"):
            for subject, role, value in rows(name):
                self._told[subject][role].append(value)
        self._facts = [(subject, relation, value) for subject, relation, value in rows("facts")]

    def schema(self) -> Schema:
        disjoint = self._disjointness()
        things, relations = {}, {}
        for iri in _named(list(self._told)):
            declared = self._told[iri]["kind"]
            if sort := next((sort for sort in ("object", "datatype") if sort in declared), None):
                relations[iri] = self._relation(iri, sort)
            elif kind := next((kind for kind in ("class", "concept", "individual") if kind in declared), None):
                things[iri] = self._thing(iri, kind, frozenset(disjoint[iri]))
        things = {iri: replace(t, parents=tuple(p for p in t.parents if p in things)) for iri, t in things.items()}
        return Schema(things=things, relations=relations, facts=self._facts)

    def _naming(self, iri: str) -> dict[str, Any]:
        told = self._told[iri]
        local = name_words(unquote(re.split(r"[#/:]", iri.rstrip("#/"))[-1]))
        labels = [name_words(label) for label in told["preferred"] + told["label"] if label.strip()] or [local]
        synonyms = {*labels, *map(name_words, told["synonym"])} - {labels[0], ""}
        return {
            "iri": iri,
            "label": labels[0],
            "synonyms": tuple(sorted(synonyms)),
            "definition": next(iter(told["definition"] + told["comment"]), ""),
            "deprecated": any(value in ("true", "1") for value in told["deprecated"]),
        }

    def _thing(self, iri: str, kind: Any, disjoint: frozenset[str]) -> Thing:
        told = self._told[iri]
        stated = told[{"class": "superclass", "concept": "broader", "individual": "type"}[kind]]
        defined = [part for node in told["equivalent"] if node.startswith(_BLANK) for part in self._conjuncts(node)]
        conditions = [part for node in stated for part in self._conjuncts(node)] + defined
        return Thing(
            **self._naming(iri),
            kind=kind,
            parents=tuple(parent for parent in _named(conditions) if parent != iri),
            equivalents=tuple(self._reached(iri, "equivalent")[1:]),
            disjoint=disjoint,
            restrictions=tuple(sorted({found for node in conditions for found in self._restrictions(node)})),
            opaque=any(map(self._is_opaque, conditions)),
            enumerated=any(self._told[node]["oneOf"] for node in (iri, *conditions)),
            schemes=tuple(told["scheme"]),
        )

    def _relation(self, iri: str, kind: Any) -> Relation:
        lineage = self._reached(iri, "superproperty")
        inverses = [inverse for relation in lineage for inverse in _named(self._told[relation]["inverse"])]

        def ends(own: str, opposite: str) -> tuple[Choice, ...]:
            nodes = [node for relation in lineage for node in self._told[relation][own]]
            nodes += [node for inverse in inverses for node in self._told[inverse][opposite]]
            choices = {self._choice(part) for node in nodes for part in self._conjuncts(node)}
            return tuple(sorted(choices - {(OWL + "Thing",), (RDFS + "Resource",), (RDFS + "Literal",)}))

        return Relation(
            **self._naming(iri),
            kind=kind,
            parents=tuple(lineage[1:]),
            inverses=_named(self._told[iri]["inverse"]),
            domains=ends("domain", "range"),
            ranges=ends("range", "domain"),
            traits=frozenset(self._told[iri]["trait"]),
        )

    def _reached(self, iri: str, role: str) -> list[str]:
        """The IRI and all that it leads to, also by way of names that the ontology does not declare."""
        found = [iri]
        for step in found:  # grows
            found += [other for other in _named(self._told[step][role]) if other not in found]
        return found

    def _disjointness(self) -> defaultdict[str, set[str]]:
        disjoint: defaultdict[str, set[str]] = defaultdict(set)
        for iri, told in list(self._told.items()):
            groups = [[iri, other] for node in told["disjoint"] for other in self._choice(node)]
            groups += [self._items(cell) for cell in told["allDisjoint"]]
            for node in told["superclass"] + told["equivalent"]:
                complements = [c for part in self._conjuncts(node) for c in self._told[part]["complementOf"]]
                groups += [[iri, other] for complement in complements for other in self._choice(complement)]
            for group in groups:
                for member in group:
                    disjoint[member].update(other for other in group if other != member)
        return disjoint

    def _restrictions(self, node: str) -> Iterator[Restriction]:
        told = self._told[node]
        for relation in told["onProperty"]:
            yield from (Restriction(relation, "some", self._choice(filler)) for filler in told["some"])
            yield from (Restriction(relation, "only", self._choice(filler)) for filler in told["only"])
            yield from (Restriction(relation, "value", (value,)) for value in told["value"])
            yield from (Restriction(relation, "most", (), int(most)) for most in told["most"] if most.isdecimal())

    def _is_opaque(self, node: str) -> bool:
        told = self._told[node]
        if not node.startswith(_BLANK) or told["oneOf"] or self._choice(node):
            return False
        return not all(map(self._choice, told["complementOf"] + told["only"])) or not (
            told["onProperty"] or told["complementOf"]
        )

    def _choice(self, node: str) -> Choice:
        if not node.startswith(_BLANK):
            return (node,)
        members = [member for cell in self._told[node]["unionOf"] for member in self._items(cell)]
        return () if any(member.startswith(_BLANK) for member in members) else tuple(sorted(members))

    def _conjuncts(self, node: str) -> list[str]:
        parts = [node]
        for part in parts:  # grows
            cells = self._told[part]["intersectionOf"] if part.startswith(_BLANK) else []
            parts += [member for cell in cells for member in self._items(cell) if member not in parts]
        return [part for part in parts if not (part.startswith(_BLANK) and self._told[part]["intersectionOf"])]

    def _items(self, cell: str) -> list[str]:
        items: dict[str, str] = {}
        while cell not in items and self._told[cell]["first"]:
            items[cell] = self._told[cell]["first"][0]
            cell = next(iter(self._told[cell]["rest"]), "")
        return list(items.values())
