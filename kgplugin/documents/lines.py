"""What plain text and PDF share: bullets, nesting by indentation, and lines that a margin has broken."""

import re
from collections.abc import Sequence
from functools import cached_property

BULLET = re.compile(
    r"(?P<sign>[•◦▪▫‣⁃●○■□◆◇➢➤►✓·\ue000-\uf8ff])\s*"
    r"|(?:[-*+–—]|\d{1,2}[.)]|\(\d{1,2}\)|\(?(?:[a-z]|[ivx]{2,4})\)|(?:[a-z]|[ivx]{2,4})\.|o(?=\s\s|\t))\s+"
)
_SENTENCE_END = re.compile(r"[.!?:…][\"'”’)\]]*(\[\d+\])*$")
_OPEN_END = re.compile(r"(,|\w-|\b(the|an?|of|in|by|and|or|to|for|with|from|at|as|is|are|was|were))$")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN_WORD = re.compile(r"(?<![^\W\d_])([^\W\d_]+)-\n([^\W\d_]+)")
_BREAK_AFTER_DASH = re.compile(r"\n(?<=\w[-–—]\n)")
_ENDING = 40


def ends_sentence(line: str) -> bool:
    return bool(_SENTENCE_END.search(line[-_ENDING:]))


def runs_on(line: str, following: str) -> bool:
    """Whether the wording alone shows that the break falls inside a sentence."""
    return not ends_sentence(line) and (following[:1].islower() or bool(_OPEN_END.search(line[-_ENDING:])))


class Nesting:
    """Gives each item of a list its depth, from the indentation of the items before it."""

    def __init__(self, tolerance: float = 0) -> None:
        self._tolerance = tolerance
        self._indents: list[float] = []

    def depth(self, indent: float) -> int:
        while self._indents and indent <= self._indents[-1] + self._tolerance:
            self._indents.pop()
        self._indents.append(indent)
        return len(self._indents)

    def end_list(self) -> None:
        self._indents.clear()


class LineJoiner:
    """Decides from a document's other words whether a line-end hyphen belongs: "mixed-mode", but "conductor"."""

    def __init__(self, lines: Sequence[str]) -> None:
        self._lines = lines

    def join(self, lines: Sequence[str]) -> str:
        text = "\n".join(lines)
        if "-\n" in text:
            text = _BROKEN_WORD.sub(self._mend, text)
        return _BREAK_AFTER_DASH.sub("", text).replace("\n", " ")

    def _mend(self, broken: re.Match[str]) -> str:
        first, second = broken.groups()
        if second in ("and", "or") and (first + second).lower() not in self._words:
            return f"{first}- {second}"  # "two- and three-part"
        return f"{first}-{second}" if self._keeps_hyphen(first, second) else first + second

    def _keeps_hyphen(self, first: str, second: str) -> bool:
        if f"{first}-{second}".lower() in self._words:
            return True
        if (first + second).lower() in self._words:
            return False
        both_are_words = all(len(part) > 2 and part.lower() in self._words for part in (first, second))
        return both_are_words or not (first[-1] + second[0]).islower() or not self._is_hyphenated

    @cached_property
    def _text(self) -> str:
        return "\n".join(self._lines).lower()

    @cached_property
    def _words(self) -> set[str]:
        whole = set(_WORD.findall(_BROKEN_WORD.sub(" ", self._text)))
        return whole.union(*(word.split("-") for word in whole if "-" in word))

    @cached_property
    def _is_hyphenated(self) -> bool:
        """Many programs break lines only at hyphens that were typed."""
        seen = [first + second in self._words for first, second in _BROKEN_WORD.findall(self._text)]
        return sum(seen) * 4 > len(seen)
