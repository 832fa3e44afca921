"""Whether the text means by a word what the ontology does: thermal energy is no kind of the Energy sector."""

import re
from collections import defaultdict
from collections.abc import Sequence

from kgplugin.corpus.model import Corpus
from kgplugin.language.wording import fold, head
from kgplugin.learning.context import Embed
from kgplugin.learning.extension.anchors import Anchors, plain_label
from kgplugin.learning.taxonomy.model import Link
from kgplugin.sources import Schema, Thing

_UNRELATED = 0.08  # a cosine
_SURELY_RELATED = 0.2  # for the compounds alone, which spares embedding their sentences
_MOST_SENTENCES = 8
_MOST_CHARACTERS = 200


def in_same_sense(links: Sequence[Link], corpus: Corpus, schema: Schema, anchors: Anchors, embed: Embed) -> list[Link]:
    """Without the head links to a class whose definition has nothing to do with them.

    The word itself is masked on both sides, as it would make any two of its senses look alike.
    """
    compounds = defaultdict(list)
    for link in links:
        if (thing := anchors.of(link.parent)) and thing.definition:
            compounds[thing].append(link)

    def differs(thing: Thing, found: list[Link]) -> bool:
        word = re.compile(rf"\b{re.escape(fold(head(plain_label(thing))))}\w*", re.IGNORECASE)
        parents = ", ".join(plain_label(schema.things[parent]) for parent in thing.parents)
        meaning = embed([f"{word.sub('it', thing.definition[:_MOST_CHARACTERS])} {parents}"])[0]
        by_name = float((embed([link.child for link in found]) @ meaning).mean())
        quotes = [corpus.sentences[link.evidence[0]].text for link in found[:_MOST_SENTENCES] if link.evidence]
        if by_name >= _SURELY_RELATED or not quotes:
            return False
        by_use = float((embed([word.sub("it", quote[:_MOST_CHARACTERS]) for quote in quotes]) @ meaning).mean())
        return round((by_name + by_use) / 2, 3) < _UNRELATED

    misled = {link for thing, found in compounds.items() if differs(thing, found) for link in found}
    return [link for link in links if link not in misled]
