import pyoxigraph as ox
import pytest

from kgplugin import KgError
from kgplugin.sources import read_ontology, read_schema
from kgplugin.sources.reading import name_words
from kgplugin.sources.schema import Restriction
from kgplugin.store.opening import open_store

EX = "http://example.org/zoo#"
PREFIXES = f"""@prefix : <{EX}> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix obo: <http://purl.obolibrary.org/obo/> .
@prefix oio: <http://www.geneontology.org/formats/oboInOwl#> .
"""
ZOO = """<http://example.org/zoo> a owl:Ontology .
:Animal a owl:Class ; owl:disjointWith :Plant .
:Plant a owl:Class .
:SeaBird a owl:Class ; rdfs:label "seabird"@en, "Seevogel"@de ;
    rdfs:subClassOf :Animal, [ a owl:Restriction ; owl:onProperty :eats ; owl:someValuesFrom :Animal ] .
:eats a owl:ObjectProperty ; rdfs:domain :Animal .
:Tux a owl:NamedIndividual, :SeaBird .
"""
OWL_XML = """<?xml version="1.0"?>
<Ontology xmlns="http://www.w3.org/2002/07/owl#" ontologyIRI="http://example.org/zoo">
  <Prefix name="rdfs" IRI="http://www.w3.org/2000/01/rdf-schema#"/>
  <Declaration><Class IRI="#Animal"/></Declaration>
  <Declaration><Class IRI="#Plant"/></Declaration>
  <Declaration><Class IRI="#SeaBird"/></Declaration>
  <Declaration><ObjectProperty IRI="#eats"/></Declaration>
  <Declaration><NamedIndividual IRI="#Tux"/></Declaration>
  <DisjointClasses><Class IRI="#Animal"/><Class IRI="#Plant"/></DisjointClasses>
  <SubClassOf><Class IRI="#SeaBird"/><Class IRI="#Animal"/></SubClassOf>
  <SubClassOf><Class IRI="#SeaBird"/>
    <ObjectSomeValuesFrom><ObjectProperty IRI="#eats"/><Class IRI="#Animal"/></ObjectSomeValuesFrom></SubClassOf>
  <ObjectPropertyDomain><ObjectProperty IRI="#eats"/><Class IRI="#Animal"/></ObjectPropertyDomain>
  <ClassAssertion><Class IRI="#SeaBird"/><NamedIndividual IRI="#Tux"/></ClassAssertion>
  <AnnotationAssertion><AnnotationProperty abbreviatedIRI="rdfs:label"/><IRI>#SeaBird</IRI>
    <Literal xml:lang="en">seabird</Literal></AnnotationAssertion>
</Ontology>"""
RDF_XML = """<?xml version="1.0"?>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:owl="http://www.w3.org/2002/07/owl#">
  <owl:Class rdf:about="http://example.org/zoo#Animal"/>
  {}
</rdf:RDF>"""


@pytest.fixture
def schema_of(tmp_path):
    def read(path):
        with open_store(str(tmp_path / "store"), create=True) as store:
            return read_schema(store, read_ontology(path))

    return read


def saved_as(syntax):
    if syntax == "OWL_XML":
        return OWL_XML
    return ox.serialize(ox.parse(PREFIXES + ZOO, ox.RdfFormat.TURTLE), format=getattr(ox.RdfFormat, syntax)).decode()


@pytest.mark.parametrize("syntax", ["TURTLE", "RDF_XML", "N_TRIPLES", "JSON_LD", "OWL_XML"])
def test_every_syntax_is_told_from_its_content(syntax, write, schema_of):
    path = write("zoo.owl", saved_as(syntax))
    schema = schema_of(path)
    bird = schema.things[EX + "SeaBird"]
    assert read_ontology(path).iri == "http://example.org/zoo"
    assert (bird.names, bird.parents) == (("seabird",), (EX + "Animal",))
    assert bird.restrictions == (Restriction(EX + "eats", "some", (EX + "Animal",)),)
    assert schema.things[EX + "Tux"].kind == "individual"
    assert schema.relations[EX + "eats"].domains == ((EX + "Animal",),)
    assert schema.clash([EX + "Tux", EX + "Plant"])
    assert not schema.clash([EX + "Tux", EX + "Animal"])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_encodings_with_a_byte_order_mark(encoding, tmp_path, schema_of):
    (path := tmp_path / "zoo.ttl").write_text(PREFIXES + ':A a owl:Class ; rdfs:label "émeu" .', encoding=encoding)
    assert schema_of(path).things[EX + "A"].label == "émeu"


def test_obo_synonyms_and_definitions(write, schema_of):
    text = """:Z_1 a owl:Class ; rdfs:label "loon" ; oio:hasExactSynonym "diver" ; oio:hasBroadSynonym "waterbird" ;
        obo:IAO_0000115 "A diving bird." . :Z_2 a owl:Class ; owl:deprecated true ."""
    schema = schema_of(write("zoo.ttl", PREFIXES + text))
    assert [(thing.names, thing.definition) for thing in schema.kinds] == [(("loon", "diver"), "A diving bird.")]


def test_skos_links_count_in_either_direction(write, schema_of):
    text = """:s a skos:ConceptScheme . :a a skos:Concept ; skos:prefLabel "bird"@en ; skos:narrower :b ;
        skos:topConceptOf :s . :b a skos:Concept ; skos:prefLabel "loon"@en ; skos:altLabel "diver"@en ."""
    things = schema_of(write("zoo.ttl", PREFIXES + text)).things
    assert things[EX + "a"].schemes == (EX + "s",)
    assert (things[EX + "b"].kind, things[EX + "b"].parents) == ("concept", (EX + "a",))


@pytest.mark.parametrize(
    ("name", "words"),
    [("PizzaTopping", "Pizza Topping"), ("has_part", "has part"), ("XMLParser", "XML Parser"), ("an iPod", "an iPod")],
)
def test_names_without_spaces_are_split(name, words):
    assert name_words(name) == words


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PREFIXES + ":A a owl:Class .\n:B a nowhere:Class .", "line 8"),
        (RDF_XML.format("<owl:Class>"), "line 5"),
        (RDF_XML.format('<owl:Class rdf:about="http://example.org/a b"/>'), "line 4"),
        (OWL_XML.replace('<Class IRI="#Plant"/></Decl', '<Class abbreviatedIRI="no:Plant"/></Decl'), "line 5"),
        ('{"@id": "http://example.org/a",\n "@type": }', "line 2"),
        ('{\n"@context": "context.jsonld", "@id": "http://example.org/a"}', "line 2: its @context is another file"),
        ("Prefix(:=<http://example.org/>)\nOntology()", "line 1: this is OWL functional syntax"),
        ('<?xml version="1.0"?>\n<html/>', "line 2: this is neither"),
        ("", "it holds no statements"),
    ],
    ids=["turtle", "xml", "rdf/xml", "owl/xml", "json", "context", "functional", "html", "empty"],
)
def test_a_malformed_file_is_named_with_its_line(text, message, write):
    with pytest.raises(KgError, match=rf"bad\.owl[,:] {message}"):
        read_ontology(write("bad.owl", text))


def test_an_xml_entity_cannot_pull_in_another_file(write):
    other = write("other.txt", "private")
    text = RDF_XML.format("<owl:Class><owl:versionInfo>&x;</owl:versionInfo></owl:Class>")
    with pytest.raises(KgError, match="line 4"):
        read_ontology(write("zoo.owl", text.replace("?>", f'?><!DOCTYPE r [<!ENTITY x SYSTEM "{other.as_uri()}">]>')))
