"""Writes imports in hidden batches."""
