import pytest

from kgplugin import KgError
from kgplugin.sources import read_ontology

MAIN, CORE = "http://example.org/main", "http://example.org/core"


def ontology(iri, *imports):
    lines = [f"<{iri}> a owl:Ontology .", *(f"<{iri}> owl:imports <{other}> ." for other in imports)]
    return "\n".join(["@prefix owl: <http://www.w3.org/2002/07/owl#> .", *lines])


def test_a_catalog_finds_an_import(write):
    core = write("my modules/a.ttl", ontology(CORE))
    entry = f'<group><uri name="{CORE}" uri="my%20modules/a.ttl"/></group>'
    write("catalog-v001.xml", f'<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">{entry}</catalog>')
    assert read_ontology(write("main.ttl", ontology(MAIN, CORE))).locations[CORE] == core


def test_a_neighbour_is_found_by_its_iri_and_a_circle_of_imports_ends(write):
    write("broken.ttl", "no ontology")
    write("anything.owl", ontology(CORE, MAIN))
    assert [file.iri for file in read_ontology(write("main.ttl", ontology(MAIN, CORE))).files] == [MAIN, CORE]


def test_an_import_is_fetched_only_on_request(write, mock_server):
    asked = []
    iri = mock_server(lambda request: asked.append(request) or (200, {}, ontology(CORE).encode())) + "/core"
    main = write("main.ttl", ontology(MAIN, iri))
    assert read_ontology(main).missing == (iri,)
    assert not asked
    assert [file.iri for file in read_ontology(main, fetch_imports=True).files] == [MAIN, CORE]


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ((404, {}, b""), " could not be fetched"),
        ((200, {"Content-Length": 999}, ontology(CORE).encode()), " could not be fetched: it is cut short"),
        ((200, {}, b"no ontology"), ", line 1"),
    ],
)
def test_a_failed_fetch_names_the_import(reply, message, write, mock_server):
    iri = mock_server(lambda _: reply) + "/core"
    with pytest.raises(KgError, match=iri + message):
        read_ontology(write("main.ttl", ontology(MAIN, iri)), fetch_imports=True)
