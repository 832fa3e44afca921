"""Turns what a sentence says between words into triplets between terms and values."""

import re
from collections.abc import Iterator, Sequence

from kgplugin.language.generic import GENERIC_NOUNS
from kgplugin.language.model import PARTIAL, PAST, POSSESSIVE, SOME, Mood, Triplet, Value
from kgplugin.language.mood import is_denied, word_mood
from kgplugin.language.tree import VERBAL, Word
from kgplugin.language.triplets.clauses import find_clauses, members
from kgplugin.language.triplets.mentions import Mention, core_noun, is_everyday, name_of
from kgplugin.language.triplets.predications import clause_predications
from kgplugin.language.triplets.references import References
from kgplugin.language.triplets.roles import Predication, modifier_predications
from kgplugin.language.triplets.values import amount_of, date_of, is_measure

_FEW = 12  # "has six legs" is also about legs, whereas "has 3 million inhabitants" is only about their number
_REACH = 22  # words between a subject and its object; over more, the parser is often wrong
# Everything has some temperature or complexity. What a text says is how much.
_GRADABLE = re.compile(r"(?:ity|[ae]nc[ey]|ness|[st]ion|ure|th|\b(?:rate|ratio|speed|cost|mass|weight|energy))$")


def sentence_triplets(words: Sequence[Word], start: int, end: int, references: References) -> list[Triplet]:
    """`words` are those of the whole chunk. A thing that is said twice counts as first said.

    A sentence that states no fact still gives its first pair of terms, for the topic model and the pruning walk.
    """
    facts: dict[tuple[object, ...], Triplet] = {}
    first_pair: Triplet | None = None
    for said in _predications(words[start:end]):
        noun = said.subject and name_of(core_noun(said.subject))
        subject = references.mention(noun) if noun else references.subject
        if subject is None:
            continue
        complete = _is_complete(said, subject, noun, words)
        if not complete and (facts or first_pair) and subject.term.islower():
            continue
        for triplet in _triplets(said, subject, words, references, complete=complete, direct=noun is said.subject):
            if _may_be_fact(triplet):
                facts.setdefault(triplet[:3], triplet)
            elif not first_pair and isinstance(triplet.object, str) and GENERIC_NOUNS.isdisjoint(triplet[:3:2]):
                first_pair = triplet
    return [first_pair] if first_pair and not facts else list(facts.values())


def _predications(sentence: Sequence[Word]) -> Iterator[Predication]:
    for clause in find_clauses(sentence):
        yield from clause_predications(clause)
    for word in sentence:
        if word.dep in ("appos", "poss", "prep") and word.head.pos in ("NOUN", "PROPN"):
            yield from modifier_predications(word.head, word)


def _may_be_fact(triplet: Triplet) -> bool:
    """A partial triplet between names and values may yet fit a property of the user's ontology."""
    named = not triplet.subject.islower()
    named_object = isinstance(triplet.object, str) and not triplet.object.islower()
    if triplet.rule == PARTIAL:
        specific = named and (named_object or isinstance(triplet.object, Value))
        return triplet.mood == "asserted" and (specific or triplet.generic)
    if triplet.rule == POSSESSIVE:  # "a bird's beak" and "Intel's Pentium", but not "Berlin's economy"
        return (named_object or not named) and GENERIC_NOUNS.isdisjoint(triplet[:3:2])
    return triplet.rule != PAST or named or named_object or isinstance(triplet.object, Value)


def _is_complete(said: Predication, subject: Mention, noun: Word | None, words: Sequence[Word]) -> bool:
    """'Large capacitors store energy' is not about all capacitors."""
    if not (said.complete and subject.complete and subject.sure) or subject.narrowed or subject.described:
        return False
    near = noun is None or abs(noun.i - said.object.i) <= _REACH + _REACH * subject.is_name
    return near and not _is_stray(said.object, words)


def _triplets(
    said: Predication, subject: Mention, words: Sequence[Word], references: References, *, complete: bool, direct: bool
) -> Iterator[Triplet]:
    """`direct` is false where the subject was reached through an amount, as in 'some of the birds'."""
    rule = SOME if said.rule != PAST and _is_of_some(said, subject) else said.rule
    # "Birds have crests or wattles" gives no bird a crest for certain.
    generic = complete and direct and said.habitual and subject.generic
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
    """Conjuncts may be the next clause's subject, or explain the first after a colon or in a list without 'and'."""
    if noun.dep != "conj":
        return False
    first = noun.first_conjunct()
    last = max(member.i for member in members(first))
    if any(word.tag in ("VBZ", "VBP", "MD") for word in words[last + 1 : last + 2]):
        return True
    if not any(word.dep == "cc" for word in words[first.i : last]):
        return True
    return any(word.text in (":", ";") for word in words[first.i : noun.i])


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
        elif said.rule != PAST:
            qualified = qualified and is_everyday(mention.term)
        elif mention.term.isupper():  # whoever "invented the first yellow LED" did not invent the LED
            qualified = qualified or any(other.lower == "first" for other in word.subtree())
        complete = mention.complete or said.rule == POSSESSIVE
        yield mention.term, complete and mention.sure and not qualified


def _mood(said: Predication) -> Mood:
    if said.anchor is None:
        return word_mood(said.object)
    mood = word_mood(said.anchor)
    ends = [said.object]
    while (link := ends[-1].first_conjunct()).dep in ("pobj", "prep") and link.head.pos not in VERBAL:
        ends.append(link.head)  # "and not a member of the Aves"
    denied = any(map(is_denied, ends)) or (said.subject is not None and is_denied(said.subject))
    return "negated" if denied and mood == "asserted" else mood
