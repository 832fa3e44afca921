"""Which terms the user's ontology already has."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from kgplugin.language.wording import fold, head, is_acronym
from kgplugin.learning.lexicon import Lexicon
from kgplugin.sources import Schema, Thing
from kgplugin.store.names import term_iri

_BRACKETS = re.compile(r"\s*\(([^()]*)\)")


def plain_label(thing: Thing) -> str:
    """In lower case and without remarks in brackets, as running text would have it."""
    return _BRACKETS.sub("", thing.label).lower() or thing.label


def wordings(thing: Thing) -> Iterator[str]:
    """'Bill of Materials (BOM)' is also written 'Bill of Materials', and 'BOM'."""
    for name in thing.names:
        yield name
        if (bare := _BRACKETS.sub("", name)) not in ("", name):
            yield bare
            yield from (part for part in _BRACKETS.findall(name) if is_acronym(part) and part[0] == bare[0].upper())


def _key(wording: str) -> str:
    """'Timezone' is 'time zone', but 'AIDS' is not 'aid'."""
    return wording if is_acronym(wording) and len(wording) < 6 else fold(wording).replace(" ", "")


class Anchors:
    def __init__(self, schema: Schema, lexicon: Lexicon, individuals: frozenset[str]) -> None:
        self._schema, self._lexicon, self._individuals = schema, lexicon, individuals
        children = Counter(parent for thing in schema.things.values() for parent in thing.parents)
        ranked = defaultdict(list)
        for thing in schema.things.values():
            for wording in wordings(thing):
                # Of namesakes, the one that bears the name as its label and is most used.
                rank = (thing.deprecated, wording != thing.label, -children[thing.iri], -len(thing.parents), thing.iri)
                ranked[_key(wording)].append((rank, thing))
        self._named = {key: [thing for _, thing in sorted(found, key=lambda f: f[0])] for key, found in ranked.items()}

    def of(self, term: str) -> Thing | None:
        """The thing that a canonical term stands for. The band Train is not the class of trains."""
        if ours := self._schema.things.get(term_iri(term)):
            return ours
        for wording in (term, *self._lexicon.variants(term)):
            if wording != term and is_acronym(wording):
                continue  # it may stand for something else in the ontology
            for thing in self.named(wording):
                if term not in self._individuals or thing.kind != "class" or wording in wordings(thing):
                    return thing
        return None

    def named(self, wording: str) -> list[Thing]:
        return self._named.get(_key(wording), [])

    def ending(self, wording: str) -> Thing | None:
        """The class or concept whose name ends a phrase: Museum for 'maritime museum' and for 'Museum of Art'."""
        words = wording.replace(",", "").split()
        words = words[: words.index(head(wording)) + 1] if head(wording) in words[:-1] else words
        for phrase in (wording, *(" ".join(words[start:]) for start in range(len(words)))):
            for thing in self.named(phrase):
                if thing.kind != "individual" and not thing.deprecated:
                    return thing
        return None


def synonym_groups(schema: Schema) -> Iterator[list[str]]:
    """The names of each thing that has several. An acronym is left out: the text may mean something else by it."""
    for thing in schema.things.values():
        if len(names := [name for name in wordings(thing) if not is_acronym(name)]) > 1:
            yield names
