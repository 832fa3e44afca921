"""Graphs to scores and findings."""
