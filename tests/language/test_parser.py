import numpy as np
import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from kgplugin.language import parser
from kgplugin.language.models import parser_folder
from kgplugin.language.parser import parse
from kgplugin.language.parsing.matrices import PANEL, in_panels, multiply

COLUMNS = ["ORTH", "NORM", "SPACY", "TAG", "POS", "LEMMA", "HEAD", "DEP", "SENT_START"]
UNUSUAL = [
    "There is a hearing scheduled on the issue today. Let's go, y'all; I ain't gonna wait, and we've gotta run.",
    "What did she give the book to? A man came in who was wearing a hat.",
    "It costs US$5 for 10km (see https://example.org/a-b or me@example.org)... e.g. at 20°C.",
    "  Two  spaces,\n\na break\tand a tab. ",
    "Zürich, 北京 and 🎻 aren't ASCII.",
    "Word",
    " ",
    "",
]


@pytest.fixture(scope="module")
def stock():
    return spacy.load(parser_folder(), exclude=["ner"])


@pytest.fixture(scope="module")
def texts(example):
    files = sorted((example / "docs").glob("*.md"))[:12]
    assert files
    return [*UNUSUAL, *(part for path in files for part in path.read_text(encoding="utf-8").split("\n\n"))]


def columns(docs):
    return [doc.to_array(COLUMNS).tolist() for doc in docs]


def test_parses_are_those_of_stock_spacy(stock, texts):
    assert columns(parse(texts)) == columns(stock.pipe(texts))


def test_a_parse_does_not_depend_on_the_other_texts(texts):
    together = columns(parse(texts))
    assert columns(parse(reversed(texts)))[::-1] == together
    assert [columns(parse([text]))[0] for text in texts] == together


def test_caches_start_afresh_when_full(monkeypatch):
    before = list(parse(UNUSUAL))
    monkeypatch.setattr(parser, "_MOST_WORDS_KEPT", 0)
    list(parse(["One more."]))
    after = list(parse(UNUSUAL))
    assert after[0].vocab is not before[0].vocab
    assert columns(after) == columns(before)


PIECES = [*"aAsSC5$.,-'’/:()+%°é \n", "US", "km", "n't", "'s", "http://", ".org", "²", "…", "Mr."]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_shortcuts_give_the_stock_tokens(stock, text):
    (doc,) = parse([text])
    assert [token.text_with_ws for token in doc] == [token.text_with_ws for token in stock.make_doc(text)]


def test_a_row_of_a_product_has_the_same_bits_wherever_it_stands():
    random = np.random.default_rng(0)
    left, right = random.normal(size=(11, 96)).astype(np.float32), random.normal(size=(96, 50)).astype(np.float32)

    def product(rows):
        out = np.empty((len(rows), 2 * PANEL), np.float32)
        multiply(rows, in_panels(right), out)
        return out[:, :50]

    assert np.allclose(product(left), left @ right, atol=1e-4)
    for start in range(1, len(left)):
        assert np.array_equal(product(left[start:]), product(left)[start:])
