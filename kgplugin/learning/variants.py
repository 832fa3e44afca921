"""The grounds on which two wordings are one term. Similarity is none: opposites are similar too."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import pairwise

from kgplugin.corpus.model import Corpus
from kgplugin.language.english import has_common_ending, is_ordinary, word_set, zipf
from kgplugin.language.marked_names import PARTICLES
from kgplugin.language.model import SAME_AS
from kgplugin.language.modifiers import ROYAL_TITLES
from kgplugin.language.regions import ABBREVIATIONS, COUNTRY_OF, REGIONS, split_region
from kgplugin.language.wording import fold, head, is_acronym, is_name
from kgplugin.learning.usage import Usage

type Pair = tuple[str, str]

_SPACE_BETWEEN_WORDS = re.compile(r"(?<!\d) | (?!\d)")
_RIVER = re.compile(r"^River | [Rr]iver$")
_PLACE_WORDS = word_set(
    """North South East West Northern Southern Eastern Western New Old Great Greater Central Upper Lower Inner Outer
    Ancient Modern Late Early Middle Little Lake River Mount Port Fort Cape San Santa Saint St. El La Le Los Las
    Hotel"""
)
_EVERYDAY_ZIPF = 4
_STRAY_CAPITALS = 4  # lower-case mentions for each capitalised one, from which the capitals count as strays


def spelling_key(term: str) -> str:
    letters = fold(term).replace(" ", "")
    return letters if letters.isalpha() else _SPACE_BETWEEN_WORDS.sub("", fold(term))


def spelling_variants(usage: Usage) -> Iterator[Pair]:
    """Plurals, hyphens, case, accents and British spelling."""
    alike = defaultdict(list)
    for term in usage.counts:
        alike[spelling_key(term)].append(term)
    for terms in alike.values():
        if len(terms) > 1:
            terms.sort(key=lambda term: (-usage.attested[term], -usage.counts[term], term))
            senses = [terms[0]]
            for term in terms[1:]:
                same = next((sense for sense in senses if _one_sense(sense, term, usage)), None)
                if same:
                    yield same, term
                else:
                    senses.append(term)


def _one_sense(usual: str, other: str, usage: Usage) -> bool:
    """For two terms that are spelled alike, the first being the more often seen inside a sentence."""
    first, second = (re.sub(r"\W", "", term.removeprefix("The ")) for term in (usual, other))
    if first == second:
        return True
    if _is_code(first) or _is_code(second):  # "AIDS" is not "aid", nor "mW" "MW"; "LONDON" is "London"
        if first.removesuffix("s") == second.removesuffix("s"):
            return True
        shouted = len(first) > 5 and len(second) > 5
        return shouted or (
            not usage.attested[other] and len(second) > 1 and not is_ordinary(second) and second.islower()
        )
    if len(first) < 3:
        return False
    names = [term for term in (usual, other) if _is_proper(term)]
    if len(names) == 2:  # "Williams" is not "William", nor are the Germans German
        return first.endswith("s") == second.endswith("s")
    if not names:
        return True
    return _is_stray_case(names[0], other if names[0] == usual else usual, usage)


def _is_code(letters: str) -> bool:
    return letters.removesuffix("s").isupper() or (len(letters) < 6 and not letters[1:].islower())


def _is_proper(term: str) -> bool:
    """Whether the capital may change the sense. It does not in "Integrated Circuit" or "Electricity"."""
    word = head(term)
    if not is_name(term) or has_common_ending(word):
        return term in REGIONS
    return term.removeprefix("The ").isalpha() or not is_ordinary(word)


def _is_stray_case(name: str, common: str, usage: Usage) -> bool:
    """True of "Silicon" beside "silicon", not of "Turkey" beside "turkey"."""
    if not usage.attested[common]:
        return True
    if name in REGIONS or name.startswith("The "):
        return False
    countable = usage.determined[common] >= 0.8 * usage.attested[common]
    if countable and name in usage.bare_subjects and not name.endswith("s"):
        return False
    return usage.attested[name] * _STRAY_CAPITALS <= usage.attested[common] or not is_ordinary(name)


def places(usage: Usage) -> Iterator[Pair]:
    """'Berlin, Germany' is 'Berlin', while 'Albany, Georgia' and 'Albany, Oregon' stay apart."""
    for country, short_forms in ABBREVIATIONS.items():
        yield from pairwise(name for name in (country, *short_forms) if name in usage.counts)
    namesakes: dict[str, dict[str, str]] = defaultdict(dict)
    for term in usage.counts:
        name, region = split_region(term)
        if region:
            namesakes[name][region] = term
    for name, by_region in namesakes.items():
        for country in sorted(by_region.keys() & COUNTRY_OF.values()):
            states = [region for region in by_region if COUNTRY_OF.get(region) == country]
            if len(states) == 1:
                yield by_region[states[0]], by_region[country]
            if states:
                del by_region[country]
        if name in usage.counts and len(meant := _places_meant(name, by_region, usage)) == 1:
            yield name, meant[0]


def rivers(usage: Usage) -> Iterator[Pair]:
    """'The Thames' is 'River Thames'. A town, state or person of a river's name takes no article."""
    for term in usage.counts:
        name = _RIVER.sub("", term)
        if name != term and name in usage.counts and is_name(name) and name not in REGIONS:
            mostly_determined = usage.determined[name] > usage.attested[name] / 2
            rare = min(map(zipf, name.lower().split())) < _EVERYDAY_ZIPF  # "the East" is not the East River
            if mostly_determined and rare and usage.documents[name] & usage.documents[term]:
                yield term, name


