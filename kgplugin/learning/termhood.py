"""How far each phrase of a corpus is a term of its domain."""

import math

from kgplugin.corpus.model import Corpus
from kgplugin.language.english import word_set, zipf
from kgplugin.language.wording import fold
from kgplugin.learning.context import Context
from kgplugin.learning.lexicon import Lexicon

KEEP = 0.5
"""From this termhood on, a term is worth exporting without other evidence."""

_GENERIC = word_set(
    """thing way kind sort type form example instance case result aspect part number amount lot variety range use fact
    reason purpose addition order term time year day month week century decade period end beginning place point side
    matter issue problem question answer idea detail difference change increase decrease effect advantage disadvantage
    benefit need possibility ability importance basis context respect regard view sense course extent degree level
    majority minority rest half couple pair series set total figure table section chapter page paragraph reference
    note appendix annex introduction conclusion summary overview name item feature factor role situation approach
    exception comparison contrast consequence presence absence lack attempt means manner version percent"""
)


def is_generic(term: str) -> bool:
    """Whether a term says nothing of any domain: "result", "example"."""
    return term in _GENERIC


def rank_terms(corpus: Corpus, lexicon: Lexicon, context: Context) -> dict[str, float]:
    """The termhood of every canonical term, from 0 to 1."""
    scores = {}
    for term in lexicon:
        rarity = max(6 - min(map(zipf, fold(term).split()), default=6), 0) / 2 + 0.5 * (" " in term)
        weight = 0 if is_generic(term) else math.log(lexicon.frequency(term) + 0.5) * min(rarity, 2)
        scores[term] = round(weight / (weight + 1.2), 3)
    return scores
