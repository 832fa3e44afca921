import pytest

from kgplugin import KnowledgeGraph
from kgplugin.learning.lexicon import build_lexicon


@pytest.fixture
def lexicon_of(tmp_path, write):
    """The lexicon of some texts, each a document."""

    def build(*texts, synonyms=(), suffix="txt"):
        paths = [write(f"{number}.{suffix}", text) for number, text in enumerate(texts)]
        return build_lexicon(KnowledgeGraph(tmp_path / "store", workers=1).read_corpus(*paths), synonyms)

    return build


def test_variants_merge_under_the_spelled_out_form(lexicon_of):
    lexicon = lexicon_of(
        "A light-emitting diode (LED) glows. We buy LEDs. The light-emitting diode is small.",
        "They sell Light Emitting Diodes to us.",
    )
    assert lexicon.canonical("LED") == "light-emitting diode"
    assert lexicon.variants("light-emitting diode") == ("LED", "Light Emitting Diodes")
    assert lexicon.frequency("LED") == 4
    assert lexicon.find("the light emitting diodes") == "light-emitting diode"
    assert lexicon.find("laser") is None


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        ("Turkey is a country. The turkey is a bird.", "Turkey", "turkey"),
        ("Apple is a company. She ate an apple.", "Apple", "apple"),
        ("People with AIDS receive aid.", "AIDS", "aid"),
        ("They met William and later Williams.", "William", "Williams"),
        ("She left Albany, Georgia. He lives in Albany, Oregon.", "Albany, Georgia", "Albany, Oregon"),
        ("We met Marie Curie and Pierre Curie. Later Curie spoke.", "Curie", "Marie Curie"),
        ("They sailed to South America. Later they saw America.", "America", "South America"),
    ],
)
def test_different_things_stay_apart(lexicon_of, text, first, second):
    lexicon = lexicon_of(text)
    assert lexicon.frequency(first) and lexicon.frequency(second)
    assert lexicon.canonical(first) != lexicon.canonical(second)


def test_an_ambiguous_acronym_joins_nothing(lexicon_of):
    lexicon = lexicon_of("We sell a personal computer (PC).", "They founded a parish council (PC).")
    assert lexicon.frequency("PC") == 2
    assert lexicon.variants("PC") == ()


def test_short_forms_join_their_full_names(lexicon_of):
    lexicon = lexicon_of("We met William Shockley in Berlin, Germany. Later Shockley left Berlin.")
    assert lexicon.canonical("Shockley") == "William Shockley"
    assert lexicon.canonical("Berlin, Germany") == "Berlin"


def test_given_synonyms_merge(lexicon_of):
    lexicon = lexicon_of("The car is red. The car is fast. We sold the automobile.", synonyms=[("Automobiles", "Car")])
    assert lexicon.canonical("automobile") == "car"


def test_a_term_list_keeps_every_spelling(lexicon_of):
    record = '{"id": "a", "terms": ["neural networks", "Neural-Network", "neural network", "neural networks"]}'
    lexicon = lexicon_of(record, suffix="jsonl")
    assert list(lexicon) == ["neural network"]
    assert lexicon.variants("neural network") == ("Neural-Network", "neural networks")


def test_a_place_is_no_surname(lexicon_of):
    lexicon = lexicon_of("We left from Gare de Lyon. They serve cities such as Lyon and Marseille.")
    assert lexicon.canonical("Lyon") == "Lyon"


def test_a_capital_that_only_opens_sentences_goes(lexicon_of):
    lexicon = lexicon_of("Silicon boule is sawed.", "We buy silicon.", "Schottky diodes are fast.")
    assert lexicon.canonical("Silicon boule") == lexicon.find("silicon boules") == "silicon boule"
    assert lexicon.frequency("silicon boule") == 1
    assert lexicon.canonical("Schottky diode") == "Schottky diode"


def test_a_river_is_one_term_with_and_without_its_noun(lexicon_of):
    lexicon = lexicon_of("They sail on the River Thames and the Hudson River. We crossed the Thames. We met Hudson.")
    assert lexicon.canonical("Thames") == "River Thames"
    assert lexicon.canonical("Hudson") != "Hudson River"
