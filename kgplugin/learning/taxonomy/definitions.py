"""The sentence that defines a term."""

import re

from kgplugin.corpus.model import Corpus
from kgplugin.language.modifiers import EMPTY_MODIFIERS, LOOSE_MODIFIERS
from kgplugin.language.wording import fold
from kgplugin.learning.lexicon import Lexicon
from kgplugin.learning.taxonomy.model import is_a_triplets
from kgplugin.learning.taxonomy.parents import is_empty

_DEFINING_RULES = ("definition", "kind of", "classification", "copula")
_NARROWING = ("for ", "of ")
_CLAUSE = re.compile(r" (?:that|which|who|whose|where|whereby|used) ")  # it makes up for a vague parent
_LONGEST = 500  # characters
# "In electronics, ..." may come first; "However, ..." would lean on the sentence before.
_FIELD = re.compile(r"^In [\w -]{3,40}, ")


def defining_sentences(corpus: Corpus, lexicon: Lexicon) -> dict[str, int]:
    """For each canonical term, the best sentence that opens with it and says what it is."""
    best: dict[str, tuple[bool, bool, int]] = {}
    for index, (term, parent), triplet in is_a_triplets(corpus, lexicon):
        sentence = corpus.sentences[index]
        if triplet.mood == "asserted" and triplet.rule in _DEFINING_RULES and len(sentence.text) <= _LONGEST:
            opening = fold(_FIELD.sub("", sentence.text)[: len(triplet.subject) + 30])
            subject = f"{fold(triplet.subject)} "
            # "Transport for London is ..." defines no Transport.
            whole = f"{opening} ".startswith(subject) and not opening.removeprefix(subject).startswith(_NARROWING)
            if whole and not _is_remark(sentence.text, parent):
                rank = (sentence.position > 1, triplet.rule == "copula", index)
                best[term] = min(rank, best.get(term, rank))
    return {term: rank[-1] for term, rank in best.items()}


def _is_remark(text: str, parent: str) -> bool:
    """'Heat is a major factor' and 'Cycling is a popular way to travel' judge a thing, and do not say what it is."""
    if not is_empty(parent, of_individual=True) or _CLAUSE.search(text):
        return False
    modifier = text.partition(f" {parent}")[0].rpartition(" ")[2]
    return modifier in EMPTY_MODIFIERS or modifier in LOOSE_MODIFIERS
