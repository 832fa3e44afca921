"""A value from the text as a literal in a property's range."""

import re
from decimal import Decimal

import pyoxigraph as ox

from kgplugin.language.model import Value
from kgplugin.sources import Relation
from kgplugin.store.names import OWL, RDF, XSD

_INTEGERS = {
    "integer": (None, None),
    "nonNegativeInteger": (0, None),
    "positiveInteger": (1, None),
    "long": (-(2**63), 2**63 - 1),
    "int": (-(2**31), 2**31 - 1),
    "short": (-(2**15), 2**15 - 1),
    "unsignedLong": (0, 2**64 - 1),
    "unsignedInt": (0, 2**32 - 1),
}
_YEAR = re.compile(r"1\d{3}|20\d\d")


def is_year(value: Value) -> bool:
    return value.datatype == "integer" and not value.unit and bool(_YEAR.fullmatch(value.text))


def literal_for(value: Value, relation: Relation) -> ox.Literal | None:
    """None if the range cannot hold it, or is not one known datatype."""
    if not relation.ranges:
        return _typed(value.text, value.datatype)
    if len(relation.ranges) > 1 or len(relation.ranges[0]) != 1:
        return None
    wanted, given = relation.ranges[0][0].removeprefix(XSD), value.datatype
    if wanted in (RDF + "langString", RDF + "PlainLiteral") and given == "string":
        return ox.Literal(value.text, language="en")
    if wanted == "string" and given != "dateTime":
        return ox.Literal(f"{value.text} {value.unit}".strip())
    if wanted in ("decimal", "double", "float", OWL + "real") and given in ("integer", "decimal"):
        return _typed(f"{Decimal(value.text).normalize():f}", "decimal" if wanted == OWL + "real" else wanted)
    if wanted in _INTEGERS and given == "integer":
        least, most = _INTEGERS[wanted]
        inside = (least is None or int(value.text) >= least) and (most is None or int(value.text) <= most)
        return _typed(value.text, "integer") if inside else None
    if wanted in ("dateTime", "date") and given == "dateTime":
        return _typed(value.text if wanted == "dateTime" else value.text.partition("T")[0], wanted)
    return _typed(value.text, "gYear") if wanted == "gYear" and is_year(value) else None


def _typed(text: str, datatype: str) -> ox.Literal:
    return ox.Literal(text, datatype=ox.NamedNode(XSD + datatype))
