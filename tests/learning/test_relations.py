import pytest

from kgplugin import KnowledgeGraph
from kgplugin.corpus.model import Corpus, StoredDocument, StoredSentence
from kgplugin.documents.model import Chunk, Document
from kgplugin.language.analysis import analyse_documents
from kgplugin.learning.context import Context
from kgplugin.learning.lexicon import build_lexicon
from kgplugin.learning.relations import build_relations, related_names
from kgplugin.results.ontology import Entity
from kgplugin.store.names import XSD


def corpus_of(text):
    [(_, found)] = analyse_documents([Document(name="text", origin="text", chunks=(Chunk(text),))], workers=1)
    sentences = [StoredSentence(f"s{i}", 0, 0, i, s.text, "", s.terms, s.triplets) for i, s in enumerate(found)]
    return Corpus("graph", [StoredDocument("document", ("text",), "")], sentences)


class Learned:
    """Every term is an entity: an individual if it has a capital, else a class."""

    def __init__(self, text, parents=None):
        corpus, parents = corpus_of(text), parents or {}
        lexicon = build_lexicon(corpus)
        terms = {*lexicon, *(parent for above in parents.values() for parent in above)}
        entities = {
            term: Entity(iri=term, kind="class" if term.islower() else "individual", label=term) for term in terms
        }
        properties, statements = build_relations(corpus, lexicon, Context(embed=None), entities, parents)
        labels = {found.iri: found.label for found in properties}
        self.properties = {found.label: found for found in properties}
        self.statements = {
            (s.subject, labels[s.predicate], getattr(s.object, "value", s.object)): s for s in statements
        }


def test_paraphrases_merge_into_one_statement_with_all_its_evidence():
    once = Learned("Turin is located in Italy.").statements["Turin", "located in", "Italy"]
    learned = Learned("Turin is located in Italy. Turin lies in Italy. Italy is home to Turin.")
    assert list(learned.statements) == [("Turin", "located in", "Italy")]
    [statement] = learned.statements.values()
    assert sorted(statement.evidence) == [0, 1, 2]
    assert statement.confidence > once.confidence
    assert "lies in" in learned.properties["located in"].variants
    assert learned.properties["located in"].inverse == learned.properties["home to"].iri


def test_active_and_passive_are_one_fact():
    learned = Learned("Noyce founded Intel. Intel was founded by Noyce.")
    assert list(learned.statements) == [("Intel", "founded by", "Noyce")]
    assert learned.properties["founded by"].kind == "object"


@pytest.mark.parametrize(
    ("text", "label", "value", "datatype"),
    [
        ("Berlin has a total population of 3.7 million.", "population", "3700000", "integer"),
        ("Berlin has 3,700,000 inhabitants.", "population", "3700000", "integer"),
        ("Berlin has an area of 891.7 square kilometres.", "area (km²)", "891.7", "decimal"),
        ("Berlin is divided into 12 boroughs.", "borough count", "12", "integer"),
        ("Berlin was established in 1237.", "founded (year)", "1237", "integer"),
        ("Berlin was founded in 753 BC.", "founded (year)", "-753", "integer"),
        ("Berlin was founded on 28 October 1237.", "founded (date)", "1237-10-28T00:00:00", "dateTime"),
    ],
)
def test_a_value_gets_a_datatype_property_that_names_its_unit(text, label, value, datatype):
    learned = Learned(text)
    assert ("Berlin", label, value) in learned.statements
    assert (learned.properties[label].kind, learned.properties[label].range) == ("datatype", XSD + datatype)


def test_of_rival_values_the_opening_one_stays():
    learned = Learned("Berlin has a population of 3,700,000. Berlin has a population of 6,000,000.")
    assert list(learned.statements) == [("Berlin", "population", "3700000")]


