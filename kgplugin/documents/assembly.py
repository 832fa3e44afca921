"""The last step of every reader: raw chunks to a document whose text is clean and within the limits."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kgplugin.documents.limits import LIST_DEPTH, SENTENCE_CHARACTERS, Unreadable
from kgplugin.documents.model import Chunk, Document
from kgplugin.documents.text import clean

_UP_TO_LAST_SENTENCE_END = re.compile(r".*[.!?][\"'”’)\]]* ")
_REFERENCES = re.compile(r"([\dIVX]+\.? )?(references( cited)?|bibliography|(works|literature) cited):?", re.IGNORECASE)
_YEAR = re.compile(r"\b(1[5-9]|20)\d\d[a-z]?\b")
_PLACE_CHARACTERS = 100


class Content(NamedTuple):
    chunks: Iterable[Chunk]
    title: str = ""


def assemble(name: str, origin: str, content: Content) -> Document:
    chunks = [piece for chunk in content.chunks for piece in _pieces(chunk)]
    if any(chunk.kind == "item" and chunk.depth > LIST_DEPTH for chunk in chunks):
        raise Unreadable(f"a list is nested deeper than the limit of {LIST_DEPTH} levels. Flatten it.")
    title = clean(content.title)
    if not title and chunks and (chunks[0].kind, chunks[0].depth) == ("heading", 1):
        title = chunks[0].text
    return Document(name=name, origin=origin, title=title, chunks=tuple(_placed(_without_references(chunks))))


def _pieces(chunk: Chunk) -> Iterator[Chunk]:
    """A very long paragraph is cut between sentences, as the parser's memory grows with its length."""
    text, start = clean(chunk.text), 0
    while len(text) - start > SENTENCE_CHARACTERS:
        sentences = _UP_TO_LAST_SENTENCE_END.match(text, start, start + SENTENCE_CHARACTERS + 1)
        if not sentences:
            raise Unreadable(
                f'the sentence that begins "{text[start : start + 40]}" is over the limit of '
                f"{SENTENCE_CHARACTERS:,} characters. Break it up or remove it."
            )
        yield chunk._replace(text=sentences[0].rstrip())
        start = sentences.end()
    if any(map(str.isalnum, text)):
        yield chunk._replace(text=text[start:])


def _without_references(chunks: list[Chunk]) -> Iterator[Chunk]:
    """A section called "References" that cites no years is about references, and stays."""
    starts = [0, *(index for index, chunk in enumerate(chunks) if index and _opens_section(chunk))]
    for start, end in zip(starts, [*starts[1:], len(chunks)], strict=True):
        section = chunks[start:end]
        if start and _REFERENCES.fullmatch(section[0].text):
            text = " ".join(chunk.text for chunk in section)
            if len(_YEAR.findall(text)) * 100 >= text.count(" "):
                continue
        yield from section


def _opens_section(chunk: Chunk) -> bool:
    return chunk.kind == "heading" or (chunk.kind == "paragraph" and bool(_REFERENCES.fullmatch(chunk.text)))


def _placed(chunks: Iterable[Chunk]) -> Iterator[Chunk]:
    heading = ""
    for chunk in chunks:
        if chunk.kind == "heading":
            heading = chunk.text[:_PLACE_CHARACTERS]
        yield chunk if chunk.place or not heading else chunk._replace(place=heading)
