"""The one reader of users' OWL and SKOS files, and the typed view of what they hold."""

from kgplugin.sources.imports import Source, read_ontology
from kgplugin.sources.reading import read_schema, read_schema_in_memory
from kgplugin.sources.schema import Relation, Schema, Thing

__all__ = ["Relation", "Schema", "Source", "Thing", "read_ontology", "read_schema", "read_schema_in_memory"]
