"""Properties and the statements that use them, from a corpus's triplets."""

from kgplugin.learning.relations.building import build_relations

__all__ = ["build_relations"]
