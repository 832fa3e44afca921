"""Is-a claims that a verb makes."""

from collections.abc import Iterator

from kgplugin.language.english import word_set
from kgplugin.language.kinds.claims import (
    KIND_NOUNS,
    Claim,
    Passage,
    article,
    dependents,
    has_modifier,
    is_noun,
    is_only_shown,
    is_partial,
    is_plural,
    is_superlative,
    object_of,
    see_through,
)
from kgplugin.language.tree import Word
from kgplugin.language.wording import is_acronym

CLASSIFYING = word_set("classify categorize categorise define consider regard")
NAMING = word_set("call term know refer")
_PICKING = word_set("another other one main common typical first only principal primary major important notable")
_HEDGES = word_set(
    """often sometimes usually typically generally mostly mainly once formerly originally then occasionally initially
    commonly frequently primarily normally previously almost nearly largely can will"""
)


def copula(verb: Word, passage: Passage) -> Iterator[Claim]:
    """'A diode is a kind of component.' says that a diode is a component."""
    for predicate in dependents(verb, "attr"):
        if predicate.child("nummod") and see_through(predicate, groups=False) == predicate:
            continue  # "The dose is 20 grams"
        if any(verb.i < other.i < predicate.i and other.dep == "acomp" for other in verb.children):
            continue  # "London is known for its traffic, with the M25 the busiest road"
        for subject in _subjects(verb, passage):
            if _is_inverted(subject, predicate, passage):
                yield from _identifications(subject, predicate, verb, passage)
            else:
                yield from _predications(subject, predicate, verb, passage)


def classification(verb: Word, passage: Passage) -> Iterator[Claim]:
    """'Arsenic is classified as a metalloid.' says that arsenic is a metalloid."""
    predicate = object_of(verb, "as") or verb.child("oprd")
    if predicate and verb.child("auxpass") and not predicate.child("conj", "nmod"):
        for subject in _subjects(verb, passage):
            for claim in _predications(subject, predicate, verb, passage):
                yield claim if claim.rule == "description" else claim._replace(rule="classification")


def naming(verb: Word, passage: Passage) -> Iterator[Claim]:
    """'They have an organ called the syrinx.' says that a syrinx is an organ."""
    name = object_of(verb, "as") or verb.child("oprd")
    if name is None or not is_noun(name) or verb.tag != "VBN" or not passage.is_whole(name):
        return
    if verb.dep == "acl":
        noun = verb.head
        adjacent = all(passage.pos(between) in ("PUNCT", "ADV") for between in range(noun.i + 1, verb.i))
        # In "a layer of cells, called the epidermis", it is not cells that are named.
        inner = noun.dep == "pobj" and is_noun(noun.head.head) and see_through(noun.head.head, groups=False) != noun
        described = adjacent and not inner and (article(noun) == "a" or is_plural(noun))
    else:
        noun = verb.child("nsubjpass") or verb
        described = bool(noun.child("relcl", "acl")) or is_partial(noun)  # else the sentence gives a synonym
    if (
        described
        and is_noun(noun)
        and not name.child("conj")
        and is_plural(noun) == is_plural(name)
        and not has_modifier(verb, ("also",))
    ):
        yield Claim(name, see_through(noun, groups=False), "naming" if verb.dep == "acl" else "naming clause", verb)


def _subjects(verb: Word, passage: Passage) -> list[Word]:
    while verb.dep == "conj" and not verb.child("nsubj", "nsubjpass", "expl", "csubj"):
        verb = verb.head
    subjects = dependents(verb, "nsubj", "nsubjpass")
    if not subjects:
        return []
    subject = next((noun for noun in reversed(subjects) if not passage.is_aside(noun, verb)), subjects[0])
    if subject.tag in ("WDT", "WP"):
        # Only a clause set off by a comma speaks of all of its noun, and after "of" that noun may be either.
        noun = verb.head
        apart = noun.i == subject.i - 2 and passage.lower(subject.i - 1) in (",", "(")
        return [noun] if apart and verb.dep == "relcl" and not (noun.dep == "pobj" and is_noun(noun.head.head)) else []
    nouns = subject.conjuncts()
    plural_verb = verb.lower not in ("is", "was") and not verb.has("auxpass", ("is", "was"))
    return nouns if plural_verb or len(nouns) == 1 else []


