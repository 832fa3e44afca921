"""When a clause holds: always, only in the past, or only under some condition."""

from kgplugin.language.english import word_set
from kgplugin.language.tree import VERBAL, Word
from kgplugin.language.triplets.clauses import Clause
from kgplugin.language.triplets.places import LOCATING

_HEDGES = word_set(
    """sometimes often occasionally also then now only still first once later originally formerly previously initially
    thus therefore instead again frequently usually typically generally normally commonly mostly nearly"""
)
_ASPECTUAL = frozenset({"begin", "start", "continue", "tend", "manage"})
_COUNTS = frozenset({"census", "population"})
_RECENT = 2000  # a count from before this year is history
_ASSERTING = frozenset({"because", "although", "though", "whereas", "while"})


def is_transparent(governor: Clause) -> bool:
    """'tends to eat' and 'is estimated to be' say what their second verb says."""
    return governor.verb.lemma in _ASPECTUAL or governor.verb.lemma == "estimate"


def is_unconditional(clause: Clause) -> bool:
    """Not 'when a diode conducts current', nor 'a diode conducts current when ...'."""
    verb = clause.verb.first_conjunct()
    if verb.dep == "advcl":
        stative = clause.passive or verb.lemma in LOCATING  # "Founded in 1968, ...", "Standing on the Thames, ..."
        if not stative or verb.i > verb.head.i or verb.child("mark", "advmod"):
            return verb.has("mark", _ASSERTING) and verb.child("nsubj") is not None
    for word in (verb,) if verb is clause.verb else (verb, clause.verb):
        for child in word.children:
            if child.lower in ("respectively", "when", "whenever"):
                return False
            if child.dep == "advcl" and (
                child.has("advmod", ("when", "whenever")) or child.has("mark", ("once", "until", "as"))
            ):
                return False
    return not clause.governor or clause.governor.verb.lemma in ("use", "estimate")


def is_past(clause: Clause) -> bool:
    """The perfect tense counts too. A bare participle has no tense."""
    if clause.governor:
        return is_past(clause.governor)
    finite = _finite(clause)
    if finite is not clause.verb:
        return (finite.tag == "VBD" or finite.lemma == "have") and not _reports_count(clause.verb)
    if clause.verb.tag == "VBG":
        return any(word.tag == "VBD" or word.has("auxpass", ("be",)) for word in clause.verb.ancestors())
    past = (clause.verb.tag in ("VBD", "VBN") and not clause.passive) or clause.verb.lemma == "become"
    return past and not _reports_count(clause.verb)


def is_habitual(clause: Clause) -> bool:
    """In the simple present, with nothing that limits it to some times or places."""
    finite = _finite(clause)
    if clause.verb.dep == "acl":
        finite = clause.verb.head.head
    elif clause.verb.tag == "VBG" or (finite.lemma == "have" and finite is not clause.verb):
        return False
    if finite.tag not in ("VBZ", "VBP") or finite.pos not in VERBAL:
        return False
    for child in (*clause.verb.children, *clause.verb.first_conjunct().children):
        if (child.dep == "prep" and child.i < child.head.i) or (child.dep == "advmod" and child.lower in _HEDGES):
            return False
    return True


def _finite(clause: Clause) -> Word:
    for word in clause.group:
        if word.dep in ("aux", "auxpass"):
            return word
    return clause.verb


def _reports_count(verb: Word) -> bool:
    """'As of 2016 the population was 500' and 'had 500 residents at the census' give the latest known figure."""
    if verb.lemma not in ("be", "have", "estimate"):
        return False
    words = verb.subtree()
    if not any(word.lower in _COUNTS or (word.lower == "as" and word.has("prep", ("of",))) for word in words):
        return False
    years = [int(word.text) for word in words if len(word.text) == 4 and word.text.isdecimal()]
    return max(years) >= _RECENT if years else any(word.lower == "census" for word in words)
