"""Bytes to text, and text to the one form that the other layers see."""

import codecs
import gzip
import re
import unicodedata
import warnings
import zlib
from pathlib import Path

from kgplugin.documents.limits import LINE_CHARACTERS, LINES, TEXT_BYTES, Unreadable, check_limit
from kgplugin.errors import KgWarning

_WINDOWS = "windows-1252"
_AS_WINDOWS = ("iso-8859-1", "latin1")  # as browsers read them
_ANY_BYTES = "iso-8859-1"  # never fails, so the library never goes on to guess
_NO_TEXT = (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_MIXED = re.compile("â€|Ã[\xa0-\xbf]")  # UTF-8 read as Windows-1252
_ACCENTED = re.compile(r"[a-zA-Z]{0,20}[^\x00-\x7f][^\s,;]{0,20}")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069"
    "\ud800-\udfff\ufeff\ufffc\ufffe\uffff]"
)
_PILE_OF_MARKS = re.compile(r"([^\w\s\x00-\x7f]{30})[^\w\s\x00-\x7f]+")  # normalising one takes quadratic time
_TYPESET = re.compile("[\ufb00-\ufb06\u2010\u2011]")  # ligatures and hyphens


def read_text(path: str | Path, *, limit: int = TEXT_BYTES, is_html: bool = False) -> str:
    """Unicode, what a web page declares, or else Windows-1252 with a warning. Gzipped if the name says so.

    Lines end in "\\n".
    """
    from bs4.dammit import EncodingDetector, UnicodeDammit

    path = Path(path)
    data = _read_bytes(path, limit)
    if data in _NO_TEXT:  # which the library takes for a failure
        return ""
    declared = EncodingDetector.find_declared_encoding(data, is_html=True) if is_html else None
    legacy = declared if declared and declared not in _AS_WINDOWS else _WINDOWS
    decoded = UnicodeDammit(data, user_encodings=["utf-8", legacy, _WINDOWS, _ANY_BYTES])
    text = decoded.unicode_markup or ""
    if "\0" in text:
        raise Unreadable("not text (it holds NUL bytes), or UTF-16 without a byte-order mark. Save it as UTF-8.", path)
    if decoded.original_encoding == _ANY_BYTES or (decoded.original_encoding == _WINDOWS and _MIXED.search(text)):
        raise Unreadable("in an unknown encoding, or a mixture of two. Save it as UTF-8.", path)
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    check_limit(text.count("\n"), LINES, "lines", path)
    if len(text) > LINE_CHARACTERS:
        check_limit(max(map(len, text.split("\n"))), LINE_CHARACTERS, "characters on one line", path)
    if decoded.original_encoding == _WINDOWS and declared not in (_WINDOWS, *_AS_WINDOWS):
        _warn_of_encoding(path, text)
    return text


def _warn_of_encoding(path: Path, text: str) -> None:
    """Nothing tells Windows-1252 from Mac Roman or Windows-1250 for sure, but the user can, by one word."""
    if word := _ACCENTED.search(text):
        line = text.count("\n", 0, word.start()) + 1
        message = f'{path} is not Unicode and was read as Windows-1252: line {line} has "{word[0]}".'
        warnings.warn(f"{message} If that is wrong, save it as UTF-8.", KgWarning, stacklevel=1)


def _read_bytes(path: Path, limit: int) -> bytes:
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            data = file.read(limit + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise Unreadable("a corrupt gzip file. Compress it again.", path) from error
    except OSError as error:
        raise Unreadable(f"{error.strerror}.", path) from error
    check_limit(len(data), limit, "bytes of text", path)
    return data


def clean(text: str) -> str:
    """One line in Unicode NFC, with single spaces and without ligatures or control characters."""
    return " ".join(clean_characters(text).split())


def clean_characters(text: str) -> str:
    """As `clean`, but keeps the layout."""
    if text.isascii() and text.isprintable():
        return text
    text = _UNSEEN.sub("", _COLOUR_CODE.sub("", text))
    if text.isascii():
        return text
    text = _TYPESET.sub(lambda match: unicodedata.normalize("NFKC", match[0]).replace("\u2010", "-"), text)
    if not unicodedata.is_normalized("NFC", text):
        text = unicodedata.normalize("NFC", _PILE_OF_MARKS.sub(r"\1", text))
    return text.replace("\xa0", " ")
