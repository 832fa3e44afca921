"""Turns places, facts and other names into the entities and statements of an ontology."""

from collections.abc import Iterable
from dataclasses import replace

import pyoxigraph as ox

from kgplugin.corpus.model import Corpus
from kgplugin.language.model import SAME_AS
from kgplugin.language.wording import fold
from kgplugin.learning.extension.anchors import Anchors, wordings
from kgplugin.learning.extension.facts import Fact
from kgplugin.learning.extension.placement import Place
from kgplugin.learning.lexicon import Lexicon
from kgplugin.learning.taxonomy.definitions import defining_sentences
from kgplugin.results.ontology import Entity, EntityKind, Ontology, Property, Statement
from kgplugin.results.revision import PARENT_LINKS
from kgplugin.sources import Schema, Thing
from kgplugin.store.names import SKOS, term_iri

_SYNONYM_CONFIDENCE = 0.85


def with_all_classes(additions: Ontology, schema: Schema) -> Ontology:
    """So that a review can move a term to any class of the ontology, and not only to those that the run used."""
    entities = {t.iri: Entity(iri=t.iri, kind=t.kind, label=t.label, existing=True) for t in schema.kinds}
    entities |= {entity.iri: entity for entity in additions.entities}
    return replace(additions, entities=[entities[iri] for iri in sorted(entities)])


class Additions:
    def __init__(self, corpus: Corpus, lexicon: Lexicon, schema: Schema, anchors: Anchors) -> None:
        self._corpus, self._lexicon, self._schema, self._anchors = corpus, lexicon, schema, anchors
        self._definitions = defining_sentences(corpus, lexicon)
        self._entities: dict[str, Entity] = {}
        self._schemes: dict[str, tuple[str, ...]] = {}
        self._properties: dict[str, Property] = {}
        self._statements: dict[tuple[str, str, str], Statement] = {}

    def ontology(self) -> Ontology:
        return Ontology(
            entities=[self._entities[iri] for iri in sorted(self._entities)],
            properties=[self._properties[iri] for iri in sorted(self._properties)],
            statements=[self._statements[key] for key in sorted(self._statements)],
        )

    def add_places(self, term: str, places: Iterable[Place], *, is_individual: bool) -> None:
        """New parents must have been added before. Whatever goes below a SKOS concept is a concept in its schemes."""
        for parent, confidence, methods, evidence in places:
            above = self._entities.get(parent) or self._existing(self._schema.things[parent])
            own = self._entity(term, "individual" if is_individual and above.kind == "class" else above.kind)
            if (own.kind == "concept") != (above.kind == "concept"):
                continue
            targets = [(PARENT_LINKS[own.kind], parent)]
            if own.kind == "concept":
                self._schemes[own.iri] = self._schemes[parent]
                targets += [(SKOS + "inScheme", scheme) for scheme in self._schemes[parent]]
            for predicate, target in targets:
                self._state(own.iri, predicate, target, confidence, methods, evidence)

    def add_fact(self, fact: Fact) -> None:
        kind: EntityKind = "class" if fact.restriction else "individual"
        ends = [self._entity(end, kind) for end in (fact.subject, fact.object) if isinstance(end, str)]
        if all(end.kind == kind for end in ends):
            relation = self._schema.relations[fact.relation]
            self._properties[relation.iri] = Property(
                iri=relation.iri, kind=relation.kind, label=relation.label, existing=True
            )
            value = ends[1].iri if isinstance(fact.object, str) else fact.object
            self._state(
                ends[0].iri, relation.iri, value, fact.confidence, ("relation",), fact.evidence, fact.restriction
            )

    def add_synonyms(self) -> None:
        """The other names that the text gives to things of the ontology, unless they name something else there."""
        for index, sentence in enumerate(self._corpus.sentences):
            for triplet in sentence.triplets:
                if triplet.relation != SAME_AS or triplet.mood != "asserted" or not isinstance(triplet.object, str):
                    continue
                names = triplet.subject, triplet.object
                term, other = map(self._lexicon.canonical, names)
                if term == other and (thing := self._anchors.of(term)):
                    known = set(map(fold, wordings(thing)))
                    for name in names:
                        if fold(name) not in known and not self._anchors.named(name):
                            iri, label = self._entity(term, thing.kind).iri, ox.Literal(name, language="en")
                            self._state(iri, SKOS + "altLabel", label, _SYNONYM_CONFIDENCE, (triplet.rule,), (index,))

    def _entity(self, term: str, kind: EntityKind) -> Entity:
        variants = self._lexicon.variants(term)
        if thing := self._anchors.of(term):
            return self._existing(thing, (term, *variants))
        if term_iri(term) not in self._entities:
            self._entities[term_iri(term)] = Entity(
                iri=term_iri(term),
                kind=kind,
                label=term,
                variants=variants,
                aliases=tuple(map(term_iri, variants)),
                definition=self._corpus.sentences[self._definitions[term]].text if term in self._definitions else "",
                frequency=self._lexicon.frequency(term),
            )
        return self._entities[term_iri(term)]

    def _existing(self, thing: Thing, terms: Iterable[str] = ()) -> Entity:
        aliases = {*map(term_iri, terms), *(self._entities[thing.iri].aliases if thing.iri in self._entities else ())}
        self._schemes[thing.iri] = thing.schemes
        self._entities[thing.iri] = Entity(
            iri=thing.iri,
            kind=thing.kind,
            label=thing.label,
            aliases=tuple(sorted(aliases - {thing.iri})),
            existing=True,
        )
        return self._entities[thing.iri]

    def _state(
        self,
        subject: str,
        predicate: str,
        value: str | ox.Literal,
        confidence: float,
        methods: tuple[str, ...],
        evidence: tuple[int, ...],
        restriction: bool = False,
    ) -> None:
        statement = Statement(
            subject=subject,
            predicate=predicate,
            object=value,
            confidence=confidence,
            methods=methods,
            evidence=evidence,
            restriction=restriction,
        )
        self._statements.setdefault((subject, predicate, value if isinstance(value, str) else value.value), statement)
