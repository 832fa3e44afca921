"""Where the text asserts each is-a link, and how far the wording can be trusted."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from kgplugin.corpus.model import Corpus
from kgplugin.language.modifiers import ROYAL_TITLES
from kgplugin.language.regions import COUNTRIES, SETTLEMENTS
from kgplugin.language.wording import head, is_name
from kgplugin.learning.lexicon import Lexicon
from kgplugin.learning.taxonomy.heads import named_kind
from kgplugin.learning.taxonomy.model import Pair, is_a_triplets
from kgplugin.learning.taxonomy.parents import is_empty, settled_parent

# How often each rule is right with nothing else to go by: for a class as child, and for an individual.
RELIABILITY = {
    "definition": (0.84, 0.86),
    "kind of": (0.82, 0.85),
    "one of": (0.78, 0.85),
    "classification": (0.72, 0.75),
    "copula": (0.75, 0.8),
    "definite subject": (0.62, 0.8),
    "identification": (0.74, 0.85),
    "naming": (0.78, 0.8),
    "naming clause": (0.7, 0.75),
    "pronoun": (0.68, 0.72),
    "enumeration": (0.66, 0.75),
    "description": (0.4, 0.55),
    "apposition": (0.8, 0.82),
    "named apposition": (0.75, 0.82),
    "close apposition": (0.6, 0.8),
    "title": (0.9, 0.92),
    "place name": (0.9, 0.95),
    "examples": (0.85, 0.88),
    "such as": (0.78, 0.85),
    "and other": (0.78, 0.85),
    "including": (0.75, 0.85),
    "include": (0.7, 0.85),
    "like": (0.72, 0.82),
    "especially": (0.68, 0.7),
    "for example": (0.68, 0.7),
}
UNSURE = 0.45  # any other rule
_LISTING = ("such as", "including", "like", "especially", "for example")
_DESCRIBING = ("definition", "apposition", "close apposition")


class Sighting(NamedTuple):
    reliability: float
    sentence: int
    rule: str


def find_sightings(corpus: Corpus, lexicon: Lexicon, individuals: frozenset[str]) -> dict[Pair, list[Sighting]]:
    """Where each link is asserted, best first."""
    sightings: dict[Pair, list[Sighting]] = defaultdict(list)
    for index, (child, stated), triplet in is_a_triplets(corpus, lexicon):
        named = child in individuals
        if triplet.mood != "asserted" or (not named and is_empty(child, of_individual=True)):
            continue
        parent = settled_parent(stated, lexicon, of_individual=named)
        if parent and parent != child and parent not in individuals and f" {child} " not in f" {parent} ":
            # "Bands such as Nirvana" says nothing of nirvana, with which a stray capital would be merged.
            capital = f" {triplet.subject}" in corpus.sentences[index].text and is_name(triplet.subject)
            listed = triplet.rule in RELIABILITY and not (
                capital and child.isalpha() and child == triplet.subject.lower()
            )
            astray = named and _belongs_elsewhere(child, parent, triplet.rule, corpus.sentences[index].text)
            reliability = RELIABILITY[triplet.rule][named] if listed and not astray else UNSURE
            sightings[child, parent].append(Sighting(reliability, index, triplet.rule))
    false = _false_titles(sightings, corpus)
    return {
        pair: sorted(seen, key=lambda sighting: (-sighting.reliability, sighting.sentence))
        for pair, seen in sightings.items()
        if pair not in false
    }


def _belongs_elsewhere(name: str, parent: str, rule: str, text: str) -> bool:
    """In 'museums devoted to artists, including the Picasso Museum', the list goes with an earlier noun.

    Nor is a country a city, however a list of cities with their countries is read.
    """
    if name in COUNTRIES:
        return head(parent) in SETTLEMENTS
    kind = named_kind(name) if rule in _LISTING else None
    if kind is None or kind == head(parent):
        return False
    between = r" (?:\w+ )?(?:to|of|for|on|about|by|with) (?:\w+ ){0,2}"
    return bool(re.search(rf"\b{re.escape(kind[:-1])}\w{{1,3}}s{between}{re.escape(head(parent)[:-1])}", text))


def _false_titles(sightings: Mapping[Pair, list[Sighting]], corpus: Corpus) -> set[Pair]:
    """'King Crimson' is no king if the text says what it is, or if its documents speak of no other king."""
    described = {child for (child, _), seen in sightings.items() if any(s.rule in _DESCRIBING for s in seen)}
    with_title = defaultdict(list)
    for sentence in corpus.sentences:
        for title in ROYAL_TITLES.intersection(sentence.terms):
            with_title[title, sentence.document].append(sentence)
    false = set()
    for (child, title), seen in sightings.items():
        if child.startswith(f"{title.title()} ") and all(sighting.rule == "title" for sighting in seen):
            documents = {corpus.sentences[sighting.sentence].document for sighting in seen}
            others = (sentence for document in documents for sentence in with_title[title, document])
            alone = title in ("king", "queen", "prince") and all(child in sentence.text for sentence in others)
            if child in described or alone:
                false.add((child, title))
    return false
