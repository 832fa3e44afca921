"""The is-a links that the text states, each with one confidence from all the evidence for and against it.

The confidence is a logistic model: the reliability of the best rule, moved in log odds by each further source.
"""

import math
from collections import Counter, defaultdict
from typing import TYPE_CHECKING, NamedTuple

from kgplugin.corpus.model import Corpus
from kgplugin.language.english import zipf
from kgplugin.language.model import IS_A
from kgplugin.language.wording import head
from kgplugin.learning.context import Context
from kgplugin.learning.lexicon import Lexicon
from kgplugin.learning.taxonomy.individuals import find_individuals
from kgplugin.learning.taxonomy.model import LEAST_CONFIDENCE, Link, log_odds, probability
from kgplugin.learning.taxonomy.parents import is_empty, settled_parent

if TYPE_CHECKING:
    from kgplugin.learning.topics.model import TopicTree

__all__ = ["LEAST_CONFIDENCE", "Link", "scored_links"]

Pair = tuple[str, str]

# How often each rule is right with nothing else to go by: for a class as child, and for an individual.
RELIABILITY = {
    "definition": (0.82, 0.85),
    "kind of": (0.82, 0.85),
    "one of": (0.78, 0.85),
    "classification": (0.72, 0.75),
    "copula": (0.75, 0.8),
    "definite subject": (0.62, 0.8),
    "identification": (0.74, 0.85),
    "naming": (0.78, 0.8),
    "naming clause": (0.7, 0.75),
    "pronoun": (0.68, 0.72),
    "enumeration": (0.72, 0.75),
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
_UNSURE = 0.45
_USUAL_SIMILARITY = 0.33
_SIMILARITY_WEIGHT = 4.0


class _Sighting(NamedTuple):
    reliability: float
    sentence: int
    rule: str


def scored_links(corpus: Corpus, lexicon: Lexicon, context: Context, *, tree: "TopicTree | None" = None) -> list[Link]:
    """Sorted, between canonical terms, and of every confidence."""
    individuals = find_individuals(corpus, lexicon)
    sightings, denied = _sightings(corpus, lexicon, individuals)
    uses: dict[str, set[int]] = defaultdict(set)
    for (_, parent), seen in sightings.items():
        uses[parent].update(sighting.sentence for sighting in seen if sighting.reliability > _UNSURE)
    odds = {}
    for (child, parent), seen in sightings.items():
        odds[child, parent] = (
            _stated_odds(seen, corpus)
            + _generality(child, parent, uses, child in individuals)
            + 1.5 * (head(child).lower() == head(parent))
            + (_topic_odds(child, parent, tree) if tree else 0)
            - 1.0 * ((parent, child) in sightings)
            - 3.0 * denied[child, parent]
        )
    # An embedding costs a millisecond, and tells little about a name.
    compared = [pair for pair in odds if odds[pair] > -0.5 and (pair[0] not in individuals or odds[pair] < 2)]
    for pair, similarity in _similarities(compared, context).items():
        odds[pair] += _SIMILARITY_WEIGHT * (min(similarity, 0.6) - _USUAL_SIMILARITY + 0.1 * (pair[0] in individuals))
    return [
        Link(
            *pair,
            confidence=probability(odds[pair]),
            methods=tuple(dict.fromkeys(sighting.rule.removesuffix(", unsure") for sighting in seen)),
            evidence=tuple(dict.fromkeys(sighting.sentence for sighting in seen)),
        )
        for pair, seen in sorted(sightings.items())
    ]


def _sightings(
    corpus: Corpus, lexicon: Lexicon, individuals: frozenset[str]
) -> tuple[dict[Pair, list[_Sighting]], Counter[Pair]]:
    """Where each link is asserted, best first, and how often it is denied."""
    sightings: dict[Pair, list[_Sighting]] = defaultdict(list)
    denied: Counter[Pair] = Counter()
    for index, sentence in enumerate(corpus.sentences):
        for triplet in sentence.triplets:
            if triplet.relation != IS_A or not isinstance(triplet.object, str):
                continue
            child, stated = lexicon.canonical(triplet.subject), lexicon.canonical(triplet.object)
            if triplet.mood == "negated":
                denied[child, stated] += 1
            named = child in individuals
            if triplet.mood != "asserted" or (not named and is_empty(child, of_individual=True)):
                continue
            parent = settled_parent(stated, lexicon, of_individual=named)
            if parent and parent != child and parent not in individuals and f" {child} " not in f" {parent} ":
                reliability = RELIABILITY[triplet.rule][named] if triplet.rule in RELIABILITY else _UNSURE
                sightings[child, parent].append(_Sighting(reliability, index, triplet.rule))
    return {pair: sorted(seen, key=lambda s: (-s.reliability, s.sentence)) for pair, seen in sightings.items()}, denied


def _stated_odds(seen: list[_Sighting], corpus: Corpus) -> float:
    """The best rule, a little for each further sentence, and more if a document opens with the claim."""
    sentences = [corpus.sentences[sighting.sentence] for sighting in seen]
    opens = any(sentence.position < 2 and s.reliability > 0.6 for sentence, s in zip(sentences, seen, strict=True))
    return log_odds(seen[0].reliability) + math.log(len({sentence.text for sentence in sentences})) + 1.0 * opens


def _generality(child: str, parent: str, uses: dict[str, set[int]], named: bool) -> float:
    """A good parent is one in other sentences too. An everyday word as child has senses that the link does not fit."""
    odds = 0.4 * min(math.log(max(len(uses[parent]), 1)), 2.5) - 0.2
    if not named:
        odds -= 0.5 * max(min(map(zipf, child.lower().replace("-", " ").split())) - 4, 0)
        odds -= 0.8 * (len(uses.get(child, ())) > len(uses[parent]))
    return odds


def _topic_odds(child: str, parent: str, tree: "TopicTree") -> float:
    branches = tree.branch(child), tree.branch(parent)
    return 0 if None in branches else 0.2 if branches[0] == branches[1] else -0.2


def _similarities(pairs: list[Pair], context: Context) -> dict[Pair, float]:
    terms = sorted({term for pair in pairs for term in pair})
    vectors = dict(zip(terms, context.embed(terms), strict=True)) if terms else {}
    return {pair: round(float(vectors[pair[0]] @ vectors[pair[1]]), 3) for pair in pairs}
