"""PDF: glyphs to lines (`glyphs`), lines to reading order (`layout`), and those to chunks (`paragraphs`)."""

import re
from pathlib import Path

from kgplugin.documents.assembly import Content
from kgplugin.documents.limits import Unreadable
from kgplugin.documents.pdf.layout import body_lines
from kgplugin.documents.pdf.paragraphs import paragraph_chunks
from kgplugin.documents.pdf.process import read_pages

_UNMAPPED = re.compile("[\x00-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")
_STAMP_CHARACTERS = 100  # what a scanner or a library prints on the picture of a page


def read_pdf(path: Path) -> Content:
    pages = read_pages(path)
    texts = ["".join(line.text for line in page.lines) for page in pages]
    scans = sum(page.is_picture and len(text) < _STAMP_CHARACTERS for page, text in zip(pages, texts, strict=True))
    if scans * 10 > len(pages) * 9:
        raise Unreadable("scanned: its pages are pictures. Run OCR on it first.")
    if sum(len(_UNMAPPED.findall(text)) for text in texts) * 4 > sum(map(len, texts)):
        raise Unreadable("its fonts do not say which letters they show. Run OCR on it first.")
    return Content(paragraph_chunks(body_lines(pages)))
