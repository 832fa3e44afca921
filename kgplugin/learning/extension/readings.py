"""The triplets of a corpus as claims that a property might express, each read in the directions that it allows."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kgplugin.corpus.model import Corpus, StoredSentence
from kgplugin.language.model import IS_A, SAME_AS, Triplet, Value
from kgplugin.language.wording import is_name
from kgplugin.learning.extension.matching import ROLE
from kgplugin.learning.extension.referents import Referents, is_definite

_AFTER_NO_ARTICLE = re.compile(r"\b(?:is|was|are|were|for|in|of|to|from|on|and|as|with|include[sd]?) $|, $")


class Reading(NamedTuple):
    subject: str
    relation: str
    object: str | Value
    sentence: int
    generic: bool
    inverse: str = ""  # the wording from object to subject
    particulars: frozenset[str] = frozenset()  # the ends that this sentence uses as it would a name


def find_readings(corpus: Corpus, referents: Referents) -> Iterator[Reading]:
    for index, sentence in enumerate(corpus.sentences):
        before = corpus.sentences[index - 1].terms if sentence.position else ()
        for triplet in sentence.triplets:
            if triplet.mood == "asserted" and triplet.relation not in (IS_A, SAME_AS):
                yield from _both_ways(triplet, index, sentence, (*before, *sentence.terms), referents)


def _both_ways(
    triplet: Triplet, index: int, sentence: StoredSentence, nearby: tuple[str, ...], referents: Referents
) -> Iterator[Reading]:
    relation, value = triplet.relation, triplet.object
    ends = {end: referents.resolve(end, sentence, nearby) for end in (triplet.subject, value) if isinstance(end, str)}
    subject = ends[triplet.subject]
    particulars = frozenset(term for end, term in ends.items() if _is_particular(end, sentence.text, end == value))
    if isinstance(value, Value):
        if relation == "have" and value.datatype == "integer" and value.unit:  # "has 20 floors"
            relation, value = f"have {value.unit}", value._replace(unit="")
        yield Reading(subject, relation, value, index, triplet.generic, "", particulars)
    elif (other := ends[value]) != subject:
        yield Reading(subject, relation, other, index, triplet.generic, triplet.inverse, particulars)
        # "Lincoln was a leader in the war" also says that the war had a leader.
        role = ROLE.fullmatch(relation)
        if inverse := triplet.inverse or (role and f"have {role[1]}"):
            yield Reading(other, inverse, subject, index, False, relation, particulars)


def _is_particular(wording: str, text: str, is_object: bool) -> bool:
    """'the Tamil language', and a singular without an article: 'is known for stochastic programming'."""
    if is_name(wording.rpartition(" ")[0]):
        return is_definite(wording, text)
    found = re.search(rf"\b{re.escape(wording)}\b", text) if is_object else None
    return bool(found and _AFTER_NO_ARTICLE.search(text, 0, found.start()))
