import pytest

from kgplugin.resources import QUERIES
from kgplugin.store.names import KG

SOUND = """:A a owl:Class ; rdfs:label "a" . :B a owl:Class ; rdfs:label "b" ; rdfs:subClassOf :A .
:C a owl:Class ; rdfs:label "c" ; rdfs:subClassOf :B . """
FAULTS = {
    "class-and-individual": ":A a owl:NamedIndividual .",
    "cycles": ":A rdfs:subClassOf :C .",
    "disjoint-parents": ":A owl:disjointWith :B .",
    "missing-labels": ":D a owl:Class .",
    "no-evidence": f"""[ a owl:Axiom ; owl:annotatedSource :B ; owl:annotatedProperty rdfs:subClassOf ;
        owl:annotatedTarget :A ; <{KG}confidence> 0.9 ; <{KG}method> "head" ] .""",
    "property-kinds": ':p a owl:ObjectProperty, owl:DatatypeProperty ; rdfs:label "p" .',
    "redundant-links": ":C rdfs:subClassOf :A .",
    "shared-labels": ':D a owl:Class ; rdfs:label "a" .',
}


def test_a_sound_ontology_has_no_findings(graph, base, without_java):
    report = graph.check(base(SOUND))
    assert (report.findings, report.passed) == ([], True)
    assert "Java was not found" in str(report)


@pytest.mark.parametrize("check", sorted(path.stem for path in (QUERIES / "checks").glob("*.rq")))
def test_each_query_finds_its_fault(check, graph, base, without_java):
    assert check in {finding.check for finding in graph.check(base(SOUND + FAULTS[check])).findings}


def test_errors_set_the_exit_status_and_warnings_do_not(cli, base, without_java):
    assert cli("check", base(SOUND + FAULTS["missing-labels"])).exit_code == 0
    result = cli("check", base(SOUND + FAULTS["cycles"]))
    assert result.exit_code == 1
    assert "error: cycles" in result.output


def test_a_fault_of_an_import_is_the_base_s(graph, base, write, without_java):
    base(SOUND + FAULTS["cycles"])
    mine = write("mine.nt", "<urn:example:mine> <http://www.w3.org/2002/07/owl#imports> <http://example.org/base> .")
    report = graph.check(mine)
    assert report.passed
    assert {finding.level for finding in report.findings} == {"base"}


@pytest.mark.parametrize(
    ("check", "axiom"), [("unsatisfiable", ""), ("inconsistent", ':x a owl:NamedIndividual, :D ; rdfs:label "x" .')]
)
def test_hermit_finds_what_the_queries_cannot(check, axiom, graph, base, require):
    require("java")
    hidden = """:p a owl:ObjectProperty ; rdfs:label "p" ; rdfs:domain :A . :D a owl:Class ; rdfs:label "d" ;
        owl:disjointWith :A ; rdfs:subClassOf [ a owl:Restriction ; owl:onProperty :p ; owl:someValuesFrom :B ] ."""
    report = graph.check(base(SOUND + hidden + axiom))
    assert [(finding.check, finding.level) for finding in report.findings] == [(check, "error")]


def test_a_learned_ontology_has_no_errors(learned):
    assert learned.check().passed
