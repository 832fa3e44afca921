"""The is-a links that a term's own wording gives: a tunnel diode is a diode."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from kgplugin.learning.lexicon import Lexicon
from kgplugin.learning.taxonomy.model import Link
from kgplugin.learning.taxonomy.parents import is_empty


def head_links(terms: Iterable[str], lexicon: Lexicon, mentions: Mapping[str, Sequence[int]]) -> Iterator[Link]:
    for term in terms:
        words = term.split()
        for start in range(1, len(words)):
            parent = lexicon.canonical(" ".join(words[start:]))
            if "of" not in words and lexicon.frequency(parent) > 1 and parent.islower() and not is_empty(parent):
                yield Link(term, parent, 0.85, ("head",), tuple(mentions[term][:3]))
                break
