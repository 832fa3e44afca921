"""A corpus as hrLDA's tokens."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from kgplugin.corpus.model import Corpus, StoredSentence
from kgplugin.learning.lexicon import Lexicon
from kgplugin.sampling.model import Integers, Tokens

# In tokens. A passage ends with the first chunk that takes it past the one, or the sentence that passes the other.
_PASSAGE = 60
_LONGEST_PASSAGE = 150


class Phrases(NamedTuple):
    """Tokens in reading order. Each array has an entry for each."""

    terms: Integers  # index into the vocabulary
    documents: Integers
    passages: Integers  # a few paragraphs of one document, numbered through the corpus
    chunks: Integers
    sentences: Integers

    def at(self, chosen: np.ndarray) -> Phrases:
        return Phrases._make(column[chosen] for column in self)


def renumbered(words: Integers, documents: Integers) -> tuple[Tokens, Integers]:
    """Tokens whose words and documents are numbered without gaps, and the old number of each word."""
    old_words, new_words = np.unique(words, return_inverse=True)
    old_documents, new_documents = np.unique(documents, return_inverse=True)
    return Tokens(new_words, new_documents, len(old_words), len(old_documents)), old_words


def read_phrases(corpus: Corpus, lexicon: Lexicon, *, all_mentions: bool) -> tuple[list[str], Phrases]:
    """The canonical terms in order of appearance, and a token for the subject of each triplet and of its inverse.

    A mention outside every triplet is a token too, with `all_mentions` or in a document that has no triplets.
    """
    vocabulary: dict[str, int] = {}
    number = cache(lambda term: vocabulary.setdefault(lexicon.canonical(term), len(vocabulary)))
    with_triplets = {sentence.document for sentence in corpus.sentences if sentence.triplets}
    terms: list[int] = []
    lengths, places = [], []
    passage = filled = 0
    document = chunk = -1
    for sentence in corpus.sentences:
        if sentence.document != document or filled >= (_LONGEST_PASSAGE if sentence.chunk == chunk else _PASSAGE):
            passage, filled = passage + 1, 0
        document, chunk = sentence.document, sentence.chunk
        found = list(_subjects(sentence)) if sentence.triplets else []
        if all_mentions or document not in with_triplets:
            found += [term for term in sentence.terms if term not in found]
        terms += map(number, found)
        filled += len(found)
        lengths.append(len(found))
        places.append((document, passage, chunk, sentence.position))
    columns = np.repeat(np.array(places, np.int64).reshape(-1, 4).T, lengths, axis=1)
    return list(vocabulary), Phrases(np.array(terms, np.int64), *columns)


def _subjects(sentence: StoredSentence) -> Iterator[str]:
    # The store keeps no order within a sentence. What it says most about is most likely what it begins with.
    said = Counter(triplet.subject for triplet in sentence.triplets)
    for triplet in sorted(sentence.triplets, key=lambda triplet: -said[triplet.subject]):
        yield triplet.subject
        if isinstance(triplet.object, str):
            yield triplet.object
