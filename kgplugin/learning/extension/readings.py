"""The triplets of a corpus as claims that a property might express, each read in the directions that it allows."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kgplugin.corpus.model import Corpus
from kgplugin.language.model import IS_A, SAME_AS, Triplet, Value
from kgplugin.learning.lexicon import Lexicon

_WITHIN = re.compile(r"be (?:(?:located|situated|found|based) )?(?:in|within)|be part of")


class Reading(NamedTuple):
    subject: str
    relation: str
    object: str | Value
    sentence: int
    generic: bool
    inverse: str = ""  # the wording from object to subject
    derived: bool = False  # follows from two triplets


def find_readings(corpus: Corpus, lexicon: Lexicon) -> Iterator[Reading]:
    for index, sentence in enumerate(corpus.sentences):
        found = [
            reading
            for triplet in sentence.triplets
            if triplet.mood == "asserted" and triplet.relation not in (IS_A, SAME_AS)
            for reading in _both_ways(triplet, index, lexicon)
        ]
        yield from found
        yield from _through_places(found)


def _both_ways(triplet: Triplet, index: int, lexicon: Lexicon) -> Iterator[Reading]:
    subject, value = lexicon.canonical(triplet.subject), triplet.object
    if isinstance(value, Value):
        yield Reading(subject, triplet.relation, value, index, triplet.generic)
    elif (other := lexicon.canonical(value)) != subject:
        yield Reading(subject, triplet.relation, other, index, triplet.generic, triplet.inverse)
        # "Lincoln was a leader in the war" also says that the war had a leader.
        role = re.fullmatch(r"be (?!\w+(?:ed|n) )([\w -]+) (?:in|for|at|within)", triplet.relation)
        if inverse := triplet.inverse or (role and f"have {role[1]}"):
            yield Reading(other, inverse, subject, index, False, triplet.relation)


def _through_places(readings: Iterable[Reading]) -> Iterator[Reading]:
    """Whatever is or happens in Perth, which is in Australia, is or happens in Australia."""
    readings = [
        reading for reading in readings if reading.relation.endswith(" in") or _WITHIN.fullmatch(reading.relation)
    ]
    around = defaultdict(list)
    for reading in readings:
        if _WITHIN.fullmatch(reading.relation):
            around[reading.subject].append(reading.object)
    for reading in readings:
        places = [reading.subject, reading.object]
        for place in places:  # grows
            places += [outer for outer in around.get(place, ()) if outer not in places and place != reading.subject]
        yield from (reading._replace(object=place, derived=True) for place in places[2:])
