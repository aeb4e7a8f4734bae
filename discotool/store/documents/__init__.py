"""Reads documents, their properties and the files that they came from."""
