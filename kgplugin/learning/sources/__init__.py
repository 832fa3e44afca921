"""The one reader of users' OWL and SKOS files, and the typed view of what they hold."""

from kgplugin.learning.sources.imports import Source, read_ontology
from kgplugin.learning.sources.reading import read_schema
from kgplugin.learning.sources.schema import Relation, Schema, Thing

__all__ = ["Relation", "Schema", "Source", "Thing", "read_ontology", "read_schema"]
