"""Which of the ontology's properties a relation's wording may express: 'was born in' a place is its birth place."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from kgplugin.language.english import word_set, zipf
from kgplugin.language.triplets.verbs import participle
from kgplugin.language.wording import fold
from kgplugin.learning.context import Embed
from kgplugin.learning.relations.paraphrases import PARAPHRASES
from kgplugin.sources import Relation, Schema

type Voice = Literal["has", "of", "active", "by", "oblique"]
"""As in 'has capital', 'is capital of', 'produces', 'is produced by' and 'is born in'."""

_PREPOSITIONS = word_set("in at on to for from with as under into within during after before through near about")
_AUXILIARIES = word_set("be is was are were been have has had")
_EMPTY = _PREPOSITIONS | _AUXILIARIES | word_set("of by the a an and or its also while")
_SUFFIX = re.compile(r"(?<=\w{3})(?:ation|ment|[ae]nce|[ae]nt|ing|ion|ure|ial|al|ic|ed|er|or|e|y)$")
ROLE = re.compile(r"be (?!\w+ed |\w+n \w+$)([\w -]+) (?:in|for|at|to|within|during)")
_AGENT = re.compile(r"(?:er|or|ist|ant|ent)$")
# The nouns that English has for a verb's sense, where no suffix leads to them.
_NOUNS = {
    "birth": "born",
    "death": "die",
    "successor": "succeed",
    "predecessor": "precede",
    "spouse": "marry married",
    "residence": "live",
    "leader": "led",
    "author": "written write",
    "writer": "written",
    "start": "begin begun",
    "end": "finish finished",
    "construction": "built build",
    "education": "study graduate attend",
    "alma mater": "study graduate attend educated",
    "employer": "work",
    "award": "win receive",
    "language": "speak",
    "location": "situated based",
    "height": "tall high",
    "length": "long",
    "duration": "long last",
    "width": "wide",
    "depth": "deep",
    "weight": "weigh",
    "mass": "weigh",
}
_NOUNS_OF = {
    verb: [noun for noun, verbs in _NOUNS.items() if verb in verbs.split()]
    for verb in " ".join(_NOUNS.values()).split()
}


class Phrase(NamedTuple):
    voice: Voice
    words: tuple[str, ...]  # those that carry meaning
    preposition: str = ""


class Match(NamedTuple):
    relation: Relation
    said: float  # the share of the wording that the name repeats
    unsaid: frozenset[str]  # the name's stems that the wording lacks. The object may supply them: a place, a date
    likeness: float  # the cosine of their vectors


@lru_cache(maxsize=1 << 16)
def stems(text: str) -> frozenset[str]:
    """'producer', 'produced' and 'production' share theirs."""
    found = set()
    for word in fold(text).split():
        if word not in _EMPTY:
            while (shorter := _SUFFIX.sub("", word)) != word:
                word = shorter
            found.add(re.sub(r"(.)\1$|(?<=uc)t$", r"\1", word))
    return frozenset(found)


def phrase_of(wording: str, *, is_verb: bool = True) -> Phrase:
    """A property's name may be a bare noun, which a triplet's wording never is."""
    words = wording.lower().split() or [""]
    content, last = tuple(word for word in words if word not in _EMPTY), words[-1]
    if "by" in words or last == "of":
        return Phrase("of" if last == "of" else "by", content)
    if is_verb and ROLE.fullmatch(wording) and content and _is_noun(content[-1]):
        return Phrase("of", content)
    if last in _PREPOSITIONS:
        return Phrase("oblique", content, last)
    if words[0] in _AUXILIARIES:
        return Phrase("has" if words[0][0] == "h" else "active", content)
    return Phrase("active" if is_verb or (len(words) == 1 and _looks_like_verb(last)) else "has", content)


def _is_noun(word: str) -> bool:
    """'leader' and 'city' have a plural, 'famous' has none."""
    return zipf(re.sub("y$", "ie", word) + "s") > zipf(word) - 1.6


def _looks_like_verb(word: str) -> bool:
    """'plays' and 'invented', but not 'status' or 'speed'."""
    if word.endswith("ed"):
        return not word.endswith("eed")
    return word.endswith("s") and fold(word) != word and zipf(participle(fold(word))) > 2.5


class Matcher:
    def __init__(self, schema: Schema, embed: Embed) -> None:
        self._names = [
            (relation, phrase)
            for relation in schema.relations.values()
            for name in relation.names
            if not relation.deprecated and (phrase := phrase_of(name, is_verb=False)).words
        ]
        self._by_stem = defaultdict(list)
        for number, (_, phrase) in enumerate(self._names):
            for stem in stems(" ".join(phrase.words)):
                self._by_stem[stem].append(number)
        self._paraphrases = defaultdict(list)
        for wording, sense in PARAPHRASES.items():
            self._paraphrases[sense].append(wording)
            if sense[1]:
                self._paraphrases[sense[0], False] += _turned(wording)
        self._embed = embed
        self.matches = cache(self._matches)

    def named_for(self, kind: str) -> Iterator[Relation]:
        """The properties that bear the name of what they lead to: 'country' for a country."""
        for number in sorted({number for stem in stems(kind) for number in self._by_stem.get(stem, ())}):
            relation, name = self._names[number]
            if name.voice == "has" and fold(" ".join(name.words)) == fold(kind):
                yield relation

    def _matches(self, wording: str, inverse: str) -> list[Match]:
        if not (own := phrase_of(wording)).words and own.voice == "has":
            return []  # its paraphrases, such as "features", say more than it does
        others = list(self._paraphrases[PARAPHRASES[wording]]) if wording in PARAPHRASES else []
        if inverse in PARAPHRASES:
            sense, backwards = PARAPHRASES[inverse]
            others += self._paraphrases.get((sense, not backwards), ())
        found = []
        for phrase in dict.fromkeys([own, *_nouns(own), *map(phrase_of, others)]):
            told = stems(" ".join(phrase.words))
            numbers = {number for stem in told for number in self._by_stem.get(stem, ())}
            # Beside `architect`, the property `architecture` is not meant by "has architect".
            same = {number for number in numbers if self._names[number][1] == phrase}
            for number in sorted(same or numbers):
                relation, name = self._names[number]
                wanted = stems(" ".join(name.words))
                if _agree(phrase, name) and (phrase is own or told <= wanted):
                    said = len(told & wanted) / len(told)
                    vectors = self._embed([_spoken(own), _spoken(name)])
                    found.append(Match(relation, said, wanted - told, round(float(vectors[0] @ vectors[1]), 3)))
        return found


def _spoken(phrase: Phrase) -> str:
    return " ".join([*phrase.words, phrase.preposition]).strip() or "has"


def _turned(wording: str) -> list[str]:
    """What 'is the location of' says from the other end: 'has location'."""
    role = re.fullmatch(r"be (.+) of", wording)
    return [f"have {role[1]}"] if role else []


def _nouns(phrase: Phrase) -> Iterator[Phrase]:
    for word in phrase.words:
        for noun in _NOUNS_OF.get(word, ()):
            yield phrase._replace(words=tuple(noun if other == word else other for other in phrase.words))


def _agree(text: Phrase, name: Phrase) -> bool:
    """Whether the two run in the same direction. What is 'produced by' has a producer, and what 'produces' has not."""
    if name.voice != "has":
        prepositions = {text.preposition, name.preposition}
        return text.voice == name.voice and (len(prepositions) == 1 or prepositions <= {"in", "at", "within"})
    is_agent = bool(_AGENT.search(name.words[-1])) and not stems(name.words[-1]).isdisjoint(stems(" ".join(text.words)))
    return text.voice in ("has", "by") or (text.voice != "of" and not is_agent)
