import pyoxigraph as ox
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgplugin import KgError
from kgplugin.export.formats import serialise
from kgplugin.store.names import LABEL, term_iri

AWKWARD = st.text(alphabet='ab:\\"<>%. -é#\n^', min_size=1, max_size=8)
OWN = "http://example.org/own#"


@settings(derandomize=True, max_examples=200, deadline=None)
@given(AWKWARD, AWKWARD, st.sampled_from(["a(b)", "a.", "-a", "a/b,c", "a:b;"]))
def test_turtle_keeps_every_name_and_text(term, text, local):
    subject, own = ox.NamedNode(term_iri(term)), ox.NamedNode(OWN + local)
    values = (ox.Literal(text), ox.Literal(text, datatype=own), own, subject)
    triples = {ox.Triple(subject, ox.NamedNode(LABEL), value) for value in values}
    turtle = serialise([f"{triple} .\n" for triple in triples], ox.RdfFormat.TURTLE, {"": OWN})
    assert {quad.triple for quad in ox.parse(turtle, ox.RdfFormat.TURTLE)} == triples


def test_xml_refuses_what_it_cannot_hold():
    with pytest.raises(KgError, match=r"control character in 'bell\\x07'"):
        serialise([f'<urn:x:a> <{LABEL}> "bell\\u0007" .\n'], ox.RdfFormat.RDF_XML)
