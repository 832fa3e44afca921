"""What a clause says of its subject, between words. `linking` turns the words into terms and values."""

from collections.abc import Callable, Iterator

from kgplugin.language.model import DEFINING, PAST
from kgplugin.language.tree import Word
from kgplugin.language.triplets.clauses import Clause, Oblique, obliques_of
from kgplugin.language.triplets.mentions import is_set_off
from kgplugin.language.triplets.places import LOCATING, whereabouts
from kgplugin.language.triplets.roles import Predication, attribute_predications, role_predications
from kgplugin.language.triplets.tense import is_habitual, is_past, is_transparent, is_unconditional
from kgplugin.language.triplets.verbs import participle, passive_of

_COPULAS = frozenset({"be", "become", "remain"})
# Their object carries the meaning: "plays a role in", "has an effect on".
_LIGHT = frozenset({"have", "play", "take", "make", "give"})
_GOALS = frozenset({"into", "to", "from", "as"})
_SERVING = frozenset({"serve", "act", "function"})


def clause_predications(clause: Clause) -> Iterator[Predication]:
    verb = clause.verb
    if not verb.lemma.isalpha():
        return
    if clause.governor and not is_transparent(clause.governor):
        found = _governed(clause, clause.governor)
    elif verb.lemma in _COPULAS:
        found = _copular(clause)
    else:
        found = _verbal(clause)
    if not (said := [*found, *_accompanying(clause)]):
        return
    complete, habitual, past = is_unconditional(clause), is_habitual(clause), is_past(clause)
    first = verb.first_conjunct()
    defining = first.dep in ("relcl", "acl") and first.head in clause.subjects and _defined_by(first.head) is not None
    lemmas = "be" if verb.lemma in _COPULAS else _passive(clause) if clause.passive else _verb(clause)
    written = " ".join(word.text for word in clause.group)
    for predication in said:
        worded = f"{predication.relation} ".startswith(f"{lemmas} ")
        yield Predication(
            *predication[:4],
            PAST if past else DEFINING if defining else predication.rule,
            verb,
            predication.complete and complete,
            predication.habitual and habitual,
            written + predication.relation.removeprefix(lemmas) if worded else "",
        )


def _accompanying(clause: Clause) -> Iterator[Predication]:
    """'With a population of 3 million, Berlin ...', 'As the capital of Germany, Berlin ...', 'serves as'."""
    rule: Callable[[Word, Word], Iterator[Predication]]
    for item in clause.obliques:
        fronted = item.link[0].i < clause.verb.i
        if item.preposition == "with" and (fronted or clause.verb.lemma == "be"):
            rule = attribute_predications
        elif item.preposition == "as" and (fronted or clause.verb.lemma in _SERVING) and item.noun.child("det"):
            rule = role_predications
        else:
            continue
        for subject, whole in _subjects(clause):
            yield from (found._replace(complete=whole and found.complete) for found in rule(subject, item.noun))


def _subjects(clause: Clause) -> Iterator[tuple[Word, bool]]:
    """With whether the clause holds of all that the noun stands for.

    In 'A laser is a device that emits light' it is the laser that emits.
    """
    first = clause.verb.first_conjunct()
    for noun in clause.subjects:
        if noun is not first.head or first.dep not in ("relcl", "acl"):
            yield noun, True
        elif defined := _defined_by(noun):
            yield defined, not _could_attach_higher(defined, first)
        else:
            yield noun, (noun.pos == "PROPN" or is_set_off(first)) and not _could_attach_higher(noun, first)


def _could_attach_higher(noun: Word, verb: Word) -> bool:
    """In 'the bullring in Spain, built in 1929' the parser's choice of noun is a guess."""
    if noun.tag in ("NN", "NNP") and verb.tag == "VBP":
        return True
    if any(other.dep == "appos" and other.pos == "PROPN" and other.i < verb.i for other in noun.children):
        return noun.dep == "pobj"
    if noun.dep != "pobj" or noun.head.lower in ("as", "including"):
        return False
    return noun.head.head.pos in ("NOUN", "PROPN") or noun.head.head.dep == "acl"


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
    if sum(child.dep == "dobj" for child in clause.verb.children) > 1:  # "gave the Saxons the chance"
        return False
    return not (clause.objects and any(item.preposition in _GOALS for item in clause.obliques))


def _prepositional(clause: Clause, subject: Word, relation: str, *, complete: bool) -> Iterator[Predication]:
    """Only the first phrase after the verb is sure to complete it. An agent or a date stands wherever it is."""
    following = [item for item in clause.obliques if item.link[0].i > clause.verb.i]
    following = following or [item for item in clause.obliques if item.link[-1].has("pobj", ("which",))]
    first = min((item.link[0].i for item in following), default=-1)
    if relation in LOCATING or (relation == "be" and following and following[0].preposition == "in"):
        for link, name in whereabouts(following):
            yield Predication(
                subject, f"{'be located' if relation == 'be' else relation} {link}", name, complete=complete
            )
    for item in (*clause.obliques, *(_stray_dates(following) if clause.passive else ())):
        by_agent = clause.passive and item.preposition == "by"
        sure = by_agent or item.link[0].first_conjunct().i == first or _is_dated(item.noun)
        if sure or item.noun.pos == "PROPN" or item.noun.child("nummod"):
            inverse = _verb(clause) if by_agent else ""
            yield Predication(subject, f"{relation} {item.preposition}", item.noun, inverse, complete=complete and sure)


def _stray_dates(obliques: list[Oblique]) -> Iterator[Oblique]:
    """In 'was founded as a fort in 1786' the parser may hang the date on the fort."""
    for item in obliques:
        if item.preposition in ("as", "by", "in", "at"):
            yield from (
                inner for inner in obliques_of(item.noun) if inner.preposition == "in" and _is_dated(inner.noun)
            )


def _is_dated(noun: Word) -> bool:
    return noun.tag == "CD" or noun.lemma == "century" or (noun.pos == "PROPN" and noun.child("nummod") is not None)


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
