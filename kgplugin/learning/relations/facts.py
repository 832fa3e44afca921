"""The triplets that state something about the ontology's entities, merged across sentences and paraphrases."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass, field
from typing import NamedTuple

from pyoxigraph import Literal

from kgplugin.corpus.model import Corpus
from kgplugin.language.english import is_nationality
from kgplugin.language.model import PARTIAL, PAST, POSSESSIVE, Triplet, Value
from kgplugin.language.triplets.mentions import is_everyday
from kgplugin.language.wording import head
from kgplugin.learning.lexicon import Lexicon
from kgplugin.learning.relations.attributes import attribute_reading
from kgplugin.learning.relations.paraphrases import NAMES_ONLY, Relation
from kgplugin.learning.relations.readings import reading, role_reading
from kgplugin.learning.relations.vagueness import is_vague
from kgplugin.results.ontology import EntityKind

type Kinds = Mapping[str, EntityKind]  # by canonical term

_TOPICS = 3  # of a document
_OPENING = 8  # sentences, in which a document gives the plain facts about its subject


class Fact(NamedTuple):
    """In the direction of its relation's label."""

    subject: str
    relation: Relation
    object: str | Literal


@dataclass
class Support:
    sentences: list[int] = field(default_factory=list)
    rules: set[str] = field(default_factory=set)
    wordings: set[str] = field(default_factory=set)  # those that read in the label's direction
    generic_ends: set[str] = field(default_factory=set)  # the ends whose every member it was said of
    backwards: bool = True  # only ever said from object to subject
    timeless: bool = False  # said in the present at least once


def gather_facts(corpus: Corpus, lexicon: Lexicon, kinds: Kinds) -> tuple[dict[Fact, Support], set[Fact]]:
    """The facts in reading order, and those that some sentence denies, which are not among them."""
    topics = _topics(corpus, lexicon)
    facts: dict[Fact, Support] = defaultdict(Support)
    denied = set()
    for index, sentence in enumerate(corpus.sentences):
        for triplet in sentence.triplets:
            negated = triplet.mood == "negated"
            if not negated and (triplet.mood != "asserted" or triplet.rule == PARTIAL):
                continue
            subject = lexicon.canonical(triplet.subject)
            if not _is_usable(subject, kinds) or not (found := _fact(subject, triplet, lexicon, kinds)):
                continue
            fact, backwards = found
            if negated:
                denied.add(fact)
            elif subject in topics[sentence.document] or kinds[subject] == "individual" or not is_everyday(subject):
                support = facts[fact]
                support.sentences.append(index)
                support.rules.add(triplet.rule)
                support.wordings.update(() if backwards else [triplet.relation])
                support.generic_ends.update([subject] if triplet.generic else ())
                support.backwards &= backwards
                support.timeless |= triplet.rule != PAST
    unwanted = denied.union(_disputed_values(facts, corpus))
    return {fact: support for fact, support in facts.items() if fact not in unwanted}, denied


def related_names(corpus: Corpus, lexicon: Lexicon, kept: Set[str], individuals: Set[str]) -> set[str]:
    """The names that deserve a place, however rare, because a well-known relation links them to a kept individual."""
    facts, _ = gather_facts(corpus, lexicon, dict.fromkeys(individuals, "individual"))
    pairs = ({subject, target} for subject, relation, target in facts if relation.general and isinstance(target, str))
    return {name for pair in pairs if not pair.isdisjoint(kept) for name in pair}


def _disputed_values(facts: Mapping[Fact, Support], corpus: Corpus) -> Iterator[Fact]:
    """Of several values for one attribute, only the first in a document's opening is kept."""
    rivals = defaultdict(list)
    for fact in facts:
        if isinstance(fact.object, Literal):
            rivals[fact[:2]].append(fact)

    def position(fact: Fact) -> int:
        return min(corpus.sentences[index].position for index in facts[fact].sentences)

    for values in rivals.values():
        if len(values) > 1:
            first, second, *others = sorted(values, key=position)
            settled = position(first) < min(_OPENING, position(second))
            yield from (second, *others) if settled else values


def _fact(subject: str, triplet: Triplet, lexicon: Lexicon, kinds: Kinds) -> tuple[Fact, bool] | None:
    if isinstance(triplet.object, Value):
        attribute = attribute_reading(triplet.relation, triplet.object, past=triplet.rule == PAST)
        return (Fact(subject, *attribute), False) if attribute else None
    target = lexicon.canonical(triplet.object)
    if target not in kinds and triplet.mood == "asserted" and triplet.relation != "lack" and triplet.rule != PAST:
        target = _broader(target, lexicon, kinds)
    if target == subject or not _is_usable(target, kinds):
        return None
    if triplet.rule == POSSESSIVE and not _is_part(target, subject, kinds):
        return None
    named = kinds[subject] == kinds[target] == "individual"
    found = reading(triplet.relation, triplet.inverse)
    if named and triplet.relation == "be in":
        found = reading("be located in", "")
    elif named and not (found and found[0].general):
        found = role_reading(triplet.relation, triplet.inverse)
    if found is None or (found[0] in NAMES_ONLY and not named):
        return None
    if named and triplet.relation == "lead to":  # as a road does
        return None
    relation, backwards = found
    # A people does things, as in "founded by the Romans", but is in no one place and follows no other.
    doer, other = (target, subject) if backwards else (subject, target)
    if _is_people(other) or (_is_people(doer) and not relation.inverse.endswith(" by")):
        return None
    return (Fact(target, relation, subject) if backwards else Fact(subject, relation, target)), backwards


def _broader(term: str, lexicon: Lexicon, kinds: Kinds) -> str:
    """What has a 'vascularized swim bladder' has a 'swim bladder'."""
    words = term.split()
    endings = (lexicon.canonical(" ".join(words[start:])) for start in range(1, len(words)))
    known = (ending for ending in endings if ending in kinds and kinds[ending] == "class")
    return next((ending for ending in known if head(ending) == head(term) and not is_everyday(ending)), term)


def _is_people(term: str) -> bool:
    return term.endswith("s") and " " not in term and is_nationality(term[:-1])


def _is_part(term: str, owner: str, kinds: Kinds) -> bool:
    """'an insect's exoskeleton', unlike 'Ohm's law' and 'the insect's digestion'."""
    classes = kinds[term] == kinds[owner] == "class"
    return classes and not is_everyday(term) and not term.endswith(("ion", "ing", "ment", "ence", "ance", "ity", "or"))


def _is_usable(term: str, kinds: Kinds) -> bool:
    return term in kinds and (kinds[term] == "individual" or not is_vague(term))


def _topics(corpus: Corpus, lexicon: Lexicon) -> dict[int, set[str]]:
    """The terms that each document says most about."""
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    for sentence in corpus.sentences:
        counts[sentence.document].update({lexicon.canonical(triplet.subject) for triplet in sentence.triplets})
    return {document: {term for term, _ in terms.most_common(_TOPICS)} for document, terms in counts.items()}
