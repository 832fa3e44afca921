import pytest

from kgplugin.documents.model import Chunk, Document
from kgplugin.language.model import IS_A
from kgplugin.language.parser import parse
from kgplugin.language.rules import DocumentRules
from kgplugin.learning.taxonomy.sightings import RELIABILITY, UNSURE


def claims(text):
    rules = DocumentRules(Document(name="text", origin="text", chunks=(Chunk(kind="paragraph", text=text),)))
    found = (triplet for sentence in rules.sentences(0, next(parse([text]))) for triplet in sentence.triplets)
    return [triplet for triplet in found if triplet.relation == IS_A and isinstance(triplet.object, str)]


def trusted(text):
    return {
        (claim.subject, claim.object)
        for claim in claims(text)
        if claim.mood == "asserted" and max(RELIABILITY.get(claim.rule, [UNSURE])) > 0.6
    }


EXAMPLES = [
    ("definition", "A diode is a component.", "diode", "component"),
    ("kind of", "The ostrich is a species of bird.", "ostrich", "bird"),
    ("one of", "Berlin is one of the largest cities in Europe.", "Berlin", "city"),
    ("classification", "Whales are classified as mammals.", "whale", "mammal"),
    ("copula", "Berlin is the capital of Germany.", "Berlin", "capital"),
    ("definite subject", "The oboe is an instrument.", "oboe", "instrument"),
    ("identification", "The largest bird is the ostrich.", "ostrich", "bird"),
    ("naming", "They have an organ called the syrinx.", "syrinx", "organ"),
    ("naming clause", "Animals that eat plants are called herbivores.", "herbivore", "animal"),
    ("pronoun", "The ostrich runs fast. It is a bird.", "ostrich", "bird"),
    ("enumeration", "They keep two pets (cats and dogs).", "dog", "pet"),
    ("description", "A pet is often a dog.", "pet", "dog"),
    ("apposition", "They mine galena, a mineral.", "galena", "mineral"),
    ("named apposition", "A chemist, Irving Langmuir, studied it.", "Irving Langmuir", "chemist"),
    ("close apposition", "They met the physicist John Bardeen.", "John Bardeen", "physicist"),
    ("title", "They met President Abraham Lincoln.", "Abraham Lincoln", "president"),
    ("place name", "They saw the town of Ely.", "Ely", "town"),
    ("examples", "Examples of metals include copper and gold.", "gold", "metal"),
    ("such as", "They use metals such as copper and gold.", "gold", "metal"),
    ("and other", "They eat ants, bees and other insects.", "ant", "insect"),
    ("including", "They eat insects, including ants.", "ant", "insect"),
    ("include", "Common metals include copper and gold.", "gold", "metal"),
    ("like", "They hunt animals like rabbits.", "rabbit", "animal"),
    ("especially", "They eat insects, especially ants.", "ant", "insect"),
    ("for example", "They eat insects, for example ants.", "ant", "insect"),
]


@pytest.mark.parametrize(("rule", "text", "child", "parent"), EXAMPLES)
def test_each_rule(rule, text, child, parent):
    assert (child, parent, rule) in [(claim.subject, claim.object, claim.rule) for claim in claims(text)]


def test_each_weighted_rule_has_an_example():
    assert {rule for rule, *_ in EXAMPLES} == set(RELIABILITY)


@pytest.mark.parametrize(
    ("text", "child", "parent"),
    [
        ("A loon is a kind of bird.", "loon", "bird"),
        ("The Pacific loon is a member of the loons.", "Pacific loon", "loon"),
        ("A sea lion is a mammal.", "sea lion", "mammal"),
        ("Beetles are a group of insects.", "beetle", "insect"),
        ("Berlin is the most populous city.", "Berlin", "city"),
        ("Berlin is a city and a state.", "Berlin", "state"),
        ("They read books such as The Old Man and the Sea.", "The Old Man and the Sea", "book"),
    ],
)
def test_the_real_terms_are_reached(text, child, parent):
    assert (child, parent) in trusted(text)


@pytest.mark.parametrize(
    "text",
    [
        "A whale is not a fish.",
        "Is a whale a fish?",
        "If a whale were a fish, it would have gills.",
        "Some birds are predators.",
        "Large birds are predators.",
        "The dose is 20 grams.",
        "Bonn is the former capital.",
        "Turtles, like mammals, breathe air.",
        "Birds of prey hunt mice and other birds.",
        "Bullfrogs eat mice and other frogs.",
        "Phones include a processor.",
        "Examples of modern architecture include the Pompidou Centre and the Shard.",
        "Books spread among the churches, including gospels and letters.",
        "During his reign Rome was annexed.",
        "They fought in Queen Anne's War.",
        "They visited the Bishop Chapel.",
    ],
)
def test_no_link_is_trusted(text):
    assert trusted(text) <= {("Queen Anne", "queen")}


def test_a_flock_is_no_bird():
    assert trusted("A flock is a group of birds.") == {("flock", "group")}


def test_a_denial_is_kept_with_its_mood():
    assert [(c.subject, c.object, c.mood) for c in claims("A whale is not a fish.")] == [("whale", "fish", "negated")]