@pytest.mark.parametrize(
    ("text", "statement", "restriction"),
    [
        ("Insects have exoskeletons.", ("insect", "has", "exoskeleton"), True),
        ("A laser is a device that emits photons.", ("laser", "emits", "photon"), True),
        ("Owls eat voles.", ("owl", "eats (informal)", "vole"), False),
        ("Insects usually have antennae.", ("insect", "has (informal)", "antenna"), False),
        ("Some insects have gills.", ("insect", "can have (informal)", "gill"), False),
        ("The llama is native to Peru.", ("llama", "native to (informal)", "Peru"), False),
    ],
)
def test_only_what_holds_of_every_member_is_a_restriction(text, statement, restriction):
    learned = Learned(text)
    assert learned.statements[statement].restriction == restriction
    assert learned.properties[statement[1]].kind == ("object" if restriction else "annotation")


@pytest.mark.parametrize("exception", ["Fleas have no wings.", "Fleas always lack wings."])
def test_an_exception_below_a_class_turns_its_restriction_into_an_annotation(exception):
    text = f"Insects have wings. {exception}"
    assert Learned(text).statements["insect", "has", "wing"].restriction
    assert not Learned(text, {"flea": ["insect"]}).statements["insect", "has (informal)", "wing"].restriction


@pytest.mark.parametrize(
    "text",
    [
        "Whales do not have gills.",
        "Whales might have gills.",
        "Do whales have gills?",
        "Turin is located in Spain. Turin is not located in Spain.",
        "Bonn was the capital of Germany.",
        "Bonn is the former capital of Germany.",
        "As of 1919, Leeds had a population of 133,000.",
        "Large capacitors contain electrolytes.",
        "Capacitors have several advantages.",
    ],
)
def test_what_is_denied_doubted_past_or_vague_states_nothing(text):
    assert not [label for _, label, _ in Learned(text).statements if not label.startswith("former")]


def test_one_of_the_capitals_in_a_place_is_not_its_capital():
    learned = Learned("Brussels is one of the greenest capitals in Europe.")
    assert list(learned.statements) == [("Brussels", "located in", "Europe")]


def test_an_is_a_link_is_not_repeated_as_a_relation():
    assert Learned("Mammals include whales.").statements
    assert not Learned("Mammals include whales.", {"whale": ["mammal"]}).statements


def test_a_domain_needs_several_subjects_that_are_all_known_to_be_in_it():
    rivers = ["Havel", "Saale", "Mulde", "Vltava"]
    text = " ".join(f"The {river} is a tributary of the Elbe." for river in rivers)
    typed = {river: ["river"] for river in rivers}
    assert Learned(text, typed).properties["tributary of"].domain == "river"
    assert Learned(text, typed | {"Mulde": []}).properties["tributary of"].domain == ""
    assert Learned(text, typed).properties["tributary of"].range == ""


def test_a_rare_name_is_kept_where_a_relation_ties_it_to_a_kept_one():
    corpus = corpus_of("Vaduz is the capital of Liechtenstein. Bern is the capital of Switzerland.")
    names = {"Vaduz", "Liechtenstein", "Bern", "Switzerland"}
    assert related_names(corpus, build_lexicon(corpus), {"Vaduz"}, names) == {"Vaduz", "Liechtenstein"}


def test_sparql_answers_plain_questions(write, tmp_path):
    text = """Turin is the capital and largest city of Piedmont. It lies on the banks of the Po.
    The city has a population of 848,885. Turin was founded in 28 BC."""
    graph = KnowledgeGraph(tmp_path / "store", workers=1)
    graph.learn(write("docs/turin.txt", text))
    table = graph.query("""SELECT ?relation (COALESCE(?name, ?value) AS ?answer) {
        ?city rdfs:label ?label ; ?property ?value . ?property rdfs:label ?relation . FILTER (STR(?label) = "Turin")
        OPTIONAL { ?value rdfs:label ?name } }""")
    answers = {"capital of": "Piedmont", "located on": "Po", "population": 848885, "founded (year)": -28}
    assert answers.items() <= dict(table.rows).items()