def _coordinated(noun: Word) -> list[Word]:
    """'Berlin is a city and a state' has two predicates, 'Berlin is a centre of art and science' one."""
    return [noun] + [
        other
        for other in noun.conjuncts()[1:]
        if not noun.child("acl", "relcl")
        and (article(other) or other.lemma == "one" or not (other.head.child("prep") or noun.child("prep")))
    ]


def _is_inverted(subject: Word, predicate: Word, passage: Passage) -> bool:
    """In 'The largest bird is the ostrich', the kind comes first."""
    if passage.is_name(subject) or subject.pos == "PRON":
        return False
    if passage.is_name(predicate) and article(predicate) in ("", "the"):
        return not (is_acronym(predicate.text) and is_plural(subject) and not predicate.child("conj"))
    if subject.lemma in ("example", "one"):
        return True
    if has_modifier(subject, ("other",)) and is_plural(predicate) and not predicate.child("conj"):
        return False  # "Other birds are scavengers"
    picked = is_superlative(subject) or has_modifier(subject, _PICKING)
    return picked and not is_superlative(predicate) and (article(predicate) != "a" or subject.lemma in KIND_NOUNS)


def _identifications(subject: Word, predicate: Word, verb: Word, passage: Passage) -> Iterator[Claim]:
    parent, phrase = see_through(subject, groups=False), passage.phrase(predicate.i)
    between = passage.words[verb.i + 1 : phrase.start] if phrase else []
    # Not "Most CPUs are primarily von Neumann in design", nor "Next to the park is the Louvre".
    direct = not any(word.pos in ("ADP", "CCONJ", "NOUN") or word.lower in _HEDGES for word in between)
    picked = is_plural(subject) or article(subject) or subject.lemma == "one" or subject.child("nummod")
    sure = direct and picked and len(dependents(verb, "nsubj")) < 2 and not is_only_shown(parent)
    for child in _coordinated(predicate) if is_plural(subject) else [predicate]:
        if passage.is_whole(child) and not passage.runs_on(child):
            yield Claim(child, parent, "identification" if sure else "description", verb)


def _predications(subject: Word, predicate: Word, verb: Word, passage: Passage) -> Iterator[Claim]:
    if not passage.is_whole(subject):
        return
    predicates = _coordinated(predicate)
    if any(noun.has("cc", ("or",)) for noun in predicates):  # alternatives, or else a second word for the first
        predicates = [] if any(map(article, predicates[1:])) or is_plural(predicate) else predicates[:1]
    common = is_noun(subject) and not passage.is_name(subject)
    for noun in predicates:
        parent = see_through(noun, groups=is_plural(subject) or verb.lower == "are")
        # "Cats and dogs are a nuisance" is said of neither.
        if is_noun(parent) and (parent != noun or is_plural(noun) or verb.lower not in ("are", "were") or not common):
            generic = common and article(subject) in ("", "a") and verb.tag != "VBD"
            yield Claim(subject, parent, _copula_rule(subject, noun, parent, verb, common), verb, generic)


def _copula_rule(subject: Word, predicate: Word, parent: Word, verb: Word, common: bool) -> str:
    if has_modifier(verb, _HEDGES) or (common and (verb.lower in ("was", "were") or verb.child("advcl", "mark"))):
        return "description"
    if is_only_shown(parent):
        return "description"
    if subject.pos == "PRON" and subject.tag == "PRP":
        return "pronoun"
    if parent != predicate:
        return "one of" if predicate.lemma in ("one", "some") else "kind of"
    if article(predicate) == "a" or (is_plural(predicate) and not article(predicate)):
        # "The oboe is an instrument" speaks of a kind, "the output is a wave" of the case at hand.
        return "definite subject" if common and article(subject) == "the" else "definition"
    return "copula" if article(predicate) and not (common and article(subject) == "the") else "description"
