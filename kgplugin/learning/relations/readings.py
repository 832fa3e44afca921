"""The relation that a triplet's wording expresses, if it means anything outside its sentence."""

import re
from functools import lru_cache

from kgplugin.language.english import word_set, zipf
from kgplugin.language.triplets.verbs import participle, third_person
from kgplugin.learning.relations.paraphrases import PARAPHRASES, Relation

# They praise or rank a role without changing it: an important part is a part.
_EVALUATING = word_set(
    """important major main leading principal primary key chief prominent popular famous notable significant large small
    great big vital integral essential common well known very current modern new old iconic good typical"""
)
_RANKING = re.compile(r"\b(?:\w{3,}est|most|only|first|second|third|last)\b")
# Is-a links and other names belong to the taxonomy and the lexicon. The others need more than two things to hold.
_UNFIT_VERBS = word_set(
    """call name term dub rename consider classify categorize categorise define describe refer regard denote represent
    constitute mean become remain seem appear involve allow enable permit imply indicate suggest assume exceed attain
    undergo retain comprise distinguish differentiate incur encounter undertake accomplish necessitate entail pose
    obtain achieve stylize designate unite accompany consist employ dominate incorporate yield extend measure supply
    attract occupy vary differ arise emerge evolve"""
)
# Nouns that relate two things. "Dalí, one of Spain's masters" is no "master of Spain".
_ROLES = word_set(
    """capital president mayor governor minister chancellor king queen emperor ruler monarch leader head chairman ceo
    director chief commander bishop patron editor producer composer inventor advisor adviser teacher student pupil
    colleague partner rival competitor ally successor predecessor father mother son daughter brother sister wife
    husband spouse child parent subsidiary sponsor supplier tributary satellite moon currency language anthem symbol
    emblem landmark airport port harbour harbor genus species family order subfamily variant version sequel"""
)
_INTEGRAL_PREPOSITIONS = word_set("with through into")  # they complete a verb more often than they place it
_EVERYDAY = 4.5  # Zipf frequency. A verb that is more common than this has too many senses to name a relation.


@lru_cache(maxsize=1 << 15)
def reading(wording: str, inverse: str) -> tuple[Relation, bool] | None:
    """The relation between two terms, and whether the wording reads it backwards."""
    wording, inverse = _without_praise(wording), _without_praise(inverse)
    if wording in PARAPHRASES:
        return PARAPHRASES[wording]
    if inverse in PARAPHRASES:
        relation, backwards = PARAPHRASES[inverse]
        return relation, not backwards
    if wording.startswith("have ") or inverse.startswith("have "):
        return None
    if inverse:
        active, passive = (inverse, wording) if wording.startswith("be ") else (wording, inverse)
        verb = active.split()[0]
        if verb in _UNFIT_VERBS or not _is_specific(verb):
            return None
        return Relation(third_person(active), passive.removeprefix("be ")), active != wording
    if wording.startswith("be used to "):
        return (Relation(wording.removeprefix("be ")), False) if wording.split()[3] not in _UNFIT_VERBS else None
    verb, _, preposition = wording.partition(" ")
    if preposition in _INTEGRAL_PREPOSITIONS and verb not in _UNFIT_VERBS and _is_specific(verb):
        return Relation(third_person(wording)), False
    return None


def _is_specific(verb: str) -> bool:
    """A noun that the tagger took for a verb has no participle in use."""
    return zipf(verb) < _EVERYDAY and zipf(participle(verb)) > 2


@lru_cache(maxsize=1 << 15)
def role_reading(wording: str, inverse: str) -> tuple[Relation, bool] | None:
    """Between two names a noun can name the relation: 'is the capital of'."""
    if inverse.startswith("have "):
        return _role(_without_praise(inverse), backwards=False)
    if wording.startswith("have ") and inverse:
        return _role(_without_praise(wording), backwards=True)
    return None


def _without_praise(wording: str) -> str:
    if not wording.startswith(("be ", "have ")) or _RANKING.search(wording) or wording in PARAPHRASES:
        return wording
    words = wording.split()
    modifiers = words[1 : -2 if words[0] == "be" else -1]
    return " ".join(word for word in words if word not in modifiers or word not in _EVALUATING)


def _role(having: str, *, backwards: bool) -> tuple[Relation, bool] | None:
    role = having.removeprefix("have ")
    if role.rpartition(" ")[2] not in _ROLES and not re.fullmatch(r"\w{3,}est \w+", role):
        return None
    return Relation(f"{role} of", f"has {role}"), backwards
