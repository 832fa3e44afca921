"""Which of a corpus's terms are one term, and under which wording."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, pairwise

from kgplugin.corpus.model import Corpus
from kgplugin.language.regions import REGIONS, split_region
from kgplugin.language.wording import is_acronym, normalise, tidy
from kgplugin.learning.usage import Usage
from kgplugin.learning.variants import Pair, places, rivers, spelling_key, spelling_variants, stated_names, surnames


class Lexicon:
    """A term that the corpus lacks is its own canonical term, without variants and with frequency 0."""

    def __init__(self, canonical: Mapping[str, str], frequencies: Mapping[str, int]) -> None:
        self._canonical = canonical
        self._frequencies = frequencies
        self._sorted = sorted(frequencies)
        self._variants: dict[str, list[str]] = defaultdict(list)
        for term, best in canonical.items():
            if term != best:
                self._variants[best].append(term)
        self._by_key: dict[str, list[str]] = {}

    def __iter__(self) -> Iterator[str]:
        """The canonical terms, sorted."""
        return iter(self._sorted)

    def canonical(self, term: str) -> str:
        return self._canonical.get(term, term)

    def variants(self, term: str) -> tuple[str, ...]:
        """The corpus's other wordings, sorted, without the canonical one."""
        return tuple(sorted(self._variants.get(self.canonical(term), ())))

    def frequency(self, term: str) -> int:
        """How many sentences mention the term in any wording."""
        return self._frequencies.get(self._canonical.get(term, term), 0)

    def find(self, text: str) -> str | None:
        """The canonical term for a user's spelling: an exact match, else the most frequent that is spelled alike."""
        for wording in (text, tidy(text), normalise(text)):
            if wording in self._canonical:
                return self._canonical[wording]
        if not self._by_key:
            for term in self._canonical:
                self._by_key.setdefault(spelling_key(term), []).append(term)
        alike = [self._canonical[term] for term in self._by_key.get(spelling_key(text), ())]
        return min(alike, key=lambda term: (-self._frequencies[term], term), default=None)


def build_lexicon(corpus: Corpus, synonyms: Iterable[Iterable[str]] = ()) -> Lexicon:
    """`synonyms` are pairs or larger groups of wordings for one thing, such as the labels of a class."""
    usage = Usage(corpus)
    groups = _Groups()
    groups.join_all(spelling_variants(usage))
    groups.join_all(places(usage))
    shortened = [*surnames(usage, groups.root), *rivers(usage)]
    groups.join_all([*stated_names(corpus, usage, groups.root), *shortened])
    groups.join_all(_given_pairs(synonyms, usage))

    short_forms = {short for _, short in shortened} | usage.acronyms
    members = defaultdict(list)
    for term in usage.counts:
        members[groups.root(term)].append(term)
    canonical = {term: term for term in usage.counts}
    for terms in members.values():
        if len(terms) > 1:
            canonical.update(dict.fromkeys(terms, _best_wording(terms, usage, short_forms)))
    lowered = _without_opening_capitals(set(canonical.values()), usage)
    canonical = {term: lowered.get(best, best) for term, best in canonical.items()}
    canonical.update((term, term) for term in lowered.values())
    frequencies = Counter(chain.from_iterable(set(map(canonical.__getitem__, s.terms)) for s in corpus.sentences))
    return Lexicon(canonical, frequencies)


def _without_opening_capitals(terms: set[str], usage: Usage) -> dict[str, str]:
    """'Silicon boule' only ever opens a sentence, and inside sentences the corpus writes 'silicon'."""
    inside = Counter[str]()
    for term, count in usage.attested.items():
        for word in term.split():
            inside[word] += count
    lowered = {}
    for term in terms:
        first, _, rest = term.partition(" ")
        opening = rest.islower() and first.istitle() and first not in REGIONS and not usage.attested[term]
        if opening and inside[first.lower()] > inside[first] and term.lower() not in usage.counts:
            lowered[term] = term.lower()
    return lowered


def _given_pairs(synonyms: Iterable[Iterable[str]], usage: Usage) -> Iterator[Pair]:
    spelled = Lexicon({term: term for term in usage.counts}, usage.counts)
    for group in synonyms:
        yield from pairwise(term for wording in group if (term := spelled.find(wording)))


def _best_wording(terms: list[str], usage: Usage, short_forms: set[str]) -> str:
    """Spelled out, singular, and in the case that writers give it inside a sentence."""

    def faults(term: str) -> tuple[bool, bool, bool, int, int, int, str]:
        # Capitals also come from titles and emphasis, so that lower case proves more.
        votes = usage.attested[term] * (3 if term.islower() else 1)
        short = term in short_forms or is_acronym(term)
        qualified = bool(split_region(term)[1])
        return (
            short,
            qualified,
            normalise(term) != term,
            -votes,
            -usage.counts[term],
            -sum(map(str.islower, term)),
            term,
        )

    return min(terms, key=faults)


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
