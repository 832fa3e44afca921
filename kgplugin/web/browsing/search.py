"""Finds terms by any part of any of their names."""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate

from kgplugin.language.wording import normalise
from kgplugin.web.browsing.hierarchy import Node


class SearchIndex:
    """All names in one string, a line each, which `str.find` scans in about a millisecond a megabyte."""

    def __init__(self, names: Iterable[tuple[str, Node]]) -> None:
        self._names = sorted(names, key=lambda entry: (not entry[1].existing, -entry[1].frequency, len(entry[0])))
        keys = [_key(name) for name, _ in self._names]
        self._starts = list(accumulate((len(key) + 1 for key in keys), initial=0))
        self._text = "\n" + "\n".join(keys) + "\n"

    def find(self, text: str) -> Iterator[tuple[str, Node]]:
        """Whole names, then beginnings, words and parts; within each, the user's own and frequent terms first."""
        keys = [key for key in dict.fromkeys([_key(text), _key(normalise(text.lower()))]) if key]
        seen = set()
        for pattern in (shape.format(key) for shape in ("\n{}\n", "\n{}", " {}", "{}") for key in keys):
            position = -1
            while (position := self._text.find(pattern, position + 1)) >= 0:
                name, node = self._names[bisect_right(self._starts, position) - 1]
                if node.iri not in seen:
                    seen.add(node.iri)
                    yield name, node


def _key(name: str) -> str:
    if not name.isascii():
        name = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return " ".join(name.casefold().replace("-", " ").split())
