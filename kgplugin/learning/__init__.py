"""From a corpus to topic trees, concept classes, ontologies and additions to ontologies."""
