"""What an is-a rule finds, and the questions about nouns that all the rules ask."""

from collections.abc import Container
from typing import NamedTuple

from spacy.tokens import Doc

from kgplugin.language.english import word_set
from kgplugin.language.phrases import Phrase, Phrases
from kgplugin.language.tree import Word, words_of

KIND_NOUNS = word_set(
    """type kind sort form species subspecies breed variety variant version class subclass subtype category example
    instance"""
)
# "Catfish are a group of fish" speaks of each catfish, but "a flock is a group of birds" not of each flock.
GROUP_NOUNS = word_set(
    """group subgroup family subfamily superfamily genus order suborder clade lineage phylum tribe series range set
    number collection pair couple lot host array assortment selection multitude handful majority dozen hundred
    thousand million"""
)
POSSESSIVES = word_set("'s ’s ' ’")
_OWNERS = word_set("its their his her")
_NOT_NARROWING = word_set("like as it they")
_UNCHANGING = ("fish", "sheep", "deer", "cattle", "craft", "species", "bacteria", "media")
_MEMBER_NOUNS = word_set("one some many several member representative")
_PARTIAL = word_set(
    "some many most several few other certain various such this these that those another only same remaining each"
)


class Claim(NamedTuple):
    child: Word
    parent: Word | str  # a noun, or else the term itself
    rule: str
    anchor: Word  # the word whose mood the claim takes
    generic: bool = False


class Passage:
    """A parsed text's words and phrases by position. Past either end there is neither."""

    def __init__(self, doc: Doc, phrases: Phrases) -> None:
        self.words = words_of(doc)
        self._phrases = phrases

    def lower(self, position: int) -> str:
        return self.words[position].lower if 0 <= position < len(self.words) else ""

    def pos(self, position: int) -> str:
        return self.words[position].pos if 0 <= position < len(self.words) else ""

    def phrase(self, position: int) -> Phrase | None:
        return self._phrases.of(self.words[position]) if 0 <= position < len(self.words) else None

    def is_name(self, noun: Word) -> bool:
        phrase = self.phrase(noun.i)
        return phrase is not None and phrase.is_name

    def runs_on(self, noun: Word) -> bool:
        """Whether the noun only modifies what follows it, whatever the parser says: 'Yb:YAG', 'tin electrolytic'."""
        phrase = self.phrase(noun.i)
        if phrase is None:
            return False
        glued = self.lower(phrase.end) in ("-", "/", ":") and not self.words[phrase.end].space
        adjective = self.pos(phrase.end) == "ADJ" and self.pos(phrase.end + 1) in ("PUNCT", "CCONJ")
        return glued or adjective or self.lower(phrase.end) in POSSESSIVES or self.phrase(phrase.end) is not None

    def is_aside(self, word: Word, later: Word) -> bool:
        """Whether the word stands in brackets that close before the later one."""
        between = [other.text for other in self.words[word.i : later.i]]
        return between.count(")") > between.count("(")

    def is_whole(self, noun: Word) -> bool:
        """Whether all that the term covers is meant: not so in 'some birds', 'large birds' or 'birds of Chile'."""
        phrase = self.phrase(noun.i)
        if phrase is None or phrase.is_name:
            return not (phrase and self.phrase(phrase.end))
        left_out = any(child.dep in ("amod", "nmod") and child.i < phrase.start for child in noun.children)
        narrowed = self.pos(phrase.end) in ("ADP", "PRON") and self.lower(phrase.end) not in _NOT_NARROWING
        following = [
            child for child in noun.children if child.dep in ("prep", "acl", "relcl") and child.i >= phrase.end
        ]
        if following and self.pos(phrase.end) != "PUNCT":
            narrowed = following[0].lower not in ("like", "as", "including")
        elif noun.dep not in ("nsubj", "nsubjpass"):
            narrowed = self.lower(phrase.end) == "of"
        return not (left_out or narrowed or is_partial(noun) or self.lower(self.start(phrase) - 1) == "not")

    def start(self, phrase: Phrase) -> int:
        """Where the phrase starts with its determiners and the modifiers that its term leaves out."""
        start = phrase.start
        while self.pos(start - 1) in ("DET", "ADJ", "NUM", "ADV") or self.lower(start - 1) in _OWNERS:
            start -= 1
        return start


def is_noun(word: Word) -> bool:
    """The tagger takes the last word of 'is a mammal' for an adjective."""
    return word.pos in ("NOUN", "PROPN") or (word.tag == "JJ" and word.dep == "attr" and article(word) == "a")


def is_plural(noun: Word) -> bool:
    """The tagger takes 'some fish' for a singular."""
    unchanging = noun.lower.endswith(_UNCHANGING) and article(noun) not in ("a", "the", "this", "each")
    return noun.tag in ("NNS", "NNPS") or unchanging


def dependents(word: Word, *labels: str) -> list[Word]:
    return [child for child in word.children if child.dep in labels]


def has_modifier(word: Word, modifiers: Container[str]) -> bool:
    return any(child.lower in modifiers for child in word.children)


def article(noun: Word) -> str:
    """'a', 'the', another determiner, 'whose' for any possessor, or '' for a bare noun."""
    if noun.child("poss"):
        return "whose"
    determiner = noun.child("det")
    return "" if determiner is None else "a" if determiner.lower == "an" else determiner.lower


def object_of(word: Word, preposition: str = "of") -> Word | None:
    objects = (child.child("pobj") for child in word.children if child.lower == preposition and child.i > word.i)
    return next((noun for noun in objects if noun and is_noun(noun)), None)


def is_partial(noun: Word) -> bool:
    """'Some birds', 'this device' and 'two wires' are not the whole of their kind."""
    return any(c.i < noun.i and (c.lower in _PARTIAL or c.dep in ("nummod", "poss")) for c in noun.children)


def is_only_shown(noun: Word) -> bool:
    """An example of urban planning shows it, and is no kind of it."""
    shown = noun.dep == "pobj" and noun.head.head.lemma in ("example", "instance")
    return shown and not article(noun) and not is_plural(noun)


def is_superlative(noun: Word) -> bool:
    adjectives = [word for word in dependents(noun, "amod") if word.lower != "most"]
    return any(word.tag == "JJS" or has_modifier(word, ("most", "least")) for word in adjectives)


def see_through(noun: Word, *, groups: bool) -> Word:
    """From 'one of the kinds of bird' to 'bird'. With `groups`, also from 'a family of birds'."""
    while inner := object_of(noun):
        if noun.lemma in _MEMBER_NOUNS and (is_plural(inner) or inner.lemma in KIND_NOUNS or noun.lemma == "one"):
            groups = True
        elif not ({noun.lemma, noun.lower} & KIND_NOUNS or (groups and noun.lemma in GROUP_NOUNS)):
            break
        noun = inner
    return noun
