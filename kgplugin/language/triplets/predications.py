"""What a clause says of its subject, between words. `linking` turns the words into terms and values."""

from collections.abc import Iterator
from itertools import chain

from kgplugin.language.english import word_set
from kgplugin.language.model import DEFINING, PAST
from kgplugin.language.tree import VERBAL, Word
from kgplugin.language.triplets.clauses import Clause, obliques_of
from kgplugin.language.triplets.mentions import is_set_off
from kgplugin.language.triplets.roles import Predication, attribute_predications, role_predications
from kgplugin.language.triplets.verbs import participle, passive_of

_COPULAS = frozenset({"be", "become", "remain"})
_ASPECTUAL = frozenset({"begin", "start", "continue", "tend", "manage"})
# Their object carries the meaning: "plays a role in", "has an effect on".
_LIGHT = frozenset({"have", "play", "take", "make", "give"})
_GOALS = frozenset({"into", "to", "from", "as"})
_HEDGES = word_set(
    """sometimes often occasionally also then now only still first once later originally formerly previously initially
    thus therefore instead again frequently"""
)


def clause_predications(clause: Clause) -> Iterator[Predication]:
    verb = clause.verb
    if not verb.lemma.isalpha():
        return
    if clause.governor and clause.governor.verb.lemma not in _ASPECTUAL:
        found = _governed(clause, clause.governor)
    elif verb.lemma in _COPULAS:
        found = _copular(clause)
    else:
        found = _verbal(clause)
    found = chain(found, _accompanying(clause))
    complete, habitual = _is_unconditional(clause), _is_habitual(clause)
    past = _is_past(clause)
    first = verb.first_conjunct()
    defining = first.dep in ("relcl", "acl") and first.head in clause.subjects and _defined_by(first.head) is not None
    lemmas = "be" if verb.lemma in _COPULAS else _passive(clause) if clause.passive else _verb(clause)
    written = " ".join(word.text for word in clause.group)
    for predication in found:
        worded = f"{predication.relation} ".startswith(f"{lemmas} ")
        yield predication._replace(
            anchor=verb,
            rule=PAST if past else DEFINING if defining else predication.rule,
            complete=predication.complete and complete,
            habitual=predication.habitual and habitual,
            wording=written + predication.relation.removeprefix(lemmas) if worded else "",
        )


def _accompanying(clause: Clause) -> Iterator[Predication]:
    """'With a population of 3 million, Berlin is ...'."""
    for item in clause.obliques:
        if item.preposition == "with" and (item.link[0].i < clause.verb.i or clause.verb.lemma == "be"):
            for subject, whole in _subjects(clause):
                yield from (found._replace(complete=whole) for found in attribute_predications(subject, item.noun))


def _subjects(clause: Clause) -> Iterator[tuple[Word, bool]]:
    """With whether the clause holds of all that the noun stands for.

    In 'A diode is a device that conducts current' it is the diode that conducts.
    """
    first = clause.verb.first_conjunct()
    for noun in clause.subjects:
        if noun is not first.head or first.dep not in ("relcl", "acl"):
            yield noun, True
        elif defined := _defined_by(noun):
            yield defined, True
        else:
            yield noun, (noun.pos == "PROPN" or is_set_off(first)) and not _could_attach_higher(noun, first)


def _could_attach_higher(noun: Word, verb: Word) -> bool:
    """In 'the bullring in Spain, built in 1929' the parser's choice of noun is a guess."""
    if noun.tag in ("NN", "NNP") and verb.tag == "VBP":
        return True
    return noun.dep == "pobj" and noun.head.head.pos in ("NOUN", "PROPN") and noun.head.lower not in ("as", "including")


def _defined_by(noun: Word) -> Word | None:
    noun = noun.first_conjunct()
    if noun.dep == "pobj" and noun.head.lower == "of" and noun.head.head.lemma in ("kind", "type", "species", "form"):
        noun = noun.head.head
    if noun.pos == "PROPN":
        return None
    if noun.dep == "appos":
        return noun.head
    return noun.head.child("nsubj") if noun.dep == "attr" and noun.head.lemma == "be" else None


