"""Triplets in the text's own wording, with pronouns, negation and modal verbs left as they stand."""

from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from kgplugin.language.english import word_set
from kgplugin.language.tree import Word, words_of
from kgplugin.language.triplets.clauses import Clause, find_clauses, obliques_of

if TYPE_CHECKING:
    from spacy.tokens import Doc

type Words = list[Word]
type Predication = tuple[Words, Words]  # a relation and its object

_LOOSE = word_set("prep relcl acl appos conj cc preconj advcl ccomp xcomp parataxis")
_OF = frozenset({"of"})
_IDENTIFYING = word_set("of in on for at from to with between over across by")


def worded_triplets(doc: Doc) -> Iterator[tuple[str, str, str]]:
    words = words_of(doc)
    for sentence in doc.sents:
        yield from dict.fromkeys(
            (_text(_subject(subject)), _text(relation), _text(target))
            for clause in find_clauses(words[sentence.start : sentence.end])
            for subject in clause.subjects
            for relation, target in _predications(clause)
        )


def _subject(noun: Word) -> Words:
    """A subject keeps the phrases that say which one is meant: 'the discount rate on Treasury bills'."""
    return _phrase(noun, _IDENTIFYING if noun.first_conjunct().dep in ("nsubj", "nsubjpass") else _OF)


def _predications(clause: Clause) -> Iterator[Predication]:
    """Each further complement makes a triplet of its own, with the direct object moved into the relation."""
    verb = _relation(clause)
    for target in clause.objects:
        if not (target.pos == "ADJ" and target.child("xcomp", "prep")):  # "is able" is no statement yet
            yield verb, _phrase(target)
        yield from _modifiers(verb, target, with_of=True)
    for before in [[*verb, *_phrase(target)] for target in clause.objects] or [verb]:
        for link, noun in clause.obliques:
            yield [*before, *link], _phrase(noun)
            yield from _modifiers([*before, *link], noun, with_of=False)
        for child in clause.verb.children:
            if child.dep == "oprd" and child not in clause.objects:  # "call the street Old Route 15"
                yield before, _phrase(child)
    report = clause.verb.child("ccomp")
    if report and not clause.objects and not clause.passive and not clause.verb.has("punct", (";",)):
        yield verb, sorted(report.subtree(), key=lambda word: word.i)


def _modifiers(relation: Words, noun: Word, *, with_of: bool) -> Iterator[Predication]:
    """'is the capital of Germany' also relates its subject to Germany."""
    for link, inner in obliques_of(noun):
        if link[0].lower != "of":
            yield [*relation, *_phrase(noun), *link], _phrase(inner)
        elif with_of or inner.pos in ("PROPN", "NUM"):
            yield [*relation, *_phrase(noun, frozenset()), *link], _phrase(inner)


def _relation(clause: Clause) -> Words:
    """With the verbs that govern it: 'agreed to sell', 'is banned from treating'."""
    if clause.governor is None:
        return clause.group
    first = clause.verb.first_conjunct()
    between = _phrase(clause.governor.objects[0]) if clause.governor.objects else []
    link = [first.head] if first.dep == "pcomp" else []
    return [*_relation(clause.governor), *between, *link, *clause.group]


def _phrase(noun: Word, prepositions: frozenset[str] = _OF) -> Words:
    words = [noun]
    for child in noun.children:
        if child.dep == "prep" and child.i > noun.i and child.lower in prepositions:
            if inner := child.child("pobj"):
                words += child.subtree() if inner.child("conj") else (child, *_phrase(inner, prepositions))
        elif child.dep not in _LOOSE and not (child.dep == "punct" and child.tag != "HYPH" and child.i > noun.i):
            words += child.subtree()
    return sorted(words, key=lambda word: word.i)


def _text(words: Words) -> str:
    """Spaced as in the text, without the punctuation at either end."""
    spoken = [index for index, word in enumerate(words) if word.pos not in ("PUNCT", "SPACE")] or [0]
    words = [word for word in words[spoken[0] : spoken[-1] + 1] if word.pos != "SPACE"] or words
    gaps = ("" if right.i == left.i + 1 and not left.space else " " for left, right in pairwise(words))
    return words[0].text + "".join(gap + word.text for gap, word in zip(gaps, words[1:], strict=True))
