import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgplugin.documents.model import Chunk, Document
from kgplugin.language.analysis import analyse_documents
from kgplugin.language.model import DEFINING, PARTIAL, PAST, POSSESSIVE, SOME, Value
from kgplugin.language.triplets.verbs import passive_of, third_person


def sentences_of(*chunks):
    chunks = tuple(Chunk(chunk) if isinstance(chunk, str) else chunk for chunk in chunks)
    [(_, sentences)] = analyse_documents([Document(name="text", origin="text", chunks=chunks)], workers=1)
    return sentences


def triplets_of(*chunks):
    return [triplet for sentence in sentences_of(*chunks) for triplet in sentence.triplets]


def facts_of(*chunks):
    """What is asserted whole, apart from is-a links."""
    found = triplets_of(*chunks)
    return {t[:3] for t in found if t.mood == "asserted" and t.rule != PARTIAL and t.relation != "be"}


def facts(text):
    return {tuple(fact.split("|")) for fact in text.split("; ")}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The heart pumps blood.", "heart|pump|blood"),
        ("Cows and goats eat grass and hay.", "cow|eat|grass; cow|eat|hay; goat|eat|grass; goat|eat|hay"),
        ("Intel develops and sells chips.", "Intel|develop|chip; Intel|sell|chip"),
        ("Maria Rossi was born and raised in Rome.", "Maria Rossi|be born in|Rome; Maria Rossi|be raised in|Rome"),
        ("Hamlet was written by Shakespeare.", "Hamlet|be written by|Shakespeare"),
        ("The processor carries out instructions.", "processor|carry out|instruction"),
        ("The Spree, which flows through Berlin, is short.", "Spree|flow through|Berlin"),
        ("A laser is a device that emits light.", "laser|emit|light"),
        ("Founded by Noyce, Intel makes chips.", "Intel|be founded by|Noyce; Intel|make|chip"),
        ("Silicon is used to make chips.", "Silicon|be used to make|chip"),
        ("The llama is native to Peru.", "llama|be native to|Peru"),
        ("Berlin is the capital of Germany.", "Berlin|be capital of|Germany"),
        ("The capital of Germany is Berlin.", "Germany|have capital|Berlin"),
        ("Berlin is Germany's capital.", "Berlin|be capital of|Germany"),
        ("Berlin, the capital of Germany, is large.", "Berlin|be capital of|Germany"),
        ("As the capital of Germany, Berlin is famous.", "Berlin|be capital of|Germany"),
        ("Rome is the capital and largest city of Italy.", "Rome|be capital of|Italy; Rome|be largest city of|Italy"),
        ("Texas has Austin as its capital.", "Texas|have capital|Austin"),
        ("A bird's beak is hard.", "bird|have|beak"),
        ("Turin lies in the north of Italy on the banks of the Po.", "Turin|lie in|Italy; Turin|lie on|Po"),
        ("Bonn is a city on the Rhine.", "Bonn|be located on|Rhine"),
        ("Because of its location on the Senne, Brussels became rich.", "Brussels|be located on|Senne"),
        ("Vienna is a city. Ships sail the Danube, on which the city stands.", "Vienna|stand on|Danube"),
        ("The asteroid known as Lydia was discovered by Borrelly.", "Lydia|be discovered by|Borrelly"),
        ("Owls eat mice.", "owl|eat|mouse"),
        ("Italy is home to Turin.", "Italy|be home to|Turin"),
        ("Owls eat a variety of insects.", "owl|eat|insect"),
        ("The city of Berlin owns the Tiergarten.", "Berlin|own|Tiergarten"),
    ],
)
def test_each_construction_gives_its_triplets(text, expected):
    assert facts(expected) <= facts_of(text)


