"""What a run holds, read back from its graph, and the review decisions that revise it."""
