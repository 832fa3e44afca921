"""From text to classes, individuals and is-a links."""

import pytest

from kgplugin import KnowledgeGraph
from kgplugin.errors import KgError
from kgplugin.language.embedding import Embedder
from kgplugin.learning.builder import build_ontology
from kgplugin.learning.context import Context
from kgplugin.learning.lexicon import build_lexicon
from kgplugin.learning.taxonomy.background import read_background
from kgplugin.learning.taxonomy.hierarchy import ancestors, build_hierarchy
from kgplugin.learning.taxonomy.links import scored_links
from kgplugin.learning.taxonomy.model import LEAST_CONFIDENCE, Link
from kgplugin.learning.topics.model import Topic, TopicTree
from kgplugin.store.names import SUBCLASS, TYPE
from kgplugin.store.opening import open_store

CONTEXT = Context(embed=Embedder(None, workers=1))
PREFIXES = """@prefix : <http://example.org/> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
"""
LOON = "The Pacific loon is a member of the loons. The Pacific loon dives for fish."
PREFACE = "It rained. It snowed. "  # a document's first two sentences count for more


class Built:
    def __init__(self, ontology):
        self.entities = {entity.label: entity for entity in ontology.entities}
        labels = {entity.iri: entity.label for entity in ontology.entities}
        self.links = {
            (labels[s.subject], labels[s.object]): s
            for s in ontology.statements
            if s.predicate in (SUBCLASS, TYPE) and not s.restriction
        }

    def above(self, term):
        return ancestors({child: [p for c, p in self.links if c == child] for child, _ in self.links}, term)


@pytest.fixture
def corpus_of(tmp_path, write):
    def read(*texts):
        paths = [write(f"{number}.txt", text) for number, text in enumerate(texts)]
        return KnowledgeGraph(tmp_path / "store", workers=1).read_corpus(*paths)

    return read


@pytest.fixture
def build(corpus_of, tmp_path, write):
    """The ontology of some texts, each a document. `background` are Turtle texts."""

    def build_from(*texts, background=(), **options):
        corpus = corpus_of(*texts)
        files = [write(f"{number}.ttl", PREFIXES + text) for number, text in enumerate(background)]
        with open_store(str(tmp_path / "store")) as store:
            known = read_background(store, files)
        lexicon = build_lexicon(corpus, known.synonyms)
        return Built(build_ontology(corpus, lexicon, CONTEXT, background=known, **options))

    return build_from


@pytest.fixture
def confidences(corpus_of):
    def score(*texts, tree=None):
        corpus = corpus_of(*texts)
        return {link[:2]: link.confidence for link in scored_links(corpus, build_lexicon(corpus), CONTEXT, tree=tree)}

    return score


def test_names_are_individuals_and_kinds_are_classes(build):
    built = build("Berlin is a capital city. NASA is an agency. An LED is a diode. GaAs is a semiconductor.")
    assert built.links["Berlin", "capital city"].predicate == built.links["NASA", "agency"].predicate == TYPE
    assert built.links["LED", "diode"].predicate == built.links["GaAs", "semiconductor"].predicate == SUBCLASS
    assert built.entities["capital city"].kind == "class"


def test_a_name_before_a_counted_noun_stays_an_individual(build):
    built = build("The European Union is a federation. They passed a European Union directive.")
    assert built.entities["European Union"].kind == "individual"


def test_namesakes_keep_their_own_types(build):
    built = build("Albany, Georgia is a city.", "Albany, Oregon is a town.", "Turkey is a country. A turkey is a bird.")
    assert built.above("Albany, Georgia") == {"city"} and built.above("Albany, Oregon") == {"town"}
    assert built.above("Turkey") == {"country"} and built.above("turkey") == {"bird"}


def test_a_title_in_a_band_s_name_is_no_type(build):
    assert build("King Crimson is a band. He left King Crimson.").above("King Crimson") == {"band"}
    assert not build("He played drums for King Crimson. Later he left King Crimson.").above("King Crimson")


def test_a_title_among_its_like_is_a_type(build):
    assert build("The town welcomed King Alfred. No king had come before.").above("King Alfred") == {"king"}


