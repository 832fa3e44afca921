"""Which terms name one thing, as Berlin does, and which a kind of thing, as capital city does."""

import re

from kgplugin.corpus.model import Corpus
from kgplugin.language.wording import is_acronym, is_name
from kgplugin.learning.lexicon import Lexicon


def find_individuals(corpus: Corpus, lexicon: Lexicon) -> frozenset[str]:
    """The canonical terms that are names. An acronym is one unless the text counts it: 'an LED', 'two LEDs'."""
    acronyms = {term for term in lexicon if is_acronym(term)}
    for sentence in corpus.sentences:
        for term in acronyms.intersection(sentence.terms):
            if re.search(rf"\b[Aa]n? {re.escape(term)}\b|\b{re.escape(term)}s\b", sentence.text):
                acronyms.remove(term)
    return frozenset(filter(is_name, lexicon)) | acronyms
