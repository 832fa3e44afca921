"""The triple store, embedded or remote, and the catalogue of the graphs in it."""
