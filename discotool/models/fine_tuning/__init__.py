"""Thorough training of a whole BERT."""
