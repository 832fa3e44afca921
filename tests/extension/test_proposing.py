import pytest

pytestmark = pytest.mark.usefixtures("without_java")

BIRDS = """:Animal a owl:Class . :Bird rdfs:subClassOf :Animal . :Fish rdfs:subClassOf :Animal .
:SeaBird rdfs:subClassOf :Bird ; skos:altLabel "marine bird" ."""
PEOPLE = """:Person a owl:Class . :Place a owl:Class . :Building a owl:Class .
:Scientist rdfs:subClassOf :Person . :Athlete rdfs:subClassOf :Person . :City rdfs:subClassOf :Place .
:birthPlace a owl:ObjectProperty ; rdfs:domain :Person ; rdfs:range :Place .
:birthYear a owl:DatatypeProperty ; rdfs:domain :Person ; rdfs:range xsd:integer .
:deathDate a owl:DatatypeProperty ; rdfs:range xsd:date .
:designer a owl:ObjectProperty . :architect a owl:ObjectProperty . :architecture a owl:ObjectProperty .
:knownFor a owl:ObjectProperty . :floorCount a owl:DatatypeProperty ; rdfs:range xsd:integer ."""


def facts(statements):
    return {statement for statement in statements if statement[1] not in ("type", "subClassOf")}


def test_new_classes_go_below_the_most_specific_class_by_any_of_its_names(extend):
    text = "The puffin is a marine bird. The puffin is a bird. A trout is a fish. A tulip is a flower."
    assert extend(BIRDS, text) == {("puffin", "subClassOf", "SeaBird"), ("trout", "subClassOf", "Fish")}


def test_a_chain_of_new_classes_reaches_the_ontology(extend):
    added = extend(BIRDS, "A penguin is a bird.", "The rockhopper is a penguin.")
    assert added == {("penguin", "subClassOf", "Bird"), ("rockhopper", "subClassOf", "penguin")}


def test_what_the_ontology_has_is_never_moved_and_a_denial_adds_nothing(extend):
    assert extend(BIRDS, "A seabird is a fish.", "A whale is not a fish.") == set()


def test_an_acronym_becomes_a_synonym(extend):
    added = extend(":IntegratedCircuit a owl:Class .", "An integrated circuit (IC) holds many transistors.")
    assert added == {("IntegratedCircuit", "altLabel", "IC")}


def test_an_individual_gets_a_class_that_the_text_does_not_name(extend):
    added = extend(PEOPLE, "Mara Lindqvist is a Swedish physicist.", "Tom Okafor is a Nigerian sprinter.")
    assert added == {("Mara Lindqvist", "type", "Scientist"), ("Tom Okafor", "type", "Athlete")}


def test_a_passing_mention_gets_no_class_that_is_merely_related(extend):
    text = "Glass is a material. Physicists such as Henri Becquerel studied it."
    assert extend(":Matter a owl:Class . :Material rdfs:subClassOf :Matter .", text) == {
        ("glass", "subClassOf", "Material")
    }


@pytest.mark.parametrize(
    ("definition", "is_added"),
    [("The capacity of a physical system to do work.", True), ("The division that serves utility customers.", False)],
)
def test_a_shared_word_places_a_term_only_in_the_same_sense(definition, is_added, extend):
    text = "Kinetic energy excites electrons. Atoms lose kinetic energy in collisions. Photons carry kinetic energy."
    added = extend(f':Energy a owl:Class ; skos:definition "{definition}" .', text)
    assert (("kinetic energy", "subClassOf", "Energy") in added) == is_added


@pytest.mark.parametrize("has_namesake", [False, True])
def test_a_name_that_unrelated_classes_share_takes_no_term_in_another_sense(has_namesake, extend):
    base = ':Instrument a owl:Class ; skos:definition "A contract that can be traded on a stock exchange." .'
    base += ' :Deed a owl:Class ; rdfs:label "Instrument" ; skos:definition "A signed tax document." .' * has_namesake
    added = extend(base, "The oboe is an instrument. Oboes play melodies in an orchestra.")
    assert any(subject == "oboe" for subject, _, _ in added) != has_namesake


def test_a_skos_scheme_gets_skos_additions(extend, tmp_path):
    scheme = ':s a skos:ConceptScheme . :c1 a skos:Concept ; skos:prefLabel "birds"@en ; skos:inScheme :s .'
    assert extend(scheme, "A penguin is a bird.") == {("penguin", "broader", "c1"), ("penguin", "inScheme", "s")}
    assert "owl:Class" not in (tmp_path / "additions.ttl").read_text()


def test_facts_use_the_ontology_s_properties_in_their_direction_and_range(extend):
    added = extend(
        PEOPLE,
        "Mara Lindqvist was born in Uppsala. Mara Lindqvist was born in 1902. Mara Lindqvist died on 4 March 1980.",
        "Tom Okafor designed Harbor Tower. Harbor Tower has 20 floors. Ann Berg is the architect of Harbor Tower.",
        "Mara Lindqvist is known for spectroscopy. Tom Okafor was not born in Lagos.",
    )
    assert facts(added) == {
        ("Mara Lindqvist", "birthPlace", "Uppsala"),
        ("Mara Lindqvist", "birthYear", "1902"),
        ("Mara Lindqvist", "deathDate", "1980-03-04"),
        ("Mara Lindqvist", "knownFor", "spectroscopy"),
        ("Harbor Tower", "designer", "Tom Okafor"),
        ("Harbor Tower", "architect", "Ann Berg"),
        ("Harbor Tower", "floorCount", "20"),
    }


def test_a_definite_noun_stands_for_the_one_thing_of_its_kind(extend):
    text = "Tom Okafor visited Kelvin Hall, a library. The library was designed by Ann Berg."
    assert facts(extend(PEOPLE, text)) == {("Kelvin Hall", "designer", "Ann Berg")}


def test_an_existing_individual_keeps_its_iri(extend):
    added = extend(PEOPLE + ':p17 a :Person ; rdfs:label "Mara Lindqvist" .', "Mara Lindqvist was born in Uppsala.")
    assert added == {("p17", "birthPlace", "Uppsala")}


def test_a_chance_match_with_an_ontology_on_another_subject_is_no_fact(extend):
    trade = """:Customer a owl:Class . :Offer a owl:Class .
    :receives a owl:ObjectProperty ; rdfs:domain :Customer ; rdfs:range :Offer ."""
    life = "Ann Berg married Tom Okafor. Ann Berg lived in Oslo. Ann Berg founded Norsk Optik. Ann Berg died in Rome. "
    life += "Tom Okafor worked at Norsk Optik. Tom Okafor visited Oslo. Tom Okafor was born in Lagos. "
    assert facts(extend(trade, life + "Ann Berg received the Abel Prize.")) == set()


def test_a_generic_sentence_gives_a_restriction(extend):
    eats = ":eats a owl:ObjectProperty ; rdfs:domain :Animal ; rdfs:range :Animal ."
    assert ("puffin", "subClassOf", "eats some Fish") in extend(BIRDS + eats, "A puffin is a bird. Puffins eat fish.")


def test_review_decisions_outlast_a_rerun(extend, graph):
    text = "A penguin is a bird. A trout is a fish. A dolphin is a fish."
    extend(BIRDS, text)
    graph.reject(*graph.review("dolphin").column("id"))
    graph.move("penguin", "Sea Bird")
    assert extend(BIRDS, text, "The rockhopper is a penguin.") == {
        ("penguin", "subClassOf", "SeaBird"),
        ("rockhopper", "subClassOf", "penguin"),
        ("trout", "subClassOf", "Fish"),
    }
