"""Classes, individuals and the is-a links between them."""
