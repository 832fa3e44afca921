"""What DOCX and PPTX files share: a ZIP archive of XML parts, which is measured before any of it is parsed."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from lxml import etree

from kgplugin.documents.limits import FILE_BYTES, MEGABYTE, TAGS, TEXT_BYTES, Unreadable, check_limit

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # how Office stores encrypted files, and those of its old formats
_DAMAGE = (
    zipfile.BadZipFile, zlib.error, EOFError, etree.LxmlError, OSError,
    AttributeError, LookupError, RuntimeError, TypeError, ValueError,  # from the libraries, where a part is malformed
)  # fmt: skip


@contextmanager
def office_file(path: Path, kind: str) -> Iterator[BinaryIO]:
    """Damage that shows inside the block is reported as the file's. Both libraries leave entities unresolved."""
    with path.open("rb") as file:
        if file.read(len(_COMPOUND_FILE)) == _COMPOUND_FILE:
            raise Unreadable(f"encrypted, or in an old Office format. Save it as {kind} without a password.")
        try:
            _check_size(zipfile.ZipFile(file))
            yield file
        except _DAMAGE as error:
            raise Unreadable(f"corrupt, or not a standard {kind} file. Open it and save it again.") from error


def _check_size(archive: zipfile.ZipFile) -> None:
    parts = archive.infolist()
    check_limit(sum(part.file_size for part in parts), FILE_BYTES, "bytes when unpacked")
    check_limit(sum(part.file_size for part in parts if part.filename.endswith(".xml")), TEXT_BYTES, "bytes of XML")
    tags = 0
    for part in parts:
        with archive.open(part) as content:
            while block := content.read(MEGABYTE):
                tags += block.count(b"<") - block.count(b"</")
                check_limit(tags, TAGS, "tags")