def _places_meant(name: str, by_region: dict[str, str], usage: Usage) -> list[str]:
    """The places that the name without a region may stand for."""
    documents = usage.documents[name]
    near = [term for term in by_region.values() if 2 * len(usage.documents[term] & documents) >= len(documents)]
    # A town is given with its state, a well-known city with its country.
    known = [term for region, term in by_region.items() if COUNTRY_OF.get(region) in (None, "United Kingdom")]
    only = [
        term for term in by_region.values() if len(by_region) == 1 and usage.counts[name] <= 10 * usage.counts[term]
    ]
    return near or known or only


def stated_names(corpus: Corpus, usage: Usage, identity: Callable[[str], str]) -> list[Pair]:
    """The other names that the text gives, except those that it gives to several things or uses more widely."""
    meanings: dict[str, dict[str, Pair]] = defaultdict(dict)
    stated_in: dict[str, set[int]] = defaultdict(set)
    for sentence in corpus.sentences:
        for triplet in sentence.triplets:
            if triplet.relation == SAME_AS and triplet.mood == "asserted" and isinstance(triplet.object, str):
                other = identity(triplet.object)
                meanings[other][identity(triplet.subject)] = triplet.subject, triplet.object
                stated_in[other].add(sentence.document)
    pairs = []
    for other, meant in meanings.items():
        (term, alias), *rivals = meant.values()
        spelled_out = alias in usage.acronyms and (is_acronym(alias) or other == alias)
        if not rivals and (spelled_out or _is_safe_alias(term, alias, usage, stated_in[other])):
            pairs.append((term, alias))
    return pairs


def _is_safe_alias(term: str, alias: str, usage: Usage, stated_in: set[int]) -> bool:
    """A chip may be an integrated circuit, but an everyday word that other documents use has other senses too."""
    if not is_name(term) and (f" {term}".endswith(f" {alias}") or f" {alias}".endswith(f" {term}")):
        return False
    if is_name(term) != is_name(alias) and not is_acronym(alias):  # one of them only describes
        return False
    for one, other in ((term, alias), (alias, term)):
        everyday = one.islower() and all(map(is_ordinary, one.split())) and usage.counts[other] == 1
        ambiguous = " " not in one and (one == alias or one in REGIONS or is_ordinary(one))
        if everyday and len(usage.documents[one]) > 3:
            return False
        if ambiguous and not usage.documents[one] <= stated_in | usage.documents[other]:
            return False
    return True


def surnames(usage: Usage, identity: Callable[[str], str]) -> Iterator[Pair]:
    """'Shockley' is 'William Shockley' if that name comes first, in every document, and there is no second Shockley."""
    full_names = defaultdict(list)
    for term in usage.counts:
        given, _, surname = term.rpartition(" ")
        if given and surname in usage.counts and surname.istitle() and term.count(" ") < 4 and term[0].isupper():
            full_names[surname].append(term)
    common = {identity(term) for term in usage.counts if term.islower()}  # "Ampère" beside "ampere"
    for surname, names in full_names.items():
        documents = usage.documents[surname]
        near = [name for name in names if not documents.isdisjoint(usage.documents[name])]
        if len(near) != 1 or not documents <= usage.documents[near[0]] or usage.first[near[0]] > usage.first[surname]:
            continue
        if identity(surname) not in common and _is_personal_name(near[0].split(), usage):
            yield near[0], surname


def _is_personal_name(words: list[str], usage: Usage) -> bool:
    first, *middle, surname = words
    if len(surname) < 3 or not surname.replace("-", "").isalpha() or (first.isupper() and "." not in first):
        return False
    if usage.determined[surname] or usage.determined[" ".join(words)]:  # persons take no article
        return False
    if surname in usage.places:  # "Gare de Lyon"
        return False
    if first.lower() in ROYAL_TITLES:
        return not middle
    if first in _PLACE_WORDS or first.lower() in usage.counts or usage.counts[first] > usage.counts[surname] + 2:
        return False
    if any(word in REGIONS or has_common_ending(word) for word in (first, surname)):
        return False
    return all(word[0].isupper() or (word in PARTICLES and word.isalpha()) for word in middle)
