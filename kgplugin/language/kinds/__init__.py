"""The is-a triplets of a sentence. Each names its rule, which tells the taxonomy how far to trust it."""

from collections.abc import Callable, Iterator

from spacy.tokens import Span, Token

from kgplugin.language.kinds import appositions, copulas, examples
from kgplugin.language.kinds.claims import Claim, article, has_modifier
from kgplugin.language.model import IS_A, Mood, Triplet
from kgplugin.language.mood import mood_of
from kgplugin.language.phrases import Phrases

_LIST_CUES = frozenset(["including", "like", "e.g.", "example", "especially", "particularly", "notably"])
# A fake gun is no gun, and a former capital no capital.
_DENYING = frozenset(
    "former fake false alleged supposed so-called potential possible would-be future proposed fictional mock".split()
)


def kind_triplets(sentence: Span, phrases: Phrases, resolve: Callable[[Token], str | None]) -> Iterator[Triplet]:
    """`resolve` gives the term that a noun or pronoun stands for."""
    found: set[tuple[str, str]] = set()
    for token in sentence:
        for claim in _claims(token, phrases):
            child = claim.child if isinstance(claim.child, str) else resolve(claim.child)
            parent = _parent_term(claim.parent, phrases)
            if child and parent and child != parent and (child, parent) not in found:
                found.add((child, parent))
                yield Triplet(child, IS_A, parent, rule=claim.rule, mood=_mood(claim), generic=claim.generic)


def _claims(token: Token, phrases: Phrases) -> Iterator[Claim]:
    word, lemma, label = token.lower_, token.lemma_, token.dep_
    if lemma == "be":
        yield from copulas.copula(token)
    elif word == "such":
        yield from examples.such_as(token, phrases)
    elif word == "other":
        yield from examples.and_other(token, phrases)
    elif word in _LIST_CUES:
        yield from examples.including(token, phrases)
    elif lemma == "include":
        yield from examples.include(token, phrases)
    elif lemma in copulas.CLASSIFYING:
        yield from copulas.classification(token)
    elif lemma in copulas.NAMING:
        yield from copulas.naming(token)
    elif word in appositions.TITLES and token.is_title:
        yield from appositions.title(token, phrases)
    elif label in ("compound", "nmod") and token.is_lower and token.head.pos_ == "PROPN":
        yield from appositions.role(token, phrases)
    elif word in appositions.PLACES:
        yield from appositions.place(token, phrases)
    if label == "appos":
        yield from appositions.apposition(token, phrases)


def _parent_term(parent: Token | str, phrases: Phrases) -> str | None:
    if isinstance(parent, str):
        return parent
    phrase = phrases.of(parent)
    return phrase.term if phrase and not has_modifier(parent, _DENYING) else None


def _mood(claim: Claim) -> Mood:
    for noun in (claim.child, claim.parent):
        if isinstance(noun, Token) and (article(noun) == "no" or any(left.dep_ == "neg" for left in noun.lefts)):
            return "negated"
    return mood_of(claim.anchor)
