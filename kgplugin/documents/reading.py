"""Files and folders to documents. A file that cannot be read is reported, and the rest go on."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from pkgutil import resolve_name

from kgplugin.documents.assembly import Content, assemble
from kgplugin.documents.english import is_foreign
from kgplugin.documents.folders import File, find_files
from kgplugin.documents.limits import FILE_BYTES, Unreadable, check_limit
from kgplugin.documents.model import Document, Skipped
from kgplugin.documents.plain import plain_chunks
from kgplugin.documents.records import Record, read_json_lines, read_table_records
from kgplugin.documents.text import clean

# Named, so that a format's library is imported only when such a file is met.
_TEXT_READERS = {
    **dict.fromkeys((".txt", ".text"), "plain:read_plain"),
    **dict.fromkeys((".md", ".markdown"), "markdown:read_markdown"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html:read_html"),
}
_READERS = {**_TEXT_READERS, ".pdf": "pdf:read_pdf", ".docx": "word:read_word", ".pptx": "slides:read_slides"}
_RECORD_READERS: dict[str, Callable[[Path], list[Record]]] = {
    **dict.fromkeys((".jsonl", ".ndjson"), read_json_lines),
    **dict.fromkeys((".csv", ".tsv"), read_table_records),
}
_NEAREST_FORMAT = {
    **dict.fromkeys((".doc", ".odt", ".rtf", ".pages"), "DOCX"),
    **dict.fromkeys((".ppt", ".odp", ".key"), "PPTX"),
    **dict.fromkeys((".xls", ".xlsx", ".ods", ".numbers"), 'CSV with a "text" column'),
    ".json": "JSON Lines (.jsonl)",
}
_ANY_FORMAT = ".txt, .md, .html, .pdf, .docx, .pptx, .jsonl, .csv or .tsv"
_EMPTY = "empty: it holds no text."


def read_documents(paths: Sequence[Path]) -> Iterator[Document | Skipped]:
    """A file with a fault gives one `Skipped` and no document. An empty or foreign record is skipped alone."""
    for file in find_files(paths):
        if isinstance(file, Skipped):
            yield file
            continue
        try:
            found = _read_file(file)
        except Unreadable as error:
            found = [Skipped(file.name, error.reason)]
        except OSError as error:
            found = [Skipped(file.name, f"{error.strerror}.")]
        yield from found


def text_document(name: str, origin: str, text: str, title: str = "") -> Document:
    """Raises KgError if the text is past a limit."""
    return assemble(name, origin, Content(plain_chunks(text), title))


def _read_file(file: File) -> list[Document | Skipped]:
    name = file.path.name.lower()
    suffix = Path(name.removesuffix(".gz")).suffix
    readers = _TEXT_READERS if name.endswith(".gz") else _READERS
    if suffix not in readers and suffix not in _RECORD_READERS:
        raise Unreadable(f"unsupported format. Save it as {_NEAREST_FORMAT.get(suffix, _ANY_FORMAT)}.")
    if not (size := file.path.stat().st_size):
        raise Unreadable(_EMPTY)
    check_limit(size, FILE_BYTES, "bytes")
    if suffix in _RECORD_READERS:
        records = _RECORD_READERS[suffix](file.path)
        return [_read_record(file, record) for record in records] or [Skipped(file.name, _EMPTY)]
    content = resolve_name(f"{__package__}.{readers[suffix]}")(file.path)
    return [_usable(assemble(file.name, file.origin, content), file.name)]


def _read_record(file: File, record: Record) -> Document | Skipped:
    place = f"{file.name}, line {record.line}"
    name, origin = record.id or place, f"{file.origin}#{record.id or f'line {record.line}'}"
    if record.terms:
        return Document(name=name, origin=origin, title=clean(record.title), terms=record.terms)
    try:
        return _usable(text_document(name, origin, record.text, record.title), place)
    except Unreadable as error:
        raise Unreadable(error.reason, line=record.line) from error


def _usable(document: Document, place: str) -> Document | Skipped:
    if not document.chunks:
        return Skipped(place, _EMPTY)
    if is_foreign(document.chunks):
        return Skipped(place, "not in English, the only language that kgplugin parses.")
    return document
