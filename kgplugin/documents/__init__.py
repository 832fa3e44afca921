"""Files to documents of chunks, with a reader for each format."""
