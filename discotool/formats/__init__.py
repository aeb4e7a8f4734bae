"""Readers and writers of `corpus` values, one module per file format."""
