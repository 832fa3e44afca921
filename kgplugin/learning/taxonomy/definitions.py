"""The sentence that defines a term."""

import re

from kgplugin.corpus.model import Corpus
from kgplugin.language.wording import fold
from kgplugin.learning.lexicon import Lexicon
from kgplugin.learning.taxonomy.model import is_a_triplets

_DEFINING_RULES = ("definition", "kind of", "classification", "copula")
_LONGEST = 500  # characters
# "In electronics, ..." may come first; "However, ..." would lean on the sentence before.
_FIELD = re.compile(r"^In [\w -]{3,40}, ")


def defining_sentences(corpus: Corpus, lexicon: Lexicon) -> dict[str, int]:
    """For each canonical term, the best sentence that opens with it and says what it is."""
    best: dict[str, tuple[bool, bool, int]] = {}
    for index, (term, _), triplet in is_a_triplets(corpus, lexicon):
        sentence = corpus.sentences[index]
        if triplet.mood == "asserted" and triplet.rule in _DEFINING_RULES and len(sentence.text) <= _LONGEST:
            opening = fold(_FIELD.sub("", sentence.text)[: len(triplet.subject) + 30])
            if f"{opening} ".startswith(f"{fold(triplet.subject)} "):
                rank = (sentence.position > 1, triplet.rule == "copula", index)
                best[term] = min(rank, best.get(term, rank))
    return {term: rank[-1] for term, rank in best.items()}
