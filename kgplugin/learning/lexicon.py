"""Which of a corpus's terms are one term, and under which wording."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

from kgplugin.corpus.model import Corpus
from kgplugin.language.english import is_ordinary
from kgplugin.language.model import SAME_AS
from kgplugin.language.regions import COUNTRY_OF, REGIONS, split_region
from kgplugin.language.wording import fold, head, is_acronym, is_name, normalise, tidy

Pair = tuple[str, str]


class Lexicon:
    """A term that the corpus lacks is its own canonical term, without variants and with frequency 0."""

    def __init__(self, canonical: Mapping[str, str], frequencies: Mapping[str, int]) -> None:
        self._canonical = canonical
        self._frequencies = frequencies
        self._variants: dict[str, list[str]] = defaultdict(list)
        for term, best in canonical.items():
            if term != best:
                self._variants[best].append(term)
        self._by_key: dict[str, list[str]] = {}

    def __iter__(self) -> Iterator[str]:
        """The canonical terms, sorted."""
        return iter(sorted(self._frequencies))

    def canonical(self, term: str) -> str:
        return self._canonical.get(term, term)

    def variants(self, term: str) -> tuple[str, ...]:
        """The corpus's other wordings, sorted, without the canonical one."""
        return tuple(sorted(self._variants.get(self.canonical(term), ())))

    def frequency(self, term: str) -> int:
        """How many sentences mention the term in any wording."""
        return self._frequencies.get(self.canonical(term), 0)

    def find(self, text: str) -> str | None:
        """The canonical term for a user's spelling: an exact match, else the most frequent that is spelled alike."""
        for wording in (text, tidy(text), normalise(text)):
            if wording in self._canonical:
                return self._canonical[wording]
        if not self._by_key:
            for term in self._canonical:
                self._by_key.setdefault(_spelling_key(term), []).append(term)
        alike = [self._canonical[term] for term in self._by_key.get(_spelling_key(text), ())]
        return min(alike, key=lambda term: (-self._frequencies[term], term), default=None)


def build_lexicon(corpus: Corpus, synonyms: Iterable[Iterable[str]] = ()) -> Lexicon:
    """`synonyms` are pairs or larger groups of wordings for one thing, such as the labels of a class."""
    usage = _Usage(corpus)
    groups = _Groups()
    groups.join_all(_spelling_variants(usage))
    groups.join_all(_places(usage))
    stated = _stated_names(corpus, usage, groups)
    surnames = list(_surnames(usage))
    groups.join_all([*stated, *surnames])
    if given := [list(group) for group in synonyms]:
        spelled = Lexicon({term: term for term in usage.counts}, usage.counts)
        for group in given:
            present = [term for wording in group if (term := spelled.find(wording))]
            groups.join_all((present[0], term) for term in present)

    short_forms = {short for short, _ in surnames}
    best: dict[str, str] = {}
    for term in sorted(usage.counts, key=lambda term: usage.preference(term, term in short_forms)):
        best.setdefault(groups.root(term), term)
    canonical = {term: best[groups.root(term)] for term in usage.counts}
    frequencies: Counter[str] = Counter()
    for sentence in corpus.sentences:
        frequencies.update({canonical[term] for term in sentence.terms})
    return Lexicon(canonical, frequencies)


class _Groups:
    def __init__(self) -> None:
        self._parents: dict[str, str] = {}

    def root(self, term: str) -> str:
        while term in self._parents:
            term = self._parents[term]
        return term

    def join_all(self, pairs: Iterable[Pair]) -> None:
        for pair in pairs:
            first, second = sorted(map(self.root, pair))
            if first != second:
                self._parents[second] = first


class _Usage:
    """Where and how the corpus writes each term."""

    def __init__(self, corpus: Corpus) -> None:
        self.counts: Counter[str] = Counter()
        self.documents: dict[str, set[int]] = defaultdict(set)
        self.attested: Counter[str] = Counter()  # mentions whose case is the writer's choice
        for sentence in corpus.sentences:
            self.counts.update(sentence.terms)
            for term in sentence.terms:
                self.documents[term].add(sentence.document)
                if not sentence.heading and sentence.text.find(term[:-2] if len(term) > 5 else term, 2) > 0:
                    self.attested[term] += 1

    def preference(self, term: str, short: bool) -> tuple[bool, bool, bool, bool, int, int, str]:
        """Sorts the best wording first: spelled out, singular, cased as inside a sentence, frequent."""
        qualified = bool(split_region(term)[1])
        abbreviated = short or is_acronym(term)
        return (
            abbreviated,
            qualified,
            normalise(term) != term,
            not self.attested[term],
            -self.counts[term],
            len(term),
            term,
        )


def _spelling_key(term: str) -> str:
    return re.sub(r"(?<!\d) | (?!\d)", "", fold(term))


