import pytest
import rdflib
from rdflib.compare import isomorphic

from kgplugin.sources import read_ontology

pytestmark = pytest.mark.usefixtures("without_java")

# A store would rewrite the literals, and a careless writer would part the blank nodes from their annotation.
BIRDS = """:Bird a owl:Class ; rdfs:label "bird"@en, "Vogel"@de ; rdfs:subClassOf _:legs ; :weight "1.50"^^xsd:decimal .
_:legs a owl:Restriction ; owl:onProperty :leg ; owl:cardinality "02"^^xsd:nonNegativeInteger .
[ a owl:Axiom ; owl:annotatedSource :Bird ; owl:annotatedProperty rdfs:subClassOf ; owl:annotatedTarget _:legs ] .
:leg a owl:ObjectProperty . [ a owl:AllDisjointClasses ; owl:members (:Bird :Fish :Plant) ] ."""
OWL_XML = """<Ontology xmlns="http://www.w3.org/2002/07/owl#" ontologyIRI="http://example.org/base">
<Declaration><Class IRI="#Bird"/></Declaration>
<HasKey><Class IRI="#Bird"/><DataProperty IRI="#ring"/></HasKey>
</Ontology>"""


@pytest.fixture
def text(write):
    return write("birds.txt", "A penguin is a bird.")


def labels(path):
    return {t.object.value for t in read_ontology(path).own_triples if t.predicate.value.endswith("#label")}


def test_additions_import_the_untouched_base_through_a_catalog(cli, base, text, tmp_path):
    before = (path := base(BIRDS)).read_bytes()
    (tmp_path / "out").mkdir()
    result = cli("extend", path, text, "-o", "out/additions.owl")

    assert "Java was not found" in result.output
    source = read_ontology(tmp_path / "out" / "additions.owl")
    assert source.locations["http://example.org/base"] == path
    assert "penguin" in labels(tmp_path / "out" / "additions.owl")
    assert path.read_bytes() == before


def test_an_existing_catalog_keeps_its_entries(cli, base, text, write):
    entry = '<uri name="http://example.org/other" uri="other.owl"/>'
    catalog = write(
        "catalog-v001.xml", f'<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">{entry}</catalog>'
    )
    cli("extend", base(BIRDS), text, "-o", "additions.ttl")
    assert entry in catalog.read_text()
    assert 'uri="base.ttl"' in catalog.read_text()


@pytest.mark.parametrize("ending", ["ttl", "owl", "nt", "jsonld"])
def test_a_merge_keeps_every_original_triple_exactly(ending, cli, base, text, tmp_path, monkeypatch):
    monkeypatch.setattr(rdflib, "NORMALIZE_LITERALS", False)
    path = base(BIRDS)
    cli("extend", path, text, "--merge", "-o", f"merged.{ending}")
    cli("export", "-o", "additions.ttl")

    def loaded(*files):
        lines = (line for file in files for line in read_ontology(tmp_path / file).files[0].lines())
        kept = "".join(line for line in lines if not line.startswith("<http://example.org/base/additions>"))
        return rdflib.Graph().parse(data=kept, format="nt")

    assert "penguin" in labels(tmp_path / f"merged.{ending}")
    assert isomorphic(loaded(f"merged.{ending}"), loaded(path, "additions.ttl"))
    assert any('"02"' in line for line in read_ontology(tmp_path / f"merged.{ending}").lines())


def test_owl_xml_is_merged_as_owl_xml(cli, write, text, tmp_path):
    path = write("base.owx", OWL_XML)
    assert "only OWL/XML keeps every axiom" in cli("extend", path, text, "--merge", "-o", "merged.ttl").output
    cli("extend", path, text, "--merge", "-o", "merged.owx")
    assert OWL_XML.removesuffix("</Ontology>") in (tmp_path / "merged.owx").read_text()
    assert "penguin" in labels(tmp_path / "merged.owx")


@pytest.mark.parametrize("options", [["-o", "base.ttl"], ["--merge", "-o", "base.ttl"], ["-o", "link.ttl"]])
def test_the_base_is_never_overwritten(options, cli, base, text, tmp_path):
    before = (path := base(BIRDS)).read_bytes()
    (tmp_path / "link.ttl").symlink_to(path)
    result = cli("extend", path, text, *options)
    assert result.exit_code == 1
    assert "is never changed" in result.output
    assert path.read_bytes() == before


def test_a_malformed_base_stops_the_run_before_any_work(cli, base, text, tmp_path):
    result = cli("extend", base(":Bird a owl:Class ;\n nonsense ."), text)
    assert result.exit_code == 1
    assert "base.ttl, line 8" in result.output
    assert not (tmp_path / "store").exists()


def test_a_missing_import_is_reported(cli, base, text):
    result = cli("extend", base(BIRDS + "<http://example.org/base> owl:imports <urn:example:gone> ."), text)
    assert result.exit_code == 0
    assert "The import urn:example:gone was not found" in result.output


def test_a_correction_to_the_additions_becomes_a_decision(graph, base, text, tmp_path):
    path = tmp_path / "additions.ttl"
    graph.extend(base(BIRDS + ":Seabird rdfs:subClassOf :Bird ."), text, output=path)
    assert len(graph.review_from(path)) == 0
    path.write_text(path.read_text().replace("base#Bird>", "base#Seabird>"))
    graph.review_from(path)
    graph.export(path)
    assert "base#Seabird>" in path.read_text()
    assert "base#Bird>" not in path.read_text()