def test_a_head_gives_a_parent_unless_it_misleads(build):
    built = build(
        "A lion is a cat. A sea lion is a mammal. A gun is a weapon. A fake gun is a toy. A machine gun is a weapon.",
        "A horse is a mammal. A hobby horse is a toy. A hobby horse is not a horse.",
    )
    assert built.above("machine gun") == {"gun", "weapon"}
    assert built.above("sea lion") == {"mammal"}
    assert built.above("fake gun") == built.above("hobby horse") == {"toy"}


def test_a_name_s_head_gives_its_type(build):
    built = build("They flew to Dublin Airport. Dublin Airport is busy. We like Covent Garden. Covent Garden is busy.")
    assert built.above("Dublin Airport") == {"airport"}
    assert "Covent Garden" in built.entities and not built.above("Covent Garden")


@pytest.mark.parametrize(
    "text",
    ["A diode is a classic example.", "Noise is an aspect of design.", "A diode is a part.", "Bonn is a rival."],
)
def test_an_empty_word_is_no_parent(confidences, text):
    assert not confidences(text)


@pytest.mark.parametrize(
    ("text", "link"),
    [
        ("A clarinet is a melodious instrument. Instruments break.", ("clarinet", "instrument")),
        ("Teflon is a low friction polymer. Polymers melt.", ("Teflon", "polymer")),
        ("Dallas is a soap opera. They sing in an opera.", ("Dallas", "soap opera")),
    ],
)
def test_a_passing_description_gives_way_to_the_term_in_it(confidences, text, link):
    assert list(confidences(text)) == [link]


def test_a_parent_does_not_depend_on_where_the_writer_stands(confidences):
    assert set(confidences("They cook with local spices such as ginger.")) == {("ginger", "spice")}
    assert not confidences("The tuataras are a sister group.")


def test_repetition_raises_a_link_and_denial_sinks_it(confidences):
    claim = PREFACE + "They hunt fish such as whales."
    once = confidences(claim)["whale", "fish"]
    assert confidences(claim, PREFACE + "A whale is a fish.")["whale", "fish"] > once
    assert confidences(claim, "A whale is not a fish.")["whale", "fish"] < 0.5 < once


def test_a_known_item_backs_the_rest_of_its_list(confidences):
    listed = PREFACE + "They hunt birds such as quails and snipes."
    assert confidences(listed, "A quail is a bird.")["snipe", "bird"] > LEAST_CONFIDENCE
    backed, other = (confidences(listed, f"A {known} is a bird.")["snipe", "bird"] for known in ("quail", "swan"))
    assert backed > other


def test_related_meanings_and_a_shared_topic_raise_a_link(confidences):
    found = confidences(PREFACE + "They like birds such as sparrows and invoices.")
    assert found["sparrow", "bird"] > LEAST_CONFIDENCE > found["invoice", "bird"]
    together, apart = [Topic("bird", 2, [Topic("invoice", 1)])], [Topic("bird", 1), Topic("invoice", 1)]
    text = PREFACE + "They like birds such as invoices."
    high, low = (confidences(text, tree=TopicTree(roots, []))["invoice", "bird"] for roots in (together, apart))
    assert high > low


def test_a_cycle_loses_its_weakest_link_and_an_implied_link_goes():
    stated = [("a", "b", 0.9), ("b", "c", 0.9), ("c", "a", 0.8), ("a", "c", 0.95), ("d", "d", 0.9)]
    assert [link[:2] for link in build_hierarchy(Link(*link, (), ()) for link in stated)] == [("a", "b"), ("b", "c")]


def test_two_sources_of_one_link_add_up():
    links = [Link("a", "b", 0.8, ("such as",), (1,)), Link("a", "b", 0.9, ("head",), (2,))]
    assert build_hierarchy(links) == [Link("a", "b", 0.98, ("such as", "head"), (1, 2))]


def test_the_defining_sentence_is_kept(build):
    built = build("They sell diodes. However, a diode is a problem. A diode is a component that conducts one way.")
    assert built.entities["diode"].definition == "A diode is a component that conducts one way."


