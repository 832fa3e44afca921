"""A fast way to run spaCy's pipeline: its weights and rules, in compiled loops and with each word's work done once."""
