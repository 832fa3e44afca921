"""Where a thing is, from the chain of phrases after 'lies', 'is located' or 'is a town'."""

from collections.abc import Iterable, Iterator

from kgplugin.language.english import word_set
from kgplugin.language.tree import Word
from kgplugin.language.triplets.clauses import Oblique, members, obliques_of
from kgplugin.language.triplets.mentions import core_noun, name_of

LOCATING = frozenset({"be located", "be situated", "lie", "stand", "sit"})
# What stays in one place, so that to be one "in Rome" is to be located there. A religion or a language does not.
SITED = word_set(
    """abbey academy airport arena area avenue bank basilica bay beach borough bridge building campus canal capital
    castle cathedral cemetery center centre chapel church cinema city college commune company county country dam
    district factory forest fort fortress gallery garden hall hamlet harbor harbour hill hospital hotel house institute
    island laboratory lake landmark library mall market metropolis mine monastery monument mosque mountain municipality
    museum neighborhood neighbourhood palace park plant port prison province quarter region reserve resort restaurant
    river road ruin school settlement site skyscraper square stadium state station street suburb synagogue temple
    theater theatre tower town township university valley venue village volcano zoo"""
)
_PREPOSITIONS = {"in": "in", "within": "in", "inside": "in", "on": "on", "upon": "on", "along": "on", "at": "at"}
_PARTS = word_set(
    """north south east west northeast northwest southeast southwest centre center middle heart part portion half
    corner interior"""
)
_WATERSIDES = word_set("bank shore mouth estuary confluence bend arc")
_MAX_DEPTH = 5


def whereabouts(obliques: Iterable[Oblique], depth: int = 0) -> Iterator[tuple[str, Word]]:
    """'in the north of Italy on the banks of the Po' is 'in' Italy and 'on' the Po."""
    for item in obliques if depth < _MAX_DEPTH else ():
        if not (preposition := _PREPOSITIONS.get(item.preposition)):
            continue
        places = [item.noun]
        if item.noun.lemma in _WATERSIDES or (item.noun.lemma in _PARTS and preposition != "on"):
            preposition = "on" if item.noun.lemma in _WATERSIDES else "in"
            places = [inner.noun for inner in obliques_of(item.noun) if inner.preposition == "of"]
        for place in places:
            core = core_noun(place)
            name = name_of(core, plural=True)
            if name.pos == "PROPN" and not name.lower.endswith(("ese", "ish")):  # "in Portuguese" is no place
                yield from ((preposition, member) for member in ([name] if name is core else members(name)))
        for noun in dict.fromkeys((item.noun, *places, *map(core_noun, places))):
            yield from whereabouts(obliques_of(noun), depth + 1)
