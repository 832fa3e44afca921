"""The sentence that defines a term."""

import re

from kgplugin.corpus.model import Corpus
from kgplugin.language.model import IS_A
from kgplugin.language.wording import fold
from kgplugin.learning.lexicon import Lexicon

_DEFINING_RULES = ("definition", "kind of", "classification", "copula")
_LONGEST = 500  # characters
# "In electronics, ..." may come first; "However, ..." would lean on the sentence before.
_FIELD = re.compile(r"^In [\w -]{3,40}, ")


def defining_sentences(corpus: Corpus, lexicon: Lexicon) -> dict[str, int]:
    """For each canonical term, the best sentence that opens with it and says what it is."""
    best: dict[str, tuple[bool, bool, int]] = {}
    for index, sentence in enumerate(corpus.sentences):
        for triplet in sentence.triplets:
            if triplet.relation != IS_A or triplet.mood != "asserted" or triplet.rule not in _DEFINING_RULES:
                continue
            opening = fold(_FIELD.sub("", sentence.text)[: len(triplet.subject) + 30])
            if len(sentence.text) <= _LONGEST and f"{opening} ".startswith(f"{fold(triplet.subject)} "):
                term = lexicon.canonical(triplet.subject)
                rank = (sentence.position > 1, triplet.rule == "copula", index)
                best[term] = min(rank, best.get(term, rank))
    return {term: rank[-1] for term, rank in best.items()}
