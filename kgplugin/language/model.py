"""What the extractor finds in a document. Importing this does not load spaCy.

A term is a plain string, its normalised wording: no determiner, a singular head, and lower case unless it is a name or
an acronym ("integrated circuit", "Berlin", "LED"). Variants stay apart here; merging them is a run's decision.
"""

from typing import Literal, NamedTuple

type Mood = Literal["asserted", "negated", "hypothetical", "question"]

# The relation of a triplet tells which sort of evidence it is; its rule tells how it was found.
IS_A = "be"  # with a term as object: the subject is a kind or an instance of it
SAME_AS = "be also called"  # acronyms and other names
INCLUDES = "include"  # also from a list item to the items nested in it

# The rule of a triplet that leaves out part of what was said: "size" for "the size of a gate".
PARTIAL = "partial"
PAST = "past clause"  # the rule of a triplet that is whole, but may hold no longer
SOME = "said of some"  # (insect, have, gill) from "Some insects have gills"
POSSESSIVE = "possessive"  # (bird, have, beak) from "a bird's beak"
DEFINING = "defining clause"  # (laser, emit, light) from "A laser is a device that emits light"


class Value(NamedTuple):
    """An object that is no term: a number, date or quantity, or other wording such as an adjective."""

    text: str  # the XSD lexical form
    datatype: Literal["string", "integer", "decimal", "dateTime"] = "string"
    unit: str = ""


class Triplet(NamedTuple):
    subject: str
    relation: str  # lemmatised: "give", "be capital of", "be born in"
    object: str | Value
    inverse: str = ""  # the relation read from object to subject, "be given by"; a function of the relation alone
    rule: str = "clause"
    mood: Mood = "asserted"
    generic: bool = False  # the sentence speaks of the kind: "Birds have feathers"
    wording: str = ""  # the relation in the text's own words, where it has any: "gave"


class Sentence(NamedTuple):
    chunk: int  # index into the document's chunks
    start: int  # character offset in that chunk
    text: str
    terms: tuple[str, ...]  # each once; includes every term of the triplets
    triplets: tuple[Triplet, ...] = ()
