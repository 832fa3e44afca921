"""What programs use: SPARQL, named queries and exports, each answered in a process that can be stopped."""
