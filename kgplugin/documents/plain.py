"""Plain text, hard-wrapped or with a paragraph on each line, with typed bullets and headings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from kgplugin.documents.assembly import Content
from kgplugin.documents.limits import LINES, Unreadable, check_limit
from kgplugin.documents.lines import BULLET, LineJoiner, Nesting, ends_sentence, runs_on
from kgplugin.documents.model import Chunk
from kgplugin.documents.text import clean_characters, read_text

_UNDERLINE = re.compile(r"([=\-~*_^])\1{2,}")
_MARKED_HEADING = re.compile(r"(#{1,6}|={2,6}) +(?=\S)")
_QUOTATION = re.compile(r"^(?:> ?){1,20}", re.MULTILINE)
_TITLE_START = re.compile(r"([\d.]+ )?[^\W\d_]+( |\w\w)")
_VERB = re.compile(r" (is|are|was|were|has|have|had) ")
_LINE_ENDS = "\n\r\v\f\x1c\x1d\x1e\u2028\u2029"
_NARROWEST_MARGIN = 25
_HEADING_WORDS = 10


@dataclass
class _Block:
    lines: list[str]
    indent: int
    is_item: bool = False
    level: int = 0  # of a heading that is marked as one


def read_plain(path: Path) -> Content:
    if (text := read_text(path)).startswith("{\\rtf"):  # as TextEdit and WordPad save, whatever the name
        raise Unreadable("rich text (RTF). Save it as plain text or DOCX.")
    return Content(plain_chunks(text))


def plain_chunks(text: str) -> Iterator[Chunk]:
    check_limit(sum(map(text.count, _LINE_ENDS)), LINES, "lines")
    lines = [line.expandtabs(4).rstrip() for line in _QUOTATION.sub("", clean_characters(text)).splitlines()]
    blocks = _blocks(lines)
    joiner, nesting = LineJoiner(lines), Nesting()
    for index, block in enumerate(blocks):
        joined = joiner.join(block.lines)
        if block.is_item:
            yield Chunk(joined, "item", nesting.depth(block.indent))
            continue
        nesting.end_list()
        if block.level:
            yield Chunk(joined, "heading", block.level)
        elif index + 1 < len(blocks) and _is_heading(block, blocks[index + 1]):
            yield Chunk(joined, "heading", 2 if index else 1)
        else:
            yield Chunk(joined)


def _blocks(lines: list[str]) -> list[_Block]:
    margin = _margin(lines)
    blocks: list[_Block] = []
    for above, line in pairwise(["", *lines]):
        text = line.lstrip()
        indent = len(line) - len(text)
        current = blocks[-1] if blocks and above and not _UNDERLINE.fullmatch(above.lstrip()) else None
        if not text:
            continue
        if _UNDERLINE.fullmatch(text):
            if current and len(current.lines) == 1 and not above.endswith("."):
                current.level, current.is_item = 1 if text[0] == "=" else 2, False
        elif marked := _MARKED_HEADING.match(text):
            blocks.append(_Block([text[marked.end() :].rstrip("#= ")], indent, level=len(marked[1])))
        elif current and not current.level and _continues(current, above, line, margin):
            current.lines.append(text)
        else:
            bullet = BULLET.match(text)
            blocks.append(_Block([text[bullet.end() :] if bullet else text], indent, is_item=bool(bullet)))
    return blocks


def _margin(lines: list[str]) -> int | None:
    """The width that the text was wrapped to, if it was."""
    widths = sorted(len(line) for line in lines if len(line) >= _NARROWEST_MARGIN)
    if not widths:
        return None
    width = widths[len(widths) * 9 // 10]
    breaks = [
        runs_on(line, below.lstrip()) or (not ends_sentence(line) and (". " in line or ends_sentence(below)))
        for line, below in pairwise(lines)
        if line and below and _is_full(line, below, width) and not BULLET.match(below.lstrip())
    ]
    return width if any(breaks) and sum(breaks) * 4 >= len(breaks) else None


def _is_full(line: str, below: str, margin: int) -> bool:
    return len(line) + 1 + len(below.split(maxsplit=1)[0]) > 0.85 * margin


def _continues(block: _Block, above: str, line: str, margin: int | None) -> bool:
    text = line.lstrip()
    indent = len(line) - len(text)
    is_full = margin is not None and _is_full(above, line, margin)
    if bullet := BULLET.match(text):  # or a dash or number that the margin put first
        return is_full and not (bullet["sign"] or block.is_item or ends_sentence(above)) and indent <= block.indent
    if len(above) >= _NARROWEST_MARGIN and runs_on(above, text):
        return True
    if block.is_item:
        return indent > block.indent or (is_full and not ends_sentence(above))
    opens_paragraph = ends_sentence(above) and indent > len(above) - len(above.lstrip())
    return is_full and not opens_paragraph


def _is_heading(block: _Block, following: _Block) -> bool:
    """A short line that is no sentence, above one that is, or above a list."""
    text = block.lines[0]
    return (
        len(block.lines) == 1
        and text.count(" ") < _HEADING_WORDS
        and bool(_TITLE_START.match(text))
        and not text[0].islower()
        and not (ends_sentence(text) or text[-1] in ",;" or _VERB.search(text))
        and (following.is_item or len(following.lines) > 1 or ends_sentence(following.lines[0]))
    )
