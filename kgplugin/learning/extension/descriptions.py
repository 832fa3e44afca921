"""What the text says that a thing is: the kinds that it gives, and the sentence that introduces it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kgplugin.corpus.model import Corpus, StoredSentence
from kgplugin.language.english import is_ordinary
from kgplugin.language.model import IS_A
from kgplugin.language.wording import fold, is_name
from kgplugin.learning.lexicon import Lexicon
from kgplugin.learning.taxonomy.model import Link
from kgplugin.learning.taxonomy.parents import is_empty

_MOST_KINDS = 3
_MOST_WORDS = 16
_COMPANY_SENTENCES = 10
_MOST_TITLE_WORDS = 10
_BRACKETS = re.compile(r"\s*(?:\([^()]*\)|\[[^\[\]]*\])")
_COPULA = re.compile(r" (?:is|was|are|were) (?!not |never |no )(?P<article>an? |the |one of the )?")
_DENIAL = re.compile(r"\b(?:not|never|no|neither)\b|n't|\?$")
_NO_TITLE = re.compile(r"(?:An?|One|This|That|These|Its?|His|Her|Their|Our|In|On|At|By|After|Before|Since|If|When|As) ")


class Description(NamedTuple):
    term: str
    kinds: tuple[str, ...]  # the most telling first
    text: str  # what a document's opening sentence says of it, if it is the document's subject
    evidence: tuple[int, ...]
    company: tuple[str, ...] = ()  # the terms of the document that it is the subject of


def describe(corpus: Corpus, lexicon: Lexicon, links: Iterable[Link], individuals: frozenset[str]) -> list[Description]:
    """Of the individuals that have an is-a link, and of whatever a document opens by introducing."""
    stated = defaultdict(list)
    for link in sorted(links, key=lambda link: (-len(link.evidence), -link.confidence, link.parent)):
        stated[link.child].append(link)
    found = {}
    for term in sorted(individuals.intersection(stated)):
        best = stated[term][:_MOST_KINDS]
        evidence = tuple(dict.fromkeys(index for link in best for index in link.evidence))
        found[term] = Description(term, tuple(link.parent for link in best), "", evidence)
    introduced: dict[str, Description] = {}
    for index, sentence in _opening_sentences(corpus):
        if description := _introduction(sentence, index, lexicon):
            introduced.setdefault(description.term, description)
    company: defaultdict[int, list[str]] = defaultdict(list)
    for sentence in corpus.sentences:
        if sentence.position < _COMPANY_SENTENCES:
            company[sentence.document] += sentence.terms
    for term, description in introduced.items():
        kinds = description.kinds or (found[term].kinds if term in found else ())
        document = corpus.sentences[description.evidence[0]].document
        found[term] = description._replace(kinds=kinds, company=tuple(company[document]))
    return [found[term] for term in sorted(found)]


def _opening_sentences(corpus: Corpus) -> Iterator[tuple[int, StoredSentence]]:
    document = -1
    for index, sentence in enumerate(corpus.sentences):
        if sentence.document != document and not sentence.heading:
            document = sentence.document
            yield index, sentence


def _introduction(sentence: StoredSentence, index: int, lexicon: Lexicon) -> Description | None:
    """'Ogden (1756-1839), known as the Colonel, was a senator.' The parser often loses its way in such sentences."""
    text = _BRACKETS.sub("", _BRACKETS.sub("", sentence.text))
    copula = _COPULA.search(text)
    said = " ".join(text[copula.end() :].split()[:_MOST_WORDS]) if copula else ""
    if not copula or _DENIAL.search(said):
        return None
    before = text[: copula.start()]
    openings = before, re.split(r" ?[(\[,]", sentence.text)[0], re.split(r",| or ", before)[0]
    by_key = {fold(term): term for term in sentence.terms}
    subject = next((by_key[key] for key in map(fold, openings) if key in by_key), None)
    links = [t for t in sentence.triplets if t.relation == IS_A and t.subject == subject and isinstance(t.object, str)]
    if subject is None and copula["article"]:
        subject = _title(openings[1] if len(openings[1]) < len(before) else before)
    if subject is None or any(link.mood != "asserted" for link in links):
        return None
    places = {term: f" {fold(said)} ".find(f" {key} ") for key, term in by_key.items() if not is_name(term)}
    told = sorted((term for term, place in places.items() if place >= 0 and not is_empty(term)), key=places.__getitem__)
    kinds = [term for term in told if any(link.object == term for link in links)] or told * bool(copula["article"])
    kinds = kinds[: _MOST_KINDS if links else 1]
    return Description(lexicon.canonical(subject), tuple(kinds), said, (index,))


def _title(opening: str) -> str | None:
    """A name that is no noun phrase, or not an English one: 'Ciro y los Persas', 'Ctenophryne minor'."""
    words = opening.removeprefix("The ").split()
    if not 0 < len(words) <= _MOST_TITLE_WORDS or _NO_TITLE.match(opening) or words[0][0].islower():
        return None
    return " ".join(words) if words[-1][0].isupper() or not is_ordinary(words[0].removesuffix("'s").lower()) else None
