"""Pre-knowledge: the links and synonyms of the OWL and SKOS files that the user gives as background."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from kgplugin.errors import KgError
from kgplugin.language.english import is_ordinary
from kgplugin.language.regions import REGIONS
from kgplugin.language.wording import fold, is_acronym, is_name, normalise
from kgplugin.learning.lexicon import Lexicon
from kgplugin.learning.taxonomy.model import Link, Pair
from kgplugin.learning.taxonomy.parents import endings
from kgplugin.sources import Schema, Thing, read_ontology, read_schema
from kgplugin.store.interface import Store

# A thesaurus also uses skos:broader for parts and subjects, so it is weaker evidence of is-a.
_CONFIDENCE = {"class": 0.95, "individual": 0.95, "concept": 0.8}


@dataclass(frozen=True)
class Background:
    schema: Schema

    @property
    def things(self) -> list[Thing]:
        return [thing for thing in self.schema.things.values() if not thing.deprecated]

    @property
    def synonyms(self) -> list[tuple[str, ...]]:
        """The names of each thing, for `build_lexicon`. A name that several things share would merge them all."""
        bearers = Counter(key for thing in self.things for key in set(map(fold, thing.names)))
        groups = ([_wording(name, thing) for name in thing.names if bearers[fold(name)] == 1] for thing in self.things)
        return [tuple(group) for group in groups if len(group) > 1]


def read_background(store: Store, paths: Sequence[Path]) -> Background:
    """The files are read as one, so that one may continue the hierarchy of another."""
    things: dict[str, Thing] = {}
    for path in paths:
        schema = read_schema(store, read_ontology(path))
        if not schema.things:
            raise KgError(f"{path} has no classes, individuals or SKOS concepts, so it cannot serve as background.")
        things |= schema.things
    return Background(Schema(things=things, relations={}, facts=[]))


class Alignment:
    """Which term of the corpus each thing of the background is."""

    def __init__(self, background: Background, lexicon: Lexicon) -> None:
        self._schema, self._lexicon = background.schema, lexicon
        # The text may speak of the Pacific loon and never of loons.
        implied = {fold(ending): ending for term in lexicon if not is_name(term) for ending in endings(term, lexicon)}
        self._terms: dict[str, str] = {}
        senses = defaultdict(list)
        for thing in background.things:
            wordings = [_wording(name, thing) for name in thing.names]
            found = [*map(lexicon.find, wordings), *(implied.get(fold(wording)) for wording in wordings)]
            if term := next((term for term in found if term and _may_be(term, thing)), None):
                self._terms[thing.iri] = term
                senses[term].append(thing)
        self.things = {term: sense for term, things in senses.items() if (sense := self._likeliest(things))}

    def individuals(self, guessed: frozenset[str]) -> frozenset[str]:
        """An ontology knows better than the wording. A thesaurus does not tell."""
        declared = {term for term, thing in self.things.items() if thing.kind != "concept"}
        return (guessed - declared) | {term for term in declared if self.things[term].kind == "individual"}

    def misleading_heads(self) -> Iterator[Pair]:
        """The background knows both the sea cucumber and the cucumber, and puts one elsewhere than under the other."""
        for term, thing in self.things.items():
            for ending in endings(term, self._lexicon) if thing.parents else ():
                if ending in self.things and self.things[ending].iri not in self._schema.ancestors(thing.iri):
                    yield term, ending

    def links(self, terms: Iterable[str], mentions: Mapping[str, Sequence[int]]) -> list[Link]:
        """All that is above these terms. A link's evidence mentions the term from which it was reached."""
        reached = {self.things[term].iri: term for term in sorted(terms) if term in self.things}
        frontier, links = list(reached), []
        for iri in frontier:  # grows
            thing = self._schema.things[iri]
            evidence = tuple(mentions.get(self._term(iri)) or mentions[reached[iri]])
            equivalents = [self._schema.things[other] for other in thing.equivalents if other in self._schema.things]
            for parent in sorted({parent for same in (thing, *equivalents) for parent in same.parents}):
                links.append(
                    Link(self._term(iri), self._term(parent), _CONFIDENCE[thing.kind], ("background",), evidence)
                )
                if parent not in reached:
                    reached[parent] = reached[iri]
                    frontier.append(parent)
        return links

    def _term(self, iri: str) -> str:
        thing = self._schema.things[iri]
        return self._terms.get(iri) or _wording(thing.label, thing)

    def _likeliest(self, senses: list[Thing]) -> Thing | None:
        """Of namesakes, the one with most ancestors that the corpus mentions: crane the bird, among texts on birds."""
        support = [sum(iri in self._terms for iri in self._schema.ancestors(sense.iri)) for sense in senses]
        return senses[support.index(max(support))] if support.count(max(support)) == 1 else None


def _may_be(term: str, thing: Thing) -> bool:
    """Ontologies capitalise their classes, but the text's Turkey and Apple are no bird and no fruit."""
    named = term in REGIONS or (is_name(term) and all(map(is_ordinary, term.split())))
    return not named or thing.kind == "individual" or (thing.kind == "concept" and term in thing.names)


def _wording(name: str, thing: Thing) -> str:
    """Ontologies write 'Water Birds' for the term 'water bird'."""
    words = name.split()
    if thing.kind == "individual" or not all(word[0].isupper() for word in words):
        return name if thing.kind == "individual" else normalise(name)
    return normalise(" ".join(word if is_acronym(word) else word.lower() for word in words))
