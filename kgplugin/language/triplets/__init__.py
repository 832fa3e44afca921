"""The rules behind every triplet that is neither an is-a link nor a synonym."""
