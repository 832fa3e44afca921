"""The is-a triplets of a sentence. Each names its rule, which tells the taxonomy how far to trust it."""

from collections.abc import Callable, Iterator

from spacy.tokens import Span, Token

from kgplugin.language.english import word_set
from kgplugin.language.kinds import appositions, copulas, examples
from kgplugin.language.kinds.claims import Claim, Passage, article, has_modifier
from kgplugin.language.model import IS_A, Mood, Triplet
from kgplugin.language.mood import is_denied, word_mood
from kgplugin.language.phrases import Phrases
from kgplugin.language.tree import Word

_CUES = word_set("be such other include ( :").union(
    examples.CUES, copulas.CLASSIFYING, copulas.NAMING, appositions.PLACES
)
# "The former capital" is no capital, though "a former footballer" keeps the type.
_DENYING = word_set("alleged supposed potential possible future proposed planned fictional hypothetical poor bad")


def kind_triplets(sentence: Span, phrases: Phrases, resolve: Callable[[Token], str | None]) -> Iterator[Triplet]:
    """`resolve` gives the term that a noun or pronoun stands for."""
    doc = sentence.doc
    passage = Passage(doc, phrases)
    words = passage.words[sentence.start : sentence.end]
    cues = [word for word in words if word.lemma in _CUES or word.lower in _CUES or word.dep == "appos"]
    claims = [claim for word in cues for claim in _claims(word, passage)]
    claims += [claim for name in phrases.within(sentence) if name.title for claim in appositions.title(name, passage)]
    found: set[tuple[str, str]] = set()
    for claim in claims:
        own = passage.phrase(claim.child.i)
        # Only a subject may refer back: in "birds such as the ostrich", the ostrich is new.
        child = own.term if own and not claim.child.dep.startswith("nsubj") else resolve(doc[claim.child.i])
        parent = claim.parent if isinstance(claim.parent, str) else _parent_term(claim.parent, passage)
        if child and parent and child != parent and (child, parent) not in found:
            found.add((child, parent))
            yield Triplet(child, IS_A, parent, rule=claim.rule, mood=_mood(claim), generic=claim.generic)


def _claims(word: Word, passage: Passage) -> Iterator[Claim]:
    if word.lemma == "be":
        yield from copulas.copula(word, passage)
    elif word.lower == "such":
        yield from examples.such_as(word, passage)
    elif word.lower == "other":
        yield from examples.and_other(word, passage)
    elif word.lower in examples.CUES:
        yield from examples.including(word, passage)
    elif word.text in ("(", ":"):
        yield from examples.enumeration(word, passage)
    elif word.lemma == "include":
        yield from examples.include(word, passage)
    elif word.lemma in copulas.CLASSIFYING:
        yield from copulas.classification(word, passage)
    elif word.lemma in copulas.NAMING:
        yield from copulas.naming(word, passage)
    elif word.text in appositions.PLACES:
        yield from appositions.place(word, passage)
    if word.dep == "appos":
        yield from appositions.apposition(word, passage)


def _parent_term(noun: Word, passage: Passage) -> str | None:
    """Without what is compared: the most populous city is a city, whether or not it is a populous one."""
    phrase = passage.phrase(noun.i)
    if phrase is None or has_modifier(noun, _DENYING) or (has_modifier(noun, ("former",)) and article(noun) != "a"):
        return None
    if passage.lower(phrase.start - 1) == "non":
        return None
    if not phrase.is_name and noun.i < phrase.end - 1 and passage.lower(noun.i + 1) != "-":
        return None  # the parser and the phrase disagree on the head
    if passage.lower(phrase.start - 1) in ("most", "least") and passage.pos(phrase.start) != "NOUN":
        return phrase.term.partition(" ")[2] or phrase.term
    return phrase.term


def _mood(claim: Claim) -> Mood:
    denied = is_denied(claim.child) or (isinstance(claim.parent, Word) and is_denied(claim.parent))
    mood = word_mood(claim.anchor)
    return "negated" if denied and mood == "asserted" else mood
