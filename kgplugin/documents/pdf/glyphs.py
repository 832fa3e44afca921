"""The lines of a page and where they stand. Only a few glyphs of each line are looked at, for speed."""

import ctypes
import math
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

import pypdfium2 as pdfium
from pypdfium2 import raw

from kgplugin.documents.pdf.model import Line, Page

_LINE = re.compile(r"[^\s\ufffe](?:[^\r\n\ufffe]*[^\s\ufffe])?\ufffe?")  # PDFium writes U+FFFE for a line-end hyphen
_BOLD = re.compile(rb"bold|black|heavy|-medi\b|cmbx", re.IGNORECASE)
_TYPEWRITER = re.compile(rb"mono\b|mono[-A-Z]|courier|consolas|cmtt|sftt|nimbusmon", re.IGNORECASE)


def read_page(page: pdfium.PdfPage, number: int) -> Page:
    """Positions are turned so that most text runs left to right. The rest, stamps and axis labels, is left out."""
    glyphs = _Glyphs(page.get_textpage())
    found = [line for span in _LINE.finditer(glyphs.text) for line in glyphs.lines(*span.span(), number)]
    angles: Counter[int] = Counter()
    for angle, line in found:
        angles[angle] += len(line.text)
    main = max(angles, key=angles.__getitem__, default=0)
    left, bottom, right, top = page.get_bbox()
    bottom, top = sorted((_turned(left, bottom, main)[1], _turned(right, top, main)[1]))
    is_picture = len(found) < 5 and _is_picture(page)
    return Page([line for angle, line in found if abs(angle - main) < 5], bottom, top, is_picture)


def _is_picture(page: pdfium.PdfPage) -> bool:
    bounds = (image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in bounds)
    return bool(area * 2 > page.get_width() * page.get_height())


def _turned(x: float, y: float, degrees: int) -> tuple[float, float]:
    if not degrees:
        return x, y
    cosine, sine = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return x * cosine + y * sine, y * cosine - x * sine


@lru_cache(maxsize=256)
def _face(font: bytes) -> str:
    return "typewriter" if _TYPEWRITER.search(font) else "bold" if _BOLD.search(font) else ""


class _Glyphs:
    """Looks glyphs up by their position in `text`."""

    def __init__(self, page: pdfium.PdfTextPage) -> None:
        self._page, self._handle = page, page.raw
        self._middle = page.page.get_width() / 2
        text = page.get_text_range(errors="surrogatepass")
        # PDFium counts UTF-16 units, so a character beyond them stands as its two halves until a line is cut out.
        self.text = re.sub("[\U00010000-\U0010ffff]", lambda wide: _halves(wide[0]), text)
        self._is_aligned = len(self.text) == page.count_chars()
        self._numbers = [ctypes.c_double() for _ in range(4)]
        self._matrix = raw.FS_MATRIX()
        self._font = ctypes.create_string_buffer(128)

    def lines(self, start: int, end: int, page: int) -> Iterator[tuple[int, Line]]:
        """One line with its angle, or two where a row was written straight across both columns."""
        first, middle, last = self._index(start), self._index(self._middle_of(start, end)), self._index(end - 1)
        raw.FPDFText_GetMatrix(self._handle, middle, self._matrix)
        matrix = self._matrix
        angle = round(math.degrees(math.atan2(matrix.b, matrix.a)))
        size = abs(raw.FPDFText_GetFontSize(self._handle, middle)) * math.hypot(matrix.c, matrix.d) or 1
        left, baseline = _turned(*self._origin(first), angle)
        right = _turned(*self._origin(last), angle)[0] + size / 2
        if not angle and left < self._middle < right and (cut := self._gap(start, end, size)):
            for span in (_LINE.search(self.text, start, cut), _LINE.search(self.text, cut, end)):
                if span:
                    yield from self.lines(*span.span(), page)
            return
        face = self._face(middle)
        if face and not face == self._face(first) == self._face(last):
            face = ""
        text = self.text[start:end].replace("\ufffe", "-")
        if not text.isascii():
            text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
        yield angle, Line(text, page, left, right, baseline, round(size, 1), face)

    def _middle_of(self, start: int, end: int) -> int:
        middle = (start + end) // 2
        while self.text[middle].isspace():  # spaces are often made up by PDFium, and have no font
            middle += 1
        return middle

    def _gap(self, start: int, end: int, size: float) -> int | None:
        """The position of the first glyph after a wide gap near the middle of the page."""
        first = self._index(start)
        left, top, right, bottom = self._numbers
        runs = []
        for run in range(raw.FPDFText_CountRects(self._handle, first, self._index(end - 1) - first + 1)):
            raw.FPDFText_GetRect(self._handle, run, left, top, right, bottom)
            runs.append((left.value, right.value))
        for (_, before), (after, _) in pairwise(runs):
            if after - before > size and abs(after - self._middle) < self._middle / 4:
                edge = after - size / 2
                cut = bisect_left(range(end), edge, start, key=lambda at: self._origin(self._index(at))[0])
                return cut if start < cut < end else None
        return None

    def _index(self, position: int) -> int:
        return position if self._is_aligned else int(raw.FPDFText_GetCharIndexFromTextIndex(self._handle, position))

    def _origin(self, index: int) -> tuple[float, float]:
        x, y = self._numbers[:2]
        raw.FPDFText_GetCharOrigin(self._handle, index, x, y)
        return x.value, y.value

    def _face(self, index: int) -> str:
        length = raw.FPDFText_GetFontInfo(self._handle, index, self._font, len(self._font), None)
        return _face(self._font.value) if 0 < length <= len(self._font) else ""


def _halves(character: str) -> str:
    high, low = divmod(ord(character) - 0x10000, 0x400)
    return chr(0xD800 + high) + chr(0xDC00 + low)
