"""What is known of the two things that a claim relates."""

from collections.abc import Sequence
from functools import cache
from typing import Literal

from kgplugin.language.wording import head
from kgplugin.learning.context import Embed
from kgplugin.learning.extension.anchors import Anchors, plain_label
from kgplugin.learning.extension.placement import Placement
from kgplugin.learning.extension.readings import Reading
from kgplugin.learning.extension.referents import Referents
from kgplugin.sources import Schema
from kgplugin.sources.schema import Choice

_UNLIKE, _ALIKE = 0.3, 0.55  # cosines of a thing's kind and a class's name


class Ends:
    def __init__(
        self,
        schema: Schema,
        anchors: Anchors,
        placement: Placement,
        referents: Referents,
        individuals: frozenset[str],
        embed: Embed,
    ) -> None:
        self._schema, self._anchors, self._placement = schema, anchors, placement
        self._referents, self._individuals, self._embed = referents, individuals, embed
        self._parents = {place.parent for places in placement.places.values() for place in places}
        self.nouns = cache(referents.nouns)
        self.fit = cache(self._fit)

    def level(self, reading: Reading) -> Literal["individual", "class"] | None:
        """Whether it relates individuals, or says of a new class what all its members have. None if neither."""
        subject, target = reading.subject, reading.object
        if self._is_individual(subject, reading):
            return "individual" if not isinstance(target, str) or self._is_individual(target, reading) else None
        if reading.generic and subject in self._placement.places and isinstance(target, str):
            is_known = target in self._placement.places or self._anchors.of(target)
            return "class" if is_known and not self.is_named(target) else None
        return None

    def is_named(self, term: str) -> bool:
        thing = self._anchors.of(term)
        return thing.kind == "individual" if thing else term in self._individuals

    def _is_individual(self, term: str, reading: Reading) -> bool:
        if self.is_named(term):
            return True
        is_class = self._anchors.of(term) or self._placement.iri(term) in self._parents
        return term in reading.particulars and not is_class

    def _fit(self, term: str, choices: Sequence[Choice]) -> bool | None:
        """Whether it is in a domain or range. None where too little is known of it, or nothing is asked."""
        if not choices:
            return None
        above = self._placement.above(term)
        wanted = [choice for choice in choices if above.isdisjoint(choice)]
        if not wanted:
            return True
        things = self._schema.things
        labels = [plain_label(things[iri]) for iri in wanted[0] if iri in things]
        kinds = self._referents.kinds(term) or [plain_label(things[iri]) for iri in sorted(above) if iri in things]
        if not labels or not kinds:
            return None
        likeness = round(float((self._embed([*map(head, kinds)]) @ self._embed(labels).T).max()), 3)
        return True if likeness >= _ALIKE else False if likeness < _UNLIKE else None
