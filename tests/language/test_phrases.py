from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgplugin.language.parser import parse
from kgplugin.language.phrases import find_phrases
from kgplugin.language.synonyms import synonym_triplets


def phrases_of(text, *, heading=False):
    return list(find_phrases(next(parse([text])), heading=heading))


def terms_of(text, **options):
    return [phrase.term for phrase in phrases_of(text, **options)]


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("These integrated circuits contain many tiny transistors.", ["integrated circuit", "transistor"]),
        ("Physics explains several other species.", ["physics", "species"]),
        ("The most famous violins use very thin steel strings.", ["violin", "steel string"]),
        ("The common loon is a common bird.", ["common loon", "bird"]),
        ("Engineers prefer blue LEDs and Schottky diodes.", ["engineer", "blue LED", "Schottky diode"]),
        ("A field-effect transistor needs a trade-off.", ["field-effect transistor", "trade-off"]),
        ("Resistors obey Ohm's law.", ["resistor", "Ohm's law"]),
        ("Cheke's day gecko is a species of lizard.", ["Cheke's day gecko", "species", "lizard"]),
        ("Geese are birds.", ["goose", "bird"]),
        ("They make instruments, for example guitars.", ["instrument", "guitar"]),
        ("They admired Picasso's paintings.", ["Picasso", "painting"]),
        ("The rotor [12] is shown in Figure 3 at https://example.org/rotor.", ["rotor"]),
        ("Something happened on Monday 3 May 1999.", []),
        ("THE TURBINE BLADES ARE HOLLOW.", ["turbine blade"]),
    ],
)
def test_terms_are_clean(text, terms):
    assert terms_of(text) == terms


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("They toured with Rage Against the Machine.", "Rage Against the Machine"),
        ("It won the Academy Award for Best Picture.", "Academy Award for Best Picture"),
        ("She ran at the 2003 World Championships in Athletics.", "2003 World Championships in Athletics"),
        ("Château de Mauriac is a castle.", "Château de Mauriac"),
        ("The lake is home to Gavia pacifica.", "Gavia pacifica"),
        ('They played "Smoke on the Water" twice.', "Smoke on the Water"),
        ("Gone with the Wind is a novel.", "Gone with the Wind"),
        ("Said Al-Ghazzi (born 1893) was a lawyer.", "Said Al-Ghazzi"),
        ("The 1976 Minnesota Vikings season was the team's best.", "1976 Minnesota Vikings season"),
        ("He recorded Tea for the Tillerman (1970) in London.", "Tea for the Tillerman"),
        ("We heard Blondie, Siouxsie and the Banshees, Devo and others.", "Siouxsie and the Banshees"),
        ("He joined the Office for Economic Co-operation and Trade.", "Office for Economic Co-operation and Trade"),
        ("They launched Apollo 11 in July.", "Apollo 11"),
        ("The shop is in Queen Victoria Street.", "Queen Victoria Street"),
    ],
)
def test_a_long_name_is_one_term(text, name):
    assert name in [phrase.term for phrase in phrases_of(text) if phrase.is_name]


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("They met John Lennon of the Beatles.", ["John Lennon", "Beatles"]),
        ("Berlin and London are capitals.", ["Berlin", "London", "capital"]),
        ("In 1990 Bonn was a capital.", ["Bonn", "capital"]),
        ("They sell to Britain, Spain and Italy.", ["Britain", "Spain", "Italy"]),
    ],
)
def test_neighbouring_names_stay_apart(text, terms):
    assert terms_of(text) == terms


def test_a_region_tells_namesakes_apart():
    terms = terms_of("She moved from Albany, Georgia to Albany, Oregon.")
    assert terms == ["Albany, Georgia", "Georgia", "Albany, Oregon", "Oregon"]


def test_a_title_is_given_beside_its_name():
    names = [(p.title, p.term) for p in phrases_of("Queen Elizabeth met the band Queen.") if p.is_name]
    assert names == [("queen", "Queen Elizabeth"), ("band", "Queen")]


def test_title_case_in_a_heading_marks_no_name():
    assert terms_of("Testing of Circuit Boards in Taiwan", heading=True)[-2:] == ["circuit board", "Taiwan"]


def test_overlapping_terms_are_mentions_but_no_phrases():
    doc = next(parse(["The New Zealand falcon changes its angle of attack."]))
    phrases = find_phrases(doc)
    assert [phrase.term for phrase in phrases.within(doc[:])] == ["New Zealand falcon", "angle", "attack"]
    assert {"New Zealand", "angle of attack"} < set(phrases.terms(doc[:]))
    assert phrases.of(doc[1]).root.i == 3
    assert phrases.of(doc[0]) is None


_PIECES = """The the Berlin King St. of and is was a ( ) [ , . " “ - / 's men 1990 21st Figure LEDs cats red Georgia
    Gavia pacifica also called or é 漢""".split()  # noqa: SIM905


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(_PIECES), st.sampled_from([" ", " ", " ", "", "  ", "\n"])), max_size=9))
def test_any_text_gives_ordered_phrases_that_hold_their_roots(pieces):
    doc = next(parse(["".join(word + space for word, space in pieces)]))
    phrases = find_phrases(doc, heading=len(pieces) % 3 == 0)
    assert all(p.term == p.term.strip() != "" and p.start <= p.root.i < p.end for p in phrases)
    assert all(left.end <= right.start for left, right in pairwise(phrases))
    assert all(t.subject != t.object for span in doc.sents for t in synonym_triplets(span, phrases))


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("They live at 10 Downing Street.", "10 Downing Street"),
        ("110 Lydia has a small mass.", "110 Lydia"),
        ("In 476 Rome fell.", "Rome"),
        ("They met 20 Germans.", "Germans"),
        ("It was written by Chicago-born John Smith.", "John Smith"),
        ("It was created by American George Winkler.", "George Winkler"),
        ("They joined the American Football League.", "American Football League"),
        ("Addis Ababa in Ethiopia is a city.", "Addis Ababa"),
        ("They sell a third generation chip.", "chip"),
        ("They built 3 nm transistors.", "transistor"),
        ("It has a 9 volt battery.", "battery"),
        ("They bought two watt meters.", "watt meter"),
        ("They sell larger size batteries.", "battery"),
        ("It is the most visited museum.", "museum"),
    ],
)
def test_where_a_term_begins_and_ends(text, term):
    assert term in terms_of(text)


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("The supply gives 12V at 1.02mA or 5MHz.", ["supply"]),
        ("They use a 910kΩ resistor and 7 V zener diodes.", ["resistor", "zener diode"]),
        ("The lamp takes 10 Watts.", ["lamp"]),
        ("In 1776 Watt built a 3D model.", ["Watt", "3D model"]),
        ("The rotor is shown in Figure below and in Ch 8.", ["rotor"]),
        ("Section 3 is an overview.", ["section", "overview"]),
        ("(c) Most diffuse through the base.", ["base"]),
        ("They fought in the Seven Years' War.", ["Seven Years' War"]),
        ("Modern London stands on the Thames.", ["London", "Thames"]),
    ],
)
def test_quantities_and_pointers_are_no_terms(text, terms):
    assert terms_of(text) == terms


def test_an_article_after_a_run_in_heading_is_no_part_of_a_term():
    terms = terms_of("MOSFET, field effect transistor The MOSFET element name must begin with a letter.")
    assert not [term for term in terms if "The" in term]


def test_a_list_of_towns_keeps_each_with_its_country():
    terms = terms_of("They saw Vienna, Austria, Lyon, France, and Munich, Germany.")
    assert terms[::2] == ["Vienna, Austria", "Lyon, France", "Munich, Germany"]
