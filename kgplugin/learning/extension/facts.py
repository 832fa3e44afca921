"""The text's claims as facts in the ontology's own properties."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import pyoxigraph as ox

from kgplugin.language.model import Value
from kgplugin.learning.context import Embed
from kgplugin.learning.extension.ends import Ends
from kgplugin.learning.extension.literals import is_year, literal_for
from kgplugin.learning.extension.matching import Matcher, phrase_of, stems
from kgplugin.learning.extension.readings import Reading
from kgplugin.sources import Relation, Schema

P = dict(least=0.62, fit=0.08, miss=0.05, like=0.9, part=0.45, kind=0.75, derived=0.0, rep=0.1, keep=0.62)
_TIME, _PLACE, _AMOUNT = stems("date year time"), stems("place location"), stems("count number total amount")


class Fact(NamedTuple):
    subject: str
    relation: str  # an IRI
    object: str | ox.Literal
    confidence: float
    evidence: tuple[int, ...]
    restriction: bool = False


def find_facts(readings: list[Reading], schema: Schema, ends: Ends, embed: Embed) -> list[Fact]:
    """Each claim goes to the one property that fits it best, if any does."""
    readings = [reading for reading in readings if ends.level(reading)]
    if not readings or not schema.relations:
        return []
    matcher = Matcher(schema, embed, (reading.relation for reading in readings))
    best: dict[tuple[int, frozenset[str | Value]], Fact] = {}
    for reading in readings:
        claim = reading.sentence, frozenset([reading.subject, reading.object])
        for fact in _candidates(reading, matcher, ends):
            if fact.confidence >= P["least"] and (claim not in best or fact.confidence > best[claim].confidence):
                best[claim] = fact
    return _merged(list(best.values()))


def _candidates(reading: Reading, matcher: Matcher, ends: Ends) -> Iterator[Fact]:
    subject, target, restriction = reading.subject, reading.object, ends.level(reading) == "class"
    for relation, score in _scores(reading, matcher, ends):
        if (relation.kind == "datatype") != isinstance(target, Value):
            continue
        value = literal_for(target, relation) if isinstance(target, Value) else target
        if value is not None:
            fits = [ends.fit(subject, relation.domains)]
            fits += [ends.fit(value, relation.ranges)] if isinstance(value, str) else []
            score += P["fit"] * fits.count(True) - P["miss"] * fits.count(False) - P["derived"] * reading.derived
            yield Fact(subject, relation.iri, value, score, (reading.sentence,), restriction)


def _scores(reading: Reading, matcher: Matcher, ends: Ends) -> Iterator[tuple[Relation, float]]:
    phrase, target = phrase_of(reading.relation), reading.object
    kinds = ends.kinds(target) if isinstance(target, str) else ()
    implied = _implied(phrase.preposition, target).union(*map(stems, kinds))
    for relation, name, said, unsaid, likeness in matcher.matches(reading.relation, reading.inverse):
        if isinstance(target, Value) and not unsaid.isdisjoint(_TIME - implied) and not said:
            continue
        named = 1 - len(unsaid - implied) / len(stems(" ".join(name.words)))
        if said == named == 1:
            yield relation, 0.8 + 0.1 * likeness
        else:
            yield relation, max(P["like"] * likeness, P["part"] * (said * named) ** 0.5 + 0.5 * likeness)
    if phrase.voice in ("oblique", "active", "of") and (
        phrase.voice != "of" or phrase.words in ((), ("part",), ("member",))
    ):
        for kind in kinds:
            yield from ((relation, P["kind"]) for relation, _ in matcher.named_for(kind))


def _implied(preposition: str, target: str | Value) -> frozenset[str]:
    """The words of a property's name that the object stands for: 'was born in 1900' tells a birth year."""
    if isinstance(target, str):
        return _PLACE if preposition in ("in", "at") else frozenset()
    if target.datatype == "dateTime" or is_year(target):
        return _TIME
    return _AMOUNT | stems(target.unit)


def _merged(facts: list[Fact]) -> list[Fact]:
    """One fact for each thing said, surer where it is said often. Of several values, the best attested stays."""
    same = defaultdict(list)
    for fact in sorted(facts, key=lambda fact: -fact.confidence):
        same[fact[:3]].append(fact)
    merged = []
    for first, *others in same.values():
        evidence = tuple(dict.fromkeys(fact.evidence[0] for fact in (first, *others)))
        confidence = min(first.confidence + P["rep"] * (1 - 1 / len(evidence)), 0.95)
        merged.append(first._replace(confidence=round(confidence, 2), evidence=evidence))
    kept = {}
    for fact in sorted(merged, key=lambda fact: (-len(fact.evidence), -fact.confidence)):
        if fact.confidence >= P["keep"]:
            kept.setdefault(fact[:3] if isinstance(fact.object, str) else fact[:2], fact)
    return list(kept.values())
