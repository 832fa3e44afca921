"""What an is-a rule finds, and the questions about nouns that all the rules ask."""

from typing import NamedTuple

from spacy.tokens import Token

KIND_NOUNS = frozenset(
    """type kind sort form species subspecies breed variety variant version class subclass subtype category genre style
    brand example instance case make grade""".split()
)
# "Catfish are a group of fish" speaks of each catfish, but "a flock is a group of birds" not of each flock.
GROUP_NOUNS = frozenset(
    """group subgroup family subfamily superfamily genus order suborder clade lineage phylum tribe series range set
    number collection pair couple lot host array assortment selection multitude handful majority""".split()
)
_PARTIAL = frozenset(
    """some many most several few other certain various such this these that those no any either neither both
    another only same remaining""".split()
)


class Claim(NamedTuple):
    child: Token | str  # a noun or pronoun, or else the term itself
    parent: Token | str
    rule: str
    anchor: Token  # the word whose mood the claim takes
    generic: bool = False


def is_noun(token: Token) -> bool:
    return token.pos_ in ("NOUN", "PROPN")


def is_plural(noun: Token) -> bool:
    return noun.tag_ in ("NNS", "NNPS")


def dependents(token: Token, *labels: str) -> list[Token]:
    return [child for child in token.children if child.dep_ in labels]


def has_modifier(noun: Token, words: frozenset[str]) -> bool:
    return any(left.lower_ in words for left in noun.lefts)


def article(noun: Token) -> str:
    """'a', 'the', another determiner, 'whose' for any possessor, or '' for a bare noun."""
    for left in noun.lefts:
        if left.dep_ == "poss":
            return "whose"
        if left.dep_ == "det":
            return "a" if left.lower_ == "an" else left.lower_
    return ""


def object_of(token: Token, preposition: str = "of") -> Token | None:
    for child in token.rights:
        if child.lower_ == preposition:
            return next((noun for noun in child.rights if noun.dep_ == "pobj" and is_noun(noun)), None)
    return None


def is_partial(noun: Token) -> bool:
    """'Some birds', 'this device' and 'two wires' are not the whole of their kind."""
    return any(left.lower_ in _PARTIAL or left.dep_ in ("nummod", "poss") for left in noun.lefts)


def is_narrowed(noun: Token) -> bool:
    """'Birds of Chile' and 'birds that swim' are fewer than the term 'bird' covers."""
    return any(
        right.dep_ in ("prep", "acl", "relcl") and not noun.doc[right.left_edge.i - 1].is_punct
        for right in noun.rights
        if right.lower_ not in ("as", "like", "including")
    )


def is_superlative(noun: Token) -> bool:
    return any(left.tag_ == "JJS" or any(word.tag_ == "RBS" for word in left.lefts) for left in noun.lefts)


def see_through(noun: Token, *, groups: bool) -> Token:
    """From 'one of the kinds of bird' to 'bird'. With `groups`, also from 'a family of birds'."""
    word = noun.lower_ if noun.lower_ == "species" else noun.lemma_.lower()
    inner = object_of(noun)
    if inner is None:
        return noun
    if word in KIND_NOUNS or (groups and word in GROUP_NOUNS):
        return see_through(inner, groups=groups)
    if word in ("one", "some", "member", "representative") and (is_plural(inner) or inner.lemma_ in KIND_NOUNS):
        return see_through(inner, groups=True)
    return noun
