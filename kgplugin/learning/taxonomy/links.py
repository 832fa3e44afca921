"""The is-a links that the text states, each with one confidence from all the evidence for and against it.

The confidence is a logistic model: the reliability of the best rule, moved in log odds by each further source.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from kgplugin.corpus.model import Corpus
from kgplugin.language.english import zipf
from kgplugin.language.wording import head
from kgplugin.learning.context import Context
from kgplugin.learning.lexicon import Lexicon
from kgplugin.learning.taxonomy.individuals import find_individuals
from kgplugin.learning.taxonomy.model import Link, Pair, is_a_triplets, log_odds, probability
from kgplugin.learning.taxonomy.sightings import UNSURE, Sighting, find_sightings

if TYPE_CHECKING:
    from kgplugin.learning.topics.model import TopicTree

_DEFINING = ("definition", "kind of", "one of", "copula", "definite subject", "pronoun", "classification", "apposition")
_SHORT_SENTENCE = 10  # words
_LOST, _SAFE = 0.6, 0.9  # confidences between which embeddings are consulted
_USUAL_SIMILARITY = 0.33
_SIMILARITY_WEIGHT = 4.0
# These tell that two terms are related, not how, so together they cannot carry a link whose wording is unsure.
_CIRCUMSTANTIAL = ("generality", "embeddings", "topics")
_MOST_CIRCUMSTANTIAL = 1.15


class Candidate(NamedTuple):
    odds: dict[str, float]  # what each source of evidence adds to the log odds
    methods: tuple[str, ...]
    evidence: tuple[int, ...]


def scored_links(
    corpus: Corpus,
    lexicon: Lexicon,
    context: Context,
    *,
    tree: TopicTree | None = None,
    individuals: frozenset[str] | None = None,
) -> list[Link]:
    """Sorted, between canonical terms, and of every confidence."""
    individuals = find_individuals(corpus, lexicon) if individuals is None else individuals
    return [
        Link(*pair, confidence(odds), methods, evidence)
        for pair, (odds, methods, evidence) in sorted(candidates(corpus, lexicon, context, tree, individuals).items())
    ]


def confidence(odds: Mapping[str, float]) -> float:
    circumstantial = sum(odds.get(source, 0) for source in _CIRCUMSTANTIAL)
    return probability(sum(odds.values()) - max(circumstantial - _MOST_CIRCUMSTANTIAL, 0))


def candidates(
    corpus: Corpus, lexicon: Lexicon, context: Context, tree: TopicTree | None, individuals: frozenset[str]
) -> dict[Pair, Candidate]:
    sightings, denied = find_sightings(corpus, lexicon, individuals), denied_links(corpus, lexicon)
    uses: dict[str, set[int]] = defaultdict(set)
    for (_, parent), seen in sightings.items():
        uses[parent].update(sighting.sentence for sighting in seen if sighting.reliability > UNSURE)
    found, backed = {}, _backed_by_siblings(sightings)
    for (child, parent), seen in sightings.items():
        odds = _stated_odds(seen, corpus) | {
            "generality": _generality(child, parent, uses, child in individuals),
            "siblings": 0.9 * ((child, parent) in backed),
            "frequent name": _chance_odds(lexicon.frequency(child), seen) if child in individuals else 0,
            "shared head": 1.5 * (head(child).lower() == head(parent)),
            "topics": _topic_odds(child, parent, tree) if tree is not None else 0,
            "contradiction": -1.0 * ((parent, child) in sightings) - 3.0 * denied[child, parent],
        }
        methods = tuple(dict.fromkeys(sighting.rule.removesuffix(", unsure") for sighting in seen))
        found[child, parent] = Candidate(odds, methods, tuple(dict.fromkeys(sighting.sentence for sighting in seen)))
    # An embedding costs a millisecond and tells little about a name, so it is taken only where it may decide.
    undecided = [pair for pair in found if pair[0] not in individuals and _LOST < confidence(found[pair].odds) < _SAFE]
    for pair, similarity in _similarities(undecided, context).items():
        odds = found[pair].odds
        room = log_odds(_SAFE) - sum(odds.values())  # or it would overtake links with more evidence
        odds["embeddings"] = min(_SIMILARITY_WEIGHT * (min(similarity, 0.6) - _USUAL_SIMILARITY), max(room, 0))
    return found


def denied_links(corpus: Corpus, lexicon: Lexicon) -> Counter[Pair]:
    """How often the text says that one thing is not another."""
    return Counter(pair for _, pair, triplet in is_a_triplets(corpus, lexicon) if triplet.mood == "negated")


def _stated_odds(seen: list[Sighting], corpus: Corpus) -> dict[str, float]:
    """The best rule, a little for each further sentence, more for a definition that opens a document or is short."""
    sentences = [corpus.sentences[sighting.sentence] for sighting in seen]
    defining = [corpus.sentences[sighting.sentence] for sighting in seen if sighting.rule in _DEFINING]
    return {
        "rule": log_odds(seen[0].reliability),
        "repetition": math.log(len({sentence.text for sentence in sentences})),
        "opening": 1.0 * any(sentence.position < 2 for sentence in defining),
        "short sentence": 0.6 * any(sentence.text.count(" ") < _SHORT_SENTENCE for sentence in defining),
    }


def _backed_by_siblings(sightings: Mapping[Pair, list[Sighting]]) -> set[Pair]:
    """The links from a list of which another item has the same parent in another sentence, or by its head."""
    lists: dict[tuple[int, str], set[str]] = defaultdict(set)
    for (child, parent), seen in sightings.items():
        for sighting in seen:
            lists[sighting.sentence, parent].add(child)
    backed: set[Pair] = set()
    for (sentence, parent), children in lists.items():
        known = {
            child
            for child in children
            if head(child).lower() == head(parent)
            or any(s.sentence != sentence and s.reliability > UNSURE for s in sightings[child, parent])
        }
        backed.update((child, parent) for child in children if len(known) > (child in known))
    return backed


def _chance_odds(mentions: int, seen: list[Sighting]) -> float:
    """Each mention of a name is a chance to misread it, so one passing claim among hundreds proves less."""
    if any(sighting.rule in ("definition", "one of") for sighting in seen):
        return 0
    return -0.15 * max(math.log(max(mentions, 1) / len(seen) / 5), 0)


def _generality(child: str, parent: str, uses: dict[str, set[int]], named: bool) -> float:
    """A good parent is one in other sentences too. An everyday word as child has senses that the link does not fit."""
    odds = 0.4 * min(math.log(max(len(uses[parent]), 1)), 2.5) - 0.2
    if named:
        return odds + 0.25
    odds -= 0.5 * max(min(map(zipf, child.lower().replace("-", " ").split()), default=0) - 4, 0)
    return odds - 0.8 * (len(uses.get(child, ())) > len(uses[parent]))


def _topic_odds(child: str, parent: str, tree: TopicTree) -> float:
    """Most if hrLDA put the parent above the child, else by how near their topics are."""
    below, above = tree.path(child), tree.path(parent)
    if not (below and above):
        return 0
    return 0.6 if parent in below else 0.2 if below[:2] == above[:2] else 0 if below[0] == above[0] else -0.2


def _similarities(pairs: list[Pair], context: Context) -> dict[Pair, float]:
    terms = sorted({term for pair in pairs for term in pair})
    vectors = dict(zip(terms, context.embed(terms), strict=True)) if terms else {}
    return {pair: round(float(vectors[pair[0]] @ vectors[pair[1]]), 3) for pair in pairs}
