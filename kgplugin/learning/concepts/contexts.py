"""The company that each term keeps: tables of terms by features that terms of one kind tend to share."""

import re
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from scipy import sparse

from kgplugin.corpus.model import StoredSentence
from kgplugin.language.wording import fold, head, is_name
from kgplugin.learning.concepts.vocabulary import Vocabulary

Features = Iterator[tuple[int, Hashable]]

# What stands between two items of a list: "Dookie (1994), Insomniac and the ..."
_BETWEEN_ITEMS = re.compile(r"""["”']?\s*(?:\([^()]*\))?\s*(?:[,;/]\s*(?:and |or )?|and |or |& )(?:the |an? )?["“']?""")
_ENDING = re.compile(r"(?:e?s)?(?!\w)")
_TOKEN = re.compile(r"\w+|\S")
_DIGITS = str.maketrans("123456789", "000000000")
_WINDOW = 40  # characters, enough for two words


class _Mention(NamedTuple):
    start: int
    end: int
    term: int


def context_tables(vocabulary: Vocabulary) -> dict[str, sparse.csr_array]:
    sentences = [(sentence, _lists(sentence, vocabulary)) for sentence in vocabulary.corpus.sentences]
    coordinated = (
        (mention.term, (number, items[0].start))
        for number, (_, lists) in enumerate(sentences)
        for items in lists
        for mention in items
        if len(items) > 1
    )
    syntax = (pair for sentence, lists in sentences for pair in _syntax(sentence, lists, vocabulary))
    return {
        "syntax": vocabulary.table(syntax),
        "coordination": vocabulary.table(coordinated),
        "parents": vocabulary.table(_parents(vocabulary)),
        "words": vocabulary.table(_words(vocabulary)),
        "shape": vocabulary.table(_shapes(vocabulary)),
    }


def _lists(sentence: StoredSentence, vocabulary: Vocabulary) -> list[list[_Mention]]:
    """The sentence's mentions in reading order, grouped where they are coordinated."""
    text = sentence.text.lower()
    if sum(map(len, sentence.terms)) + 2 * len(sentence.terms) - 2 == len(text) and not sentence.triplets:
        return []  # the terms of a user's own extractor, set side by side: their order tells nothing
    mentions: list[_Mention] = []
    for term in sorted(filter(vocabulary.numbers.__contains__, sentence.terms), key=len, reverse=True):
        start = -1
        while (start := text.find(term.lower(), start + 1)) >= 0:
            ending = _ENDING.match(text, start + len(term.lower()))
            whole = ending and not (start and text[start - 1].isalnum())
            if ending and whole and all(ending.end() <= other.start or start >= other.end for other in mentions):
                mentions.append(_Mention(start, ending.end(), vocabulary.numbers[term]))
                break
    lists: list[list[_Mention]] = []
    for mention in sorted(mentions):
        if lists and _BETWEEN_ITEMS.fullmatch(text, lists[-1][-1].end, mention.start):
            lists[-1].append(mention)
        else:
            lists.append([mention])
    return lists


def _syntax(sentence: StoredSentence, lists: list[list[_Mention]], vocabulary: Vocabulary) -> Features:
    """The relations that a term takes part in, and the words around it. A list's items share what precedes the list."""
    text = sentence.text.lower().translate(_DIGITS)
    for items in lists:
        before = _TOKEN.findall(text, max(items[0].start - _WINDOW, 0), items[0].start)
        for mention in items:
            after = _TOKEN.findall(text, mention.end, mention.end + _WINDOW)
            for width in (1, 2):
                yield mention.term, ("after", width, *before[-width:])
                yield mention.term, ("before", width, *after[:width])
    for triplet in sentence.triplets:
        for role, term in (("subject", triplet.subject), ("object", triplet.object)):
            if isinstance(term, str) and term in vocabulary.numbers:
                yield vocabulary.numbers[term], (role, triplet.relation)


def _parents(vocabulary: Vocabulary) -> Features:
    """What the text calls a term: "band" for each of "bands such as Blur and Oasis", and for "band" itself."""
    pairs = {
        (vocabulary.numbers[term], head(kind))
        for member, kind in vocabulary.stated_kinds()
        for term in (member, kind)
        if term in vocabulary.numbers
    }
    yield from sorted(pairs)


def _words(vocabulary: Vocabulary) -> Features:
    for number, term in enumerate(vocabulary.terms):
        yield from ((number, word) for word in sorted(set(fold(term).split())))
        yield number, ("head", fold(head(term)))


def _shapes(vocabulary: Vocabulary) -> Features:
    for number, term in enumerate(vocabulary.terms):
        yield number, (is_name(term), min(term.count(" "), 2), term[0].isdigit())
