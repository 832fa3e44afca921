"""Turns the differences between an exported ontology and its edited copy into review decisions."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import pyoxigraph as ox

from kgplugin.errors import KgError
from kgplugin.export.views import FINGERPRINT, Selection, content_digest
from kgplugin.results.decisions import Decision, Party
from kgplugin.results.ontology import DECLARATIONS, Entity, Ontology
from kgplugin.results.proposals import Proposals
from kgplugin.results.reading import Node, by_subject
from kgplugin.results.revision import PARENT_LINKS
from kgplugin.store.names import GROUP, LABEL, OWL, SKOS, SUBCLASS, TYPE
from kgplugin.store.ntriples import canonical

type Key = tuple[str, str, str | ox.Literal, bool]  # subject, predicate, object, whether a restriction


@dataclass(frozen=True)
class _Baseline:
    proposals: Proposals
    selection: Selection
    ontology: Ontology


def decisions_from_edits(name: str, triples: Iterable[ox.Triple], runs: Iterable[Proposals]) -> list[Decision]:
    """`runs` are searched for the one that the file was exported from."""
    nodes = {iri: node for iri, node in by_subject(triples).items() if not iri.startswith(GROUP)}
    return list(_Edits(nodes, _baseline(name, nodes, runs)).decisions())


def _baseline(name: str, nodes: dict[str, Node], runs: Iterable[Proposals]) -> _Baseline:
    try:
        state = json.loads(next(node.text(FINGERPRINT) for node in nodes.values() if FINGERPRINT in node))
        content, count = state.pop("content"), int(state.pop("decisions"))
        without = set(state.pop("without", ()))
        selection = Selection(**state)
    except (StopIteration, ValueError, KeyError, TypeError, AttributeError) as error:
        raise KgError(f"{name}: its fingerprint annotation is missing or changed. Edit a fresh export.") from error
    for run in runs:
        then = Proposals(run.result, run.decisions[:count], run.base)
        if content_digest(ontology := selection.of(then, without)) == content:
            return _Baseline(then, selection, ontology)
    raise KgError(f"{name} was not exported from any run of this corpus. Check --store and --corpus.")


class _Edits:
    def __init__(self, nodes: dict[str, Node], baseline: _Baseline) -> None:
        self._nodes, self._ontology, self._proposals = nodes, baseline.ontology, baseline.proposals
        named = self._ontology.named()
        self._ours = {baseline.selection.exported(thing.iri): thing.iri for thing in named}  # by IRI in the file
        self._own = {entity.iri: entity for entity in self._ontology.entities if not entity.existing}
        strangers = {self._label(iri): iri for iri in nodes if iri not in self._ours and self._kind(iri)}
        self._in_file = {ours: theirs for theirs, ours in self._ours.items() if self._kind(theirs)}
        for entity in self._own.values():
            # Protégé's "Rename entity" changes the IRI and keeps the label.
            if entity.iri not in self._in_file and (theirs := strangers.get(entity.label)):
                self._ours[theirs], self._in_file[entity.iri] = entity.iri, theirs

    def decisions(self) -> Iterator[Decision]:
        merged = {}
        for decision in self._term_decisions():
            if decision.action == "merge" and isinstance(decision.object, Party):
                merged[decision.subject.iri] = decision.object.iri
            yield decision
        gone = self._own.keys() - self._in_file.keys()
        now = set(self._statements())
        before: set[Key] = set()
        for statement in self._ontology.statements:
            subject, predicate, target = statement.subject, statement.predicate, statement.object
            target = merged.get(target, target) if isinstance(target, str) else target
            before.add(key := (merged.get(subject, subject), predicate, target, statement.restriction))
            if key not in now and not gone.intersection((statement.subject, statement.object)):
                yield self._proposals.judge_statement("reject", statement)
        for subject, predicate, target, restriction in sorted(now - before, key=str):
            # In a merged file, what is said of the user's own classes is the user's ontology, not an edit.
            if (subject in self._own or not self._proposals.base) and predicate != SKOS + "altLabel":
                yield Decision(
                    action="accept",
                    subject=self._party(subject),
                    predicate=self._proposals.party(predicate),
                    object=self._party(target) if isinstance(target, str) else target,
                    restriction=restriction,
                    base=self._proposals.base,
                )

    def _term_decisions(self) -> Iterator[Decision]:
        names = {
            name: ours
            for ours, theirs in self._in_file.items()
            if ours in self._own
            for name in self._names(theirs) - {self._own[ours].label, *self._own[ours].variants}
        }
        for entity in self._own.values():
            if entity.iri not in self._in_file:
                # Protégé's "Merge into" leaves the old label on the term that stays.
                heir = self._own.get(names.get(entity.label, ""))
                yield self._about(entity, heir) if heir else self._proposals.judge("reject", entity.iri)
                continue
            node = self._nodes[self._in_file[entity.iri]]
            labels = node.texts(LABEL) + node.texts(SKOS + "prefLabel")
            if labels and entity.label not in labels:
                subject, label = Party.of(entity), ox.Literal(labels[0])
                yield Decision(action="rename", subject=subject, object=label, base=self._proposals.base)
            for twin in node.texts(OWL + "equivalentClass") + node.texts(OWL + "sameAs"):
                if (heir := self._proposals.entities.get(self._ours.get(twin, ""))) and heir.kind == entity.kind:
                    yield self._about(entity, heir)

    def _about(self, entity: Entity, heir: Entity) -> Decision:
        return Decision(action="merge", subject=Party.of(entity), object=Party.of(heir), base=self._proposals.base)

    def _statements(self) -> Iterator[Key]:
        predicates = {*PARENT_LINKS.values(), *(s.predicate for s in self._ontology.statements)}
        for theirs, node in self._nodes.items():
            subject = self._ours.get(theirs, theirs)
            if not self._kind(theirs) and subject not in self._proposals.entities:
                continue
            for name, values in node.items():
                if (predicate := self._ours.get(name, name)) not in predicates:
                    continue
                for value in values:
                    if isinstance(value, ox.BlankNode):
                        yield from self._restriction(subject, value) if predicate == SUBCLASS else ()
                    elif not (isinstance(value, ox.NamedNode) and value.value.startswith((OWL, SKOS, GROUP))):
                        yield subject, predicate, self._value(value), False

    def _restriction(self, subject: str, blank: ox.BlankNode) -> Iterator[Key]:
        node = self._nodes.get(blank.value, Node())
        predicate = self._ours.get(node.text(OWL + "onProperty"))
        for filler in node.get(OWL + "someValuesFrom", []) + node.get(OWL + "hasValue", []):
            if predicate and not isinstance(filler, ox.BlankNode):
                yield subject, predicate, self._value(filler), True

    def _value(self, value: ox.NamedNode | ox.Literal) -> str | ox.Literal:
        return canonical(value) if isinstance(value, ox.Literal) else self._ours.get(value.value, value.value)

    def _party(self, iri: str) -> Party:
        theirs = self._in_file.get(iri, iri)
        if entity := self._proposals.entities.get(iri):
            return Party.of(entity)._replace(kind=self._kind(theirs) or entity.kind)
        imported = not self._kind(theirs)
        return Party(iri, self._kind(theirs) or "class", self._label(theirs), existing=imported)

    def _kind(self, theirs: str) -> str:
        """Empty for what the file does not declare, and for class expressions, whose ids hold no colon."""
        types = self._nodes.get(theirs, Node()).texts(TYPE) if ":" in theirs else ()
        return next((kind for kind in PARENT_LINKS if DECLARATIONS[kind] in types), "")

    def _label(self, theirs: str) -> str:
        node = self._nodes.get(theirs, Node())
        local = theirs.replace("#", "/").replace(":", "/").rpartition("/")[2]
        return node.text(LABEL) or node.text(SKOS + "prefLabel") or local.replace("_", " ")

    def _names(self, theirs: str) -> set[str]:
        return {name for p in (LABEL, SKOS + "prefLabel", SKOS + "altLabel") for name in self._nodes[theirs].texts(p)}
