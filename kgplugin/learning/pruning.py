"""Narrows a corpus to what lies around some seed terms, by hrLDA's walk over subject-object pairs (section 3.4)."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches

from pyoxigraph import NamedNode

from kgplugin.corpus.model import Corpus, StoredSentence
from kgplugin.errors import KgError
from kgplugin.language.wording import fold, is_name
from kgplugin.learning.lexicon import Lexicon
from kgplugin.learning.termhood import is_generic
from kgplugin.store.interface import Store
from kgplugin.store.names import term_iri, wording_of

DEFAULT_HOPS = 2

_MOST_VALUES = 200  # servers limit the length of a VALUES list
_SUGGESTIONS = 5
# To be walked through, a term's share of visited chunks must be some times the corpus's, or else half.
_LIFT = 3
_MOST_NEEDED = 0.5

type Place = tuple[int, int]  # a document and a chunk of it


def prune(store: Store, corpus: Corpus, lexicon: Lexicon, seeds: Sequence[str], hops: int = DEFAULT_HOPS) -> Corpus:
    """The same documents, with only the terms at most `hops` steps from a seed, and their triplets and sentences.

    A hub, a term that is mostly spoken of away from where the walk has been, is kept but not walked through.
    """
    if hops < 1:
        raise KgError(f"The hop limit is {hops}, but must be at least 1.")
    places: defaultdict[str, set[Place]] = defaultdict(set)
    place_of = {sentence.iri: (sentence.document, sentence.chunk) for sentence in corpus.sentences}
    for sentence in corpus.sentences:
        for term in sentence.terms:
            places[lexicon.canonical(term)].add(place_of[sentence.iri])

    frontier = {term for seed in seeds for term in _starting_terms(seed, lexicon)}
    kept, walked = set(frontier), set[str]()
    visited = {place for term in frontier for place in places[term]}
    place_count = len(set(place_of.values()))
    for hop in range(hops):
        walked |= frontier
        query = "pruning/pairs" if hop else "pruning/companions"
        for other, iri in _neighbours(store, query, corpus.graph, lexicon, frontier):
            if iri in place_of:
                kept.add(lexicon.canonical(other))
                visited.add(place_of[iri])
        needed = min(_MOST_NEEDED, _LIFT * len(visited) / place_count)
        frontier = {term for term in kept - walked if not (is_generic(term) or _is_hub(places[term], visited, needed))}
        if not frontier:
            break

    narrowed = (_narrowed(sentence, lexicon, kept, walked) for sentence in corpus.sentences)
    return replace(corpus, sentences=[sentence for sentence in narrowed if sentence])


def _is_hub(places: set[Place], visited: set[Place], needed: float) -> bool:
    """The one place where the walk met a term is no evidence that the term belongs there, unless it has no other."""
    inside = len(places & visited)
    return inside < len(places) and inside - 1 < needed * len(places)


def _starting_terms(seed: str, lexicon: Lexicon) -> list[str]:
    """The seed, and the common terms that end in it: "memory chip" is a chip."""
    found = lexicon.find(seed)
    ending = f" {found or seed}"
    terms = [term for term in lexicon if term == found or (term.endswith(ending) and not is_name(term))]
    if not terms:
        nearest = ", ".join(f'"{term}"' for term in _nearest(seed, lexicon))
        advice = f"The nearest known terms are {nearest}." if nearest else "They have no terms at all."
        raise KgError(f'The seed "{seed}" is not a term of these documents. {advice}')
    return terms


def _nearest(seed: str, lexicon: Lexicon) -> list[str]:
    """Terms spelled alike, then the most frequent that share a word with it; failing both, the most frequent."""
    frequent = sorted(lexicon, key=lambda term: -lexicon.frequency(term))
    spellings = {term.casefold(): term for term in reversed(frequent)}
    alike = [spellings[match] for match in get_close_matches(seed.casefold(), spellings, _SUGGESTIONS, 0.7)]
    words = set(fold(seed).split())
    sharing = [term for term in frequent if not words.isdisjoint(fold(term).split())]
    return list(dict.fromkeys(alike + sharing or frequent))[:_SUGGESTIONS]


def _neighbours(
    store: Store, query: str, graph: str, lexicon: Lexicon, terms: Collection[str]
) -> Iterator[tuple[str, str]]:
    """Each neighbour of the terms, in any of their wordings, with the sentence that links them."""
    nodes = [NamedNode(term_iri(wording)) for term in sorted(terms) for wording in (term, *lexicon.variants(term))]
    for start in range(0, len(nodes), _MOST_VALUES):
        for other, sentence in store.rows(query, [graph], term=nodes[start : start + _MOST_VALUES]):
            yield wording_of(other), sentence


def _narrowed(sentence: StoredSentence, lexicon: Lexicon, kept: set[str], walked: set[str]) -> StoredSentence | None:
    terms = tuple(term for term in sentence.terms if lexicon.canonical(term) in kept)
    if not any(lexicon.canonical(term) in walked for term in terms):
        return None
    triplets = tuple(
        triplet
        for triplet in sentence.triplets
        if triplet.subject in terms and (not isinstance(triplet.object, str) or triplet.object in terms)
    )
    return sentence._replace(terms=terms, triplets=triplets)
