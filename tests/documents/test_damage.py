import io
import zipfile

import docx
import pptx
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kgplugin.documents.model import Skipped
from kgplugin.documents.reading import read_documents

TEXT = "The harp has pedals."
cuts = st.lists(st.tuples(st.integers(0, 100_000), st.integers(0, 20), st.binary(max_size=3)), min_size=1, max_size=3)
seeded = settings(derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])


def damaged(data, cuts):
    for position, length, filling in cuts:
        start = position % (len(data) + 1)
        data = data[:start] + filling + data[start + length :]
    return data


def assert_read_or_skipped(path):
    (found,) = read_documents([path])
    assert found.reason if isinstance(found, Skipped) else found.chunks


@seeded
@given(cuts)
def test_a_damaged_pdf(pdf, cuts):
    path = pdf([(50, 650, TEXT)], [(50, 650, TEXT)])
    path.write_bytes(damaged(path.read_bytes(), cuts))
    assert_read_or_skipped(path)


@seeded
@given(st.sampled_from(["word/document.xml", "word/styles.xml", "ppt/slides/slide1.xml", "a.docx", "a.pptx"]), cuts)
def test_a_damaged_office_file_or_part(tmp_path, part, cuts):
    whole = io.BytesIO()
    if "ppt" in part:
        deck, path = pptx.Presentation(), tmp_path / "a.pptx"
        deck.slides.add_slide(deck.slide_layouts[1]).placeholders[1].text = TEXT
        deck.save(whole)
    else:
        report, path = docx.Document(), tmp_path / "a.docx"
        report.add_paragraph(TEXT, "List Bullet")
        report.save(whole)
    if part == path.name:
        path.write_bytes(damaged(whole.getvalue(), cuts))
    else:
        with zipfile.ZipFile(whole) as source, zipfile.ZipFile(path, "w") as copy:
            for name in source.namelist():
                copy.writestr(name, damaged(source.read(name), cuts) if name == part else source.read(name))
    assert_read_or_skipped(path)
