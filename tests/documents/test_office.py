import zipfile

import docx
import pptx
import pytest
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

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


def test_a_footnote_ends_the_section_that_cites_it(tmp_path, chunks):
    document, space = docx.Document(), nsdecls("w")
    document.add_heading("Strings", 1)
    harp = document.add_paragraph("Harp", "List Bullet")
    harp._p.append(parse_xml(f'<w:r {space}><w:footnoteReference w:id="1"/></w:r>'))
    harp._p.append(parse_xml(f'<w:del {space}><w:r><w:footnoteReference w:id="2"/></w:r></w:del>'))
    document.add_paragraph("Pedal harp", "List Bullet 2")
    document.add_heading("Winds", 1)
    note = '<w:footnote w:id="{}"><w:p><w:r><w:t>{}</w:t></w:r></w:p></w:footnote>'.format
    notes = f"<w:footnotes {space}>{note(1, 'It has pedals.')}{note(2, 'It has keys.')}</w:footnotes>"
    part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, notes.encode(), document.part.package)
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    document.save(tmp_path / "a.docx")
    assert [(chunk.text, chunk.place) for chunk in chunks(tmp_path / "a.docx")] == [
        *((text, "Strings") for text in ("Strings", "Harp", "Pedal harp", "It has pedals.")),
        ("Winds", "Winds"),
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
