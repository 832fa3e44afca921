import numpy as np
import pytest
from scipy import sparse

from kgplugin.language.model import Value
from kgplugin.learning.context import Context
from kgplugin.learning.extension.anchors import Anchors
from kgplugin.learning.extension.descriptions import Description
from kgplugin.learning.extension.literals import literal_for
from kgplugin.learning.extension.seeding import topic_votes
from kgplugin.learning.lexicon import Lexicon
from kgplugin.sources import Relation, Schema, Thing
from kgplugin.store.names import XSD

DAY = Value("1850-03-04T00:00:00", "dateTime")


def anchors_of(*labels, individuals=()):
    things = {label: Thing(iri=label, kind="class", label=label) for label in labels}
    return Anchors(Schema(things=things, relations={}, facts=[]), Lexicon({}, {}), frozenset(individuals))


@pytest.mark.parametrize(
    ("term", "label"),
    [("timezone", "Time Zones"), ("BOM", "Bill of Materials (BOM)"), ("aid", None), ("TRAIN", None), ("Ship", None)],
)
def test_a_term_finds_its_class_in_any_spelling_but_no_namesake(term, label):
    anchors = anchors_of("Time Zones", "Bill of Materials (BOM)", "AIDS", "train", "ship", individuals=["Ship"])
    assert (thing.label if (thing := anchors.of(term)) else None) == label


@pytest.mark.parametrize(
    ("value", "datatype", "text"),
    [
        (Value("12.50", "decimal"), "double", "12.5"),
        (Value("12.5", "decimal"), "integer", None),
        (Value("-3", "integer"), "nonNegativeInteger", None),
        (Value("42", "integer", "metre"), "string", "42 metre"),
        (Value("1850", "integer"), "gYear", "1850"),
        (Value("1850", "integer", "metre"), "gYear", None),
        (DAY, "date", "1850-03-04"),
        (DAY, "decimal", None),
    ],
)
def test_a_value_is_written_only_if_the_range_holds_it(value, datatype, text):
    literal = literal_for(value, Relation(iri="p", kind="datatype", label="p", ranges=((XSD + datatype,),)))
    assert (literal and literal.value) == text


def test_the_sampler_sways_a_doubtful_thing_towards_the_class_whose_words_it_shares():
    ships = [Description(f"ship {n}", (), "", (), (f"hull{n % 5}", f"mast{n % 5}")) for n in range(20)]
    trains = [Description(f"train {n}", (), "", (), (f"rail{n % 5}", f"coach{n % 5}")) for n in range(40)]
    doubtful = Description("Vasa", (), "", (), ("hull0", "mast1", "hull2"))
    votes = sparse.csr_array(np.array([[1.0, 0]] * 20 + [[0, 1.0]] * 40 + [[0.5, 0.5]]))
    numbers, context = {"ship": 0, "train": 1}, Context(embed=None)
    swayed = topic_votes([*ships, *trains, doubtful], votes, anchors_of(*numbers), numbers, context, 60).toarray()
    assert swayed[-1, 0] > 0.6
    assert swayed.sum(axis=1) == pytest.approx(1)
