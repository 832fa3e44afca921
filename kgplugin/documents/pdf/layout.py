"""Lines in reading order, without running headers, page numbers and listings."""

import math
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

from kgplugin.documents.lines import BULLET
from kgplugin.documents.pdf.model import Line, Page
from kgplugin.documents.text import clean

_PAGE_NUMBER = re.compile(r"\W*(page )?(#|[ivx]{1,6})( ?(of|/) ?#)?\W*")
_NUMBER = re.compile(r"(?<!\d)(?!\d{4}\)?\.$)\d+")  # but not a year that ends a sentence
_FIGURES = re.compile(r"( [-\d][\d.,]*(?<![.,])[%x]?){4}$")  # a row of a table
_MARGIN = 0.14  # of the page's height
_MARGIN_ROWS = 3
_COLUMN_CHARACTERS = 25


def body_lines(pages: list[Page]) -> list[Line]:
    size = body_size(line for page in pages for line in page.lines)
    margins = [[line for line in _in_margins(page) if line.size < 1.15 * size] for page in pages]
    repeats = Counter(key for margin in margins for key in {_likeness(line) for line in margin})
    lines: list[Line] = []
    for page, margin in zip(pages, margins, strict=True):
        running = {id(line) for line in margin if repeats[_likeness(line)] > 1 or _is_page_number(line)}
        pieces = _whole([line for line in page.lines if id(line) not in running], widest_gap=1)
        lines += _whole(_in_columns(pieces), widest_gap=math.inf)
    for line in lines:
        line.text = clean(line.text)
    return _without_listings([line for line in lines if line.text and not _FIGURES.search(line.text[-60:])])


def _without_listings(lines: list[Line]) -> list[Line]:
    """A listing is several lines in a typewriter face, unless the whole document is in one."""
    if sum(line.face == "typewriter" for line in lines) * 2 > len(lines):
        return lines
    runs = ((face, list(run)) for face, run in groupby(lines, lambda line: line.face))
    return [line for face, run in runs if face != "typewriter" or len(run) == 1 for line in run]


def body_size(lines: Iterable[Line]) -> float:
    characters: Counter[float] = Counter()
    for line in lines:
        characters[line.size] += len(line.text)
    return max(characters, key=characters.__getitem__, default=0)


def _in_margins(page: Page) -> Iterator[Line]:
    """The outermost rows at the top and bottom, where white space parts them from the rest."""
    downwards = sorted(page.lines, key=lambda line: -line.baseline)
    for edge, inwards in ((page.top, downwards), (page.bottom, downwards[::-1])):
        rows = 0
        for index, line in enumerate(inwards):
            if rows == _MARGIN_ROWS or abs(line.baseline - edge) > _MARGIN * (page.top - page.bottom):
                break
            gap = abs(line.baseline - inwards[index + 1].baseline) if index + 1 < len(inwards) else math.inf
            if gap > 1.5 * line.size or _is_page_number(line):
                yield from inwards[: index + 1]
                break
            rows += gap > line.size / 2


def _likeness(line: Line) -> tuple[str, int]:
    return _NUMBER.sub("#", line.text.lower()), round(line.baseline / 4)


def _is_page_number(line: Line) -> bool:
    return bool(_PAGE_NUMBER.fullmatch(_likeness(line)[0]))


def _in_columns(lines: list[Line]) -> list[Line]:
    """Between lines that span the page, the left column comes before the right. Else the file's order holds."""
    long = [line for line in lines if len(line.text) >= _COLUMN_CHARACTERS]
    middle = (min((line.left for line in long), default=0) + max((line.right for line in long), default=0)) / 2
    starts = Counter(round(line.left) for line in long if line.left > 0.9 * middle)
    if starts.total() < 3:
        return lines
    gutter = min(start for start, count in starts.items() if count * 3 >= max(starts.values())) - 2
    if sum(line.right <= gutter for line in long) < 3:
        return lines
    spans = sorted(-line.baseline for line in lines if line.left < gutter < line.right)

    def position(line: Line) -> tuple[int, int]:
        column = 0 if line.right <= gutter else 1 if line.left >= gutter else 2
        return bisect_left(spans, -line.baseline), column

    ordered = sorted(lines, key=position)
    shift = gutter + 2 - min(line.left for line in long)
    for line in ordered:
        if line.left >= gutter:  # moved under the left column, so that indents can be compared
            line.left, line.right = line.left - shift, line.right - shift
    return ordered


def _whole(pieces: list[Line], *, widest_gap: float) -> list[Line]:
    """PDFium breaks a line after a superscript, and sometimes after its bullet. Gaps are in font sizes."""
    lines: list[Line] = []
    for piece in pieces:
        line = lines[-1] if lines else None
        size = max(piece.size, line.size) if line else 0
        is_level = line and abs(piece.baseline - line.baseline) <= 0.6 * size
        if not (line and is_level and -size <= piece.left - line.right < widest_gap * size):
            lines.append(piece)
            continue
        if len(piece.text) > len(line.text) or BULLET.fullmatch(line.text + " "):
            line.size, line.baseline, line.face = piece.size, piece.baseline, piece.face
        line.text += piece.text if piece.text[0] in ",.;:)" or piece.size < 0.8 * size else " " + piece.text
        line.right = piece.right
    return lines
