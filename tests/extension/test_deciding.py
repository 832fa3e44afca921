"""What review decisions do to the additions, given the ontology that they extend."""

import pytest
import rdflib
from rdflib import SKOS

from kgplugin.errors import KgError, KgWarning
from kgplugin.results.namesakes import distinct_names

pytestmark = [pytest.mark.usefixtures("without_java"), pytest.mark.filterwarnings("error::kgplugin.errors.KgWarning")]

ANIMALS = """:Bird a owl:Class ; owl:disjointWith :Fish . :Fish a owl:Class . :Pet a owl:Class .
:Waterfowl a owl:Class ; rdfs:subClassOf :Bird . """
PENGUINS = "A penguin is a bird. The rockhopper is a penguin."
PUFFINS = "A puffin is a bird. A puffin is a swimmer. A swimmer is a pet."
NAMESAKES = ANIMALS + ':Shuttlecock a owl:Class ; rdfs:label "Bird" .'


@pytest.fixture
def exported(graph, added, tmp_path):
    def export(**options):
        graph.export(tmp_path / "additions.ttl", **options)
        return added(tmp_path / "additions.ttl")

    return export


def proposal(graph, subject, target):
    return next(row["id"] for row in graph.review() if (row["subject"], row["object"]) == (subject, target))


def test_a_proposal_gives_way_to_a_move_that_it_conflicts_with(extend, graph, exported, tmp_path):
    assert ("puffin", "subClassOf", "swimmer") in extend(ANIMALS, PUFFINS)
    graph.accept(proposal(graph, "puffin", "swimmer"))
    graph.move("swimmer", "Fish")
    with pytest.warns(KgWarning, match=r"Left out.*puffin \| subclass of \| Bird"):
        assert exported() == {("puffin", "subClassOf", "swimmer"), ("swimmer", "subClassOf", "Fish")}
        assert graph.check().passed
    assert len(graph.review_from(tmp_path / "additions.ttl")) == 0


def test_decisions_that_conflict_are_exported_with_a_warning(extend, graph, exported):
    extend(ANIMALS, PUFFINS)
    graph.accept(proposal(graph, "puffin", "swimmer"), proposal(graph, "puffin", "Bird"))
    graph.move("swimmer", "Fish")
    with pytest.warns(KgWarning, match="You accepted statements that may contradict"):
        assert len(exported()) == 3
        assert not graph.check().passed


def test_an_export_goes_on_when_the_ontology_is_gone(extend, graph, exported, tmp_path):
    extend(ANIMALS, PENGUINS)
    graph.move("penguin", "Waterfowl")
    (tmp_path / "base.ttl").unlink()
    with pytest.warns(KgWarning, match="not tested"):
        assert ("penguin", "subClassOf", "Waterfowl") in exported()


def test_a_class_without_a_way_up_is_left_out_until_it_is_moved(extend, graph, exported, tmp_path):
    extend(ANIMALS, PENGUINS)
    graph.reject(proposal(graph, "penguin", "Bird"))
    assert exported() == set()
    assert "penguin" not in (tmp_path / "additions.ttl").read_text()
    graph.move("penguin", "Waterfowl")
    assert exported() == {("penguin", "subClassOf", "Waterfowl"), ("rockhopper", "subClassOf", "penguin")}


def test_a_diff_does_not_blame_the_documents_for_a_rejection(extend, graph):
    extend(ANIMALS, PENGUINS)
    graph.reject(proposal(graph, "penguin", "Bird"))
    extend(ANIMALS, PENGUINS)
    assert graph.diff().rows == []


def test_a_class_is_left_out_with_its_unsure_link(extend, exported, tmp_path):
    extend(ANIMALS, PENGUINS)
    assert exported(min_confidence=1.0) == set()
    assert "penguin" not in (tmp_path / "additions.ttl").read_text()


def test_an_accepted_link_that_leads_nowhere_is_reported(extend, graph, exported):
    extend(ANIMALS, PENGUINS)
    graph.accept(proposal(graph, "rockhopper", "penguin"))
    with pytest.warns(KgWarning, match="no parent in this export: penguin"):
        assert exported(accepted=True) == {("rockhopper", "subClassOf", "penguin")}


@pytest.mark.parametrize("accepted", [False, True])
def test_a_merge_gives_a_class_of_the_ontology_a_name_and_no_parent(extend, graph, exported, tmp_path, accepted):
    extend(ANIMALS, PENGUINS)
    if accepted:
        graph.accept(proposal(graph, "penguin", "Bird"))
    graph.merge("penguin", "Pet")
    expected = {("Pet", "altLabel", "penguin"), ("rockhopper", "subClassOf", "Pet")}
    assert exported() == expected
    assert extend(ANIMALS, PENGUINS) == expected
    names = rdflib.Graph().parse(tmp_path / "additions.ttl").objects(None, SKOS.altLabel)
    assert rdflib.Literal("penguin", lang="en") in names


def test_namesakes_are_listed_and_named_apart(extend, graph):
    extend(NAMESAKES, PENGUINS)
    assert "Bird (base#Bird)" in graph.review().column("object")
    with pytest.raises(KgError, match=r'"Bird \(base#Bird\)", "Bird \(base#Shuttlecock\)"'):
        graph.move("penguin", "Bird")


@pytest.mark.parametrize("parent", ["Bird (base#Shuttlecock)", "Fish"])
def test_a_rerun_follows_a_move_to_a_namesake_or_to_a_class_that_the_text_lacks(extend, graph, parent):
    extend(NAMESAKES, PENGUINS)
    graph.move("rockhopper", parent)
    assert extend(NAMESAKES, "The rockhopper swims. A bird flies. A yearling is a rockhopper.") == {
        ("rockhopper", "subClassOf", "Fish" if parent == "Fish" else "Shuttlecock"),
        ("yearling", "subClassOf", "rockhopper"),
    }


def test_only_namesakes_get_an_ending():
    labels = {"http://x.org/a#Gate": "Gate", "http://x.org/b#Gate": "Gate", "urn:x:Door": "Door"}
    assert list(distinct_names(labels).values()) == ["Gate (a#Gate)", "Gate (b#Gate)"]
    assert len(set(distinct_names({"http://x.org/a": "a", "https://x.org/a": "a"}).values())) == 2


def test_a_run_says_when_it_leaves_documents_out(graph, base, write):
    first, second = write("docs/a.txt", PENGUINS), write("docs/b.txt", PUFFINS)
    summary = str(graph.extend(base(ANIMALS), first))
    assert ": 1 document, 2 classes" in summary
    assert "leaves out" not in summary
    assert "leaves out 1 of" in str(graph.extend(base(ANIMALS), second))
    assert "leaves out" not in str(graph.extend(base(ANIMALS)))


def test_every_faulty_row_of_a_sheet_is_named(extend, graph, write):
    extend(ANIMALS, PENGUINS)
    link = proposal(graph, "penguin", "Bird")
    with pytest.raises(KgError, match=r"(?s)line 2: .*line 4: .*Nothing was recorded"):
        graph.review_from(write("sheet.csv", f"id,decision,to\n{link},perhaps,\n{link},accept,\n{link},move,Tree\n"))
    with pytest.raises(KgError, match="Save the sheet as CSV"):
        graph.review_from(write("sheet.xlsx", "PK"))
