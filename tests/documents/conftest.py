import zlib

import pytest

from kgplugin.documents.model import Document, Skipped
from kgplugin.documents.reading import read_documents


@pytest.fixture
def chunks():
    """Gives the chunks of a file that must be one document."""

    def read(path):
        (document,) = read_documents([path])
        assert isinstance(document, Document), document
        return list(document.chunks)

    return read


@pytest.fixture
def outline(chunks):
    return lambda path: [(chunk.kind, chunk.depth, chunk.text) for chunk in chunks(path)]


@pytest.fixture
def reason():
    """Gives the reason why a file, which must yield nothing else, was skipped."""

    def read(path):
        (skipped,) = read_documents([path])
        assert isinstance(skipped, Skipped), skipped
        assert skipped.name == path.name
        return skipped.reason

    return read


@pytest.fixture
def pdf(tmp_path):
    """Writes a PDF. A page is a list of (x, y, text) or (x, y, text, size), or its drawing commands as bytes."""

    def show(x, y, text, size=10):
        return b"BT /F %d Tf %d %d Td <%s> Tj ET\n" % (size, x, y, text.encode("cp1252").hex().encode())

    def write(*pages):
        kids = b" ".join(b"%d 0 R" % (4 + 2 * number) for number in range(len(pages)))
        objects = [
            b"<</Type/Catalog/Pages 2 0 R>>",
            b"<</Type/Pages/Kids[%s]/Count %d/MediaBox[0 0 600 800]>>" % (kids, len(pages)),
            b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
        ]
        for page in pages:
            stream = zlib.compress(page if isinstance(page, bytes) else b"".join(show(*line) for line in page))
            objects += [
                b"<</Type/Page/Parent 2 0 R/Resources<</Font<</F 3 0 R>>>>/Contents %d 0 R>>" % (len(objects) + 2),
                b"<</Filter/FlateDecode/Length %d>>stream\n%s\nendstream" % (len(stream), stream),
            ]
        data, table = bytearray(b"%PDF-1.4\n"), bytearray(b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1))
        for number, body in enumerate(objects, 1):
            table += b"%010d 00000 n \n" % len(data)
            data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
        trailer = b"trailer<</Root 1 0 R/Size %d>>\nstartxref\n%d\n%%%%EOF" % (len(objects) + 1, len(data))
        path = tmp_path / "paper.pdf"
        path.write_bytes(data + table + trailer)
        return path

    return write
