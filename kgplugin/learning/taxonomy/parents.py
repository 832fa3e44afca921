"""Which terms say enough to be a parent, and which wording of a parent to keep."""

import re
from collections.abc import Iterator

from kgplugin.language.english import is_only_adjective, word_set, zipf
from kgplugin.language.generic import GENERIC_NOUNS
from kgplugin.language.wording import head, is_name, is_run_on
from kgplugin.learning.lexicon import Lexicon

# Shell nouns stand for whatever the sentence puts into them, with any modifier: "a classic example".
_SHELLS = word_set(
    """example aspect thing way kind sort type subtype form instance case result fact reason issue problem exception
    cause consequence basis choice option name term word matter subject topic item one other variety variant version
    advantage disadvantage benefit drawback limitation difficulty challenge concern consideration possibility idea
    goal aim purpose objective step success use usage need requirement criterion difference similarity change
    improvement addition contribution achievement trend key solution answer attempt means manner detail favorite
    favourite highlight exemplar rest remainder majority minority half lot couple pair amount total percent percentage
    proportion portion piece deal time year day decade century moment beginning end start origin home focus heart
    backbone cornerstone mainstay symbol emblem sign evidence indication synonym abbreviation acronym translation
    combination mix range series set variation extension modification reference description definition presence
    absence lack importance significance situation circumstance context role thanks entry implementation phrase nickname
    misnomer opportunity representation preview understanding"""
)
# These say how a thing stands to another, not what it is.
_RELATIONAL = word_set(
    """counterpart equivalent alternative substitute replacement candidate successor predecessor precursor forerunner
    prelude ancestor descendant derivative offshoot relative neighbor neighbour rival competitor partner colleague
    friend ally enemy guest father mother son daughter brother sister wife husband cousin uncle nephew grandfather
    grandmother grandson heir disciple follower target victim winner holder beneficiary stakeholder threat risk
    birthplace headquarters scene subfield subdivision subset constituent responsibility prey"""
)
# These need a complement, "the source of the Nile", unless a compound supplies it: "light source".
_INCOMPLETE = word_set(
    """part member source factor feature characteristic site seat center centre hub location place point area field
    domain section segment level stage phase number group collection unit element component application function
    effect product model design development approach concept measure size value rate ratio degree figure base
    foundation host head body line branch division destination object entity activity action event work works
    practice operation task parameter quality attribute trait class category side player producer supplier user
    customer consumer provider resource influence force interest system structure state mode block link service
    condition period leader pioneer individual people market array failure relationship environment technology method
    property variable capacity composition shape setting spot stretch layer core construction investment history"""
)
# A name may be a family or a genus, but no one animal is.
_RANKS = word_set(
    "species subspecies genus family subfamily superfamily order suborder phylum subphylum clade taxon lineage"
)
# Of the generic nouns, these alone are kinds of thing.
_GENERIC_KINDS = word_set("process technique person author era order")
# These belong to the next word: a low friction polymer is no friction polymer.
_SCALAR = word_set("low high long short special full wide narrow open free fast slow top")
# These rank a thing among others, or place it from the writer's point of view.
_RANKING = word_set(
    """top principal main major leading key premier dominant predominant foremost example single alternative local
    foreign neighbouring neighboring surrounding northernmost southernmost easternmost westernmost"""
)
_ADJECTIVE = re.compile(r"[A-Z\d].*|.*-.*|.{3,}(?:al|ic|ive|ous|ful|less|ble|ish|ed|ary|ern|ant|ent|ly|lar)")
_ESTABLISHED = 2  # sentences
_ESTABLISHED_RANKING = 10  # "single crystal", "main memory"


def endings(term: str, lexicon: Lexicon) -> Iterator[str]:
    """The shorter terms that end this one, longest first: 'violin maker', then 'maker', for 'Italian violin maker'."""
    words = term.split()
    if words[-1] == head(term):
        yield from (lexicon.canonical(" ".join(words[start:])) for start in range(1, len(words)))


def is_empty(term: str, *, of_individual: bool = False) -> bool:
    """Whether being one says nothing of what something is."""
    noun = head(term).removeprefix("near-").removeprefix("co-")
    if term in GENERIC_NOUNS and term not in _GENERIC_KINDS:
        return True
    if noun in _INCOMPLETE and term.partition(" ")[0] in _RELATIONAL:  # "sister group"
        return True
    return noun in _SHELLS or noun in _RELATIONAL or term in _INCOMPLETE or (noun in _RANKS and not of_individual)


def settled_parent(term: str, lexicon: Lexicon, *, of_individual: bool) -> str | None:
    """A passing description gives way to the term inside it: 'dark African wood' to 'wood', but not 'soap opera'."""
    words, noun = term.split(), head(term)
    fragment = False  # "friction polymer" of "low friction polymer", "age valley" of "ice age valley"
    for start in range(1, words.index(noun) + 1 if noun in words else 0):
        modifier, phrase = words[start - 1], " ".join(words[start - 1 :])
        rambling = len(words) - start > 2 and lexicon.frequency(phrase) < _ESTABLISHED
        if not (fragment or rambling or _only_describes(modifier, phrase, lexicon)):
            break
        term = lexicon.canonical(" ".join(words[start:]))
        cut_inside = fragment or modifier in _SCALAR or not (modifier in _RANKING or _is_adjective(modifier))
        fragment = cut_inside and not lexicon.frequency(term)
    no_noun = is_name(term) or len(head(term)) < 3 or is_only_adjective(head(term))
    return None if no_noun or is_empty(term, of_individual=of_individual) else term


def _only_describes(modifier: str, term: str, lexicon: Lexicon) -> bool:
    if lexicon.frequency(term) >= (_ESTABLISHED_RANKING if modifier in _RANKING else _ESTABLISHED):
        return False
    if modifier in _RANKING:
        return True
    known = modifier[0].isdigit() or any(lexicon.frequency(ending) for ending in endings(term, lexicon))
    return is_run_on(term) or (known and _is_adjective(modifier))


def _is_adjective(word: str) -> bool:
    """By its ending, or by having a superlative: 'darkest'. A word with a plural, like 'capital', is a noun."""
    stems = (word.removesuffix("e"), word + word[-1], re.sub("y$", "i", word))
    if word.islower() and zipf(word + "s") > max(zipf(word) - 1.6, 3):
        return False
    return bool(_ADJECTIVE.fullmatch(word)) or any(zipf(stem + "est") > 2 for stem in stems)