@pytest.mark.parametrize(
    ("text", "relation", "value"),
    [
        ("Berlin has a population of 3.7 million.", "have population", Value("3700000", "integer")),
        ("With a population of 123,300, Reykjavik is small.", "have population", Value("123300", "integer")),
        (
            "The asteroid called Lydia has a mass of 6.7 kilograms, a speed of 0.5 km/s and an apoapsis of 440 km.",
            "have apoapsis",
            Value("440", "integer", "km"),
        ),
        ("The tower is 20.5 metres tall.", "be tall", Value("20.5", "decimal", "metre")),
        ("Berlin has twelve boroughs.", "have", Value("12", "integer", "borough")),
        ("Intel was founded on July 18, 1968.", "be founded on", Value("1968-07-18T00:00:00", "dateTime")),
        ("Intel was founded in July 1968.", "be founded in", Value("1968", "integer")),
        ("Intel was founded on 31 February 1968.", "be founded on", Value("31 february 1968")),
        ("Dublin was founded in the 10th century.", "be founded in", Value("10", "integer", "century")),
        ("Rome was founded in 753 BC.", "be founded in", Value("753 BC")),
        ("Baade discovered Ganymed in 1924.", "be discovered in", Value("1924", "integer")),
        ("Rome has a population of more than 2 million.", "have population", Value("more than 2 million")),
        ("In 2015, Leeds's population was estimated to be 780,000.", "have population", Value("780000", "integer")),
    ],
)
def test_numbers_and_dates_become_typed_values(text, relation, value):
    assert (relation, value) in {fact[1:] for fact in facts_of(text)}


@pytest.mark.parametrize(
    ("text", "target", "mood"),
    [
        ("A whale is not a fish.", "fish", "negated"),
        ("The whale is a mammal, not a fish.", "fish", "negated"),
        ("Bats have fur, not feathers.", "feather", "negated"),
        ("Whales have no gills.", "gill", "negated"),
        ("No whale has gills.", "gill", "negated"),
        ("Whales have neither gills nor scales.", "scale", "negated"),
        ("Snakes do not eat grass or drink milk.", "milk", "negated"),
        ("Bonn is no longer the capital of Germany.", "Germany", "negated"),
        ("Neither Paris nor Lyon is located in Spain.", "Spain", "negated"),
        ("Archaeopteryx is an avialan, and not a member of Aves.", "Aves", "negated"),
        ("Intel never acquired Nvidia or AMD.", "AMD", "negated"),
        ("Intel failed to acquire Nvidia.", "Nvidia", "negated"),
        ("Whales may have gills.", "gill", "hypothetical"),
        ("Perhaps whales have gills.", "gill", "hypothetical"),
        ("If whales have gills, they can stay down.", "gill", "hypothetical"),
        ("Had Intel acquired Nvidia, prices would have risen.", "Nvidia", "hypothetical"),
        ("Some say that Paris is the capital of Spain.", "Spain", "hypothetical"),
        ("Nobody knows whether whales have gills.", "gill", "hypothetical"),
        ("The claim that Intel acquired Nvidia is false.", "Nvidia", "hypothetical"),
        ("Intel plans to acquire Nvidia.", "Nvidia", "hypothetical"),
        ("Intel is estimated to acquire Nvidia.", "Nvidia", "hypothetical"),
        ("Intel will acquire Nvidia.", "Nvidia", "hypothetical"),
        ("Intel almost acquired Nvidia.", "Nvidia", "hypothetical"),
        ("According to legend, Romulus founded Rome.", "Rome", "hypothetical"),
        ("Is Paris the capital of Spain?", "Spain", "question"),
        ("Do whales have gills?", "gill", "question"),
        ("Studies show that whales have lungs.", "lung", "asserted"),
        ("Bats have not only fur but also wings.", "fur", "asserted"),
        ("Penguins do not fly, but they eat fish.", "fish", "asserted"),
        ("Whales, which do not have gills, have lungs.", "lung", "asserted"),
        ("Paris, not Lyon, is the capital of France.", "France", "asserted"),
    ],
)
def test_a_triplet_has_the_mood_of_its_clause(text, target, mood):
    assert {triplet.mood for triplet in triplets_of(text) if triplet.object == target} == {mood}


