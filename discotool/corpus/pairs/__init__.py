"""Sentence pairs, their connectives, and the queue."""
