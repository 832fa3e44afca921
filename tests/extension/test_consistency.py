import pytest

from kgplugin.learning.extension.guard import guarded
from kgplugin.learning.extension.verification import verify
from kgplugin.results.ontology import Entity, Ontology, Statement
from kgplugin.sources import read_ontology, read_schema
from kgplugin.store.names import SUBCLASS, TYPE
from kgplugin.store.opening import open_store

EX = "http://example.org/base#"
FOOD = """:Cheese a owl:Class ; owl:disjointWith :Vegetable . :Vegetable a owl:Class .
:CheesyVegetable rdfs:subClassOf :Cheese, :Vegetable ."""
CLASSES = ":A a owl:Class ; owl:disjointWith :B . :B a owl:Class . :C a owl:Class . :p a owl:ObjectProperty . "


def proposals(*claims):
    """From claims such as "x a A", the surest first. Names in lower case are new individuals, and "New" a new class."""
    statements = [
        Statement(
            subject=EX + subject,
            predicate={"a": TYPE, "sub": SUBCLASS}.get(verb, EX + verb),
            object=EX + target,
            confidence=0.9 - rank / 100,
            methods=("test",),
            evidence=(),
        )
        for rank, (subject, verb, target) in enumerate(map(str.split, claims))
    ]
    kinds = {"x": "individual", "y": "individual", "z": "individual", "New": "class"}
    return Ontology(entities=[Entity(iri=EX + n, kind=k, label=n) for n, k in kinds.items()], statements=statements)


@pytest.fixture
def load(base, tmp_path):
    def read(axioms):
        source = read_ontology(base(axioms))
        with open_store(str(tmp_path / "store"), create=True) as store:
            return read_schema(store, source), source

    return read


@pytest.mark.parametrize(
    ("axioms", "first", "second"),
    [
        (":C owl:disjointWith :B .", "x a C", "x a B"),
        ("[ a owl:AllDisjointClasses ; owl:members (:B :C) ] .", "New sub B", "New sub C"),
        (":C rdfs:subClassOf [ owl:complementOf :B ] .", "x a B", "x a C"),
        (":p rdfs:domain :A .", "x a B", "x p y"),
        (":p rdfs:range :A .", "y a B", "x p y"),
        (":p rdfs:domain [ owl:unionOf (:A :D) ] . :D owl:disjointWith :B ; a owl:Class .", "x a B", "x p y"),
        (":q a owl:ObjectProperty ; owl:inverseOf :p ; rdfs:range :A .", "x a B", "x p y"),
        (":p owl:equivalentProperty :far . :q owl:equivalentProperty :far ; rdfs:domain :A .", "x a B", "x p y"),
        (":A owl:equivalentClass :Far . :C owl:equivalentClass :Far .", "x a B", "x a C"),
        (":p a owl:FunctionalProperty .", "x p y", "x p z"),
        (":p a owl:InverseFunctionalProperty .", "x p z", "y p z"),
        (":p a owl:AsymmetricProperty .", "x p y", "y p x"),
        (":q a owl:ObjectProperty, owl:FunctionalProperty . :p rdfs:subPropertyOf :q .", "x q y", "x p z"),
        (":B rdfs:subClassOf [ owl:onProperty :p ; owl:maxCardinality 0 ] .", "x a B", "x p y"),
        (":B rdfs:subClassOf [ owl:onProperty :p ; owl:allValuesFrom :A ] . :y a :B .", "x a B", "x p y"),
    ],
)
def test_of_two_statements_that_an_axiom_sets_against_each_other_the_surer_stays(axioms, first, second, load):
    both = proposals(first, second)
    assert guarded(both, load(CLASSES + ":q a owl:ObjectProperty .")[0]).statements == both.statements
    assert guarded(both, load(CLASSES + axioms)[0]).statements == both.statements[:1]


def test_what_hangs_on_a_refused_link_goes_with_it(load):
    assert guarded(proposals("New sub CheesyVegetable", "x a New"), load(FOOD)[0]) == Ontology()


def test_hermit_takes_out_what_only_a_reasoner_can_see(load, require):
    require("java")
    schema, source = load(CLASSES + ":q a owl:ObjectProperty ; owl:propertyDisjointWith :p .")
    made = proposals("x a A", "x p y", "x q y", "x q z")
    safe, notes = verify(guarded(made, schema), schema, source)
    assert safe.statements == [made.statements[index] for index in (0, 1, 3)]
    assert "Proposals left out because HermiT objects to them: 1." in notes


@pytest.mark.parametrize(
    ("fault", "note"),
    [
        (":y a :A, :B .", "HermiT finds the ontology itself inconsistent"),
        (":p a owl:TransitiveProperty, owl:FunctionalProperty .", "HermiT cannot judge the ontology itself"),
    ],
)
def test_a_fault_of_the_base_is_reported_and_stops_nothing(fault, note, load, require):
    require("java")
    safe, notes = verify(proposals("x a A"), *load(CLASSES + fault))
    assert len(safe.statements) == 1
    assert notes[0].startswith(note)


def test_a_reasoner_that_runs_out_of_time_takes_nothing_away(load, require, monkeypatch):
    require("java")
    monkeypatch.setattr("kgplugin.evaluation.reasoner.TIME_LIMIT", 0.001)
    safe, notes = verify(proposals("x a A"), *load(CLASSES))
    assert len(safe.statements) == 1
    assert notes[0].startswith("HermiT gave no answer")


def test_contradicting_text_adds_no_unsatisfiable_class(graph, base, write, require):
    require("java")
    text = "Halloumi is a cheese. Halloumi is a vegetable. Brie is a cheese. A quiche is a cheesy vegetable."
    result = graph.extend(base(FOOD), write("menu.txt", text))
    assert "The ontology has unsatisfiable classes of its own: Cheesy Vegetable." in result.notes
    assert sorted(label.lower() for label in graph.review().column("subject")) == ["brie", "halloumi"]
    report = graph.check()
    assert report.passed
    assert [(f.level, f.subject) for f in report.findings if f.check == "unsatisfiable"] == [
        ("base", EX + "CheesyVegetable")
    ]
