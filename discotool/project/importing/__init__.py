"""Reads texts and annotations into a project."""
