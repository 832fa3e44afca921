"""The datatype property that a triplet with a value expresses. Its label names the unit, so that values compare."""

import re

from pyoxigraph import Literal, NamedNode

from kgplugin.language.english import word_set
from kgplugin.language.model import Value
from kgplugin.language.triplets.values import is_measure
from kgplugin.learning.relations.paraphrases import Relation
from kgplugin.learning.relations.vagueness import is_vague
from kgplugin.store.names import XSD
from kgplugin.store.ntriples import canonical


def _by_wording(groups: dict[str, str]) -> dict[str, str]:
    return {wording: label for label, wordings in groups.items() for wording in wordings.split(", ")}


# What happens to a thing once, so that its date is a fact about it.
_EVENTS = _by_wording(
    {
        "died": "die",
        "founded": "founded, established, formed, incorporated, set up",
        "built": "built, constructed, erected",
        "completed": "completed, finished",
        "opened": "open, opened, inaugurated",
        "closed": "close, closed",
        "introduced": "introduced, launched",
        "acquired": "acquired, purchased",
    }
) | {
    event: event
    for event in word_set("born created demolished invented discovered developed released published signed")
}
_UNITS = _by_wording(
    {
        "km²": "km2, square kilometre, square kilometer, sq km",
        "m²": "m2, square metre, square meter",
        "km": "kilometre, kilometer",
        "m": "metre, meter",
        "cm": "centimetre, centimeter",
        "mm": "millimetre, millimeter",
        "kg": "kilogram",
        "%": "percent, per cent",
    }
)
_DIMENSIONS = _by_wording(
    {"length": "long", "height": "tall, high", "width": "wide", "depth": "deep", "thickness": "thick"}
)
_COMMON_ATTRIBUTES = word_set("population area elevation capacity mass weight diameter density") | {
    *_DIMENSIONS.values()
}
# They say how a figure was reached or what the writer thinks of it, not what it measures.
_IDLE_WORDS = word_set(
    """total overall estimated official registered approximate current permanent steadily rapidly growing declining
    very low high large small huge seating surface land"""
)
_MERE_AMOUNTS = word_set("number amount total range set group maximum minimum average share majority variety")
_COUNTING = frozenset({"have", "consist of", "comprise", "contain", "be divided into", "be subdivided into"})
_INHABITANTS = frozenset({"inhabitant", "resident"})
_BEFORE_CHRIST = re.compile(r"(\d{1,4}) (?:BCE?|B\.C\.)")
_SUPERLATIVE = re.compile(r"(?:high|low|larg|small|great|bigg)est")
_YEARS = range(100, 2101)


def attribute_reading(wording: str, value: Value, *, past: bool) -> tuple[Relation, Literal] | None:
    *before, last = wording.removeprefix("be ").split()
    if last in ("in", "on") and (event := _EVENTS.get(" ".join(before))):
        return _dating(event, value)
    if past or value.datatype == "string" or any(character.isdigit() for character in value.unit[:-1]):
        return None
    name = _attribute(wording, value)
    if not name:
        return None
    general = name.rpartition(" ")[2] in _COMMON_ATTRIBUTES
    unit = "date" if value.datatype == "dateTime" else _UNITS.get(value.unit, value.unit) if is_measure(value) else ""
    return Relation(f"{name} ({unit})" if unit else name, general=general), _literal(value)


def _dating(event: str, value: Value) -> tuple[Relation, Literal] | None:
    """A year before Christ is negative."""
    if early := _BEFORE_CHRIST.fullmatch(value.text):
        scale, value = "year", Value(f"-{early[1]}", "integer")
    elif value.datatype == "dateTime":
        scale = "date"
    elif value.unit == "century" and value.datatype == "integer":
        scale = "century"
    elif value.datatype == "integer" and not value.unit and int(value.text) in _YEARS:
        scale = "year"
    else:
        return None
    return Relation(f"{event} ({scale})", general=True), _literal(value)


def _attribute(wording: str, value: Value) -> str:
    """From 'has a mass of 5 kg', 'is 20 m tall' and 'has 12 boroughs'."""
    verb, *words = wording.split()
    if verb == "have" and words:
        named = words[-1] not in _MERE_AMOUNTS and len(words[-1]) > 2 and not _SUPERLATIVE.match(words[0])
        return " ".join([*(word for word in words[:-1] if word not in _IDLE_WORDS), words[-1]]) if named else ""
    if verb == "be" and len(words) == 1:
        return _DIMENSIONS.get(words[0], "") if value.unit and is_measure(value) else ""
    if value.datatype != "integer" or is_measure(value) or not value.unit.isalpha():
        return ""
    if value.unit in _INHABITANTS or (wording, value.unit) == ("be home to", "people"):
        return "population" if wording in ("have", "be home to") else ""
    return f"{value.unit} count" if wording in _COUNTING and not is_vague(value.unit) else ""


def _literal(value: Value) -> Literal:
    return canonical(Literal(value.text, datatype=NamedNode(XSD + value.datatype)))
