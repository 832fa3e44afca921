"""Turns what a sentence says between words into triplets between terms and values."""

import re
from collections.abc import Iterator, Sequence

from kgplugin.language.model import PARTIAL, PAST, POSSESSIVE, SOME, Mood, Triplet, Value
from kgplugin.language.mood import is_denied, word_mood
from kgplugin.language.tree import Word
from kgplugin.language.triplets.clauses import find_clauses
from kgplugin.language.triplets.mentions import Mention, core_noun, is_everyday, name_of
from kgplugin.language.triplets.predications import clause_predications
from kgplugin.language.triplets.references import References
from kgplugin.language.triplets.roles import Predication, noun_predications
from kgplugin.language.triplets.values import amount_of, date_of, is_measure

_FEW = 12  # "has six legs" is also about legs, whereas "has 3 million inhabitants" is only about their number
_REACH = 22  # words between a subject and its object; over more, the parser is often wrong
# Everything has some temperature or complexity. What a text says is how much.
_GRADABLE = re.compile(r"(?:ity|[ae]nc[ey]|ness|[st]ion|ure|th|\b(?:rate|ratio|speed|cost|mass|weight|energy))$")


def sentence_triplets(words: Sequence[Word], start: int, end: int, references: References) -> list[Triplet]:
    """`words` are those of the whole chunk. A thing that is said twice counts as first said."""
    found: dict[tuple[object, ...], Triplet] = {}
    for predication in _predications(words[start:end]):
        for triplet in _triplets(predication, words, references):
            found.setdefault(triplet[:3], triplet)
    return list(found.values())


def _predications(sentence: Sequence[Word]) -> Iterator[Predication]:
    for clause in find_clauses(sentence):
        yield from clause_predications(clause)
    for word in sentence:
        if word.children and word.pos in ("NOUN", "PROPN"):
            yield from noun_predications(word)


def _triplets(said: Predication, words: Sequence[Word], references: References) -> Iterator[Triplet]:
    noun = said.subject and name_of(core_noun(said.subject))
    subject = references.mention(noun) if noun else references.subject
    if subject is None:
        return
    complete = said.complete and subject.complete and subject.sure and not subject.narrowed
    complete = complete and not subject.described  # "Large capacitors store energy" is not about all of them
    complete = complete and (noun is None or abs(noun.i - said.object.i) <= _REACH + _REACH * subject.is_name)
    complete = complete and not _is_stray(said.object, words)
    rule = SOME if said.rule != PAST and _is_of_some(said, subject) else said.rule
    # Neither "some of the birds have crests" nor "birds have crests or wattles" gives each bird a crest.
    generic = complete and said.habitual and subject.generic and noun is said.subject
    generic = generic and not said.object.first_conjunct().has("cc", ("or",))
    for target, whole in _targets(said, words, references):
        if target != subject.term:
            how = rule if complete and whole else PARTIAL
            yield Triplet(subject.term, said.relation, target, said.inverse, how, _mood(said), generic, said.wording)


def _is_of_some(said: Predication, subject: Mention) -> bool:
    """'Some birds have crests', 'a few of the birds have crests', 'birds can have crests'."""
    if subject.is_name or said.subject is None or said.anchor is None:
        return False
    if subject.some or (core_noun(said.subject) is not said.subject and said.subject.lemma not in ("all", "most")):
        return True
    return said.relation in ("have", "contain", "lack") and said.anchor.has("aux", ("can",))


def _is_stray(noun: Word, words: Sequence[Word]) -> bool:
    """A last conjunct may be the next clause's subject, and one after a colon explains the first."""
    if noun.dep != "conj":
        return False
    if any(word.tag in ("VBZ", "VBP", "MD") for word in words[noun.i + 1 : noun.i + 2]):
        return True
    return any(word.text in (":", ";") for word in words[noun.first_conjunct().i : noun.i])


def _targets(said: Predication, words: Sequence[Word], references: References) -> Iterator[tuple[str | Value, bool]]:
    """The object as a value, a term or both, and whether that is all of it."""
    word = said.object
    if said.relation == "be":
        yield Value(word.text), True
        return
    mention = references.mention(name_of(core_noun(word)))
    if value := date_of(word, words) or (None if mention and mention.is_name else amount_of(word, words)):
        rate = any(other.lower in ("every", "each") for other in words[word.i + 1 : word.i + 3])
        yield value, not rate and not word.has("prep", ("of",))
        if is_measure(value) or value.datatype != "integer" or int(value.text) > _FEW:
            return
    if mention:
        # "has a short tail" is about the shortness. "has a short dorsal fin" tells of the fin too.
        qualified = mention.described or (mention.narrowed and said.relation == "have")
        if said.relation == "have":
            qualified = qualified and (is_everyday(mention.term) or _GRADABLE.search(mention.term) is not None)
        elif said.rule != PAST:  # whoever "invented the first yellow LED" did not invent the LED
            qualified = qualified and is_everyday(mention.term)
        complete = mention.complete or said.rule == POSSESSIVE
        yield mention.term, complete and mention.sure and not qualified


def _mood(said: Predication) -> Mood:
    if said.anchor is None:
        return word_mood(said.object)
    mood = word_mood(said.anchor)
    ends = (said.object, said.object.head) if said.object.dep == "pobj" else (said.object,)
    denied = any(map(is_denied, ends)) or (said.subject is not None and is_denied(said.subject))
    return "negated" if denied and mood == "asserted" else mood
