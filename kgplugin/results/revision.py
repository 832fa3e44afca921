"""Applies review decisions to an ontology. Applying them twice changes nothing more."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, cast

import pyoxigraph as ox

from kgplugin.results.decisions import Decision, Party, in_force
from kgplugin.results.ontology import Entity, Ontology, Property, Statement
from kgplugin.store.names import SKOS, SUBCLASS, TYPE
from kgplugin.store.ntriples import canonical

REVIEWED = "review"  # among the methods of an accepted statement
PARENT_LINKS = {"class": SUBCLASS, "individual": TYPE, "concept": SKOS + "broader"}
_IS_A = "is a"  # a link is the same link when its subject turns from a class into an individual

type Key = tuple[str, str, str]


def apply_decisions(
    ontology: Ontology,
    decisions: Sequence[Decision],
    *,
    base: str = "",
    mentioned: Callable[[str], bool] = lambda iri: False,
) -> Ontology:
    """Rejections hold everywhere. What was accepted is put back, even if it was not learned again, where the run
    extends the same `base` and its subject is in the ontology or `mentioned` in the run's documents.
    """
    if not (decisions := in_force(decisions)):
        return ontology
    revision = _Revision(ontology)
    merges = [decision for decision in decisions if decision.action == "merge" and decision.base == base]
    for decision in merges:
        revision.merge(decision.subject, cast(Party, decision.object))
    merged_away = {decision.subject.iri for decision in merges}
    for decision in decisions:
        subject = decision.subject
        if not decision.predicate and decision.action != "move" and subject.iri in merged_away:
            continue
        if decision.action == "reject":
            revision.reject(decision)
        elif decision.base == base and (revision.knows(subject) or any(map(mentioned, _iris(subject)))):
            revision.affirm(decision)
    return revision.ontology()


def accepted_links(decisions: Sequence[Decision]) -> list[tuple[Party, Party]]:
    """The (child, parent) links that stand accepted, to guide the next run."""
    links: dict[tuple[str, str], tuple[Party, Party]] = {}
    for decision in in_force(decisions):
        child, parent = decision.subject, decision.object
        if decision.action == "move":
            links = {pair: parties for pair, parties in links.items() if pair[0] != child.iri}
        elif decision.action == "reject" and not decision.predicate:
            links = {pair: parties for pair, parties in links.items() if child.iri not in pair}
        is_link = decision.action == "move" or (decision.predicate and decision.predicate.iri in PARENT_LINKS.values())
        if is_link and isinstance(parent, Party):
            links[child.iri, parent.iri] = child, parent
            if decision.action == "reject":
                del links[child.iri, parent.iri]
    return list(links.values())


def _iris(party: Party) -> tuple[str, ...]:
    return (party.iri, *party.aliases)


def _key(subject: str, predicate: str, target: str | ox.Literal) -> Key:
    value = target if isinstance(target, str) else canonical(target).value
    return subject, _IS_A if predicate in PARENT_LINKS.values() else predicate, value


class _Revision:
    def __init__(self, ontology: Ontology) -> None:
        self._entities = {entity.iri: entity for entity in ontology.entities}
        self._properties = {relation.iri: relation for relation in ontology.properties}
        self._aliases = {alias: entity.iri for entity in ontology.entities for alias in entity.aliases}
        self._paraphrases = {name: p.iri for p in ontology.properties for name in p.variants if not p.existing}
        self._statements: dict[Key, Statement] = {}
        self._removed: dict[Key, Statement] = {}  # so that accepting after rejecting brings the evidence back
        self._touching: defaultdict[str, set[Key]] = defaultdict(set)
        self._gone: dict[str, str] = {}  # merged IRIs that properties may still name
        for statement in ontology.statements:
            self._add(statement)

    def ontology(self) -> Ontology:
        def still(iri: str, kinds: Iterable[str]) -> str:
            iri = self._gone.get(iri, iri)
            named = self._entities.get(iri) or self._properties.get(iri)
            return iri if named is None or named.kind in kinds else ""

        properties = [
            replace(
                p,
                domain=still(p.domain, ["class"]),
                range=still(p.range, ["class"]),
                inverse=still(p.inverse, ["object"]),
            )
            for p in self._properties.values()
        ]
        statements = list(self._statements.values())
        return Ontology(entities=list(self._entities.values()), properties=properties, statements=statements)

    def knows(self, party: Party) -> bool:
        return self._find(party) in self._entities

    def merge(self, source: Party, target: Party) -> None:
        if target.existing and source.label.casefold() != target.label.casefold():
            # An export only refers to what the user's ontology declares, so the new name must be a statement.
            self._accept(self._ensure(target), SKOS + "altLabel", ox.Literal(source.label, language="en"), False)
        old = self._entities.get(self._find(source))
        if old is None:
            self._aliases.update(dict.fromkeys(_iris(source), self._find(target)))
        if old is None or old.iri == self._find(target):
            return
        kept = self._entities[self._ensure(target)]
        self._entities[kept.iri] = replace(
            kept,
            variants=tuple(sorted({*kept.variants, old.label, *old.variants} - {kept.label})),
            aliases=tuple(sorted({*kept.aliases, old.iri, *old.aliases})),
            definition=kept.definition or old.definition,
            frequency=kept.frequency + old.frequency,
        )
        self._aliases.update(dict.fromkeys((old.iri, *old.aliases), kept.iri))
        moved = self._drop_entity(old.iri)
        self._gone[old.iri] = kept.iri
        for statement in moved if old.kind == kept.kind else ():
            subject, value = (kept.iri if part == old.iri else part for part in (statement.subject, statement.object))
            key = _key(cast(str, subject), statement.predicate, value)
            closes_cycle = key[1] == _IS_A and self._path_up(key[2], key[0]) is not None
            redefines = self._redefines(key[0], statement.predicate, statement.restriction)
            if key not in self._statements and subject != value and not closes_cycle and not redefines:
                self._add(replace(statement, subject=cast(str, subject), object=value))

    def reject(self, decision: Decision) -> None:
        subject = self._find(decision.subject)
        if decision.predicate is None or decision.object is None:
            self._drop_entity(subject)
            return
        predicate = self._find_property(decision.predicate)
        target = self._find(decision.object) if isinstance(decision.object, Party) else decision.object
        self._remove(_key(subject, predicate, target))
        if isinstance(target, str) and (relation := self._properties.get(predicate)) and relation.inverse:
            self._remove(_key(target, relation.inverse, subject))

    def affirm(self, decision: Decision) -> None:
        target = decision.object
        if decision.action == "rename":
            if entity := self._entities.get(self._find(decision.subject)):
                label = cast(ox.Literal, target).value
                variants = tuple(sorted({entity.label, *entity.variants} - {label}))
                self._entities[entity.iri] = replace(entity, label=label, variants=variants)
            return
        predicate = decision.predicate.iri if decision.predicate else SUBCLASS
        merged = self._find(decision.subject) != decision.subject.iri and not decision.subject.existing
        if merged and self._redefines(self._find(decision.subject), predicate, decision.restriction):
            return
        subject = self._ensure(decision.subject)
        if target is None:
            self._entities[subject] = replace(self._entities[subject], accepted=True)
            return
        value = self._ensure(target) if isinstance(target, Party) else target
        if decision.action == "move":
            for key in self._parent_links(subject):
                self._remove(key)
        if decision.predicate is None or decision.predicate.iri in PARENT_LINKS.values():
            self._link(subject, cast(str, value))
        else:
            self._accept(subject, self._ensure_property(decision.predicate), value, decision.restriction)

    def _redefines(self, subject: str, predicate: str, restriction: bool) -> bool:
        """What the user's ontology declares keeps its place, whatever term is merged into it."""
        placing = restriction or predicate in (*PARENT_LINKS.values(), SKOS + "inScheme")
        return placing and subject in self._entities and self._entities[subject].existing

    def _link(self, child: str, parent: str) -> None:
        while path := self._path_up(parent, child):
            self._remove(min(path, key=lambda key: (self._statements[key].confidence, key)))
        if child != parent:
            self._accept(child, PARENT_LINKS[self._entities[child].kind], parent, restriction=False)
            self._entities[child] = replace(self._entities[child], group="")

    def _accept(self, subject: str, predicate: str, value: str | ox.Literal, restriction: bool) -> None:
        key = _key(subject, predicate, value)
        learned = self._statements.get(key) or self._removed.get(key)
        methods = [method for method in (learned.methods if learned else ()) if method != REVIEWED]
        accepted = Statement(
            subject=subject,
            predicate=predicate,
            object=value,
            confidence=1.0,
            methods=(*methods, REVIEWED),
            evidence=learned.evidence if learned else (),
            restriction=restriction,
        )
        self._add(accepted)

    def _find(self, party: Party) -> str:
        for iri in _iris(party):
            if iri in self._entities:
                return iri
            if iri in self._aliases:
                return self._aliases[iri]
        return party.iri

    def _find_property(self, party: Party) -> str:
        if party.iri in self._properties or party.existing or not party.kind:
            return party.iri
        return self._paraphrases.get(party.label, party.iri)

    def _ensure(self, party: Party) -> str:
        """Declares the entity as the kind of thing that it was when the user decided."""
        iri, kind = self._find(party), cast(Any, party.kind)
        if (entity := self._entities.get(iri)) is None:
            self._gone.pop(iri, None)
            self._entities[iri] = Entity(iri=iri, kind=kind, label=party.label, existing=party.existing)
        elif entity.kind != kind:
            parents = [self._statements[key] for key in self._parent_links(iri)]
            for key in sorted(self._touching[iri]):
                self._remove(key)
            self._entities[iri] = replace(entity, kind=kind)
            for statement in parents:
                self._add(replace(statement, predicate=PARENT_LINKS[kind]))
        return iri

    def _ensure_property(self, party: Party) -> str:
        iri = self._find_property(party)
        if party.kind and (iri not in self._properties or self._properties[iri].kind != party.kind):
            iri = party.iri
            if iri not in self._properties or self._properties[iri].kind != party.kind:
                for key in sorted(self._touching[iri]):
                    self._remove(key)
                kind = cast(Any, party.kind)
                self._properties[iri] = Property(iri=iri, kind=kind, label=party.label, existing=party.existing)
        return iri

    def _drop_entity(self, iri: str) -> list[Statement]:
        self._entities.pop(iri, None)
        self._gone[iri] = ""
        statements = [self._statements[key] for key in sorted(self._touching[iri])]
        for key in sorted(self._touching[iri]):
            self._remove(key)
        return statements

    def _parent_links(self, iri: str) -> list[Key]:
        return sorted(key for key in self._touching[iri] if key[:2] == (iri, _IS_A))

    def _path_up(self, start: str, goal: str) -> list[Key] | None:
        paths: dict[str, list[Key]] = {start: []}
        frontier = [start]
        while frontier and goal not in paths:
            current = frontier.pop()
            for key in self._parent_links(current):
                if key[2] not in paths:
                    paths[key[2]] = [*paths[current], key]
                    frontier.append(key[2])
        return paths.get(goal)

    def _add(self, statement: Statement) -> None:
        key = _key(statement.subject, statement.predicate, statement.object)
        self._statements[key] = statement
        for part in key:
            self._touching[part].add(key)

    def _remove(self, key: Key) -> None:
        if key in self._statements:
            self._removed[key] = self._statements.pop(key)
            for part in key:
                self._touching[part].discard(key)
