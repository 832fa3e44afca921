"""Which terms name one thing, as Berlin does, and which a kind of thing, as capital city does."""

import re
from collections import Counter

from kgplugin.corpus.model import Corpus, StoredSentence
from kgplugin.language.english import is_ordinary, word_set
from kgplugin.language.regions import REGIONS
from kgplugin.language.wording import is_acronym, is_name
from kgplugin.learning.lexicon import Lexicon
from kgplugin.learning.taxonomy.model import is_a_triplets
from kgplugin.learning.taxonomy.parents import is_empty

_NAMED_PLACES = word_set(
    """river lake hill mountain valley island peninsula basin region province district borough quarter area street
    square avenue motorway canal bridge station airport stadium palace park garden dynasty empire era period war"""
)
_TAXON = re.compile(
    r"[A-Z][a-z]{2,}(?:idae|inae|aceae|oide[ai]|formes|ptera|zoa|theria|therium|saurus|sauria|odon|odonta|morpha|poda)"
)
# Elements with a small letter or a count, unlike the letters of "CNN" or the number of "B52": CO2, GaAs, InGaN.
_ELEMENT = (
    "(?:A[glrsu]|B[aeir]?|C[adelorsu]?|Fe?|G[ade]|H[efg]?|I[nr]?|Kr?|L[ai]|M[gno]|N[abdei]?|O|P[bdt]?|R[bhu]|S[beinr]?"
    "|T[aeil]|W|Xe|Yb|Z[nr])"
)
_FORMULA = re.compile(rf"(?=.*[a-z2-9])(?:{_ELEMENT}[2-9]?){{2,}}")
_LEAST_COUNTED = 0.1  # of a term's mentions
_COUNTED = re.compile(r"\b(?:[Aa]n?|[Ee]ach|[Ee]very) $")


def find_individuals(corpus: Corpus, lexicon: Lexicon) -> frozenset[str]:
    """The canonical terms that are names.

    'NASA' and 'Seine river' are, 'LED' and 'London borough' are not: the text counts those, as in 'an LED' or 'LEDs'.
    """
    terms = list(lexicon)
    modified = {term.rpartition(" ")[2] for term in terms if " " in term and term[0].islower()}  # "embedded SRAM"
    doubtful = {term for term in terms if (is_acronym(term) and term not in modified) or _is_named_place(term)}
    doubtful.update(term for term in terms if is_name(term) and _may_be_kind(term))
    kinds = set(filter(_FORMULA.fullmatch, terms))
    counted = Counter(
        term
        for sentence in corpus.sentences
        for term in doubtful.intersection(sentence.terms)
        if _is_counted(term, sentence)
    )
    kinds.update(term for term, count in counted.items() if count >= _LEAST_COUNTED * lexicon.frequency(term))
    # "Ariidae" is one family, but "Neoptera are insects" speaks of its members.
    for _, (child, parent), triplet in is_a_triplets(corpus, lexicon):
        if triplet.mood == "asserted" and _TAXON.fullmatch(child) and not is_empty(parent):
            kinds.add(child)
    return frozenset(term for term in terms if (is_name(term) or term in doubtful) and term not in kinds)


def _may_be_kind(name: str) -> bool:
    """'Intel CPU' and 'Master of Science' are written like names."""
    words = name.split()
    return len(words) > 1 and name not in REGIONS and (is_acronym(words[-1]) or all(map(is_ordinary, words)))


def _is_counted(term: str, sentence: StoredSentence) -> bool:
    """In 'a European Union directive', it is directives that are."""
    text = sentence.text
    start = text.find(term)
    if start < 0 or any(f"{term} " in other for other in sentence.terms):
        return False
    after = text[start + len(term) : start + len(term) + 2]
    if after[:1] == "s":
        return not after[1:].isalnum()
    if text[:start].endswith("A ") and (start > 2 or not is_acronym(term.split()[-1])):
        return False  # the article of a title: "A Wizard of Mars"
    return after[:1] not in ("-", "'", "’") and bool(_COUNTED.search(text, max(start - 7, 0), start))


def _is_named_place(term: str) -> bool:
    name, _, noun = term.rpartition(" ")
    return noun in _NAMED_PLACES and is_name(name)
