import rdflib
from rdflib import OWL, RDF, RDFS

from kgplugin.export.folders import folder_lines
from kgplugin.export.owl import owl_lines
from kgplugin.learning.taxonomy.background import read_background
from kgplugin.results.ontology import Entity, Ontology, Statement
from kgplugin.store.names import GROUP, SUBCLASS, term_iri
from kgplugin.store.opening import open_store


def exported(groups, statements=()):
    entities = [Entity(iri=term_iri(f"t{n}"), kind="class", label=f"t{n}", group=g) for n, g in enumerate(groups)]
    ontology = Ontology(entities=entities, statements=list(statements))
    lines = [*owl_lines(ontology, []), *folder_lines(ontology)]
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


def test_folders_can_be_left_out_and_change_no_result(learned, cli, tmp_path):
    results = []
    for option in ("--folders", "--no-folders"):
        path = tmp_path / f"{option[2:]}.nt"
        assert cli("export", "-o", path, option, "--base-iri", "http://example.org/music#").exit_code == 0
        assert (GROUP in path.read_text(encoding="utf-8")) == (option == "--folders")
        with open_store(learned.store) as store:
            background = read_background(store, [path]).things
        results.append((background, learned.compare(path).scores.rows, learned.check(path).findings))
    assert results[0] == results[1]
