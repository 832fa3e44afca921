"""Finds terms in a sentence, in whatever case, number or spelling it has them."""

import re
from collections.abc import Iterable

from kgplugin.language.wording import fold

_WORD = re.compile(r"[^\W_]+")


def marked(sentence: str, names: Iterable[str]) -> list[str]:
    """The sentence in pieces, of which every second one is one of the names."""
    wanted = {tuple(map(_key, _WORD.findall(name))) for name in names} - {()}
    lengths = sorted({len(name) for name in wanted}, reverse=True)
    words = list(_WORD.finditer(sentence))
    keys = tuple(_key(word[0]) for word in words)
    pieces, done = [], 0
    for first, word in enumerate(words):
        fitting = (n for n in lengths if first + n <= len(keys) and keys[first : first + n] in wanted)
        if word.start() >= done and (length := next(fitting, 0)):
            end = words[first + length - 1].end()
            pieces += [sentence[done : word.start()], sentence[word.start() : end]]
            done = end
    return [*pieces, sentence[done:]]


def _key(word: str) -> str:
    """A short acronym keeps its capitals, or "US" would mark "us"."""
    return singular if len(singular := word.removesuffix("s")) in (2, 3) and singular.isupper() else fold(word)
