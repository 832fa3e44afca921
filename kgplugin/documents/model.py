"""A document as every reader returns it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

type ChunkKind = Literal["heading", "paragraph", "item"]


class Chunk(NamedTuple):
    text: str
    kind: ChunkKind = "paragraph"
    depth: int = 0  # a heading's level or a list item's nesting, from 1
    place: str = ""  # where a person finds it: "page 3", "slide 2" or the heading above it


@dataclass(frozen=True, kw_only=True)
class Document:
    name: str  # shown in evidence: a path relative to the folder given, or a record's id
    origin: str  # tells namesakes apart: the absolute path, with "#id" for a record; or a resource's IRI
    title: str = ""  # only where the content gives one
    chunks: tuple[Chunk, ...] = ()
    terms: tuple[str, ...] = ()  # from the user's own term extractor, in place of chunks


class Skipped(NamedTuple):
    name: str
    reason: str
