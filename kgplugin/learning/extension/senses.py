"""Whether the text means by a word what the ontology does: thermal energy is no kind of the Energy sector."""

import re
from collections import defaultdict
from collections.abc import Sequence

from kgplugin.corpus.model import Corpus
from kgplugin.language.wording import fold, head
from kgplugin.learning.context import Embed
from kgplugin.learning.extension.anchors import Anchors, plain_label
from kgplugin.learning.taxonomy.model import Link
from kgplugin.results.revision import REVIEWED
from kgplugin.sources import Schema, Thing

_UNRELATED = 0.12  # a cosine
_SURELY_RELATED = 0.2
_MARGIN = 0.1  # terms that pass by so much spare embedding their sentences
_MOST_SENTENCES = 8
_MOST_CHARACTERS = 200


def in_another_sense(
    links: Sequence[Link], corpus: Corpus, schema: Schema, anchors: Anchors, embed: Embed
) -> set[Link]:
    """The links to a class whose definition has nothing to do with them.

    A shared head is always tested. An ontology that gives one name to unrelated classes uses it in special senses, so
    there every link is tested, and more strictly. The word itself is masked on both sides, as it would make any two of
    its senses look alike.
    """

    def has_namesake(thing: Thing) -> bool:
        others = (other for other in anchors.named(thing.label) if other.kind == thing.kind and not other.deprecated)
        above = schema.ancestors(thing.iri)
        return any(other.iri not in above and thing.iri not in schema.ancestors(other.iri) for other in others)

    doubtful = defaultdict(list)
    for link in links:
        thing = anchors.of(link.parent)
        if not (thing and thing.definition) or REVIEWED in link.methods:
            continue
        if link.methods == ("head",) or has_namesake(thing):
            doubtful[thing].append(link)

    def differs(thing: Thing, found: list[Link]) -> bool:
        word = re.compile(rf"\b{re.escape(fold(head(plain_label(thing))))}\w*", re.IGNORECASE)
        parents = ", ".join(plain_label(schema.things[parent]) for parent in thing.parents)
        meaning = embed([f"{word.sub('it', thing.definition[:_MOST_CHARACTERS])} {parents}"])[0]
        by_name = float((embed([link.child for link in found]) @ meaning).mean())
        quotes = [corpus.sentences[link.evidence[0]].text for link in found[:_MOST_SENTENCES] if link.evidence]
        least = _SURELY_RELATED if has_namesake(thing) else _UNRELATED
        if by_name >= least + _MARGIN or not quotes:
            return False
        by_use = float((embed([word.sub("it", quote[:_MOST_CHARACTERS]) for quote in quotes]) @ meaning).mean())
        return round((by_name + by_use) / 2, 3) < least

    return {link for thing, found in doubtful.items() if differs(thing, found) for link in found}
