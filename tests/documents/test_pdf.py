import pickle

import pytest

from kgplugin.documents.pdf import process

LEFT = [
    "The harp is a string instrument with a tall frame",
    "and a soundboard. Its many strings are made of",
    "gut, of nylon or of wire, and they run from the",
    "neck of the instrument down to the middle of the",
]
RIGHT = [
    "soundboard. The pedals of the harp change the",
    "pitch of the strings, so that the harpist can play",
    "in every key without having to tune any of them",
    "again between the pieces.",
]


def column(lines, x=50, top=650):
    return [(x, top - 12 * row, text) for row, text in enumerate(lines)]


@pytest.mark.parametrize("order", ["by column", "right first", "by row"])
def test_two_columns(pdf, outline, order):
    left, right = column(LEFT), column(RIGHT, 310)
    rows = [line for row in zip(left, right, strict=True) for line in row]
    lines = {"by column": left + right, "right first": right + left, "by row": rows}[order]
    assert outline(pdf([(200, 690, "The harp and its many parts", 18), *lines])) == [
        ("heading", 1, "The harp and its many parts"),
        ("paragraph", 0, " ".join(LEFT + RIGHT)),
    ]


def test_a_sentence_crosses_headers_page_numbers_and_footnotes(pdf, chunks):
    def page(number, lines):
        return [(50, 770, f"Journal of Harps, page {number}"), *column(lines), (300, 30, str(number))]

    found = chunks(pdf([*page(1, LEFT), (50, 150, "Gut is costly.", 8)], page(2, RIGHT)))
    assert [(chunk.text, chunk.place) for chunk in found] == [
        (" ".join(LEFT + RIGHT), "pages 1-2"),
        ("Gut is costly.", "page 1"),
    ]


def test_line_end_hyphens(pdf, chunks):
    lines = [
        "The double-action harp is an instrument with a sound-",
        "board of spruce wood. Each harp of this kind is an instru-",
        "ment with pedals, and so is every other double-",
        "action harp.",
    ]
    assert chunks(pdf(column(lines)))[0].text == (
        "The double-action harp is an instrument with a soundboard of spruce wood. Each harp of this kind is an "
        "instrument with pedals, and so is every other double-action harp."
    )


def test_bullets_nest_and_references_go(pdf, outline):
    page = [
        *[(50, 650, "• Strings"), (70, 636, "• Violin"), (50, 622, "• Winds")],
        *[(50, 590, "References", 14), (50, 570, "[1] R. Rensch. Harps and Harpists. 1989.")],
    ]
    assert outline(pdf(page)) == [("item", 1, "Strings"), ("item", 2, "Violin"), ("item", 1, "Winds")]


def test_a_page_that_is_turned(pdf, chunks):
    rows = (b"0 1 -1 0 %d 50 Tm (%s) Tj" % (100 + 12 * row, text.encode()) for row, text in enumerate(LEFT + RIGHT))
    assert [chunk.text for chunk in chunks(pdf(b"BT /F 10 Tf %s ET" % b" ".join(rows)))] == [" ".join(LEFT + RIGHT)]


def test_a_thousand_pages(pdf, chunks):
    found = chunks(pdf(*[column(LEFT + RIGHT)] * 1000))
    assert [chunk.place for chunk in found] == [f"page {number}" for number in range(1, 1001)]


def test_files_without_usable_text(pdf, reason):
    assert "scanned" in reason(pdf(b"600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI"))
    assert "empty" in reason(pdf([]))
    assert "limit" in reason(pdf(b" " * 21_000_000))
    path = pdf(column(LEFT))
    data = path.read_bytes()
    lock = b"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O(%s)/U(%s)>>/ID[(a)(a)]/Root" % (b"o" * 32, b"u" * 32)
    path.write_bytes(data.replace(b"/Root", lock))
    assert "encrypted" in reason(path)
    path.write_bytes(data[:100])
    assert "corrupt" in reason(path)


@pytest.mark.parametrize(
    ("limit", "amount", "message"), [("PDF_MEMORY", 100_000_000, "100 MB"), ("PDF_SECONDS_A_MEGABYTE", 0.1, "seconds")]
)
def test_a_file_that_exhausts_the_library_is_stopped(pdf, reason, chunks, monkeypatch, limit, amount, message):
    with monkeypatch.context() as patch:
        patch.setattr(process, limit, amount)
        assert message in reason(pdf(b"BT /F 10 Tf %s ET" % (b"(a) Tj " * 2_000_000)))
    assert chunks(pdf(column(LEFT)))


def test_a_crash_of_the_library_skips_one_file(pdf, reason, chunks, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(process, "_check", lambda reader, *_: reader.kill())
        assert "crashes" in reason(pdf(*[column(LEFT + RIGHT)] * 1000))
    assert chunks(pdf(column(LEFT)))


def test_a_year_at_the_top_of_a_page_is_no_page_number(pdf, chunks):
    opening = "The harp with a double action was first made in"
    found = chunks(pdf(column([*LEFT[:3], opening]), [(50, 760, "1810."), (300, 30, "2")]))
    assert found[-1].text.endswith(f"{opening} 1810.")


def test_the_reader_ends_without_an_answer_once_its_command_is_gone(pdf):
    path = pdf(*[column(LEFT + RIGHT)] * 1000)
    assert process._reader().communicate(pickle.dumps(path))[0] == b""
