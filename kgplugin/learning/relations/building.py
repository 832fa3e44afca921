"""Decides how each fact is said in OWL, and declares the properties that this takes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from pyoxigraph import Literal

from kgplugin.corpus.model import Corpus
from kgplugin.language.english import word_set
from kgplugin.language.model import DEFINING, SOME
from kgplugin.language.triplets.mentions import is_everyday
from kgplugin.language.triplets.verbs import third_person
from kgplugin.learning.context import Context
from kgplugin.learning.lexicon import Lexicon
from kgplugin.learning.relations.facts import Fact, Support, gather_facts
from kgplugin.learning.relations.paraphrases import Relation
from kgplugin.results.ontology import EVIDENCE_LIMIT, Entity, Property, PropertyKind, Statement
from kgplugin.store.names import PROPERTY, XSD, local_name

_MAX_RELATIONS = 100  # as many as a person can look through
_FEW_RELATIONS = 30  # up to here there is room for those that one fact uses
_LEAST_FOR_DOMAIN = 4  # different subjects, all of one class
_CONSTITUTIVE = frozenset({"has", "has part", "contains", "made of"})
_OF_SOME = {"has": "can have", "contains": "can contain", "lacks": "can lack"}  # "Some insects have gills"
# These claim no more than that it happens, so that "some" changes nothing.
_OCCASIONAL = ("used ", "found in")
_HOLDING = frozenset({"has", "has part", "contains", "includes"})
_AUTHORED = frozenset({"developed by", "invented by", "discovered by"})
_FIRSTS = ("invented", "discovered")  # these happen to a kind as a whole
_STATES = word_set(
    "located based found connected related married included contained divided governed owned operated served surrounded"
)


class _Use(NamedTuple):
    """A fact as it will be stated."""

    fact: Fact
    support: Support
    kind: PropertyKind
    backwards: bool = False
    restriction: bool = False


def build_relations(
    corpus: Corpus,
    lexicon: Lexicon,
    context: Context,
    entities: Mapping[str, Entity],
    parents: Mapping[str, Sequence[str]],
) -> tuple[list[Property], list[Statement]]:
    """`entities` and `parents` are keyed by canonical term. No statement mentions any other entity."""
    context.progress("Finding relations", 0, 0)
    facts, denied = gather_facts(corpus, lexicon, {term: entity.kind for term, entity in entities.items()})
    builder = _Builder(entities, parents, [*denied, *filter(_is_lack, facts)])
    uses: dict[Relation, list[_Use]] = defaultdict(list)
    for fact, support in facts.items():
        if use := builder.use(fact, support):
            uses[use.fact.relation].append(use)
    properties: dict[str, Property] = {}
    statements = []
    for relation in _compact(uses):
        declared = list(builder.properties(relation, uses[relation]))
        if properties.keys().isdisjoint(found.iri for found in declared):
            properties |= {found.iri: found for found in declared}
            statements += [builder.statement(use, corpus) for use in uses[relation]]
    return list(properties.values()), statements


def _compact(uses: Mapping[Relation, Sequence[_Use]]) -> list[Relation]:
    """The most used relations. In a large corpus, one of the field's own must link more than one pair."""
    established = [relation for relation in uses if _is_established(relation, uses[relation])]
    established.sort(key=lambda relation: (-len(uses[relation]), not relation.general, len(relation.label), relation))
    return sorted(
        relation
        for rank, relation in enumerate(established[:_MAX_RELATIONS])
        if relation.general or len(uses[relation]) > 1 or rank < _FEW_RELATIONS
    )


def _is_lack(fact: Fact) -> bool:
    return fact.relation.label == "lacks"


def _is_established(relation: Relation, uses: Sequence[_Use]) -> bool:
    """A field's own verb that links just one pair of classes is as often a slip of the parser."""
    return relation.general or len(uses) > 1 or uses[0].kind != "annotation" or bool(uses[0].support.generic_ends)


