"""Which terms name one thing, as Berlin does, and which a kind of thing, as capital city does."""

import re

from kgplugin.corpus.model import Corpus
from kgplugin.language.english import word_set
from kgplugin.language.wording import is_acronym, is_name
from kgplugin.learning.lexicon import Lexicon

_NAMED_PLACES = word_set(
    """river lake hill mountain valley island peninsula basin region province district borough quarter area street
    square avenue motorway canal bridge station airport stadium palace park garden dynasty empire era period war"""
)


def find_individuals(corpus: Corpus, lexicon: Lexicon) -> frozenset[str]:
    """The canonical terms that are names.

    'NASA' and 'Seine river' are, 'LED' and 'London borough' are not: the text counts those, as in 'an LED' or 'LEDs'.
    """
    doubtful = {term for term in lexicon if is_acronym(term) or _is_named_place(term)}
    for sentence in corpus.sentences:
        for term in doubtful.intersection(sentence.terms):
            if re.search(rf"\b[Aa]n? {re.escape(term)}\b|\b{re.escape(term)}s\b", sentence.text):
                doubtful.remove(term)
    return frozenset(filter(is_name, lexicon)) | doubtful


def _is_named_place(term: str) -> bool:
    name, _, noun = term.rpartition(" ")
    return noun in _NAMED_PLACES and is_name(name)