def test_an_accepted_link_is_certain(build):
    assert build("Loons dive. Birds fly.", guidance=[("loon", "bird")]).links["loon", "bird"].confidence == 1


def test_another_document_leads_from_the_loon_to_bird(build):
    assert build(LOON).above("Pacific loon") == {"loon"}
    assert build(LOON, "Loons are a group of birds.").above("Pacific loon") == {"loon", "bird"}


@pytest.mark.parametrize(
    "background",
    [
        [":Loon a owl:Class ; rdfs:subClassOf :WaterBird . :WaterBird rdfs:subClassOf :Bird . :Oak a owl:Class ."],
        [':a a skos:Concept ; skos:prefLabel "Loons" ; skos:broader :b . :b a skos:Concept ; skos:prefLabel "Birds" .'],
        [":Loon a owl:Class ; rdfs:subClassOf :Diver .", ":Diver a owl:Class ; rdfs:subClassOf :Bird ."],
    ],
)
def test_background_leads_from_the_loon_to_bird(build, background):
    built = build(LOON, background=background)
    assert {"loon", "bird"} <= built.above("Pacific loon")
    assert "oak" not in built.entities
    assert all(link.evidence for link in built.links.values())
    assert [link.methods for (child, _), link in built.links.items() if child == "loon"] == [("background",)]


def test_background_synonyms_merge_terms(build):
    background = ':Loon a owl:Class ; rdfs:label "loon" ; skos:altLabel "diver" .'
    built = build("The loon dives. The loon calls. A diver is a bird.", background=[background])
    assert built.entities["loon"].variants == ("diver",)
    assert built.above("loon") == {"bird"}


def test_background_overrules_a_head(build):
    text = "A prairie oyster is a drink. An oyster is a mollusc."
    assert "oyster" in build(text).above("prairie oyster")
    background = ":PrairieOyster a owl:Class ; rdfs:subClassOf :Drink . :Oyster a owl:Class ."
    assert build(text, background=[background]).above("prairie oyster") == {"drink"}


def test_background_does_not_take_a_name_for_its_class(build):
    built = build("Turkey is a country.", background=[":Turkey a owl:Class ; rdfs:subClassOf :Bird ."])
    assert built.above("Turkey") == {"country"}


def test_an_empty_background_is_refused(build):
    with pytest.raises(KgError, match=r"0\.ttl has no classes"):
        build(LOON, background=[":a :b :c ."])


def test_roots_are_grouped_by_their_topic_or_their_neighbours(build):
    tree = TopicTree([Topic("violin", 2, [Topic("rosin", 1)]), Topic("trumpet", 1)], [])
    text = "The violin needs rosin. The violin has a fingerboard. The trumpet has a mouthpiece. A viola is a violin."
    groups = {label: entity.group for label, entity in build(text, tree=tree).entities.items()}
    assert (groups["rosin"], groups["fingerboard"], groups["mouthpiece"]) == ("violin", "violin", "trumpet")
    assert groups["viola"] == ""


@pytest.mark.parametrize(
    "text",
    [
        "Cities such as Vienna, Austria, and Munich, Germany, are rich.",
        "Cities such as Vienna, Austria and Austin, Texas joined.",
        "Its twin cities include Vienna, Austria and Los Angeles, United States.",
        "Cities such as Vienna, Austria and Munich joined.",
    ],
)
def test_a_country_beside_its_city_is_no_city(build, text):
    cities = {child.partition(",")[0] for child, parent in build(text).links if parent.endswith("city")}
    assert "Vienna" in cities
    assert not cities & {"Austria", "Germany", "Texas", "United States"}


@pytest.mark.parametrize(
    ("text", "link"),
    [
        ("There are museums devoted to artists, including the Picasso Museum.", ("Picasso Museum", "artist")),
        ("London's population grew, and it was the most populous city.", ("population", "city")),
    ],
)
def test_a_claim_does_not_go_to_the_wrong_noun(confidences, text, link):
    assert confidences(text).get(link, 0) < LEAST_CONFIDENCE


def test_a_remark_is_no_definition(build):
    built = build("Heat sinks are a major factor in cooling. The heat sink is hot. We buy heat sinks.")
    assert built.entities["heat sink"].definition == ""