class _Builder:
    def __init__(
        self, entities: Mapping[str, Entity], parents: Mapping[str, Sequence[str]], exceptions: Iterable[Fact]
    ) -> None:
        self._entities, self._parents = entities, parents
        self._above = cache(self._ancestors)
        # "Birds have wings" is no restriction where "kiwis have no wings", or a reasoner would give them some.
        self._excepted = {(above, fact.object) for fact in exceptions for above in self._above(fact.subject)}

    def _ancestors(self, term: str) -> frozenset[str]:
        found, waiting = {term}, [term]
        while waiting:
            new = set(self._parents.get(waiting.pop(), ())) - found
            found |= new
            waiting += new
        return frozenset(found)

    def use(self, fact: Fact, support: Support) -> _Use | None:
        subject, relation, target = fact
        named = self._entities[subject].kind == "individual"
        if isinstance(target, Literal):
            if named:
                return _Use(fact, support, "datatype")
            of_kind = support.generic_ends or relation.label.startswith(_FIRSTS)
            return _Use(fact, support, "annotation") if of_kind else None
        if target in self._above(subject) or subject in self._above(target):  # "Mammals include whales" is an is-a link
            return None
        named_target = self._entities[target].kind == "individual"
        if support.rules == {SOME} and not relation.label.startswith(_OCCASIONAL):
            if relation.label not in _OF_SOME or named or named_target or support.backwards:
                return None
            return _Use(fact._replace(relation=Relation(_OF_SOME[relation.label], general=True)), support, "annotation")
        backwards = support.backwards and bool(relation.inverse)
        if not support.timeless:
            # "Intel acquired Altera" is still true as "Altera acquired by Intel". What happened to some members of a
            # kind says nothing of the kind.
            backwards = relation.inverse.endswith(" by")
            lasting = (
                _is_event(relation.inverse if backwards else relation.label)
                if named_target
                else relation.inverse.startswith(_FIRSTS)
            )
            if not (named and lasting):
                return None
        if named and named_target and relation.label != "has":
            return _Use(fact, support, "object", backwards or relation.inverse.endswith(" by"))
        if relation.inverse in _AUTHORED and not named:  # "A dielectric develops a field" has no developer
            return None
        placed = named_target and not named and relation.label == "located in" and not backwards
        if placed or (named and not relation.general):
            return None  # "Li proposes an ancestor" and "instruction is in Hindi" mean nothing out of context
        if relation.label in _HOLDING and (named_target or (named and is_everyday(target))):
            return None  # "Vienna has parks", "destinations include Rome"
        restriction = not named_target and not backwards and subject in support.generic_ends
        if restriction and _is_necessary(relation, support) and (subject, target) not in self._excepted:
            return _Use(fact, support, "object", restriction=True)
        return _Use(fact, support, "annotation", backwards)

    def statement(self, use: _Use, corpus: Corpus) -> Statement:
        subject, relation, target = use.fact
        if use.backwards and isinstance(target, str):
            subject, target = target, subject
        sentences = sorted(set(use.support.sentences), key=lambda index: (len(corpus.sentences[index].text), index))
        doubt = (0.2 if relation.general else 0.3) + 0.1 * (len(corpus.sentences[sentences[0]].text) > 200)
        return Statement(
            subject=self._entities[subject].iri,
            predicate=_iri(_label(relation.inverse if use.backwards else relation.label, use.kind)),
            object=target if isinstance(target, Literal) else self._entities[target].iri,
            confidence=round(1 - doubt / len(sentences), 3),
            methods=tuple(sorted(use.support.rules)),
            evidence=tuple(sentences[:EVIDENCE_LIMIT]),
            restriction=use.restriction,
        )

    def properties(self, relation: Relation, uses: Sequence[_Use]) -> Iterator[Property]:
        for backwards in sorted({use.backwards for use in uses if use.kind == "annotation"}):
            label = _label(relation.inverse if backwards else relation.label, "annotation")
            yield Property(iri=_iri(label), kind="annotation", label=label)
        formal = [use for use in uses if use.kind != "annotation"]
        if not formal:
            return
        kind = formal[0].kind
        wordings = {third_person(wording).removeprefix("is ") for use in uses for wording in use.support.wordings}
        variants = tuple(sorted(wordings - {relation.label})) if kind == "object" else ()
        domain = "" if relation.general else self._common_class(use.fact.subject for use in formal)
        targets = [use.fact.object for use in formal]
        if kind == "datatype":
            datatypes = {target.datatype.value for target in targets if isinstance(target, Literal)}
            values = datatypes.pop() if len(datatypes) == 1 else XSD + "decimal"
        else:
            values = "" if relation.general else self._common_class(map(str, targets))
        iri, inverse = _iri(relation.label), relation.inverse and _iri(relation.inverse)
        yield Property(
            iri=iri, kind=kind, label=relation.label, variants=variants, inverse=inverse, domain=domain, range=values
        )
        if inverse:
            yield Property(iri=inverse, kind=kind, label=relation.inverse)

    def _common_class(self, terms: Iterable[str]) -> str:
        """The narrowest class that all the terms are already under, so that a reasoner derives no new type."""
        distinct = set(terms)
        if len(distinct) < _LEAST_FOR_DOMAIN:
            return ""
        counts = Counter(above for term in distinct for above in self._above(term))
        shared = [term for term, count in counts.items() if count == len(distinct) and term in self._entities]
        narrowest = max(shared, key=lambda term: (len(self._above(term)), term), default=None)
        return self._entities[narrowest].iri if narrowest else ""


def _is_necessary(relation: Relation, support: Support) -> bool:
    """What a kind is made of holds of each member, as does what it is defined to do. 'Birds eat insects' does not."""
    acts = relation.inverse.endswith(" by") and relation.label != "prevents"
    return relation.label in _CONSTITUTIVE or (acts and DEFINING in support.rules)


def _is_event(label: str) -> bool:
    """What was 'founded by' someone still is. What was 'governed by' them may not be."""
    first = label.split()[0]
    return first.endswith(("ed", "en", "born", "built", "made", "held")) and first not in _STATES


def _label(label: str, kind: PropertyKind) -> str:
    """OWL keeps annotation properties apart from the others, so they need names of their own."""
    return f"{label} (informal)" if kind == "annotation" else label


def _iri(label: str) -> str:
    return PROPERTY + local_name(label.replace("(", "").replace(")", ""))
