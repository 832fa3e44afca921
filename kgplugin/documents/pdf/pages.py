"""Opens PDF files, in the process that `process` starts and watches."""

import os
import pickle
import re
import sys
import threading
import zlib
from contextlib import closing, suppress
from pathlib import Path

import pypdfium2 as pdfium

from kgplugin.documents.limits import FILE_BYTES, LINES, PAGES, PDF_STREAM_BYTES, Unreadable, check_limit
from kgplugin.documents.pdf.glyphs import read_page
from kgplugin.documents.pdf.model import Page

_STREAM = re.compile(rb"stream\r?\n")
_NOT_DRAWING = re.compile(rb"/(Image|EmbeddedFile|Length1)\b")  # pictures, attachments and fonts
_ENCRYPTED = (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)


def serve() -> None:
    """Listens while it works, so that it ends at once, even inside PDFium, if the process that asked is killed."""
    with suppress(EOFError):
        while True:
            threading.Thread(target=_answer, args=[pickle.load(sys.stdin.buffer)]).start()
    os._exit(0)


def _answer(path: Path) -> None:
    """With the pages, or with the reason why there are none."""
    try:
        answer: list[Page] | str = _pages(path.read_bytes())
    except Unreadable as error:
        answer = error.reason
    except OSError as error:
        answer = f"{error.strerror}."
    except Exception:  # the asker must not be left waiting; it reports a crash
        os._exit(1)
    with suppress(BrokenPipeError), open(sys.stdout.fileno(), "wb", closefd=False) as pipe:
        pickle.dump(answer, pipe)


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
    """PDFium unpacks a stream whole, however large it turns out to be. This refuses sooner than the cap on memory."""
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
