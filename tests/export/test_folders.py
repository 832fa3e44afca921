import rdflib
from rdflib import OWL, RDF, RDFS

from kgplugin.export.owl import owl_lines
from kgplugin.results.ontology import Entity, Ontology, Statement
from kgplugin.store.names import GROUP, SUBCLASS, term_iri


def exported(groups, statements=()):
    entities = [Entity(iri=term_iri(f"t{n}"), kind="class", label=f"t{n}", group=g) for n, g in enumerate(groups)]
    lines = owl_lines(Ontology(entities=entities, statements=list(statements)), [])
    return rdflib.Graph().parse(data="".join(lines), format="nt")


def top_level(graph):
    roots = (node for node in graph.subjects(RDF.type, OWL.Class) if not graph.value(node, RDFS.subClassOf))
    return sorted(str(graph.value(root, RDFS.label)) for root in roots)


def test_a_long_top_level_goes_into_folders_that_are_no_terms():
    graph = exported(["bird > nest"] * 20 + ["bird"] * 10 + ["t0"] * 20 + [""])
    assert top_level(graph) == [f"[anything listed under {name}]" for name in ("bird", "no topic", "t0")]
    assert all(parent.startswith(GROUP) for parent in graph.objects(None, RDFS.subClassOf))


def test_a_class_with_a_parent_is_in_no_folder():
    link = Statement(
        subject=term_iri("t1"), predicate=SUBCLASS, object=term_iri("t0"), confidence=0.9, methods=(), evidence=()
    )
    parents = exported(["bird"] * 50, [link]).objects(rdflib.URIRef(term_iri("t1")), RDFS.subClassOf)
    assert list(map(str, parents)) == [term_iri("t0")]


def test_a_short_top_level_needs_none():
    assert top_level(exported(["bird"] * 3)) == ["t0", "t1", "t2"]
