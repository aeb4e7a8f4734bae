"""Searching the corpus, and editing the hits."""
