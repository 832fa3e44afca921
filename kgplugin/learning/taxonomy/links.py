"""The is-a links that the text states, each with one confidence from all the evidence for and against it."""

from collections import defaultdict
from typing import TYPE_CHECKING

from kgplugin.corpus.model import Corpus
from kgplugin.language.model import IS_A
from kgplugin.learning.context import Context
from kgplugin.learning.lexicon import Lexicon
from kgplugin.learning.taxonomy.model import LEAST_CONFIDENCE, Link
from kgplugin.learning.taxonomy.parents import is_empty

if TYPE_CHECKING:
    from kgplugin.learning.topics.tree import TopicTree

__all__ = ["LEAST_CONFIDENCE", "Link", "scored_links"]


def scored_links(corpus: Corpus, lexicon: Lexicon, context: Context, *, tree: "TopicTree | None" = None) -> list[Link]:
    found = defaultdict(list)
    for index, sentence in enumerate(corpus.sentences):
        for triplet in sentence.triplets:
            if triplet.relation == IS_A and triplet.mood == "asserted" and isinstance(triplet.object, str):
                found[lexicon.canonical(triplet.subject), lexicon.canonical(triplet.object)].append(
                    (triplet.rule, index)
                )
    links = []
    for (child, parent), seen in sorted(found.items()):
        rules = tuple(sorted({rule for rule, _ in seen}))
        weak = all(rule == "description" or "unsure" in rule for rule in rules)
        if child != parent and not is_empty(parent):
            links.append(Link(child, parent, 0.5 if weak else 0.8, rules, tuple(index for _, index in seen)))
    return links
