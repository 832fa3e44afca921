"""Who does what to whom: the one analysis of clauses behind both the stored triplets and the worded ones."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kgplugin.language.tree import NOMINAL, VERBAL, Word

_RELATIVES = frozenset({"which", "who", "whom", "that"})
_MODIFYING = frozenset({"amod", "compound", "aux", "auxpass", "prep", "nmod", "case"})
_LINKS = ("prep", "agent", "dative")
# These comment on the sentence and say nothing of its subject.
_ASIDES = frozenset(
    {"for example", "for instance", "in order", "in fact", "in addition", "in contrast", "by contrast", "in turn"}
    | {"as result", "as consequence", "in principle", "in general", "in particular", "of course", "in practice"}
    | {"on hand", "in comparison", "by comparison", "in effect", "in part", "as whole", "on average", "in case"}
    | {"in parallel", "in series", "in combination", "in conjunction", "in total", "in return", "in response"}
)
# Anything longer is a table or an index that was flattened into a sentence.
_MAX_WORDS = 200
_MAX_CONJUNCTS = 20


class Oblique(NamedTuple):
    """A noun reached through a preposition."""

    link: tuple[Word, ...]  # "in", "because of", "such as"
    noun: Word

    @property
    def preposition(self) -> str:
        return " ".join(word.lower for word in self.link)


@dataclass(slots=True)
class Clause:
    verb: Word
    subjects: list[Word]  # a relative pronoun is replaced by its noun, and so is a subject that is left out
    group: list[Word]  # the verb with its auxiliaries, negation and particle, in reading order
    passive: bool
    objects: list[Word]  # direct objects, or what a copula says of the subject
    obliques: list[Oblique]
    governor: Clause | None  # for "sell" in "agreed to sell", the clause of "agreed"
    place: Word | None  # for "live" in "the city where they live", "city"


def find_clauses(sentence: Sequence[Word]) -> list[Clause]:
    """In reading order."""
    if len(sentence) > _MAX_WORDS:
        return []
    found: dict[Word, Clause] = {}
    verbs = [word for word in sentence if word.pos in VERBAL and word.dep not in _MODIFYING]
    for verb in sorted(verbs, key=_depth):  # a clause borrows from those above
        found[verb] = _clause(verb, found)
    return [found[verb] for verb in verbs if found[verb].subjects]


def _depth(word: Word) -> int:
    depth = 0
    while word.head is not word:
        word, depth = word.head, depth + 1
    return depth


def members(noun: Word) -> list[Word]:
    """'gold, silver and copper' has three members. Coordinated clauses are none."""
    if not noun.children or not noun.child("conj"):
        return [noun]
    return [word for word in noun.conjuncts() if word is noun or word.pos not in VERBAL][:_MAX_CONJUNCTS]


def obliques_of(word: Word) -> Iterator[Oblique]:
    for child in word.children:
        if child.dep in _LINKS and child.pos not in NOMINAL and not (child.lower == "according" and child.i < word.i):
            yield from _obliques(child, ())


def _obliques(preposition: Word, before: tuple[Word, ...]) -> Iterator[Oblique]:
    modifiers = [child for child in preposition.children if child.lower in ("such", "instead", "rather", "prior")]
    link = (*before, *modifiers, preposition)
    for child in preposition.children:
        if child.dep == "pcomp" and child.pos == "ADP" and not child.children:  # "because of"
            link = (*link, child)
        elif child.dep == "pobj" and f"{preposition.lower} {child.lower}" not in _ASIDES:
            yield from (Oblique(link, noun) for noun in members(child))
        elif child.dep in ("prep", "pcomp") and child.pos == "ADP":
            yield from _obliques(child, () if preposition.child("pobj") else link)
        elif child.dep == "conj" and child.pos == "ADP":
            yield from _obliques(child, before)


def _clause(verb: Word, found: dict[Word, Clause]) -> Clause:
    first = verb.first_conjunct()
    antecedent = first.head if first.dep == "relcl" and first.head.pos not in VERBAL else None
    own = verb.child("nsubj", "nsubjpass") or _misread_subject(verb)
    sibling = found.get(verb.head) if verb.dep == "conj" and own is None else None
    group = _verb_group(verb, sibling)
    governor = sibling.governor if sibling else _governor(verb, found) if own is None else None

    def antecedent_of(noun: Word) -> Word:
        return antecedent if antecedent and noun.lower in _RELATIVES else noun

    if own:
        subjects = [antecedent_of(noun) for noun in members(own)]
    elif lender := sibling or governor:
        subjects = lender.subjects
    else:
        subjects = _implied_subjects(verb, found)
    passive = _is_passive(verb, group)
    objects = [antecedent_of(noun) for noun in _objects(verb)]
    obliques = [Oblique(link, antecedent_of(noun)) for link, noun in obliques_of(verb)]
    if not objects and not obliques:
        objects, obliques = _shared_complements(verb)
    place = antecedent if verb.has("advmod", ("where",)) else None
    if antecedent and own and not objects and not passive and _has_object_gap(verb, own):
        objects = [antecedent]
    return Clause(verb, subjects, group, passive, objects, obliques, governor, place)


def _misread_subject(verb: Word) -> Word | None:
    """The parser takes 'Owls eat mice' for an order to owls."""
    noun = verb.before
    return noun if noun and verb.head is verb and (noun.tag, noun.dep) == ("NNS", "npadvmod") else None


def _verb_group(verb: Word, sibling: Clause | None) -> list[Word]:
    """'was born and raised' lends its auxiliary to the second verb."""
    group = [verb]
    for child in verb.children:
        if child.dep in ("aux", "auxpass", "neg", "prt"):
            group.append(child)
        elif child.dep == "advmod" and child.has("neg", ("no",)):
            group += (*child.children, child)
    if sibling and verb.tag == sibling.verb.tag and not verb.child("aux", "auxpass"):
        contrasted = sibling.verb.has("cc", ("but",))
        lent = ("aux", "auxpass") if contrasted else ("aux", "auxpass", "neg")
        if not (sibling.passive and verb.child("dobj")):
            group += (word for word in sibling.group if word.dep in lent)
    return sorted(group, key=lambda word: word.i)


def _is_passive(verb: Word, group: list[Word]) -> bool:
    if verb.tag not in ("VBN", "VBD") or verb.lemma == "be":
        return False
    auxiliaries = [word.lemma for word in group if word.dep in ("aux", "auxpass")]
    if auxiliaries:
        return auxiliaries[-1] in ("be", "get")
    if verb.child("agent"):
        return True
    return (verb.tag == "VBN" or verb.dep == "acl") and not verb.child("nsubj", "dobj") and verb.lemma != "die"


def _governor(verb: Word, found: dict[Word, Clause]) -> Clause | None:
    """'agreed to sell', 'is able to fly', 'is used for making'."""
    infinitive = verb.has("aux", ("to",))
    if verb.dep == "xcomp" or (verb.dep == "advcl" and infinitive and verb.i > verb.head.i):
        head = verb.head
    elif verb.dep == "pcomp":
        head = verb.head.head
    elif verb.dep in ("acl", "relcl") and infinitive:
        head = verb.head
    else:
        return None
    return found.get(head.head if head.dep in ("acomp", "attr", "dobj") else head)


def _implied_subjects(verb: Word, found: dict[Word, Clause]) -> list[Word]:
    """A participle speaks of its noun, or else of the main clause's subject: 'Founded in 1968, Intel ...'."""
    if verb.tag not in ("VBN", "VBG", "VBD"):
        return []
    if verb.dep in ("acl", "relcl") and verb.head.pos in NOMINAL:
        return [verb.head]
    if verb.dep == "advcl" and verb.head in found:
        return found[verb.head].subjects
    return []


def _objects(verb: Word) -> list[Word]:
    if verb.child("expl"):
        return []
    heads = [child for child in verb.children if child.dep in ("dobj", "attr", "acomp")]
    heads = heads or [child for child in verb.children if child.dep == "oprd"]
    if not heads and verb.lemma == "be":  # "is home to", "is south of"
        heads = [child for child in verb.children if child.dep == "advmod" and child.i > verb.i and child.child("prep")]
    return [noun for head in heads for noun in members(head) if noun.text != "-"]


def _shared_complements(verb: Word) -> tuple[list[Word], list[Oblique]]:
    """'designs and makes chips', 'was born and raised in Rome'."""
    following = verb.child("conj")
    if following is None or following.i != verb.i + 2 or following.pos != "VERB":
        return [], []
    return _objects(following), list(obliques_of(following))


def _has_object_gap(verb: Word, subject: Word) -> bool:
    """'the tools she used' has no object because 'tools' is one."""
    if subject.lower in _RELATIVES or verb.lemma == "be" or verb.child("xcomp", "ccomp"):
        return False
    return not any(word.tag[0] == "W" for child in verb.children if child.i < verb.i for word in child.subtree())
