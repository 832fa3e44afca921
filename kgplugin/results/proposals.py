"""A run as a reviewer sees it: its statements by id, its terms by name, and the decisions that can be made on them."""

from collections import defaultdict
from collections.abc import Sequence
from difflib import get_close_matches
from functools import cached_property
from typing import NamedTuple

import pyoxigraph as ox

from kgplugin.documents.text import clean
from kgplugin.errors import KgError
from kgplugin.results.decisions import Action, Decision, Party
from kgplugin.results.namesakes import distinct_names
from kgplugin.results.ontology import Entity, Statement
from kgplugin.results.reading import Evidence, Result
from kgplugin.results.revision import PARENT_LINKS, REVIEWED, apply_decisions
from kgplugin.store.names import SKOS, SUBCLASS, TYPE, expanded

_BUILT_IN = {
    SUBCLASS: "subclass of",
    TYPE: "instance of",
    SKOS + "broader": "narrower than",
    SKOS + "altLabel": "also called",
}


class Proposal(NamedTuple):
    id: str
    subject: str
    relation: str
    object: str
    confidence: float
    method: str
    accepted: bool
    evidence: tuple[Evidence, ...]


def statement_id(statement: Statement) -> str:
    """The letter keeps a spreadsheet from taking it for a number."""
    return "s-" + statement.iri.rpartition(":")[2][:10]


def unknown_term(text: str, names: Sequence[str]) -> KgError:
    nearest = get_close_matches(text, sorted(names), n=5, cutoff=0.6)
    hint = f"The nearest are: {', '.join(nearest)}." if nearest else "`kgplugin query search WORD` finds terms."
    return KgError(f'There is no term "{text}". {hint}')


