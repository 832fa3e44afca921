"""Relations that a noun names: 'the capital of Germany', 'a population of 3 million', 'Intel's founder'."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kgplugin.language.model import POSSESSIVE
from kgplugin.language.tree import Word
from kgplugin.language.triplets.clauses import Oblique, members, obliques_of
from kgplugin.language.triplets.mentions import core_noun, name_of
from kgplugin.language.triplets.places import SITED, whereabouts

_PLACING = frozenset({"in", "near", "at", "from", "by", "on"})
_NOT_ROLES = frozenset({"as", "such as", "like", "including", "with", "than", "unlike", "due to", "because of"})
_OWNING = frozenset({"of", "for", "in", "at"})
_MAX_ROLE_WORDS = 4


class Predication(NamedTuple):
    subject: Word | None  # None for whatever the text is speaking of
    relation: str
    object: Word
    inverse: str = ""
    rule: str = "clause"
    anchor: Word | None = None  # the word whose mood it takes, if not the object
    complete: bool = True  # the sentence adds nothing without which it would mislead
    habitual: bool = True
    wording: str = ""


def role_name(noun: Word) -> str:
    """'largest city', 'escape velocity'. Empty where the noun cannot name a relation."""
    if noun.pos not in ("NOUN", "PROPN") or not noun.lemma.isalpha():
        return ""
    modifiers = [
        word
        for child in noun.children
        if child.i < noun.i and child.dep in ("amod", "compound") and child.lower not in ("many", "several", "other")
        for word in child.subtree()
    ]
    if len(modifiers) >= _MAX_ROLE_WORDS or not all(word.lower.isalpha() for word in modifiers):
        modifiers = []
    return " ".join([*(word.lower for word in sorted(modifiers, key=lambda word: word.i)), noun.lemma])


def _has(owner: Word | None, role: str, target: Word) -> Predication:
    return Predication(owner, f"have {role}", target, f"be {role} of")


def _is_specific(noun: Word) -> bool:
    """A name or an amount, which can fill a role but not name one."""
    if noun.pos in ("PROPN", "NUM") or noun.text[0].isdigit():
        return True
    return noun.child("nummod") is not None or (noun.text[0].isupper() and noun.dep != "nsubj")


def role_predications(
    subject: Word, complement: Word, obliques: Sequence[Oblique] = (), place: Word | None = None
) -> Iterator[Predication]:
    """From 'Berlin is the capital of Germany' and from 'The capital of Germany is Berlin'."""
    if subject.pos == "NOUN" and _is_specific(complement) and not complement.child("poss"):
        yield from _filled_role(subject, complement, place)
        return
    noun = complement
    if noun.lemma == "one" and (noun := core_noun(noun)) is complement:
        return
    if core_noun(noun) is not noun or not (role := role_name(noun)):
        return
    own = noun is complement  # being one of the largest cities is not being the largest
    role = role if own else noun.lemma
    if owner := noun.child("poss"):
        yield Predication(
            subject, f"be {role} of", owner, f"have {role}", complete=own and not noun.child("prep", "relcl")
        )
        return
    found = _shared_obliques(noun) or [item for item in obliques if item.link[0].i == noun.i + 1]
    for item in found:
        if item.preposition == "with":
            yield from attribute_predications(subject, item.noun)
        elif item.link[0] is not found[0].link[0]:  # "is part of Lee County in Alabama"
            if item.preposition in _PLACING and item.noun.pos == "PROPN":
                yield Predication(subject, f"be {item.preposition}", item.noun, complete=False)
        elif item.preposition not in _NOT_ROLES:
            inverse = f"have {role}" if item.preposition == "of" else ""
            # The largest church "in England and Wales" is in only one of them.
            complete = item.preposition != "in" or (own and not item.noun.first_conjunct().child("conj"))
            yield Predication(subject, f"be {role} {item.preposition}", item.noun, inverse, complete=complete)
    if noun.lemma in SITED and not any(item.noun.child("conj") for item in found):
        yield from (Predication(subject, f"be located {link}", name) for link, name in whereabouts(found))
    if place and not found:
        yield Predication(subject, f"be {role} in", place)


def _shared_obliques(noun: Word) -> list[Oblique]:
    """In 'the capital and largest city of Germany' both nouns have the phrase."""
    if own := list(obliques_of(noun)):
        return own
    first = noun.first_conjunct()
    if not first.has("det", ("the",)):
        return []
    partners = [other for other in members(first) if other is not noun and other.i - noun.i < 7]
    shared = [item for other in partners for item in obliques_of(other) if item.link[0].i > noun.i]
    return [item for item in shared if item.preposition == "of"]


def _filled_role(noun: Word, filler: Word, place: Word | None) -> Iterator[Predication]:
    if not (role := role_name(noun)) or core_noun(noun) is not noun:
        return
    obliques = list(obliques_of(noun))
    owners = [item.noun for item in obliques if item.preposition in _OWNING and item.noun.tag != "CD"]
    if possessor := noun.child("poss"):
        relative = noun.head.dep == "relcl" and possessor.lower == "whose"
        yield _has(noun.head.head if relative else possessor, role, filler)._replace(complete=not obliques)
    elif owners:
        complete = len({item.link for item in obliques if item.noun.tag != "CD"}) == 1 and not noun.child(
            "relcl", "acl"
        )
        yield from (_has(owner, role, filler)._replace(complete=complete) for owner in owners)
    elif place or (noun.has("det", ("the",)) and not obliques and noun.dep == "nsubj"):
        yield _has(place, role, filler)._replace(complete=False)


def attribute_predications(owner: Word, noun: Word, obliques: Sequence[Oblique] = ()) -> Iterator[Predication]:
    """After 'has' or 'with': 'a population of 3 million', 'the code 978-0', 'Austin as its capital'."""
    for item in (*obliques, *obliques_of(noun)):
        if item.preposition == "as" and (role := role_name(item.noun)):
            yield _has(owner, role, noun)
            return
    if core_noun(noun) is not noun or not (role := role_name(noun)):
        return
    if noun.tag == "NNS" and noun.child("nummod") and noun.dep == "pobj":  # "with 3 million residents"
        yield Predication(owner, "have", noun)
    fillers = [item.noun for item in obliques_of(noun) if item.preposition == "of"]
    fillers += [child for child in noun.children if child.i == noun.i + 1 and child.dep in ("appos", "nummod")]
    for filler in fillers:
        if _is_specific(filler):
            yield _has(owner, role, filler)
        elif filler.dep == "conj":  # the parser hangs the next attribute on the value before it
            yield from attribute_predications(owner, filler)
    for other in noun.children:  # or it takes the rest of a list of attributes for an apposition
        if other.dep == "appos" and other.pos == "NOUN" and other.has("det", ("a", "an")):
            for member in members(other):
                yield from attribute_predications(owner, member)


def modifier_predications(noun: Word, modifier: Word) -> Iterator[Predication]:
    """What a noun phrase says without a verb."""
    if modifier.dep == "appos":
        yield from (item._replace(rule="apposition") for item in _apposition(noun, modifier))
    elif modifier.dep == "poss" and noun.lemma == "location":  # "its location on the Senne"
        for link, name in whereabouts(obliques_of(noun)):
            yield Predication(modifier, f"be located {link}", name, rule="modifier")
    elif modifier.dep == "poss" and modifier.pos != "PRON" and not _names_role(noun):
        yield Predication(modifier, "have", noun, rule=POSSESSIVE, habitual=False)
    elif modifier.dep == "prep" and noun.pos == "PROPN":
        yield from (item._replace(rule="modifier") for item in _name_modifier(noun, modifier))


def _names_role(noun: Word) -> bool:
    """'Berlin is Germany's capital' is about a role, not about what Germany owns."""
    equated = noun.head.lemma == "be" and noun.head.child("attr") is not None
    return noun.dep in ("attr", "appos") or equated or name_of(noun, plural=True) is not noun


