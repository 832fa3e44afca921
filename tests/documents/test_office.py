import subprocess
import zipfile

import docx
import pptx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from markdown_it import MarkdownIt

BULLETS = [("Strings", 1), ("Violin", 2), ("Baroque violin", 3), ("Cello", 2), ("Winds", 1)]


@pytest.fixture
def report(tmp_path):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Confidential"
    document.add_heading("Instruments", 1)
    paragraph = document.add_paragraph("The harp has ")
    for tag, word in (("del", "keys"), ("ins", "pedals.")):
        paragraph._p.append(parse_xml(f"<w:{tag} {nsdecls('w')}><w:r><w:t>{word}</w:t></w:r></w:{tag}>"))
    for text, depth in BULLETS:
        document.add_paragraph(text, f"List Bullet {depth}".removesuffix(" 1"))
    document.add_table(1, 1).cell(0, 0).text = "The oboe has a reed."
    document.save(tmp_path / "report.docx")
    return tmp_path / "report.docx"


def rewrite(path, part, change):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    parts[part] = change(parts[part])
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return path


def test_word(report, outline):
    assert outline(report) == [
        ("heading", 1, "Instruments"),
        ("paragraph", 0, "The harp has pedals."),
        *(("item", depth, text) for text, depth in BULLETS),
        ("paragraph", 0, "The oboe has a reed."),
    ]


def test_entities_read_no_file(report, write, chunks):
    declaration = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{write("other.txt", "PRIVATE").as_uri()}">]><w:document'.encode()
    rewrite(report, "word/document.xml", lambda xml: xml.replace(b"<w:document", declaration).replace(b"reed", b"&e;"))
    assert "PRIVATE" not in str(chunks(report))


def test_too_many_tags_are_refused_unparsed(report, reason):
    assert "3,000,000 tags" in reason(rewrite(report, "word/document.xml", lambda _: b"<w:p/>" * 3_000_001))


def test_damaged_and_encrypted_files(report, reason):
    assert "corrupt" in reason(rewrite(report, "word/document.xml", lambda xml: xml[:-40]))
    report = report.rename(report.with_suffix(".pptx"))
    assert "not a standard PPTX" in reason(report)
    report.write_bytes(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600))
    assert "encrypted" in reason(report)


def test_slides(tmp_path, chunks):
    deck = pptx.Presentation()
    deck.slides.add_slide(deck.slide_layouts[6])
    slide = deck.slides.add_slide(deck.slide_layouts[1])
    slide.shapes.title.text = "Instruments"
    for text, depth in BULLETS:
        paragraph = slide.placeholders[1].text_frame.add_paragraph()
        paragraph.text, paragraph.level = text, depth - 1
    slide.shapes.add_group_shape().shapes.add_textbox(0, 0, 9, 9).text = "The harp has\vpedals."
    slide.notes_slide.notes_text_frame.text = "The oboe has a reed."
    deck.save(tmp_path / "deck.pptx")
    assert chunks(tmp_path / "deck.pptx") == [
        ("Instruments", "heading", 1, "slide 2"),
        *((text, "item", depth, "slide 2") for text, depth in BULLETS),
        ("The harp has pedals.", "paragraph", 0, "slide 2"),
        ("The oboe has a reed.", "paragraph", 0, "slide 2"),
    ]


def test_every_format_that_libreoffice_saves_gives_the_same_chunks(require, example, tmp_path, write, outline):
    office = [require("soffice"), f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", "--headless"]
    files = [example / "docs" / "families.md", *sorted((example / "docs").glob("*.txt"))]
    text = "\n\n## More\n\n".join(path.read_text(encoding="utf-8") for path in files)
    expected = outline(write("a.md", text))
    write("a.html", '<meta charset="utf-8">' + MarkdownIt().render(text))
    for kind, source in (("docx:MS Word 2007 XML", "a.html"), ("pdf", "a.docx")):
        subprocess.run([*office, "--convert-to", kind, source], cwd=tmp_path, check=True, capture_output=True)
    assert outline(tmp_path / "a.html") == outline(tmp_path / "a.docx") == expected
    # Where pages end depends on the fonts at hand, and a page may end between two sentences of a paragraph.
    printed = outline(tmp_path / "a.pdf")
    assert " ".join(text for *_, text in printed) == " ".join(text for *_, text in expected)
    assert sum(chunk in printed for chunk in expected) >= 0.95 * len(expected)