class Proposals:
    """The methods that make a decision check it and return it; storing it is the caller's job."""

    def __init__(self, result: Result, decisions: Sequence[Decision], base: str = "") -> None:
        self.result, self.decisions, self.base = result, decisions, base
        self.ontology = apply_decisions(result.ontology, decisions, base=base)
        self.entities = {entity.iri: entity for entity in self.ontology.entities}
        self.properties = {relation.iri: relation for relation in self.ontology.properties}

    @cached_property
    def statements(self) -> dict[str, Statement]:
        """By id, those that were rejected since the run included, so that a reviewer can think again."""
        both = (*self.result.ontology.statements, *self.ontology.statements)
        return {statement_id(statement): statement for statement in both}

    def describe(self, statement: Statement) -> Proposal:
        target = statement.object
        return Proposal(
            statement_id(statement),
            self.name(statement.subject),
            self.party(statement.predicate).label + " some" * statement.restriction,
            self.name(target) if isinstance(target, str) else target.value,
            round(statement.confidence, 3),
            ", ".join(statement.methods),
            REVIEWED in statement.methods,
            tuple(self.result.evidence[index] for index in statement.evidence),
        )

    def open_statements(self) -> list[Statement]:
        """Not yet decided on: is-a links first, then by the subject's frequency, so that what matters most leads."""

        def order(statement: Statement) -> tuple[object, ...]:
            subject = self.entities.get(statement.subject)
            is_link = statement.predicate in PARENT_LINKS.values()
            return not is_link, -(subject.frequency if subject else 0), statement.subject, statement.iri

        return sorted((s for s in self.ontology.statements if REVIEWED not in s.methods), key=order)

    def party(self, iri: str) -> Party:
        named = self.entities.get(iri) or self.properties.get(iri) or self._as_learned.get(iri)
        return Party.of(named) if named else Party(iri, "", _BUILT_IN.get(iri, iri))

    def name(self, iri: str) -> str:
        """Its label, with the end of its IRI where another term has the same."""
        return self.namesakes.get(iri) or self.party(iri).label

    @cached_property
    def namesakes(self) -> dict[str, str]:
        return distinct_names({iri: entity.label for iri, entity in self.entities.items()})

    def find(self, text: str) -> Entity:
        """By IRI, label, other name or what `name` gives, in any letter case where that leaves no doubt."""
        text = " ".join(text.split())
        if entity := self.entities.get(expanded(text)):
            return entity
        found = self._named.get(text.casefold(), [])
        for tier in ([e for e in found if e.label == text], [e for e in found if text in e.variants], found):
            if len(tier) == 1:
                return tier[0]
            if tier:
                choices = sorted(f'"{self.name(e.iri) if self.name(e.iri) != text else e.iri}"' for e in tier)
                raise KgError(f'"{text}" names several terms. Give one of: {", ".join(choices)}.')
        raise unknown_term(text, [self.name(iri) for iri in self.entities])

    def judge(self, action: Action, target: str) -> Decision:
        """Accept or reject a statement, given by its id, or a term."""
        if statement := self.statements.get(target.strip().lower()):
            return self.judge_statement(action, statement)
        if is_statement_id(target):
            raise KgError(f'There is no statement "{target}". `kgplugin review` lists them.')
        entity = self.find(target)
        return Decision(action=action, subject=self._own(entity, action), base=self.base)

    def judge_statement(self, action: Action, statement: Statement) -> Decision:
        target = statement.object
        return Decision(
            action=action,
            subject=self.party(statement.subject),
            predicate=self.party(statement.predicate),
            object=self.party(target) if isinstance(target, str) else target,
            restriction=statement.restriction,
            base=self.base,
        )

    def rename(self, term: str, label: str) -> Decision:
        if not (label := clean(label)):
            raise KgError(f'The new name of "{term}" is empty.')
        entity = self.find(term)
        if any(other.label == label and other is not entity for other in self._named.get(label.casefold(), ())):
            raise KgError(f'Another term is already called "{label}". Merge the two, or choose another name.')
        return Decision(action="rename", subject=self._own(entity, "rename"), object=ox.Literal(label), base=self.base)

    def merge(self, term: str, into: str) -> Decision:
        source, target = self.find(term), self.find(into)
        if source is target:
            raise KgError(f'"{term}" and "{into}" are one term already.')
        if source.kind != target.kind:
            raise KgError(f'"{source.label}" ({source.kind}) cannot be merged into "{target.label}" ({target.kind}).')
        return Decision(action="merge", subject=self._own(source, "merge"), object=Party.of(target), base=self.base)

    def move(self, term: str, parent: str) -> Decision:
        child, target = self.find(term), self.find(parent)
        if target.kind == "individual":
            raise KgError(f'"{target.label}" is an individual, so nothing can be placed under it.')
        if child.iri in self._lineage(target.iri):
            raise KgError(f'"{child.label}" cannot go under "{target.label}", which is itself or lies below it.')
        return Decision(action="move", subject=self._own(child, "move"), object=Party.of(target), base=self.base)

    def _own(self, entity: Entity, action: str) -> Party:
        if entity.existing:
            raise KgError(f'"{entity.label}" belongs to your ontology, so a review cannot {action} it.')
        return Party.of(entity)

    def _lineage(self, iri: str) -> set[str]:
        parents = defaultdict(list)
        for statement in self.ontology.statements:
            if statement.predicate in PARENT_LINKS.values():
                parents[statement.subject].append(str(statement.object))
        found, frontier = set(), {iri}
        while frontier:
            found |= frontier
            frontier = {parent for child in frontier for parent in parents[child]} - found
        return found

    @cached_property
    def _as_learned(self) -> dict[str, Entity]:
        return {entity.iri: entity for entity in self.result.ontology.entities}

    @cached_property
    def _named(self) -> dict[str, list[Entity]]:
        named = defaultdict(list)
        for entity in self.entities.values():
            for name in {name.casefold() for name in (entity.label, self.name(entity.iri), *entity.variants)}:
                named[name].append(entity)
        return dict(named)


def is_statement_id(text: str) -> bool:
    text = text.strip().lower()
    return len(text) == 12 and text.startswith("s-") and all(c in "0123456789abcdef" for c in text[2:])