def _spelling_variants(usage: _Usage) -> Iterator[Pair]:
    alike = defaultdict(list)
    for term in usage.counts:
        alike[_spelling_key(term)].append(term)
    for terms in alike.values():
        if len(terms) > 1:
            yield from _same_sense(sorted(terms, key=lambda term: (-usage.attested[term], term)), usage)


def _same_sense(terms: list[str], usage: _Usage) -> Iterator[Pair]:
    """Among terms spelled alike, case parts "Turkey" from "turkey" and "AIDS" from "aid" where the writer chose it."""
    senses: dict[str, str] = {}
    for term in terms:
        letters = re.sub(r"\W", "", term.removeprefix("The "))
        if is_acronym(term) and (len(letters) < 6 or not is_ordinary(letters)):
            sense = letters
        elif not usage.attested[term] and (written := [first for first in senses.values() if not is_acronym(first)]):
            yield written[0], term
            continue
        elif is_name(term) and (" " not in term.removeprefix("The ") or not is_ordinary(head(term))):
            sense = f"name {fold(term)} {term.endswith('s')}"  # "Williams" is not "William"
        else:
            sense = "common"
        yield senses.setdefault(sense, term), term


def _places(usage: _Usage) -> Iterator[Pair]:
    """ "Berlin, Germany" is "Berlin", while "Albany, Georgia" and "Albany, Oregon" stay apart."""
    namesakes: dict[str, dict[str, str]] = defaultdict(dict)
    for term in usage.counts:
        name, region = split_region(term)
        if region:
            namesakes[name][region] = term
    for name, places in namesakes.items():
        for country in sorted(places.keys() & set(COUNTRY_OF.values())):
            states = [region for region in places if COUNTRY_OF.get(region) == country]
            if len(states) == 1:
                yield places[states[0]], places[country]
            if states:
                del places[country]
        if name not in usage.counts:
            continue
        documents = usage.documents[name]
        meant = [term for term in places.values() if 2 * len(usage.documents[term] & documents) >= len(documents)]
        if not meant:  # a town is given with its state, a well-known city with its country
            meant = [term for region, term in places.items() if COUNTRY_OF.get(region) in (None, "United Kingdom")]
        if not meant and len(places) == 1:
            meant = [term for term in places.values() if usage.counts[name] <= 10 * usage.counts[term]]
        if len(meant) == 1:
            yield name, meant[0]


def _stated_names(corpus: Corpus, usage: _Usage, groups: _Groups) -> list[Pair]:
    """The other names that the text gives, except those that it gives to several things or uses more widely."""
    meanings: dict[str, dict[str, Pair]] = defaultdict(dict)
    stated_in: dict[str, set[int]] = defaultdict(set)
    for sentence in corpus.sentences:
        for triplet in sentence.triplets:
            if triplet.relation == SAME_AS and triplet.mood == "asserted" and isinstance(triplet.object, str):
                other = groups.root(triplet.object)
                meanings[other][groups.root(triplet.subject)] = triplet.subject, triplet.object
                stated_in[other].add(sentence.document)
    pairs = []
    for other, meant in meanings.items():
        (term, alias), *rivals = meant.values()
        if not rivals and (is_acronym(alias) or _is_safe_alias(term, alias, usage, stated_in[other])):
            pairs.append((term, alias))
    return pairs


def _is_safe_alias(term: str, alias: str, usage: _Usage, stated_in: set[int]) -> bool:
    """ "Chip" may be another name of the integrated circuit, but a word that is used widely has other senses too."""
    if f" {term}".endswith(f" {alias}") or f" {alias}".endswith(f" {term}"):
        return False
    local = all(usage.documents[wording] <= stated_in for wording in (alias, term) if is_ordinary(wording))
    return local and (usage.documents[alias] <= stated_in | usage.documents[term] or " " in alias)


def _surnames(usage: _Usage) -> Iterator[Pair]:
    """ "Shockley" is "William Shockley" if every document that has the one has the other, and no second Shockley."""
    full_names = defaultdict(list)
    for term in usage.counts:
        words = term.split()
        if 2 <= len(words) <= 4 and words[-1] in usage.counts and all(word.istitle() for word in words):
            full_names[words[-1]].append(term)
    for surname, names in full_names.items():
        if is_ordinary(surname) or surname in REGIONS:
            continue
        documents = usage.documents[surname]
        near = [name for name in names if not documents.isdisjoint(usage.documents[name])]
        if len(near) == 1 and documents <= usage.documents[near[0]] and not _QUALIFIED_PLACE.match(near[0]):
            yield surname, near[0]


_QUALIFIED_PLACE = re.compile(
    r"(?:(?:North|South|East|West)\w*|New|Old|Great|Greater|Central|Upper|Lower|Inner|Outer|Ancient|Modern|Lake|River"
    r"|Mount|Port|Fort|Cape|San|Saint|St\.|Little|Middle|Latin|Roman|Nazi|Soviet|British|French|Spanish|Hotel) "
)