def _apposition(noun: Word, other: Word) -> Iterator[Predication]:
    """'Berlin, the capital of Germany', 'Germany's capital, Berlin', 'Albany, Georgia'."""
    if noun.pos == "PROPN" and other.pos == "PROPN" and not other.child("det", "conj"):
        if noun.dep in ("pobj", "appos") and _follows_place_preposition(noun) and noun.has("punct", (",",)):
            yield Predication(noun, "be in", other, complete=False)
    elif (noun.pos == "PROPN") != (other.pos == "PROPN") and not noun.child("conj"):
        listed = members(other)
        for member in listed if noun.tag != "NN" or len(listed) == 1 else ():  # one "father" is not several names
            if noun.pos != "PROPN" or member.tag != "NNS":  # one name is not "the founders of Compaq"
                yield from role_predications(noun, member)


def _follows_place_preposition(noun: Word) -> bool:
    return (noun.head.head if noun.dep == "appos" else noun.head).lower in ("in", "at", "near", "from", "of")


def _name_modifier(name: Word, preposition: Word) -> Iterator[Predication]:
    """'Adisham Hall in Haputale', 'Hamlet by Shakespeare', 'Lydia, with a mass of ...'."""
    for item in obliques_of(name):
        if item.link[0] is not preposition:
            continue
        if item.preposition == "with":
            yield from attribute_predications(name, item.noun)
        elif item.preposition in _PLACING and item.noun.pos == "PROPN":
            yield Predication(name, f"be {item.preposition}", item.noun, complete=False)
