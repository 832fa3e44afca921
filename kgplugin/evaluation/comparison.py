"""Precision, recall and F of an ontology's rules against a gold's, as in section 4.2.2 of the hrLDA paper.

A rule is a type or a subclass link, with all that follow from the hierarchy, or a relation between individuals.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal
from typing import NamedTuple

from kgplugin.evaluation.gold import Gold
from kgplugin.results.ontology import Entity, Ontology, Property
from kgplugin.results.revision import PARENT_LINKS
from kgplugin.store.names import BASE, KG, digest
from kgplugin.store.ntriples import attribute

KINDS = ("types", "subclass links", "relations")

type Triple = tuple[str, str, str]


class Rule(NamedTuple):
    kind: str
    outcome: str  # matched, wrong or missed
    subject: str
    relation: str
    object: str


class Score(NamedTuple):
    kind: str
    matched: int
    wrong: int
    missed: int
    precision: float | None  # None where there is nothing to divide by
    recall: float | None
    f: float | None


def scores(rules: list[Rule]) -> list[Score]:
    def share(part: int, whole: int) -> float | None:
        return round(part / whole, 3) if whole else None

    found = []
    for kind in (*KINDS, "all"):
        outcomes = [rule.outcome for rule in rules if kind in (rule.kind, "all")]
        matched, wrong, missed = map(outcomes.count, ("matched", "wrong", "missed"))
        shares = share(matched, matched + wrong), share(matched, matched + missed)
        found.append(Score(kind, matched, wrong, missed, *shares, share(2 * matched, 2 * matched + wrong + missed)))
    return found


def rule_lines(rules: Iterable[Rule]) -> Iterator[str]:
    predicates = ("ruleKind", "outcome", "ruleSubject", "ruleRelation", "ruleObject")
    for rule in rules:
        node = f"{BASE}rule:{digest(*rule)}"
        yield from (attribute(node, KG + predicate, value) for predicate, value in zip(predicates, rule, strict=True))


class Comparison:
    """Classes and properties that the gold does not know are not judged, since it cannot speak of them."""

    def __init__(self, ontology: Ontology, gold: Gold, fold: Callable[[str], str]) -> None:
        """`fold` gives the key under which two names count as the same."""
        self._ontology, self._gold, self._fold = ontology, gold, fold
        self._entities = {entity.iri: entity for entity in ontology.entities}
        kinds = [entity for entity in ontology.entities if entity.kind != "individual"]
        individuals = [entity for entity in ontology.entities if entity.kind == "individual"]
        self._as_class = self._align(kinds, gold.classes)
        # What the text treats as a class, such as a species, the gold may hold as an individual.
        self._as_individual = self._align(
            individuals + [e for e in kinds if e.iri not in self._as_class], gold.individuals
        )
        self._as_property = self._align(ontology.properties, gold.properties)
        self._parents: defaultdict[str, set[str]] = defaultdict(set)
        for statement in ontology.statements:
            if statement.predicate in PARENT_LINKS.values():
                self._parents[statement.subject].add(str(statement.object))

    def links(self) -> list[tuple[str, str]]:
        """Each learned term with the one gold resource that has its name."""
        aligned = {**self._as_individual, **self._as_class}
        return sorted((ours, theirs[0]) for ours, theirs in aligned.items() if len(theirs) == 1 and ours != theirs[0])

    def rules(self, *, gold_entities: bool = False, ignore_below: bool = False) -> list[Rule]:
        """
        Args:
            gold_entities: Judge only the individuals that the gold has. Otherwise a rule about any other is wrong.
            ignore_below: A class below an individual's gold class is neither right nor wrong.
        """
        gold = self._gold
        strangers = {} if gold_entities else {e.iri: [e.iri] for e in self._entities.values() if e.kind == "individual"}
        individuals = strangers | self._as_individual
        types = {(theirs, "is a", c) for ours in individuals for c in self._above(ours) for theirs in individuals[ours]}
        true_types = {(e, "is a", c) for e, direct in gold.types.items() for c in _closure(direct, gold.parents)}
        if gold_entities:
            types = {rule for rule in types if gold.types.get(rule[0])}
        if ignore_below:
            types -= {r for r in types - true_types if gold.types.get(r[0], set()) & _closure([r[2]], gold.parents)}
        learned = [ours for ours in self._as_class if not self._entities[ours].existing]
        links = {
            (a, "subclass of", b) for ours in learned for b in self._above(ours) for a in self._as_class[ours] if a != b
        }
        # Additions are not expected to repeat the hierarchy of the ontology that they extend.
        extends = any(entity.existing for entity in self._entities.values())
        asked = {theirs for ours in learned for theirs in self._as_class[ours]} if extends else gold.classes
        true_links = {(a, "subclass of", b) for a in asked for b in _closure([a], gold.parents) if a != b}
        true_facts = {(s, p, self._value(o)) for s, p, o in gold.facts}
        facts = set(self._facts(individuals, true_facts))
        pairs = zip(KINDS, (types, links, facts), (true_types, true_links, true_facts), strict=True)
        return sorted(rule for kind, ours, theirs in pairs for rule in self._judged(kind, ours, theirs))

    def _above(self, ours: str) -> set[str]:
        reached = _closure(self._parents[ours], self._parents)
        return _closure((theirs for iri in reached for theirs in self._as_class.get(iri, ())), self._gold.parents)

    def _facts(self, individuals: Mapping[str, list[str]], true: set[Triple]) -> Iterator[Triple]:
        """Each statement once, in the reading that the gold bears out if there is one."""
        for statement in self._ontology.statements:
            target = statement.object
            entity = self._entities.get(target) if isinstance(target, str) else None
            names = (entity.label, *entity.variants) if entity else () if isinstance(target, str) else (target.value,)
            values = [*map(self._value, self._as_individual.get(str(target), ())), *map(self._value, names)]
            subjects, relations = individuals.get(statement.subject, ()), self._as_property.get(statement.predicate, ())
            if readings := [(s, p, o) for s in subjects for p in relations for o in values]:
                yield next((reading for reading in readings if reading in true), readings[0])

    def _value(self, text: str) -> str:
        """Numbers and dates by value, and resources by name."""
        if re.fullmatch(r"-?\d+(\.\d+)?([eE][-+]?\d{1,3})?", text):
            return f"{Decimal(text).normalize():f}"
        if date := re.fullmatch(r"(\d{4}-\d\d-\d\d)(T00:00:00)?(Z|\+00:00)?", text):
            return date[1]
        return self._fold(self._gold.label(text) if re.fullmatch(r"(https?|urn):\S+", text) else text)

    def _judged(self, kind: str, ours: set[Triple], theirs: set[Triple]) -> Iterator[Rule]:
        def name(iri: str) -> str:
            return self._entities[iri].label if iri in self._entities else self._gold.label(iri)

        for subject, relation, target in ours | theirs:
            rule = subject, relation, target
            outcome = "missed" if rule not in ours else "matched" if rule in theirs else "wrong"
            words = (name(relation), target) if kind == "relations" else (relation, name(target))
            yield Rule(kind, outcome, name(subject), *words)

    def _align(self, ours: Iterable[Entity | Property], theirs: set[str]) -> dict[str, list[str]]:
        """By IRI, or else by label, or else by another name."""

        def key(name: str) -> str:
            return self._fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))

        called = defaultdict(set)
        for iri in theirs:
            for name in self._gold.all_names(iri):
                called[key(name)].add(iri)
        aligned = {}
        for thing in ours:
            by_name = (called[found] for name in (thing.label, *thing.variants) if (found := key(name)) in called)
            if matches := {thing.iri} & theirs or next(by_name, set()):
                aligned[thing.iri] = sorted(matches)
        return aligned


def _closure(start: Iterable[str], parents: Mapping[str, set[str]]) -> set[str]:
    found: set[str] = set()
    frontier = set(start)
    while frontier:
        found |= frontier
        frontier = {parent for iri in frontier for parent in parents.get(iri, ())} - found
    return found
