import subprocess
from collections import Counter

import pptx
import pytest
from markdown_it import MarkdownIt

from kgplugin import KnowledgeGraph
from kgplugin.language.model import INCLUDES


@pytest.fixture(scope="module")
def convert(require, tmp_path_factory):
    """Has LibreOffice open a file and save it beside it."""
    profile = tmp_path_factory.mktemp("profile").as_uri()

    def save_as(source, kind):
        command = [require("soffice"), f"-env:UserInstallation={profile}", "--headless", "--convert-to", kind, source]
        subprocess.run(command, cwd=source.parent, check=True, capture_output=True)
        return source.with_suffix("." + kind.partition(":")[0])

    return save_as


@pytest.fixture
def triplets(tmp_path):
    def stored(path):
        corpus = KnowledgeGraph(tmp_path / "store", workers=1).read_corpus(path)
        return Counter(found[:3] for sentence in corpus.sentences for found in sentence.triplets)

    return stored


def test_the_same_content_gives_the_same_triplets(convert, example, write, outline, triplets):
    files = [example / "docs" / "families.md", *sorted((example / "docs").glob("*.txt"))]
    text = "\n\n## More\n\n".join(path.read_text(encoding="utf-8") for path in files)
    markdown, plain = write("a.md", text), write("a.txt", text)
    page = write("a.html", '<meta charset="utf-8">' + MarkdownIt().render(text))
    report = convert(page, "docx:MS Word 2007 XML")
    printed = convert(report, "pdf")
    assert outline(plain) == outline(page) == outline(report) == outline(markdown)
    assert " ".join(text for *_, text in outline(printed)) == " ".join(text for *_, text in outline(markdown))
    expected = triplets(markdown)
    assert expected.total() > 100
    assert triplets(plain) == triplets(page) == triplets(report) == expected
    assert (triplets(printed) & expected).total() >= 0.95 * expected.total()


@pytest.mark.parametrize("saved_as", [[], ["odp", "pptx"], ["pdf"]], ids=["library", "LibreOffice", "printed"])
def test_bullets_become_inclusions(convert, tmp_path, triplets, saved_as):
    deck, path = pptx.Presentation(), tmp_path / "deck.pptx"
    for title, bullets in {
        "Musical instruments": [("String instruments", 0), ("Guitars", 1), ("Bass guitars", 2), ("Drums", 0)],
        "Materials": [("Metals", 0), ("Alloys", 1)],
    }.items():
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text = title
        for text, level in bullets:
            paragraph = slide.placeholders[1].text_frame.add_paragraph()
            paragraph.text, paragraph.level = text, level
    deck.save(path)
    for kind in saved_as:
        path = convert(path, kind)
    assert {(whole, part) for whole, relation, part in triplets(path) if relation == INCLUDES} == {
        ("musical instrument", "string instrument"),
        ("string instrument", "guitar"),
        ("guitar", "bass guitar"),
        ("musical instrument", "drum"),
        ("material", "metal"),
        ("metal", "alloy"),
    }