def _verb(clause: Clause) -> str:
    """The lemma with its particle: 'carry out'."""
    return " ".join([clause.verb.lemma, *(word.lower for word in clause.group if word.dep == "prt")])


def _passive(clause: Clause) -> str:
    form = clause.verb.lower if clause.passive else participle(clause.verb.lemma)
    return " ".join(["be", form, *_verb(clause).split()[1:]])


def _verbal(clause: Clause) -> Iterator[Predication]:
    verb = _verb(clause)
    relation, inverse = (_passive(clause), "") if clause.passive else (verb, passive_of(verb))
    objects = [noun for noun in clause.objects if noun.pos != "ADJ"]
    finished = _is_finished(clause)
    for subject, whole in _subjects(clause):
        for noun in objects:
            if verb == "have" and (attributes := list(attribute_predications(subject, noun, clause.obliques))):
                yield from (found._replace(complete=whole) for found in attributes)
            else:
                yield Predication(subject, relation, noun, inverse, complete=whole and finished)
        if not objects:
            yield from _prepositional(clause, subject, relation, complete=whole and finished and not clause.objects)
        elif verb in _LIGHT:
            yield from _light(clause, subject, objects[0])
        if clause.place:
            yield Predication(subject, f"{relation} in", clause.place, complete=False)
    if inverse and verb not in _LIGHT:
        yield from _of_objects(clause, objects)


def _is_finished(clause: Clause) -> bool:
    """'converts light' is not all that 'converts light into heat' says."""
    for child in clause.verb.children:
        if child.dep in ("xcomp", "ccomp", "dative") or (child.dep == "oprd" and child not in clause.objects):
            return False
    return not (clause.objects and any(item.preposition in _GOALS for item in clause.obliques))


def _prepositional(clause: Clause, subject: Word, relation: str, *, complete: bool) -> Iterator[Predication]:
    """Only the first phrase after the verb is sure to complete it. An agent or a date stands wherever it is."""
    first = min((item.link[0].i for item in clause.obliques if item.link[0].i > clause.verb.i), default=-1)
    for item in clause.obliques:
        by_agent = clause.passive and item.preposition == "by"
        sure = by_agent or item.link[0].first_conjunct().i == first or _is_dated(item.noun)
        if sure or item.noun.pos == "PROPN" or item.noun.child("nummod"):
            inverse = _verb(clause) if by_agent else ""
            yield Predication(subject, f"{relation} {item.preposition}", item.noun, inverse, complete=complete and sure)


def _is_dated(noun: Word) -> bool:
    return noun.tag == "CD" or (noun.pos == "PROPN" and noun.child("nummod") is not None)


def _light(clause: Clause, subject: Word, noun: Word) -> Iterator[Predication]:
    if noun.pos == "NOUN" and not noun.child("nummod"):
        for item in (*obliques_of(noun), *clause.obliques):
            if item.link[0].i == noun.i + 1 and item.preposition != "of":
                relation = f"{_verb(clause)} {noun.lemma} {item.preposition}"
                yield Predication(subject, relation, item.noun, complete=False)


def _of_objects(clause: Clause, objects: list[Word]) -> Iterator[Predication]:
    """'Baade discovered Ganymed in 1924' says when Ganymed was discovered."""
    for item in clause.obliques:
        if (dated := _is_dated(item.noun)) or item.preposition in _GOALS:
            relation = f"{_passive(clause)} {item.preposition}"
            yield from (Predication(noun, relation, item.noun, complete=dated, habitual=False) for noun in objects)


