"""Reads the annotators' layers and the gold."""
