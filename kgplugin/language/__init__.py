"""Chunks to sentences, terms and triplets; phrase embeddings. The only user of spaCy."""