def _governed(clause: Clause, governor: Clause) -> Iterator[Predication]:
    """'is used to make chips', 'is able to fly'. What is only planned or tried keeps its mood."""
    if clause.passive or clause.verb.lemma in _COPULAS:
        return
    verb = _verb(clause)
    if purpose := governor.verb.lemma == "use" and governor.passive:
        relation, inverse = f"be used to {verb}", ""
    elif governor.verb.lemma == "be" or (clause.verb.first_conjunct().dep == "xcomp" and not governor.objects):
        relation, inverse = verb, passive_of(verb)
    else:
        return
    for subject, whole in _subjects(governor):
        complete = whole and purpose and not clause.obliques
        yield from (
            Predication(subject, relation, noun, inverse, complete=complete, habitual=False) for noun in clause.objects
        )


def _copular(clause: Clause) -> Iterator[Predication]:
    for subject, whole in _subjects(clause):
        for complement in clause.objects:
            if complement.pos in ("ADJ", "ADV"):
                found = _adjectival(subject, complement, clause)
            else:
                found = role_predications(subject, complement, clause.obliques, clause.place)
            yield from (item._replace(complete=item.complete and whole) for item in found)
        if not clause.objects and clause.verb.lemma == "be":
            yield from _prepositional(clause, subject, "be", complete=whole)


def _adjectival(subject: Word, adjective: Word, clause: Clause) -> Iterator[Predication]:
    """'is native to Peru', 'is 20 metres tall', 'is brittle'."""
    if not adjective.lower.isalpha() or adjective.child("xcomp", "ccomp"):
        return
    degree = [child.lower for child in adjective.children if child.lower in ("more", "less", "most", "least", "too")]
    quality = " ".join([*degree, adjective.lower])
    obliques = [*obliques_of(adjective), *(item for item in clause.obliques if item.link[0].i == adjective.i + 1)]
    for item in obliques:
        yield Predication(
            subject, f"be {quality} {item.preposition}", item.noun, complete=item.link[0].i == adjective.i + 1
        )
    if measure := adjective.child("npadvmod"):
        yield Predication(subject, f"be {quality}", measure, complete=not obliques)
    elif not obliques and not degree:
        yield Predication(subject, "be", adjective)


def _is_unconditional(clause: Clause) -> bool:
    """Not 'when a diode conducts current', nor 'a diode conducts current when ...'."""
    verb = clause.verb.first_conjunct()
    if verb.dep == "advcl" and not (clause.passive and verb.i < verb.head.i and not verb.child("mark", "advmod")):
        return (
            verb.has("mark", ("because", "although", "though", "whereas", "while")) and verb.child("nsubj") is not None
        )
    for word in (verb, clause.verb):
        for child in word.children:
            if child.lower == "respectively":
                return False
            if child.dep == "advcl" and (
                child.has("advmod", ("when", "whenever")) or child.has("mark", ("once", "until", "as"))
            ):
                return False
    return not clause.governor or clause.governor.verb.lemma == "use"


def _is_past(clause: Clause) -> bool:
    """The perfect tense counts too. A bare participle has no tense."""
    if clause.governor:
        return _is_past(clause.governor)
    finite = next((word for word in clause.group if word.dep in ("aux", "auxpass")), clause.verb)
    if finite is not clause.verb:
        return finite.tag == "VBD" or finite.lemma == "have"
    if clause.verb.tag == "VBG":
        return any(word.tag == "VBD" or word.has("auxpass", ("be",)) for word in clause.verb.ancestors())
    return (clause.verb.tag in ("VBD", "VBN") and not clause.passive) or clause.verb.lemma == "become"


def _is_habitual(clause: Clause) -> bool:
    """In the simple present, with nothing that limits it to some times or places."""
    finite = next((word for word in clause.group if word.dep in ("aux", "auxpass")), clause.verb)
    if clause.verb.dep == "acl":
        finite = clause.verb.head.head
    elif clause.verb.tag == "VBG" or (finite.lemma == "have" and finite is not clause.verb):
        return False
    if finite.tag not in ("VBZ", "VBP") or finite.pos not in VERBAL:
        return False
    for child in (*clause.verb.children, *clause.verb.first_conjunct().children):
        if (child.dep == "prep" and child.i < child.head.i) or (child.dep == "advmod" and child.lower in _HEDGES):
            return False
    return True
