"""Cuts a document into parts of bounded size, by its text alone, so that any number of workers gives one result."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from kgplugin.documents.model import Chunk, Document

LONGEST_CHUNK = 5_000  # characters that are parsed as one text, and so also the longest sentence
LONGEST_SECTION = 200_000  # characters that one worker reads in one go; no reference is resolved across sections

# The last place to cut, from best to worst: after a sentence, a line or a word.
_CUTS = [
    re.compile(pattern, re.DOTALL)
    for pattern in (r".*[^\W\d_A-Z]{3}[.!?][\"'”’)]?\s+(?=[A-Z\"“])", r".*[.!?]\s+", r".*\n\s*", r".*\s")
]


class Section(NamedTuple):
    document: Document  # with only this section's chunks, none longer than LONGEST_CHUNK
    places: tuple[tuple[int, int], ...]  # for each of them: its chunk in the whole document, and its offset there

    @property
    def size(self) -> int:
        return sum(len(chunk.text) for chunk in self.document.chunks)


def sections_of(document: Document) -> Iterator[Section]:
    """At least one section, even for a document without text."""
    chunks: list[Chunk] = []
    places: list[tuple[int, int]] = []
    size = 0
    for index, chunk in enumerate(document.chunks):
        for offset, text in _pieces(chunk.text):
            if size > _room_before(chunk):
                yield Section(replace(document, chunks=tuple(chunks), terms=()), tuple(places))
                chunks, places, size = [], [], 0
            chunks.append(chunk._replace(text=text))
            places.append((index, offset))
            size += len(text)
    yield Section(replace(document, chunks=tuple(chunks), terms=()), tuple(places))


def _room_before(chunk: Chunk) -> float:
    """A section ends before a heading if it can, and inside a list only if it must."""
    return (LONGEST_SECTION - LONGEST_CHUNK) * {"heading": 0.6, "paragraph": 0.8, "item": 1.0}[chunk.kind]


def _pieces(text: str) -> Iterator[tuple[int, str]]:
    start = 0
    while len(text) - start > LONGEST_CHUNK:
        limit = start + LONGEST_CHUNK
        cuts = (pattern.match(text, start + LONGEST_CHUNK // 2, limit) for pattern in _CUTS)
        end = next((cut.end() for cut in cuts if cut), limit)
        yield start, text[start:end].rstrip()
        start = end
    yield start, text[start:]
