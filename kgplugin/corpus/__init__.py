"""The corpus graph: documents go in by ingesting and come out by SPARQL."""
