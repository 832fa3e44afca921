"""The individual that a noun phrase stands for in its sentence, where the phrase is not itself a name."""

import re
from collections import defaultdict
from collections.abc import Iterable

from kgplugin.corpus.model import StoredSentence
from kgplugin.language.regions import COUNTRY_OF, REGIONS, split_region
from kgplugin.language.wording import head, is_acronym, is_name
from kgplugin.learning.lexicon import Lexicon
from kgplugin.learning.taxonomy.model import Link

_LEAST_CONFIDENCE = 0.7  # of a link that only helps to read a sentence, and is not itself proposed
_MOST_KINDS = 3
_DEFINITE = re.compile(r"\b(?:[Tt]he|[Tt]his|[Tt]hat) $")
_CONTINUED = re.compile(r"\w| (?:of|that|which) ")


class Referents:
    def __init__(self, lexicon: Lexicon, individuals: frozenset[str], links: Iterable[Link]) -> None:
        self._lexicon, self._individuals = lexicon, individuals
        self._parents = defaultdict(list)
        for link in sorted(links, key=lambda link: (-len(link.evidence), -link.confidence, link.parent)):
            if link.confidence >= _LEAST_CONFIDENCE:
                self._parents[link.child].append(link.parent)

    def kinds(self, term: str) -> list[str]:
        """What the text says that it is, the best attested first."""
        if regions := REGIONS.intersection([term, *self._lexicon.variants(term)]):
            is_country = all(COUNTRY_OF.get(region) in (None, "United Kingdom") for region in regions)
            return ["country" if is_country else "state"]
        return self._parents.get(term, [])[:_MOST_KINDS]

    def nouns(self, term: str) -> list[str]:
        """The heads of its kinds and of its own name."""
        own = head(split_region(term)[0])
        return [*map(head, self.kinds(term)), *[own.lower()] * (own != term and term not in REGIONS)]

    def resolve(self, wording: str, sentence: StoredSentence, nearby: Iterable[str]) -> str:
        """'the Mermaid song' is Mermaid, and 'the song' is the one song `nearby`. Else the canonical term."""
        term = self._lexicon.canonical(wording)
        if term in self._individuals or not is_definite(wording, sentence.text):
            return term
        modifier, _, noun = wording.rpartition(" ")
        if modifier and (is_name(modifier) or is_acronym(modifier)):
            name = self._lexicon.canonical(modifier)
            return name if name in self._individuals and noun in self.nouns(name) else term
        found = {name for name in map(self._lexicon.canonical, nearby) if name in self._individuals}
        found = {name for name in found if term in (*self.nouns(name), *self.kinds(name))}
        return found.pop() if len(found) == 1 else term


def is_definite(wording: str, text: str) -> bool:
    start = text.find(wording)
    return bool(start > 0 and _DEFINITE.search(text, 0, start) and not _CONTINUED.match(text, start + len(wording)))
