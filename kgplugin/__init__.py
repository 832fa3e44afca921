"""Learn and extend ontologies from documents, inside a triple store."""
