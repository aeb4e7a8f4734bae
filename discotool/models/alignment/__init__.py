"""Linking words, and pairing sentences."""
