"""What a noun phrase speaks of, and how much of that its term says."""

from typing import NamedTuple

from kgplugin.language.english import is_countable, word_set, zipf
from kgplugin.language.phrases import Phrase
from kgplugin.language.tree import Word

_POINTING = word_set("this that these those such another either which what")
_UNIVERSAL = word_set("a an all every any no")  # "each filament" is each of those just mentioned
_PARTITIVE = word_set("some certain several few many various numerous")
_TYPICAL = word_set("most typical common modern")
_EVERYDAY = 4.3  # Zipf frequency
_COUNTING = word_set("many several various numerous multiple few most")
_COMPARING = word_set("other same similar latter former such following different remaining")
# "a variety of insects" speaks of insects.
_AMOUNTS = word_set(
    """all amount array bit both dozen each few handful hundred kind lot majority many million most much multitude
    none one pair plenty quantity series set several some sort species thousand type variety"""
)
_INDEFINITE_AMOUNTS = word_set("number range group total couple form collection")
# "the city of Berlin" speaks of Berlin.
_LABELS = word_set("city town village state province island county district municipality borough country")


class Mention(NamedTuple):
    term: str
    is_name: bool
    plural: bool
    complete: bool  # not 'size' for 'the size of a gate', nor 'process' for 'this process'
    narrowed: bool  # 'bird' for 'birds that swim' or 'birds in Peru'
    generic: bool  # any member of the kind: 'birds' or 'a bird', but not 'some birds' or 'small birds'
    definite: bool = False  # 'the bird', which may be one bird or the kind
    described: bool = False  # 'tail' for 'a short tail'
    sure: bool = True  # not a pronoun that could also mean something else
    some: bool = False  # 'some birds', 'many birds', 'two birds'


def is_everyday(term: str) -> bool:
    """Such a word leans on its context. 'Capacitors' are the same in any text; 'males' are those of the text."""
    return " " not in term and zipf(term.lower()) >= _EVERYDAY


def core_noun(noun: Word) -> Word:
    """Sees through amounts and labels."""
    while noun.children and (inner := _of_object(noun)):
        counted = noun.lemma in _AMOUNTS or noun.tag == "CD"
        counted |= noun.lemma in _INDEFINITE_AMOUNTS and not noun.has("det", ("the",))
        if noun.has("det", _POINTING):  # "this type of fibre"
            break
        if not (counted or (noun.lemma in _LABELS and noun.has("det", ("the",)) and _is_label(noun, inner))):
            break
        noun = inner
    return noun


def name_of(noun: Word, *, plural: bool = False) -> Word:
    """The name that stands beside a noun, as in 'its capital, Berlin' or 'the asteroid called Lydia'; else the noun.

    With `plural`, also the first name in 'the rivers Spree and Havel'.
    """
    if (noun.tag == "NN" or (plural and noun.tag == "NNS")) and noun.child("det", "poss"):
        for child in noun.children:
            if child.dep == "appos" and child.pos == "PROPN" and not noun.has("punct", ("(", ":")):
                return child
            if child.dep == "acl" and child.i == noun.i + 1 and (name := _given_name(child)):
                return name
    return noun


def _given_name(verb: Word) -> Word | None:
    if verb.lower not in ("called", "named", "known"):
        return None
    link = verb.child("prep")
    name = verb.child("oprd") or (link.child("pobj") if link and link.lower == "as" else None)
    return name if name and name.pos == "PROPN" else None


def _of_object(noun: Word) -> Word | None:
    return next((child.child("pobj") for child in noun.children if child.lower == "of" and child.dep == "prep"), None)


def _is_label(noun: Word, name: Word) -> bool:
    """Unlike 'the largest city of Germany'."""
    return name.pos == "PROPN" and not any(child.tag in ("JJS", "RBS") or child.children for child in _adjectives(noun))


def _adjectives(noun: Word) -> list[Word]:
    return [child for child in noun.children if child.dep == "amod"]


def mention_of(noun: Word, phrase: Phrase) -> Mention:
    outside = [child for child in noun.children if not phrase.start <= child.i < phrase.end]
    plural = noun.tag in ("NNS", "NNPS")
    if phrase.is_name:
        spoilers = ("poss", "nummod") if phrase.title else ("compound", "poss", "nummod")  # "the river Spree" is whole
        complete = not any(child.lower == "of" or child.dep in spoilers for child in outside)
        complete = complete and not _modifies_last(noun) and not any(child.lower in _PARTITIVE for child in outside)
        shortened = is_everyday(phrase.term) and not phrase.term.isupper()  # "the Duke", "the Gate"
        sure = not (shortened and noun.tag == "NNP" and noun.has("det", ("the",)) and is_countable(noun.lower))
        return Mention(phrase.term, True, plural, complete, False, False, sure=sure)
    holds_verb = noun.dep == "dobj" and phrase.start <= noun.head.i < phrase.end
    complete, unrestricted = not (holds_verb or _shares_head(noun)), True
    narrowed = described = some = False
    article = ""
    for child in outside:
        some |= child.lower in _PARTITIVE or child.dep == "nummod"
        if child.dep in ("det", "predet"):
            article = child.lower
            complete &= article not in _POINTING
            unrestricted &= (article in _UNIVERSAL or article == "the") and not child.children  # "nearly all"
        elif child.dep in ("poss", "compound") or child.lower in _COMPARING or child.lower in ("of", "between", "per"):
            complete = False
        elif child.dep in ("amod", "nmod", "nummod") and child.lower != "proper":
            unrestricted = False
            complete &= child.tag not in ("JJR", "JJS") or child.lower in ("more", "most")  # "has the smallest atoms"
            described |= child.dep != "nummod" and child.lower not in _COUNTING and child.lower not in _TYPICAL
        elif child.dep in ("prep", "relcl", "acl") and child.lower not in ("as", "like", "including"):
            narrowed |= not is_set_off(child)
        elif child.dep == "advmod" or child.lower == "like":  # "nearly all birds", "aquatic mammals, like seals"
            unrestricted = False
    if noun.dep == "conj" and not article:  # "some birds and bats"
        unrestricted &= not noun.first_conjunct().child("det", "amod", "poss", "nummod")
    generic = complete and unrestricted and not narrowed
    definite = article == "the"
    kind, one = generic and not definite, generic and definite
    return Mention(phrase.term, False, plural, complete, narrowed, kind, one, described, some=some)


def _shares_head(noun: Word) -> bool:
    """'an aluminium or tantalum plate' speaks of no aluminium."""
    other = noun.child("conj") if noun.tag == "NN" and not noun.child("compound") else None
    while other and not other.child("compound") and other.tag == "NN":
        other = other.child("conj")
    return other is not None and other.child("compound") is not None and not other.child("det")


def _modifies_last(name: Word) -> bool:
    """'Hindu, Sikh and Jewish communities' speaks of communities."""
    if not name.child("conj") or name.first_conjunct().child("det"):
        return False
    last = name.conjuncts()[-1]
    return last.tag == "NNS" and any(child.dep == "amod" and child.text.istitle() for child in last.children)


def is_set_off(modifier: Word) -> bool:
    """A modifier behind a comma or a bracket adds to its noun. Any other narrows it."""
    start = min(word.i for word in modifier.subtree())
    marks = (*modifier.head.children, *modifier.children)
    return any(mark.text in ",(" and mark.i in (start - 1, start) for mark in marks)
