"""Grows a user's ontology from a corpus."""
