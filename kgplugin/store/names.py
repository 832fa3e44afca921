"""The IRIs that the product mints and reuses. ontologies/kg.ttl documents the `kg:` vocabulary."""

import hashlib
import re
from functools import lru_cache
from urllib.parse import unquote

BASE = "urn:kgplugin:"
KG = BASE + "vocabulary#"
TERM = BASE + "term:"
PROPERTY = BASE + "property:"
TOPIC = BASE + "topic:"
GROUP = BASE + "group:"  # the folders of an exported ontology's top level
CATALOGUE = BASE + "catalogue"

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
XSD = "http://www.w3.org/2001/XMLSchema#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
PROV = "http://www.w3.org/ns/prov#"
DCTERMS = "http://purl.org/dc/terms/"

TYPE = RDF + "type"
LABEL = RDFS + "label"
SUBCLASS = RDFS + "subClassOf"

PREFIXES = {
    "kg": KG,
    "term": TERM,
    "property": PROPERTY,
    "topic": TOPIC,
    "rdf": RDF,
    "rdfs": RDFS,
    "owl": OWL,
    "xsd": XSD,
    "skos": SKOS,
    "prov": PROV,
    "dcterms": DCTERMS,
}

_PREFIX_OF = {namespace: prefix for prefix, namespace in PREFIXES.items()}
_NAME = r"[A-Za-z0-9_%:.-]+"
_IN_NAMESPACE = re.compile(f"({'|'.join(map(re.escape, _PREFIX_OF))})({_NAME})")
_RESERVED = re.compile(r"[^A-Za-z0-9 -]")


def local_name(wording: str) -> str:
    """Reversible: spaces become underscores, and all else but ASCII letters, digits and hyphens is percent-encoded."""
    escaped = _RESERVED.sub(lambda found: "".join(f"%{byte:02X}" for byte in found[0].encode()), wording)
    return escaped.replace(" ", "_")


@lru_cache(maxsize=1 << 17)
def term_iri(term: str) -> str:
    return TERM + local_name(term)


def wording_of(iri: str) -> str:
    """The wording that one of our term, topic or relation IRIs was made from."""
    return unquote(iri.rpartition(":")[2].replace("_", " "))


def shortened(text: str) -> str:
    """An IRI in one of PREFIXES as a prefixed name, and any other text as it is."""
    found = _IN_NAMESPACE.fullmatch(text)
    return f"{_PREFIX_OF[found[1]]}:{found[2]}" if found else text


def expanded(text: str) -> str:
    """The reverse of `shortened`."""
    prefix, _, name = text.partition(":")
    return PREFIXES[prefix] + name if prefix in PREFIXES and re.fullmatch(_NAME, name) else text


def digest(*parts: str) -> str:
    """A short identifier derived from content."""
    return hashlib.blake2b("\x1f".join(parts).encode(), digest_size=10).hexdigest()


def statement_iri(subject: str, predicate: str, value: str) -> str:
    """The same in every run. `value` is the object's IRI or lexical form."""
    return f"{BASE}statement:{digest(subject, predicate, value)}"
