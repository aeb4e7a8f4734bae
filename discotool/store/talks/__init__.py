"""Reads whole documents with their annotations and proposals."""
