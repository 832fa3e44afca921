"""Grows the topic tree from the top down (hrLDA, section 3.4), and writes it as SKOS."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

import numpy as np
from threadpoolctl import threadpool_limits

from kgplugin.corpus.model import Corpus
from kgplugin.learning.context import Context
from kgplugin.learning.lexicon import Lexicon
from kgplugin.learning.termhood import is_generic
from kgplugin.learning.topics.division import Divider, Division
from kgplugin.learning.topics.meanings import counted, find_meanings
from kgplugin.learning.topics.model import Topic, TopicTree, TreeSettings
from kgplugin.learning.topics.phrases import Phrases, read_phrases, renumbered
from kgplugin.sampling.chain import perplexity, smoothed
from kgplugin.sampling.model import Integers, Priors
from kgplugin.store.names import KG, SKOS, TOPIC, TYPE, digest, local_name, term_iri
from kgplugin.store.ntriples import attribute, link

__all__ = ["Topic", "TopicTree", "TreeSettings", "build_topic_tree", "topic_lines"]

_SWEEPS = {"default": 20, "published": 2000}
_MOST_TOPICS = 5000  # in the default, unless a minimum count is given


def build_topic_tree(
    corpus: Corpus,
    lexicon: Lexicon,
    context: Context,
    settings: TreeSettings,
    concepts: Mapping[str, str] | None = None,
) -> TopicTree:
    """With `concepts`, from term to core concept, those are the top level, and terms without one are left out."""
    default = settings.model == "default"
    vocabulary, everything = read_phrases(corpus, lexicon, all_mentions=default)
    wanted = None if concepts is None else {lexicon.canonical(term): name for term, name in sorted(concepts.items())}
    phrases = everything.at(np.isin(everything.terms, _chosen_terms(vocabulary, lexicon, settings, wanted)))
    if not len(phrases.terms):
        return TopicTree([], [])
    chosen, numbers = np.unique(phrases.terms, return_inverse=True)
    vocabulary, phrases = [vocabulary[term] for term in chosen], phrases._replace(terms=numbers)
    # The sums of a threaded BLAS depend on its number of threads.
    with threadpool_limits(1, "blas"):
        meanings = find_meanings(vocabulary, phrases, context.embed) if default else None
        sweeps = settings.sweeps or _SWEEPS[settings.model]
        divider = Divider(meanings=meanings, sweeps=sweeps, generator=np.random.default_rng(context.random_seed))
        grower = _Grower(vocabulary, divider, settings.max_depth, context)
        return grower.freely(phrases) if wanted is None else grower.inside(wanted, phrases, lexicon)


def _chosen_terms(
    vocabulary: Sequence[str], lexicon: Lexicon, settings: TreeSettings, concepts: Mapping[str, str] | None
) -> Integers:
    def counts(term: str) -> bool:
        return term in concepts if concepts is not None else settings.model == "published" or not is_generic(term)

    frequencies = np.array([lexicon.frequency(term) if counts(term) else 0 for term in vocabulary])
    chosen = np.flatnonzero(frequencies >= (settings.min_count or 1))
    if settings.model == "published" or settings.min_count or len(chosen) <= _MOST_TOPICS:
        return chosen
    # A digest breaks ties, so that neither the first documents nor the first letters are favoured.
    least = np.sort(frequencies)[-_MOST_TOPICS]
    frequent = np.flatnonzero(frequencies >= least).tolist()
    ranked = sorted(frequent, key=lambda at: (-frequencies[at], digest(vocabulary[at])))
    return np.array(ranked[:_MOST_TOPICS])


class _Grower:
    def __init__(self, vocabulary: Sequence[str], divider: Divider, max_depth: int | None, context: Context) -> None:
        self._vocabulary, self._divider, self._max_depth, self._context = vocabulary, divider, max_depth, context
        self._placed = 0
        self._waiting: list[tuple[Topic, Phrases, int]] = []

    def freely(self, phrases: Phrases) -> TopicTree:
        division = self._divider.divide(phrases, partial(self._context.progress, "Finding the main topics"))
        return self._finish(self._labelled(division, phrases, 1), division.curve)

    def inside(self, concepts: Mapping[str, str], phrases: Phrases, lexicon: Lexicon) -> TopicTree:
        tokens, terms = renumbered(phrases.terms, phrases.documents)
        # A concept's own term is its topic, and is not repeated further down.
        labels = {name: lexicon.find(name) or name for name in sorted(set(concepts.values()))}
        homes = [labels[concepts[self._vocabulary[term]]] for term in terms]
        names, topics = np.unique(homes, return_inverse=True)
        topics = topics[tokens.words]
        taken = set(names.tolist())
        below = np.array([self._vocabulary[term] not in taken for term in terms])[tokens.words]
        roots = [Topic(str(name), int(size)) for name, size in zip(names, np.bincount(topics), strict=True)]
        self._waiting += [(root, phrases.at((topics == number) & below), 1) for number, root in enumerate(roots)]
        self._report(sum(self._vocabulary[term] in taken for term in terms))
        word_given = smoothed(counted(tokens.words, topics, len(roots)).toarray(), Priors.topic_term, axis=0)
        topic_given = smoothed(counted(tokens.documents, topics, len(roots)).toarray(), Priors.document_topic, axis=1)
        return self._finish(_largest_first(roots), [(0, perplexity(tokens, word_given, topic_given))])

    def _finish(self, roots: list[Topic], curve: list[tuple[int, float]]) -> TopicTree:
        while self._waiting:
            self._expand(*self._waiting.pop())
        return TopicTree(roots, curve)

    def _expand(self, topic: Topic, phrases: Phrases, depth: int) -> None:
        terms, counts = np.unique(phrases.terms, return_counts=True)
        if depth == self._max_depth:
            topic.members = tuple(self._vocabulary[term] for term in terms)
        else:
            division = self._divider.divide(phrases) if self._divider.divides(len(terms)) else None
            if division and division.topics.min() < division.topics.max():
                topic.children = self._labelled(division, phrases, depth + 1)
                return
            leaves = [Topic(self._vocabulary[term], int(count)) for term, count in zip(terms, counts, strict=True)]
            topic.children = _largest_first(leaves)
        self._report(len(terms))

    def _labelled(self, division: Division, phrases: Phrases, depth: int) -> list[Topic]:
        """The topics of a division, each named by its top phrase. Their other phrases wait to be divided in turn."""
        homes = division.topics[np.searchsorted(division.terms, phrases.terms)]
        topics = []
        for number in np.unique(division.topics):
            label = division.terms[np.where(division.topics == number, division.scores, -np.inf).argmax()]
            inside = homes == number
            topics.append(Topic(self._vocabulary[label], int(inside.sum())))
            self._waiting.append((topics[-1], phrases.at(inside & (phrases.terms != label)), depth))
        self._report(len(topics))
        return _largest_first(topics)

    def _report(self, placed: int) -> None:
        self._placed += placed
        self._context.progress("Growing the topic tree", self._placed, len(self._vocabulary))


def _largest_first(topics: list[Topic]) -> list[Topic]:
    return sorted(topics, key=lambda topic: (-topic.size, topic.label))


def topic_lines(tree: TopicTree, lexicon: Lexicon) -> Iterator[str]:
    """N-Triples. A topic's `kg:term`s are the subjects and objects of its triplets in the corpus graph."""
    for path, topic in tree.walk():
        node = TOPIC + local_name(topic.label)
        variants = sorted(set(lexicon.variants(topic.label)) - {topic.label})
        yield link(node, TYPE, SKOS + "Concept")
        yield attribute(node, SKOS + "prefLabel", topic.label)
        yield from (attribute(node, SKOS + "altLabel", variant) for variant in variants)
        yield from (link(node, KG + "term", term_iri(term)) for term in (topic.label, *variants))
        if len(path) > 1:
            yield link(node, SKOS + "broader", TOPIC + local_name(path[-2]))
