"""Properties and the statements that use them, from a corpus's triplets."""

from kgplugin.learning.relations.building import build_relations
from kgplugin.learning.relations.facts import related_names

__all__ = ["build_relations", "related_names"]
