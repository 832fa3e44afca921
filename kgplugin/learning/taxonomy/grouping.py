"""Sorts the top-level classes under core concepts and topics, so that a long list can be taken in."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING

from kgplugin.corpus.model import Corpus
from kgplugin.learning.lexicon import Lexicon
from kgplugin.results.ontology import GROUP_SEPARATOR

if TYPE_CHECKING:
    from kgplugin.learning.topics.model import TopicTree

type Path = tuple[str, ...]

_LONGEST_LIST = 40  # a longer one is divided by the next level of topics
_SMALLEST_GROUP = 5
_DEEPEST = 3


def group_roots(
    roots: Collection[str],
    corpus: Corpus,
    lexicon: Lexicon,
    mentions: Mapping[str, Sequence[int]],
    tree: TopicTree | None,
    concepts: Mapping[str, str],
) -> dict[str, str]:
    """Each root's group, from the top down. A rare term has no topic, so it goes with the terms around it."""
    if tree is None:
        return {root: concepts[root] for root in roots if root in concepts}
    documents: dict[int, Counter[Path]] = defaultdict(Counter)
    around = []
    paths = {
        wording: path[:_DEEPEST]
        for term in lexicon
        if (path := tree.path(term))
        for wording in (term, *lexicon.variants(term))
    }
    for sentence in corpus.sentences:
        around.append([paths[term] for term in sentence.terms if term in paths])
        documents[sentence.document].update(around[-1])
    votes: dict[str, dict[Path, float]] = {}
    for root in sorted(roots):
        votes[root] = defaultdict(float)
        own = tree.path(root)[:_DEEPEST]
        if root in concepts and not own:
            own = (lexicon.find(concepts[root]) or concepts[root],)
        if own:
            votes[root][own] = math.inf
        for index in mentions.get(root, ()):
            for path in around[index] or [
                path for path, _ in documents[corpus.sentences[index].document].most_common(1)
            ]:
                votes[root][path] += 1
    groups: dict[str, str] = {}
    _divide(list(votes), (), votes, groups)
    return groups


def _divide(terms: list[str], path: Path, votes: Mapping[str, Mapping[Path, float]], groups: dict[str, str]) -> None:
    parts = defaultdict(list)
    for term in terms:
        tally: dict[Path, float] = defaultdict(float)
        for voted, weight in votes[term].items():
            if len(voted) > len(path) and voted[: len(path)] == path:
                tally[voted[: len(path) + 1]] += weight
        if tally:
            parts[max(sorted(tally), key=tally.__getitem__)].append(term)
    for deeper, members in parts.items():
        if not path or len(members) >= _SMALLEST_GROUP:
            groups.update(dict.fromkeys(members, GROUP_SEPARATOR.join(deeper)))
            if len(members) > _LONGEST_LIST:
                _divide(members, deeper, votes, groups)
