import pytest

from kgplugin.language.english import is_ordinary, singular
from kgplugin.language.wording import fold, head, is_name, normalise


@pytest.mark.parametrize(
    "pair",
    [
        *("batteries battery", "movies movie", "analyses analysis", "gases gas", "uses use", "houses house"),
        *("wolves wolf", "valves valve", "boxes box", "niches niche", "heroes hero", "larvae larva", "mice mouse"),
        *("topics topic", "fishermen fisherman"),
    ],
)
def test_singular(pair):
    plural, expected = pair.split()
    assert singular(plural) == expected


@pytest.mark.parametrize("word", ["species", "physics", "series", "lens", "virus", "diabetes", "canvas", "specimen"])
def test_words_that_only_look_plural(word):
    assert singular(word) == word


def test_ordinary_words_inflect():
    assert [is_ordinary(word) for word in ("Award", "Championships", "Lennon", "Berlin")] == [True, True, False, False]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("The Light-Emitting Diodes", "light emitting diode"),
        ("colour centre", "color center"),
        ("organisation", "organization"),
        ("LEDs", "LED"),
        ("U.S.A.", "USA"),
        ("Château", "chateau"),
    ],
)
def test_variants_fold_together(first, second):
    assert fold(first) == fold(second)


@pytest.mark.parametrize(("first", "second"), [("C", "C++"), ("four", "for"), ("physics", "physic"), ("+", "-")])
def test_different_terms_fold_apart(first, second):
    assert fold(first) != fold(second)


def test_normalise_and_head():
    assert normalise("the  birds of prey") == "bird of prey"
    assert normalise("United States") == "United States"
    assert [head(term) for term in ("bird of prey", "sea lion", "Albany, Georgia")] == ["bird", "lion", "Albany"]


def test_names_by_wording():
    assert all(map(is_name, ["Berlin", "Apollo 11", "Bank of England", "iPhone", "1976 Minnesota Vikings season"]))
    assert not any(map(is_name, ["Schottky diode", "vitamin C", "LED", "blue LED", "capital of France", ""]))
