"""Keeps out the additions that would contradict the user's ontology. It needs no reasoner, and errs towards caution."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from graphlib import TopologicalSorter

import pyoxigraph as ox

from kgplugin.results.ontology import Ontology, Statement
from kgplugin.results.revision import PARENT_LINKS
from kgplugin.results.subsets import keeping
from kgplugin.sources import Relation, Schema
from kgplugin.sources.schema import Choice, Restriction

IS_A = frozenset(PARENT_LINKS.values())


def guarded(ontology: Ontology, schema: Schema, unsatisfiable: Iterable[str] = ()) -> Ontology:
    """Of two statements that conflict, the surer stays. Nothing is put below an `unsatisfiable` class."""
    return keeping(ontology, admitted(ontology, schema, unsatisfiable))


def admitted(ontology: Ontology, schema: Schema, unsatisfiable: Iterable[str] = ()) -> list[Statement]:
    """The statements that fit the schema and each other."""
    guard = _Guard(schema, frozenset(unsatisfiable))
    surest = sorted(ontology.statements, key=lambda s: (-s.confidence, s.subject, s.predicate, str(s.object)))
    links = defaultdict(list)
    for statement in surest:
        if statement.predicate in IS_A:
            links[statement.subject].append(statement)
    order = TopologicalSorter({child: [str(link.object) for link in found] for child, found in links.items()})
    kept = [link for child in order.static_order() for link in links.get(child, ()) if guard.admit_link(link)]
    kept += [statement for statement in surest if statement.predicate not in IS_A and guard.admit_fact(statement)]
    return kept


class _Guard:
    def __init__(self, schema: Schema, unsatisfiable: frozenset[str]) -> None:
        self._schema, self._unsatisfiable = schema, unsatisfiable
        self._classes: dict[str, frozenset[str]] = {}  # all that each thing is known to be
        self._choices: defaultdict[str, set[Choice]] = defaultdict(set)
        self._values: defaultdict[tuple[str, str], set[str]] = defaultdict(set)  # by subject and property
        self._subjects: defaultdict[tuple[str, str], set[str]] = defaultdict(set)  # by value and property
        for subject, predicate, value in schema.facts:
            if relation := schema.relations.get(predicate):
                self._record(subject, relation, value)
                self._narrow({subject: relation.domains, value: relation.ranges * (relation.kind == "object")})

    def admit_link(self, link: Statement) -> bool:
        own, parent = self._known(link.subject), self._known(str(link.object))
        # Only a reasoner can tell what two definitions do to each other, or who is who in a closed list.
        if self._defined(own - parent) and self._defined(parent - own):
            return False
        if any(self._schema.things[iri].enumerated for iri in parent - own if iri in self._schema.things):
            return False
        return self._narrow({link.subject: [(iri,) for iri in parent]})

    def admit_fact(self, fact: Statement) -> bool:
        if (relation := self._schema.relations.get(fact.predicate)) is None:
            return True  # an annotation
        subject, value = fact.subject, fact.object.value if isinstance(fact.object, ox.Literal) else fact.object
        demands = {subject: list(relation.domains)}
        if relation.kind == "object":
            demands.setdefault(value, []).extend(relation.ranges)
        for start, name, end in self._edges(subject, relation, value):
            if not self._allows(start, name, end):
                return False
            only = [r.filler for r in self._restrictions(start) if r.relation == name and r.kind == "only"]
            demands.setdefault(end, []).extend(only if relation.kind == "object" else [()] * len(only))
        if fact.restriction:  # it must follow from what the two classes are, since it may not change them
            return all(self._known(iri).intersection(choice) for iri, wanted in demands.items() for choice in wanted)
        if not self._narrow(demands):
            return False
        self._record(subject, relation, value)
        return True

    def _edges(self, subject: str, relation: Relation, value: str) -> list[tuple[str, str, str]]:
        """All that one fact implies through superproperties, inverses and symmetry."""
        edges = [(subject, relation.iri, value)]
        for start, name, end in edges:  # grows
            if known := self._schema.relations.get(name):
                backwards = [*known.inverses, *[name] * ("Symmetric" in known.traits)]
                implied = [(start, parent, end) for parent in known.parents] + [(end, n, start) for n in backwards]
                edges += [edge for edge in dict.fromkeys(implied) if edge not in edges]
        return edges

    def _allows(self, subject: str, name: str, value: str) -> bool:
        traits = relation.traits if (relation := self._schema.relations.get(name)) else frozenset()
        restrictions = [r for r in self._restrictions(subject) if r.relation == name]
        fixed = {r.filler[0] for r in restrictions if r.kind == "value"}
        limits = [r.limit for r in restrictions if r.kind == "most"] + [1] * ("Functional" in traits)
        unmet = {r.filler for r in restrictions if r.kind == "some" and self._known(value).isdisjoint(r.filler)}
        return not (
            any(len(self._values[subject, name] | fixed | {value}) + len(unmet) > limit for limit in limits)
            or ("InverseFunctional" in traits and self._subjects[value, name] - {subject})
            or ("Asymmetric" in traits and subject in self._values[value, name])
            or subject == value
            or any(self._schema.things[iri].opaque for iri in self._known(subject) if iri in self._schema.things)
        )

    def _record(self, subject: str, relation: Relation, value: str) -> None:
        for start, name, end in self._edges(subject, relation, value):
            self._values[start, name].add(end)
            self._subjects[end, name].add(start)

    def _narrow(self, demands: Mapping[str, Iterable[Choice]]) -> bool:
        """Makes each thing a member of its classes, if all can be."""
        narrowed = {}
        for iri, demanded in demands.items():
            choices = self._choices[iri].union(demanded)
            classes = self._implied(self._known(iri).union(*(choice for choice in choices if len(choice) == 1)))
            unions = {choice for choice in choices if classes.isdisjoint(choice)}
            if self._impossible(classes) or any(
                all(self._impossible(classes | {c}) for c in union) for union in unions
            ):
                return False
            narrowed[iri] = classes, unions
        for iri, (classes, unions) in narrowed.items():
            self._classes[iri], self._choices[iri] = classes, unions
        return True

    def _known(self, iri: str) -> frozenset[str]:
        return self._classes.get(iri) or self._schema.ancestors(iri)

    def _implied(self, classes: frozenset[str]) -> frozenset[str]:
        """With their ancestors, and the domains of the properties that they must have."""
        while True:
            held = (r.relation for iri in classes for r in self._own_restrictions(iri) if r.kind in ("some", "value"))
            relations = (self._schema.relations[name] for name in held if name in self._schema.relations)
            domains = [choice[0] for relation in relations for choice in relation.domains if len(choice) == 1]
            if (grown := self._schema.closure([*classes, *domains])) == classes:
                return classes
            classes = grown

    def _impossible(self, classes: frozenset[str]) -> bool:
        return self._schema.clash(classes) or not classes.isdisjoint(self._unsatisfiable)

    def _defined(self, classes: frozenset[str]) -> bool:
        return any(thing.restrictions or thing.opaque for iri in classes if (thing := self._schema.things.get(iri)))

    def _restrictions(self, iri: str) -> list[Restriction]:
        return [restriction for above in self._known(iri) for restriction in self._own_restrictions(above)]

    def _own_restrictions(self, iri: str) -> tuple[Restriction, ...]:
        return thing.restrictions if (thing := self._schema.things.get(iri)) else ()
