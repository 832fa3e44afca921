"""Nouns that say too little, outside their sentence, to be the end of a relation."""

from functools import lru_cache

from kgplugin.language.english import word_set
from kgplugin.language.triplets.values import is_unit
from kgplugin.language.wording import head
from kgplugin.learning.termhood import is_generic

# They leave open what they stand for, even with a modifier: "has a special structure", "has various adaptations".
_SHELLS = word_set(
    """ability adaptation advantage alternative amount approach area arrangement aspect basis behavior behaviour
    benefit capability category change characteristic class combination concept condition configuration difference
    disadvantage drawback effect example factor feature form function group idea issue kind level limit limitation
    lineage manner means mechanism member method number option parameter part pattern portion problem property purpose
    range region requirement result role section set shape side size solution state step strategy structure technique
    term trait type unit use value variant variation variety version way"""
)
# Too broad alone, but not in "storage device".
_BROAD = word_set(
    """access action analogy body capacity city collection company component continent country design device dimension
    element environment equipment event history individual input layer line material model object operation
    organization output package performance population potential product program project prototype quality research
    segment service site space species subclass subfield substance surface system technology test tool"""
)
_COMPARED = word_set("higher lower greater larger smaller longer shorter better long single")


@lru_cache(maxsize=1 << 16)
def is_vague(term: str) -> bool:
    return (
        is_generic(term)
        or is_unit(term)
        or term in _BROAD
        or head(term) in _SHELLS
        or term.partition(" ")[0] in _COMPARED
    )