@pytest.mark.parametrize(
    ("text", "rule", "generic"),
    [
        ("Birds have feathers.", "clause", True),
        ("Birds usually have feathers.", "clause", False),
        ("Birds have crests or wattles.", "clause", False),
        ("Some birds have crests.", SOME, False),
        ("Birds had teeth.", PAST, False),
        ("Intel acquired Altera.", PAST, False),
        ("A laser is a device that emits light.", DEFINING, True),
        ("A bird's beak is hard.", POSSESSIVE, False),
        ("Large capacitors contain acid.", PARTIAL, False),
        ("Birds that swim have oil glands.", PARTIAL, False),
        ("A diode conducts current when it is warm.", PARTIAL, False),
        ("Many Asian Americans were born in Texas.", PARTIAL, False),
        ("Leeds is home to Hindu, Sikh and Jewish communities.", PARTIAL, False),
        ("Gases have the smallest atoms.", PARTIAL, True),
        ("As of 1919, Leeds had a population of 133,000.", PAST, False),
        ("At the 2011 census, Leeds had a population of 751,500.", "clause", False),
        ("Craford invented the first yellow LED.", PARTIAL, False),
    ],
)
def test_a_triplet_says_how_far_it_holds(text, rule, generic):
    first = next(triplet for triplet in triplets_of(text) if triplet.relation != "be")
    assert (first.rule, first.generic) == (rule, generic)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Berlin is a city. It lies on the Spree.", "Berlin|lie on|Spree"),
        ("Berlin is a city. Tourists like beer. The city owns the Tiergarten.", "Berlin|own|Tiergarten"),
        ("The Pacific loon is a bird. The bird breeds in Canada.", "Pacific loon|breed in|Canada"),
        ("Owls are birds. They eat mice.", "owl|eat|mouse"),
        ("Marie Curie was a physicist. She discovered radium.", "Marie Curie|discover|radium"),
        ("Texas is a state. Its capital is Austin.", "Texas|have capital|Austin"),
    ],
)
def test_a_reference_resolves_to_the_subject(text, expected):
    assert facts(expected) <= facts_of(text)


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("Intel acquired Altera. It makes chips.", "chip"),
        ("Birds lay eggs. They are protected by shells.", "shell"),
        ("Owls are birds. It eats mice.", "mouse"),
        ("Lisbon is a city. Caesar made it a town. It was captured by the Moors.", "Moors"),
    ],
)
def test_a_doubtful_reference_gives_no_fact(text, target):
    assert target not in {fact[2] for fact in facts_of(text)}


def test_a_sentence_without_a_fact_keeps_one_pair_of_terms():
    found = triplets_of("Large capacitors contain foil, paper and acid.")
    assert [(*triplet[:3], triplet.rule) for triplet in found] == [("capacitor", "contain", "foil", PARTIAL)]


def test_a_list_item_includes_the_items_nested_in_it():
    items = [Chunk(text, "item", depth) for text, depth in [("Strings", 1), ("Violins", 2), ("Drums", 1)]]
    expected = "instrument|include|string; string|include|violin; instrument|include|drum"
    assert facts_of(Chunk("Instruments", "heading", 1), *items) == facts(expected)


def test_a_gloss_is_parsed_around_but_stays_in_the_evidence():
    first, second = "Rome (/roʊm/; Italian: Roma) is the capital of Italy.", "It lies on the Tiber."
    text = f"{first} {second}"
    assert [(s.start, s.text) for s in sentences_of(text)] == [(0, first), (len(first) + 1, second)]
    assert facts_of(text) == facts("Rome|be capital of|Italy; Rome|lie on|Tiber")


def test_a_triplet_keeps_its_wording_and_its_inverse():
    [triplet] = triplets_of("Shakespeare wrote Hamlet.")
    assert (triplet.relation, triplet.wording, triplet.inverse) == ("write", "wrote", "be written by")


@pytest.mark.parametrize(
    ("verb", "passive", "present"),
    [
        ("carry out", "be carried out by", "carries out"),
        ("emit", "be emitted by", "emits"),
        ("rebuild", "be rebuilt by", "rebuilds"),
        ("catch", "be caught by", "catches"),
        ("have", "", "has"),
    ],
)
def test_verbs_inflect(verb, passive, present):
    assert (passive_of(verb), third_person(verb)) == (passive, present)


PIECES = "it its they the a not and or , ( ) ? 's of in by which is was has had founded Rome birds 3 1,5 May BC - km ²"


@settings(max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(PIECES.split()), min_size=1, max_size=25).map(" ".join))
def test_any_word_order_gives_triplets_between_the_sentences_terms(text):
    for sentence in sentences_of(text):
        assert text[sentence.start :].startswith(sentence.text)
        for triplet in sentence.triplets:
            assert {end for end in (triplet.subject, triplet.object) if isinstance(end, str)} <= set(sentence.terms)
