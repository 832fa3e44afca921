"""PDF: glyphs to lines (`glyphs`), lines to reading order (`layout`), and those to chunks (`paragraphs`)."""

import re
import zlib
from contextlib import closing, suppress
from pathlib import Path

import pypdfium2 as pdfium

from kgplugin.documents.assembly import Content
from kgplugin.documents.limits import FILE_BYTES, LINES, PAGES, PDF_STREAM_BYTES, Unreadable, check_limit
from kgplugin.documents.pdf.glyphs import Page, read_page
from kgplugin.documents.pdf.layout import body_lines
from kgplugin.documents.pdf.paragraphs import paragraph_chunks

_STREAM = re.compile(rb"stream\r?\n")
_NOT_DRAWING = re.compile(rb"/(Image|EmbeddedFile|Length1)\b")  # pictures, attachments and fonts
_ENCRYPTED = (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
_UNMAPPED = re.compile("[\x00-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")
_STAMP_CHARACTERS = 100  # what a scanner or a library prints on the picture of a page


def read_pdf(path: Path) -> Content:
    pages = _pages(path.read_bytes())
    texts = ["".join(line.text for line in page.lines) for page in pages]
    scans = sum(page.is_picture and len(text) < _STAMP_CHARACTERS for page, text in zip(pages, texts, strict=True))
    if scans * 10 > len(pages) * 9:
        raise Unreadable("scanned: its pages are pictures. Run OCR on it first.")
    if sum(len(_UNMAPPED.findall(text)) for text in texts) * 4 > sum(map(len, texts)):
        raise Unreadable("its fonts do not say which letters they show. Run OCR on it first.")
    return Content(paragraph_chunks(body_lines(pages)))


def _pages(data: bytes) -> list[Page]:
    _check_unpacked_size(data)
    pages, lines = [], 0
    try:
        with closing(pdfium.PdfDocument(data)) as document:
            check_limit(len(document), PAGES, "pages")
            for number, page in enumerate(document, 1):
                with closing(page):
                    pages.append(read_page(page, number))
                lines += len(pages[-1].lines)
                check_limit(lines, LINES, "lines")
    except pdfium.PdfiumError as error:
        if error.err_code in _ENCRYPTED:
            raise Unreadable("encrypted. Save a copy without a password.") from error
        raise Unreadable("corrupt, or not a PDF file. Save or download it again.") from error
    return pages


def _check_unpacked_size(data: bytes) -> None:
    """PDFium unpacks a stream whole, however large it turns out to be."""
    total = 0
    for stream in _STREAM.finditer(data):
        entries = data[max(0, stream.start() - 1000) : stream.start()].rpartition(b"obj")[2]
        if entries.endswith(b"end") or _NOT_DRAWING.search(entries):
            continue
        unpacker, size, start = zlib.decompressobj(), 0, stream.end()
        with suppress(zlib.error):  # packed in another way, or not at all
            while not unpacker.eof and start < len(data):
                size += len(unpacker.decompress(data[start : start + 4096]))
                start += 4096
                check_limit(size, PDF_STREAM_BYTES, "unpacked bytes on one page")
        total += size
        check_limit(total, FILE_BYTES, "bytes when unpacked")
