"""Review decisions and their triples. The review graph only ever grows: a later decision overrides an earlier one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Literal, NamedTuple, cast

import pyoxigraph as ox

from kgplugin.errors import KgError
from kgplugin.results.ontology import Entity, Property
from kgplugin.results.reading import Node, by_subject
from kgplugin.store.names import BASE, KG, TYPE, digest
from kgplugin.store.ntriples import attribute, canonical, link

type Action = Literal["accept", "reject", "rename", "merge", "move", "undo"]

_last_time = datetime.min.replace(tzinfo=UTC)


def _next_time() -> str:
    """Strictly rising within a process, even on a coarse clock, since the time is what orders decisions."""
    global _last_time
    _last_time = max(datetime.now(UTC), _last_time + timedelta(microseconds=1))
    return _last_time.isoformat(timespec="microseconds")


class Party(NamedTuple):
    """An entity or property as it was when decided on: enough to find it in a later run, or to put it back."""

    iri: str
    kind: str  # empty for a predicate of RDF, OWL or SKOS
    label: str
    aliases: tuple[str, ...] = ()
    existing: bool = False

    @classmethod
    def of(cls, named: Entity | Property) -> Party:
        aliases = tuple(sorted(named.aliases)) if isinstance(named, Entity) else ()
        return cls(named.iri, named.kind, named.label, aliases, named.existing)


@dataclass(frozen=True, kw_only=True)
class Decision:
    """About a statement where it has a predicate, and else about the subject."""

    action: Action
    subject: Party
    predicate: Party | None = None
    object: Party | ox.Literal | None = None  # or the new label, merge target, new parent or undone decision's id
    restriction: bool = False
    base: str = ""  # the ontology that was being extended
    time: str = field(default_factory=_next_time)

    @property
    def id(self) -> str:
        return "d-" + digest(self.time, self.action, self.subject.iri)[:10]

    @property
    def words(self) -> list[str]:
        """Its subject, predicate and object by name, each empty where it has none."""
        parts = (self.subject, self.predicate, self.object)
        return ["" if part is None else part.label if isinstance(part, Party) else part.value for part in parts]


def decision_lines(decisions: Iterable[Decision]) -> Iterator[str]:
    for decision in decisions:
        node = f"{BASE}decision:{digest(decision.time, decision.action, decision.subject.iri)}"
        yield link(node, TYPE, KG + "Decision")
        yield attribute(node, KG + "time", decision.time)
        for role, party in {
            "Subject": decision.subject,
            "Predicate": decision.predicate,
            "Object": decision.object,
        }.items():
            if isinstance(party, Party):
                yield link(node, f"{KG}decided{role}", party_node := f"{BASE}party:{digest(repr(tuple(party)))}")
                yield from _party_lines(party_node, party)
            elif party is not None:
                yield attribute(node, f"{KG}decided{role}", party)
        if decision.restriction:
            yield attribute(node, KG + "restriction", True)
        if decision.base:
            yield attribute(node, KG + "base", decision.base)
        yield attribute(node, KG + "action", decision.action)  # last: without it a decision does not count


def _party_lines(node: str, party: Party) -> Iterator[str]:
    yield link(node, KG + "standsFor", party.iri)
    yield attribute(node, KG + "name", party.label)
    yield from (link(node, KG + "alsoStandsFor", alias) for alias in party.aliases)
    if party.kind:
        yield attribute(node, KG + "declaredAs", party.kind)
    if party.existing:
        yield attribute(node, KG + "existing", True)


def read_decisions(triples: Iterable[ox.Triple | ox.Quad]) -> list[Decision]:
    """Oldest first."""
    nodes = by_subject(triples)

    def party(iri: str) -> Party:
        node = nodes[iri]
        names = node.text(KG + "standsFor"), node.text(KG + "declaredAs"), node.text(KG + "name")
        return Party(*names, node.texts(KG + "alsoStandsFor"), KG + "existing" in node)

    def decision(node: Node) -> Decision:
        predicate, target = node.text(KG + "decidedPredicate"), node.get(KG + "decidedObject", [None])[0]
        return Decision(
            action=cast(Action, node.text(KG + "action")),
            subject=party(node.text(KG + "decidedSubject")),
            predicate=party(predicate) if predicate else None,
            object=party(target.value) if isinstance(target, ox.NamedNode) else target and canonical(target),
            restriction=KG + "restriction" in node,
            base=node.text(KG + "base"),
            time=node.text(KG + "time"),
        )

    return sorted((decision(node) for node in nodes.values() if KG + "action" in node), key=lambda d: (d.time, d.id))


def in_force(decisions: Iterable[Decision]) -> list[Decision]:
    """Without those that were undone, and without the undoing."""
    decisions = list(decisions)
    undone = {d.object.value for d in decisions if d.action == "undo" and isinstance(d.object, ox.Literal)}
    return [decision for decision in decisions if decision.action != "undo" and decision.id not in undone]


def undoing(decisions: Iterable[Decision], identifier: str) -> Decision:
    """The decision that takes back the one with this id."""
    for decision in in_force(decisions):
        if decision.id == identifier:
            return Decision(action="undo", subject=decision.subject, object=ox.Literal(identifier))
    raise KgError(f'No decision "{identifier}" is in force. `kgplugin review --decisions` lists them.')
