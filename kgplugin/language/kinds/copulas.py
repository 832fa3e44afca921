"""Is-a claims that a verb makes."""

from collections.abc import Iterator

from spacy.tokens import Token

from kgplugin.language.kinds.claims import (
    Claim,
    article,
    dependents,
    has_modifier,
    is_narrowed,
    is_noun,
    is_partial,
    is_plural,
    is_superlative,
    object_of,
    see_through,
)

CLASSIFYING = frozenset(["classify", "categorize", "categorise", "define", "consider", "regard"])
NAMING = frozenset(["call", "term", "name", "know", "refer"])
_PICKING = frozenset(["another", "other", "one", "main", "common", "typical", "first", "only", "principal", "primary"])
_HEDGES = frozenset(
    "often sometimes usually typically generally mostly mainly once formerly originally then now occasionally".split()
)


def copula(verb: Token) -> Iterator[Claim]:
    """'A diode is a kind of component.' says that a diode is a component."""
    for predicate in dependents(verb, "attr"):
        for subject in _subjects(verb):
            if _is_inverted(subject, predicate):
                parent = see_through(subject, groups=False)
                for child in _coordinated(predicate):
                    if not is_narrowed(child):
                        yield Claim(child, parent, "identification", verb)
            else:
                yield from _predications(subject, predicate, verb)


def classification(verb: Token) -> Iterator[Claim]:
    """'Arsenic is classified as a metalloid.' says that arsenic is a metalloid."""
    predicate = object_of(verb, "as") or next(iter(dependents(verb, "oprd")), None)
    if predicate is not None and dependents(verb, "auxpass"):
        for subject in _subjects(verb):
            yield from (claim._replace(rule="classification") for claim in _predications(subject, predicate, verb))


def naming(verb: Token) -> Iterator[Claim]:
    """'They have an organ called the syrinx.' says that a syrinx is an organ."""
    name = object_of(verb, "as") or next(filter(is_noun, dependents(verb, "oprd")), None)
    if name is None or verb.tag_ != "VBN" or is_narrowed(name):
        return
    if verb.dep_ == "acl" and _follows(verb, verb.head):
        described = [verb.head] if article(verb.head) == "a" or is_plural(verb.head) else []
    else:
        # Without a restriction, "X is called Y" gives a synonym.
        described = [
            noun for noun in dependents(verb, "nsubjpass") if dependents(noun, "relcl", "acl") or is_partial(noun)
        ]
    for noun in described:
        if is_noun(noun) and not has_modifier(verb, frozenset(["also"])):
            yield Claim(name, see_through(noun, groups=False), "naming", verb)


def _follows(verb: Token, noun: Token) -> bool:
    return all(token.is_punct or token.pos_ == "ADV" for token in noun.doc[noun.i + 1 : verb.i])


def _subjects(verb: Token) -> list[Token]:
    subjects = dependents(verb, "nsubj", "nsubjpass")
    if not subjects:
        return _subjects(verb.head) if verb.dep_ == "conj" and not dependents(verb, "expl", "csubj") else []
    subject = subjects[-1]
    if subject.tag_ in ("WDT", "WP"):
        # Only a clause set off by a comma speaks of all of its noun.
        before = subject.doc[max(subject.i - 2, 0) : subject.i]
        apart = len(before) == 2 and before[0] == verb.head and before[1].text in (",", "(")
        return [verb.head] if apart and verb.dep_ == "relcl" else []
    joined = any(word.lower_ == "and" for noun in (subject, *subject.conjuncts) for word in dependents(noun, "cc"))
    return [subject, *subject.conjuncts] if joined else [subject]


def _coordinated(noun: Token) -> list[Token]:
    return [noun, *(other for other in noun.conjuncts if other.i > noun.i and is_noun(other))]


def _is_inverted(subject: Token, predicate: Token) -> bool:
    """In 'The largest bird is the ostrich', the kind comes first."""
    if subject.pos_ == "PROPN" or subject.pos_ == "PRON":
        return False
    if predicate.pos_ == "PROPN" and article(predicate) in ("", "the") and article(subject) != "a":
        return article(subject) != "" or is_plural(subject)
    picked = is_superlative(subject) or has_modifier(subject, _PICKING) or subject.lemma_.lower() in ("example", "one")
    return picked and not is_superlative(predicate)


def _predications(subject: Token, predicate: Token, verb: Token) -> Iterator[Claim]:
    common = subject.pos_ == "NOUN"
    if common and (is_partial(subject) or is_narrowed(subject)):
        return
    predicates = _coordinated(predicate)
    if any(word.lower_ == "or" for noun in predicates for word in dependents(noun, "cc")):
        predicates = [] if any(article(noun) for noun in predicates[1:]) else predicates[:1]
    for noun in predicates:
        parent = see_through(noun, groups=is_plural(subject))
        if is_noun(parent):
            generic = common and article(subject) in ("", "a") and verb.tag_ != "VBD"
            yield Claim(subject, parent, _copula_rule(subject, noun, parent, verb), verb, generic)


def _copula_rule(subject: Token, predicate: Token, parent: Token, verb: Token) -> str:
    common = subject.pos_ == "NOUN"
    if has_modifier(verb, _HEDGES) or any(right.lower_ in _HEDGES for right in verb.rights):
        return "description"
    if common and verb.tag_ in ("VBD", "VBN"):
        return "description"
    if parent != predicate:
        return "one of" if predicate.lower_ in ("one", "some") else "kind of"
    if common and article(subject) == "the":
        return "description"
    if article(predicate) == "a" or (is_plural(predicate) and not article(predicate)):
        return "definition"
    return "copula" if article(predicate) else "description"
