"""What is known of the two things that a claim relates."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal

from kgplugin.language.regions import COUNTRY_OF, REGIONS, split_region
from kgplugin.language.wording import head
from kgplugin.learning.extension.anchors import Anchors
from kgplugin.learning.extension.placement import Placement
from kgplugin.learning.extension.readings import Reading
from kgplugin.learning.lexicon import Lexicon
from kgplugin.learning.taxonomy.model import Link
from kgplugin.sources.schema import Choice


class Ends:
    def __init__(
        self,
        lexicon: Lexicon,
        anchors: Anchors,
        placement: Placement,
        individuals: frozenset[str],
        links: Iterable[Link],
    ) -> None:
        self._lexicon, self._anchors, self._placement, self._individuals = lexicon, anchors, placement, individuals
        self._parents = defaultdict(list)
        for link in links:
            self._parents[link.child].append(link.parent)

    def level(self, reading: Reading) -> Literal["individual", "class"] | None:
        """Whether it relates individuals, or says of a new class what all its members have. None if neither."""
        subject, target = reading.subject, reading.object
        if self._is_individual(subject):
            return "individual" if not isinstance(target, str) or self._is_individual(target) else None
        if reading.generic and subject in self._placement.places and isinstance(target, str):
            is_known = target in self._placement.places or self._anchors.of(target)
            return "class" if is_known and not self._is_individual(target) else None
        return None

    def kinds(self, term: str) -> list[str]:
        """The nouns that the text or its own name gives for it."""
        if regions := REGIONS.intersection([term, *self._lexicon.variants(term)]):
            return ["state" if regions & COUNTRY_OF.keys() else "country"]
        noun = head(split_region(term)[0])
        return [*self._parents.get(term, ()), *[noun.lower()] * (noun != term)]

    def fit(self, term: str, choices: Iterable[Choice]) -> bool | None:
        """Whether it is in a domain or range. None where its classes are unknown, or nothing is asked."""
        above = self._placement.above(term)
        if not choices or len(above) == 1:
            return None
        return all(above.intersection(choice) for choice in choices)

    def _is_individual(self, term: str) -> bool:
        thing = self._anchors.of(term)
        return thing.kind == "individual" if thing else term in self._individuals
