"""Compiled samplers: arrays in and arrays out, with no strings and no RDF."""
