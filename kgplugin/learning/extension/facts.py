"""The text's claims as facts in the ontology's own properties."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import pyoxigraph as ox

from kgplugin.language.model import Value
from kgplugin.learning.context import Embed
from kgplugin.learning.extension.ends import Ends
from kgplugin.learning.extension.literals import is_year, literal_for
from kgplugin.learning.extension.matching import Matcher, Phrase, phrase_of, stems
from kgplugin.learning.extension.readings import Reading
from kgplugin.sources import Relation, Schema

_LEAST_CONFIDENCE, _MOST_CONFIDENCE = 0.7, 0.95
# A fact's confidence starts from how its wording matches the property's name.
_SAME_WORDS = 0.75
_SAME_WORDS_LIKENESS = 0.15  # times their cosine, so that "architect" is preferred to "architecture"
_MORE_WORDS = 0.45  # times the root of the share of the wording that the name repeats
_MORE_WORDS_LIKENESS = 0.5
_NAMED_FOR_OBJECT = 0.73  # "is in Peru" as `country`
_NAMED_FOR_OBJECT_OF_VERB = 0.67  # "fought in the Battle of Hastings" as `battle`
# Then it is moved by what is known of its ends, and by repetition.
_FITS = {True: 0.05, None: 0.0, False: -0.1}
_UNNAMED = 0.1
_MOST_DOUBT = 0.35
_FULL_COVERAGE = 0.4
_REPEATED = 0.1

_PLAIN = re.compile(r"have|belong to|come from|be (?:(?:located|situated|based) )?(?:in|from|of|part of|member of)")
_TIME, _PLACE, _AMOUNT = stems("date year time"), stems("place location"), stems("count number total amount")


class Fact(NamedTuple):
    subject: str
    relation: str  # an IRI
    object: str | ox.Literal
    confidence: float
    evidence: tuple[int, ...]
    restriction: bool = False


class _Candidate(NamedTuple):
    fact: Fact
    unconfirmed: int  # its ends that are not known to be in the domain or range

    def doubted(self, doubt: float) -> Fact:
        return self.fact._replace(confidence=self.fact.confidence - doubt * self.unconfirmed)


def find_facts(readings: Iterable[Reading], schema: Schema, ends: Ends, embed: Embed) -> list[Fact]:
    """Each claim goes to the one property that fits it best, if any does."""
    readings = [reading for reading in readings if ends.level(reading)] if schema.relations else []
    if not readings:
        return []
    matcher = Matcher(schema, embed)
    claims: defaultdict[object, list[_Candidate]] = defaultdict(list)
    for reading in readings:
        either_way = frozenset([reading.subject, reading.object]), frozenset([reading.relation, reading.inverse])
        claims[reading.sentence, either_way] += _candidates(reading, matcher, ends)
    doubt = _doubt(list(claims.values()))
    weighed = ([candidate.doubted(doubt) for candidate in found] for found in claims.values() if found)
    return _unrivalled(_merged(max(facts, key=lambda fact: fact.confidence) for facts in weighed))


def _doubt(claims: Sequence[Sequence[_Candidate]]) -> float:
    """The cost of an end of unknown class, which a reasoner would put into the property's domain or range.

    An ontology with a property for much of what the text claims is about the text's things. Where it has few, a match
    is mostly chance: a scientist who receives a prize is no Customer who `receives` an Offer.
    """
    coverage = sum(map(bool, claims)) / len(claims)
    return _MOST_DOUBT * max(1 - coverage / _FULL_COVERAGE, 0)


def _candidates(reading: Reading, matcher: Matcher, ends: Ends) -> Iterator[_Candidate]:
    subject, target, restriction = reading.subject, reading.object, ends.level(reading) == "class"
    unnamed = not restriction and any(isinstance(end, str) and not ends.is_named(end) for end in (subject, target))
    for relation, score in _scores(reading, matcher, ends):
        if (relation.kind == "datatype") != isinstance(target, Value):
            continue
        if (value := literal_for(target, relation) if isinstance(target, Value) else target) is None:
            continue
        fits = [ends.fit(subject, relation.domains)]
        fits += [ends.fit(value, relation.ranges)] if isinstance(value, str) else []
        score = round(score + sum(_FITS[fit] for fit in fits) - _UNNAMED * unnamed, 3)
        if score >= _LEAST_CONFIDENCE:
            fact = Fact(subject, relation.iri, value, score, (reading.sentence,), restriction)
            yield _Candidate(fact, len(fits) - fits.count(True))


def _scores(reading: Reading, matcher: Matcher, ends: Ends) -> Iterator[tuple[Relation, float]]:
    """The properties whose whole name is accounted for, by the wording or by the object."""
    phrase, target = phrase_of(reading.relation), reading.object
    nouns = ends.nouns(target) if isinstance(target, str) else ()
    implied = _implied(phrase, target).union(*map(stems, nouns))
    for relation, said, unsaid, likeness in matcher.matches(reading.relation, reading.inverse):
        if unsaid <= implied and said == 1:
            yield relation, _SAME_WORDS + _SAME_WORDS_LIKENESS * likeness
        elif unsaid <= implied:
            yield relation, _MORE_WORDS * said**0.5 + _MORE_WORDS_LIKENESS * likeness
    is_plain = _PLAIN.fullmatch(reading.relation)
    if is_plain or phrase.voice in ("oblique", "active"):
        score = _NAMED_FOR_OBJECT if is_plain else _NAMED_FOR_OBJECT_OF_VERB
        yield from ((relation, score) for noun in nouns for relation in matcher.named_for(noun))


def _implied(phrase: Phrase, target: str | Value) -> frozenset[str]:
    """The words of a property's name that the object stands for: 'was born in 1900' tells a birth year."""
    if isinstance(target, str):
        return _PLACE if phrase.preposition in ("in", "at") else frozenset()
    if target.datatype == "dateTime" or is_year(target):
        return _TIME
    return stems(target.unit).union(_AMOUNT if phrase.voice == "has" else ())


def _merged(facts: Iterable[Fact]) -> Iterator[Fact]:
    """One fact for each thing said, surer where it is said often."""
    same = defaultdict(list)
    for fact in sorted(facts, key=lambda fact: -fact.confidence):
        same[fact[:3]].append(fact)
    for first, *others in same.values():
        evidence = tuple(dict.fromkeys(fact.evidence[0] for fact in (first, *others)))
        confidence = min(first.confidence + _REPEATED * (1 - 1 / len(evidence)), _MOST_CONFIDENCE)
        if confidence >= _LEAST_CONFIDENCE:
            yield first._replace(confidence=round(confidence, 2), evidence=evidence)


def _unrivalled(facts: Iterable[Fact]) -> list[Fact]:
    """Of a property's several values, and of its two directions between two things, the best attested stays."""
    kept: dict[object, Fact] = {}
    for fact in sorted(facts, key=lambda fact: (-len(fact.evidence), -fact.confidence)):
        ends = frozenset([fact.subject, fact.object]) if isinstance(fact.object, str) else fact.subject
        kept.setdefault((fact.relation, ends), fact)
    return list(kept.values())
