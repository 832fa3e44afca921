"""Lines in reading order to headings, paragraphs and list items."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from kgplugin.documents.lines import BULLET, LineJoiner, Nesting, ends_sentence, runs_on
from kgplugin.documents.model import Chunk
from kgplugin.documents.pdf.layout import body_size
from kgplugin.documents.pdf.model import Line

_CAPTION = re.compile(r"(Figure|Fig\.|Table) [\dIVX.]+[.:] ")
_CONTENTS_ENTRY = re.compile(r"(\. ?){5}\s*\d+$")
_FULL_CHARACTERS = 25
_HEADING_WORDS = 25
_NEIGHBOURS = 8

type Block = list[Line]


def paragraph_chunks(lines: list[Line]) -> Iterator[Chunk]:
    size = body_size(lines)
    blocks = _resumed(_blocks(lines), size)
    joiner, nesting = LineJoiner([line.text for line in lines]), Nesting(tolerance=size / 2)
    heading_sizes = sorted({block[0].size for block in blocks if _is_heading(block, size)}, reverse=True)
    for block in blocks:
        first, last = block[0], block[-1]
        text = joiner.join([line.text for line in block])
        place = f"page {first.page}" if first.page == last.page else f"pages {first.page}-{last.page}"
        if _is_heading(block, size):
            nesting.end_list()
            yield Chunk(text, "heading", min(6, heading_sizes.index(first.size) + 1), place)
        elif _CONTENTS_ENTRY.search(text[-40:]):
            continue
        elif bullet := BULLET.match(text):
            yield Chunk(text[bullet.end() :], "item", nesting.depth(first.left), place)
        elif first.size > 0.75 * size or ends_sentence(text):  # else a label in a figure
            nesting.end_list()
            yield Chunk(text, place=place)


def _is_heading(block: Block, size: float) -> bool:
    first = block[0]
    stands_out = first.size > 1.12 * size or (first.size >= size and all(line.face == "bold" for line in block))
    return (
        stands_out
        and sum(line.text.count(" ") + 1 for line in block) <= _HEADING_WORDS
        and not block[-1].text.endswith(".")
        and (first.text[0].isalnum() or not BULLET.match(first.text))
    )


def _blocks(lines: list[Line]) -> list[Block]:
    spacing = _line_spacing(lines)
    blocks = [[line] for line in lines[:1]]
    for index, (above, line) in enumerate(pairwise(lines)):
        near = lines[max(0, index - _NEIGHBOURS) : index + _NEIGHBOURS]
        reach = 1.2 * max(spacing, 1.4 if line.text[0].islower() else 0) * line.size
        is_next = above.page == line.page and 0 < above.baseline - line.baseline < reach
        if is_next and _same_size(above.size, line.size) and _continues(blocks[-1], line, near):
            blocks[-1].append(line)
        else:
            blocks.append([line])
    return blocks


def _line_spacing(lines: list[Line]) -> float:
    """The usual distance between two lines of one sentence, in font sizes."""
    distances = Counter(
        round((above.baseline - line.baseline) / line.size, 1)
        for above, line in pairwise(lines)
        if 0 < above.baseline - line.baseline < 3 * line.size and line.text[0].islower() and not BULLET.match(line.text)
    )
    return max(distances, key=distances.__getitem__, default=1.2)


def _same_size(first: float, second: float) -> bool:
    return abs(first - second) < 0.07 * first


def _continues(block: Block, line: Line, near: list[Line]) -> bool:
    above = block[-1]
    in_item = BULLET.match(block[0].text)
    if bullet := BULLET.match(line.text):  # or a dash or number that the margin put first
        is_aside = not (bullet["sign"] or in_item or ends_sentence(above.text))
        return is_aside and line.left <= above.left + 1 and _is_full(above, line, near)
    if len(above.text) >= _FULL_CHARACTERS and runs_on(above.text, line.text):
        return True
    if _CAPTION.match(line.text) and len(above.text) < _FULL_CHARACTERS:
        return False
    if in_item and line.left > block[0].left + 1:
        return True
    if "bold" in (above.face, line.face):
        return above.face == line.face and not line.text[0].isdigit()
    is_indented = line.left > above.left + line.size / 2
    return not (ends_sentence(above.text) and (is_indented or in_item)) and _is_full(above, line, near)


def _is_full(above: Line, line: Line, near: list[Line]) -> bool:
    """Whether the first word of `line` would not have fitted on the line above."""
    edges = [other.right for other in near if other.left <= max(above.left, above.right)]
    is_justified = sum(abs(edge - above.right) < line.size / 2 for edge in edges) > 3
    margin = above.right if is_justified else max(edges)
    word = line.text.partition(" ")[0]
    return len(above.text) >= _FULL_CHARACTERS and above.right + (len(word) + 2) * 0.6 * line.size > margin


def _resumed(blocks: list[Block], size: float) -> list[Block]:
    """Joins a sentence that a new column or page broke off, across the footnotes and figures in between."""
    whole: list[Block] = []
    unfinished: Block | None = None
    for block in blocks:
        first, last = block[0], block[-1]
        is_body = _same_size(size, first.size) and not _CAPTION.match(first.text) and not _is_heading(block, size)
        if unfinished and is_body and _resumes(unfinished, block, is_adjacent=whole[-1] is unfinished):
            unfinished += block
            unfinished = None if ends_sentence(last.text) else unfinished
            continue
        whole.append(block)
        if is_body and len(last.text) >= _FULL_CHARACTERS and not ends_sentence(last.text):
            is_figure = unfinished and len(unfinished) > 1 and len(block) == 1 and _has_jumped(unfinished[-1], first)
            unfinished = unfinished if is_figure else block
        elif first.size >= size and _is_heading(block, size):
            unfinished = None
    return whole


def _resumes(unfinished: Block, block: Block, *, is_adjacent: bool) -> bool:
    above, line = unfinished[-1], block[0]
    is_prose = len(line.text) >= _FULL_CHARACTERS or ends_sentence(line.text)
    if not (is_prose and _has_jumped(above, line)) or BULLET.match(line.text) or line.page > above.page + 1:
        return False
    if is_adjacent:
        return runs_on(above.text, line.text) or above.right - above.left > 0.85 * (line.right - line.left)
    return line.text[0].islower() and (len(block) > 1 or ends_sentence(line.text))


def _has_jumped(above: Line, line: Line) -> bool:
    return line.page > above.page or line.baseline > above.baseline
